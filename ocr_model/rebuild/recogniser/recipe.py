"""How the shipped line recogniser is made: quickly with batch normalisation, then more gently without."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean

import keras

from ocr_model.fit import Plan
from ocr_model.lenet import layers_in
from ocr_model.rebuild.fonts import Family, faces_of, read_families
from ocr_model.rebuild.recogniser.fit import fit, new_network
from ocr_model.rebuild.recogniser.samples import samples
from ocr_model.rebuild.recogniser.typeset import Typeface
from ocr_model.recogniser.ctc import CtcDecoder
from ocr_model.recogniser.line import Line
from ocr_model.recogniser.model import frame_probs
from ocr_model.recogniser.network import Weights
from ocr_model.recogniser.weights import SHIPPED, save_weights

FIRST = Plan(epochs=26, steps=1000, rate=3e-3)
FIRST_EPOCHS = 21  # it stops before its learning rate has come to rest
SECOND = Plan(epochs=30, steps=1000, rate=5e-4, seed=1)


def rebuild(
    training_data: Path, cache: Path, out: Path, plans: tuple[Plan, Plan] = (FIRST, SECOND), checked: int = 5000
) -> None:
    families, file = read_families(training_data / "fonts.tsv"), cache / SHIPPED.name
    lines = lines_of(families, "train", cache, plans[0].seed)
    weights = learn(None, lines, plans[0], min(FIRST_EPOCHS, plans[0].epochs), file)
    weights = learn(weights, lines, plans[1], plans[1].epochs, file)
    save_weights(weights, out / SHIPPED.name)
    unseen = islice(lines_of(families, "held-out", cache, plans[0].seed), checked)
    print(f"held_out_lines: {share_read_right(weights, unseen):.2%} of {checked}")


def learn(weights: Weights | None, lines: Iterator[tuple[Line, str]], plan: Plan, epochs: int, file: Path) -> Weights:
    """Train the network, and write its file after each epoch."""
    keras.utils.set_random_seed(plan.seed)
    network = new_network(weights)
    for epoch, loss in enumerate(islice(fit(network, lines, plan), epochs), 1):
        print(f"epoch {epoch} of {epochs}: loss {loss:.3f}", flush=True)
        save_weights(layers_in(network), file)
    return layers_in(network)


def share_read_right(weights: Weights, lines: Iterable[tuple[Line, str]]) -> float:
    """Return the share of lines whose every letter is read right, in any case."""
    pictures, texts = zip(*lines, strict=True)
    words = ("".join(filter(str.isalpha, text)).upper() for text in texts)
    return fmean(
        CtcDecoder(read).word == word for read, word in zip(frame_probs(pictures, weights), words, strict=True)
    )


def lines_of(families: Sequence[Family], use: str, cache: Path, seed: int) -> Iterator[tuple[Line, str]]:
    faces = [faces_of(family, cache / "faces") for family in families if family.use == use]
    return samples([list(map(Typeface, paths)) for paths in faces], Random(seed))
