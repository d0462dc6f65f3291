"""Classify a win rate against a target with a tolerance."""

from typing import Literal

from sim.experiments.timeouts import TimeoutMargins
from sim.statistics.confidence_intervals import Estimate

PROPORTION_TOLERANCE = 0.025  # accepted distance of a proportion from its target

TargetVerdict = Literal[
    "reached",  # the confidence interval lies entirely within the tolerance of the target
    "unsure",  # the interval partly overlaps that range
    "undecided",  # timeouts decide whether the win rate is in that range
    "missed",  # the interval lies entirely outside that range
]


def classify_against_target(
    win: Estimate, timeout_rate: float, target: float, tolerance: float
) -> TargetVerdict:
    """Classify `win`, allowing for either outcome of the proportion `timeout_rate` that timed out."""
    win = TimeoutMargins(0, timeout_rate).widen(win)
    low, high = target - tolerance, target + tolerance
    if low <= win.low and win.high <= high:
        return "reached"
    if win.high < low or win.low > high:
        return "missed"
    return "undecided" if timeout_rate > tolerance else "unsure"
