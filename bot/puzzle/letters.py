"""The form in which words and tiles are compared."""

import unicodedata
from collections.abc import Container


def letters_of(text: str, keep: Container[str] = ()) -> str:
    """Upper case, without spaces, punctuation or accents. Letters in `keep` (Ñ, Й) hold on to their marks."""
    upper = unicodedata.normalize("NFC", text.upper())
    plain = (letter if letter in keep else unicodedata.normalize("NFKD", letter) for letter in upper)
    return "".join(letter for letter in "".join(plain).upper() if letter.isalnum())
