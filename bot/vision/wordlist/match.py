"""Cut each line into candidates, and match those to the grid. The grid tells "ICE CREAM" from "ICE" beside "CREAM"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.solver.likelihood import Reading
from bot.vision.wordlist.candidate import MAX_SHORT_LETTERS, Candidate
from bot.vision.wordlist.foreground import TextLine, extract_foreground
from bot.vision.wordlist.hypotheses import UNSEEN_COST, Lexicon, Match, match_text, plain_letters
from bot.vision.wordlist.pairs import BoxPairs
from bot.vision.wordlist.recognise import LinePrediction, reading_of
from bot.vision.wordlist.rectify import Page
from bot.vision.wordlist.strikes import find_strikes

SEPARATORS = ",;:•·|/"
BULLET_LETTERS = "OoDQ0"  # what a round or square bullet is read as
MAX_BULLET_ASPECT, MIN_BULLETS = 1.3, 3  # of its width to its height; and alike in one column
ENTRY_NUMBER = re.compile(r"[\dIl][\dIlO]?[.)]")  # such as "12.", with the usual misreadings
WIDE_GAP = 0.7  # in line heights: more than a space, except in a typewriter's font
BULLET_COST = 4.0  # nats against a first letter being a bullet, or in favour in a list that has such bullets
MIN_EVIDENCE = 3.0  # nats: few words of ordinary text have a place this good by chance
MAX_WORDS = 4  # in an entry


class LineWord(NamedTuple):
    """What stands between two spaces, with its edges in the page."""

    reading: Reading
    left: float
    right: float


class Piece(NamedTuple):
    """A part of a line that may be one entry, with its edges in the page."""

    left: float
    right: float
    match: Match


def match_lines(
    page: Page, lines: Sequence[TextLine], predictions: Sequence[Sequence[LinePrediction]], lexicon: Lexicon
) -> list[Candidate]:
    """Return the candidates on the lines. `predictions` has those of every recogniser for each line."""
    has_letter_bullets = _has_letter_bullets([reading_of(first.characters).text for first, *_ in predictions], lexicon)
    candidates = []
    for line, its_predictions in zip(lines, predictions, strict=True):
        is_clipped = not page.shows(line.box._replace(right=line.box.right + line.box.height))
        pieces = _LineCutter(line, its_predictions, lexicon, has_letter_bullets, is_clipped).pieces()
        candidates += [_candidate(page, line, piece) for piece in pieces]
    return _without_bullet_columns(_without_overlaps(candidates))


@dataclass(frozen=True)
class _LineCutter:
    line: TextLine
    predictions: Sequence[LinePrediction]
    lexicon: Lexicon
    has_letter_bullets: bool
    is_clipped: bool  # by the picture's right edge

    def pieces(self) -> Iterator[Piece]:
        words = list(self._words())
        if not words:
            yield self._piece(self.line.box.left, self.line.box.right)
        is_heading = bool(words) and words[-1].reading.text.endswith(":")  # its commas part no entries
        start = 0
        for end, (word, following) in enumerate(pairwise([*words, None]), 1):
            if word and (not following or (self._are_separate(word, following) and not is_heading)):
                yield from self._cut(words[start:end])
                start = end

    def _words(self) -> Iterator[LineWord]:
        groups = groupby(self.predictions[0].characters, lambda character: character.text == " ")
        words = [list(characters) for is_space, characters in groups if not is_space]
        gaps = (edge for one, other in pairwise(words) for edge in self._gap(one[-1].x, other[0].x))
        edges = [self.line.box.left, *gaps, self.line.box.right]
        return (LineWord(reading_of(word), *edges[2 * n : 2 * n + 2]) for n, word in enumerate(words))

    def _gap(self, start: float, end: float) -> tuple[float, float]:
        """Return the edges of the widest gap between two characters."""
        slack = 0.3 * self.line.box.height
        gaps = ((left, right) for (_, left), (right, _) in pairwise(self.line.blobs))
        between = [gap for gap in gaps if start - slack < gap[0] and gap[1] < end + slack]
        left, right = max(between, key=lambda gap: gap[1] - gap[0], default=((start + end) / 2, (start + end) / 2))
        return max(left, start), min(right, end)

    def _are_separate(self, one: LineWord, other: LineWord) -> bool:
        """Whether the two words are in different entries. Widely spaced letters and initials are not."""
        is_wide = other.left - one.right > WIDE_GAP * self.line.box.height
        return one.reading.text[-1] in SEPARATORS or (
            is_wide and min(map(_letter_count, (one, other))) > MAX_SHORT_LETTERS
        )

    def _cut(self, words: Sequence[LineWord]) -> list[Piece]:
        """Return the words as one piece, or as several where most of those are in the grid by themselves."""
        whole = self._without_bullet(words)
        if len(words) == 1 or self.lexicon.matcher.has(plain_letters(_joined(words).text)):
            return [whole]
        groups = [group for group in self._best_groups(words) if sum(map(_letter_count, group)) > MAX_SHORT_LETTERS]
        fits = [self.lexicon.matcher.exact_fit(_joined(group)) for group in groups]
        strong = sum(fit.evidence > MIN_EVIDENCE for fit in fits if fit)
        if len(groups) < 2 or (len(groups) > MAX_WORDS and not all(fits) and strong < len(groups) / 4):
            return [whole]  # prose is not worth matching word by word
        pieces = [self._piece(group[0].left, group[-1].right) for group in groups]
        strong = sum(piece.match.holds and piece.match.evidence > MIN_EVIDENCE for piece in pieces)
        are_entries = all(piece.match.holds for piece in pieces) or strong >= 2
        return (
            pieces if are_entries and sum(piece.match.evidence for piece in pieces) > whole.match.evidence else [whole]
        )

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
        """Return the words as one piece, less a number, a bullet or an icon before them and a tick after."""
        while len(words) > 1 and not _letter_count(words[0]):
            words = words[1:]
        while len(words) > 1 and not any(map(str.isalnum, words[-1].reading.text)):
            words = words[:-1]
        first, right = words[0], words[-1].right
        whole = self._piece(first.left, right)
        text = first.reading.text
        is_bullet_letter = text[0] in BULLET_LETTERS
        is_number = bool(ENTRY_NUMBER.fullmatch(text))
        if len(words) > 1 and (is_number or _letter_count(first) == 1) and _letter_count(words[1]) > 1:
            start = words[1].left
            cost = -BULLET_COST * (is_number or (is_bullet_letter and self.has_letter_bullets))
        elif (is_bullet_letter or not text[0].isalpha()) and len(text) > MAX_SHORT_LETTERS + 1:
            bullet, letter, *_ = self.predictions[0].between(first.left - 2, right).characters[:2] or (None, None)
            start = self._gap(bullet.x, letter.x)[1] if bullet and letter else first.left
            cost = BULLET_COST * (-1 if self.has_letter_bullets else 1) * is_bullet_letter
        else:
            return whole
        rest = self._piece(start, right)
        return rest if _match_score(rest.match) - cost > _match_score(whole.match) else whole

    def _piece(self, left: float, right: float) -> Piece:
        box, margin = self.line.box, 0.15 * self.line.box.height
        start, end = left - margin if left > box.left else -1e9, right + margin if right < box.right else 1e9
        parts = [prediction.between(start, end) for prediction in self.predictions]
        unseen_end_cost = -UNSEEN_COST / 2 if self.is_clipped and right >= box.right else UNSEEN_COST
        return Piece(left, right, match_text(parts, self.lexicon, unseen_end_cost))


def _match_score(match: Match) -> float:
    return match.evidence + BULLET_COST * match.known


def _letter_count(word: LineWord) -> int:
    return len(plain_letters(word.reading.text))


def _joined(words: Sequence[LineWord]) -> Reading:
    return Reading.joined([word.reading for word in words])


def _has_letter_bullets(texts: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether several lines are in the grid only without a first letter that looks like a bullet."""
    words = [plain_letters(text) for text in texts if text[:1] in BULLET_LETTERS]
    return sum(len(word) > 4 and lexicon.matcher.has(word[1:]) and not lexicon.matcher.has(word) for word in words) > 1


def _candidate(page: Page, line: TextLine, piece: Piece) -> Candidate:
    box = line.box._replace(left=round(piece.left), right=round(piece.right))
    part = line if box == line.box or box.width < 2 else extract_foreground(page.pixels, box) or line
    strikes = find_strikes(part.foreground)
    strike = None
    if sum(each.right - each.left for each in strikes) > 0.7 * part.box.width:
        strike = max(strikes, key=lambda each: each.right - each.left)
    return Candidate(
        piece.match,
        part.box,
        part.colour,
        part.background,
        part.stroke_width,
        part.clarity,
        strike,
        part.raised_marks,
    )


def _without_bullet_columns(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return the candidates, less the square ones that are repeated down a column. Each may read as other letters."""
    squares = [each for each in candidates if each.box.width <= MAX_BULLET_ASPECT * each.box.height]
    pairs = BoxPairs([each.box for each in squares], [each.box for each in squares])
    copies = ((pairs.offsets.max(axis=0) <= 1) & (pairs.max_height - pairs.min_height <= 1)).sum(axis=1)
    bullets = {each for each, count in zip(squares, copies, strict=True) if count >= MIN_BULLETS}
    return [each for each in candidates if each not in bullets]


def _without_overlaps(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return the best of each set of candidates that were cut from one spot."""
    kept: list[Candidate] = []
    for each in sorted(candidates, key=lambda each: (-max(_match_score(each.match), 0), each.error_prob)):
        if not any(
            max(each.box.gaps(k.box)) < -0.75 * min(each.box.height, k.box.height, each.box.width, k.box.width)
            for k in kept
        ):
            kept.append(each)
    return kept
