"""Point estimates with 95% confidence intervals, and the formulas that compute them."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from statistics import NormalDist
from statistics import variance as sample_variance
from typing import Any

lazy from scipy.special import stdtrit

ALPHA = 0.05
Z_95 = NormalDist().inv_cdf(1 - ALPHA / 2)
MIN_EVENT_COUNT = 10  # a mean is `shaky` if fewer battles than this differ from the mode

type ValueRange = tuple[float, float]  # the minimum and the maximum of a quantity

PROPORTION_RANGE: ValueRange = (0.0, 1.0)
DIFFERENCE_RANGE: ValueRange = (-1.0, 1.0)  # of a difference of two proportions
NONNEGATIVE_RANGE: ValueRange = (0.0, math.inf)
UNBOUNDED_RANGE: ValueRange = (-math.inf, math.inf)


@dataclass(frozen=True)
class Estimate:
    """A mean or a proportion with its 95% confidence interval.

    Attributes:
        value: The point estimate.
        low: The lower bound.
        high: The upper bound.
        shaky: Whether the interval is based on too few events to be reliable.
        degrees_of_freedom: Those of a Student's t interval; None for any other interval.
    """

    value: float
    low: float
    high: float
    shaky: bool = False
    degrees_of_freedom: int | None = field(default=None, compare=False)

    @property
    def error(self) -> float:
        """The margin of error: half the interval's width."""
        return (self.high - self.low) / 2

    def covers(self, value: float) -> bool:
        """Return whether the interval contains `value`."""
        return self.low <= value <= self.high

    def scaled(self, by: float) -> Estimate:
        """Return the estimate and its bounds multiplied by the factor `by`."""
        low, high = sorted((self.low * by, self.high * by))
        return replace(self, value=self.value * by, low=low, high=high)

    def clip(self, value_range: ValueRange) -> Estimate:
        """Return the estimate with its interval cut to `value_range`. It still contains the value."""
        minimum, maximum = value_range
        return replace(
            self, low=max(self.low, min(minimum, self.value)), high=min(self.high, max(maximum, self.value))
        )

    @classmethod
    def at(cls, row: Mapping[Any, Any] | Any, name: str) -> Estimate:
        """Read an estimate from the columns `name`, `name_low` and `name_high` of a table's `row`."""
        shaky = name in str(row.get("shaky", "")).split()
        entries = (entry.partition("=") for entry in str(row.get("degrees_of_freedom", "")).split())
        degrees_of_freedom = next((int(number) for key, _, number in entries if key == name), None)
        bounds = float(row[f"{name}_low"]), float(row[f"{name}_high"])
        return cls(float(row[name]), *bounds, shaky, degrees_of_freedom)


EXACTLY_ZERO = Estimate(0.0, 0.0, 0.0)
NAN_ESTIMATE = Estimate(math.nan, math.nan, math.nan)


def compute_wilson_interval(successes: float, trials: float) -> Estimate:
    """Estimate the proportion `successes` / `trials` with the Wilson score interval (Wilson, 1927)."""
    proportion = successes / trials
    center = (successes + Z_95**2 / 2) / (trials + Z_95**2)
    error = Z_95 * math.sqrt(successes * (1 - proportion) + Z_95**2 / 4) / (trials + Z_95**2)
    return Estimate(
        proportion, center - error if successes else 0.0, center + error if successes < trials else 1.0
    )


def compute_bonett_price_interval(gained: float, lost: float, pair_count: int) -> Estimate:
    """Estimate a difference of paired proportions (Bonett and Price, 2012).

    `gained` and `lost` count the discordant pairs in each direction, out of `pair_count`.
    """
    gain_rate, loss_rate = (gained + 1) / (pair_count + 2), (lost + 1) / (pair_count + 2)
    error = Z_95 * math.sqrt((gain_rate + loss_rate - (gain_rate - loss_rate) ** 2) / (pair_count + 2))
    return Estimate(
        (gained - lost) / pair_count,
        max(-1.0, gain_rate - loss_rate - error),
        min(1.0, gain_rate - loss_rate + error),
    )


def compute_t_interval(mean: float, variance: float, sample_size: int, event_count: int) -> Estimate:
    """Estimate `mean` with a Student's t interval. `event_count` counts the values other than the mode."""
    degrees_of_freedom = sample_size - 1
    error = compute_critical_value(degrees_of_freedom) * math.sqrt(variance / sample_size)
    return Estimate(
        mean,
        mean - error,
        mean + error,
        shaky=0 < event_count < MIN_EVENT_COUNT or sample_size < MIN_EVENT_COUNT,
        degrees_of_freedom=degrees_of_freedom or None,
    )


def add_between_run_variance(
    estimate: Estimate, run_means: Sequence[float], value_range: ValueRange = DIFFERENCE_RANGE
) -> Estimate:
    """Widen `estimate` to at least the t interval of `run_means`, the means of independent training runs.

    The result has the degrees of freedom of `run_means` even if their interval is the narrower one, since a
    few runs can agree by chance. It stays within `value_range`.
    """
    if len(run_means) < 2:
        return estimate
    error = compute_t_interval(0, sample_variance(run_means), len(run_means), 0).error
    return replace(
        estimate,
        low=min(estimate.low, estimate.value - error),
        high=max(estimate.high, estimate.value + error),
        degrees_of_freedom=len(run_means) - 1,
    ).clip(value_range)


def estimate_batch_mean(totals: Sequence[int], batch_sizes: Sequence[int]) -> Estimate:
    """Estimate a non-negative mean per battle from its `totals` in independent batches (batch means).

    The interval ends at the largest batch mean, so it respects any cap on the quantity.
    """
    mean, variance, event_count = _compute_ratio_statistics(totals, batch_sizes)
    maximum = max(total / size for total, size in zip(totals, batch_sizes, strict=True) if size)
    return compute_t_interval(mean, variance * len(totals), len(totals), event_count).clip((0.0, maximum))


def estimate_batch_proportion(successes: Sequence[int], trials: Sequence[int], battle_count: int) -> Estimate:
    """Estimate a proportion of trials that are correlated within a battle, from per-batch counts.

    Uses the Wilson interval at the effective sample size. With too few events to estimate that size, each
    battle counts as at most one trial. Returns `NAN_ESTIMATE` if there are no trials.
    """
    if not any(trials):
        return NAN_ESTIMATE
    proportion, variance, event_count = _compute_ratio_statistics(successes, trials)
    effective_size: float = battle_count
    degrees_of_freedom = len(trials) - 1 if event_count >= MIN_EVENT_COUNT else None
    if degrees_of_freedom:
        t_correction = (Z_95 / compute_critical_value(degrees_of_freedom)) ** 2
        effective_size = proportion * (1 - proportion) / variance * t_correction
    effective_size = min(effective_size, sum(trials))
    estimate = compute_wilson_interval(proportion * effective_size, effective_size)
    return replace(estimate, value=proportion, degrees_of_freedom=degrees_of_freedom)


def _compute_ratio_statistics(
    numerators: Sequence[int], denominators: Sequence[int]
) -> tuple[float, float, int]:
    """Return the ratio of the sums, its variance, and the number of batches whose ratio is not the mode."""
    numerator_sum, denominator_sum, batch_count = sum(numerators), sum(denominators), len(numerators)
    pairs = list(zip(numerators, denominators, strict=True))
    squares = sum(
        (numerator * denominator_sum - numerator_sum * denominator) ** 2 for numerator, denominator in pairs
    )
    ratios = Counter(numerator / denominator for numerator, denominator in pairs if denominator)
    variance = squares * batch_count / (max(1, batch_count - 1) * denominator_sum**4)
    return numerator_sum / denominator_sum, variance, ratios.total() - max(ratios.values())


def estimate_unpaired_difference(first: Estimate, second: Estimate) -> Estimate:
    """Estimate `second` - `first` for independent samples by combining their intervals (Newcombe, 1998)."""
    value = second.value - first.value
    lower_margin = math.hypot(second.value - second.low, first.high - first.value)
    upper_margin = math.hypot(second.high - second.value, first.value - first.low)
    return Estimate(
        value,
        value - lower_margin,
        value + upper_margin,
        first.shaky or second.shaky,
        _find_min_degrees_of_freedom(first, second),
    )


def compute_fieller_interval(
    numerator: float,
    denominator: float,
    numerator_variance: float,
    denominator_variance: float,
    covariance: float,
) -> Estimate | None:
    """Estimate a ratio of means (Fieller, 1954).

    Return None if `denominator` is not significantly nonzero.
    """
    a = denominator**2 - Z_95**2 * denominator_variance
    if a <= 0:
        return None
    b = numerator * denominator - Z_95**2 * covariance
    root = math.sqrt(max(0.0, b**2 - a * (numerator**2 - Z_95**2 * numerator_variance)))
    value = numerator / denominator
    return Estimate(value, min(value, (b - root) / a), max(value, (b + root) / a))


def estimate_paired_ratio(
    numerator: Estimate, denominator: Estimate, difference: Estimate
) -> Estimate | None:
    """Estimate a ratio of means over the same battles. Their `difference` determines their covariance."""
    numerator_variance, denominator_variance, difference_variance = (
        (estimate.error / Z_95) ** 2 for estimate in (numerator, denominator, difference)
    )
    ratio = compute_fieller_interval(
        numerator.value,
        denominator.value,
        numerator_variance,
        denominator_variance,
        (numerator_variance + denominator_variance - difference_variance) / 2,
    )
    degrees_of_freedom = _find_min_degrees_of_freedom(numerator, denominator, difference)
    return ratio and replace(ratio, degrees_of_freedom=degrees_of_freedom)


def _find_min_degrees_of_freedom(*estimates: Estimate) -> int | None:
    """Return the fewest degrees of freedom of `estimates`, which is conservative for their combination."""
    return min(filter(None, (estimate.degrees_of_freedom for estimate in estimates)), default=None)


@cache
def compute_critical_value(degrees_of_freedom: int | None, alpha: float = ALPHA) -> float:
    """Return the two-sided critical value of Student's t, or of the normal without `degrees_of_freedom`."""
    quantile = 1 - alpha / 2
    if degrees_of_freedom:
        return float(stdtrit(degrees_of_freedom, quantile))
    return NormalDist().inv_cdf(quantile)
