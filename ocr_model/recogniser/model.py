"""Runs the line recogniser: from lines of text to each character's probability at each place along them."""

from collections.abc import Sequence

import numpy as np

from ocr_model.recogniser.line import HEIGHT, Line
from ocr_model.recogniser.network import FRAME, REACH, Maps, Weights, logits_of

MARGIN = 4  # px of frames before and after a line
BATCH_FRAMES = 400  # frames: few enough to stay in the processor's cache


def frame_probs(lines: Sequence[Line], weights: Weights) -> list[Maps]:
    """Return frames x outputs for each line. The frames lie evenly from just before its text to just after."""
    counts = [-(-(line.shape[1] + 2 * MARGIN) // FRAME) for line in lines]
    starts = np.cumsum([0, *(count + REACH // FRAME for count in counts)]).tolist()  # no line sees another
    strip = np.zeros((HEIGHT, starts[-1] * FRAME + 2 * REACH + 1), np.float32)
    for line, start in zip(lines, starts, strict=False):
        strip[:, REACH + start * FRAME + MARGIN :][:, : line.shape[1]] = line
    width = (BATCH_FRAMES - 1) * FRAME + 2 * REACH + 1
    parts = [strip[:, first * FRAME :][:, :width] for first in range(0, starts[-1], BATCH_FRAMES)]
    logits = np.concatenate([logits_of(part, weights) for part in parts])
    probs = np.exp(logits - logits.max(axis=1, keepdims=True))
    probs /= probs.sum(axis=1, keepdims=True)
    return [probs[start : start + count] for start, count in zip(starts, counts, strict=False)]
