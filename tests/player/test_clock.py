import time

from bot.player.clock import Clock


def test_a_short_pause_is_measured_where_the_monotonic_clock_is_between_ticks(monkeypatch):
    clock = Clock()
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: 0.0)
        started = clock.now()
        clock.sleep(0.005)
        assert clock.now() - started > 0.004
