import numpy as np
import pytest
from scipy import stats

from sim import campaign, run
from sim.content.bundled import list_bundled_scenarios
from sim.experiments import batches
from sim.statistics import confidence_intervals
from sim.statistics.confidence_intervals import Estimate
from tests.studies.helpers import get_exact_mean, load_case

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", list_bundled_scenarios())
def test_mean_columns_equal_total_divided_by_battle_count(name):
    result = run(name, 70)
    for encounter_result in getattr(result, "encounters", {"": result}).values():
        assert not encounter_result.creatures.empty and not encounter_result.abilities.empty
        for table in (
            encounter_result.creatures,
            encounter_result.abilities,
            encounter_result.lines,
            encounter_result.bands,
        ):
            totals = [total for total in table if f"mean_{total}" in table]
            assert totals or table.empty
            for total in totals:
                assert list(table[f"mean_{total}"] * 70) == pytest.approx(list(table[total]))


@pytest.mark.parametrize("battles", [1, 64, 65, 1000, 10**7 + 3])
def test_batches_do_not_depend_on_chunk_size(battles):
    def compute_batch_sizes(chunk_size):
        merged_batches = ()
        for first in range(0, battles, chunk_size):
            ranges = batches.split_into_batches(first, min(chunk_size, battles - first))
            merged_batches = batches.merge_batches(
                (
                    *merged_batches,
                    *(batches.Batch(battle_range.start, len(battle_range), 0) for battle_range in ranges),
                )
            )
        return [batch.battle_count for batch in merged_batches]

    expected_sizes = compute_batch_sizes(battles)
    assert expected_sizes == compute_batch_sizes(battles // 7 + 1) == compute_batch_sizes(battles // 300 + 1)
    assert sum(expected_sizes) == battles
    assert min(battles, 33) <= len(expected_sizes) <= 64
    assert len(set(expected_sizes[:-1])) <= 1


def test_single_battle_batches_give_t_interval():
    result = run(load_case("duel"), 60)
    damage_taken = 10 - result.battles["hero.hp"]
    estimate = Estimate.at(result.creatures.set_index("creature").loc["hero"], "mean_taken")
    assert (estimate.low, estimate.high) == pytest.approx(
        stats.t.interval(0.95, 59, damage_taken.mean(), damage_taken.sem())
    )


def test_batch_mean_interval_covers_exact_mean():
    duel, expected = load_case("duel"), 10 - get_exact_mean("duel", "heroes.hero.hp")
    rows = (run(duel, 300, seed=seed, jobs=1).creatures.iloc[0] for seed in range(100))
    assert 88 <= sum(Estimate.at(row, "mean_taken").covers(expected) for row in rows) < 100


def test_batch_proportion_accounts_for_correlated_trials():
    successes = 20 * np.random.default_rng(1).binomial(
        10, 0.3, (400, 50)
    )  # 20 perfectly correlated trials per battle
    proportions = [
        confidence_intervals.estimate_batch_proportion(batch_successes.tolist(), [200] * 50, 500)
        for batch_successes in successes
    ]
    assert 0.93 <= np.mean([proportion.covers(0.3) for proportion in proportions]) <= 0.98
    assert (
        np.mean(
            [
                confidence_intervals.compute_wilson_interval(batch_successes.sum(), 10_000).covers(0.3)
                for batch_successes in successes
            ]
        )
        < 0.5
    )


def test_constant_proportion_counts_one_trial_per_battle():
    assert confidence_intervals.estimate_batch_proportion(
        [200] * 50, [200] * 50, 500
    ) == confidence_intervals.compute_wilson_interval(500, 500)


def test_interval_of_once_per_campaign_encounter_is_at_least_wilson_width():
    result = campaign(load_case("duel"), 1000, days=1, full=False)
    encounter_win = Estimate.at(result.encounters.iloc[0], "win")
    assert encounter_win.value == result.win.value
    assert result.win.error <= encounter_win.error + 1e-12 < 1.5 * result.win.error


@pytest.mark.parametrize(
    ("degrees_of_freedom", "tabulated_quantile"),
    [(1, 12.706), (5, 2.571), (29, 2.045), (30, 2.042), (60, 2.000), (1000, 1.962)],
)
def test_t_interval_uses_tabulated_two_sided_95_percent_quantile(degrees_of_freedom, tabulated_quantile):
    sample_size = degrees_of_freedom + 1
    unit_error_interval = confidence_intervals.compute_t_interval(0, sample_size, sample_size, 99)
    assert unit_error_interval.high == pytest.approx(tabulated_quantile, abs=5e-4)
