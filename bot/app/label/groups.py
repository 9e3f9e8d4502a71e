"""Groups of look-alike glyphs, each with the model's guess."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

import numpy as np

from bot.app.label.look_alikes import look_alikes
from bot.vision.seen import Floats, SeenGrid
from ocr_model.glyph import Glyphs
from ocr_model.model import Model

BATCH = 500  # glyphs grouped at once: the work grows with the cube of this
TWO_LETTER_TILE = "QU"  # its glyph is no example of either letter


def key_of(glyph: Glyphs) -> str:
    return sha256(glyph.tobytes()).hexdigest()[:20]


@dataclass(frozen=True, eq=False)
class Specimen:
    key: str
    glyph: Glyphs
    count: int  # of the cells that look exactly so
    belief: Floats  # for each letter of the model's alphabet, that this is a letter, and that one


@dataclass(frozen=True)
class Group:
    specimens: tuple[Specimen, ...]  # the most typical first
    label: str | None = None
    skipped: bool = False

    @property
    def id(self) -> str:
        return self.specimens[0].key

    @property
    def belief(self) -> Floats:
        return np.asarray(np.mean([specimen.belief for specimen in self.specimens], axis=0))


def specimens_of(seen: SeenGrid, model: Model) -> list[Specimen]:
    cells = [cell for cell in seen.grid.cells() if seen.grid[cell] != TWO_LETTER_TILE and seen.glyphs[cell].any()]
    counts = Counter(key_of(seen.glyphs[cell]) for cell in cells)
    glyphs = {key_of(seen.glyphs[cell]): seen.glyphs[cell] for cell in cells}
    probs, is_letter = model.read(np.array(list(glyphs.values())))
    beliefs = probs * is_letter[:, None]
    return [Specimen(key, glyphs[key], counts[key], belief) for key, belief in zip(glyphs, beliefs, strict=True)]


def gather(groups: Sequence[Group], specimens: Sequence[Specimen]) -> list[Group]:
    """Sort new specimens into these groups and into new ones. The least sure group comes first."""
    singles = [Group((specimen,)) for specimen in specimens]
    for start in range(0, len(singles), BATCH):
        joined = _join(singles[start : start + BATCH])
        groups = _join([*groups, *joined]) if groups else joined
    return sorted(groups, key=lambda group: float(group.belief.max()))


def _join(groups: Sequence[Group]) -> list[Group]:
    glyphs = np.array([group.specimens[0].glyph for group in groups])
    alike = look_alikes(glyphs, [int(group.belief.argmax()) for group in groups])
    return [Group(tuple(specimen for at in members for specimen in groups[at].specimens)) for members in alike]
