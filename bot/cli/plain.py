"""Output that needs no Rich, which takes a while to import."""

import json
import re
from typing import Any

from bot.errors import WordbotError

CTRL_C = "Stopped by Ctrl-C."
# Control characters, marks that turn the text's direction, and the bytes of a file name that is not Unicode.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: object) -> str:
    """For the terminal: what could steer it is shown as an escape, as in \\x1b."""
    return _UNSAFE.sub(lambda unsafe: ascii(unsafe[0])[1:-1], str(text))


def print_json(value: Any) -> None:
    """One line of ASCII, sent at once."""
    print(json.dumps(value), flush=True)


def error_json(error: WordbotError) -> dict[str, Any]:
    return {"error": {"code": error.code, "message": str(error)}}
