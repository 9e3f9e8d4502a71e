"""Spreads jobs over the cores, in processes of their own."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from bot.errors import Unavailable

AHEAD = 4  # jobs a worker that may wait: enough to keep it busy, while finished results can't pile up
MAX_WORKERS = 61  # the most that Windows allows

Job = TypeVar("Job")
Result = TypeVar("Result")

_work: Callable[[Any], Any]  # in a worker. It is sent once, because it may carry a whole dictionary


def in_order(work: Callable[[Job], Result], jobs: Iterable[Job], most_workers: int) -> Generator[Result, None, None]:
    """Like `map`. With one core, or one worker's worth of jobs, it stays in this process."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    workers = min(most_workers, cores, MAX_WORKERS)
    if workers < 2:
        yield from map(work, jobs)
        return
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor
    from concurrent.futures.process import BrokenProcessPool

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (work,))
    waiting: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            with _ctrl_c_held_back():
                waiting.append(pool.submit(_do, job))
            if len(waiting) > AHEAD * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise Unavailable("A worker was killed, most likely for lack of memory. Solve fewer files at a time.") from None
    finally:
        for worker in multiprocessing.active_children() if waiting else ():  # ended early: nobody wants the rest
            worker.terminate()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that starts in this block inherits that, so Ctrl-C can't catch it in the middle of its imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # the other workers have the other cores
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """If it is killed, nobody else would tell us."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(job: Any) -> Any:
    return _work(job)
