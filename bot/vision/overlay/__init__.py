"""Draws a solution over its picture, or a picture for a typed puzzle."""

from bot.vision.overlay.answer import draw_answer
from bot.vision.overlay.legend import with_caption
from bot.vision.overlay.marks import with_reading

__all__ = ["draw_answer", "with_caption", "with_reading"]
