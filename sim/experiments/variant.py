"""The input and the output of an experiment for one version of a scenario."""

from collections.abc import Hashable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from sim.compiler import CompiledScenario, compile_scenario
from sim.content import Scenario
from sim.content.models.kinds import DEFAULT_ENCOUNTER_NAME
from sim.diagnostics.ability_usage import AbilityUsage, compute_usage
from sim.errors import InputError
from sim.experiments.ablations import count_battles_per_day
from sim.experiments.counter_rows import EncounterCountRow
from sim.experiments.metrics import RunAggregate, estimate_all_metrics, estimate_metric
from sim.experiments.timeouts import TIMEOUT_RATE_THRESHOLD
from sim.layout.context import EncounterCounters
from sim.layout.dtypes import build_dtype
from sim.runner.counters import Counters
from sim.runner.python_policy import PythonPolicy
from sim.statistics.clustered_proportions import ClusteredProportions
from sim.statistics.confidence_intervals import Estimate
from sim.statistics.histograms import Histograms

_TIMEOUTS_COLUMN = (build_dtype(EncounterCounters).names or ()).index("timeouts")


@dataclass(eq=False)
class Variant:
    """One version of a scenario to simulate.

    Attributes:
        scenario: The scenario, with the variant's overrides applied.
        label: Identifies the variant at the start of its error messages.
        first_index: The index of its first battle. Variants with equal indices use common random numbers.
        training_scenario: The scenario to train on instead. It may differ only in numeric values.
        python_policies: Functions that control heroes, by hero or party entry.
        name: Identifies the variant in cautions, instead of its overrides.
    """

    scenario: Scenario
    label: str = ""
    first_index: int = 0
    training_scenario: Scenario | None = None
    python_policies: Mapping[str, PythonPolicy] | None = None
    name: str = ""

    @property
    def key(self) -> Hashable:
        """A value that is equal for variants that play the same battles in the same way."""
        training_digest = self.training_scenario and self.training_scenario.digest
        return self.scenario.digest, self.first_index, training_digest, id(self.python_policies)

    @cached_property
    def compiled(self) -> CompiledScenario:
        """The compiled scenario, without trained weights. Raises `InputError` if it exceeds a limit."""
        try:
            return compile_scenario(self.scenario)
        except InputError as error:
            if self.label:
                raise InputError(t"{self.label}: {error}") from error
            raise

    def start_at(self, first_index: int) -> Self:
        """Return a copy with another `first_index`, which shares the compiled scenario."""
        variant = copy(self)
        variant.compiled, variant.first_index = self.compiled, first_index
        return variant


@dataclass(frozen=True)
class VariantResult:
    """The data collected from one variant, and the estimates that follow from it.

    Attributes:
        variant: The variant that was simulated.
        compiled: The compiled scenario that the engine played.
        count: The number of battles or campaigns.
        aggregate: The data that the experiment's `CollectionSpec` requested.
    """

    variant: Variant
    compiled: CompiledScenario
    count: int
    aggregate: RunAggregate

    @property
    def scenario(self) -> Scenario:
        return self.variant.scenario

    @property
    def histograms(self) -> Histograms:
        return self.aggregate.histograms

    @property
    def counters(self) -> Counters:
        return self.aggregate.counters

    @property
    def win(self) -> Estimate:
        """The win rate. A campaign is won if it has no defeat."""
        return self.estimate_metric("win")

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        """The estimate of each metric in `METRIC_NAMES`."""
        return estimate_all_metrics(self.histograms)

    @cached_property
    def encounters(self) -> tuple[EncounterCountRow, ...]:
        """The outcome of each encounter as the campaign meets it, with each campaign as one cluster."""
        totals = map(ClusteredProportions, self.aggregate.encounter_products)
        return tuple(
            EncounterCountRow(
                encounter=name,
                fought=total.count_trials(0),
                won=total.count_successes(0),
                win=total.estimate_proportion(0),
            )
            for name, total in zip(self.compiled.names.encounters, totals, strict=True)
        )

    @property
    def timeout_rate(self) -> float:
        """The proportion of battles that timed out, or of campaigns that a timeout kept from being won."""
        return self.aggregate.timeout_count / self.count

    @property
    def undecided_battle_count(self) -> float:
        """The mean number of battles per campaign that timed out, or that a timeout may have cut off."""
        if self.scenario.campaign and self.scenario.campaign.on_defeat == "end":
            return self.timeout_rate * sum(count_battles_per_day(self.scenario))
        return sum(self.timeout_counts.values()) / self.count

    @property
    def timeout_counts(self) -> dict[str, int]:
        """The number of battles that timed out, by encounter."""
        counts = self.counters.encounters[:, _TIMEOUTS_COLUMN].tolist()
        return dict(zip(self.compiled.names.encounters, counts, strict=True))

    def find_frequent_timeouts(self) -> dict[str, float]:
        """Return the timeout rate per battle of each encounter that needs a caution; "" is a single battle.

        It needs one if its own rate exceeds the threshold, or if it adds to a `timeout_rate` that does.
        """
        counts = self.timeout_counts
        if not any(counts.values()):
            return {}
        threshold = 0 if self.timeout_rate > TIMEOUT_RATE_THRESHOLD else TIMEOUT_RATE_THRESHOLD
        names = {DEFAULT_ENCOUNTER_NAME: self.scenario.picked}
        rates = {row.encounter: counts[row.encounter] / max(1, row.fought) for row in self.encounters}
        return {
            "" if (name := names.get(key, key)) == DEFAULT_ENCOUNTER_NAME else name: rate
            for key, rate in rates.items()
            if rate > threshold
        }

    @cached_property
    def usage(self) -> AbilityUsage:
        """The usage status of each ability."""
        return compute_usage(self.compiled, self.counters)

    def estimate_metric(self, metric: str) -> Estimate:
        return estimate_metric(self.histograms, metric)
