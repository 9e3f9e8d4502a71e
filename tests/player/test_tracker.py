from dataclasses import replace

from bot.desktop import Area
from bot.player.scrolling.view import PageView, Scroller
from bot.player.tracking.tracker import GridTracker
from bot.puzzle.grid import Grid
from tests.player.simulated import SEARCH, Simulated


def test_the_illegible_letters_of_a_row_at_a_headers_edge_are_out_of_view_and_do_not_count_as_covered():
    game = Simulated(Grid.of([*row, "K", "W"] for row in SEARCH.rows))
    view = PageView.of(game.read(game.grab(*game.monitors())))
    tracker = GridTracker(game, replace(view, page=Scroller(Area(0, 98, 640, 300), 60, (0, 100))), game)
    game.grid = Grid.of([[*SEARCH.rows[0], "O", "O"], *game.grid.rows[1:]])
    assert tracker.observe()
    assert [tracker.in_view((0, column)) for column in (7, 8, 9)] == [True, False, False]
