"""The words to hide, each as shown and as spelt in the grid, and the letters to hide them among."""

import codecs
import re
from collections.abc import Iterable
from random import Random

from bot.app.practice.categories import WORDS
from bot.errors import BadInput
from bot.puzzle.letters import exact_letters

MOST_WORDS = 30  # more would push the grid off a phone's screen
FEWEST_LETTERS, MOST_LETTERS = 2, 24  # a grid wider than this has tiles too small for a finger

# Common letters are repeated, so that the words don't stand out from what is around them.
FILLERS = (
    "EEEEEAAAATTTOOOIIINNNSSSRRRLLHHDDCCUUMMPPGGBFYWKVXZJQ",
    "ОООЕЕЕАААИИННТТССРРВВЛЛКМДПУЯЫЬГЗБЧЙХЖШЮЦЩЭФ",
    "ΑΑΑΟΟΟΙΙΕΕΤΤΣΣΝΝΗΥΡΠΚΜΛΩΔΓΧΘΦΒΞΖΨ",
)

# Words that chance must not spell in a game for all ages. They are in ROT13, to spare the reader.
RUDE = tuple(codecs.decode("SHPX FUVG PHAG GJNG FYHG CVFF QVPX PBPX SNT AVTT XVXR FCVP ANMV ENCR", "rot13").split())


def draw_words(category: str, count: int, longest: int, dice: Random) -> dict[str, str]:
    """No word is part of another, forwards or backwards, so each has one place."""
    pool = [word for word in WORDS[category] if len(word) <= longest]
    dice.shuffle(pool)
    drawn: list[str] = []
    while len(drawn) < count:
        word = pool.pop()
        if not any(way in other or other in way for other in drawn for way in (word, word[::-1])):
            drawn.append(word)
    return {word: word for word in sorted(drawn)}


def own_words(pasted: str) -> dict[str, str]:
    """Entries are parted by new lines, commas, semicolons or tabs; on a line that has none, by spaces."""
    entries = re.split(r"[\r\n,;\t]", pasted.strip())
    if len(entries) == 1:
        entries = pasted.split()
    shown: dict[str, str] = {}
    for entry in entries:
        text = re.sub(r"^(\d+[.)]|[-*•])\s+", "", " ".join(entry.split()))  # a numbered or bulleted list
        if not (letters := exact_letters(text)) or not any(map(str.isalnum, letters)):
            continue
        if not letters.isalnum():
            raise BadInput(f"“{text}” can't be hidden: its script joins signs to letters, and a tile holds one letter.")
        if not FEWEST_LETTERS <= len(letters) <= MOST_LETTERS:
            raise BadInput(f"“{text}” can't be hidden: a word needs {FEWEST_LETTERS} to {MOST_LETTERS} letters.")
        shown.setdefault(letters, text)
    if not shown:
        raise BadInput("The list has no words. Type one a line, or part them with commas.")
    if len(shown) > MOST_WORDS:
        raise BadInput(f"The list has {len(shown)} words. Cut it to {MOST_WORDS} or fewer.")
    return {text: letters for letters, text in shown.items()}


def filler_for(words: Iterable[str]) -> str:
    """The alphabet that the words are written in, with whatever other letters they use."""
    used = "".join(words)
    alphabet = max(("", *FILLERS), key=lambda filler: sum(letter in filler for letter in used))
    return alphabet + "".join(letter for letter in used if letter not in alphabet)
