"""Resolution of one hit: defence, resistance, temporary HP, HP, and the SP cost for each archetype."""

from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.grid import compute_distance
from sim.engine.core.log import log_event, should_log_details
from sim.engine.core.sides import get_ally_mask, has_hidden_stats
from sim.engine.creatures.auras import get_stack_count, spend_charges
from sim.engine.creatures.resources import adjust_resource
from sim.engine.creatures.triggers import queue_damage_trigger, queue_trigger
from sim.engine.effects.attribution import record_damage
from sim.engine.effects.bonuses import add_conditional_mitigation
from sim.engine.evaluation.damage_estimation import record_blocked_damage
from sim.engine.evaluation.expressions import evaluate_condition
from sim.engine.jit.bitsets import has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.engine.jit.records import allocate_mitigation
from sim.layout import events
from sim.layout.context import EngineContext, Frame, Mitigation
from sim.layout.enums import (
    NONE,
    RESISTANCE_OFFSET,
    Archetype,
    ChargeTrigger,
    Element,
    Resource,
    Stat,
    Trigger,
)
from sim.layout.state import Creature

FIGHTER_MAX_BLOCK_SP_COST = 2
TRICKSTER_MAGIC_SP_COST = 2
FIGHTER_MAGIC_SP_COST = 1
MEDIUM_MANA_GAIN = 1


@jit_inline
def _find_covering_owner(
    ctx: EngineContext, target: Creature, aura_index: int, owner_mask: int
) -> tuple[int, int]:
    """Return the (owner index, stacks) of the shared aura that covers `target`, or (NONE, 0).

    The auras of several owners do not add up: the one with the most stacks applies.
    """
    aura = ctx.static.auras[aura_index]
    owner_index, stacks = NONE, 0
    for owner in iter_creatures(ctx, owner_mask):
        has_more_stacks = get_stack_count(ctx, owner, aura_index) > stacks
        is_in_range = has_more_stacks and compute_distance(ctx, owner, target) <= aura.shared_radius
        if is_in_range and evaluate_condition(ctx, aura.shared_condition, owner, target, NONE):
            owner_index, stacks = owner.index, get_stack_count(ctx, owner, aura_index)
    return owner_index, stacks


@jit_noinline
def _add_shared_auras(ctx: EngineContext, target: Creature, element: int, mitigation: Mitigation) -> None:
    """Add to `mitigation` the protection from the auras that cover `target`.

    This is their defence, and their resistance and immunity to `element`.
    """
    owner_mask = ctx.battle_state.battle.shared_aura_owners & get_ally_mask(ctx, target)
    aura_mask = 0
    for owner in iter_creatures(ctx, owner_mask):
        aura_mask |= owner.auras
    for aura_index in iter_bits(aura_mask & ctx.static.metadata.shared_auras):
        aura = ctx.static.auras[aura_index]
        owner_index, stacks = _find_covering_owner(ctx, target, aura_index, owner_mask)
        if stacks:
            is_immune, defence, resistance = has_bit(aura.immunity.elements, element), 0, 0
            if element != Element.PURE:
                defence = aura.shared_bonus[ctx.static.element_defences[element]]
                resistance = aura.shared_bonus[RESISTANCE_OFFSET + element]
            mitigation.immune |= is_immune
            mitigation.defence += defence * stacks
            mitigation.resistance += resistance * stacks
            if should_log_details(ctx) and (is_immune or defence != 0 or resistance != 0):
                log_event(ctx, events.Cover(owner_index, target.index, aura_index, True))


@jit_cold
def log_shared_aura_coverage(ctx: EngineContext) -> None:
    """Log an event for each standing creature and each shared aura that currently covers it."""
    for creature in iter_creatures(ctx, ctx.battle_state.battle.standing):
        owner_mask = ctx.battle_state.battle.shared_aura_owners & get_ally_mask(ctx, creature)
        for aura_index in iter_bits(ctx.static.metadata.shared_auras):
            owner_index, stacks = _find_covering_owner(ctx, creature, aura_index, owner_mask)
            if stacks:
                log_event(ctx, events.Cover(owner_index, creature.index, aura_index, False))


@jit
def _apply_archetype_cost(
    ctx: EngineContext, target: Creature, element: int, blocked: int, hp_lost: int
) -> None:
    """Charge `target` its archetype's SP cost for `blocked` physical damage or for losing HP to magic.

    A Medium gains MP when it loses HP to magic.
    """
    archetype = ctx.static.stat_blocks[target.stat_block].archetype
    if archetype == Archetype.NONE:
        return
    defence = ctx.static.element_defences[element]
    sp_cost = blocked if defence == Stat.PHYSICAL_DEFENCE else 0
    is_magic_damage = defence != Stat.PHYSICAL_DEFENCE and defence != Stat.NO_DEFENCE and hp_lost > 0
    if archetype == Archetype.TRICKSTER:
        sp_cost += TRICKSTER_MAGIC_SP_COST * is_magic_damage
    elif archetype == Archetype.FIGHTER:
        sp_cost = min(sp_cost, FIGHTER_MAX_BLOCK_SP_COST) + FIGHTER_MAGIC_SP_COST * is_magic_damage
    elif archetype == Archetype.MEDIUM:
        if is_magic_damage:
            adjust_resource(ctx, target, target, Resource.MP, MEDIUM_MANA_GAIN)
    elif archetype != Archetype.MAGE:
        raise_unhandled_enum(ctx, archetype)
    if sp_cost:
        adjust_resource(ctx, target, target, Resource.SP, -sp_cost)


@jit_noinline
def _queue_reactions(
    ctx: EngineContext, frame: Frame, user: Creature, target: Creature, element: int
) -> None:
    """Queue the `damage`, `hit` and `physical_hit` reactions of `target`."""
    if has_bit(target.triggers, Trigger.DAMAGE):
        queue_damage_trigger(ctx, target, user)
    if frame.direct:
        queue_trigger(ctx, Trigger.HIT, target, user)
        if ctx.static.element_defences[element] == Stat.PHYSICAL_DEFENCE:
            queue_trigger(ctx, Trigger.PHYSICAL_HIT, target, user)


@jit
def deal_damage(
    ctx: EngineContext, frame: Frame, user: Creature, target: Creature, amount: int, element: int
) -> int:
    """Deal one hit of `amount`; there is no roll to hit. Return the HP plus temporary HP removed."""
    mitigation = allocate_mitigation()
    mitigation.immune = has_bit(target.immunity.elements, element)
    mitigation.defence = target.stats[ctx.static.element_defences[element]]
    mitigation.resistance = target.stats[RESISTANCE_OFFSET + element]
    if has_bit(ctx.static.metadata.mitigated_elements, element):
        _add_shared_auras(ctx, target, element, mitigation)
    if ctx.static.metadata.bonus_count:
        add_conditional_mitigation(ctx, frame, user, target, element, mitigation)
    if frame.basic:
        mitigation.defence -= user.stats[Stat.PIERCE]
    blocked = 0 if frame.pierces or mitigation.immune else min(amount, max(mitigation.defence, 0))
    net_damage = (
        max(0, amount - blocked - mitigation.resistance) if amount > blocked and not mitigation.immune else 0
    )
    if net_damage == 0 and has_hidden_stats(ctx, user, target):
        record_blocked_damage(
            ctx, target, element, amount + user.stats[Stat.PIERCE] * frame.basic, frame.pierces
        )
    absorbed = min(net_damage, target.temp_hp)
    hp_lost = min(net_damage - absorbed, min(target.hp, ctx.static.stat_blocks[target.stat_block].max_loss))
    target.damage_received += amount
    target.temp_hp -= absorbed
    target.hp -= hp_lost
    if should_log_details(ctx):
        log_event(ctx, events.Guarded(mitigation.immune, net_damage))
    log_event(
        ctx, events.Damage(user.index, target.index, element, amount, blocked, absorbed, hp_lost, target.hp)
    )
    _apply_archetype_cost(ctx, target, element, blocked, hp_lost)
    if target.triggers and absorbed + hp_lost > 0 and user.index != target.index:
        _queue_reactions(ctx, frame, user, target, element)
    if frame.direct and user.index != target.index and amount > 0:
        spend_charges(ctx, target, target.auras, ChargeTrigger.HIT)
    record_damage(ctx, frame, user, target, absorbed + hp_lost)
    return absorbed + hp_lost
