import numpy as np
import pytest

from ocr_model.alphabet import outputs_for
from ocr_model.card import Card
from ocr_model.export import layers_of, to_onnx
from ocr_model.model import Model


def test_weights_and_card_survive_the_file():
    shipped = Model.load()
    assert Model(to_onnx(layers_of(shipped.data), shipped.card)).card == shipped.card
    again = layers_of(to_onnx(layers_of(shipped.data), shipped.card))
    assert all(np.array_equal(a.kernel, b.kernel) for a, b in zip(again, layers_of(shipped.data), strict=True))


def test_opencv_computes_what_keras_does(tensorflow):
    from ocr_model.lenet import layers_in, new_network

    card, random = Card(("A", "Ж"), outputs_for("AЖ")), np.random.default_rng(0)
    network = new_network(len(card.outputs))
    shaken = [array + random.uniform(-0.05, 0.05, array.shape) for array in network.get_weights()]
    network.set_weights(shaken)  # so that the batch normalisation has something to fold
    glyphs = random.integers(0, 256, (5, 28, 28), np.uint8)
    expected = np.exp(network(glyphs[..., None] / 255).numpy())
    shapes = Model(to_onnx(layers_in(network), card)).classify(glyphs)
    assert shapes == pytest.approx(expected / expected.sum(axis=1, keepdims=True), abs=1e-4)
