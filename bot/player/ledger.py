"""Which of the words that we played the screen shows as taken. Every look is checked against all of them."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np

from bot.player.changes import changed_cells, differs, highlighted_cells
from bot.player.tactics import Tactic
from bot.player.view import Look, View
from bot.puzzle.grid import Cell
from bot.puzzle.solution import Place, Word

log = logging.getLogger(__name__)

LASTING_S = 0.6  # a refused word flashes for up to half a second
HABIT = 2  # lasting words that show how this game marks one
MORE_THAN_TAPS = 3  # changed cells: two could be the ends, left selected


@dataclass(eq=False)
class Claim:
    """A word that was played at one place."""

    word: Word
    cells: Place
    before: Look  # from before its first try, so that a slow game's answer counts whenever it comes
    already_taken: frozenset[int]  # the cells of the words that were taken by then
    tactic: Tactic
    played_at: float = 0.0
    trusted: bool = False  # the game is known to take this gesture
    since: float | None = None  # when it began to show as taken
    on_grid: bool = False
    in_list: bool = False
    all_changed: bool = False

    def lasted(self, now: float) -> bool:
        return self.since is not None and now - self.since >= LASTING_S


class Ledger:
    def __init__(self, view: View, start: Look) -> None:
        self._view, self._start = view, start
        self._panel = {word: number for number, word in enumerate(view.puzzle.entries)}
        self._highlighted = set(np.flatnonzero(highlighted_cells(start)).tolist())
        self._look_done = set(filter(self._stands_out, view.puzzle.playable))
        self._claims: dict[tuple[Word, Place], Claim] = {}

    @property
    def showing(self) -> list[Claim]:
        return [claim for claim in self._claims.values() if claim.since is not None]

    def taken(self, word: Word) -> bool:
        return any(claim.word == word for claim in self.showing)

    def played(self, word: Word) -> bool:
        return (word, word.cells) in self._claims

    def looks_done(self, word: Word) -> bool:
        """Whether it was highlighted before we began."""
        return word in self._look_done

    def claim(self, word: Word, cells: Place, before: Look, tactic: Tactic) -> Claim:
        fresh = Claim(word, cells, before, frozenset(self._cells_taken()), tactic)
        claim = self._claims.setdefault((word, cells), fresh)
        claim.tactic = tactic
        return claim

    def check(self, look: Look, now: float, claims: Iterable[Claim] | None = None) -> list[Claim]:
        """Bring the claims up to date, all unless given. Returns those whose marks have gone."""
        since_start = changed_cells(self._start, look)
        lasting = [claim for claim in self.showing if claim.lasted(now)]
        grid_habit = len(lasting) >= HABIT and 2 * sum(claim.on_grid for claim in lasting) > len(lasting)
        gone = []
        for claim in self._claims.values() if claims is None else claims:
            cells, others = self._indices(claim.cells), self._cells_taken(but=claim)
            must_change = cells - self._highlighted - others  # a game may leave a highlighted cell as it is
            changed = {index for index in cells if since_start[index]}
            if claim.since is None:
                changed &= set(np.flatnonzero(changed_cells(claim.before, look)).tolist())
                changed -= others - claim.already_taken
                enough = (1 if must_change else 2) if claim.trusted else min(MORE_THAN_TAPS, len(cells))
                claim.on_grid, claim.all_changed = must_change <= changed and len(changed) >= enough, changed == cells
                claim.in_list = self._entry_changed(claim, look) and self._list_kept_still(claim, look)
            else:
                claim.on_grid = must_change <= changed and (claim.on_grid or bool(must_change))
                claim.in_list = self._entry_changed(claim, look) and (claim.in_list or claim.on_grid)
            shows = claim.on_grid or (claim.in_list and not (grid_habit and must_change))
            if claim.since is not None and not shows:
                log.info("the mark of %s did not last", claim.word.text)
                gone.append(claim)
            claim.since = (now if claim.since is None else claim.since) if shows else None
        return gone

    def list_denies(self, claim: Claim) -> bool:
        """Whether the list has changed for every other word but not for this one, which may only be selected."""
        others = [other for other in self.showing if other is not claim]
        struck_each = len(others) >= HABIT and all(other.in_list for other in others)
        return struck_each and not claim.in_list and claim.word in self._panel

    def _stands_out(self, word: Word) -> bool:
        """Where the filler beside it is as colourful, its colours are only decoration."""
        beside = ((r + down, c + across) for r, c in word.cells for down, across in product((-1, 0, 1), repeat=2))
        filler = {i for i in self._indices(cell for cell in beside if cell in self._view.index) if self._view.filler[i]}
        others = filler or set(self._view.index.values())
        return self._indices(word.cells) <= self._highlighted and 2 * len(others & self._highlighted) < len(others)

    def _entry_changed(self, claim: Claim, look: Look) -> bool:
        if (panel := self._panel.get(claim.word)) is None:
            return False
        return differs(self._start.panels[panel], look.panels[panel]) and (
            claim.since is not None or differs(claim.before.panels[panel], look.panels[panel])
        )

    def _list_kept_still(self, claim: Claim, look: Look) -> bool:
        """A list that has moved, or is covered, differs everywhere and says nothing of one word."""
        waiting = [panel for word, panel in self._panel.items() if not self.played(word)]
        changed = sum(differs(claim.before.panels[panel], look.panels[panel]) for panel in waiting)
        return look.shift == claim.before.shift and 2 * changed <= len(waiting)

    def _cells_taken(self, but: Claim | None = None) -> set[int]:
        return self._indices(cell for claim in self.showing if claim is not but for cell in claim.cells)

    def _indices(self, cells: Iterable[Cell]) -> set[int]:
        return {self._view.index[cell] for cell in cells}
