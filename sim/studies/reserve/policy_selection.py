"""Select the best of several policies for each variant of a scenario."""

from collections.abc import Sequence
from dataclasses import dataclass

from sim.content import Scenario
from sim.experiments import policy_variants
from sim.experiments.session import Session
from sim.experiments.successive_halving import SuccessiveHalving
from sim.results.result import AS_WRITTEN
from sim.statistics.confidence_intervals import Estimate

MIN_SCREENING_BATTLES = 50  # played before any policy is eliminated


@dataclass(frozen=True)
class PolicySelection:
    """The best policy found for one variant."""

    policy: str
    scenario: Scenario  # the variant with `policy` applied
    win_rates: dict[str, Estimate]  # by policy, on the selection battles


def apply_party_policy(scenario: Scenario, policy: str) -> Scenario:
    """Return `scenario` with `policy` for the whole party, or unchanged if `policy` is `AS_WRITTEN`."""
    return scenario if policy == AS_WRITTEN else scenario.with_policy(policy)


def select_best_policies(
    session: Session,
    variants: Sequence[Scenario],
    policies: Sequence[str],
    count: int,
    training: float | None = None,
) -> list[PolicySelection]:
    """Return the best of `policies` for each of `variants`, measured on the selection seed.

    Only policies that are not clearly worse after a screening round play all `count` battles. The first one
    listed wins a tie. `training` replaces the budget of trained policies.
    """
    candidates = [
        {
            policy: policy_variants.apply_training_budget(apply_party_policy(variant, policy), training)
            for policy in policies
        }
        for variant in variants
    ]
    search = SuccessiveHalving[Scenario](session, lambda scenario: scenario)

    def filter_contenders(scenario_by_policy: dict[str, Scenario]) -> list[str]:
        best_lower_bound = max(search.estimates[scenario].low for scenario in scenario_by_policy.values())
        return [
            policy
            for policy, scenario in scenario_by_policy.items()
            if search.estimates[scenario].high >= best_lower_bound
        ]

    all_scenarios = (
        scenario for scenario_by_policy in candidates for scenario in scenario_by_policy.values()
    )
    search.play(all_scenarios, min(count, max(MIN_SCREENING_BATTLES, count // 10)))
    finals = [
        (scenario_by_policy, filter_contenders(scenario_by_policy)) for scenario_by_policy in candidates
    ]
    search.play(
        (
            scenario_by_policy[policy]
            for scenario_by_policy, remaining in finals
            if len(remaining) > 1
            for policy in remaining
        ),
        count,
    )
    selections = []
    for scenario_by_policy, remaining in finals:
        win_rates = {policy: search.estimates[scenario] for policy, scenario in scenario_by_policy.items()}
        _, best = max(((win_rates[policy].value, policy) for policy in remaining), key=lambda pair: pair[0])
        selections.append(PolicySelection(best, scenario_by_policy[best], win_rates))
    return selections
