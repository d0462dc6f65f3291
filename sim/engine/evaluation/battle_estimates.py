"""Rough estimates of how a battle will continue, for ability utilities. They are heuristics, not rules."""

from math import ceil

from sim.engine.board.distances import compute_enemy_distance
from sim.engine.core.grid import compute_distance
from sim.engine.core.sides import get_ally_mask, get_enemy_mask, has_hidden_stats
from sim.engine.creatures.stats import get_attack_max_range
from sim.engine.evaluation.threat import compute_mean_damage, compute_power, compute_threat
from sim.engine.jit.bitsets import count_bits, has_bit, iter_creatures
from sim.engine.jit.decorators import jit, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import (
    ABILITY_ORIGINS,
    NONE,
    AreaShape,
    Aspect,
    ControllerType,
    Restriction,
    Stat,
    Trigger,
)
from sim.layout.state import Creature
from sim.layout.static_data import D20, Ability

HORIZON_TURNS = 4  # later turns are ignored
ASSUMED_AREA_TARGETS = 1.5  # mean number of creatures that an area hits
DELAYED_TURN_WEIGHT = 0.6  # of a delayed turn relative to a lost one, since the battle is delayed too
NEAREST_TARGET_PROPORTION = 0.6  # of a creature's attacks that target its nearest enemy


@jit
def estimate_effective_hp(ctx: EngineContext, viewer: Creature, creature: Creature) -> int:
    """Return the HP plus temporary HP of `creature`, or the maximum HP of `viewer` if it is hidden."""
    return (
        viewer.stats[Stat.HP] if has_hidden_stats(ctx, viewer, creature) else creature.hp + creature.temp_hp
    )


@jit
def _estimate_ability_output(
    ctx: EngineContext, creature: Creature, ability: Ability, forbidden_mask: int
) -> float:
    """Return the HP value of one use of `ability`. With no damage or power, it counts as a basic attack."""
    if ability.forbidden_by & forbidden_mask or (
        ability.aspect == Aspect.MANA and creature.mp < ability.cost
    ):
        return 0.0
    ability_output = max(
        compute_mean_damage(ctx, creature, ability), compute_power(ctx, creature, creature, ability)
    )
    if ability_output <= 0:
        return max(1.0, compute_threat(ctx, creature))
    return ability_output if ability.area.shape == AreaShape.NONE else ability_output * ASSUMED_AREA_TARGETS


@jit_noinline
def estimate_turn_output(ctx: EngineContext, creature: Creature, forbidden_mask: int) -> float:
    """Return the HP value of one turn of `creature`, if the actions in `forbidden_mask` are forbidden.

    This is the mean over the d20 table for a wild monster, and the best ability for any other creature.
    """
    if has_bit(forbidden_mask, Restriction.TURN):
        return 0.0
    game = ctx.static
    stat_block = game.stat_blocks[creature.form]
    total = 0.0
    if stat_block.controller == ControllerType.WILD:
        fallback_output = 0.0
        if game.rules.failed_roll_attacks and creature.attack != NONE:
            fallback_output = _estimate_ability_output(
                ctx, creature, game.abilities[creature.attack], forbidden_mask
            )
        line_index, ability_output = NONE, 0.0
        for face in range(D20):
            if stat_block.d20_lines[face] != line_index:
                line_index, ability_output = stat_block.d20_lines[face], 0.0
                if line_index != NONE:
                    ability_output = _estimate_ability_output(
                        ctx, creature, game.abilities[game.lines[line_index].ability], forbidden_mask
                    )
            total += ability_output if ability_output > 0 else fallback_output
        return total / D20
    for index in range(stat_block.abilities.start, stat_block.abilities.stop):
        ability = game.abilities[index]
        is_available = (
            creature.possessions[ability.requirement] & ability.required_bit
            and ability.trigger == Trigger.NONE
        )
        if is_available and has_bit(ABILITY_ORIGINS, ability.origin) and ability.aspect != Aspect.TIME:
            total = max(total, _estimate_ability_output(ctx, creature, ability, forbidden_mask))
    return total


@jit_noinline
def estimate_remaining_turns(ctx: EngineContext, viewer: Creature, creature: Creature) -> float:
    """Return the expected number of turns of `creature` before it is knocked out or the battle is won."""
    damage_per_turn = 0.0
    for ally in iter_creatures(ctx, get_ally_mask(ctx, viewer)):
        damage_per_turn += max(2.0, compute_threat(ctx, ally))
    remaining_hp = 0.0
    for enemy in iter_creatures(ctx, get_enemy_mask(ctx, viewer)):
        remaining_hp += estimate_effective_hp(ctx, viewer, enemy)
    if creature.side != viewer.side:
        remaining_hp = (
            remaining_hp + estimate_effective_hp(ctx, viewer, creature)
        ) / 2  # assume that half of the others are knocked out first
    return min(HORIZON_TURNS, remaining_hp / max(damage_per_turn, 1.0))


@jit
def estimate_approach_turns(ctx: EngineContext, creature: Creature, target_distance: int, speed: int) -> int:
    """Return the turns that `creature` spends only walking, at `speed`, to attack at `target_distance`."""
    gap = target_distance - get_attack_max_range(ctx, creature)
    if gap <= 0:
        return 0
    return HORIZON_TURNS if speed <= 0 else min(HORIZON_TURNS, ceil(gap / speed) - 1)


@jit
def estimate_attack_proportion(ctx: EngineContext, attacker: Creature, target: Creature) -> float:
    """Return the expected proportion of the attacks of `attacker` that are aimed at `target`."""
    is_nearest = compute_distance(ctx, attacker, target) <= compute_enemy_distance(ctx, attacker)
    return NEAREST_TARGET_PROPORTION * is_nearest + (1 - NEAREST_TARGET_PROPORTION) / max(
        1, count_bits(get_enemy_mask(ctx, attacker))
    )
