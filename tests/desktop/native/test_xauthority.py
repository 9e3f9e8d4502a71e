import pytest

from bot.desktop.native.xauthority import ANY_HOST, LOCAL, Entry, entries, spelt_out

WANTED = Entry(LOCAL, b"box", b"1", b"MIT-MAGIC-COOKIE-1", b"secret")
ELSEWHERE = WANTED._replace(host=b"other", display=b"7")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", []),
        (WANTED.packed(), [WANTED]),
        (WANTED._replace(display=b"").packed(), [WANTED]),
        (WANTED._replace(family=ANY_HOST, host=b"").packed(), [WANTED]),
        (WANTED.packed() + ELSEWHERE.packed(), [ELSEWHERE, WANTED]),
        (WANTED.packed() + ELSEWHERE.packed()[:-3], [WANTED]),
    ],
    ids=["empty", "exact", "no display number", "any host", "two", "cut short"],
)
def test_wildcards_are_filled_in(data, expected):
    assert list(entries(spelt_out(data, b"box", b"1"))) == expected
