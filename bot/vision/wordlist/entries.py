"""Cut a run's tokens into entries: the grid tells "ICE CREAM" from "ICE" beside "CREAM"."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from bot.puzzle.letters import letters_of
from bot.solver.likelihood import Fit, Matcher, Reading
from bot.vision.wordlist.ink import Run, lift
from bot.vision.wordlist.page import Page, Rect
from bot.vision.wordlist.strikes import strikes_in
from bot.vision.wordlist.tesseract import Token

SEPARATORS = ",;:•·|/"
MOST_TOKENS = 12  # in one entry; Tesseract takes widely spaced letters for words
MOST_LOOSE_TOKENS = 3  # in an entry that is only part of its run, and isn't found as read
STRUCK_DOUBT = 0.25  # the least doubt of a letter with a line through it
WIDE_GAP = 0.7  # in run heights: more than a space, except in a typewriter's font
STRONG = 3.0  # nats of evidence: few words of ordinary text have a place this good by chance
UNSURE = 0.15  # a letter with this much doubt
SHORT = 2  # letters: a bullet, a number or a tick may be read as this many
X_HEIGHT, TAIL = 0.75, 0.27  # in capital heights


@dataclass(frozen=True, eq=False)
class Entry:
    """A piece of text that may be one entry of the list."""

    run: Run
    tokens: Sequence[Token]
    reading: Reading
    fit: Fit | None
    struck: bool

    @cached_property
    def box(self) -> Rect:
        return self.run.box

    @cached_property
    def letters(self) -> str:
        if self.fit and self.fit.holds and not letters_of(self.reading.text).isdigit():
            return self.fit.spelt
        return "".join(filter(str.isalpha, letters_of(self.reading.text)))

    @property
    def lacks_letters(self) -> bool:
        """Whether more letters show than were found: a word that lost its end is still in the grid."""
        return self.run.letter_blobs > len(self.letters) + sum(
            not c.isalpha() and c not in " .,'-" for c in self.reading.text
        )

    @property
    def holds(self) -> bool:
        return self.fit is not None and self.fit.holds

    @property
    def evidence(self) -> float:
        return _worth(self.fit)

    @property
    def is_sure(self) -> bool:
        """Whether Tesseract had little doubt of any letter."""
        doubts = [doubt for c, doubt in zip(self.reading.text, self.reading.doubts, strict=True) if c.isalnum()]
        return max(doubts, default=1) < UNSURE

    @property
    def is_guess(self) -> bool:
        """Whether its place rests on little: another word fits nearly as well, or a short word was barely legible."""
        if self.fit is None or self.fit.exact:
            return self.lacks_letters or (self.evidence < STRONG and not self.is_sure)
        return self.fit.lead < STRONG or self.evidence < STRONG or self.lacks_letters

    @cached_property
    def case(self) -> str:
        """Upper, title or lower, going by the letters whose two cases differ in more than size."""
        letters = [c for c in self.reading.text if c.isalpha()]
        telling = [c for c in letters[1:] if c.lower() not in "cosuvwxzilkp"] or letters[1:]
        if sum(map(str.isupper, telling)) * 2 > len(telling):
            return "upper"
        return "title" if letters and letters[0].isupper() else "lower"

    @cached_property
    def size(self) -> float:
        """The height of its font's capitals, in pixels."""
        text = self.reading.text
        is_tall = not text or any(c.isupper() or c.isdigit() or c in "bdfhijklt" or not c.isascii() for c in text)
        tail = max((TAIL if c in "gjpqy" else TAIL / 1.6 for c in text if c in "gjpqy,;Q"), default=0)
        return self.box.height / ((1 if is_tall else X_HEIGHT) + tail)

    @cached_property
    def spread(self) -> float:
        """The width of a usual letter, in pixels: a size that a speck above or a clipped foot leaves alone."""
        widths = [
            0.5 if c in "Iijlftr .,'-" else 1.4 if c in "MWmw" else 1.15 if c.isupper() else 1
            for c in self.reading.text
        ]
        return self.box.width / max(sum(widths), 1)


def entries_of(run: Run, tokens: Sequence[Token], matcher: Matcher, page: Page) -> list[Entry]:
    strikes = [(run.box.left + strike.left, run.box.left + strike.right) for strike in strikes_in(run)]
    if not tokens:
        return [Entry(run, (), Reading("", ()), None, bool(strikes))]
    struck = [_is_struck(token, strikes) for token in tokens]
    readings = [token.reading.doubted(STRUCK_DOUBT * line) for token, line in zip(tokens, struck, strict=True)]
    parted = [_parts(one, other, run, strikes) for one, other in pairwise(tokens)]
    entries = []
    for start, end, fit in _merged(_best_cuts(readings, parted, matcher), readings, parted):
        left = run.box.left if start == 0 else _cut(run, tokens[start - 1], tokens[start])
        right = run.box.right if end == len(tokens) else _cut(run, tokens[end - 1], tokens[end])
        box = run.box._replace(left=left, right=right)
        part = run if box == run.box or box.width < 2 else lift(page.pixels, box) or run
        entries.append(
            Entry(
                part,
                tokens[start:end],
                Reading.joined(readings[start:end]),
                fit,
                sum(struck[start:end]) * 2 >= end - start,
            )
        )
    return entries


def _is_struck(token: Token, strikes: list[tuple[int, int]]) -> bool:
    """A few letters that touch make no line through a whole word."""
    return sum(max(min(right, token.right) - max(left, token.left), 0) for left, right in strikes) > 0.7 * (
        token.right - token.left
    )


Piece = tuple[int, int, Fit | None]  # the first token, the one after the last, and their place


def _best_cuts(readings: list[Reading], parted: list[bool], matcher: Matcher) -> list[Piece]:
    """The cuts that leave the most evidence."""
    whole = matcher.exact_fit(Reading.joined(readings))
    if whole and len(whole.spelt) > 1 and not any(parted):
        return [(0, len(readings), whole)]
    has_letters = [bool(reading.letters(matcher.alphabet)) for reading in readings]
    best: list[tuple[float, list[Piece]]] = [(0.0, [])]
    for end in range(1, len(readings) + 1):
        options = [(best[-1][0], [*best[-1][1], (end - 1, end, None)])]
        for start in range(max(0, end - MOST_TOKENS), end):
            if not (has_letters[start] and has_letters[end - 1]):
                continue
            if any(parted[start : end - 1]) and min(len(reading.text) for reading in readings[start:end]) > SHORT:
                continue  # words can lie end to end by chance: only the list's other gaps can tell
            reading = Reading.joined(readings[start:end])
            is_loose = end - start == len(readings) or (
                end - start <= MOST_LOOSE_TOKENS and not any(parted[start : end - 1])
            )
            fit = matcher.fit(reading) if is_loose else matcher.exact_fit(reading)
            if fit and len(fit.spelt) > 1 and (fit.exact or not _has_loose_end(readings[start:end])):
                options.append((best[start][0] + _worth(fit), [*best[start][1], (start, end, fit)]))
        best.append(max(options, key=lambda option: option[0]))
    return best[-1][1]


def _has_loose_end(readings: list[Reading]) -> bool:
    """Whether several tokens begin with a bullet or a number, or end in one, which a fit would bend into letters."""
    first, last = readings[0].text, readings[-1].text
    begins_well = any(c.isalpha() or c in "'’" for c in first)
    return len(readings) > 1 and (not begins_well or any(map(str.isdigit, last)) > any(map(str.isalpha, last)))


def _merged(pieces: list[Piece], readings: list[Reading], parted: list[bool]) -> list[Piece]:
    """Drop bullets and numbers, and keep a sentence whole though one of its words is in the grid."""
    clauses: list[list[Piece]] = []
    for piece in pieces:
        if not clauses or parted[piece[0] - 1]:
            clauses.append([])
        clauses[-1].append(piece)
    kept: list[Piece] = []
    for clause in clauses:
        lengths = [sum(map(str.isalpha, Reading.joined(readings[start:end]).text)) for start, end, _ in clause]
        words = [piece for piece, length in zip(clause, lengths, strict=True) if length > SHORT]
        found = [fit for *_, fit in words if fit and fit.holds]
        if words and (len(found) == len(words) or sum(_worth(fit) > STRONG for fit in found) >= max(2, len(words) / 2)):
            kept += [piece for piece in clause if piece in words or (piece[2] and len(words) > 1)]
        elif len(clause) == 1 or (len(words) == 1 and words[0][2]):
            kept += words or clause
        else:
            first = next((piece for piece, length in zip(clause, lengths, strict=True) if length), clause[0])
            kept.append((first[0], clause[-1][1], None))
    return kept


def _worth(fit: Fit | None) -> float:
    """A fit's evidence; a short word is worth a little, though chance would have put it there too."""
    return max(fit.evidence, 0.1 * len(fit.sources) if fit.holds else 0.05) if fit else 0.0


def _parts(one: Token, other: Token, run: Run, strikes: list[tuple[int, int]]) -> bool:
    is_one_line = any(left < one.right - 2 and other.left + 2 < right for left, right in strikes)
    return one.reading.text[-1] in SEPARATORS or (
        other.left - one.right > WIDE_GAP * run.box.height and not is_one_line
    )


def _cut(run: Run, one: Token, other: Token) -> int:
    """The middle of the gap between two tokens; Tesseract's own boxes are often a letter off."""
    about = (one.right + other.left) / 2 - run.box.left
    gaps = [(end, start) for (_, end), (start, _) in pairwise(run.blobs)]
    left, right = max(gaps, key=lambda gap: gap[1] - gap[0] - abs(sum(gap) / 2 - about) / 4, default=(0, 0))
    middle = (left + right) / 2
    return run.box.left + round(middle if abs(middle - about) < 2 * run.box.height else about)
