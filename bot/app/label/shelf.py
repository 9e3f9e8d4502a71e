"""The stored labels, changed in ways that can be taken back."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from bot.app.folders import letters_folder
from bot.app.shell import as_typed
from bot.errors import BadInput
from ocr_model.files import write_whole
from ocr_model.glyph import Glyphs
from ocr_model.store import LetterStore, Loaded, label_of

Undo = Callable[[], object]


def checked_label(text: str) -> str:
    try:
        return label_of(text)
    except ValueError:
        raise BadInput(f"“{text}” can't be a label. Type one letter, in any alphabet.") from None


class Shelf:
    """Each change is on disk when its method returns, and gives back what undoes it: None if nothing changed."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or letters_folder()
        self._store = LetterStore(self.folder)
        self._is_usual = folder is None

    def train_command(self) -> str:
        return as_typed("wordbot", "train", *([] if self._is_usual else ["--data", str(self.folder)]))

    def counts(self) -> Counter[str]:
        with self.explained():
            return self._store.counts()

    def load(self, label: str) -> Loaded:
        with self.explained():
            return self._store.load(checked_label(label))

    def label_on(self, glyph: Glyphs) -> str | None:
        with self.explained():
            stored = self._store.find(glyph)
        return stored.label if stored else None

    def put(self, glyph: Glyphs, label: str) -> Undo | None:
        """Store the glyph; or move it, if it is there under another label."""
        with self.explained():
            if stored := self._store.find(glyph):
                return self.move(stored.path, label)
            path = self._store.add(glyph, checked_label(label))
        return partial(self._store.remove, path) if path else None

    def move(self, path: Path, label: str) -> Undo | None:
        with self.explained():
            moved = self._store.relabel(path, checked_label(label))
        return None if moved == path else partial(moved.rename, path)

    def discard(self, path: Path) -> Undo:
        with self.explained():
            picture = path.read_bytes()
            self._store.remove(path)
        return partial(write_whole, path, picture)

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(
                f"The labels in {self.folder} can't be read or changed: {error.strerror}. "
                "Those stored so far are safe. Put that right, or name another folder with --data."
            ) from error
