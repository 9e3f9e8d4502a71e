"""The Solve page. The server keeps nothing: to solve again, the page sends back the letters and the words."""

from base64 import b64encode
from pathlib import Path
from typing import Any, cast

from flask import Blueprint, Response, abort, render_template, request

from bot.app.solve import Options, Solved, solve_bytes
from bot.app.solve.answer import NO_LIST, answer
from bot.app.solve.inputs import solve_page
from bot.app.solve.options import RulesChoice
from bot.errors import BadInput
from bot.puzzle import examples
from bot.puzzle.grid import HOLE, Grid
from bot.puzzle.letters import upper_of
from bot.puzzle.text import Puzzle, write_puzzle
from bot.vision.files import count_pages
from bot.web.asked import field, texts, upload
from bot.web.pictures import data_address

MOST_TILES = 10_000  # a browser draws this many in about a second
LONGEST_TILE = 2  # letters, as in QU
WITHOUT_FLAGS = {NO_LIST: "No word list was found. Add the words below, or switch to Paths if they may bend."}


def routes(model: Path | None, lang: str) -> Blueprint:
    blueprint = Blueprint("solve", __name__)

    @blueprint.get("/solve")
    def page() -> str:
        return render_template("solve.html", title="Solve", examples=examples.names())

    @blueprint.get("/examples/<name>.txt")
    def example(name: str) -> Response:
        return Response(examples.text(name), mimetype="text/plain")

    @blueprint.post("/api/solve")
    def solve() -> dict[str, Any]:
        (data, name), number = upload(), request.form.get("page", type=int)
        options, pages = Options(model=model, lang=lang), count_pages(data, name)
        if number is None:
            return _first_answer(next(solve_bytes(data, name, options))) | {"pages": pages}
        if not 1 <= number <= pages:
            abort(400, f"There is no page {number}.")
        return _first_answer(solve_page(data, name, options, number - 1)) | {"pages": pages}

    @blueprint.post("/api/solve/again")
    def solve_again() -> dict[str, Any]:
        rules = cast(RulesChoice, field("rules", str))
        options = Options.of(rules=rules, wrap=field("wrap", bool), words=texts(field("words", list)))
        return _answer(answer(field("source", str), _grid(field("grid", list)), options.words, options))

    return blueprint


def _grid(rows: list[Any]) -> Grid:
    grid = Grid.of([upper_of(tile) for tile in texts(row)] for row in rows)
    if len({len(row) for row in grid.rows}) != 1 or not 0 < grid.shape[0] * grid.shape[1] <= MOST_TILES:
        abort(400, "That is no grid.")
    for tile in (tile for row in grid.rows for tile in row):
        if tile != HOLE and not (tile.isalnum() and len(tile) <= LONGEST_TILE):
            raise BadInput(f"“{tile}” is no tile. Type one letter, two as in QU, or a dot for a hole.")
    return grid


def _answer(solved: Solved) -> dict[str, Any]:
    solution = solved.solution
    if solution.grid.shape[0] * solution.grid.shape[1] > MOST_TILES:
        raise BadInput(
            f"{solution.source}: A grid of over {MOST_TILES:,} tiles is too large to draw. Use `wordbot solve`."
        )
    listed = tuple(word.text for word in solution.words) if solved.listed else ()
    text = write_puzzle(Puzzle(solution.grid, listed, solution.wrap))
    warnings = [WITHOUT_FLAGS.get(warning, warning) for warning in solution.warnings]
    return solution.to_json() | {"listed": solved.listed, "wrap": solution.wrap, "text": text, "warnings": warnings}


def _first_answer(solved: Solved) -> dict[str, Any]:
    """With what only a picture has, which the page keeps while it solves again."""
    if solved.picture is None or solved.seen is None:
        return _answer(solved)
    height, width = solved.picture.shape[:2]
    picture = {
        "address": data_address(solved.picture),
        "size": [width, height],
        "pitch": solved.seen.pitch,
        "warnings": [notice.sentence for notice in solved.seen.notices],
        "glyphs": b64encode(solved.seen.glyphs.tobytes()).decode(),
    }
    return _answer(solved) | {"picture": picture, "page": solved.solution.page}
