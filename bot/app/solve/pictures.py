"""Reads a picture's grid and list, and solves what it finds."""

import time
from dataclasses import replace
from functools import cache, partial

import numpy as np

from bot.app.models import load_model
from bot.app.solve.answer import answer
from bot.app.solve.kinds import Question, pick_rules
from bot.app.solve.languages import pick_language
from bot.app.solve.options import Options, Region
from bot.app.solve.panels import is_word_list, lines_around
from bot.app.solve.readers import list_reader, warmed_up
from bot.app.solve.sizes import is_board_sized, is_plainly_a_board
from bot.app.solve.solved import Solved
from bot.app.solve.typed_words import settle_words
from bot.errors import BadInput, Unavailable
from bot.puzzle.grid import HOLE, Grid
from bot.puzzle.language import language_named
from bot.puzzle.letters import ANY_LETTER
from bot.puzzle.rules import TRAITS
from bot.puzzle.solution import Solution
from bot.vision.blas import one_blas_thread
from bot.vision.grid import find_grid
from bot.vision.grid.colours import coloured_tiles
from bot.vision.grid.slots import find_squares, wanted_lengths
from bot.vision.notices import Notice, Side, grid_cut_off
from bot.vision.scene import Scene
from bot.vision.seen import Picture, SeenGrid
from bot.vision.text.page_text import PageText
from bot.vision.text.special_tiles import with_special_tiles
from bot.vision.text.tesseract_program import Tesseract
from bot.vision.wordlist.place import locate


@one_blas_thread()
def read_and_solve(picture: Picture, options: Options, source: str, seen: SeenGrid | None) -> Solved:
    started = time.perf_counter()
    region = _within(options.region if seen is None else None, picture, source)
    part = np.ascontiguousarray(picture[region.y : region.y + region.height, region.x : region.x + region.width])
    with warmed_up(options) as tesseract:
        seen = seen or see_grid(part, options)
        seen = _with_letters(seen, options.grid) if options.grid else with_special_tiles(seen, part)
        found = time.perf_counter()
        scene = Scene(seen, PageText(part, seen.outline, (region.x, region.y)))
        solved = _solve(part, _with_list(scene, options, tesseract), options, source)
    timings = {"grid": round((found - started) * 1000), "words": round((time.perf_counter() - found) * 1000)}
    return _in_whole_picture(replace(solved, solution=replace(solved.solution, timings_ms=timings)), picture, region)


def see_grid(picture: Picture, options: Options) -> SeenGrid:
    """Find the picture's grid. Where the user types the letters, the model need not be able to read them."""
    model, language = load_model(options.model), language_named(options.lang)
    return find_grid(picture, model, any_letters=options.grid is not None, language=language)


def _solve(picture: Picture, scene: Scene, options: Options, source: str) -> Solved:
    seen, seen_list = scene.board, scene.word_list
    words = settle_words(seen.grid, options.words, wrap=options.wrap)
    words = words or tuple(word.text for word in (seen_list.words if seen_list else ()))
    page_lines = cache(partial(lines_around, scene, pick_language(seen.grid, words, options)))
    question = Question(
        seen_list.grid if seen_list else seen.grid,
        words,
        options.wrap,
        seen.layout,
        page_lines,
        lambda: wanted_lengths(find_squares(picture)),
        partial(coloured_tiles, seen, picture),
    )
    rules, reason = pick_rules(replace(question, grid=seen.grid), options.rules)
    if TRAITS[rules].is_straight and not options.wrap and (words or options.find):
        # Matching by likelihood, which also puts unsure cells right.
        if options.find or seen_list is None:
            plain = [text for text in options.find if ANY_LETTER not in text]  # patterns are looked for afterwards
            read, seen_list = locate(seen, plain if options.find else words, language_named(options.lang)), None
        else:
            read = seen_list
        solution = Solution(source, rules, read.grid, read.words, doubtful=read.doubtful)
        solution = replace(solution, language=pick_language(read.grid, words, options))
        solved = Solved(solution, listed=True, reason=reason)
    else:
        solved = answer(source, question, options)
        solution = replace(solved.solution, doubtful=(seen_list or seen).doubtful)
        if seen_list and not options.find:
            pairs = zip(seen_list.words, solution.words, strict=True)
            kept = (replace(word, status="struck") if read.status == "struck" else word for read, word in pairs)
            solution = replace(solution, words=tuple(kept))
    return _with_notices(replace(solved, solution=solution), replace(scene, word_list=seen_list), picture, options)


def _with_notices(solved: Solved, scene: Scene, picture: Picture, options: Options) -> Solved:
    """Return the answer with its scene, and with a warning for each thing that the reading noticed."""
    seen, seen_list, solution = scene.board, scene.word_list, solved.solution
    notices = [*seen.notices, *scene.notices, *(seen_list.notices if seen_list and not options.find else ())]
    if (
        seen.layout == "lattice"
        and not seen.cut_sides
        and not options.find
        and any(word.status == "missing" for word in solution.words)
    ):
        notices += _cut_off_at_edges(seen, picture)
    solution = replace(solution, warnings=(*(notice.sentence for notice in notices), *solution.warnings))
    scene = replace(scene, word_list=None if options.find else seen_list, notices=tuple(notices))
    return replace(solved, solution=solution, scene=scene)


def _cut_off_at_edges(seen: SeenGrid, picture: Picture) -> list[Notice]:
    """Return a notice for a side at which a further row or column would not show. A page starts at its top left."""
    points = seen.centres.reshape(-1, 2)
    (left, top), (right, bottom) = points.min(axis=0), picture.shape[1::-1] - points.max(axis=0)
    rooms: dict[Side, float] = {"bottom": bottom, "right": right, "top": top, "left": left}
    return [grid_cut_off(side) for side, room in rooms.items() if room < seen.pitch][:1]


def _with_list(scene: Scene, options: Options, tesseract: Tesseract) -> Scene:
    """Return the scene with the picture's word list. That is read only where it can change our answer."""
    unsure_of_rules = options.rules == "auto" and is_board_sized(scene.board.grid)
    if not options.may_read_list or scene.board.layout != "lattice" or (options.find and not unsure_of_rules):
        return scene
    try:
        seen_list = list_reader(scene.board.grid, options, tesseract).read(scene.text, scene.board)
    except (BadInput, Unavailable) as error:  # no reader for it
        if not unsure_of_rules:
            raise
        if is_plainly_a_board(scene.board.grid):
            return scene
        return replace(scene, notices=(Notice("list-not-sought", cause=str(error)),))
    is_list = seen_list.words and (options.asks_for_lines or is_word_list(seen_list, scene.text))
    return replace(scene, word_list=seen_list) if is_list else scene


def _within(region: Region | None, picture: Picture, source: str) -> Region:
    """The part of the region that lies on the picture."""
    height, width = picture.shape[:2]
    if region is None:
        return Region(0, 0, width, height)
    left, top = max(region.x, 0), max(region.y, 0)
    right, bottom = min(region.x + region.width, width), min(region.y + region.height, height)
    if left >= right or top >= bottom:
        raise BadInput(
            f"--region {','.join(map(str, region))} lies outside {source}, which is {width}×{height} pixels."
        )
    return Region(left, top, right - left, bottom - top)


def _with_letters(seen: SeenGrid, typed: Grid) -> SeenGrid:
    """The user's letters at the places that were seen. Typed with no rows, they may leave out the holes."""
    rows, columns = seen.grid.shape
    tiles = [tile for row in typed.rows for tile in row]
    if typed.shape != (rows, columns) and len(tiles) == len(seen.grid.cells()):
        given = iter(tiles)
        tiles = [HOLE if tile == HOLE else next(given) for row in seen.grid.rows for tile in row]
    if len(tiles) != rows * columns:
        raise BadInput(f"--grid has {len(tiles)} tiles, but the grid in view is {rows}×{columns}. Type all its rows.")
    grid = Grid.of(tiles[first : first + columns] for first in range(0, len(tiles), columns))
    alphabet = tuple(dict.fromkeys((*seen.alphabet, *(tile[0] for tile in tiles if tile != HOLE))))
    probs = np.array([[[tile[0] == letter for letter in alphabet] for tile in row] for row in grid.rows], float)
    return replace(seen, grid=grid, alphabet=alphabet, probs=probs, doubtful=())


def _in_whole_picture(solved: Solved, picture: Picture, region: Region) -> Solved:
    assert solved.scene
    seen, seen_list = solved.scene.board, solved.scene.word_list
    corner = np.array([region.x, region.y], float)
    to_part = np.array([[1, 0, -region.x], [0, 1, -region.y], [0, 0, 1]], float)
    seen = replace(seen, centres=seen.centres + corner, to_flat=seen.to_flat @ to_part)
    seen_list = seen_list and replace(seen_list, boxes=tuple(box + corner for box in seen_list.boxes))
    centres = tuple(tuple((round(x), round(y)) for x, y in row) for row in seen.centres.tolist())
    solution = replace(solved.solution, centres=centres)
    return replace(
        solved, solution=solution, picture=picture, scene=replace(solved.scene, board=seen, word_list=seen_list)
    )
