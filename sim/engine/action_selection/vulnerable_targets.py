"""The targets on which a script does not waste an action: those that are not visibly immune to all of it."""

from sim.engine.board.areas import get_area_mask
from sim.engine.core.grid import INFINITE_DISTANCE
from sim.engine.core.sides import get_enemy_mask, has_hidden_stats
from sim.engine.effects.dispatch import would_effect_change
from sim.engine.evaluation.bonus_estimates import get_applicable_bonuses
from sim.engine.evaluation.condition_probability import (
    AFTER_ANY_CHANGE,
    can_ability_apply,
    estimate_condition_probability,
    estimate_effect_condition,
)
from sim.engine.evaluation.damage_estimation import (
    estimate_effect_damage,
    estimate_net_damage,
    estimate_strike_damage,
    has_indirect_effect,
)
from sim.engine.evaluation.variables import can_learn_summon
from sim.engine.jit.bitsets import has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, AreaShape, EffectKind, Origin, Stat
from sim.layout.state import Creature
from sim.layout.static_data import Ability, Effect


@jit
def _predict_subjects(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability, effect: Effect
) -> int:
    """Return the creatures that `effect` reaches from here, and `target`, which a walk may add."""
    area = ability.area if effect.area.shape == AreaShape.NONE else effect.area
    if effect.to_self and effect.area.shape == AreaShape.NONE:
        return user.bit
    if area.shape == AreaShape.NONE:
        return target.bit
    return get_area_mask(ctx, user, target, ability, area) | (0 if area.excludes_target else target.bit)


@jit
def _can_effect_apply(
    ctx: EngineContext, user: Creature, target: Creature, subject: Creature, ability: Ability, effect: Effect
) -> bool:
    """Return whether the `if` of `effect` may hold for `subject` when `ability` is aimed at `target`."""
    condition_target = target if effect.to_self and effect.area.shape == AreaShape.NONE else subject
    return estimate_effect_condition(ctx, user, user, condition_target, ability, effect) > 0


@jit_cold
def _can_tick_damage(ctx: EngineContext, user: Creature, owner: Creature, aura_index: int) -> bool:
    """Return whether the highest tick of the aura, with all its stacks, would hurt `owner`."""
    aura = ctx.static.auras[aura_index]
    tick = ctx.static.abilities[aura.tick_ability]
    for index in range(tick.effects.start, tick.effects.stop):
        effect = ctx.static.effects[index]
        if estimate_effect_damage(ctx, user, owner, tick, effect, effect.max_amount * aura.max_stacks) > 0:
            return True
    return False


@jit_cold
def _can_conditional_part_apply(ctx: EngineContext, user: Creature, owner: Creature, aura_index: int) -> bool:
    """Return whether a conditional bonus or a reaction of the aura may apply if `owner` has it."""
    standing_mask = ctx.battle_state.battle.standing
    for index in range(ctx.static.metadata.bonus_count):
        bonus = ctx.static.bonuses[index]
        for other in iter_creatures(ctx, standing_mask if bonus.aura == aura_index else 0):
            if estimate_condition_probability(ctx, bonus.condition, user, owner, other, INFINITE_DISTANCE):
                return True
    reactions = ctx.static.auras[aura_index].reactions
    for index in range(reactions.start, reactions.stop):
        reaction = ctx.static.abilities[ctx.static.lines[index].ability]
        if can_ability_apply(ctx, user, owner, reaction, standing_mask, AFTER_ANY_CHANGE):
            return True
    return False


@jit_cold
def _can_hurt_itself(ctx: EngineContext, creature: Creature, strike: Effect) -> bool:
    """Return whether the basic attack that `strike` makes `creature` aim at itself could do anything."""
    attack = ctx.static.abilities[creature.attack]
    return (
        not attack.is_simple_hit or estimate_strike_damage(ctx, creature, creature, attack, strike, True) > 0
    )


@jit
def _can_effect_affect(
    ctx: EngineContext, user: Creature, subject: Creature, ability: Ability, effect: Effect
) -> bool:
    """Return whether `effect`, other than a weapon strike, could change `subject` with its highest roll."""
    if effect.kind == EffectKind.DAMAGE:
        return estimate_effect_damage(ctx, user, subject, ability, effect, effect.max_amount) > 0
    if not would_effect_change(ctx, ability, effect, user, subject):
        return False
    if effect.kind == EffectKind.AURA and has_bit(ctx.static.metadata.tick_only_auras, effect.operand):
        return _can_tick_damage(ctx, user, subject, effect.operand) or _can_conditional_part_apply(
            ctx, user, subject, effect.operand
        )
    return effect.kind != EffectKind.STRIKE_ITSELF or _can_hurt_itself(ctx, subject, effect)


@jit_noinline
def _can_strike_affect(
    ctx: EngineContext, user: Creature, subject: Creature, ability: Ability, strike: Effect
) -> bool:
    """Return whether the `strike: weapon` effect of `ability` could change `subject` or those near it."""
    if user.attack == NONE:
        return False
    weapon = ctx.static.abilities[user.attack]
    if weapon.area.shape != AreaShape.NONE or weapon.affects_others:
        return True
    for index in range(weapon.effects.start, weapon.effects.stop):
        effect = ctx.static.effects[index]
        if (
            effect.predictable
            and effect.kind != EffectKind.DAMAGE
            and estimate_effect_condition(ctx, user, user, subject, weapon, effect)
            and _can_effect_affect(ctx, user, subject, weapon, effect)
        ):
            return True
    return estimate_strike_damage(ctx, user, subject, ability, strike, True) > 0


@jit
def _can_ability_affect(ctx: EngineContext, user: Creature, target: Creature, ability: Ability) -> bool:
    """Return whether `ability`, aimed at the enemy `target` from here, could change anyone."""
    has_primary_effect = False
    for index in range(ability.effects.start, ability.effects.stop):
        effect = ctx.static.effects[index]
        if not effect.predictable:
            continue
        has_primary_effect = True
        for subject in iter_creatures(ctx, _predict_subjects(ctx, user, target, ability, effect)):
            if _can_effect_apply(ctx, user, target, subject, ability, effect) and (
                has_hidden_stats(ctx, user, subject)
                or (
                    _can_strike_affect(ctx, user, subject, ability, effect)
                    if effect.kind == EffectKind.STRIKE
                    else _can_effect_affect(ctx, user, subject, ability, effect)
                )
            ):
                return True
    return (
        not has_primary_effect
        or (ability.origin == Origin.UNARMED and can_learn_summon(ctx, user, target))
        or has_indirect_effect(ctx, user, target, ability)
    )


@jit_inline
def _is_hit_certain_to_hurt(ctx: EngineContext, user: Creature, target: Creature, ability: Ability) -> bool:
    """Fast path for a simple hit: whether its highest roll hurts, if no conditional bonus is involved."""
    if ctx.static.metadata.bonus_count and (
        ctx.battle_state.extended[target.index].bonuses or get_applicable_bonuses(ctx, user, ability)
    ):
        return False
    effect = ctx.static.effects[ability.effects.start]
    bonus, pierce = (user.stats[Stat.DAMAGE], user.stats[Stat.PIERCE]) if ability.basic else (0, 0)
    return estimate_net_damage(ctx, user, target, effect.max_amount + bonus, effect.operand, pierce) > 0


@jit_noinline
def filter_vulnerable_targets(
    ctx: EngineContext, user: Creature, ability: Ability, creature_mask: int
) -> int:
    """Return `creature_mask` without the enemies on which `user` can see that `ability` would be wasted."""
    for target in iter_creatures(ctx, creature_mask & get_enemy_mask(ctx, user)):
        if ability.is_simple_hit and _is_hit_certain_to_hurt(ctx, user, target, ability):
            continue
        if not _can_ability_affect(ctx, user, target, ability):
            creature_mask &= ~target.bit
    return creature_mask


@jit_cold
def filter_by_role(
    ctx: EngineContext, user: Creature, ability: Ability, effect_mask: int, creature_mask: int
) -> int:
    """Return the targets in `creature_mask` for which the `if` of an effect in `effect_mask` may hold.

    Bit N of `effect_mask` is effect N of `ability`.
    """
    target_mask = 0
    for target in iter_creatures(ctx, creature_mask):
        for offset in iter_bits(effect_mask):
            effect = ctx.static.effects[ability.effects.start + offset]
            for subject in iter_creatures(ctx, _predict_subjects(ctx, user, target, ability, effect)):
                if _can_effect_apply(ctx, user, target, subject, ability, effect):
                    target_mask |= target.bit
    return target_mask
