"""What is no puzzle, and what is one only in part."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.errors import NoPuzzle
from bot.puzzle.grid import Grid
from bot.vision.grid import find_grid
from bot.vision.grid.candidates import HARD_GRID
from tests.support.letters import font
from tests.vision.grid.sketch import random_rows, sketch, tiles

ROWS = random_rows(10, 10, seed=3)
PROSE = "It was a bright cold morning, and I had a word to find in a grid of my own making, so I sat down"
CODE = ["def f(a, b, c):", "    x = a + b * c", "    if x > n: y = i", "    for i in r: s += k", "    return x, y, z"]


def page_of(lines, face, size):
    image = Image.new("RGB", (1100, 700), "white")
    for number in range(700 // round(size * 1.3)):
        ImageDraw.Draw(image).text(
            (10, number * round(size * 1.3)), lines[number % len(lines)], "black", font(size, face)
        )
    return np.array(image)


def numbers(rows, columns, text):
    return [[text(row * columns + column) for column in range(columns)] for row in range(rows)]


NO_PUZZLES = {
    "one pixel": lambda: np.zeros((1, 1, 3), np.uint8),
    "a thin strip": lambda: np.random.default_rng(0).integers(0, 255, (2, 5000, 3), np.uint8),
    "blank": lambda: np.full((600, 800, 3), 255, np.uint8),
    "noise": lambda: np.random.default_rng(0).integers(0, 255, (500, 700, 3), np.uint8),
    "prose": lambda: page_of([PROSE[n:] for n in range(0, 21, 3)], "DejaVuSerif.ttf", 20),
    "monospaced capitals": lambda: page_of([PROSE[n:].upper() for n in range(0, 21, 3)], "DejaVuSansMono.ttf", 22),
    "source code": lambda: page_of(CODE, "DejaVuSansMono.ttf", 22),
    "a calendar": lambda: sketch([list("MTWTFSS"), *numbers(4, 7, lambda n: str(n + 1))], pitch=(60, 60)).picture,
    "a sudoku": lambda: (
        sketch(numbers(9, 9, lambda n: str((n * 3 + n // 9) % 9 + 1)), under=tiles(22, None, 0)).picture
    ),
    "a keyboard": lambda: sketch(["QWERTYUIOP", "ASDFGHJKL.", "ZXCVBNM..."], under=tiles(20, "#ddd")).picture,
    "a keyboard with misread keys": lambda: sketch(["AWERIYUIO", "ASAFGHIKI", "CXXCYBNMA"]).picture,
    "an index": lambda: sketch(["ABCDEFG", "HIJKLMN", "OPQRSTU", "VWXYZ.."]).picture,
    "radio buttons": lambda: sketch(numbers(8, 8, lambda _: "○")).picture,
    "a game of noughts and crosses": lambda: sketch(["XOX", "OXO", "OXX"], size=60, pitch=(110, 110)).picture,
    "icons": lambda: sketch(numbers(5, 6, lambda n: "★♥☂☎✈♞⚑"[n % 7])).picture,
}


@pytest.mark.parametrize("name", NO_PUZZLES)
def test_sees_no_puzzle_in(model, name):
    with pytest.raises(NoPuzzle, match="No letter grid"):
        find_grid(NO_PUZZLES[name](), model)


@pytest.mark.parametrize("hidden", ["by the picture's edge", "by a task bar"])
@pytest.mark.parametrize("shown", [-4, 0, 3, 6])
def test_warns_of_a_grid_cut_through_a_row(model, hidden, shown):
    picture, edge = sketch(ROWS).picture, 90 + 7 * 44 + shown
    picture[edge:] = 40
    seen = find_grid(picture[:edge] if hidden == "by the picture's edge" else picture, model)
    assert seen.grid.rows[:7] == Grid.of(ROWS).rows[:7]
    assert seen.cut_sides == ["bottom"]


def chessboard(pen, x, y, row, column):
    pen.rectangle((x - 22, y - 22, x + 22, y + 22), "#aaa" if (row + column) % 2 else "white")


@pytest.mark.parametrize("under", [chessboard, tiles(22, outline="black"), tiles(20, "#cde")])
@pytest.mark.parametrize(
    ("right", "bottom", "sides"),
    [(22, 22, []), (35, 22, ["right"]), (22, 33, ["bottom"]), (22, 11, ["bottom"])],
    ids=["whole", "a sliver of a column", "a sliver of a row", "short tiles"],
)
def test_the_tiles_show_where_a_grid_is_cut_between_its_letters(model, under, right, bottom, sides):
    drawn = sketch(ROWS, size=18, at=(22, 90), under=under)
    x, y = drawn.centres[7, 7].astype(int)
    picture = drawn.picture[:, : x + right]
    picture[y + bottom :] = 230
    seen = find_grid(picture, model)
    assert (seen.grid, seen.cut_sides) == (Grid.of(row[:8] for row in ROWS[:8]), sides)


@pytest.mark.parametrize("words", [1, 3])
def test_painted_over_cells_are_covered_and_hold_no_letter(model, words):
    rows, drawn = [list(row) for row in ROWS], sketch(ROWS)
    for row, first, last in [(2, 1, 5), (0, 3, 6), (6, 2, 8)][:words]:
        drawn.pen.rectangle((*drawn.centres[row, first] - 17, *drawn.centres[row, last] + 17), "#9c7")
        rows[row][first : last + 1] = "." * (last + 1 - first)
    seen = find_grid(drawn.picture, model)
    assert (seen.grid, seen.doubtful, seen.is_covered) == (Grid.of(rows), (), True)


@pytest.mark.parametrize("box", [(330, 50, 560, 250), (190, 200, 390, 380)], ids=["corner", "middle"])
def test_warns_of_a_dialog_over_the_grid(model, box):
    drawn = sketch(ROWS)
    drawn.pen.rectangle(box, "#e8e8f0", "black")
    drawn.pen.text((box[0] + 20, box[1] + 70), "Subscribe now", "black", font(18))
    assert find_grid(drawn.picture, model).is_covered


def test_a_letter_under_the_pointer_is_right_or_doubtful(model):
    drawn = sketch(ROWS)
    x, y = drawn.centres[4, 4] - 5
    drawn.pen.polygon([(x, y), (x, y + 24), (x + 6, y + 18), (x + 16, y + 17)], "black", "white")
    seen = find_grid(drawn.picture, model)
    wrong = {cell for cell in Grid.of(ROWS).cells() if seen.grid[cell] != Grid.of(ROWS)[cell]}
    assert wrong <= set(seen.doubtful) <= {(4, 4)}
    assert seen.grid[4, 4] != "."


def test_takes_the_larger_of_two_puzzles_and_says_so(model):
    large = sketch(ROWS, canvas=(1300, 600))
    sketch(random_rows(8, 8, seed=4), at=(800, 120), onto=large.image)
    seen = find_grid(large.picture, model)
    assert seen.grid == Grid.of(ROWS)
    assert [notice.kind for notice in seen.notices] == ["other-grid"]


def test_a_board_outranks_a_larger_table_of_a_few_small_letters(model):
    board = ["TEAS", "RNIL", "ODMC", "PUHG"]
    drawn = sketch(board, size=44, pitch=(90, 90), canvas=(1000, 500))
    sketch(numbers(5, 6, lambda n: "UDLR"[n * n % 7 % 4]), size=14, pitch=(26, 20), at=(700, 100), onto=drawn.image)
    seen = find_grid(drawn.picture, model)
    assert (seen.grid, seen.notices) == (Grid.of(board), ())


def test_warns_of_a_grid_in_which_many_letters_are_illegible(model):
    rows = [
        ["#" if (3 * r + c) % 5 < 2 else tile for c, tile in enumerate(row)] for r, row in enumerate(random_rows(9, 11))
    ]
    assert find_grid(sketch(rows).picture, model).notices == (HARD_GRID,)


def test_a_grid_of_unknown_letters_points_to_the_labeller(model):
    rows = [["♔♕♖♗♘♙☂☎✈⚑☃☘☯♨⚓⚖⚙✂✉❄"[ord(tile) % 20] for tile in row] for row in ROWS]
    with pytest.raises(NoPuzzle, match=r"grid of 10×10.*`wordbot label`"):
        find_grid(sketch(rows).picture, model)


def test_a_puzzle_whose_filler_was_typed_along_the_keys_is_no_keyboard(model):
    rows = [*random_rows(8, 10, seed=5), "QWERTYUIOP", "ASDFGHJKLM"]
    assert find_grid(sketch(rows).picture, model).grid == Grid.of(rows)
