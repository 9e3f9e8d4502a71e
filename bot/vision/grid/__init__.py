"""Finding the grid from the lattice of its letters, and reading it."""

from bot.vision.grid.finder import find_grid

__all__ = ["find_grid"]
