"""Cut a run's tokens into entries: the grid tells "ICE CREAM" from "ICE" beside "CREAM"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.solver.likelihood import Fit, Matcher, Reading
from bot.vision.wordlist.entries import SHORT, STRONG, Entry, worth
from bot.vision.wordlist.ink import Run, lift
from bot.vision.wordlist.page import Page
from bot.vision.wordlist.strikes import strikes_in
from bot.vision.wordlist.tesseract import Token

SEPARATORS = ",;:•·|/"
RINGS = ("O", "o")  # alone before a word, this is a bullet or a box to tick
MOST_TOKENS = 12  # in one entry; Tesseract takes widely spaced letters for words
MOST_LOOSE_TOKENS = 3  # in an entry that is only part of its run, and isn't found as read
STRUCK_DOUBT = 0.25  # the least doubt of a letter with a line through it
NO_GAP = 0.13  # in run heights: less than any space
WIDE_GAP = 0.7  # in run heights: more than a space, except in a typewriter's font


def entries_of(run: Run, tokens: Sequence[Token], matcher: Matcher, page: Page) -> list[Entry]:
    strikes = [(run.box.left + strike.left, run.box.left + strike.right) for strike in strikes_in(run)]
    if not tokens:
        return [Entry(run, (), Reading("", ()), None, bool(strikes))]
    if len(tokens) > 1 and tokens[0].reading.text in RINGS and len(tokens[1].reading.text) > SHORT:
        tokens = tokens[1:]
    tokens = _fused([_single(token, run) for token in tokens], run)
    struck = [_is_struck(token, strikes) for token in tokens]
    readings = [token.reading.doubted(STRUCK_DOUBT * line) for token, line in zip(tokens, struck, strict=True)]
    parted = [_parts(one, other, run, strikes) for one, other in pairwise(tokens)]
    entries = []
    for start, end, fit in _merged(_best_cuts(readings, parted, matcher), readings, parted):
        left = run.box.left if start == 0 else _gap(run, tokens[start - 1], tokens[start])[0]
        right = run.box.right if end == len(tokens) else _gap(run, tokens[end - 1], tokens[end])[0]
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


def _single(token: Token, run: Run) -> Token:
    """Tesseract reads a lone letter whose cases look alike as both: "Cc"."""
    text = token.reading.text
    if len(text) == 2 and text[0] == text[1].swapcase() != text[1] and token.right - token.left < 1.2 * run.box.height:
        return replace(token, reading=Reading(text[0].upper(), token.reading.doubts[:1]))
    return token


def _fused(tokens: list[Token], run: Run) -> list[Token]:
    """Where Tesseract puts a space before a word's last letters, or after its first, and the ink has none."""
    fused = tokens[:1]
    for token in tokens[1:]:
        last = fused[-1]
        texts = last.reading.text, token.reading.text
        if (
            min(map(len, texts)) <= SHORT
            and "".join(texts).isalpha()
            and _gap(run, last, token)[1] < NO_GAP * run.box.height
        ):
            fused[-1] = Token(
                Reading("".join(texts), last.reading.doubts + token.reading.doubts), last.left, token.right
            )
        else:
            fused.append(token)
    return fused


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
                options.append((best[start][0] + worth(fit), [*best[start][1], (start, end, fit)]))
        best.append(max(options, key=lambda option: option[0]))
    return best[-1][1]


def _has_loose_end(readings: list[Reading]) -> bool:
    """Whether several tokens begin with a bullet or a number, or end in one, which a fit would bend into letters."""
    if len(readings) > SHORT and all(len(reading.text) == 1 and reading.text.isalnum() for reading in readings):
        return False  # widely spaced letters, of which an O is often read as 0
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
        lengths = [_length(Reading.joined(readings[start:end]).text) for start, end, _ in clause]
        words = [piece for piece, length in zip(clause, lengths, strict=True) if length > SHORT]
        has_initials = lengths[0] > 0 and readings[clause[0][0]].text.endswith(".")
        found = [fit for *_, fit in words if fit and fit.holds]
        if words and (len(found) == len(words) or sum(worth(fit) > STRONG for fit in found) >= max(2, len(words) / 2)):
            kept += [piece for piece in clause if piece in words or (piece[2] and len(words) > 1)]
        elif len(clause) == 1 or (len(words) == 1 and words[0][2] and not has_initials):
            kept += words or clause
        else:
            first = next((piece for piece, length in zip(clause, lengths, strict=True) if length), clause[0])
            kept.append((first[0], clause[-1][1], None))
    return kept


def _length(text: str) -> int:
    """From its first letter to its last: an accented letter between them may have been read as a digit or a sign."""
    letters = [index for index, character in enumerate(text) if character.isalpha()]
    return letters[-1] - letters[0] + 1 if letters else 0


def _parts(one: Token, other: Token, run: Run, strikes: list[tuple[int, int]]) -> bool:
    is_one_line = any(left < one.right - 2 and other.left + 2 < right for left, right in strikes)
    return one.reading.text[-1] in SEPARATORS or (
        other.left - one.right > WIDE_GAP * run.box.height and not is_one_line
    )


def _gap(run: Run, one: Token, other: Token) -> tuple[int, int]:
    """The middle and the width of the gap between two tokens; Tesseract's own boxes are often a letter off."""
    about = (one.right + other.left) / 2 - run.box.left
    gaps = [((end + start) / 2, start - end) for (_, end), (start, _) in pairwise(run.blobs)]
    near = [gap for gap in gaps if abs(gap[0] - about) < 2 * run.box.height]
    middle, width = max(near, key=lambda gap: gap[1] - abs(gap[0] - about) / 4, default=(about, 0))
    return run.box.left + round(middle), width
