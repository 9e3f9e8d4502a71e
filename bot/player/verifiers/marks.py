"""The weakest evidence: the word's cells have changed, and stay changed, as those of a wrong move do not."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bot.desktop import Area
from bot.player.result import Evidence
from bot.player.tracking.backdrop import unchanged_behind
from bot.player.tracking.changes import changed_cells, highlighted_cells, repainted_cells
from bot.player.tracking.observation import Flags, Observation
from bot.player.tracking.tracker import GridTracker
from bot.player.verifiers.move import CANNOT_TELL, MIN_HABIT_WORDS, TWO_FRAMES_S, Move, Verdict
from bot.puzzle.grid import Cell
from bot.puzzle.solution import Place, Word

log = logging.getLogger(__name__)

MIN_LASTING_S = 0.6  # a refused word flashes for up to half a second
MIN_STEADY_S = 0.05  # with no change: a selection that is fading out is no mark
MIN_PARTIAL_S = 0.15  # that a mark on only some cells must stay, since a selection in the making looks the same
MIN_CHANGED_CELLS = 3  # for an unproven gesture: two could be the word's ends, left selected
MIN_RECOLOURED_SHARE = 0.6  # of the filler cells: when so many change, the game has repainted its tiles
MIN_FILLER_CELLS = 6  # cells to tell that by
MAX_TINT_DISTANCE = 0.2  # between the directions in which two marks change a colour

Tint = NDArray[np.float64]  # a change in red, green and blue


@dataclass(eq=False)
class _Mark:
    since: float
    whole: bool  # every cell changed
    tint: Tint  # how its cells' colour changed
    redrawn_at: float = 0.0  # when its cells last changed
    frozen: bool = False  # the tiles were repainted since, so it can't be checked again


class MarksVerifier:
    name: Evidence = "marks"

    def __init__(self, tracker: GridTracker, start: Observation) -> None:
        self._tracker, self._start = tracker, start
        self._highlighted = _indices(highlighted_cells(start))
        self._marks: dict[Move, _Mark] = {}
        self._marked_before: dict[Move, set[int]] = {}
        self._refusal_tint: Tint | None = None
        self._last: Observation | None = None
        self._judged: tuple[Move, float] | None = None
        self.lasting_s = MIN_LASTING_S  # that a mark must stay, to be no flash
        self.marks_words = False  # a mark has lasted, or outlived the next move, so this game does mark its words
        self.have_vanished = False  # marks have gone again, so each must last before the next word
        self._look_done = set(filter(self._stands_out, tracker.puzzle.playable))

    @property
    def areas(self) -> list[Area]:
        return []

    def looks_done(self, word: Word) -> bool:
        """Whether the word was highlighted before we began."""
        return word in self._look_done

    def unmarked_cells(self, observation: Observation) -> Flags:
        return observation.in_view & ~changed_cells(self._start, observation)

    def wrong_move_stays(self, before: Observation, after: Observation, cells: Place) -> None:
        """Note that a non-word left these lasting marks. From now on only marks of another kind count."""
        self._refusal_tint = _tint(before, after, self._tracker.indices(cells))

    def judge(self, observation: Observation, moves: Sequence[Move], now: float) -> dict[Move, Verdict]:
        latest = (moves[-1], moves[-1].played_at) if moves else None
        if (observation, latest) != (self._last, self._judged):
            last, self._last, self._judged = self._last or observation, observation, latest
            filler = observation.filler & observation.in_view
            if (
                filler.sum() >= MIN_FILLER_CELLS
                and repainted_cells(self._start, observation)[filler].mean() > MIN_RECOLOURED_SHARE
            ):
                self._reset_baseline(observation, moves, now)
            else:
                self._update_marks(observation, moves, now)
            if moves and (mark := self._marks.get(moves[-1])):
                indices = self._tracker.indices(moves[-1].cells)
                redrawn = mark.since == now or not np.array_equal(last.tiles[indices], observation.tiles[indices])
                mark.redrawn_at = now if redrawn else mark.redrawn_at
        self.marks_words = any(
            now - mark.since >= self.lasting_s or move is not moves[-1] for move, mark in self._marks.items()
        )
        return {move: self._verdict(move) for move in moves}

    def judge_covered(self, observation: Observation, move: Move) -> bool | None:
        """Return False if the word's own cells still look plain behind a dialog, in a game that marks its words.

        Otherwise return None.
        """
        others = {index for other in self._marks if other is not move for index in self._tracker.indices(other.cells)}
        own = [index for index in self._tracker.indices(move.cells) if index not in others | self._highlighted]
        then, now, filler = move.before.tiles, observation.tiles, move.before.filler
        if len(self._marks) < MIN_HABIT_WORDS or not own or not filler.any():
            return None
        same = unchanged_behind(then[own], now[own], [(then[filler], now[filler])]).all(axis=(1, 2))
        return False if (same & observation.in_view[own]).sum() >= min(2, len(own)) else None

    def _update_marks(self, observation: Observation, moves: Sequence[Move], now: float) -> None:
        """Note the moves whose cells have gained a mark, and forget the marks that have gone."""
        in_view, since_start = _indices(observation.in_view), _indices(changed_cells(self._start, observation))
        uses = Counter(index for move in self._marks for index in self._tracker.indices(move.cells))
        for move in moves:
            mark, cells = self._marks.get(move), set(self._tracker.indices(move.cells)) & in_view
            others = {index for index in cells if uses[index] > (mark is not None)}
            marked_before = self._marked_before.setdefault(move, set(uses))
            must_change = cells - self._highlighted - others  # a game may leave a highlighted cell as it is
            changed = cells & since_start
            if mark and not mark.frozen and not must_change <= changed:
                log.info("the mark of %s did not last", move.word.text)
                del self._marks[move]
            elif not mark and changed and must_change <= changed and (move.expected or move is moves[-1]):
                changed = (changed & _indices(changed_cells(move.before, observation))) - (others - marked_before)
                enough = (1 if must_change else 2) if move.trusted else min(MIN_CHANGED_CELLS, len(move.cells))
                if must_change <= changed and len(changed) >= enough:
                    self._marks[move] = _Mark(now, changed == cells, np.zeros(3))
                    uses.update(cells)
            if move in self._marks and must_change and now - self._marks[move].since < MIN_LASTING_S:
                self._marks[move].tint = _tint(self._start, observation, must_change)

    def _reset_baseline(self, observation: Observation, moves: Sequence[Move], now: float) -> None:
        """Take a new baseline after all tiles changed colour. The latest word is marked if its cells stand out."""
        highlighted = _indices(highlighted_cells(observation))
        for move in moves[-1:]:
            cells = set(self._tracker.indices(move.cells))
            if move not in self._marks and cells <= highlighted and not cells <= self._highlighted:
                self._marks[move] = _Mark(now, True, _tint(self._start, observation, cells))
        for mark in self._marks.values():
            mark.frozen = True
        self._start, self._highlighted = observation, highlighted

    def _verdict(self, move: Move) -> Verdict:
        if not (mark := self._marks.get(move)) or not self._is_unlike_a_refusal(mark):
            return CANNOT_TELL
        lasted = mark.since + self.lasting_s
        shown = move.played_at + TWO_FRAMES_S if mark.whole else mark.since + MIN_PARTIAL_S
        if not self.marks_words:
            shown = max(shown, min(mark.redrawn_at + MIN_STEADY_S, lasted))
        return Verdict(True, lasted if self.have_vanished else shown, lasted)

    def _is_unlike_a_refusal(self, mark: _Mark) -> bool:
        """Whether the mark can be told from that of a wrong move.

        Where a wrong move leaves marks too, those of taken words must share another colour.
        """
        if self._refusal_tint is None:
            return True
        peers = sum(_alike(mark.tint, other.tint) for other in self._marks.values())
        return peers >= MIN_HABIT_WORDS and not _alike(mark.tint, self._refusal_tint)

    def _stands_out(self, word: Word) -> bool:
        """Whether the word's cells are highlighted, and most of the filler cells beside them are not."""
        index, filler = self._tracker.index, self._start.filler
        beside = ((r + down, c + across) for r, c in word.cells for down, across in product((-1, 0, 1), repeat=2))
        others = {index[cell] for cell in beside if cell in index and filler[index[cell]]} or set(index.values())
        return self._all_highlighted(word.cells) and 2 * len(others & self._highlighted) < len(others)

    def _all_highlighted(self, cells: Iterable[Cell]) -> bool:
        return self._highlighted.issuperset(self._tracker.indices(cells))


def _indices(flags: Flags) -> set[int]:
    return set(np.flatnonzero(flags).tolist())


def _tint(before: Observation, after: Observation, indices: Iterable[int]) -> Tint:
    """Return how the colour of a typical one of these cells has changed."""
    cells = list(indices)
    return np.asarray(np.median(after.tiles[cells].mean(axis=(1, 2)) - before.tiles[cells].mean(axis=(1, 2)), axis=0))


def _alike(one: Tint, other: Tint) -> bool:
    """Whether two marks have one hue. A capsule covers more of a cell in some directions, so strength is left aside."""
    unit, other_unit = (tint / max(float(np.linalg.norm(tint)), 1e-6) for tint in (one, other))
    return bool(np.linalg.norm(unit - other_unit) <= MAX_TINT_DISTANCE)
