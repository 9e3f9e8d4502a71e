"""A word list that can be searched by prefix, and the English one that ships with wordbot.

An entry is a line: the word as the solvers spell it, a space, its rank, and if it is written otherwise, a space and
that. Entries are sorted, and an empty line parts the blocks that share their first letters. Loading only finds the
blocks; a board then opens the few that it can start, which is why a solve takes milliseconds.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from bot.solver.spelling import spell

ENGLISH = Path(__file__).with_name("words") / "english.txt"
BLOCK_LETTERS = 2
# The English ranks are SCOWL's sizes, from 10 for the commonest words to 80 for those that only word games know.
COMMON = 35  # SCOWL's "small": words that every player knows
FAMILIAR = 50  # its "medium": what a spelling checker takes
SLUR = 99


class Dictionary:
    def __init__(self, stored: str, *, slurs: bool = False) -> None:
        self._closed = {block[:BLOCK_LETTERS]: block for block in stored.split("\n\n")}
        self._open: dict[str, list[str]] = {}
        self._slurs = slurs

    @classmethod
    def of(cls, words: Iterable[str]) -> "Dictionary":
        """Any words, in any language. They all rank alike, and the first way to write a word stands."""
        written: dict[str, str] = {}
        for word in words:
            written.setdefault(spell(word), " ".join(word.upper().split()))
        return cls(store(f"{key} 0" if key == text else f"{key} 0 {text}" for key, text in written.items() if key))

    def block(self, prefix: str) -> list[str]:
        """The sorted entries that share the first BLOCK_LETTERS of `prefix`."""
        head = prefix[:BLOCK_LETTERS].ljust(BLOCK_LETTERS)
        if head not in self._open:
            self._open[head] = self._closed.get(head, "").splitlines()
        return self._open[head]

    def read(self, entry: str) -> tuple[int, str] | None:
        """An entry's rank and text, unless it is left out."""
        letters, rank, *written = entry.split(" ", 2)
        return None if int(rank) == SLUR and not self._slurs else (int(rank), written[0] if written else letters)

    def words(self, *, min_length: int = 1, rarest: int = SLUR) -> Iterator[str]:
        """In alphabetical order."""
        for block in self._closed.values():
            for entry in block.splitlines():
                if entry.index(" ") >= min_length and (word := self.read(entry)) and word[0] <= rarest:
                    yield word[1]


def store(entries: Iterable[str]) -> str:
    blocks = groupby(sorted(entries), key=lambda entry: entry[:BLOCK_LETTERS])
    return "\n\n".join("\n".join(block) for _, block in blocks)


@cache
def english(*, slurs: bool = False) -> Dictionary:
    return Dictionary(ENGLISH.read_text(encoding="ascii"), slurs=slurs)
