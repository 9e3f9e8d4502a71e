"""The form in which words and tiles are compared."""

import unicodedata
from collections.abc import Container

# Unicode gives these no plain form, though grids spell them so.
_PLAIN = {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "ẞ": "SS"}


def letters_of(text: str, keep: Container[str] = ()) -> str:
    """Upper case, without spaces, punctuation or accents. Letters in `keep` (Ñ, Й) hold on to their marks."""
    if text.isascii() and text.isalnum():
        return text.upper()
    upper = unicodedata.normalize("NFC", text.upper())
    plain = (each if each in keep else _PLAIN.get(each) or unicodedata.normalize("NFKD", each) for each in upper)
    return "".join(letter for letter in "".join(plain).upper() if letter.isalnum())


def scripts_of(text: str) -> set[str]:
    """Return which of Latin, Greek and Cyrillic the text has letters of. A wrong code page mixes them up."""
    names = {unicodedata.name(letter, "").partition(" ")[0].title() for letter in set(text) if letter.isalpha()}
    return names & {"Latin", "Greek", "Cyrillic"}
