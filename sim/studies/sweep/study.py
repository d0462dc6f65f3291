"""The `sweep` study: metrics over a grid of parameter values."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, Unpack

import pandas as pd

from sim import validation
from sim.atomic_io import expand_user_path
from sim.compiler import compile_scenario
from sim.content import Scenario
from sim.diagnostics import ability_diff
from sim.diagnostics.ability_usage import AbilityUsage, compute_usage, find_unused
from sim.diagnostics.ineffective_overrides import compute_effective_digest
from sim.experiments import grid, grid_validation
from sim.experiments.experiment import stream_experiment
from sim.experiments.session import (
    OptionsWithTraining,
    ScenarioSource,
    Session,
    create_stopping_rule,
    open_session,
)
from sim.experiments.stopping_rule import StoppingRule
from sim.experiments.timeouts import TIMEOUT_RATE_THRESHOLD, summarize_timeouts
from sim.experiments.variant import Variant, VariantResult
from sim.results.json_values import to_json_value
from sim.results.result import (
    METRIC_NAMES,
    AbilityKey,
    Caution,
    Metrics,
    Result,
    SharedCaution,
    Timeouts,
    Training,
    get_single_training_cautions,
)
from sim.statistics.confidence_intervals import NAN_ESTIMATE
from sim.studies.sweep.checkpoint import SweepCheckpoint, SweepPlan
from sim.studies.sweep.rows import CellRow, CheckpointRow

OwnCaution = Literal[
    "cells_timed_out",  # only in files of formats 1 and 2; subject: the number of cells
    "unfinished",  # subject: the number of cells missing from the output directory
    "flat_axis",  # subject: a path along which every metric is exactly constant
]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class SweepResult(Result):
    """Result of `sweep`.

    Attributes:
        table: One row per cell.
        axes: The values of each path.
        target_error: Requested margin of error of each cell's win rate, if any.
        resumed: Number of cells loaded from the output directory rather than simulated.
        target: The win rate that the summary and the plots compare the cells with, if any.
    """

    study = "sweep"
    tries_other_content = True

    table: Annotated[pd.DataFrame, CellRow]
    cautions: tuple[Caution[SharedCaution | OwnCaution], ...] = ()
    axes: dict[str, tuple[Any, ...]]
    target_error: float | None
    resumed: int = 0
    target: float | None = None

    def to_json(self) -> dict[str, Any]:
        points = list(product(*self.axes.values()))
        cells = [
            {"params": to_json_value(dict(zip(self.axes, points[cell["cell"]], strict=True))), **cell}
            for cell in to_json_value(self.table.drop(columns=list(self.axes)))
        ]
        return self._serialize_fields("table") | {"cells": cells}


def sweep(
    scenario: ScenarioSource,
    vary: Mapping[str, Iterable[Any] | str],
    battles: int | None = None,
    *,
    target: float | None = None,
    target_error: float | None = None,
    out: str | Path | None = None,
    **options: Unpack[OptionsWithTraining],
) -> SweepResult:
    """Simulate every combination of the values in `vary`, using the same dice for all cells.

    Args:
        scenario: A `Scenario`, a path, a bundled name or a mapping.
        vary: Values by override path, as an iterable or as text such as "3..12".
        battles: Number of battles or campaigns per cell; the maximum if `target_error` is given.
        target: A win rate. The summary names the cells that meet it, and the plots mark it.
        target_error: Sample each cell until its win rate's margin of error is at most this.
        out: Checkpoint directory for finished cells. Repeating the call resumes from it.
        **options: `seed`, `jobs`, `progress`, `policy`, `encounter` and `training`; see `run`.

    Returns:
        A `SweepResult` with one row per cell.
    """
    if target is not None:
        target = validation.validate_target("win", target, is_proportion=True)
    axes = validation.validate_axes(vary)
    cell_count = grid.count_cells(map(len, axes.values()))
    with open_session(options) as session:
        base_scenario = session.load_scenario(scenario)
        stopping_rule = create_stopping_rule(battles, target_error, base_scenario)
        ability_groups = _validate_axis_values(base_scenario, axes, cell_count)
        grid_validation.reject_ineffective_axes(base_scenario, axes)
        plan = SweepPlan(
            grid_validation.build_grid_provenance(session, base_scenario, axes, stopping_rule.max_battles),
            axes,
            stopping_rule.target_error,
            ability_groups,
        )
        cells = SweepCheckpoint(
            plan,
            None if out is None else expand_user_path(out),
            lambda cell: _compute_cell_digest(
                grid.try_build_cell_scenario(base_scenario, axes, grid.decode_cell_index(axes, cell))
            ),
        )
        missing = [cell for cell in range(cell_count) if cell not in cells.rows]
        resumed = sum(row.battles > 0 for row in cells.rows.values())
        try:
            _run_cells(session, base_scenario, stopping_rule, missing, cells, is_checkpointed=out is not None)
        finally:
            cells.flush()
        return replace(build_sweep_result(plan, cells.rows, resumed), target=target)


def build_sweep_result(plan: SweepPlan, rows: Mapping[int, CheckpointRow], resumed: int) -> SweepResult:
    """Build the result of a complete or partial sweep from `rows`, which is keyed by cell index."""
    ordered_rows = [rows[cell] for cell in sorted(rows) if rows[cell].battles]
    empty_points = [
        grid.decode_cell_index(plan.axes, cell) for cell in sorted(rows) if not rows[cell].battles
    ]
    missing_count = math.prod(map(len, plan.axes.values())) - len(rows)
    imprecise_count = sum(row.metrics.win.error > (plan.target_error or 1) for row in ordered_rows)
    caution_counts: dict[SharedCaution | OwnCaution, int] = {
        "unfinished": missing_count,
        "target_error_missed": imprecise_count,
    }
    usages = [_parse_usage(row.usage) for row in ordered_rows] if plan.subjects else []
    trainings = (
        Training(**training_fields) for row in ordered_rows for training_fields in json.loads(row.trainings)
    )
    max_count = max((row.battles for row in ordered_rows), default=0)
    provenance = replace(
        plan.provenance,
        count=max_count,
        trainings=tuple(dict.fromkeys(trainings)),
        timeouts=_collect_timeouts(plan.axes, ordered_rows),
    )
    return SweepResult(
        provenance=provenance,
        table=CellRow.to_table(ordered_rows, dynamic_columns=plan.axes),
        cautions=(
            *(Caution(kind, str(cell_count)) for kind, cell_count in caution_counts.items() if cell_count),
            *grid.build_empty_cell_cautions(plan.axes, empty_points),
            *get_single_training_cautions(provenance),
            *(
                Caution[OwnCaution]("flat_axis", path)
                for path in ([] if missing_count else _iter_flat_axes(plan.axes, ordered_rows))
            ),
        ),
        unused=find_unused(plan.subjects, usages),
        axes=plan.axes,
        target_error=plan.target_error,
        resumed=resumed,
    )


def _collect_timeouts(axes: validation.Axes, rows: Sequence[CheckpointRow]) -> tuple[Timeouts, ...]:
    """Return the timeouts of all cells. The session has no record of those that were resumed."""
    rates_by_encounter: dict[str, list[tuple[str, float]]] = {}
    for row in rows:
        # A row that was stored without `timeouts` has only the overall rate.
        overall_rate = row.metrics.timeout.value
        overall = {"": overall_rate} if overall_rate > TIMEOUT_RATE_THRESHOLD else {}
        for encounter, rate in (json.loads(row.timeouts) if row.timeouts else overall).items():
            label = grid.format_cell_params(axes, grid.decode_cell_index(axes, row.cell))
            rates_by_encounter.setdefault(encounter, []).append((label, rate))
    return tuple(summarize_timeouts(encounter, rates) for encounter, rates in rates_by_encounter.items())


def _iter_flat_axes(axes: validation.Axes, rows: Sequence[CellRow]) -> Iterator[str]:
    """Yield the paths along which every metric is exactly constant."""
    cells = [
        (
            grid.decode_cell_index(axes, row.cell),
            tuple(getattr(row.metrics, name).value for name in METRIC_NAMES),
        )
        for row in rows
    ]
    for axis, path in enumerate(axes):
        lines = [(point[:axis] + point[axis + 1 :], metrics) for point, metrics in cells]
        if len(set(lines)) == len(dict(lines)) < len(lines):
            yield path


def _validate_axis_values(
    scenario: Scenario, axes: validation.Axes, cell_count: int
) -> tuple[ability_diff.AbilityGroup, ...]:
    """Apply each axis value once, so that an invalid one fails before the sweep starts.

    Returns:
        The abilities that the values affect.
    """
    points = (grid.decode_cell_index(axes, cell) for cell in range(cell_count))
    base_point = next(
        (point for point in points if grid.try_build_cell_scenario(scenario, axes, point)), (0,) * len(axes)
    )
    compile_scenario(grid.build_cell_scenario(scenario, axes, base_point))
    return tuple(
        ability_diff.find_differing_abilities(grid_validation.iter_cross_section(scenario, axes, base_point))
    )


def _compute_cell_digest(cell: Scenario | None) -> str:
    return "" if cell is None else compute_effective_digest(cell)


@lru_cache(maxsize=256)
def _parse_usage(text: str) -> AbilityUsage:
    """Parse a row's JSON `usage` column. Cached, because most cells have the same value."""
    return {AbilityKey(*key_fields): status for key_fields, status in json.loads(text)}


def _run_cells(
    session: Session,
    scenario: Scenario,
    stopping_rule: StoppingRule,
    missing: list[int],
    cells: SweepCheckpoint,
    *,
    is_checkpointed: bool,
) -> None:
    """Simulate the `missing` cells into `cells`. A cell with an empty side gets a row with 0 battles."""
    axes, ability_groups = cells.plan.axes, cells.plan.subjects
    cell_by_variant: dict[Variant, int] = {}
    recorded_trainings: list[Training] = []
    formatted_axes = grid.format_axes(axes)

    def get_params(cell: int) -> dict[str, Any]:
        return grid.get_cell_params(formatted_axes, grid.decode_cell_index(axes, cell))

    def iter_variants() -> Iterator[Variant]:
        """Yield a variant for each missing cell; a cell with an empty side is recorded unplayed."""
        for cell in missing:
            point = grid.decode_cell_index(axes, cell)
            cell_scenario = grid.try_build_cell_scenario(scenario, axes, point)
            if cell_scenario is None:
                unknown = Metrics(**dict.fromkeys(METRIC_NAMES, NAN_ESTIMATE))
                cells.add(
                    CheckpointRow(
                        params=get_params(cell),
                        cell=cell,
                        battles=0,
                        metrics=unknown,
                        played=_compute_cell_digest(None),
                    )
                )
                continue
            variant = Variant(cell_scenario, grid.format_cell_label(axes, point))
            cell_by_variant[variant] = cell
            yield variant

    def record_cell(played: VariantResult) -> None:
        """Add the row of a played cell to `cells`, with its ability usage and new trainings."""
        usage = compute_usage(played.compiled, played.counters, ability_groups) if ability_groups else {}
        trainings = session.training_scheduler.list_records(scenario)[len(recorded_trainings) :]
        recorded_trainings.extend(trainings)
        cell = cell_by_variant.pop(played.variant)
        row = CheckpointRow(
            params=get_params(cell),
            cell=cell,
            battles=played.count,
            metrics=Metrics(**played.metrics),
            played=_compute_cell_digest(played.scenario) if is_checkpointed else "",
            usage=json.dumps(list(usage.items())),
            trainings=json.dumps(to_json_value(trainings)),
            timeouts=json.dumps(played.find_frequent_timeouts()),
        )
        cells.add(row)

    stream_experiment(session, iter_variants(), len(missing), stopping_rule, record_cell)
