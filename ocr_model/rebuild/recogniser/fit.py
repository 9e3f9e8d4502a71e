"""The line recogniser in Keras, and its training by CTC, which needs each line's text but not where its letters lie."""

from collections.abc import Iterator
from random import Random
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from ocr_model.fit import WARM_UP, WEIGHT_DECAY, Plan
from ocr_model.lenet import Network
from ocr_model.recogniser.line import BLANK, CHARACTERS, HEIGHT, Line
from ocr_model.recogniser.network import REACH, STEPS, Weights

STRIPS, WIDTH = 6, 560  # a batch is so many strips of so many pixels, each with several lines end to end
GAPS = (12, REACH + 2)  # px between two of them


def new_network(weights: Weights | None = None) -> Network:
    """Return the line recogniser as a Keras model.

    From random weights, batch normalisation speeds the training up. `layers_in` folds it away.
    """
    maps = strips = keras.Input((HEIGHT, None, 1))
    for step in STEPS[:-1]:
        spacing = step.spacing or 1
        sums = keras.layers.Conv2D(step.filters, step.side, step.strides, dilation_rate=(1, spacing))(maps)
        if not weights:
            sums = keras.layers.BatchNormalization(momentum=0.98, scale=False)(sums)
        sums = keras.layers.ReLU()(sums)
        maps = sums + maps[:, :, spacing:-spacing] if step.spacing else sums
    network = keras.Model(strips, keras.layers.Conv2D(STEPS[-1].filters, 1)(maps)[:, 0])
    if weights:
        network.set_weights([array for step in weights for array in step])
    return network


def fit(network: Network, lines: Iterator[tuple[Line, str]], plan: Plan) -> Iterator[float]:
    """Train `network`, giving the mean loss of a character after each epoch."""
    steps = plan.epochs * plan.steps
    rate = keras.optimizers.schedules.CosineDecay(
        0.0, steps * (1 - WARM_UP), warmup_target=plan.rate, warmup_steps=steps * WARM_UP
    )
    optimiser = keras.optimizers.AdamW(rate, weight_decay=WEIGHT_DECAY, global_clipnorm=2.0)

    def learn(strips: Any, labels: Any) -> Any:
        places = tf.where(labels != BLANK)
        texts = tf.SparseTensor(places, tf.gather_nd(labels, places), labels.shape)
        with tf.GradientTape() as tape:
            logits = network(strips, training=True)
            frames = tf.fill([STRIPS], tf.shape(logits)[1])
            losses = tf.compat.v1.nn.ctc_loss(
                texts, logits, frames, time_major=False, ignore_longer_outputs_than_inputs=True
            )
            loss = tf.reduce_sum(losses) / tf.cast(tf.shape(places)[0], tf.float32)
        optimiser.apply(tape.gradient(loss, network.trainable_variables), network.trainable_variables)
        return loss

    compiled, batches = tf.function(learn), _batches(lines, Random(plan.seed))
    for _ in range(plan.epochs):
        yield float(np.mean([compiled(*next(batches)) for _ in range(plan.steps)]))


def _batches(lines: Iterator[tuple[Line, str]], random: Random) -> Iterator[tuple[Any, Any]]:
    """Yield batches of strips, with their texts as outputs, padded with BLANK.

    A line that fits in no strip waits for the next batch.
    """
    lines = (sample for sample in lines if sample[0].shape[1] <= WIDTH - 2 * REACH)
    line, text = next(lines)
    while True:
        strips, labels = np.zeros((STRIPS, HEIGHT, WIDTH, 1), np.float32), np.full((STRIPS, WIDTH), BLANK, np.int32)
        pens = [REACH] * STRIPS
        texts: list[list[str]] = [[] for _ in pens]
        while room := [strip for strip, pen in enumerate(pens) if pen + line.shape[1] <= WIDTH - REACH]:
            strip = room[0]
            strips[strip, :, pens[strip] : pens[strip] + line.shape[1], 0] = line
            pens[strip] += line.shape[1] + random.randint(*GAPS)
            texts[strip].append(text)
            line, text = next(lines)
        for label, its_texts in zip(labels, texts, strict=True):
            outputs = [CHARACTERS.index(character) for character in " ".join(" ".join(its_texts).split())]
            label[: len(outputs)] = outputs
        yield strips, labels
