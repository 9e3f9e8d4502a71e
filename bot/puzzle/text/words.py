"""Reads a list of words: one a line, or parted by commas, semicolons, tabs, bars or wide gaps."""

import re
from itertools import islice

from bot.errors import BadInput
from bot.puzzle.letters import letters_of
from bot.puzzle.limits import MAX_WORDS
from bot.puzzle.text.lines import MAX_LINES

_BETWEEN = re.compile(r"[,;\t|│]|\s\s")
_FIELD = re.compile(r' ?"[^"]{0,200}"|(?:(?!\s\s)[^,;\t|│])++')
_BULLET = re.compile(r"^(?:\d{1,6}[.)]|[-*•·–□☐]|\[[ x]?\]\s)\s*")
_HEADING = re.compile(
    r"(?:[^:,;]{0,40} )?(?:words?|find)\b[^:,;]{0,20}:|[^:]{1,80}:$|word ?(?:list|bank)$", re.IGNORECASE
)
_PADDING = " \t\xa0,;|│"


def read_words(text: str) -> tuple[str, ...]:
    """Each word once, as typed. Spaces stay inside an entry: one line of words can't yet be told from a phrase."""
    if text.count("\n") > MAX_LINES:
        raise _too_many()
    text = _unbracketed(text)
    lines = [line.strip(_PADDING) for line in text.splitlines()]
    lines = _without_heading([line for line in lines if letters_of(line[:80]) and not line.startswith("#")])
    parted = [line for line in lines if _BETWEEN.search(line)]
    if 2 * len(parted) >= len(lines):  # or else it is the comma in WASHINGTON, D.C.
        fields = (field[0] for line in lines for field in _FIELD.finditer(line))
        lines = list(islice(filter(str.strip, fields), MAX_WORDS + 2))
    if len(lines) > MAX_WORDS + 1:
        raise _too_many()
    words: dict[str, str] = {}
    for line in lines:
        word = " ".join(_BULLET.sub("", line.strip()).strip('"').split())
        if letters_of(word):
            words.setdefault(word.upper(), word)
    if len(words) > MAX_WORDS:
        raise _too_many()
    return tuple(words.values())


def read_dictionary(text: str) -> list[str]:
    """Every word of a large list. Counts, Hunspell's flags and English possessives (CAT'S) are left out."""
    text = re.sub(r"(?m)^#.*|/.*", "", text)
    fields = (field.strip('"[]') for field in re.split(r"[\s,;|]+", text))
    return [word for word in fields if word and not word[0].isdigit() and not word.lower().endswith(("'s", "’s"))]


def _unbracketed(text: str) -> str:
    """The inside of a JSON list."""
    bare = text.strip()
    return bare[1:-1] if bare.startswith("[") and bare.endswith("]") and '"' in bare else text


def _without_heading(lines: list[str]) -> list[str]:
    """Drops "Words:", the header of a spreadsheet's column, or a count of the words."""
    if not lines:
        return lines
    first, *rest = lines
    if heading := _HEADING.match(first):
        return [line for line in (first[heading.end() :].strip(), *rest) if line]
    column_header = first in ("Word", "Words", "word", "words") and rest and all(map(str.isupper, rest))
    return (
        rest if column_header or (first.isdecimal() and rest and len(first) < 4) or first == str(len(rest)) else lines
    )


def _too_many() -> BadInput:
    return BadInput(f"The list has more than the limit of {MAX_WORDS:,} words. For a dictionary, use --dictionary.")
