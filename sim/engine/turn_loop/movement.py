"""Movement that can trigger effects: entering terrain, and `leave` reactions of enemies."""

from sim.engine.action_selection.approach_targets import filter_approach_targets
from sim.engine.action_selection.hazard_avoidance import (
    plan_hazard_exit,
    plan_safe_approach,
    plan_safe_retreat,
)
from sim.engine.action_selection.rule_resolution import resolve_copied_ability
from sim.engine.action_selection.weighted_pathfinding import compute_path_costs, trace_route
from sim.engine.board.areas import filter_in_ability_range
from sim.engine.board.free_cells import can_move_onto
from sim.engine.board.pathfinding import execute_walk
from sim.engine.board.terrain_regions import get_regions_entered
from sim.engine.core.grid import compute_distance, compute_distance_from
from sim.engine.core.log import log_event
from sim.engine.core.sides import get_enemy_mask, is_battle_decided, is_standing
from sim.engine.core.tie_breaking import select_next_creature
from sim.engine.creatures.costs import check_requirements, is_forbidden, record_attempt
from sim.engine.creatures.parts import move_attached_parts
from sim.engine.creatures.triggers import enqueue_trigger_event
from sim.engine.effects.terrain import queue_terrain_triggers
from sim.engine.evaluation.action_immunities import filter_targetable
from sim.engine.evaluation.hazards import collect_hazards, estimate_leave_cost, filter_triggered_patches
from sim.engine.evaluation.targeting import get_candidate_targets, select_target
from sim.engine.jit.bitsets import has_bit, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold
from sim.engine.jit.records import allocate_walk
from sim.engine.turn_loop.reactions import resolve_action
from sim.layout import events
from sim.layout.context import Choice, EngineContext, Walk
from sim.layout.enums import NONE, WALK_VERBS, Reason, Restriction, TargetOrder, TerrainTrigger, Trigger
from sim.layout.state import Creature


@jit
def _can_continue_turn(ctx: EngineContext, creature: Creature) -> bool:
    return ctx.battle_state.battle.acting & creature.bit != 0 and not is_battle_decided(ctx)


@jit_cold
def _flush_segment(ctx: EngineContext, walker: Creature) -> None:
    """Execute the steps accumulated in `path_search.segment`, and reset it."""
    segment = ctx.path_search.segment
    if segment.steps:
        execute_walk(ctx, walker, segment)
        move_attached_parts(ctx, walker)
    segment.steps, segment.diagonal = 0, False


@jit_cold
def _take_step(ctx: EngineContext, walker: Creature, step: Walk) -> bool:
    """Append `step` to the current segment, and return whether it triggered terrain or a reaction.

    If it did, the segment is executed and the triggers are resolved.
    """
    segment = ctx.path_search.segment
    from_x, from_y = segment.x, segment.y
    segment.x, segment.y = step.x, step.y
    segment.steps += 1
    segment.diagonal |= step.diagonal
    entered_regions = get_regions_entered(ctx, walker, from_x, from_y, step.x, step.y)
    reactor_mask = 0
    for reactor in iter_creatures(ctx, ctx.path_search.leave_reactors & ctx.battle_state.battle.standing):
        reactor_mask |= (
            estimate_leave_cost(ctx, reactor, walker, from_x, from_y, step.x, step.y) > 0
        ) << reactor.index
    if not reactor_mask and not filter_triggered_patches(
        ctx, walker, entered_regions, TerrainTrigger.ON_ENTER
    ):
        return False
    _flush_segment(ctx, walker)
    while reactor_mask:
        reactor = ctx.battle_state.creatures[select_next_creature(ctx, walker.index, reactor_mask, NONE)]
        reactor_mask &= ~reactor.bit
        trigger_event = enqueue_trigger_event(ctx, Trigger.LEAVE, reactor, walker)
        trigger_event.distance_before, trigger_event.distance_after = (
            compute_distance_from(ctx, walker, from_x, from_y, reactor),
            compute_distance(ctx, walker, reactor),
        )
        trigger_event.technique_range = 0
    queue_terrain_triggers(ctx, walker, entered_regions, TerrainTrigger.ON_ENTER)
    resolve_action(ctx)
    return True


@jit_cold
def walk_with_triggers(ctx: EngineContext, walker: Creature, walk: Walk) -> bool:
    """Follow `walk` by the lowest-cost route until it ends or is interrupted.

    Returns whether any terrain or reaction was triggered.
    """
    segment, battle = ctx.path_search.segment, ctx.battle_state.battle
    collect_hazards(ctx, walker)
    if not ctx.path_search.leave_reactors and not battle.active_regions:
        segment.x, segment.y, segment.steps, segment.diagonal = walk.x, walk.y, walk.steps, walk.diagonal
        _flush_segment(ctx, walker)
        return False
    compute_path_costs(ctx, walker, walk.steps)
    step_count = trace_route(ctx, walker, walk)
    segment.x, segment.y, segment.steps, segment.diagonal = walker.x, walker.y, 0, False
    has_triggered = False
    for step_index in range(step_count - 1, -1, -1):
        step = ctx.path_search.route[step_index]
        if segment.steps == walker.ap or not can_move_onto(ctx, walker, battle.free, step.x, step.y):
            break
        if _take_step(ctx, walker, step):
            has_triggered = True
            displaced = walker.x != step.x or walker.y != step.y
            if displaced or has_bit(walker.forbids, Restriction.MOVE) or not _can_continue_turn(ctx, walker):
                break
    _flush_segment(ctx, walker)
    return has_triggered


@jit_cold
def _is_still_legal(ctx: EngineContext, actor: Creature, choice: Choice) -> bool:
    """Return whether `actor` can still perform `choice` from its current position."""
    chosen_ability, performed_index = (
        ctx.static.abilities[choice.ability],
        resolve_copied_ability(ctx, actor, choice.ability),
    )
    if (
        performed_index == NONE
        or check_requirements(ctx, actor, chosen_ability) != Reason.FIRED
        or is_forbidden(actor, chosen_ability)
    ):
        return False
    ability, target = ctx.static.abilities[performed_index], ctx.battle_state.creatures[choice.target]
    target_mask = get_candidate_targets(ctx, actor, ability.target_type) & target.bit
    return (
        filter_targetable(ctx, actor, ability, filter_in_ability_range(ctx, actor, ability, target_mask)) != 0
    )


@jit_cold
def walk_before_acting(ctx: EngineContext, actor: Creature, choice: Choice) -> bool:
    """Execute the walk of `choice`, and return whether its action can still be performed."""
    has_triggered = walk_with_triggers(ctx, actor, choice.walk)
    if not has_triggered or has_bit(WALK_VERBS, ctx.static.abilities[choice.ability].origin):
        return True
    if _can_continue_turn(ctx, actor) and _is_still_legal(ctx, actor, choice):
        return True
    if is_standing(ctx, actor) and not is_battle_decided(ctx):
        log_event(ctx, events.Halt(actor.index))
    return False


@jit
def approach_nearest_enemy(ctx: EngineContext, monster: Creature) -> None:
    """Move `monster` toward the nearest reachable enemy, stopping in range of its basic attack."""
    if monster.ap > 0 and get_enemy_mask(ctx, monster):
        enemy_mask = filter_approach_targets(ctx, monster, get_enemy_mask(ctx, monster))
        nearest = ctx.battle_state.creatures[select_target(ctx, monster, enemy_mask, TargetOrder.NEAREST)]
        walk = allocate_walk()
        planned = plan_safe_approach(ctx, monster, nearest, monster.ap, walk)
        if not planned and not (
            ctx.battle_state.battle.active_regions != 0 and plan_hazard_exit(ctx, monster, walk)
        ):
            return
        if has_bit(monster.forbids, Restriction.MOVE):
            record_attempt(monster, Reason.FORBIDDEN)
        elif ctx.static.metadata.has_encounter_features:
            walk_with_triggers(ctx, monster, walk)
        else:
            execute_walk(ctx, monster, walk)


@jit_cold
def move_after_acting(ctx: EngineContext, monster: Creature, target: Creature) -> None:
    """Spend the remaining movement of `monster`: retreat if `target` is an enemy, otherwise approach."""
    if not _can_continue_turn(ctx, monster) or has_bit(monster.forbids, Restriction.MOVE):
        return
    walk = allocate_walk()
    if target.side == monster.side:
        approach_nearest_enemy(ctx, monster)
    elif plan_safe_retreat(ctx, monster, monster.ap, False, walk):
        walk_with_triggers(ctx, monster, walk)
