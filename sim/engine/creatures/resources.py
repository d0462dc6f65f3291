"""Reading and changing HP, temporary HP, MP, SP, AP and the reserve."""

from sim import limits
from sim.engine.core.faults import raise_fault, raise_unhandled_enum
from sim.engine.core.log import log_event
from sim.engine.core.sides import is_hero_like
from sim.engine.creatures.reserve import get_reserve_capacity
from sim.engine.jit.decorators import jit, jit_noinline
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, ControllerType, Fault, Resource, Stat
from sim.layout.state import Creature


@jit
def _has_active_ap(ctx: EngineContext, creature: Creature) -> bool:
    """Return whether `creature` is a hero in its turn, so that AP changes apply to `ap`, not `next_ap`."""
    return creature.controller == ControllerType.HERO and ctx.battle_state.battle.in_turn & creature.bit != 0


@jit
def get_resource_amount(ctx: EngineContext, creature: Creature, resource: int) -> int:
    """Return how much of `resource` `creature` has.

    Outside its turn, a hero's AP are those of its next turn.
    """
    if resource == Resource.HP:
        return creature.hp
    if resource == Resource.MP:
        return creature.mp
    if resource == Resource.SP:
        return creature.sp
    if resource == Resource.TEMP_HP:
        return creature.temp_hp
    if resource == Resource.RESERVE:
        return creature.reserve
    if resource != Resource.AP:
        return raise_unhandled_enum(ctx, resource)
    if _has_active_ap(ctx, creature):
        return creature.ap
    return max(0, creature.stats[Stat.SPEED] + creature.next_ap) if is_hero_like(ctx, creature) else 0


@jit
def get_resource_capacity(ctx: EngineContext, creature: Creature, resource: int) -> int:
    """Return how much more of `resource` `creature` can gain."""
    if resource == Resource.HP:
        return creature.stats[Stat.HP] - creature.hp
    if resource == Resource.MP:
        return creature.stats[Stat.MP] - creature.mp
    if resource == Resource.SP:
        return creature.stats[Stat.SP] - creature.sp
    if resource == Resource.RESERVE:
        return get_reserve_capacity(ctx, creature)
    if resource == Resource.TEMP_HP:
        return limits.NUMBER
    if resource == Resource.AP:
        return limits.NUMBER if is_hero_like(ctx, creature) else 0
    return raise_unhandled_enum(ctx, resource)


@jit
def add_to_resource(ctx: EngineContext, creature: Creature, resource: int, delta: int) -> None:
    """Add `delta` to `resource`, without clamping or logging."""
    if resource == Resource.HP:
        creature.hp += delta
    elif resource == Resource.MP:
        creature.mp += delta
    elif resource == Resource.SP:
        creature.sp += delta
    elif resource == Resource.TEMP_HP:
        creature.temp_hp += delta
    elif resource == Resource.RESERVE:
        creature.reserve += delta
        creature.banked += max(delta, 0)
        creature.reserve_spent += max(-delta, 0)
    elif resource != Resource.AP:
        raise_unhandled_enum(ctx, resource)
    elif _has_active_ap(ctx, creature):
        creature.ap += delta
    else:
        creature.next_ap += delta


@jit_noinline
def adjust_resource(
    ctx: EngineContext, actor: Creature, creature: Creature, resource: int, delta: int
) -> int:
    """Add `delta` to `resource`, clamped between 0 and its maximum. Log it and return the absolute change."""
    current = get_resource_amount(ctx, creature, resource)
    delta = min(delta, get_resource_capacity(ctx, creature, resource)) if delta > 0 else max(delta, -current)
    if delta != 0:
        if current + delta > limits.NUMBER:
            raise_fault(ctx, Fault.TOO_LARGE, creature.index, NONE)
        add_to_resource(ctx, creature, resource, delta)
        log_event(ctx, events.Change(actor.index, creature.index, resource, delta, current + delta))
    return abs(delta)
