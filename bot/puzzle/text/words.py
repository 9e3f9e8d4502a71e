"""Reads a list of words: one a line, or parted by commas, semicolons, tabs, bars or wide gaps."""

import re
from itertools import islice

from bot.errors import BadInput
from bot.puzzle.letters import letters_of, upper_of
from bot.puzzle.limits import MAX_WORDS
from bot.puzzle.text.counting import are_letters, are_numbers
from bot.puzzle.text.lines import MAX_LINES

_BETWEEN = re.compile(r"[,;\t|│]|\s\s")
_FIELD = re.compile(r' ?"[^"]{0,200}"|(?:(?!\s\s)[^,;\t|│])++')
_COMMENT = re.compile(r"^#(?!\d+\s).*|\s(?:#|//)(?!\d).*")
_BRACKETED_NUMBER = re.compile(r"[(\[]\d{1,6}(?:[, -]{1,2}\d{1,2}){0,5}[)\]]")  # (1) cat, cat (2), ice age (3,3)
_BULLET = re.compile(r"^(?:\d{1,6}[.)]|#\d{1,6}\s|\(?(?:[a-zA-Z]|[ivx]{2,6})\)|\[[ xX]?\]\s|[-*•·–□☐]|[^\w\s\"']\s)\s*")
_WORDS_BULLET = re.compile(r"^[o§Øüv]\t")  # Word's bullets are letters of a symbol font
_FIRST_TOKEN = re.compile(r"(\d{1,6})(?: ?[-–:])?\s+|([a-zA-Z])\.\s+|(o)\s+")
_HEADING = re.compile(
    r"(?:[^:,;]{0,40} )?(?:words?|find)\b[^:,;]{0,20}:|[^:]{1,80}:$|word ?(?:list|bank)$", re.IGNORECASE
)
_COLUMN_NAME = re.compile(r'"?(?:words?|answers?|no\.?|number|id|count|length)"?', re.IGNORECASE)
_PADDING = " \t\xa0,;|│"
MAX_FIELDS = 3 * MAX_WORDS  # a word, its number and its count


def read_words(text: str) -> tuple[str, ...]:
    """Return each word once, as typed, without headings, numbering, bullets, counts and comments.

    Spaces stay inside an entry: one line of words can't yet be told from a phrase.
    """
    if text.count("\n") > MAX_LINES:
        raise _too_many()
    lines = [_without_notes(line) for line in _unbracketed(text).splitlines()]
    lines = _without_numbering(_without_headings([line for line in lines if letters_of(line[:80])]))
    if 2 * sum(bool(_BETWEEN.search(line)) for line in lines) >= len(lines):  # or it is the comma in WASHINGTON, D.C.
        lines = _fields(lines)
    if len(lines) > MAX_WORDS + 1:
        raise _too_many()
    words: dict[str, str] = {}
    for line in lines:
        word = " ".join(_BULLET.sub("", line.strip()).strip('"').split())
        if letters_of(word):
            words.setdefault(upper_of(word), word)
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


def _without_notes(line: str) -> str:
    """Return the line less its comment, its counts and a bullet that would pass for a word."""
    line = _WORDS_BULLET.sub("", _COMMENT.sub("", line.strip(_PADDING)))
    if line.startswith(("1. ", "1) ")):  # a numbered list may be all on one line
        line = re.sub(r" (?=\d{1,3}[.)] )", "\t", line)
    return _BRACKETED_NUMBER.sub("\t", line).strip(_PADDING)


def _without_headings(lines: list[str]) -> list[str]:
    """Drops each "Words:" or "Hard:", and at the top the header of a spreadsheet's column or a count of the words."""
    if not lines:
        return lines
    first, *rest = lines
    column_header = first in ("Word", "Words", "word", "words") and rest and all(map(str.isupper, rest))
    if column_header or (first.isdecimal() and rest and len(first) < 4) or first == str(len(rest)):
        lines = rest
    after = (line[heading.end() :].strip() if (heading := _HEADING.match(line)) else line for line in lines)
    return [line for line in after if line]


def _without_numbering(lines: list[str]) -> list[str]:
    """Drops "1 ", "a. " or "o ", but only from every line at once: 7 UP and E. COLI are words."""
    marks = [mark for line in lines if (mark := _FIRST_TOKEN.match(line))]
    if len(marks) < max(len(lines), 2):
        return lines
    numbers, letters, bullets = ([mark[group] or "" for mark in marks] for group in (1, 2, 3))
    if are_numbers(numbers) or are_letters(letters) or all(bullets):
        return [mark.string[mark.end() :] for mark in marks]
    return lines


def _fields(lines: list[str]) -> list[str]:
    """Return a table's fields. Where each row has numbers beside its words, those and the header are left out."""
    table, room = [], MAX_FIELDS
    for line in lines:
        fields = (field[0].strip() for field in _FIELD.finditer(line))
        table.append(list(islice(filter(None, fields), room + 1)))
        if (room := room - len(table[-1])) < 0:
            raise _too_many()
    is_numbered = [0 < sum(map(_is_number, row)) < len(row) for row in table]
    has_header = len(table) > 2 and not is_numbered[0] and any(map(_COLUMN_NAME.fullmatch, table[0]))
    if table and all(is_numbered[has_header:]) and (len(table) > 1 or table[0][0] == "1"):
        table = [[field for field in row if not _is_number(field)] for row in table[has_header:]]
    return [field for row in table for field in row]


def _is_number(field: str) -> bool:
    return field.strip('"').isdecimal()


def _too_many() -> BadInput:
    return BadInput(f"The list has more than the limit of {MAX_WORDS:,} words. For a dictionary, use --dictionary.")
