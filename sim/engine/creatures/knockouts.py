"""Removing creatures from a battle."""

from sim.engine.core.grid import place_on_map, remove_from_map
from sim.engine.core.log import log_event
from sim.engine.core.sides import is_standing
from sim.engine.core.tie_breaking import select_next_creature
from sim.engine.creatures.parts import get_parent, get_part_mask, is_attached_part
from sim.engine.creatures.triggers import enqueue_trigger_event, queue_trigger
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_noinline
from sim.layout import events
from sim.layout.context import EngineContext, TriggerEvent
from sim.layout.enums import NONE, Trigger
from sim.layout.state import Creature


@jit
def remove_from_battle(ctx: EngineContext, creature: Creature) -> None:
    """Remove `creature` from the map and the turn order, and clear its temporary HP, AP and CA."""
    battle = ctx.battle_state.battle
    battle.standing &= ~creature.bit
    battle.acting &= ~creature.bit
    battle.waiting &= ~creature.bit
    creature.temp_hp = creature.ap = creature.ca = creature.next_ap = 0
    remove_from_map(ctx, creature)


@jit_cold
def remove_parts(ctx: EngineContext, parent: Creature) -> None:
    """Remove the parts of `parent`, which has left the battle. This triggers no reactions."""
    for part in iter_creatures(ctx, get_part_mask(ctx, parent)):
        ctx.scratch.dirty_mask |= part.bit
        part.hp = 0
        remove_from_battle(ctx, part)
        log_event(ctx, events.Collapse(parent.index, part.index))


@jit_cold
def _handle_part_knockout(ctx: EngineContext, killer: Creature, target: Creature) -> None:
    """Propagate the knockout of `target` to its parts, and to its parent if it is a part."""
    remove_parts(ctx, target)
    parent = get_parent(ctx, target)
    if is_standing(ctx, parent):
        if is_attached_part(ctx, target):
            place_on_map(ctx, parent, parent.x, parent.y)  # reoccupy the cells that the attached part freed
        if ctx.static.stat_blocks[target.stat_block].vital:
            enqueue_trigger_event(ctx, Trigger.VITAL_PART, parent, killer).deferred = False


@jit_noinline
def knock_out(ctx: EngineContext, killer: Creature, target: Creature) -> None:
    """Remove `target` from the battle, credit `killer`, and queue the OUT and DEATH triggers."""
    remove_from_battle(ctx, target)
    log_event(ctx, events.Out(killer.index, target.index))
    if ctx.battle_state.battle.parts:
        _handle_part_knockout(ctx, killer, target)
    counters = ctx.counters.stat_blocks
    counters[target.stat_block].downs += 1
    counters[killer.stat_block].knockouts += killer.side != target.side
    queue_trigger(ctx, Trigger.OUT, target, killer)
    reactor_mask = ctx.battle_state.battle.death_reactors & ctx.battle_state.battle.standing
    while reactor_mask:
        reactor = ctx.battle_state.creatures[select_next_creature(ctx, target.index, reactor_mask, NONE)]
        reactor_mask &= ~reactor.bit
        queue_trigger(ctx, Trigger.DEATH, reactor, target)


@jit_cold
def resolve_vital_part_loss(ctx: EngineContext, trigger_event: TriggerEvent) -> None:
    """Knock out a parent that has no vital part left.

    The check is deferred once to the end of the trigger queue, because a reaction may summon a new part.
    """
    parent, killer = (
        ctx.battle_state.creatures[trigger_event.creature],
        ctx.battle_state.creatures[trigger_event.other],
    )
    if not trigger_event.deferred:
        enqueue_trigger_event(ctx, Trigger.VITAL_PART, parent, killer).deferred = True
        return
    for part in iter_creatures(ctx, get_part_mask(ctx, parent)):
        if ctx.static.stat_blocks[part.stat_block].vital:
            return
    if is_standing(ctx, parent):
        parent.hp = 0
        log_event(ctx, events.Collapse(killer.index, parent.index))
        knock_out(ctx, killer, parent)
