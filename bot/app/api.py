"""`bot.solve` and `bot.play`. Their keywords are the commands' flags, and they print nothing."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from bot.app.solve import Options, solve_grid, solve_page, solve_screen
from bot.app.solve.options import FilePath, ReaderChoice, RulesChoice
from bot.app.solve.out import out_paths, save_overlay
from bot.errors import BadInput
from bot.puzzle.solution import Solution
from bot.puzzle.source import read_bytes
from bot.vision.files import count_pages

if TYPE_CHECKING:
    from bot.player.result import Played


def solve(
    source: FilePath | bytes | None = None,
    *,
    screen: bool = False,
    page: int = 1,
    out: FilePath | None = None,
    rules: RulesChoice = "auto",
    wrap: bool = False,
    grid: FilePath | None = None,
    words: FilePath | Iterable[str] | None = None,
    find: str | Iterable[str] | None = None,
    dictionary: FilePath | None = None,
    min_length: int | None = None,
    slurs: bool = False,
    region: tuple[int, int, int, int] | None = None,
    lang: str = "eng",
    reader: ReaderChoice = "auto",
    model: FilePath | None = None,
) -> Solution:
    """Solve a picture, a page of a PDF or a typed puzzle, given as a path or as the file's bytes.

    With no source, solve the `screen`, or the letters of `grid`. Raises BadInput, NoPuzzle or Unavailable.
    """
    if screen and source is not None:
        raise BadInput("Give a source or screen=True, not both.")
    options = Options.of(
        rules=rules,
        wrap=wrap,
        grid=grid,
        words=words,
        find=find,
        dictionary=dictionary,
        min_length=min_length,
        slurs=slurs,
        region=region,
        lang=lang,
        reader=reader,
        model=model,
    )
    files = [
        os.fspath(file) for file in (source, grid, words, dictionary, model) if isinstance(file, str | os.PathLike)
    ]
    paths = out_paths(Path(out), 1, files) if out is not None else []
    if source is None:
        solved = solve_screen(options) if screen else solve_grid(options, source=os.fspath(grid or ""))
    else:
        name, data = ("bytes", source) if isinstance(source, bytes) else (os.fspath(source), read_bytes(source))
        if not 1 <= page <= (pages := count_pages(data, name)):
            raise BadInput(f"{name} has no page {page}: its pages are 1 to {pages}.")
        solved = solve_page(data, name, options, page - 1)
    for path in paths:
        save_overlay(solved, path)
    return solved.solution


def play(
    *,
    wait: float = 60,
    gesture: Literal["auto", "drag", "tap", "tap-each"] = "auto",
    delay: float | None = None,
    rules: RulesChoice = "auto",
    grid: FilePath | None = None,
    words: FilePath | Iterable[str] | None = None,
    dictionary: FilePath | None = None,
    min_length: int | None = None,
    slurs: bool = False,
    order: Literal["common", "long", "random"] = "common",
    limit: int | None = None,
    time: float | None = None,
    submit: Literal["auto", "button", "last", "enter"] = "auto",
    scroll: bool = True,
    region: tuple[int, int, int, int] | None = None,
    lang: str = "eng",
    reader: ReaderChoice = "auto",
    model: FilePath | None = None,
) -> "Played":
    """Wait for a puzzle on the screen and play it with the mouse, with no question and no countdown.

    A grid with no word list might be anything, so it is played only if `rules` is given. A game that is stopped halfway
    is returned, with `stopped` set. Before a game begins, it raises BadInput, NoPuzzle, Unavailable or Stopped.
    """
    from bot.app import play as playing
    from bot.player.options import PlayOptions

    play_options = PlayOptions.of(
        gesture=gesture, delay=delay, submit=submit, order=order, limit=limit, time=time, scroll=scroll
    )
    options = Options.of(
        rules=rules,
        grid=grid,
        words=words,
        dictionary=dictionary,
        min_length=min_length,
        slurs=slurs,
        region=region,
        lang=lang,
        reader=reader,
        model=model,
    )
    return playing.play(options, play_options, playing.Settings(wait=wait, unlisted_grids=False))
