"""A word list that can be searched by prefix, and the English one that ships with wordbot.

An entry is a line: the word in its plainest spelling, a space, its rank, and if it is written otherwise, a space and
that. Entries are sorted, so loading is no more than reading the bytes: a board finds by bisection the few blocks of
entries that it can begin, and only those are split up.
"""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from bot.puzzle.language import DIGRAPHS
from bot.puzzle.letters import exact_letters, upper_of
from bot.solver.spelling import spell

ENGLISH = Path(__file__).with_name("words") / "english.txt"
NAMES = ENGLISH.with_name("names.txt")
BLOCK_LETTERS = 2
# The English ranks are SCOWL's sizes, from 10 for the commonest words to 80 for those that only word games know.
COMMON = 35  # SCOWL's "small": words that every player knows
FAMILIAR = 50  # its "medium": what a spelling checker takes
SLUR = 99
_AFTER_ANY_LETTER = b"\xff"  # no byte of UTF-8 is this high


class Dictionary:
    def __init__(self, stored: bytes, *, slurs: bool = False) -> None:
        self._stored = stored
        self._blocks: dict[str, list[str]] = {}
        self._slurs = slurs

    @classmethod
    def of(cls, words: Iterable[str]) -> "Dictionary":
        """Return a dictionary of any words. They all rank alike, and the first way to write the same letters stands."""
        written: dict[str, str] = {}
        for word in words:
            written.setdefault(exact_letters(word), " ".join(word.split()))
        return cls(store(entries_for(dict.fromkeys(written.values(), 0))))

    def block(self, prefix: str) -> list[str]:
        """The sorted entries that share the first BLOCK_LETTERS of `prefix`."""
        head = prefix[:BLOCK_LETTERS].ljust(BLOCK_LETTERS)
        if head not in self._blocks:
            start, end = self._start_of(head.encode()), self._start_of(head.encode() + _AFTER_ANY_LETTER)
            self._blocks[head] = self._stored[start:end].decode().splitlines()
        return self._blocks[head]

    def read(self, entry: str) -> tuple[int, str] | None:
        """An entry's rank and text, unless it is left out."""
        letters, rank, *written = entry.split(" ", 2)
        return None if int(rank) == SLUR and not self._slurs else (int(rank), written[0] if written else letters)

    def read_all(self, letters: str, block: list[str], first: int) -> Iterator[tuple[int, str]]:
        """The rank and text of each word filed under these letters, the first of which is `block[first]`."""
        while first < len(block) and block[first].startswith(letters + " "):
            if word := self.read(block[first]):
                yield word
            first += 1

    def rank(self, letters: str) -> int | None:
        """Return the rank of the word that is spelt with these plain capitals, or None if there is no such word."""
        start = self._start_of(key := f"{letters} ".encode())
        entry = self._stored[start : self._stored.find(b"\n", start)]
        return int(entry.split()[1]) if entry.startswith(key) else None

    def words(self, *, min_length: int = 1, rarest: int = SLUR) -> Iterator[str]:
        """Yield the words in alphabetical order."""
        for entry in self._stored.decode().splitlines():
            if entry.index(" ") >= min_length and (word := self.read(entry)) and word[0] <= rarest:
                yield word[1]

    def words_in(self, text: str, *, min_length: int, rarest: int) -> Iterator[tuple[int, str]]:
        """The rank and text of each word that is a part of `text`, which is spelt as the solvers do."""
        for start in range(len(text) - min_length + 1):
            for end in range(start + min_length, len(text) + 1):
                block = self.block(part := text[start:end])
                at = bisect_left(block, part)
                entry = block[at] if at < len(block) else ""
                if entry.startswith(part + " "):
                    yield from (word for word in self.read_all(part, block, at) if word[0] <= rarest)
                if len(part) >= BLOCK_LETTERS and not entry.startswith(part):
                    break

    def _start_of(self, prefix: bytes) -> int:
        """Return where the first entry begins that does not sort before `prefix`."""

        def entry_at(offset: int) -> bytes:
            start = self._stored.rfind(b"\n", 0, offset) + 1
            return self._stored[start : start + len(prefix)]

        return bisect_left(range(len(self._stored)), prefix, key=entry_at)


def entries_for(ranks: Mapping[str, int]) -> Iterator[str]:
    """Yield the entries for words with these ranks. BÄR has two, under BAR and BAER."""
    # All the words as one text, since a language has a million.
    texts = plain = unicodedata.normalize("NFC", upper_of("\n".join(ranks)))
    characters = set(texts) - {"\n"}
    expanded = texts.translate(str.maketrans(DIGRAPHS)) if characters & DIGRAPHS.keys() else texts
    for character in characters:
        if (letters := spell(character)) != character:
            plain, expanded = plain.replace(character, letters), expanded.replace(character, letters)
    lines = (each.split("\n") for each in (texts, plain, expanded))
    for rank, text, key, longer in zip(ranks.values(), *lines, strict=False):
        if key:
            yield f"{key} {rank}" if key == text else f"{key} {rank} {text}"
        if longer != key:
            yield f"{longer} {rank} {text}"


def store(entries: Iterable[str]) -> bytes:
    return "".join(f"{entry}\n" for entry in sorted(entries)).encode()


@cache
def english(*, slurs: bool = False) -> Dictionary:
    return Dictionary(ENGLISH.read_bytes(), slurs=slurs)


@cache
def english_names() -> Dictionary:
    """Return the names of people and places that are no ordinary words."""
    return Dictionary(NAMES.read_bytes())
