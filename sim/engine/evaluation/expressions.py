"""Evaluation of conditions and amounts. A hidden stat is NaN, so comparisons with it are false."""

from math import floor, nan

from sim import limits
from sim.engine.core.faults import raise_fault, raise_unhandled_enum
from sim.engine.core.sides import has_hidden_stats
from sim.engine.evaluation.ability_estimates import read_ability_variable
from sim.engine.evaluation.interpreter import get_subject, make_interpreter
from sim.engine.evaluation.rolls import roll_dice
from sim.engine.evaluation.threat import compute_threat
from sim.engine.evaluation.utility import read_heuristic_variable
from sim.engine.evaluation.variables import (
    read_battle_variable,
    read_creature_variable,
)
from sim.engine.jit.bitsets import has_bit, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import (
    CREATURE_LOAD_OPS,
    HEURISTIC_VARIABLES,
    NONE,
    ConditionResult,
    Fault,
    Opcode,
    RollPurpose,
)
from sim.layout.state import Creature
from sim.layout.static_data import Amount, Instruction


@jit_cold
def _read_uncommon_operand(
    ctx: EngineContext, user: Creature, target: Creature, instruction: Instruction
) -> float:
    """Return a variable of the current hit or of an aura's source."""
    if instruction.op == Opcode.BLOW:
        return ctx.scratch.hit[instruction.argument]
    if instruction.op == Opcode.GIVER:
        source = get_subject(ctx, user, target, Opcode.GIVER, instruction)
        return read_creature_variable(ctx, user, source, instruction)
    return raise_unhandled_enum(ctx, instruction.op)


@jit
def _read_operand(
    ctx: EngineContext, user: Creature, target: Creature, ability_index: int, instruction: Instruction
) -> float:
    """Return the value of the variable that `instruction` loads. `ability_index` may be NONE."""
    op = instruction.op
    if has_bit(CREATURE_LOAD_OPS, op):
        return read_creature_variable(ctx, user, user if op == Opcode.SELF else target, instruction)
    if op == Opcode.BATTLE:
        return read_battle_variable(ctx, user, instruction)
    if op == Opcode.WEAPON:
        ability_index = user.attack
    elif op == Opcode.THREAT:
        return compute_threat(ctx, get_subject(ctx, user, target, instruction.variable, instruction))
    elif op != Opcode.ABILITY:
        return _read_uncommon_operand(ctx, user, target, instruction)
    if ability_index == NONE:
        return 0.0
    if has_bit(HEURISTIC_VARIABLES, instruction.variable):
        return read_heuristic_variable(ctx, user, target, ability_index, instruction.variable)
    if instruction.reads_hidden_stat and has_hidden_stats(ctx, user, target):
        return nan
    return read_ability_variable(ctx, user, target, ctx.static.abilities[ability_index], instruction.variable)


_run_bytecode = make_interpreter(_read_operand, is_estimate=False)


@jit_inline
def evaluate_expression(
    ctx: EngineContext, start: int, user: Creature, target: Creature, ability_index: int
) -> float:
    """Run the bytecode of a condition or a `prefer`. The loader allows dice only in amounts."""
    return _run_bytecode(ctx, start, user, target, ability_index, RollPurpose.AMOUNT, False)


@jit_noinline
def _run_condition_tests(
    ctx: EngineContext, condition: int, user: Creature, creature_mask: int, ability_index: int
) -> int:
    """Run the comparison chain `condition` on each creature, and return the mask of those that pass."""
    for target in iter_creatures(ctx, creature_mask):
        test_index = condition
        while test_index >= 0:
            test = ctx.static.comparisons[test_index]
            if test.code != NONE:
                value = evaluate_expression(ctx, test.code, user, target, ability_index)
            elif has_bit(CREATURE_LOAD_OPS, test.operand.op):
                value = read_creature_variable(
                    ctx, user, user if test.operand.op == Opcode.SELF else target, test.operand
                )
            else:
                value = _read_operand(ctx, user, target, ability_index, test.operand)
            is_in_bounds = (test.low <= value) & (value <= test.high)
            passed = (value == value) & (is_in_bounds != test.negated)
            test_index = test.if_true if passed else test.if_false
        creature_mask ^= (test_index == ConditionResult.FALSE) << target.index
    return creature_mask


@jit_inline
def evaluate_condition(
    ctx: EngineContext, condition: int, user: Creature, target: Creature, ability_index: int
) -> bool:
    """Return whether `condition` is true for `user` and `target`. A `condition` of NONE is always true."""
    return condition == NONE or _run_condition_tests(ctx, condition, user, target.bit, ability_index) != 0


@jit_inline
def filter_by_condition(
    ctx: EngineContext, condition: int, user: Creature, creature_mask: int, ability_index: int
) -> int:
    """Return the subset of `creature_mask` for which `condition` is true.

    Each creature in turn is the target of `condition`.
    """
    return (
        creature_mask
        if condition == NONE
        else _run_condition_tests(ctx, condition, user, creature_mask, ability_index)
    )


@jit_inline
def roll_amount(
    ctx: EngineContext, amount: Amount, user: Creature, target: Creature, purpose: int, maximized: bool
) -> int:
    """Roll `amount`. The result may be negative, because callers add bonuses before clamping it to 0."""
    total = amount.constant + roll_dice(ctx, user, amount.dice, amount.sides, purpose, maximized)
    if amount.code != NONE:
        expression_value = _run_bytecode(ctx, amount.code, user, target, NONE, purpose, maximized)
        if abs(total + expression_value) > limits.NUMBER:
            raise_fault(ctx, Fault.TOO_LARGE, user.index, amount.code)
        total += floor(expression_value)
    return total
