"""The practice game's page, and its dealer."""

import re
from typing import Any

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from bot.app.practice import CATEGORIES, LEVELS, Order, deal
from bot.errors import BadInput
from bot.puzzle.solution import Word

routes = Blueprint("play", __name__)


@routes.get("/")
def home() -> Response:
    return redirect("/play")


@routes.get("/play")
def page() -> str:
    return render_template(
        "play.html", title="Play", categories=CATEGORIES, levels={level: level.title() for level in LEVELS}
    )


@routes.get("/api/deal")
def puzzle() -> dict[str, Any]:
    seed = request.args.get("seed", "1")
    if not re.fullmatch(r"-?[0-9]{1,20}", seed):
        raise BadInput(f"The seed “{seed}” won't do. Give a whole number of up to 20 digits.")
    asked = {name: request.args[name] for name in ("category", "level", "mode", "words") if name in request.args}
    dealt = deal(Order(seed=int(seed), **asked))
    return {"rules": dealt.rules, "grid": dealt.grid.rows, "words": _listed(dealt.words), "bonus": _listed(dealt.bonus)}


def _listed(words: tuple[Word, ...]) -> list[dict[str, Any]]:
    return [{"text": word.text, "cells": word.cells} for word in words]
