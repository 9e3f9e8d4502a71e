"""Every render of a set of font families, drawn once and cached."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np

from ocr_model.examples import Examples
from ocr_model.rebuild import font_renders, shapes
from ocr_model.rebuild.fonts import Family, faces_of

MIN_FACES = 3  # a family with one face is drawn this often: hand-written and display fonts come as one
ICONS_PER_FACE = 900
SHAPES_PER_FAMILY = 25  # with the icons, about a fifth of all that is not a letter


def draw_families(families: Sequence[Family], cache: Path, seed: int) -> Examples:
    """Return the families' renders, labelled with the characters as drawn, with their case and accent."""
    recipe = repr((families, seed, [Path(str(module.__file__)).read_bytes() for module in (font_renders, shapes)]))
    kept = cache / f"font_renders-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}.npz"
    if kept.exists():
        with np.load(kept) as arrays:
            return Examples(arrays["glyphs"], arrays["labels"])
    drawn = shapes.draw_shapes(SHAPES_PER_FAMILY * len(families), Random(seed))
    for family in families:
        random = Random(f"{seed} {family.name}")
        faces, is_icons = faces_of(family, cache / "faces"), family.use == "icons"
        for face in faces * (max(1, MIN_FACES // len(faces)) if family.use == "train" else 1):
            drawn += (
                font_renders.draw_icons(face, random, ICONS_PER_FACE)
                if is_icons
                else font_renders.draw_face(face, random)
            )
    examples = font_renders.examples_of(drawn)
    draft = kept.with_suffix(".part.npz")
    np.savez(draft, glyphs=examples.glyphs, labels=examples.labels)
    draft.replace(kept)
    return examples
