"""Draws the simulated game."""

import cv2
import numpy as np

PITCH, SIZE = 32, (640, 480)
PAPER, INK = (250, 248, 240), (30, 30, 40)
SELECTION, REFUSAL = (255, 190, 80), (240, 90, 90)
COLOURS = [(90, 170, 240), (110, 210, 120), (220, 130, 220), (240, 200, 60)]


def write(picture, text, centre, size=0.6, colour=INK):
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, 2)
    corner = (round(centre[0] - width / 2), round(centre[1] + height / 2))
    cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, size, colour, 2, cv2.LINE_AA)


def fill(picture, centre, colour, half=PITCH // 2 - 1):
    cv2.rectangle(picture, np.subtract(centre, half).tolist(), np.add(centre, half).tolist(), colour, -1)


def paint(game):
    """The page at its own size, before any zoom."""
    picture = np.full((game.page_height, SIZE[0], 3), PAPER, np.uint8)
    for y in range(SIZE[1] - 60, game.page_height, 45) if game.page_height > SIZE[1] else ():  # shows the scrolling
        write(picture, "".join(np.random.default_rng(y).choice(list("aceimnorsuvw"), 9)), (120, y), 0.5)
    styles = {}
    for cell in game.grid.cells():
        fill(picture, game.centre(cell), REFUSAL if cell in game.red else game.paper)
    for cell in game.grid.cells() if game.colourful else ():
        fill(picture, game.centre(cell), np.random.default_rng(cell).integers(150, 256, 3).tolist())
    for number, cells in enumerate(game.marked):
        _mark(picture, game, cells, COLOURS[number % len(COLOURS)], styles)
    for cell in game.hovered():
        fill(picture, game.centre(cell), (205, 215, 235))
        styles[cell] = {"size": 0.8} if game.hover == "enlarge" else styles.get(cell, {})
    trail = [cell for cell in game.trail if not (game.marks_hide_selection and any(cell in m for m in game.marked))]
    for cells, colour in ((game.flash, REFUSAL), (trail if game.shows_selection else [], SELECTION)):
        for cell in cells:
            fill(picture, game.centre(cell), colour)
    for cell in game.grid.cells():
        write(picture, game.grid[cell], game.centre(cell), **styles.get(cell, {}))
    if game.focused:
        corners = (np.add(game.centre(game.focused), side * (PITCH // 2 - 2)).tolist() for side in (-1, 1))
        cv2.rectangle(picture, *corners, COLOURS[0], 2)
    for cells in game.marked if game.mark == "scribble" else ():
        cv2.line(picture, game.centre(cells[0]), game.centre(cells[-1]), (20, 60, 160), 7)
    for text, (x, y) in game.entries():
        write(picture, text, (x, y), 0.5)
        if game.listing == "strike" and text in game.shown_found:
            cv2.line(picture, (x - 30, y), (x + 30, y), (200, 30, 30), 2)
    for text, place in game.captions():
        write(picture, text, place, 0.5)
    return _cover(picture, game)


def _mark(picture, game, cells, colour, styles):
    if game.mark == "capsule":
        layer = picture.copy()
        cv2.line(layer, game.centre(cells[0]), game.centre(cells[-1]), colour, 24)
        cv2.addWeighted(layer, 0.45, picture, 0.55, 0, picture)
    for cell in cells:
        if game.mark == "fill":  # one colour for all, so a crossed cell doesn't change
            fill(picture, game.centre(cell), COLOURS[1])
        elif game.mark == "invert":
            fill(picture, game.centre(cell), INK)
            styles[cell] = {"colour": PAPER}
        elif game.mark == "enlarge":
            styles[cell] = {"size": 0.9}
        elif game.mark == "ink":
            styles[cell] = {"colour": (20, 150, 60)}


def _cover(picture, game):
    if game.cover == "backdrop":
        return picture // 2
    if game.cover == "faint":
        return (picture * 0.88).astype(np.uint8)
    if game.cover:
        first, last = game.covered_cells()
        left, top = np.subtract(game.centre(first), PITCH // 2).tolist()
        right, bottom = np.add(game.centre(last), PITCH // 2).tolist()
        cv2.rectangle(picture, (left, top), (right, bottom), (235, 235, 245), -1)
        write(picture, "Buy", ((left + right) / 2, (top + bottom) / 2), 0.5)
    return picture
