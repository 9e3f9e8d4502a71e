"""From a picture and its grid to the list's words, each with its place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.puzzle.grid import Cell, Grid
from bot.puzzle.letters import letters_of
from bot.puzzle.solution import Word
from bot.solver.likelihood import Fit, Matcher, Reading, settle
from bot.vision.grid import spread
from bot.vision.ranks import median
from bot.vision.seen import Floats, ListGap, Picture, SeenGrid
from bot.vision.wordlist.done import done_among
from bot.vision.wordlist.entries import STRONG, UNSURE, Entry
from bot.vision.wordlist.first_look import FirstLook
from bot.vision.wordlist.gaps import cut_off, is_clipped, skips_a_line
from bot.vision.wordlist.habits import with_habits_doubted
from bot.vision.wordlist.members import Choice
from bot.vision.wordlist.mend import mended
from bot.vision.wordlist.page import Page
from bot.vision.wordlist.search import Search

LIST_CUT_OFF = "The word list seems cut off or partly covered. Zoom out, or scroll, until all of it shows."

TOO_WIDE = 1.4  # times the usual width for its letters: an entry that may have more than were read
HARD_SHARE = 0.34  # of the entries: where the readers differ on more, a whole entry may be lost as well
DOUBTFUL_SHARE = 0.2  # of a doubtful cell's probs is spread over all letters: the model may be sure and wrong there


@dataclass(frozen=True, eq=False)
class SeenList:
    """The words, and the grid after they have had their say."""

    words: tuple[Word, ...]
    boxes: tuple[Floats, ...]  # for each word read from the picture, its outline: 4 x 2, clockwise from top left
    grid: Grid
    doubtful: tuple[Cell, ...]
    warnings: tuple[str, ...] = ()
    gap: ListGap | None = None
    strays: tuple[Word, ...] = ()  # in the grid, and nearly like the list's entries


def read_list(picture: Picture, seen: SeenGrid, *, lang: str = "eng", first: FirstLook | None = None) -> SeenList:
    """Find the word list and read it. There are no words where there is no list. Raises Unavailable."""
    if not (first and first.adapt(seen.outline)):
        first = FirstLook(picture, seen.outline, lang)
    page, matcher = first.page, _matcher(seen)
    search = Search(first, matcher, lang)
    choice = search.find()
    if not choice.members:
        return SeenList((), (), seen.grid, seen.doubtful)
    members = mended(choice.layout, search.entries, matcher)
    if (doubted := with_habits_doubted(seen, members)) is not seen:
        seen, matcher = doubted, _matcher(doubted)
        members = [e if e.fit and e.fit.exact else replace(e, fit=matcher.fit(e.reading)) for e in members]
    legible = [
        entry
        for entry in members
        if entry.letters and ((entry.holds and entry.evidence > STRONG) or not is_clipped(entry, page))
    ]
    done = done_among(legible, page, seen.grid)
    listed = _settled(seen, [(entry.reading, entry.fit) for entry in legible])
    words: dict[str, tuple[Word, Floats]] = {}
    for entry, word in zip(legible, listed.words, strict=True):
        shown = replace(word, status="struck", near_miss=None) if entry in done else word
        words.setdefault(letters_of(word.text, seen.alphabet), (shown, page.outline(entry.box)))
    live = {entry: word for entry, word in zip(legible, listed.words, strict=True) if entry not in done}
    choice = replace(choice, members=tuple(members))
    gap, strays = _gap(choice, search.entries, page), _strays(choice)
    return replace(
        listed,
        words=tuple(word for word, _ in words.values()),
        boxes=tuple(box for _, box in words.values()),
        warnings=tuple(_warnings(choice, live, gap, strays)),
        gap=gap,
        strays=strays,
    )


def _gap(choice: Choice, entries: Sequence[Entry], page: Page) -> ListGap | None:
    if gap := cut_off(choice.layout, page, entries):
        return gap
    is_unread = (
        skips_a_line(choice.layout, page, entries)
        or not all(entry.letters or entry.struck for entry in choice.members)
        or any(not entry.is_sure and choice.has_room_for(entry) for entry in entries)
    )
    return "unread" if is_unread else None


def _strays(choice: Choice) -> tuple[Word, ...]:
    """Return the strays that are not just a piece of a listed word."""
    places = [set(entry.fit.places[0]) for entry in choice.members if entry.fit]
    return tuple(
        Word(entry.reading.tidy(), "found", entry.fit.places[0], tuple(entry.fit.places[1:]))
        for entry in choice.strays
        if entry.fit and not any(place.issuperset(entry.fit.places[0]) for place in places)
    )


def _warnings(choice: Choice, live: dict[Entry, Word], gap: ListGap | None, strays: Sequence[Word]) -> Iterator[str]:
    if gap == "unread":
        yield "Part of the word list could not be read. If something covers it, move that away or zoom out."
    elif gap:
        yield LIST_CUT_OFF
    if len(choice.members) == 1 and live:
        yield "Only one listed word was seen. If there are more, give them with --words FILE."
    usual = median(entry.spread for entry in choice.members)
    unsure = [
        entry for entry in live if entry.is_guess or (entry.doubt > 2 * UNSURE and entry.spread > TOO_WIDE * usual)
    ]
    if guessed := [live[entry].text for entry in unsure if live[entry].status == "found"]:
        yield f"Hard to read in the list, so check: {', '.join(guessed)}."
    elif sum(not (entry.backed or entry.is_sure) for entry in live) > max(HARD_SHARE * len(live), 1):
        yield "The list's font is hard to read, so check that every word is there."
    if strays:
        yield f"In the grid too, but left out as no part of the list: {', '.join(word.text for word in strays)}."


def locate(seen: SeenGrid, texts: Iterable[str]) -> SeenList:
    """Find words that the user gave. They are beyond doubt, so they put unsure cells right."""
    matcher = _matcher(seen)
    return _settled(seen, [(reading, matcher.fit(reading)) for reading in map(Reading.typed, texts)])


def _matcher(seen: SeenGrid) -> Matcher:
    return Matcher(seen.grid, _odds(seen), seen.alphabet)


def _odds(seen: SeenGrid) -> Floats:
    probs = seen.probs.astype(float)
    for cell in seen.doubtful:
        probs[cell] += DOUBTFUL_SHARE * (1 / len(seen.alphabet) - probs[cell])
    return probs


def _settled(seen: SeenGrid, read: Sequence[tuple[Reading, Fit | None]]) -> SeenList:
    settled = settle(seen.grid, _odds(seen), seen.alphabet, seen.doubtful, [fit for _, fit in read if fit])
    placed = iter(settled.words)
    words = tuple(next(placed) if fit else Word(reading.tidy(), "missing") for reading, fit in read)
    proven = {cell for word in words if not word.other_places for cell in word.cells}
    grid, doubtful = spread(seen, settled.grid, settled.doubtful, proven)
    disputed = {cell for word in words for cell in word.cells if grid[cell] != settled.grid[cell]}
    return SeenList(words, (), grid, tuple(sorted(disputed.union(doubtful))))
