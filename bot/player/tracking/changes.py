"""What differs between two observations. No colour is absolute: night light and HDR shift them all."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.desktop import Area
from bot.desktop.geometry import Pixels
from bot.player.tracking.observation import TILE_SAMPLES, Flags, Observation, Patches

NOISE_LEVELS = 10  # levels of one channel: a screen is exact, but a streamed or dithered one is not
MIN_CHANGED_SHARE = 0.015  # of a cell or a list entry: a thin letter that only changes colour covers about twice that
MIN_REPAINTED_SHARE = 0.05  # of a tile: more than a digit in its corner, less than an outline
MIN_BASELINE_RATIO = 3  # times the baseline change of filler cells, so a moving background is not a highlight
BASELINE_PERCENTILE = 25  # of the filler cells' changes: low, since highlights spill over onto many
MIN_FILLER_CELLS = 6  # to take a baseline from
MAX_OFF_CENTRE = 0.3  # pitches: a change that lies further out has spilt over from a neighbour's highlight
MAX_BACKGROUND_DIFFERENCE = 12  # levels between two cells that look alike
MAX_FOREGROUND_DIFFERENCE = 60  # the same for their letters, whose thin strokes never reach their full colour
MAX_LINE_GAPS = (25, 3)  # points across and down, within which changes belong to one line of text
MIN_PLAIN_SHARE = 0.2  # of the cells in no word: a look that this many share is not a highlight

_ACROSS = (np.arange(TILE_SAMPLES) + 0.5) / TILE_SAMPLES - 0.5


def difference(before: Pixels, after: Pixels) -> NDArray[np.uint8]:
    """Return each pixel's greatest change in any channel, or 0 within the noise."""
    red, green, blue = cv2.split(cv2.absdiff(before.reshape(len(before), -1, 3), after.reshape(len(after), -1, 3)))
    _, levels = cv2.threshold(cv2.max(cv2.max(red, green), blue), NOISE_LEVELS, 0, cv2.THRESH_TOZERO)
    return np.asarray(levels, np.uint8).reshape(before.shape[:-1])


def differs(before: Pixels, after: Pixels, share: float = MIN_CHANGED_SHARE) -> bool:
    return before.shape != after.shape or bool(np.mean(difference(before, after) > 0) > share)


def change_amounts(before: Patches, after: Patches) -> NDArray[np.float64]:
    return np.asarray(difference(before, after).mean(axis=(1, 2)))


@lru_cache(maxsize=2)  # while we wait, the screen mostly stays as it is, and so does the observation
def changed_cells(before: Observation, after: Observation) -> Flags:
    """Return the cells that have gained or lost a highlight of their own."""
    levels = difference(before.tiles, after.tiles)
    rows, columns = levels.sum(axis=2, dtype=np.int32), levels.sum(axis=1, dtype=np.int32)
    amounts = rows.sum(axis=1)
    off_centre = np.hypot(rows @ _ACROSS, columns @ _ACROSS) / np.maximum(amounts, 1)
    filler_amounts = np.sort(amounts[after.filler])
    baseline = (
        filler_amounts[len(filler_amounts) * BASELINE_PERCENTILE // 100]
        if len(filler_amounts) >= MIN_FILLER_CELLS
        else 0
    )
    enough = np.count_nonzero(levels, axis=(1, 2)) > MIN_CHANGED_SHARE * TILE_SAMPLES**2
    return np.asarray(enough & (amounts > MIN_BASELINE_RATIO * baseline) & (off_centre <= MAX_OFF_CENTRE))


def repainted_cells(before: Observation, after: Observation) -> Flags:
    """Return the cells that differ by more than a corner digit, whatever their neighbours do."""
    return _repainted(before.tiles, after.tiles)


def recoloured_letters(before: Observation, after: Observation) -> Flags:
    """Return the cells whose letter, or the background close around the letter, differs."""
    return _repainted(before.letters, after.letters)


def _repainted(before: Patches, after: Patches) -> Flags:
    return np.asarray(np.mean(difference(before, after) > 0, axis=(1, 2)) > MIN_REPAINTED_SHARE)


def changed_areas(before: Observation, after: Observation, excluded: Area) -> list[Area]:
    """Return the areas of the page that differ, outside `excluded`. There are none if the page has moved."""
    if before.shift != after.shift or not (shared := before.page.area.overlap(after.page.area)):
        return []
    changed, scale = difference(before.crop(shared), after.crop(shared)), after.scale
    left, top, right, bottom = (
        max(round(side * scale), 0)
        for side in (
            excluded.left - shared.left,
            excluded.top - shared.top,
            excluded.right - shared.left,
            excluded.bottom - shared.top,
        )
    )
    changed[top:bottom, left:right] = 0
    return areas_of(changed, shared, scale)


def areas_of(changed: NDArray[np.uint8], shown: Area, scale: float) -> list[Area]:
    """Return an area for each line of text that a mask of changes may hold. The mask covers the area `shown`."""
    joined = cv2.morphologyEx(
        changed, cv2.MORPH_CLOSE, np.ones([round(n * scale) for n in MAX_LINE_GAPS[::-1]], np.uint8)
    )
    boxes = (cv2.boundingRect(c) for c in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    sides = ([round(side / scale) for side in box] for box in boxes)
    return [Area(shown.left + x, shown.top + y, width, height) for x, y, width, height in sides]


def background_colours(letters: Patches) -> NDArray[np.float64]:
    """Return each cell's background colour."""
    return np.asarray(np.median(letters.reshape(len(letters), -1, 3), axis=1))


def highlighted_cells(observation: Observation) -> Flags:
    """Return the cells whose colours are unlike those of the filler cells: a half-played game has some."""
    pixels = observation.letters.reshape(len(observation.letters), -1, 3).astype(np.int16)
    background = background_colours(observation.letters)
    foreground = pixels[np.arange(len(pixels)), np.abs(pixels - background[:, None]).sum(axis=2).argmax(axis=1)]
    filler = observation.filler if observation.filler.sum() >= MIN_FILLER_CELLS else np.ones_like(observation.filler)
    same_background = np.abs(background[:, None] - background[filler]).max(axis=2) <= MAX_BACKGROUND_DIFFERENCE
    same_foreground = np.abs(foreground[:, None] - foreground[filler]).max(axis=2) <= MAX_FOREGROUND_DIFFERENCE
    return np.asarray((same_background & same_foreground).mean(axis=1) < MIN_PLAIN_SHARE)
