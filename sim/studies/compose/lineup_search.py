"""Search for diverse lineups against which the party has a target win rate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sim.content import Scenario
from sim.experiments import lineups
from sim.experiments.lineups import Lineup, LineupBisection, count_monsters, merge_lineups
from sim.experiments.session import Session
from sim.experiments.successive_halving import SuccessiveHalving
from sim.experiments.timeouts import TIMEOUT_RATE_THRESHOLD

MIXES_PER_LINEUP = 30  # random monster mixes to bisect, per requested lineup
FINALISTS_PER_LINEUP = 3  # candidates that play every round, per requested lineup
STRENGTH_RANGE = (0.4, 1.7)  # total strengths to try; 1 is expected to meet the target
MAX_OVERLAP = 0.5  # the proportion of strength that two distinct lineups may have in common


@dataclass(frozen=True)
class ComposeRequest:
    """The constraints of a lineup search."""

    target: float
    tolerance: float
    lineup_count: int
    max_groups: int  # distinct monsters or groups per lineup
    max_monsters: int  # per lineup
    core: Lineup  # included in every lineup


class LineupSearch(SuccessiveHalving[Lineup]):
    """Successive halving over lineups. A candidate is the monsters added to the request's `core`."""

    def __init__(self, session: Session, scenario: Scenario, request: ComposeRequest) -> None:
        super().__init__(
            session, lambda added: lineups.try_replace_foes(scenario, merge_lineups(request.core, added))
        )
        self._request, self._free_slots = request, request.max_monsters - count_monsters(request.core)
        self._rng = np.random.default_rng(session.selection_seed)
        self._strength_by_monster: dict[str, float] = {}  # a lineup that meets the target sums to 1

    def find(self, groups: Sequence[Lineup], count: int) -> list[Lineup]:
        """Return lineups within the tolerance, or else the nearest one.

        Each lineup plays at most `count` battles.
        """
        request, screening_count = self._request, max(min(count, 100), count // 50)
        single_group_bisections = {
            merge_lineups(group): LineupBisection.from_group(
                merge_lineups(group), self._free_slots // count_monsters(group)
            )
            for group in groups
        }
        lineups.bisect_lineups(self, list(single_group_bisections.values()), request.target, screening_count)
        strengths = {
            group: _estimate_group_strength(bisection) for group, bisection in single_group_bisections.items()
        }
        for group in sorted(strengths, key=len, reverse=True):  # single-monster groups overwrite the others
            self._strength_by_monster |= {name: strengths[group] / count_monsters(group) for name, _ in group}
        mixable = {
            group: strengths[group]
            for group, bisection in single_group_bisections.items()
            if bisection.easy_level
        }
        lineups.bisect_lineups(self, list(self._iter_mixes(mixable)), request.target, screening_count)
        self.play([()] if request.core else [], screening_count)

        remaining = self.run_rounds(list(self.estimates), self._filter_contenders, screening_count, count)
        disjoint = self._select_diverse(
            [lineup for lineup in remaining if self._compute_distance(lineup) <= request.tolerance / 2], 0
        )
        within_tolerance = [
            lineup for lineup in remaining if self._compute_distance(lineup) <= request.tolerance
        ]
        selected = self._select_diverse([*disjoint, *within_tolerance], MAX_OVERLAP)[: request.lineup_count]
        if selected:
            return selected
        # Break ties among certain wins by the largest lineup, and among certain losses by the smallest.
        candidates = self._list_terminating() or list(self.estimates)
        candidates.sort(
            key=lambda lineup: count_monsters(lineup) * (request.target - self.estimates[lineup].value)
        )
        return self.find_nearest(candidates, request.target, 1, screening_count, count)

    def _iter_mixes(self, strengths: dict[Lineup, float]) -> Iterator[LineupBisection]:
        """Yield bisections over lineups that grow from a few random groups, one group at a time."""
        groups, max_groups = list(strengths), min(self._request.max_groups, len(strengths))
        min_strength, max_strength = STRENGTH_RANGE
        for _ in range(MIXES_PER_LINEUP * self._request.lineup_count if max_groups > 1 else 0):
            indices = self._rng.choice(len(groups), self._rng.integers(2, max_groups + 1), replace=False)
            sampled_groups = [groups[index] for index in indices]
            weights = np.array(
                [1 / strengths[group] for group in sampled_groups]
            )  # weak groups are added more often
            mix, strength = merge_lineups(*sampled_groups), sum(strengths[group] for group in sampled_groups)
            levels = []
            while count_monsters(mix) <= self._free_slots and strength <= max_strength:
                levels += [mix] if strength >= min_strength else []
                added = sampled_groups[self._rng.choice(len(sampled_groups), p=weights / weights.sum())]
                mix, strength = merge_lineups(mix, added), strength + strengths[added]
            yield LineupBisection(levels, hard_level=len(levels) + 1)

    def _filter_contenders(self, remaining: list[Lineup]) -> list[Lineup]:
        """Return the lineups that may be within the tolerance, nearest first.

        Diverse ones are dropped last.
        """
        terminating, request = set(self._list_terminating()), self._request
        pending = [
            lineup
            for lineup in sorted(remaining, key=self._compute_distance)
            if lineup in terminating
            and self._compute_distance(lineup) <= request.tolerance + self.estimates[lineup].error
        ]
        capacity = max(FINALISTS_PER_LINEUP * request.lineup_count, len(pending) * 2 // 3)
        retained: list[Lineup] = []
        while pending and len(retained) < capacity:
            retained += self._select_diverse(pending, MAX_OVERLAP)
            pending = [lineup for lineup in pending if lineup not in retained]
        return sorted(retained[:capacity], key=self._compute_distance)

    def _list_terminating(self) -> list[Lineup]:
        """Return the lineups that rarely time out. A stalemate lowers the win rate but is not playable."""
        return [
            lineup
            for lineup in self.estimates
            if self.estimate_metric(lineup, "timeout").low <= TIMEOUT_RATE_THRESHOLD
        ]

    def _compute_distance(self, lineup: Lineup) -> float:
        return abs(self.estimates[lineup].value - self._request.target)

    def _select_diverse(self, ranked: Sequence[Lineup], max_overlap: float) -> list[Lineup]:
        """Greedily select from `ranked` lineups that overlap each earlier one by at most `max_overlap`."""
        selected: dict[Lineup, dict[str, float]] = {}
        for lineup in ranked:
            proportions = self._compute_strength_proportions(lineup)
            overlaps = (
                sum(min(proportions[name], other.get(name, 0)) for name in proportions)
                for other in selected.values()
            )
            if all(overlap <= max_overlap for overlap in overlaps):
                selected[lineup] = proportions
        return list(selected)

    def _compute_strength_proportions(self, lineup: Lineup) -> dict[str, float]:
        """Return each monster's proportion of the total strength of `lineup`."""
        strengths = {name: count * self._strength_by_monster[name] for name, count in lineup}
        return {name: strength / sum(strengths.values()) for name, strength in strengths.items()}


def _estimate_group_strength(bisection: LineupBisection) -> float:
    """Return 1 / (the copies of the group that meet the target), extrapolated if no level was hard enough."""
    return 1 / (bisection.easy_level + 0.5) if bisection.hard_level else 1 / (1.5 * bisection.easy_level)
