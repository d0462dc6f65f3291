"""Run a contiguous range of battles on one worker."""

import threading
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.runner.counters import Counters
from sim.runner.engine_instance import EngineInstance, Log, RunCancelled
from sim.runner.engine_loader import load_engine

__all__ = ["CancellationToken", "Chunk", "RunCancelled", "run_chunk", "warm_up_engine"]


@dataclass(frozen=True)
class Chunk:
    """Results of consecutive battles or campaigns, starting at `first_index`."""

    first_index: int
    rows: NDArray[np.int64]  # shape (battle or campaign, `CompiledScenario.columns`)
    day_rows: NDArray[np.int32]  # shape (campaign, day, `CompiledScenario.day_columns`)
    batch_counters: tuple[Counters, ...]  # one per batch; see `run_chunk`
    logs: tuple[Log, ...] = ()  # one per battle, if logging was requested

    @property
    def counters(self) -> Counters:
        return reduce(add, self.batch_counters)


class CancellationToken:
    """Cancels running engines. Compiled code ignores Ctrl-C, but polls a flag between actions."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._engines: weakref.WeakSet[EngineInstance] = weakref.WeakSet()
        self._is_set = False

    def __reduce__(self) -> tuple[Any, ...]:
        return CancellationToken, ()  # a copy in another process starts with no engines

    def register(self, engine: EngineInstance) -> None:
        """Make `engine` stop when this token is set, including if it already is."""
        with self._lock:
            self._engines.add(engine)
            engine.state["cancelled"] = self._is_set

    def set(self) -> None:
        with self._lock:
            self._is_set = True
            for engine in self._engines:
                engine.state["cancelled"] = True


def warm_up_engine(on_compile: Callable[[], None] | None = None) -> None:
    """Load the engine, calling `on_compile` first if it must be compiled."""
    load_engine(on_compile)


def allocate_results(compiled: CompiledScenario, count: int) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """Return uninitialized result rows and per-day rows for `count` battles or campaigns."""
    rows = np.empty((count, len(compiled.columns)), np.int64)
    return rows, np.empty((count, compiled.day_count, len(compiled.day_columns)), np.int32)


def run_chunk(
    compiled: CompiledScenario,
    seed: int,
    first_index: int,
    count: int,
    cancellation: CancellationToken | None = None,
    batches: Sequence[range] = (),
) -> Chunk:
    """Run `count` battles or campaigns. Row i is number `first_index + i`, however a run is chunked.

    `batches` partitions the indices into ranges with separate counters. All share one engine instance, since
    creating one takes as long as twenty battles.
    """
    engine = EngineInstance(compiled, seed)
    if cancellation is not None:
        cancellation.register(engine)
    rows, day_rows = allocate_results(compiled, count)
    batch_counters = []
    for batch in batches or [range(first_index, first_index + count)]:
        row_slice = slice(batch.start - first_index, batch.stop - first_index)
        engine.run_battles(batch.start, rows[row_slice], day_rows[row_slice])
        batch_counters.append(Counters.drain(engine))
    return Chunk(first_index, rows, day_rows, tuple(batch_counters))
