"""Waiting for another process in a thread of its own. Unlike a pool's threads, it never holds up our exit."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

PATIENCE_S = 2.0  # for a process whose answer is no longer wanted

Result = TypeVar("Result")


def in_background(job: Callable[[], Result]) -> Future[Result]:
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
