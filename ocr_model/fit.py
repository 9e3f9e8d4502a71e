"""The training loop: draw balanced, augmented batches from a few sources, and learn from them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

import keras
import numpy as np
from numpy.typing import NDArray

from ocr_model.alphabet import LATIN, NOT_A_LETTER, label_of, plain, shapes_of
from ocr_model.augment import augment
from ocr_model.card import Card
from ocr_model.examples import Examples, balanced
from ocr_model.lenet import Network, any_of_loss

BATCH = 64
WARM_UP = 0.04  # the share of the steps over which the learning rate rises, before it falls along a cosine
WEIGHT_DECAY = 0.02
FIRST_LOSS_BATCHES = 8


class Source(NamedTuple):
    """Examples, and their share of each batch."""

    examples: Examples
    share: float
    cased: bool = False  # whether a label is the very character that was drawn, such as "é"
    balance: bool = True
    augment: bool = True


@dataclass(frozen=True)
class Plan:
    epochs: int
    steps: int  # batches an epoch
    rate: float  # the highest learning rate
    seed: int = 0


def font_sources(drawn: Examples, share: float) -> list[Source]:
    """What was drawn from fonts, in the proportions of the shipped model, filling `share` of a batch."""
    capital, lower = np.isin(drawn.labels, LATIN), np.isin(drawn.labels, [letter.lower() for letter in LATIN])
    other = drawn.labels == NOT_A_LETTER
    kinds = (capital, 0.48), (lower, 0.27), (other, 0.21), (~(capital | lower | other), 0.04)  # the last are accented
    return [Source(drawn[rows], share * part, cased=True) for rows, part in kinds]


def fit(
    network: Network, card: Card, sources: Sequence[Source], plan: Plan, on_step: Callable[[int], None] | None = None
) -> Iterator[float]:
    """Train `network`, giving the mean loss after each epoch. `on_step` is told how many steps are done."""
    steps = plan.epochs * plan.steps
    rate = keras.optimizers.schedules.CosineDecay(
        0.0, steps * (1 - WARM_UP), warmup_target=plan.rate, warmup_steps=steps * WARM_UP
    )
    network.compile(keras.optimizers.AdamW(rate, weight_decay=WEIGHT_DECAY), any_of_loss, jit_compile=False)
    batches = _batches(card, sources, plan.seed)
    for epoch in range(plan.epochs):
        losses = []
        for step, batch in enumerate(islice(batches, plan.steps)):
            losses.append(network.train_on_batch(*batch))
            network.reset_metrics()  # or some versions of Keras give a running mean
            if on_step:
                on_step(epoch * plan.steps + step + 1)
        yield float(np.mean(losses))


def first_loss(network: Network, card: Card, sources: Sequence[Source], plan: Plan) -> float:
    """The mean loss on the first batches that `fit` will draw. Nothing is learnt from them."""
    batches = islice(_batches(card, sources, plan.seed), FIRST_LOSS_BATCHES)
    return float(np.mean([any_of_loss(allowed, network(glyphs)) for glyphs, allowed in batches]))


def _batches(card: Card, sources: Sequence[Source], seed: int) -> Iterator[tuple[NDArray[np.float32], ...]]:
    random = Random(seed)
    sources = [source for source in sources if len(source.examples)]
    streams = [_samples(source, card, seed, random) for source in sources]
    shares = [source.share for source in sources]
    while True:
        glyphs, allowed = zip(*map(next, random.choices(streams, shares, k=BATCH)), strict=True)
        yield np.array(glyphs, np.float32)[..., None] / np.float32(255), np.array(allowed)


def _samples(
    source: Source, card: Card, seed: int, random: Random
) -> Iterator[tuple[NDArray[np.uint8], NDArray[np.float32]]]:
    """Glyphs without end, each with a 1 for every output that is right for it."""
    examples = source.examples
    allowed = {label: _allowed(label, card, source.cased) for label in examples.classes}
    labels = examples.labels.tolist()
    rows = balanced(examples, seed).tolist() if source.balance else list(range(len(examples)))
    while True:
        random.shuffle(rows)
        for row in rows:
            glyph = examples.glyphs[row]
            yield augment(glyph, random) if source.augment else glyph, allowed[labels[row]]


def _allowed(label: str, card: Card, cased: bool) -> NDArray[np.float32]:
    """An accented letter is its plain form, unless the model has a class for it."""
    has_own_class = label != plain(label) and label_of(label) in card.alphabet
    right = (plain(label),) if cased and not has_own_class else shapes_of(label_of(label))
    return np.isin(card.outputs, right).astype(np.float32)
