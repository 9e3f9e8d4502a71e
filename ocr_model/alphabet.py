"""Labels, the network's outputs, and how the two relate.

A label is a letter without case. An output is a shape: Latin letters have one for each case, a letter
that looks like one of another script shares that letter's outputs, and any other letter has one of its own.
"""

import string
import unicodedata
from collections.abc import Iterable, Sequence

NOT_A_LETTER = "not-a-letter"
LATIN = tuple(string.ascii_uppercase)

# Only the rest of the grid can tell these from their twins, so the network is not asked to.
_CYRILLIC_TWINS = "А:Aa В:B Е:Ee І:Ii Ј:Jj К:Kk М:M Н:H О:Oo Р:Pp С:Cc Ѕ:Ss Т:T У:Yy Х:Xx"
_GREEK_TWINS = "Α:Aa Β:B Γ:Г Ε:E Ζ:Z Η:Hn Ι:Il Κ:Kk Μ:M Ν:Nv Ο:Oo Π:П Ρ:Pp Τ:T Υ:Yu Φ:Ф Χ:Xx"
TWINS = {pair[0]: pair[2:] for pair in f"{_CYRILLIC_TWINS} {_GREEK_TWINS}".split()}


def label_of(text: str) -> str:
    """The label for one letter, typed in either case. Raises ValueError for anything else."""
    if text == NOT_A_LETTER:
        return text
    letter = unicodedata.normalize("NFC", text)
    if len(letter) != 1 or not letter.isalpha():
        raise ValueError(f"{text!r} is not one letter")
    # By way of the lower case, so that no two labels are one name to a file system. The capital of ß is two letters.
    return next(form for form in (letter.lower().upper(), letter.lower(), letter) if len(form) == 1)


def plain(character: str) -> str:
    """The character without its accent."""
    return character if character == NOT_A_LETTER else unicodedata.normalize("NFD", character)[0]


def script_of(letter: str) -> str:
    """LATIN, CYRILLIC, GREEK and so on."""
    return unicodedata.name(letter, "UNKNOWN").split()[0]


def shapes_of(label: str) -> tuple[str, ...]:
    """The outputs that count as reading `label`."""
    if label in LATIN:
        return label, label.lower()
    return tuple(TWINS[label]) if label in TWINS else (label,)


def outputs_for(alphabet: Iterable[str], known: Sequence[str] = ()) -> tuple[str, ...]:
    """The outputs that an alphabet needs. Those in `known` keep their places."""
    needed = (shape for letter in alphabet for shape in shapes_of(letter))
    return tuple(dict.fromkeys([*known, NOT_A_LETTER, *needed]))
