"""Solves the puzzle that is on the screen now."""

from dataclasses import replace

from bot.app.solve.options import Options, Region
from bot.app.solve.pictures import read_and_solve
from bot.app.solve.solved import Solved
from bot.desktop import Area, Frame, Point, open_screen
from bot.desktop.geometry import around, visible_part
from bot.errors import NoPuzzle


def look_and_solve(options: Options) -> Solved:
    """The first monitor that shows a puzzle. Centres are in that monitor's pixels, with --region too."""
    with open_screen() as screen:
        monitors = screen.monitors()
        if options.region:
            area = visible_part(Area(*options.region), monitors)
            frame = screen.grab(around(monitor for monitor in monitors if monitor.overlap(area)))
            return read_and_solve(frame.pixels, replace(options, region=_in_pixels(area, frame)), "screen", None)
        for monitor in monitors[:-1]:
            try:
                return read_and_solve(screen.grab(monitor).pixels, options, "screen", None)
            except NoPuzzle:
                continue
        return read_and_solve(screen.grab(monitors[-1]).pixels, options, "screen", None)


def _in_pixels(area: Area, frame: Frame) -> Region:
    x, y = frame.to_pixels(Point(area.left, area.top))
    return Region(int(x), int(y), round(area.width * frame.scale), round(area.height * frame.scale))
