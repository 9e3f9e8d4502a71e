"""`wordbot hint` on files. tests/app/play has it on the screen."""

import pytest

import bot
from bot.cli.hinting import input_and_word
from tests.support.command import wordbot


def test_a_file_gives_rows_and_columns_from_1():
    run = wordbot("hint", "otter", "example:animals", "--watch", input="\ncamel\n")
    assert run.stdout.splitlines() == [
        "OTTER starts at row 7, column 4.",
        "BADGER starts at row 2, column 1.",
        "CAMEL is not in the grid.",
    ]


def test_a_board_gives_no_word_away():
    run, words = wordbot("hint", "example:board", "--show"), bot.solve("example:board").words
    assert f"has {len(words)} words" in run.stdout
    assert not {word.text for word in words} & set(run.stdout.upper().split())


@pytest.mark.parametrize(
    ("arguments", "parted"),
    [(["sea lion"], ([], "sea lion")), (["J.K.", "absent.png"], (["absent.png"], "J.K.")), (["-"], (["-"], None))],
)
def test_which_argument_is_the_word(arguments, parted):
    assert input_and_word(arguments) == parted


@pytest.mark.parametrize("arguments", [["sea", "lion"], ["a.png", "b.png"], ["?"]])
def test_bad_arguments(arguments):
    with pytest.raises(bot.BadInput):
        input_and_word(arguments)
