"""From a grid and what is known of its list to the solution, for pictures and typed puzzles alike."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.solve.languages import dictionary_warnings, pick_dictionary, pick_language
from bot.app.solve.options import Options
from bot.app.solve.rules import SAMPLE_WORDS, pick_rules
from bot.app.solve.solved import Solved
from bot.errors import BadInput
from bot.puzzle.grid import HOLE, Grid
from bot.puzzle.limits import MAX_BOARD_TILES, MAX_PLACED_CELLS
from bot.puzzle.solution import Solution, Word
from bot.solver.every_word import MIN_PATH_LENGTH, MIN_SUGGESTION_LENGTH, board_words, suggest
from bot.solver.lines import MAX_PLACES, find_lines
from bot.solver.near_miss import with_near_misses
from bot.solver.paths import find_paths

NO_LIST = "No word list was found. Give one with --words FILE, or use --rules path if the words may bend."
UNFINISHED = "The search gave up before it had tried every path, so there may be more words."


def answer(source: str, grid: Grid, words: Sequence[str], options: Options) -> Solved:
    """Solve a grid for its list `words`, which is empty if the puzzle has none."""
    rules, reason = pick_rules(grid, words, options)
    blank = Solution(source, rules, grid, (), wrap=options.wrap, language=pick_language(grid, words, options))
    if wanted := options.find or words:
        solution = look_for(blank, wanted)
        return Solved(solution if options.find else with_leftover(solution), listed=True, reason=reason)
    return Solved(_every_word(blank, options), listed=False, reason=reason)


def look_for(blank: Solution, texts: Sequence[str]) -> Solution:
    if blank.rules == "line":
        words, warnings = _at_every_place(blank, texts)
        words = with_near_misses(blank.grid, words, wrap=blank.wrap, language=blank.language)
        return replace(blank, words=words, warnings=warnings)
    words = find_paths(blank.grid, texts, wrap=blank.wrap, language=blank.language)
    undecided = [word.text for word in words if word.status == "undecided"][:SAMPLE_WORDS]
    warnings = tuple(f"The search for {text} could not finish: it may or may not be there." for text in undecided)
    return replace(blank, words=words, warnings=warnings)


def with_every_place(solution: Solution) -> Solution:
    """Return a picture's solution with the places added that matching by likelihood had no need of."""
    if solution.rules != "line":
        return solution
    grid = solution.grid
    found, warnings = _at_every_place(solution, [grid.spelt(word.cells) for word in solution.words])
    words = []
    for word, again in zip(solution.words, found, strict=True):
        known = set(map(frozenset, word.places))
        added = (at for at in again.places if frozenset(at) not in known and grid.spelt(at) == again.text)
        words.append(replace(word, other_places=(*word.other_places, *added)))
    return replace(solution, words=tuple(words), warnings=tuple(dict.fromkeys((*solution.warnings, *warnings))))


def with_leftover(solution: Solution) -> Solution:
    """Return the solution with its unused letters, if it is a word search in which every word has a place."""
    if solution.rules != "line" or not solution.words or not all(word.cells for word in solution.words):
        return solution
    rows = [list(row) for row in solution.grid.rows]
    for row, column in (cell for word in solution.words for cell in word.cells):
        rows[row][column] = HOLE
    return replace(solution, leftover="".join(map("".join, rows)).replace(HOLE, ""))


def _at_every_place(blank: Solution, texts: Sequence[str]) -> tuple[tuple[Word, ...], tuple[str, ...]]:
    """Return the straight words, and a warning if some have more places than can be given."""
    most = max(MAX_PLACED_CELLS // max(sum(map(len, texts)), 1), MAX_PLACES)
    words = find_lines(blank.grid, texts, wrap=blank.wrap, max_places=most, language=blank.language)
    cut = [word.text for word in words if len(word.other_places) + 1 == most]
    return words, tuple(f"Only the first {most:,} places of a word such as {text} are given." for text in cut[:1])


def _every_word(blank: Solution, options: Options) -> Solution:
    grid, language = blank.grid, blank.language
    dictionary, warnings = pick_dictionary(language, options), dictionary_warnings(grid, language, options)
    if blank.rules == "line":
        shortest = options.min_length or MIN_SUGGESTION_LENGTH
        suggestions = suggest(grid, dictionary, min_length=shortest, wrap=blank.wrap, language=language)
        return replace(blank, suggestions=suggestions, warnings=(NO_LIST, *(warnings if suggestions else ())))
    if grid.shape[0] * grid.shape[1] > MAX_BOARD_TILES:
        raise BadInput(
            f"{blank.source}: A board of more than {MAX_BOARD_TILES:,} tiles is too large to search for every word. "
            "Name the words with --find or --words."
        )
    shortest = options.min_length or MIN_PATH_LENGTH
    words, finished = board_words(grid, dictionary, min_length=shortest, wrap=blank.wrap, language=language)
    return replace(blank, words=words, warnings=warnings if finished else (*warnings, UNFINISHED))
