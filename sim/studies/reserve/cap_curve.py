"""Win rate as a function of the reserve cap, and the smallest cap that retains most of the gain."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from sim.content import Scenario
from sim.experiments import policy_variants
from sim.experiments.encounter_win_rates import compute_win_rates
from sim.experiments.experiment import run_experiment, run_variant
from sim.experiments.metrics import CollectionSpec
from sim.experiments.policy_variants import TrainingSummary
from sim.experiments.session import Session
from sim.statistics.confidence_intervals import Estimate, estimate_paired_ratio
from sim.studies.reserve.decomposition import CapPair
from sim.studies.reserve.hp_equivalent import HpEquivalent
from sim.studies.reserve.policy_selection import PolicySelection
from sim.studies.reserve.rows import CapRow, TrialRow
from sim.studies.run.study import extract_battle_samples

SUFFICIENT_GAIN_FRACTION = 0.9


@dataclass(frozen=True, kw_only=True)
class ReserveValue:
    """Value of the reserve to one type of player.

    Attributes:
        battles: Number of battles or campaigns at each cap.
        policies: Candidate policies, of which the best was used.
        without: Win rate at the low cap.
        win: Win rate at the studied cap.
        gain: `win` minus `without`.
        fights: Win rate at the studied cap by encounter; the key "" holds `win`.
        without_invented: The gain for a party without the techniques whose source is "invented".
        margin: The gain expressed in foe HP; set only with `full=True`.
        schooling: Training summary; set only for trained players.
    """

    battles: int
    policies: tuple[str, ...]
    without: Estimate
    win: Estimate
    gain: Estimate
    fights: dict[str, Estimate]
    without_invented: Estimate | None = None
    margin: HpEquivalent | None = None
    schooling: TrainingSummary | None = None


@dataclass(frozen=True, kw_only=True)
class SufficientCap:
    """The smallest cap that retained `SUFFICIENT_GAIN_FRACTION` of the best gain during the search.

    Attributes:
        cap: The sufficient cap.
        best_cap: The cap with the highest win rate among those tried.
        kept: Fraction of the gain of `best_cap` that `cap` retains on held-out battles; None if that
            gain did not replicate.
    """

    cap: int
    best_cap: int
    kept: Estimate | None


def set_reserve_cap(scenario: Scenario, cap: int) -> Scenario:
    return scenario.set({"rules.reserve_cap": cap})


def get_low_cap(caps: list[int], studied_cap: int) -> int:
    """Return the baseline for `studied_cap`: the first of `caps`, or the lowest if it is itself the first."""
    return caps[0] if caps[0] != studied_cap else min(caps)


class CapCurve:
    """Paired runs of the best policy at each reserve cap."""

    def __init__(
        self,
        session: Session,
        best: Mapping[int, PolicySelection],
        studied_cap: int,
        count: int,
        training_count: int,
    ) -> None:
        self.best, self.caps = best, list(best)
        self.low_cap, self.studied_cap = get_low_cap(self.caps, studied_cap), studied_cap
        self._session, self._count, self._training_count = session, count, training_count
        cap_pairs = [(cap, self.caps[0]) for cap in self.caps] + [
            (studied_cap, self.low_cap),
            (max(best), studied_cap),
        ]
        contrasts = [
            {self.get_index(to_cap): 1, self.get_index(from_cap): -1} if to_cap != from_cap else {}
            for to_cap, from_cap in cap_pairs
        ]
        arms = [choice.scenario for choice in best.values()]
        self.experiment = run_experiment(
            session,
            arms,
            count,
            contrasts,
            CollectionSpec(extract_battle_samples),
            training_runs=training_count,
        )

    def get_index(self, cap: int) -> int:
        return self.caps.index(cap)

    @property
    def table(self) -> pd.DataFrame:
        variants, gain = self.experiment.variants, self.experiment.estimate_win_rate_delta
        return CapRow.to_table(
            CapRow(cap=cap, policy=choice.policy, win=variants[index].win, gain=gain(index))
            for index, (cap, choice) in enumerate(self.best.items())
        )

    @property
    def selection_table(self) -> pd.DataFrame:
        """Win rate of every candidate policy at each cap, on the battles used for selection."""
        return TrialRow.to_table(
            TrialRow(cap=cap, policy=policy, win=win)
            for cap, choice in self.best.items()
            for policy, win in choice.win_rates.items()
        )

    @property
    def gain_above_studied_cap(self) -> Estimate | None:
        """Gain of the highest cap over the studied cap; None if they are the same."""
        return (
            self.experiment.estimate_win_rate_delta(len(self.caps) + 1)
            if max(self.caps) > self.studied_cap
            else None
        )

    @property
    def is_trained(self) -> bool:
        return all(
            policy_variants.is_party_trained(self.best[cap].scenario)
            for cap in (self.low_cap, self.studied_cap)
        )

    def build_cap_pair(self, scenario: Scenario) -> CapPair:
        low, high = self.low_cap, self.studied_cap
        return CapPair(
            set_reserve_cap(scenario, low), set_reserve_cap(scenario, high), self.best[low], self.best[high]
        )

    def estimate_value(self) -> ReserveValue:
        """Estimate the win rates at the low and the studied cap, and the paired gain between them."""
        low, high = self.best[self.low_cap], self.best[self.studied_cap]
        scenarios, training_count = [low.scenario, high.scenario], min(self._training_count, self._count)
        return ReserveValue(
            battles=self._count,
            policies=tuple(high.win_rates) or (high.policy,),
            without=self.experiment.variants[self.get_index(self.low_cap)].win,
            win=self.experiment.variants[self.get_index(self.studied_cap)].win,
            gain=self.experiment.estimate_win_rate_delta(len(self.caps)),
            fights=compute_win_rates(self.experiment.variants[self.get_index(self.studied_cap)]),
            schooling=policy_variants.summarize_training(self._session, scenarios, training_count)
            if self.is_trained
            else None,
        )

    def find_sufficient_cap(self, *, bisect: bool) -> SufficientCap | None:
        """Find the smallest cap that retains `SUFFICIENT_GAIN_FRACTION` of the best gain.

        With `bisect`, integer caps between the measured ones are searched too. Returns None unless the first
        cap is 0, at least two more were tried, and the best has a significant gain.
        """
        win_rates = {
            cap: self.experiment.variants[self.get_index(cap)].win.value for cap in sorted(self.caps)
        }
        best_cap = max(win_rates, key=win_rates.__getitem__)
        if (
            self.caps[0]
            or len(win_rates) < 3
            or self.experiment.estimate_win_rate_delta(self.get_index(best_cap)).low <= 0
        ):
            return None
        required_win_rate = win_rates[0] + SUFFICIENT_GAIN_FRACTION * (win_rates[best_cap] - win_rates[0])
        sufficient_cap = min(cap for cap, win in win_rates.items() if win >= required_win_rate)
        insufficient_cap, sufficient_scenario = (
            max(cap for cap in win_rates if cap < sufficient_cap),
            self.best[sufficient_cap].scenario,
        )
        while bisect and sufficient_cap - insufficient_cap > 1:
            middle_cap = (insufficient_cap + sufficient_cap) // 2
            candidate = set_reserve_cap(sufficient_scenario, middle_cap)
            if run_variant(self._session, candidate, self._count).win.value >= required_win_rate:
                sufficient_cap, sufficient_scenario = middle_cap, candidate
            else:
                insufficient_cap = middle_cap
        return SufficientCap(
            cap=sufficient_cap,
            best_cap=best_cap,
            kept=self._estimate_retained_fraction(sufficient_scenario, self.best[best_cap].scenario),
        )

    def _estimate_retained_fraction(
        self, sufficient_scenario: Scenario, best_scenario: Scenario
    ) -> Estimate | None:
        """Estimate the gain of `sufficient_scenario` over that of `best_scenario`, on held-out battles."""
        arms, seed = (
            [self.best[0].scenario, sufficient_scenario, best_scenario],
            self._session.derive_seed("confirming"),
        )
        contrasts = [{1: 1, 0: -1}, {2: 1, 0: -1}, {1: 1, 2: -1}]
        experiment = run_experiment(
            self._session, arms, self._count, contrasts, seed=seed, training_runs=self._training_count
        )
        return estimate_paired_ratio(
            experiment.estimate_win_rate_delta(0),
            experiment.estimate_win_rate_delta(1),
            experiment.estimate_win_rate_delta(2),
        )
