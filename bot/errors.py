"""What can go wrong. An error carries its JSON code and exit code; its message names the cause and the way out."""

import errno
from typing import ClassVar


class WordbotError(Exception):
    """The base of every error that wordbot raises on purpose."""

    code: ClassVar[str]
    exit_code: ClassVar[int]


class BadInput(WordbotError):
    """A file or an option can't be used."""

    code, exit_code = "bad-input", 2


class NoPuzzle(WordbotError):
    """The picture or the screen shows no letter grid."""

    code, exit_code = "no-puzzle", 3


class Unavailable(WordbotError):
    """The desktop, Tesseract or another part that the job needs can't be used."""

    code, exit_code = "unavailable", 4


class Stopped(WordbotError):
    """Play ended early: the user took the mouse, or the grid was covered or gone."""

    code, exit_code = "stopped", 5


class OutputFailed(Unavailable):
    """Standard output can't be written, as on a full disk."""

    code, exit_code = "output-failed", 6


class NoMemory(Unavailable):
    """There is too little free memory."""

    code, exit_code = "no-memory", 7


class NoHome(Unavailable):
    """The folder with the user's labels and models can't be read."""

    code, exit_code = "no-home", 8


class Bug(WordbotError):
    """A fault in wordbot itself."""

    code, exit_code = "bug", 70


# What OpenCV, C++, the loader of libraries and Python's threads say when they get no memory.
_OUT_OF_MEMORY = ("Insufficient memory", "bad_alloc", "failed to map segment", "can't start new thread")


def explain(error: Exception, doing: str) -> NoMemory | Bug:
    """Return the error to report for an exception that nothing expected. `doing` is such as "to solve shot.png"."""
    import traceback

    is_refused = isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM
    if is_refused or any(sign in str(error) for sign in _OUT_OF_MEMORY):
        return NoMemory(f"There is not enough free memory {doing}. Close something, or use a smaller input.")
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    return Bug(
        f"wordbot met a bug of its own as it tried {doing}: {error!r} in {frame.f_globals.get('__name__')}, "
        f"line {line}. Please report that, with the input."
    )
