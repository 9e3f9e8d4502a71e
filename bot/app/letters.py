"""Loading the user's labelled letters, for training or for measuring."""

from collections.abc import Callable
from pathlib import Path

from bot.app.folders import letters_folder
from bot.errors import BadInput
from ocr_model.store import LetterStore, Loaded

MAX_NAMED = 20  # skipped files: a wrong folder could have thousands


def load_letters(data: Path | None, warn: Callable[[str], None]) -> Loaded:
    """The letters in `data`, or in the user's own folder. `warn` is told of each file that was skipped."""
    folder = data or letters_folder()
    if data and not data.is_dir():
        raise BadInput(f"{data} is not a folder. Give --data a folder that holds a folder of pictures for each letter.")
    try:
        loaded = LetterStore(folder).load()
    except OSError as error:
        raise BadInput(f"The letters in {folder} can't be read: {error.strerror}.") from error
    for path, reason in loaded.skipped[:MAX_NAMED]:
        warn(f"Skipped {path}: {reason}.")
    if len(loaded.skipped) > MAX_NAMED:
        warn(f"Skipped {len(loaded.skipped) - MAX_NAMED} more.")
    if not loaded.paths:
        raise BadInput(
            f"There are no labelled letters in {folder}. Make some with `wordbot label`, "
            "or give --data a folder that holds a folder of pictures for each letter (A/, B/, ...)."
        )
    return loaded
