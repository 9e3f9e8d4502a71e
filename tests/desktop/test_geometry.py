import numpy as np
import pytest

from bot.desktop.geometry import Area, Frame, Point, visible_part

MONITORS = [Area(0, 0, 1920, 1080), Area(-1280, -200, 1280, 1024)]


@pytest.mark.parametrize(
    ("area", "size", "pixel", "point"),
    [
        (Area(0, 0, 100, 50), (100, 50), (10.4, 20.6), (10, 21)),
        (Area(0, 0, 100, 50), (200, 100), (199, 99), (99, 49)),
        (Area(-100, -50, 100, 50), (200, 100), (0, 0), (-100, -50)),
        (Area(-100, 20, 100, 40), (125, 50), (62, 25), (-50, 40)),
    ],
)
def test_pixels_become_points(area, size, pixel, point):
    frame = Frame(np.zeros((*size[::-1], 3), np.uint8), area)
    assert frame.to_screen(*pixel) == point
    assert frame.to_screen(*frame.to_pixels(Point(*point))) == point


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        (Area(10, 10, 50, 50), Area(10, 10, 50, 50)),
        (Area(1900, -100, 100, 200), Area(1900, 0, 20, 100)),
        (Area(-100, -300, 200, 400), Area(-100, -200, 200, 300)),
    ],
)
def test_an_area_is_cut_down_to_the_monitors(asked, shown):
    assert visible_part(asked, MONITORS) == shown
