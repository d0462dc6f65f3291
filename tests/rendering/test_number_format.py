"""Estimates are formatted with their intervals, and rounding never overstates certainty."""

import math

import pytest

from sim.i18n import format_number, use_language
from sim.rendering.number_format import (
    format_absolute_points,
    format_difference_bound,
    format_mean,
    format_mean_difference,
    format_point_difference,
    format_proportion,
)
from sim.rendering.summary import Summary
from sim.statistics.confidence_intervals import Estimate, compute_wilson_interval


@pytest.mark.parametrize(
    ("formatter", "estimate", "english", "russian"),
    [
        (
            format_proportion,
            compute_wilson_interval(4524, 10_000),
            "45.2% (44.3–46.2%)",
            "45,2% (44,3–46,2%)",
        ),
        (format_proportion, compute_wilson_interval(0, 1000), "0% (0–0.38%)", "0% (0–0,38%)"),
        (format_proportion, compute_wilson_interval(1000, 1000), "100% (99.62–100%)", "100% (99,62–100%)"),
        (
            format_proportion,
            compute_wilson_interval(9999, 10_000),
            "99.99% (99.94–100.00%)",
            "99,99% (99,94–100,00%)",
        ),
        (format_proportion, Estimate(0.99, 0.96, 1.02), "99.0% (96.0–100%)", "99,0% (96,0–100%)"),
        (format_proportion, Estimate(0.9996, 0.96, 1), "99.96% (96.00–100%)", "99,96% (96,00–100%)"),
        (format_point_difference, Estimate(0.002, -0.005, 0.009), "+0.2 (-0.5 to +0.9)", "+0,2 (-0,5…+0,9)"),
        (
            format_absolute_points,
            Estimate(-0.049, -0.06, -0.04),
            "4.9 points (4.0–6.0)",
            "4,9 п.\xa0п. (4,0–6,0)",
        ),
        (format_difference_bound, Estimate(0, -0.0031, 0.001), "0.4 points", "0,4 п.\xa0п."),
        (format_mean, Estimate(3, 3, 3), "3", "3"),
        (format_mean, Estimate(0.004, 0.001, 0.007, True), "0.004 (0.001–0.007)*", "0,004 (0,001–0,007)*"),
        (format_mean, Estimate(7, 6, math.nan), "7.0 (6.0–?)", "7,0 (6,0–?)"),
        (format_mean, Estimate(math.nan, math.nan, math.nan), "–", "–"),
        (format_mean_difference, Estimate(0, 0, 0), "0", "0"),
    ],
)
def test_estimate_is_formatted_in_both_languages(formatter, estimate, english, russian):
    assert formatter(estimate) == english
    with use_language("ru"):
        assert formatter(estimate) == russian


def test_proportions_near_0_and_1_are_not_rounded_to_0_or_100_percent():
    formatted = [format_number(value, ".0%") for value in (0, 0.002, 0.5, 0.995, 0.9999, 1)]
    assert formatted == ["0%", "0.2%", "50%", "99.5%", "99.99%", "100%"]


def test_few_events_marker_adds_footnote():
    marked_value = format_mean(Estimate(0.004, 0.001, 0.007, True))
    assert "handful of events" in Summary("", f"A hero falls {marked_value} times.").footnote
    assert Summary("", "With party.*.hp=2*3 it is 5 (4–6).").footnote == ""
