"""Where the user's labelled letters and trained models live."""

import os
from pathlib import Path

import platformdirs

from bot.errors import NoHome


def user_folder() -> Path:
    """The platform's data directory, or WORDBOT_HOME. It may not exist yet."""
    return Path(os.environ.get("WORDBOT_HOME") or platformdirs.user_data_dir("wordbot", appauthor=False))


def readable_user_folder() -> Path:
    """Return `user_folder()`. Raises NoHome if it may hold the user's files, but can't be looked into."""
    folder = user_folder()
    try:
        os.stat(os.path.join(folder, os.curdir))  # noqa: PTH116, PTH118 (a Path would drop the dot)
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        raise NoHome(
            f"{folder}, where wordbot keeps your letters and models, can't be read: {error.strerror}. "
            "Give yourself access to it, or set WORDBOT_HOME to another folder."
        ) from error
    return folder


def letters_folder() -> Path:
    return readable_user_folder() / "letters"
