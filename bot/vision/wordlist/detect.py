"""Find the lines of text around the grid, from edges alone, so that colour and polarity don't matter."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.vision.grid.shapes import components
from bot.vision.rect import Rect
from bot.vision.seen import Floats, Picture
from bot.vision.wordlist.groups import groups_of
from bot.vision.wordlist.rectify import Page

EdgeMap = NDArray[np.uint8]
Boxes = NDArray[np.int64]  # n x 5: left, top, right, bottom, and the strength of the edges

MIN_EDGE = 9  # grey levels from one pixel to the next
BLUR_RATIO = 0.3  # of the strongest edge in a patch: a weaker one is its blur
PATTERN_EDGE_FILTER = (0.5, 25)  # on a pattern, an edge needs this share of the strongest within so many pixels
MIN_PATTERN_DENSITY, MIN_PATTERN_PATCHES = 0.08, 4
MIN_LETTER_DENSITY = 0.25  # the share of a letter's box that is edges
MAX_EXTENSION = 10  # in line heights
RINGING_RATIO = 0.09  # of the strongest edge in the next JPEG block
MIN_SIGNAL_TO_NOISE = 2.8  # times the noise of the quietest patch nearby
PATCH_PX = 8
MIN_HEIGHT_PX = 6  # of a letter's edges
MAX_HEIGHT = 4.0  # in the grid's letter heights
CELL_REACH = 0.52  # in steps: what belongs to a cell of the grid
MAX_SPACE = 1.15  # in letter heights: the widest space within a line, a typewriter's
MAX_INITIAL_GAP = 0.25  # in line heights: the gap to an initial that is too tall for its neighbour alone
MIN_WIDTH = 0.5  # in line heights, as "ill" in a narrow font
MIN_DIGIT_WIDTH = 0.25
MAX_HEIGHT_RATIO = 2.1  # between neighbouring letters, as "j" and "a"
MAX_STRENGTH_RATIO = 2.6  # between the edges of neighbouring letters
MAX_FRAME_FILL = 0.08  # of its own middle is crossed by a chip's outline or a table's rules
MAX_BRIDGED_SHARE = 0.45  # of a line's width: where fewer letters cross its middle, the line is really two
MAX_MARK_SIZE = 0.45  # in line heights: dots, accents and commas are smaller
MAX_LINES = 400
MAX_SHAPES = 12_000  # beyond this, the smallest are noise


def detect_around_grid(page: Page) -> list[Rect]:
    """Return the boxes of words, or of several that stand close in a row. Those on a picture may overlap."""
    edges, max_height = _edges(page.pixels), MAX_HEIGHT * page.letter_height
    across, down = (round(CELL_REACH * step) for step in page.steps)
    for x, y in page.centres[page.tiles].round().astype(int).tolist():
        edges[max(y - down, 0) : max(y + down, 0), max(x - across, 0) : max(x + across, 0)] = 0
    lines = _outermost(_clearest(_lines_in(edges, max_height), edges, page.grid_box))
    on_patterns: list[Rect] = []
    for left, top, right, bottom in _textured_areas(edges, lines):
        bold = _locally_strongest(edges[top:bottom, left:right], *PATTERN_EDGE_FILTER)
        boxes = (Rect(*(np.add(box, (left, top) * 2)).tolist()) for box in _lines_in(bold, max_height))
        on_patterns += [box for box in boxes if box.width > box.height]
    on_patterns = _outermost(lines + _clearest(on_patterns, edges, page.grid_box))
    return list(dict.fromkeys(lines + on_patterns + _extended_lines(edges, lines)))


def detect_text(picture: Picture, max_height: float) -> list[Rect]:
    """Return the boxes of all lines up to `max_height` pixels high, even those as narrow as a lone 1."""
    return _outermost(_lines_in(_edges(picture), max_height, MIN_DIGIT_WIDTH)[:MAX_LINES])


def _edges(picture: Picture) -> EdgeMap:
    """Return the strength of each edge that stands out from the noise, the blur and the ringing, and 0 elsewhere."""
    red, green, blue = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    strength = cv2.max(cv2.max(red, green), blue)
    height, width = strength.shape
    patches = cv2.blur(strength, (PATCH_PX, PATCH_PX))[::PATCH_PX, ::PATCH_PX]
    noise = cv2.blur(cv2.erode(patches, np.ones((5, 5), np.uint8)), (3, 3))
    strongest = cv2.dilate(strength, np.ones((PATCH_PX + 1, PATCH_PX + 1), np.uint8))
    ringing = RINGING_RATIO * cv2.dilate(strongest[::PATCH_PX, ::PATCH_PX], np.ones((3, 3), np.uint8))
    floor = cv2.resize(
        np.clip(np.maximum(noise * MIN_SIGNAL_TO_NOISE, ringing), MIN_EDGE, 255).astype(np.uint8), (width, height)
    )
    blur = cv2.convertScaleAbs(strongest, alpha=BLUR_RATIO)
    return np.asarray(cv2.bitwise_and(strength, cv2.compare(strength, cv2.max(floor, blur), cv2.CMP_GE)), np.uint8)


def _clearest(lines: list[Rect], edges: EdgeMap, grid_box: Rect) -> list[Rect]:
    """Return at most MAX_LINES of the lines: those with the strongest edges, and the nearest to the grid."""

    def clarity(line: Rect) -> float:
        strength = edges[line.top : line.bottom, line.left : line.right].mean()
        return float(strength / (grid_box.width + max(0, *line.gaps(grid_box))))

    return lines if len(lines) <= MAX_LINES else sorted(lines, key=clarity)[-MAX_LINES:]


def _textured_areas(edges: EdgeMap, lines: list[Rect]) -> list[Rect]:
    """Return the areas that are dense with edges of no text: a pattern, with which words may have merged."""
    side = 2 * PATCH_PX
    height, width = (max(length // side, 1) for length in edges.shape)
    density = cv2.resize((edges[::2, ::2] > 0) * np.uint8(255), (width, height), interpolation=cv2.INTER_AREA)
    for left, top, right, bottom in lines:
        density[top // side : bottom // side + 1, left // side : right // side + 1] = 0
    _, stats = components(cv2.blur(density, (3, 3)) > 255 * MIN_PATTERN_DENSITY)
    return [
        Rect(max(x - 2, 0) * side, max(y - 2, 0) * side, (x + across + 2) * side, (y + down + 2) * side)
        for x, y, across, down, _ in stats[1:].tolist()
        if min(across, down) >= MIN_PATTERN_PATCHES
    ]


def _extended_lines(edges: EdgeMap, lines: list[Rect]) -> list[Rect]:
    """Return a longer box for each line that goes on, in its own rows, with letters that touch something tall."""
    unexplained, longer = edges.copy(), []
    for left, top, right, bottom in lines:
        unexplained[top:bottom, left:right] = 0
    for line in lines:
        height, rows = line.height, slice(line.top, line.bottom)
        sides = unexplained[rows, max(line.left - height, 0) : line.left], unexplained[rows, line.right :][:, :height]
        if max(map(np.count_nonzero, sides)) > MIN_LETTER_DENSITY * height**2:
            start = max(line.left - MAX_EXTENSION * height, 0)
            strip = np.ascontiguousarray(edges[rows, start : line.right + MAX_EXTENSION * height])
            boxes = (line._replace(left=start + b.left, right=start + b.right) for b in _lines_in(strip, height))
            longer += [box for box in boxes if box.union(line) == box and box.width > line.width + height]
    return longer


def _locally_strongest(edges: EdgeMap, share: float, reach: int) -> EdgeMap:
    """Return the edges that have at least `share` of the strongest one's strength in a window of `reach` pixels."""
    strongest = cv2.dilate(edges, np.ones((reach, reach), np.uint8))
    return np.where(edges >= cv2.convertScaleAbs(strongest, alpha=share), edges, np.uint8(0))


def _lines_in(edges: EdgeMap, max_height: float, min_width: float = MIN_WIDTH) -> list[Rect]:
    letters, shapes = _shapes(edges, max_height)
    words = _join_in_rows(letters, np.full(len(letters), MAX_SPACE))
    marked = _with_marks(words, shapes)
    lines = []
    for *sides, _ in _join_in_rows(
        marked, np.where(marked[:, 2] > words[:, 2] + 1, MAX_SPACE, MAX_INITIAL_GAP)
    ).tolist():
        line = Rect(*sides)
        lines += _split_merged_lines(edges, line, letters) or [line] * (line.width > min_width * line.height)
    return lines


def _join_in_rows(boxes: Boxes, spaces: Floats) -> Boxes:
    """Return one box around each row of neighbouring boxes. `spaces` is each box's reach to the right, in heights."""
    groups = groups_of(len(boxes), _neighbours(boxes, spaces))
    if not groups:
        return boxes
    ordered, starts = boxes[np.concatenate(groups)], np.cumsum([0, *map(len, groups[:-1])])
    return np.hstack([np.minimum.reduceat(ordered[:, :2], starts), np.maximum.reduceat(ordered[:, 2:], starts)])


def _shapes(edges: EdgeMap, max_height: float) -> tuple[Boxes, Boxes]:
    """Return the boxes of the shapes that could be letters (or touching letters), and the boxes of all shapes."""
    labels, stats = components(edges > 0)
    left, top, width, height, area = stats.astype(np.int64).T
    boxes = np.c_[left, top, left + width, top + height]
    fits = (height >= MIN_HEIGHT_PX) & (height <= max_height) & (width * 16 > height) & (area >= 2 * height)
    fits[0] = False
    for shape in np.flatnonzero(fits & (width > np.where(height > 3 * MIN_HEIGHT_PX, 0.8, 1.25) * height)).tolist():
        x0, y0, x1, y1 = boxes[shape]
        fits[shape] = not _is_frame(labels[y0:y1, x0:x1], shape)
    letters = np.flatnonzero(fits)
    letters = letters[np.argsort(-area[letters])[:MAX_SHAPES]]
    edge_pixels = np.flatnonzero(edges.ravel() > 0)
    totals = np.bincount(labels.ravel()[edge_pixels], edges.ravel()[edge_pixels], len(area))
    strength = totals.astype(np.int64) // np.maximum(area, 1)
    shapes = np.c_[boxes, strength]
    return shapes[letters], shapes[1:][area[1:] >= 4][: 3 * MAX_SHAPES]


def _is_frame(labels: NDArray[Any], shape: int) -> bool:
    """Whether the shape is the outline of a chip or a button: hollow, and wider than an O or with a word inside."""
    height, width = labels.shape
    inset = height * 3 // 10
    crossed_columns = np.count_nonzero((labels[inset:-inset, inset:-inset] == shape).any(axis=0))
    if crossed_columns > MAX_FRAME_FILL * (width - 2 * inset):
        return False
    inside = labels[inset // 2 : -(inset // 2), inset // 2 : -(inset // 2)]
    others = (inside > 0) & (inside != shape)
    _, _, across, down = cv2.boundingRect(others.astype(np.uint8))
    is_counter = across < 2 * down and not np.ptp(inside[others])  # one shape, as in a wide A or P
    is_cup = not across and width < 2 * height and not (labels[:inset, width // 2] == shape).any()  # L and J that touch
    return (width > 1.25 * height and not is_cup) or (across > 1.15 * down and not is_counter)


def _neighbours(boxes: Boxes, spaces: Floats) -> list[tuple[int, int]]:
    """Return the index pairs of boxes that stand side by side, with similar heights and edge strengths."""
    left, top, right, bottom, strength = boxes.T
    height = bottom - top
    one, other = _values_in_ranges(left, right + spaces * height, left)
    shared = np.minimum(bottom[one], bottom[other]) - np.maximum(top[one], top[other])
    one, other, shared = one[shared > 0], other[shared > 0], shared[shared > 0]
    lower, higher = np.minimum(height[one], height[other]), np.maximum(height[one], height[other])
    linked = (one != other) & (shared >= 0.6 * lower) & (higher <= MAX_HEIGHT_RATIO * lower)
    linked &= left[other] - right[one] <= spaces[one] * 1.35 * lower
    weaker, stronger = np.minimum(strength[one], strength[other]), np.maximum(strength[one], strength[other])
    linked &= stronger <= MAX_STRENGTH_RATIO * weaker
    return list(zip(one[linked].tolist(), other[linked].tolist(), strict=True))


def _values_in_ranges(lows: Boxes | Floats, highs: Boxes | Floats, values: Boxes) -> tuple[Boxes, Boxes]:
    """Return two index arrays that pair each range with each value that lies in that range."""
    order = np.argsort(values)
    starts = np.searchsorted(values[order], lows)
    counts = np.searchsorted(values[order], highs, side="right") - starts
    ranges = np.repeat(np.arange(len(counts)), counts)
    return ranges, order[np.arange(len(ranges)) + np.repeat(starts + counts - np.cumsum(counts), counts)]


def _split_merged_lines(edges: EdgeMap, line: Rect, letters: Boxes) -> list[Rect]:
    """Return the lines that a descender, a speck or an icon has merged into this box, or [] if it is one line."""
    if line.height <= 2 * MIN_HEIGHT_PX + 2:
        return []
    own = letters[(letters[:, :2] >= line[:2]).all(axis=1) & (letters[:, 2:4] <= line[2:]).all(axis=1)]
    patch = edges[line.top : line.bottom, line.left : line.right]
    margin = max(MIN_HEIGHT_PX, line.height // 4)
    valley = margin + int(patch[margin:-margin].sum(axis=1).argmin())
    above, below = (own[:, 1] < line.top + valley - margin / 2), (own[:, 3] > line.top + valley + margin / 2)
    widths, heights = (own[:, 2:4] - own[:, :2]).T
    sides = above & ~below, below & ~above
    upper, lower = (heights[side].max(initial=0) for side in sides)
    taller = max(upper, lower)
    is_marks = min(upper, lower) <= MAX_MARK_SIZE * taller or min(widths[side].sum() for side in sides) < taller
    if is_marks or widths[above & below].sum() > MAX_BRIDGED_SHARE * line.width:
        return []
    halves = ((0, patch[:valley]), (valley + 1, patch[valley + 1 :]))
    return [
        Rect(part.left + line.left, part.top + line.top + down, part.right + line.left, part.bottom + line.top + down)
        for down, half in halves
        for part in _lines_in(np.ascontiguousarray(half), line.height)
    ]


def _with_marks(words: Boxes, shapes: Boxes) -> Boxes:
    """Return the words' boxes, grown over their dots and accents, and over any punctuation that follows."""
    reach = MAX_MARK_SIZE * (words[:, 3] - words[:, 1])
    word, shape = _values_in_ranges(words[:, 0] - 1, words[:, 2] + 1.4 * reach, shapes[:, 0])
    near = (shapes[shape, 1] >= (words[:, 1] - reach)[word]) & (shapes[shape, 1] < words[word, 3] - 1)
    word, marks = word[near], shapes[shape[near]]
    left, top, right, bottom, strength = marks.T
    own = (
        (bottom - top <= reach[word] + 1)
        & (right - left <= reach[word] + 2)
        & (strength * MAX_STRENGTH_RATIO > words[word, 4])
    )
    own &= (left < words[word, 2]) | (bottom > words[word, 1])
    marked = words.copy()
    np.minimum.at(marked[:, :2], word[own], marks[own, :2])
    np.maximum.at(marked[:, 2:4], word[own], marks[own, 2:4])
    return marked


def _outermost(lines: list[Rect]) -> list[Rect]:
    """Return the lines, less those that are only the holes or the loose parts of a larger line's letters."""
    boxes = np.array(lines).reshape(-1, 4)
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    around = (boxes[:, :2] <= boxes[:, None, :2] + 1).all(axis=2) & (boxes[:, 2:] >= boxes[:, None, 2:] - 1).all(axis=2)
    is_speck = (widths < 1.3 * heights)[:, None]  # a table's rules are around whole words, and far taller
    around &= (widths > widths[:, None]) & (heights < np.where(is_speck, 8, 2.2) * heights[:, None])
    return [line for line, is_inside in zip(lines, around.any(axis=1), strict=True) if not is_inside]
