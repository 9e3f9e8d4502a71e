"""Percentiles of a few numbers. numpy's and the standard library's each cost a launch some milliseconds to import."""

from collections.abc import Iterable


def percentile(values: Iterable[float], percent: float) -> float:
    ordered = sorted(values)
    below, share = divmod(percent / 100 * (len(ordered) - 1), 1)
    low, high = ordered[int(below)], ordered[min(int(below) + 1, len(ordered) - 1)]
    return float(low + share * (high - low))


def median(values: Iterable[float]) -> float:
    return percentile(values, 50)
