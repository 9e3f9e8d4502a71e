"""For a word that is missing from a word search: what the grid spells where it is one letter off."""

from collections.abc import Sequence
from dataclasses import replace

from bot.puzzle.grid import Grid
from bot.puzzle.language import ENGLISH, Language
from bot.puzzle.solution import Word
from bot.solver.lines import find_lines

MIN_LETTERS = 5  # a shorter word is one letter off somewhere in most grids
MAX_LETTERS = 40  # no real word is longer, and the work grows with the square of the length
MAX_TRIES = 20_000  # spellings: some hundred missing words. With more, the list is for another grid


def with_near_misses(
    grid: Grid, words: Sequence[Word], *, wrap: bool = False, language: Language = ENGLISH
) -> tuple[Word, ...]:
    missing = {word.text: language.folded(word.text) for word in words if word.status == "missing"}
    missing = {text: letters for text, letters in missing.items() if MIN_LETTERS <= len(letters) <= MAX_LETTERS}
    tiles = sorted(grid.tiles) if missing else []
    if not 0 < len(tiles) * sum(map(len, missing.values())) <= MAX_TRIES:
        return tuple(words)
    tries = [
        (text, letters[:at] + tile + letters[at + 1 :])
        for text, letters in missing.items()
        for at in range(len(letters))
        for tile in tiles
    ]
    found = find_lines(grid, (spelling for _, spelling in tries), wrap=wrap, language=language)
    near = {text: grid.spelt(word.cells) for (text, _), word in zip(tries, found, strict=True) if word.cells}
    return tuple(replace(word, near_miss=near[word.text]) if word.text in near else word for word in words)
