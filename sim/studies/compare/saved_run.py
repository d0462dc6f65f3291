"""One side of a comparison, and its construction from a saved run."""

import math
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import TypeAdapter

from sim.atomic_io import expand_user_path
from sim.diagnostics.ability_diff import AbilityGroup, make_singleton_groups
from sim.diagnostics.ability_usage import AbilityUsage
from sim.errors import InputError
from sim.experiments.metrics import build_outcome_samples
from sim.layout.enums import Outcome
from sim.results.read_errors import read_json, translate_read_errors
from sim.results.reading import read_result
from sim.results.result import METRIC_NAMES, Metrics, Provenance, Result, Unused
from sim.results.serialization import PAYLOAD_KEY
from sim.statistics.confidence_intervals import Estimate
from sim.statistics.histograms import Samples
from sim.studies.run.study import RunResult, get_run_usage


@dataclass(frozen=True)
class ComparisonSide:
    """One side of a comparison, either simulated now or loaded from a saved run.

    Attributes:
        provenance: Provenance of the run.
        metrics: Estimates by metric name.
        samples: Per-battle metric values, if available.
        usage: Usage status of each ability.
        ability_groups: Abilities whose usage is reported for this side on its own.
        is_edited: Whether the run's rows were dropped or modified after it finished.
    """

    provenance: Provenance
    metrics: dict[str, Estimate]
    samples: Samples | None = None
    usage: AbilityUsage = field(default_factory=dict)
    ability_groups: tuple[AbilityGroup, ...] = ()
    is_edited: bool = False


def load_saved_side(source: Any) -> ComparisonSide | None:
    """Return the side for a result or a saved result file, or None if `source` is a scenario."""
    if isinstance(source, Result):
        return _build_side_from_result(source)
    if not isinstance(source, str | PathLike):
        return None
    path = expand_user_path(Path(source))
    if path.suffix.lower() in (".csv", ".xlsx"):
        raise InputError(
            t"{path}: an exported spreadsheet cannot be compared. Save the run as .parquet or .json."
        )
    if path.suffix.lower() not in (".json", ".parquet"):
        return None
    if path.suffix.lower() == ".json" and PAYLOAD_KEY not in (json_data := read_json(path)):
        return None if "party" in json_data else _build_side_from_json(path, json_data)
    return _build_side_from_result(read_result(path))


def _build_side_from_result(result: Result) -> ComparisonSide:
    """Convert a `RunResult` to a side; raise `InputError` for any other result."""
    if not isinstance(result, RunResult):
        raise InputError(
            t"Only a run of one battle can be compared, and this is {result!r}. "
            t"For a campaign, keep a copy of the scenario and compare with that."
        )
    metrics = {name: getattr(result, name) for name in METRIC_NAMES}
    ability_groups = tuple(make_singleton_groups(entry.held for entry in result.unused))
    samples = None if result.rows is None else _extract_samples(result.rows, list(result.heroes))
    if samples is not None and not _matches_result(samples, result):
        samples = None
    is_edited = result.rows is not None and samples is None
    return ComparisonSide(
        result.provenance, metrics, samples, get_run_usage(result), ability_groups, is_edited
    )


def _extract_samples(rows: pd.DataFrame, heroes: list[str]) -> Samples | None:
    """Return per-battle metrics from `rows`, ordered by `battle`; None if rows or columns are missing."""
    try:
        rows = rows.reset_index(drop="battle" in rows).sort_values("battle")
        down, hp = (rows[[f"{hero}.{name}" for hero in heroes]].to_numpy(int) for name in ("down", "hp"))
        outcome = rows["outcome"].map({kind.name.lower(): kind.value for kind in Outcome}).to_numpy()
        samples = build_outcome_samples(outcome, rows["phases"].to_numpy(int), down, hp)
    except KeyError, TypeError, ValueError:
        return None
    return samples if len(rows) and rows["battle"].tolist() == list(range(len(rows))) else None


def _matches_result(samples: Samples, result: RunResult) -> bool:
    """Return whether `samples` reproduces the count and the metric means of `result`."""
    if len(samples["win"]) != result.provenance.count:
        return False
    return all(math.isclose(samples[name].mean(), getattr(result, name).value) for name in METRIC_NAMES)


def _build_side_from_json(path: Path, json_data: dict[str, Any]) -> ComparisonSide:
    """Convert the output of `run --json` to a side, which has no per-battle samples."""
    if json_data.get("study") != RunResult.study or "encounters" in json_data:
        raise InputError(t"{path}: this is not a run of one battle, and only such a result can be compared.")
    with translate_read_errors(path):
        provenance = TypeAdapter(Provenance).validate_python(json_data["provenance"])
        unused_abilities = TypeAdapter(list[Unused]).validate_python(json_data.get("unused", []))
        usage = {entry.held: entry.reason for entry in unused_abilities}
        metrics = vars(TypeAdapter(Metrics).validate_python(json_data))
        return ComparisonSide(
            provenance, metrics, usage=usage, ability_groups=tuple(make_singleton_groups(usage))
        )
