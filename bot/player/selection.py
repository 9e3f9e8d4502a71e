"""Clear what a gesture left selected: cells, which would spoil the next word, or text, which a drag would move."""

import logging
import math
from collections.abc import Callable, Sequence
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from bot.player.actions import STEADY, Tap
from bot.player.actor import Actor
from bot.player.tracking.changes import (
    NOISE_LEVELS,
    background_colours,
    changed_cells,
    recoloured_letters,
    repainted_cells,
)
from bot.player.tracking.observation import LETTER_SAMPLES, Flags, Observation
from bot.puzzle.grid import Cell
from bot.puzzle.solution import Place

log = logging.getLogger(__name__)

TAP_TIMEOUT_S = 0.3  # for a tap to show
STILL_S = 0.05  # with no change, after which a tap's animation has ended
MAX_FADE_S = 0.7
MIN_SPANNED_CELLS = 2  # cells outside a word but between its ends in reading order, needed to recognise selected text
MIN_SELECTED_SHARE = 0.75  # of the cells between a drag's ends are highlighted, where the drag selected text
MIN_SELECTION_DIFFERENCE = 25  # levels between selected and plain text


class CellSelection:
    """Clears cells that stay selected.

    One tap drops a selection in most games. Some games first shorten the selection to the tapped cell, and some
    deselect only the last cell.
    """

    def __init__(self, actor: Actor, start: Observation) -> None:
        self._actor, self._start = actor, start
        self._drops_last = False  # A tap deselects only the last cell, so the cells are tapped in reverse order.
        self._reaches_letters = False  # The selection that is being cleared shows on or behind the letters.

    def clear(self, clean: Observation, cells: Sequence[Cell], *, all_tapped: bool = False) -> bool:
        """Tap the cells that differ from `clean` while that shrinks the selection. Return whether it shrank.

        `all_tapped` says that taps selected every one of the cells. A found word's highlight survives a tap.
        """
        actor, indices = self._actor, self._actor.tracker.indices(cells)
        self._reaches_letters = bool(recoloured_letters(clean, actor.observe())[indices].any())
        if all_tapped and (to_undo := self._taps_to_undo(clean, cells)):
            actor.perform([Tap(cell, is_selected=True) for cell in reversed(to_undo)], STEADY)
            actor.park()
            self._await(lambda now: not self._changed(clean, now)[indices].any())
        has_helped = all_tapped and bool(to_undo)
        for _ in range(len(cells) + 1):
            now = actor.observe()
            changed = self._changed(clean, now) & self._changed(self._start, now)  # `clean` may hold an old selection.
            left = [cell for cell, index in zip(cells, indices, strict=True) if changed[index]]
            if not left or not self._shrink_by_tapping(clean, left, indices):
                break
            has_helped = True
        return has_helped

    def restore_highlights(self, before: Observation, cells: Sequence[Cell]) -> bool:
        """Tap the cells whose highlight a tap has just removed, and return whether there were any.

        In some games a tap only marks or unmarks a tile, so a word that crosses another unmarks the shared tile.
        """
        index, now = self._actor.tracker.index, self._actor.observe()
        unmarked = recoloured_letters(self._start, before) & ~recoloured_letters(self._start, now)
        if taps := [Tap(cell) for cell in cells if unmarked[index[cell]]]:
            self._actor.perform(taps, STEADY)
        return bool(taps)

    def _changed(self, before: Observation, after: Observation) -> Flags:
        """Return the cells that differ. The focus ring that a tap leaves around a tile is no selection."""
        changed = changed_cells(before, after)
        return changed & recoloured_letters(before, after) if self._reaches_letters else changed

    def _taps_to_undo(self, clean: Observation, cells: Sequence[Cell]) -> list[Cell]:
        """Return the tapped cells that need a tap each: the last ones, if a found word's highlight hides them.

        In a game that deselects only the last cell, the cells that show as selected need a tap too.
        """
        tracker = self._actor.tracker
        highlighted = np.flatnonzero(self._changed(clean, self._actor.observe())[tracker.indices(cells)])
        if not len(highlighted):
            return []
        shown, in_found_word = cells[: highlighted[-1] + 1], changed_cells(self._start, clean)
        hidden = list(takewhile(lambda cell: in_found_word[tracker.index[cell]], cells[len(shown) :]))
        return [*shown, *hidden] if self._drops_last else hidden

    def _shrink_by_tapping(self, clean: Observation, highlighted: Sequence[Cell], indices: list[int]) -> bool:
        """Tap one end of the highlighted cells, or else the other, and return whether fewer are highlighted then."""

        def count_highlighted(observation: Observation) -> int:
            return int(self._changed(clean, observation)[indices].sum())

        for cell in dict.fromkeys(
            (highlighted[-1], highlighted[0]) if self._drops_last else (highlighted[0], highlighted[-1])
        ):
            log.info("tapping %s to clear a selection", cell)
            before = self._at_rest(indices)
            after = self._tap(cell, before, indices)
            if count_highlighted(after) < count_highlighted(before):
                self._drops_last |= cell != highlighted[0] and count_highlighted(after) == count_highlighted(before) - 1
                return True
            if self._changed(before, after)[indices].any():  # The tap has started a selection, so undo the tap.
                self._tap(cell, after, indices)
                return False
        return False

    def _tap(self, cell: Cell, before: Observation, indices: list[int]) -> Observation:
        self._actor.perform([Tap(cell, is_selected=True)], STEADY)
        self._actor.park()
        self._await(lambda now: self._changed(before, now)[indices].any())
        return self._at_rest(indices)

    def _at_rest(self, indices: list[int]) -> Observation:
        """Return an observation once the cells have stopped fading."""
        now = self._actor.observe()

        def is_as_before() -> bool:
            nonlocal now
            before, now = now, self._actor.observe()
            return np.array_equal(before.tiles[indices], now.tiles[indices])

        self._actor.patience.sleep(STILL_S)
        self._actor.patience.wait_until(is_as_before, MAX_FADE_S, STILL_S)
        return now

    def _await(self, condition: Callable[[Observation], object]) -> None:
        self._actor.patience.wait_until(lambda: condition(self._actor.observe()), TAP_TIMEOUT_S)


class TextSelection:
    """Detects and drops a selection of text, where the grid is a document.

    On plain text a drag selects all that lies between its ends, and a drag from inside the selection moves the text.
    """

    def __init__(self, actor: Actor, cells: CellSelection, start: Observation) -> None:
        self._actor, self._cells, self._start = actor, cells, start
        backgrounds = _text_backgrounds(start)
        self._rows = np.array([row for row, _ in actor.tracker.index])
        self._dragged_rows: set[int] = set()
        self._highlighted = np.abs(backgrounds - np.median(backgrounds, axis=0)).max(axis=1) > MIN_SELECTION_DIFFERENCE
        is_one_stretch = self._highlighted.sum() > 1 and np.count_nonzero(np.diff(self._highlighted)) <= 2
        if is_one_stretch:  # The selected text may be that stretch, or all the rest.
            self._highlighted[:] = True
        self._has_dropped = False
        # Whether drags select text here, or None until a drag has shown that. No document sets its letters in a ring.
        self.selects_text: bool | None = None if actor.tracker.puzzle.seen.layout == "lattice" else False

    def note_drag(self, before: Observation, after: Observation, cells: Place) -> bool:
        """Learn from a drag, and return whether the drag has selected text."""
        indices = self._actor.tracker.indices(cells)
        self._dragged_rows.update(row for row, _ in cells)
        first, last = sorted((indices[0], indices[-1]))
        order = np.arange(len(after.in_view))
        between, off_word = after.in_view & (first < order) & (order < last), after.in_view & ~np.isin(order, indices)
        if not between.any():
            return bool(self.selects_text)
        selected, outside = _sharing_new_background(before, after, between), off_word & ~between
        if (
            selected[between].mean() < MIN_SELECTED_SHARE
            or selected[outside].sum() > (1 - MIN_SELECTED_SHARE) * outside.sum()
        ):
            self.rule_out_document()
        elif (between & off_word).sum() >= MIN_SPANNED_CELLS:  # along a row, a selection looks like a highlight
            self.selects_text = True
        return bool(self.selects_text)

    def rule_out_document(self) -> None:
        """Note that this is a game and no document, unless a drag has been seen to select text."""
        self.selects_text = bool(self.selects_text)

    def drop_before_drag(self, start: Cell) -> None:
        """Before a drag from this cell, drop any selection of text that may include the cell."""
        if self.selects_text is not False:
            index = self._actor.tracker.index[start]  # a press just past a selection's end counts as inside it
            if self._may_be_selected(self._actor.observe())[max(index - 1, 0) : index + 2].any():
                self.drop(start)

    def drop(self, away_from: Cell) -> None:
        """Drop a selection of text by clicking far from the cell, so that even a double click can't select the cell."""
        actor, index = self._actor, self._actor.tracker.index
        before = actor.observe()
        suspect = self._may_be_selected(before)
        in_view = [cell for cell in index if before.in_view[index[cell]]]
        cell = max(in_view, key=lambda cell: (not suspect[index[cell]], math.dist(cell, away_from)))
        log.info("clicking %s to drop any selection of text", cell)
        actor.tracker.note_selecting([cell])
        actor.perform([Tap(cell)], STEADY)
        actor.park()
        actor.patience.sleep(2 * STILL_S + actor.patience.lag)
        self._has_dropped = True
        if not suspect[index[cell]] or not self._dragged_rows:
            self._cells.clear(before, [cell])  # a game that takes taps has now selected the cell

    def _may_be_selected(self, observation: Observation) -> Flags:
        """Return the cells that may lie in a selection of text.

        Until a drag has shown whether text gets selected, every drag has kept to its own rows. A cell that was
        highlighted at the start looks unchanged when it is selected again, so it stays suspect.
        """
        reached = np.isin(self._rows, list(self._dragged_rows)) | bool(self.selects_text)
        suspect = reached & (self._highlighted | repainted_cells(self._start, observation))
        return np.asarray(suspect if self._has_dropped else suspect | self._highlighted)


def _text_backgrounds(observation: Observation) -> NDArray[np.float64]:
    """Return the colour just above and below each letter, which a selection of the next line doesn't reach."""
    middle = slice(LETTER_SAMPLES // 3, -LETTER_SAMPLES // 3)
    return background_colours(observation.letters[:, [0, -1], middle])


def _sharing_new_background(before: Observation, after: Observation, dragged_over: Flags) -> Flags:
    """Return all the cells that now have the background which a drag gave to some of the cells on its way.

    The changes alone would not show a selection: a drag also drops the previous selection, and the two may overlap.
    """
    then, now = _text_backgrounds(before), _text_backgrounds(after)
    recoloured = dragged_over & (np.abs(now - then).max(axis=1) > NOISE_LEVELS)
    if not recoloured.any():
        return np.asarray(recoloured)
    return np.asarray(np.abs(now - np.median(now[recoloured], axis=0)).max(axis=1) <= NOISE_LEVELS)
