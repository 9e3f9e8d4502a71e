import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import ExifTags, Image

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


def test_a_picture_in_memory(tmp_path):
    image, exif = drawn(BOARD, ()), Image.Exif()
    exif[ExifTags.Base.Orientation] = 3
    image.rotate(180).save(path := tmp_path / "turned.png", exif=exif)
    with Image.open(path) as turned, path.open("rb") as file:
        sources = [np.asarray(image), np.asarray(image.convert("L")), image.convert("RGBA"), turned, file]
        assert {bot.solve(source).grid for source in sources} == {bot.Grid.of(BOARD)}
        with pytest.raises(bot.BadInput, match="would overwrite"):
            bot.solve(turned, out=path)


def test_rows_lists_and_streams():
    rows = [["c", "a", "t"], ["qu", ".", "s"]]
    grids = [rows, np.array(rows), ["cat", "Qu . s"], bot.Grid.of(rows), io.StringIO("C A T\nQU . S")]
    assert {bot.solve(grid=grid).grid.rows for grid in grids} == {(("C", "A", "T"), ("QU", ".", "S"))}
    assert [word.text for word in bot.solve(grid=rows, dictionary=["cats", "dogs"]).words] == ["CATS"]
    solution = bot.solve(io.StringIO("CAT\nDOG"), words=io.BytesIO(b"1. dog"), out=(out := io.BytesIO()))
    assert (solution.leftover, Image.open(out).format) == ("CAT", "PNG")


@pytest.mark.parametrize(
    "keywords",
    [
        {"page": 0},
        {"page": "1"},
        {"source": 5},
        {"source": ["CAT", "DOG"]},
        {"source": np.zeros((9, 9, 3))},
        {"source": np.zeros((3, 9, 9), np.uint8)},
        {"source": np.zeros((0, 0, 3), np.uint8)},
        {"source": io.TextIOWrapper(io.BytesIO(b"\x89PNG"), "utf-8")},
        {"source": None, "grid": "cat/dog", "page": 0},
        {"grid": 5},
        {"grid": []},
        {"grid": [[1, 2], [3, 4]]},
        {"grid": ["CAT", "DO"]},
        {"grid": ["CAT", "", None]},
        {"words": [1]},
        {"words": b"cat"},
        {"find": 5},
        {"dictionary": []},
        {"min_length": "4"},
        {"region": 5},
        {"wrap": "no"},
        {"model": 5},
        {"out": 5},
        {"out": io.StringIO()},
    ],
    ids=lambda keywords: " ".join(keywords),
)
def test_a_wrong_argument_is_bad_input(keywords):
    with pytest.raises(bot.BadInput):
        bot.solve(**{"source": b"CAT\nDOG\n///\nCAT"} | keywords)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: bot.solve(), bot.BadInput),
        (lambda: bot.solve("example:board", screen=True), bot.BadInput),
        (lambda: bot.solve("example:board", page=2), bot.BadInput),
        (lambda: bot.play(gesture="wave"), bot.BadInput),
        (lambda: bot.play(limit="3"), bot.BadInput),
        (lambda: bot.play(on_word=[]), bot.BadInput),
        pytest.param(lambda: bot.play(wait=0), bot.Unavailable, marks=pytest.mark.skipif("sys.platform != 'linux'")),
    ],
)
def test_errors(call, error):
    with pytest.raises(error):
        call()
