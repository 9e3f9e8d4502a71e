"""Reading glyphs with a trained model. This needs OpenCV alone."""

import threading
from pathlib import Path

import cv2
import numpy as np

from ocr_model.card import ModelError, read_card
from ocr_model.glyph import SIDE, Glyphs
from ocr_model.writing import Probs, Readings, Writing, Writings

__all__ = ["SHIPPED", "Model", "ModelError", "Readings"]

SHIPPED = Path(__file__).parent / "shipped" / "letters.onnx"
BATCH = 8  # glyphs a pass: as fast a glyph as with more, and a last pass wastes little
MIN_LOGIT = -60  # below the best one: keeps every probability above zero, so that it has a logarithm


class Model:
    """A LeNet and the letters that it knows. Threads may share one."""

    def __init__(self, data: bytes) -> None:
        """`data` is the content of a model file. Raises ModelError."""
        self.data = data
        self.card = read_card(data)
        self.alphabet = self.card.alphabet
        self._writings = Writings(self.card)
        self._lock = threading.Lock()
        try:
            self._net = cv2.dnn.readNetFromONNX(np.frombuffer(data, np.uint8))
        except cv2.error as error:
            raise ModelError("OpenCV can't load its network") from error

    @classmethod
    def load(cls, path: Path | None = None) -> "Model":
        """The model in a file, or the shipped one. Raises ModelError."""
        try:
            return cls((path or SHIPPED).read_bytes())
        except OSError as error:
            raise ModelError(f"it can't be read ({error.strerror})") from error

    def read(self, glyphs: Glyphs, *, one_grid: bool = True) -> Readings:
        """Read N x 28 x 28 glyphs. With `one_grid` they are taken to share one letter case and one script."""
        return self.fold(self.classify(glyphs), one_grid=one_grid)

    def classify(self, glyphs: Glyphs) -> Probs:
        """Return N x outputs probabilities, each row from its own glyph alone. This is the costly half of `read`."""
        if not len(glyphs):
            return np.zeros((0, len(self.card.outputs)))
        logits = self._logits(glyphs)
        shapes: Probs = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), MIN_LOGIT))
        shapes /= shapes.sum(axis=1, keepdims=True)
        return shapes

    def fold(self, shapes: Probs, *, one_grid: bool = True) -> Readings:
        """Turn rows that `classify` gave, in one call or in several, into letters. This is the cheap half of `read`."""
        return (self.writing(shapes) if one_grid else self._writings.unknown).read(shapes)

    def writing(self, shapes: Probs) -> Writing:
        """Return the case and script that one grid's rows from `classify` share."""
        return self._writings.vote(shapes)

    def _logits(self, glyphs: Glyphs) -> Probs:
        # Every pass has the same shape, because OpenCV sets the network up anew for each new one.
        padded = np.zeros((-(-len(glyphs) // BATCH) * BATCH, SIDE, SIDE), np.float32)
        padded[: len(glyphs)] = glyphs
        passes = []
        with self._lock:
            for batch in (padded / 255).reshape(-1, BATCH, 1, SIDE, SIDE):
                self._net.setInput(batch)
                passes.append(np.array(self._net.forward(), np.float64))
        return np.concatenate(passes)[: len(glyphs)]
