"""Finding the grid from the lattice of its letters, and reading it."""

from bot.vision.grid.finder import find_grid
from bot.vision.grid.lookalikes import spread

__all__ = ["find_grid", "spread"]
