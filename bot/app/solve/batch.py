"""Solves many inputs on all cores, and gives the outcomes in order."""

import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bot.app.solve.inputs import solve_page
from bot.app.solve.options import Options
from bot.app.solve.out import save_overlay
from bot.app.solve.solved import Solved
from bot.errors import BadInput, Unavailable, WordbotError
from bot.puzzle.source import STANDARD_INPUT, name_of, read_bytes
from bot.vision.files import count_pages
from bot.vision.files.kinds import HEAD_BYTES, kind_of

TYPED_PER_PICTURE = 100  # typed puzzles that take as long as one picture, or as starting a worker
AHEAD = 4  # jobs a worker that may wait: enough to keep it busy, while finished results can't pile up
MAX_WORKERS = 61  # the most that Windows allows


@dataclass(frozen=True)
class Job:
    """One input, or one page of it."""

    source: str
    kind: str | None = None  # the picture's format
    page: int = 0
    data: bytes | None = None  # for what can be read only once, as a pipe
    error: WordbotError | None = None  # known before any work
    out: Path | None = None


@dataclass(frozen=True)
class Outcome:
    """With both a solution and an error, it was the overlay that failed."""

    job: Job
    solved: Solved | None = None
    error: WordbotError | None = None


def plan(sources: Sequence[str]) -> list[Job]:
    return [job for source in sources for job in _jobs_for(source)]


def run(jobs: Sequence[Job], options: Options) -> Iterator[Outcome]:
    pictures = sum(job.kind is not None for job in jobs)
    workers = min(pictures + (len(jobs) - pictures) // TYPED_PER_PICTURE, _cores(), MAX_WORKERS)
    if workers > 1:
        yield from _in_parallel(jobs, options, workers)
    else:
        yield from (attempt(job, options) for job in jobs)


def attempt(job: Job, options: Options) -> Outcome:
    if job.error:
        return Outcome(job, error=job.error)
    try:
        data = read_bytes(job.source) if job.data is None else job.data
        return finish(job, solve_page(data, job.source, options, job.page))
    except WordbotError as error:
        return Outcome(job, error=error)
    except MemoryError:
        return Outcome(job, error=BadInput(f"{name_of(job.source)} is too large for the memory that is free."))


def finish(job: Job, solved: Solved) -> Outcome:
    """Writes the overlay, and lets go of the pixels."""
    light = replace(solved, picture=None, seen=None, seen_list=None)
    try:
        if job.out:
            save_overlay(solved, job.out)
    except BadInput as error:
        return Outcome(job, light, error)
    return Outcome(job, light)


def _jobs_for(source: str) -> list[Job]:
    try:
        head = _head_of(source)
        data = read_bytes(source) if head is None else None
        kind = kind_of(head or data or b"")
        pages = count_pages(data or read_bytes(source), name_of(source)) if kind == "PDF" else 1
    except WordbotError as error:
        return [Job(source, error=error)]
    return [Job(source, kind, page, data) for page in range(pages)]


def _head_of(source: str) -> bytes | None:
    """None for all but a plain file that can be read."""
    try:
        if source != STANDARD_INPUT and Path(source).is_file():
            with Path(source).open("rb") as file:
                return file.read(HEAD_BYTES)
    except OSError:
        pass
    return None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_parallel(jobs: Sequence[Job], options: Options, workers: int) -> Iterator[Outcome]:
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor
    from concurrent.futures.process import BrokenProcessPool

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (options,))
    waiting: deque[Future[Outcome]] = deque()
    try:
        for job in jobs:
            waiting.append(pool.submit(_attempt_in_worker, job))
            if len(waiting) > AHEAD * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise Unavailable("A worker was killed, most likely for lack of memory. Solve fewer files at a time.") from None
    finally:
        pool.shutdown(cancel_futures=True)


_worker_options = Options()  # sent to each worker once, because a dictionary is large


def _start_worker(options: Options) -> None:
    global _worker_options
    _worker_options = options
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # the other workers have the other cores


def _attempt_in_worker(job: Job) -> Outcome:
    return attempt(job, _worker_options)
