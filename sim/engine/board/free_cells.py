"""Finding a free cell for a creature that is summoned, revived or teleported."""

from sim.engine.board.distances import compute_enemy_distance_from
from sim.engine.board.flood_fill import copy_cells, filter_nearest_cells
from sim.engine.board.pathfinding import erode_cells, get_ring_row, set_walk
from sim.engine.board.terrain_regions import get_footprint_row
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.grid import (
    INFINITE_DISTANCE,
    can_occupy,
    compute_grid_distance,
    get_last_row,
    has_line_of_sight,
)
from sim.engine.core.sides import get_enemy_mask
from sim.engine.core.tie_breaking import is_preferred_cell
from sim.engine.jit.bitsets import iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.engine.jit.records import allocate_bitboard
from sim.layout.context import EngineContext, Walk
from sim.layout.enums import EffectKind
from sim.layout.state import Creature
from sim.layout.static_data import MAP_PADDING, Bitboard


@jit_cold
def can_move_onto(ctx: EngineContext, walker: Creature, open_cells: Bitboard, x: int, y: int) -> bool:
    """Return whether `walker` at (`x`, `y`) would cover only `open_cells` and its current cells."""
    if x < 0 or y + walker.height - 1 > get_last_row(ctx):
        return False
    blocked = 0
    for row in range(y, y + walker.height):
        blocked |= (
            get_footprint_row(walker, x, y, row)
            & ~open_cells[row]
            & ~get_footprint_row(walker, walker.x, walker.y, row)
        )
    return blocked == 0


@jit_inline
def _compute_cell_cost(ctx: EngineContext, creature: Creature, x: int, y: int, effect_kind: int) -> int:
    """Return the cost of placing `creature` at (`x`, `y`); the lowest is best.

    SUMMON minimizes the distance to an enemy, AWAY maximizes it, and the others minimize the distance moved.
    """
    if effect_kind == EffectKind.SUMMON:
        return min(compute_enemy_distance_from(ctx, creature, x, y), INFINITE_DISTANCE - 1)
    if effect_kind == EffectKind.AWAY:
        return -compute_enemy_distance_from(ctx, creature, x, y)
    if effect_kind == EffectKind.BESIDE or effect_kind == EffectKind.REVIVE:
        return compute_grid_distance(ctx, abs(x - creature.x), abs(y - creature.y))
    return raise_unhandled_enum(ctx, effect_kind)


@jit
def _mark_overlapping_positions(
    ctx: EngineContext, creature: Creature, other: Creature, cells: Bitboard
) -> None:
    """Add to `cells` the positions at which `creature` would overlap `other`."""
    for y in range(max(MAP_PADDING, other.y - creature.height + 1), other.y + other.height):
        cells[y] |= get_ring_row(ctx, creature, other, y, 0, 0)


@jit_noinline
def _select_best_cell(
    ctx: EngineContext, creature: Creature, candidates: Bitboard, effect_kind: int, cell: Walk
) -> None:
    """Store in `cell` the best of `candidates`: by steps, then by `_compute_cell_cost`, then by `cell_ties`.

    SUMMON counts the steps to an enemy, and BESIDE those from `creature`.
    """
    if effect_kind == EffectKind.SUMMON or effect_kind == EffectKind.BESIDE:
        sources = allocate_bitboard()
        if effect_kind == EffectKind.BESIDE:
            sources[creature.y] = 1 << creature.x
        else:
            for enemy in iter_creatures(ctx, get_enemy_mask(ctx, creature)):
                _mark_overlapping_positions(ctx, creature, enemy, sources)
        filter_nearest_cells(ctx, creature, sources, candidates)
    best_cost = INFINITE_DISTANCE
    for y in range(MAP_PADDING, get_last_row(ctx) + 1):
        for x in iter_bits(candidates[y]):
            cost = _compute_cell_cost(ctx, creature, x, y, effect_kind)
            if cost < best_cost or (cost == best_cost and is_preferred_cell(ctx, creature, x, y, cell)):
                best_cost = cost
                set_walk(cell, x, y, 0, False)


@jit
def find_free_cell(
    ctx: EngineContext,
    creature: Creature,
    anchor: Creature,
    radius: int,
    effect_kind: int,
    accept_first: bool,
    cell: Walk,
) -> bool:
    """Store in `cell` the best free cell within `radius` of `anchor` and in its sight.

    With `accept_first`, any such cell is stored. Returns whether one exists.
    """
    candidates, has_candidate = allocate_bitboard(), False
    first_row = max(MAP_PADDING, anchor.y - creature.height + 1 - radius)
    for y in range(first_row, min(get_last_row(ctx), anchor.y + anchor.height - 1 + radius) + 1):
        for x in iter_bits(
            get_ring_row(ctx, creature, anchor, y, 0, radius) & ctx.battle_state.battle.free[y]
        ):
            fits = not creature.large or can_occupy(ctx, creature, x, y)
            if fits and has_line_of_sight(ctx, creature, x, y, anchor):
                if accept_first:
                    set_walk(cell, x, y, 0, False)
                    return True
                candidates[y] |= 1 << x
                has_candidate = True
    if has_candidate:
        _select_best_cell(ctx, creature, candidates, effect_kind, cell)
    return has_candidate


@jit_cold
def _find_cell_by_steps(
    ctx: EngineContext, creature: Creature, sources: Bitboard, effect_kind: int, cell: Walk
) -> bool:
    """Store in `cell` the best of the free cells fewest steps from `sources`. Return whether one exists."""
    candidates = allocate_bitboard()
    copy_cells(ctx, ctx.battle_state.battle.free, candidates)
    erode_cells(ctx, creature, candidates)
    if not filter_nearest_cells(ctx, creature, sources, candidates):
        return False
    _select_best_cell(ctx, creature, candidates, effect_kind, cell)
    return True


@jit_cold
def find_nearest_free_cell(ctx: EngineContext, creature: Creature, cell: Walk) -> bool:
    """Store in `cell` the free cell fewest steps from `creature`, which is off the map. False if none."""
    sources = allocate_bitboard()
    sources[creature.y] = 1 << creature.x
    return _find_cell_by_steps(ctx, creature, sources, EffectKind.REVIVE, cell)


@jit_cold
def find_free_cell_near(ctx: EngineContext, creature: Creature, anchor: Creature, cell: Walk) -> bool:
    """Store in `cell` the free cell fewest steps from `anchor`, then from an enemy. False if none."""
    sources = allocate_bitboard()
    _mark_overlapping_positions(ctx, creature, anchor, sources)
    return _find_cell_by_steps(ctx, creature, sources, EffectKind.SUMMON, cell)
