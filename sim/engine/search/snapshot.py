"""Snapshots of the battle state, so that simulated actions affect no log, counter or real dice stream."""

from sim.engine.action_selection.rule_resolution import ALL_CREATURES
from sim.engine.core.dice import derive_key
from sim.engine.core.sides import get_combatant_mask, is_hero_like
from sim.engine.jit.bitsets import iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_inline, jit_noinline
from sim.engine.jit.records import copy_scalar_fields
from sim.layout.context import EngineContext, EngineCounters
from sim.layout.enums import Side
from sim.layout.state import AuraState, BattleState, InventoryState

SIMULATION_SALT = 0x1A6E  # separates the simulated dice streams from the real ones


@jit_noinline
def _copy_extended_state(
    ctx: EngineContext, source_state: BattleState, target_state: BattleState, creature_mask: int
) -> None:
    """Copy the conditional bonuses, blocked damage, stat changes and cooldowns of `creature_mask`."""
    for index in iter_bits(creature_mask):
        source, destination = source_state.extended[index], target_state.extended[index]
        copy_scalar_fields(source, destination)
        for stat in iter_bits(source.changed_stats):
            destination.stat_deltas[stat] = source.stat_deltas[stat]
        for cooldown_index in iter_bits(
            source_state.creatures[index].used_once_mask & ctx.static.metadata.cooldown_mask
        ):
            destination.ready_phases[cooldown_index] = source.ready_phases[cooldown_index]


@jit_inline
def _copy_inventory_state(ctx: EngineContext, source: InventoryState, destination: InventoryState) -> None:
    copy_scalar_fields(source, destination)
    for item in range(ctx.static.metadata.item_count):
        destination.carried[item], destination.worn[item] = source.carried[item], source.worn[item]
    for mystery in range(ctx.static.metadata.mystery_count):
        destination.uses[mystery], destination.spent_today[mystery] = (
            source.uses[mystery],
            source.spent_today[mystery],
        )


@jit_inline
def _copy_aura_state(source: AuraState, destination: AuraState) -> None:
    copy_scalar_fields(source, destination)
    for source_index in iter_bits(source.sources):
        destination.stacks_by_source[source_index] = source.stacks_by_source[source_index]


@jit
def copy_battle_state(
    ctx: EngineContext, source_state: BattleState, target_state: BattleState, creature_mask: int
) -> None:
    """Copy the battle-wide state and the creatures in `creature_mask`, and invalidate cached paths."""
    target_state.battle = source_state.battle
    for index in iter_bits(source_state.battle.active_regions):
        target_state.regions[index] = source_state.regions[index]
    creature_mask &= source_state.battle.sides[Side.PARTY] | source_state.battle.sides[Side.FOES]
    if ctx.static.metadata.uses_extended_state:
        _copy_extended_state(ctx, source_state, target_state, creature_mask)
    for index in iter_bits(creature_mask):
        target_state.creatures[index] = source_state.creatures[index]
        if is_hero_like(ctx, source_state.creatures[index]):
            _copy_inventory_state(ctx, source_state.inventories[index], target_state.inventories[index])
        for aura in iter_bits(source_state.creatures[index].auras):
            _copy_aura_state(source_state.auras[index][aura], target_state.auras[index][aura])
    ctx.scratch.map_version += 1


@jit
def _copy_counters(ctx: EngineContext, source: EngineCounters, target: EngineCounters) -> None:
    metadata = ctx.static.metadata
    for index in range(metadata.stat_block_count):
        target.stat_blocks[index] = source.stat_blocks[index]
    for index in range(metadata.ability_count):
        target.abilities[index] = source.abilities[index]
    for index in range(metadata.line_count):
        target.lines[index] = source.lines[index]


@jit
def begin_simulation(ctx: EngineContext) -> None:
    """Save the battle state and the counters, and disable logging until `end_simulation`."""
    ctx.action_search.saved_logging = ctx.logging
    ctx.logging = False
    _copy_counters(ctx, ctx.counters, ctx.saved_counters)
    copy_battle_state(ctx, ctx.battle_state, ctx.action_search.snapshot, ALL_CREATURES)


@jit
def end_simulation(ctx: EngineContext) -> None:
    """Restore the battle state, the counters and the logging flag that `begin_simulation` saved."""
    copy_battle_state(ctx, ctx.action_search.snapshot, ctx.battle_state, ALL_CREATURES)
    _copy_counters(ctx, ctx.saved_counters, ctx.counters)
    ctx.logging = ctx.action_search.saved_logging


@jit
def derive_simulation_key(ctx: EngineContext, hero_mask: int) -> int:
    """Return the key of the simulated dice for the current decision of `hero_mask`."""
    battle = ctx.battle_state.battle
    key = derive_key(derive_key(battle.rng_key, SIMULATION_SALT), battle.turn_count)
    for hero in iter_creatures(ctx, hero_mask):
        key = derive_key(key, hero.action_count)
    return key


@jit
def compute_hp_proportion(ctx: EngineContext, side: int) -> float:
    """Return the proportion of its HP that `side` has left, excluding summons that have not joined it."""
    current_hp = max_hp = 0
    for creature in iter_creatures(ctx, get_combatant_mask(ctx, side)):
        current_hp += creature.hp
        max_hp += creature.base_hp
    return current_hp / max_hp
