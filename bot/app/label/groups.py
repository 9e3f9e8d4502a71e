"""Groups of look-alike glyphs, each with the model's probabilities."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

import numpy as np

from bot.app.label.pictures import GridPicture
from bot.puzzle.grid import Cell
from bot.vision.grid import cluster_glyphs
from bot.vision.seen import Floats
from ocr_model.glyph import Glyphs
from ocr_model.model import Model

BATCH = 500  # glyphs grouped at once: the work grows with the cube of this
TWO_LETTER_TILE = "QU"  # its glyph is no example of either letter
MIN_SHARED = 0.75  # of two pictures' groups, for one font and alphabet. Greek shares 14 of its 24 with Latin


def key_of(glyph: Glyphs) -> str:
    return sha256(glyph.tobytes()).hexdigest()[:20]


@dataclass(frozen=True, eq=False)
class Sample:
    key: str
    glyph: Glyphs
    picture: str  # its id
    cells: tuple[Cell, ...]  # those of the picture that look exactly so
    probs: Floats  # for each letter of the model's alphabet, that this is a letter, and that one


@dataclass(frozen=True)
class Group:
    samples: tuple[Sample, ...]  # the most typical first
    family: str  # pictures in one font and alphabet are a family, named after the first. No group spans two
    label: str | None = None  # what the store says of every one of its glyphs
    skipped: bool = False
    named_here: bool = False  # in this session, and not by way of an equal glyph in another picture
    origin: object = field(default_factory=object)  # shared by the parts of a group that only their labels divide

    @property
    def id(self) -> str:
        return f"{self.samples[0].picture}-{self.samples[0].key}"

    @property
    def is_open(self) -> bool:
        return not self.label and not self.skipped

    @property
    def probs(self) -> Floats:
        return np.asarray(np.mean([sample.probs for sample in self.samples], axis=0))

    @property
    def confidence(self) -> float:
        return float(self.probs.max())


def groups_of(picture: GridPicture, model: Model) -> list[Group]:
    """The picture's glyphs in groups, as a family of its own."""
    seen, cells = picture.seen, defaultdict(list)
    for cell in seen.grid.cells():
        if seen.grid[cell] != TWO_LETTER_TILE and seen.glyphs[cell].any():
            cells[key_of(seen.glyphs[cell])].append(cell)
    glyphs = np.array([seen.glyphs[alike[0]] for alike in cells.values()])
    probs, is_letter = model.read(glyphs)
    singles = [
        Group((Sample(key, glyph, picture.id, tuple(cells[key]), its_probs),), picture.id)
        for key, glyph, its_probs in zip(cells, glyphs, probs * is_letter[:, None], strict=True)
    ]
    groups: list[Group] = []
    for start in range(0, len(singles), BATCH):
        joined = [_joined(cluster) for cluster in _clusters(singles[start : start + BATCH])]
        groups = [_joined(cluster) for cluster in _clusters(groups + joined)] if groups else joined
    return groups


def merged(groups: Sequence[Group], new: Sequence[Group]) -> list[Group]:
    """Add a picture's groups. They join the open ones of the first family that has most of the same shapes."""
    for family in dict.fromkeys(group.family for group in groups):
        old = [group for group in groups if group.family == family]
        clusters = _clusters([*old, *new])
        families = [{group.family for group in cluster} for cluster in clusters]
        fewest = min(sum(name in names for names in families) for name in set().union(*families))
        if sum(len(names) > 1 for names in families) >= MIN_SHARED * fewest:
            still_open = ([group for group in cluster if group.is_open] for cluster in clusters)
            joined = [replace(_joined(cluster), family=family) for cluster in still_open if cluster]
            return [group for group in groups if group.family != family or not group.is_open] + joined
    return [*groups, *new]


def split_by_label(groups: Sequence[Group], labels: Mapping[str, str]) -> list[Group]:
    """The groups in parts that each have one stored label, or none. `labels` goes by the samples' keys."""
    parts: dict[tuple[object, str | None], list[tuple[Group, Sample]]] = defaultdict(list)
    for group in groups:
        for sample in group.samples:
            parts[group.origin, labels.get(sample.key)].append((group, sample))
    return [
        replace(
            members[0][0],
            samples=tuple(sample for _, sample in members),
            label=label,
            named_here=any(group.named_here and group.label == label for group, _ in members),
        )
        for (_, label), members in parts.items()
    ]


def _clusters(groups: Sequence[Group]) -> list[list[Group]]:
    glyphs = np.array([group.samples[0].glyph for group in groups])
    alike = cluster_glyphs(glyphs, [int(group.probs.argmax()) for group in groups])
    return [[groups[at] for at in members] for members in alike]


def _joined(groups: Sequence[Group]) -> Group:
    return Group(tuple(sample for group in groups for sample in group.samples), groups[0].family)
