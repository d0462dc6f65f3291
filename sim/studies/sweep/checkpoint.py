"""Checkpoints of a sweep: a directory with a manifest and Parquet files of the finished cells."""

import json
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import TypeAdapter

from sim import atomic_io
from sim.diagnostics.ability_diff import AbilityGroup
from sim.errors import InputError
from sim.experiments import grid
from sim.i18n.message import Message
from sim.results.json_values import to_json_value
from sim.results.message_field import encode_message
from sim.results.read_errors import check_format_version, read_json, translate_read_errors
from sim.results.result import Provenance
from sim.studies.sweep.rows import CheckpointRow
from sim.validation import Axes

FORMAT_VERSION = 1  # of the checkpoint directory
MANIFEST_NAME = "manifest.json"
FLUSH_INTERVAL_SECONDS = 0.5


@dataclass(frozen=True)
class SweepPlan:
    """The parameters of a sweep, as stored in its manifest."""

    provenance: Provenance  # its `count` is the maximum number of battles per cell
    axes: Axes
    target_error: float | None
    subjects: tuple[AbilityGroup, ...] = ()  # the abilities that the axes affect

    def get_compatibility_key(self) -> dict[str, Any]:
        """Return the values that must match to resume a sweep, in addition to each cell's digest."""
        provenance = self.provenance
        return {
            "engine": (provenance.version, provenance.engine_digest),
            "set of values": json.dumps(self.axes),
            "seed": provenance.seed,
            "target error": self.target_error,
            "number of battles": provenance.count,
            "scenario": (provenance.scenario_digest, self.subjects),
        }


class SweepCheckpoint:
    """A sweep's finished rows by cell index, flushed periodically to its directory if it has one."""

    def __init__(
        self, plan: SweepPlan, directory: Path | None, get_cell_digest: Callable[[int], str]
    ) -> None:
        """Resume from `directory`, if given. `get_cell_digest` returns a cell's current effective digest."""
        self.plan = plan
        self.rows: dict[int, CheckpointRow] = {}
        self._directory = directory
        self._pending_rows: list[CheckpointRow] = []
        self._last_flush_time = -math.inf
        if directory is not None:
            self.rows = _load_resumable_rows(directory, plan, get_cell_digest)

    def add(self, row: CheckpointRow) -> None:
        self.rows[row.cell] = row
        self._pending_rows.append(row)
        if time.monotonic() - self._last_flush_time >= FLUSH_INTERVAL_SECONDS:
            self.flush()

    def flush(self) -> None:
        """Write the pending rows atomically to a new Parquet file."""
        if self._directory is not None and self._pending_rows:
            path = self._directory / f"cells-{self._pending_rows[0].cell:06}.parquet"
            with atomic_io.atomic_write(path) as temp_path:
                CheckpointRow.to_table(self._pending_rows).to_parquet(temp_path, index=False)
            atomic_io.register_input_path(path)
        self._pending_rows, self._last_flush_time = [], time.monotonic()


def read_checkpoint(directory: Path) -> tuple[SweepPlan, dict[int, CheckpointRow]]:
    """Return the plan in `directory` and its finished rows by cell index, regardless of engine version."""
    if not (directory / MANIFEST_NAME).is_file():
        raise InputError(t"{directory}: there is no {MANIFEST_NAME}, so this is not a sweep directory.")
    return _read_plan(directory), _read_rows(directory)


def _load_resumable_rows(
    directory: Path, plan: SweepPlan, get_cell_digest: Callable[[int], str]
) -> dict[int, CheckpointRow]:
    """Return the rows stored in `directory`. If it is new or empty, write the manifest and return no rows.

    Raises:
        InputError: `directory` holds other files, or a sweep whose plan or cell digests differ.
    """
    if not (directory / MANIFEST_NAME).is_file():
        if directory.is_file() or any(not path.name.startswith(".") for path in directory.glob("*")):
            raise InputError(
                t"{directory} is not empty and is not a sweep directory. Choose a new or empty directory."
            )
        manifest = {"format": FORMAT_VERSION, "study": "sweep", **to_json_value(plan)}
        manifest["provenance"]["warnings"] = list(map(encode_message, plan.provenance.warnings))
        atomic_io.write_text(
            directory / MANIFEST_NAME, json.dumps(manifest, ensure_ascii=False, indent=2) + "\n"
        )
        atomic_io.register_input_path(directory / MANIFEST_NAME)
        return {}

    def make_mismatch_error(mismatch: str) -> InputError:
        return InputError(
            t"{directory} contains a sweep with another {mismatch}, and the two cannot be mixed. Choose a "
            t"new directory; sim.load_result still reads this one."
        )

    stored_key = _read_plan(directory).get_compatibility_key()
    for name, value in plan.get_compatibility_key().items():
        if value != stored_key[name]:
            raise make_mismatch_error(name)
    rows = _read_rows(directory)
    for cell, row in sorted(rows.items()):
        if row.played != get_cell_digest(cell):
            values = grid.format_cell_params(plan.axes, grid.decode_cell_index(plan.axes, cell))
            raise make_mismatch_error(Message(t"scenario (what is played at {values} has changed)"))
    return rows


def _read_plan(directory: Path) -> SweepPlan:
    manifest = read_json(directory / MANIFEST_NAME)
    with translate_read_errors(directory / MANIFEST_NAME):
        check_format_version(directory, manifest["format"], FORMAT_VERSION)
        return TypeAdapter(SweepPlan).validate_python(manifest)


def _read_rows(directory: Path) -> dict[int, CheckpointRow]:
    rows: dict[int, CheckpointRow] = {}
    atomic_io.register_input_path(directory / MANIFEST_NAME)
    for path in sorted(directory.glob("cells-*.parquet")):
        atomic_io.register_input_path(path)
        with translate_read_errors(path, Message(t"Delete it, and the sweep will play its cells again.")):
            table = pd.read_parquet(path.absolute())
            rows |= {row.cell: row for row in CheckpointRow.from_table(table)}
    return rows
