"""Find the grid from the lattice of its letters, and read it."""

from bot.vision.grid.finder import find_grid
from bot.vision.grid.lookalikes import propagate_letters
from bot.vision.grid.similarity import cluster_glyphs

__all__ = ["cluster_glyphs", "find_grid", "propagate_letters"]
