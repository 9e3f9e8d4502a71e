"""Decide what one piece of text says, from the recognisers, the grid and the dictionary. Scores are in nats."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from bot.puzzle.letters import letters_of
from bot.solver.dictionary import COMMON, FAMILIAR, Dictionary
from bot.solver.likelihood import Fit, Matcher, Reading
from bot.vision.wordlist.recognise import MAX_ERROR, LinePrediction, reading_of

ABSENT = 4.0  # against a listed word that the grid lacks
MISPRINT = 7.0  # against each letter by which the grid differs from a listed word
UNSEEN = 6.0  # against a word whose first or last letters the detector missed
KNOWN_LETTER, MAX_KNOWN = 0.9, 6.0  # for each letter of a familiar word, and for a whole entry
TRUSTED_COST, MAX_DOUBTED_COST = 4.0, 12.0  # beyond the first, up to the second counts only in part
MIN_TRUST, MAX_TRUST = 0.45, 0.8  # that part, for an unsure recogniser and for a sure one
SECOND_OPINION = 0.5  # the weight of each recogniser but the first
SURE_COST = 0.1  # a word of the grid that costs less has no rival worth looking for


class Hypothesis(NamedTuple):
    reading: Reading
    fit: Fit | None
    word: str  # the letters that are claimed to be printed
    legibility: float  # from the recognisers and the dictionary
    placement: float  # from the grid

    @property
    def score(self) -> float:
        return self.legibility + self.placement

    @property
    def holds(self) -> bool:
        return self.fit is not None and self.fit.holds


@dataclass(frozen=True)
class Match:
    """What a piece of text says, supposing that it is listed."""

    reading: Reading
    fit: Fit | None
    evidence: float  # how much likelier the text is as a listed word than as other text
    confidence: float = 1.0  # the probability that the letters are these
    known: float = 0.0  # the share of its letters that are in words of the dictionary

    @property
    def holds(self) -> bool:
        """Whether the grid has the word."""
        return self.fit is not None and self.fit.holds


@dataclass(frozen=True)
class Lexicon:
    """The words that a list is likely to hold."""

    matcher: Matcher
    dictionary: Dictionary | None = None
    _known: dict[str, float] = field(default_factory=dict)

    def known(self, text: str) -> float:
        """Return how many of the text's letters are in the dictionary's words. Those of a rare word count half."""

        def letters_in(word: str) -> float:
            rank = self.dictionary.rank(word) if self.dictionary and len(word) > 1 else None
            return 0 if rank is None or (len(word) == 2 and rank > COMMON) else len(word) / (1 + (rank > FAMILIAR))

        if text not in self._known:
            words = [plain_letters(part) for part in re.split(r"[ -]", text)]
            self._known[text] = max(sum(map(letters_in, words)), letters_in("".join(words)) if words[1:] else 0)
        return self._known[text]


def match_text(predictions: Sequence[LinePrediction], lexicon: Lexicon, unseen_end: float = UNSEEN) -> Match:
    """Return the best of the hypotheses. `unseen_end` is the cost of letters beyond the last one that shows."""
    matcher = lexicon.matcher
    readings = [reading_of(prediction.characters) for prediction in reversed(predictions)]  # the last has the accents
    hypotheses = [each for reading in readings for each in _hypotheses(reading, predictions, lexicon)]
    if not hypotheses:
        return Match(readings[-1], None, -ABSENT)
    best = max(hypotheses, key=lambda each: each.score)
    if not (
        best.holds and best.word == plain_letters(best.reading.text) and predictions[0].cost(best.word) < SURE_COST
    ):
        others = {reading_of(text): 0 for prediction in predictions for text in prediction.alternatives(matcher.has)}
        hypotheses += [
            each for reading in others if reading not in readings for each in _hypotheses(reading, predictions, lexicon)
        ]
    as_other_text = max(each.legibility for each in hypotheses)
    best = max(hypotheses, key=lambda each: each.score)
    hypotheses += _completions(best, lexicon, unseen_end)
    best = max(hypotheses, key=lambda each: each.score)
    scores = {each.word: each.score for each in sorted(hypotheses, key=lambda each: each.score)}
    confidence = 1 / sum(math.exp(score - best.score) for score in scores.values())
    known = lexicon.known(_spaced_like(best.reading.text, best.word)) / len(best.word)
    return Match(best.reading, best.fit, best.score - as_other_text, confidence, known)


def plain_letters(text: str) -> str:
    """Return the text's letters as plain capitals."""
    return "".join(filter(str.isalpha, letters_of(text)))


def _hypotheses(reading: Reading, predictions: Sequence[LinePrediction], lexicon: Lexicon) -> Iterator[Hypothesis]:
    """Yield the reading as the grid's closest word, and as a word that the grid lacks."""

    def legibility(word: str) -> float:
        first, *others = (_tempered_cost(prediction, word) for prediction in predictions)
        known = lexicon.known(_spaced_like(reading.text, word))
        return min(KNOWN_LETTER * known, MAX_KNOWN) - first - SECOND_OPINION * sum(others)

    if not (letters := plain_letters(reading.text)):
        return
    fit = lexicon.matcher.fit(reading)
    if fit and fit.holds:
        word = letters_of(fit.meant)
        yield Hypothesis(reading, fit, word, legibility(word), fit.rarity - fit.strain)
    if not (fit and fit.holds and letters == letters_of(fit.meant)):
        placement = max(fit.rarity - MISPRINT * _differences(fit.spelt, letters), -ABSENT) if fit else -ABSENT
        yield Hypothesis(reading, fit and fit.as_near_miss(), letters, legibility(letters), placement)


def _completions(part: Hypothesis, lexicon: Lexicon, unseen_end: float) -> Iterator[Hypothesis]:
    """Yield the better-known words that the grid goes on to spell, before or after the part."""
    if not (part.fit and part.holds and len(part.word) > 2):
        return
    text, error_probs = _spaced_like(part.reading.text, part.word), part.reading.error_probs
    known = lexicon.known(text)
    if (known == len(part.word) and unseen_end > 0) or len(text) != len(error_probs):
        return
    for before, after in lexicon.matcher.extensions(part.fit.spelt):
        whole = before + text + after
        gain = min(KNOWN_LETTER * lexicon.known(whole), MAX_KNOWN) - min(KNOWN_LETTER * known, MAX_KNOWN)
        if lexicon.known(whole) - known > len(before + after):
            case = str.upper if part.reading.text[1:].isupper() else str.lower
            unseen = (MAX_ERROR,)
            reading = Reading(
                case(before) + part.reading.text + case(after), unseen * len(before) + error_probs + unseen * len(after)
            )
            if fit := lexicon.matcher.exact_fit(reading):
                cost = unseen_end if after else UNSEEN
                yield Hypothesis(reading, fit, plain_letters(whole), part.legibility + gain - cost, part.placement)


def _tempered_cost(prediction: LinePrediction, word: str) -> float:
    """Return the recogniser's cost of the word. One that is unsure of any letter can be wholly wrong."""
    cost, sureness = prediction.cost(word), math.prod(1 - each.error_prob for each in prediction.characters)
    trust = MIN_TRUST + (MAX_TRUST - MIN_TRUST) * sureness**4
    return cost - (1 - trust) * min(max(cost - TRUSTED_COST, 0), MAX_DOUBTED_COST)


def _spaced_like(text: str, word: str) -> str:
    """Return the word with the text's spaces and punctuation, if the two have as many letters."""
    if sum(map(str.isalpha, text)) != len(word):
        return word
    letters = iter(word)
    return "".join(next(letters) if character.isalpha() else character for character in text)


def _differences(one: str, other: str) -> int:
    edits = SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
    return max(sum(max(end - start, its_end - its) for kind, start, end, its, its_end in edits if kind != "equal"), 1)
