"""Read the list again after its last word: some lists show a few new words for each that is found."""

import logging

from bot.errors import NoPuzzle
from bot.player.frames import crop, painted_over, pasted
from bot.player.puzzle import PuzzleReader
from bot.player.tracking.changes import differs
from bot.player.tracking.observation import GRID_MARGIN, Observation
from bot.player.tracking.tracker import GridTracker
from bot.player.verifiers.ranking import MoveVerifier
from bot.player.word_queue import WordQueue
from bot.puzzle.solution import Word

log = logging.getLogger(__name__)

MIN_CHANGED_SHARE = 0.0005  # of the list's surroundings: less than one short word


def reread_list(
    read: PuzzleReader, observation: Observation, tracker: GridTracker, queue: WordQueue, verifier: MoveVerifier
) -> list[Word]:
    """Queue the list's new words, and return those of them that are not in the grid.

    An entry with a line through it may read as another word, so one that stands in a known entry's place is an extra.
    """
    puzzle, grid = tracker.puzzle, tracker.puzzle.extent(GRID_MARGIN)
    if not puzzle.entries:
        return []
    frame = pasted(puzzle.frame, observation.page)
    then, now = (crop(painted_over(each, grid), verifier.word_list.areas[0]) for each in (puzzle.frame, frame))
    if not differs(then, now, MIN_CHANGED_SHARE):
        return []
    try:
        reading = read(frame, puzzle.seen)
    except NoPuzzle:
        return []
    new = queue.new_words(reading.entries)
    apart = [word for word, area in reading.entries.items() if not verifier.word_list.has_entry_at(area)]
    log.info("read the list again: %d more to play", len(new))
    queue.words += [word for word in new if word in apart]
    queue.add_extras(new)
    verifier.word_list.add(reading, new)
    key = puzzle.solution.grid.key
    known = {key(word.text) for word in puzzle.solution.words}
    return [word for word in apart if new and word.status == "missing" and key(word.text) not in known]
