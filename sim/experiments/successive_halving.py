"""Adaptive allocation of battles among candidates, after successive halving (Karnin et al., 2013)."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from sim.content import Scenario
from sim.experiments.contrasts import Contrast
from sim.experiments.experiment import Experiment, run_experiment
from sim.experiments.metrics import estimate_metric
from sim.experiments.session import Session
from sim.experiments.variant import Variant
from sim.statistics.confidence_intervals import Estimate
from sim.statistics.histograms import Histograms

MAX_LIVE_SCENARIOS = 128  # held in memory at once


class SuccessiveHalving[Candidate: Hashable]:
    """Evaluates candidates on the selection seed. Each candidate maps to a scenario, or to None.

    The estimates are biased in favor of the candidates selected by them, so report those from `confirm`.

    Attributes:
        estimates: Each candidate's metric so far.
        battle_counts: The number of battles behind each estimate.
        infeasible: The candidates that have no scenario.
    """

    def __init__(
        self, session: Session, build_scenario: Callable[[Candidate], Scenario | None], metric: str = "win"
    ) -> None:
        self.estimates: dict[Candidate, Estimate] = {}
        self.battle_counts: dict[Candidate, int] = {}
        self.infeasible: list[Candidate] = []
        self._session, self._build_scenario, self._metric = session, build_scenario, metric
        self._histograms: dict[Candidate, Histograms] = {}

    def play(self, candidates: Iterable[Candidate], count: int) -> None:
        """Play each candidate until it has `count` battles. No battle is played twice."""
        infeasible = set(self.infeasible)
        pending = [
            candidate
            for candidate in dict.fromkeys(candidates)
            if self.battle_counts.get(candidate, 0) < count and candidate not in infeasible
        ]
        for start in range(0, len(pending), MAX_LIVE_SCENARIOS):
            self._play_batch(pending[start : start + MAX_LIVE_SCENARIOS], count)

    def run_rounds(
        self,
        candidates: Iterable[Candidate],
        filter_contenders: Callable[[list[Candidate]], list[Candidate]],
        min_battles: int,
        max_battles: int,
    ) -> list[Candidate]:
        """Run elimination rounds and return the remaining candidates.

        The battle count doubles from `min_battles` to `max_battles`. After each round, `filter_contenders`
        selects the candidates that continue.
        """
        remaining, count = list(candidates), min(min_battles, max_battles)
        while remaining:
            self.play(remaining, count)
            remaining = filter_contenders(
                [candidate for candidate in remaining if candidate in self.estimates]
            )
            if count == max_battles:
                break
            count = min(2 * count, max_battles)
        return remaining

    def find_nearest(
        self,
        candidates: Iterable[Candidate],
        target: float,
        result_count: int,
        min_battles: int,
        max_battles: int,
    ) -> list[Candidate]:
        """Return the `result_count` candidates whose estimates are nearest to `target`, nearest first.

        Each round drops those that are clearly farther, and at least half, so ties cost no extra battles.
        """

        def filter_contenders(remaining: list[Candidate]) -> list[Candidate]:
            """Return the candidates that may be among the nearest to `target`, nearest first.

            At most half of `remaining` is kept, unless `result_count` is larger.
            """
            ranked = sorted(remaining, key=lambda candidate: abs(self.estimates[candidate].value - target))
            cutoff = max(
                (
                    _compute_max_distance(self.estimates[candidate], target)
                    for candidate in ranked[:result_count]
                ),
                default=0,
            )
            retained = [
                candidate
                for candidate in ranked
                if _compute_min_distance(self.estimates[candidate], target) <= cutoff
            ]
            return retained[: max(result_count, len(remaining) // 2)]

        return self.run_rounds(candidates, filter_contenders, min_battles, max_battles)[:result_count]

    def estimate_metric(self, candidate: Candidate, name: str) -> Estimate:
        """Return the estimate of the metric `name` from the battles that `candidate` has played."""
        return estimate_metric(self._histograms[candidate], name)

    def get_timeout_rate(self, candidate: Candidate) -> float:
        return self.estimate_metric(candidate, "timeout").value

    def confirm(
        self, candidates: Sequence[Candidate], count: int, contrasts: Sequence[Contrast] = ()
    ) -> Experiment:
        """Play `candidates`, in order, on `count` battles that are independent of the selection battles."""
        scenarios = [scenario for scenario in map(self._build_scenario, candidates) if scenario is not None]
        assert len(scenarios) == len(candidates), "only an entrant that played can be chosen"
        return run_experiment(self._session, scenarios, count, contrasts)

    def _play_batch(self, candidates: list[Candidate], count: int) -> None:
        """Play each of `candidates` up to `count` battles in total, and update its estimate."""
        variants = {}
        for candidate in candidates:
            if (scenario := self._build_scenario(candidate)) is None:
                self.infeasible.append(candidate)
            else:
                variants[candidate] = Variant(scenario, first_index=self.battle_counts.get(candidate, 0))
        for played_count in sorted({variant.first_index for variant in variants.values()}):
            group = {key: variant for key, variant in variants.items() if variant.first_index == played_count}
            experiment = run_experiment(
                self._session, group.values(), count - played_count, (), seed=self._session.selection_seed
            )
            for candidate, result in zip(group, experiment.variants, strict=True):
                self._histograms[candidate] = (
                    self._histograms[candidate] + result.histograms if played_count else result.histograms
                )
                self.estimates[candidate] = self.estimate_metric(candidate, self._metric)
                self.battle_counts[candidate] = count


def _compute_min_distance(estimate: Estimate, target: float) -> float:
    """Return the smallest distance from `target` to the interval of `estimate`."""
    return max(estimate.low - target, target - estimate.high, 0)


def _compute_max_distance(estimate: Estimate, target: float) -> float:
    return max(estimate.high - target, target - estimate.low)
