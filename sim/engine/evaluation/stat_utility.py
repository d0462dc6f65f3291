"""Heuristic utility, in HP, of a stat change or of an aura's conditional bonuses to their owner."""

from sim.engine.board.areas import get_max_range
from sim.engine.board.distances import compute_enemy_distance
from sim.engine.core.grid import INFINITE_DISTANCE
from sim.engine.core.sides import get_enemy_mask, has_hidden_stats
from sim.engine.creatures.bonuses import set_hit_attributes
from sim.engine.evaluation.battle_estimates import (
    DELAYED_TURN_WEIGHT,
    estimate_approach_turns,
    estimate_attack_proportion,
    estimate_turn_output,
)
from sim.engine.evaluation.condition_probability import (
    UNKNOWN_HIT_ATTRIBUTE,
    UNKNOWN_PROBABILITY,
    estimate_condition_probability,
)
from sim.engine.evaluation.damage_estimation import estimate_net_damage
from sim.engine.evaluation.threat import compute_raw_damage, compute_threat
from sim.engine.jit.bitsets import has_bit, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout.context import EngineContext
from sim.layout.enums import (
    DEFENCE_STAT_MASK,
    NON_NEGATIVE_STATS,
    NONE,
    RESISTANCE_OFFSET,
    ControllerType,
    EffectKind,
    Stat,
)
from sim.layout.state import Creature
from sim.layout.static_data import ConditionalBonus, Effect

AP_UTILITY = 0.3  # HP per AP: an unarmed attack deals about 1 HP for 3 AP
RANGE_UTILITY = 0.1  # proportion of a turn's damage, per cell of range
OTHER_STAT_UTILITY = 0.1  # HP per point per turn, for a stat that affects no basic attack


@jit
def _is_defensive_stat(stat: int) -> bool:
    return stat >= RESISTANCE_OFFSET or has_bit(DEFENCE_STAT_MASK, stat)


@jit
def _estimate_damage_from(ctx: EngineContext, viewer: Creature, owner: Creature, enemy: Creature) -> float:
    """Return the expected net damage to `owner` from one basic attack of `enemy`."""
    element = ctx.static.abilities[enemy.attack].element
    return estimate_net_damage(ctx, viewer, owner, compute_threat(ctx, enemy), element, 0)


@jit
def _estimate_stat_utility_against(
    ctx: EngineContext, viewer: Creature, owner: Creature, enemy: Creature, stat: int, delta: float
) -> float:
    """Return the utility per turn of adding `delta` to `stat`.

    It is estimated from basic attacks between `owner` and `enemy`.
    """
    attacker, defender = (enemy, owner) if _is_defensive_stat(stat) else (owner, enemy)
    if attacker.attack == NONE:
        return 0.0
    element = ctx.static.abilities[attacker.attack].element
    defence = ctx.static.element_defences[element]
    utility = 0.0
    if stat == defence or stat == RESISTANCE_OFFSET + element:
        utility = min(delta, _estimate_damage_from(ctx, viewer, owner, enemy))
    elif stat == Stat.DAMAGE:
        utility = max(delta, -compute_threat(ctx, owner))
    elif stat == Stat.RANGE:
        utility = delta * RANGE_UTILITY * compute_threat(ctx, owner)
    elif stat == Stat.PIERCE and not has_hidden_stats(ctx, viewer, enemy):
        utility = min(delta, enemy.stats[defence])
    return utility * estimate_attack_proportion(ctx, attacker, defender)


@jit
def _estimate_speed_utility(ctx: EngineContext, owner: Creature, delta: float, turns: float) -> float:
    """Return the utility over `turns` of adding `delta` to Speed.

    It counts a hero's extra AP and a faster approach.
    """
    nearest_distance, speed = compute_enemy_distance(ctx, owner), owner.stats[Stat.SPEED]
    turns_saved = estimate_approach_turns(ctx, owner, nearest_distance, speed) - estimate_approach_turns(
        ctx, owner, nearest_distance, speed + int(delta)
    )
    ap_utility = AP_UTILITY * delta * turns * (owner.controller == ControllerType.HERO)
    return ap_utility + DELAYED_TURN_WEIGHT * estimate_turn_output(ctx, owner, owner.forbids) * turns_saved


@jit_cold
def estimate_stat_change_utility(
    ctx: EngineContext, viewer: Creature, owner: Creature, effect: Effect, turns: float
) -> float:
    """Return the utility to `owner` of a `change` or `set` effect over `turns`."""
    stat = effect.operand
    is_stat_hidden = has_hidden_stats(ctx, viewer, owner) and (stat == Stat.HP or _is_defensive_stat(stat))
    current_value = (viewer.stats[Stat.HP] if stat == Stat.HP else 1) if is_stat_hidden else owner.stats[stat]
    delta = effect.mean - current_value if effect.kind == EffectKind.SET else effect.mean
    if has_bit(NON_NEGATIVE_STATS, stat):
        delta = max(delta, -current_value)
    if stat == Stat.SPEED:
        return _estimate_speed_utility(ctx, owner, delta, turns)
    if stat == Stat.HP:  # maximum HP matters only if it falls below the current HP
        return min(0.0, delta if is_stat_hidden else current_value + delta - owner.hp)
    utility_per_turn = 0.0
    for enemy in iter_creatures(ctx, get_enemy_mask(ctx, owner)):
        utility_per_turn += _estimate_stat_utility_against(ctx, viewer, owner, enemy, stat, delta)
    return turns * (utility_per_turn if utility_per_turn != 0 else OTHER_STAT_UTILITY * delta)


@jit
def _estimate_bonus_probability(
    ctx: EngineContext,
    viewer: Creature,
    bonus: ConditionalBonus,
    owner: Creature,
    enemy: Creature,
    is_defending: bool,
) -> float:
    """Return the probability that the condition of `bonus` is true for a basic attack.

    `enemy` attacks if `is_defending`, else `owner` does, after walking into range.
    """
    attacker = enemy if is_defending else owner
    if attacker.attack == NONE:
        return 0.0
    attack = ctx.static.abilities[attacker.attack]
    is_rolled = compute_raw_damage(ctx, attacker, attacker, attack, True) < compute_threat(ctx, attacker)
    max_range = get_max_range(ctx, attacker, attack)
    set_hit_attributes(ctx, attack, True, is_rolled, max_range, attack.element)
    return estimate_condition_probability(ctx, bonus.condition, viewer, owner, enemy, max_range)


@jit
def _can_bonus_apply(
    ctx: EngineContext, viewer: Creature, bonus: ConditionalBonus, owner: Creature, target: Creature
) -> bool:
    """Return whether the condition of `bonus` may be true for some ability that `owner` uses on `target`."""
    for attribute in range(len(ctx.scratch.hit)):
        ctx.scratch.hit[attribute] = UNKNOWN_HIT_ATTRIBUTE
    return estimate_condition_probability(ctx, bonus.condition, viewer, owner, target, INFINITE_DISTANCE) > 0


@jit_cold
def estimate_conditional_bonus_utility(
    ctx: EngineContext, viewer: Creature, owner: Creature, aura: int, stacks: float
) -> float:
    """Return the utility per turn to `owner` of the conditional bonuses of `aura`."""
    total = 0.0
    for bonus_index in range(ctx.static.metadata.bonus_count):
        bonus = ctx.static.bonuses[bonus_index]
        multiplier = stacks * (ctx.static.stat_blocks[owner.stat_block].level if bonus.per_level else 1)
        for enemy in iter_creatures(ctx, get_enemy_mask(ctx, owner) if bonus.aura == aura else 0):
            attack_probability = _estimate_bonus_probability(ctx, viewer, bonus, owner, enemy, False)
            defence_probability = _estimate_bonus_probability(ctx, viewer, bonus, owner, enemy, True)
            for index in range(bonus.modifiers.start, bonus.modifiers.stop):
                boost = ctx.static.modifiers[index]
                utility = _estimate_stat_utility_against(
                    ctx, viewer, owner, enemy, boost.stat, boost.amount * multiplier
                )
                total += utility * (
                    defence_probability if _is_defensive_stat(boost.stat) else attack_probability
                )
            # A bonus to techniques is assumed to apply every second turn.
            technique_rate = UNKNOWN_PROBABILITY * _can_bonus_apply(
                ctx, viewer, bonus, owner, enemy if bonus.all_damage else owner
            )
            hit_rate = max(attack_probability, technique_rate) * estimate_attack_proportion(ctx, owner, enemy)
            total += hit_rate * multiplier * (bonus.all_damage + UNKNOWN_PROBABILITY * bonus.healing)
            if defence_probability and (
                bonus.immunity.targeting
                or has_bit(bonus.immunity.elements, ctx.static.abilities[enemy.attack].element)
            ):
                prevented_damage = _estimate_damage_from(
                    ctx, viewer, owner, enemy
                ) * estimate_attack_proportion(ctx, enemy, owner)
                total += defence_probability * prevented_damage
    return total
