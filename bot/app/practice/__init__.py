"""Puzzles for the practice game. The same order always deals the same puzzle."""

from bot.app.practice.categories import CATEGORIES
from bot.app.practice.lines import deal_lines
from bot.app.practice.order import LEVELS, Order, Practice
from bot.app.practice.paths import deal_paths

__all__ = ["CATEGORIES", "LEVELS", "Order", "Practice", "deal"]


def deal(order: Order) -> Practice:
    """Return the puzzle for an order. Raises BadInput for a word list that makes no puzzle."""
    return deal_paths(order) if order.mode == "path" else deal_lines(order)
