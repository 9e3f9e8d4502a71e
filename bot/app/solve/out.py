"""Where --out writes, and the writing."""

import io
import os
from collections.abc import Iterable
from pathlib import Path

from bot.app.solve.solved import Solved
from bot.errors import BadInput
from bot.puzzle.source import STANDARD_INPUT
from ocr_model.files import write_whole

FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".bmp": "BMP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
}
QUALITY = 92  # of 100, for JPEG and WebP: thin coloured lines stay clean
PNG_EFFORT = 3  # of 9: a third of the usual time, for a tenth more bytes


def out_paths(out: Path, count: int, inputs: Iterable[str | Path]) -> list[Path]:
    """`out` itself for one puzzle; name-1.png, name-2.png and so on for several. Raises BadInput before any work."""
    if os.path.isdir(out):  # noqa: PTH112 (Path raises on a name that is too long)
        raise BadInput(f"--out {out} is a folder. Name a file, as in {out / 'solved.png'}.")
    if out.suffix.lower() not in FORMATS:
        raise BadInput(f"--out {out} must end in one of {' '.join(FORMATS)}.")
    if not os.path.isdir(out.parent):  # noqa: PTH112
        raise BadInput(f"--out {out} can't be written: there is no folder {out.parent}.")
    digits = len(str(count))
    paths = [out] if count == 1 else [out.with_stem(f"{out.stem}-{n:0{digits}}") for n in range(1, count + 1)]
    read = set(map(_identity, inputs)) - {None}
    for path in paths:
        if _identity(path) in read:
            raise BadInput(f"--out would overwrite {path}, which is an input. Choose another name.")
    return paths


def save_overlay(solved: Solved, path: Path) -> None:
    from PIL import Image

    encoded = io.BytesIO()
    try:
        image = Image.fromarray(solved.overlay())
        kind = FORMATS[path.suffix.lower()]
        image.save(encoded, kind, **({} if kind == "TIFF" else {"quality": QUALITY, "compress_level": PNG_EFFORT}))
        write_whole(path, encoded.getvalue())
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"--out {path} can't be written: {cause}. Choose another place.") from error


def _identity(path: str | Path) -> tuple[int, int] | None:
    """The same for every name of one file: links, and other spellings of its path."""
    try:
        status = os.fstat(0) if path == STANDARD_INPUT else Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
