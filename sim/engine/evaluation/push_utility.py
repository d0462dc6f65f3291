"""Heuristic utility, in HP, of pushing or pulling an enemy."""

from sim.engine.board.distances import compute_enemy_distance, compute_enemy_distance_from
from sim.engine.board.free_cells import can_move_onto
from sim.engine.core.grid import compute_distance, compute_distance_from, compute_push_step
from sim.engine.core.sides import get_ally_mask, get_enemy_mask, has_hidden_stats
from sim.engine.creatures.parts import is_attached_part
from sim.engine.evaluation.battle_estimates import (
    DELAYED_TURN_WEIGHT,
    estimate_approach_turns,
    estimate_turn_output,
)
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import EffectKind, Stat
from sim.layout.state import Creature
from sim.layout.static_data import Effect

SCATTER_DISCOUNT = 0.5  # on a delay caused by a push: allies must then walk, and their areas hit fewer


@jit
def _count_free_steps(ctx: EngineContext, target: Creature, step_x: int, step_y: int, max_steps: int) -> int:
    """Return how many steps of (`step_x`, `step_y`), up to `max_steps`, `target` can currently be moved."""
    for step_count in range(1, max_steps + 1):
        if not can_move_onto(
            ctx,
            target,
            ctx.battle_state.battle.free,
            target.x + step_count * step_x,
            target.y + step_count * step_y,
        ):
            return step_count - 1
    return max_steps


@jit
def predict_push(
    ctx: EngineContext, user: Creature, target: Creature, effect: Effect
) -> tuple[int, int, int]:
    """Return the (column step, row step, step count) by which `user` expects `effect` to move `target`."""
    is_immune = target.immunity.push and not has_hidden_stats(ctx, user, target)
    if is_immune or target.index == user.index or is_attached_part(ctx, target):
        return 0, 0, 0
    step_x, step_y = compute_push_step(ctx, user, target, effect.kind == EffectKind.PULL)
    return step_x, step_y, _count_free_steps(ctx, target, step_x, step_y, int(effect.mean))


@jit
def _estimate_ally_reach_utility(
    ctx: EngineContext, ally: Creature, target: Creature, x: int, y: int, hit_count: int
) -> float:
    """Return the utility to `ally` of moving `target` to (`x`, `y`), as one of `hit_count` moved enemies."""
    speed = ally.stats[Stat.SPEED]
    turns_before = estimate_approach_turns(ctx, ally, compute_enemy_distance(ctx, ally), speed)
    turns_after = estimate_approach_turns(ctx, ally, compute_distance_from(ctx, target, x, y, ally), speed)
    if turns_after <= turns_before:
        return (turns_before - turns_after) * estimate_turn_output(ctx, ally, ally.forbids) / hit_count
    if estimate_approach_turns(ctx, ally, compute_distance(ctx, ally, target), speed) > turns_before:
        return 0.0  # the ally was approaching a different enemy
    equidistant_count = 0
    for enemy in iter_creatures(ctx, get_enemy_mask(ctx, ally)):
        equidistant_count += (
            estimate_approach_turns(ctx, ally, compute_distance(ctx, ally, enemy), speed) == turns_before
        )
    return (
        DELAYED_TURN_WEIGHT
        * (turns_before - turns_after)
        * estimate_turn_output(ctx, ally, ally.forbids)
        / max(1, equidistant_count)
    )


@jit_noinline
def estimate_push_utility(
    ctx: EngineContext, user: Creature, target: Creature, effect: Effect, hit_count: int
) -> float:
    """Return the utility of the turns that `target` loses walking back, minus those that allies lose."""
    step_x, step_y, step_count = predict_push(ctx, user, target, effect)
    if target.side == user.side or step_x == step_y == 0:
        return 0.0
    x, y = target.x + step_count * step_x, target.y + step_count * step_y
    speed = target.stats[Stat.SPEED]
    lost_turns = estimate_approach_turns(ctx, target, compute_enemy_distance_from(ctx, target, x, y), speed)
    lost_turns -= estimate_approach_turns(ctx, target, compute_enemy_distance(ctx, target), speed)
    total = (
        DELAYED_TURN_WEIGHT
        * (SCATTER_DISCOUNT if lost_turns > 0 else 1.0)
        * lost_turns
        * estimate_turn_output(ctx, target, target.forbids)
    )
    for ally in iter_creatures(ctx, get_ally_mask(ctx, user) & ~user.bit):
        total += _estimate_ally_reach_utility(ctx, ally, target, x, y, hit_count)
    return total
