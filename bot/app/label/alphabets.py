"""The script that labels are in, the letters that look the same in another, and the letters still to label."""

from collections import Counter
from collections.abc import Collection, Iterable

from bot.puzzle.language import LANGUAGES
from ocr_model.alphabet import ALPHABET, LATIN, NOT_A_LETTER, script_of, shape_of

# For each script, the letters of its first language.
ALPHABETS = {
    script_of(each.plain[0]): sorted(each.letters, key=ALPHABET.index)
    for each in LANGUAGES
    if each.code in ("en", "ru", "el")
}
_SHARED_WITH_LATIN = {
    each for twin in ALPHABET if shape_of(twin) in LATIN and twin not in LATIN for each in (twin, shape_of(twin))
}


def commonest_script(labels: Iterable[str]) -> str | None:
    scripts = Counter(script_of(label) for label in labels if label != NOT_A_LETTER)
    return max(scripts, key=scripts.__getitem__, default=None)


def shows_script(label: str) -> bool:
    """Whether the letter's shape tells Latin from the other scripts, as that of Ж or R does and that of P doesn't."""
    return label not in _SHARED_WITH_LATIN


def in_script(letter: str, script: str | None) -> str | None:
    """The letter of that script that has this shape, or None if it has none. With no script, the letter itself."""
    if script in (None, script_of(letter)):
        return letter
    alike = (other for other in ALPHABET if same_shape(letter, other))
    return next((other for other in alike if script_of(other) == script), None)


def same_shape(label: str, other: str) -> bool:
    return shape_of(label) == shape_of(other)


def missing_letters(labels: Collection[str]) -> list[str]:
    """The letters that the labels lack, of each alphabet that they are in."""
    scripts = {script_of(label) for label in labels if label != NOT_A_LETTER}
    return [
        each for script, letters in ALPHABETS.items() if script in scripts for each in letters if each not in labels
    ]
