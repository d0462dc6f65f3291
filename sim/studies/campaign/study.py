"""The `campaign` study: growth of Mystery uses. Metrics cover all campaigns, including ended ones."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal, Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sim import limits, validation
from sim.compiler import CompiledScenario
from sim.content import Scenario
from sim.content.models.creatures import Hero
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import find_unused
from sim.errors import InputError
from sim.experiments import batch_means, policy_variants
from sim.experiments.ablations import get_entry_name
from sim.experiments.counter_rows import EncounterCountRow, PolicyLineRow
from sim.experiments.experiment import run_variant
from sim.experiments.metrics import CollectionSpec, estimate_metric
from sim.experiments.session import (
    OptionsWithTraining,
    ScenarioSource,
    Session,
    open_session,
    resolve_run_count,
)
from sim.experiments.variant import Variant
from sim.results.json_values import to_json_value
from sim.results.result import AbilityKey, Caution, Result, SharedCaution
from sim.runner.chunk import Chunk
from sim.statistics.confidence_intervals import Estimate, compute_wilson_interval
from sim.statistics.histograms import Histograms, Samples
from sim.studies.campaign import allocation, growth_ablation, marginal_value, utilization
from sim.studies.campaign.growth_ablation import GrowthEffect
from sim.studies.campaign.rows import (
    AllocationRow,
    CapDayRow,
    CappedWinRateRow,
    DailyUses,
    DayRow,
    HeroDayRow,
    MarginalUseRow,
    MysteryDayRow,
    MysteryValueRow,
    NewUseRow,
    NoGrowthDayRow,
    Percentiles,
    SaturationRow,
    StrategyRow,
    UsePercentiles,
)

DEFAULT_DAYS = 30
USE_METRICS = ("allowance", "spent", "idle")

CAP_MILESTONES = ("first_cap", "all_caps")
ENDED_SENTINEL = -1  # replaces the allowance of a campaign that has ended

OwnCaution = Literal[
    "no_mysteries",  # no hero has a Mystery, so nothing grows
    "mystery_never_used",  # subject: "HERO.MYSTERY", unlocked but never used
]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class CampaignResult(Result):
    """Result of `campaign`.

    The attributes from `next_uses` on are set only with `full=True`. Of those, the first four use scripted
    play and the first three have growth disabled; their gains are in the proportion of all battles won.
    That proportion, here and in `owed`, is measured in campaigns that continue after a defeat.

    Attributes:
        table: End-of-day state over all campaigns.
        win: Proportion of campaigns with no defeat.
        heroes: Mystery uses by day and hero.
        mysteries: Mystery uses by day, hero and Mystery.
        caps: When heroes reach the use cap.
        encounters: Battles fought and won, by encounter.
        lines: Counters by policy line, over full campaigns.
        new_uses: Utilization of the uses gained on each day.
        idle_from: The day from which new uses are rarely spent.
        next_uses: Marginal value of each daily use.
        worths: Value of each Mystery's uses.
        at_cap: Win rates with the initial uses and at the cap.
        placing: Best allocation of new uses, with growth enabled.
        strategies: Comparison of the growth strategies.
        owed: Part of the win rate that is attributable to growth.
        without_growth: End-of-day state with growth disabled.
    """

    study = "campaign"

    table: Annotated[pd.DataFrame, DayRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    win: Estimate
    heroes: Annotated[pd.DataFrame, HeroDayRow]
    mysteries: Annotated[pd.DataFrame, MysteryDayRow]
    caps: Annotated[pd.DataFrame, CapDayRow]
    encounters: Annotated[pd.DataFrame, EncounterCountRow]
    lines: Annotated[pd.DataFrame | None, PolicyLineRow] = None
    new_uses: Annotated[pd.DataFrame | None, NewUseRow] = None
    idle_from: Annotated[pd.DataFrame | None, SaturationRow] = None

    # Set only with `full=True`.
    next_uses: Annotated[pd.DataFrame | None, MarginalUseRow] = None
    worths: Annotated[pd.DataFrame | None, MysteryValueRow] = None
    at_cap: Annotated[pd.DataFrame | None, CappedWinRateRow] = None
    placing: Annotated[pd.DataFrame | None, AllocationRow] = None
    strategies: Annotated[pd.DataFrame | None, StrategyRow] = None
    owed: GrowthEffect | None = None
    without_growth: Annotated[pd.DataFrame | None, NoGrowthDayRow] = None

    @property
    def days(self) -> pd.DataFrame:
        return self.table

    def to_json(self) -> dict[str, Any]:
        data = self._serialize_fields("table")
        days = [day | {"mystery_uses": {}} for day in to_json_value(self.table)]
        uses_by_day = {day["day"]: day["mystery_uses"] for day in days}
        for row in data["heroes"]:
            uses_by_day.get(row["day"], {})[row["hero"]] = row["allowance"]
        return data | {"campaigns": self.provenance.count, "days": days}


def campaign(
    scenario: ScenarioSource,
    campaigns: int | None = None,
    *,
    battles: int | None = None,
    days: int | None = None,
    full: bool = True,
    **options: Unpack[OptionsWithTraining],
) -> CampaignResult:
    """Simulate full campaigns and report how Mystery uses grow.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        campaigns: Number of campaigns.
        battles: Alias of `campaigns`.
        days: For a single battle, the number of days on which it is repeated (default 30).
        full: Also measure the value of growth (in total, per additional use of each Mystery, and at the
            cap) and the best allocation of new uses.
        **options: `seed`, `jobs`, `progress`, `policy`, `encounter` and `training`; see `run`.

    Returns:
        A `CampaignResult` with per-day statistics.
    """
    if campaigns is not None and battles is not None:
        raise InputError(t"`battles` is an alias of `campaigns` here. Give only one of them.")
    with open_session(options) as session:
        campaign_scenario = ensure_campaign(session.load_scenario(scenario), days)
        return run_campaign_study(
            session,
            campaign_scenario,
            resolve_run_count(battles if campaigns is None else campaigns, campaign_scenario),
            full=full,
        )


def run_campaign_study(
    session: Session, scenario: Scenario, count: int, *, full: bool, coarse: bool = False
) -> CampaignResult:
    """Run the study on `count` campaigns within an open `session`.

    With `coarse`, the later uses of a Mystery are evaluated in doubling steps rather than one at a time.
    """
    variant = Variant(scenario)
    compiled, rules = variant.compiled, scenario.rules
    unlock_limit = rules.mysteries_max if rules.unlock_every else 0
    final_stage = scenario.stages[-1]
    max_unlocked_counts = [
        max(unlock_limit, _count_unlocked_mysteries(final_stage[entry]) if scenario.ahead else 0)
        for entry in _list_party_entries(scenario)
    ]
    initial_uses = [
        min(rules.mystery_cap, scenario.party[get_entry_name(hero)].mysteries.get(mystery, 0))
        for hero, mystery in compiled.mysteries
    ]
    collection_spec = CollectionSpec(
        partial(_extract_growth_samples, rules.mystery_cap, max_unlocked_counts, initial_uses),
        batch_counters=True,
    )
    played = run_variant(session, variant, count, collection_spec)
    aggregate = played.aggregate
    histograms = aggregate.histograms
    mystery_rows = _build_mystery_rows(compiled, histograms)
    unlocked = _list_unlocked_mysteries(mystery_rows)
    new_use_rows = utilization.build_utilization_rows(compiled, histograms)
    ability_groups = ability_diff.make_singleton_groups(
        AbilityKey("party", hero, mystery, "mystery") for hero, mystery in unlocked
    )
    ablation = marginal = placing = None
    if full and compiled.mysteries:
        ablation = growth_ablation.measure_growth_ablation(session, scenario, count)
        scripted_scenario = policy_variants.make_scripted(scenario)
        mysteries = marginal_value.list_hero_mysteries(scripted_scenario, set(unlocked))
        if mysteries and rules.mystery_cap:
            marginal = marginal_value.measure_marginal_values(
                session, scripted_scenario, mysteries, count, coarse=coarse
            )
            placing = allocation.measure_allocation(session, scripted_scenario, marginal.totals, count)
    return CampaignResult(
        provenance=session.build_provenance(scenario, count),
        table=DayRow.to_table(_build_day_row(histograms, day) for day in range(compiled.day_count)),
        cautions=(
            *_collect_cautions(compiled, mystery_rows),
            *(policy_variants.build_scripted_foe_cautions(scenario) if ablation else ()),
        ),
        unused=find_unused(
            [*ability_groups, *ability_diff.find_abilities_under_test(scenario)],
            [played.usage],
        ),
        win=estimate_metric(histograms, "win"),
        heroes=_build_heroes_table(compiled, histograms),
        mysteries=MysteryDayRow.to_table(mystery_rows),
        caps=_build_caps_table(compiled, histograms),
        encounters=EncounterCountRow.to_table(played.encounters),
        lines=batch_means.build_battle_tables(compiled, aggregate.counter_batches).lines,
        new_uses=NewUseRow.to_table(new_use_rows),
        idle_from=utilization.build_saturation_table(new_use_rows),
        next_uses=MarginalUseRow.to_table(marginal.steps) if marginal else None,
        worths=MysteryValueRow.to_table(marginal.totals) if marginal else None,
        at_cap=CappedWinRateRow.to_table(marginal.at_cap) if marginal else None,
        placing=placing,
        strategies=StrategyRow.to_table(ablation.strategies) if ablation else None,
        owed=ablation.effect if ablation else None,
        without_growth=NoGrowthDayRow.to_table(ablation.days) if ablation else None,
    )


def ensure_campaign(scenario: Scenario, days: int | None) -> Scenario:
    """Return `scenario` if it is a campaign, or else a campaign that repeats its battle daily for `days`."""
    if scenario.campaign is None:
        return scenario.as_campaign(
            DEFAULT_DAYS if days is None else validation.validate_int("days", days, 1, limits.DAYS)
        )
    if days is not None:
        raise InputError(
            t"'{scenario.name}' is a campaign with days of its own, and `days` is for a single battle. "
            t"To make it longer, set campaign.repeat."
        )
    return scenario


def _list_party_entries(scenario: Scenario) -> list[str]:
    """Return each hero's party entry name, repeated `count` times for an entry with several heroes."""
    return [entry for entry, hero in scenario.party.items() for _ in range(hero.count)]


def _count_unlocked_mysteries(hero: Hero) -> int:
    return sum(uses > 0 for uses in hero.mysteries.values())


def _group_mystery_indices_by_hero(compiled: CompiledScenario) -> list[list[int]]:
    """Return, for each hero, the indices of its Mysteries in `compiled.mysteries`."""
    return [
        [index for index, (owner, _) in enumerate(compiled.mysteries) if owner == hero]
        for hero in compiled.heroes
    ]


def _extract_growth_samples(
    cap: int,
    max_unlocked_counts: list[int],
    initial_uses: list[int],
    compiled: CompiledScenario,
    chunk: Chunk,
) -> Samples:
    """Return each campaign's Mystery uses by day, and the days on which its heroes reached `cap`.

    Args:
        cap: Maximum daily uses of a Mystery.
        max_unlocked_counts: For each hero, the number of Mysteries that it can eventually have.
        initial_uses: For each Mystery, its allowance at the start.
        compiled: The compiled scenario.
        chunk: Engine output for a range of campaigns.
    """
    samples, indices_by_hero = (
        dict(growth_ablation.extract_progress_samples(compiled, chunk)),
        _group_mystery_indices_by_hero(compiled),
    )
    column_indices = {name: index for index, name in enumerate(compiled.day_columns)}
    for metric in USE_METRICS:
        by_mystery = chunk.day_rows[
            :, :, [column_indices[f"{hero}.{mystery}.{metric}"] for hero, mystery in compiled.mysteries]
        ]
        samples[metric] = by_mystery
        samples[f"hero.{metric}"] = np.stack(
            [by_mystery[:, :, indices].sum(axis=2) for indices in indices_by_hero], axis=2
        )
    samples["survivors"] = np.where(samples["running"][:, :, None], samples["hero.allowance"], ENDED_SENTINEL)
    capped_counts = np.stack(
        [(samples["allowance"][:, :, indices] >= max(cap, 1)).sum(axis=2) for indices in indices_by_hero],
        axis=2,
    )
    unlocked_counts = np.stack(
        [(samples["allowance"][:, :, indices] > 0).sum(axis=2) for indices in indices_by_hero], axis=2
    )
    required_counts = np.maximum(
        unlocked_counts,
        [
            max(1, min(len(indices), max_unlocked))
            for indices, max_unlocked in zip(indices_by_hero, max_unlocked_counts, strict=True)
        ],
    )
    samples |= utilization.compute_utilization_samples(samples, initial_uses, indices_by_hero)
    return samples | {
        "first_cap": _find_first_day(capped_counts > 0),
        "all_caps": _find_first_day(capped_counts >= required_counts),
    }


def _find_first_day(condition: NDArray[np.bool_]) -> NDArray[Any]:
    """Return the first 1-based day (axis 1) on which `condition` is true, or the day count plus 1."""
    return np.asarray(np.where(condition.any(axis=1), condition.argmax(axis=1), condition.shape[1]) + 1)


def _build_day_row(histograms: Histograms, day: int) -> DayRow:
    """Estimate the state at the end of the zero-based `day`."""
    return DayRow(
        day=day + 1,
        running=histograms.get_histogram("running", day).estimate_proportion(),
        wins=histograms.get_histogram("wins", day).estimate_nonnegative_mean(),
        battles=histograms.get_histogram("battles", day).estimate_nonnegative_mean(),
    )


def _summarize_uses(
    histograms: Histograms, prefix: str, day: int, index: int
) -> tuple[DailyUses, UsePercentiles]:
    """Return the means and percentiles of `USE_METRICS` for the hero or Mystery at `index` on `day`."""
    means, percentiles = {}, {}
    for metric in USE_METRICS:
        histogram = histograms.get_histogram(prefix + metric, day, index)
        q10, q50, q90 = map(histogram.compute_quantile, (0.1, 0.5, 0.9))
        means[metric] = histogram.estimate_nonnegative_mean()
        percentiles[metric] = Percentiles(q10=q10, q50=q50, q90=q90)
    return DailyUses(**means), UsePercentiles(**percentiles)


def _build_heroes_table(compiled: CompiledScenario, histograms: Histograms) -> pd.DataFrame:
    """Build the table of Mystery uses with one row for each day and hero."""

    def build_row(day: int, hero_index: int, hero: str) -> HeroDayRow:
        uses, percentiles = _summarize_uses(histograms, "hero.", day, hero_index)
        survivors = histograms.get_histogram("survivors", day, hero_index).exclude_value(ENDED_SENTINEL)
        return HeroDayRow(
            day=day + 1,
            hero=hero,
            uses=uses,
            survivors_allowance=survivors.estimate_nonnegative_mean(),
            running=histograms.get_histogram("running", day).estimate_proportion(),
            percentiles=percentiles,
        )

    return HeroDayRow.to_table(
        build_row(day, hero_index, hero)
        for day in range(compiled.day_count)
        for hero_index, hero in enumerate(compiled.heroes)
    )


def _build_mystery_rows(compiled: CompiledScenario, histograms: Histograms) -> list[MysteryDayRow]:
    rows = []
    for day in range(compiled.day_count):
        for index, (hero, mystery) in enumerate(compiled.mysteries):
            uses, percentiles = _summarize_uses(histograms, "", day, index)
            opened = histograms.get_histogram("allowance", day, index).estimate_proportion()
            rows.append(
                MysteryDayRow(
                    day=day + 1, hero=hero, mystery=mystery, uses=uses, opened=opened, percentiles=percentiles
                )
            )
    return rows


def _build_caps_table(compiled: CompiledScenario, histograms: Histograms) -> pd.DataFrame:
    """Tabulate, by hero and `CAP_MILESTONES` entry, the proportion of campaigns reaching it and the day."""

    def mask_censored_day(day: float) -> float:
        return float(day) if day <= compiled.day_count else math.nan

    def build_row(hero_index: int, hero: str, milestone: str) -> CapDayRow:
        """Estimate how often and on which day `hero` reaches `milestone`, masking censored days."""
        day_histogram = histograms.get_histogram(milestone, hero_index)
        median = day_histogram.estimate_median()
        reached = compute_wilson_interval(
            day_histogram.count - day_histogram.get_frequency(compiled.day_count + 1), day_histogram.count
        )
        return CapDayRow(
            hero=hero,
            milestone=milestone,
            reached=reached,
            day=Estimate(
                mask_censored_day(median.value), mask_censored_day(median.low), mask_censored_day(median.high)
            ),
            day_q10=mask_censored_day(day_histogram.compute_quantile(0.1)),
            day_q90=mask_censored_day(day_histogram.compute_quantile(0.9)),
        )

    return CapDayRow.to_table(
        build_row(hero_index, hero, milestone)
        for hero_index, hero in enumerate(compiled.heroes)
        for milestone in CAP_MILESTONES
    )


def _list_unlocked_mysteries(rows: Iterable[MysteryDayRow]) -> list[tuple[str, str]]:
    """Return the distinct (party entry, Mystery) pairs that were unlocked on at least one day."""
    return list(dict.fromkeys((get_entry_name(row.hero), row.mystery) for row in rows if row.opened.value))


def _collect_cautions(
    compiled: CompiledScenario, rows: Sequence[MysteryDayRow]
) -> tuple[Caution[OwnCaution], ...]:
    if not compiled.mysteries:
        return (Caution("no_mysteries"),)
    unlocked = {(row.hero, row.mystery) for row in rows if row.opened.value}
    unused = unlocked - {(row.hero, row.mystery) for row in rows if row.uses.spent.value}
    return tuple(
        Caution("mystery_never_used", f"{hero}.{mystery}")
        for hero, mystery in compiled.mysteries
        if (hero, mystery) in unused
    )
