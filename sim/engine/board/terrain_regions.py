"""Terrain regions and their overlap with creatures."""

from sim.engine.core.grid import get_last_row, make_column_mask
from sim.engine.core.log import log_event
from sim.engine.creatures.parts import is_attached_part
from sim.engine.jit.bitsets import iter_bits
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.state import Creature, TerrainRegion
from sim.layout.static_data import MAP_PADDING, Bitboard, Terrain


@jit
def get_footprint_row(creature: Creature, x: int, y: int, row: int) -> int:
    """Return the cells of `row` that `creature` would occupy at (`x`, `y`)."""
    return make_column_mask(x, x + creature.width - 1) if y <= row < y + creature.height else 0


@jit
def is_on_cells(cells: Bitboard, creature: Creature, x: int, y: int) -> bool:
    """Return whether `creature` at (`x`, `y`) would overlap `cells`."""
    overlap = 0
    for row in range(y, y + creature.height):
        overlap |= cells[row] & get_footprint_row(creature, x, y, row)
    return overlap != 0


@jit
def would_enter_cells(cells: Bitboard, creature: Creature, from_x: int, from_y: int, x: int, y: int) -> bool:
    """Return whether moving from (`from_x`, `from_y`) to (`x`, `y`) newly covers any of `cells`."""
    overlap = 0
    for row in range(y, y + creature.height):
        overlap |= (
            cells[row]
            & get_footprint_row(creature, x, y, row)
            & ~get_footprint_row(creature, from_x, from_y, row)
        )
    return overlap != 0


@jit_cold
def is_near_cells(ctx: EngineContext, cells: Bitboard, creature: Creature, margin: int) -> bool:
    """Return whether any of `cells` is within `margin` rows and columns of `creature`."""
    column_mask = make_column_mask(creature.x - margin, creature.x + creature.width - 1 + margin)
    bottom = min(get_last_row(ctx), creature.y + creature.height - 1 + margin)
    overlap = 0
    for row in range(max(MAP_PADDING, creature.y - margin), bottom + 1):
        overlap |= cells[row] & column_mask
    return overlap != 0


@jit_cold
def get_regions_under(ctx: EngineContext, creature: Creature) -> int:
    """Return the mask of the terrain regions that `creature` overlaps."""
    region_mask = 0
    for index in iter_bits(ctx.battle_state.battle.active_regions):
        region_mask |= (
            is_on_cells(ctx.battle_state.regions[index].cells, creature, creature.x, creature.y) << index
        )
    return region_mask


@jit_cold
def is_on_terrain(ctx: EngineContext, terrain: int, creature: Creature) -> bool:
    """Return whether `creature` overlaps a region of `terrain`."""
    overlaps = False
    for index in iter_bits(get_regions_under(ctx, creature)):
        overlaps |= ctx.battle_state.regions[index].terrain == terrain
    return overlaps


@jit_cold
def get_regions_entered(
    ctx: EngineContext, creature: Creature, from_x: int, from_y: int, x: int, y: int
) -> int:
    """Return the mask of the regions that `creature` enters by moving from (`from_x`, `from_y`)."""
    region_mask = 0
    for index in iter_bits(ctx.battle_state.battle.active_regions):
        region_mask |= (
            would_enter_cells(ctx.battle_state.regions[index].cells, creature, from_x, from_y, x, y) << index
        )
    return region_mask


@jit
def is_exempt_from_terrain(
    ctx: EngineContext, terrain: Terrain, creator: int, side: int, creature: Creature
) -> bool:
    """Return whether `terrain` ignores `creature` regardless of its target filter.

    `creator`, of `side`, is the creature that placed the terrain.
    """
    is_exempt_by_side = terrain.ignores_allies if creature.side == side else terrain.ignores_enemies
    return (
        is_exempt_by_side
        or is_attached_part(ctx, creature)
        or (terrain.only_creator and creature.index != creator)
    )


@jit
def is_hidden_from(ctx: EngineContext, region: TerrainRegion, side: int) -> bool:
    return ctx.static.terrains[region.terrain].hidden and region.side != side


@jit_cold
def remove_hidden_regions(ctx: EngineContext, side: int) -> None:
    """Remove from a simulated battle the terrain regions that are hidden from `side`."""
    for index in iter_bits(ctx.battle_state.battle.active_regions):
        if is_hidden_from(ctx, ctx.battle_state.regions[index], side):
            ctx.battle_state.battle.active_regions &= ~(1 << index)


@jit_cold
def clear_region_cells(ctx: EngineContext, index: int, cells: Bitboard) -> None:
    """Remove `cells` from the region at `index`, and deactivate the region if it becomes empty."""
    region = ctx.battle_state.regions[index]
    remaining = 0
    for row in range(MAP_PADDING, get_last_row(ctx) + 1):
        removed = region.cells[row] & cells[row]
        if removed:
            region.cells[row] &= ~removed
            log_event(ctx, events.Clear(region.terrain, index, row, removed))
        remaining |= region.cells[row]
    if not remaining:
        ctx.battle_state.battle.active_regions &= ~(1 << index)
    ctx.scratch.dirty_mask |= (
        ctx.battle_state.battle.standing
    )  # nearby terrain is one of a creature's features
