import os

import pytest

from bot.app.solve import Options, batch
from bot.app.solve.workers import AHEAD, in_order
from bot.errors import Unavailable

SEVERAL_CORES = pytest.mark.skipif(
    len(getattr(os, "sched_getaffinity", lambda _: ())(0)) < 2, reason="needs Linux and two cores"
)


@SEVERAL_CORES
def test_workers_give_results_in_order():
    numbers = range(5 * AHEAD)
    assert list(in_order(str, numbers, 2)) == [str(number) for number in numbers]


@SEVERAL_CORES
def test_a_worker_that_dies_is_reported():
    with pytest.raises(Unavailable, match="worker was killed"):
        list(in_order(os._exit, [1, 1], 2))


@pytest.mark.parametrize(("trouble", "cause"), [(MemoryError, "memory"), (ZeroDivisionError, "bug")])
def test_trouble_with_one_input_spares_the_others(trouble, cause, monkeypatch):
    def solve_page(data, name, *rest, real=batch.solve_page):
        if name == "example:animals":
            raise trouble
        return real(data, name, *rest)

    monkeypatch.setattr(batch, "solve_page", solve_page)
    first, second = batch.run(batch.plan(["example:animals", "example:planets"]), Options())
    assert cause in str(first.error)
    assert len(second.solved.solution.words) == 6
