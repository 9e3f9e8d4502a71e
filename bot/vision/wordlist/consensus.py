"""Settle on one reading of a text that Tesseract and the speller have read, perhaps several times."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.solver.likelihood import Matcher, Reading
from bot.vision.wordlist.cutting import entries_of
from bot.vision.wordlist.entries import SHORT, STRONG, UNSURE, Entry
from bot.vision.wordlist.ink import Run
from bot.vision.wordlist.merit import Attempt, letters_in, merit, text_of, word_of
from bot.vision.wordlist.page import Page
from bot.vision.wordlist.speller import Spelt
from bot.vision.wordlist.tesseract import LEAST_DOUBT

Option = list[Entry]  # one way of reading a run

DISAGREEMENT_DOUBT = 0.2  # the least doubt of a word that the readers differ on
SURE_ALONE = 0.08  # the most doubt of a letter that is taken on Tesseract's word
MOST_LETTERS = 24  # letters: more are several entries, or a sentence
CLEAR_LEAD = 2.0  # nats over the next best word of the grid
MOST_A_LETTER = 2.2  # nats: at a higher cost the speller would make a word of any scrap
OBJECTS = 2.5  # nats: the speller objects to a word that costs it this much more than its own


@dataclass(frozen=True)
class Consensus:
    page: Page
    matcher: Matcher
    listed: bool = False  # whether the text is known to be in the list, and so most likely in the grid

    def beyond_doubt(self, run: Run, tokens: Attempt) -> list[Entry]:
        """The entries, if Tesseract's one reading needs no second: each is in the grid as read, or nothing like it."""
        if not tokens or max(max(token.reading.doubts) for token in tokens) > SURE_ALONE:
            return []
        entries = self._cut(run, tokens)
        is_clear = all(
            not entry.struck
            and (entry.fit.exact and entry.evidence > STRONG if entry.fit else len(entry.letters) > SHORT + 2)
            and not entry.lacks_letters
            for entry in entries
        )
        return [replace(entry, backed=True) for entry in entries] if is_clear else []

    def entries(self, run: Run, attempts: Sequence[Attempt], spelt: Spelt | None) -> list[Entry]:
        """First the run is cut into entries. Then each is settled by itself, as one reader may be right about each."""
        whole = self._best(self._options(run, attempts, spelt), attempts, spelt)
        if len(whole) == 1:
            return whole
        entries = []
        for entry in whole:
            its_attempts, its_spelt = [_within(tokens, entry) for tokens in attempts], spelt and spelt.part(entry.run)
            entries += self._best(self._options(entry.run, its_attempts, its_spelt, entry), its_attempts, its_spelt)
        return entries

    def _options(self, run: Run, attempts: Sequence[Attempt], spelt: Spelt | None, *known: Entry) -> list[Option]:
        """Tesseract's come first and so win a tie, since only they have the accents."""
        readings = [*sorted(attempts, key=_doubt), spelt.tokens() if spelt else []]
        options = {text_of(entry.tokens): [entry] for entry in known}
        for tokens in filter(None, readings):
            if (text := text_of(tokens)) not in options:
                options[text] = self._cut(run, tokens)
            if spelt and _is_clean(options[text], attempts, spelt):
                return [options[text]]
        from_the_grid = self._from_the_grid(run, attempts, spelt) if spelt else []
        return [*(options.values() or [self._cut(run, [])]), *from_the_grid]

    def _best(self, options: Sequence[Option], attempts: Sequence[Attempt], spelt: Spelt | None) -> Option:
        merits = [merit(option, attempts, spelt, listed=self.listed) for option in options] if options[1:] else [0.0]
        best = options[merits.index(max(merits))]
        if len(best) > 1:
            return best
        word = word_of(best)
        seen = set(map(letters_in, attempts))
        has_rival = any(
            its > max(merits) - CLEAR_LEAD or (word_of(option) in seen and word not in seen and not self.listed)
            for option, its in zip(options, merits, strict=True)
            if word_of(option) != word and all(entry.holds for entry in option)
        )
        is_seen = word in seen
        objects = spelt is not None and spelt.spelling.extra_cost(word) > OBJECTS
        entry = self._weighed(best[0], attempts, spelt)
        return [replace(entry, contested=has_rival or (objects and not is_seen), backed=is_seen and not objects)]

    def _cut(self, run: Run, tokens: Attempt) -> Option:
        return entries_of(run, tokens, self.matcher, self.page)

    def _from_the_grid(self, run: Run, attempts: Sequence[Attempt], spelt: Spelt) -> list[Option]:
        """The grid's word that the speller finds likeliest, if it can be had cheaply enough.

        Where both readers plainly see another, it is more likely the grid that is wrong, or the puzzle.
        """
        own = spelt.spelling.word
        if not 0 < len(own) < MOST_LETTERS:
            return []
        tokens = spelt.tokens(self.matcher.has)
        word = letters_in(tokens)
        if len(word) <= SHORT or word == own:
            return []
        starts = [reading[0].reading.text for reading in (*attempts, spelt.tokens()) if reading]
        if tokens[1:] and len(letters_in(tokens[:1])) == 1 and tokens[0].reading.text not in starts:
            return []  # a number or a bullet, bent into the letter before the word
        cost = spelt.spelling.cost(word)
        is_plain = any(letters_in(attempt) == own and _doubt(attempt) < UNSURE for attempt in attempts)
        if is_plain and word.replace("L", "I") == own.replace("L", "I"):
            return []
        most = OBJECTS * (2 if self.listed else len(word) > len(own)) if is_plain else MOST_A_LETTER * len(word)
        if cost > most:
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
        is_disputed = spelt.spelling.extra_cost(word) > OBJECTS if spelt else 2 * backers < len(attempts)
        if spelt and backers and word == spelt.spelling.word and not entry.struck:
            reading = _confirmed(reading, [mark.doubt for mark in spelt.spelling.marks if mark.character.isalpha()])
        elif is_disputed:
            reading = reading.doubted(DISAGREEMENT_DOUBT)
        if reading == entry.reading or not entry.fit or entry.fit.exact:
            return replace(entry, reading=reading)
        return replace(entry, reading=reading, fit=self.matcher.fit(reading))


def _confirmed(reading: Reading, others: Sequence[float]) -> Reading:
    """Each letter with the lesser of the two readers' doubts."""
    doubts = list(reading.doubts)
    letters = [index for index, character in enumerate(reading.text) if character.isalpha()]
    if len(letters) != len(others):  # ß is two letters to the speller
        return reading
    for index, other in zip(letters, others, strict=True):
        doubts[index] = min(doubts[index], max(other, LEAST_DOUBT))
    return Reading(reading.text, tuple(doubts))


def _within(tokens: Attempt, entry: Entry) -> Attempt:
    return [token for token in tokens if entry.box.left <= (token.left + token.right) / 2 < entry.box.right]


def _doubt(tokens: Attempt) -> float:
    return sum(sum(token.reading.doubts) for token in tokens)


def _is_clean(entries: Sequence[Entry], attempts: Sequence[Attempt], spelt: Spelt) -> bool:
    """Whether the grid has them just as read, and the speller could hardly have lost a letter."""
    word = word_of(entries)
    is_exact = all(entry.fit and entry.fit.exact for entry in entries)
    if not (is_exact and len(word) > SHORT + 1 and word == spelt.spelling.word):
        return False
    return spelt.spelling.cost(word) < (2 * UNSURE if word in map(letters_in, attempts) else UNSURE / 3)
