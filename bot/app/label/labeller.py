"""One sitting at the labeller: the groups in hand, the stored letters under review, and the way back."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bot.app.label.alphabets import in_script, script_in_use
from bot.app.label.groups import Group, gather, key_of, specimens_of
from bot.app.label.shelf import Shelf, Undo, checked_label
from bot.app.models import load_model
from bot.errors import BadInput
from bot.vision.seen import SeenGrid
from ocr_model.alphabet import NOT_A_LETTER
from ocr_model.glyph import Glyphs
from ocr_model.model import Model

STALE = "That has changed since the page showed it, perhaps in another tab. Reload the page."


class Step(NamedTuple):
    """What one action changed."""

    groups: list[Group]  # as they were before
    undos: list[Undo]
    group: str | None = None  # the id of the group that it was about
    label: str | None = None  # or the stored class


class Labeller:
    """Not for several threads at once. Groups, glyphs and files are named by ids that only this sitting gives out."""

    def __init__(self, shelf: Shelf, model_path: Path | None = None) -> None:
        self.shelf = shelf
        self.groups: list[Group] = []
        self.glyphs: dict[str, Glyphs] = {}
        self.history: list[Step] = []
        self._model_path = model_path
        self._reviewed: dict[str, tuple[Path, str]] = {}

    @cached_property
    def model(self) -> Model:
        """One model for the whole sitting, though `wordbot train` may replace the user's own meanwhile."""
        return load_model(self._model_path)

    def add(self, grids: Iterable[SeenGrid]) -> None:
        """A group whose glyphs are all stored already comes labelled, so a sitting that was cut off can go on."""
        settled = [group for group in self.groups if group.label or group.skipped]
        gathered = [group for group in self.groups if group not in settled]
        for seen in grids:
            held = {specimen.key for group in settled + gathered for specimen in group.specimens}
            specimens = [specimen for specimen in specimens_of(seen, self.model) if specimen.key not in held]
            self.glyphs |= {specimen.key: specimen.glyph for specimen in specimens}
            gathered = gather(gathered, specimens)
        if self.groups:
            self.history.append(Step(self.groups, [], self.groups[0].id))
        self.groups = settled + [replace(group, label=self._stored_label(group)) for group in gathered]

    def guesses(self) -> list[str]:
        """One for each group, in the script of the labels given so far."""
        script = script_in_use(group.label for group in self.groups if group.label)
        return [in_script(self.model.alphabet[group.belief.argmax()], script) for group in self.groups]

    def name(self, group_id: str, text: str, key: str | None = None) -> str:
        """Label a group; or only its glyph `key`, which leaves the group. Gives the id of what is left of it."""
        label, (rest, named) = checked_label(text), self._split(group_id, key)
        step = Step(self.groups, [], group_id)
        self.history.append(step)  # first, so that what was stored before a full disk can be undone too
        for specimen in named.specimens:
            step.undos.extend(filter(None, [self.shelf.put(specimen.glyph, label)]))
        return self._swap(group_id, [*rest, replace(named, label=label)])

    def pull(self, group_id: str, key: str) -> str:
        """Make a stray glyph a group of its own, next in turn. Gives the id of what is left."""
        rest, stray = self._split(group_id, key)
        self.history.append(Step(self.groups, [], group_id))
        return self._swap(group_id, [*rest, stray])

    def skip(self, group_id: str) -> None:
        _, group = self._split(group_id, None)
        self.history.append(Step(self.groups, [], group_id))
        self._swap(group_id, [replace(group, skipped=True)])

    def keep(self, glyph: Glyphs, text: str) -> None:
        """Store one glyph that is in no group."""
        if not glyph.any():
            raise BadInput("Nothing was seen in that cell, so there is no label to keep.")
        if undo := self.shelf.put(glyph, text):
            self.history.append(Step(self.groups, [undo], label=checked_label(text)))

    def review(self, text: str) -> tuple[list[tuple[str, str]], list[str]]:
        """A stored class as pairs of id and glyph key, the least like its label first; and the files of no use."""
        label, loaded = checked_label(text), self.shelf.load(text)
        glyphs, listed = loaded.examples.glyphs, []
        for at in sorted(range(len(glyphs)), key=self._likeness(glyphs, label).__getitem__):
            stored_id, key = sha256(os.fsencode(loaded.paths[at])).hexdigest(), key_of(glyphs[at])
            self._reviewed[stored_id], self.glyphs[key] = (loaded.paths[at], label), glyphs[at]
            listed.append((stored_id, key))
        return listed, [f"Skipped {path}: {reason}." for path, reason in loaded.skipped]

    def correct(self, stored_id: str, text: str | None) -> None:
        """Give a stored glyph another label, or remove it if there is none."""
        if stored_id not in self._reviewed or not self._reviewed[stored_id][0].exists():
            raise BadInput(STALE)
        path, old = self._reviewed[stored_id]
        if undo := self.shelf.discard(path) if text is None else self.shelf.move(path, text):
            self.history.append(Step(self.groups, [undo], label=old))

    def undo(self) -> Step:
        if not self.history:
            raise BadInput("There is nothing to undo.")
        step = self.history.pop()
        self.groups = step.groups
        with self.shelf.explained():
            for undo in reversed(step.undos):
                undo()
        return step

    def _likeness(self, glyphs: Glyphs, label: str) -> list[float]:
        probs, is_letter = self.model.read(glyphs, one_grid=False)
        if label == NOT_A_LETTER:
            return list(1 - is_letter)
        if label in self.model.alphabet:
            return list(is_letter * probs[:, self.model.alphabet.index(label)])
        return list(probs @ probs.sum(axis=0))  # a letter new to the model: the odd one is misread unlike the rest

    def _stored_label(self, group: Group) -> str | None:
        first, *others = (specimen.glyph for specimen in group.specimens)
        label = self.shelf.label_on(first)
        return label if label and all(self.shelf.label_on(glyph) == label for glyph in others) else None

    def _split(self, group_id: str, key: str | None) -> tuple[list[Group], Group]:
        """The group without the glyph, if that leaves any, and the glyph alone. With no key, the whole group."""
        for group in self.groups:
            if group.id == group_id and (taken := tuple(one for one in group.specimens if key in (None, one.key))):
                rest = tuple(specimen for specimen in group.specimens if specimen not in taken)
                return ([replace(group, specimens=rest)], Group(taken)) if rest else ([], group)
        raise BadInput(STALE)

    def _swap(self, group_id: str, others: Sequence[Group]) -> str:
        self.groups = [new for group in self.groups for new in (others if group.id == group_id else [group])]
        return others[0].id
