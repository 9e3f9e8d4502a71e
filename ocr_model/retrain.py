"""Training on a user's letters, from the shipped model or from nothing."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import keras

from ocr_model.alphabet import LATIN, NOT_A_LETTER, outputs_for
from ocr_model.card import Card
from ocr_model.examples import Examples, split
from ocr_model.export import layers_of, to_onnx
from ocr_model.fit import BATCH, Plan, Source, fit, font_sources
from ocr_model.lenet import layers_in, network_from, new_network
from ocr_model.model import Model
from ocr_model.replay import load_replay
from ocr_model.scores import Scores, score

SEED = 0
FEWEST_STEPS = 80  # an epoch: one pass over a few dozen letters would teach nothing
TUNING_RATE, SCRATCH_RATE = 4e-4, 3e-3
SHARE_A_CLASS = 0.02  # of a batch, about what a shipped letter has: a lone class must not become the answer to all
LARGEST_SHARE = 0.2  # of a batch, for the user's letters together; the rest rehearses the shipped fonts


class Epoch(NamedTuple):
    loss: float
    given: float  # accuracy on the user's letters
    fonts: float  # accuracy on fonts that the shipped model never saw


class Marks(NamedTuple):
    given: Scores
    fonts: Scores


@dataclass(frozen=True)
class Trained:
    model: Model
    history: list[Epoch]
    before: Marks
    after: Marks
    held_out: bool  # False where every class was too small to spare a letter, so the marks are for those trained on


def retrain(
    examples: Examples, rival: Model, *, epochs: int, from_scratch: bool, on_step: Callable[[int, int], None]
) -> Trained:
    """`rival` gets the marks for "before". `on_step` is told the steps done, and how many there will be."""
    keras.utils.set_random_seed(SEED)
    learn, check = split(examples)
    replay = load_replay()
    letters = [label for label in learn.classes if label != NOT_A_LETTER]
    if from_scratch:
        card = Card(tuple(letters), outputs_for(letters))
        network, sources = new_network(len(card.outputs)), [Source(learn, 1)]
    else:
        shipped = Model.load()
        alphabet = tuple(dict.fromkeys([*LATIN, *letters]))
        card = Card(alphabet, outputs_for(alphabet, shipped.card.outputs))
        share = min(SHARE_A_CLASS * len(learn.classes), LARGEST_SHARE)
        network = network_from(layers_of(shipped.data), len(card.outputs))
        sources = [Source(learn, share), *font_sources(replay.rehearse, 1 - share)]

    def marks(model: Model) -> Marks:
        return Marks(score(model, check if len(check) else learn), score(model, replay.check))

    steps = max(FEWEST_STEPS, math.ceil(len(learn) / BATCH))
    plan = Plan(epochs, steps, SCRATCH_RATE if from_scratch else TUNING_RATE, SEED)
    history = []
    for loss in fit(network, card, sources, plan, lambda done: on_step(done, epochs * steps)):
        after = marks(Model(to_onnx(layers_in(network), card)))
        history.append(Epoch(loss, after.given.overall.accuracy, after.fonts.overall.accuracy))
    given = "held_out_letters" if len(check) else "trained_letters"
    card = replace(card, scores={given: history[-1].given, "unseen_fonts": history[-1].fonts})
    return Trained(Model(to_onnx(layers_in(network), card)), history, marks(rival), after, bool(len(check)))
