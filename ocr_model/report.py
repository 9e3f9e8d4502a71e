"""The report of a training run: one HTML page, with its pictures inside it."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment

from ocr_model.alphabet import NOT_A_LETTER
from ocr_model.charts import confusion_matrix, curves
from ocr_model.checks import CHECK_NAMES, COPIES_PER_CLASS
from ocr_model.examples import CHECK_ONE_IN, augmented_copies
from ocr_model.png import encode_glyph
from ocr_model.retrain import SEED, Trained

TEMPLATE = Path(__file__).with_name("report.html")
SAMPLES_PER_CLASS = 7
LEGEND = {"held_out": "kept out", "copies": "copies of rare letters", "fonts": "other fonts"}


def report_page(trained: Trained, name: str, objection: str | None) -> str:
    """Return the report's HTML. `name` is the model's, and `objection` is why it did not become the default."""
    history, scores = trained.history, trained.after.scores
    accuracies = {
        LEGEND[check]: [100 * epoch.checked.scores[check].overall.accuracy for epoch in history] for check in scores
    }
    template = Environment(autoescape=True, trim_blocks=True).from_string(TEMPLATE.read_text(encoding="utf-8"))
    return template.render(
        trained=trained,
        name=name,
        objection=objection,
        check_names=CHECK_NAMES,
        check_one_in=CHECK_ONE_IN,
        copies_per_class=COPIES_PER_CLASS,
        samples=_samples(trained),
        loss=curves("Loss", {"training batches": [epoch.loss for epoch in history]}),
        accuracy=curves("Accuracy, %", accuracies),
        matrices={check: confusion_matrix(each) for check, each in scores.items() if check != "fonts"},
        address=lambda png: f"data:image/png;base64,{b64encode(png).decode()}",
        sign=lambda label: "∅" if label == NOT_A_LETTER else label,
    )


def _samples(trained: Trained) -> dict[str, list[bytes]]:
    """Return, for each class, PNGs of a stored glyph and, if the run augmented, of distorted copies."""
    learnt = trained.learnt
    copies = augmented_copies(learnt, SAMPLES_PER_CLASS if trained.recipe.augment else 0, SEED)
    return {
        label: list(
            map(encode_glyph, [learnt.glyphs[learnt.labels == label][0], *copies.glyphs[copies.labels == label]])
        )
        for label in learnt.classes
    }
