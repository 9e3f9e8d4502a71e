"""Tells what each line of a typed puzzle could be, on its own."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.errors import BadInput
from bot.puzzle.limits import MAX_SIDE, MAX_WORDS

DIVIDER = "///"
MAX_LINES = 2 * (MAX_WORDS + 2 * MAX_SIDE)  # the largest puzzle, ruled and double-spaced
MAX_CHARACTERS = 12 * MAX_SIDE**2  # eight for each cell of a ruled table, and room for the words
SHORT_ROW = 5  # tiles: a line with no more may be a word, such as "A B C"
TOO_LARGE = f"The grid is larger than the limit of {MAX_SIDE:,}×{MAX_SIDE:,}."
NO_GRID = f"There is no grid in it. Type the grid's rows, a line {DIVIDER}, then a word a line."
MAX_ROW_CHARACTERS = 20 * MAX_SIDE  # a longer line can only be words
HOLES = "._*#-·"
_HOLES_AS_LETTERS = str.maketrans(dict.fromkeys(HOLES, "X"))
_BARS = "|│║┃"
_DELIMITER = re.compile(f"[,;\t{_BARS}]")
_RULE = re.compile(r"[-=+~:| \u2013\u2014\u2500-\u257f]+|\*{3,}|_{3,}")
_NUMBERS = re.compile(r"(?:(?:size|grid|rows|words)\W*)?\d[\d\s,;|x×]*", re.IGNORECASE)
ROW_NUMBER = re.compile(r"\s*(?:row )?\(?(\d{1,4})[.):]?\s+", re.IGNORECASE)
_PADDING = " \t\xa0,;\"'"  # what a spreadsheet leaves round a line that fills only its first cell


class Kind(Enum):
    BLANK = auto()
    DIVIDER = auto()
    RULE = auto()  # dashes, or the ruling of a table
    NUMBERS = auto()  # the grid's size, the count of words, or the numbers of the columns
    COMMENT = auto()
    SPLIT = auto()  # tiles with something between them: surely a row
    PACKED = auto()  # letters with nothing between them: a row or a word
    TEXT = auto()  # a title, a phrase, or several words


class Line(NamedTuple):
    number: int  # from 1
    text: str
    kind: Kind
    tiles: Sequence[str] = ()  # as typed, with "" for an empty field. A spoilt row has none

    @property
    def bare(self) -> str:
        return self.text.strip(_PADDING)


Block = list[Line]  # lines with no gap between them


def read_lines(text: str) -> list[Line]:
    """Classify each line. Raises BadInput once the text is plainly past the limits; the exact checks come later."""
    text = text.replace("\r\r\n", "\n")
    if len(text) > MAX_CHARACTERS or max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise BadInput(f"It is too long: the limits are a grid of {MAX_SIDE:,}×{MAX_SIDE:,} and {MAX_WORDS:,} words.")
    lines, long_rows = [], 0
    for number, line in enumerate(text.splitlines(), 1):
        lines.append(read := read_line(number, line))
        if read.kind is Kind.SPLIT and len(read.tiles) > SHORT_ROW:
            long_rows += 1
            if max(long_rows, len(read.tiles)) > MAX_SIDE + SHORT_ROW:
                raise BadInput(TOO_LARGE)
    return lines


def read_line(number: int, text: str) -> Line:
    bare = text.strip().strip(_PADDING)
    if bare.isalpha() and not _DELIMITER.search(text):  # most lines of a long file
        return Line(number, text, Kind.PACKED, bare)
    if not bare or re.fullmatch(r"sep=.?", bare):  # Excel's hint at the delimiter
        return Line(number, "", Kind.BLANK)
    if len(bare) >= len(DIVIDER) and not bare.strip("/"):
        return Line(number, text, Kind.DIVIDER)
    if _RULE.fullmatch(bare):
        return Line(number, text, Kind.RULE)
    if _NUMBERS.fullmatch(bare.strip(_BARS + " ")):
        return Line(number, text, Kind.NUMBERS)
    if len(bare) <= MAX_ROW_CHARACTERS and (tiles := _split(text)):
        return Line(number, text, Kind.SPLIT, tiles)
    if len(bare) <= MAX_ROW_CHARACTERS and _is_spoilt_row(bare):
        return Line(number, text, Kind.SPLIT)
    packed = bare.strip(_BARS + "[]").strip(_PADDING)
    if packed and (packed.translate(_HOLES_AS_LETTERS).isalnum()):
        return Line(number, text, Kind.PACKED, packed)
    return Line(number, text, Kind.COMMENT if bare.startswith("# ") else Kind.TEXT)


def _split(text: str) -> tuple[str, ...]:
    text = re.sub(r"\],?\s*$|[\[\]]", "", text)  # a row of a JSON or Python list
    if label := ROW_NUMBER.match(text):  # "1." or "Row 1:" becomes a field, as in a table
        text = f"{label[1]} {text[label.end() :]}" if label[0].strip() != label[1] else text
    if re.fullmatch(r"\s*\w(-\w){2,}\s*", text):
        return tuple(text.strip().split("-"))
    fields = [field.strip().strip("\"'") for field in _DELIMITER.split(text)]
    if any(len(field.split()) > 1 for field in set(fields)):  # spaces part the tiles; the rest is a frame or padding
        fields = [tile.strip("\"'") for field in fields for tile in field.split()]
    return tuple(fields) if len(fields) - fields.count("") > 1 and all(map(is_tile, set(fields))) else ()


def _is_spoilt_row(text: str) -> bool:
    """Return whether a line is mostly single letters: a row with a slip, which must not pass for a title or words."""
    parts = re.findall(rf"[^\s,;{_BARS}]+", text)
    return sum(len(part) == 1 and part.isalpha() for part in parts) >= max(3, 2 / 3 * len(parts))


def is_tile(field: str) -> bool:
    return field in ("", *HOLES) or (field.isalnum() and len(field) <= 2) or field.isdecimal()
