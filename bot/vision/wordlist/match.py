"""Cut each line into candidates, and match those to the grid. The grid tells "ICE CREAM" from "ICE" beside "CREAM"."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from bot.solver.likelihood import Reading
from bot.vision.rect import Rect
from bot.vision.text.line import TextLine
from bot.vision.text.page import Page
from bot.vision.text.prediction import Character, LinePrediction, reading_of
from bot.vision.text.strikes import find_strikes
from bot.vision.wordlist.candidate import MAX_SHORT_LETTERS, Candidate
from bot.vision.wordlist.hypotheses import UNSEEN_COST, Lexicon, Match, match_text, plain_letters

SEPARATORS = ",;:•·|/—"
OPENING, CLOSING = "([{", re.compile(r"[)\]}]")
BULLET = re.compile(r"[\dIl][\dIlO]?[.)]|[Oo]")  # a number such as "12.", with the usual misreadings, or a ring
MIN_SPACE, WIDE_GAP = 0.4, 0.7  # in line heights. A wide gap is more than a space, except in a typewriter's font
BULLET_COST = 2.0  # nats against a letter that stands apart at either end being a bullet or a tick
BULLET_BONUS = 4.0  # nats in favour of a bullet that stands in a column of bullets, or reads as one
MIN_READ_SHARE = 0.6  # The first prediction must have this share of the letters that the fullest one has.
KNOWN_BONUS = 4.0  # nats for a piece that is all words of the dictionary
MIN_EVIDENCE = 3.0  # nats: few words of ordinary text have a place this good by chance
MAX_WORDS = 4  # in an entry


class LineWord(NamedTuple):
    """What stands between two spaces."""

    reading: Reading
    left: float  # of its strokes, in the page
    right: float
    start: float  # of its share of the line, which holds its characters' middles
    end: float


class Piece(NamedTuple):
    """A part of a line that may be one entry, with its edges in the page."""

    left: float
    right: float
    match: Match


def match_line(
    page: Page,
    line: TextLine,
    predictions: Sequence[LinePrediction],
    bullet_space: tuple[int, int] | None,
    lexicon: Lexicon,
) -> list[Candidate]:
    """Return the candidates on the line. The first prediction gives the words, unless it has missed many letters."""
    most = max(map(_sure_letter_count, predictions))
    predictions = sorted(predictions, key=lambda each: _sure_letter_count(each) < MIN_READ_SHARE * most)
    is_clipped = not page.shows(line.box._replace(right=line.box.right + line.box.height))
    pieces = _LineCutter(line, predictions, lexicon, bullet_space, is_clipped).pieces()
    return [_candidate(line, piece) for piece in pieces]


def _sure_letter_count(prediction: LinePrediction) -> float:
    return sum(1 - each.error_prob for each in prediction.characters if each.text.isalnum())


@dataclass(frozen=True)
class _LineCutter:
    line: TextLine
    predictions: Sequence[LinePrediction]
    lexicon: Lexicon
    bullet_space: tuple[int, int] | None
    is_clipped: bool  # by the picture's right edge

    def pieces(self) -> Iterator[Piece]:
        words = self._words()
        if not any(map(str.isalnum, _joined(words).text)):
            yield self._piece([LineWord(Reading("", ()), self.line.box.left, self.line.box.right, -math.inf, math.inf)])
        is_heading = bool(words) and words[-1].reading.text.endswith(":")  # A heading's commas separate nothing.
        for phrase in self._without_notes(words):
            start = 0
            for end, (word, following) in enumerate(pairwise([*phrase, None]), 1):
                if word and (not following or (self._are_separate(word, following) and not is_heading)):
                    if any(map(str.isalnum, _joined(phrase[start:end]).text)):
                        yield from self._cut(phrase[start:end])
                    start = end

    def _words(self) -> list[LineWord]:
        """Return the line's words. A recogniser may leave a space out, and a list may have none after its commas."""
        words: list[list[Character]] = [[]]
        for before, character in pairwise([None, *self.predictions[0].characters]):
            if before and character and self._is_break(before, character):
                words.append([])
            if character and character.text != " ":
                words[-1].append(character)
        words = [word for word in words if word]
        if self.bullet_space and words and words[0][0].x > self.bullet_space[0]:  # the bullet was passed over
            words.insert(0, [Character("•", (self.line.box.left + self.bullet_space[0]) / 2, 0)])
        gaps = (edge for one, other in pairwise(words) for edge in self._gap(one[-1].x, other[0].x))
        edges = [self.line.box.left, *gaps, self.line.box.right]
        cuts = [-math.inf, *((one[-1].x + other[0].x) / 2 for one, other in pairwise(words)), math.inf]
        return [LineWord(reading_of(word), *edges[2 * n : 2 * n + 2], *cuts[n : n + 2]) for n, word in enumerate(words)]

    def _is_break(self, one: Character, other: Character) -> bool:
        if one.text in f" {SEPARATORS}" or other.text in OPENING:
            return True
        return any(one.x < (left + right) / 2 < other.x for left, right in self._spaces)

    @cached_property
    def _spaces(self) -> list[tuple[int, int]]:
        """The gaps that are clearly wider than those between the line's letters."""
        gaps = [(left, right) for (_, left), (right, _) in pairwise(self.line.blobs)]
        usual = median(right - left for left, right in gaps) if gaps else 0
        widest = usual + MIN_SPACE * self.line.box.height
        return [gap for gap in gaps if gap[1] - gap[0] > widest or gap == self.bullet_space]

    def _without_notes(self, words: Sequence[LineWord]) -> Iterator[list[LineWord]]:
        """Yield the runs of words between the notes in brackets. A note that the grid spells with its entry stays."""
        phrase: list[LineWord] = []
        note: list[LineWord] = []
        for number, word in enumerate(words):
            is_note = bool(note) or (word.reading.text[0] in OPENING and any(map(_letter_count, phrase)))
            (note if is_note else phrase).append(word)
            is_closed = any(CLOSING.search(each.reading.text) for each in words[number:])
            ends_note = CLOSING.search(word.reading.text) if is_closed else word.reading.text[-1] in SEPARATORS
            if note and (ends_note or word is words[-1]):
                is_spelt = any(map(_letter_count, note)) and self._is_in_grid([phrase[-1], *note])
                yield phrase + note if is_spelt else phrase
                phrase, note = [], []
        yield phrase

    def _is_in_grid(self, words: Sequence[LineWord]) -> bool:
        return self.lexicon.matcher.has(plain_letters(_joined(words).text))

    def _gap(self, start: float, end: float) -> tuple[float, float]:
        """Return the edges of the widest gap between two characters. The characters' places are only rough."""
        slack = 0.3 * self.line.box.height
        gaps = ((left, right) for (_, left), (right, _) in pairwise(self.line.blobs))
        between = [(left, right) for left, right in gaps if start - slack < (left + right) / 2 < end + slack]
        left, right = max(between, key=lambda gap: gap[1] - gap[0], default=((start + end) / 2, (start + end) / 2))
        return min(max(left, start), right), max(min(right, end), left)

    def _are_separate(self, one: LineWord, other: LineWord) -> bool:
        """Whether the two words are in different entries. Widely spaced letters and initials are not."""
        return one.reading.text[-1] in SEPARATORS or (
            self._stand_apart(one, other) and min(map(_letter_count, (one, other))) > MAX_SHORT_LETTERS
        )

    def _stand_apart(self, one: LineWord, other: LineWord) -> bool:
        return other.left - one.right > WIDE_GAP * self.line.box.height

    def _cut(self, words: Sequence[LineWord]) -> list[Piece]:
        """Return the words as one piece, or as several where most of those are in the grid by themselves."""
        whole = self._without_bullet(words)
        if len(words) == 1 or self._is_in_grid(words):
            return [whole]
        groups = [group for group in self._best_groups(words) if self._may_be_entry(group)]
        fits = [self.lexicon.matcher.exact_fit(_joined(group)) for group in groups]
        strong = sum(fit.evidence > MIN_EVIDENCE for fit in fits if fit)
        if len(groups) < 2 or (len(groups) > MAX_WORDS and not all(fits) and strong < len(groups) / 4):
            return [whole]  # prose is not worth matching word by word
        pieces = [self._piece(group) for group in groups]
        strong = sum(piece.match.is_match and piece.match.evidence > MIN_EVIDENCE for piece in pieces)
        are_entries = all(piece.match.is_match for piece in pieces) or strong >= 2
        stand_apart = all(self._stand_apart(one[-1], other[0]) for one, other in pairwise(groups))
        are_likelier = stand_apart or sum(piece.match.evidence for piece in pieces) > whole.match.evidence
        return pieces if are_entries and are_likelier else [whole]

    def _may_be_entry(self, words: Sequence[LineWord]) -> bool:
        count = sum(map(_letter_count, words))
        return count > MAX_SHORT_LETTERS or (count == MAX_SHORT_LETTERS and self._is_in_grid(words))

    def _best_groups(self, words: Sequence[LineWord]) -> list[Sequence[LineWord]]:
        """Return the words in the groups that put the most letters in the grid, in the fewest places."""
        best: list[tuple[float, list[Sequence[LineWord]]]] = [(0.0, [])]
        for end in range(1, len(words) + 1):
            options = []
            for start in reversed(range(max(end - MAX_WORDS, 0), end)):
                fit = self.lexicon.matcher.exact_fit(_joined(words[start:end]))
                if fit or start == end - 1:
                    options.append(
                        (best[start][0] + (max(fit.evidence, 0) if fit else 0), [*best[start][1], words[start:end]])
                    )
            best.append(max(options, key=lambda option: option[0]))
        return best[-1][1]

    def _without_bullet(self, words: Sequence[LineWord]) -> Piece:
        """Return the words as one piece, less a number or a bullet before them, and a tick or a count after."""
        while len(words) > 1 and not _letter_count(words[0]):
            words = words[1:]
        while len(words) > 1 and not any(map(str.isalnum, words[-1].reading.text)):
            words = words[:-1]
        starts, ends = {0: 0.0}, {len(words): 0.0}  # each with its cost
        if len(words) > 1 and (self._ends_at_bullet_space(words[0]) or BULLET.fullmatch(words[0].reading.text)):
            starts[1] = -BULLET_BONUS
        elif len(words) > 1 and _letter_count(words[0]) == 1 and _letter_count(words[1]) > 1:
            starts[1] = BULLET_COST
        if len(words) > 1 and _letter_count(words[-1]) <= 1 and _letter_count(words[-2]) > 1:
            ends[len(words) - 1] = BULLET_COST
        options = [(self._piece(words[a:b]), starts[a] + ends[b]) for a in starts for b in ends if a < b]
        return max(options, key=lambda option: _match_score(option[0].match) - option[1])[0]

    def _ends_at_bullet_space(self, word: LineWord) -> bool:
        left, right = self.bullet_space or (0, 0)
        return word.left < left and word.right <= right and _letter_count(word) <= MAX_SHORT_LETTERS

    def _piece(self, words: Sequence[LineWord]) -> Piece:
        parts = [prediction.between(words[0].start, words[-1].end) for prediction in self.predictions]
        unseen_end_cost = -UNSEEN_COST / 2 if self.is_clipped and words[-1].end == math.inf else UNSEEN_COST
        return Piece(words[0].left, words[-1].right, match_text(parts, self.lexicon, unseen_end_cost))


def _match_score(match: Match) -> float:
    return match.evidence + KNOWN_BONUS * match.known


def _letter_count(word: LineWord) -> int:
    return len(plain_letters(word.reading.text))


def _joined(words: Sequence[LineWord]) -> Reading:
    return Reading.joined([word.reading for word in words])


def _candidate(line: TextLine, piece: Piece) -> Candidate:
    part = line.between(round(piece.left), round(piece.right))
    strikes = find_strikes(part.shades)
    strike = None
    if sum(each.right - each.left for each in strikes) > 0.7 * part.box.width:
        strike = max(strikes, key=lambda each: each.right - each.left)
    looks = part.colour, part.background, part.stroke_width, part.clarity
    return Candidate(piece.match, part.box, *looks, strike, line.detection.prob, part.surroundings)


def without_overlaps(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return the best of each set of candidates that were cut from one spot."""
    kept: list[Candidate] = []
    for each in sorted(candidates, key=lambda each: (-max(_match_score(each.match), 0), each.error_prob)):
        if not any(_share_a_spot(each.box, other.box) for other in kept):
            kept.append(each)
    return kept


def _share_a_spot(one: Rect, other: Rect) -> bool:
    """Whether two boxes share more than an end. Two neighbours may both take in the edge of a chip between them."""
    across, down = one.gaps(other)
    if max(across, down) >= 0:
        return False
    width, height = min(one.width, other.width), min(one.height, other.height)
    return -down > 0.75 * min(width, height) and -across > 0.75 * min(width, 2 * height)
