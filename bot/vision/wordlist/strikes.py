"""Lines through words: finding them, and rubbing them out, since Tesseract can't read through one."""

from typing import NamedTuple

import numpy as np

from bot.vision.wordlist.ink import Run, Shades, stretches

SHORTEST = 1.3  # in run heights: longer than the bar of any one letter
SOLID = 0.3  # of full ink: the faintest spot of a line
STANDS_OUT = 0.2  # of full ink: how much fainter the weak spots are in the rows around, where letters merely touch
CRISP = 0.8  # and where this much fainter, nothing else needs to speak for a line
UNDERLINE = 0.4  # a line with less than this share of the ink below it crosses only the letters' tails
THICKEST = 0.36  # in run heights


class Strike(NamedTuple):
    """In the run's own pixels."""

    left: int
    right: int
    top: int
    bottom: int
    strength: float  # of full ink, at its faintest


def strikes_in(run: Run) -> list[Strike]:
    height = run.box.height
    strikes = []
    for left, right in stretches(run.ink.max(axis=0) > SOLID / 2):
        if right - left < SHORTEST * height:
            continue
        inset = max(height // 6, 2)
        rows = np.sort(run.ink[:, left + inset : right - inset], axis=1)
        weakest = rows[:, rows.shape[1] // 50]
        peak = height // 4 + int(weakest[height // 4 : height - height // 7].argmax())
        if weakest[peak] < SOLID / 2:
            continue
        top, bottom = next(span for span in stretches(weakest > 0.3 * weakest[peak]) if span[0] <= peak < span[1])
        around = np.r_[weakest[:top], weakest[bottom:]]
        is_thin = top >= 2 and bottom <= height - 1 and bottom - top <= THICKEST * height + 1
        line = np.sort(weakest[top:bottom])[-2:].sum()  # a thin line may fall between two rows
        if not is_thin or line < SOLID or line - around.max() < STANDS_OUT:
            continue
        over, under = run.ink[top - 2, left:right].sum(), run.ink[min(bottom + 1, height - 1), left:right].sum()
        if 2 * top > height and under < UNDERLINE * max(over, run.ink[: top - 1, left:right].sum(axis=1).mean()):
            continue
        if line - around.max() > CRISP * (bottom - top) or _is_bare(run.ink[:, left:right], top, bottom):
            strikes.append(Strike(left, right, top, bottom, float(line)))
    return strikes


def _is_bare(ink: Shades, top: int, bottom: int) -> bool:
    """Whether the line shows by itself between letters. Letters that touch have their curves right beside the join."""
    beside = np.maximum(ink[top - 2], ink[min(bottom + 1, len(ink) - 1)])
    return bool((beside < SOLID).mean() > 0.08)


def rubbed_out(ink: Shades, strikes: list[Strike]) -> Shades:
    """Keep of each line only what joins a stroke above it to one below."""
    ink = ink.copy()
    for left, right, top, bottom, _ in strikes:
        above, below = ink[top - 1, left:right], ink[bottom, left:right]
        crossing = np.maximum(np.minimum(above, _widened(below)), np.minimum(_widened(above), below))
        shares = np.linspace(0, 1, bottom - top + 2, dtype=np.float32)[1:-1, None]
        blend = np.maximum(above * (1 - shares) + below * shares, np.minimum(above, below))
        ink[top:bottom, left:right] = np.minimum(np.maximum(crossing, blend), ink[top:bottom, left:right] * 2)
    return ink


def _widened(row: Shades) -> Shades:
    return np.maximum(row, np.maximum(np.roll(row, 1), np.roll(row, -1)))
