"""All the text around a grid. The lines are detected once, and each is read only when it is wanted."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.vision.rect import Rect
from bot.vision.seen import Outline, Picture
from bot.vision.text.builtin import texts_of
from bot.vision.text.detect import GOOD_TEXT_PX, MIN_TEXT_PX, Detection, affordable_scale, detect_lines
from bot.vision.text.line import TextLine, line_at
from bot.vision.text.page import Page, rectify

CELL_PX = (22, 44)  # the least and the most that the detector sees of a cell
MAX_SCALE = 1.5  # enlarging shows the detector nothing new beyond this
MAX_PIXELS = 1.5e6  # of a magnified area
MAX_SPACE = 1.3  # in line heights: a wider gap parts two texts, such as the labels of two buttons
BORDER_OVERHANG_PX, MAX_BORDER_PX = 2, 4
LETTER_OVERHANG = 0.6  # of the height of a small x: no letter reaches so far both above and below the others
MIN_BORDER_CONTRAST = 40  # levels
CELL_REACH = 0.52  # in steps: what belongs to a cell of the grid

ReadLines = Callable[[Sequence[TextLine]], list[str]]


class PlacedText(NamedTuple):
    """Words that stand close in a row, and their box."""

    text: str
    box: Rect


class PageText:
    """The lines of text in one picture, outside its grid."""

    def __init__(self, picture: Picture, grid: Outline, corner: tuple[int, int] = (0, 0)) -> None:
        """`corner` is where the picture lies in a larger one. `read` and `grid_box` give places in the larger one."""
        self._picture, self._grid, self._corner = picture, grid, corner
        self._measured: dict[Detection, TextLine | None] = {}

    @property
    def grid_box(self) -> Rect:
        return Rect.bounding(self._grid.centres).moved(*self._corner)

    def read(self, area: Rect, text_height: float, skip: Sequence[Rect] = ()) -> list[PlacedText]:
        """Return the text of the lines that reach into the area, except those that overlap a box in `skip`.

        `text_height` is that of the smallest capitals that matter.
        """
        self.magnify(self.page.box_at(area.moved(-self._corner[0], -self._corner[1])), text_height * self.page.scale)
        lines = [line for line in self.lines if not any(_is_framed_copy(line, other) for other in self.lines)]
        parts = [part for line in lines for part in _split_at_gaps(line)]
        boxes = {line: Rect.bounding(self.page.outline(line.box)).moved(*self._corner) for line in parts}
        wanted = [line for line, box in boxes.items() if box.overlaps(area) and not any(map(box.overlaps, skip))]
        return each_once(PlacedText(text, boxes[line]) for line, text in zip(wanted, texts_of(wanted), strict=True))

    @cached_property
    def page(self) -> Page:
        return rectify(self._picture, self._grid)

    @cached_property
    def lines(self) -> list[TextLine]:
        """The lines, in the page's pixels."""
        return self.lines_of(self.detections)

    @cached_property
    def detections(self) -> list[Detection]:
        """Where the detector sees text, in the page's pixels."""
        return detect_lines(self._gridless, self._scale)

    def lines_of(self, detections: Sequence[Detection]) -> list[TextLine]:
        """Return the lines of these detections. The strokes of each are measured only once."""
        self._measured |= {each: line_at(self.page.pixels, each) for each in detections if each not in self._measured}
        return [line for each in detections if (line := self._measured[each])]

    def magnify(self, area: Rect, text_height: float) -> None:
        """Search an area of the page again, if text of this height was too small for the detector."""
        area = area.within(self.page.pixels)
        most = min(MAX_SCALE, math.sqrt(MAX_PIXELS / max(area.width * area.height, 1)))
        scale = min(GOOD_TEXT_PX / text_height, most)
        if scale * MIN_TEXT_PX < self._scale * GOOD_TEXT_PX or min(area.width, area.height) < text_height:
            return
        detections = [each.moved(area.left, area.top) for each in detect_lines(area.of(self._gridless), scale)]
        inner = area.grown(-text_height, -text_height)  # a line at the area's edge may be cut
        cut = [line for line in self.lines if line.box.intersection(inner) != line.box]
        new = [line for line in lines_at(self.page.pixels, detections) if not any(_crosses(line, each) for each in cut)]
        new = [line for line in new if not any(_is_part_of(line, old) for old in self.lines)]
        self.lines = new + [old for old in self.lines if not any(_is_part_of(old, line) for line in new)]

    @cached_property
    def _scale(self) -> float:
        return affordable_scale(self._gridless, *(min(cell / max(self.page.steps), MAX_SCALE) for cell in CELL_PX))

    @cached_property
    def _gridless(self) -> Picture:
        return _without_grid(self.page)


def each_once(texts: Iterable[PlacedText]) -> list[PlacedText]:
    """Return the texts without blanks and repeats. The detector may find a label both alone and in its row."""
    kept: list[PlacedText] = []
    for text, box in texts:
        if text and not any(other.text == text and other.box.overlaps(box) for other in kept):
            kept.append(PlacedText(text, box))
    return kept


def lines_at(picture: Picture, detections: Sequence[Detection]) -> list[TextLine]:
    return [line for detection in detections if (line := line_at(picture, detection))]


def read_lines(
    picture: Picture, scale: float, is_wanted: Callable[[Rect], bool], recognise: ReadLines = texts_of
) -> list[PlacedText]:
    """Return the text in a picture that has no grid. The detector sees the picture at `scale`."""
    detected = lines_at(picture, detect_lines(picture, scale))
    lines = [part for line in detected for part in _split_at_gaps(line) if is_wanted(part.box)]
    return [PlacedText(text, line.box) for text, line in zip(recognise(lines), lines, strict=True) if text]


def _split_at_gaps(line: TextLine) -> list[TextLine]:
    """Return the line's parts between its wide gaps and its borders. The detector joins a row of buttons."""
    borders = _border_columns(line)
    letters = [(left, right) for left, right in line.blobs if not borders.issuperset(range(left, right))] or line.blobs
    gaps = [
        (end, start)
        for (_, end), (start, _) in pairwise(letters)
        if start - end > MAX_SPACE * line.box.height or not borders.isdisjoint(range(end, start))
    ]
    left, right = (letters[0][0], letters[-1][1]) if borders and letters else (line.box.left, line.box.right)
    edges = [left, *(edge for gap in gaps for edge in gap), right]
    return [line.between(left, right) for left, right in zip(edges[::2], edges[1::2], strict=True)]


def _border_columns(line: TextLine) -> set[int]:
    """Return the columns of the rules, such as a button's sides, that reach beyond the letters above and below.

    A rule differs from the line's background and from what lies beside the rule. A second button's fill does not.
    """
    box = line.box.grown(0, BORDER_OVERHANG_PX).within(line.pixels)
    pixels = box.of(line.pixels).astype(np.int16)
    pixels = pixels[_rows_near_letters(pixels)]
    wider = np.pad(pixels, ((0, 0), (MAX_BORDER_PX, MAX_BORDER_PX), (0, 0)), mode="edge")
    others = np.array(line.background), wider[:, : box.width], wider[:, -box.width :]
    background, left, right = (np.abs(pixels - other).max(axis=2).min(axis=0) for other in others)
    contrast = np.minimum(background, np.maximum(left, right))
    return set((box.left + np.flatnonzero(contrast > MIN_BORDER_CONTRAST)).tolist())


def _rows_near_letters(pixels: NDArray[np.int16]) -> slice:
    """Return the rows of the letters and a margin that no letter fills. A line's box may take in a button's frame."""
    edges = np.count_nonzero(np.abs(np.diff(pixels, axis=1)).max(axis=2) > MIN_BORDER_CONTRAST, axis=1)
    top, bottom = np.flatnonzero(2 * edges >= edges.max())[[0, -1]].tolist()
    margin = round(LETTER_OVERHANG * (bottom + 1 - top))
    return slice(max(top - margin, 0), bottom + 1 + margin)


def _crosses(one: TextLine, other: TextLine) -> bool:
    return one.box.overlaps(other.box) and one.box.in_row_with(other.box)


def _is_framed_copy(outer: TextLine, inner: TextLine) -> bool:
    """Whether a line is another line with the border of its button, which the detector takes in at a small scale."""
    is_inside = outer.box.intersection(inner.box) == inner.box and outer.box.height >= 1.5 * inner.box.height
    return is_inside and 2 * inner.box.width > outer.box.width


def _is_part_of(part: TextLine, whole: TextLine) -> bool:
    is_within = whole.box.left - 1 <= part.box.left and part.box.right <= whole.box.right + 1
    return is_within and _crosses(part, whole) and whole.box.height < 1.5 * part.box.height


def _without_grid(page: Page) -> Picture:
    """Return the page with the grid's tiles painted over, since the detector would take their rows for text."""
    pixels, (across, down) = page.pixels.copy(), page.steps
    centres = page.centres[page.tiles].round().astype(int).tolist()
    cells = [Rect(x, y, x, y).grown(CELL_REACH * across + 1, CELL_REACH * down + 1) for x, y in centres]
    colour = np.median(Rect.around(cells).of(pixels)[::7, ::7].reshape(-1, 3), axis=0)
    row = np.full((1, pixels.shape[1], 3), colour, np.uint8)  # copying a row is far quicker than repeating a colour
    for cell in cells:
        area = cell.of(pixels)
        area[:] = row[:, : area.shape[1]]
    return pixels
