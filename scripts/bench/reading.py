"""Reading a screenshot, beside the least that any bot must do and beside what others do."""

import json
import os
import statistics
import sys
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytesseract
from PIL import Image

import bot
from bot.app.solve import Options, Solved, solve_picture
from bot.vision.files import load_picture
from scripts.bench.measure import Row, faster, medians, run, within
from scripts.bench.pictures import Pictures

ROUNDS = 3
SLOW_PICTURES = 3  # of each set, for the peers that take many seconds
MARGIN = 10  # pixels around the cropped list

os.environ["OMP_THREAD_LIMIT"] = "1"


def beside_tesseract(pictures: Pictures) -> Iterator[Row]:
    for name, paths in pictures.sets.items():
        ours, floor = _warm(paths)
        yield within(f"`bot.solve`, warm, {name}", ours, "bare pytesseract on the cropped list", floor, 1.5)
    for name, paths in pictures.sets.items():
        imports = partial(run, sys.executable, "-c", "import cv2, pytesseract")
        ours, start, floor = medians(
            [partial(run, "wordbot", "solve", path), imports, _bare_call(path)] for path in paths * ROUNDS
        )
        yield within(f"`wordbot solve`, whole process, {name}", ours, "the imports and that call", start + floor, 1.5)


def beside_other_bots(pictures: Pictures) -> Iterator[Row]:
    for name, paths in pictures.sets.items():
        paths, measure = paths[:SLOW_PICTURES], f"`bot.solve`, warm, {name}"
        ours, floor = _warm(paths)
        glyphs = pictures.folder / "glyphs.npz"
        np.savez(glyphs, *(_solved(path).seen.glyphs for path in paths))
        each, batch = _peer("keras", glyphs)
        yield faster(measure, ours, "Keras `predict()` a letter, then pytesseract", each + floor, 50)
        yield faster(measure, ours, "the same with `predict_on_batch`", batch + floor, 3.5)
        yield faster(measure, ours, "RapidOCR", *_peer("rapidocr", *paths), 25)


def _warm(paths: list[Path]) -> list[float]:
    """`bot.solve` keeps nothing of a picture, so each round reads it anew."""
    return medians([[partial(bot.solve, path), _bare_call(path)] for path in paths] * ROUNDS)


def _peer(*arguments: object) -> list[float]:
    times = json.loads(run(sys.executable, "-m", "scripts.bench.peers", *arguments).splitlines()[-1])
    return [statistics.median(way) for way in times]


@cache
def _solved(path: Path) -> Solved:
    return solve_picture(load_picture(path), Options.of())


def _bare_call(path: Path) -> partial[str]:
    solved = _solved(path)
    corners = np.concatenate(solved.seen_list.boxes)
    crop = Image.fromarray(solved.picture).crop((*(corners.min(axis=0) - MARGIN), *(corners.max(axis=0) + MARGIN)))
    return partial(pytesseract.image_to_string, crop)
