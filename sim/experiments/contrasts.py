"""Weighted sums of variants that were simulated with common random numbers, taken per battle."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sim.experiments.metrics import (
    PROPORTION_METRICS,
)
from sim.experiments.timeouts import TimeoutMargins
from sim.statistics.confidence_intervals import (
    DIFFERENCE_RANGE,
    EXACTLY_ZERO,
    PROPORTION_RANGE,
    Estimate,
    ValueRange,
    add_between_run_variance,
    estimate_unpaired_difference,
)
from sim.statistics.histograms import Histograms, Samples

type Contrast = Mapping[int, int]  # variant index -> weight

OUTCOME_METRICS = ("win", "loss")  # a timed-out battle could have added to either
NO_MARGINS = TimeoutMargins()


@dataclass(frozen=True)
class PairedDifference:
    """The distribution of a weighted sum of variants' samples, taken per battle.

    The interval of a difference in wins holds whichever way the timed-out battles would have ended.

    Attributes:
        histograms: None if the weights cancel, so that the difference is exactly 0.
        by_training: The histograms of each training run; empty without trained heroes.
        rate_margins: The effect of timeouts on the difference in the win rate.
        count_margins: Their effect on the difference in the number of battles won per campaign.
        proportion_range: The range of a weighted sum of proportions.
    """

    histograms: Histograms | None
    by_training: tuple[Histograms, ...] = ()
    rate_margins: TimeoutMargins = NO_MARGINS
    count_margins: TimeoutMargins = NO_MARGINS
    proportion_range: ValueRange = DIFFERENCE_RANGE

    def estimate_metric(self, metric: str, *index: int, is_proportion: bool = False) -> Estimate:
        """Estimate the mean difference in `metric`. `index` selects a day or a hero."""
        if self.histograms is None:
            return EXACTLY_ZERO
        histogram = self.histograms.get_histogram(metric, *index)
        sampling_estimate, value_range = (
            (histogram.estimate_paired_proportion(), self.proportion_range)
            if is_proportion or metric in PROPORTION_METRICS
            else (histogram.estimate_mean(), histogram.magnitude_range)
        )
        estimate = add_between_run_variance(
            sampling_estimate, self._compute_run_means(metric, *index), value_range
        )
        margins = self.rate_margins if metric in OUTCOME_METRICS else NO_MARGINS
        return margins.widen(estimate, value_range)

    def estimate_win_count(self, last_day: int, battle_count: int) -> Estimate:
        """Estimate the difference in the sample "wins" on `last_day`, out of `battle_count` planned."""
        return self.count_margins.widen(self.estimate_metric("wins", last_day), (-battle_count, battle_count))

    def estimate_fraction(self, metric: str, maximum: int) -> Estimate:
        """Estimate the mean difference in `metric`, "win" or a count of wins, as a fraction of `maximum`."""
        if self.histograms is None:
            return EXACTLY_ZERO
        sampling_estimate = self.histograms.get_histogram(metric).estimate_fraction(maximum, paired=True)
        estimate = add_between_run_variance(
            sampling_estimate, [mean / maximum for mean in self._compute_run_means(metric)]
        )
        below, above = self.rate_margins if metric == "win" else self.count_margins
        return TimeoutMargins(below / maximum, above / maximum).widen(estimate)

    def estimate_win_rate(self) -> Estimate:
        """Estimate the win rate of a sum of one variant, allowing for the variance between trainings."""
        assert self.histograms is not None
        sampling_estimate = self.histograms.get_histogram("win").estimate_proportion()
        return add_between_run_variance(sampling_estimate, self._compute_run_means("win"), PROPORTION_RANGE)

    def _compute_run_means(self, metric: str, *index: int) -> list[float]:
        return [
            histograms.get_histogram(metric, *index).estimate_mean().value for histograms in self.by_training
        ]


def compare_unpaired(first: Mapping[str, Estimate], second: Mapping[str, Estimate]) -> dict[str, Estimate]:
    """Estimate `second` minus `first` for each metric of two independent runs."""
    margins = TimeoutMargins(first["timeout"].value, second["timeout"].value)
    differences = {name: estimate_unpaired_difference(first[name], second[name]) for name in first}
    return differences | {name: margins.widen(differences[name]) for name in OUTCOME_METRICS}


def compare_paired(first: Samples, second: Samples) -> PairedDifference:
    """Return `second` minus `first`, over the battles that both have. They include the sample "timeout"."""
    count = min(len(first["timeout"]), len(second["timeout"]))
    sides = {
        weight: {name: sample[:count] for name, sample in samples.items()}
        for weight, samples in ((-1, first), (1, second))
    }
    return PairedDifference(
        Histograms.from_samples(compute_weighted_sum(sides, {-1: -1, 1: 1})),
        rate_margins=TimeoutMargins(*(float(side["timeout"].mean()) for side in sides.values())),
    )


def compute_weighted_sum[Key](samples: Mapping[Key, Samples], weights: Mapping[Key, int]) -> Samples:
    """Return the per-battle sum of the variants' `samples`, multiplied by `weights` with the same keys."""
    names = next(iter(samples.values()))
    return {
        name: np.sum(
            [samples[key][name].astype(np.int64) * weight for key, weight in weights.items()], axis=0
        )
        for name in names
    }


def merge_weights(contrast: Contrast, keys: Sequence[Hashable]) -> dict[Hashable, int]:
    """Return the nonzero weights of `contrast` by variant key, so that identical variants cancel."""
    weights: Counter[Hashable] = Counter()
    for index, weight in contrast.items():
        weights[keys[index]] += weight
    return {key: weight for key, weight in weights.items() if weight}
