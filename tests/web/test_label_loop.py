"""The whole way from an alphabet that the model can't read to one that it can."""

import json
import re
import shlex

import pytest
from playwright.sync_api import expect

from bot.app.practice import Order, deal
from bot.puzzle.grid import Grid
from tests.support.command import wordbot
from tests.web.commands import serving
from tests.web.drawn import draw, letters_by_key
from tests.web.hands import Mouse, settled

FONT = "DejaVu Serif"
FIRST = deal(Order(level="hard", seed=1, words="ЧАЙКА ЖИРАФ ЩУКА ЦАПЛЯ ЭМУ МЫШЬ ЗУБР ГЕПАРД ХОМЯК ВЕРБЛЮД СЛОН ТИГР"))
SECOND = deal(Order(level="hard", seed=2, words="ЯБЛОКО ГРУША ВИШНЯ ПЕРСИК ЛИМОН АРБУЗ ЧЕРНИКА ФИНИК МАЙОРАН"))


def solve(picture, puzzle, size):
    draw(puzzle.grid, [word.text for word in puzzle.words], size=size, family=FONT).save(picture)
    return json.loads(wordbot("solve", picture, "--json", "--lang", "rus").stdout)


@pytest.mark.timeout(1200)  # for a busy machine
def test_a_misread_cyrillic_puzzle_is_labelled_and_then_another_is_read_exactly(open_hand, tmp_path):
    first, second, data = tmp_path / "first.png", tmp_path / "second.png", tmp_path / "my letters"
    assert solve(first, FIRST, 26).get("grid") != [list(row) for row in FIRST.grid.rows]

    truth = letters_by_key(draw(FIRST.grid, [word.text for word in FIRST.words], family=FONT), FIRST.grid)
    with serving("label", first, "--data", data) as (process, address):
        page = open_hand(Mouse, address.removesuffix("/label")).page
        page.goto(address)
        settled(page)
        groups = page.locator("#groups button").count()
        assert groups <= len(set(truth.values())) + 4, "about one key a letter"
        for _ in range(groups):
            (letter,) = {truth[key] for key in re.findall(r"glyphs/(\w+)\.png", page.inner_html("#glyphs"))}
            page.keyboard.type("\n" if page.get_attribute("#letter", "placeholder") == letter else letter.lower())
            settled(page)
        expect(page.locator("#done")).to_be_visible()
        command = page.text_content("#done code")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("#done")).to_contain_text("Finished")
        assert process.communicate()[1].splitlines()[-1].strip() == command
        assert process.returncode == 0

    trained = wordbot(*shlex.split(command)[1:], "--epochs", 5, timeout=900)
    assert trained.returncode == 0, trained.stderr

    answer = solve(second, SECOND, 30)
    assert Grid.of(answer["grid"]) == SECOND.grid
    assert [(word["text"], word["cells"]) for word in answer["words"]] == [
        (word.text, [list(cell) for cell in word.cells]) for word in SECOND.words
    ]
