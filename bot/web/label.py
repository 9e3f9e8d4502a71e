"""The labeller's page. Every change answers with the whole state, which the page then draws."""

import threading
from base64 import b64decode
from collections.abc import Callable
from typing import Any

import numpy as np
from flask import Blueprint, Response, abort, after_this_request, g, render_template, request

from bot.app.label import Labeller, grids_in_file
from bot.app.label.alphabets import script_in_use
from bot.app.label.groups import Group
from bot.web.asked import field, optional_field, upload
from bot.web.pictures import as_png
from ocr_model.alphabet import LATIN, NOT_A_LETTER, script_of
from ocr_model.glyph import SIDE

Json = dict[str, Any]
FOR_GOOD = "private, max-age=31536000, immutable"  # a glyph's address comes from its pixels


def routes(labeller: Labeller, on_finish: Callable[[], None] | None) -> Blueprint:
    blueprint, turn = Blueprint("label", __name__), threading.Lock()

    @blueprint.before_request
    def wait_for_turn() -> None:
        request.get_data()  # a slow upload must not hold up the others
        g.has_turn = turn.acquire()

    @blueprint.teardown_request
    def end_turn(_: BaseException | None) -> None:
        if g.pop("has_turn", False):
            turn.release()

    @blueprint.get("/label")
    def page() -> str:
        shelf = labeller.shelf
        facts = {"train_command": shelf.train_command(), "folder": shelf.folder, "can_finish": bool(on_finish)}
        return render_template("label.html", title="Label", **facts)

    @blueprint.get("/api/label")
    def state() -> Json:
        return _state(labeller)

    @blueprint.get("/api/label/glyphs/<key>.png")
    def glyph(key: str) -> Response:
        if key not in labeller.glyphs:
            abort(404)
        return Response(as_png(labeller.glyphs[key]), mimetype="image/png", headers={"Cache-Control": FOR_GOOD})

    @blueprint.get("/api/label/stored")
    def stored() -> Json:
        listed, skipped = labeller.review(request.args["label"])
        return {"glyphs": [{"id": stored_id, "key": key} for stored_id, key in listed], "skipped": skipped}

    @blueprint.post("/api/label/<action>")
    def change(action: str) -> Json:
        more = _change(labeller, action)
        return _state(labeller) | more

    @blueprint.post("/api/label/finish")
    def finish() -> Json:
        if on_finish is None:
            abort(404)

        @after_this_request
        def once_it_is_sent(response: Response) -> Response:
            response.call_on_close(on_finish)
            return response

        return {}

    return blueprint


def _change(labeller: Labeller, action: str) -> Json:
    match action:
        case "pictures":
            labeller.add(grids_in_file(*upload(), labeller.model))
        case "name":
            return {"at": labeller.name(field("group", str), field("label", str), optional_field("glyph", str))}
        case "pull":
            return {"at": labeller.pull(field("group", str), field("glyph", str))}
        case "skip":
            labeller.skip(field("group", str))
        case "relabel":
            labeller.correct(field("stored", str), field("label", str))
        case "remove":
            labeller.correct(field("stored", str), None)
        case "undo":
            step = labeller.undo()
            return {"undone": {"group": step.group, "label": step.label}}
        case "keep":  # from the Solve page
            try:
                glyph = np.frombuffer(b64decode(field("glyph", str)), np.uint8).reshape(SIDE, SIDE)
            except ValueError:
                abort(400, "That is no glyph.")
            labeller.keep(glyph, field("label", str))
            return {"command": labeller.shelf.train_command()}
        case _:
            abort(404)
    return {}


def _state(labeller: Labeller) -> Json:
    counts = labeller.shelf.counts()
    letters = set(counts) - {NOT_A_LETTER}
    # A Latin letter with no examples is the rarest of all, unless the labels are in another alphabet.
    labels = [*sorted(letters if script_in_use(letters) else letters.union(LATIN)), NOT_A_LETTER]
    return {
        "groups": [_group(group, guess) for group, guess in zip(labeller.groups, labeller.guesses(), strict=True)],
        "classes": [{"label": label, "count": counts[label]} for label in labels],
        "can_undo": bool(labeller.history),
    }


def _group(group: Group, guess: str) -> Json:
    return {
        "id": group.id,
        "glyphs": [{"key": specimen.key, "count": specimen.count} for specimen in group.specimens],
        "guess": guess,
        "script": script_of(guess).title(),
        "sureness": float(group.belief.max()),
        "label": group.label,
        "skipped": group.skipped,
    }
