"""From a capture to a puzzle, and which puzzles are for playing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from bot.app.models import load_model
from bot.app.play.debug import DebugFolder
from bot.app.play.listener import lacks_list
from bot.app.solve import Options, Solved, solve_picture
from bot.app.solve.kinds import KINDS
from bot.app.solve.kinds.cover import hidden_words
from bot.app.solve.kinds.line import CLUES, NO_LIST
from bot.app.solve.languages import with_language_of_page
from bot.app.solve.panels import lines_around
from bot.app.solve.pictures import see_grid
from bot.app.solve.readers import line_reader
from bot.app.solve.sizes import is_board_sized, is_plainly_a_board
from bot.desktop import Frame
from bot.errors import BadInput, NoPuzzle
from bot.player.page_text import read_text, words_in
from bot.player.puzzle import ZOOM_OUT, PuzzleReader, ScreenPuzzle
from bot.player.terminals.cover import covered_part
from bot.player.terminals.finder import Terminals
from bot.player.vocabulary import FIND, WORDS
from bot.puzzle.solution import Word
from bot.vision.seen import SeenGrid

MAX_BOARD_RATIO = 1.7  # of a board's longer side to its shorter


def reader(options: Options, debug: DebugFolder | None = None, terminals: Terminals | None = None) -> PuzzleReader:
    """Return the function that reads a capture's puzzle, without the terminals that are known.

    The capture is cropped already, and no game wraps.
    """
    options = replace(options, region=None, wrap=False)
    load_model(options.model)  # A bad model is reported before the wait for a puzzle.

    def solve_typed(frame: Frame) -> Solved:
        """Solve with the letters of --grid, whose font the model may not know.

        A lattice of another size is no puzzle.
        """
        try:
            return solve_picture(frame.pixels, options, seen=see_grid(frame.pixels, replace(options, grid=None)))
        except (NoPuzzle, BadInput) as problem:
            try:
                return solve_picture(frame.pixels, options)
            except BadInput:
                raise problem from None

    def read(frame: Frame, seen: SeenGrid | None = None) -> ScreenPuzzle:
        frame, windows = terminals.erased_from(frame) if terminals else (frame, ())
        if debug:
            debug.saw(frame)
        solved = solve_typed(frame) if options.grid and not seen else solve_picture(frame.pixels, options, seen=seen)
        assert solved.scene
        if _is_part_of_a_grid(solved, options):
            solved = solve_picture(frame.pixels, replace(options, rules="line"), seen=solved.scene.board)
        if debug:
            debug.read(solved)
        assert solved.scene
        warnings = tuple(warning for warning in solved.solution.warnings if warning != NO_LIST)
        puzzle = ScreenPuzzle(
            frame,
            solved.scene.board,
            solved.scene.text,
            replace(solved.solution, warnings=warnings),
            solved.listed,
            guesses=_guesser(solved, options),
            hidden_words=cache(partial(hidden_words, solved.solution, options)),
            read_script=line_reader(solved.solution.language),
            terminals=windows,
            says_to_find_words=_says_to_find_words(solved),
        )
        if seen_list := solved.scene.word_list:
            return replace(puzzle, boxes=seen_list.boxes, list_gap=seen_list.gap, strays=seen_list.strays)
        return puzzle

    return read


def finding_terminals(read: PuzzleReader, terminals: Terminals) -> PuzzleReader:
    """Return a reader for the time before play, which finds the terminals anew, since the user may move them."""

    def read_anew(frame: Frame, seen: SeenGrid | None = None) -> ScreenPuzzle:
        terminals.find_own()
        while True:
            try:
                puzzle = read(frame, seen)
            except BadInput:  # --grid does not fit the grid that was found, which wordbot may have printed.
                if not terminals.find_others(frame, read_text(frame, frame.area)):
                    raise
            else:
                if not terminals.find_others(frame, puzzle.texts):
                    return puzzle

    return read_anew


def under_a_terminal(puzzle: ScreenPuzzle) -> str | None:
    """Return what to tell the user if a terminal lies over the puzzle."""
    part = covered_part(puzzle)
    return part and f"The terminal's window covers part of the {part}. Move it aside, or click on the game."


def _is_part_of_a_grid(solved: Solved, options: Options) -> bool:
    """Whether what passed for a board is what a window's edge or a dialog leaves of a word search."""
    solution = solved.solution
    if options.rules != "auto" or solved.listed or solution.traits.is_straight or not is_board_sized(solution.grid):
        return False
    assert solved.scene
    if solved.scene.board.layout != "lattice":
        return False
    is_hidden = solved.scene.board.is_covered or bool(solved.scene.board.cut_sides)
    shorter, longer = sorted(solution.grid.shape)
    return longer > MAX_BOARD_RATIO * shorter or (is_hidden and not is_plainly_a_board(solution.grid))


def _says_to_find_words(solved: Solved) -> bool:
    """Whether a word search shows no list and no clues, and yet its page tells the player to find words."""
    solution = solved.solution
    if NO_LIST not in solution.warnings:
        return False
    assert solved.scene
    lines = (words_in(line) for line in lines_around(solved.scene, solution.language))
    return any(FIND.intersection(words) and WORDS.intersection(words) for words in lines)


def _guesser(solved: Solved, options: Options) -> Callable[[], Sequence[Word]]:
    """Return a cached function that finds further words to try. A board's list names all its words."""
    solution = solved.solution
    if solved.listed and not solution.traits.is_straight:
        return tuple
    assert solved.scene
    page_lines = partial(lines_around, solved.scene, solution.language)

    @cache
    def guesses() -> Sequence[Word]:
        spoken = with_language_of_page(solution, page_lines, options) if solution.traits.is_straight else solution
        return KINDS[solution.rules].guesses(spoken, options)

    return guesses


def unplayable(puzzle: ScreenPuzzle, *, may_scroll: bool = False) -> str | None:
    """Return why the puzzle can't be played, or None. If we `may_scroll`, the wheel may yet show a missing part."""
    solution = puzzle.solution
    grid = "grid of {}x{}".format(*solution.grid.shape)
    lacks_words = not puzzle.listed or any(word.status == "missing" for word in solution.words)
    if puzzle.seen.is_covered and lacks_words:
        return f"A window or a dialog covers part of the {grid}. Move it aside."
    if may_scroll and (lacks_list(puzzle) or puzzle.cut_sides):
        return None
    if not puzzle.listed and (sliced_sides := puzzle.seen.cut_sides):
        return f"The {grid} seems cut off at its {sliced_sides[0]}. {ZOOM_OUT}"
    if lacks_list(puzzle) and CLUES in solution.warnings:
        return CLUES
    if lacks_list(puzzle) and (sides := puzzle.cut_sides):
        return f"There is a {grid} that may be cut off at its {sides[0]}, and no word list that fits it. {ZOOM_OUT}"
    if lacks_list(puzzle):
        return (
            f"There is a {grid}, but no word list. Bring the list into view, give it with --words FILE, "
            "or use --rules path if the words may bend."
        )
    if not puzzle.listed and not (solution.words or solution.traits.is_straight):
        return f"There is a {grid}, but no word of the dictionary is on it."
    return None
