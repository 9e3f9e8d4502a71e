"""The two pictures of a training run, as PNG."""

import io
import warnings
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ocr_model.alphabet import NOT_A_LETTER
from ocr_model.scores import Scores

CELL = 0.26  # inches: a cell of the confusion matrix, with room for three digits


def learning_curves(history: Sequence[tuple[float, float, float]]) -> bytes:
    """Each epoch is its loss, and its accuracy on the user's letters and on unseen fonts."""
    figure = Figure((10, 4), layout="constrained")
    losses, accuracies = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    epochs = range(1, len(history) + 1)
    loss, given, fonts = np.array(history).T
    losses.plot(epochs, loss, "o-", color="dimgrey")
    losses.set(title="Loss on the augmented batches", xlabel="epoch", ylim=(0, 1.1 * loss.max() or 1))
    accuracies.plot(epochs, 100 * given, "o-", label="your letters")
    accuracies.plot(epochs, 100 * fonts, "s-", label="unseen fonts")
    accuracies.set(title="Accuracy, %", xlabel="epoch")
    accuracies.legend()
    for axes in (losses, accuracies):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(alpha=0.3)
    return _png(figure)


def confusion_matrix(scores: Scores) -> bytes:
    classes = sorted({*scores.labels.tolist(), *scores.read_as.tolist()})
    counts = np.zeros((len(classes), len(classes)), int)
    np.add.at(counts, (np.searchsorted(classes, scores.labels), np.searchsorted(classes, scores.read_as)), 1)
    side = 3 + CELL * len(classes)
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
    axes.set(title="Your letters, after training", xlabel=f"read as{note}", ylabel="label")
    return _png(figure)


def _png(figure: Figure) -> bytes:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # a letter that Matplotlib's font lacks
        figure.savefig(file := io.BytesIO(), format="png")
    return file.getvalue()
