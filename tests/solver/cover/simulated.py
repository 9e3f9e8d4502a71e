"""A Strands game that tells the solver only its verdicts. Run this file on a JSON list of puzzles to measure it."""

import json
import statistics
import sys
from pathlib import Path

from bot.puzzle.grid import Grid
from bot.puzzle.language import ENGLISH
from bot.solver.cover import HiddenWords
from bot.solver.dictionary import english, english_names

MAX_TRIES = 200


def tries_to_win(rows, words):
    """Return how many words were tried until all the hidden ones were found, or None if that never happened."""
    grid, left, taken, refused = Grid.of(rows), set(words), [], []
    solver = HiddenWords(grid, english(), ENGLISH, names=english_names())
    while left and len(taken) + len(refused) < MAX_TRIES and (guesses := solver.likeliest(taken, refused)):
        cells = guesses[0].cells
        (taken if grid.spelt(cells) in left else refused).append(cells)
        left.discard(grid.spelt(cells))
    return None if left else len(taken) + len(refused)


if __name__ == "__main__":
    puzzles = json.loads(Path(sys.argv[1]).read_text())
    tries = [tries_to_win(puzzle["board"], [puzzle["spangram"], *puzzle["words"]]) for puzzle in puzzles]
    median = statistics.median(each or MAX_TRIES + 1 for each in tries)
    print(tries, f"won {sum(map(bool, tries))} of {len(tries)}, with a median of {median} tries", sep="\n")
