"""Estimates of damage after mitigation, using only information available to the attacker."""

from sim.engine.core.grid import INFINITE_DISTANCE, compute_distance
from sim.engine.core.sides import get_ally_mask, has_hidden_stats
from sim.engine.creatures.auras import get_stack_count
from sim.engine.evaluation.bonus_estimates import IMMUNITY_REDUCTION, estimate_hit_bonuses
from sim.engine.evaluation.condition_probability import (
    can_ability_apply,
    estimate_condition_probability,
    estimate_effect_condition,
    get_max_target_distance,
)
from sim.engine.evaluation.threat import estimate_mean_amount
from sim.engine.jit.bitsets import has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import (
    BUILTIN_ELEMENT_COUNT,
    NONE,
    RESISTANCE_OFFSET,
    AreaShape,
    ChargeTrigger,
    EffectKind,
    Element,
    Resource,
    Stat,
    Trigger,
)
from sim.layout.state import Creature
from sim.layout.static_data import Ability, Effect

_BLOCKED_DAMAGE_BITS = 6  # per element, in a creature's `blocked_damage`
_BLOCKS_ALL_DAMAGE = (1 << _BLOCKED_DAMAGE_BITS) - 1


@jit
def get_max_blocked_damage(ctx: EngineContext, target: Creature, element: int) -> int:
    """Return the largest hit of `element` observed to deal no damage to creatures like `target`, or 0."""
    packed_amounts = (
        target.blocked_damage
        if element < BUILTIN_ELEMENT_COUNT
        else ctx.battle_state.extended[target.index].blocked_damage
    )
    return packed_amounts >> _BLOCKED_DAMAGE_BITS * (element % BUILTIN_ELEMENT_COUNT) & _BLOCKS_ALL_DAMAGE


@jit_cold
def record_blocked_damage(
    ctx: EngineContext, target: Creature, element: int, amount: int, ignores_defence: bool
) -> None:
    """Record that a hit dealt no damage to the unidentified `target`, for all allies with its stat block."""
    amount = _BLOCKS_ALL_DAMAGE if ignores_defence else min(max(amount, 1), _BLOCKS_ALL_DAMAGE - 1)
    for other in iter_creatures(ctx, get_ally_mask(ctx, target)):
        if other.stat_block == target.stat_block:
            ctx.scratch.dirty_mask |= other.bit
            increment = max(0, amount - get_max_blocked_damage(ctx, other, element))
            increment <<= _BLOCKED_DAMAGE_BITS * (element % BUILTIN_ELEMENT_COUNT)
            if element < BUILTIN_ELEMENT_COUNT:
                other.blocked_damage += increment
            else:
                ctx.battle_state.extended[other.index].blocked_damage += increment


@jit_noinline
def estimate_shared_mitigation(
    ctx: EngineContext, viewer: Creature, target: Creature, element: int, ignores_defence: bool
) -> float:
    """Return the damage reduction against `element` from the shared auras that certainly cover `target`."""
    reduction = 0.0
    counted_mask = 0
    for owner in iter_creatures(ctx, ctx.battle_state.battle.shared_aura_owners & get_ally_mask(ctx, target)):
        for aura_index in iter_bits(owner.auras & ctx.static.metadata.shared_auras & ~counted_mask):
            aura = ctx.static.auras[aura_index]
            is_in_range = compute_distance(ctx, owner, target) <= aura.shared_radius
            if (
                is_in_range
                and estimate_condition_probability(
                    ctx, aura.shared_condition, viewer, owner, target, INFINITE_DISTANCE
                )
                == 1
            ):
                counted_mask |= 1 << aura_index
                if has_bit(aura.immunity.elements, element):
                    return IMMUNITY_REDUCTION
                if element != Element.PURE:
                    defence = (
                        0 if ignores_defence else aura.shared_bonus[ctx.static.element_defences[element]]
                    )
                    reduction += (defence + aura.shared_bonus[RESISTANCE_OFFSET + element]) * get_stack_count(
                        ctx, owner, aura_index
                    )
    return reduction


@jit_inline
def _estimate_net_damage_inline(
    ctx: EngineContext, user: Creature, target: Creature, amount: float, element: int, pierce: float
) -> float:
    """Return the part of `amount` that remains after the defence, resistance and immunity of `target`.

    For a hidden `target`, only the mitigation that earlier hits revealed is counted.
    """
    if has_hidden_stats(ctx, user, target):
        max_blocked_damage = get_max_blocked_damage(ctx, target, element)
        if max_blocked_damage == _BLOCKS_ALL_DAMAGE:
            return 0.0
        return max(0.0, amount - max(0.0, max_blocked_damage - pierce))
    if has_bit(target.immunity.elements, element):
        return 0.0
    amount -= max(0.0, target.stats[ctx.static.element_defences[element]] - pierce)
    resistance = target.stats[RESISTANCE_OFFSET + element]
    if has_bit(ctx.static.metadata.mitigated_elements, element):
        amount -= estimate_shared_mitigation(ctx, user, target, element, pierce >= IMMUNITY_REDUCTION)
    return max(0.0, amount - resistance) if amount > 0 else 0.0


@jit_noinline
def estimate_net_damage(
    ctx: EngineContext, user: Creature, target: Creature, amount: float, element: int, pierce: float
) -> float:
    """Call `_estimate_net_damage_inline` without inlining it."""
    return _estimate_net_damage_inline(ctx, user, target, amount, element, pierce)


@jit_cold
def _estimate_damage_with_bonuses(
    ctx: EngineContext,
    user: Creature,
    target: Creature,
    source: Ability,
    is_basic: bool,
    effect: Effect,
    amount: float,
    pierce: float,
) -> float:
    """Return `estimate_net_damage` adjusted by the conditional bonuses of `user` and `target`.

    `source` is the ability of the hit, or the ability that launched it as a `strike`.
    """
    damage_bonus, defence, resistance = estimate_hit_bonuses(
        ctx, user, target, source, is_basic, effect.uses_dice, effect.operand
    )
    net_damage = estimate_net_damage(
        ctx,
        user,
        target,
        amount + damage_bonus,
        effect.operand,
        pierce - defence * (pierce < IMMUNITY_REDUCTION),
    )
    return max(0.0, net_damage - resistance) if net_damage > 0 else 0.0


@jit_noinline
def estimate_strike_damage(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability, strike: Effect, use_maximum: bool
) -> float:
    """Return the mean net damage of a `strike: weapon` effect, or the maximum if `use_maximum`."""
    total = 0.0
    if user.attack != NONE:
        weapon = ctx.static.abilities[user.attack]
        effects = weapon.effects
        damage_bonus = user.stats[Stat.DAMAGE] + (
            strike.max_amount if use_maximum else estimate_mean_amount(ctx, user, target, strike)
        )
        pierce = IMMUNITY_REDUCTION if strike.pierces else user.stats[Stat.PIERCE]
        for index in range(effects.start, effects.stop):
            effect = ctx.static.effects[index]
            probability = estimate_effect_condition(ctx, user, user, target, weapon, effect)
            if probability == 0:
                continue
            amount = effect.max_amount if use_maximum else estimate_mean_amount(ctx, user, target, effect)
            if effect.kind == EffectKind.DAMAGE:
                amount = (amount + damage_bonus) * strike.multiplier
                if ctx.static.metadata.bonus_count:
                    net_damage = _estimate_damage_with_bonuses(
                        ctx, user, target, ability, True, effect, amount, pierce
                    )
                else:
                    net_damage = estimate_net_damage(ctx, user, target, amount, effect.operand, pierce)
                total += net_damage if use_maximum else net_damage * probability * effect.probability
                damage_bonus *= probability * effect.probability < 1
            elif effect.kind == EffectKind.DRAIN and effect.operand == Resource.HP:
                total += amount if use_maximum else amount * probability
    return total


@jit_inline
def estimate_effect_damage(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability, effect: Effect, amount: float
) -> float:
    """Return the net damage of `effect`, a `damage` effect of `ability`, if it rolls `amount`."""
    bonus, pierce = (user.stats[Stat.DAMAGE], user.stats[Stat.PIERCE]) if ability.basic else (0, 0)
    if ctx.static.metadata.bonus_count:
        return _estimate_damage_with_bonuses(
            ctx, user, target, ability, ability.basic, effect, amount + bonus, pierce
        )
    return _estimate_net_damage_inline(ctx, user, target, amount + bonus, effect.operand, pierce)


@jit_inline
def _estimate_max_damage(ctx: EngineContext, user: Creature, target: Creature, ability: Ability) -> float:
    """Return the maximum net damage of any one effect of `ability`, or NONE if it has no damaging effect."""
    max_damage = float(NONE)
    for index in range(ability.effects.start, ability.effects.stop):
        effect = ctx.static.effects[index]
        if not effect.predictable or (effect.to_self and effect.area.shape == AreaShape.NONE):
            continue
        if not estimate_effect_condition(ctx, user, user, target, ability, effect):
            continue
        if effect.kind == EffectKind.DAMAGE:
            max_damage = max(
                max_damage, estimate_effect_damage(ctx, user, target, ability, effect, effect.max_amount)
            )
        elif effect.kind == EffectKind.STRIKE:
            max_damage = max(max_damage, estimate_strike_damage(ctx, user, target, ability, effect, True))
        elif effect.kind == EffectKind.DRAIN and effect.operand == Resource.HP:
            max_damage = max(max_damage, effect.max_amount)
    return max_damage


@jit_cold
def has_indirect_effect(ctx: EngineContext, user: Creature, target: Creature, ability: Ability) -> bool:
    """Return whether a fully blocked hit would still spend an aura charge or trigger a damaging reaction."""
    for aura in iter_bits(target.auras):
        if ctx.static.auras[aura].charge_trigger == ChargeTrigger.HIT:
            return True
    for aura in iter_bits(user.auras if ability.weapon_hits else 0):
        reactions = ctx.static.auras[aura].reactions
        for index in range(reactions.start, reactions.stop):
            reaction = ctx.static.abilities[ctx.static.lines[index].ability]
            if (
                reaction.trigger == Trigger.ATTACK
                and can_ability_apply(
                    ctx, user, user, reaction, target.bit, get_max_target_distance(ctx, user, ability)
                )
                and _estimate_max_damage(ctx, user, target, reaction) > 0
            ):
                return True
    return False


@jit_inline
def is_damage_blocked(ctx: EngineContext, user: Creature, target: Creature, ability: Ability) -> bool:
    """Return whether `ability` deals damage but even its maximum roll has no effect.

    Only what `user` knows is taken into account.
    """
    if target.side == user.side or _estimate_max_damage(ctx, user, target, ability) != 0:
        return False
    return not has_indirect_effect(ctx, user, target, ability)


@jit
def has_element_failed(ctx: EngineContext, user: Creature, target: Creature, ability: Ability) -> bool:
    """Return whether `target` is hidden and a hit of the element of `ability` has failed against its kind."""
    if not has_hidden_stats(ctx, user, target):
        return False
    damage_source = ctx.static.abilities[user.attack] if ability.strikes and user.attack != NONE else ability
    return get_max_blocked_damage(ctx, target, damage_source.element) > 0
