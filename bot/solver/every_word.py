"""Finds every dictionary word in a grid: as paths on a board, or as suggestions for a word search with no list."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.puzzle.grid import HOLE, Cell, Grid
from bot.puzzle.language import ENGLISH, Language
from bot.puzzle.letters import exact_letters
from bot.puzzle.solution import Place, Word
from bot.solver.board import Board
from bot.solver.dictionary import BLOCK_LETTERS, FAMILIAR, SLUR, Dictionary
from bot.solver.lines import find_lines, line_texts

MIN_PATH_LENGTH = 4  # letters, as in squares.org and Squaredle
MIN_SUGGESTION_LENGTH = 5  # letters: random filling is full of shorter words
MIN_GUESS_LENGTH = 3  # letters
RANKS_PER_LETTER = 33  # one more letter makes a chance word about 20 times rarer, as do this many ranks a hidden one
MAX_STEPS = 500_000  # from one tile: about a second. With English, the richest boards take a twentieth of that
MAX_TILES = 200  # in one path, which keeps well inside Python's stack

Ranked = tuple[int, str]  # a word's rank and text


class BoardWords(NamedTuple):
    words: tuple[Word, ...]  # commonest first, then shortest
    finished: bool  # False if the search gave up, so that there may be more


class _Hit(NamedTuple):
    """A path that spells `letters`, whose entries begin at `block[first]`."""

    path: tuple[int, ...]
    letters: str
    block: list[str]
    first: int


class _GaveUp(Exception):
    pass


def board_words(
    grid: Grid,
    dictionary: Dictionary,
    *,
    min_length: int = MIN_PATH_LENGTH,
    wrap: bool = False,
    rarest: int = SLUR,
    language: Language = ENGLISH,
) -> BoardWords:
    """Every word that is a path through touching tiles, and ranks no rarer than `rarest`."""
    board, hits = Board(grid, wrap), dict[str, _Hit]()
    finished = True
    try:
        _search(board, [tile for row in grid.rows for tile in row], dictionary, min_length, hits)
    except _GaveUp:
        finished = False
    choose, found = _chooser(grid, language), dict[str, tuple[int, int, str, tuple[int, ...]]]()
    for tiles, (path, letters, block, first) in hits.items():
        if (word := choose(tiles, dictionary.read_all(letters, block, first))) and word[0] <= rarest:
            found.setdefault(word[1], (word[0], len(word[1]), word[1], path))
    words = (Word(text, "found", board.place(path)) for _, _, text, path in sorted(found.values()))
    return BoardWords(tuple(words), finished)


def _chooser(grid: Grid, language: Language) -> Callable[[str, Iterable[Ranked]], Ranked | None]:
    """Return what picks the word that some tiles spell: the exact one, or else the commonest that they may stand for.

    A grid that shows a mark which its language would let it leave off is taken to show them all.
    """
    shows_marks = any(language.folded(letter) != letter for letter in grid.tiles & set(language.marked))

    def choose(tiles: str, words: Iterable[Ranked]) -> Ranked | None:
        allowed = []
        for word in words:
            if exact_letters(word[1]) == tiles:
                return word
            if not shows_marks and language.spells(tiles, word[1]):
                allowed.append(word)
        return min(allowed, default=None)

    return choose


def _search(board: Board, shown: list[str], dictionary: Dictionary, min_length: int, hits: dict[str, _Hit]) -> None:
    """Add each word's path to `hits`, under its tiles as `shown`, by backtracking that is pruned by prefix."""
    is_plain = shown == board.tiles
    near = [[(other, board.tiles[other]) for other in board.neighbours(spot)] for spot in range(len(board.tiles))]
    steps = 0

    def extend(prefix: str, path: tuple[int, ...], block: list[str], first: int) -> None:
        """Try each next tile of the path. `block[first]` is the first entry that begins with `prefix`, if one does."""
        nonlocal steps
        if (steps := steps + 1) > MAX_STEPS or len(path) > MAX_TILES:
            raise _GaveUp
        if len(prefix) >= min_length and block and block[first].startswith(prefix + " "):
            tiles = prefix if is_plain else "".join([shown[spot] for spot in path])
            if tiles not in hits:
                hits[tiles] = _Hit(path, prefix, block, first)
        opening = len(prefix) < BLOCK_LETTERS
        for spot, tile in near[path[-1]]:
            if spot not in path:
                longer = prefix + tile
                if opening:
                    block, first = dictionary.block(longer), 0
                at = bisect_left(block, longer, first)
                if at < len(block) and block[at].startswith(longer):
                    extend(longer, (*path, spot), block, at)

    for spot, tile in enumerate(board.tiles):
        if tile != HOLE:
            steps, block = 0, dictionary.block(tile)
            extend(tile, (spot,), block, min(bisect_left(block, tile), max(len(block) - 1, 0)))


def suggest(
    grid: Grid,
    dictionary: Dictionary,
    *,
    min_length: int = MIN_SUGGESTION_LENGTH,
    wrap: bool = False,
    language: Language = ENGLISH,
) -> tuple[Word, ...]:
    """Return familiar words that lie in straight lines, longest first, without those that are only part of another."""
    found = sorted(_straight_words(grid, dictionary, min_length, FAMILIAR, wrap, language), key=lambda word: word.text)
    through: dict[Cell, list[Place]] = {}
    kept = []
    for word in sorted(found, key=lambda word: -len(word.cells)):
        if not any(set(word.cells) < set(other) for other in through.get(word.cells[0], ())):
            kept.append(word)
            for cell in word.cells:
                through.setdefault(cell, []).append(word.cells)
    return tuple(kept)


def guess_hidden_words(
    grid: Grid, dictionary: Dictionary, *, min_length: int = MIN_GUESS_LENGTH, language: Language = ENGLISH
) -> tuple[Word, ...]:
    """Return the words that lie in straight lines, likeliest first to be hidden on purpose: long and common ones.

    Those that are less likely than a familiar word of the least length are left out.
    """
    ranks = _straight_words(grid, dictionary, min_length, SLUR, False, language)
    scores = {word: RANKS_PER_LETTER * (len(word.text) - min_length) - rank for word, rank in ranks.items()}
    likely = (word for word in scores if scores[word] >= -FAMILIAR)
    return tuple(sorted(likely, key=lambda word: (-scores[word], word.text)))


def _straight_words(
    grid: Grid, dictionary: Dictionary, min_length: int, rarest: int, wrap: bool, language: Language
) -> dict[Word, int]:
    """Return the dictionary's words that lie in straight lines, one for each spelling in the grid, with their ranks."""
    lines = line_texts(grid, wrap=wrap)
    ranks = {t: rank for line in lines for rank, t in dictionary.words_in(line, min_length=min_length, rarest=rarest)}
    found = {word.text: word for word in find_lines(grid, ranks, wrap=wrap, language=language) if word.cells}
    rivals: dict[str, list[Ranked]] = {}
    for text, word in found.items():
        rivals.setdefault(grid.spelt(word.cells), []).append((ranks[text], text))
    choose = _chooser(grid, language)
    return {found[best[1]]: best[0] for tiles, words in rivals.items() if (best := choose(tiles, words))}
