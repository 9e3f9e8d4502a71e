"""Makes a grid of the lines that are its rows."""

import re
from collections import Counter
from collections.abc import Sequence
from math import isqrt

from bot.errors import BadInput
from bot.puzzle.grid import HOLE, Grid
from bot.puzzle.letters import upper_of
from bot.puzzle.limits import MAX_SIDE
from bot.puzzle.text.lines import DIVIDER, HOLES, TOO_LARGE, Kind, Line

Row = tuple[str, ...]
MIN_SQUARE_SIDE = 3  # tiles a side: one word of four letters is not meant as a 2×2 board
QUOTED_CHARACTERS = 30  # of a line, in a message


def grid_of(lines: Sequence[Line], size: tuple[int, int] | None = None) -> Grid:
    """Return the grid of these lines. `size` is what a header gave: rows and columns, in either order."""
    for number, line in enumerate(lines, 1):
        if not line.tiles:
            raise BadInput(
                f'Row {number} (line {line.number}) is not a row of letters: "{line.bare[:QUOTED_CHARACTERS]}". '
                f"A tile has one or two letters, and {HOLE} is a hole. Words go below the grid, after a line {DIVIDER}."
            )
    if len(lines) > MAX_SIDE or max(len(line.tiles) for line in lines) > 2 * MAX_SIDE:
        raise BadInput(TOO_LARGE)
    rows = _without_margins([tuple(line.tiles) for line in lines])
    if all(line.bare.startswith("# ") and line.bare.endswith(" #") for line in lines):  # as wordbot prints a grid
        rows = [row[1:-1] for row in rows]
    rows = [_with_qu(row, "Qu") if line.kind is Kind.PACKED else row for line, row in zip(lines, rows, strict=True)]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    rows = [row if len(row) == width else _with_qu(row, "[Qq][Uu]", width) for row in rows]
    _check_widths(lines, rows, width)
    if width > MAX_SIDE:
        raise BadInput(TOO_LARGE)
    if size and sorted(size) != sorted((len(rows), width)):
        raise BadInput(
            f"The header says {size[0]}×{size[1]}, but the grid is {len(rows)}×{width}. Correct one of them."
        )
    upper = {tile: HOLE if tile in HOLES else upper_of(tile) for tile in set().union(*rows)}
    if not any(tile.isalpha() for tile in upper.values()):
        raise BadInput("The grid has no letters.")
    return Grid.of(map(upper.__getitem__, row) for row in rows)


def squared(grid: Grid) -> Grid:
    """A whole board typed as one row, folded into a square."""
    if len(grid.rows) > 1:
        return grid
    for tiles in (grid.rows[0], _with_qu(grid.rows[0], "QU")):
        side = isqrt(len(tiles))
        if side >= MIN_SQUARE_SIDE and side * side == len(tiles):
            return Grid.of(tiles[first : first + side] for first in range(0, len(tiles), side))
    raise BadInput(f"One row of {len(grid.rows[0])} letters makes no square grid. Give each row a line of its own.")


def _without_margins(rows: list[Row]) -> list[Row]:
    """Return the rows less their empty end fields.

    Empty fields at the ends are a frame or a spreadsheet's padding, unless the table is whole only with them.
    """
    ends = [(_empty_fields(row), _empty_fields(row[::-1])) for row in rows]
    if len(set(map(len, rows))) == 1:
        ends = [(min(left for left, _ in ends), min(right for _, right in ends))] * len(rows)
    return [row[left : len(row) - right] for row, (left, right) in zip(rows, ends, strict=True)]


def _empty_fields(row: Row) -> int:
    return next(count for count, field in enumerate(row) if field)


def _with_qu(row: Row, qu: str, width: int | None = None) -> Row:
    """Joins Q and U into one tile: where they are typed as Qu among capitals, or where that makes the row fit."""
    text = "".join(row)
    if len(text) != len(row) or not re.search(qu, text) or (qu == "Qu" and not text.replace("Qu", "QU").isupper()):
        return row
    joined = tuple(re.findall(f"{qu}|.", text))
    return joined if width in (None, len(joined)) else row


def _check_widths(lines: Sequence[Line], rows: list[Row], width: int) -> None:
    odd = [number for number, row in enumerate(rows) if len(row) != width]
    if not odd:
        return
    first, line = odd[0], lines[odd[0]]
    message = f"The grid is ragged: row {first + 1} (line {line.number}) has {len(rows[first])} letters, not {width}"
    if len(odd) > 1:
        message += (
            f", and row {odd[1] + 1}" + (" is" if len(odd) == 2 else f" and {len(odd) - 2} more are") + " off too"
        )
    message += f". Make the rows equally long, with {HOLE} for a hole."
    if line.kind is Kind.PACKED:
        message += f" If that line is no row, put a blank line under a title, or {DIVIDER} above the words."
    raise BadInput(message)
