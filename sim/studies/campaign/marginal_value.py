"""Marginal value of each Mystery use, and the value of all uses at the cap.

Growth is disabled in these campaigns, so that each hero has exactly the uses under test. They continue
after a defeat, so that every battle counts.
"""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sim.compiler import CompiledScenario
from sim.content import Scenario
from sim.content.overrides.syntax import quote_key
from sim.content.queries import get_active_heroes, get_final_heroes
from sim.experiments.ablations import (
    continue_after_defeat,
    count_battles_per_day,
    count_campaigns_for,
    get_entry_name,
    remove_mystery_unlocks,
)
from sim.experiments.encounter_win_rates import OVERALL, compute_win_rates
from sim.experiments.experiment import run_experiment
from sim.experiments.metrics import CollectionSpec, extract_outcomes, get_column, get_daily_column
from sim.experiments.session import Session
from sim.runner.chunk import Chunk
from sim.statistics.confidence_intervals import PROPORTION_RANGE
from sim.statistics.histograms import Samples
from sim.studies.campaign.rows import CappedWinRateRow, MarginalUseRow, MysteryValueRow

MIN_CAMPAIGN_BATTLES = 8  # a campaign's days are repeated only until they contain this many battles
MAX_LINEAR_USES = 10  # above this count, and throughout a coarse study, the tested counts double
# Battles per variant for each campaign of the study, when there are many variants and when there are few.
MANY_VARIANTS_BATTLES, FEW_VARIANTS_BATTLES = 2, 5
MIN_CAMPAIGNS = 50


class HeroMystery(NamedTuple):
    """A Mystery of a party entry.

    Attributes:
        hero: Name of the party entry.
        mystery: Name of the Mystery.
        start: Initial daily uses; 0 if it unlocks during the campaign.
    """

    hero: str
    mystery: str
    start: int

    @property
    def path(self) -> str:
        """Override path of the Mystery's daily uses."""
        return f"party.{quote_key(self.hero)}.mysteries.{quote_key(self.mystery)}"


class MarginalValues(NamedTuple):
    """The value of each step in a Mystery's uses, of each Mystery in total, and of all at the cap."""

    steps: list[MarginalUseRow]
    totals: list[MysteryValueRow]
    at_cap: list[CappedWinRateRow]


def list_hero_mysteries(scenario: Scenario, unlocked: set[tuple[str, str]]) -> list[HeroMystery]:
    """Return the heroes' starting Mysteries and the (party entry, Mystery) pairs in `unlocked`."""
    cap = scenario.rules.mystery_cap
    return [
        HeroMystery(name, mystery, min(cap, hero.mysteries.get(mystery, 0)))
        for name, hero in get_active_heroes(scenario).items()
        for mystery in dict.fromkeys(
            (*hero.mysteries, *hero.unlocks, *get_final_heroes(scenario)[name].mysteries)
        )
        if mystery in hero.mysteries or (name, mystery) in unlocked
    ]


def compute_variant_campaign_count(
    scenario: Scenario, count: int, battles_per_campaign: int = MANY_VARIANTS_BATTLES
) -> int:
    """Return the number of campaigns per variant in a study of `count` campaigns."""
    return min(count, count_campaigns_for(scenario, battles_per_campaign * count, MIN_CAMPAIGNS))


def measure_marginal_values(
    session: Session, scenario: Scenario, mysteries: Sequence[HeroMystery], count: int, *, coarse: bool
) -> MarginalValues:
    """Measure the uses of `mysteries` for a study of `count` campaigns; in doubling steps if `coarse`."""
    static_scenario = _disable_growth(scenario)
    cap, campaign_count = scenario.rules.mystery_cap, compute_variant_campaign_count(static_scenario, count)
    levels_by_mystery = {
        hero_mystery: _list_use_levels(hero_mystery.start, cap, coarse) for hero_mystery in mysteries
    }
    arms = [(hero_mystery, level) for hero_mystery, levels in levels_by_mystery.items() for level in levels]
    spans = [
        (hero_mystery, *span)
        for hero_mystery, levels in levels_by_mystery.items()
        for span in pairwise(levels)
    ]
    spans += [
        (hero_mystery, *span)
        for hero_mystery in mysteries
        for span in ((0, 1), (1, cap), (hero_mystery.start, cap))
    ]
    spans = list(dict.fromkeys(spans))
    contrasts = [
        {arms.index((hero_mystery, to_uses)): 1, arms.index((hero_mystery, from_uses)): -1}
        if to_uses > from_uses
        else {}
        for hero_mystery, from_uses, to_uses in spans
    ]
    variants = [
        static_scenario.set({hero_mystery.path: level}) if level != hero_mystery.start else static_scenario
        for hero_mystery, level in arms
    ]
    # These estimates select the allocation of new uses, so they use an independent seed.
    seed, extract_samples = session.derive_seed("uses"), partial(_extract_use_samples, mysteries)
    experiment = run_experiment(
        session, variants, campaign_count, contrasts, CollectionSpec(extract_samples), seed=seed
    )
    differences = dict(zip(spans, experiment.differences, strict=True))
    battles_by_day = count_battles_per_day(static_scenario)
    battle_count, battle_day_count = sum(battles_by_day), sum(map(bool, battles_by_day))

    def build_step_row(hero_mystery: HeroMystery, from_uses: int, to_uses: int) -> MarginalUseRow:
        """Estimate the gain and the spending per added use between `from_uses` and `to_uses`."""
        difference, hero_count = (
            differences[hero_mystery, from_uses, to_uses],
            scenario.party[hero_mystery.hero].count,
        )
        gain = difference.estimate_fraction("wins", battle_count).scaled(1 / (to_uses - from_uses))
        spent = difference.estimate_metric("spent", mysteries.index(hero_mystery)).scaled(
            1 / ((to_uses - from_uses) * battle_day_count * hero_count)
        )
        return MarginalUseRow(
            hero=hero_mystery.hero,
            mystery=hero_mystery.mystery,
            uses=from_uses,
            to=to_uses,
            gain=gain,
            spent=spent.clip(PROPORTION_RANGE),
            count=campaign_count,
        )

    def build_total_row(hero_mystery: HeroMystery) -> MysteryValueRow:
        """Estimate the gains from the first use, the remaining uses, and growth from start to cap."""
        named_spans = {"first": (0, 1), "rest": (1, cap), "growth": (hero_mystery.start, cap)}
        gains = {
            name: differences[hero_mystery, *span].estimate_fraction("wins", battle_count)
            for name, span in named_spans.items()
        }
        spent_at_cap = experiment.variants[arms.index((hero_mystery, cap))].histograms.get_histogram(
            "spent", mysteries.index(hero_mystery)
        )
        return MysteryValueRow(
            hero=hero_mystery.hero,
            mystery=hero_mystery.mystery,
            start=hero_mystery.start,
            count=campaign_count,
            **gains,
            spent=spent_at_cap.estimate_nonnegative_mean().scaled(
                1 / (battle_day_count * scenario.party[hero_mystery.hero].count)
            ),
        )

    at_cap_count = compute_variant_campaign_count(static_scenario, count, FEW_VARIANTS_BATTLES)
    return MarginalValues(
        steps=[
            build_step_row(hero_mystery, *span)
            for hero_mystery, levels in levels_by_mystery.items()
            for span in pairwise(levels)
        ],
        totals=[build_total_row(hero_mystery) for hero_mystery in mysteries],
        at_cap=_measure_at_cap(session, static_scenario, mysteries, at_cap_count),
    )


def _disable_growth(scenario: Scenario) -> Scenario:
    """Return `scenario` without growth, continuing after defeats, with repeats cut to a minimum."""
    assert scenario.campaign is not None
    repeat = scenario.campaign.repeat
    battles_per_repeat = max(1, sum(count_battles_per_day(scenario)) // repeat)
    return continue_after_defeat(remove_mystery_unlocks(scenario)).set(
        {
            "rules.uses_per_win": 0,
            "campaign.repeat": min(repeat, math.ceil(MIN_CAMPAIGN_BATTLES / battles_per_repeat)),
        }
    )


def _list_use_levels(start: int, cap: int, coarse: bool) -> list[int]:
    """Return the daily use counts to test, in ascending order."""
    levels = {0, 1, start, cap, *range(min(cap, 0 if coarse else MAX_LINEAR_USES) + 1)}
    level = 2 if coarse else MAX_LINEAR_USES
    while 2 * level <= cap:
        levels.add(level)
        level *= 2
    return sorted(levels)


def _extract_use_samples(
    mysteries: Sequence[HeroMystery], compiled: CompiledScenario, chunk: Chunk
) -> Samples:
    """Return each campaign's win count and the uses spent of each of `mysteries`."""
    indices = {
        (hero_mystery.hero, hero_mystery.mystery): index for index, hero_mystery in enumerate(mysteries)
    }
    spent = np.zeros((len(chunk.rows), len(mysteries)), np.int64)
    for hero, mystery in compiled.mysteries:
        if (index := indices.get((get_entry_name(hero), mystery))) is not None:
            spent[:, index] += get_daily_column(compiled, chunk, f"{hero}.{mystery}.spent").sum(axis=1)
    return {"wins": get_column(compiled, chunk, "wins"), "spent": spent}


def extract_win_samples(compiled: CompiledScenario, chunk: Chunk) -> Samples:
    return {**extract_outcomes(compiled, chunk), "wins": get_column(compiled, chunk, "wins")}


WIN_COUNTS = CollectionSpec(extract_win_samples)


def _measure_at_cap(
    session: Session, static_scenario: Scenario, mysteries: Sequence[HeroMystery], count: int
) -> list[CappedWinRateRow]:
    """Return the win rates by encounter and overall, with the starting uses and with all uses at the cap."""
    cap, party = static_scenario.rules.mystery_cap, static_scenario.party
    capped_overrides = {
        hero_mystery.path: cap
        for hero_mystery in mysteries
        if hero_mystery.mystery in party[hero_mystery.hero].mysteries
    }
    arms: Mapping[str, Scenario] = {"start": static_scenario, "capped": static_scenario.set(capped_overrides)}
    if len(capped_overrides) < len(mysteries):
        arms = {
            **arms,
            "all_open": static_scenario.set({hero_mystery.path: cap for hero_mystery in mysteries}),
        }
    experiment = run_experiment(session, list(arms.values()), count, [], WIN_COUNTS)
    battle_count = sum(count_battles_per_day(static_scenario))
    rates = {
        name: compute_win_rates(experiment.variants[index])
        | {
            OVERALL: experiment.variants[index]
            .histograms.get_histogram("wins")
            .estimate_fraction(battle_count)
        }
        for index, name in enumerate(arms)
    }
    encounter_names = [
        encounter
        for encounter in rates["start"]
        if all(encounter in arm_rates for arm_rates in rates.values())
    ]
    return [
        CappedWinRateRow(
            encounter=encounter,
            count=count,
            **{name: arm_rates[encounter] for name, arm_rates in rates.items()},
        )
        for encounter in encounter_names
    ]
