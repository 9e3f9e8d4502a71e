"""The logistic regressions that score the list. `scripts/fit-list-scores` makes their weights."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from bot.vision.seen import Floats

Features = Mapping[str, Floats]  # for each name, a value for each candidate
WEIGHTS_PATH = Path(__file__).with_name("weights.json")


def predict(score: str, features: Features) -> Floats:
    """Return each candidate's probability under the regression that `score` names in weights.json."""
    weights = _weights()[score]
    return sigmoid(np.array([weights[name] for name in features]) @ np.array([*features.values()]) + weights["bias"])


def sigmoid(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS_PATH.read_text(encoding="utf-8")))
