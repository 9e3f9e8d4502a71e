"""Judge a lattice cheaply from a few of its cells: are they letters, of which polarity, and which way up?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bot.vision.grid.lattice import MAX_BOARD, Lattice
from bot.vision.grid.parts import offset
from bot.vision.grid.patches import LETTER_PX, Sampler
from bot.vision.grid.pyramid import Pyramid
from bot.vision.grid.recogniser import UNKNOWN_LETTER, classify_turns, latin_capitals, top_probs_of
from bot.vision.grid.segmentation import Segment, View, segment
from bot.vision.grid.similarity import twins
from bot.vision.seen import Floats
from ocr_model.glyph import Glyphs
from ocr_model.model import Model

SAMPLE = 12  # cells
SIZES = (0.55, 1.6)  # of the lattice's shapes: a segment of another size is some other thing in the cell
MAX_OFFSET = 0.35  # letter heights from the cell's middle
MIN_LETTERS = 0.45  # of the sampled cells
ALIKE = 0.2  # 1 - correlation: most letters differ by more
INNER_MARGIN = 0.03  # where an outline reads as well as the letter inside it, the letter has the finer detail
MIN_TUMBLED_SCORE = 0.8  # most shapes pass for some letter at one turn or another
TURN_MARGIN = 0.12  # by which turned letters must read better: H, I, N, O, S, X and Z read alike upside down


def precheck(pyramid: Pyramid, lattice: Lattice, model: Model, *, any_letters: bool) -> Lattice | None:
    """Return the lattice with its letters' polarity and turn, or None where its shapes are no letters any way up."""
    sampler, cells = Sampler(pyramid, lattice.layout, lattice.size), lattice.sample(SAMPLE, 0.75)
    patches = sampler.patches(cells)
    if len(usual := _likely(segment(patches, View(lattice.light), sampler.half_pitch))) < MIN_LETTERS * len(cells):
        return None
    margin = UNKNOWN_LETTER if any_letters else TURN_MARGIN
    turns, scores = _way_up(_glyphs(usual), model, margin, may_tumble=len(lattice.points) <= MAX_BOARD)
    other = _likely(segment(patches, View(not lattice.light), sampler.half_pitch))
    if len(other) >= len(usual) and _are_varied(glyphs := _glyphs(other)):  # what grew may be outlines or shadows
        inverted = _scores(model, model.classify(np.rot90(glyphs, turns or 0, axes=(1, 2))))
        if inverted.mean() + INNER_MARGIN * (_height(other) < _height(usual)) > scores.mean():
            lattice, scores = replace(lattice, light=not lattice.light), inverted
    if not any_letters and scores.sum() < 0.9 * MIN_LETTERS * len(cells):
        return None
    return replace(lattice, tumbled=True) if turns is None else lattice.turned(turns)


def _way_up(glyphs: Glyphs, model: Model, margin: float, *, may_tumble: bool) -> tuple[int | None, Floats]:
    """Return the quarter turns at which the glyphs read best, or None if each has its own, and their scores then."""
    upright = _scores(model, model.classify(glyphs))
    if upright.mean() + margin >= 1:
        return 0, upright
    shapes = classify_turns(model, glyphs)[1]
    scores = np.array([_scores(model, turned) for turned in shapes])
    turns = int((scores.mean(axis=1) - margin * (np.arange(4) > 0)).argmax())
    capitals = shapes[..., latin_capitals(model)].max(axis=(0, 2))
    tumbled = scores.max(axis=0) * (capitals > 0.3)
    if may_tumble and tumbled.mean() > max(scores[turns].mean() + margin, MIN_TUMBLED_SCORE):
        return None, tumbled
    return turns, scores[turns]


def _scores(model: Model, shapes: Floats) -> Floats:
    probs, is_letter = model.fold(shapes)
    return np.asarray(is_letter * top_probs_of(model, probs))


def _likely(segments: Sequence[Segment | None]) -> list[Segment]:
    """Keep the lone shapes of a letter's size in the middle of their cells."""
    return [
        each
        for each in segments
        if each
        and SIZES[0] < max(each.body.width, each.body.height) / LETTER_PX < SIZES[1]
        and max(map(abs, offset(each.body))) < MAX_OFFSET
        and each.salience > 0.5
        and not each.crowded
    ]


def _glyphs(segments: Sequence[Segment]) -> Glyphs:
    return np.array([each.glyph() for each in segments])


def _height(segments: Sequence[Segment]) -> float:
    return sum(each.body.height for each in segments) / len(segments)


def _are_varied(glyphs: Glyphs) -> bool:
    """Return whether the glyphs differ as letters do. The gaps between tiles all look alike."""
    return len(twins(glyphs, ALIKE)[0]) > len(glyphs) / 3
