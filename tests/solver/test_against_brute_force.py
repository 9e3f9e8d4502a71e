"""All four solvers, line and path with and without wrap, give what trying every sequence of cells gives."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.puzzle.grid import HOLE, Grid
from bot.solver import lines
from bot.solver.dictionary import Dictionary
from bot.solver.every_word import board_words
from bot.solver.paths import find_paths

SEEDED = settings(derandomize=True, deadline=None, max_examples=80, database=None)
STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
LONGEST = 4
WORDS = ["".join(letters) for length in range(1, LONGEST + 1) for letters in product("AB", repeat=length)]

grids = st.integers(1, 4).flatmap(
    lambda width: st.lists(
        st.lists(st.sampled_from(["A", "B", "A", "B", "AB", "C", HOLE]), min_size=width, max_size=width),
        min_size=1,
        max_size=3,
    ).map(Grid.of)
)


def every_place(grid, wrap, straight):
    """For each spelling of up to LONGEST letters, all the places that have it."""
    rows, columns = grid.shape
    tiles, places = set(grid.cells()), {}

    def walk(place, steps):
        if len(spelt := grid.spelt(place)) > LONGEST or "C" in spelt:
            return
        places.setdefault(spelt, set()).add(place)
        row, column = place[-1]
        reached = {step: (row + step[0], column + step[1]) for step in steps}
        reached = {step: (r % rows, c % columns) if wrap else (r, c) for step, (r, c) in reached.items()}
        for cell in set(reached.values()) & tiles - set(place):
            walk((*place, cell), steps)

    for cell, steps in product(tiles, [[step] for step in STEPS] if straight else [STEPS]):
        walk((cell,), steps)
    return places


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize("wrap", [False, True])
@SEEDED
@given(grid=grids)
def test_lines(grid, wrap, indexed):
    truth = every_place(grid, wrap, straight=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lines, "MAX_UNINDEXED_WORDS", 0 if indexed else len(WORDS))
        words = lines.find_lines(grid, WORDS, wrap=wrap)
    for word in words:
        found, true = [word.cells, *word.other_places] if word.cells else [], truth.get(word.text, set())
        assert (word.status == "found") == bool(true)
        assert set(found) <= true
        assert len(found) == min(lines.MAX_PLACES, len({min(place, place[::-1]) for place in true}))


@pytest.mark.parametrize("wrap", [False, True])
@SEEDED
@given(grid=grids)
def test_paths(grid, wrap):
    truth = every_place(grid, wrap, straight=False)
    for word in find_paths(grid, WORDS, wrap=wrap):
        assert word.cells in truth[word.text] if word.text in truth else word.status == "missing"
    words, finished = board_words(grid, Dictionary.of(WORDS), min_length=1, wrap=wrap)
    assert finished
    assert sorted(word.text for word in words) == sorted(truth)
    assert all(word.cells in truth[word.text] for word in words)
