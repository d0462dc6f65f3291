"""Exact histograms of integer samples.

Histograms add exactly, in any order, and do not grow with the number of battles. Sums and sums of squares
are computed from them with Python integers, which cannot overflow.
"""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.statistics import confidence_intervals
from sim.statistics.confidence_intervals import (
    DIFFERENCE_RANGE,
    NONNEGATIVE_RANGE,
    PROPORTION_RANGE,
    Estimate,
    ValueRange,
)

Samples = Mapping[str, NDArray[Any]]  # integer arrays; axis 0 is the battle


@dataclass(frozen=True)
class Histogram:
    """The distinct `values` of one metric in ascending order, and the number of battles with each."""

    values: list[int]
    frequencies: list[int]

    @property
    def count(self) -> int:
        return sum(self.frequencies)

    @property
    def total(self) -> int:
        return sum(value * frequency for value, frequency in zip(self.values, self.frequencies, strict=True))

    @property
    def sum_of_squares(self) -> int:
        return sum(
            value**2 * frequency for value, frequency in zip(self.values, self.frequencies, strict=True)
        )

    @property
    def variance(self) -> float:
        count = self.count
        return (count * self.sum_of_squares - self.total**2) / (count * (count - 1)) if count > 1 else 0.0

    @property
    def magnitude_range(self) -> ValueRange:
        """Plus and minus the largest magnitude observed, which is within any cap on the metric."""
        magnitude = float(max(map(abs, self.values), default=0))
        return -magnitude, magnitude

    def get_frequency(self, value: int) -> int:
        return self.frequencies[self.values.index(value)] if value in self.values else 0

    def exclude_value(self, value: int) -> Histogram:
        indices = [i for i, other in enumerate(self.values) if other != value]
        return Histogram([self.values[i] for i in indices], [self.frequencies[i] for i in indices])

    def estimate_proportion(self) -> Estimate:
        """Estimate the proportion of battles with a nonzero value, with a Wilson interval."""
        return confidence_intervals.compute_wilson_interval(self.count - self.get_frequency(0), self.count)

    def estimate_mean(self) -> Estimate:
        """Estimate the mean with a Student's t interval. An empty histogram gives NaN."""
        count = self.count
        if not count:
            return confidence_intervals.NAN_ESTIMATE
        return confidence_intervals.compute_t_interval(
            self.total / count, self.variance, count, count - max(self.frequencies)
        )

    def estimate_nonnegative_mean(self) -> Estimate:
        """Estimate the mean, with an interval between 0 and the largest value observed."""
        return self.estimate_mean().clip(self.magnitude_range).clip(NONNEGATIVE_RANGE)

    def estimate_paired_proportion(self) -> Estimate:
        """Estimate the difference of two proportions, where the values are differences of binary outcomes."""
        if self.values[0] < -1 or self.values[-1] > 1:  # a difference of differences
            return self.estimate_mean()
        return confidence_intervals.compute_bonett_price_interval(
            self.get_frequency(1), self.get_frequency(-1), self.count
        )

    def estimate_fraction(self, maximum: int, *, paired: bool = False) -> Estimate:
        """Estimate the mean as a fraction of `maximum`, or if `paired` a difference of such fractions."""
        if self.count - max(self.frequencies) >= confidence_intervals.MIN_EVENT_COUNT:
            mean = self.estimate_mean().scaled(1 / maximum)
            return mean.clip(DIFFERENCE_RANGE if paired else PROPORTION_RANGE)
        # Too few events to estimate the variance, so assume the largest: each value is 0 or `maximum`.
        positive_sum = sum(
            max(value, 0) * frequency for value, frequency in zip(self.values, self.frequencies, strict=True)
        )
        if paired:
            return confidence_intervals.compute_bonett_price_interval(
                positive_sum / maximum, (positive_sum - self.total) / maximum, self.count
            )
        return confidence_intervals.compute_wilson_interval(positive_sum / maximum, self.count)

    def compute_quantile(self, probability: float) -> int:
        """Return the quantile at `probability`, by the inverted empirical CDF."""
        cumulative_counts = list(accumulate(self.frequencies))
        rank = min(max(1, math.ceil(round(probability * cumulative_counts[-1], 6))), cumulative_counts[-1])
        return self.values[bisect_left(cumulative_counts, rank)]

    def estimate_median(self) -> Estimate:
        """Estimate the median with a distribution-free interval from order statistics."""
        error = (confidence_intervals.Z_95 * math.sqrt(self.count) / 2 + 1) / self.count
        return Estimate(
            self.compute_quantile(0.5), self.compute_quantile(0.5 - error), self.compute_quantile(0.5 + error)
        )


@dataclass(frozen=True)
class _HistogramArray:
    """One histogram per element of a sample of `shape`.

    They are stored in parallel arrays sorted by flat index, then by value.
    """

    shape: tuple[int, ...]
    indices: NDArray[np.int64]
    values: NDArray[np.int64]
    frequencies: NDArray[np.int64]

    @classmethod
    def from_sample(cls, sample: NDArray[Any]) -> _HistogramArray:
        count = len(sample)
        ordered = np.array(sample.reshape(count, -1).T, dtype=np.int64, order="C")
        ordered.sort()
        flat = ordered.ravel()
        is_run_start = np.ones(flat.size, dtype=bool)
        is_run_start[1:] = flat[1:] != flat[:-1]
        is_run_start[::count] = True
        starts = np.flatnonzero(is_run_start)
        return cls(sample.shape[1:], starts // count, flat[starts], np.diff(starts, append=flat.size))

    def __add__(self, other: _HistogramArray) -> _HistogramArray:
        indices = np.concatenate([self.indices, other.indices])
        values = np.concatenate([self.values, other.values])
        order = np.lexsort((values, indices))
        indices, values = indices[order], values[order]
        is_run_start = np.ones(order.size, dtype=bool)
        is_run_start[1:] = (indices[1:] != indices[:-1]) | (values[1:] != values[:-1])
        starts = np.flatnonzero(is_run_start)
        frequencies = np.add.reduceat(np.concatenate([self.frequencies, other.frequencies])[order], starts)
        return _HistogramArray(self.shape, indices[starts], values[starts], frequencies)

    @cached_property
    def offsets(self) -> list[int]:
        """The start offset of each element's histogram, followed by the end offset of the last."""
        return list(map(int, np.searchsorted(self.indices, np.arange(math.prod(self.shape) + 1))))


@dataclass(frozen=True)
class Histograms:
    """The histograms of each named sample over some battles."""

    arrays: dict[str, _HistogramArray]

    @classmethod
    def from_samples(cls, samples: Samples) -> Histograms:
        return cls({name: _HistogramArray.from_sample(sample) for name, sample in samples.items()})

    def __add__(self, other: Histograms) -> Histograms:
        return Histograms({name: array + other.arrays[name] for name, array in self.arrays.items()})

    def get_histogram(self, name: str, *index: int) -> Histogram:
        """Return the histogram of the sample `name`. `index` selects a day or a hero."""
        array = self.arrays[name]
        flat_index = int(np.ravel_multi_index(index, array.shape)) if index else 0
        span = slice(array.offsets[flat_index], array.offsets[flat_index + 1])
        return Histogram(array.values[span].tolist(), array.frequencies[span].tolist())
