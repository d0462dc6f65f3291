"""The `run` study: win rate, duration and resource cost of a battle."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Unpack

import pandas as pd

from sim import limits
from sim.compiler import CompiledScenario
from sim.content import Scenario
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import UNKNOWN_REASON, AbilityUsage, find_unused, merge_usages
from sim.errors import InputError
from sim.experiments import batch_means, encounter_win_rates, policy_variants
from sim.experiments.ablations import count_campaigns_for, get_entry_name
from sim.experiments.counter_rows import AbilityRow, BandRow, CreatureRow, PolicyLineRow
from sim.experiments.encounter_win_rates import WinRateRow
from sim.experiments.experiment import run_experiment, run_variant
from sim.experiments.metrics import (
    CollectionSpec,
    RunAggregate,
    extract_outcomes,
    get_column,
    get_hero_columns,
)
from sim.experiments.session import (
    DEFAULT_CAMPAIGNS,
    MAX_EXPERT_BATTLES,
    OptionsWithTraining,
    ScenarioSource,
    Session,
    create_stopping_rule,
    open_session,
    resolve_run_count,
)
from sim.experiments.stopping_rule import StoppingRule
from sim.experiments.variant import Variant
from sim.layout.enums import Outcome
from sim.results.result import AbilityKey, Caution, Metrics, Provenance, Result, SharedCaution
from sim.runner.chunk import Chunk
from sim.runner.python_policy import get_function_labels
from sim.statistics.confidence_intervals import Estimate
from sim.statistics.histograms import Histograms, Samples
from sim.studies.feel.study import (
    FEEL_COLLECTION_SPEC,
    SAMPLE_SIZE_DIVISOR,
    FeelResult,
    build_feel_result,
    split_encounters,
)
from sim.studies.run.rows import (
    BattleRow,
    EncounterBattleRow,
    EncounterRow,
    HistogramRow,
    LedgerRow,
    MetricRow,
    SkillRow,
)

PythonPolicies = Mapping[str, Callable[[Any], Any]]

LEDGER_COLUMNS = ("start", "banked", "spent", "lost", "left")
MIN_CAMPAIGNS = 100
HERO_RESOURCES = ("hp", "mp", "sp", "reserve")
_TARGET_ERROR_MISSED: Caution[SharedCaution] = Caution("target_error_missed")


@dataclass(frozen=True, kw_only=True)
class HeroMetrics:
    """One hero's state at the end of the battle, before heroes who are out recover.

    Attributes:
        hp: Mean HP.
        mp: Mean MP.
        sp: Mean SP.
        reserve: Mean AP in the reserve.
        down: Proportion of battles that end with the hero out.
    """

    hp: Estimate
    mp: Estimate
    sp: Estimate
    reserve: Estimate
    down: Estimate


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RunResult(Result, Metrics):
    """Result of `run` on a single battle. It also has the attributes of `Metrics`.

    Attributes:
        table: The metrics of the party and of each hero.
        turns: Total creature turns simulated.
        heroes: Final state of each hero, by name.
        target_error: Requested margin of error of the win rate, if any.
        rows: One row per battle, or None with `keep_battles=False`. Read it through `battles`.
        histograms: Distributions of the main quantities over the battles.
        ledger: Reserve AP per battle, by hero.
        skill: Win rate by skill level, with `skill=True`.
        creatures: Counters by creature.
        abilities: Counters by ability.
        lines: Counters by policy line.
        bands: Counters by d20 band.
        feel: Result of the `feel` study, with `feel=True`.
        fights: Win rate by play mode; set by `report`.
    """

    study = "run"

    table: Annotated[pd.DataFrame, MetricRow]
    cautions: tuple[Caution[SharedCaution], ...] = ()
    turns: int
    heroes: dict[str, HeroMetrics]
    target_error: float | None
    rows: Annotated[pd.DataFrame | None, BattleRow]
    histograms: Annotated[pd.DataFrame, HistogramRow]
    ledger: Annotated[pd.DataFrame, LedgerRow]
    skill: Annotated[pd.DataFrame | None, SkillRow]

    creatures: Annotated[pd.DataFrame, CreatureRow]
    abilities: Annotated[pd.DataFrame, AbilityRow]
    lines: Annotated[pd.DataFrame, PolicyLineRow]
    bands: Annotated[pd.DataFrame, BandRow]

    feel: FeelResult | None = None
    fights: Annotated[pd.DataFrame | None, WinRateRow] = None

    @property
    def battles(self) -> pd.DataFrame:
        """One row per battle; `outcome` is "win", "loss" or "timeout"."""
        if self.rows is None:
            raise InputError(t"This run kept no rows. Run it with keep_battles=True to have `.battles`.")
        return self.rows

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        others = {name: table for name, table in super().tables.items() if name != "rows"}
        others |= _get_feel_tables(self.feel)
        return others if self.rows is None else {"battles": self.rows, **others}

    def to_json(self) -> dict[str, Any]:
        return self._serialize_fields("rows", "table") | {"battles": self.provenance.count}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class EncountersResult(Result):
    """Result of `run` on a campaign: each encounter with a fresh party.

    Attributes:
        table: The metrics of each encounter.
        encounters: The `RunResult` of each encounter, by name.
        fights: Win rates within full campaigns.
        feel: Result of the `feel` study, with `feel=True`.
    """

    study = "run"
    optional_tables = ("battles",)

    table: Annotated[pd.DataFrame, EncounterRow]
    cautions: tuple[Caution[SharedCaution], ...] = ()
    encounters: dict[str, RunResult]
    fights: Annotated[pd.DataFrame | None, WinRateRow] = None
    feel: FeelResult | None = None

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return super().tables | _get_feel_tables(self.feel)

    @property
    def battles(self) -> Annotated[pd.DataFrame, EncounterBattleRow]:
        """One row per battle, with `encounter` as the first column."""
        rows = pd.concat(
            {name: result.battles for name, result in self.encounters.items()}, names=["encounter"]
        )
        return rows.reset_index(level="encounter").reset_index(drop=True)

    def to_json(self) -> dict[str, Any]:
        runs = self.encounters.values()
        totals = {
            "battles": sum(result.provenance.count for result in runs),
            "turns": sum(result.turns for result in runs),
        }
        return self._serialize_fields("table") | totals


def run(
    scenario: ScenarioSource,
    battles: int | None = None,
    *,
    target_error: float | None = None,
    keep_battles: bool = True,
    policies: PythonPolicies | None = None,
    skill: bool = False,
    feel: bool = False,
    as_met: bool = True,
    **options: Unpack[OptionsWithTraining],
) -> RunResult | EncountersResult:
    """Simulate a battle many times. For a campaign, simulate each encounter with a fresh party.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        battles: Number of battles; the maximum if `target_error` is given.
        target_error: Sample until the win rate's margin of error is at most this (0.01 is one point).
        keep_battles: Retain one row per battle, as the result's `battles`.
        policies: Python policy functions by party entry.
        skill: Also measure the win rates of the naive, balanced, trained and expert policies.
        feel: Also run the `feel` study.
        as_met: For a campaign, also measure each encounter within full campaigns.
        **options: Accepted by every study: `seed`; `jobs` (worker count, default all cores); `progress`
            (show a progress bar); `policy` (one policy for the whole party); `encounter` (one encounter
            of a campaign, with a fresh party).

    Returns:
        A `RunResult` for a single battle, or an `EncountersResult` for a campaign.
    """
    with open_session(options) as session:
        base_scenario = session.load_scenario(scenario)
        encounters = split_encounters(base_scenario)
        stopping_rule = create_stopping_rule(battles, target_error, next(iter(encounters.values())))
        collection_spec = CollectionSpec(extract_battle_samples, batch_counters=True, keep_rows=keep_battles)
        runs = {
            name: _run_encounter(session, encounter_scenario, collection_spec, stopping_rule, policies, skill)
            for name, encounter_scenario in encounters.items()
        }
        fights = None  # played before the provenance is built, which checks overrides against what was played
        if base_scenario.campaign and as_met and not policies:
            is_count_fixed = battles is not None and target_error is None
            campaign_count = stopping_rule.max_battles if is_count_fixed else None
            fights = _measure_within_campaigns(session, base_scenario, runs, skill, campaign_count)
        result = (
            runs[""]
            if base_scenario.campaign is None
            else replace(_build_encounters_result(session, base_scenario, runs), fights=fights)
        )
        if not feel:
            return result
        count = min(
            resolve_run_count(battles, next(iter(encounters.values())), SAMPLE_SIZE_DIVISOR),
            result.provenance.count,
        )
        return replace(
            result,
            feel=_run_feel_study(session, encounters, replace(result.provenance, count=count), policies),
        )


def get_run_usage(result: RunResult) -> AbilityUsage:
    """Reconstruct ability usage from the tables of `result`, which may have been loaded from a file."""
    reasons = {entry.held: entry.reason for entry in result.unused}
    records = result.abilities.to_dict("records")
    uses = [
        (AbilityKey(*(row[name] for name in AbilityKey._fields)), row["uses"])
        for row in records  # format 1 lacks the other columns of `AbilityRow`
    ]
    return merge_usages(
        {key: "" if use_count else reasons.get(key, UNKNOWN_REASON)} for key, use_count in uses
    )


def extract_battle_samples(compiled: CompiledScenario, chunk: Chunk) -> Samples:
    """Return the per-battle samples of `run`: outcomes, and each hero's resources and reserve ledger."""
    hero_samples = {
        name: get_hero_columns(compiled, chunk, name)
        for name in (*HERO_RESOURCES, "down", "banked", "spent", "lost")
    }
    hero_samples["start"] = get_hero_columns(compiled, chunk, "reserve_start")
    hero_samples["left"] = (
        hero_samples["start"] + hero_samples["banked"] - hero_samples["spent"]
    )  # includes AP that expired between battles
    return {
        **extract_outcomes(compiled, chunk),
        **{name: get_column(compiled, chunk, name) for name in ("turns", "foes_hp")},
        **{f"hero.{name}": sample for name, sample in hero_samples.items()},
    }


def build_ledger(compiled: CompiledScenario, histograms: Histograms) -> pd.DataFrame:
    """Return one row per hero, with the mean reserve AP for each of `LEDGER_COLUMNS`."""

    def estimate_entries(hero_index: int) -> dict[str, Estimate]:
        return {
            entry: histograms.get_histogram(f"hero.{entry}", hero_index).estimate_nonnegative_mean()
            for entry in LEDGER_COLUMNS
        }

    return LedgerRow.to_table(
        LedgerRow(hero=hero, **estimate_entries(hero_index))
        for hero_index, hero in enumerate(compiled.heroes)
    )


def _run_encounter(
    session: Session,
    scenario: Scenario,
    collection_spec: CollectionSpec,
    stopping_rule: StoppingRule,
    policies: PythonPolicies | None,
    skill: bool,
) -> RunResult:
    """Simulate the single-battle `scenario` and build its `RunResult`."""
    variant = Variant(scenario, python_policies=policies)
    if collection_spec.keep_rows:
        _check_rows_fit(variant.compiled, stopping_rule)
    played = run_variant(session, variant, stopping_rule, collection_spec)
    compiled, aggregate, histograms, metrics = (
        played.compiled,
        played.aggregate,
        played.histograms,
        played.metrics,
    )
    heroes = {
        hero: _estimate_hero_metrics(histograms, hero_index)
        for hero_index, hero in enumerate(compiled.heroes)
    }
    metric_rows = _build_metric_rows(metrics, heroes)
    counter_tables = batch_means.build_battle_tables(compiled, aggregate.counter_batches)
    skill_table = _measure_skill_levels(session, scenario, played.count) if skill else None
    provenance = session.build_provenance(scenario, played.count)
    python_entries = {get_entry_name(hero) for hero in policies or ()}
    usage = {
        ability_key: UNKNOWN_REASON
        if status and ability_key.side == "party" and ability_key.creature in python_entries
        else status
        for ability_key, status in played.usage.items()
    }
    return RunResult(
        provenance=replace(provenance, policies=provenance.policies | get_function_labels(policies)),
        table=MetricRow.to_table(metric_rows),
        cautions=_collect_cautions(metric_rows, metrics, stopping_rule),
        unused=find_unused(ability_diff.find_abilities_under_test(scenario), [usage]),
        **metrics,
        feel=None,
        fights=None,
        creatures=counter_tables.creatures,
        abilities=counter_tables.abilities,
        lines=counter_tables.lines,
        bands=counter_tables.bands,
        turns=histograms.get_histogram("turns").total,
        heroes=heroes,
        target_error=stopping_rule.target_error,
        rows=_build_battle_rows(compiled, aggregate) if collection_spec.keep_rows else None,
        histograms=_build_histogram_table(histograms),
        ledger=build_ledger(compiled, histograms),
        skill=skill_table,
    )


def _run_feel_study(
    session: Session,
    encounters: Mapping[str, Scenario],
    provenance: Provenance,
    policies: PythonPolicies | None,
) -> FeelResult:
    variants = [Variant(scenario, python_policies=policies) for scenario in encounters.values()]
    experiment = run_experiment(session, variants, provenance.count, (), FEEL_COLLECTION_SPEC)
    return build_feel_result(provenance, dict(zip(encounters, experiment.variants, strict=True)))


def _get_feel_tables(feel: FeelResult | None) -> dict[str, pd.DataFrame]:
    tables = feel.tables if feel else {}
    return {"feel" if name == "table" else f"feel_{name}": table for name, table in tables.items()}


def _check_rows_fit(compiled: CompiledScenario, stopping_rule: StoppingRule) -> None:
    """Raise `InputError` if the expected per-battle rows would exceed the memory limit."""
    expected_count = (
        stopping_rule.max_battles
        if stopping_rule.target_error is None
        else min(stopping_rule.max_battles, round(max(stopping_rule.target_error, 1e-9) ** -2))
    )
    if expected_count * len(compiled.columns) > limits.KEPT_FIGURES:
        raise InputError(
            t"The rows of {expected_count:,} battles would not fit in memory. Pass keep_battles=False."
        )


def _estimate_hero_metrics(histograms: Histograms, hero_index: int) -> HeroMetrics:
    amounts = {
        name: histograms.get_histogram(f"hero.{name}", hero_index).estimate_nonnegative_mean()
        for name in HERO_RESOURCES
    }
    return HeroMetrics(
        **amounts, down=histograms.get_histogram("hero.down", hero_index).estimate_proportion()
    )


def _build_metric_rows(
    party_metrics: Mapping[str, Estimate], heroes: Mapping[str, HeroMetrics]
) -> list[MetricRow]:
    owners = [("", party_metrics), *((hero, vars(metrics)) for hero, metrics in heroes.items())]
    return [
        MetricRow(figure=metric, hero=hero, value=value)
        for hero, metrics in owners
        for metric, value in metrics.items()
    ]


def _collect_cautions(
    rows: Iterable[MetricRow], metrics: Mapping[str, Estimate], stopping_rule: StoppingRule
) -> tuple[Caution[SharedCaution], ...]:
    cautions: list[Caution[SharedCaution]] = []
    if stopping_rule.target_error is not None and metrics["win"].error > stopping_rule.target_error:
        cautions.append(_TARGET_ERROR_MISSED)
    cautions += [
        Caution("few_events", f"{row.hero}.{row.figure}".removeprefix(".")) for row in rows if row.value.shaky
    ]
    return tuple(cautions)


def _build_battle_rows(compiled: CompiledScenario, aggregate: RunAggregate) -> pd.DataFrame:
    table = pd.DataFrame(aggregate.concatenate_samples("rows"), columns=list(compiled.columns), copy=False)
    # Omit two columns of campaigns. Slices neither copy the rows nor fragment the table, as `del` would.
    first, second = sorted(map(compiled.columns.index, ("battles", "wins")))
    slices = (slice(first), slice(first + 1, second), slice(second + 1, None))
    rows = pd.concat([table.iloc[:, columns] for columns in slices], axis=1)
    names = {kind.value: kind.name.lower() for kind in (Outcome.WIN, Outcome.LOSS, Outcome.TIMEOUT)}
    rows["outcome"] = rows["outcome"].map(names)
    rows.insert(0, "battle", range(len(rows)))
    return rows


def _build_histogram_table(histograms: Histograms) -> pd.DataFrame:
    by_metric = {name: histograms.get_histogram(name) for name in ("phases", "hp", "downs", "foes_hp")}
    return HistogramRow.to_table(
        HistogramRow(figure=name, value=value, battles=frequency)
        for name, histogram in by_metric.items()
        for value, frequency in zip(histogram.values, histogram.frequencies, strict=True)
    )


def _measure_skill_levels(session: Session, scenario: Scenario, count: int) -> pd.DataFrame:
    """Tabulate the win rates of the naive, balanced, trained and expert policies."""
    battles = {"naive": count, "balanced": count, "trained": count, "expert": min(count, MAX_EXPERT_BATTLES)}
    return SkillRow.to_table(
        SkillRow(
            policy=name,
            battles=battle_count,
            win=run_variant(session, scenario.with_policy(name), battle_count).win,
        )
        for name, battle_count in battles.items()
    )


def _measure_within_campaigns(
    session: Session, scenario: Scenario, runs: dict[str, RunResult], skill: bool, requested_count: int | None
) -> pd.DataFrame:
    """Tabulate encounter win rates within `requested_count` full campaigns.

    By default, the campaigns hold about half as many battles as `runs`.
    """
    fresh_counts = [result.provenance.count for result in runs.values()]
    count = requested_count or min(
        *fresh_counts, DEFAULT_CAMPAIGNS, count_campaigns_for(scenario, sum(fresh_counts) // 2, MIN_CAMPAIGNS)
    )
    tables = [encounter_win_rates.measure_own_policies(session, scenario, count)]
    if skill and not policy_variants.is_party_trained(scenario):
        tables.append(
            encounter_win_rates.measure_trained(session, policy_variants.make_trained(scenario), count)
        )
    return encounter_win_rates.concatenate_tables(tables)


def _build_encounters_result(
    session: Session, scenario: Scenario, runs: dict[str, RunResult]
) -> EncountersResult:
    """Combine the `runs` of a campaign's encounters into one result."""
    max_count = max(result.provenance.count for result in runs.values())
    policies = next(iter(runs.values())).provenance.policies
    provenance = session.build_provenance(scenario, max_count, lambda: map(scenario.encounter, runs))
    ability_groups = ability_diff.make_singleton_groups(
        entry.held for result in runs.values() for entry in result.unused
    )
    return EncountersResult(
        provenance=replace(provenance, unit="battles", policies=policies).add_timeouts(
            *(result.provenance.timeouts for result in runs.values())
        ),
        unused=find_unused(ability_groups, [merge_usages(map(get_run_usage, runs.values()))]),
        table=EncounterRow.to_table(
            EncounterRow(encounter=name, battles=result.provenance.count, metrics=result)
            for name, result in runs.items()
        ),
        cautions=tuple(
            {_TARGET_ERROR_MISSED}.intersection(
                caution for result in runs.values() for caution in result.cautions
            )
        ),
        encounters=runs,
    )
