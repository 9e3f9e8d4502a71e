"""Shapes that stand in rows and columns, found by growing from neighbour to neighbour."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bot.puzzle.grid import Cell
from bot.vision.grid.shapes import Band, Grey, bands

FEWEST = 6  # shapes: a 3 x 3 board with a faded or two-letter tile or so still has this many
TOLERANCE = 0.3  # of a step: lower-case letters bob up and down, and some tables have uneven columns
MOST_SKEW = 0.35  # cosine between a row and a column: a photo taken at a slant, but no diagonal
MOST_STRETCH = 2.7  # a cell's longer side over its shorter
ROOM = 1.1  # least step, in shape sizes: monospaced text and abutting tiles stand closer
SPARSEST = 6.5  # greatest step, in shape sizes
FOLLOW = 0.3  # how much of each measured step enters the next guess, so that perspective and curl are followed
AROUND = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


@dataclass(frozen=True)
class Lattice:
    """Rows and columns count from the shape where growth began, and may be negative."""

    points: dict[Cell, complex]  # x + iy in the picture
    size: float  # of a full-height letter, in the picture's pixels
    light: bool

    def turned(self) -> "Lattice":
        """The same shapes, for a page that lies a further quarter turn clockwise."""
        return Lattice({(-c, r): point for (r, c), point in self.points.items()}, self.size, self.light)


def find_lattices(grey: Grey, scale: int) -> list[Lattice]:
    """Every lattice in a picture shrunk `scale` times, largest first."""
    found = []
    for light in (False, True):
        grown = [(members, band) for band in bands(grey, light, FEWEST) for members in _grow_all(band)]
        taken: set[int] = set()
        for members, band in sorted(grown, key=lambda pair: -len(pair[0])):
            shapes = list(members.values())
            numbers = set(band.numbers[shapes].tolist())
            if len(numbers & taken) < len(numbers) / 2:  # bands overlap, so most lattices are met twice
                taken |= numbers
                points = {cell: complex(band.centres[shape]) * scale for cell, shape in members.items()}
                found.append(Lattice(points, float(np.percentile(band.sizes[shapes], 65)) * scale, light))
    return sorted(found, key=lambda lattice: -len(lattice.points))


def _grow_all(band: Band) -> Iterator[dict[Cell, int]]:
    centres, neighbours = band.centres.tolist(), band.neighbours.tolist()
    used: set[int] = set()
    for seed, across, down in _seeds(band):
        if seed not in used:
            members = _without_strays(_grow(seed, across, down, centres, neighbours))
            used.update(members.values())
            if len(members) >= FEWEST and all(len(set(axis)) >= 3 for axis in zip(*members, strict=True)):
                yield members


def _seeds(band: Band) -> Iterator[tuple[int, complex, complex]]:
    """Shapes in the middle of a cross, with its steps to the right and down. The best surrounded come first."""
    steps = band.centres[band.neighbours] - band.centres[:, None]
    lengths = np.maximum(np.abs(steps), 1e-6)
    two_sided = np.abs(steps[:, :, None] + steps[:, None, :]).min(axis=2) < TOLERANCE * lengths
    usable = two_sided & (lengths > ROOM * band.sizes[:, None]) & (lengths < SPARSEST * band.sizes[:, None])
    shapes = np.arange(len(steps))
    first = steps[shapes, usable.argmax(axis=1)]
    relative = steps / np.where(first == 0, 1, first)[:, None]
    square = usable & (np.abs(relative.real) < MOST_SKEW * np.abs(relative)) & (np.abs(relative) < MOST_STRETCH)
    second = steps[shapes, square.argmax(axis=1)]
    corners = np.stack([first + second, first - second, second - first, -first - second], axis=1)
    filled = np.abs(corners[:, :, None] - steps[:, None, :]).min(axis=2) < TOLERANCE * np.abs(first)[:, None]
    support = filled.sum(axis=1) * square.any(axis=1)
    for seed in np.argsort(-support, kind="stable")[: np.count_nonzero(support)]:
        across, down = sorted((complex(first[seed]), complex(second[seed])), key=lambda z: abs(z.imag) / abs(z))
        yield int(seed), across if across.real > 0 else -across, down if down.imag > 0 else -down


def _grow(seed: int, across: complex, down: complex, centres: list[complex], near: list[list[int]]) -> dict[Cell, int]:
    members, placed = {(0, 0): seed}, {seed}
    queue = deque([((0, 0), across, down)])
    while queue:
        (row, column), across, down = queue.popleft()
        shape = members[row, column]
        area = (across.conjugate() * down).imag
        for other in near[shape]:
            if other in placed or area <= 0:
                continue
            step = centres[other] - centres[shape]
            columns, rows = (step.conjugate() * down).imag / area, (across.conjugate() * step).imag / area
            r, c = round(rows), round(columns)
            cell = (row + r, column + c)
            if max(abs(r), abs(c)) == 1 and max(abs(rows - r), abs(columns - c)) < TOLERANCE and cell not in members:
                members[cell] = other
                placed.add(other)
                error = FOLLOW * (step - c * across - r * down) / (abs(r) + abs(c))
                queue.append((cell, across + c * error, down + r * error))
    return members


def _without_strays(members: dict[Cell, int]) -> dict[Cell, int]:
    """Drop shapes that hang on by one neighbour."""
    return {
        (row, column): shape
        for (row, column), shape in members.items()
        if sum((row + r, column + c) in members for r, c in AROUND) >= 2
    }
