"""Find the grid cell whose metric is nearest to a target, by coarse-to-fine search.

The first pass spans the whole grid, so the metric need not be monotone.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import product

from sim.content import Scenario
from sim.experiments import grid
from sim.experiments.contrasts import OUTCOME_METRICS
from sim.experiments.grid import GridPoint
from sim.experiments.metrics import PROPORTION_METRICS
from sim.experiments.session import Session
from sim.experiments.successive_halving import SuccessiveHalving
from sim.experiments.timeouts import TimeoutMargins
from sim.statistics.confidence_intervals import NONNEGATIVE_RANGE, PROPORTION_RANGE, Estimate
from sim.statistics.multiple_comparisons import apply_bonferroni
from sim.validation import Axes

CELLS_PER_PASS = 64
MIN_POINTS_PER_AXIS = 5  # with fewer, a refined window would not shrink
FINALIST_COUNT = 6
MAX_TIMEOUT_RATE = 0.025  # above this, timeouts decide whether a point is within tolerance
TIE_BREAK_WEIGHT, TRUNCATION_PENALTY = 1e-6, 1e9

Lattice = list[list[int]]  # the sampled indices on each axis


class GridSearch(SuccessiveHalving[GridPoint]):
    """A search whose candidates are grid points. Cells with an empty side are `infeasible`."""

    def __init__(self, session: Session, scenario: Scenario, axes: Axes, metric: str, target: float) -> None:
        super().__init__(session, partial(grid.try_build_cell_scenario, scenario, axes), metric)
        self._scenario, self._axes, self._target = scenario, axes, target
        self._is_numeric_axis = [grid.is_numeric(values) for values in axes.values()]

    def find(self, count: int) -> GridPoint:
        """Return the nearest point: refine the grid with few battles, then play `count` per finalist."""
        windows = [range(len(values)) for values in self._axes.values()]
        while True:
            lattice = self._build_lattice(windows)
            grid.count_cells(map(len, lattice))
            self.play(product(*lattice), max(min(count, 500), count // 8))
            if not self.estimates:
                grid.build_cell_scenario(self._scenario, self._axes, self.infeasible[0])  # raises the cause
            best = min(
                (point for point in product(*lattice) if point in self.estimates),
                key=lambda point: (not self._is_at_crossing(point, lattice), self._compute_distance(point)),
            )
            if all(len(indices) == len(window) for indices, window in zip(lattice, windows, strict=True)):
                break
            windows = [
                self._get_window_around(axis, lattice[axis], best[axis]) for axis in range(len(lattice))
            ]
        # A finalist's estimate may worsen, so that a cell with only the screening battles takes the lead.
        while (
            self.battle_counts[leader := min([best, *self.estimates], key=self._compute_distance)] < count
            or leader != best
        ):
            best = leader
            self.play([best, *sorted(self.estimates, key=self._compute_distance)[:FINALIST_COUNT]], count)
        return best

    def find_non_monotone_paths(self) -> list[str]:
        """Return the paths of the numeric axes along which the metric both rises and falls significantly."""
        paths = []
        value_range = PROPORTION_RANGE if self._metric in PROPORTION_METRICS else NONNEGATIVE_RANGE
        for axis, path in enumerate(self._axes):
            lines: dict[GridPoint, list[Estimate]] = defaultdict(list)
            for point in sorted(self.estimates):
                estimate = apply_bonferroni(self.estimates[point], len(self.estimates), value_range)
                lines[point[:axis] + point[axis + 1 :]].append(
                    allow_for_timeouts(estimate, self._metric, self.get_timeout_rate(point))
                )
            if self._is_numeric_axis[axis] and any(
                _has_significant_rise(line) and _has_significant_rise(line[::-1]) for line in lines.values()
            ):
                paths.append(path)
        return paths

    def _build_lattice(self, windows: Sequence[range]) -> Lattice:
        """Return evenly spaced indices within each of `windows`, or all indices for a categorical axis."""
        points_per_axis = max(MIN_POINTS_PER_AXIS, round(CELLS_PER_PASS ** (1 / len(windows))))
        return [
            [
                window[round(step * (len(window) - 1) / (points_per_axis - 1))]
                for step in range(points_per_axis)
            ]
            if is_numeric and len(window) > points_per_axis
            else list(window)
            for window, is_numeric in zip(windows, self._is_numeric_axis, strict=True)
        ]

    def _get_window_around(self, axis: int, indices: list[int], best: int) -> range:
        """Return the index range between the neighbors of `best` in `indices`; only `best` if categorical."""
        radius = 1 if self._is_numeric_axis[axis] else 0
        position = indices.index(best)
        return range(
            indices[max(0, position - radius)], indices[min(len(indices) - 1, position + radius)] + 1
        )

    def _compute_distance(self, point: GridPoint) -> float:
        """Return the distance from the estimate at `point` to the target, allowing for timeouts.

        A win or loss rate is as far as its timed-out battles could take it. For any other metric, frequent
        timeouts put `point` behind all others. Among equal distances, fewer timeouts come first.
        """
        offset, timeout_rate = self.estimates[point].value - self._target, self.get_timeout_rate(point)
        if self._metric in OUTCOME_METRICS:
            return max(abs(offset), abs(offset + timeout_rate)) + TIE_BREAK_WEIGHT * timeout_rate
        is_truncated = self._metric != "timeout" and timeout_rate > MAX_TIMEOUT_RATE
        return abs(offset) + TRUNCATION_PENALTY * is_truncated

    def is_undecided(self, best: GridPoint) -> bool:
        """Return whether a point other than `best` times out often and could be nearer to the target."""
        best_distance = abs(self.estimates[best].value - self._target)
        return self._metric in OUTCOME_METRICS and any(
            max(estimate.value - self._target, self._target - estimate.value - rate, 0) < best_distance
            for point, estimate in self.estimates.items()
            if point != best and (rate := self.get_timeout_rate(point)) > MAX_TIMEOUT_RATE
        )

    def _is_at_crossing(self, point: GridPoint, lattice: Lattice) -> bool:
        """Return whether the target lies between `point` and a neighbor. A plateau can look equally near."""
        for axis, indices in enumerate(lattice):
            for index in set(self._get_window_around(axis, indices, point[axis])) & set(indices):
                neighbor = self.estimates.get((*point[:axis], index, *point[axis + 1 :]))
                if (
                    neighbor
                    and (neighbor.value - self._target) * (self.estimates[point].value - self._target) <= 0
                ):
                    return True
        return False


def allow_for_timeouts(estimate: Estimate, metric: str, timeout_rate: float) -> Estimate:
    """Widen `estimate` if the timed-out battles could have added to `metric`."""
    return TimeoutMargins(0, timeout_rate).widen(estimate) if metric in OUTCOME_METRICS else estimate


def _has_significant_rise(line: Sequence[Estimate]) -> bool:
    """Return whether any interval in `line` lies entirely above an earlier one."""
    min_upper_bound = line[0].high
    for estimate in line:
        if estimate.low > min_upper_bound:
            return True
        min_upper_bound = min(min_upper_bound, estimate.high)
    return False
