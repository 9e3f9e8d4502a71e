import signal

import pytest

from bot.desktop.signals import uninterrupted


def test_ctrl_c_waits_for_the_end_of_the_block():
    steps = []

    def call():
        with uninterrupted():
            with uninterrupted():
                signal.raise_signal(signal.SIGINT)
            steps.append("finished")

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
        assert (steps, signal.getsignal(signal.SIGINT)) == (["finished"], signal.default_int_handler)
    finally:
        signal.signal(signal.SIGINT, before)
