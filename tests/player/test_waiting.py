import math

import pytest

from bot.errors import NoPuzzle
from bot.player.waiting import Waiter
from tests.player.simulated import OTHER, Simulated, board


def wait(game, seconds=60, screen=None, read=None, objection=lambda _puzzle: None):
    told = []
    waiter = Waiter(screen or game, read or game.read, None, game)
    return waiter.wait(seconds, objection, lambda problem, _left: told.append(problem)), told


def test_a_puzzle_in_view_is_read_once():
    game = Simulated(ticking=True)
    assert wait(game)[1] == []
    assert game.readings == 1


def test_waits_for_the_grid_to_be_uncovered_and_says_so():
    game = Simulated(cover="whole")
    game.later(20, lambda: game.set(cover=""))
    assert set(wait(game)[1]) == {"No grid."}
    assert (20 < game.time < 21, game.readings) == (True, 2)


def test_waits_for_a_sliding_grid_to_come_to_rest():
    game = Simulated()
    for step in range(1, 41):
        game.later(step * 0.05, lambda step=step: game.set(offset=(0, 2 * step)))

    def slow_read(frame):
        puzzle = game.read(frame)
        game.sleep(0.3)
        return puzzle

    assert wait(game, read=slow_read)[0].points[0, 0] == game.centre((0, 0))
    assert game.offset == (0, 80)


def test_gives_up_with_the_reason():
    game = Simulated()
    with pytest.raises(NoPuzzle, match=r"Waited 5 s for a puzzle\. Not this one\."):
        wait(game, 5, objection=lambda _puzzle: "Not this one.")
    assert game.time == pytest.approx(5, abs=0.1)


def test_a_ticking_clock_is_seldom_worth_a_reading_but_a_new_grid_is_at_once():
    game = Simulated(ticking=True)
    game.later(70, lambda: game.set(grid=OTHER))
    wait(game, math.inf, objection=lambda puzzle: "Played." * (puzzle.solution.grid != OTHER))
    assert (game.time < 71, game.readings) == (True, 4)


def test_a_word_search_on_the_third_monitor_goes_before_a_board_on_the_second():
    games = [Simulated(cover="whole"), board(origin=(640, 0)), Simulated(origin=(-640, 0))]
    by_left = {game.origin[0]: game for game in games}

    class Monitors:
        def monitors(self):
            return [game.monitors()[0] for game in games]

        def grab(self, area):
            return by_left[area.left // 640 * 640].grab(area)

    puzzle, _ = wait(games[0], screen=Monitors(), read=lambda frame: by_left[frame.area.left].read(frame))
    assert puzzle.points[0, 0] == (-640 + 80, 100)
