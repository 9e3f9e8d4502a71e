"""Plain pictures of puzzles, for the tests of what lies around vision."""

from PIL import Image, ImageDraw, ImageFont

from bot.puzzle import examples
from bot.puzzle.text import read_puzzle

ANIMALS = read_puzzle(examples.text("animals"))
BOARD = ["DOMA", "NJWS", "AEDV", "DTTA"]
FIRST, PITCH = 60, 40  # pixels: the first cell's centre, and the step


def drawn(rows=ANIMALS.grid.rows, words=ANIMALS.words):
    image = Image.new("RGB", (FIRST + PITCH * len(rows[0]) + 220, 2 * FIRST + PITCH * max(len(rows), 7)), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(24)
    for r, row in enumerate(rows):
        for c, tile in enumerate(row):
            pen.text((FIRST + c * PITCH, FIRST + r * PITCH), tile, "black", font, anchor="mm")
    for line, word in enumerate(words):
        pen.text((FIRST + PITCH * len(rows[0]) + 40, FIRST + 33 * line), word, "black", font, anchor="lm")
    return image
