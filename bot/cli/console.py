"""Results go to standard output; progress and messages go to standard error. Neither reads markup in its text."""

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Leaves it to `main`, which ends quietly."""
        self.quiet = True
        raise BrokenPipeError


results = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
messages = _Console(stderr=True, markup=False, highlight=False, emoji=False)
# A log or a pipe gets each message on one line, to be searched for.
messages.soft_wrap = not messages.is_terminal
