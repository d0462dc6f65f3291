"""Group-sequential test of each encounter's win rate against its target and its old version."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from sim.compiler import compile_scenario
from sim.compiler.feature_indices import get_training_budget
from sim.content import Scenario
from sim.content.models.targets import TargetWinRate
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import AbilityUsage, compute_usage
from sim.diagnostics.ineffective_overrides import compute_effective_digest
from sim.experiments.encounter_counts import compute_encounter_cross_products
from sim.experiments.experiment import run_experiment
from sim.experiments.metrics import CollectionSpec, extract_encounter_samples
from sim.experiments.session import Session
from sim.experiments.timeouts import TimeoutMargins
from sim.experiments.variant import Variant, VariantResult
from sim.runner.counters import Counters
from sim.statistics import multiple_comparisons
from sim.statistics.clustered_proportions import ClusteredProportions
from sim.statistics.confidence_intervals import EXACTLY_ZERO, NAN_ESTIMATE, Estimate

EQUIVALENCE_MARGIN = 0.03  # sampling stops once the win-rate change is known to be within this margin
TRAINING_NOISE_MARGIN = 0.02  # variation between trainings; smaller changes are not reported
ROUNDING_ERROR = 1e-9
OLD_VERSION_NAME = "--against"  # in cautions
BLOCK_SIZE = 8_000  # battles whose samples are held in memory at once

Verdict = Literal["no_target", "within", "too_hard", "too_easy", "unclear"]
ChangeVerdict = Literal["new", "same", "steady", "harder", "easier", "unclear"]  # same: equivalent scenarios


@dataclass(frozen=True)
class EncounterEstimate:
    """Current estimates for one encounter. They are unknown if no campaign reached it.

    Attributes:
        name: Encounter name.
        target: Target win-rate range, if the encounter has one.
        battles: Number of battles sampled.
        win: Win rate in the new version.
        timeout: Proportion of its battles that timed out.
        before: Win rate in the old version.
        change: `win` minus `before`, with an interval that holds for any outcome of the timeouts.
        moved: Classification of `change`.
        is_change_undecided: Whether timeouts rather than sampling error keep `moved` unclear.
    """

    name: str
    target: TargetWinRate | None
    battles: int
    win: Estimate
    timeout: Estimate
    before: Estimate
    change: Estimate
    moved: ChangeVerdict
    is_change_undecided: bool = False

    @property
    def verdict(self) -> Verdict:
        """Position of the win rate relative to `target`, whether timeouts count as losses or as wins."""
        return self._classify_win_rate(self.win.low, self.win.high + self.timeout.high)

    @property
    def is_verdict_undecided(self) -> bool:
        """Whether timeouts keep `verdict` unclear for any number of battles."""
        low, high = self.win.high, self.win.low + self.timeout.low  # the final interval contains these
        return low < high and self._classify_win_rate(low, high) == "unclear"

    @property
    def is_undecided(self) -> bool:
        """Whether timeouts, rather than too few battles, appear to be why a verdict is unclear."""
        observed = self._classify_win_rate(self.win.value, self.win.value + self.timeout.value)
        return self.is_change_undecided or (self.timeout.value > 0 and observed == self.verdict == "unclear")

    @property
    def needs_more_battles(self) -> bool:
        return (self.verdict == "unclear" and not self.is_verdict_undecided) or (
            self.moved == "unclear" and not self.is_change_undecided
        )

    def _classify_win_rate(self, low: float, high: float) -> Verdict:
        if self.target is None:
            return "no_target"
        target_min, target_max = self.target
        if high < target_min:
            return "too_hard"
        if low > target_max:
            return "too_easy"
        return "within" if target_min <= low and min(high, 1) <= target_max else "unclear"


class AuditCase:
    """Accumulates samples of one encounter or campaign, paired with its old version if that differs."""

    def __init__(self, new: Scenario, old: Scenario | None, name: str = "") -> None:
        """Pair `new` with `old`. `name` labels a single encounter and is empty for a campaign."""
        self.new, self.old, self.name = new, old, name
        is_different = (
            old
            and old.digest != new.digest
            and compute_effective_digest(old) != compute_effective_digest(new)
        )
        self.versions = [old, new] if old and is_different else [new]
        self.edited_abilities = ability_diff.find_differing_abilities(self.versions)
        self.encounters = {name: next(iter(new.encounters.values()))} if name else dict(new.encounters)
        self.old_names = () if old is None else (name,) if name else tuple(old.encounters)
        self.names = tuple(dict.fromkeys((*self.encounters, *self.old_names)))
        self.run_count = 0
        self._timeout_counts: list[Counter[str]] = [Counter() for _ in self.versions]
        self._cross_products = np.zeros((len(self.names), 5, 5))
        self._counters: list[Counters] = []

    @property
    def interval_count(self) -> int:
        """Number of intervals per interim analysis: three per encounter when paired, otherwise one."""
        return len(self.encounters) * (3 if len(self.versions) > 1 else 1)

    def add_block(self, results: Sequence[VariantResult]) -> None:
        """Accumulate one block of runs; `results` has one entry per version, over the same run indices."""
        samples = [
            {name: result.aggregate.concatenate_samples(name) for name in ("won", "fought")}
            for result in results
        ]
        self._cross_products += compute_encounter_cross_products(samples[0], samples[-1])
        self.run_count += results[-1].count
        for counts, result in zip(self._timeout_counts, results, strict=True):
            counts.update({self.name or name: count for name, count in result.timeout_counts.items()})
        counters = [result.counters for result in results]
        self._counters = list(map(Counters.__add__, self._counters, counters, strict=False)) or counters

    def get_usage(self, version_index: int) -> AbilityUsage:
        """Return ability usage in the old version (`version_index` 0) or the new one (-1)."""
        return compute_usage(compile_scenario(self.versions[version_index]), self._counters[version_index])

    def iter_estimates(self, comparison_count: int) -> Iterator[EncounterEstimate]:
        """Yield each encounter's estimates, with intervals corrected for `comparison_count` comparisons."""
        for (name, encounter), cross_products in zip(
            self.encounters.items(), self._cross_products, strict=False
        ):
            ratios = ClusteredProportions(cross_products)
            win = ratios.estimate_proportion(1, comparison_count)
            old_timeout, timeout = (
                self._estimate_timeout_rate(name, ratios, side, comparison_count) for side in (0, 1)
            )
            make_estimate = partial(
                EncounterEstimate, name, encounter.target, ratios.count_trials(1), win, timeout
            )
            if name not in self.old_names:
                yield make_estimate(NAN_ESTIMATE, NAN_ESTIMATE, "new")
            elif len(self.versions) == 1:
                yield make_estimate(win, EXACTLY_ZERO, "same")
            else:
                difference = ratios.estimate_difference(comparison_count)
                margins = TimeoutMargins(old_timeout.value, timeout.value)
                change = margins.widen(difference)
                observed = margins.widen(
                    Estimate(change.value, change.value - ROUNDING_ERROR, change.value + ROUNDING_ERROR)
                )
                exceeds_noise = old_timeout.low + timeout.low > difference.high - difference.low
                yield make_estimate(
                    ratios.estimate_proportion(0, comparison_count),
                    change,
                    self._classify_change(change),
                    exceeds_noise and self._classify_change(observed) == "unclear",
                )

    def _estimate_timeout_rate(
        self, name: str, ratios: ClusteredProportions, side: int, comparison_count: int
    ) -> Estimate:
        """Estimate the timeout rate of encounter `name` in the old (`side` 0) or the new version (1)."""
        if not (timeout_count := self._timeout_counts[-side][name]):
            return EXACTLY_ZERO
        return multiple_comparisons.compute_clopper_pearson_interval(
            timeout_count, ratios.count_trials(side), comparison_count
        )

    def _classify_change(self, change: Estimate) -> ChangeVerdict:
        noise_margin = TRAINING_NOISE_MARGIN if any(map(get_training_budget, self.versions)) else 0
        if change.high < -noise_margin:
            return "harder"
        if change.low > noise_margin:
            return "easier"
        return (
            "steady" if change.low >= -EQUIVALENCE_MARGIN and change.high <= EQUIVALENCE_MARGIN else "unclear"
        )


def run_sequential_test(
    session: Session, cases: Sequence[AuditCase], max_count: int
) -> list[EncounterEstimate]:
    """Sample each case until its verdicts are conclusive or depend on timeouts, up to `max_count` runs.

    Intervals are corrected for every encounter at every interim analysis, so early stopping is valid.
    """
    interim_sizes = multiple_comparisons.list_checkpoints(max_count)
    comparison_count = len(interim_sizes) * sum(case.interval_count for case in cases)
    variants = {
        case: [
            Variant(scenario, name="" if scenario is case.new else OLD_VERSION_NAME)
            for scenario in case.versions
        ]
        for case in cases
    }
    encounter_names = tuple(dict.fromkeys(name for case in cases for name in case.names))
    spec = CollectionSpec(partial(extract_encounter_samples, encounter_names), keep_samples=True)
    completed_count = 0
    for interim_size in interim_sizes:
        for first_index in range(completed_count, interim_size, BLOCK_SIZE):
            count = min(BLOCK_SIZE, interim_size - first_index)
            block = [variant.start_at(first_index) for versions in variants.values() for variant in versions]
            played = iter(run_experiment(session, block, count, (), spec).variants)
            for case, versions in variants.items():
                case.add_block([next(played) for _ in versions])
        variants = {
            case: versions
            for case, versions in variants.items()
            if any(estimate.needs_more_battles for estimate in case.iter_estimates(comparison_count))
        }
        completed_count = interim_size
    return [estimate for case in cases for estimate in case.iter_estimates(comparison_count)]
