"""Turn the signals that would end the process on the spot, with the button down, into Stopped."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from bot.errors import Stopped

GRACE_S = 1.0  # in which a second signal is ignored, so that it can't cut short the release that the first set off
SIGNALS = {
    "SIGINT": "Ctrl-C",
    "SIGBREAK": "Ctrl-Break",
    "SIGTSTP": "Ctrl-Z",
    "SIGQUIT": "SIGQUIT",
    "SIGTERM": "SIGTERM",
    "SIGHUP": "SIGHUP",
}


@contextmanager
def stop_on_signals() -> Iterator[None]:
    names = {getattr(signal, name): cause for name, cause in SIGNALS.items() if hasattr(signal, name)}
    if threading.current_thread() is not threading.main_thread():
        names = {}
    if (hangup := getattr(signal, "SIGHUP", None)) and signal.getsignal(hangup) == signal.SIG_IGN:
        names.pop(hangup, None)  # under nohup
    last = -math.inf

    def stop(number: int, _frame: FrameType | None) -> None:
        nonlocal last
        if time.monotonic() - last > GRACE_S:
            last = time.monotonic()
            raise Stopped(f"Stopped by {names[number]}.")

    before = {number: signal.signal(number, stop) for number in names}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)
