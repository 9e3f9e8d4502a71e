"""The glyphs that ship with the model, so that retraining can keep what it knew, and check that it did."""

import io
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ocr_model.examples import Examples
from ocr_model.files import write_whole
from ocr_model.model import SHIPPED

REPLAY = SHIPPED.with_name("replay.npz")
GREY_STEP = 17  # sixteen greys take half the space of 256


class Replay(NamedTuple):
    """The glyphs to rehearse, and those to check on. Labels are characters as drawn, with their case and accent."""

    rehearse: Examples  # from fonts that the model was trained on
    check: Examples  # letters from fonts that it never saw, already augmented


def load_replay() -> Replay:
    with np.load(REPLAY) as arrays:
        return Replay(*(Examples(arrays[part] * GREY_STEP, arrays[f"{part}_labels"]) for part in Replay._fields))


def save_replay(replay: Replay, path: Path) -> None:
    rehearse, check = (np.round(part.glyphs / GREY_STEP).astype(np.uint8) for part in replay)
    labels = [part.labels for part in replay]
    file = io.BytesIO()
    np.savez_compressed(file, rehearse=rehearse, rehearse_labels=labels[0], check=check, check_labels=labels[1])
    write_whole(path, file.getvalue())
