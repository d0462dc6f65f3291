"""Heuristic utility, in HP, of an aura's bonuses, restrictions and reactions to its owner."""

from sim.engine.board.distances import compute_enemy_distance
from sim.engine.core.sides import get_enemy_mask, has_hidden_stats
from sim.engine.evaluation.battle_estimates import (
    DELAYED_TURN_WEIGHT,
    estimate_approach_turns,
    estimate_attack_proportion,
    estimate_turn_output,
)
from sim.engine.evaluation.bonus_estimates import IMMUNITY_REDUCTION
from sim.engine.evaluation.condition_probability import AFTER_ANY_CHANGE, can_ability_apply
from sim.engine.evaluation.damage_estimation import estimate_net_damage
from sim.engine.evaluation.stat_utility import AP_UTILITY, RANGE_UTILITY
from sim.engine.evaluation.threat import (
    compute_power,
    compute_raw_damage,
    compute_threat,
)
from sim.engine.jit.bitsets import has_bit, iter_creatures
from sim.engine.jit.decorators import jit, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import (
    NONE,
    RESISTANCE_OFFSET,
    ControllerType,
    Element,
    Restriction,
    Stat,
    TargetType,
    Trigger,
)
from sim.layout.state import Creature
from sim.layout.static_data import Aura


@jit
def _estimate_mitigation_utility(
    ctx: EngineContext, viewer: Creature, owner: Creature, aura: Aura, stacks: float
) -> float:
    """Return the damage per turn that the defences, resistances and immunities of `aura` prevent."""
    prevented_damage = 0.0
    for enemy in iter_creatures(ctx, get_enemy_mask(ctx, owner)):
        if enemy.attack == NONE:
            continue
        element = ctx.static.abilities[enemy.attack].element
        reduction = IMMUNITY_REDUCTION * (aura.immunity.targeting or has_bit(aura.immunity.elements, element))
        if element != Element.PURE:
            defence = ctx.static.element_defences[element]
            min_bonus = -1 if has_hidden_stats(ctx, viewer, owner) else -owner.stats[defence]
            reduction += max(aura.shared_bonus[defence] * stacks, min_bonus)
            reduction += aura.shared_bonus[RESISTANCE_OFFSET + element] * stacks
        if reduction != 0:
            net_damage = estimate_net_damage(ctx, viewer, owner, compute_threat(ctx, enemy), element, 0)
            prevented_damage += min(reduction, net_damage) * estimate_attack_proportion(ctx, enemy, owner)
    return prevented_damage


@jit
def _estimate_attack_bonus_utility(
    ctx: EngineContext, viewer: Creature, owner: Creature, aura: Aura, stacks: float
) -> float:
    """Return the expected damage that `aura` adds to one basic attack of `owner`."""
    if owner.attack == NONE:
        return 0.0
    attack = ctx.static.abilities[owner.attack]
    base_damage = compute_threat(ctx, owner)
    damage_bonus = (
        aura.shared_bonus[Stat.DAMAGE] * stacks + base_damage * RANGE_UTILITY * aura.shared_bonus[Stat.RANGE]
    )
    if aura.maximises:
        damage_bonus += base_damage - compute_raw_damage(ctx, owner, owner, attack, True)
    if aura.shared_bonus[Stat.PIERCE] and attack.element != Element.PURE:
        for enemy in iter_creatures(ctx, get_enemy_mask(ctx, owner)):
            if not has_hidden_stats(ctx, viewer, enemy):
                defence = enemy.stats[ctx.static.element_defences[attack.element]]
                pierced = min(defence, aura.shared_bonus[Stat.PIERCE] * stacks)
                damage_bonus += pierced * estimate_attack_proportion(ctx, owner, enemy)
    return max(0.0, base_damage + damage_bonus) * (1 - aura.miss_percent / 100) - base_damage


@jit
def _estimate_reaction_utility(ctx: EngineContext, viewer: Creature, owner: Creature, aura: Aura) -> float:
    """Return the utility per turn of the reactions of `aura`.

    An `attack` reaction is assumed to trigger once per turn, and any other once in two turns.
    """
    total = 0.0
    for index in range(aura.reactions.start, aura.reactions.stop):
        reaction = ctx.static.abilities[ctx.static.lines[index].ability]
        if not can_ability_apply(
            ctx, viewer, owner, reaction, ctx.battle_state.battle.standing, AFTER_ANY_CHANGE
        ):
            continue
        harms_own_side = reaction.target_type != TargetType.ENEMY and reaction.mean_damage > 0
        triggers_per_turn = reaction.chance / (100 if reaction.trigger == Trigger.ATTACK else 200)
        total += (
            triggers_per_turn
            * max(1.0, compute_power(ctx, owner, owner, reaction))
            * (-1 if harms_own_side else 1)
        )
    return total


@jit_noinline
def estimate_passive_utility(
    ctx: EngineContext, viewer: Creature, owner: Creature, aura: Aura, stacks: float, turns: float
) -> float:
    """Return the utility of `aura` to `owner` over `turns`, excluding its `each_turn` effects.

    The result is negative for a bane.
    """
    base_output = estimate_turn_output(ctx, owner, owner.forbids)
    if aura.shake_off and owner.controller != ControllerType.HERO:
        return -base_output * min(1.0, turns)
    nearest_distance, speed = compute_enemy_distance(ctx, owner), owner.stats[Stat.SPEED]
    speed_bonus = int(aura.shared_bonus[Stat.SPEED] * stacks)
    approach_turns = min(turns, estimate_approach_turns(ctx, owner, nearest_distance, speed))
    new_speed = 0 if has_bit(aura.forbids, Restriction.MOVE) else speed + speed_bonus
    turns_saved = approach_turns - min(
        turns, estimate_approach_turns(ctx, owner, nearest_distance, new_speed)
    )
    utility_per_turn = _estimate_mitigation_utility(
        ctx, viewer, owner, aura, stacks
    ) + _estimate_reaction_utility(ctx, viewer, owner, aura)
    if not has_bit(owner.forbids, Restriction.TURN):
        utility_per_turn += _estimate_attack_bonus_utility(ctx, viewer, owner, aura, stacks)
    if aura.forbids:
        utility_per_turn += estimate_turn_output(ctx, owner, owner.forbids | aura.forbids) - base_output
    if owner.controller == ControllerType.HERO:
        utility_per_turn += AP_UTILITY * max(speed_bonus, -speed)
    return utility_per_turn * (turns - approach_turns) + DELAYED_TURN_WEIGHT * base_output * turns_saved
