"""The one way from a line's pixels to the line recogniser's input, in training and in use."""

import string

import cv2
import numpy as np
from numpy.typing import NDArray

Line = NDArray[np.float32]  # height x width: 0 for the background, 1 for full ink

BULLET = "•"  # stands for every dot, ring, box, star and tick
CHARACTERS = f"{string.ascii_uppercase}{string.ascii_lowercase}{string.digits} .,:'-&/!?(){BULLET}"
BLANK = len(CHARACTERS)  # the output that says "no new character here"

HEIGHT, TEXT_HEIGHT = 25, 21  # px: of the network's input, and of the ink in it
BUSY_ROW_SHARE = 0.4  # of the rows: they cross every letter, whether or not others have tails
USUAL_EDGES = 4.5  # that such a row crosses in a stretch as long as the text is high
STRETCH = (0.6, 1.7)  # of the width, at the least and the most
MIN_CONTRAST = 0.4  # of full ink: what is fainter than this all around is not brightened any further


def normalise_line(ink: Line) -> Line:
    """Return the network's input for a line whose foreground touches all four sides."""
    padded, scale = brightened(ink), TEXT_HEIGHT / len(ink)
    size = max(round(padded.shape[1] * scale * usual_stretch(padded)), 1), round(len(padded) * scale)
    text = cv2.resize(padded, size, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA)
    text = text[max(len(text) - HEIGHT, 0) // 2 :][:HEIGHT]
    line = np.zeros((HEIGHT, size[0]), np.float32)
    line[(HEIGHT - len(text)) // 2 :][: len(text)] = text.clip(0, 1)
    return line


def brightened(ink: Line) -> Line:
    """Return the line with a dimmed word as bright as the one beside it, and a border of one pixel."""
    nearby = cv2.dilate(ink.max(axis=0, keepdims=True), np.ones((1, 2 * len(ink) + 1), np.uint8))
    padded = cv2.copyMakeBorder(ink / np.maximum(nearby, MIN_CONTRAST), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
    return np.asarray(padded, np.float32)


def usual_stretch(padded: Line) -> float:
    """Return the factor for the line's width that brings a narrow or a wide font most of the way to the usual."""
    height, width = (side - 2 for side in padded.shape)
    crossings = np.sort(np.abs(padded[:, 1:] - padded[:, :-1]).sum(axis=1))
    edges = crossings[-max(round(BUSY_ROW_SHARE * height), 1) :].mean() * height / (width + height / 2)
    return float(min(max((edges / USUAL_EDGES) ** 0.8, STRETCH[0]), STRETCH[1]))
