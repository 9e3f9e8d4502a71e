"""Where the user's labelled letters and trained models live."""

import os
from pathlib import Path

import platformdirs


def user_folder() -> Path:
    """The platform's data directory, or WORDBOT_HOME. It may not exist yet."""
    return Path(os.environ.get("WORDBOT_HOME") or platformdirs.user_data_dir("wordbot", appauthor=False))


def letters_folder() -> Path:
    return user_folder() / "letters"
