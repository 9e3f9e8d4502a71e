"""Settles what typed text means where its layout leaves that open, by looking for the words in the grid."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.solve.rules import SAMPLE_WORDS, count_found, is_board_sized
from bot.puzzle.grid import Grid
from bot.puzzle.text import Puzzle
from bot.solver.lines import find_lines

TITLE_LINES = 3  # more entries than this above the grid are a list, even if none of them is there


def right_way_round(puzzle: Puzzle) -> Puzzle:
    """Words of one length above a packed grid look like a grid above its words."""
    words, rows = puzzle.words, ["".join(row) for row in puzzle.grid.rows]
    if not 2 < len(words) <= SAMPLE_WORDS or len(set(map(len, words))) > 1 or not "".join(words).isalpha():
        return puzzle
    other = Grid.of(word.upper() for word in words)
    if all(word.cells for word in find_lines(other, rows)) and not all(w.cells for w in find_lines(puzzle.grid, words)):
        return replace(puzzle, grid=other, words=tuple(rows))
    return puzzle


def settle_words(grid: Grid, words: Sequence[str], heading: Sequence[str] = (), *, wrap: bool) -> tuple[str, ...]:
    """The puzzle's list, where only the grid can tell what the text means.

    The `heading` above the grid is the list, and not a title, if more of it is in the grid than of `words`.
    """

    def found(texts: Sequence[str]) -> int:
        straight, bent = count_found(grid, texts[:SAMPLE_WORDS], wrap=wrap)
        return straight + bent * is_board_sized(grid)

    def unpacked(texts: Sequence[str], share: float) -> tuple[str, ...]:
        """A lone entry that is not in the grid is several words on one line, if enough of those are."""
        if len(texts) != 1 or " " not in texts[0] or find_lines(grid, texts, wrap=wrap)[0].cells:
            return tuple(texts)
        parts = tuple(dict.fromkeys(texts[0].split()))
        return parts if found(parts) >= max(1, share * len(parts[:SAMPLE_WORDS])) else tuple(texts)

    if len(words) > 1 and words[0].upper() == "WORDS" and not found(words[:1]):  # the list's heading
        words = words[1:]
    words, heading = unpacked(words, 0), unpacked(heading, 0.5)
    if len(heading) > (len(words) > 0) and (
        found(heading) > found(words) or (not words and len(heading) > TITLE_LINES)
    ):
        return heading
    return words
