"""Finds a grid whose rows are packed, and so look just like a title or like words."""

import re
from collections import Counter

from bot.errors import BadInput
from bot.puzzle.letters import upper_of
from bot.puzzle.text.lines import DIVIDER, NO_GRID, Block, Kind, Line


def packed_grid(blocks: list[Block], size: tuple[int, int] | None, *, divided: bool) -> Block:
    cores = [core for block in blocks if (core := _core(block))]
    if size and len(cores[0]) > size[0] and all(len(line.tiles) == size[1] for line in cores[0][: size[0]]):
        return cores[0][: size[0]]
    if len(cores) > 1 and len(cores[0]) == 1 and _is_square(cores[0] + cores[1]):  # no title, but the first row
        cores[:2] = [cores[0] + cores[1]]
    tall = [core for core in cores if len(core) > 1]
    if divided:  # there are no words here, so all that follows a title is the grid
        return [line for core in cores[cores.index(tall[0]) if tall else 0 :] for line in core]
    if not tall and sum(map(len, blocks)) > len(cores):
        raise BadInput(NO_GRID)
    first, *others = tall or [max(cores, key=_width)]
    for other in filter(_is_even, others):
        same_width = _is_even(first) and _width(other) == _width(first)
        if same_width and (_width(first) >= len(first) + len(other) or (len(first) == 2 and len(other) > 3)):
            raise BadInput(
                f"Line {other[0].number} could start the words or be a row of the grid. "
                f"Put the grid first and {DIVIDER} above the words, with no other gap."
            )
        if _follows_its_words(other, first):
            return other
    return first


def _follows_its_words(grid: Block, words: Block) -> bool:
    """Return whether the later of two blocks is the grid.

    The grid comes first as a rule, so the later block must be plainly more like one.
    """
    if _is_square(words):
        return _is_square(grid) and len(grid) > len(words)
    too_long_for_words = _width(grid) > max(len(words), _longest(words))
    usual = _width(words)
    unlike_a_grid = 3 * sum(len(line.tiles) == usual for line in words) <= 2 * len(words)
    return len(grid) > 2 and (too_long_for_words or (unlike_a_grid and _width(grid) >= _longest(words)))


def _core(block: Block) -> Block:
    """The packed lines, less a title or words that touch them but differ in their case or their spaces."""
    packed = [line for line in block if line.kind is Kind.PACKED]
    if not packed or _is_even(block):
        titled = len(packed) > 2 and packed[0].bare.istitle() and all(line.bare.isupper() for line in packed[1:])
        return packed[1:] if titled and not _is_square(packed) else packed
    width = _width(packed)
    case = Counter(_case(line) for line in packed if len(line.tiles) == width).most_common(1)[0][0]
    mistyped = re.compile(rf"[^\s,;:]{{{width}}}").fullmatch  # it stays, to be named
    at = [n for n, line in enumerate(block) if _case(line) == case and (line.tiles or mistyped(line.bare))]
    core = block[at[0] : at[-1] + 1]
    titled = abs(len(core[0].tiles) - width) > 1 and len(core) > 3 and _is_square(core[1:])
    return core[1:] if titled and core[0].tiles else core


def _case(line: Line) -> tuple[bool, bool]:
    text = line.bare.replace("Qu", "QU")
    return text == upper_of(text), text == text.lower()


def _width(lines: Block) -> int:
    return Counter(len(line.tiles) for line in lines if line.tiles).most_common(1)[0][0]


def _longest(lines: Block) -> int:
    return max(len(line.tiles) for line in lines)


def _is_square(lines: Block) -> bool:
    return all(len(line.tiles) == len(lines) and _case(line) == _case(lines[0]) for line in lines)


def _is_even(lines: Block) -> bool:
    return len({len(line.tiles) for line in lines}) == 1
