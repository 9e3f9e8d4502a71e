"""Which script the user is labelling in, so that the model's guesses can follow it."""

from collections import Counter
from collections.abc import Iterable

from ocr_model.alphabet import NOT_A_LETTER, TWINS, script_of


def script_in_use(labels: Iterable[str]) -> str | None:
    """The script other than Latin that most of the labels are in, if there is one."""
    scripts = Counter(script_of(label) for label in labels if label != NOT_A_LETTER)
    return next((script for script, _ in scripts.most_common(1) if script != "LATIN"), None)


def in_script(letter: str, script: str | None) -> str:
    """The letter's twin in that script. In a Russian grid the guess P must be Р, or accepting it would teach Latin."""
    twins = (twin for twin, shapes in TWINS.items() if shapes[0] == letter and script_of(twin) == script)
    return next(twins, letter)
