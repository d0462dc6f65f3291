"""Per-encounter comparison of two campaigns.

The proportion of campaigns with no defeat can hide a large change in one encounter: few campaigns may
reach it, or the party may be too strong by then. Each encounter is therefore measured in two modes:
within the campaigns ("met") and with a fresh party ("fresh").
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sim.compiler.feature_indices import get_training_budget
from sim.content import Scenario
from sim.experiments.encounter_counts import compute_encounter_cross_products
from sim.experiments.experiment import Experiment, run_experiment
from sim.experiments.session import Session
from sim.experiments.timeouts import TimeoutMargins
from sim.statistics import multiple_comparisons
from sim.statistics.clustered_proportions import ClusteredProportions
from sim.statistics.confidence_intervals import EXACTLY_ZERO, NAN_ESTIMATE, add_between_run_variance
from sim.statistics.histograms import Samples
from sim.studies.compare.rows import EncounterDifferenceRow, WinRatePair

MODES = ("met", "fresh")


class EncounterComparison:
    """Accumulates per-encounter outcomes of two paired campaigns, one block of runs at a time."""

    def __init__(self, first: Scenario, second: Scenario) -> None:
        self.scenarios = (first, second)
        self.names = tuple(dict.fromkeys((*first.encounters, *second.encounters)))
        self._products_by_training: dict[int, NDArray[np.float64]] = {}

    def add_block(self, training_index: int, samples: Sequence[Samples]) -> None:
        self._products_by_training[training_index] = compute_encounter_cross_products(
            *samples
        ) + self._products_by_training.get(training_index, 0)

    def build_table(self, session: Session, campaigns: Experiment) -> pd.DataFrame:
        """Return one row per encounter. `moved` is the mode with a significant difference, or empty."""
        rows = [
            EncounterDifferenceRow(
                encounter=name,
                moved="",
                met=self._estimate_within_campaigns(name, campaigns),
                fresh=self._estimate_with_fresh_party(session, name, campaigns.variants[0].count),
            )
            for name in self.names
        ]
        comparison_count = count_comparisons(rows)
        return EncounterDifferenceRow.to_table(
            replace(row, moved=_select_significant_mode(row, comparison_count)) for row in rows
        )

    def _estimate_within_campaigns(self, name: str, campaigns: Experiment) -> WinRatePair:
        """Estimate both in-campaign win rates of encounter `name` and their paired difference.

        The interval of the difference includes the variance between trainings.
        """
        per_training = [
            ClusteredProportions(cross_products[self.names.index(name)])
            for cross_products in self._products_by_training.values()
        ]
        pooled = ClusteredProportions(np.sum([ratios.cross_products for ratios in per_training], axis=0))
        timeout_rates = (
            played.timeout_counts.get(name, 0) / max(1, pooled.count_trials(side))
            for side, played in enumerate(campaigns.variants)
        )
        difference, margins = pooled.estimate_difference(), TimeoutMargins(*timeout_rates)
        if self.scenarios[0].digest == self.scenarios[1].digest and difference is not NAN_ESTIMATE:
            difference, margins = EXACTLY_ZERO, TimeoutMargins()
        training_differences = [
            ratios.estimate_difference().value
            for ratios in per_training
            if ratios.estimate_difference() is not NAN_ESTIMATE
        ]
        return WinRatePair(
            first=pooled.estimate_proportion(0),
            second=pooled.estimate_proportion(1),
            difference=margins.widen(add_between_run_variance(difference, training_differences)),
        )

    def _estimate_with_fresh_party(self, session: Session, name: str, count: int) -> WinRatePair:
        """Estimate encounter `name` with a fresh party.

        The estimates are unknown for trained heroes, who would need six more trainings per encounter.
        """
        if any(map(get_training_budget, self.scenarios)):
            return WinRatePair(first=NAN_ESTIMATE, second=NAN_ESTIMATE, difference=NAN_ESTIMATE)
        battle_scenarios = {
            index: scenario.encounter(name)
            for index, scenario in enumerate(self.scenarios)
            if name in scenario.encounters
        }
        paired = run_experiment(session, list(battle_scenarios.values()), count)
        wins = {index: variant.win for index, variant in zip(battle_scenarios, paired.variants, strict=True)}
        return WinRatePair(
            first=wins.get(0, NAN_ESTIMATE),
            second=wins.get(1, NAN_ESTIMATE),
            difference=paired.estimate_win_rate_delta(1) if len(wins) == 2 else NAN_ESTIMATE,
        )


def count_comparisons(rows: Sequence[EncounterDifferenceRow]) -> int:
    """Return the number of differences in `rows` that were measured and can vary."""
    return sum(row.get_rates(mode).difference.error > 0 for row in rows for mode in MODES)


def _select_significant_mode(row: EncounterDifferenceRow, comparison_count: int) -> str:
    """Return the mode with the largest lower bound on the absolute difference; "" if both may be 0."""

    def compute_min_magnitude(mode: str) -> float:
        corrected = multiple_comparisons.apply_bonferroni(
            row.get_rates(mode).difference, max(comparison_count, 1)
        )
        return max(corrected.low, -corrected.high) if corrected.error > 0 else 0

    best_mode = max(MODES, key=compute_min_magnitude)
    return best_mode if compute_min_magnitude(best_mode) > 0 else ""
