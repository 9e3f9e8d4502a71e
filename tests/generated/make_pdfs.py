"""Write PDFs with PyPI's word-search-generator, each with a label: make_pdfs.py FOLDER FIRST_SEED COUNT.

It runs in an environment of its own, so it imports nothing of the project.
"""

import json
import random
import sys
from pathlib import Path


def make(seed: int, folder: Path) -> None:
    from word_search_generator import WordSearch
    from word_search_generator.mask import shapes

    random.seed(seed)
    shape = random.choice([None] * 8 + [shapes.Circle, shapes.Hexagon])
    puzzle = WordSearch(level=random.randint(1, 3), size=random.randint(18 if shape else 10, 25))
    puzzle.random_words(random.randint(6, 24), reset_size=False)
    if shape:
        puzzle.apply_mask(shape())
    puzzle.save(folder / f"{seed}.pdf", lowercase=random.random() < 0.2)
    label = {
        "grid": [" ".join(letter or "." for letter in row) for row in puzzle.cropped_puzzle],
        "words": sorted(word.text for word in puzzle.placed_words),
    }
    (folder / f"{seed}.json").write_text(json.dumps(label, indent=1), encoding="utf-8")


if __name__ == "__main__":
    first, count = map(int, sys.argv[2:])
    for number in range(first, first + count):
        make(number, Path(sys.argv[1]))
