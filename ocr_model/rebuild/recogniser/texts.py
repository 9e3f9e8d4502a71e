"""Texts shaped like a list's entries. They are no real words, since lists are full of names."""

import string
from itertools import accumulate
from random import Random

from ocr_model.recogniser.line import BULLET

ACCENTED = "ÀÁÂÃÄÅÇÈÉÊËÍÎÏÑÓÔÕÖÚÛÜ"  # learnt as their plain letters
_VOWELS, _CONSONANTS = "aaaeeeeiiiooouuy", "bbcccdddffgghhhjkkllllmmmnnnnppqrrrrrssssttttvvwwxyz"
_SHORT = "aaceemmnnoorrssuvwxz"
_LENGTHS = list(accumulate((2, 5, 10, 14, 14, 12, 9, 6, 4, 2)))  # how often a word has 1 to 10 letters
_TRAPS = "ill ili lil lli ll il li fi fl ff ft rn ri rt nn nm vv cl lj ij tt it ti lt"  # look like fewer letters
_JOINS = [*" " * 12, ", ", ", ", ", ", "-", "-", "'", ". ", ".", " & ", "/", ": ", " - ", f" {BULLET} "]


def entry(random: Random) -> str:
    case = random.choice((str.upper, str.upper, str.upper, str.title, str.title, str.lower, str.lower))
    if random.random() < 0.07:  # with no tall letter and no tail, it is drawn larger than any other
        return "".join(random.choices(_SHORT, k=random.randint(2, 7)))
    text = case(_word(random))
    while random.random() < 0.3 and len(text) < 14:
        text += random.choice(_JOINS) + (case(_word(random)) if random.random() < 0.9 else _number(random))
    draw = random.random()
    if draw < 0.05:
        return f"{BULLET} {text}"
    if draw < 0.1:
        return f"{random.randint(1, 30)}{random.choice('...)')} {text}"
    if draw < 0.13:
        return _number(random) + random.choice(":/ .") + _number(random)
    if draw < 0.23:
        return text + random.choice(",,,,,,..::!?")
    return f"({text})" if draw < 0.24 else text


def _word(random: Random) -> str:
    letters: list[str] = []
    for _ in range(random.choices(range(1, 11), cum_weights=_LENGTHS)[0]):
        draw = random.random()
        if letters and draw < 0.05:
            letters.append(letters[-1])
        elif draw < 0.08:
            letters += random.choice(_TRAPS.split())
        elif draw < 0.32:
            letters.append(random.choice(ACCENTED.lower() if draw < 0.095 else string.ascii_lowercase))
        else:
            is_vowel = random.random() < (0.2 if letters and letters[-1] in _VOWELS else 0.55)
            letters.append(random.choice(_VOWELS if is_vowel else _CONSONANTS))
    return "".join(letters)


def _number(random: Random) -> str:
    return "".join(random.choices(string.digits, k=random.randint(1, 3)))
