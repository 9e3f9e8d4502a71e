"""Guesses the hidden words of a board, from its letters and from the game's verdicts so far.

A word's weight is how much likelier its letters are as that word than by chance. The guesses are ranked by how much of
the weight of all tilings each takes part in, so a word that leaves room for others beats a longer one that doesn't.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.puzzle.grid import Grid
from bot.puzzle.language import Language
from bot.puzzle.solution import Place, Word
from bot.solver.board import Board, set_of
from bot.solver.cover.phrases import Spelling, phrases, spellings_of_all, word_prob
from bot.solver.cover.tilings import Odds, tiling_odds
from bot.solver.dictionary import Dictionary
from bot.solver.walks import Spots, Walk, word_walks

STRANDS_SHAPE = (8, 6)  # Any other board may be a fillword, and its letters must show whether it has diagonal steps.
MIN_LENGTHS = {True: 4, False: 3}  # letters in a word of Strands, which has diagonal steps, and of a fillword
UPRIGHT_STEP_FACTOR = 2.4  # Without diagonals there are so many times fewer tilings for each step, so each is likelier.
TYPICAL_LETTER_PROB, LETTER_PRIOR_TILES = 0.06, 30  # A letter's chance is its share of the tiles, drawn towards this.
AMBIGUOUS_FACTOR = 0.3  # for a word that has several sets of tiles, which the better puzzles avoid
REFUSED_FACTOR = 0.002  # for a word that was refused at another place: a few games insist on their own path
LOST_MOVE_FACTOR, MAX_REFUSALS = 0.0005, 2  # for one that was refused at this place, where a step may have got lost
PHRASE_SHARE, UNKNOWN_SHARE = 0.1, 0.03  # of the hidden words are phrases, and other words that the dictionary lacks
MAX_PHRASE_REGION, MAX_SPELT_REGION = 24, 16  # tiles that remain together, in which those are looked for
COVERED_TILE_FACTOR = 4  # The tiles that no guess covers must make words too, which scattered ones seldom can.
MAX_WORD_TILES = 20
REMEMBERED_RANKINGS = 16


class _Guess(NamedTuple):
    weight: float
    text: str
    spots: Spots
    piece: int  # the set of the spots
    is_known: bool  # It is worth showing: a dictionary word, or a phrase that needs no scraps of a letter or two.


class HiddenWords:
    def __init__(
        self,
        grid: Grid,
        dictionary: Dictionary,
        language: Language,
        min_length: int | None = None,
        names: Dictionary | None = None,
    ) -> None:
        dictionaries = (dictionary, names) if names else (dictionary,)
        self._ranked = lru_cache(maxsize=REMEMBERED_RANKINGS)(self._rank)
        self._models = [
            _Model(grid, dictionaries, language, min_length or MIN_LENGTHS[diagonals], diagonals=diagonals)
            for diagonals in ((True,) if grid.shape == STRANDS_SHAPE else (True, False))
        ]

    def likeliest(self, taken: Collection[Place] = (), refused: Collection[Place] = ()) -> list[Word]:
        """Return the words to try, likeliest first. `refused` has a place once for each time that it was refused."""
        return [self._word(guess) for _, guess in self._ranked(frozenset(taken), tuple(refused))]

    def best_tiling(self) -> list[Word]:
        """Return the likeliest words that share no tile. Tiles that spell nothing known are left over."""
        words, taken = list[Word](), list[Place]()
        while known := next((each for _, each in self._ranked(frozenset(taken), ()) if each.is_known), None):
            words.append(self._word(known))
            taken.append(words[-1].cells)
        return words

    def _word(self, guess: _Guess) -> Word:
        return Word(guess.text, "found", self._models[0].board.place(guess.spots))

    def _rank(self, taken: frozenset[Place], refused: tuple[Place, ...]) -> list[tuple[float, _Guess]]:
        has_diagonal = any(a[0] != b[0] and a[1] != b[1] for place in taken for a, b in pairwise(place))
        rankings = [model.ranking(taken, refused) for model in (self._models[:1] if has_diagonal else self._models)]
        return [guess for _, each in sorted(rankings, key=lambda ranking: -ranking[0]) for guess in each]


class _Model:
    """The guesses for a game with diagonal steps, or for one without."""

    def __init__(
        self, grid: Grid, dictionaries: Sequence[Dictionary], language: Language, min_length: int, *, diagonals: bool
    ) -> None:
        """The first of the dictionaries shows what the language's words look like."""
        self.board = board = Board(grid, wrap=False, diagonals=diagonals)
        self._grid, self._dictionaries, self._language, self._min_length = grid, dictionaries, language, min_length
        self._step_factor = 1 if diagonals else UPRIGHT_STEP_FACTOR
        counts, tiles = Counter(board.shown), len(grid.cells())
        self._chance = [
            (counts[tile] + TYPICAL_LETTER_PROB * LETTER_PRIOR_TILES) / (tiles + LETTER_PRIOR_TILES)
            for tile in board.shown
        ]
        self._by_free_spots: dict[int, list[_Guess]] = {}
        self._by_region: dict[int, list[_Guess]] = {}

    def ranking(self, taken: Collection[Place], refused: Collection[Place]) -> tuple[float, list[tuple[float, _Guess]]]:
        """Return the log of the evidence for this model, and its guesses by falling probability."""
        board = self.board
        free = set_of(board.spots(tuple(set(self._grid.cells()).difference(*taken))))
        refusals = Counter(map(board.spots, refused))
        spelt = {self._letters(board.spots(place)) for place in (*refused, *taken)}

        def weighed(guess: _Guess) -> _Guess:
            if self._letters(guess.spots) not in spelt:
                return guess
            return guess._replace(weight=guess.weight * (LOST_MOVE_FACTOR if refusals[guess.spots] else REFUSED_FACTOR))

        guesses = [weighed(guess) for guess in self._guesses(free) if refusals[guess.spots] < MAX_REFUSALS]
        weights: dict[int, float] = defaultdict(float)
        for guess in guesses:
            weights[guess.piece] += guess.weight
        odds = tiling_odds(weights, free) if weights else Odds({}, 0)
        ranked = [(odds.probs.get(guess.piece, 0) * guess.weight / weights[guess.piece], guess) for guess in guesses]
        ranked.sort(key=lambda each: (-each[0], -each[1].weight))
        steps_taken = sum(len(place) - 1 for place in taken)
        return odds.log_evidence + steps_taken * math.log(self._step_factor), ranked

    @cached_property
    def _walks(self) -> list[Walk]:
        board = self.board
        following = [board.neighbours(spot) for spot in range(len(board.shown))]
        searches = (
            word_walks(self._grid, board, following, dictionary, self._language, min_length=2, every_path=True)
            for dictionary in self._dictionaries
        )
        return [walk for search in searches for walk in search.found if len(walk.spots) <= MAX_WORD_TILES]

    @cached_property
    def _orders(self) -> dict[str, Counter[int]]:
        """For each word that is long enough, how many paths spell it on each set of spots."""
        orders: dict[str, Counter[int]] = defaultdict(Counter)
        for walk in self._walks:
            if len(walk.text) >= self._min_length:
                orders[walk.text][set_of(walk.spots)] += 1
        return dict(orders)

    @cached_property
    def _words(self) -> list[_Guess]:
        """The dictionary's words. Paths through the same tiles share their word's weight."""
        return [
            self._guess(Spelling(word_prob(rank) / self._orders[text][set_of(spots)], text, spots))
            for spots, rank, text in self._walks
            if text in self._orders
        ]

    def _guesses(self, free: int) -> list[_Guess]:
        """Return all that may lie on the free spots, and leaves no island too small for a word."""
        if free not in self._by_free_spots:
            self._by_free_spots[free] = [guess for region in self.board.regions(free) for guess in self._within(region)]
        return self._by_free_spots[free]

    def _within(self, region: int) -> list[_Guess]:
        if region not in self._by_region:
            best: dict[Spots, _Guess] = {}
            for guess in (*(word for word in self._words if not word.piece & ~region), *self._unknown_words(region)):
                if guess.spots not in best or guess.weight > best[guess.spots].weight:
                    best[guess.spots] = guess
            leaves_room = {
                piece: all(rest.bit_count() >= self._min_length for rest in self.board.regions(region ^ piece))
                for piece in {guess.piece for guess in best.values()}
            }
            self._by_region[region] = [guess for guess in best.values() if leaves_room[guess.piece]]
        return self._by_region[region]

    def _unknown_words(self, region: int) -> Iterator[_Guess]:
        if self._min_length <= region.bit_count() <= MAX_PHRASE_REGION:
            for phrase in phrases(self.board, region, self._walks, self._chance):
                if len(phrase.spots) >= self._min_length:
                    yield self._guess(phrase, PHRASE_SHARE, is_known=min(map(len, phrase.text.split())) > 2)
        if self._min_length <= region.bit_count() <= MAX_SPELT_REGION:
            for spelling in spellings_of_all(self.board, region, self._dictionaries[0]):
                yield self._guess(spelling, UNKNOWN_SHARE, is_known=False)

    def _guess(self, spelling: Spelling, share: float = 1, *, is_known: bool = True) -> _Guess:
        prob, text, spots = spelling
        chance = math.prod(self._chance[spot] for spot in spots)
        prob *= AMBIGUOUS_FACTOR ** sum(len(self._orders.get(word, ())) > 1 for word in text.split())
        weight = share * prob * self._step_factor ** (len(spots) - 1) * COVERED_TILE_FACTOR ** len(spots) / chance
        return _Guess(weight, text, spots, set_of(spots), is_known)

    def _letters(self, spots: Spots) -> str:
        return "".join([self.board.shown[spot] for spot in spots])
