"""The queue of events that creatures may react to after the current action."""

from sim import limits
from sim.engine.core.faults import raise_fault
from sim.engine.jit.bitsets import has_bit
from sim.engine.jit.decorators import jit, jit_cold, jit_inline
from sim.layout.context import EngineContext, TriggerEvent
from sim.layout.enums import NONE, Fault, Trigger
from sim.layout.state import Creature


@jit
def queue_trigger(ctx: EngineContext, trigger: int, creature: Creature, other: Creature) -> None:
    """Queue `trigger`, caused by `other`, if `creature` has a reaction to it."""
    if has_bit(creature.triggers, trigger):
        enqueue_trigger_event(ctx, trigger, creature, other)


@jit_inline
def enqueue_trigger_event(
    ctx: EngineContext, trigger: int, creature: Creature, other: Creature
) -> TriggerEvent:
    """Queue `trigger` unconditionally and return its `TriggerEvent`. Aborts if the queue is full."""
    scratch = ctx.scratch
    frame = scratch.frames[0]
    if scratch.trigger_count == limits.REACTIONS_TO_ACTION:
        raise_fault(ctx, Fault.ENDLESS_REACTIONS, frame.user, frame.ability)
    trigger_event = scratch.trigger_queue[scratch.trigger_count]
    scratch.trigger_count += 1
    trigger_event.trigger = trigger
    trigger_event.creature = creature.index
    trigger_event.other = other.index
    ability = ctx.static.abilities[frame.ability]
    trigger_event.technique_range = ability.max_range if ability.is_technique else 0
    trigger_event.aura = NONE
    trigger_event.pending_auras = creature.auras
    trigger_event.pending_lines = ctx.static.stat_blocks[creature.form].reactions
    return trigger_event


@jit_cold
def queue_damage_trigger(ctx: EngineContext, target: Creature, source: Creature) -> None:
    """Queue a DAMAGE trigger for `target`, at most once per `source` during one action."""
    for index in range(ctx.scratch.trigger_count):
        trigger_event = ctx.scratch.trigger_queue[index]
        if (
            trigger_event.trigger == Trigger.DAMAGE
            and trigger_event.creature == target.index
            and trigger_event.other == source.index
        ):
            return
    queue_trigger(ctx, Trigger.DAMAGE, target, source)
