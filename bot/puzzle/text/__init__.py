"""Typed puzzles. Ours is the grid's rows, a line `///`, then a word a line; the usual other layouts are read too."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import BadInput
from bot.puzzle.grid import Grid, Rules
from bot.puzzle.letters import scripts_of
from bot.puzzle.text.headers import may_be_a_header, without_headers
from bot.puzzle.text.layout import WORDS_LABEL, Layout, split_up
from bot.puzzle.text.lines import DIVIDER, Block, Kind, Line, is_tile, read_line, read_lines
from bot.puzzle.text.rows import grid_of, squared
from bot.puzzle.text.words import read_dictionary, read_words

__all__ = [
    "DIVIDER",
    "Passage",
    "Puzzle",
    "read_dictionary",
    "read_letters",
    "read_puzzle",
    "read_rows",
    "read_words",
    "write_puzzle",
]

_RULES_LINE = re.compile(r"rules ?: ?(?:(path)|line)s?", re.IGNORECASE)


class Passage(NamedTuple):
    """Lines above the grid with no gap between them: a title, or words. Without a label only solving can tell."""

    entries: tuple[str, ...]
    labelled: bool = False  # by "Words:" or the like


@dataclass(frozen=True)
class Puzzle:
    grid: Grid
    words: tuple[str, ...] = ()
    wrap: bool = False
    above: tuple[Passage, ...] = ()
    warnings: tuple[str, ...] = ()
    divided: bool = field(default=False, compare=False)  # a divider says which lines are the words
    rules: Rules | None = None  # if a line names them


def read_puzzle(text: str, name: str = "the text") -> Puzzle:
    """Parse a typed puzzle. `name` is for messages."""
    try:
        lines, rules = _without_rules_line(read_lines(text))
        layout = split_up(lines)
        grid, words = grid_of(layout.rows, layout.size), _words_in(layout.below)
        if layout.divided and not words:
            raise BadInput(f"There are no words after the {DIVIDER} line. Add a word a line, or take it out.")
        above = tuple(passage for block in layout.above for passage in _passages(block))
        warnings = tuple(_warnings(layout, grid, words, above))
        grid = grid if layout.divided else squared(grid)
        return Puzzle(grid, words, layout.wrap, above, warnings, layout.divided, rules)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def _without_rules_line(lines: list[Line]) -> tuple[list[Line], Rules | None]:
    for at, line in enumerate(lines):
        if line.kind is Kind.TEXT and (named := _RULES_LINE.fullmatch(line.bare)):
            return lines[:at] + lines[at + 1 :], "path" if named[1] else "line"
    return lines, None


def _words_in(lines: list[Line]) -> tuple[str, ...]:
    return read_words("\n".join(line.text for line in lines))


def _passages(block: Block) -> list[Passage]:
    """Split the lines above the grid into passages. A label starts a passage of its own."""
    at = next((at for at, line in enumerate(block) if WORDS_LABEL.match(line.bare)), len(block))
    parts = ((block[:at], False), (block[at:], True))
    return [Passage(_words_in(lines), labelled) for lines, labelled in parts if lines]


def _warnings(layout: Layout, grid: Grid, words: tuple[str, ...], above: tuple[Passage, ...]) -> Iterator[str]:
    if may_be_a_header(layout.rows):
        yield f"Line {layout.rows[0].number} was read as a row of tiles. If it only names the columns, take it out."
    entries = [*words, *(entry for passage in above for entry in passage.entries)]
    for text in ("".join(set().union(*grid.rows)), *(part for entry in entries for part in entry.split())):
        if len(scripts := scripts_of(text)) > 1:
            mixed = " and ".join(sorted(scripts))
            yield f"The puzzle mixes {mixed} letters. If it should not, save the file as UTF-8."
            return


def read_letters(letters: str) -> Grid:
    """A grid on one line: `cat/dog/emu`, or `catdogemu` for a square. Other lengths stay one row."""
    if re.search(r"[/\n]", letters):
        rows = letters.split("/")
    else:  # spaces or commas part the tiles, if any part is one letter, and else the rows
        parts = re.findall(r"[^\s,;|]+", letters)
        rows = [" ".join(parts)] if {len(part) for part in parts} in ({1}, {1, 2}) else parts
    try:
        lines = [line for line in read_lines("\n".join(rows)) if line.text]
        if not lines:
            raise BadInput("There are no letters. Give the rows, as in cat/dog/emu.")
        grid = grid_of(without_headers(lines, lines))
    except BadInput as error:
        raise BadInput(f"--grid: {error}") from None
    return _squared_if_it_can_be(grid)


def read_rows(rows: Iterable[Iterable[str]]) -> Grid:
    """Return the grid of a program's rows, each a string as it would be typed, or its tiles."""
    lines = [_row_as_line(number, row) for number, row in enumerate(rows, 1)]
    if not lines:
        raise BadInput('grid has no rows. Give them as in ["CAT", "DOG", "EMU"].')
    try:
        grid = grid_of(lines)
    except BadInput as error:
        raise BadInput(f"grid: {error}") from None
    is_flat = grid.shape[1] == 1  # the tiles themselves, in one list
    return _squared_if_it_can_be(Grid.of([[tile for (tile,) in grid.rows]]) if is_flat else grid)


def _row_as_line(number: int, row: object) -> Line:
    if isinstance(row, str):
        return read_line(number, row.strip())
    tiles = tuple(row) if isinstance(row, Iterable) else (row,)
    is_row = all(isinstance(tile, str) and is_tile(tile) for tile in tiles) and any(tiles)
    return Line(number, " ".join(map(str, tiles)), Kind.SPLIT, tiles if is_row else ())


def _squared_if_it_can_be(grid: Grid) -> Grid:
    try:
        return squared(grid)
    except BadInput:
        return grid


def write_puzzle(puzzle: Puzzle) -> str:
    lines = [f"Rules: {puzzle.rules}"] * bool(puzzle.rules) + [" ".join(row) for row in puzzle.grid.rows]
    lines += ["WRAP"] * puzzle.wrap + [DIVIDER] * bool(puzzle.words) + list(puzzle.words)
    return "\n".join(lines) + "\n"
