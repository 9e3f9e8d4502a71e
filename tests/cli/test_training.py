from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.app.train import Request, TrainingResult
from bot.cli import training


@pytest.mark.parametrize(("system", "typed"), [("linux", "'my letters.onnx'"), ("win32", '"my letters.onnx"')])
def test_the_model_is_quoted_for_the_shell_in_use(system, typed, monkeypatch, capsys):
    path = Path("my letters.onnx")
    marks = SimpleNamespace(scores={"fonts": scores()})
    outcome = TrainingResult(SimpleNamespace(rare=[], before=marks, after=marks), path, None, None)
    monkeypatch.setattr(training, "train", lambda *_: outcome)
    monkeypatch.setattr("bot.app.shell.sys", SimpleNamespace(platform=system))
    training.run(Request(None, path, epochs=1, from_scratch=False))
    assert capsys.readouterr().out.endswith(f"Use it with: --model {typed}\n")


def scores():
    return SimpleNamespace(overall=SimpleNamespace(examples=10, accuracy=1.0))
