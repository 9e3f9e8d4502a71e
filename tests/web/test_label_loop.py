"""The whole way from letters that the model can't read to ones that it can."""

import re
import shlex
from contextlib import suppress

import cv2
import pytest
from playwright.sync_api import expect

import bot
from bot.app.models import load_model
from bot.app.practice import Order, deal
from ocr_model.alphabet import LATIN
from ocr_model.store import LetterStore
from tests.support.command import wordbot
from tests.support.letters import fill, glyphs, read
from tests.web.commands import serving
from tests.web.drawn import as_bytes, draw, draw_in_blackletter, letters_by_key
from tests.web.hands import Mouse, SmallPhone, fits_the_width, send_file, settled
from tests.web.labelling import shown_keys

FONT = "DejaVu Serif"
# The shipped model knows no Armenian, no Hebrew and no Ň.
FIRST = deal(Order(level="hard", seed=1, words="ԱՐՋ ԳԱՅԼ ԱՂՎԵՍ ՓԻՂ ՎԱԳՐ ԿԱՊԻԿ ԹԻԹԵՌ ԽՈԶ ԲԱԴ ԸՆՁԱՌՅՈՒԾ ՃԱԳԱՐ ՄՈՂԵՍ"))
SECOND = deal(Order(level="hard", seed=2, words="ԽՆՁՈՐ ԴԵՂՁ ԾԻՐԱՆ ԽԱՂՈՂ ԿԵՌԱՍ ՍԱԼՈՐ ԸՆԿՈՒՅԶ ԹՈՒԹ ԵԼԱԿ"))
CZECH = [deal(Order(seed=seed, words="OHEŇ JABLOŇ NOC TULEŇ MOST")) for seed in (1, 2)]
FRUIT = deal(Order(level="hard", seed=1, words="BANANA CHERRY QUINCE KIWI GUAVA FIG JUJUBE YUZU DAMSON APPLE XIGUA"))
BIRDS = deal(Order(level="hard", seed=2, words="SPARROW FALCON MAGPIE JACKDAW QUAIL DOVE BUZZARD HERON TURKEY"))
HEBREW = "אבגדהחטכלמעפצקשת"


def solve(picture, puzzle, size):
    draw(puzzle.grid, size=size, family=FONT).save(picture)
    return bot.solve(picture, words=[word.text for word in puzzle.words])


def label_every_group(page, truth):
    settled(page)
    groups = page.locator("#groups button").count()
    assert groups <= len(set(truth.values())) + 4, "about one key a letter"
    for _ in range(groups):
        (letter,) = {truth[key] for key in shown_keys(page)}
        page.keyboard.type("\n" if page.get_attribute("#letter", "placeholder") == letter else letter.lower())
        settled(page)
    expect(page.locator("#done")).to_be_visible()


def read_on_the_solve_page(page, puzzle, size):
    page.goto("/solve")
    send_file(page, "drop", f"osmismerka-{size}.png", as_bytes(draw(puzzle.grid, size=size)))
    expect(page.locator("#name")).to_have_text(f"osmismerka-{size}.png")
    return page.locator(".cell .badge").all_text_contents()


def keep_a_marked_letter(page, data):
    grid = CZECH[0].grid
    assert "Ň" not in read_on_the_solve_page(page, CZECH[0], 26)
    page.click("[data-cell='{},{}']".format(*next(cell for cell in grid.cells() if grid[cell] == "Ň")))
    page.fill("#correct [name=text]", "ň")
    page.check("[name=keep]")
    page.click("#correct .primary")
    expect(page.locator("#tip")).to_contain_text("Label kept")
    (glyph,) = LetterStore(data).load("Ň").examples.glyphs
    assert cv2.connectedComponents((glyph > 100).view("uint8"))[0] == 3, "the background, the N and its caron"


def check_the_report(page, path, counts):
    page.goto(path.as_uri())
    rare = page.text_content("#rare b").split()
    assert {"Ň", *HEBREW} <= set(rare) == {label for label, count in counts.items() if count < 5}
    checked = [sum(count // 5 for count in counts.values()), 20 * len(rare), 2000]
    assert page.locator("#accuracy td:nth-child(2)").all_text_contents() == list(map(str, checked))
    largest = max(count - count // 5 for count in counts.values())
    expect(page.locator("#counts li:has(b:text-is('Ň')) small")).to_have_text(f"1 → {largest}")
    assert page.locator("#samples img").count() == 8 * len(counts)
    for section in ("#curves", "#confusions"):
        widths = page.locator(f"{section} img").evaluate_all("pictures => pictures.map(each => each.naturalWidth)")
        assert len(widths) == 2
        assert max(widths) > 500
    assert fits_the_width(page)


@pytest.mark.timeout(1200)  # for a busy machine
def test_misread_letters_are_labelled_and_learnt_and_then_other_puzzles_are_read_exactly(
    open_hand, mouse, browser, tmp_path, wordbot_home
):
    first, second, data = tmp_path / "first.png", tmp_path / "second.png", tmp_path / "my letters"
    with suppress(bot.NoPuzzle):
        assert solve(first, FIRST, 26).grid != FIRST.grid

    with serving("label", first, "--data", data) as (process, address):
        page = open_hand(Mouse, address).page
        keep_a_marked_letter(page, data)
        page.goto(address)
        label_every_group(page, letters_by_key(draw(FIRST.grid, family=FONT), FIRST.grid))
        command = page.text_content("#done code")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("#done")).to_contain_text("Finished")
        assert process.communicate()[1].splitlines()[-1].strip() == command
        assert process.returncode == 0
    fill(data, HEBREW, sizes=(26,))  # one example of each

    trained = wordbot(*shlex.split(command)[1:], "--epochs", 5, timeout=1000)
    assert trained.returncode == 0, trained.stderr
    assert trained.stderr.splitlines()[1:] == [f"Epoch {epoch} of 5" for epoch in range(1, 6)]
    assert "now your default" in trained.stdout
    assert re.search("checked only on copies: .*Ň", trained.stdout)
    with browser.new_page(**SmallPhone.device) as report:
        check_the_report(report, wordbot_home / "model-report.html", LetterStore(data).counts())

    model = load_model()
    assert model.card.scores["unseen_fonts"] > 0.97
    for letters in (HEBREW, "".join(LATIN) + "Ň"):
        assert read(model, glyphs(letters, size=35)) == letters
    assert read_on_the_solve_page(mouse.page, CZECH[1], 30) == [tile for row in CZECH[1].grid.rows for tile in row]
    answer = solve(second, SECOND, 30)
    assert answer.grid == SECOND.grid
    assert [(word.text, word.cells) for word in answer.words] == [(word.text, word.cells) for word in SECOND.words]


@pytest.mark.timeout(1200)
def test_blackletter_is_labelled_and_learnt_and_then_another_puzzle_in_it_is_read_exactly(mouse, tmp_path):
    page, first = mouse.page, draw_in_blackletter(FRUIT.grid)
    draw_in_blackletter(BIRDS.grid, [word.text for word in BIRDS.words], size=26).save(second := tmp_path / "birds.png")
    with suppress(bot.NoPuzzle):
        assert bot.solve(second).grid != BIRDS.grid

    page.goto("/label")
    send_file(page, "drop", "fruit.png", as_bytes(first))
    label_every_group(page, letters_by_key(first, FRUIT.grid))
    trained = wordbot(*shlex.split(page.text_content("#done code"))[1:], "--epochs", 4, timeout=1000)
    assert "now your default" in trained.stdout, trained.stdout + trained.stderr
    assert "The model was trained on" in wordbot("evaluate").stdout

    answer = bot.solve(second)
    assert answer.grid == BIRDS.grid
    assert {(word.text, word.cells) for word in answer.words} == {(word.text, word.cells) for word in BIRDS.words}
