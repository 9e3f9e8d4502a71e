import os

import pytest

from bot.app.doctor import examine
from bot.desktop import Area, Point, open_desktop
from tests.support.command import wordbot
from tests.support.systems import Mac, running_on


def problems():
    return {finding.part: finding.text for finding in examine() if finding.state == "problem"}


def test_a_working_machine_is_ready_and_keeps_its_pointer(start_display):
    start_display(640, 480)
    with open_desktop() as desktop:
        desktop.pointer.move(Point(639, 10))
        done = wordbot("doctor")
        assert desktop.pointer.position() == (639, 10)
    assert (done.returncode, done.stderr) == (0, "")
    for text in ("X11", "640x480 at 0,0", "Pointer      moves", "Tesseract    version", "shipped model", "Ready"):
        assert text in done.stdout


def test_each_problem_comes_with_its_fix(wordbot_home):
    (wordbot_home / "model.onnx").write_text("no model")
    done = wordbot("doctor", env=os.environ | {"PATH": os.devnull})
    assert (done.returncode, done.stderr) == (4, "")
    desktop, model = (line for line in done.stdout.splitlines() if line.startswith("FIX"))
    assert "wordbot solve PICTURE" in desktop
    assert "Tesseract would add" in " ".join(done.stdout.split())
    assert "wordbot train --reset" in model


@pytest.mark.parametrize(
    ("permission", "part", "setting"),
    [("may_record", "Capture", "Screen Recording"), ("may_point", "Pointer", "Accessibility")],
)
def test_a_missing_mac_permission_is_laid_at_its_part(permission, part, setting):
    with running_on(Mac({Area(0, 0, 600, 400): 2}, Point(9, 9))) as mac:
        setattr(mac, permission, False)
        found = problems()
    assert list(found) == [part]
    assert setting in found[part]
