"""Which pages of a PDF are to be solved."""

import re
from collections.abc import Sequence

from bot.errors import BadInput

PageRange = tuple[int, int | None]  # the first page and the last, from 1. None runs to the end


def read_pages(text: str) -> tuple[PageRange, ...]:
    """Return the ranges of "3", "3-7", "3-" or "1,4-6"."""
    ranges: list[PageRange] = []
    for part in text.split(","):
        match = re.fullmatch(r"([0-9]{1,6})(?:[-–]([0-9]{0,6}))?", part.replace(" ", ""))
        first = int(match[1]) if match else 0
        last = None if not match or match[2] == "" else int(match[2] or first)
        if first < 1 or (last is not None and last < first):
            raise BadInput(f"--page counts from 1, as in 3, 3-7, 3- or 1,4-6. It can't be {text}.")
        ranges.append((first, last))
    return tuple(ranges)


def pick_pages(ranges: Sequence[PageRange], count: int, name: str) -> list[int]:
    """Return the pages in order and from 0: all of them if there are no ranges."""
    for page in (page for pair in ranges for page in pair):
        if page is not None and not 1 <= page <= count:
            raise BadInput(f"{name} has no page {page}: its pages are 1 to {count}.")
    return sorted({page for first, last in ranges or [(1, None)] for page in range(first - 1, last or count)})
