"""Format estimates as "value (interval)", with as many decimals as the interval width justifies."""

import math

from sim.experiments.metrics import PROPORTION_METRICS
from sim.i18n import compute_percent_decimals, format_message, format_number
from sim.rendering.summary import FEW_EVENTS_MARKER, NumericCell
from sim.statistics.confidence_intervals import PROPORTION_RANGE, Estimate

_MAX_DECIMALS = 6


def format_proportion(estimate: Estimate) -> NumericCell:
    """Format a proportion as a percentage: 45.2% (44.2–46.2%)"""
    decimals = compute_percent_decimals(100 * estimate.value, _choose_decimals(100 * estimate.error))
    return _format_estimate(estimate.clip(PROPORTION_RANGE).scaled(100), decimals, unit="%")


def format_ratio(estimate: Estimate, sign: str = "") -> NumericCell:
    """Format a ratio, which may lie outside 0–100%, as a percentage: 104% (97–111%)"""
    decimals = _choose_decimals(100 * estimate.error) if estimate.error < 0.025 else 0
    return _format_estimate(estimate.scaled(100), decimals, sign=sign, unit="%")


def format_point_difference(estimate: Estimate) -> NumericCell:
    """Format a difference of proportions in percentage points, without the unit: +4.9 (+4.1 to +5.7)"""
    return _format_estimate(estimate.scaled(100), _choose_decimals(100 * estimate.error), sign="+")


def format_points(estimate: Estimate) -> NumericCell:
    """Format a difference of proportions in percentage points, without a unit or plus sign: 4.9 (4.1–5.7)"""
    return _format_estimate(estimate.scaled(100), _choose_decimals(100 * estimate.error))


def format_mean(estimate: Estimate, sign: str = "") -> NumericCell:
    """Format a mean: 4.21 (4.18–4.24)"""
    decimals = _choose_decimals(estimate.error)
    return _format_estimate(
        estimate, min(decimals, 2) if abs(estimate.value) >= 0.05 else decimals, sign=sign
    )


def format_mean_difference(estimate: Estimate) -> NumericCell:
    """Format a signed difference of means: +0.30 (+0.25 to +0.35)"""
    return format_mean(estimate, "+")


def format_metric(metric: str, estimate: Estimate) -> NumericCell:
    """Format `estimate` as a proportion or a mean, according to `metric`."""
    return format_proportion(estimate) if metric in PROPORTION_METRICS else format_mean(estimate)


def format_metric_difference(metric: str, estimate: Estimate) -> NumericCell:
    """Format a difference in `metric`: in percentage points for a proportion, else in the metric's unit."""
    return (
        format_point_difference(estimate)
        if metric in PROPORTION_METRICS
        else format_mean_difference(estimate)
    )


def format_absolute_points(estimate: Estimate) -> str:
    """Format the magnitude of a difference, for a sentence that states its direction: 4.9 points (4.1–5.7)"""
    value, bracket, interval = format_points(estimate.scaled(-1 if estimate.value < 0 else 1)).partition(" (")
    return format_message("results.points", value=value) + bracket + interval


def format_signed_points(estimate: Estimate) -> str:
    """Format a difference of proportions with its unit: +4.9 points (+4.1 to +5.7)"""
    value, bracket, interval = format_point_difference(estimate).partition(" (")
    return format_message("results.points", value=value) + bracket + interval


def format_difference_bound(estimate: Estimate) -> str:
    """Format the largest absolute difference in the interval, rounded up to stay an upper bound."""
    max_points = 100 * max(abs(estimate.low), abs(estimate.high))
    decimals = _choose_decimals(max_points)
    return format_message(
        "results.points",
        value=format_number(math.ceil(max_points * 10**decimals) / 10**decimals, f".{decimals}f"),
    )


def format_exact_points(proportion: float) -> str:
    """Format a tolerance or a threshold, which has no interval, in percentage points: 3 points"""
    return format_message("results.points", value=format_number(100 * proportion, ".6g"))


def format_bare_proportion(estimate: Estimate) -> str:
    """Format a proportion without its interval, rounded as in a table: 45.2%"""
    return format_proportion(estimate).partition(" (")[0]


def format_count(value: float) -> NumericCell:
    return NumericCell(format_number(value))


def _choose_decimals(half_width: float) -> int:
    """Return the number of decimals needed to show an interval of `half_width`."""
    return min(_MAX_DECIMALS, max(1, 1 + math.ceil(-math.log10(4 * half_width)))) if half_width > 0 else 1


def _format_estimate(estimate: Estimate, decimals: int, *, sign: str = "", unit: str = "") -> NumericCell:
    """Format `estimate` with its interval, marking it if it rests on few events.

    A NaN value gives "–" and a NaN bound "?". `sign` is "+" to sign positive numbers; `unit` is a suffix.
    """

    def format_value(value: float) -> str:
        if math.isnan(value):
            return "?"
        is_exact = value == 0 or (unit and value == 100) or (estimate.error == 0 and value == round(value))
        return format_number(value, f"{sign if value else ''}z,.{0 if is_exact else decimals}f")

    text = format_value(estimate.value) + unit
    if math.isnan(estimate.value):
        return NumericCell("–")
    if estimate.low != estimate.high:
        low, high = format_value(estimate.low), format_value(estimate.high) + unit
        interval_text = (
            format_message("results.span", low=low, high=high)
            if sign or estimate.low < 0
            else f"{low}–{high}"
        )
        text += f" ({interval_text})"
    return NumericCell(text + FEW_EVENTS_MARKER * estimate.shaky)
