"""Finds every dictionary word in a grid: as paths on a board, or as suggestions for a word search with no list."""

from bisect import bisect_left
from typing import NamedTuple

from bot.puzzle.grid import HOLE, Cell, Grid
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


class BoardWords(NamedTuple):
    words: tuple[Word, ...]  # commonest first, then shortest
    finished: bool  # False if the search gave up, so that there may be more


class _GaveUp(Exception):
    pass


def board_words(
    grid: Grid, dictionary: Dictionary, *, min_length: int = MIN_PATH_LENGTH, wrap: bool = False, rarest: int = SLUR
) -> BoardWords:
    """Every word that is a path through touching tiles, and ranks no rarer than `rarest`."""
    board = Board(grid, wrap)
    paths: dict[str, tuple[int, ...]] = {}
    finished = True
    try:
        _search(board, dictionary, min_length, paths)
    except _GaveUp:
        finished = False
    read = ((word, path) for entry, path in paths.items() if (word := dictionary.read(entry)))
    ranked = sorted((rank, len(text), text, path) for (rank, text), path in read if rank <= rarest)
    return BoardWords(tuple(Word(text, "found", board.place(path)) for _, _, text, path in ranked), finished)


def _search(board: Board, dictionary: Dictionary, min_length: int, paths: dict[str, tuple[int, ...]]) -> None:
    """Backtracking that stops where no entry begins with the letters so far. Puts each entry's path in `paths`."""
    near = [[(other, board.tiles[other]) for other in board.neighbours(spot)] for spot in range(len(board.tiles))]
    steps = 0

    def extend(prefix: str, path: tuple[int, ...], block: list[str], first: int) -> None:
        """`block[first]` is the first entry that begins with `prefix`, if one does."""
        nonlocal steps
        if (steps := steps + 1) > MAX_STEPS or len(path) > MAX_TILES:
            raise _GaveUp
        if len(prefix) >= min_length and block and block[first].startswith(prefix + " "):
            paths.setdefault(block[first], path)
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
    grid: Grid, dictionary: Dictionary, *, min_length: int = MIN_SUGGESTION_LENGTH, wrap: bool = False
) -> tuple[Word, ...]:
    """Familiar words that lie in straight lines, longest first, without those that are only part of another."""
    lines = line_texts(grid, wrap=wrap)
    texts = {text for line in lines for _, text in dictionary.words_in(line, min_length=min_length, rarest=FAMILIAR)}
    found = [word for word in find_lines(grid, sorted(texts), wrap=wrap) if word.cells]
    through: dict[Cell, list[Place]] = {}
    kept = []
    for word in sorted(found, key=lambda word: -len(word.cells)):
        if not any(set(word.cells) < set(other) for other in through.get(word.cells[0], ())):
            kept.append(word)
            for cell in word.cells:
                through.setdefault(cell, []).append(word.cells)
    return tuple(kept)


def guess_hidden_words(grid: Grid, dictionary: Dictionary, *, min_length: int = MIN_GUESS_LENGTH) -> tuple[Word, ...]:
    """Return the words that lie in straight lines, likeliest first to be hidden on purpose: long and common ones.

    Those that are less likely than a familiar word of the least length are left out.
    """
    scores = {
        text: RANKS_PER_LETTER * (len(text) - min_length) - rank
        for line in line_texts(grid)
        for rank, text in dictionary.words_in(line, min_length=min_length, rarest=SLUR)
    }
    texts = sorted((text for text in scores if scores[text] >= -FAMILIAR), key=lambda text: (-scores[text], text))
    return tuple(word for word in find_lines(grid, texts) if word.cells)
