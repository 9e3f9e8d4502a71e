"""Checks the types of the API's arguments, so that a wrong one is BadInput and no error from deep inside."""

import os
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real

from bot.errors import BadInput
from bot.puzzle.grid import Grid

_Test = Callable[[object], bool]


def _is(*types: type) -> _Test:
    return lambda value: isinstance(value, types)


def _optional(test: _Test) -> _Test:
    return lambda value: value is None or test(value)


def _is_flag(value: object) -> bool:
    """Return whether the value can stand for true or false. A string such as "no" cannot."""
    return not isinstance(value, Iterable)


def _is_words(value: object) -> bool:
    return hasattr(value, "read") or (isinstance(value, os.PathLike | Iterable) and not isinstance(value, bytes))


def _is_grid(value: object) -> bool:
    return isinstance(value, Grid) or _is_words(value)


def _is_out(value: object) -> bool:
    return isinstance(value, str | os.PathLike) or hasattr(value, "write")


_EXPECTED: dict[tuple[str, ...], tuple[_Test, str]] = {
    ("page", "min_length", "limit"): (_optional(_is(Integral)), "a whole number"),
    ("wait",): (_is(Real), "a number of seconds"),
    ("delay", "time"): (_optional(_is(Real)), "a number of seconds"),
    ("screen", "wrap", "slurs", "scroll", "dry_run", "show_reading"): (_is_flag, "True or False"),
    ("rules", "reader", "order", "lang"): (_is(str), "a string"),
    ("model",): (_optional(_is(str, os.PathLike)), "a path"),
    ("out",): (_optional(_is_out), "a path or a binary stream"),
    ("find",): (_optional(_is(Iterable)), "a word or a list of words"),
    ("words", "dictionary"): (_optional(_is_words), "a path, an open file or a list of words"),
    ("grid",): (_optional(_is_grid), "letters, a file, a list of rows or a Grid"),
    ("on_word",): (_optional(callable), "a function"),
}


def check_types(arguments: Mapping[str, object]) -> None:
    """Raise BadInput for the first argument of a wrong type. Values are checked where they are used."""
    for names, (test, expected) in _EXPECTED.items():
        for name in names:
            if name in arguments and not test(arguments[name]):
                raise BadInput(f"{name} must be {expected}, not {type(arguments[name]).__name__}.")
