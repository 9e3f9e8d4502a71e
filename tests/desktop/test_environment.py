import pytest

from bot.desktop.environment import changed_environment, has_display, on_wayland


@pytest.mark.parametrize(
    ("variables", "display", "wayland"),
    [
        ({}, False, False),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": ""}, True, False),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"}, True, True),
        ({"DISPLAY": ":0", "XDG_SESSION_TYPE": "wayland"}, True, True),
        ({"WAYLAND_DISPLAY": "wayland-1", "XDG_SESSION_TYPE": "tty"}, True, True),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0", "XDG_SESSION_TYPE": "x11"}, True, False),
    ],
)
def test_the_kind_of_session(monkeypatch, variables, display, wayland):
    monkeypatch.setattr("sys.platform", "linux")
    with changed_environment(variables):
        assert (has_display(), on_wayland()) == (display, wayland)
    assert not has_display()
