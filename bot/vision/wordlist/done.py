"""Which entries the list shows as done. A word that is still to be found must never be among them."""

from collections.abc import Sequence
from itertools import compress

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
HEAVY = 0.15  # of the letters' height: the strokes of a black font
FEW_LETTERS = 4
NEIGHBOURS = 7  # plain cells that a cell is held against
SAMPLES = 12  # from a cell's middle to its side, at the most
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
    if len(struck) == 1 and rest and not (all_lit or has_looks) and all(_runs_together(e, rest[0]) for e in struck):
        return set()
    trusts_lines = not all_lit and any(entry.holds and not _may_be_live(entry) for entry in struck)
    plain = [entry for entry in struck if not _may_be_live(entry)]
    done = {
        entry
        for entry in struck
        if entry in all_lit or entry in plain or (trusts_lines and not _looks_live(entry, plain, rest))
    }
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


def _runs_together(entry: Entry, live: Entry) -> bool:
    """Whether its line may be only the joints of a black font, and nothing else sets it apart."""
    return entry.holds and not _differ(entry, live) and live.run.stroke > HEAVY * live.size


def _looks_live(entry: Entry, done: Sequence[Entry], live: Sequence[Entry]) -> bool:
    """Where the entries that are done are dimmed as well as struck, and this one isn't."""
    return all(_differ(entry, other) for other in done) and not all(_differ(entry, other) for other in live)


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
    plain = [cell for cell in cells if cell not in used] or cells
    asked = sorted({cell for entry in members if entry.fit for place in entry.fit.places for cell in place})
    if not asked:
        return set()
    steps = np.abs(np.array(asked)[:, None] - np.array(plain)).sum(axis=2)
    nearest = np.argsort(steps, axis=1, kind="stable")[:, :NEIGHBOURS]
    own, others = _looks(page, asked), _looks(page, plain)[nearest]
    papers, inks = np.sqrt(((own[:, None] - others) ** 2).mean(axis=3)).transpose(2, 0, 1)
    alike = ((papers <= MARKED) & (inks <= 3 * MARKED)).sum(axis=1)
    return set(compress(asked, alike <= nearest.shape[1] // 6))


def _looks(page: Page, cells: Sequence[Cell]) -> Colour:
    """Cells x 2 x RGB: the colours behind each cell's letter and of the letter."""
    reach = max(2, round(min(0.65 * page.letter_height, 0.4 * min(page.steps))))
    offsets = np.arange(-reach, reach + 1, 1 + reach // SAMPLES)
    x, y = page.centres[tuple(np.array(cells).T)].round().astype(int).T
    height, width = page.pixels.shape[:2]
    rows, columns = (y[:, None] + offsets).clip(0, height - 1), (x[:, None] + offsets).clip(0, width - 1)
    colours = page.pixels[rows[:, :, None], columns[:, None]].reshape(len(cells), -1, 3).transpose(0, 2, 1)
    papers = np.sort(colours, axis=2, kind="stable")[..., colours.shape[2] // 2].astype(np.int16)
    few = 1 + colours.shape[2] // 40
    strongest = np.argpartition(np.abs(colours - papers[..., None]).sum(axis=1), -few, axis=1)[:, None, -few:]
    return np.stack([papers, np.take_along_axis(colours, strongest, axis=2).mean(axis=2)], axis=1).astype(np.float32)
