"""Clear the selection that a failed gesture left behind, which would spoil the next word."""

import logging
from collections.abc import Sequence

from bot.player.changes import change_amounts, changed_cells
from bot.player.hand import POLL_S, Hand
from bot.player.tactics import SAFE
from bot.player.view import Look
from bot.puzzle.grid import Cell

log = logging.getLogger(__name__)

ANSWER_S = 0.6  # for a tap to show
FADE_S = 0.15  # and for what it started to end


def tidy(hand: Hand, clean: Look, cells: Sequence[Cell]) -> None:
    """Tap the first of the cells that is still marked, for as long as that helps.

    One tap drops the selection in most games. Some first shorten it to that cell, and some drop a cell a tap.
    """
    indices = [hand.lookout.view.index[cell] for cell in cells]

    def mess(look: Look) -> float:
        return float(change_amounts(clean.tiles[indices], look.tiles[indices]).sum())

    look = hand.clear_look()
    for _ in range(len(cells) + 1):
        marked = changed_cells(clean, look)
        cell = next((cell for cell, index in zip(cells, indices, strict=True) if marked[index]), None)
        if cell is None:
            return
        log.info("clearing the selection at %s", cell)
        before, look = look, _tap_and_look(hand, cell, look, indices)
        if mess(look) > mess(before):  # that was no selection, but now there is one
            _tap_and_look(hand, cell, look, indices)
        if mess(look) >= mess(before):
            return


def only_selected(hand: Hand, clean: Look, cells: Sequence[Cell]) -> bool:
    """Whether the marks on a word give way to a tap, as a selection does and a found word doesn't."""
    indices = [hand.lookout.view.index[cell] for cell in cells]
    before = hand.clear_look()
    after = _tap_and_look(hand, cells[0], before, indices)
    if changed_cells(clean, after)[indices].sum() < changed_cells(clean, before)[indices].sum():
        tidy(hand, clean, cells)
        return True
    if changed_cells(before, after)[indices].any():
        _tap_and_look(hand, cells[0], after, indices)
    return False


def _tap_and_look(hand: Hand, cell: Cell, before: Look, indices: list[int]) -> Look:
    hand.tap(cell, SAFE)
    hand.park()
    until = hand.clock.now() + ANSWER_S
    while hand.clock.now() < until and not changed_cells(before, hand.clear_look())[indices].any():
        hand.wait(POLL_S)
    hand.wait(FADE_S)
    return hand.clear_look()
