"""Labelling letters: by groups of look-alikes, or all at once from a typed grid."""

from bot.app.label.labeller import Labeller
from bot.app.label.pictures import GridPicture
from bot.app.label.sources import grid_on_screen, grids_in_file
from bot.app.label.store import UndoableStore
from bot.app.label.truth import label_from_truth

__all__ = ["GridPicture", "Labeller", "UndoableStore", "grid_on_screen", "grids_in_file", "label_from_truth"]
