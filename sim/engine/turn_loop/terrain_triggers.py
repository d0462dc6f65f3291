"""Application of terrain effects to a creature, one region at a time, like an aura tick."""

from sim.engine.board.terrain_regions import clear_region_cells, get_footprint_row, is_on_cells
from sim.engine.core.log import log_event
from sim.engine.core.sides import is_standing
from sim.engine.effects.stack import push_frame, run_frames
from sim.engine.jit.bitsets import has_bit, iter_bits
from sim.engine.jit.decorators import jit_cold
from sim.layout import events
from sim.layout.context import EngineContext, TriggerEvent
from sim.layout.enums import NONE, RollPurpose, TerrainTrigger
from sim.layout.state import Creature


@jit_cold
def _consume_region_cells(ctx: EngineContext, index: int, creature: Creature, x: int, y: int) -> None:
    """Remove the cells under `creature` at (`x`, `y`) from the region at `index`."""
    ctx.path_search.goal = ctx.scratch.empty_bitboard
    for row in range(y, y + creature.height):
        ctx.path_search.goal[row] = get_footprint_row(creature, x, y, row)
    clear_region_cells(ctx, index, ctx.path_search.goal)


@jit_cold
def _apply_region(ctx: EngineContext, index: int, creature: Creature, trigger_event: TriggerEvent) -> None:
    """Apply the effects for `trigger_event` of the region at `index` to `creature`.

    Their user is the region's creator, or `creature` itself for map terrain.
    """
    region, terrain_trigger = ctx.battle_state.regions[index], trigger_event.terrain_trigger
    terrain = ctx.static.terrains[region.terrain]
    is_map_terrain = region.creator == NONE
    user = creature if is_map_terrain else ctx.battle_state.creatures[region.creator]
    ctx.scratch.dirty_mask |= user.bit
    log_event(ctx, events.Tread(region.creator, creature.index, region.terrain, terrain_trigger))
    if terrain.single_use and terrain_trigger != TerrainTrigger.ON_END:
        _consume_region_cells(ctx, index, creature, trigger_event.x, trigger_event.y)
    ability, counters = terrain.abilities[terrain_trigger], ctx.counters.stat_blocks[creature.stat_block]
    previous_damage_taken = counters.taken
    push_frame(ctx, user, creature, ability, creature.bit).purpose = RollPurpose.TICK
    run_frames(ctx)
    ctx.counters.abilities[ability].uses += 1
    if is_map_terrain:  # no creature is credited with the damage, so only the terrain's ability is
        ctx.counters.abilities[ability].damage += counters.taken - previous_damage_taken


@jit_cold
def apply_terrain_trigger(ctx: EngineContext, trigger_event: TriggerEvent) -> None:
    """Apply each region of `trigger_event` that still covers its cell, while its creature is standing."""
    creature = ctx.battle_state.creatures[trigger_event.creature]
    for index in iter_bits(trigger_event.regions):
        is_present = has_bit(ctx.battle_state.battle.active_regions, index) and is_on_cells(
            ctx.battle_state.regions[index].cells, creature, trigger_event.x, trigger_event.y
        )
        if is_present and is_standing(ctx, creature):
            _apply_region(ctx, index, creature, trigger_event)
