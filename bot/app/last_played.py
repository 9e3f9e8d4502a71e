"""When the bot last began to play. A page can't tell the bot's mouse from the user's, so the practice game asks."""

from contextlib import suppress

from bot.app.folders import user_folder

NAME = ".last-played"  # an empty file: its time says it all


def note_playing() -> None:
    with suppress(OSError):
        user_folder().mkdir(parents=True, exist_ok=True)
        (user_folder() / NAME).touch()


def last_played() -> str:
    """A token that changes each time the bot begins a game."""
    try:
        return str((user_folder() / NAME).stat().st_mtime_ns)
    except OSError:
        return ""
