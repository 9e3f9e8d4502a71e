"""What can go wrong. An error carries its JSON code and exit code; its message names the cause and the way out."""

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
