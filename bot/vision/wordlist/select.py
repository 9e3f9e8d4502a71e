"""Is this text an entry? An entry is in the grid, or it stands and looks like the text that is.

How a candidate stands and looks is measured against the others, each weighted by its own probability. So the score
is applied several times: first with the grid's evidence for weights, and then with its own result.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.vision.rect import Rect
from bot.vision.seen import Floats
from bot.vision.wordlist.candidate import SHORT, Candidate
from bot.vision.wordlist.hypotheses import plain_letters
from bot.vision.wordlist.logistic import Features, predict, sigmoid
from bot.vision.wordlist.pairs import Pairs, colour_distances

PASSES = ("entry-1", "entry-2", "entry-3")
HEADING_WORDS = {"WORD", "WORDS", "WORDLIST", "FIND", "FOUND"} | {
    "PALABRAS",
    "PALAVRAS",
    "MOTS",
    "WORTER",
    "PAROLE",
    "СЛОВА",
}


def entry_probs(candidates: Sequence[Candidate], grid_box: Rect, letter_height: float) -> Floats:
    """Return for each candidate the probability that it is an entry of the list."""
    if not candidates:
        return np.zeros(0)
    table = EntryFeatures(candidates, grid_box, letter_height)
    probs = table.first_guess
    for name in PASSES:
        probs = predict(name, table.features(probs))
    return probs


class EntryFeatures:
    """The candidates' features. Distances are in sizes, and likenesses run from 0 to 1."""

    def __init__(self, candidates: Sequence[Candidate], grid_box: Rect, letter_height: float) -> None:
        def each(value: Callable[[Candidate], object]) -> Floats:
            return np.array([value(candidate) for candidate in candidates], float)

        boxes = [candidate.box for candidate in candidates]
        self._pairs, self._sizes = Pairs(boxes, boxes), each(lambda c: c.size)
        self._others = ~np.eye(len(boxes), dtype=bool)
        self._letters = each(lambda c: len(c.letters))
        evidence, holds = each(lambda c: c.match.evidence), each(lambda c: c.match.holds)
        self._evidence = evidence.clip(0, 10) * (self._letters > SHORT)
        self.first_guess = sigmoid(evidence - 2) * (self._letters > SHORT)
        away = each(lambda c: max(*c.box.gaps(grid_box), 0)) / max(grid_box.width, grid_box.height)
        self._own = {
            "in grid": holds * (self._letters > SHORT),
            "evidence": evidence.clip(-4, 12),
            "first evidence": self._evidence.clip(0, 4),
            "one letter": 1.0 * (self._letters <= 1),
            "short word": holds * (self._letters == SHORT) * each(lambda c: c.match.known),
            "small for the grid": np.log(letter_height / self._sizes).clip(0.5, 1.5),
            "two letters": 1.0 * (self._letters == 2),
            "three letters": 1.0 * (self._letters == 3),
            "many words": each(lambda c: min(max(len(c.text.split()) - 2, 0), 3)) * (1 - holds),
            "known word": each(lambda c: c.match.known),
            "illegible": each(lambda c: c.error_prob**0.5),
            "short and illegible": each(lambda c: c.error_prob**0.5) * (self._letters <= SHORT + 1),
            "ambiguous": each(lambda c: 1 - c.match.confidence),
            "digits": each(lambda c: any(map(str.isdigit, c.text))) * (1 - holds),
            "colon": each(lambda c: c.text.endswith(":")),
            "heading word": each(lambda c: not HEADING_WORDS.isdisjoint(map(plain_letters, c.text.split()))),
            "struck": each(lambda c: c.strike.strength if c.strike else 0),
            "clarity": each(lambda c: c.clarity),
            "far from grid": np.log1p(3 * away),
            "repeats another": each(
                lambda c: (
                    len(c.letters) > SHORT and any(o is not c and o.letters.startswith(c.letters) for o in candidates)
                )
            ),
        }
        sizes, strokes = self._sizes, each(lambda c: c.stroke_width)
        self._larger = np.log(sizes[:, None] / sizes)
        self._bolder = np.log(strokes[:, None] / strokes)
        self._size = np.minimum(sizes[:, None], sizes)
        self._distance = np.hypot(self._pairs.across.clip(0) / 2, self._pairs.down.clip(0)) / self._size
        self._likenesses = {
            "size": _bell(np.maximum(np.abs(self._larger) - 1 / self._size, 0), 0.14),
            "letter width": _bell(np.log((widths := each(lambda c: c.letter_width))[:, None] / widths), 0.17),
            "stroke": _bell(self._bolder, 0.2),
            "colour": _bell(colour_distances(each(lambda c: c.colour)), 30),
            "background": _bell(colour_distances(each(lambda c: c.background)), 14),
            "case": np.array([[_same_case(one.case, other.case) for other in candidates] for one in candidates], float),
        }
        self._own |= self._blocks(evidence, holds)

    def _blocks(self, evidence: Floats, holds: Floats) -> dict[str, Floats]:
        """Return how well the text that stands near each candidate, and looks like it, fits the grid as a whole."""
        likeness = self._likenesses
        kin = _bell(self._larger, 0.4) * np.sqrt(likeness["colour"]) * likeness["background"]
        kin = kin * _bell(self._distance, 10) * (self._letters > SHORT)
        hit_rate = (kin @ holds + 0.5) / (kin.sum(axis=1) + 1)
        block_score = kin @ evidence.clip(-4, 8)
        best = kin[block_score.argmax()] * holds
        unlike_best = 1 - (likeness["colour"] * likeness["background"]) @ best / max(best.sum(), 1e-9)
        worse = (hit_rate[block_score.argmax()] - hit_rate).clip(0)
        return {
            "trust": (kin * holds * (3 * block_score / max(block_score.max(), 1)).clip(0, 1)).max(axis=1) ** 0.5,
            "block's hit rate": hit_rate,
            "block's score": np.tanh(block_score / 15),
            "block worse than best": worse,
            "block worse and unlike": worse * unlike_best,
            "chance word of such a block": worse * unlike_best * holds,
        }

    def features(self, probs: Floats) -> Features:
        """Return the features, given how likely each candidate is to be an entry."""
        weights = probs * self._own["trust"].clip(0.1)  # or the lines of an advert would vouch for each other
        return self._own | self._looks(weights) | self._places(weights, 1 - probs)

    def _looks(self, weights: Floats) -> dict[str, Floats]:
        others = weights * self._others
        votes = others / (1 + (self._distance / 25) ** 2)
        total = votes.sum(axis=1) + 0.3  # with no entry in sight, nothing looks odd
        looks = {}
        for name, likeness in self._likenesses.items():
            looks[f"other {name}"] = (votes * (1 - likeness)).sum(axis=1) / total
            looks[f"no such {name}"] = others.max(axis=1) - (others * likeness).max(axis=1)
        alike = np.maximum(self._likenesses["size"], self._likenesses["letter width"])
        support = (votes * alike) @ self._evidence
        strength = np.log1p(support + weights * self._evidence)
        return looks | {
            "larger": ((votes * self._larger).sum(axis=1) / total).clip(0, 1),
            "smaller": (-(votes * self._larger).sum(axis=1) / total).clip(0, 1),
            "bolder": ((votes * self._bolder).sum(axis=1) / total).clip(0, 1),
            "support": np.log1p(support),
            "weaker than best": strength.max() - strength,
        }

    def _places(self, weights: Floats, against: Floats) -> dict[str, Floats]:
        pairs, size = self._pairs, self._size
        alike = self._others * _bell(self._larger, 0.4)
        votes, misses = weights * alike, against * alike * self._likenesses["size"] * self._likenesses["background"]
        rise, gap = np.abs(pairs.downwards) / size, pairs.across / size
        in_row, stacked = pairs.in_row & self._others, ~pairs.in_row & (gap < 1)
        aligned = _bell(pairs.misalignment / size, 0.4) * ~pairs.in_row
        step = _usual_nearest(rise, stacked, weights, 2.0)
        row_gap = _usual_nearest(gap, in_row, weights, 0.0)
        in_step = _bell(rise - step, 0.08 * step + 0.25)
        in_column = votes * aligned * (rise < 3.4 * step)
        in_reach = votes * in_row * _bell((gap - row_gap).clip(0), 2 + row_gap)

        def both_sides(support: Floats, way: Floats) -> Floats:
            return np.asarray(np.minimum((support * (way < 0)).max(axis=1), (support * (way > 0)).max(axis=1)))

        return {
            "next in column": (votes * aligned * in_step).max(axis=1),
            "next line": (votes * in_step * _bell(gap.clip(0), 4)).max(axis=1),
            "in column": (votes * aligned * _bell(rise, 12)).max(axis=1),
            "under an entry": (in_column * (pairs.downwards < 0)).max(axis=1),
            "amid column": both_sides(in_column, pairs.downwards),
            "in row": (votes * in_row).max(axis=1),
            "next in row": in_reach.max(axis=1),
            "amid row": both_sides(in_reach, pairs.rightwards),
            "near an entry": (votes * _bell(np.hypot(gap.clip(0) / 2, rise), 6)).max(axis=1),
            "in a sentence": np.log1p((misses * in_row * (gap < 1.5)) @ self._letters),
            "in another row": np.log1p((misses * in_row * _bell(gap, 8)) @ (self._letters > SHORT)),
            "in another column": np.log1p((misses * aligned * _bell(rise, 6)) @ (self._letters > SHORT)),
        }


def _bell(difference: Floats, width: float) -> Floats:
    """Return 1 for no difference, falling to about a third at `width`."""
    return np.exp(-((difference / width) ** 2))


def _same_case(one: str, other: str) -> bool:
    return one == other or "" in (one, other) or ("small" in (one, other) and "upper" not in (one, other))


def _usual_nearest(distances: Floats, are_neighbours: NDArray[np.bool_], weights: Floats, default: float) -> float:
    """Return the median distance from a likely entry to the nearest other one that is its neighbour."""
    likely = weights > 0.5
    nearest = np.where(are_neighbours & likely, distances, np.inf).min(axis=1)[likely]
    nearest = np.sort(nearest[np.isfinite(nearest)])
    return float(nearest[(len(nearest) - 1) // 2]) if len(nearest) else default
