"""Solves the puzzle that is on the screen now."""

from dataclasses import replace

from bot.app.solve.options import Options, Region
from bot.app.solve.pictures import read_and_solve, see_grid
from bot.app.solve.solved import Solved
from bot.desktop import Area, Frame, Point, open_screen
from bot.desktop.geometry import around, visible_part
from bot.errors import NoPuzzle
from bot.player.own_output import find_game


def look_and_solve(options: Options) -> Solved:
    """Solve the first monitor that shows a puzzle. Centres are in that monitor's pixels, with --region too."""
    with open_screen() as screen:
        monitors = screen.monitors()
        if options.region:
            area = visible_part(Area(*options.region), monitors)
            frame = screen.grab(around(monitor for monitor in monitors if monitor.overlap(area)))
            return read_and_solve(frame.pixels, replace(options, region=_in_pixels(area, frame)), "screen", None)
        for monitor in monitors[:-1]:
            try:
                return _solve_game(screen.grab(monitor), options)
            except NoPuzzle:
                continue
        return _solve_game(screen.grab(monitors[-1]), options)


def _solve_game(frame: Frame, options: Options) -> Solved:
    """Solve the capture's puzzle, passing over the grids that wordbot printed itself."""
    cleared, seen = find_game(frame, lambda picture: see_grid(picture, options))
    return replace(read_and_solve(cleared.pixels, options, "screen", seen), picture=frame.pixels)


def _in_pixels(area: Area, frame: Frame) -> Region:
    x, y = frame.to_pixels(Point(area.left, area.top))
    return Region(int(x), int(y), round(area.width * frame.scale), round(area.height * frame.scale))
