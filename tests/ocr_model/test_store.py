import errno
import os

import numpy as np
import pytest
from PIL import Image

from ocr_model.model import Model
from ocr_model.store import NOT_A_LETTER, LetterStore
from tests.support.letters import crop, glyphs, read


@pytest.fixture
def store(tmp_path):
    return LetterStore(tmp_path / "буквы")


def put(store, name, content):
    path = store.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content) if isinstance(content, bytes) else content.save(path)
    return path


def test_a_missing_folder_is_an_empty_store(store):
    assert (len(store.load().examples), store.counts(), store.find(glyphs("A")[0])) == (0, {}, None)


def test_our_own_glyphs_load_unchanged(store):
    noise = np.random.default_rng(0).integers(0, 256, (3, 28, 28), np.uint8)
    for glyph, label in zip(noise, ["a", NOT_A_LETTER, "й"], strict=True):
        store.add(glyph, label)
    examples = store.load().examples
    assert examples.labels.tolist() == ["A", NOT_A_LETTER, "Й"]
    assert np.array_equal(examples.glyphs, noise)


def test_a_glyph_is_stored_once_whatever_its_label(store):
    (glyph,) = glyphs("A")
    path = store.add(glyph, "A")
    assert (store.add(glyph, "a"), store.add(glyph, "B")) == (None, None)
    assert store.find(glyph) == (path, "A")
    assert store.counts() == {"A": 1}


@pytest.mark.parametrize(("ours", "theirs"), ["AB", "BA"])
def test_two_writers_at_once_store_a_glyph_under_one_label(store, monkeypatch, ours, theirs):
    (glyph,), fsync = glyphs("A"), os.fsync

    def overtaken(descriptor):
        monkeypatch.setattr(os, "fsync", fsync)
        assert LetterStore(store.folder).add(glyph, theirs)

    monkeypatch.setattr(os, "fsync", overtaken)
    assert store.add(glyph, ours) is None
    assert (store.counts(), store.labels_on([glyph, glyph.T])) == ({theirs: 1}, [theirs, None])


def test_a_label_can_be_corrected_and_removed(store):
    (glyph,) = glyphs("A")
    moved = store.relabel(store.add(glyph, "H"), "a")
    assert store.find(glyph) == (moved, "A")
    assert store.relabel(moved, "A") == moved
    store.remove(moved)
    assert store.counts() == {}


def test_relabelling_overwrites_no_file_of_the_same_name(store):
    put(store, "A/1.png", crop("A"))
    store.relabel(put(store, "B/1.png", crop("A", 20)), "A")
    assert store.counts() == {"A": 2}


def test_a_file_outside_the_store_is_left_alone(store, tmp_path):
    (outside := tmp_path / "keep.png").touch()
    for path in (outside, store.folder / "A" / ".." / ".." / "keep.png"):
        with pytest.raises(ValueError, match=r"keep\.png"):
            store.remove(path)
    assert outside.exists()


@pytest.mark.parametrize(
    ("folder", "label"),
    [("a", "A"), ("a_", "A"), ("A_upper", "A"), ("lowercase-s", "S"), ("И\u0306", "Й"), ("Not a letter", NOT_A_LETTER)],
)
def test_other_peoples_folder_names(store, folder, label):
    put(store, f"{folder}/writer 1/x.png", crop("A"))
    assert store.load().examples.labels.tolist() == [label]


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("a.JPG", lambda: crop("K")),
        ("a.bmp", lambda: crop("K").convert("1")),
        ("a.gif", lambda: crop("K", ink="yellow", paper="navy")),
        ("a.png", lambda: crop("K").convert("L").resize((28, 28))),
        ("a.png", lambda: crop("K", ink="black", paper="black").convert("RGBA")),
        ("a.png", lambda: crop("K", ink="white", paper="white").convert("RGBA")),
        ("a.png", lambda: Image.fromarray(np.asarray(crop("K").convert("L"), np.uint16) * 200 + 999)),
    ],
)
def test_other_peoples_pictures(store, name, picture):
    if (picture := picture()).mode == "RGBA":  # the letter is in the transparency alone
        picture.putalpha(crop("K", ink="white", paper="black").convert("L"))
    put(store, f"K/{name}", picture)
    assert read(Model.load(), store.load().examples.glyphs) == "K"


def test_stray_and_broken_files_are_skipped_and_named(store):
    good = put(store, "A/good.png", crop("A"))
    reasons = {
        put(store, "A/notes.txt", b"hello"): "not a picture",
        put(store, "A/cut.png", good.read_bytes()[:90]): "can't be read",
        put(store, "A/white.png", Image.new("L", (9, 9), 255)): "blank",
        put(store, "loose.png", crop("A")): "not in a letter's folder",
        put(store, "misc/a.png", crop("A")).parent: "must be one letter",
    }
    put(store, "A/.DS_Store", b"\0")
    loaded = store.load()
    assert loaded.paths == [good]
    assert {path: reasons[path] in reason for path, reason in loaded.skipped} == dict.fromkeys(reasons, True)


def test_a_full_disk_leaves_no_part_of_a_file(store, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        store.add(glyphs("A")[0], "A")
    assert not [path for path in store.folder.rglob("*") if path.is_file()]
