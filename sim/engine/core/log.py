"""The event log, which costs one branch per event when disabled.

Usage: `log_event(ctx, events.Miss(user.index, target.index))`.
"""

from sim.engine.core.faults import raise_fault
from sim.engine.jit.bitsets import find_first_bit
from sim.engine.jit.decorators import jit_cold, jit_inline
from sim.engine.jit.event_encoding import EventValues, make_event_writer
from sim.layout.context import MAX_LOG_ENTRIES, EngineContext
from sim.layout.enums import NONE, Fault


@jit_cold
def _append_entry(ctx: EngineContext, type_index: int, values: EventValues) -> None:
    """Append an encoded event to `ctx.log`. Aborts if the log is full."""
    if ctx.log_length == MAX_LOG_ENTRIES:
        raise_fault(ctx, Fault.LOG_FULL, find_first_bit(ctx.battle_state.battle.in_turn), NONE)
    entry = ctx.log[ctx.log_length]
    ctx.log_length += 1
    entry.kind = type_index
    entry.phase = ctx.battle_state.battle.phase
    for index in range(len(values)):
        entry.values[index] = values[index]


@jit_inline
def _append_entry_if_logging(ctx: EngineContext, type_index: int, values: EventValues) -> None:
    if ctx.logging:
        _append_entry(ctx, type_index, values)


log_event = make_event_writer(_append_entry_if_logging)


@jit_inline
def should_log_details(ctx: EngineContext) -> bool:
    return ctx.logging and ctx.log_details
