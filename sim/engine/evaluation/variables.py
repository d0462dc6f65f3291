"""Creature and battle variables that an expression can read."""

from math import nan

from sim.engine.board.distances import compute_enemy_distance, filter_within_radius
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.grid import compute_distance
from sim.engine.core.sides import (
    can_summon,
    get_ally_mask,
    get_enemy_mask,
    has_hidden_stats,
    is_hero_like,
    is_identified,
)
from sim.engine.creatures.auras import get_dispellable_auras, get_stack_count
from sim.engine.creatures.stats import get_attack_max_range
from sim.engine.jit.bitsets import count_bits, find_first_bit, has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_inline, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import DEFENCE_STAT_MASK, AbilityRequirement, ControllerType, Stat, Variable
from sim.layout.state import Creature
from sim.layout.static_data import Instruction


@jit
def _get_max_time_cost(ctx: EngineContext, hero: Creature) -> int:
    """Return the highest cost among the Time techniques that `hero` could ever pay for, or 0 if none."""
    game = ctx.static
    max_cost = 0
    for technique in iter_bits(hero.possessions[AbilityRequirement.KNOWN] & game.metadata.time_techniques):
        cost = game.lists[game.stat_blocks[hero.stat_block].time_costs.start + technique]
        if max_cost < cost <= game.rules.reserve_cap + hero.stats[Stat.SPEED]:
            max_cost = cost
    return max_cost


@jit
def can_learn_summon(ctx: EngineContext, hero: Creature, monster: Creature) -> bool:
    """Return whether an unarmed attack would teach `hero` to summon `monster` (R9)."""
    stat_blocks = ctx.static.stat_blocks
    if not stat_blocks[hero.stat_block].summoning_mysteries:
        return False
    inventory_state = ctx.battle_state.inventories[hero.index]
    species_bit = stat_blocks[monster.stat_block].species & ~inventory_state.summons
    is_unlocked = stat_blocks[hero.stat_block].summoning_mysteries & inventory_state.unlocked_mysteries != 0
    return is_unlocked and species_bit != 0 and can_summon(ctx, hero, find_first_bit(species_bit))


@jit
def _has_aura_from(ctx: EngineContext, owner: Creature, aura_mask: int, source: Creature) -> bool:
    """Return whether `owner` has a stack from `source` of any aura in `aura_mask`."""
    source_mask = 0
    for aura in iter_bits(owner.auras & aura_mask):
        source_mask |= ctx.battle_state.auras[owner.index][aura].sources
    return source_mask & source.bit != 0


@jit_noinline
def _read_uncommon_variable(
    ctx: EngineContext, viewer: Creature, creature: Creature, variable: int, argument: int
) -> float:
    """Return a creature variable that `read_creature_variable` does not handle inline."""
    if variable == Variable.ENEMY_DISTANCE:
        return compute_enemy_distance(ctx, creature)
    if variable == Variable.REACH:
        return creature.stats[Stat.SPEED] + get_attack_max_range(ctx, creature)
    if variable == Variable.TIME_COST:
        return _get_max_time_cost(ctx, creature)
    if variable == Variable.IDENTIFIED:
        return is_identified(ctx, viewer, creature)
    if variable == Variable.LEARNABLE:
        return can_learn_summon(ctx, viewer, creature)
    if variable == Variable.BOONS:
        return count_bits(get_dispellable_auras(ctx, creature, ctx.static.metadata.boons))
    if variable == Variable.BANES:
        return count_bits(get_dispellable_auras(ctx, creature, ctx.static.metadata.banes))
    if variable == Variable.STACKS:
        stacks = 0
        for aura in iter_bits(creature.auras & argument):
            stacks += get_stack_count(ctx, creature, aura)
        return stacks
    if variable == Variable.GAVE:
        return _has_aura_from(ctx, viewer, argument, creature)
    if variable == Variable.HAS_MINE:
        return _has_aura_from(ctx, creature, argument, viewer)
    if variable == Variable.WEARS:
        return creature.possessions[AbilityRequirement.WORN] & argument != 0
    if variable == Variable.SUMMONED:
        return ctx.battle_state.battle.summoned & creature.bit != 0
    if variable == Variable.DEFENCES:
        total = 0
        for defence in iter_bits(DEFENCE_STAT_MASK):
            total += creature.stats[defence]
        return total
    inventory_state = ctx.battle_state.inventories[creature.index]
    if variable == Variable.USES:
        return inventory_state.uses[argument] if is_hero_like(ctx, creature) else 0
    if variable == Variable.ITEMS:
        return inventory_state.carried[argument] if is_hero_like(ctx, creature) else 0
    return raise_unhandled_enum(ctx, variable)


@jit_inline
def read_creature_variable(
    ctx: EngineContext, viewer: Creature, creature: Creature, instruction: Instruction
) -> float:
    """Return the variable of `creature` that `instruction` names, or NaN if it is hidden from `viewer`."""
    if instruction.reads_hidden_stat and has_hidden_stats(ctx, viewer, creature):
        return nan
    variable = instruction.variable
    if variable == Variable.HP:
        return creature.hp
    if variable == Variable.STAT:
        return creature.stats[instruction.argument]
    if variable == Variable.WOUNDS:
        return creature.stats[Stat.HP] - creature.hp
    if variable == Variable.TEMP_HP:
        return creature.temp_hp
    if variable == Variable.MP:
        return creature.mp
    if variable == Variable.SP:
        return creature.sp
    if variable == Variable.AP:
        return creature.ap if creature.controller == ControllerType.HERO else 0
    if variable == Variable.CA:
        return creature.ca
    if variable == Variable.RESERVE:
        return creature.reserve
    if variable == Variable.LEVEL:
        return ctx.static.stat_blocks[creature.stat_block].level
    if variable == Variable.DISTANCE:
        return compute_distance(ctx, viewer, creature)
    if variable == Variable.HAS:
        return creature.auras & instruction.argument != 0
    if variable == Variable.TAGGED:
        return has_bit(creature.tags, instruction.argument)
    return _read_uncommon_variable(ctx, viewer, creature, variable, instruction.argument)


@jit
def count_creatures_within(
    ctx: EngineContext, center: Creature, instruction: Instruction, radius: int
) -> int:
    """Count the creatures within `radius` of `center`.

    `instruction` selects enemies, allies or tagged creatures.
    """
    creature_mask = 0
    if instruction.variable != Variable.ALLIES_WITHIN:
        creature_mask |= get_enemy_mask(ctx, center)
    if instruction.variable != Variable.ENEMIES_WITHIN:
        creature_mask |= get_ally_mask(ctx, center) & ~center.bit
    nearby_mask = filter_within_radius(ctx, center, creature_mask, radius)
    if instruction.variable == Variable.COUNT:
        for other in iter_creatures(ctx, nearby_mask):
            if not has_bit(other.tags, instruction.argument):
                nearby_mask &= ~other.bit
    return count_bits(nearby_mask)


@jit
def _read_frame_variable(ctx: EngineContext, variable: int) -> int:
    """Return a variable of the ability being applied, or 0 if there is none."""
    has_frame = ctx.scratch.frame_count > 0
    frame = ctx.scratch.frames[max(0, ctx.scratch.frame_count - 1)]
    if variable == Variable.LAST:
        return frame.previous_result * has_frame
    if variable == Variable.ROLLED:
        return frame.rolled * has_frame
    if variable == Variable.HITS:
        return frame.target_count * has_frame
    if variable == Variable.FACE:
        return ctx.scratch.face
    if variable == Variable.TECHNIQUE_RANGE:
        return frame.technique_range * has_frame
    return raise_unhandled_enum(ctx, variable)


@jit
def read_battle_variable(ctx: EngineContext, viewer: Creature, instruction: Instruction) -> float:
    """Return the battle or campaign variable that `instruction` names.

    `enemies_hp` is NaN if any is hidden.
    """
    variable = instruction.variable
    if variable == Variable.PHASE:
        return ctx.battle_state.battle.phase
    if variable == Variable.DAY:
        return ctx.campaign.day
    if variable == Variable.BATTLES_LEFT:
        return ctx.campaign.battles_left
    if variable == Variable.RESERVE_CAP:
        return ctx.static.rules.reserve_cap
    if variable == Variable.ENEMIES:
        return count_bits(get_enemy_mask(ctx, viewer))
    if variable == Variable.ALLIES:
        return count_bits(get_ally_mask(ctx, viewer) & ~viewer.bit)
    if variable == Variable.ENEMIES_HP:
        total = 0.0
        for enemy in iter_creatures(ctx, get_enemy_mask(ctx, viewer)):
            total += (
                nan if instruction.reads_hidden_stat and has_hidden_stats(ctx, viewer, enemy) else enemy.hp
            )
        return total
    return _read_frame_variable(ctx, variable)
