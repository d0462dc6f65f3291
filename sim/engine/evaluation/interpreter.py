"""The stack machine that runs the bytecode of expressions. NaN represents a hidden value."""

from collections.abc import Callable
from math import inf, nan

import numpy as np

from sim.engine.core.faults import raise_fault, raise_unhandled_enum
from sim.engine.core.grid import INFINITE_DISTANCE
from sim.engine.evaluation.rolls import roll_and_keep, roll_dice, roll_exploding
from sim.engine.evaluation.variables import (
    count_creatures_within,
)
from sim.engine.jit.bitsets import has_bit
from sim.engine.jit.decorators import jit, jit_noinline
from sim.layout.context import OPERAND_STACK_SIZE, EngineContext
from sim.layout.enums import (
    BINARY_OPS,
    CREATURE_COUNT_VARIABLES,
    CREATURE_LOAD_OPS,
    DIVISION_OPS,
    KEEP_DICE_OPS,
    LOAD_OPS,
    NONE,
    Fault,
    Opcode,
    make_bitmask,
)
from sim.layout.state import Creature
from sim.layout.static_data import Instruction

_DICE_OPS = KEEP_DICE_OPS | make_bitmask(Opcode.DICE, Opcode.EXPLODE)


@jit
def _is_truthy(value: float) -> bool:
    """Return whether `value` is neither 0 nor NaN."""
    return value > 0 or value < 0


@jit
def _apply_binary_op(ctx: EngineContext, op: int, left: float, right: float) -> float:
    """Apply `op` to `left` and `right`. With a NaN operand, comparisons are false and other results NaN."""
    if op == Opcode.LESS:
        return left < right
    if op == Opcode.AT_MOST:
        return left <= right
    if op == Opcode.GREATER:
        return left > right
    if op == Opcode.AT_LEAST:
        return left >= right
    if op == Opcode.EQUAL:
        return left == right
    if op == Opcode.UNEQUAL:
        return left < right or left > right
    if op == Opcode.ADD:
        return left + right
    if op == Opcode.SUBTRACT:
        return left - right
    if op == Opcode.MULTIPLY:
        return left * right
    if op == Opcode.DIVIDE:
        return left / right
    if op == Opcode.FLOOR_DIVIDE:
        return float(np.floor(left / right))
    if op == Opcode.MODULO:
        return left - right * float(np.floor(left / right))
    if op != Opcode.MIN and op != Opcode.MAX:
        return raise_unhandled_enum(ctx, op)
    if left != left or right != right:
        return nan
    return left if (left < right) == (op == Opcode.MIN) else right


@jit_noinline
def _roll_instruction_dice(
    ctx: EngineContext, user: Creature, instruction: Instruction, purpose: int, maximized: bool
) -> int:
    """Roll the plain, keep-highest, keep-lowest or exploding dice of `instruction`."""
    dice_count, side_count = instruction.argument, int(instruction.number)
    if instruction.op == Opcode.DICE:
        return roll_dice(ctx, user, dice_count, side_count, purpose, maximized)
    if has_bit(KEEP_DICE_OPS, instruction.op):
        return roll_and_keep(
            ctx,
            user,
            dice_count,
            side_count,
            instruction.variable,
            instruction.op == Opcode.KEEP_HIGHEST,
            purpose,
            maximized,
        )
    if instruction.op == Opcode.EXPLODE:
        return roll_exploding(ctx, user, dice_count, side_count, purpose, maximized)
    return raise_unhandled_enum(ctx, instruction.op)


@jit
def get_subject(
    ctx: EngineContext, user: Creature, target: Creature, subject_op: int, instruction: Instruction
) -> Creature:
    """Return the creature that `subject_op` (SELF, TARGET or GIVER) refers to in `instruction`."""
    if subject_op == Opcode.GIVER:
        return ctx.battle_state.creatures[ctx.battle_state.auras[user.index][int(instruction.number)].source]
    return user if subject_op == Opcode.SELF else target


def make_interpreter(
    read_operand: Callable[[EngineContext, Creature, Creature, int, Instruction], float], is_estimate: bool
) -> Callable[[EngineContext, int, Creature, Creature, int, int, bool], float]:
    """Return an engine function that runs bytecode.

    A policy's expression reads estimates, and an estimate evaluates expressions. Engine functions cannot
    recurse, so each of the two has its own interpreter and operand stack.

    Args:
        read_operand: Engine function of (ctx, user, target, parameter, instruction) that loads a variable.
        is_estimate: Whether division by zero and overflow return NaN instead of raising a fault.
    """
    stack_start = OPERAND_STACK_SIZE if is_estimate else 0

    @jit_noinline
    def run_bytecode(
        ctx: EngineContext,
        start: int,
        user: Creature,
        target: Creature,
        parameter: int,
        purpose: int,
        maximized: bool,
    ) -> float:
        """Return the result of the bytecode at index `start`. `purpose` and `maximized` apply to its dice."""
        stack = ctx.scratch.stack
        depth = stack_start
        top = 0.0
        program_counter = start
        while True:
            instruction = ctx.static.code[program_counter]
            program_counter += 1
            op = instruction.op
            if has_bit(BINARY_OPS, op):
                right = instruction.number
                if not instruction.immediate:
                    depth -= 1
                    top, right = stack[depth], top
                if has_bit(DIVISION_OPS, op) and right == 0:
                    if is_estimate:
                        return nan
                    raise_fault(ctx, Fault.DIVISION_BY_ZERO, user.index, start)
                top = _apply_binary_op(ctx, op, top, right)
                if abs(top) == inf:
                    if is_estimate:
                        return nan
                    raise_fault(ctx, Fault.TOO_LARGE, user.index, start)
            elif op == Opcode.RETURN:
                return top
            elif has_bit(CREATURE_LOAD_OPS, op) and has_bit(CREATURE_COUNT_VARIABLES, instruction.variable):
                radius = int(min(top, INFINITE_DISTANCE)) if top >= 0 else NONE
                top = count_creatures_within(ctx, user if op == Opcode.SELF else target, instruction, radius)
            elif op == Opcode.NUMBER or has_bit(LOAD_OPS, op):
                stack[depth] = top
                depth += 1
                if op == Opcode.NUMBER:
                    top = instruction.number
                elif has_bit(_DICE_OPS, op):
                    top = _roll_instruction_dice(ctx, user, instruction, purpose, maximized)
                else:
                    top = read_operand(ctx, user, target, parameter, instruction)
            elif op == Opcode.NOT:
                top = not _is_truthy(top)
            elif (
                op == Opcode.JUMP
                or (op == Opcode.AND and not _is_truthy(top))
                or (op == Opcode.OR and _is_truthy(top))
            ):
                program_counter = instruction.argument
            else:
                if op == Opcode.JUMP_UNLESS:
                    program_counter = program_counter if _is_truthy(top) else instruction.argument
                elif op == Opcode.PICK:
                    program_counter += int(top) - 1
                elif op != Opcode.AND and op != Opcode.OR:
                    raise_unhandled_enum(ctx, op)
                depth -= 1
                top = stack[depth]

    return run_bytecode
