"""Keep the letters of the words that a game took: the game itself has confirmed them."""

from pathlib import Path

from bot.errors import BadInput
from bot.player.puzzle import ScreenPuzzle
from bot.player.result import Played
from ocr_model.store import LetterStore


def learn(puzzle: ScreenPuzzle, played: Played, folder: Path) -> int:
    """Store the glyphs of the taken words where word and grid agree on the letter, and return how many were new."""
    grid = puzzle.solution.grid
    labels = {
        cell: letter
        for word in played.words
        if word.status == "taken" and len(letters := grid.key(word.text)) == len(word.cells)
        for cell, letter in zip(word.cells, letters, strict=True)
        if grid[cell] == letter
    }
    try:
        store = LetterStore(folder)
        return sum(store.add(puzzle.seen.glyphs[cell], letter) is not None for cell, letter in labels.items())
    except OSError as error:
        raise BadInput(f"--learn can't write in {folder}: {error.strerror}.") from None
