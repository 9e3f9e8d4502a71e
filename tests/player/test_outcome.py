import pytest

from bot.player.outcome import Findings, conclude
from bot.player.page_text import Number
from bot.player.result import PlayedWord


def findings(*statuses, evidence=("list",), **others):
    return Findings(words=[PlayedWord("CAT", status) for status in statuses], evidence=frozenset(evidence), **others)


@pytest.mark.parametrize(
    ("found", "evidence"),
    [
        (findings("taken", "already-done"), "list"),
        (findings("taken", "taken", evidence=("counter", "marks")), "marks"),
        (findings("taken", "missing", list_gap="below", count=Number("found", 8, 8)), "counter"),
        (findings("taken", list_gap="unread", announced="praise"), "message"),
        (findings("taken", "missing", announced="praise", closed=True), "message"),
        (findings("taken", "missing", cut_sides=["bottom"], announced="won"), "message"),
        (findings("taken", count=Number("found", 7, 8), closed=True), "list"),
        (findings("taken", "not-taken", evidence=("found-list",), listed=False, has_an_end=False), "found-list"),
    ],
)
def test_won(found, evidence):
    assert conclude(found)[:2] == (True, evidence)


@pytest.mark.parametrize(
    ("found", "reason"),
    [
        (findings("taken", list_gap="below"), "cut off at its bottom. Zoom out"),
        (findings("taken", list_gap="unread", closed=True), "could not be read"),
        (findings("taken", "missing", cut_sides=["bottom"]), "grid seems cut off at its bottom. Zoom out"),
        (findings("taken", "missing", announced="praise"), "not found in the grid"),
        (findings("taken", count=Number("found", 7, 8)), "shows 7 of 8"),
        (findings("taken", "not-taken", announced="lost"), "lost"),
        (findings("taken", evidence=("marks",), announced="lost"), "lost"),
        (findings("taken", "not-taken", announced="won"), "did not take"),
        (findings("taken", "not-taken", listed=False), "did not take"),
        (findings("not-taken", evidence=(), drags_select_text=True), "only selected text"),
        (findings("not-taken", evidence=(), listed=False, has_an_end=False), "your own mouse"),
    ],
)
def test_not_won(found, reason):
    conclusion = conclude(found)
    assert conclusion[:2] == (False, None)
    assert reason in conclusion.reason
