"""Settle on one reading of a text that Tesseract and the speller have read, perhaps several times."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.solver.likelihood import Matcher, Reading
from bot.vision.wordlist.cutting import entries_of
from bot.vision.wordlist.entries import SHORT, UNSURE, Entry
from bot.vision.wordlist.ink import Run
from bot.vision.wordlist.merit import Attempt, letters_in, merit, text_of, word_of
from bot.vision.wordlist.page import Page
from bot.vision.wordlist.speller import Spelt
from bot.vision.wordlist.tesseract import LEAST_DOUBT

DISAGREEMENT_DOUBT = 0.2  # the least doubt of a word that the readers differ on
CLEAR_LEAD = 2.0  # nats over the next best word of the grid
MOST_A_LETTER = 2.2  # nats: at a higher cost the speller would make a word of any scrap
OBJECTS = 2.5  # nats: the speller objects to a word that costs it this much more than its own


@dataclass(frozen=True)
class Consensus:
    page: Page
    matcher: Matcher
    listed: bool = False  # whether the text is known to be in the list, and so most likely in the grid

    def entries(self, run: Run, attempts: Sequence[Attempt], spelt: Spelt | None) -> list[Entry]:
        """First the run is cut into entries. Then each is settled by itself, as one reader may be right about each."""
        entries = self._best(run, attempts, spelt, [])
        if len(entries) > 1:
            parts = [(e, [_within(tokens, e) for tokens in attempts], spelt and spelt.part(e.run)) for e in entries]
            entries = [better for e, its, its_spelt in parts for better in self._best(e.run, its, its_spelt, [[e]])]
        return entries

    def _best(
        self, run: Run, attempts: Sequence[Attempt], spelt: Spelt | None, known: list[list[Entry]]
    ) -> list[Entry]:
        """Tesseract's reading wins a tie, since only it has the accents."""
        readings = _distinct([*sorted(attempts, key=_doubt), spelt.tokens() if spelt else []])
        taken = [text_of(entry.tokens) for option in known for entry in option]
        options = known + [self._cut(run, tokens) for tokens in readings if tokens and text_of(tokens) not in taken]
        options = options or [self._cut(run, [])]
        if spelt and not any(_is_clean(option, spelt) for option in options):
            options += self._from_the_grid(run, attempts, spelt)
        merits = [merit(option, attempts, spelt, listed=self.listed) for option in options] if options[1:] else [0.0]
        best = options[merits.index(max(merits))]
        if len(best) > 1:
            return best
        word = word_of(best)
        close = [option for option, its in zip(options, merits, strict=True) if its > max(merits) - CLEAR_LEAD]
        has_rival = any(word_of(option) != word and all(entry.holds for entry in option) for option in close)
        is_unseen = spelt and spelt.spelling.extra_cost(word) > OBJECTS and word not in map(letters_in, attempts)
        backed = word in map(letters_in, attempts) and (not spelt or spelt.spelling.extra_cost(word) < OBJECTS)
        return [replace(self._weighed(best[0], attempts, spelt), contested=has_rival or bool(is_unseen), backed=backed)]

    def _cut(self, run: Run, tokens: Attempt) -> list[Entry]:
        return entries_of(run, tokens, self.matcher, self.page)

    def _from_the_grid(self, run: Run, attempts: Sequence[Attempt], spelt: Spelt) -> list[list[Entry]]:
        """The grid's word that the speller finds likeliest, unless both readers plainly see another, as long."""
        tokens, own = spelt.tokens(self.matcher.has), spelt.spelling.word
        word = letters_in(tokens)
        if len(word) <= SHORT or word == own:
            return []
        cost = spelt.spelling.cost(word)
        is_plain = any(letters_in(attempt) == own and _doubt(attempt) < UNSURE for attempt in attempts)
        if cost > (OBJECTS * (len(word) > len(own)) if is_plain else MOST_A_LETTER * len(word)):
            return []
        entries = self._cut(run, tokens)
        fits = [
            entry.fit and replace(entry.fit, evidence=entry.fit.evidence - cost / len(entries)) for entry in entries
        ]
        return [[replace(entry, fit=fit) for entry, fit in zip(entries, fits, strict=True)]]

    def _weighed(self, entry: Entry, attempts: Sequence[Attempt], spelt: Spelt | None) -> Entry:
        """Surer where the readers agree, and less sure where they don't."""
        word, reading = letters_in(entry.tokens), entry.reading
        backers = sum(letters_in(attempt) == word for attempt in attempts)
        if spelt and backers and word == spelt.spelling.word and not entry.struck:
            reading = _confirmed(reading, [mark.doubt for mark in spelt.spelling.marks if mark.character.isalpha()])
        elif spelt.spelling.extra_cost(word) > OBJECTS if spelt else 2 * backers < len(attempts):
            reading = reading.doubted(DISAGREEMENT_DOUBT)
        if reading == entry.reading or not entry.fit or entry.fit.exact:
            return replace(entry, reading=reading)
        return replace(entry, reading=reading, fit=self.matcher.fit(reading))


def _confirmed(reading: Reading, others: Sequence[float]) -> Reading:
    """Each letter with the lesser of the two readers' doubts."""
    doubts = list(reading.doubts)
    letters = (index for index, character in enumerate(reading.text) if character.isalpha())
    for index, other in zip(letters, others, strict=False):
        doubts[index] = min(doubts[index], max(other, LEAST_DOUBT))
    return Reading(reading.text, tuple(doubts))


def _within(tokens: Attempt, entry: Entry) -> Attempt:
    return [token for token in tokens if entry.box.left <= (token.left + token.right) / 2 < entry.box.right]


def _distinct(attempts: Sequence[Attempt]) -> list[Attempt]:
    """The first with each text."""
    firsts: dict[str, Attempt] = {}
    for tokens in attempts:
        firsts.setdefault(text_of(tokens), tokens)
    return list(firsts.values())


def _doubt(tokens: Attempt) -> float:
    return sum(sum(token.reading.doubts) for token in tokens)


def _is_clean(entries: Sequence[Entry], spelt: Spelt) -> bool:
    """Whether the grid has them just as read, and the speller could hardly have lost a letter."""
    word = word_of(entries)
    is_exact = all(entry.fit and entry.fit.exact for entry in entries)
    return is_exact and len(word) > SHORT + 1 and word == spelt.spelling.word and spelt.spelling.cost(word) < UNSURE / 3
