"""Shapes that stand in rows and columns, found by growing from neighbour to neighbour."""

import heapq
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from bot.puzzle.grid import Cell
from bot.vision.grid.shapes import Band, Grey, bands

FEWEST = 6  # shapes: a 3 x 3 board with a faded or two-letter tile or so still has this many
TOLERANCE = 0.3  # of a step: lower-case letters bob up and down, and some tables have uneven columns
MOST_SKEW = 0.35  # cosine between a row and a column: a photo taken at a slant, but no diagonal
MOST_STRETCH = 2.7  # a cell's longer side over its shorter
ROOM = 0.95  # least step, in shape sizes: a flourished font fills its cells, and monospaced text stands closer still
SPARSEST = 6.5  # greatest step, in shape sizes
FOLLOW = 0.3  # how much of each measured step enters the next guess, so that perspective and curl are followed
SMALL_BAND = 40  # shapes: a small board may lack its middle tiles, so here an L of five makes a seed too
NEAT = 0.15  # of a step: a shape this far from its place adds a third as much to a lattice's weight as one right on it
UNLIKE = 0.12  # of a step: what it counts as when a neighbour's size or contrast differs e-fold
WHOLE = 0.85  # of the cells within its rim
AROUND = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


@dataclass(frozen=True)
class Lattice:
    """Rows and columns count from the shape where growth began, and may be negative."""

    points: dict[Cell, complex]  # x + iy in the picture
    size: float  # of a full-height letter, in the picture's pixels
    light: bool
    weight: float  # the number of its shapes, less for those that are out of line or unlike their neighbours
    turns: int = 0  # quarter turns from how it lies in the picture

    def turned(self) -> "Lattice":
        """The same shapes, for a page that lies a further quarter turn clockwise."""
        return replace(self, points={(-c, r): point for (r, c), point in self.points.items()}, turns=self.turns + 1)


def find_lattices(grey: Grey, scale: int) -> list[Lattice]:
    """Every lattice in a picture shrunk `scale` times, weightiest first."""
    found = []
    for light in (False, True):
        whole: set[int] = set()
        grown = [(*growth, band) for band in bands(grey, light, FEWEST) for growth in _grow_all(band, whole)]
        taken: set[int] = set()
        for members, weight, band in sorted(grown, key=lambda growth: -growth[1]):
            shapes = list(members.values())
            numbers = set(band.numbers[shapes].tolist())
            if len(numbers & taken) < len(numbers) / 2:  # bands overlap, so most lattices are met twice
                taken |= numbers
                points = dict(zip(members, (band.centres[shapes] * scale).tolist(), strict=True))
                size = np.sort(band.sizes[shapes])[len(shapes) * 5 // 6]  # above lower case's x-height, below W's width
                found.append(Lattice(points, float(size) * scale, light, weight))
    return sorted(found, key=lambda lattice: -lattice.weight)


def spans_a_grid(cells: Collection[Cell]) -> bool:
    """Three rows and three columns at least."""
    return len({row for row, _ in cells}) >= 3 and len({column for _, column in cells}) >= 3


def company(cells: Collection[Cell]) -> dict[Cell, int]:
    """How many of the eight around each cell are among them."""
    if not cells:
        return {}
    at = np.array(list(cells))
    rows, columns = (at - at.min(axis=0) + 1).T
    taken = np.zeros((rows.max() + 2, columns.max() + 2), np.uint8)
    taken[rows, columns] = 1
    return dict(zip(cells, np.sum([taken[rows + r, columns + c] for r, c in AROUND], axis=0).tolist(), strict=True))


def _grow_all(band: Band, whole: set[int]) -> Iterator[tuple[dict[Cell, int], float]]:
    """`whole` gathers the numbers of shapes whose lattice has no gap, which no other band could better."""
    looks = np.column_stack([np.log(band.sizes), band.tones])
    unlike = UNLIKE * np.abs(looks[band.neighbours] - looks[:, None]).sum(axis=2)
    steps = band.centres[band.neighbours] - band.centres[:, None]
    links = (band.neighbours.tolist(), steps.tolist(), unlike.tolist())
    used = {shape for shape, number in enumerate(band.numbers.tolist()) if number in whole}
    for seed, across, down in _seeds(band):
        if seed not in used:
            grown, costs = _grow(seed, across, down, *links)
            used.update(grown.values())
            members = _without_strays(grown)
            if len(members) >= FEWEST and spans_a_grid(members):
                if _is_whole(members):
                    whole.update(band.numbers[list(members.values())].tolist())
                yield members, sum(math.exp(-((costs[shape] / NEAT) ** 2)) for shape in members.values())


def _seeds(band: Band) -> Iterator[tuple[int, complex, complex]]:
    """Shapes in the middle of a cross, with its steps to the right and down. The best surrounded come first."""
    steps = band.centres[band.neighbours] - band.centres[:, None]
    lengths = np.maximum(np.abs(steps), 1e-6)
    few = len(steps) <= SMALL_BAND
    again = [np.abs(times * steps[:, :, None] - steps[:, None, :]).min(axis=2) for times in ((-1, 2) if few else (-1,))]
    usable = (
        (np.min(again, axis=0) < TOLERANCE * lengths)
        & (lengths > ROOM * band.sizes[:, None])
        & (lengths < SPARSEST * band.sizes[:, None])
    )
    shapes = np.arange(len(steps))
    first = steps[shapes, usable.argmax(axis=1)]
    relative = steps / np.where(first == 0, 1, first)[:, None]
    square = usable & (np.abs(relative.real) < MOST_SKEW * np.abs(relative)) & (np.abs(relative) < MOST_STRETCH)
    second = steps[shapes, square.argmax(axis=1)]
    corners = np.stack([first + second, first - second, second - first, -first - second], axis=1)
    filled = np.abs(corners[:, :, None] - steps[:, None, :]).min(axis=2) < TOLERANCE * np.abs(first)[:, None]
    support = (filled.sum(axis=1) + few) * square.any(axis=1)
    for seed in np.argsort(-support, kind="stable")[: np.count_nonzero(support)]:
        across, down = sorted((complex(first[seed]), complex(second[seed])), key=lambda z: abs(z.imag) / abs(z))
        yield int(seed), across if across.real > 0 else -across, down if down.imag > 0 else -down


def _grow(
    seed: int,
    across: complex,
    down: complex,
    near: list[list[int]],
    steps: list[list[complex]],
    unlike: list[list[float]],
) -> tuple[dict[Cell, int], dict[int, float]]:
    """The shape of each cell, and what it cost. The best fit goes first, so clutter can't take a letter's cell."""
    members: dict[Cell, int] = {}
    costs: dict[int, float] = {}
    offered: dict[int, float] = {}
    order = count()  # settles ties, as complex numbers have no order
    queue = [(0.0, next(order), seed, 0, 0, across, down)]
    while queue:
        cost, _, shape, row, column, across, down = heapq.heappop(queue)
        area = (across.conjugate() * down).imag
        if shape in costs or (row, column) in members or area <= 0:
            continue
        members[row, column], costs[shape] = shape, cost
        for other, step, difference in zip(near[shape], steps[shape], unlike[shape], strict=True):
            if other in costs or offered.get(other, 1) < difference + NEAT / 3:
                continue
            columns, rows = (step.conjugate() * down).imag / area, (across.conjugate() * step).imag / area
            r, c = round(rows), round(columns)
            off = max(abs(rows - r), abs(columns - c))
            if off < TOLERANCE and max(abs(r), abs(c)) == 1 and (row + r, column + c) not in members:
                offered[other] = cost = off + difference
                error = FOLLOW * (step - c * across - r * down) / (abs(r) + abs(c))
                heapq.heappush(
                    queue, (cost, next(order), other, row + r, column + c, across + c * error, down + r * error)
                )
    return members, costs


def _is_whole(cells: Collection[Cell]) -> bool:
    """Whether nearly as many are surrounded as in a full square."""
    inner = sum(count == len(AROUND) for count in company(cells).values())
    return len(cells) > SMALL_BAND and inner > WHOLE * (math.sqrt(len(cells)) - 2) ** 2


def _without_strays(members: dict[Cell, int]) -> dict[Cell, int]:
    """Drop shapes that hang on by one neighbour."""
    return {cell: members[cell] for cell, count in company(members).items() if count >= 2}
