"""The Solve page."""

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from bot.puzzle import examples
from bot.puzzle.grid import Grid
from bot.puzzle.text import read_puzzle
from tests.support.command import wordbot
from tests.web.drawn import PET_WORDS, PETS, PITCH, as_bytes, draw, stored
from tests.web.hands import fits_the_width, send_file, settled

MARKUP = "<img src=x onerror=alert(1)>"
TYPED = "C A T S\nO R W E\nW D O G\n///\ncat\ncow\ndig"
SPARE_CELL = next(cell for cell in PETS.grid.cells()[10:] if all(cell not in word.cells for word in PETS.words))


def with_a_stranger():
    """The pets' grid, with a sign that is no letter in a cell that no word needs."""
    tiles = [list(row) for row in PETS.grid.rows]
    tiles[SPARE_CELL[0]][SPARE_CELL[1]] = "#"
    return Grid.of(tiles)


def solve_typed(hand, text):
    hand.page.fill("#text", text)
    hand.press("#solve")
    settled(hand.page)


def listed(page):
    return page.locator("#words li").evaluate_all(
        "items => Object.fromEntries(items.map(item => [item.querySelector('span').textContent, item.classList[0]]))"
    )


def correct(hand, target, text):
    hand.press(target)
    hand.page.fill("#correct [name=text]", text)
    hand.press("#correct .primary")


def saved(hand, button):
    with hand.page.expect_download() as waiting:
        hand.press(button)
    return waiting.value


def test_a_typed_puzzle_is_solved_corrected_saved_and_cleared(hand):
    page = hand.page
    page.goto("/solve")
    solve_typed(hand, TYPED)
    assert listed(page) == {"dig": "missing", "cat": "found", "cow": "found"}
    expect(page.locator("#summary")).to_have_text("2 of 3 words found")
    expect(page.locator("#drawing .stroke").first).to_have_css("stroke-linecap", "round")
    assert 0 < float(page.locator("#drawing .word").first.evaluate("line => getComputedStyle(line).opacity")) < 1

    hand.point_at(page.get_by_text("cow", exact=True))
    expect(page.locator("#drawing .lit polyline")).to_have_attribute("points", "48,48 48,48 48,96 48,144")

    correct(hand, "[data-cell='2,2']", "1+1")
    expect(page.locator("#correction-problem")).to_contain_text("“1+1” is no tile")
    hand.press("#correction-cancel")
    correct(hand, "[data-cell='2,2']", "i")
    expect(page.locator("#summary")).to_have_text("3 of 3 words found")
    correct(hand, "[aria-label='Correct cat']", "cats")
    expect(page.locator("#words")).to_contain_text("cats")
    correct(hand, "[aria-label='Correct cow']", "")
    expect(page.locator("#summary")).to_have_text("2 of 2 words found")
    assert fits_the_width(page)

    assert saved(hand, "#save-text").path().read_text() == "C A T S\nO R W E\nW D I G\n///\ncats\ndig\n"
    with Image.open(saved(hand, "#save-picture").path()) as picture:
        assert picture.size == (240, 192)
        assert picture.getpixel((72, 48)) != picture.getpixel((72, 96))  # between C and A there is a line

    hand.press("#clear")
    expect(page.locator("#nothing")).to_be_visible()
    expect(page.locator("#text")).to_have_value("")


def test_rules_and_wrap_solve_again_at_once(hand):
    page = hand.page
    page.goto("/solve")
    solve_typed(hand, "C A T S\nO R W E\nW D O G\n///\ncat\nscat\ncord")
    expect(page.locator("#summary")).to_have_text("1 of 3 words found")
    hand.press("[name=wrap]")
    expect(page.locator("#summary")).to_have_text("2 of 3 words found")
    expect(page.locator("#drawing [data-turn='1'] polyline")).to_have_count(2)  # out by one edge, in by the other
    hand.press("[name=rules][value=path]")
    expect(page.locator("#summary")).to_have_text("3 of 3 words found")


def test_a_chosen_picture_gets_its_answer_and_a_corrected_letter_becomes_a_label(hand, wordbot_home):
    page, pitch = hand.page, 26 * PITCH
    (row, column), image = SPARE_CELL, draw(with_a_stranger(), PET_WORDS)
    page.goto("/solve")
    with page.expect_file_chooser() as chooser:
        hand.press("#nothing .choose")
    chooser.value.set_files({"name": f"{MARKUP}.png", "mimeType": "image/png", "buffer": as_bytes(image)})
    expect(page.locator("#name")).to_have_text(f"{MARKUP}.png")
    assert listed(page) == dict.fromkeys(PET_WORDS, "found")
    expect(page.locator("#drawing image")).to_be_visible()
    expect(page.locator(f".doubtful[data-cell='{row},{column}'] .badge")).to_be_visible()

    hand.press(f"[data-cell='{row},{column}']")
    page.fill("#correct [name=text]", "ж")
    hand.press("[name=keep]")
    hand.press("#correct .primary")
    expect(page.locator("#tip")).to_contain_text("wordbot train")
    expect(page.locator(".corrected .badge")).to_have_text("Ж")
    assert list(stored(wordbot_home / "letters").values()) == ["Ж"]

    hand.press("#as-read")
    expect(page.locator("[data-cell='0,0'] .badge")).to_be_visible()
    hand.press("#whole")
    expect(page.locator("#drawing")).to_have_attribute("viewBox", f"0 0 {image.width} {image.height}")
    with Image.open(saved(hand, "#save-picture").path()) as picture:
        pixels = np.asarray(picture.convert("RGB"), int)
    coloured = np.ptp(pixels, axis=2) > 30
    for word in PETS.words:
        row, column = np.mean(word.cells[:2], axis=0)
        assert coloured[round((row + 1.5) * pitch), round((column + 1.5) * pitch)]
    assert coloured.mean() < 0.2


def test_files_are_dropped_and_pasted_and_a_pdf_has_pages(mouse):
    page = mouse.page
    page.goto("/solve")
    send_file(page, "paste", "typed.txt", TYPED.encode("utf-16"))
    expect(page.locator("#summary")).to_have_text("2 of 3 words found")

    cover, *others = Image.new("RGB", (300, 300), "white"), draw(PETS.grid, PET_WORDS), draw(PETS.grid, PET_WORDS[:3])
    send_file(page, "drop", "book.pdf", as_bytes(cover, "PDF", save_all=True, append_images=others, resolution=200))
    expect(page.locator("#summary")).to_have_text("4 of 4 words found")
    expect(page.locator("#page")).to_have_value("2")
    page.select_option("#page", "3")
    expect(page.locator("#summary")).to_have_text("3 of 3 words found")
    page.select_option("#page", "1")
    expect(page.locator("#problem")).to_contain_text("book.pdf, page 1: No letter grid")
    expect(page.locator("#page")).to_have_value("3")


def test_errors_are_those_of_the_command_line(mouse, tmp_path):
    page = mouse.page
    page.goto("/solve")
    mouse.press("#solve")
    expect(page.locator("#problem")).to_contain_text("nothing to solve")
    solve_typed(mouse, TYPED)
    files = {"ragged.txt": b"ABCD\nEF\nGHIJ\n///\nabc", "broken.png": b"\x89PNG\r\n\x1a\n"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    printed = " ".join(wordbot("solve", *files, cwd=tmp_path).stderr.split())
    for name, content in files.items():
        send_file(page, "drop", name, content)
        expect(page.locator("#problem")).to_contain_text(name)
        assert page.locator("#problem").text_content() in printed

    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(33 * 10**6)
    page.set_input_files("#file", tmp_path / "huge.png")
    expect(page.locator("#problem")).to_contain_text("over the limit of 32 MB")
    expect(page.locator("#summary")).to_have_text("2 of 3 words found")  # a bad file costs nothing
    expect(page.locator("#text")).to_have_value(TYPED)


def test_words_stay_text(hand):
    page = hand.page
    page.goto("/solve")
    solve_typed(hand, f"{TYPED}\n{MARKUP}")
    page.fill("[name=word]", f"<b>{MARKUP}")
    hand.press("#add button")
    expect(page.locator("#words .missing")).to_have_count(3)
    assert {MARKUP, f"<b>{MARKUP}"} < set(listed(page))
    assert page.locator("main :is(img, b)").count() == 0
    assert fits_the_width(page)


def test_every_example_is_solved_and_a_board_shows_one_path_at_a_time(mouse):
    page = mouse.page
    page.goto("/solve")
    mouse.press("button:text-is('Screenshot')")
    expect(page.locator("#summary")).to_have_text("7 of 7 words found")
    for name in examples.names():
        mouse.press(f"[data-example$='/{name}.txt']")
        expect(page.locator("#name")).to_have_text(f"{name}.txt")
        assert set(listed(page).values()) == {"found"}
        assert read_puzzle(page.input_value("#text")).grid == read_puzzle(examples.text(name)).grid
    mouse.press("[data-example$='/board.txt']")
    mouse.point_at(page.get_by_text("QUIT", exact=True))
    expect(page.locator("#drawing .word:not(.lit)").first).to_have_css("opacity", "0")
    expect(page.locator("#drawing .word.lit")).to_have_count(1)


def test_a_picture_with_doubts_and_no_list_leads_on(mouse):
    page = mouse.page
    page.goto("/solve")
    send_file(page, "drop", "pets.png", as_bytes(draw(with_a_stranger())))
    expect(page.locator("#warnings")).to_contain_text("Add the words below")
    page.fill("[name=word]", "parrot, turtle,")
    page.keyboard.press("Enter")
    expect(page.locator("#summary")).to_have_text("2 of 2 words found")
    mouse.press("#to-labeller")
    expect(page.locator("#heading")).to_contain_text("Group 1 of")


def test_the_keyboard_solves_and_corrects(mouse):
    page = mouse.page
    page.goto("/solve")
    page.fill("#text", TYPED)
    page.keyboard.press("Control+Enter")
    page.locator(".cell[tabindex='0']").focus()
    for key in ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter", "i", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#summary")).to_have_text("3 of 3 words found")
    expect(page.locator("[data-cell='2,2']")).to_be_focused()
