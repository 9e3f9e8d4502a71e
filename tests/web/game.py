"""Playing the practice game in a test. Where the words are comes from the Python solver, not from the page."""

from bot.puzzle.grid import Grid
from bot.solver.lines import find_lines
from bot.solver.paths import find_paths

_CENTRES = """(cells) => {
    document.getElementById("board").scrollIntoView({block: "nearest"});
    return cells.map(([row, column]) => {
        const box = document.getElementById(`cell-${row}-${column}`).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    });
}"""


def start(page, query="seed=1"):
    page.goto(f"/play?{query}")
    wait_for(page, "wordbotGame.ready")


def wait_for(page, condition):
    page.wait_for_function(f"() => window.wordbotGame && {condition}")


def fact(page, name):
    return page.evaluate(f"wordbotGame.{name}")


def places(page, words=None):
    find = find_paths if "mode=path" in page.url else find_lines
    return [word.cells for word in find(Grid.of(fact(page, "grid")), words or fact(page, "words"))]


def centres(page, cells):
    return page.evaluate(_CENTRES, [list(cell) for cell in cells])


def drag_word(hand, cells):
    hand.drag(centres(hand.page, cells if "mode=path" in hand.page.url else (cells[0], cells[-1])))


def win(hand):
    for cells in places(hand.page):
        drag_word(hand, cells)
    wait_for(hand.page, "wordbotGame.won")
