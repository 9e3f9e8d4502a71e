"""`wordbot evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import options as shared

if TYPE_CHECKING:
    from bot.app.evaluate import Evaluation

WORST = 10  # confusions shown; the JSON has them all


def evaluate(
    data: shared.LabelledLetters = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="PICTURE", help="Where the PNG of the misread glyphs goes.")
    ] = None,
    as_json: shared.Json = False,
    model: shared.Model = None,
) -> None:
    """Measure the letter model on labelled letters, and show what it misreads."""
    from bot.app.evaluate import evaluate
    from bot.app.models import describe_model
    from bot.cli.console import messages
    from bot.cli.plain import print_json, safe

    evaluation = evaluate(data, model, out, lambda text: messages.print(safe(text)))
    messages.print(safe(f"Model: {describe_model(model)}"))
    if as_json:
        print_json(evaluation.to_json())
    else:
        _show(evaluation)


def _show(evaluation: "Evaluation") -> None:
    from rich.columns import Columns
    from rich.text import Text

    from bot.cli.console import results
    from bot.cli.plain import safe

    scores = evaluation.scores
    results.print(f"Accuracy: {scores.overall.accuracy:.1%} ({scores.overall.right} of {scores.overall.examples})\n")
    cells = [
        Text(f"{label} {hits.accuracy:4.0%} of {hits.examples}", "yellow" if hits.accuracy < 1 else "")
        for label, hits in scores.per_class.items()
    ]
    results.print(Columns(cells, padding=(0, 4)), soft_wrap=False)
    if scores.confusions:
        results.print("\nWorst confusions:")
    for label, read_as, times in scores.confusions[:WORST]:
        results.print(f"{times:5}  {label} read as {read_as}")
    if evaluation.sheet:
        results.print(f"\nThe misread glyphs are in {safe(evaluation.sheet)}")
