"""What `wordbot train` shows: its progress, the accuracy before and after, and where the model went."""

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table

from bot.app.models import RESET_COMMAND, reset_default
from bot.app.shell import as_typed
from bot.app.train import Request, TrainingResult, train
from bot.cli.console import messages, results
from bot.cli.plain import CTRL_C, safe
from bot.errors import Stopped
from ocr_model.checks import CHECK_NAMES


def run(request: Request) -> None:
    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(*columns, console=messages, transient=True, disable=not messages.is_terminal) as progress:
        bar = progress.add_task("Getting ready", total=None)

        def on_step(done: int, total: int) -> None:
            steps = total // request.epochs
            epoch = f"Epoch {(done - 1) // steps + 1} of {request.epochs}"
            progress.update(bar, description=epoch, completed=done, total=total)
            if not messages.is_terminal and done % steps == 0:
                messages.print(epoch)

        try:
            outcome = train(request, lambda text: messages.print(safe(text)), on_step)
        except KeyboardInterrupt as interrupt:
            raise Stopped(f"{str(interrupt) or CTRL_C} No letter and no saved model was lost.") from None
    _show(outcome, request)


def reset() -> None:
    kept = reset_default()
    if kept:
        results.print(safe(f"The shipped model is in use again. The file that was in use is kept as {kept}."))
    else:
        results.print("The shipped model is already in use.")


def _show(outcome: TrainingResult, request: Request) -> None:
    trained = outcome.trained
    table = Table("Accuracy on", "glyphs", "before", "after", box=None, pad_edge=False)
    for check, after in trained.after.scores.items():
        accuracies = (f"{scores.overall.accuracy:6.1%}" for scores in (trained.before.scores[check], after))
        table.add_row(CHECK_NAMES[check], f"{after.overall.examples:6}", *accuracies)
    results.print(table)
    if trained.rare:
        results.print(safe(f"Too few to keep any out, so checked only on copies: {' '.join(trained.rare)}"))
    use = f"Use it with: --model {as_typed(str(outcome.path))}"
    if outcome.objection:
        lines = [f"The new model is not your default, because {outcome.objection}.", use]
        if not request.from_scratch and not request.left_out:
            lines.append("A wrong label is a common cause: `wordbot evaluate` shows the ones that the model disputes.")
    elif request.out:
        lines = [f"Saved the model. {use}"]
    else:
        lines = [
            f"The new model is now your default: {outcome.path}",
            f"`{RESET_COMMAND}` goes back to the shipped one.",
        ]
    if outcome.report:
        lines.append(f"Open the report in a browser: {outcome.report}")
    for line in ("", *lines):
        results.print(safe(line))
