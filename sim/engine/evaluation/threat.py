"""Damage of a creature's abilities before mitigation."""

from math import nan

from sim.engine.board.distances import filter_nearest
from sim.engine.core.grid import INFINITE_DISTANCE
from sim.engine.core.sides import get_enemy_mask
from sim.engine.creatures.costs import can_strike, is_forbidden
from sim.engine.evaluation.condition_probability import estimate_effect_condition, estimate_expression
from sim.engine.jit.bitsets import find_first_bit
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, EffectKind, Origin, Stat, TargetType
from sim.layout.state import Creature
from sim.layout.static_data import Ability, Effect


@jit_noinline
def _estimate_amount(
    ctx: EngineContext, code: int, default: float, viewer: Creature, user: Creature, target: Creature
) -> float:
    """Return the value of the bytecode at `code`, or `default` if it is NONE or unknown to `viewer`."""
    value = nan if code == NONE else estimate_expression(ctx, code, viewer, user, target, INFINITE_DISTANCE)
    return value if value == value else default


@jit_inline
def estimate_mean_amount(ctx: EngineContext, user: Creature, target: Creature, effect: Effect) -> float:
    """Return the mean amount of `effect` if `user` applied it to `target` now."""
    if effect.power.mean_code == NONE:
        return effect.mean
    return _estimate_amount(ctx, effect.power.mean_code, effect.mean, user, user, target)


@jit_noinline
def _compute_variable_power(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability
) -> tuple[float, float, float]:
    """Return the current (mean damage, minimum damage, power) of `ability`, without weapon damage.

    If `target` is not an enemy, damage is estimated against the nearest enemy, and from what the party can
    see. Of the damage effects that may or may not apply, only the largest counts.
    """
    viewer, enemy = user, target
    if target.side == user.side:
        viewer = ctx.battle_state.creatures[0]
        nearest_mask = filter_nearest(ctx, user, get_enemy_mask(ctx, user))
        enemy = ctx.battle_state.creatures[find_first_bit(nearest_mask)] if nearest_mask else user
    certain_damage = uncertain_damage = min_damage = benefit = 0.0
    for index in range(ability.effects.start, ability.effects.stop):
        effect = ctx.static.effects[index]
        power = effect.power
        if not power.is_damage and not power.is_benefit:
            continue
        subject = enemy if power.is_damage or ability.target_type == TargetType.ENEMY else target
        probability = estimate_effect_condition(ctx, viewer, user, subject, ability, effect)
        if probability == 0:
            continue
        mean = _estimate_amount(ctx, power.mean_code, power.mean, viewer, user, subject) * effect.probability
        if power.is_benefit:
            benefit = max(benefit, mean)
        elif probability < 1 or effect.chance < 100 or effect.check.stat != NONE:
            uncertain_damage = max(uncertain_damage, mean * effect.chance / 100)
        else:
            certain_damage += max(0.0, mean)
            minimum = _estimate_amount(ctx, power.minimum_code, power.minimum, viewer, user, subject)
            min_damage += max(0.0, minimum) * (effect.probability == 1)
    mean_damage = certain_damage + uncertain_damage
    return mean_damage, min_damage, mean_damage if mean_damage else benefit


@jit_inline
def compute_power(ctx: EngineContext, user: Creature, target: Creature, ability: Ability) -> float:
    """Return the mean damage of `ability` without weapon damage, or its benefit if it deals none."""
    return (
        _compute_variable_power(ctx, user, target, ability)[2]
        if ability.has_variable_power
        else ability.power
    )


@jit_inline
def _compute_own_damage(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability, use_minimum: bool
) -> float:
    if ability.has_variable_power:
        mean_damage, min_damage, _ = _compute_variable_power(ctx, user, target, ability)
        return min_damage if use_minimum else mean_damage
    return ability.min_damage if use_minimum else ability.mean_damage


@jit_inline
def compute_raw_damage(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability, use_minimum: bool
) -> float:
    """Return the mean damage of `ability`, or the minimum if `use_minimum`, including weapon strikes.

    Pass `user` as `target` for the nearest enemy.
    """
    damage = _compute_own_damage(ctx, user, target, ability, use_minimum)
    if ability.strikes and user.attack != NONE:
        weapon = ctx.static.abilities[user.attack]
        damage += _compute_own_damage(ctx, user, target, weapon, use_minimum) * ability.weapon_hits
    return damage + user.stats[Stat.DAMAGE] * ability.weapon_hits


@jit
def compute_mean_damage(ctx: EngineContext, user: Creature, ability: Ability) -> float:
    return compute_raw_damage(ctx, user, user, ability, False)


@jit
def compute_threat(ctx: EngineContext, creature: Creature) -> float:
    """Return the mean damage of the basic attack of `creature`, or 0 if it has none."""
    if creature.attack == NONE:
        return 0.0
    return compute_raw_damage(ctx, creature, creature, ctx.static.abilities[creature.attack], False)


@jit
def _has_compel_effect(ctx: EngineContext, ability: Ability) -> bool:
    has_compel = False
    for index in range(ability.effects.start, ability.effects.stop):
        has_compel |= ctx.static.effects[index].kind == EffectKind.COMPEL
    return has_compel


@jit
def can_be_compelled_to(creature: Creature, technique: Ability) -> bool:
    """Return whether `creature` has the basic attack that `technique` may need, and no aura forbids it."""
    return not is_forbidden(creature, technique) and not (technique.strikes and creature.attack == NONE)


@jit_cold
def find_strongest_technique(ctx: EngineContext, creature: Creature) -> int:
    """Return the index of the known technique with the highest mean damage, or else of the basic attack.

    Techniques with a `compel` effect are skipped: used on their own user, they would loop forever.
    So is whatever an aura forbids; the result is NONE if nothing remains.
    """
    best_index, max_damage = creature.attack if can_strike(creature) else NONE, 0.0
    abilities = ctx.static.stat_blocks[creature.form].abilities
    for index in range(abilities.start, abilities.stop):
        ability = ctx.static.abilities[index]
        is_known = (
            ability.origin == Origin.TECHNIQUE
            and creature.possessions[ability.requirement] & ability.required_bit != 0
        )
        is_usable = ability.is_technique and can_be_compelled_to(creature, ability)
        is_usable = (
            is_usable and ability.target_type == TargetType.ENEMY and not _has_compel_effect(ctx, ability)
        )
        if is_known and is_usable and compute_mean_damage(ctx, creature, ability) > max_damage:
            best_index, max_damage = index, compute_mean_damage(ctx, creature, ability)
    return best_index


@jit_cold
def can_perform_delegated_effect(ctx: EngineContext, effect: Effect, actor: Creature) -> bool:
    """Return whether `actor` can make the strike or use the technique that `effect` demands of it."""
    if effect.kind != EffectKind.COMPEL:
        return can_strike(actor)
    if effect.operand == NONE:
        return find_strongest_technique(ctx, actor) != NONE
    return can_be_compelled_to(actor, ctx.static.abilities[effect.operand])
