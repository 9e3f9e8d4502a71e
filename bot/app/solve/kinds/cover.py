"""Strands and fillwords: listed or hidden words along bent paths, which use each tile once."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.app.dictionaries import dictionary_for
from bot.app.solve.kinds.kind import Fit, Question
from bot.app.solve.kinds.path import Path, refuse_a_huge_board
from bot.app.solve.languages import dictionary_warnings, pick_dictionary, with_language_of_page
from bot.app.solve.options import Options
from bot.app.solve.sizes import is_board_sized, is_plainly_a_board
from bot.errors import BadInput
from bot.puzzle.grid import HOLE, Grid
from bot.puzzle.language import ENGLISH, language_of
from bot.puzzle.letters import letters_of
from bot.puzzle.solution import Solution, Word
from bot.solver.cover import HiddenWords, fit_together
from bot.solver.cover.hidden import STRANDS_SHAPE
from bot.solver.dictionary import english_names
from bot.solver.every_word import suggest

MAX_TILES = 400
MIN_COVERED_SHARE = 0.8  # of the tiles: some fillwords pad their last few
MIN_STRAIGHT_WORDS = 4
MAX_SUGGESTIONS = 20
NO_FIT = "These words have no places that share no tile, so some of the paths overlap. Check the letters and the list."
_NAMES = re.compile(r"strands|spangram|theme words|fill ?words?|филл?ворд|філворд", re.IGNORECASE)


class Cover(Path):
    def fit(self, question: Question) -> Fit | None:
        grid, tiles = question.grid, len(question.grid.cells())
        if question.wrap or tiles > MAX_TILES:
            return None
        if question.words:
            return Fit(0.8, "the listed words fill the board and share no tile") if _fills(question) else None
        if grid.shape == STRANDS_SHAPE and tiles == STRANDS_SHAPE[0] * STRANDS_SHAPE[1]:
            return Fit(0.6, "a board of 8 rows and 6 columns, as in Strands")
        names = (name for line in question.page_lines() for name in _NAMES.findall(line))
        name = None if is_plainly_a_board(grid) else next(names, None)
        return Fit(0.6, f'the page says "{name}"') if name and not _has_straight_words(question) else None

    def solve_list(self, blank: Solution, texts: Sequence[str]) -> Solution:
        may_fit = len(texts) <= len(blank.grid.cells()) <= MAX_TILES
        if may_fit and (words := fit_together(blank.grid, texts, blank.language, wrap=blank.wrap)):
            return replace(blank, words=words)
        apart = self.find(blank, texts)
        return replace(apart, warnings=(NO_FIT, *apart.warnings))

    def search(self, blank: Solution, question: Question, options: Options) -> Solution:
        refuse_a_huge_board(blank, MAX_TILES)
        if blank.wrap:
            raise BadInput("Hidden words can't be guessed across joined edges. Leave out --wrap, or give the words.")
        blank = with_language_of_page(replace(blank, used=question.coloured_tiles()), question.page_lines, options)
        hidden = hidden_words(blank, options)
        words = hidden.best_tiling()
        others = {word.text: word for word in reversed(hidden.likeliest()[:MAX_SUGGESTIONS])}
        suggestions = [word for text, word in reversed(others.items()) if all(text != each.text for each in words)]
        warnings = dictionary_warnings(blank.grid, blank.language, options)
        return replace(blank, words=tuple(words), suggestions=tuple(suggestions), guessed=True, warnings=warnings)

    def guesses(self, solution: Solution, options: Options) -> Sequence[Word]:
        return ()


_remembered = lru_cache(maxsize=1)(HiddenWords)  # The player reads one board several times.


def hidden_words(solution: Solution, options: Options) -> HiddenWords:
    grid = Grid.of(
        [HOLE if (row, column) in solution.used else tile for column, tile in enumerate(tiles)]
        for row, tiles in enumerate(solution.grid.rows)
    )
    names = english_names() if solution.language == ENGLISH and not options.dictionary else None
    return _remembered(grid, pick_dictionary(solution.language, options), solution.language, options.min_length, names)


def _has_straight_words(question: Question) -> bool:
    """Return whether a large grid has more long words in straight lines than bent paths make by chance.

    Some word searches call themselves fillwords.
    """
    grid, language = question.grid, language_of(question.grid.tiles)
    return (
        not is_board_sized(grid)
        and len(suggest(grid, dictionary_for(language), language=language)) >= MIN_STRAIGHT_WORDS
    )


def _fills(question: Question) -> bool:
    """Return whether the listed words fill the board, and don't all lie in straight lines as a word search's do."""
    grid, words = question.grid, question.words
    share = sum(len(letters_of(word)) for word in words) / sum(len(grid[cell]) for cell in grid.cells())
    if not MIN_COVERED_SHARE <= share <= 1:
        return False
    _, bent = question.straight_and_bent
    if not bent:
        return False
    placed = fit_together(grid, words, language_of(grid.tiles, words)) or ()
    return sum(len(word.cells) for word in placed) >= MIN_COVERED_SHARE * len(grid.cells())
