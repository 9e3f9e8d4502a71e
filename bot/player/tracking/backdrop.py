"""Tell a dialog's backdrop from tiles that changed colour, and see what is still the same behind one."""

import numpy as np
from numpy.typing import NDArray

from bot.desktop.geometry import Pixels

MIN_EXPECTED_CHANGE = 6  # levels: a pixel that the backdrop would change by less says nothing
MIN_INFORMATIVE_PIXELS = 30
MIN_GAIN = 0.12  # of the contrast: behind a backdrop that leaves less, nothing can be made out
MAX_COLOUR_ERROR = 40  # levels before dimming, between a pixel and what it should have become

Floats = NDArray[np.float32]


def dims_too(before: Pixels, after: Pixels, gain: float, offset: float) -> bool:
    """Whether pixels beside the grid have changed where a backdrop that gave the grid this gain and offset would.

    With too few pixels to tell by, the answer is yes.
    """
    then, now = _grey(before), _grey(after)
    expected = np.abs(gain * then + offset - then)
    informative = expected >= MIN_EXPECTED_CHANGE
    return informative.sum() < MIN_INFORMATIVE_PIXELS or bool(
        np.mean((np.abs(now - then) > expected / 2)[informative]) > 0.5
    )


def unchanged_behind(before: Pixels, after: Pixels, others: list[tuple[Pixels, Pixels]]) -> NDArray[np.bool_]:
    """Return which pixels are as they were, but for the dimming that the other before-and-after pairs show."""
    then, now = (np.concatenate([pair[side].reshape(-1, 3) for pair in others]).astype(np.float32) for side in (0, 1))
    grey = _grey(then)
    low, high = np.percentile(grey, (1, 99))
    dark, light = grey <= low + (high - low) / 4, grey >= high - (high - low) / 4
    dark_then, light_then, dark_now, light_now = (
        np.median(v[part], axis=0) for v in (then, now) for part in (dark, light)
    )
    gain = float(np.mean(light_now - dark_now) / max(np.mean(light_then - dark_then), 1))
    expected = light_now + gain * (before - light_then)
    return np.asarray((np.abs(after - expected).max(axis=-1) <= MAX_COLOUR_ERROR * gain) & (gain >= MIN_GAIN))


def _grey(pixels: Pixels | Floats) -> Floats:
    return np.asarray(pixels.mean(axis=-1, dtype=np.float32))
