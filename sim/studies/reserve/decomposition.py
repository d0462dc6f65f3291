"""Decomposition of the reserve's value: the techniques it pays for, and the unarmed attacks it displaces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from sim import limits
from sim.compiler import compile_scenario
from sim.content import Scenario
from sim.content.overrides.syntax import quote_key
from sim.content.queries import get_final_heroes, iter_equipment
from sim.diagnostics.ability_usage import USED, AbilityUsage
from sim.experiments.ablations import get_time_techniques_by_hero, remove_techniques
from sim.experiments.experiment import run_experiment
from sim.experiments.session import Session
from sim.results.result import AbilityKey
from sim.statistics.confidence_intervals import Estimate, estimate_paired_ratio
from sim.studies.reserve.policy_selection import PolicySelection, select_best_policies
from sim.studies.reserve.rows import AffordabilityRow, TechniqueCost


@dataclass(frozen=True)
class CapPair:
    """The scenario at the low cap and at the studied cap, with the best policy at each."""

    low: Scenario
    high: Scenario
    best_low: PolicySelection
    best_high: PolicySelection


@dataclass(frozen=True, kw_only=True)
class PunchComparison:
    """Value of spare AP when restricted to one use: banking or punching (unarmed attacks).

    Attributes:
        wasted: Win rate when spare AP can be neither banked nor spent on a punch.
        punched: Gain over `wasted` from punching only.
        banked: Gain over `wasted` from banking only.
        advantage: `banked - punched`.
        ratio: `banked / punched`; None unless `punched` is significantly positive.
    """

    wasted: Estimate
    punched: Estimate
    banked: Estimate
    advantage: Estimate
    ratio: Estimate | None


def compute_selection_count(count: int) -> int:
    """Return the number of runs for policy selection in a measurement of `count` runs."""
    return max(min(count, 500), count // 4)


def build_affordability_table(cap_pair: CapPair, low_cap_usage: AbilityUsage) -> pd.DataFrame:
    """Tabulate each hero's Time techniques and which of the two caps makes them affordable.

    Affordability follows from the AP per turn (0 for a reaction), unless `low_cap_usage` shows that the
    technique was used at the low cap.
    """
    rows = []
    for row in iter_technique_costs(cap_pair.high):
        is_used = low_cap_usage.get(AbilityKey("party", row.hero, row.technique, "technique")) == USED
        is_affordable_at_low = is_used or row.least_cap <= cap_pair.low.rules.reserve_cap
        is_affordable_at_high = row.least_cap <= cap_pair.high.rules.reserve_cap
        payable = "anyway" if is_affordable_at_low else "by_reserve" if is_affordable_at_high else "never"
        rows.append(AffordabilityRow(**vars(row), payable=payable))
    return AffordabilityRow.to_table(rows)


def iter_technique_costs(scenario: Scenario) -> Iterator[TechniqueCost]:
    """Yield a row for each hero's Time technique: its cost, the AP per turn and the minimum cap needed."""
    compiled = compile_scenario(scenario)
    abilities = zip(compiled.names.abilities, compiled.sections["abilities"]["cost"].tolist(), strict=True)
    costs = {
        (*ability.owner, ability.name): cost for ability, cost in abilities if ability.origin == "technique"
    }
    for name, techniques in get_time_techniques_by_hero(scenario).items():
        hero = get_final_heroes(scenario)[name]
        equipped = [
            piece for _, item, piece in iter_equipment(scenario, hero) if item in (hero.weapon, *hero.gear)
        ]
        speed = max(0, hero.speed + sum(piece.bonus.speed for piece in equipped if piece.bonus))
        for technique in techniques:
            definition, cost = scenario.library.techniques[technique], costs["party", name, technique]
            available_ap = 0 if definition.when else speed
            yield TechniqueCost(
                hero=name,
                technique=technique,
                source=definition.source or "",
                cost=cost,
                in_hand=available_ap,
                least_cap=max(0, cost - available_ap),
            )


def list_invented_techniques(scenario: Scenario) -> list[str]:
    """Return the party's Time techniques whose `source` is "invented", that is, not from a published book."""
    party_techniques = dict.fromkeys(
        name for techniques in get_time_techniques_by_hero(scenario).values() for name in techniques
    )
    return [name for name in party_techniques if scenario.library.techniques[name].source == "invented"]


def remove_invented_techniques(scenario: Scenario) -> Scenario:
    return remove_techniques(
        scenario, list_invented_techniques(scenario), get_time_techniques_by_hero(scenario)
    )


def measure_trained_gain_without_invented(
    session: Session, cap_pair: CapPair, affordability: pd.DataFrame, count: int, training_count: int
) -> Estimate:
    """Measure the reserve's gain without invented techniques, for the trained policies in `cap_pair`.

    The low-cap training is reused if no invented technique is affordable at that cap.
    """
    low, high = cap_pair.best_low.scenario, cap_pair.best_high.scenario
    invented_rows = affordability[affordability["source"] == "invented"]
    if low.rules.reserve_cap or (invented_rows["payable"] == "anyway").any():
        low = remove_invented_techniques(low)
    return run_experiment(
        session, [low, remove_invented_techniques(high)], count, training_runs=training_count
    ).estimate_win_rate_delta(1)


def measure_gain_without_invented(
    session: Session, cap_pair: CapPair, policies: Sequence[str], count: int
) -> Estimate:
    """Measure the reserve's gain without invented techniques, selecting the best of `policies` again."""
    variants = [remove_invented_techniques(cap_pair.low), remove_invented_techniques(cap_pair.high)]
    choices = select_best_policies(session, variants, policies, compute_selection_count(count))
    return run_experiment(session, [choice.scenario for choice in choices], count).estimate_win_rate_delta(1)


def compare_banking_with_punching(
    session: Session, cap_pair: CapPair, policies: Sequence[str], count: int
) -> PunchComparison:
    """Measure the gains from only banking and from only punching with spare AP."""
    # An unaffordable AP cost disables punching with AP; a punch can still be paid with the CA.
    overrides = {
        f"party.{quote_key(name)}.unarmed.cost": limits.NUMBER
        for name in get_time_techniques_by_hero(cap_pair.high)
    }
    variants = [cap_pair.low.set(overrides), cap_pair.high.set(overrides)]
    wasting, banking = select_best_policies(session, variants, policies, compute_selection_count(count))
    arms = [wasting.scenario, cap_pair.best_low.scenario, banking.scenario]
    experiment = run_experiment(session, arms, count, [{1: 1, 0: -1}, {2: 1, 0: -1}, {2: 1, 1: -1}])
    punched, banked, advantage = (experiment.estimate_win_rate_delta(index) for index in range(3))
    return PunchComparison(
        wasted=experiment.variants[0].win,
        punched=punched,
        banked=banked,
        advantage=advantage,
        ratio=estimate_paired_ratio(banked, punched, advantage) if punched.low > 0 else None,
    )
