"""Tells what each line of a typed puzzle could be, on its own."""

import re
from enum import Enum, auto
from typing import NamedTuple

from bot.errors import BadInput
from bot.puzzle.grid import HOLE
from bot.puzzle.limits import MAX_SIDE, MAX_WORDS

DIVIDER = "///"
MAX_LINES = 2 * (MAX_WORDS + 2 * MAX_SIDE)  # the largest puzzle, ruled and double-spaced
MAX_ROW_CHARACTERS = 20 * MAX_SIDE  # a longer line can only be words
HOLES = "._*#-·"
_BARS = "|│║┃"
_DELIMITER = re.compile(f"[,;\t{_BARS}]")
_RULE = re.compile(r"[-=+~:| \u2013\u2014\u2500-\u257f]+|\*{3,}|_{3,}")
_NUMBERS = re.compile(r"(?:(?:size|grid|rows|words)\W*)?\d[\d\s,;|x×]*", re.IGNORECASE)
_PADDING = " \t\xa0,;\"'"  # what a spreadsheet leaves round a line that fills only its first cell


class Kind(Enum):
    BLANK = auto()
    DIVIDER = auto()
    RULE = auto()  # dashes, or the ruling of a table
    NUMBERS = auto()  # the grid's size, the count of words, or the numbers of the columns
    SPLIT = auto()  # tiles with something between them: surely a row
    PACKED = auto()  # letters with nothing between them: a row or a word
    TEXT = auto()  # a title, a phrase, or several words


class Line(NamedTuple):
    number: int  # from 1
    text: str
    kind: Kind
    tiles: tuple[str, ...] = ()  # as typed; "" for an empty field

    @property
    def bare(self) -> str:
        return self.text.strip(_PADDING)


def read_lines(text: str) -> list[Line]:
    texts = re.sub(r"\r\r\n", "\n", text).splitlines()
    if len(texts) > MAX_LINES:
        raise BadInput(f"It is too long: the limits are {MAX_SIDE:,} rows and {MAX_WORDS:,} words.")
    return [_read(number, text) for number, text in enumerate(texts, 1)]


def _read(number: int, text: str) -> Line:
    bare = text.strip().strip(_PADDING)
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
    packed = bare.strip(_BARS + "[]").strip(_PADDING)
    if re.fullmatch(rf"(?:[^\W_]|[{HOLES}])+", packed[:MAX_ROW_CHARACTERS]):
        return Line(number, text, Kind.PACKED, tuple(packed[: MAX_SIDE * 2 + 1]))
    return Line(number, text, Kind.TEXT)


def _split(text: str) -> tuple[str, ...]:
    text = re.sub(r"\],?\s*$|[\[\]]", "", text)  # a row of a JSON or Python list
    fields = [field.strip().strip("\"'") for field in _DELIMITER.split(text)]
    if any(len(field.split()) > 1 for field in fields):  # spaces part the tiles, and the rest is a frame or padding
        fields = [tile.strip("\"'") for field in fields for tile in field.split()]
    if sum(map(bool, fields)) < 2 or not all(map(_is_tile, fields)):
        return ()
    return tuple(HOLE if field and field in HOLES else field for field in fields)


def _is_tile(field: str) -> bool:
    return field in ("", *HOLES) or (field.isalnum() and len(field) <= 2) or field.isdecimal()
