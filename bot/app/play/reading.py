"""From a capture to a puzzle, and which puzzles are for playing."""

from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from bot.app.models import load_model
from bot.app.play.debug import DebugFolder
from bot.app.solve import Options, Solved, head_start, solve_picture
from bot.desktop import Frame
from bot.errors import BadInput, NoPuzzle
from bot.player.own_output import find_game
from bot.player.puzzle import Puzzle, Reader
from bot.vision.grid import find_grid
from bot.vision.grid.doubts import COVERED


def reader(options: Options, debug: DebugFolder | None = None) -> Reader:
    """The region is the capture's business, and no game lets a drag wrap round its edge."""
    options = replace(options, region=None, wrap=False)
    model = load_model(options.model)
    head_starts = [head_start(options)]  # only one: later readings mostly find no grid

    def solve(frame: Frame, *, any_letters: bool) -> Solved:
        game, seen = find_game(frame, partial(find_grid, model=model, any_letters=any_letters))
        return solve_picture(game.pixels, options, seen=seen)

    def solve_typed(frame: Frame) -> Solved:
        """With --grid the font may be one that the model can't read. Then a lattice of another size is no puzzle."""
        try:
            return solve(frame, any_letters=False)
        except (NoPuzzle, BadInput) as problem:
            try:
                return solve(frame, any_letters=True)
            except BadInput:
                raise problem from None

    def read(frame: Frame) -> Puzzle:
        if debug:
            debug.saw(frame)
        with head_starts.pop() if head_starts else nullcontext():
            solved = solve_typed(frame) if options.grid else solve(frame, any_letters=False)
        if debug:
            debug.read(solved)
        assert solved.seen
        boxes = tuple(solved.seen_list.boxes) if solved.seen_list else ()
        return Puzzle(frame, solved.seen, solved.solution, solved.listed, boxes)

    return read


def unplayable(puzzle: Puzzle) -> str | None:
    """Why there is nothing to do but go on waiting, if so."""
    solution = puzzle.solution
    grid = "{}x{} grid".format(*solution.grid.shape)
    if COVERED in solution.warnings and any(word.status == "missing" for word in solution.words):
        return f"Something covers part of the {grid}. Bring all of it into view."
    if not puzzle.listed and solution.rules == "line":
        return (
            f"There is a {grid}, but no word list. Bring the list into view, give it with --words FILE, "
            "or use --rules path if the words may bend."
        )
    if not puzzle.listed and not solution.words:
        return f"There is a {grid}, but no word of the dictionary is on it."
    return None
