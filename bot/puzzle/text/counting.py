"""Recognises the labels that count a list's entries, or a table's rows and columns."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

_NUMBERED = re.compile(r"(\D{0,8})(\d{1,6})")


def are_numbers(labels: Sequence[str]) -> bool:
    """Whether two or more labels count up from 0 or 1, as 1 2 3 and R1 R2 R3 do."""
    first = _NUMBERED.fullmatch(labels[0]) if len(labels) > 1 else None
    if not first or int(first[2]) > 1:
        return False
    numbers = enumerate(labels, int(first[2]))
    return all(label in (f"{first[1]}{number}", f"{first[1]}{number:02}") for number, label in numbers)


def are_letters(labels: Sequence[str]) -> bool:
    """Whether two or more labels run A, B, C, and after Z on to AA as a spreadsheet's columns do."""
    return len(labels) > 1 and all(label.upper() == _column_name(index) for index, label in enumerate(labels))


def _column_name(index: int) -> str:
    laps, letter = divmod(index, len(ascii_uppercase))
    return (_column_name(laps - 1) if laps else "") + ascii_uppercase[letter]
