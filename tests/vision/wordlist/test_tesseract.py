import os
import re
import shutil
import sys
import tempfile

import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.errors import Unavailable
from bot.vision.wordlist import standby, tesseract
from tests.support.needs import need_programs
from tests.support.waiting import wait_until
from tests.vision.wordlist.scene import font

SHEET = np.zeros((64, 64), np.uint8)


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """stand_in(script) makes that shell script the only `tesseract`."""
    if sys.platform == "win32":
        pytest.skip("the stand-in is a shell script")
    sleep = shutil.which("sleep")
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script, folder=tmp_path):
        folder.mkdir(exist_ok=True)
        (folder / "tesseract").write_text(f"#!/bin/sh\n{script.replace('sleep', sleep)}\n")
        (folder / "tesseract").chmod(0o755)

    return install


def test_check_gives_the_version():
    need_programs("tesseract")
    assert re.match(r"\d+\.\d+", tesseract.check("eng"))


@pytest.mark.parametrize("use", [tesseract.check, lambda lang: tesseract.read(SHEET, lang)])
@pytest.mark.parametrize("lang", ["klingon", "eng+klingon"])
def test_a_missing_language_is_named_with_those_that_are_there(use, lang):
    need_programs("tesseract")
    with pytest.raises(Unavailable, match=r"lacks the language 'klingon'; it has .*eng"):
        use(lang)


@pytest.mark.parametrize("use", [tesseract.check, lambda lang: tesseract.read(SHEET, lang)])
@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "not installed.*--words"),
        ("exec sleep 30", "no answer"),
        ("echo who knows; exit 1", "doesn't give a Tesseract version"),
        ("echo tesseract 3.05.02; exit 1", "too old"),
    ],
)
def test_a_tesseract_that_cant_be_used_says_why(stand_in, monkeypatch, use, script, message):
    if script:
        stand_in(script)
    if message == "no answer":
        monkeypatch.setattr(tesseract, "TIMEOUT_S", 0.2)
    with pytest.raises(Unavailable, match=message):
        use("eng")


def test_it_is_found_where_the_installer_for_windows_puts_it(stand_in, tmp_path, monkeypatch):
    stand_in("echo tesseract v5.4.0.20240606; echo eng", tmp_path / "Tesseract-OCR")
    monkeypatch.setenv("ProgramFiles", os.fspath(tmp_path))
    assert tesseract.check() == "5.4.0.20240606"


def word_sheet():
    image = Image.new("L", (200, 64))
    ImageDraw.Draw(image).text((16, 12), "Quokka", 255, font(32))
    return np.array(image)


def test_a_head_start_gives_the_same_reading_with_no_further_call(monkeypatch, tmp_path):
    need_programs("tesseract")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    plain = tesseract.read(word_sheet(), "eng")
    assert [token.reading.text for _, token in plain] == ["Quokka"]
    with tesseract.head_start("eng"):
        if standby.POSSIBLE and tesseract.calls_for(100) > 1:
            monkeypatch.setattr(tesseract, "_run", None)
        assert tesseract.read(word_sheet(), "eng") == plain
    wait_until(lambda: not list(tmp_path.iterdir()), "the temporary files to go")


def test_a_head_start_hides_no_fault_and_adds_none(stand_in):
    with tesseract.head_start("eng"), pytest.raises(Unavailable, match="not installed"):
        tesseract.read(SHEET, "eng")
    stand_in("exit 1")
    with tesseract.head_start("eng"), pytest.raises(Unavailable, match="version"):
        tesseract.read(SHEET, "eng")
