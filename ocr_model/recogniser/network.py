"""The line recogniser's convolutions, run with numpy alone. Lines differ in width, and OpenCV sets up anew for each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ocr_model.recogniser.line import BLANK, Line

Maps = NDArray[np.float32]
Weights = Sequence[tuple[Maps, Maps]]  # for each step, a kernel of height x width x inputs x filters, and a bias


class Convolution(NamedTuple):
    """A convolution with no padding. Pairs are down and across."""

    filters: int
    side: tuple[int, int]
    strides: tuple[int, int] = (1, 1)
    spacing: int = 0  # of its three columns; such a step adds to its input


STEPS = (
    Convolution(32, (5, 5), (2, 2)),
    Convolution(48, (3, 3), (2, 1)),
    Convolution(64, (3, 3)),
    Convolution(128, (3, 3)),  # 25 rows have become one
    *(Convolution(128, (1, 3), spacing=spacing) for spacing in (1, 2, 4)),
    Convolution(BLANK + 1, (1, 1)),
)
FRAME = 2  # px from one output to the next
REACH = 22  # px that an output sees to either side


def logits_of(strip: Line, weights: Weights) -> Maps:
    """Return frames x outputs logits. Frame n is centred on column REACH + n * FRAME."""
    maps = strip[..., None]
    for step, (kernel, bias) in zip(STEPS, weights, strict=True):
        spacing, (down, across) = step.spacing or 1, step.strides
        windows = sliding_window_view(maps, (step.side[0], (step.side[1] - 1) * spacing + 1), axis=(0, 1))
        windows = windows[::down, ::across, :, :, ::spacing].transpose(0, 1, 3, 4, 2)
        sums = windows.reshape(-1, kernel[..., 0].size) @ kernel.reshape(-1, step.filters)
        sums += bias
        if step is not STEPS[-1]:
            np.maximum(sums, 0, out=sums)
        sums = sums.reshape(*windows.shape[:2], -1)
        maps = sums + maps[:, spacing:-spacing] if step.spacing else sums
    return np.asarray(maps[0], np.float32)
