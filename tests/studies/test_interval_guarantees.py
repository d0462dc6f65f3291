"""Intervals keep their error rate under the Bonferroni correction, and stay within the possible range."""

from dataclasses import replace

import numpy as np
import pytest

import sim
from sim.experiments.contrasts import PairedDifference
from sim.statistics.confidence_intervals import (
    Z_95,
    Estimate,
    add_between_run_variance,
    compute_bonett_price_interval,
    compute_t_interval,
    estimate_batch_mean,
)
from sim.statistics.histograms import Histogram, Histograms
from sim.statistics.multiple_comparisons import apply_bonferroni
from sim.studies.sensitivity.rows import ChangeRow
from tests.studies.helpers import load_case

RESULT_COUNT, COMPARISON_COUNT = 1_000, 20


def compute_false_finding_rate(estimate_mean, sample_size, deviation):
    """Return the proportion of simulated results in which a true zero is outside its corrected interval."""
    shape = (RESULT_COUNT, COMPARISON_COUNT, sample_size)
    results = np.random.default_rng(1).normal(0, deviation, shape).tolist()
    return np.mean(
        [
            any(not apply_bonferroni(estimate_mean(sample), COMPARISON_COUNT).covers(0) for sample in samples)
            for samples in results
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize(("run_count", "deviation_ratio"), [(3, 3), (3, 30), (5, 10)])
def test_one_result_in_twenty_has_false_finding_with_trained_heroes(run_count, deviation_ratio):
    """`deviation_ratio` is the standard deviation of a run's mean over its sampling error alone."""
    deviation = 0.01
    error = Z_95 * deviation / deviation_ratio / run_count**0.5

    def estimate_mean(run_means):
        mean = sum(run_means) / run_count
        return add_between_run_variance(Estimate(mean, mean - error, mean + error), run_means)

    rate = compute_false_finding_rate(estimate_mean, run_count, deviation)
    assert (0.03 if deviation_ratio >= 10 else 0) <= rate <= 0.07


@pytest.mark.slow
def test_one_result_in_twenty_has_false_finding_with_small_samples():
    def estimate_mean(sample):
        mean = sum(sample) / 5
        return compute_t_interval(mean, sum((value - mean) ** 2 for value in sample) / 4, 5, 5)

    assert 0.03 <= compute_false_finding_rate(estimate_mean, 5, 0.01) <= 0.07


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["json", "parquet"])
def test_headline_of_saved_result_widens_by_degrees_of_freedom(suffix, tmp_path):
    result = sim.sensitivity(load_case("duel"), 10, rulings=False)

    def reload_with_gain(gain):
        rows = [replace(row, gain=gain) for row in ChangeRow.from_table(result.table)]
        return sim.load_result(replace(result, table=ChangeRow.to_table(rows)).save(tmp_path / f"a.{suffix}"))

    assert "more than chance" not in " ".join(str(reload_with_gain(Estimate(0.1, 0.07, 0.13))).split())
    trained = reload_with_gain(add_between_run_variance(Estimate(0.1, 0.07, 0.13), [0.09, 0.1, 0.11]))
    assert "more than chance" in " ".join(str(trained).split())
    assert trained.to_json()["table"][0]["gain"]["degrees_of_freedom"] == 2


def test_saved_estimate_keeps_degrees_of_freedom(tmp_path):
    result = sim.load_result(sim.run(load_case("duel"), 20).save(tmp_path / "run.json"))
    assert (result.hp.degrees_of_freedom, result.win.degrees_of_freedom) == (19, None)


def estimate_difference(values):
    return PairedDifference(Histograms.from_samples({"hp": np.array(values)})).estimate_metric("hp")


def test_mean_near_its_cap_stays_within_it():
    near_cap = Histogram([7, 10], [1, 99]).estimate_nonnegative_mean()
    assert (near_cap.value, round(near_cap.low, 2), near_cap.high) == (9.97, 9.91, 10)
    assert estimate_batch_mean([10] * 63 + [9], [10] * 64).high == 1
    assert estimate_difference([-10] * 99 + [-7]).low == -10


def test_rare_negative_difference_may_still_be_positive():
    assert estimate_difference([-1] * 2 + [0] * 98).high > 0


def test_widened_difference_of_proportions_stays_within_one():
    assert apply_bonferroni(compute_bonett_price_interval(19, 0, 20), 50).high == 1
    widened = add_between_run_variance(Estimate(0.5, 0.4, 0.6), [-0.3, 0.8, 1])
    assert (widened.low, widened.high) == (-1, 1)


@pytest.mark.parametrize("seed", range(3))
def test_run_of_few_battles_stays_within_hero_limits(seed):
    result = sim.run(load_case("duel"), 3, seed=seed)
    assert 0 <= result.hp.low <= result.hp.high <= 10
    assert 0 <= result.downs.low <= result.downs.high <= 1


@pytest.mark.slow
def test_campaign_uses_stay_between_zero_and_cap():
    result = sim.campaign(sim.load("goblin-ambush").set({"rules.mystery_cap": 3}), 12, days=6)
    assert 2 < result.mysteries["allowance_high"].max() <= 3
    measured = result.next_uses.query("0 <= spent <= 1")
    assert (measured["spent_low"].min(), measured["spent_high"].max() <= 1) == (0, True)
