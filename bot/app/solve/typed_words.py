"""Settles what typed text means where its layout leaves that open, by looking for the words in the grid."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.solve.rules import SAMPLE_WORDS, count_found, is_board_sized
from bot.puzzle.grid import Grid
from bot.puzzle.letters import upper_of
from bot.puzzle.text import DIVIDER, Puzzle
from bot.puzzle.text.rows import QUOTED_CHARACTERS
from bot.solver.lines import find_lines

TITLE_LINES = 3  # more entries than this above the grid are a list, even if none of them is there
NAMED_ENTRIES = 5  # in a warning


def _right_way_round(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with grid and list swapped, if only then every word is found.

    Words of one length above a packed grid look like a grid above its words.
    """
    words, rows = puzzle.words, ["".join(row) for row in puzzle.grid.rows]
    if puzzle.divided or not 2 < len(words) <= SAMPLE_WORDS:
        return puzzle
    if len(set(map(len, words))) > 1 or not "".join(words).isalpha():
        return puzzle
    other = Grid.of(map(upper_of, words))
    if all(word.cells for word in find_lines(other, rows)) and not all(w.cells for w in find_lines(puzzle.grid, words)):
        return replace(puzzle, grid=other, words=tuple(rows))
    return puzzle


def settle_puzzle(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with its whole list in `words`, and a warning that names any text that was left out."""
    puzzle = _right_way_round(puzzle)
    grid, wrap = puzzle.grid, puzzle.wrap
    below = settle_words(grid, puzzle.words, wrap=wrap)
    passages = [settle_words(grid, passage.entries, wrap=wrap, min_share=0.5) for passage in puzzle.above]
    found_below, found = _count(grid, below, wrap), [_count(grid, texts, wrap) for texts in passages[:SAMPLE_WORDS]]

    def starts_the_list(at: int) -> bool:
        texts = passages[at]
        is_borne_out = found[at] > found_below or 2 * found[at] >= len(texts) > 0
        if len(texts) == 1 and below and not any(found[at + 1 :]):  # a title may well be hidden in the grid
            is_borne_out = False
        return puzzle.above[at].labelled or is_borne_out or (not below and len(texts) > TITLE_LINES)

    start = next(filter(starts_the_list, range(len(found))), len(passages))
    title, above = ([text for texts in part for text in texts] for part in (passages[:start], passages[start:]))
    is_footer = any(found[start:]) and not found_below and len(below) <= TITLE_LINES and not puzzle.divided
    words = {upper_of(text): text for text in (*above, *(() if is_footer else below))}
    left_out = [*title[TITLE_LINES:], *(below if is_footer else ())]
    return replace(puzzle, words=tuple(words.values()), above=(), warnings=(*puzzle.warnings, *_naming(left_out)))


def settle_words(grid: Grid, words: Sequence[str], *, wrap: bool, min_share: float = 0) -> tuple[str, ...]:
    """Return the words that a list's entries stand for.

    A lone entry that is not in the grid is several words on one line, if `min_share` of those are, and at least one.
    """
    if len(words) > 1 and words[0].upper() == "WORDS" and not _count(grid, words[:1], wrap):  # the list's heading
        words = words[1:]
    if len(words) != 1 or " " not in words[0] or find_lines(grid, words, wrap=wrap)[0].cells:
        return tuple(words)
    parts = tuple(dict.fromkeys(words[0].split()))
    return parts if _count(grid, parts, wrap) >= max(1, min_share * len(parts[:SAMPLE_WORDS])) else tuple(words)


def _count(grid: Grid, texts: Sequence[str], wrap: bool) -> int:
    """Return how many of the first texts are in the grid."""
    straight, bent = count_found(grid, texts[:SAMPLE_WORDS], wrap=wrap) if texts else (0, 0)
    return straight + bent * is_board_sized(grid)


def _naming(left_out: Sequence[str]) -> list[str]:
    named = ", ".join(f'"{text[:QUOTED_CHARACTERS]}"' for text in left_out[:NAMED_ENTRIES])
    more = f" and {len(left_out) - NAMED_ENTRIES:,} more" if len(left_out) > NAMED_ENTRIES else ""
    advice = f"To look for it, put the grid first, then a line {DIVIDER}, then every word."
    return [f"Left out, as neither grid, word nor title: {named}{more}. {advice}"] if left_out else []
