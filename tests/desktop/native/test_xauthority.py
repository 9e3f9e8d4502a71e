import pytest

from bot.desktop.native.xauthority import ANY_HOST, LOCAL, Entry, expand_wildcards, parse_entries

WANTED = Entry(LOCAL, b"box", b"1", b"MIT-MAGIC-COOKIE-1", b"secret")
ELSEWHERE = WANTED._replace(host=b"other", display=b"7")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", []),
        (WANTED.to_bytes(), [WANTED]),
        (WANTED._replace(display=b"").to_bytes(), [WANTED]),
        (WANTED._replace(family=ANY_HOST, host=b"").to_bytes(), [WANTED]),
        (WANTED.to_bytes() + ELSEWHERE.to_bytes(), [ELSEWHERE, WANTED]),
        (WANTED.to_bytes() + ELSEWHERE.to_bytes()[:-3], [WANTED]),
    ],
    ids=["empty", "exact", "no display number", "any host", "two", "cut short"],
)
def test_wildcards_are_filled_in(data, expected):
    assert list(parse_entries(expand_wildcards(data, b"box", b"1"))) == expected
