"""The `tune` study: search for parameter values that reach a target metric or maximize the win rate."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Unpack

import pandas as pd

from sim import validation
from sim.content.yaml_patch import build_yaml_patch
from sim.diagnostics import ability_diff
from sim.errors import InputError
from sim.experiments import grid, grid_validation
from sim.experiments.experiment import run_experiment
from sim.experiments.metrics import PROPORTION_METRICS
from sim.experiments.session import (
    OptionsWithTraining,
    ScenarioSource,
    open_session,
    resolve_run_count,
)
from sim.experiments.targets import PROPORTION_TOLERANCE
from sim.results.result import METRIC_NAMES, Caution, Metrics, Result, SharedCaution
from sim.statistics.confidence_intervals import Estimate
from sim.studies.tune.grid_search import MAX_TIMEOUT_RATE, GridSearch, allow_for_timeouts
from sim.studies.tune.rows import CandidateRow

METRIC_ALIASES = {"length": "phases", "knockouts": "downs", "knock-outs": "downs"}
RELATIVE_TOLERANCE = 0.05  # accepted distance of a mean from its target, as a fraction of the target

Verdict = Literal[
    "reached",  # the confidence interval lies entirely within the tolerance of the target
    "unsure",  # the sample is too small to decide
    "nearest",  # the target lies between two adjacent grid values
    "out_of_range",  # the metric is on the same side of the target for every value tried
    "undecided",  # the answer depends on the battles that timed out
    "best",  # no target was given
]

OwnCaution = Literal[
    "not_monotone",  # subject: a path along which the tuned metric both rises and falls
]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class TuneResult(Result, Metrics):
    """Result of `tune`. The inherited `Metrics` attributes are measured at `params`, on held-out battles.

    Attributes:
        table: The points searched.
        params: The best values found, by path.
        metric: Name of the tuned metric.
        target: Target value of `metric`; None if the win rate was maximized.
        verdict: Whether `target` was reached.
        tolerance: Accepted distance from `target`.
        paste: YAML that applies `params` and any overrides to the scenario file.
        before: Value of `metric` in the unmodified scenario.
        change: Value of `metric` at `params` minus `before`.
    """

    study = "tune"
    tries_other_content = True

    table: Annotated[pd.DataFrame, CandidateRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    params: dict[str, Any]
    metric: str
    target: float | None
    verdict: Verdict
    tolerance: float | None = None
    paste: str = ""
    before: Estimate
    change: Estimate

    @property
    def value(self) -> Estimate:
        """Value of `metric` at `params`."""
        value: Estimate = getattr(self, self.metric)
        return value


def tune(
    scenario: ScenarioSource,
    vary: Mapping[str, Iterable[Any] | str],
    target: float | None = None,
    metric: str = "win",
    battles: int | None = None,
    **options: Unpack[OptionsWithTraining],
) -> TuneResult:
    """Search `vary` for the values that bring `metric` nearest to `target`; confirm on held-out battles.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        vary: Candidate values by override path, as an iterable or as text such as "3..12".
        target: Target value of `metric`. If None, maximize the win rate, as when tuning a policy's `params`.
        metric: "win", "loss", "timeout", "phases", "any_down", "downs" or "hp".
        battles: Number of battles or campaigns for the confirmation.
        **options: `seed`, `jobs`, `progress`, `policy`, `encounter` and `training`; see `run`.

    Returns:
        A `TuneResult` with the best values and their metrics.
    """
    metric = validation.validate_choice("metric", metric, (*METRIC_NAMES, *METRIC_ALIASES))
    metric = METRIC_ALIASES.get(metric, metric)
    target = _validate_target(target, metric)
    axes = {
        path: tuple(sorted(values)) if grid.is_numeric(values) else values
        for path, values in validation.validate_axes(vary).items()
    }
    with open_session(options) as session:
        base_scenario = session.load_scenario(scenario)
        count = resolve_run_count(battles, base_scenario)
        grid_validation.reject_ineffective_axes(base_scenario, axes)
        search = GridSearch(session, base_scenario, axes, metric, 1.0 if target is None else target)
        best_point = search.find(count)
        tuned_scenario = grid.build_cell_scenario(base_scenario, axes, best_point)
        held_out = run_experiment(session, [base_scenario, tuned_scenario], count)
        ability_groups = ability_diff.find_differing_abilities(
            grid_validation.iter_cross_section(
                base_scenario, axes, best_point, grid_validation.MAX_POINTS_ACROSS
            )
        )
        formatted_axes = grid.format_axes(axes)
        points, non_monotone_paths = (
            sorted(search.estimates),
            [] if target is None else search.find_non_monotone_paths(),
        )
        rows = [
            CandidateRow(
                params=grid.get_cell_params(formatted_axes, point),
                battles=search.battle_counts[point],
                value=search.estimates[point],
                chosen=point == best_point,
            )
            for point in points
        ]
        tuned = held_out.variants[1]
        value = allow_for_timeouts(tuned.estimate_metric(metric), metric, tuned.timeout_rate)
        verdict = _classify_result(target, metric, value, search.estimates.values())
        is_truncated = target is not None and metric != "timeout" and tuned.timeout_rate > MAX_TIMEOUT_RATE
        if is_truncated or (verdict != "reached" and search.is_undecided(best_point)):
            verdict = "undecided"
        return TuneResult(
            provenance=grid_validation.build_grid_provenance(
                session, base_scenario, axes, count, base_scenario
            ),
            table=CandidateRow.to_table(rows),
            cautions=(
                *(Caution[OwnCaution]("not_monotone", path) for path in non_monotone_paths),
                *grid.build_empty_cell_cautions(axes, search.infeasible),
            ),
            unused=held_out.find_unused(ability_groups),
            **held_out.variants[1].metrics,
            params=grid.get_cell_params(axes, best_point),
            metric=metric,
            target=target,
            verdict=verdict,
            tolerance=None if target is None else _compute_tolerance(target, metric),
            paste="" if is_truncated else build_yaml_patch(tuned_scenario),
            before=held_out.variants[0].estimate_metric(metric),
            change=held_out.differences[1].estimate_metric(metric),
        )


def _validate_target(target: Any, metric: str) -> float | None:
    if target is None:
        if metric != "win":
            raise InputError(t"Give a target for '{metric}'. Only the win rate is tuned without one.")
        return None
    return validation.validate_target(metric, target, is_proportion=metric in PROPORTION_METRICS)


def _compute_tolerance(target: float, metric: str) -> float:
    return PROPORTION_TOLERANCE if metric in PROPORTION_METRICS else RELATIVE_TOLERANCE * max(abs(target), 1)


def _classify_result(
    target: float | None, metric: str, held_out: Estimate, search_estimates: Iterable[Estimate]
) -> Verdict:
    """Classify the `held_out` estimate against `target`.

    "reached" requires the entire interval to be within tolerance, so a smaller sample never makes it easier.
    """
    if target is None:
        return "best"
    tolerance, search_estimates = _compute_tolerance(target, metric), list(search_estimates)
    if target - tolerance <= held_out.low and held_out.high <= target + tolerance and not held_out.shaky:
        return "reached"
    is_imprecise = held_out.error > tolerance or held_out.shaky
    if held_out.covers(target) or (
        is_imprecise and any(search_estimate.covers(target) for search_estimate in search_estimates)
    ):
        return "unsure"
    values = [held_out.value, *(search_estimate.value for search_estimate in search_estimates)]
    return "nearest" if min(values) <= target <= max(values) else "out_of_range"
