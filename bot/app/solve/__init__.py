"""Solves a picture, a PDF's pages or a typed puzzle. Vision is imported only when there is a picture to read."""

from bot.app.solve.inputs import (
    solve_bytes,
    solve_grid,
    solve_page,
    solve_picture,
    solve_screen,
    solve_text,
)
from bot.app.solve.options import Options, Region
from bot.app.solve.solved import Solved

__all__ = [
    "Options",
    "Region",
    "Solved",
    "solve_bytes",
    "solve_grid",
    "solve_page",
    "solve_picture",
    "solve_screen",
    "solve_text",
]
