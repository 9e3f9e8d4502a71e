"""How each word of a game stands, over one reading of its list or several."""

from collections.abc import Iterable
from dataclasses import replace

from bot.desktop import Area
from bot.player.puzzle import Puzzle
from bot.player.result import Outcome, PlayedWord
from bot.puzzle.letters import letters_of
from bot.puzzle.solution import Status, Word

AT_FIRST: dict[Status, Outcome] = {
    "found": "not-played",
    "struck": "already-done",
    "missing": "missing",
    "undecided": "missing",
}


class Tally:
    def __init__(self, puzzle: Puzzle) -> None:
        self._words: dict[str, PlayedWord] = {}  # by their letters: two readings may punctuate differently
        self._reading = puzzle
        if puzzle.listed:
            self.record(PlayedWord(word.text, AT_FIRST[word.status], word.cells) for word in puzzle.solution.words)

    @property
    def words(self) -> tuple[PlayedWord, ...]:
        return tuple(self._words.values())

    def count(self, status: Outcome) -> int:
        return sum(word.status == status for word in self.words)

    def record(self, words: Iterable[PlayedWord]) -> None:
        self._words |= {letters_of(word.text): word for word in words}

    def to_play(self, puzzle: Puzzle, *statuses: Outcome) -> list[Word]:
        """The words of this reading that stand so. A board with no list has all its words to play."""
        wanted = {key for key, word in self._words.items() if word.status in statuses}
        return [word for word in puzzle.playable if not puzzle.listed or letters_of(word.text) in wanted]

    def read_again(self, puzzle: Puzzle) -> None:
        """Take in new words, and settle those that the list has struck or dropped since."""
        listed = {letters_of(word.text): word for word in puzzle.solution.words}
        legible = all(word.status != "missing" or key in self._words for key, word in listed.items())
        dropping = legible and listed.keys() < self._words.keys() and not self._still_listed(listed)
        for key, known in list(self._words.items()):
            struck = listed[key].status == "struck" if key in listed else dropping
            if struck and known.status == "not-taken":
                self._words[key] = replace(known, status="taken")
        for key, word in listed.items():
            if self._is_new(puzzle, word, self._words.get(key)):
                self._words[key] = PlayedWord(word.text, AT_FIRST[word.status], word.cells)
        self._reading = puzzle

    def _still_listed(self, listed: dict[str, Word]) -> bool:
        """Whether the list keeps words that were taken. If so, one that is absent was only misread."""
        return any(word.status == "taken" and key in listed for key, word in self._words.items())

    def _is_new(self, puzzle: Puzzle, word: Word, known: PlayedWord | None) -> bool:
        """An entry with a line through it may read as nonsense, or as a piece of itself."""
        if word.status == "found":
            piece = any(set(word.cells) <= set(other.cells) for other in self.words)
            return not piece and (known is None or known.status == "missing")
        if word.status == "missing" and known is None and word in puzzle.entries:
            entry = _beside_grid(puzzle, puzzle.entries[word])
            return not any(entry.overlap(_beside_grid(self._reading, old)) for old in self._reading.entries.values())
        return False


def _beside_grid(puzzle: Puzzle, area: Area) -> Area:
    """The area measured from the grid, which stays the same when the page scrolls."""
    grid = puzzle.extent(0)
    return area._replace(left=area.left - grid.left, top=area.top - grid.top)
