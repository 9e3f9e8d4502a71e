import subprocess
import sys

import pytest
from PIL import Image

import bot
from tests.app.solve.drawn import BOARD, drawn


def test_the_public_names():
    assert dir(bot) == sorted(bot.__all__)
    assert [getattr(bot, name).__name__ for name in bot.__all__] == bot.__all__
    assert not hasattr(bot, "nothing")


def test_a_typed_puzzle_imports_nothing_heavy():
    code = "import bot, sys; bot.solve('example:animals'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "bot.solver.lines" in loaded
    assert not {"numpy", "cv2", "PIL", "rich", "typer"} & set(loaded)


def test_a_picture_by_its_path_or_its_bytes(tmp_path):
    drawn(BOARD, ()).save(path := tmp_path / "board.png")
    solution = bot.solve(path, out=tmp_path / "out.jpg")
    assert (solution.source, solution.grid) == (str(path), bot.Grid.of(BOARD))
    assert solution.words == bot.solve(path.read_bytes()).words == bot.solve(grid="".join(BOARD)).words
    with Image.open(tmp_path / "out.jpg") as out:
        assert out.format == "JPEG"


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: bot.solve(), bot.BadInput),
        (lambda: bot.solve("example:board", screen=True), bot.BadInput),
        (lambda: bot.solve("example:board", page=2), bot.BadInput),
        (lambda: bot.play(gesture="wave"), bot.BadInput),
        pytest.param(lambda: bot.play(wait=0), bot.Unavailable, marks=pytest.mark.skipif("sys.platform != 'linux'")),
    ],
)
def test_errors(call, error):
    with pytest.raises(error):
        call()
