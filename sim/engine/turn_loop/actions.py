"""Execution of a selected action."""

from sim import limits
from sim.engine.action_selection.rule_resolution import count_line_result, resolve_copied_ability
from sim.engine.board.pathfinding import execute_walk
from sim.engine.core.faults import raise_fault
from sim.engine.core.log import log_event
from sim.engine.core.sides import get_enemy_mask, is_identified
from sim.engine.creatures.costs import pay_for_ability
from sim.engine.creatures.gear import apply_item_verb
from sim.engine.effects.stack import start_ability
from sim.engine.evaluation.variables import can_learn_summon
from sim.engine.jit.bitsets import has_bit, iter_creatures
from sim.engine.jit.decorators import jit
from sim.engine.turn_loop.movement import move_after_acting, walk_before_acting
from sim.engine.turn_loop.reactions import log_action, resolve_action
from sim.layout import events
from sim.layout.context import Choice, EngineContext
from sim.layout.enums import ABILITY_ORIGINS, NONE, WALK_VERBS, ControllerType, Fault, Origin, Reason
from sim.layout.state import Creature


@jit
def _identify_monster(ctx: EngineContext, hero: Creature, monster: Creature) -> None:
    """Identify `monster` after an unarmed attack, and teach `hero` to summon it if eligible (R9)."""
    learns_summon = can_learn_summon(ctx, hero, monster)
    if learns_summon or not is_identified(ctx, hero, monster):
        species = ctx.static.stat_blocks[monster.stat_block].species
        ctx.battle_state.battle.identified |= species
        if learns_summon:
            ctx.battle_state.inventories[hero.index].summons |= species
        log_event(ctx, events.Identify(hero.index, monster.index, learns_summon))


@jit
def _record_technique(ctx: EngineContext, user: Creature, technique: int, target_mask: int) -> None:
    """Record that `user` used `technique` on `target_mask`, for abilities that copy techniques."""
    battle = ctx.battle_state.battle
    if battle.last_caster != user.index:
        battle.earlier_technique = battle.last_technique
    battle.last_technique = technique
    battle.last_caster = user.index
    for target in iter_creatures(ctx, target_mask & get_enemy_mask(ctx, user)):
        target.last_received_technique = technique


@jit
def _use_ability(
    ctx: EngineContext,
    user: Creature,
    target: Creature,
    chosen_ability: int,
    performed_ability: int,
    order: int,
) -> None:
    """Apply `performed_ability`, attributed to `chosen_ability`, and resolve the reactions to it.

    The two differ when the chosen ability copies a technique. `order` is the `TargetOrder` for an area.
    """
    ability = ctx.static.abilities[performed_ability]
    target_mask = 0
    if start_ability(ctx, user, target, performed_ability, order, False):
        frame = ctx.scratch.frames[0]
        frame.direct = True
        frame.credited = chosen_ability
        target_mask = frame.targets
        if ability.origin == Origin.UNARMED:
            _identify_monster(ctx, user, target)
    if ability.copyable:
        _record_technique(ctx, user, performed_ability, target_mask)
    resolve_action(ctx)


@jit
def execute_choice(ctx: EngineContext, choice: Choice) -> None:
    """Execute `choice`: walk, pay, apply the action, and end the actor's turn if it is finished."""
    actor = ctx.battle_state.creatures[choice.actor]
    origin = ctx.static.abilities[choice.ability].origin
    if choice.line != NONE:
        count_line_result(ctx, choice.line, Reason.FIRED)
    if actor.action_count == limits.ACTIONS_IN_TURN:
        raise_fault(ctx, Fault.ENDLESS_TURN, actor.index, choice.line)
    should_act = not has_bit(WALK_VERBS, origin)
    if choice.walk.steps > 0:
        if ctx.static.metadata.has_encounter_features:
            should_act &= walk_before_acting(ctx, actor, choice)
        else:
            execute_walk(ctx, actor, choice.walk)
    if should_act:
        target = ctx.battle_state.creatures[choice.target]
        ctx.scratch.dirty_mask |= target.bit
        performed_ability = resolve_copied_ability(ctx, actor, choice.ability)
        log_action(ctx, actor, choice.target, choice.ability, performed_ability, choice.line, choice.item)
        pay_for_ability(ctx, actor, choice.ability)
        if has_bit(ABILITY_ORIGINS, origin):
            _use_ability(ctx, actor, target, choice.ability, performed_ability, choice.order)
        else:
            apply_item_verb(ctx, actor, target, origin, choice.item)
    actor.action_count += 1
    actor.only_walked = origin == Origin.APPROACH
    if origin == Origin.END or (actor.controller != ControllerType.HERO and actor.ca == 0):
        rolls_again = actor.controller == ControllerType.WILD and ctx.scratch.roll_again
        if ctx.static.rules.move_after_acting and origin != Origin.END and not rolls_again:
            move_after_acting(ctx, actor, ctx.battle_state.creatures[choice.target])
        ctx.battle_state.battle.acting &= ~actor.bit
