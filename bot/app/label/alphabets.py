"""The script that labels are in, the letters that look the same in another, and the letters still to label."""

from collections import Counter
from collections.abc import Collection, Iterable

from ocr_model.alphabet import LATIN, NOT_A_LETTER, TWINS, script_of, shapes_of

ALPHABETS = {
    "LATIN": "".join(LATIN),
    "CYRILLIC": "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
    "GREEK": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
}
_SHARED_WITH_LATIN = {each for twin, shapes in TWINS.items() if shapes[0] in LATIN for each in (twin, shapes[0])}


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
    alike = (other for other in (*LATIN, *TWINS, *ALPHABETS["CYRILLIC"]) if same_shape(letter, other))
    return next((other for other in alike if script_of(other) == script), None)


def same_shape(label: str, other: str) -> bool:
    return shapes_of(label)[0] == shapes_of(other)[0]


def missing_letters(labels: Collection[str]) -> list[str]:
    """The letters that the labels lack, of each alphabet that they are in."""
    scripts = {script_of(label) for label in labels if label != NOT_A_LETTER}
    return [
        each for script, letters in ALPHABETS.items() if script in scripts for each in letters if each not in labels
    ]
