"""Copies of a labelled picture, as another zoom or a messenger would leave it."""

import json
from pathlib import Path

from PIL import Image

COPIES = {"67": (0.67, ".png"), "200": (2.0, ".png"), "jpeg": (1.0, ".jpg")}
JPEG_QUALITY = 60


def write_copies(picture: Path, folder: Path) -> None:
    label = json.loads(picture.with_suffix(".json").read_text(encoding="utf-8"))
    with Image.open(picture) as opened:
        image = opened.convert("RGB")
    for name, (scale, suffix) in COPIES.items():
        copy = folder / f"{picture.stem}-{name}{suffix}"
        resized = image.resize([round(side * scale) for side in image.size], Image.Resampling.LANCZOS)
        resized.save(copy, quality=JPEG_QUALITY, compress_level=1)
        corners = [[value * scale for value in corner] for corner in label["corners"]]
        copy.with_suffix(".json").write_text(json.dumps(label | {"corners": corners}), encoding="utf-8")
