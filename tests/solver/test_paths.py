import pytest

from bot.puzzle.grid import Grid
from bot.solver import paths
from bot.solver.paths import find_paths


def sea_of_a(*patch):
    """80×80, with the patch somewhere inside."""
    rows = ["A" * 80] * 80
    rows[40 : 40 + len(patch)] = [row.center(80, "A") for row in patch]
    return Grid.of(rows)


@pytest.mark.parametrize(
    ("patch", "word", "status"),
    [
        ((), "A" * 19 + "B", "missing"),
        (("B",), "A" * 19 + "B", "found"),
        (("B",), "B" + "A" * 18 + "B", "missing"),
        (("CCC", "CBC", "CCC"), "A" * 19 + "B", "missing"),
        (("CCCCC", "CBAAC", "CAAAC", "CCCCC"), "A" * 19 + "B", "missing"),
        (("CCC", "CBA", "CCC"), "A" * 10 + "B" + "A" * 9, "missing"),
        (("B" + "A" * 30 + "B",), "B" + "A" * 18 + "B", "missing"),
        (("BAAAB",), "B" + "A" * 18 + "B", "found"),
    ],
)
def test_a_grid_of_nearly_all_a_needs_few_steps(patch, word, status, monkeypatch):
    monkeypatch.setattr(paths, "MAX_STEPS", 2000)
    grid = sea_of_a(*patch)
    (found,) = find_paths(grid, [word], wrap=True)
    assert found.status == status
    assert grid.spelt(dict.fromkeys(found.cells)) == (word if status == "found" else "")


def test_a_search_that_cannot_finish_says_so(monkeypatch):
    monkeypatch.setattr(paths, "MAX_STEPS", 2000)
    two_rooms = Grid.of(["AAAA.AAAA"] * 4)
    assert find_paths(two_rooms, ["A" * 17])[0].status == "undecided"


def test_the_second_of_two_like_neighbours_is_tried():
    (word,) = find_paths(Grid.of(["XOTOP", "XXXXS"]), ["tops"])
    assert word.cells == ((0, 2), (0, 3), (0, 4), (1, 4))
