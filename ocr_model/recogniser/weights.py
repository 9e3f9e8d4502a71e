"""The line recogniser's file: its kernels and biases in turn, as half floats in numpy's archive format."""

import io
from pathlib import Path

import numpy as np

from ocr_model.files import write_whole
from ocr_model.recogniser.network import Weights

SHIPPED = Path(__file__).parent.parent / "shipped" / "lines.npz"


def load_weights(path: Path = SHIPPED) -> Weights:
    with np.load(path) as archive:
        arrays = [array.astype(np.float32) for array in archive.values()]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def save_weights(weights: Weights, path: Path) -> None:
    np.savez(data := io.BytesIO(), *(array.astype(np.float16) for step in weights for array in step))
    write_whole(path, data.getvalue())
