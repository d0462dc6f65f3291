"""Distances from one creature to all others, computed with SIMD."""

from sim.engine.core.grid import INFINITE_DISTANCE, has_line_of_sight
from sim.engine.core.sides import get_enemy_mask
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, jit_inline
from sim.engine.jit.simd_int import INT8_MAX, ByteVector, lane_max, lane_min, load_bytes, reduce_min
from sim.layout.context import EngineContext
from sim.layout.state import AxisBounds, Creature


@jit_inline
def _compute_axis_gaps(bounds: AxisBounds, start: int, length: int) -> ByteVector:
    """Return the distance on one axis from the interval [`start`, `start` + `length`) to each creature."""
    return lane_max(load_bytes(bounds.first) - (start + length - 1), 0) - lane_min(
        load_bytes(bounds.last) - start, 0
    )


@jit_inline
def compute_distances_from(ctx: EngineContext, creature: Creature, x: int, y: int) -> ByteVector:
    """Vectorized `compute_distance_from`, to every creature. No distance on a map exceeds `INT8_MAX`."""
    dx = _compute_axis_gaps(ctx.battle_state.battle.columns, x, creature.width)
    dy = _compute_axis_gaps(ctx.battle_state.battle.rows, y, creature.height)
    return dx + dy - lane_min(lane_min(dx, dy), min(ctx.static.rules.diagonals, INT8_MAX))


@jit_inline
def filter_within_radius(ctx: EngineContext, center: Creature, creature_mask: int, radius: int) -> int:
    """Return the creatures in `creature_mask` that are within `radius` of `center`."""
    return creature_mask & (
        compute_distances_from(ctx, center, center.x, center.y) <= max(-1, min(radius, INT8_MAX))
    )


@jit_inline
def filter_nearest(ctx: EngineContext, center: Creature, creature_mask: int) -> int:
    """Return the creatures in `creature_mask` that are at the minimum distance from `center`."""
    distances = compute_distances_from(ctx, center, center.x, center.y)
    return creature_mask & (distances <= reduce_min(distances, creature_mask))


@jit
def compute_enemy_distance_from(ctx: EngineContext, creature: Creature, x: int, y: int) -> int:
    """Return the distance from `creature` at (`x`, `y`) to its nearest enemy, or `INFINITE_DISTANCE`."""
    enemy_mask = get_enemy_mask(ctx, creature)
    return (
        reduce_min(compute_distances_from(ctx, creature, x, y), enemy_mask)
        if enemy_mask
        else INFINITE_DISTANCE
    )


@jit
def compute_enemy_distance(ctx: EngineContext, creature: Creature) -> int:
    """Return the distance from `creature` to its nearest enemy, or `INFINITE_DISTANCE` if it has none."""
    return compute_enemy_distance_from(ctx, creature, creature.x, creature.y)


@jit
def filter_in_range(
    ctx: EngineContext,
    creature: Creature,
    creature_mask: int,
    min_range: int,
    max_range: int,
    ignores_sight: bool,
) -> int:
    """Return the creatures in `creature_mask` that are in range and, unless `ignores_sight`, in sight."""
    in_range_mask = filter_within_radius(ctx, creature, creature_mask, max_range) & ~filter_within_radius(
        ctx, creature, creature_mask, min_range - 1
    )
    for other in iter_creatures(ctx, 0 if ignores_sight else in_range_mask):
        if not has_line_of_sight(ctx, creature, creature.x, creature.y, other):
            in_range_mask &= ~other.bit
    return in_range_mask
