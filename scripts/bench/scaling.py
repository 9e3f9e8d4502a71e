"""Peak memory, and what happens at ten times the usual size."""

import random
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from string import ascii_uppercase

from PIL import Image

from scripts.bench.measure import Row, peak_megabytes, run, seconds
from scripts.bench.pictures import Pictures
from tests.vision.grid.sketch import random_rows, sketch

ROUNDS = 3
TIMES = 10


def peak_memory(pictures: Pictures) -> Iterator[Row]:
    shot = pictures.real[1]
    photo = pictures.folder / "photo.jpg"
    with Image.open(shot) as picture:
        page = picture.convert("RGB").crop((240, 100, 1440, 1000))
        page.resize((4000, 3000), Image.Resampling.BICUBIC).rotate(4, Image.Resampling.BICUBIC).save(photo)
    cases = (("1080p", shot, 300), ("4K", _enlarged(pictures, 2), 600), ("a tilted 12-megapixel JPEG", photo, 600))
    for name, path, most in cases:
        peak = peak_megabytes("wordbot", "solve", path)
        yield Row(f"peak memory, {name}", f"{peak:.0f} MB", "", "", f"≤ {most} MB", peak <= most)


def growth(pictures: Pictures) -> Iterator[Row]:
    shot, folder = pictures.real[1], pictures.folder
    jobs = {
        "pixels": ([shot], [_enlarged(pictures, TIMES**0.5)]),
        "cells in a picture": (_drawn(folder, 14), _drawn(folder, 44)),
        "typed cells": ([_typed(folder, 100, 1000)], [_typed(folder, 316, 1000)]),
        "listed words": ([_typed(folder, 100, 1000)], [_typed(folder, 100, 10_000)]),
        "files": ([shot] * 4, [shot] * 40),
    }
    for name, pair in jobs.items():
        commands = [("wordbot", "solve", "--json", *inputs) for inputs in pair]
        usual, large = (statistics.median(seconds(partial(run, *job)) for _ in range(ROUNDS)) for job in commands)
        usual_peak, large_peak = (peak_megabytes(*job) for job in commands)
        time, memory = large / usual, large_peak / usual_peak
        ours, beside = f"{large:.2f} s, {large_peak:.0f} MB", f"the usual: {usual:.2f} s, {usual_peak:.0f} MB"
        result = f"time {time:.1f}×, memory {memory:.1f}×"
        yield Row(f"ten times the {name}", ours, beside, result, f"≤ {TIMES}×", max(time, memory) <= TIMES)


def _enlarged(pictures: Pictures, factor: float) -> Path:
    path = pictures.folder / f"enlarged-{factor:.1f}.png"
    with Image.open(pictures.real[1]) as picture:
        picture.resize((round(picture.width * factor), round(picture.height * factor))).save(path)
    return path


def _drawn(folder: Path, side: int) -> list[object]:
    rows, path = random_rows(side, side), folder / f"drawn-{side}.png"
    sketch(rows, size=18, pitch=(30, 30)).image.save(path)
    return [path, "--find", "".join(rows[0][:6])]


def _typed(folder: Path, side: int, words: int) -> Path:
    rng, path = random.Random(0), folder / f"typed-{side}-{words}.txt"
    rows = ["".join(rng.choices(ascii_uppercase, k=side)) for _ in range(side)]
    listed = [rng.choice(rows)[start : start + 8] for start in rng.choices(range(side - 8), k=words)]
    path.write_text("\n".join([*rows, "///", *listed]))
    return path
