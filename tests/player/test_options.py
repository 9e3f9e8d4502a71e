import pytest

from bot.errors import BadInput
from bot.player.options import PlayOptions


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"gesture": "swipe"}, "drag, tap, tap-each"),
        ({"submit": "space"}, "last, enter"),
        ({"order": "short"}, "common, long, random"),
        ({"delay": -1}, "in seconds"),
        ({"delay": 50}, "in seconds"),
        ({"delay": float("nan")}, "in seconds"),
        ({"limit": 0}, "at least 1"),
        ({"time": 0}, "above 0"),
    ],
)
def test_names_what_is_allowed(given, message):
    with pytest.raises(BadInput, match=message):
        PlayOptions.of(**given)


def test_auto_leaves_the_choice_open():
    assert PlayOptions.of(gesture="auto", submit="auto", limit=3) == PlayOptions(limit=3)
