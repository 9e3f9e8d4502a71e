import os

import pytest

from bot.cli import show
from bot.puzzle.grid import Grid
from bot.puzzle.solution import Solution, Word

GRID = Grid.of([["QU", "I", "T"], "X.Z"])


def test_rows_are_framed_and_columns_line_up():
    assert show.grid_text(GRID, {}).plain == "\n  #  QU I  T  #\n  #  X  .  Z  #\n"


def test_each_status(capsys):
    words = (
        Word("Quit", "found", ((0, 0), (0, 1), (0, 2))),
        Word("ZX", "found", ((1, 2), (1, 0)), other_places=(((0, 1),),)),
        Word("IT", "struck"),
        Word("QUIZ", "missing", near_miss="QUIT"),
        Word("AAA", "undecided"),
    )
    show.show_solution(Solution("p.pdf", "line", GRID, words, wrap=True, page=2), listed=True)
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "p.pdf, page 2: 2x3, 2 of 4 found, 1 done already"
    assert lines[-5:] == [
        "  Quit  (0,0) to (0,2), right",
        "  ZX    (1,2) to (1,0), right; 2 places, also from (0,1)",
        "  IT    done already",
        "  QUIZ  not found; the grid has QUIT",
        "  AAA   undecided: the search could not finish",
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows quotes otherwise")
@pytest.mark.parametrize(("source", "command"), [("my $shot.png", "label 'my $shot.png'"), ("screen", "label")])
def test_doubtful_letters_come_with_the_command_to_label_them(source, command, capsys):
    show.show_notes(Solution(source, "line", GRID, (), doubtful=((0, 1),)))
    assert capsys.readouterr().err == f"Unsure of I at (0,1). To check them and teach the model:\n  wordbot {command}\n"
