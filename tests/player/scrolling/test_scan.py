"""A drawn page behind a window with a toolbar, a taskbar and a side panel, none of which scroll."""

from random import Random

import cv2
import numpy as np
import pytest

from bot.desktop import Area, Frame
from bot.player.scrolling.motion import locate_motion, measure_distance
from bot.player.scrolling.scan import DOWN, UP, Scan
from tests.player.painter import write

TOP, BOTTOM, HEIGHT, PANEL = 60, 420, 450, 420  # of the viewport and the screen, and where the side panel begins


def tall_page():
    page, dice = np.full((1100, PANEL, 3), 250, np.uint8), Random(4)
    for y in range(30, 1080, 40):
        for x in range(40, 400, 40):
            cv2.rectangle(page, (x - 20, y - 20), (x + 20, y + 20), (60, 60, 60))
            write(page, dice.choice("ABCDEFGHJKLMNOPRSTUW"), (x, y), 0.4)
    return page


class Window:
    def __init__(self, at, notch):
        self.page, self.at, self.notch = tall_page(), at, notch

    def frame(self):
        screen = np.full((HEIGHT, 600, 3), 215, np.uint8)
        screen[TOP:BOTTOM, :PANEL] = self.page[self.at : self.at + BOTTOM - TOP]
        for text, place in (("Address", (200, 30)), ("Start", (80, 436)), *(("PANEL", (520, y)) for y in (90, 390))):
            write(screen, text, place)
        return Frame(screen, Area(0, 0, 600, HEIGHT))

    def turn(self, notches):
        before = self.frame().pixels
        self.at = min(max(self.at + notches * self.notch, 0), len(self.page) - BOTTOM + TOP)
        after = self.frame()
        distance = measure_distance(before[:, :PANEL], after.pixels[:, :PANEL])
        return after, locate_motion(before, after.pixels, distance) if distance else None


@pytest.mark.parametrize(("at", "notch"), [(0, 120), (333, 53), (740, 40), (200, -100)])
def test_the_views_make_the_whole_page_whichever_way_the_wheel_turns(at, notch):
    window = Window(at, notch)
    scan = Scan(window.frame(), window.turn)
    for way in (UP, DOWN):
        scan.scroll_to_end(way, 5000)
    whole, page = scan.stitched(), scan.scroller()
    assert whole.area == Area(0, -at, 600, HEIGHT + 740)
    assert np.array_equal(whole.pixels[TOP : TOP + 1100, :PANEL], window.page)
    assert (page.notch, page.offsets) == (notch, (-at, 740 - at))
    assert TOP <= page.viewport.top < page.viewport.bottom <= BOTTOM
    assert np.count_nonzero(whole.pixels[:, 470:] < 100) == np.count_nonzero(scan.first.pixels[:, 470:] < 100)


def test_a_page_that_changes_in_place_has_not_scrolled():
    before = Window(0, 0).frame().pixels
    after = before.copy()
    cv2.rectangle(after, (100, 150), (300, 300), (255, 255, 255), -1)
    write(after, "Subscribe", (200, 220))
    assert measure_distance(before, after) == 0
