"""Estimate two proportions and their difference from clustered trials, such as the battles of a campaign."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sim.statistics import multiple_comparisons
from sim.statistics.confidence_intervals import (
    MIN_EVENT_COUNT,
    NAN_ESTIMATE,
    Z_95,
    Estimate,
    compute_wilson_interval,
)
from sim.statistics.histograms import Histogram


def compute_cross_products(*counts: NDArray[Any]) -> NDArray[np.float64]:
    """Return the input of `ClusteredProportions` for each subject. Results for disjoint clusters add.

    `counts` holds the successes and then the trials of each side, each with shape [cluster, subject].
    """
    stacked = np.stack([*counts, np.ones_like(counts[0])], axis=-1).astype(float)
    summed: NDArray[np.float64] = np.einsum("csi,csj->sij", stacked, stacked)
    return summed


@dataclass(frozen=True)
class ClusteredProportions:
    """Estimators for one or two proportions, indexed by `side`.

    Attributes:
        cross_products: The sum over clusters of the outer product of (successes, trials, ..., 1).
    """

    cross_products: NDArray[np.float64]

    @classmethod
    def from_histograms(cls, successes: Histogram, trials: Histogram, failures: Histogram) -> Self:
        """Create the estimator of one proportion from the distributions of the counts per cluster."""
        product_sum = (successes.sum_of_squares + trials.sum_of_squares - failures.sum_of_squares) / 2
        cross_products = [
            [successes.sum_of_squares, product_sum, successes.total],
            [product_sum, trials.sum_of_squares, trials.total],
            [successes.total, trials.total, trials.count],
        ]
        return cls(np.array(cross_products, float))

    def count_successes(self, side: int) -> int:
        return int(self.cross_products[2 * side, -1])

    def count_trials(self, side: int) -> int:
        return int(self.cross_products[2 * side + 1, -1])

    def estimate_proportion(self, side: int, comparison_count: int | None = None) -> Estimate:
        """Estimate the proportion of `side` at its effective sample size.

        Uses the Wilson interval, or with `comparison_count` the Bonferroni-corrected Clopper-Pearson one.
        """
        successes, trials = self.count_successes(side), self.count_trials(side)
        if not trials:
            return NAN_ESTIMATE
        proportion, effective_size = successes / trials, self._compute_kish_size(side)
        variance = self._compute_variance(self._compute_gradient(side))
        if min(successes, trials - successes) >= MIN_EVENT_COUNT and variance > 0:
            effective_size = min(trials, proportion * (1 - proportion) / variance)
        estimate = (
            multiple_comparisons.compute_clopper_pearson_interval(
                proportion * effective_size, effective_size, comparison_count
            )
            if comparison_count
            else compute_wilson_interval(proportion * effective_size, effective_size)
        )
        return replace(estimate, value=proportion)

    def estimate_difference(self, comparison_count: int = 1) -> Estimate:
        """Estimate side 1 minus side 0 by the delta method, corrected for `comparison_count` comparisons.

        As in the Bonett-Price interval, one discordant cluster is added in each direction, so that the
        interval has nonzero width even if no difference was observed.
        """
        if not (self.count_trials(0) and self.count_trials(1)):
            return NAN_ESTIMATE
        variance_floor = 2 / min(self._compute_kish_size(0), self._compute_kish_size(1)) ** 2
        error = (
            Z_95
            * (self._compute_variance(self._compute_gradient(1) - self._compute_gradient(0)) + variance_floor)
            ** 0.5
        )
        value = self.count_successes(1) / self.count_trials(1) - self.count_successes(0) / self.count_trials(
            0
        )
        return multiple_comparisons.apply_bonferroni(
            Estimate(value, value - error, value + error), comparison_count
        )

    def _compute_kish_size(self, side: int) -> float:
        """Return Kish's effective sample size, which assumes one outcome for all trials of a cluster."""
        return self.count_trials(side) ** 2 / float(self.cross_products[2 * side + 1, 2 * side + 1])

    def _compute_gradient(self, side: int) -> NDArray[np.float64]:
        """Return the gradient of the proportion of `side` with respect to a cluster's counts."""
        weights = np.zeros(len(self.cross_products))
        weights[2 * side : 2 * side + 2] = (
            1 / self.count_trials(side),
            -self.count_successes(side) / self.count_trials(side) ** 2,
        )
        return weights

    def _compute_variance(self, gradient: NDArray[np.float64]) -> float:
        return max(0.0, float(gradient @ self.cross_products @ gradient))
