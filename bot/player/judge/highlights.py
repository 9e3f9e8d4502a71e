"""The weakest evidence: a word's tiles have changed and stay so, and look neither selected nor refused."""

import colorsys
from collections import Counter
from collections.abc import Collection

import numpy as np

from bot.player.judge.record import Colour, Highlight, Record, Testimony
from bot.puzzle.grid import Cell

MAX_RED_HUE = 22  # degrees from pure red
MIN_CHROMA = 8  # levels between the channels of a colour that has a hue
MAX_TINT_ANGLE = 12  # degrees between two changes of colour that look alike
MAX_TINT_RATIO = 1.4  # between their strengths
MAX_STRAY_SHARE = 0.75  # changed tiles in no played word, for each that is in one: a wide stroke spills over
MIN_PALETTE = 3  # A game that uses this many colours gives each word its own, and red is one of them.


def highlights(record: Record) -> Testimony:
    """Accept the words that stay highlighted, unless they look red or selected, as refused words often do."""
    unchecked = {move.word for move in record.moves if move.method.is_judged_at_the_end}  # We made those highlights.
    looks = {word: look for word, look in lasting_highlights(record).items() if word not in unchecked}
    palette: list[Highlight] = []
    for look in looks.values():
        if not any(_angle(look, other) <= MAX_TINT_ANGLE for other in palette):
            palette.append(look)
    if len(palette) >= MIN_PALETTE:
        return Testimony(frozenset(looks))
    selections = [move.selection for move in record.moves if move.selection]
    return Testimony(
        frozenset(
            word
            for word, look in looks.items()
            if not is_red(look) and not any(_are_alike(look, selection) for selection in selections)
        )
    )


def lasting_highlights(record: Record) -> dict[str, Highlight]:
    """Return the look of each played word whose tiles are all highlighted.

    The word must once have had a tile of its own, or other words explain the highlight. That is a tile which no other
    played word has, or which was plain until the word was played.
    """
    looks: dict[tuple[str, int], list[Highlight]] = {}  # of the tiles that a word had to itself
    tiles_after: dict[int, Collection[Cell]] = {}  # the highlighted tiles, after each number of moves
    for snapshot in record.snapshots:
        if (tiles := snapshot.highlights) is None:
            continue
        tiles_after[snapshot.moves] = tiles
        new = tiles.keys() - set(tiles_after.get(snapshot.moves - 1, tiles))
        played = {(move.word, move.cells) for move in record.moves[: snapshot.moves]}
        uses = Counter(cell for _, cells in played for cell in cells)
        if len(tiles.keys() - uses.keys()) > MAX_STRAY_SHARE * len(uses):
            looks.clear()  # A selection of text, or a restyled grid, would explain any word's look.
            continue
        latest = {move.word: move for move in record.moves[: snapshot.moves] if move.reading == snapshot.reading}
        for word, move in latest.items():
            changed = tiles.keys() & move.cells
            fresh = new if move is record.moves[snapshot.moves - 1] else ()
            if len(changed) < 2 or not set(move.cells) - snapshot.coloured <= changed:
                looks.pop((word, move.reading), None)
            elif own := [tiles[cell] for cell in changed if uses[cell] == 1 or cell in fresh]:
                looks[word, move.reading] = own
    return {word: typical(own) for (word, _), own in looks.items()}


def typical(looks: list[Highlight]) -> Highlight:
    before, after = np.median(looks, axis=0).tolist()
    return Highlight(tuple(before), tuple(after))


def is_red(look: Highlight) -> bool:
    red, green, blue = np.subtract(look.after, look.before)
    return _has_red_hue(look.after) and _has_red_hue((red, green, blue))


def _has_red_hue(colour: Colour) -> bool:
    chroma = [level - min(colour) for level in colour]
    hue = 360 * colorsys.rgb_to_hsv(*chroma)[0]
    return max(chroma) >= MIN_CHROMA and min(hue, 360 - hue) <= MAX_RED_HUE


def _are_alike(one: Highlight, other: Highlight) -> bool:
    weaker, stronger = sorted(float(np.linalg.norm(np.subtract(*look))) for look in (one, other))
    return _angle(one, other) <= MAX_TINT_ANGLE and stronger <= MAX_TINT_RATIO * weaker


def _angle(one: Highlight, other: Highlight) -> float:
    """Return the degrees between the directions in which two highlights change a colour."""
    first, second = np.subtract(*one), np.subtract(*other)
    cosine = first @ second / max(float(np.linalg.norm(first) * np.linalg.norm(second)), 1e-6)
    return float(np.degrees(np.arccos(np.clip(cosine, -1, 1))))
