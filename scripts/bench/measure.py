"""Clocks, and the rows of the table."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

# A child starts with its parent's peak memory, so a small Python stands between us and the command.
_LAUNCHER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))"""


class Row(NamedTuple):
    measure: str
    ours: str
    beside: str
    result: str
    target: str
    met: bool

    def __str__(self) -> str:
        return f"| {' | '.join(self[:5])} | {'yes' if self.met else 'NO'} |"


def within(measure: str, ours: float, peer: str, theirs: float, most: float) -> Row:
    ratio = ours / theirs
    return Row(measure, _shown(ours), f"{peer}: {_shown(theirs)}", f"{ratio:.2f}×", f"≤ {most}×", ratio <= most)


def faster(measure: str, ours: float, peer: str, theirs: float, least: float) -> Row:
    ratio = theirs / ours
    return Row(
        measure, _shown(ours), f"{peer}: {_shown(theirs)}", f"{ratio:.1f}× faster", f"≥ {least}×", ratio >= least
    )


def seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def medians(rounds: Iterable[Sequence[Callable[[], object]]]) -> list[float]:
    """The rivals take turns, so that a change in the machine's mood meets them all."""
    return [
        statistics.median(times) for times in zip(*([seconds(job) for job in jobs] for jobs in rounds), strict=True)
    ]


def run(*command: object) -> str:
    """Exit code 1 is an answer too: a listed word is missing."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode > 1 or "Traceback" in done.stderr:
        sys.exit(f"{' '.join(map(str, command[:3]))} failed:\n{done.stderr}")
    return done.stdout


def peak_megabytes(*command: object) -> float:
    return int(run(sys.executable, "-c", _LAUNCHER, *command)) / 1e6


def _shown(duration: float) -> str:
    return f"{duration:.2f} s" if duration >= 1 else f"{duration * 1000:.0f} ms"
