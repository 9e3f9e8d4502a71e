"""Picking words, by mouse, finger and keyboard."""

from playwright.sync_api import expect

from bot.app.practice import Order, deal
from tests.web.game import centres, drag_word, fact, places, start, wait_for

LAYOUT = (
    "[...document.querySelectorAll('#words li, #board')].map((part) => JSON.stringify(part.getBoundingClientRect()))"
)


def test_a_hard_game_is_won_by_dragging_from_either_end(hand):
    page = hand.page
    start(page, "category=science&level=hard&seed=7")
    assert fact(page, "grid") == [list(row) for row in deal(Order("science", "hard", 7)).grid.rows]
    before = page.evaluate(LAYOUT)
    for turn, cells in enumerate(places(page)):
        drag_word(hand, cells[::-1] if turn % 2 else cells)
        expect(page.locator("#progress")).to_have_js_property("value", turn + 1)

    expect(page.locator("#won")).to_contain_text("Solved in")
    assert (fact(page, "won"), fact(page, "wrong"), fact(page, "offGridPresses")) == (True, 0, 0)
    assert page.evaluate(LAYOUT) == before, "nothing moves, and the page doesn't scroll under the finger"
    colours = page.locator("#marks .stroke").evaluate_all("lines => lines.map(line => getComputedStyle(line).stroke)")
    assert len(set(colours)) == 9
    struck = page.locator("#words li").last
    expect(struck).to_have_css("text-decoration-line", "line-through")
    expect(struck).not_to_have_css("opacity", "1")

    hand.press("#again")
    wait_for(page, "!wordbotGame.won")
    expect(page.locator("#won")).to_be_hidden()


def test_a_crooked_drag_snaps_to_the_line_and_a_wrong_one_is_refused(hand):
    page = hand.page
    start(page)
    cells = places(page)[0]
    (x, y), (next_x, next_y), (end_x, end_y) = centres(page, [cells[0], cells[1], cells[-1]])
    aside = (0.7 * (next_y - y), 0.7 * (next_x - x))  # well into the next row or column
    hand.drag([(x, y), (next_x, next_y), (end_x + aside[0], end_y + aside[1])])
    wait_for(page, "wordbotGame.found.length === 1")

    drag_word(hand, places(page)[1][:-1])
    expect(page.locator("#say")).to_have_text("That isn't on the list.")
    drag_word(hand, cells)
    expect(page.locator("#say")).to_have_text("You have that one already.")
    assert (len(fact(page, "found")), fact(page, "wrong")) == (1, 1)
    expect(page.locator("#marks .stroke")).to_have_count(1)


def test_the_setting_switches_to_tapping_the_two_ends(hand):
    page = hand.page
    start(page)
    hand.press("[name=gesture][value=tap]")
    start(page)  # it is remembered
    drag_word(hand, places(page)[0])
    assert fact(page, "found") == []
    expect(page.locator(".picked")).to_have_count(0)

    for turn, cells in enumerate(places(page)):
        first, last = centres(page, [cells[0], cells[-1]][:: -1 if turn % 2 else 1])
        hand.tap(first)
        expect(page.locator(".picked")).to_have_count(1)
        hand.tap(last)
    wait_for(page, "wordbotGame.won")


def test_a_path_board_is_won_by_dragging(hand):
    page = hand.page
    start(page, "mode=path&level=easy&seed=3")
    expect(page.locator("#words li").first).to_have_text("••••")
    first, *others = places(page)
    drag_word(hand, first[:3])
    expect(page.locator("#say")).to_have_text("Too short.")
    bonus = deal(Order(mode="path", seed=3)).bonus[0]
    drag_word(hand, bonus.cells)
    expect(page.locator("#count")).to_contain_text("1 bonus")

    drag_word(hand, [*first[:3], first[1], *first[2:]])  # going back a tile takes the last one off
    expect(page.locator("#words li").first).to_have_text(fact(page, "words")[0])
    for cells in others:
        drag_word(hand, cells)
    wait_for(page, "wordbotGame.won")


def test_a_path_is_tapped_a_tile_at_a_time(hand):
    page = hand.page
    start(page, "mode=path&level=medium&seed=3&gesture=tap")
    points = centres(page, places(page)[0])
    for point in points:
        hand.tap(point)
    expect(page.locator("#say")).to_have_text(fact(page, "words")[0])
    hand.tap(points[-1])
    wait_for(page, "wordbotGame.found.length === 1")


def walk(page, here, there):
    for axis, (back, forth) in enumerate([("ArrowUp", "ArrowDown"), ("ArrowLeft", "ArrowRight")]):
        for _ in range(abs(there[axis] - here[axis])):
            page.keyboard.press(forth if there[axis] > here[axis] else back)
    page.keyboard.press("Enter")
    return there


def test_the_keyboard_alone_wins(mouse):
    page = mouse.page
    start(page, "level=medium&seed=2")
    for _ in range(10):
        if page.evaluate("document.activeElement.id") != "tiles":
            page.keyboard.press("Tab")
    page.keyboard.press("Space")
    page.keyboard.press("Escape")
    expect(page.locator(".picked")).to_have_count(0)
    expect(page.locator(".cursor")).to_have_css("outline-style", "solid")
    here = (0, 0)
    for cells in places(page):
        here = walk(page, walk(page, here, cells[0]), cells[-1])
    assert fact(page, "won")

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # Play again
    wait_for(page, "!wordbotGame.won")
    expect(page.locator("#tiles")).to_be_focused()

    page.evaluate("wordbotGame.deal({mode: 'path', seed: 2})")
    here = (0, 0)
    for cell in places(page)[0]:
        here = walk(page, here, cell)
    page.keyboard.press("Enter")
    assert len(fact(page, "found")) == 1


def test_presses_off_the_grid_are_counted(mouse):
    start(mouse.page)
    mouse.press("#title")
    assert fact(mouse.page, "offGridPresses") == 1
