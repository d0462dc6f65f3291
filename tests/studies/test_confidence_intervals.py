import statistics

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from sim.statistics import confidence_intervals
from sim.statistics.histograms import Histograms


def make_histogram(values):
    return Histograms.from_samples({"x": np.array(values)}).get_histogram("x")


def get_bounds(estimate):
    return estimate.low, estimate.high


@pytest.mark.parametrize(
    ("successes", "trials"), [(0, 1), (1, 1), (3, 10), (0, 1000), (515, 1000), (1000, 1000)]
)
def test_wilson_interval_matches_scipy(successes, trials):
    expected = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    assert get_bounds(confidence_intervals.compute_wilson_interval(successes, trials)) == pytest.approx(
        tuple(expected)
    )


@pytest.mark.parametrize("trials", [2, 12, 100, 101, 5000])
def test_t_interval_matches_scipy(trials):
    values = np.random.default_rng(trials).integers(0, 50, trials)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert get_bounds(make_histogram(values).estimate_mean()) == pytest.approx(tuple(expected), rel=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize(("gain", "loss"), [(0.001, 0), (0.01, 0), (0.02, 0.01), (0.2, 0.25)])
def test_paired_interval_keeps_coverage_with_few_discordant_pairs(gain, loss):
    pair_count = 200
    coverage = sum(
        stats.binom.pmf(gain_count, pair_count, gain)
        * stats.binom.pmf(covering_loss_counts, pair_count - gain_count, loss / (1 - gain)).sum()
        for gain_count in range(100)
        if (
            covering_loss_counts := [
                loss_count
                for loss_count in range(100)
                if confidence_intervals.compute_bonett_price_interval(
                    gain_count, loss_count, pair_count
                ).covers(gain - loss)
            ]
        )
    )
    assert 0.93 <= coverage <= 1 + 1e-9
    assert (
        confidence_intervals.compute_bonett_price_interval(
            round(gain * pair_count), round(loss * pair_count), pair_count
        ).error
        < 0.1
    )


def test_unpaired_interval_matches_newcombe_example():
    difference = confidence_intervals.estimate_unpaired_difference(
        confidence_intervals.compute_wilson_interval(48, 80),
        confidence_intervals.compute_wilson_interval(56, 70),
    )
    assert (difference.value, *get_bounds(difference)) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_fieller_interval_has_nominal_coverage_and_is_none_for_uncertain_denominator():
    draws = np.random.default_rng(1).multivariate_normal([3, 6], [[1, 0.5], [0.5, 1]], 2000)
    ratios = [
        confidence_intervals.compute_fieller_interval(numerator, denominator, 1, 1, 0.5)
        for numerator, denominator in draws
    ]
    assert ratios.count(None) <= 2
    assert 0.93 < np.mean([ratio.covers(0.5) for ratio in ratios if ratio is not None]) < 0.97
    assert confidence_intervals.compute_fieller_interval(3, 1, 1, 1, 0) is None


def test_mean_from_few_events_is_flagged():
    assert make_histogram([10] * 997 + [0] * 3).estimate_mean().shaky
    assert not make_histogram([10] * 950 + [0] * 50).estimate_mean().shaky
    assert not make_histogram([10] * 1000).estimate_mean().shaky


def test_large_values_do_not_overflow():
    values = [2**62, 2**62 + 2, 2**62 + 4] * 5
    assert make_histogram(values).total == sum(values)
    assert make_histogram(values).variance == pytest.approx(statistics.variance(values))


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.integers(-5, 5), st.integers(0, 2**40)), min_size=2), st.data())
def test_histogram_sum_does_not_depend_on_split_point(rows, data):
    split_index, sample = data.draw(st.integers(1, len(rows) - 1)), np.array(rows)
    combined = Histograms.from_samples({"x": sample[split_index:]}) + Histograms.from_samples(
        {"x": sample[:split_index]}
    )
    for index, values in enumerate(sample.T):
        histogram = combined.get_histogram("x", index)
        assert [histogram.values, histogram.frequencies] == [
            array.tolist() for array in np.unique(values, return_counts=True)
        ]
        assert histogram.compute_quantile(0.9) == np.quantile(values, 0.9, method="inverted_cdf")


def test_median_interval_uses_expected_order_statistics():
    assert get_bounds(make_histogram(range(1, 101)).estimate_median()) == (40, 61)
