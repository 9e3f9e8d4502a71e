"""Finds which lines of a typed puzzle are the grid, and what stands above and below it."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.errors import BadInput
from bot.puzzle.text.counting import are_numbers
from bot.puzzle.text.headers import without_headers
from bot.puzzle.text.lines import DIVIDER, NO_GRID, ROW_NUMBER, Block, Kind, Line
from bot.puzzle.text.packed import packed_grid

GAPS = (Kind.BLANK, Kind.RULE, Kind.NUMBERS, Kind.DIVIDER)
_WRAP_LINE = re.compile(r"(NO[ _-]?)?WRAP", re.IGNORECASE)
_GRID_LABEL = re.compile(r"(?:the )?(?:grid|puzzle|board|letters)(:?)", re.IGNORECASE)
WORDS_LABEL = re.compile(r"(?:words?(?: to find)?|find)(?: \(\d+\))? ?:|word ?(?:list|bank)(?::|$)", re.IGNORECASE)


class Layout(NamedTuple):
    """Each line that holds text is in `above`, `rows` or `below`, unless it is a comment, a label or a header."""

    above: list[Block]
    rows: Block
    below: list[Line]
    size: tuple[int, int] | None  # from a header
    wrap: bool
    divided: bool


def split_up(lines: list[Line]) -> Layout:
    if not any(line.text for line in lines):
        raise BadInput(f"It is empty. Type the grid's rows, a line {DIVIDER}, then a word a line.")
    lines = [line for line in _single_spaced(lines) if line.kind is not Kind.COMMENT]
    dividers = [at for at, line in enumerate(lines) if line.kind is Kind.DIVIDER]
    if len(dividers) > 1:
        raise BadInput(f"Line {lines[dividers[1]].number} is a second {DIVIDER}. Keep one puzzle to a file.")
    head, tail = (lines[: dividers[0]], lines[dividers[0] + 1 :]) if dividers else (lines, [])
    if _split_rows(tail) > max(1, len(_texts(tail)) // 2) and not _split_rows(head):  # the words came first
        head, tail = tail, head
    head, wrap = _without_wrap_line(_with_packed_rows_unnumbered(head))
    found = _rows_in(_where_the_labels_allow(head), divided=bool(dividers))
    above = [line for line in head if line.number < found[0].number]
    # Whatever stands among the rows, or between them and the divider, can only be a row: the grid's check names it.
    last = head[-1] if dividers else found[-1]
    rows = [line for line in _texts(head) if found[0].number <= line.number <= last.number]
    rows = rows[:-1] if len(rows) > len(found) and WORDS_LABEL.fullmatch(rows[-1].bare) else rows
    below = tail if dividers else [line for line in head if line.number > last.number]
    blocks = _blocks(above)
    if blocks and (label := _GRID_LABEL.fullmatch(blocks[-1][-1].bare)) and (label[1] or len(blocks[-1]) == 1):
        blocks[-1].pop()
    return Layout(blocks, without_headers(rows, head), below, _size_in(above), wrap, bool(dividers))


def _where_the_labels_allow(lines: list[Line]) -> list[Line]:
    """Return the lines that may hold the grid: packed rows look like words, but for "Grid:" and "Words:"."""
    starts = [at for at, line in enumerate(lines) if (label := _GRID_LABEL.fullmatch(line.bare)) and label[1]]
    lines = lines[starts[0] + 1 :] if starts else lines
    at = next((at for at, line in enumerate(lines) if WORDS_LABEL.match(line.bare)), None)
    if at is None or _split_rows(lines) > 1:
        return lines
    words = next(iter(_blocks(lines[at + 1 :])), []) if WORDS_LABEL.fullmatch(lines[at].bare) else []
    after = [line for line in lines if line.number > (words or [lines[at]])[-1].number]
    return next((part for part in (lines[:at], after) if _has_packed_rows(part)), lines)


def _has_packed_rows(lines: list[Line]) -> bool:
    return any(a.kind is b.kind is Kind.PACKED and len(a.tiles) == len(b.tiles) for a, b in pairwise(lines))


def _with_packed_rows_unnumbered(lines: list[Line]) -> list[Line]:
    """Take the numbers off "1. CATS", "2. DOGS" and so on, if that is the first thing like a grid."""
    for block in [] if _split_rows(lines) else _blocks(lines):
        if _has_packed_rows(block):
            break
        labels = {line: label for line in block if (label := ROW_NUMBER.match(line.text))}
        rows = {line: line.text[label.end() :].strip() for line, label in labels.items()}
        is_even = len(rows) > 2 and len(set(map(len, rows.values()))) == 1 and "".join(rows.values()).isalpha()
        if is_even and are_numbers([label[1] for label in labels.values()]):
            return [Line(line.number, rows[line], Kind.PACKED, rows[line]) if line in rows else line for line in lines]
    return lines


def _texts(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.kind not in GAPS]


def _split_rows(lines: list[Line]) -> int:
    return sum(line.kind is Kind.SPLIT for line in lines)


def _blocks(lines: list[Line]) -> list[Block]:
    return [list(block) for gap, block in groupby(lines, key=lambda line: line.kind in GAPS) if not gap]


def _single_spaced(lines: list[Line]) -> list[Line]:
    """Return the lines without double spacing: where a blank follows every line, only a longer gap means anything."""
    pairs = list(pairwise(lines))
    if len(_texts(lines)) < 3 or any(first.text and second.text for first, second in pairs):
        return lines
    return lines[:1] + [second for first, second in pairs if second.text or not first.text]


def _without_wrap_line(lines: list[Line]) -> tuple[list[Line], bool]:
    """Return the lines less a WRAP or NO_WRAP switch, and whether the edges join.

    WRAP is also a word, and a row of four letters. It is the switch only at the top or right after the grid.
    """
    texts = _texts(lines)
    for at, line in enumerate(texts):
        if not (switch := _WRAP_LINE.fullmatch(line.bare)):
            continue
        if switch[1] or _is_switch(lines, texts, at):
            return [each._replace(text="", kind=Kind.BLANK) if each is line else each for each in lines], not switch[1]
        break
    return lines, False


def _is_switch(lines: list[Line], texts: list[Line], at: int) -> bool:
    line, others = texts[at], texts[:at] + texts[at + 1 :]
    try:
        rows = _rows_in([each for each in lines if each.number < line.number] if at > 1 else others, divided=False)
    except BadInput:
        return False
    block = next(block for block in _blocks(lines) if line in block)
    if len(block) > 1 and all(each.kind is Kind.PACKED and len(each.tiles) == len("WRAP") for each in block):
        size = _size_in([each for each in lines if each.number < block[0].number])
        return len(block) - 1 in (size or (len("WRAP"),)) and line in (block[0], block[-1])
    if line.number < rows[0].number:
        return len(block) == 1 or rows[0] in block
    return texts[at - 1] is rows[-1] and (len(block) == 1 or rows[-1] in block)


def _size_in(lines: list[Line]) -> tuple[int, int] | None:
    headers = (re.findall(r"\d{1,9}", line.text) for line in lines if line.kind is Kind.NUMBERS)
    sizes = [(int(found[0]), int(found[1])) for found in headers if len(found) == 2]
    return next((size for size in sizes if all(size) and size != (1, 2)), None)  # 1 2 numbers two columns


def _rows_in(lines: list[Line], *, divided: bool) -> Block:
    blocks = _blocks(lines)
    packed = sum(line.kind is Kind.PACKED for line in lines)
    if _split_rows(lines) > 1 or (_split_rows(lines) and not packed):
        return _split_grid(blocks)
    if not packed:
        raise BadInput(NO_GRID)
    return packed_grid(blocks, _size_in(lines), divided=divided)


def _split_grid(blocks: list[Block]) -> Block:
    """Return the lines from the first split row to the last, and on over rulings while the blocks hold rows."""
    rows: Block = []
    for block in blocks:
        at = [index for index, line in enumerate(block) if line.kind is Kind.SPLIT]
        if rows and not (at and at[0] == 0 and (len(at) == len(block) or len(block[0].tiles) == len(rows[0].tiles))):
            break
        if at:
            # A row with a slip in it stays, to be named; a stray "OK GO" far down the list of words does not.
            last = next((one for one, following in pairwise(at) if following - one > 2), at[-1])
            rows += block[at[0] : last + 1]
            if last < len(block) - 1:
                break
    return rows
