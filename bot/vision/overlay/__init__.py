"""Draws a solution over its picture, or a picture for a typed puzzle."""

from bot.vision.overlay.marks import draw
from bot.vision.overlay.typed import draw_typed

__all__ = ["draw", "draw_typed"]
