"""Experience replay buffer from which each training round draws its batches."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.layout.network import MAX_TRAINING_FEATURES, MAX_TRAINING_SAMPLES

WINDOW_SAMPLE_COUNT = 40_000  # older samples come from a weaker policy


class _Segment(NamedTuple):
    """Index ranges that one `ReplayBuffer.add` call occupies in the sample and feature arrays."""

    samples: range
    features: range


def _has_overlap(left: range, right: range) -> bool:
    return left.start < right.stop and right.start < left.stop


class ReplayBuffer:
    """Ring buffer of training samples, stored in the learner engine's memory."""

    def __init__(self, storage: Any) -> None:
        self._storage = storage
        self._segments: deque[_Segment] = deque()
        self._last_segment = _Segment(range(0), range(0))

    def add(self, samples: NDArray[Any], features: NDArray[np.int32]) -> None:
        """Append `samples` and their `features`, wrapping around and evicting overwritten segments."""
        if not len(samples):
            return
        sample_start, feature_start = self._last_segment.samples.stop, self._last_segment.features.stop
        if (
            sample_start + len(samples) > MAX_TRAINING_SAMPLES
            or feature_start + len(features) > MAX_TRAINING_FEATURES
        ):
            sample_start = feature_start = 0
        new_segment = self._last_segment = _Segment(
            range(sample_start, sample_start + len(samples)),
            range(feature_start, feature_start + len(features)),
        )
        self._segments = deque(
            old_segment
            for old_segment in self._segments
            if not any(map(_has_overlap, old_segment, new_segment, strict=False))
        )
        self._segments.append(new_segment)
        stored_samples = self._storage["samples"][sample_start : new_segment.samples.stop]
        stored_samples[:] = samples
        stored_samples["start"] += feature_start
        stored_samples["stop"] += feature_start
        self._storage["features"][feature_start : new_segment.features.stop] = features

    def get_window_indices(self, min_count: int) -> NDArray[np.int64]:
        """Evict segments outside the window and return the remaining indices.

        The window is widened to `min_count` if needed.
        """
        sample_count = sum(len(segment.samples) for segment in self._segments)
        while sample_count - len(self._segments[0].samples) >= max(WINDOW_SAMPLE_COUNT, min_count):
            sample_count -= len(self._segments.popleft().samples)
        return np.concatenate(
            [np.arange(segment.samples.start, segment.samples.stop) for segment in self._segments]
        )
