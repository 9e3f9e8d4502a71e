"""The X11 back end, on a real X server."""

import os
import subprocess
import sys

import pytest

from bot.desktop import Area, Point, open_desktop, open_screen
from bot.errors import BadInput, Stopped, Unavailable
from tests.support import recorder
from tests.support.needs import need_programs


def test_a_drag_lands_where_the_capture_showed_the_mark(open_window):
    page = open_window(recorder.URL, size=(600, 400), scale=1.5)
    with open_desktop() as desktop:
        mark = recorder.find_mark(desktop.screen, Area(400, 250, 100, 100))
        desktop.pointer.move(mark)
        desktop.pointer.press()
        desktop.pointer.move(Point(mark.x + 150, mark.y))
        desktop.pointer.release()
        desktop.pointer.enter()
        assert not desktop.user_took_over()
    assert recorder.recorded(page, "mousedown") == [pytest.approx([*recorder.MARK, 1], abs=1)]
    assert recorder.recorded(page, "mouseup") == [pytest.approx([400, 200, 0], abs=1)]
    assert recorder.recorded(page, "Enter")


def test_the_wheel_scrolls_both_ways_and_in_mid_drag(open_window):
    page = open_window(recorder.TALL_URL, size=(600, 400))
    with open_desktop() as desktop:
        recorder.check_scrolling(desktop, page)


def button_is_down():
    return bool(sys.modules["pyautogui"].platformModule._display.screen().root.query_pointer().mask & 0x100)


@pytest.mark.parametrize("place", [(500, 500), (0, 0)], ids=["anywhere", "corner"])
def test_the_user_wins_the_mouse_in_mid_drag(display, place):
    need_programs("xdotool")
    with open_desktop() as desktop:
        desktop.pointer.move(Point(100, 100))
        desktop.pointer.press()
        assert button_is_down()
        subprocess.run(["xdotool", "mousemove", "--sync", *map(str, place)], check=True)
        with pytest.raises(Stopped, match="moved the mouse"):
            desktop.pointer.move(Point(140, 100))
        assert not button_is_down()
        assert desktop.pointer.position() == place


def test_closing_lets_the_button_up(display):
    with open_desktop() as desktop:
        desktop.pointer.move(Point(100, 100))
        desktop.pointer.press()
    assert not button_is_down()


def test_an_area_is_cut_down_to_the_screen(start_display):
    start_display(640, 480)
    with open_screen() as screen:
        assert screen.monitors() == [Area(0, 0, 640, 480)]
        frame = screen.grab(Area(-10, 400, 100, 200))
        assert (frame.area, frame.pixels.shape) == (Area(0, 400, 90, 80), (80, 90, 3))
        with pytest.raises(BadInput, match="640x480 at 0,0"):
            screen.grab(Area(700, 0, 10, 10))


@pytest.mark.parametrize("authority", ["empty", "absent"])
def test_it_opens_silently_with_no_cookie_and_no_tkinter(tmp_path, authority):
    from bot.desktop.processes import running

    need_programs("Xvfb")
    (tmp_path / "empty").touch()
    program = (
        "import sys; sys.modules['tkinter'] = None; from bot.desktop import *\n"
        "with open_desktop() as desktop: desktop.pointer.move(Point(5, 7)); assert desktop.pointer.position() == (5, 7)"
    )
    with running(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        variables = {"DISPLAY": f":{int(server.stdout.readline())}", "XAUTHORITY": str(tmp_path / authority)}
        done = subprocess.run([sys.executable, "-c", program], env=os.environ | variables, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_no_display_is_said_at_once():
    with pytest.raises(Unavailable, match="no screen here"):
        open_desktop()


def test_a_display_that_refuses_us_is_named(display, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("XAUTHORITY", os.devnull)
        with pytest.raises(Unavailable, match=f"X display '{display.name}' can't be opened"), open_desktop():
            pass


def test_a_display_that_goes_away_is_an_error_of_ours():
    from bot.desktop.virtual import virtual_display

    need_programs("Xvfb")
    server = virtual_display(320, 240)
    server.__enter__()
    with open_desktop() as desktop:
        desktop.pointer.press()
        server.__exit__(None, None, None)
        with pytest.raises(Unavailable):
            desktop.screen.grab(Area(0, 0, 10, 10))
        with pytest.raises(Unavailable):
            desktop.pointer.move(Point(1, 1))
