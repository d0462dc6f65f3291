"""Evaluation of conditions and amounts before an action, from what the deciding creature knows.

`max_distance` is the range that the user will walk into: `distance` reads at most that value. With
`AFTER_ANY_CHANGE` instead, only the variables that neither a walk nor damage can change are known.
"""

from math import nan

from sim.engine.board.areas import get_max_range
from sim.engine.core.grid import INFINITE_DISTANCE
from sim.engine.core.sides import get_enemy_mask, has_hidden_stats
from sim.engine.evaluation.interpreter import get_subject, make_interpreter
from sim.engine.evaluation.variables import read_battle_variable, read_creature_variable
from sim.engine.jit.bitsets import find_first_bit, has_bit, iter_creatures
from sim.engine.jit.decorators import jit, jit_inline, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import (
    FRAME_VARIABLES,
    HIDDEN_STATS,
    HIDDEN_VARIABLES,
    LOAD_OPS,
    NONE,
    STABLE_VARIABLES,
    AreaShape,
    ConditionResult,
    EffectKind,
    Opcode,
    Origin,
    RollPurpose,
    Stat,
    TargetType,
    Trigger,
    Variable,
    make_bitmask,
)
from sim.layout.state import Creature
from sim.layout.static_data import Ability, Comparison, Effect, Instruction

UNKNOWN_PROBABILITY = 0.5
AFTER_ANY_CHANGE = NONE
UNKNOWN_HIT_ATTRIBUTE = NONE  # a value of `scratch.hit`
_TICK_ORIGINS = make_bitmask(Origin.AURA, Origin.TERRAIN)
_MAX_JUMP_OFFSET = 62  # the highest bit of a non-negative mask


@jit
def _read_operand(
    ctx: EngineContext, user: Creature, target: Creature, max_distance: int, instruction: Instruction
) -> float:
    """Return the variable that `instruction` loads. `threat` omits what depends on further conditions."""
    if instruction.op == Opcode.BATTLE:
        return read_battle_variable(ctx, user, instruction)
    if instruction.op == Opcode.BLOW:
        return ctx.scratch.hit[instruction.argument]
    if instruction.op == Opcode.THREAT:
        attacker = get_subject(ctx, user, target, instruction.variable, instruction)
        if attacker.attack == NONE:
            return 0.0
        return ctx.static.abilities[attacker.attack].mean_damage + attacker.stats[Stat.DAMAGE]
    subject = get_subject(ctx, user, target, instruction.op, instruction)
    value = read_creature_variable(ctx, user, subject, instruction)
    is_distance_to_target = instruction.op == Opcode.TARGET and instruction.variable == Variable.DISTANCE
    return min(value, max_distance) if is_distance_to_target else value


_run_bytecode = make_interpreter(_read_operand, is_estimate=True)


@jit
def _is_stable(ctx: EngineContext, instruction: Instruction) -> bool:
    """Return whether neither a walk nor damage can change the variable that `instruction` loads."""
    if instruction.op == Opcode.THREAT or instruction.op == Opcode.BLOW:
        return False
    if instruction.variable != Variable.COUNT:
        return has_bit(STABLE_VARIABLES, instruction.variable)
    tags = 0
    for creature in iter_creatures(ctx, ctx.battle_state.battle.standing):
        tags |= creature.tags
    return not has_bit(tags, instruction.argument)


@jit_noinline
def _is_operand_known(
    ctx: EngineContext,
    instruction: Instruction,
    viewer: Creature,
    user: Creature,
    target: Creature,
    max_distance: int,
) -> bool:
    """Return whether `viewer` knows the value that the load `instruction` will produce."""
    op, variable = instruction.op, instruction.variable
    if max_distance == AFTER_ANY_CHANGE and not _is_stable(ctx, instruction):
        return False
    if op == Opcode.THREAT:
        return True
    if op == Opcode.BLOW:
        return ctx.scratch.hit[instruction.argument] != UNKNOWN_HIT_ATTRIBUTE
    if op == Opcode.BATTLE:
        for enemy in iter_creatures(ctx, get_enemy_mask(ctx, user) if variable == Variable.ENEMIES_HP else 0):
            if has_hidden_stats(ctx, viewer, enemy):
                return False
        return not has_bit(FRAME_VARIABLES, variable)
    can_be_hidden = has_bit(HIDDEN_VARIABLES, variable) or (
        variable == Variable.STAT and has_bit(HIDDEN_STATS, instruction.argument)
    )
    return not (
        can_be_hidden and has_hidden_stats(ctx, viewer, get_subject(ctx, user, target, op, instruction))
    )


@jit_noinline
def estimate_expression(
    ctx: EngineContext, start: int, viewer: Creature, user: Creature, target: Creature, max_distance: int
) -> float:
    """Return the value of the dice-free bytecode at index `start`, or NaN if `viewer` cannot know it."""
    index = start
    while ctx.static.code[index].op != Opcode.RETURN:
        instruction = ctx.static.code[index]
        if has_bit(LOAD_OPS, instruction.op) and not _is_operand_known(
            ctx, instruction, viewer, user, target, max_distance
        ):
            return nan
        index += 1
    return _run_bytecode(ctx, start, user, target, max_distance, RollPurpose.AMOUNT, False)


@jit
def _estimate_compared_value(
    ctx: EngineContext,
    test: Comparison,
    viewer: Creature,
    user: Creature,
    target: Creature,
    max_distance: int,
) -> float:
    """Return the value that `test` compares, or NaN if `viewer` cannot know it."""
    if test.code != NONE:
        return estimate_expression(ctx, test.code, viewer, user, target, max_distance)
    if _is_operand_known(ctx, test.operand, viewer, user, target, max_distance):
        return _read_operand(ctx, user, target, max_distance, test.operand)
    return nan


@jit_noinline
def _estimate_test_chain(
    ctx: EngineContext, condition: int, viewer: Creature, user: Creature, target: Creature, max_distance: int
) -> float:
    """Follow both branches of each unknown comparison, and return 0 or 1 if all paths agree."""
    can_pass = can_fail = False
    test_index, pending_mask = condition, 1  # bit N is test `test_index` - N: jumps go to lower indices
    while pending_mask:
        offset = find_first_bit(pending_mask)
        test_index -= offset
        pending_mask = pending_mask >> offset & ~1
        test = ctx.static.comparisons[test_index]
        value = _estimate_compared_value(ctx, test, viewer, user, target, max_distance)
        is_true = (test.low <= value <= test.high) != test.negated
        for branch in range(2):
            if value == value and is_true != (branch == 1):
                continue
            next_index = test.if_true if branch else test.if_false
            if next_index < 0:
                can_pass |= next_index == ConditionResult.TRUE
                can_fail |= next_index == ConditionResult.FALSE
            elif not pending_mask and value == value:
                test_index, pending_mask = next_index, 1
            elif test_index - next_index > _MAX_JUMP_OFFSET:
                return UNKNOWN_PROBABILITY
            else:
                pending_mask |= 1 << test_index - next_index
    return UNKNOWN_PROBABILITY if can_pass and can_fail else 1.0 if can_pass else 0.0


@jit_inline
def estimate_condition_probability(
    ctx: EngineContext, condition: int, viewer: Creature, user: Creature, target: Creature, max_distance: int
) -> float:
    """Return 1 or 0 if `viewer` can tell the result of `condition`, otherwise `UNKNOWN_PROBABILITY`.

    It cannot if the result depends on a hidden stat, or on a value of the running ability such as `rolled`.
    """
    if condition < 0:
        return 1.0 if condition == ConditionResult.TRUE else 0.0
    return _estimate_test_chain(ctx, condition, viewer, user, target, max_distance)


@jit
def get_max_target_distance(ctx: EngineContext, user: Creature, ability: Ability) -> int:
    """Return the `max_distance` of a creature that `ability` affects."""
    is_bounded = ability.area.shape == AreaShape.NONE and ability.target_type != TargetType.SELF
    is_own_action = ability.trigger == Trigger.NONE and not has_bit(_TICK_ORIGINS, ability.origin)
    return get_max_range(ctx, user, ability) if is_bounded and is_own_action else INFINITE_DISTANCE


@jit_noinline
def _estimate_effect_test_chain(
    ctx: EngineContext, viewer: Creature, user: Creature, target: Creature, ability: Ability, effect: Effect
) -> float:
    has_own_area = effect.area.shape != AreaShape.NONE
    max_distance = INFINITE_DISTANCE if has_own_area else get_max_target_distance(ctx, user, ability)
    return estimate_condition_probability(ctx, effect.condition, viewer, user, target, max_distance)


@jit_inline
def estimate_effect_condition(
    ctx: EngineContext, viewer: Creature, user: Creature, target: Creature, ability: Ability, effect: Effect
) -> float:
    """Return the probability of the `if` of `effect`, once `user` is in range to use `ability`."""
    if effect.condition == NONE:
        return 1.0
    return _estimate_effect_test_chain(ctx, viewer, user, target, ability, effect)


@jit_noinline
def can_ability_apply(
    ctx: EngineContext,
    viewer: Creature,
    user: Creature,
    ability: Ability,
    target_mask: int,
    max_distance: int,
) -> bool:
    """Return whether the `only` of `ability` and the `if` of an effect may hold for one of `target_mask`."""
    for target in iter_creatures(ctx, target_mask):
        if estimate_condition_probability(ctx, ability.target_filter, viewer, user, target, max_distance):
            for index in range(ability.effects.start, ability.effects.stop):
                effect = ctx.static.effects[index]
                is_control_flow = effect.probability == 0 or effect.kind == EffectKind.ROLL
                if not is_control_flow and estimate_condition_probability(
                    ctx, effect.condition, viewer, user, target, max_distance
                ):
                    return True
    return False
