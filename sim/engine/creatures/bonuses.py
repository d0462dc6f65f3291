"""Conditional bonuses: which ones a creature has, and applying the persistent ones to its stats."""

from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.jit.bitsets import has_bit
from sim.engine.jit.decorators import jit
from sim.layout.context import EngineContext
from sim.layout.enums import (
    NONE,
    AbilityRequirement,
    Aspect,
    ConditionResult,
    Element,
    HitAttribute,
    Origin,
    Variable,
)
from sim.layout.state import Creature
from sim.layout.static_data import Ability, ConditionalBonus


@jit
def get_bonus_multiplier(ctx: EngineContext, creature: Creature, bonus_index: int) -> int:
    """Return how many times a bonus applies: once per stack or equipped item, times level if `per_level`."""
    bonus, stat_block = ctx.static.bonuses[bonus_index], ctx.static.stat_blocks[creature.stat_block]
    multiplier = int(has_bit(stat_block.bonuses, bonus_index))
    if bonus.aura != NONE and has_bit(creature.auras, bonus.aura):
        multiplier = ctx.battle_state.auras[creature.index][bonus.aura].stacks
    elif bonus.item != NONE and has_bit(creature.possessions[AbilityRequirement.WORN], bonus.item):
        multiplier = ctx.battle_state.inventories[creature.index].worn[bonus.item]
    return multiplier * stat_block.level if bonus.per_level else multiplier


@jit
def get_per_hit_modifier(ctx: EngineContext, bonus: ConditionalBonus, stat: int) -> int:
    """Return what `bonus` adds to `stat` for one hit. A persistent bonus gives 0: the stats include it."""
    for index in range(bonus.modifiers.start, bonus.modifiers.stop):
        if ctx.static.modifiers[index].stat == stat and not bonus.persistent:
            return ctx.static.modifiers[index].amount
    return 0


@jit
def set_hit_attributes(
    ctx: EngineContext, source: Ability, is_basic: bool, uses_dice: bool, hit_range: int, element: int
) -> None:
    """Fill `scratch.hit` for bonus conditions. `source` is the hit's ability, or the one that invoked it."""
    hit = ctx.scratch.hit
    hit[HitAttribute.ROLLED] = uses_dice
    hit[HitAttribute.BASIC] = is_basic
    hit[HitAttribute.RANGE] = hit_range
    hit[HitAttribute.PURE] = element == Element.PURE
    has_technique_origin = source.origin == Origin.TECHNIQUE or source.origin == Origin.ACTION
    hit[HitAttribute.TECHNIQUE] = has_technique_origin or source.is_technique
    hit[HitAttribute.MANA] = source.aspect == Aspect.MANA
    hit[HitAttribute.LIFE] = source.aspect == Aspect.LIFE
    hit[HitAttribute.TIME] = source.aspect == Aspect.TIME
    hit[HitAttribute.SOUL] = source.aspect == Aspect.SOUL


@jit
def _is_bonus_active(ctx: EngineContext, creature: Creature, condition: int) -> bool:
    """Evaluate a persistent bonus's `condition`, which can test only equipment, auras and tags."""
    while condition >= 0:
        comparison = ctx.static.comparisons[condition]
        variable, argument = comparison.operand.variable, comparison.operand.argument
        matches = creature.auras & argument
        if variable == Variable.WEARS:
            matches = creature.possessions[AbilityRequirement.WORN] & argument
        elif variable == Variable.TAGGED:
            matches = has_bit(creature.tags, argument)
        elif variable != Variable.HAS:
            raise_unhandled_enum(ctx, variable)
        condition = comparison.if_true if matches else comparison.if_false
    return condition == ConditionResult.TRUE


@jit
def apply_conditional_bonuses(ctx: EngineContext, creature: Creature) -> int:
    """Add the active persistent bonuses to the stats of `creature`, and return the mask of changed stats.

    The bonuses that must be evaluated per hit are stored in `ExtendedState.bonuses`.
    """
    changed_stats = per_hit_bonuses = 0
    for bonus_index in range(ctx.static.metadata.bonus_count):
        bonus = ctx.static.bonuses[bonus_index]
        multiplier = get_bonus_multiplier(ctx, creature, bonus_index)
        if multiplier == 0 or (bonus.persistent and not _is_bonus_active(ctx, creature, bonus.condition)):
            continue
        if bonus.all_damage or bonus.healing or not bonus.persistent:
            per_hit_bonuses |= 1 << bonus_index
        if bonus.persistent:
            creature.immunity.elements |= bonus.immunity.elements
            creature.immunity.auras |= bonus.immunity.auras
            creature.immunity.own_auras |= bonus.immunity.own_auras
            creature.immunity.push |= bonus.immunity.push
            creature.immunity.compel |= bonus.immunity.compel
            creature.immunity.targeting |= bonus.immunity.targeting
            for index in range(bonus.modifiers.start, bonus.modifiers.stop):
                modifier = ctx.static.modifiers[index]
                creature.stats[modifier.stat] += modifier.amount * multiplier
                changed_stats |= 1 << modifier.stat
    ctx.battle_state.extended[creature.index].bonuses = per_hit_bonuses
    return changed_stats
