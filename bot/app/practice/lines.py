"""Word searches: hide each word along a straight line, then fill the gaps without spelling any of them again."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from bot.app.practice.order import Order, Practice
from bot.app.practice.wordlists import RUDE, draw_words, filler_for, own_words
from bot.errors import BadInput
from bot.puzzle.grid import Cell, Grid
from bot.puzzle.solution import Place, Word

Step = tuple[int, int]
Letters = dict[Cell, str]

STRAIGHT = ((0, 1), (1, 0))
FORWARDS = (*STRAIGHT, (1, 1), (-1, 1))
EVERY_WAY = (*FORWARDS, *((-down, -right) for down, right in FORWARDS))


class Shape(NamedTuple):
    side: int
    words: int
    steps: tuple[Step, ...]


SHAPES = {"easy": Shape(8, 5, STRAIGHT), "medium": Shape(10, 7, FORWARDS), "hard": Shape(12, 9, EVERY_WAY)}

CROSSING_CHANCE = 0.6  # how often a word that can cross another does; always would heap them in one corner
FULLEST = 0.6  # the share of the cells that an own list may take before the grid grows
TRIES = 40  # a category's words fit in the first few
TRIES_A_SIZE = 10  # an own list that fails this often gets a larger grid
REFILLS = 60  # rounds of redrawing stray words' letters; two-letter words need a dozen


def deal_lines(order: Order) -> Practice:
    dice, (side, count, steps) = order.dice(), SHAPES[order.level]
    own = own_words(order.words) if order.words else {}
    if own:
        lengths = [len(letters) for letters in own.values()]
        side = max(side, *lengths, ceil(sqrt(sum(lengths) / FULLEST)))
    for attempt in range(TRIES):
        words = own or draw_words(order.category, count, side, dice)
        if puzzle := _build(words, side + (attempt // TRIES_A_SIZE if own else 0), steps, dice):
            return puzzle
    raise BadInput("These words are too much alike to hide each just once. Take out the shortest, and try again.")


def _build(words: Mapping[str, str], side: int, steps: tuple[Step, ...], dice: Random) -> Practice | None:
    hidden: Letters = {}
    places: dict[str, Place] = {}
    turns = dice.sample(steps, len(steps))  # the directions take turns, so a puzzle uses all that its level has
    for turn, word in enumerate(sorted(words.values(), key=len, reverse=True)):
        ways = turns[turn % len(turns) :] + turns[: turn % len(turns)]
        # An own list may hold both CAT and CATFISH: the first is then hidden already.
        place = next(_places_of(word, hidden, steps), None) or _choose_place(word, hidden, side, ways, dice)
        if place is None:
            return None
        places[word] = place
        hidden.update(zip(place, word, strict=True))
    if (letters := _fill(hidden, places, side, dice)) is None:
        return None
    grid = Grid.of([letters[row, column] for column in range(side)] for row in range(side))
    return Practice("line", grid, tuple(Word(text, "found", places[word]) for text, word in words.items()))


def _choose_place(word: str, hidden: Letters, side: int, ways: list[Step], dice: Random) -> Place | None:
    for step in ways:
        clear = hidden.keys().isdisjoint
        free = [place for place in _lines(side, len(word), step) if clear(place) or _fits(word, place, hidden)]
        crossing = [place for place in free if not clear(place)]
        if free:
            return dice.choice(crossing if crossing and dice.random() < CROSSING_CHANCE else free)
    return None


@lru_cache(maxsize=256)
def _lines(side: int, length: int, step: Step) -> tuple[Place, ...]:
    rows, columns = ([start for start in range(side) if 0 <= start + way * (length - 1) < side] for way in step)
    return tuple(_line((row, column), step, length) for row in rows for column in columns)


def _line(start: Cell, step: Step, length: int) -> Place:
    return tuple((start[0] + step[0] * index, start[1] + step[1] * index) for index in range(length))


def _fits(word: str, place: Place, hidden: Letters) -> bool:
    return all(hidden.get(cell, letter) == letter for cell, letter in zip(place, word, strict=True))


def _places_of(word: str, letters: Letters, steps: tuple[Step, ...]) -> Iterator[Place]:
    for row, column in [cell for cell, letter in letters.items() if letter == word[0]]:
        for down, right in steps:
            if letters.get((row + down, column + right)) == word[1]:
                line = _line((row, column), (down, right), len(word))
                if [letters.get(cell) for cell in line] == list(word):
                    yield line


def _fill(hidden: Letters, places: Mapping[str, Place], side: int, dice: Random) -> Letters | None:
    filler, letters = filler_for(places), dict(hidden)
    taken = [set(place) for place in places.values()]
    gaps = [(row, column) for row in range(side) for column in range(side) if (row, column) not in hidden]
    for _ in range(REFILLS):
        letters.update({cell: dice.choice(filler) for cell in gaps})
        spelt = (place for word in (*places, *RUDE) for place in _places_of(word, letters, EVERY_WAY))
        strays = [place for place in spelt if not any(cells.issuperset(place) for cells in taken)]
        if not strays:
            return letters
        if any(all(cell in hidden for cell in place) for place in strays):
            return None
        gaps = [cell for place in strays for cell in place if cell not in hidden]
    return None
