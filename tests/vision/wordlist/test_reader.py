import cv2
import numpy as np
import pytest

from bot.vision.text import builtin
from bot.vision.text.page_text import PageText
from bot.vision.text.prediction import Character
from bot.vision.text.tesseract import TextPrediction
from bot.vision.wordlist.bullets import bullet_spaces
from bot.vision.wordlist.place import locate
from bot.vision.wordlist.reader import ListReader
from tests.vision.wordlist.page import (
    RIGHT,
    ROWS,
    WORDS,
    DrawnPage,
    both,
    builtin_alone,
    font,
    kinds,
    seen_grid,
    tesseract_in,
    texts,
)


def on_stripes():
    page = DrawnPage()
    for x in range(-700, 900, 26):
        page.pen.line((x, 0, x + 700, 700), (205, 230, 170), 10)
    return page.column(WORDS, name="DejaVu Sans:bold")


def outlined():
    page = DrawnPage(paper="#9c8")
    for line, word in enumerate(WORDS):
        at = RIGHT[0], RIGHT[1] + 36 * line
        page.pen.text(at, word, "white", font(24, "DejaVu Sans:bold"), stroke_width=2, stroke_fill="black")
    return page


def on_a_gradient():
    page = DrawnPage(size=(1100, 680))
    for x in range(700, 1100):
        page.pen.line((x, 0, x, 680), (max(255 - (x - 700), 90), 235, max(255 - (x - 700), 160)))
    return page.column(WORDS[:4]).column(WORDS[4:], at=(850, RIGHT[1]))


def in_many_colours():
    inks = ["#b00", "#070", "#00c", "#a0a", "#088", "#850", "#222", "#e60"]
    looks = {word: {"ink": ink} for word, ink in zip(WORDS, inks, strict=True)}
    return DrawnPage().column(WORDS[:4], at=(40, 200), looks=looks).column(WORDS[4:], at=(700, 200), looks=looks)


def in_a_table():
    page = DrawnPage().column(WORDS)
    for line in range(len(WORDS)):
        page.pen.rectangle((RIGHT[0] - 8, RIGHT[1] - 4 + 28 * line, RIGHT[0] + 110, RIGHT[1] + 24 + 28 * line), None, 0)
    return page


def on_shaded_chips():
    page = DrawnPage(size=(1100, 680))
    for left, word in zip(range(30, 1100, 130), WORDS, strict=False):
        width = round(font(18, "DejaVu Sans:bold").getlength(word)) + 32
        for x in range(width):
            colour = np.array([125, 100, 240]) + np.array([25, 150, -90]) * x / width
            page.pen.line((left + x, 540, left + x, 572), tuple(colour.astype(int).tolist()))
        page.pen.text((left + 16, 546), word, "white", font(18, "DejaVu Sans:bold"))
    return page


LISTS = {
    "right": lambda: DrawnPage().column(WORDS),
    "light on dark": lambda: DrawnPage(paper="#101820", ink="#e0e0e0").column(WORDS),
    "faint": lambda: DrawnPage().column(WORDS, ink="#dadada"),
    "tiny": lambda: DrawnPage().column(WORDS, size=11, step=15),
    "tight lines": lambda: DrawnPage().column(WORDS, step=15),
    "two sides": lambda: DrawnPage().column(WORDS[:4], at=(40, 200)).column(WORDS[4:], at=(700, 200)),
    "columns": lambda: (
        DrawnPage().column(WORDS[:4], at=(200, 520)).column(WORDS[4:7], at=(350, 520)).column(WORDS[7:], at=(500, 520))
    ),
    "chips": lambda: DrawnPage().flow(WORDS, ink="white", chip="teal"),
    "shaded chips": on_shaded_chips,
    "spaces": lambda: DrawnPage().flow(WORDS, gap=9),
    "commas": lambda: DrawnPage().flow([f"{word}," for word in WORDS], gap=6),
    "bullets": lambda: DrawnPage().column([f"• {word}" for word in WORDS]),
    "boxes": lambda: DrawnPage().column([f"☐ {word}" for word in WORDS]),
    "numbers": lambda: DrawnPage().column([f"{number}. {word}" for number, word in enumerate(WORDS, 5)]),
    "typewriter": lambda: DrawnPage().column(WORDS, name="DejaVu Sans Mono"),
    "outlined": outlined,
    "stripes": on_stripes,
    "table": in_a_table,
    "columns on a gradient": on_a_gradient,
    "a colour for each word": in_many_colours,
}


def test_initials_stay_with_their_name_where_every_gap_is_as_wide():
    listed = DrawnPage().flow(["WALNUT", "J.K.", "ROWLING", "MANGO", "LEMON"], gap=14, width=700).read()
    assert texts(listed) == ["WALNUT", "J.K. ROWLING", "MANGO", "LEMON"]


def test_short_words_that_stand_apart_in_a_row_are_entries_of_their_own():
    words, rows = ["DOG", "SUN", "OX", "SEA", "FROG"], ("KSXLAQ", "LUWQDC", "FNOXKO", "RUSDOG", "ORSEZN", "GQQDAB")
    assert texts(DrawnPage(rows).flow(words, at=(200, 60), gap=14, width=700, size=16).read()) == words


@pytest.mark.parametrize("reader", [both, builtin_alone])
@pytest.mark.parametrize("name", LISTS)
def test_reads_a_list_in_order_and_without_a_warning(name, reader):
    listed = LISTS[name]().read(reader=reader())
    assert [(word.text, word.status) for word in listed.words] == [(word, "found") for word in WORDS]
    assert [listed.grid.spelt(word.cells) for word in listed.words] == WORDS
    assert listed.notices == ()


def test_each_word_has_its_outline():
    page = DrawnPage()
    boxes = [page.text((620, 120 + 30 * line), word) for line, word in enumerate(WORDS)]
    outlines = np.array(page.read().boxes)
    assert np.abs(outlines[:, [0, 2]].reshape(-1, 4) - boxes).max() <= 3


@pytest.mark.parametrize("name", ["DejaVu Sans", "DejaVu Sans Mono"])
def test_an_entry_of_several_words_stays_one(name):
    printed = ["Ice Cream", "J.K. Rowling", "Cream", "Pea-nut", "Mango"]
    listed = DrawnPage().column(printed, name=name).read()
    assert texts(listed) == printed
    assert listed.words[2].cells[0] == (6, 1)
    assert [place[0] for place in listed.words[2].other_places] == [(0, 3)]


def test_an_entry_that_wraps_stays_one():
    listed = (
        DrawnPage().flow(["WALNUT,", "MANGO,", "LEMON,", "PEANUT,", "ICE", "CREAM,", "PLUM"], gap=7, width=405).read()
    )
    assert texts(listed) == ["WALNUT", "MANGO", "LEMON", "PEANUT", "ICE CREAM", "PLUM"]


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["ICE CREAM", "LEMON", "PEANUT", "BISCUIT", "FIG PIE", "WALNUT"], True),
        (["BISCUIT", "FIG PIE", "ICE CREAM", "LEMON", "PEANUT", "WALNUT"], False),
    ],
    ids=["in no order", "alphabetical"],
)
def test_evenly_spaced_lines_that_lie_end_to_end_in_the_grid_are_one_entry_unless_the_list_is_sorted(lines, joined):
    rows = [row + "XZ"[index % 2] * 3 for index, row in enumerate(ROWS[:-1])] + ["BISCUITFIGPIE"]
    listed = DrawnPage(rows).column(lines, at=(730, 120)).read()
    assert ("BISCUIT FIG PIE" in texts(listed), len(listed.words)) == (joined, len(lines) - joined)


def test_a_tick_box_is_no_letter_even_where_the_grid_has_an_o_before_the_word():
    rows = (*ROWS[:-1], "OBISCUITOX")
    page = DrawnPage(rows).column(WORDS, at=(650, 120))
    for top in range(123, 123 + 28 * len(WORDS), 28):
        page.pen.rectangle((620, top, 633, top + 13), outline="black")
    assert texts(page.read()) == WORDS


def test_a_number_that_reads_as_two_letters_is_no_part_of_the_entry():
    entries = [f"{number}. {word}" for number, word in enumerate(WORDS, 9)]
    page = DrawnPage().column(entries, name="Vollkorn:black", size=22, step=36)  # its 10 and 11 look like IO and II
    assert texts(page.read()) == WORDS


def test_the_commas_of_a_heading_part_no_entries():
    page = DrawnPage((*ROWS[:-1], "BISCUITAND"))
    page.text((60, 500), "Find the following words going N, NE, SE, SW, and, NW:")
    assert texts(page.flow([word.lower() for word in WORDS], at=(100, 530), gap=30, width=760).read()) == [
        word.lower() for word in WORDS
    ]


def test_titles_buttons_timers_and_adverts_are_left_out():
    page = DrawnPage().column(["Words to find:", *WORDS])
    page.text((240, 30), "Dessert", size=34)  # it is in the grid
    page.text((620, 60), "01:25")
    page.flow(["New game", "Hint", "Print"], ink="white", chip="navy")
    page.column(["SHOES", "CREAM", "WATCHES", "JACKETS", "LUGGAGE"], at=(30, 150), ink="darkred")
    listed = page.read()
    assert [word.text for word in listed.words] == WORDS


def test_a_list_that_shows_twice_counts_once():
    page = DrawnPage().column(WORDS)
    page.pen.rectangle((10, 100, 190, 400), "black")
    page.column(WORDS, at=(30, 120), ink="white", name="DejaVu Sans Mono", size=14)
    assert [word.text for word in page.read().words] == WORDS


@pytest.mark.parametrize(
    ("line", "word"), [(0, "APRICOT"), (4, "APRICOT"), (8, "APRICOT"), (0, "BANK"), (3, "TIME"), (8, "SEA LEVEL")]
)
def test_an_absent_word_is_missing_wherever_it_stands_and_whatever_it_says(line, word):
    listed = DrawnPage().column([*WORDS[:line], word, *WORDS[line:]]).read()
    assert (texts(listed), texts(listed, "missing")) == (WORDS, [word])


def test_the_grids_last_row_is_no_part_of_a_list_just_under_it():
    listed = DrawnPage().flow(WORDS, at=(225, 474), size=20, gap=22, width=400).read()
    assert [word.text for word in listed.words] == WORDS


def test_a_lone_button_under_the_list_is_left_out():
    page = DrawnPage().column(WORDS)
    page.text((620, 372), "Solve", size=14, chip="#ddd")
    assert [word.text for word in page.read().words] == WORDS


def test_captions_far_apart_under_pictures_are_one_list():
    page = DrawnPage()
    for number, word in enumerate(WORDS[:6]):
        x, y = (50, 680)[number // 3], 30 + 200 * (number % 3)
        page.pen.ellipse((x - 10, y, x + 110, y + 120), ("tomato", "gold", "teal")[number % 3])
        page.text((x + 50 - 6 * len(word), y + 135), word)
    assert sorted(texts(page.read())) == sorted(WORDS[:6])


def test_a_list_of_one_word_is_read_and_remarked_on():
    listed = DrawnPage().column(["BISCUIT"]).read()
    assert (texts(listed), kinds(listed)[0]) == (["BISCUIT"], "one-word")


@pytest.mark.parametrize("size", [12, 15, 19, 24])
def test_ring_bullets_are_no_letters_at_any_size(size):
    page = DrawnPage().column(WORDS, at=(650, 120), step=34, size=size)
    for line in range(len(WORDS)):
        page.pen.circle((650 - 0.7 * size, 120 + 34 * line + 0.58 * size), 0.36 * size, None, "black", 1 + size // 18)
    assert [word.text for word in page.read().words] == WORDS


def test_a_short_entry_keeps_its_narrow_first_letter():
    rows = [row.replace("DESSERTVZQ", "DESSERTEAQ") for row in ROWS]
    assert texts(DrawnPage(rows).column([*WORDS, "TEA"], name="Liberation Sans", size=13).read()) == [*WORDS, "TEA"]


def test_prose_around_the_puzzle_is_mostly_left_unread():
    page, lines_read = DrawnPage(size=(1500, 1100)).column(WORDS), []
    prose = ["Long ago the orchard fed the whole of the valley, and its people were glad of it"] * 24
    page.column(prose, at=(20, 600), step=20, size=14).column(prose, at=(880, 40), step=20, size=14)

    def counting(lines):
        lines_read.extend(lines)
        return builtin.recognise(lines)

    assert [word.text for word in page.read(reader=ListReader(counting)).words] == WORDS
    assert len(lines_read) < 2 * len(WORDS)


def test_small_ls_in_the_list_overrule_cells_that_were_all_taken_for_i():
    cells = [(r, c) for r, row in enumerate(ROWS) for c, letter in enumerate(row) if letter == "L"]
    words = ["walnut", "mango", "plum", "peanut", "cherry", "rowling"]
    assert texts(DrawnPage().column(words).read(seen_grid(unsure={cell: {"I": 1} for cell in cells}))) == words


def test_an_absent_entry_of_two_words_after_a_number_is_no_sentence():
    words = [*WORDS[:3], "PINE NUT", *WORDS[3:]]
    page = DrawnPage().column([f"{number}." for number in range(1, 10)]).column(words, at=(650, 120))
    assert texts(page.read(), "missing") == ["PINE NUT"]


def test_an_absent_entry_stays_one_though_each_of_its_words_is_in_the_grid():
    listed = DrawnPage().flow([*WORDS[:3], "FIG CREAM", *WORDS[3:]]).read()
    assert (texts(listed), texts(listed, "missing")) == (WORDS, ["FIG CREAM"])


def test_a_row_of_buttons_is_left_out_though_one_is_in_the_grid():
    page = DrawnPage().flow(WORDS[:6], width=330).flow(["RESTART", "DESSERT", "PRINT"], at=(200, 600), chip="#a9a0ff")
    assert sorted(word.text for word in page.read().words) == sorted(WORDS[:6])


def test_a_ring_that_touches_its_word_is_a_bullet_like_the_others():
    page = DrawnPage()
    for number, word in enumerate(WORDS):
        (x, y), gap = (200 + 170 * (number // 3), 520 + 34 * (number % 3)), 0 if number >= 6 else 9
        page.pen.ellipse((x - 21 - gap, y, x - gap, y + 21), None, "black")
        page.text((x, y), word)
    assert texts(page.read()) == WORDS


def test_a_large_ring_close_to_its_word_is_a_bullet_and_a_capital_is_none():
    def bullet_count(page):
        return len(bullet_spaces(PageText(page.picture, seen_grid().outline).lines))

    look = {"at": (650, 120), "step": 46, "size": 28}
    page = DrawnPage([row.replace("PQLEMON", "POLEMON") for row in ROWS]).column(WORDS, **look)
    for line in range(len(WORDS)):
        page.pen.circle((634, 136 + 46 * line), 13, None, "black", 2)
    assert bullet_count(page) > len(WORDS) / 2
    assert texts(page.read()) == WORDS
    assert bullet_count(DrawnPage().column(["Owl", "Orca", "Otter", "Oxen", "Oriole"], **look)) == 0


def test_rings_along_a_row_are_bullets_though_the_grid_has_an_o_before_a_word():
    page, words = DrawnPage([row.replace("PQLEMON", "POLEMON") for row in ROWS]), ["LEMON", *WORDS[:4]]
    for number, word in enumerate(dict.fromkeys(words)):
        page.pen.circle((60 + 160 * number, 572), 8, None, "black", 2)
        page.text((77 + 160 * number, 560), word)
    assert len(bullet_spaces(PageText(page.picture, seen_grid().outline).lines)) >= 4
    assert texts(page.read()) == list(dict.fromkeys(words))


def test_the_built_in_recogniser_reads_what_another_gets_wrong():
    def garbled(lines):
        return [TextPrediction([Character(c, line.box.middle[0], 0.6) for c in "Wm~"]) for line in lines]

    assert texts(DrawnPage().column(WORDS).read(reader=ListReader(garbled, builtin.recognise))) == WORDS


def test_a_letter_that_one_recogniser_takes_for_a_sign_is_not_dropped():
    def with_a_sign(lines):
        predictions = [list(each.characters) for each in builtin.recognise(lines)]
        return [TextPrediction([c._replace(text=c.text.replace("X", "×")) for c in each]) for each in predictions]

    words = [*WORDS, "ROWLING X"]
    assert texts(DrawnPage().column(words).read(reader=ListReader(with_a_sign, builtin.recognise))) == words


def test_tesseract_can_read_a_list_alone():
    listed = DrawnPage().column([*WORDS, "APRICOT"]).read(reader=ListReader(tesseract_in()))
    assert (texts(listed), texts(listed, "missing")) == (WORDS, ["APRICOT"])


def test_widely_spaced_letters_keep_a_last_o_that_looks_like_a_zero():
    spaced = [" ".join(word.replace("O", "0")) for word in WORDS[:5]]
    assert [word.replace(" ", "") for word in texts(DrawnPage().column(spaced).read())] == WORDS[:5]


def test_a_ring_is_no_first_letter_though_the_grid_has_an_o_there():
    rows = [row.replace("PQLEMON", "POLEMON") for row in ROWS]
    page = DrawnPage(rows).column(WORDS).column(["O"], at=(RIGHT[0] - 36, RIGHT[1] + 2 * 28))
    assert texts(page.read()) == WORDS


def test_struck_entries_do_not_make_an_absent_word_easier_to_bend():
    rows = [row.replace("CHERRY", "CHEKRY") for row in ROWS]
    looks = {word: {"struck": True} for word in WORDS if word not in ("CHERRY", "LEMON")}
    assert texts(DrawnPage(rows).column(WORDS, looks=looks).read(), "missing") == ["CHERRY"]


def test_a_misprint_is_not_bent_into_the_word():
    rows = [row.replace("CHERRY", "CHEKRY") for row in ROWS]
    listed = DrawnPage(rows).column(WORDS).read()
    assert [(word.text, word.near_miss) for word in listed.words if word.status == "missing"] == [("CHERRY", "CHEKRY")]
    assert listed.grid[5, 5] == "K"


def test_the_list_puts_an_unsure_cell_right_and_leaves_other_doubts():
    seen = seen_grid(unsure={(2, 4): {"D": 0.7, "O": 0.3}, (0, 8): {"Q": 0.6, "G": 0.4}}, doubtful=[(0, 8), (2, 4)])
    listed = DrawnPage().column(WORDS).read(seen)
    assert (texts(listed), listed.grid[2, 4], listed.doubtful) == (WORDS, "O", ((0, 8),))


def test_a_letter_that_the_model_always_mistakes_is_put_right():
    cells = [(r, c) for r, row in enumerate(ROWS) for c, letter in enumerate(row) if letter == "O"]
    listed = DrawnPage().column(WORDS).read(seen_grid(unsure={cell: {"D": 1} for cell in cells}))
    assert texts(listed) == WORDS
    assert all(listed.grid[cell] == "O" or cell in listed.doubtful for cell in cells)


@pytest.mark.parametrize(
    "shown",
    [[], ["Score 120", "Time 2:00", "4 letters: 12", "5 letters: 7"], ["HOME", "NEWS", "SPORT", "ABOUT", "SHOP"]],
    ids=["nothing", "counts", "a menu"],
)
def test_there_are_no_words_without_a_list(shown):
    listed = DrawnPage().column(shown).read()
    assert (listed.words, listed.boxes, listed.notices) == ((), (), ())


@pytest.mark.parametrize(("turn", "tilt"), [(7, 0), (90, 0), (180, 0), (-12, 3e-4)])
def test_a_photo_is_levelled(turn, tilt):
    warp = np.vstack([cv2.getRotationMatrix2D((450, 340), turn, 1.2), [0, tilt, 1]])
    warp = np.array([[1, 0, 200], [0, 1, 300], [0, 0, 1]]) @ warp
    listed = DrawnPage().column(WORDS).read_warped(warp, (1300, 1300))
    assert texts(listed) == WORDS
    corner = cv2.perspectiveTransform(listed.boxes[0][None], np.linalg.inv(warp))[0, 0]
    assert corner == pytest.approx((620, 124), abs=4)


def test_reads_another_script():
    rows = ["СОРОКАЖЦ", "ЛЯГУШКАЮ", "ЧАЙКАЭФЫ", "ЁЖИКЩЪБД", "ВЕТЕРЗПХ", "МЕДВЕДЬЧ"]
    words = ["СОРОКА", "ЛЯГУШКА", "ЧАЙКА", "ВЕТЕР", "МЕДВЕДЬ"]
    seen = seen_grid(rows, "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ")
    assert texts(DrawnPage(rows).column(words).read(seen, ListReader(tesseract_in("rus")))) == words


def test_given_words_are_kept_as_typed_and_put_cells_right():
    seen = seen_grid(unsure={(2, 4): {"D": 0.9, "O": 0.1}}, doubtful=[(2, 4)])
    listed = locate(seen, ["mángo!", "Cherri", "(quince)", "?"])
    assert [(word.text, word.status, word.near_miss) for word in listed.words] == [
        ("mángo!", "found", None),
        ("Cherri", "missing", "CHERRY"),
        ("(quince)", "missing", None),
        ("?", "missing", None),
    ]
    assert (listed.grid[2, 4], listed.doubtful) == ("O", ())
