"""Estimates of what conditional bonuses will add to a hit or to healing."""

from sim.engine.board.areas import get_max_range
from sim.engine.core.sides import has_hidden_stats
from sim.engine.creatures.bonuses import get_bonus_multiplier, get_per_hit_modifier, set_hit_attributes
from sim.engine.creatures.stats import get_attack_max_range
from sim.engine.evaluation.condition_probability import (
    estimate_condition_probability,
    get_max_target_distance,
)
from sim.engine.jit.bitsets import has_bit, iter_bits
from sim.engine.jit.decorators import jit, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import (
    NONE,
    RESISTANCE_OFFSET,
    Origin,
    Stat,
    Trigger,
)
from sim.layout.state import Creature
from sim.layout.static_data import Ability

IMMUNITY_REDUCTION = 1e9  # damage reduction that exceeds any hit; represents immunity


@jit
def get_applicable_bonuses(ctx: EngineContext, user: Creature, ability: Ability) -> int:
    """Return the mask of the conditional bonuses of `user`, or 0 for an aura tick or a terrain ability."""
    is_tick = ability.origin == Origin.TERRAIN or (
        ability.origin == Origin.AURA and ability.trigger == Trigger.NONE
    )
    return 0 if is_tick else ctx.battle_state.extended[user.index].bonuses


@jit_noinline
def estimate_hit_bonuses(
    ctx: EngineContext,
    user: Creature,
    target: Creature,
    ability: Ability,
    is_basic: bool,
    is_rolled: bool,
    element: int,
) -> tuple[float, float, float]:
    """Estimate what the conditional bonuses of `user` and `target` add to one hit of `ability`.

    Returns:
        The expected changes to (damage, defence, resistance). A conditional immunity adds
        `IMMUNITY_REDUCTION` to the resistance, but only if its condition is certainly true.
    """
    is_maximized = is_basic and user.auras & ctx.static.metadata.maximising_auras != 0
    hit_range = get_attack_max_range(ctx, user) if is_basic else get_max_range(ctx, user, ability)
    set_hit_attributes(ctx, ability, is_basic, is_rolled and not is_maximized, hit_range, element)
    max_distance = get_max_target_distance(ctx, user, ability)
    damage = defence = resistance = 0.0
    for bonus_index in iter_bits(get_applicable_bonuses(ctx, user, ability)):
        bonus = ctx.static.bonuses[bonus_index]
        damage_bonus = bonus.all_damage + (get_per_hit_modifier(ctx, bonus, Stat.DAMAGE) if is_basic else 0)
        pierce = get_per_hit_modifier(ctx, bonus, Stat.PIERCE) if is_basic else 0
        if damage_bonus or pierce:
            multiplier = get_bonus_multiplier(ctx, user, bonus_index) * estimate_condition_probability(
                ctx, bonus.condition, user, user, target, max_distance
            )
            damage += multiplier * damage_bonus
            defence -= multiplier * pierce
    for bonus_index in iter_bits(
        0 if has_hidden_stats(ctx, user, target) else ctx.battle_state.extended[target.index].bonuses
    ):
        bonus = ctx.static.bonuses[bonus_index]
        defence_bonus = get_per_hit_modifier(ctx, bonus, ctx.static.element_defences[element])
        resistance_bonus = get_per_hit_modifier(ctx, bonus, RESISTANCE_OFFSET + element)
        is_immune = has_bit(bonus.immunity.elements, element)
        if defence_bonus or resistance_bonus or is_immune:
            probability = estimate_condition_probability(
                ctx, bonus.condition, user, target, user, max_distance
            )
            multiplier = get_bonus_multiplier(ctx, target, bonus_index) * probability
            defence += multiplier * defence_bonus
            resistance += multiplier * resistance_bonus + IMMUNITY_REDUCTION * (
                probability == 1 and is_immune
            )
    return damage, defence, resistance


@jit_noinline
def estimate_healing_bonus(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability, is_rolled: bool
) -> float:
    """Estimate the HP that the conditional bonuses of `user` add when `ability` heals `target`."""
    set_hit_attributes(ctx, ability, ability.basic, is_rolled, get_max_range(ctx, user, ability), NONE)
    max_distance = get_max_target_distance(ctx, user, ability)
    total = 0.0
    for bonus_index in iter_bits(get_applicable_bonuses(ctx, user, ability)):
        bonus = ctx.static.bonuses[bonus_index]
        probability = estimate_condition_probability(ctx, bonus.condition, user, user, target, max_distance)
        total += probability * bonus.healing * get_bonus_multiplier(ctx, user, bonus_index)
    return total
