"""The charts of a training run, as PNG."""

import io
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ocr_model.alphabet import NOT_A_LETTER
from ocr_model.scores import Scores

CELL = 0.26  # inches: a cell of the confusion matrix, with room for three digits
DPI = 150


def curves(title: str, series: Mapping[str, Sequence[float]]) -> bytes:
    """A line for each named series, which has a value for each epoch from 0."""
    figure = Figure((4.6, 3.4), layout="constrained")
    axes = figure.add_subplot()
    for (name, values), marker in zip(series.items(), "os^", strict=False):
        axes.plot(values, marker=marker, markersize=4, label=name)
    axes.set(title=title, xlabel="epoch")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)
    axes.legend()
    return _png(figure)


def confusion_matrix(scores: Scores) -> bytes:
    classes = sorted({*scores.labels.tolist(), *scores.read_as.tolist()})
    counts = np.zeros((len(classes), len(classes)), int)
    np.add.at(counts, (np.searchsorted(classes, scores.labels), np.searchsorted(classes, scores.read_as)), 1)
    side = 1.5 + CELL * len(classes)
    figure = Figure((side, side), layout="constrained")
    axes = figure.add_subplot()
    signs = 2 * np.eye(len(classes)) - 1  # blue on the diagonal, red for mistakes
    axes.imshow(signs * np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)), "RdBu", vmin=-2, vmax=2)
    for row, column in zip(*np.nonzero(counts), strict=True):
        axes.text(float(column), float(row), str(counts[row, column]), ha="center", va="center", fontsize=8)
    names = ["∅" if label == NOT_A_LETTER else label for label in classes]
    axes.set_xticks(range(len(classes)), names)
    axes.set_yticks(range(len(classes)), names)
    note = " (∅ is not a letter)" if NOT_A_LETTER in classes else ""
    axes.set(xlabel=f"read as{note}", ylabel="label")
    return _png(figure)


def _png(figure: Figure) -> bytes:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # a letter that Matplotlib's font lacks
        figure.savefig(file := io.BytesIO(), format="png", dpi=DPI)
    return file.getvalue()
