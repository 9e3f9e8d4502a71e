"""The values that the Solve page sends back, checked."""

import json
from typing import Any, NamedTuple, get_args

import numpy as np
from flask import abort

from bot.errors import BadInput
from bot.puzzle.grid import HOLE, Grid, Rules
from bot.puzzle.letters import upper_of
from bot.puzzle.solution import Centres, Solution, Status, Word
from bot.web.asked import texts

MAX_TILES = 10_000  # a browser draws this many in about a second
MAX_TILE_LETTERS = 2  # as in QU


class View(NamedTuple):
    """What the page shows."""

    solution: Solution
    shown: list[int]  # indices of the solution's words
    dimmed: list[int]
    crop: bool


def grid_from(rows: list[Any]) -> Grid:
    grid = Grid.of([upper_of(tile) for tile in texts(row)] for row in rows)
    if len({len(row) for row in grid.rows}) != 1 or not 0 < grid.shape[0] * grid.shape[1] <= MAX_TILES:
        abort(400, "That is no grid.")
    for tile in (tile for row in grid.rows for tile in row):
        if tile != HOLE and not (tile.isalnum() and len(tile) <= MAX_TILE_LETTERS):
            raise BadInput(f"“{tile}” is no tile. Type one letter, two as in QU, or a dot for a hole.")
    return grid


def view_from(text: bytes) -> View:
    try:
        sent = json.loads(text)
        grid = grid_from(sent["grid"])
        words = tuple(_word(word, grid) for word in sent["words"])
        rules, centres = _one_of(sent["rules"], get_args(Rules)), _centres(sent["centres"], grid)
        shown, dimmed = ([_one_of(int(at), range(len(words))) for at in sent[name]] for name in ("shown", "dimmed"))
        return View(
            Solution("", rules, grid, words, centres, wrap=bool(sent["wrap"])), shown, dimmed, bool(sent["crop"])
        )
    except (LookupError, TypeError, ValueError, OverflowError):
        abort(400, "That is no solved puzzle.")


def _word(sent: Any, grid: Grid) -> Word:
    rows, columns = map(range, grid.shape)
    cells = tuple((_one_of(int(row), rows), _one_of(int(column), columns)) for row, column in sent["cells"])
    near_miss = str(sent["near_miss"]) if "near_miss" in sent else None
    return Word(str(sent["text"]), _one_of(sent["status"], get_args(Status)), cells, near_miss=near_miss)


def _centres(sent: Any, grid: Grid) -> Centres | None:
    if sent is None:
        return None
    rows = np.array(sent, np.int32).reshape(*grid.shape, 2).tolist()
    return tuple(tuple((x, y) for x, y in row) for row in rows)


def _one_of(value: Any, choices: range | tuple[Any, ...]) -> Any:
    if value not in choices:
        raise ValueError(value)
    return value
