"""A creature's current stats: its stat block plus equipment, auras, conditional bonuses and effects."""

from sim import limits
from sim.engine.core.faults import raise_fault
from sim.engine.core.log import log_event
from sim.engine.creatures.bonuses import apply_conditional_bonuses
from sim.engine.jit.bitsets import has_bit, iter_bits
from sim.engine.jit.decorators import jit, jit_cold, jit_noinline
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import (
    NON_NEGATIVE_STATS,
    NONE,
    AbilityRequirement,
    ControllerType,
    Fault,
    Restriction,
    Stat,
    Trigger,
)
from sim.layout.state import Creature
from sim.layout.static_data import Aura, Span


@jit
def _apply_modifiers(ctx: EngineContext, creature: Creature, modifiers: Span, multiplier: int) -> int:
    """Add `modifiers`, scaled by `multiplier`, to the stats of `creature`.

    Return the mask of changed stats.
    """
    changed_stats = 0
    for index in range(modifiers.start, modifiers.stop):
        modifier = ctx.static.modifiers[index]
        creature.stats[modifier.stat] += modifier.amount * multiplier
        changed_stats |= 1 << modifier.stat
    return changed_stats


@jit
def _apply_equipment(ctx: EngineContext, hero: Creature) -> int:
    """Apply the modifiers, techniques (R10) and attack of equipped items.

    Return the mask of changed stats.
    """
    static = ctx.static
    stat_block = static.stat_blocks[hero.stat_block]
    inventory_state = ctx.battle_state.inventories[hero.index]
    known_techniques = stat_block.techniques | inventory_state.learned_techniques
    changed_stats = 0
    for item_index in iter_bits(hero.possessions[AbilityRequirement.WORN]):
        item = static.items[item_index]
        known_techniques |= item.techniques
        changed_stats |= _apply_modifiers(ctx, hero, item.modifiers, inventory_state.worn[item_index])
    hero.possessions[AbilityRequirement.KNOWN] = known_techniques
    for list_index in range(stat_block.weapons.start, stat_block.weapons.stop):
        if (
            static.abilities[static.lists[list_index]].required_bit
            & hero.possessions[AbilityRequirement.WORN]
        ):
            hero.attack = static.lists[list_index]
    return changed_stats


@jit
def _apply_aura_modifiers(ctx: EngineContext, creature: Creature, aura: Aura, stacks: int) -> int:
    """Apply the restrictions, immunities, form and modifiers of `aura`. Return the mask of changed stats."""
    creature.forbids |= aura.forbids
    creature.triggers |= aura.triggers
    creature.immunity.auras |= aura.immunity.auras
    creature.immunity.own_auras |= aura.immunity.own_auras
    creature.immunity.push |= aura.immunity.push
    creature.immunity.compel |= aura.immunity.compel
    creature.immunity.targeting |= aura.immunity.targeting
    if aura.form != NONE:
        form_table = aura.form_table
        creature.form = (
            aura.form if form_table == NONE else ctx.static.lists[form_table + creature.stat_block]
        )
        form = ctx.static.stat_blocks[creature.form]
        creature.attack = form.attack
        creature.tags |= form.tags
    # A shared aura's protection is applied per hit, both to its owner and to the allies that it covers.
    if aura.shared_radius != NONE:
        ctx.battle_state.battle.shared_aura_owners |= creature.bit
    else:
        creature.immunity.elements |= aura.immunity.elements
    return _apply_modifiers(ctx, creature, aura.modifiers, stacks)


@jit
def _clamp_stats(ctx: EngineContext, creature: Creature, changed_stats: int) -> None:
    """Clamp the stats in `changed_stats` to their minimums, and Speed to its limit. Aborts on overflow."""
    stats = creature.stats
    for stat in iter_bits(changed_stats):
        if abs(stats[stat]) > limits.NUMBER:
            raise_fault(ctx, Fault.TOO_LARGE, creature.index, NONE)
        if has_bit(NON_NEGATIVE_STATS, stat):
            stats[stat] = max(stats[stat], 1 if stat == Stat.HP else 0)
    stats[Stat.SPEED] = min(stats[Stat.SPEED], limits.SPEED)


@jit_noinline
def _apply_extended_state(ctx: EngineContext, creature: Creature, changed_stats: int) -> int:
    """Add conditional bonuses, clamp, then add the stat changes from effects.

    Return the mask of the latter.
    """
    _clamp_stats(ctx, creature, changed_stats | apply_conditional_bonuses(ctx, creature))
    extended = ctx.battle_state.extended[creature.index]
    for stat in iter_bits(extended.changed_stats):
        creature.stats[stat] += extended.stat_deltas[stat]
    return extended.changed_stats


@jit
def compute_stats(ctx: EngineContext, creature: Creature) -> None:
    """Recompute the stats, immunities, form, attack, tags, restrictions and triggers of `creature`."""
    stat_block = ctx.static.stat_blocks[creature.stat_block]
    creature.stats = stat_block.stats
    creature.stats[Stat.HP] = creature.base_hp
    creature.immunity = stat_block.immunity
    creature.form = creature.stat_block
    creature.attack = stat_block.attack
    creature.tags = stat_block.tags
    creature.forbids = creature.triggers = 0
    changed_stats = _apply_equipment(ctx, creature) if stat_block.controller == ControllerType.HERO else 0
    for aura in iter_bits(creature.auras):
        stacks = ctx.battle_state.auras[creature.index][aura].stacks
        changed_stats |= _apply_aura_modifiers(ctx, creature, ctx.static.auras[aura], stacks)
    if ctx.static.metadata.uses_extended_state:
        changed_stats = _apply_extended_state(ctx, creature, changed_stats)
    _clamp_stats(ctx, creature, changed_stats)
    if creature.stats[Stat.SPEED] == 0:
        creature.forbids |= 1 << Restriction.MOVE
    battle = ctx.battle_state.battle
    battle.immobile &= ~creature.bit
    battle.immobile |= creature.bit * has_bit(creature.forbids, Restriction.MOVE)
    creature.triggers |= ctx.static.stat_blocks[creature.form].triggers
    if creature.triggers & 1 << Trigger.DEATH:
        ctx.battle_state.battle.death_reactors |= creature.bit


@jit
def refresh_stats(ctx: EngineContext, creature: Creature) -> None:
    """Recompute stats after a change of equipment or auras, and log any changed maximum or Speed.

    Current HP, MP and SP are clamped to a lowered maximum and unaffected by a raised one.
    """
    stats = creature.stats
    hp, mp, sp, speed = stats[Stat.HP], stats[Stat.MP], stats[Stat.SP], stats[Stat.SPEED]
    compute_stats(ctx, creature)
    if hp != stats[Stat.HP] or mp != stats[Stat.MP] or sp != stats[Stat.SP] or speed != stats[Stat.SPEED]:
        hp, mp, sp, speed = stats[Stat.HP], stats[Stat.MP], stats[Stat.SP], stats[Stat.SPEED]
        creature.hp = min(creature.hp, hp)
        creature.mp = min(creature.mp, mp)
        creature.sp = min(creature.sp, sp)
        log_event(ctx, events.Figures(creature.index, hp, mp, sp, speed))


@jit_cold
def set_stat(ctx: EngineContext, user: Creature, creature: Creature, stat: int, requested: int) -> int:
    """Set `stat` to `requested`, clamped, for the rest of the battle. Return the absolute change."""
    extended, old_value = ctx.battle_state.extended[creature.index], creature.stats[stat]
    creature.stats[stat] = requested
    _clamp_stats(ctx, creature, 1 << stat)
    new_value = creature.stats[stat]
    if new_value != old_value:
        extended.changed_stats &= ~(1 << stat)
        compute_stats(ctx, creature)
        extended.stat_deltas[stat] = new_value - creature.stats[stat]
        extended.changed_stats |= 1 << stat
        creature.stats[stat] = old_value
        log_event(ctx, events.Stat(user.index, creature.index, stat, new_value - old_value, new_value))
        refresh_stats(ctx, creature)
    return abs(new_value - old_value)


@jit
def get_attack_min_range(ctx: EngineContext, creature: Creature) -> int:
    return 0 if creature.attack == NONE else ctx.static.abilities[creature.attack].min_range


@jit
def get_attack_max_range(ctx: EngineContext, creature: Creature) -> int:
    """Return the maximum range of the basic attack with bonuses, or 1 if `creature` has none."""
    if creature.attack == NONE:
        return 1
    return max(0, ctx.static.abilities[creature.attack].max_range + creature.stats[Stat.RANGE])


@jit
def does_attack_ignore_sight(ctx: EngineContext, creature: Creature) -> bool:
    return creature.attack != NONE and ctx.static.abilities[creature.attack].ignores_sight
