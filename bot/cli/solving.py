"""Runs `wordbot solve`: picks the inputs, and reports each outcome as it comes."""

import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from bot.app.solve import Options, batch, solve_grid, solve_screen
from bot.app.solve.batch import Job, Outcome
from bot.app.solve.inputs import NOTHING_TO_SOLVE
from bot.app.solve.out import out_paths
from bot.cli.plain import error_json, print_json, safe
from bot.errors import BadInput, WordbotError
from bot.puzzle.source import STANDARD_INPUT

WORD_MISSING = 1  # the exit code


@dataclass(frozen=True)
class Request:
    inputs: list[str]
    screen: bool
    grid: str | None
    side_files: list[str | Path]  # what options name: --out must spare these too
    out: Path | None
    as_json: bool
    interactive: bool


def run(request: Request, read_options: Callable[[], Options]) -> int:
    """Gives the exit code: the highest of all the inputs'."""
    request = _checked(request)
    try:
        options = read_options()
        jobs = _jobs(request)
    except WordbotError as error:
        if not request.as_json:
            raise
        for source in request.inputs or [_lone_source(request)]:
            print_json({"source": source} | error_json(error))
        _note(str(error), "red")
        return error.exit_code
    outcomes = batch.run(jobs, options) if request.inputs else _lone(jobs[0], request, options)
    if request.interactive:
        from bot.cli.interactive import ask_for_words

        return ask_for_words(next(outcomes), options, as_json=request.as_json)
    code, model_named = 0, False
    with closing(outcomes), _progress(len(jobs)) as pause:
        for number, outcome in enumerate(outcomes):
            with pause():
                if not model_named and outcome.solved and outcome.solved.solution.centres:
                    model_named = True
                    _name_the_model(options)
                code = max(code, _report(outcome, options, as_json=request.as_json, first=number == 0))
    return code


def _checked(request: Request) -> Request:
    if request.screen and request.inputs:
        raise BadInput("Give files or --screen, not both.")
    if not (request.inputs or request.screen or request.grid is not None):
        if sys.stdin is None or sys.stdin.isatty():
            raise BadInput(NOTHING_TO_SOLVE)
        request = replace(request, inputs=[STANDARD_INPUT])
    readers = [*request.inputs, *request.side_files].count(STANDARD_INPUT) + request.interactive
    if readers > 1:
        raise BadInput("Standard input can be read only once, and --interactive reads it too. Name a file.")
    return request


def _jobs(request: Request) -> list[Job]:
    jobs = batch.plan(request.inputs) if request.inputs else [Job(_lone_source(request))]
    if request.interactive and len(jobs) > 1:
        raise BadInput(f"--interactive takes one puzzle, not {len(jobs)}.")
    if request.out is None:
        return jobs
    paths = out_paths(request.out, len(jobs), [*request.inputs, *request.side_files])
    return [replace(job, out=path) for job, path in zip(jobs, paths, strict=True)]


def _lone_source(request: Request) -> str:
    return "screen" if request.screen else request.grid or ""


def _lone(job: Job, request: Request, options: Options) -> Generator[Outcome, None, None]:
    try:
        yield batch.finish(job, solve_screen(options) if request.screen else solve_grid(options, source=job.source))
    except WordbotError as error:
        yield Outcome(job, error=error)


def _report(outcome: Outcome, options: Options, *, as_json: bool, first: bool) -> int:
    job, solved, error = outcome.job, outcome.solved, outcome.error
    if as_json:
        page = {"page": job.page + 1} if job.kind == "PDF" else {}
        answer = solved.solution.to_json() if solved else {"source": job.source} | page
        print_json(answer | (error_json(error) if error else {}))
    elif solved:
        from bot.cli import show
        from bot.cli.console import results

        results.line(not first)
        if options.find:
            show.show_found(solved.solution, reason=solved.reason)
        else:
            show.show_solution(solved.solution, listed=solved.listed, reason=solved.reason)
        show.show_notes(solved.solution)
    if error:
        _note(str(error), "red")
        return error.exit_code
    if job.out:
        _note(f"Wrote {job.out}")
    words = solved.solution.words if solved else ()
    return WORD_MISSING if any(word.status in ("missing", "undecided") for word in words) else 0


def _name_the_model(options: Options) -> None:
    """The shipped one goes without saying."""
    from bot.app.models import default_model_path, describe_model

    if options.model or default_model_path().exists():
        _note(f"Model: {describe_model(options.model)}", "dim")


def _note(text: str, style: str = "") -> None:
    from bot.cli.console import messages

    messages.print(safe(text), style=style)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], AbstractContextManager[None]]]:
    """Yields `pause`: its block may print, and counts one input as done."""
    if total < 2 or not sys.stderr.isatty():
        yield nullcontext
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from bot.cli.console import messages

    columns = ("Solving", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=messages, transient=True, redirect_stdout=False, redirect_stderr=False) as bar:
        task = bar.add_task("", total=total)

        @contextmanager
        def pause() -> Iterator[None]:
            bar.stop()
            yield
            bar.advance(task)
            bar.start()

        yield pause
