import pytest

from bot.errors import BadInput
from bot.player.manner import Manner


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
        Manner.of(**given)


def test_auto_leaves_the_choice_open():
    assert Manner.of(gesture="auto", submit="auto", limit=3) == Manner(limit=3)
