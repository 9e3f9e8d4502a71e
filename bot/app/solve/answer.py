"""From a grid and what is known of its list to the solution, for pictures and typed puzzles alike."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.solve.options import Options
from bot.app.solve.rules import SAMPLE_WORDS, pick_rules
from bot.app.solve.solved import Solved
from bot.errors import BadInput
from bot.puzzle.grid import Grid
from bot.puzzle.limits import MAX_BOARD_TILES
from bot.puzzle.solution import Solution
from bot.solver.dictionary import english
from bot.solver.every_word import MIN_PATH_LENGTH, MIN_SUGGESTION_LENGTH, board_words, suggest
from bot.solver.lines import find_lines
from bot.solver.near_miss import with_near_misses
from bot.solver.paths import find_paths

NO_LIST = "No word list was found. Give one with --words FILE, or use --rules path if the words may bend."
UNFINISHED = "The search gave up before it had tried every path, so there may be more words."


def answer(source: str, grid: Grid, words: Sequence[str], options: Options) -> Solved:
    """`words` is the puzzle's list, empty if it has none."""
    rules, reason = pick_rules(grid, words, options)
    blank = Solution(source, rules, grid, (), wrap=options.wrap)
    if wanted := options.find or words:
        return Solved(look_for(blank, wanted), listed=True, reason=reason)
    return Solved(_every_word(blank, options), listed=False, reason=reason)


def look_for(blank: Solution, texts: Sequence[str]) -> Solution:
    if blank.rules == "line":
        words = find_lines(blank.grid, texts, wrap=blank.wrap)
        return replace(blank, words=with_near_misses(blank.grid, words, wrap=blank.wrap))
    words = find_paths(blank.grid, texts, wrap=blank.wrap)
    undecided = [word.text for word in words if word.status == "undecided"][:SAMPLE_WORDS]
    warnings = (f"The search for {text} could not finish: it may or may not be there." for text in undecided)
    return replace(blank, words=words, warnings=tuple(warnings))


def _every_word(blank: Solution, options: Options) -> Solution:
    grid, dictionary = blank.grid, options.dictionary or english(slurs=options.slurs)
    if blank.rules == "line":
        suggestions = suggest(grid, dictionary, min_length=options.min_length or MIN_SUGGESTION_LENGTH, wrap=blank.wrap)
        return replace(blank, suggestions=suggestions, warnings=(NO_LIST,))
    if grid.shape[0] * grid.shape[1] > MAX_BOARD_TILES:
        raise BadInput(
            f"{blank.source}: A board of more than {MAX_BOARD_TILES:,} tiles is too large to search for every word. "
            "Name the words with --find or --words."
        )
    words, finished = board_words(grid, dictionary, min_length=options.min_length or MIN_PATH_LENGTH, wrap=blank.wrap)
    return replace(blank, words=words, warnings=() if finished else (UNFINISHED,))
