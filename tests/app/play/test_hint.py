"""`wordbot hint` on the practice game. The page says where the real pointer went, and whether it pressed."""

import json
import subprocess

from bot.app.practice import Order, deal
from bot.desktop.processes import running
from tests.support.browser import wait_for
from tests.support.command import WORDBOT, wordbot

RECORD = """presses = 0; hovered = []
for (const kind of ["pointerdown", "wheel", "keydown"]) addEventListener(kind, () => presses++, true)
addEventListener("pointermove", ({clientX, clientY}) => {
    const cell = document.elementsFromPoint(clientX, clientY).find((element) => element.id.startsWith("cell-"))
    if (cell && cell.id !== hovered.at(-1)) hovered.push(cell.id)
})"""


def name(cell):
    return "cell-{}-{}".format(*cell)


def test_the_pointer_goes_to_each_word_that_is_left_and_presses_nothing(practice):
    page, places = practice(), {word.text.upper(): word.cells for word in deal(Order()).words}
    wordbot("play", "--yes", "--limit", len(places) - 2)
    left = places.keys() - {word.upper() for word in page.evaluate("wordbotGame.found")}
    page.evaluate(RECORD)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with running([*WORDBOT, "hint", "--watch", "--json"], **pipes) as watcher:
        hinted = []
        for line in ("\n", None):
            hinted.append(word := json.loads(watcher.stdout.readline())["word"].upper())
            wait_for(page, f"hovered.at(-1) === '{name(places[word][0])}'")
            if line:
                print(line, end="", file=watcher.stdin, flush=True)
        watcher.stdin.close()
        assert (watcher.wait(60), sorted(hinted)) == (0, sorted(left))
    page.evaluate("hovered = []")
    assert wordbot("hint", hinted[0], "--show").returncode == 0
    whole_word = [name(cell) for cell in places[hinted[0]]]
    wait_for(page, f"hovered.at(-1) === '{whole_word[-1]}'")
    assert [cell for cell in page.evaluate("hovered") if cell in whole_word] == whole_word
    assert page.evaluate("presses") == 0
