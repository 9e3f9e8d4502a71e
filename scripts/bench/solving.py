"""The path solver beside the plain way, and what `--help` loads."""

import sys
from collections.abc import Iterator
from functools import partial

from bot.puzzle.grid import Cell, Grid
from bot.solver.dictionary import ENGLISH, Dictionary
from bot.solver.every_word import MIN_PATH_LENGTH, board_words
from bot.solver.spelling import spell
from scripts.bench.measure import Row, faster, medians, run
from scripts.bench.pictures import Pictures

BOARDS = [Grid.of(rows.split()) for rows in ("DOMA NJWS AEDV DTTA", "TEAS RNIL ODMC PUHG", "SERS PATG LINE SERS")]
ROUNDS = 3
HELP = """import sys
from bot.cli.main import main
sys.argv = ["wordbot", "--help"]
try:
    main()
finally:
    print("\\nloaded:", *sorted({"cv2", "numpy"} & set(sys.modules)))"""


def beside_word_by_word(_: Pictures) -> Iterator[Row]:
    if any(_by_prefix(board) != _word_by_word(board) for board in BOARDS):
        sys.exit("The two solvers disagree.")
    ours, plain = medians([partial(_by_prefix, board), partial(_word_by_word, board)] for board in BOARDS * ROUNDS)
    yield faster("all words of a 4×4 board, loading included", ours, "the dictionary word by word", plain, 10)


def help_imports(_: Pictures) -> Iterator[Row]:
    loaded = run(sys.executable, "-c", HELP).rpartition("loaded:")[2].split()
    yield Row(
        "`wordbot --help`", "", "", f"imports {' and '.join(loaded) or 'neither'}", "no OpenCV, no numpy", not loaded
    )


def _by_prefix(board: Grid) -> set[str]:
    return {word.text for word in board_words(board, Dictionary(ENGLISH.read_bytes())).words}


def _word_by_word(board: Grid) -> set[str]:
    cells = board.cells()
    around = {(r, c): [cell for cell in cells if max(abs(cell[0] - r), abs(cell[1] - c)) == 1] for r, c in cells}
    tiles = {cell: board[cell] for cell in cells}

    def traces(letters: str, choices: list[Cell], used: tuple[Cell, ...]) -> bool:
        for cell in choices:
            if tiles[cell] == letters[0] and cell not in used:  # noqa: SIM102
                if len(letters) == 1 or traces(letters[1:], around[cell], (*used, cell)):
                    return True
        return False

    words = Dictionary(ENGLISH.read_bytes()).words(min_length=MIN_PATH_LENGTH)
    return {word for word in words if traces(word if word.isascii() and word.isalpha() else spell(word), cells, ())}
