"""Reading a request. What our own pages would never send is a 400."""

from typing import Any, TypeVar

from flask import abort, request

T = TypeVar("T")


def field(name: str, kind: type[T]) -> T:
    value = optional_field(name, kind)
    if value is None:
        abort(400, f"The request needs “{name}”.")
    return value


def optional_field(name: str, kind: type[T]) -> T | None:
    body = request.get_json()
    value = body.get(name) if isinstance(body, dict) else None
    if value is not None and not isinstance(value, kind):
        abort(400, f"“{name}” must be of the type {kind.__name__}.")
    return value


def texts(value: Any) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        abort(400, "A list of strings was expected.")
    return value


def upload() -> tuple[bytes, str]:
    """A file's content, and its name, which is only ever shown."""
    file = request.files["file"]
    name = file.filename or ""
    return file.read(), "the file" if name in ("", "-") else name
