"""Run many battles with logging, and query the raw logs, which is much faster than decoding events."""

from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.errors import InputError
from sim.layout import events
from sim.layout.enums import Fault, Mode
from sim.runner.chunk import CancellationToken, Chunk, allocate_results
from sim.runner.counters import Counters
from sim.runner.engine_instance import EngineInstance, Log


def run_logged_chunk(
    compiled: CompiledScenario, seed: int, first_index: int, count: int, cancellation: CancellationToken
) -> Chunk:
    """Like `run_chunk`, but include each battle's log. Campaigns are not supported."""
    engine = EngineInstance(compiled, seed)
    try:
        return _collect_logs(engine, _run_in_one_call, first_index, count, cancellation)
    except InputError:
        if engine.fault != Fault.LOG_FULL:
            raise
    return _collect_logs(EngineInstance(compiled, seed), _run_stepwise, first_index, count, cancellation)


def _collect_logs(
    engine: EngineInstance,
    run_battle: Callable[[EngineInstance, int], Log],
    first_index: int,
    count: int,
    cancellation: CancellationToken,
) -> Chunk:
    """Call `run_battle` for `count` indices from `first_index`; return their rows and logs."""
    cancellation.register(engine)
    engine.state["logging"] = True
    rows, day_rows = allocate_results(engine.compiled, count)
    logs = []
    for row in range(count):
        logs.append(run_battle(engine, first_index + row))
        rows[row] = engine.row
    return Chunk(first_index, rows, day_rows, (Counters.drain(engine),), tuple(logs))


def _run_in_one_call(engine: EngineInstance, index: int) -> Log:
    engine.call(Mode.PLAY, index)
    return engine.drain_log()


def _run_stepwise(engine: EngineInstance, index: int) -> Log:
    """Run battle `index` and drain the log after each step, for logs that exceed the engine's buffer."""
    engine.call(Mode.BEGIN, index)
    log_segments = [engine.drain_log()]
    while not engine.state["campaign"]["over"]:
        engine.call(Mode.STEP)
        log_segments.append(engine.drain_log())
    return np.concatenate(log_segments)


@cache
def get_event_code(event_class: Any) -> int:
    """Return the `kind` value that the log uses for `event_class`."""
    return events.EVENT_TYPES.index(event_class)


@cache
def get_value_offset(event_class: Any, field: str) -> int:
    """Return the offset of `field` in a log entry's `values`. A pair occupies two offsets."""
    hints = get_type_hints(event_class)
    return sum(
        len(get_args(hints[name])) or 1 for name in event_class._fields[: event_class._fields.index(field)]
    )


def select_events(log: Log, event_class: Any, *fields: str) -> NDArray[np.int64]:
    """Return one row per `event_class` entry in `log`: its position, then the values of `fields`."""
    positions = np.flatnonzero(log["kind"] == get_event_code(event_class))
    return np.column_stack(
        [positions, *(log["values"][positions, get_value_offset(event_class, field)] for field in fields)]
    )
