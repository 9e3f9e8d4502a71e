import os
import signal

import pytest

from bot.app.solve import Options, batch
from bot.app.solve.workers import AHEAD, in_order
from bot.errors import Bug, NoMemory

SEVERAL_CORES = pytest.mark.skipif(
    len(getattr(os, "sched_getaffinity", lambda _: ())(0)) < 2, reason="needs Linux and two cores"
)


@SEVERAL_CORES
def test_workers_give_results_in_order():
    numbers = range(5 * AHEAD)
    assert list(in_order(str, numbers, 2)) == [str(number) for number in numbers]


@SEVERAL_CORES
def test_only_a_worker_that_is_killed_is_blamed_on_memory():
    with pytest.raises(NoMemory, match="worker was killed"):
        list(in_order(signal.raise_signal, [signal.SIGKILL] * 2, 2))
    with pytest.raises(Bug, match="crashed with exit code 3"):
        list(in_order(os._exit, [3, 3], 2))


@pytest.mark.parametrize(("trouble", "code"), [(MemoryError, "no-memory"), (ZeroDivisionError, "bug")])
def test_trouble_with_one_input_spares_the_others(trouble, code, monkeypatch):
    def solve_page(data, name, *rest, real=batch.solve_page):
        if name == "example:animals":
            raise trouble
        return real(data, name, *rest)

    monkeypatch.setattr(batch, "solve_page", solve_page)
    first, second = batch.run(batch.plan(["example:animals", "example:planets"]), Options())
    assert first.error.code == code
    assert len(second.solved.solution.words) == 6
