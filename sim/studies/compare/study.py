"""The `compare` study: the difference between two scenarios, on common random numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal, Unpack

import pandas as pd

from sim import validation
from sim.content import Scenario
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import find_unused
from sim.diagnostics.milestone_replacements import record_replacements
from sim.errors import InputError
from sim.experiments.contrasts import PairedDifference, compare_paired, compare_unpaired
from sim.experiments.experiment import run_experiment, run_variant
from sim.experiments.metrics import (
    CollectionSpec,
    estimate_all_metrics,
    extract_encounter_samples,
    extract_outcomes,
)
from sim.experiments.scenario_edits import EditRow, build_edit_table
from sim.experiments.session import (
    OptionsWithTraining,
    ScenarioSource,
    Session,
    get_sample_unit,
    open_session,
    resolve_run_count,
)
from sim.experiments.timeouts import TIMEOUT_RATE_THRESHOLD
from sim.results.result import (
    METRIC_NAMES,
    Caution,
    Metrics,
    Provenance,
    Result,
    SharedCaution,
    Unused,
    get_single_training_cautions,
)
from sim.statistics.confidence_intervals import (
    EXACTLY_ZERO,
    Estimate,
)
from sim.statistics.histograms import Histograms
from sim.studies.compare.encounters import EncounterComparison
from sim.studies.compare.rows import DifferenceRow, EncounterDifferenceRow
from sim.studies.compare.saved_run import ComparisonSide, load_saved_side

OwnCaution = Literal[
    "unpaired",  # the saved result shares no dice with the other side, so the interval is wider
    "other_engine",  # the saved result came from another engine version, which may explain a difference
    "rows_edited",  # rows of the saved result were dropped or modified, so they could not be paired
]


@dataclass(frozen=True)
class Verdict:
    """Classification of the win-rate difference, second minus first.

    Attributes:
        kind: "higher" or "lower" if significant, else "no_difference"; "same" for identical scenarios on
            the same dice; "untried" if not significant and the scenarios differ in an unused ability.
        bound: Upper confidence bound on the absolute difference, for every `kind`.
    """

    kind: Literal["same", "higher", "lower", "no_difference", "untried"]
    bound: float


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class CompareResult(Result):
    """Result of `compare`.

    Attributes:
        provenance: Provenance of the first scenario.
        table: One row per metric.
        second_provenance: Provenance of the second scenario.
        changes: The overrides given as `vs`.
        first: Metrics of the first scenario.
        second: Metrics of the second scenario.
        difference: `second` minus `first`.
        verdict: Classification of the win-rate difference.
        paired: Whether the difference was estimated from paired battles.
        pairing_ratio: Sample size needed with pairing, as a fraction of that for independent runs.
        encounters: For campaigns, one row per encounter.
        edits: The values that differ between the scenarios; None if there are none or they are unknown.
    """

    study = "compare"

    table: Annotated[pd.DataFrame, DifferenceRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    second_provenance: Provenance
    changes: dict[str, Any]
    first: Metrics
    second: Metrics
    difference: Metrics
    verdict: Verdict
    paired: bool
    pairing_ratio: float | None
    encounters: Annotated[pd.DataFrame | None, EncounterDifferenceRow] = None
    edits: Annotated[pd.DataFrame | None, EditRow] = None

    @property
    def provenances(self) -> dict[str, Provenance]:
        return {"": self.provenance, "second": self.second_provenance}

    def to_json(self) -> dict[str, Any]:
        return self._serialize_fields("table") | {"battles": self.provenance.count}


@dataclass(frozen=True)
class _Comparison:
    """The two sides and, if available, their paired difference."""

    first: ComparisonSide
    second: ComparisonSide
    difference: PairedDifference | None  # None when the two share no battles
    pairing_ratio: float | None = None
    encounters: pd.DataFrame | None = None


def compare(
    first: ScenarioSource | Result,
    second: ScenarioSource | Result | None = None,
    battles: int | None = None,
    *,
    vs: Mapping[str, Any] | None = None,
    **options: Unpack[OptionsWithTraining],
) -> CompareResult:
    """Estimate each metric of `second` minus that of `first`, using the same dice for both.

    Args:
        first: A scenario, a result of `run`, or the path of a saved one. A result supplies the default
            seed and battle count.
        second: The same kinds of value. Defaults to a copy of `first`.
        battles: Number of battles or campaigns per side.
        vs: Overrides applied to the second side, by path.
        **options: `seed`, `jobs`, `progress`, `policy`, `encounter` and `training`; see `run`.

    Returns:
        A `CompareResult` with both sides' metrics, their differences and a verdict.
    """
    changes = {} if vs is None else validation.validate_overrides("vs", vs)
    if second is None and not changes:
        raise InputError(t"There is nothing to compare with. Give a second scenario, or a value to change.")
    sources = [first, first if second is None else second]
    saved_sides = [load_saved_side(source) for source in sources]
    if saved_run := saved_sides[0] or saved_sides[1]:
        options.setdefault("seed", saved_run.provenance.seed)
        battles = saved_run.provenance.count if battles is None else battles
    if (saved_sides[1] and changes) or (
        all(saved_sides) and (options.get("policy") or options.get("encounter"))
    ):
        raise InputError(t"A saved result cannot be changed. Give a scenario as the second.")
    with open_session(options) as session:
        first_source, second_source = (
            side or session.load_scenario(source) for side, source in zip(saved_sides, sources, strict=True)
        )
        unchanged_second = None
        if changes and isinstance(second_source, Scenario):
            unchanged_second, second_source = second_source, second_source.set(changes)
        _check_same_unit(first_source, second_source)
        if isinstance(first_source, Scenario) and isinstance(second_source, Scenario):
            return _build_result(
                _compare_scenarios(
                    session, first_source, second_source, resolve_run_count(battles, first_source)
                ),
                changes,
            )
        return _build_result(
            _pair_sides(
                _resolve_side(session, first_source, battles), _resolve_side(session, second_source, battles)
            ),
            changes,
            unchanged_second,
        )


def _check_same_unit(*sides: ComparisonSide | Scenario) -> None:
    if (
        len(
            {
                side.provenance.unit if isinstance(side, ComparisonSide) else get_sample_unit(side)
                for side in sides
            }
        )
        > 1
    ):
        raise InputError(t"One is a campaign and the other a single battle. Pick a fight with `encounter`.")


def _compare_scenarios(
    session: Session, first_scenario: Scenario, second_scenario: Scenario, count: int
) -> _Comparison:
    """Simulate `count` paired runs of both scenarios; for campaigns, also compare each encounter."""
    if first_scenario.campaign is None:
        paired, encounters = run_experiment(session, [first_scenario, second_scenario], count), None
    else:
        encounter_comparison = EncounterComparison(first_scenario, second_scenario)
        measure = partial(extract_encounter_samples, encounter_comparison.names)
        paired = run_experiment(
            session,
            [first_scenario, second_scenario],
            count,
            spec=CollectionSpec(measure),
            on_block=encounter_comparison.add_block,
        )
        encounters = encounter_comparison.build_table(session, paired)
    first, second = (
        ComparisonSide(
            session.build_provenance(scenario, count),
            paired.variants[index].metrics,
            usage=paired.variants[index].usage,
        )
        for index, scenario in enumerate((first_scenario, second_scenario))
    )
    difference = paired.differences[1]
    return _Comparison(
        first,
        second,
        difference,
        _compute_pairing_ratio(difference, *(variant.histograms for variant in paired.variants)),
        encounters,
    )


def _resolve_side(session: Session, side: ComparisonSide | Scenario, battles: int | None) -> ComparisonSide:
    """Return a saved `side`, restoring its samples if they were edited, or simulate a scenario into one."""
    if isinstance(side, ComparisonSide):
        return _restore_samples(session, side) if side.is_edited else side
    return _simulate_side(session, side, resolve_run_count(battles, side), session.seed)


def _simulate_side(session: Session, scenario: Scenario, count: int, seed: int) -> ComparisonSide:
    """Play `count` battles of `scenario`, keeping the per-battle samples for pairing."""
    played = run_variant(
        session, scenario, count, CollectionSpec(extract_outcomes, keep_samples=True), seed=seed
    )
    samples, usage = played.aggregate.samples, played.usage
    ability_groups = tuple(ability_diff.find_abilities_under_test(scenario))
    return ComparisonSide(
        session.build_provenance(scenario, count),
        estimate_all_metrics(Histograms.from_samples(samples)),
        samples,
        usage,
        ability_groups,
    )


def _restore_samples(session: Session, side: ComparisonSide) -> ComparisonSide:
    """Re-simulate the samples of a run whose rows were edited, if its scenario is still available.

    The remaining rows cannot be used, because they may have been selected by outcome.
    """
    provenance = side.provenance
    if provenance.played is None or any(name.startswith("python:") for name in provenance.policies.values()):
        return side
    return replace(
        side, samples=_simulate_side(session, provenance.played, provenance.count, provenance.seed).samples
    )


def _pair_sides(first: ComparisonSide, second: ComparisonSide) -> _Comparison:
    """Compare two sides, pairing them if they have samples for the same seed and count."""
    first_provenance, second_provenance = first.provenance, second.provenance
    if (first_provenance.seed, first_provenance.count) != (second_provenance.seed, second_provenance.count):
        return _Comparison(first, second, None)
    if (first_provenance.scenario_digest, first_provenance.engine_digest, first_provenance.policies) == (
        second_provenance.scenario_digest,
        second_provenance.engine_digest,
        second_provenance.policies,
    ) and first.metrics == second.metrics:
        return _Comparison(first, second, PairedDifference(None))
    if first.samples is None or second.samples is None:
        return _Comparison(first, second, None)
    difference = compare_paired(first.samples, second.samples)
    return _Comparison(
        first,
        second,
        difference,
        _compute_pairing_ratio(difference, *map(Histograms.from_samples, (first.samples, second.samples))),
    )


def _compute_pairing_ratio(difference: PairedDifference, *side_histograms: Histograms) -> float | None:
    """Return the variance of the paired win difference over that of independent runs, if defined."""
    independent_variance = sum(histograms.get_histogram("win").variance for histograms in side_histograms)
    return (
        difference.histograms.get_histogram("win").variance / independent_variance
        if difference.histograms and independent_variance
        else None
    )


def _find_unused_abilities(first: ComparisonSide, second: ComparisonSide) -> tuple[Unused, ...]:
    """Return the unused abilities in which the sides differ, or may differ if a scenario is unavailable."""
    first_scenario, second_scenario = first.provenance.played, second.provenance.played
    if first_scenario is not None and second_scenario is not None:
        ability_groups = ability_diff.find_differing_abilities([first_scenario, second_scenario])
    elif first.provenance.scenario_digest == second.provenance.scenario_digest:
        ability_groups = []
    else:
        ability_groups = [*first.ability_groups, *second.ability_groups]
        if all(side.samples is not None for side in (first, second)):
            unshared_keys = (
                ability_key
                for ability_key in (*first.usage, *second.usage)
                if (ability_key in first.usage) != (ability_key in second.usage)
            )
            ability_groups += ability_diff.make_singleton_groups(
                ability_key
                for ability_key in unshared_keys
                if ability_key.origin in ability_diff.KIND_OF_ORIGIN
            )
    return find_unused(ability_groups, [first.usage, second.usage])


def _build_result(
    comparison: _Comparison, changes: dict[str, Any], unchanged_second: Scenario | None = None
) -> CompareResult:
    """Build the result. `unchanged_second` is the baseline of the edits if the first side is a saved file."""
    """Assemble the result: each metric's difference, paired if possible, the verdict and cautions."""
    first, second, paired = comparison.first, comparison.second, comparison.difference
    difference = (
        {name: paired.estimate_metric(name) for name in METRIC_NAMES}
        if paired
        else compare_unpaired(first.metrics, second.metrics)
    )
    cautions: list[Caution[SharedCaution | OwnCaution]] = [] if paired else [Caution("unpaired")]
    if not paired or (paired.histograms and not paired.by_training):
        cautions += get_single_training_cautions(first.provenance, second.provenance)
    if not paired and (first.is_edited or second.is_edited):
        cautions.append(Caution("rows_edited"))
    if max(first.metrics["timeout"].value, second.metrics["timeout"].value) > TIMEOUT_RATE_THRESHOLD:
        cautions.append(Caution("timeouts"))  # a run saved in format 1 or 2 has no `provenance.timeouts`
    if first.provenance.engine_digest != second.provenance.engine_digest:
        cautions.append(Caution("other_engine"))
    cautions += [Caution("few_events", name) for name in METRIC_NAMES if difference[name].shaky]
    unused_abilities = _find_unused_abilities(first, second)
    provenance = first.provenance.reconcile_overrides(second.provenance)
    first_scenario, second_scenario = first.provenance.played or unchanged_second, second.provenance.played
    if first_scenario and second_scenario:
        provenance = record_replacements(provenance, first_scenario, [first_scenario, second_scenario])
    return CompareResult(
        provenance=provenance,
        second_provenance=second.provenance.reconcile_overrides(first.provenance),
        table=DifferenceRow.to_table(
            DifferenceRow(
                figure=name, first=first.metrics[name], second=second.metrics[name], difference=estimate
            )
            for name, estimate in difference.items()
        ),
        cautions=tuple(cautions),
        unused=unused_abilities,
        changes=changes,
        first=Metrics(**first.metrics),
        second=Metrics(**second.metrics),
        difference=Metrics(**difference),
        verdict=_classify_difference(difference["win"], unused_abilities),
        paired=paired is not None,
        pairing_ratio=comparison.pairing_ratio,
        encounters=comparison.encounters,
        edits=build_edit_table(first_scenario, second_scenario),
    )


def _classify_difference(win: Estimate, unused_abilities: tuple[Unused, ...]) -> Verdict:
    bound = max(abs(win.low), abs(win.high))
    if win.covers(0) and any(entry.everywhere for entry in unused_abilities):
        return Verdict("untried", bound)
    if win == EXACTLY_ZERO:
        return Verdict("same", bound)
    return Verdict("no_difference" if win.covers(0) else "higher" if win.value > 0 else "lower", bound)
