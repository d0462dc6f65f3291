"""Aborting the engine with a `Fault`."""

from sim.engine.core.exceptions import EngineAbort
from sim.engine.jit.decorators import jit_cold
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, Fault


@jit_cold
def raise_fault(ctx: EngineContext, fault: int, actor: int, operand: int) -> None:
    """Record `fault`, the `actor` index and `operand` in `ctx.fault_report`, and raise `EngineAbort`."""
    ctx.fault_report.fault = fault
    ctx.fault_report.actor = actor
    ctx.fault_report.operand = operand
    raise EngineAbort


@jit_cold
def raise_unhandled_enum(ctx: EngineContext, code: int) -> int:
    """Abort because the enum value `code` has no branch.

    Every dispatch on an enum ends with this call, so that a new member cannot fall into another's branch.
    The return type only lets a caller use it in a `return` statement.
    """
    raise_fault(ctx, Fault.UNKNOWN_CODE, NONE, code)
    return 0
