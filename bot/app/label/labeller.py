"""One session at the labeller: its pictures and their groups, the stored letters under review, and undo."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bot.app.label.alphabets import commonest_script, in_script, shows_script
from bot.app.label.groups import Group, groups_of, key_of, merged, split_by_label
from bot.app.label.pictures import GridPicture
from bot.app.label.store import STALE, Undo, UndoableStore, checked_label
from bot.app.models import load_model
from bot.errors import BadInput
from ocr_model.alphabet import NOT_A_LETTER
from ocr_model.glyph import Glyphs
from ocr_model.model import Model

MIN_GUESS_CONFIDENCE = 0.8


class Step(NamedTuple):
    """What one action changed."""

    groups: list[Group]  # as they were before
    undos: list[Undo]
    group: str | None = None  # the id of the group that it was about
    label: str | None = None  # or the stored class


class Labeller:
    """One labelling session.

    Not for several threads at once. Groups, glyphs and files are named by ids that only this session gives out.
    """

    def __init__(self, store: UndoableStore, model_path: Path | None = None) -> None:
        self.store = store
        self.groups: list[Group] = []
        self.glyphs: dict[str, Glyphs] = {}
        self.history: list[Step] = []
        self._model_path = model_path
        self._pictures: dict[str, GridPicture] = {}  # with those taken out, which undo may bring back
        self._reviewed: dict[str, tuple[Path, str]] = {}

    @cached_property
    def model(self) -> Model:
        """The model that guesses, loaded once, though `wordbot train` may replace the user's own meanwhile."""
        return load_model(self._model_path)

    @property
    def pictures(self) -> dict[str, GridPicture]:
        """The pictures being labelled, by id."""
        in_use = {sample.picture for group in self.groups for sample in group.samples}
        return {each: picture for each, picture in self._pictures.items() if each in in_use}

    def add(self, pictures: Iterable[GridPicture]) -> None:
        """Sort the pictures' glyphs into groups, the least confident first. Stored glyphs come labelled."""
        before = self.groups
        for picture in pictures:
            if picture.id not in self.pictures:
                new = groups_of(picture, self.model)
                self._pictures[picture.id] = picture
                self.glyphs |= {sample.key: sample.glyph for group in new for sample in group.samples}
                self.groups = merged(self.groups, new)
        self.groups = sorted(self.groups, key=lambda group: (True, group.confidence) if group.is_open else (False, 0))
        if before and self.groups != before:
            self.history.append(Step(before, [], before[0].id))
        self.refresh()

    def take_out(self, picture_id: str) -> None:
        """Drop a picture's glyphs from the groups. Its stored labels stay."""
        if picture_id not in self.pictures:
            raise BadInput(STALE)
        self.history.append(Step(self.groups, [], self.groups[0].id))
        kept = (tuple(sample for sample in group.samples if sample.picture != picture_id) for group in self.groups)
        self.groups = [replace(group, samples=rest) for group, rest in zip(self.groups, kept, strict=True) if rest]

    def refresh(self) -> None:
        """Give each group the label that the store has now, and split those whose glyphs differ in it."""
        keys = list({sample.key for group in self.groups for sample in group.samples})
        stored = zip(keys, self.store.labels_on(self.glyphs[key] for key in keys), strict=True)
        self.groups = split_by_label(self.groups, {key: label for key, label in stored if label})

    def guesses(self) -> list[str | None]:
        """Return the model's guess for each group, in the script of its picture's labels, or None if unconfident."""
        labels = defaultdict(list)
        for group in self.groups:
            if group.label and (group.named_here or shows_script(group.label)):
                labels[group.family].append(group.label)
        return [
            in_script(self.model.alphabet[group.probs.argmax()], commonest_script(labels[group.family]))
            if group.confidence >= MIN_GUESS_CONFIDENCE
            else None
            for group in self.groups
        ]

    def name(self, group_id: str, text: str, key: str | None = None, *, replacing: str | None = None) -> str:
        """Label a group; or only its glyph `key`, which leaves the group. Returns the id of what is left of it.

        `replacing` is the label that the user was shown. No other stored label is changed.
        """
        label, (rest, named) = checked_label(text), self._split(group_id, key)
        step = Step(self.groups, [], group_id)
        try:
            for sample in named.samples:
                step.undos.extend(self.store.put(sample.glyph, label, replacing=[replacing]))
        finally:
            if step.undos:  # also what was stored before a full disk
                self.history.append(step)
        return self._swap(group_id, [*rest, replace(named, label=label, named_here=True)])

    def pull(self, group_id: str, key: str) -> str:
        """Make a stray glyph a group of its own, next in turn. Returns the id of what is left."""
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
        if undos := self.store.put(glyph, text):
            self.history.append(Step(self.groups, undos, label=checked_label(text)))

    def review(self, text: str) -> tuple[list[tuple[str, str]], list[str]]:
        """A stored class as pairs of id and glyph key, the least like its label first; and the files of no use."""
        label, loaded = checked_label(text), self.store.load(text)
        glyphs, listed = loaded.examples.glyphs, []
        for at in sorted(range(len(glyphs)), key=self._similarity(glyphs, label).__getitem__):
            stored_id, key = sha256(os.fsencode(loaded.paths[at])).hexdigest(), key_of(glyphs[at])
            self._reviewed[stored_id], self.glyphs[key] = (loaded.paths[at], label), glyphs[at]
            listed.append((stored_id, key))
        return listed, [f"Skipped {path}: {reason}." for path, reason in loaded.skipped]

    def correct(self, stored_id: str, text: str | None) -> None:
        """Give a stored glyph another label, or remove it if there is none."""
        if stored_id not in self._reviewed or not self._reviewed[stored_id][0].exists():
            raise BadInput(STALE)
        path, old = self._reviewed[stored_id]
        if undo := self.store.discard(path) if text is None else self.store.move(path, text):
            self.history.append(Step(self.groups, [undo], label=old))

    def undo(self) -> Step:
        if not self.history:
            raise BadInput("There is nothing to undo.")
        step = self.history.pop()
        self.groups = step.groups
        with self.store.explained():
            for undo in reversed(step.undos):
                undo()
        return step

    def _similarity(self, glyphs: Glyphs, label: str) -> list[float]:
        probs, is_letter = self.model.read(glyphs, one_grid=False)
        if label == NOT_A_LETTER:
            return list(1 - is_letter)
        if label in self.model.alphabet:
            return list(is_letter * probs[:, self.model.alphabet.index(label)])
        return list(probs @ probs.sum(axis=0))  # a letter new to the model: the odd one is misread unlike the rest

    def _split(self, group_id: str, key: str | None) -> tuple[list[Group], Group]:
        """The group without the glyph, if that leaves any, and the glyph alone. With no key, the whole group."""
        for group in self.groups:
            if group.id == group_id and (taken := tuple(one for one in group.samples if key in (None, one.key))):
                rest = tuple(sample for sample in group.samples if sample not in taken)
                alone = Group(taken, group.family, group.label)
                return ([replace(group, samples=rest)], alone) if rest else ([], group)
        raise BadInput(STALE)

    def _swap(self, group_id: str, others: Sequence[Group]) -> str:
        self.groups = [new for group in self.groups for new in (others if group.id == group_id else [group])]
        return others[0].id
