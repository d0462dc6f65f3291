"""Record the variants whose battles time out, and treat those battles as undecided in estimates."""

from collections.abc import Iterable
from dataclasses import replace
from textwrap import shorten
from typing import NamedTuple

from sim.content import Scenario
from sim.diagnostics.ineffective_overrides import list_overrides
from sim.results.result import Timeouts
from sim.statistics.confidence_intervals import DIFFERENCE_RANGE, Estimate, ValueRange

TIMEOUT_RATE_THRESHOLD = 0.01
MAX_LISTED_VARIANTS = 3  # per encounter
MAX_LABEL_LENGTH = 120


class TimeoutMargins(NamedTuple):
    """How much lower and higher a value would be if the timed-out battles had the most extreme outcomes."""

    below: float = 0.0
    above: float = 0.0

    @classmethod
    def from_weights(cls, weighted_rates: Iterable[tuple[float, float]]) -> TimeoutMargins:
        """Return the margins of a weighted sum of win rates, from each term's (weight, timeout rate)."""
        terms = [weight * rate for weight, rate in weighted_rates]
        return cls(-sum(term for term in terms if term < 0), sum(term for term in terms if term > 0))

    def compute_min_magnitude(self, value: float) -> float:
        """Return the smallest magnitude that `value` has for any outcome of the timed-out battles."""
        return max(value - self.below, -value - self.above, 0.0)

    def widen(self, estimate: Estimate, value_range: ValueRange = DIFFERENCE_RANGE) -> Estimate:
        """Return `estimate` with an interval that holds for any outcome of the timed-out battles."""
        return replace(estimate, low=estimate.low - self.below, high=estimate.high + self.above).clip(
            value_range
        )


class TimeoutLog:
    """The timeout rate of each variant and encounter in which timeouts were too frequent."""

    def __init__(self) -> None:
        self._rates: dict[str, dict[tuple[str, ...], float]] = {}  # by encounter, then derivation

    def add(self, scenario: Scenario, rates: dict[str, float], label: str = "") -> None:
        """Record the `rates` of `scenario` by encounter. `label` replaces the description of `scenario`."""
        for encounter, rate in rates.items():
            derivation = (label,) if label else _describe_derivation(scenario)
            by_variant = self._rates.setdefault(encounter, {})
            by_variant[derivation] = max(rate, by_variant.get(derivation, 0))

    def drain(self, scenario: Scenario) -> tuple[Timeouts, ...]:
        """Return and clear the records. Each variant is named by how it differs from `scenario`."""
        base_steps = set(_describe_derivation(scenario)) if self._rates else set()
        records = tuple(
            summarize_timeouts(
                encounter,
                (
                    (", ".join(step for step in derivation if step not in base_steps), rate)
                    for derivation, rate in by_variant.items()
                ),
            )
            for encounter, by_variant in self._rates.items()
        )
        self._rates = {}
        return records


def summarize_timeouts(encounter: str, rates: Iterable[tuple[str, float]]) -> Timeouts:
    """Build the record of `encounter` from (variant, timeout rate) pairs: "" first, then by falling rate."""
    variants = dict.fromkeys(label for label, _ in sorted(rates, key=lambda pair: (pair[0] != "", -pair[1])))
    listed = [shorten(label, MAX_LABEL_LENGTH, placeholder=" …") for label in variants]
    return Timeouts(encounter, tuple(listed[:MAX_LISTED_VARIANTS]), len(variants))


def _describe_derivation(scenario: Scenario) -> tuple[str, ...]:
    """Return the name of the file that `scenario` came from, the policy given to it and its overrides."""
    policies = [f"policy={step.argument}" for step in scenario.steps if step.method == "with_policy"]
    overrides = sorted(list_overrides(scenario), key=lambda override: override.value is None)
    return (scenario.written.name, *policies[-1:], *map(str, overrides))
