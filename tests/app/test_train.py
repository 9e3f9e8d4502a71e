import errno
import os
import shutil
import signal
import subprocess
import sys
from functools import partialmethod
from importlib import import_module

import numpy as np
import pytest

from bot.app import train as training
from bot.app.folders import letters_folder
from bot.app.models import default_model_path, describe_model, load_model
from bot.errors import BadInput, Unavailable
from ocr_model.model import SHIPPED, Model
from ocr_model.replay import Replay, load_replay
from ocr_model.scores import score
from ocr_model.store import LetterStore
from tests.support.command import wordbot
from tests.support.letters import fill, glyphs, read


def train(data=None, out=None, epochs=1, from_scratch=False, **steps):
    return training.train(training.Request(data, out, epochs, from_scratch, **steps), print, lambda done, total: None)


@pytest.fixture
def no_charts(tensorflow, monkeypatch):
    """The browser test of the labelling loop looks at the real ones."""
    for chart in ("curves", "confusion_matrix"):
        monkeypatch.setattr(f"ocr_model.report.{chart}", lambda *_: b"")


@pytest.fixture
def briefly(no_charts, monkeypatch):
    """For tests of what happens around the training: two steps, a tenth of the fonts, and no graph to trace."""
    rehearse, check = load_replay()
    monkeypatch.setattr("ocr_model.retrain.MIN_STEPS", 2)
    monkeypatch.setattr("ocr_model.fit.FIRST_LOSS_BATCHES", 1)
    monkeypatch.setattr("ocr_model.retrain.load_replay", lambda: Replay(rehearse[::10], check[::10]))
    monkeypatch.setattr(
        "keras.Sequential.compile", partialmethod(import_module("keras").Model.compile, run_eagerly=True)
    )


def test_half_of_a_lopsided_set_teaches_the_other_half(shared, tmp_path, no_charts):
    for folder in (shared / "corpus" / "letters").iterdir():
        for number, path in enumerate(sorted(folder.iterdir())):
            (half := tmp_path / ("learn", "rest")[number % 2] / folder.name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, half / path.name)
    outcome = train(tmp_path / "learn", tmp_path / "new" / "model")
    assert "held_out" in outcome.trained.after.scores
    assert score(load_model(outcome.path), LetterStore(tmp_path / "rest").load().examples).overall.accuracy >= 0.98
    assert describe_model() == "the shipped model"


def test_from_scratch_learns_only_the_given_letters_so_it_is_not_made_the_default(no_charts):
    fill(letters_folder(), "ЖФЯ", sizes=(16, 20, 24, 28, 32))
    outcome = train(from_scratch=True)
    assert outcome.trained.model.alphabet == tuple("ЖФЯ")
    assert read(load_model(outcome.path), glyphs("ЯЖФ", size=40)) == "ЯЖФ"
    assert "other fonts worse" in outcome.objection
    assert describe_model() == "the shipped model"


def test_a_model_that_would_lose_the_users_letters_is_not_made_the_default(tmp_path, briefly):
    assert train(fill(tmp_path / "first", "Ѕ").folder).objection is None
    assert "lacks letters that the model in use has (Ѕ)" in train(fill(tmp_path / "second", "A").folder).objection
    assert "Ѕ" in load_model().alphabet


@pytest.mark.parametrize("step", ["balance", "augment"])
def test_a_step_is_left_out_for_the_users_letters_and_the_default_stays(step, monkeypatch, briefly):
    fill(letters_folder(), "Ж")
    learnt = fill(letters_folder(), "Ф", sizes=(20, 24, 28)).load().examples
    seen = {"balance": [], "augment": []}
    monkeypatch.setattr(
        "ocr_model.fit.augment", lambda glyph, _, **__: seen["augment"].append(glyph.tobytes()) or glyph
    )
    monkeypatch.setattr(
        "ocr_model.fit.balanced",
        lambda examples, _: seen["balance"].extend(glyph.tobytes() for glyph in examples.glyphs) or np.arange(1),
    )
    outcome = train(**{step: False})
    ours = {glyph.tobytes() for glyph in learnt.glyphs}
    assert {name for name in seen if ours.isdisjoint(seen[name])} == {step}
    assert outcome.trained.counts == {"Ж": (1, 1 if step == "balance" else 3), "Ф": (3, 3)}
    assert len(outcome.trained.history) == 2  # with epoch 0
    assert (outcome.path.name, describe_model()) == (f"model-no-{step}.onnx", "the shipped model")
    assert f"--no-{step}" in outcome.report.read_text(encoding="utf-8")


def test_a_full_disk_loses_nothing(monkeypatch, briefly):
    store = fill(letters_folder(), "AB")
    shutil.copyfile(SHIPPED, default_model_path())

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match=r"No space left.*as they were"):
        train()
    assert default_model_path().read_bytes() == SHIPPED.read_bytes()
    assert store.counts() == {"A": 1, "B": 1}


KILLED_IN_MID_WRITE = """
import os, signal, sys
from bot.app.models import load_model, make_default
from ocr_model.model import Model
writes = []
def fsync(descriptor):
    writes.append(descriptor)
    if len(writes) == int(sys.argv[1]):
        os.ftruncate(descriptor, 1000)
        os.kill(os.getpid(), signal.SIGKILL)
os.fsync = fsync
make_default(Model.load())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
@pytest.mark.parametrize("write", [1, 2], ids=["the copy of the old model", "the new model"])
def test_a_kill_in_mid_write_loses_no_model(write):
    old = SHIPPED.read_bytes().replace(b'"held_out_capitals"', b'"an_earlier_models"')
    default_model_path().write_bytes(old)
    assert subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, str(write)]).returncode == -signal.SIGKILL
    assert "an_earlier_models" in Model.load(default_model_path()).card.scores


@pytest.mark.parametrize(
    ("out", "message"),
    [(".", "is a folder"), ("notes.txt", "is not a model"), ("notes.txt/model.onnx", "can't be written")],
)
def test_a_bad_place_for_the_model_is_refused_before_training(tmp_path, out, message):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(BadInput, match=message):
        train(fill(tmp_path / "letters", "A").folder, tmp_path / out)
    assert notes.read_text() == "mine"


def test_without_labels_it_points_to_the_labeller():
    run = wordbot("train")
    assert run.returncode == 2
    assert "wordbot label" in run.stderr


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    fill(letters_folder(), "A")
    monkeypatch.setattr("ocr_model.extra.MODULES", ("a_module_that_is_absent",))
    with pytest.raises(Unavailable, match="Training needs TensorFlow"):
        train()
