"""Helps a person who is solving the puzzle, and gives away no more than they ask for."""

from bot.app.hint.hints import BoardHint, Hint, Hinter, NoHint, WordHint

__all__ = ["BoardHint", "Hint", "Hinter", "NoHint", "WordHint"]
