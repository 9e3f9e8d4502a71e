"""Fonts that the letter model never trained on, as families of font files."""

import subprocess
from pathlib import Path

from fontTools.ttLib import TTFont

from ocr_model.rebuild.fonts import faces_of, files_of, read_families

REPOSITORY = Path(__file__).resolve().parents[2]
DEBIAN_FAMILIES = ("Cabin", "Cantarell", "Karla", "Vollkorn")  # fonts-cabin and so on


def held_out() -> list[list[Path]]:
    """Every held-out family of training_data/fonts.tsv, fetched once from npm."""
    families = read_families(REPOSITORY / "training_data" / "fonts.tsv")
    return [faces_of(family, REPOSITORY / ".cache" / "faces") for family in families if family.use == "held-out"]


def having(letters: str, families: list[list[Path]]) -> list[list[Path]]:
    """Those of the families whose faces can all draw these letters."""

    def has_all(face):
        drawn = set()
        for file in files_of(face):
            with TTFont(file) as font:
                drawn.update(map(chr, font.getBestCmap()))
        return drawn.issuperset(letters)

    return [family for family in families if all(map(has_all, family))]


def installed() -> list[list[Path]]:
    """The few held-out families that the tests use; an empty list for one that is not installed."""

    def files(family):
        patterns = (f"{family}:style={style}:slant=0:variable=false" for style in ("Regular", "Bold"))
        listed = (subprocess.check_output(["fc-list", "-f", "%{file}\n", pattern], text=True) for pattern in patterns)
        return [Path(min(found.splitlines())) for found in listed if found]

    return [files(family) for family in DEBIAN_FAMILIES]
