import json

import pytest
from PIL import Image

from tests.support.command import wordbot
from tests.support.letters import fill, glyphs


@pytest.fixture
def data(tmp_path):
    store = fill(tmp_path / "letters", "ABC")
    store.add(glyphs("K")[0], "A")
    (store.folder / "A" / "odd\x1b[2J.txt").write_text("stray")
    return store.folder


def test_json_has_accuracy_classes_confusions_and_the_sheet(data, tmp_path):
    run = wordbot("evaluate", "--data", data, "--json", "--out", tmp_path / "sheet.png")
    report = json.loads(run.stdout)
    assert (run.returncode, report["accuracy"]) == (0, 0.75)
    assert report["per_class"]["A"] == {"accuracy": 0.5, "examples": 2}
    assert report["confusions"] == [{"label": "A", "read_as": "K", "times": 1}]
    assert [entry["file"].startswith(str(data / "A")) for entry in report["misread"]] == [True]
    with Image.open(report["sheet"]) as sheet:
        assert sheet.getextrema() == (0, 255)
    assert r"odd\x1b[2J.txt: it is not a picture" in run.stderr


def test_the_report_for_people(data, wordbot_home):
    shown = wordbot("evaluate", "--data", data).stdout
    for text in ("75.0% (3 of 4)", "A  50% of 2", "A read as K", str(wordbot_home / "misread.png")):
        assert text in shown
    assert "\n\nThe misread glyphs" in shown


def test_with_no_labels_it_measures_on_unseen_fonts():
    run = wordbot("evaluate", "--json")
    assert json.loads(run.stdout)["examples"] == 2000
    assert "no letters yet" in run.stderr


@pytest.mark.parametrize(("name", "message"), [("absent", "is not a folder"), (".", "no labelled letters")])
def test_a_folder_without_letters_is_bad_input(tmp_path, name, message):
    run = wordbot("evaluate", "--data", tmp_path / name)
    assert run.returncode == 2
    assert message in run.stderr
