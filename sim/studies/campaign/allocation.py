"""Best allocation of each hero's new Mystery uses, selected and evaluated on separate campaigns."""

from collections.abc import Sequence

import pandas as pd

from sim.content import Scenario
from sim.content.overrides.syntax import quote_key
from sim.experiments.ablations import continue_after_defeat, count_battles_per_day
from sim.experiments.experiment import run_experiment
from sim.experiments.session import Session
from sim.results.result import AS_WRITTEN
from sim.studies.campaign.marginal_value import (
    FEW_VARIANTS_BATTLES,
    WIN_COUNTS,
    compute_variant_campaign_count,
)
from sim.studies.campaign.rows import AllocationRow, MysteryValueRow

TOP_MYSTERY_COUNT = 2  # each of a hero's most valuable Mysteries is tried as the top priority
STRATEGIES = ("spread", "most_used")
PARTY_KEY = ""  # hero name that stands for the whole party

GrowthStrategy = str | list[str]


def measure_allocation(
    session: Session, scenario: Scenario, mystery_values: Sequence[MysteryValueRow], count: int
) -> pd.DataFrame | None:
    """Return the `placing` table of `CampaignResult`, or None if no hero has an alternative allocation."""
    ranked = sorted(mystery_values, key=lambda row: (row.growth.value, row.spent.value), reverse=True)
    heroes = dict.fromkeys(row.hero for row in mystery_values)
    orders = {hero: [row.mystery for row in ranked if row.hero == hero] for hero in heroes}
    options = [
        (hero, growth)
        for hero, order in orders.items()
        if len(order) > 1
        for growth in _list_candidate_strategies(order)
        if growth != scenario.party[hero].growth
    ]
    if not options or not scenario.rules.uses_per_win:
        return None
    scenario = continue_after_defeat(scenario)
    best = _select_best_strategies(
        session, scenario, options, compute_variant_campaign_count(scenario, count)
    )
    changed = {hero: growth for hero, growth in best.items() if growth != AS_WRITTEN}
    plans = {hero: {hero: changed[hero]} if hero in changed else {} for hero in best}
    plans |= {PARTY_KEY: changed} if len(changed) > 1 else {}
    count = compute_variant_campaign_count(scenario, count, FEW_VARIANTS_BATTLES)
    arms = [scenario, *(_apply_growth_plan(scenario, plan) for plan in plans.values())]
    experiment = run_experiment(session, arms, count, spec=WIN_COUNTS)
    battle_count = sum(count_battles_per_day(scenario))
    rows = []
    for index, hero in enumerate(plans, 1):
        growth = best.get(hero, "")
        strategy, order = (growth, [""]) if isinstance(growth, str) else ("order", growth)
        rows.append(
            AllocationRow(
                hero=hero,
                growth=strategy,
                first=order[0],
                order=", ".join(order),
                count=count,
                gain=experiment.estimate_win_rate_delta(index),
                wins_gain=experiment.differences[index].estimate_fraction("wins", battle_count),
            )
        )
    return AllocationRow.to_table(rows)


def _list_candidate_strategies(order: list[str]) -> list[GrowthStrategy]:
    priority_orders = (
        [first, *(name for name in order if name != first)] for first in order[:TOP_MYSTERY_COUNT]
    )
    return [*priority_orders, *STRATEGIES]


def _apply_growth_plan(scenario: Scenario, plan: dict[str, GrowthStrategy]) -> Scenario:
    overrides = {f"party.{quote_key(hero)}.growth": growth for hero, growth in plan.items()}
    return scenario.set(overrides) if overrides else scenario


def _select_best_strategies(
    session: Session, scenario: Scenario, options: list[tuple[str, GrowthStrategy]], count: int
) -> dict[str, GrowthStrategy]:
    """Return each hero's option with the most wins while the other heroes are unchanged.

    Ties with the baseline go to `AS_WRITTEN`.
    """
    arms = [scenario, *(_apply_growth_plan(scenario, {hero: growth}) for hero, growth in options)]
    experiment = run_experiment(session, arms, count, [], WIN_COUNTS, seed=session.selection_seed)
    baseline_wins, *wins = (played.histograms.get_histogram("wins").total for played in experiment.variants)
    best: dict[str, tuple[int, GrowthStrategy]] = {hero: (baseline_wins, AS_WRITTEN) for hero, _ in options}
    for (hero, growth), win_count in zip(options, wins, strict=True):
        if win_count > best[hero][0]:
            best[hero] = win_count, growth
    return {hero: growth for hero, (_, growth) in best.items()}
