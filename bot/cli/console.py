"""Results go to standard output; progress and messages go to standard error. Neither reads markup in its text."""

from rich.console import Console

results = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
messages = Console(stderr=True, markup=False, highlight=False, emoji=False)
# A log or a pipe gets each message on one line, to be searched for.
messages.soft_wrap = not messages.is_terminal
