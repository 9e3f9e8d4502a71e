"""Takes the row and column headers off a table of tiles."""

import re
from collections.abc import Sequence

from bot.puzzle.text.counting import are_letters, are_numbers
from bot.puzzle.text.lines import Block, Kind, Line

MIN_LETTERED_COLUMNS = 3  # a row A B is too likely to be tiles
_MARKDOWN_RULE = re.compile(r"\|?( ?:?-+:? ?\|)+( ?:?-+:? ?)?")


def without_headers(rows: Block, lines: Sequence[Line]) -> Block:
    """Return the rows less their headers. `lines` are the whole text's.

    Numbers that count are always a header. Letters that count may be tiles, so the table must set them apart.
    """
    if len(rows) < 2 or not all(row.kind is Kind.SPLIT and row.tiles for row in rows):
        return rows
    first, body = _fields(rows[0]), [_fields(row) for row in rows[1:]]
    has_corner = len(first) == len(body[0]) - 1 or first[0] == "#"
    names = first[first[0] == "#" :]
    is_set_apart = (has_corner and _counts([row[0] for row in body])) or _is_markdown_header(rows, lines)
    if are_numbers(names) or (are_letters(names) and is_set_apart and not _alphabet_goes_on(rows)):
        rows, columns = rows[1:], len(names)
    else:
        columns = _numbered_columns(rows[0], lines)
    for side in (0, -1):
        labels = [_fields(row)[side] for row in rows]
        is_extra = side == 0 and len(_fields(rows[0])) == columns + 1
        if min(len(_fields(row)) for row in rows) > 1 and (are_numbers(labels) or (is_extra and are_letters(labels))):
            rows = [_without_field(row, side) for row in rows]
    return rows


def may_be_a_header(rows: Block) -> bool:
    """Whether the first row is the alphabet, with nothing to show if it is meant as tiles."""
    first = _fields(rows[0]) if len(rows) > 1 and rows[0].kind is Kind.SPLIT else []
    return len(first) > MIN_LETTERED_COLUMNS and are_letters(first) and not _alphabet_goes_on(rows)


def _fields(row: Line) -> list[str]:
    """Return the fields from the first that is filled to the last."""
    filled = [index for index, tile in enumerate(row.tiles) if tile]
    return list(row.tiles[filled[0] : filled[-1] + 1])


def _without_field(row: Line, side: int) -> Line:
    index = [index for index, tile in enumerate(row.tiles) if tile][side]
    return row._replace(tiles=(*row.tiles[:index], *row.tiles[index + 1 :]))


def _counts(labels: Sequence[str]) -> bool:
    return are_numbers(labels) or are_letters(labels)


def _alphabet_goes_on(rows: Block) -> bool:
    return are_letters([*_fields(rows[0]), *_fields(rows[1])[:2]])


def _is_markdown_header(rows: Block, lines: Sequence[Line]) -> bool:
    """Whether a Markdown rule lies under the first row, and no rule under the others."""
    rules = [line for line in lines if line.kind is Kind.RULE and rows[0].number < line.number < rows[-1].number]
    is_alone = len(rules) == 1 and rules[0].number < rows[1].number
    return is_alone and len(_fields(rows[0])) >= MIN_LETTERED_COLUMNS and bool(_MARKDOWN_RULE.fullmatch(rules[0].bare))


def _numbered_columns(first_row: Line, lines: Sequence[Line]) -> int:
    """Return how many columns a line of numbers above the grid counts, or 0."""
    above = (line.text for line in lines if line.kind is Kind.NUMBERS and line.number < first_row.number)
    return next((len(labels) for labels in map(re.compile(r"\d+").findall, above) if are_numbers(labels)), 0)
