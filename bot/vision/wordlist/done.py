"""Which entries the list shows as done. A word that is still to be found must never be among them."""

from collections.abc import Sequence

import numpy as np

from bot.puzzle.grid import Cell, Grid
from bot.puzzle.solution import Place
from bot.vision.wordlist.entries import Entry
from bot.vision.wordlist.ink import Colour, distance
from bot.vision.wordlist.page import Page
from bot.vision.wordlist.strikes import strikes_in

OTHER_LOOK = 34  # grey levels between the colours of two entries that differ on purpose
MARKED = 14  # grey levels between a highlighted cell and a plain one
PLAIN_LINE = 0.65  # of full ink
FEW_LETTERS = 4
DIMMED = 0.6  # of a live entry's contrast


def done_among(members: Sequence[Entry], page: Page, grid: Grid) -> set[Entry]:
    """Those with a line through them, and those that look unlike the rest and are highlighted in the grid."""
    struck = {entry for entry in members if entry.struck}
    rest = [entry for entry in members if not entry.struck]
    has_looks = any(_differ(entry, rest[0]) for entry in rest)
    if not (struck or has_looks):
        return set()
    marked = _marked_cells(members, page, grid)
    all_lit = {entry for entry in members if entry.fit and _is_lit(entry.fit.places, marked)}
    trusts_lines = not all_lit and any(entry.holds and not _may_be_live(entry) for entry in struck)
    done = {entry for entry in struck if entry in all_lit or trusts_lines or not _may_be_live(entry)}
    if not has_looks:
        return done
    lit = all_lit - struck
    live = [entry for entry in rest if entry.holds and entry not in lit]
    if lit and live:
        usual = max(live, key=lambda entry: sum(not _differ(entry, other) for other in live))
        if sum(not _differ(usual, other) for other in live) * 2 < len(live):
            return done  # each word has its own colour
        for entry in lit:
            nearest = min(live, key=lambda other: max(entry.box.gaps(other.box)))  # on a gradient, all colours drift
            if _differ(entry, usual) and _differ(entry, nearest):
                done.add(entry)
        unread = [entry for entry in rest if not entry.holds and all(_differ(entry, other) for other in live)]
        return done | {entry for entry in unread if not all(_differ(entry, other) for other in done)}
    return done if lit or done else _dimmed(rest)


def _may_be_live(entry: Entry) -> bool:
    """Heavy letters can run together like a short or faint line, so there the grid or other lines must agree."""
    is_faint = all(strike.strength < PLAIN_LINE for strike in strikes_in(entry.run))
    return entry.holds and (is_faint or len(entry.letters) <= FEW_LETTERS)


def _is_lit(places: Sequence[Place], marked: set[Cell]) -> bool:
    """A long word may have one cell whose highlight is too faint to see."""
    return any(len(set(place) - marked) <= len(place) // 6 for place in places)


def _dimmed(entries: Sequence[Entry]) -> set[Entry]:
    """Where the grid shows nothing: the faint entries of a list with just two looks, one a pale copy of the other."""
    bright = max(entries, key=lambda entry: entry.run.contrast).run
    faint = [entry for entry in entries if entry.run.contrast < DIMMED * bright.contrast]
    others = [entry for entry in entries if entry not in faint]
    for entry in faint:
        paled = bright.paper + (bright.colour - bright.paper) * np.float32(entry.run.contrast / bright.contrast)
        if distance(entry.run.colour, paled) > OTHER_LOOK or _differ(entry, faint[0]):
            return set()
    return set() if any(_differ(entry, others[0]) for entry in others) else set(faint)


def _differ(one: Entry, other: Entry) -> bool:
    contrast = max(one.run.contrast, other.run.contrast)  # thin strokes never reach their full colour
    ink, paper = distance(one.run.colour, other.run.colour), distance(one.run.paper, other.run.paper)
    return ink > max(OTHER_LOOK, 0.22 * contrast) or paper > OTHER_LOOK


def _marked_cells(members: Sequence[Entry], page: Page, grid: Grid) -> set[Cell]:
    """The cells whose colours differ from those of the nearest cells that are in no word."""
    cells = grid.cells()
    used = {cell for entry in members if entry.fit for cell in entry.fit.places[0]}
    plain = [index for index, cell in enumerate(cells) if cell not in used] or list(range(len(cells)))
    looks = np.array([_look(page, cell) for cell in cells])
    spots = np.array(cells)
    marked = set()
    for cell, look in zip(cells, looks, strict=True):
        nearest = looks[plain][np.argsort(np.abs(spots[plain] - cell).sum(axis=1))[:7]]
        alike = sum(
            distance(look[0], paper) <= MARKED and distance(look[1], ink) <= 3 * MARKED for paper, ink in nearest
        )
        if alike <= len(nearest) // 6:
            marked.add(cell)
    return marked


def _look(page: Page, cell: Cell) -> tuple[Colour, Colour]:
    """The colours behind a cell's letter and of the letter."""
    x, y = map(round, page.centres[cell])
    reach = max(2, round(min(0.65 * page.letter_height, 0.4 * min(page.steps))))
    patch = page.pixels[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
    colours = patch.reshape(-1, 3).astype(np.float32) if patch.size else np.zeros((1, 3), np.float32)
    paper = np.median(colours, axis=0)
    return paper, colours[np.argsort(np.abs(colours - paper).sum(axis=1))[-1 - len(colours) // 40 :]].mean(axis=0)
