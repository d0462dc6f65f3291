"""Simultaneous confidence intervals over several comparisons and several interim analyses.

The Bonferroni correction divides the 5% error rate equally among all comparisons at all checkpoints. The
checkpoints are fixed in advance, so stopping at any of them does not increase the error rate.
"""

from collections.abc import Sequence
from dataclasses import replace

lazy from scipy.special import betaincinv, gammaincinv

from sim.statistics.confidence_intervals import (
    ALPHA,
    DIFFERENCE_RANGE,
    Estimate,
    ValueRange,
    compute_critical_value,
)

FIRST_CHECKPOINT = 1_000


def list_checkpoints(max_battles: int) -> list[int]:
    """Return the battle counts of the interim analyses, doubling from `FIRST_CHECKPOINT` to `max_battles`."""
    counts = [min(FIRST_CHECKPOINT, max_battles)]
    while counts[-1] < max_battles:
        counts.append(min(2 * counts[-1], max_battles))
    return counts


def compute_clopper_pearson_interval(successes: float, trials: float, comparison_count: int) -> Estimate:
    """Estimate a proportion with the exact Clopper-Pearson interval, corrected for `comparison_count`."""
    tail = ALPHA / comparison_count / 2
    low = betaincinv(successes, trials - successes + 1, tail) if successes else 0.0
    high = betaincinv(successes + 1, trials - successes, 1 - tail) if successes < trials else 1.0
    return Estimate(successes / trials, float(low), float(high))


def compute_poisson_upper_bound(
    totals: Sequence[int], batch_sizes: Sequence[int], comparison_count: int = 1
) -> float:
    """Return an upper bound on a count's mean per battle, corrected for `comparison_count` comparisons.

    This is the exact Poisson bound, valid for rare events, scaled by the overdispersion of the per-batch
    `totals`.
    """
    total, battle_count = sum(totals), sum(batch_sizes)
    squares = sum(
        (batch_total - total * batch_size / battle_count) ** 2
        for batch_total, batch_size in zip(totals, batch_sizes, strict=True)
    )
    dispersion = max(1.0, squares / max(total, 1))
    return (
        dispersion
        * float(gammaincinv(total / dispersion + 1, 1 - ALPHA / comparison_count / 2))
        / battle_count
    )


def apply_bonferroni(
    estimate: Estimate, comparison_count: int, value_range: ValueRange = DIFFERENCE_RANGE
) -> Estimate:
    """Widen the interval of `estimate` to hold for one of `comparison_count` comparisons.

    Each margin grows by the ratio of the critical values at the estimate's degrees of freedom. The margins
    are scaled separately, because one of them may have been clipped.

    Args:
        estimate: An estimate with a 95% interval.
        comparison_count: The number of comparisons that share the error rate.
        value_range: The possible values; by default, those of a difference of proportions.
    """
    value, degrees_of_freedom = estimate.value, estimate.degrees_of_freedom
    factor = compute_critical_value(degrees_of_freedom, ALPHA / comparison_count) / compute_critical_value(
        degrees_of_freedom
    )
    return replace(
        estimate, low=value - factor * (value - estimate.low), high=value + factor * (estimate.high - value)
    ).clip(value_range)
