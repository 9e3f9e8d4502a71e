"""The typed puzzles that ship with wordbot. On the command line each is the input example:NAME."""

from pathlib import Path

from bot.errors import BadInput

PREFIX = "example:"
_FOLDER = Path(__file__).parent


def names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.txt"))


def text(name: str) -> str:
    if name not in names():
        raise BadInput(f"There is no such example. Try {', '.join(PREFIX + name for name in names())}.")
    return (_FOLDER / f"{name}.txt").read_text(encoding="utf-8")
