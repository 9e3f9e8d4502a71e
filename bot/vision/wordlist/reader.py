"""From a picture and its grid to the list's words, each with its place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.puzzle.grid import Cell, Grid
from bot.puzzle.letters import letters_of
from bot.puzzle.solution import Word
from bot.solver.likelihood import Fit, Matcher, Reading, settle
from bot.solver.likelihood.settle import tidy
from bot.vision.seen import Floats, Picture, SeenGrid
from bot.vision.wordlist.done import done_among
from bot.vision.wordlist.layout import Layout
from bot.vision.wordlist.page import level

DOUBTFUL_SHARE = 0.2  # of a doubtful cell's odds is spread over all letters: the model may be sure and wrong there


@dataclass(frozen=True, eq=False)
class SeenList:
    """The words, and the grid after they have had their say."""

    words: tuple[Word, ...]
    boxes: tuple[Floats, ...]  # for each word read from the picture, its outline: 4 x 2, clockwise from top left
    grid: Grid
    doubtful: tuple[Cell, ...]
    warnings: tuple[str, ...] = ()


def read_list(picture: Picture, seen: SeenGrid, *, lang: str = "eng") -> SeenList:
    """Find the word list and read it. There are no words where there is no list. Raises Unavailable."""
    from bot.vision.wordlist.search import Search

    page = level(picture, seen)
    search = Search(page, _matcher(seen), lang)
    choice = search.find()
    if not choice.members:
        return SeenList((), (), seen.grid, seen.doubtful)
    members = Layout(choice.members).in_order()
    done = done_among(members, page, seen.grid)
    listed = _settled(seen, [(entry.reading, entry.fit) for entry in members])
    words, boxes = {}, []
    for entry, word in zip(members, listed.words, strict=True):
        if (key := letters_of(word.text)) and key not in words:
            words[key] = replace(word, status="struck", near_miss=None) if entry in done else word
            boxes.append(page.outline(entry.box))
    return replace(listed, words=tuple(words.values()), boxes=tuple(boxes))


def locate(seen: SeenGrid, texts: Iterable[str]) -> SeenList:
    """Find words that the user gave. They are beyond doubt, so they put unsure cells right."""
    matcher = _matcher(seen)
    return _settled(seen, [(reading, matcher.fit(reading)) for reading in map(Reading.typed, texts)])


def _matcher(seen: SeenGrid) -> Matcher:
    return Matcher(seen.grid, _odds(seen), seen.alphabet)


def _odds(seen: SeenGrid) -> Floats:
    odds = seen.odds.astype(float)
    for cell in seen.doubtful:
        odds[cell] += DOUBTFUL_SHARE * (1 / len(seen.alphabet) - odds[cell])
    return odds


def _settled(seen: SeenGrid, read: Sequence[tuple[Reading, Fit | None]]) -> SeenList:
    settled = settle(seen.grid, _odds(seen), seen.alphabet, seen.doubtful, [fit for _, fit in read if fit])
    placed = iter(settled.words)
    words = tuple(next(placed) if fit else Word(tidy(reading.text), "missing") for reading, fit in read)
    return SeenList(words, (), settled.grid, settled.doubtful)
