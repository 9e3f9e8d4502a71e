"""Gets bytes from a file or standard input, and text from bytes."""

import codecs
import os
import re
import sys
import unicodedata
from pathlib import Path
from typing import BinaryIO

from bot.errors import BadInput
from bot.puzzle import examples
from bot.puzzle.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES

STANDARD_INPUT = "-"
CHUNK_BYTES = 2**20
# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What comes along when text is pasted from a web page or a terminal, and the end of a DOS file.
_INVISIBLE = re.compile(r"[\ufeff\u200b-\u200f\u2060\u00ad]|\x1b\[[\d;]{0,30}m|\x1a\s{0,2}$")
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f]")
STRAY_CONTROLS = 0.02  # of the characters: random bytes have a tenth


def name_of(path: Path | str) -> str:
    """What messages call an input."""
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_bytes(file: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> bytes:
    """All of a file, of standard input for "-", or of a shipped puzzle for "example:NAME"."""
    path = file if isinstance(file, str) else Path(file)
    name = name_of(path)
    try:
        if path == STANDARD_INPUT:
            return _read_up_to(sys.stdin.buffer, limit, name) if sys.stdin else b""
        if str(path).startswith(examples.PREFIX) and not Path(path).exists():
            return examples.text(str(path).removeprefix(examples.PREFIX)).encode()
        if Path(path).is_dir():
            raise BadInput(f"{name or '.'} is a folder. Name the files in it, as in {Path(path, '*.png')}.")
        if Path(path).stat().st_size > limit:
            raise _too_large(name, limit)
        with Path(path).open("rb") as stream:
            return _read_up_to(stream, limit, name)
    except FileNotFoundError:
        raise BadInput(f"There is no file called {name}. Check the name and the folder.") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"{name} can't be read: {getattr(error, 'strerror', None) or error}.") from error


def read_text(path: Path | str) -> str:
    return decode_text(read_bytes(path, MAX_TEXT_BYTES), name_of(path))


def decode_text(data: bytes, name: str) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or a Windows encoding, with or without a byte-order mark."""
    if len(data) > MAX_TEXT_BYTES:
        raise _too_large(name, MAX_TEXT_BYTES)
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode(_windows_encoding_of(data), errors="replace")
    sample = text[:CHUNK_BYTES]
    if "\0" in text or len(_NOT_TEXT.findall(sample)) > 2 + STRAY_CONTROLS * len(sample):
        raise BadInput(f"{name} is neither plain text nor a picture that wordbot reads. Save it as text, PNG or PDF.")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in its line breaks and spaces, whose other byte is zero.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if min(even, odd) * 10 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _windows_encoding_of(data: bytes) -> str:
    """Western text has the odd accent among plain letters; in Cyrillic text nearly every letter is above 127."""
    sample = data[:CHUNK_BYTES]
    high, plain = (len(re.findall(letters, sample)) for letters in (rb"[\xc0-\xff]", rb"[A-Za-z]"))
    return "cp1251" if high > plain else "cp1252"


def _read_up_to(stream: BinaryIO, limit: int, name: str) -> bytes:
    """In chunks, because a pipe has no size to check and one read would set aside the whole limit."""
    chunks: list[bytes] = []
    size = 0
    while chunk := stream.read(CHUNK_BYTES):
        chunks.append(chunk)
        if (size := size + len(chunk)) > limit:
            raise _too_large(name, limit)
    return b"".join(chunks)


def _too_large(name: str, limit: int) -> BadInput:
    return BadInput(f"{name} is larger than the limit of {limit // 10**6} MB. Split it up, or use a smaller copy.")
