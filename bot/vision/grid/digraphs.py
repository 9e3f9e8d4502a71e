"""Read tiles with two letters, such as Qu or CH."""

from collections.abc import Sequence

import numpy as np

from bot.vision.grid.alphabet import Alphabet
from bot.vision.grid.parts import union
from bot.vision.grid.recogniser import GlyphHypothesis, GlyphRecogniser
from bot.vision.grid.segmentation import MAX_BAR_ASPECT, Segment
from bot.vision.grid.shapes import components
from bot.vision.seen import Floats
from ocr_model.glyph import Box, Ink, normalise

COMMON_DIGRAPHS = ("QU", "TH", "IN", "ER", "HE", "AN", "CH")  # on the dice of Boggle and its kin
MIN_ASPECT = 0.9  # width over height: any two full-size letters side by side are wider
MIN_JOINED_ASPECT = 1.3  # the same for two that touch: a narrower shape is one letter, however oddly drawn
MIN_HALF_PROB = 0.5  # of each half's likeliest letter
MIN_UNCOMMON_LEAD = 0.1  # by which an uncommon pair must outscore the single letter, as W, M and Ы are wide too
MAX_CUTS = 3  # columns at which splitting a tile is tried


def read_digraph(
    recogniser: GlyphRecogniser, hypotheses: Sequence[GlyphHypothesis], alphabet: Alphabet
) -> tuple[str, Floats] | None:
    """Return a tile's two letters and the first one's probs, where that is likelier than any one letter."""
    whole, model = max(hypotheses, key=lambda each: each.segment.body.width * each.fit), recogniser.model
    body, box = whole.segment.body, _with_next_part(whole.segment)
    ink = whole.segment.stroke_strength[box.y : box.y + box.height, box.x : box.x + box.width]
    found = []
    for cut in _cut_columns(ink):
        apart = ink[:, cut].max() < ink.max() / 5
        halves = [_with_tight_box(ink[:, :cut]), _with_tight_box(ink[:, cut:])]
        if all(half.width < MAX_BAR_ASPECT * half.height for _, half in halves) or not (
            apart or box.width > 0.8 * box.height
        ):
            continue  # an H that lost its bar, or one narrow letter
        shapes = model.classify(np.array([normalise(*half) for half in halves]))
        either_case = recogniser.writing.read(shapes, any_case=True)  # the second letter may be small, as in Qu
        probs = alphabet.narrow(np.array([recogniser.writing.read(shapes).probs[0], either_case.probs[1]]))
        text, prob = "".join(alphabet.letters[n] for n in probs.argmax(axis=1)), either_case.is_letter.min()
        lead = 0.0  # of the two letters over the one
        if text == "QU" or (text in COMMON_DIGRAPHS and (apart or whole.score < MIN_HALF_PROB)):
            lead = 2 * (prob - MIN_HALF_PROB)
        elif box == body and body.width > (MIN_ASPECT if apart else MIN_JOINED_ASPECT) * body.height:
            lead = prob * whole.fit - (whole.score if apart else whole.letter_prob) - MIN_UNCOMMON_LEAD
        if lead > 0 and probs.max(axis=1).min() > MIN_HALF_PROB:
            found.append((lead, text, probs[0]))
    return max(found, key=lambda each: each[0])[1:] if found else None


def _with_next_part(segment: Segment) -> Box:
    """Return the box of the body and of what stands close to its right: a small letter, or a tile's points."""
    x, y, width, height = body = segment.body
    parts = [Box(*stats[:4]) for stats in components(segment.stroke_strength > segment.contrast / 3)[1][1:].tolist()]
    lower = (part for part in parts if y <= part.y < y + height and 0.3 < part.height / height < 1)
    beside = [part for part in lower if x + width / 2 < part.x < x + width + height / 3]
    return union([body, *beside])


def _cut_columns(ink: Ink) -> list[int]:
    """Return the columns with less ink than their neighbours, the thinnest and most central first."""
    from_middle = np.abs(np.linspace(-1, 1, ink.shape[1]))
    cost = ink.sum(axis=0) / ink.max() + from_middle
    dips = [x for x in range(1, len(cost) - 1) if cost[x - 1] > cost[x] <= cost[x + 1] and from_middle[x] < 0.7]
    return sorted(dips, key=cost.__getitem__)[:MAX_CUTS]


def _with_tight_box(ink: Ink) -> tuple[Ink, Box]:
    rows, columns = np.nonzero(ink >= ink.max() / 2)
    left, top = int(columns.min()), int(rows.min())
    return np.ascontiguousarray(ink), Box(left, top, int(columns.max()) - left + 1, int(rows.max()) - top + 1)
