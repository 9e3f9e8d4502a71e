"""What differs between two observations. No colour is absolute: night light and HDR shift them all."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.desktop import Area
from bot.desktop.geometry import Pixels
from bot.player.tracking.observation import TILE_SAMPLES, Flags, Observation, Patches

NOISE = 10  # levels of one channel: a screen is exact, but a streamed or dithered one is not
CHANGED_SHARE = 0.015  # of a cell or a list entry: a thin letter that only changes colour covers about twice that
SELECTED_SHARE = 0.05  # of a tile: more than a digit in its corner, less than an outline
ABOVE_THE_CROWD = 3  # times the change of a typical filler cell, so that a moving background marks nothing
CROWD = 25  # the percentile that is that typical cell: marks spill over onto many
SMALLEST_CROWD = 6  # filler cells
OFF_CENTRE = 0.3  # pitches: a change that lies further out has spilt over from a neighbour's mark
SAME_PAPER = 12  # levels between the backgrounds of two cells that look alike
SAME_INK = 60  # the same for their letters, whose thin strokes never reach their full colour
SAME_LINE = (25, 3)  # points across and down, within which changes belong to one line of text
PLAIN_SHARE = 0.2  # of the cells in no word: a look that so many share is no highlight

_ACROSS = (np.arange(TILE_SAMPLES) + 0.5) / TILE_SAMPLES - 0.5


def difference(before: Pixels, after: Pixels) -> NDArray[np.uint8]:
    """For each pixel, how far its colour moved; 0 within the noise."""
    red, green, blue = cv2.split(cv2.absdiff(before.reshape(len(before), -1, 3), after.reshape(len(after), -1, 3)))
    _, levels = cv2.threshold(cv2.max(cv2.max(red, green), blue), NOISE, 0, cv2.THRESH_TOZERO)
    return np.asarray(levels, np.uint8).reshape(before.shape[:-1])


def differs(before: Pixels, after: Pixels, share: float = CHANGED_SHARE) -> bool:
    return before.shape != after.shape or bool(np.mean(difference(before, after) > 0) > share)


def change_amounts(before: Patches, after: Patches) -> NDArray[np.float64]:
    return np.asarray(difference(before, after).mean(axis=(1, 2)))


@lru_cache(maxsize=2)  # while we wait, the screen mostly stays as it is, and so does the observation
def changed_cells(before: Observation, after: Observation) -> Flags:
    """Return the cells that have gained or lost a mark of their own."""
    levels = difference(before.tiles, after.tiles)
    rows, columns = levels.sum(axis=2, dtype=np.int32), levels.sum(axis=1, dtype=np.int32)
    amounts = rows.sum(axis=1)
    off_centre = np.hypot(rows @ _ACROSS, columns @ _ACROSS) / np.maximum(amounts, 1)
    idle = np.sort(amounts[after.filler])
    crowd = idle[len(idle) * CROWD // 100] if len(idle) >= SMALLEST_CROWD else 0
    enough = np.count_nonzero(levels, axis=(1, 2)) > CHANGED_SHARE * TILE_SAMPLES**2
    return np.asarray(enough & (amounts > ABOVE_THE_CROWD * crowd) & (off_centre <= OFF_CENTRE))


def repainted_cells(before: Observation, after: Observation) -> Flags:
    """Return the cells that differ by more than a corner digit, whatever their neighbours do."""
    return np.asarray(np.mean(difference(before.tiles, after.tiles) > 0, axis=(1, 2)) > SELECTED_SHARE)


def selected(before: Observation, after: Observation, indices: list[int]) -> bool:
    """Whether most of these cells have changed: more than hovering explains."""
    return bool(repainted_cells(before, after)[indices].mean() > 0.5)


def changed_areas(before: Observation, after: Observation, but: Area) -> list[Area]:
    """Return the areas of the page that differ, outside `but`. A page that has moved in between says nothing."""
    if before.shift != after.shift or not (shared := before.page.area.overlap(after.page.area)):
        return []
    changed, scale = difference(before.crop(shared), after.crop(shared)), after.scale
    left, top, right, bottom = (
        max(round(side * scale), 0)
        for side in (but.left - shared.left, but.top - shared.top, but.right - shared.left, but.bottom - shared.top)
    )
    changed[top:bottom, left:right] = 0
    joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones([round(n * scale) for n in SAME_LINE[::-1]], np.uint8))
    boxes = (cv2.boundingRect(c) for c in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    sides = ([round(side / scale) for side in box] for box in boxes)
    return [Area(shared.left + x, shared.top + y, width, height) for x, y, width, height in sides]


def paper_colours(letters: Patches) -> NDArray[np.float64]:
    """Each cell's background colour."""
    return np.asarray(np.median(letters.reshape(len(letters), -1, 3), axis=1))


def highlighted_cells(observation: Observation) -> Flags:
    """The cells whose paper or ink is unlike that of the filler letters: a half-played game has some."""
    pixels = observation.letters.reshape(len(observation.letters), -1, 3).astype(np.int16)
    paper = paper_colours(observation.letters)
    ink = pixels[np.arange(len(pixels)), np.abs(pixels - paper[:, None]).sum(axis=2).argmax(axis=1)]
    filler = observation.filler if observation.filler.sum() >= SMALLEST_CROWD else np.ones_like(observation.filler)
    same_paper = np.abs(paper[:, None] - paper[filler]).max(axis=2) <= SAME_PAPER
    same_ink = np.abs(ink[:, None] - ink[filler]).max(axis=2) <= SAME_INK
    return np.asarray((same_paper & same_ink).mean(axis=1) < PLAIN_SHARE)
