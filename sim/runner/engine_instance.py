"""Engine memory initialized for one compiled scenario, and the calls that operate on it."""

import mmap
import sys
from contextlib import suppress
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from sim import limits, validation
from sim.compiler import CompiledScenario
from sim.engine.core.exceptions import EngineAbort
from sim.errors import InputError
from sim.layout import context as layout
from sim.layout.dtypes import build_dtype
from sim.layout.enums import NONE, Fault, Mode
from sim.runner.engine_loader import load_engine
from sim.runner.faults import describe_fault

Log = NDArray[np.void]  # array of `LogEntry`

_EMPTY_DAY_ROWS = np.zeros((1, 0, 0), np.int32)


class RunCancelled(Exception):
    """The run was stopped by a `CancellationToken`."""


def _allocate_private_memory(byte_count: int) -> NDArray[np.uint8]:
    """Return zeroed memory that a forked child does not share.

    Not `np.zeros`: numpy requests huge pages, which a small battle would pay for in full.
    """
    if sys.platform == "win32":
        return np.frombuffer(mmap.mmap(-1, byte_count), np.uint8)
    memory = mmap.mmap(-1, byte_count, flags=mmap.MAP_PRIVATE)
    if sys.platform == "linux":
        with suppress(OSError):  # the kernel has no transparent huge pages
            memory.madvise(mmap.MADV_NOHUGEPAGE)
    return np.frombuffer(memory, np.uint8)


def _build_training_dtype(feature_capacity: int) -> np.dtype[Any]:
    """Return the dtype of the start of a `TrainingContext`, which ends after `feature_capacity` features."""

    def end_record_with(record: Any, last_name: str, last_dtype: np.dtype[Any]) -> np.dtype[Any]:
        earlier_fields = {name: record.fields[name] for name in record.names[: record.names.index(last_name)]}
        fields: Any = earlier_fields | {last_name: (last_dtype, record.fields[last_name][1])}
        return cast(np.dtype[Any], np.dtype(fields))

    context = build_dtype(layout.TrainingContext)
    features = np.dtype((np.int32, (feature_capacity,)))
    return end_record_with(
        context, "sample_buffer", end_record_with(context["sample_buffer"], "features", features)
    )


class EngineInstance:
    """Owns one block of engine memory and calls the engine on it.

    Attributes:
        state: Structured numpy view of the `EngineContext` record.
    """

    def __init__(self, compiled: CompiledScenario, seed: int, byte_count: int | None = None) -> None:
        """Allocate `byte_count` bytes, by default those of an `EngineContext`, and load `compiled`."""
        dtype = build_dtype(layout.EngineContext)
        self._memory = _allocate_private_memory(byte_count or dtype.itemsize)
        self._context_array = self._memory[: dtype.itemsize].view(dtype)
        self.compiled = compiled
        self.log_history: list[Log] | None = None  # if a list, `drain_log` appends to it
        self.state: Any = self._context_array[0]
        self.state["seed"] = validation.validate_seed(seed)
        self.state["scripted_dice"]["count"] = NONE
        self.state["scratch"]["map_version"] = 1  # marks the zero-initialized caches as stale
        static_data = self._context_array["static"]
        for name, rows in compiled.sections.items():
            if static_data[name].ndim == 1:
                static_data[name] = rows
            else:
                static_data[name][0, : len(rows)] = rows
        if compiled.training_budget:
            assert compiled.trained_weights is not None, (
                "a game with trained heroes is played only after training"
            )
            self.state["weights"][: len(compiled.trained_weights.weights)] = compiled.trained_weights.weights
            self.state["evaluation"]["sides"] = compiled.trained_weights.side_mask

    def run_battles(self, first_index: int, rows: NDArray[np.int64], day_rows: NDArray[np.int32]) -> None:
        """Run one battle or campaign per row of `rows` from `first_index`, filling both arrays in place."""
        self._invoke_engine(Mode.PLAY, first_index, rows, day_rows)

    def call(self, mode: Mode, index: int = 0, day_rows: NDArray[np.int32] = _EMPTY_DAY_ROWS) -> None:
        """Call the engine in `mode`. `index` is the mode's argument: a battle index, action index or seed."""
        if mode == Mode.BEGIN and not (
            isinstance(index, int | np.integer) and 0 <= index < limits.BATTLES * 1000
        ):
            raise InputError(t"battle: {index!r} is not a valid battle index; indices start at 0.")
        self._invoke_engine(mode, index, np.zeros((1, 0), np.int64), day_rows)

    def _invoke_engine(
        self, mode: Mode, index: int, rows: NDArray[np.int64], day_rows: NDArray[np.int32]
    ) -> None:
        """Call the entry point, and convert an engine fault to `RunCancelled` or `InputError`."""
        try:
            load_engine()(self._memory, int(mode), int(index), rows, day_rows)
        except EngineAbort:
            if self.fault == Fault.HALTED:
                raise RunCancelled from None
            raise InputError(describe_fault(self.compiled, self.state)) from None

    def drain_log(self) -> Log:
        """Return the entries logged since the last call, and clear the buffer."""
        entries: Log = self.state["log"][: self.state["log_length"]].copy()
        self.state["log_length"] = 0
        if self.log_history is not None:
            self.log_history.append(entries)
        return entries

    @property
    def fault(self) -> Fault:
        return Fault(self.state["fault_report"]["fault"])

    @property
    def row(self) -> NDArray[np.int64]:
        """Copy of the current battle's or campaign's result row."""
        return np.array(self.state["row"][: len(self.compiled.columns)])

    def copy(self) -> EngineInstance:
        """Return a new instance with the same battle and campaign state, but no counters or log."""
        clone = EngineInstance(self.compiled, int(self.state["seed"]))
        for field in (
            "logging",
            "awaiting_choice",
            "campaign",
            "row",
            "battle_state",
            "day_row",
            "progress",
            "scripted_dice",
        ):
            clone._context_array[field] = self._context_array[field]
        return clone


class TrainingEngine(EngineInstance):
    """An engine instance with extra memory for training samples and reviews, viewed by `training_state`."""

    def __init__(self, compiled: CompiledScenario, seed: int, feature_capacity: int | None = None) -> None:
        """Allocate the memory for a review or, given `feature_capacity`, for training on as many features."""
        if feature_capacity is None:
            dtype = build_dtype(layout.TrainingContext)
        else:
            dtype = _build_training_dtype(feature_capacity)
        super().__init__(compiled, seed, dtype.itemsize)
        self.training_state: Any = self._memory.view(dtype)[0]
        self.training_state["sample_buffer"]["feature_capacity"] = feature_capacity or 0

    def train_on_batches(self, batches: NDArray[np.int64]) -> None:
        """Take one gradient descent step for each row of sample indices in `batches`."""
        self._invoke_engine(Mode.LEARN, 0, batches, _EMPTY_DAY_ROWS)
