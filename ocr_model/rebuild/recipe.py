"""How the shipped model is made: first on fonts, then more gently on fonts and on glyphs cut from puzzles."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import cv2
import keras
import numpy as np

from ocr_model.alphabet import LATIN, NOT_A_LETTER, outputs_for
from ocr_model.augment import augment
from ocr_model.card import Card
from ocr_model.examples import Examples, joined
from ocr_model.export import Layer, to_onnx
from ocr_model.files import write_whole
from ocr_model.fit import Plan, Source, fit, font_sources
from ocr_model.glyph import SIDE
from ocr_model.lenet import Network, layers_in, network_from, new_network
from ocr_model.model import SHIPPED, Model
from ocr_model.rebuild.drawn import draw_families
from ocr_model.rebuild.fonts import read_families
from ocr_model.replay import REPLAY, Replay, save_replay
from ocr_model.scores import score
from ocr_model.store import LetterStore

SEED = 0
CARD = Card(LATIN, outputs_for(LATIN))
ON_FONTS = Plan(epochs=42, steps=1000, rate=3e-3, seed=SEED)
FONT_EPOCHS = 32  # the first stage stops while its learning rate is still high, and the second brings it to rest
ON_BOTH = Plan(epochs=8, steps=1000, rate=4e-4, seed=SEED + 1)
CUT_SHARE = 0.08  # of a batch, in the second stage
# What the replay set holds, in about 1.5 MB.
REHEARSED_LETTERS, REHEARSED_OTHERS, CHECKED = 7000, 2500, 2000


def rebuild(training_data: Path, cache: Path, out: Path, plans: tuple[Plan, Plan] = (ON_FONTS, ON_BOTH)) -> None:
    families = read_families(training_data / "fonts.tsv")
    drawn = draw_families([family for family in families if family.use != "held-out"], cache, SEED)
    unseen = draw_families([family for family in families if family.use == "held-out"], cache, SEED)
    cut = LetterStore(training_data).load().examples
    layers = learn_cut_glyphs(learn_fonts(drawn, plans[0]), drawn, cut, plans[1])
    ship(layers, drawn, unseen, out)


def learn_fonts(drawn: Examples, plan: Plan) -> list[Layer]:
    keras.utils.set_random_seed(plan.seed)
    return _learn(new_network(len(CARD.outputs)), font_sources(drawn, 1), plan, min(FONT_EPOCHS, plan.epochs))


def learn_cut_glyphs(layers: list[Layer], drawn: Examples, cut: Examples, plan: Plan) -> list[Layer]:
    keras.utils.set_random_seed(plan.seed)
    sources = [Source(cut, CUT_SHARE), *font_sources(drawn, 1 - CUT_SHARE)]
    return _learn(network_from(layers, len(CARD.outputs)), sources, plan, plan.epochs)


def ship(layers: list[Layer], drawn: Examples, unseen: Examples, out: Path) -> None:
    """Score the model on the held-out families, and write it with its replay set."""
    letters = unseen[np.isin(unseen.labels, CARD.outputs) & (unseen.labels != NOT_A_LETTER)]
    random = Random(SEED)
    distorted = Examples(np.array([augment(render, random) for render in letters.glyphs]), letters.labels)
    sets = {
        "held_out_capitals": _glyphs(letters[np.isin(letters.labels, LATIN)]),
        "held_out_lower_case": _glyphs(letters[~np.isin(letters.labels, LATIN)]),
        "held_out_distorted": distorted,
        "held_out_not_letters": _glyphs(unseen[unseen.labels == NOT_A_LETTER]),
    }
    model = Model(to_onnx(layers, CARD))
    scores = {name: score(model, examples).overall.accuracy for name, examples in sets.items()}
    for name, accuracy in scores.items():
        print(f"{name}: {accuracy:.2%} of {len(sets[name])}")
    is_other = drawn.labels == NOT_A_LETTER
    rehearse = joined([_some(drawn[~is_other], REHEARSED_LETTERS), _some(drawn[is_other], REHEARSED_OTHERS)])
    save_replay(Replay(_glyphs(rehearse), _some(distorted, CHECKED)), out / REPLAY.name)
    write_whole(out / SHIPPED.name, to_onnx(layers, replace(CARD, scores=scores)))


def _learn(network: Network, sources: list[Source], plan: Plan, epochs: int) -> list[Layer]:
    for epoch, loss in enumerate(islice(fit(network, CARD, sources, plan), epochs), 1):
        print(f"epoch {epoch} of {epochs}: loss {loss:.3f}", flush=True)
    return layers_in(network)


def _glyphs(font_renders: Examples) -> Examples:
    glyphs = [cv2.resize(render, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for render in font_renders.glyphs]
    return Examples(np.array(glyphs), font_renders.labels)


def _some(examples: Examples, most: int) -> Examples:
    """In the order of their labels, which compresses better."""
    rows = np.random.default_rng(SEED).permutation(len(examples))[:most]
    return examples[rows[np.argsort(examples.labels[rows], kind="stable")]]
