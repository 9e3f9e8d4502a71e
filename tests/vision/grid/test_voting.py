from string import ascii_uppercase

import numpy as np

from bot.vision.grid import find_grid
from bot.vision.grid.similarity import distinct_glyphs
from bot.vision.grid.voting import vote
from tests.vision.grid.sketch import sketch

ROWS = ["BRODOR", "ORBDOB", "DOROBR", "RBDROD", "AKEMSW", "YGTFNH"]
LETTERS = "".join(ROWS)


def voted(model, chances):
    """The letters after the vote. `chances` has the model's probs for some cells or letters; the rest are sure."""
    glyphs = find_grid(sketch(ROWS, size=23, pitch=(43.3, 43.6)).picture, model).glyphs.reshape(-1, 28, 28)
    own = [chances.get(cell) or chances.get(letter) or {letter: 1} for cell, letter in enumerate(LETTERS)]
    probs = np.array([[its.get(letter, 1e-4) for letter in ascii_uppercase] for its in own])
    after, _ = vote(glyphs, probs / probs.sum(axis=1, keepdims=True), np.ones(len(probs), bool))
    return "".join(ascii_uppercase[letter] for letter in after.argmax(axis=1))


def test_an_unsure_glyph_follows_those_that_look_like_it(model):
    assert voted(model, {2: {"D": 0.8, "O": 0.2}}) == LETTERS


def test_two_shapes_are_not_one_letter(model):
    assert voted(model, {"B": {"R": 0.75, "B": 0.25}}) == LETTERS


def test_a_letter_that_is_unsure_everywhere_is_not_swallowed_by_a_sure_look_alike(model):
    assert voted(model, {"O": {"O": 0.6, "D": 0.4}}) == LETTERS


def test_glyphs_that_differ_in_a_corner_are_each_read():
    ring = np.zeros((28, 28), np.uint8)
    ring[4:24, 9:19], ring[8:20, 13:15] = 255, 0
    rounded = ring.copy()
    rounded[[4, 5, 22, 23], 9] = rounded[[4, 23], 10] = 0
    distinct, places = distinct_glyphs(np.array([ring, rounded, ring]))
    assert (distinct.tolist(), places.tolist()) == ([0, 1], [0, 1, 0])
