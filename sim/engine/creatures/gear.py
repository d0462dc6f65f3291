"""Carrying, equipping and transferring items (R15 and R16)."""

from sim import limits
from sim.engine.core.faults import raise_fault, raise_unhandled_enum
from sim.engine.core.log import log_event
from sim.engine.creatures.stats import refresh_stats
from sim.engine.jit.bitsets import has_bit, iter_bits
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import GEAR_VERBS, NONE, TRANSFER_VERBS, AbilityRequirement, Fault, Origin
from sim.layout.state import Creature


@jit
def add_items(ctx: EngineContext, hero: Creature, item: int, carried_delta: int, worn_delta: int) -> None:
    """Adjust the carried and equipped counts of `item`, without logging or recomputing stats."""
    inventory_state = ctx.battle_state.inventories[hero.index]
    inventory_state.carried[item] += carried_delta
    inventory_state.worn[item] += worn_delta
    if inventory_state.carried[item] > limits.NUMBER:
        raise_fault(ctx, Fault.TOO_LARGE, hero.index, NONE)
    other_items_mask = ~(1 << item)
    hero.possessions[AbilityRequirement.CARRIED] = (
        hero.possessions[AbilityRequirement.CARRIED] & other_items_mask
        | (inventory_state.carried[item] > 0) << item
    )
    hero.possessions[AbilityRequirement.WORN] = (
        hero.possessions[AbilityRequirement.WORN] & other_items_mask
        | (inventory_state.worn[item] > 0) << item
    )


@jit
def update_items(ctx: EngineContext, hero: Creature, item: int, carried_delta: int, worn_delta: int) -> None:
    """Adjust the counts of `item`, log the change, and refresh the stats if the equipment changed."""
    add_items(ctx, hero, item, carried_delta, worn_delta)
    inventory_state = ctx.battle_state.inventories[hero.index]
    log_event(ctx, events.Item(hero.index, item, inventory_state.carried[item], inventory_state.worn[item]))
    if worn_delta:
        refresh_stats(ctx, hero)


@jit
def has_free_equipment_slot(ctx: EngineContext, hero: Creature, item: int) -> bool:
    free_capacity = ctx.static.items[item].slot_capacity
    for worn_item in iter_bits(
        hero.possessions[AbilityRequirement.WORN] & ctx.static.items[item].same_slot_items
    ):
        free_capacity -= ctx.battle_state.inventories[hero.index].worn[worn_item]
    return free_capacity > 0


@jit_cold
def can_apply_item_verb(ctx: EngineContext, hero: Creature, verb: int, item: int) -> bool:
    """Return whether `hero` has `item` to equip, unequip or give, and a free slot if equipping."""
    if verb == Origin.TAKE:
        return True
    if verb == Origin.UNEQUIP:
        return has_bit(hero.possessions[AbilityRequirement.WORN], item)
    if verb == Origin.GIVE:
        return has_bit(hero.possessions[AbilityRequirement.CARRIED], item)
    if verb != Origin.EQUIP:
        raise_unhandled_enum(ctx, verb)
    return has_bit(hero.possessions[AbilityRequirement.CARRIED], item) and has_free_equipment_slot(
        ctx, hero, item
    )


@jit_cold
def apply_item_verb(ctx: EngineContext, hero: Creature, ally: Creature, verb: int, item: int) -> None:
    """Equip or unequip `item`, or transfer it between `hero` and `ally`, according to `verb`."""
    if has_bit(GEAR_VERBS, verb):
        worn_delta = 1 if verb == Origin.EQUIP else -1
        update_items(ctx, hero, item, -worn_delta, worn_delta)
    elif has_bit(TRANSFER_VERBS, verb):
        update_items(ctx, hero if verb == Origin.GIVE else ally, item, -1, 0)
        update_items(ctx, ally if verb == Origin.GIVE else hero, item, 1, 0)
    else:
        raise_unhandled_enum(ctx, verb)
