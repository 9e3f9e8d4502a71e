"""Typed puzzles. Ours is the grid's rows, a line `///`, then a word a line; the usual other layouts are read too."""

import re
from dataclasses import dataclass

from bot.errors import BadInput
from bot.puzzle.grid import Grid
from bot.puzzle.text.layout import split_up
from bot.puzzle.text.lines import DIVIDER, read_lines
from bot.puzzle.text.rows import grid_of, squared
from bot.puzzle.text.words import read_dictionary, read_words

__all__ = ["DIVIDER", "Puzzle", "read_dictionary", "read_letters", "read_puzzle", "read_words", "write_puzzle"]


@dataclass(frozen=True)
class Puzzle:
    grid: Grid
    words: tuple[str, ...] = ()
    wrap: bool = False
    heading: tuple[str, ...] = ()  # the entries above the grid: a title, or the words. Only solving can tell


def read_puzzle(text: str, name: str = "the text") -> Puzzle:
    """`name` is for messages."""
    try:
        layout = split_up(read_lines(text))
        grid = grid_of(layout.rows, layout.size)
        words, heading = (read_words("\n".join(line.text for line in part)) for part in (layout.below, layout.above))
        if layout.divided and not words:
            raise BadInput(f"There are no words after the {DIVIDER} line. Add a word a line, or take it out.")
        return Puzzle(grid if layout.divided else squared(grid), words, layout.wrap, heading)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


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
        grid = grid_of(lines)
    except BadInput as error:
        raise BadInput(f"--grid: {error}") from None
    try:
        return squared(grid)
    except BadInput:
        return grid


def write_puzzle(puzzle: Puzzle) -> str:
    lines = [" ".join(row) for row in puzzle.grid.rows]
    lines += ["WRAP"] * puzzle.wrap + [DIVIDER] * bool(puzzle.words) + list(puzzle.words)
    return "\n".join(lines) + "\n"
