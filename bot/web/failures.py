"""Errors reach the pages in the command line's own words, and in the shape of its JSON."""

from typing import Any

from flask import Flask, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from bot.errors import BadInput, WordbotError
from bot.web.guards import MOST_UPLOAD_MB

Answer = tuple[dict[str, Any] | str, int]


def install(app: Flask) -> None:
    app.register_error_handler(WordbotError, _ours)
    app.register_error_handler(HTTPException, _refusal)


def _ours(error: WordbotError) -> Answer:
    """The request was sound and this is its answer. Browsers log any other status as a fault of the page."""
    return {"error": {"code": error.code, "message": str(error)}}, 200


def _refusal(error: HTTPException) -> Answer:
    message, status = error.description, error.code or 500
    if isinstance(error, RequestEntityTooLarge):
        message = f"That is over the limit of {MOST_UPLOAD_MB} MB. Make it smaller, or use the command line."
    if request.path.startswith("/api/"):
        return {"error": {"code": BadInput.code, "message": message}}, status
    return render_template("refused.html", title=error.name, message=message), status
