"""A control experiment: play one non-word, to learn what a wrong move looks like. Until then, marks prove nothing."""

import logging

from bot.player.actor import POLL_S, Actor
from bot.player.gestures import Tactic
from bot.player.selection import CellSelection, TextSelection
from bot.player.tracking.changes import changed_cells
from bot.player.tracking.observation import Flags
from bot.player.tracking.tracker import GridTracker
from bot.player.verifiers.marks import MarksVerifier
from bot.puzzle.solution import Place

log = logging.getLogger(__name__)

NON_WORD_LENGTH = 3  # cells
MAX_FLASH_S = 1.2  # marks that last longer stay
DIRECTIONS = ((0, 1), (1, 0), (1, 1))
VOWELS = frozenset("AEIOUYАЕИОУЫЭЮЯ")


def play_control(
    actor: Actor, marks: MarksVerifier, cells: CellSelection, text: TextSelection, tactic: Tactic, answer_s: float
) -> None:
    """Play a non-word, and tell `marks` how long it shows, or that it stays. The game answers within `answer_s`."""
    before = actor.observe()
    if not (place := _non_word(actor.tracker, marks.unmarked_cells(before), before.filler)):
        return
    indices = actor.tracker.indices(place)
    if tactic.gesture == "drag":
        text.make_safe(place[0])
    actor.play(place, tactic)
    actor.park()
    started, shown_s = actor.clock.now(), 0.0
    while shown_s < MAX_FLASH_S:
        after, waited = actor.observe(), actor.clock.now() - started
        if changed_cells(before, after)[indices].sum() > 1:
            shown_s = waited
        elif waited >= answer_s:
            log.info("a non-word showed for %.2f s", shown_s)
            marks.lasting_s = 1.25 * shown_s + answer_s
            return
        actor.wait(POLL_S)
    if cells.yields_to_tap(before, place):
        log.info("a non-word stayed selected")
    else:
        log.info("a non-word left lasting marks")
        marks.wrong_move_stays(before, after, place)


def _non_word(tracker: GridTracker, unmarked: Flags, filler: Flags) -> Place | None:
    """Return a line of unmarked cells that spells no listed word, avoiding the cells of words, and vowels."""
    grid, index = tracker.puzzle.solution.grid, tracker.index
    words = {grid.spelt(word.cells) for word in tracker.puzzle.solution.words}
    lines = (
        tuple((r + n * down, c + n * across) for n in range(NON_WORD_LENGTH))
        for down, across in DIRECTIONS
        for r, c in index
    )
    free = [line for line in lines if all(cell in index and unmarked[index[cell]] for cell in line)]
    return min(
        (line for line in free if words.isdisjoint((grid.spelt(line), grid.spelt(line[::-1])))),
        key=lambda line: sum(2 * (not filler[index[cell]]) + (grid[cell] in VOWELS) for cell in line),
        default=None,
    )
