"""Map geometry: distance, line of sight and occupancy. A creature's position is its top-left cell."""

from sim.engine.jit.bitsets import iter_bits
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.state import Creature
from sim.layout.static_data import MAP_PADDING, PADDED_ROW_COUNT

INFINITE_DISTANCE = 1000  # greater than the distance between any two cells
LAST_COLUMN = 61  # beyond the widest map and below the sign bit


@jit_inline
def get_last_row(ctx: EngineContext) -> int:
    """Return the index of the map's last row. The `min` only lets LLVM remove bounds checks in row loops."""
    return min(ctx.battle_state.battle.last_row, PADDED_ROW_COUNT - MAP_PADDING - 1)


@jit_inline
def make_column_mask(left: int, right: int) -> int:
    """Return a row bitmask of the columns from `left` to `right` inclusive, clamped to the valid range."""
    return (2 << min(right, LAST_COLUMN)) - (1 << max(left, 0))


@jit_inline
def compute_axis_gap(start: int, length: int, other_start: int, other_length: int) -> int:
    """Return the distance between two intervals of cells on one axis; 0 if they overlap."""
    return max(0, max(start - other_start - other_length, other_start - start - length) + 1)


@jit_inline
def compute_grid_distance(ctx: EngineContext, dx: int, dy: int) -> int:
    """Return the distance across `dx` columns and `dy` rows. Each allowed diagonal saves one step."""
    return dx + dy - min(min(dx, dy), ctx.static.rules.diagonals)


@jit_cold
def _compute_large_distance(ctx: EngineContext, creature: Creature, x: int, y: int, other: Creature) -> int:
    dx = compute_axis_gap(x, creature.width, other.x, other.width)
    return compute_grid_distance(ctx, dx, compute_axis_gap(y, creature.height, other.y, other.height))


@jit_inline
def compute_distance_from(ctx: EngineContext, creature: Creature, x: int, y: int, other: Creature) -> int:
    """Return the distance to `other` if `creature` were at (`x`, `y`)."""
    if creature.large | other.large:
        return _compute_large_distance(ctx, creature, x, y, other)
    return compute_grid_distance(ctx, abs(x - other.x), abs(y - other.y))


@jit_inline
def compute_distance(ctx: EngineContext, creature: Creature, other: Creature) -> int:
    return compute_distance_from(ctx, creature, creature.x, creature.y, other)


@jit
def compute_center_offset(creature: Creature, other: Creature) -> tuple[int, int]:
    """Return (dx, dy) from the center of `creature` to the center of `other`, in half cells."""
    dx = 2 * (other.x - creature.x) + other.width - creature.width
    return dx, 2 * (other.y - creature.y) + other.height - creature.height


@jit
def compute_push_step(ctx: EngineContext, user: Creature, target: Creature, toward: bool) -> tuple[int, int]:
    """Return the unit step (dx, dy) that pushes `target` from `user`, or pulls it if `toward`.

    The step follows the axis on which the two are farther apart.
    """
    dx, dy = compute_center_offset(user, target)
    along_row = abs(dx) >= abs(dy) + ctx.static.rules.pushes_along_column
    step = 1 if ((dx if along_row else dy) > 0) != toward else -1
    return (step, 0) if along_row else (0, step)


@jit_noinline
def _is_line_clear(ctx: EngineContext, x: int, y: int, dx: int, dy: int) -> bool:
    """Return whether no wall, even at a corner, touches the segment from (`x`, `y`) to (x + dx, y + dy)."""
    floor = ctx.battle_state.floor
    column_mask = make_column_mask(x + min(dx, 0), x + max(dx, 0))
    wall_rows = 0  # rows that have a wall within `column_mask`
    for row in range(y + min(dy, 0), y + max(dy, 0) + 1):
        wall_rows |= (column_mask & ~floor[row] != 0) << row
    for row in iter_bits(wall_rows):
        for wall_x in iter_bits(column_mask & ~floor[row]):
            if 2 * abs(dx * (row - y) - dy * (wall_x - x)) <= abs(dx) + abs(dy):
                return False
    return True


@jit
def clamp_to_span(coordinate: int, start: int, length: int) -> int:
    """Return `coordinate` clamped to the `length` cells that begin at `start`."""
    return min(max(coordinate, start), start + length - 1)


@jit_cold
def _has_large_line_of_sight(ctx: EngineContext, creature: Creature, x: int, y: int, other: Creature) -> bool:
    """Return whether any pair of the two creatures' mutually nearest cells has a line of sight."""
    right, bottom = other.x + other.width - 1, other.y + other.height - 1
    for row in range(
        clamp_to_span(other.y, y, creature.height), clamp_to_span(bottom, y, creature.height) + 1
    ):
        for column in range(
            clamp_to_span(other.x, x, creature.width), clamp_to_span(right, x, creature.width) + 1
        ):
            dx = clamp_to_span(column, other.x, other.width) - column
            if _is_line_clear(ctx, column, row, dx, clamp_to_span(row, other.y, other.height) - row):
                return True
    return False


@jit_inline
def has_line_of_sight(ctx: EngineContext, creature: Creature, x: int, y: int, other: Creature) -> bool:
    """Return whether `creature`, if it were at (`x`, `y`), would see `other`."""
    if creature.large | other.large:
        return _has_large_line_of_sight(ctx, creature, x, y, other)
    dx, dy = other.x - x, other.y - y
    if abs(dx) <= 1 and abs(dy) <= 1:
        floor = ctx.battle_state.floor
        return floor[y] >> other.x & floor[other.y] >> x & 1 != 0
    return _is_line_clear(ctx, x, y, dx, dy)


@jit_inline
def can_reach_from(
    ctx: EngineContext,
    creature: Creature,
    x: int,
    y: int,
    other: Creature,
    min_range: int,
    max_range: int,
    ignores_sight: bool,
) -> bool:
    """Return whether `other` would be in range and, unless `ignores_sight`, in sight from (`x`, `y`)."""
    distance = compute_distance_from(ctx, creature, x, y, other)
    return min_range <= distance <= max_range and (
        ignores_sight or has_line_of_sight(ctx, creature, x, y, other)
    )


@jit
def can_occupy(ctx: EngineContext, creature: Creature, x: int, y: int) -> bool:
    """Return whether all cells that `creature` would cover at (`x`, `y`) are on the map and free."""
    if (
        x < 0
        or x + creature.width > LAST_COLUMN
        or y < MAP_PADDING
        or y + creature.height - 1 > get_last_row(ctx)
    ):
        return False
    cells = make_column_mask(x, x + creature.width - 1)
    blocked = 0
    for row in range(y, y + creature.height):
        blocked |= cells & ~ctx.battle_state.battle.free[row]
    return blocked == 0


@jit_inline
def remove_from_map(ctx: EngineContext, creature: Creature) -> None:
    """Mark the cells of `creature` as free."""
    for row in range(creature.y, creature.y + creature.height):
        ctx.battle_state.battle.free[row] |= ((1 << creature.width) - 1) << creature.x
    ctx.scratch.map_version += 1


@jit_inline
def set_position(ctx: EngineContext, creature: Creature, x: int, y: int) -> None:
    """Set the position of `creature` and its `AxisBounds` entries, without occupying the cells."""
    battle = ctx.battle_state.battle
    creature.x = battle.columns.first[creature.index] = x
    creature.y = battle.rows.first[creature.index] = y
    battle.columns.last[creature.index] = x + creature.width - 1
    battle.rows.last[creature.index] = y + creature.height - 1


@jit_inline
def place_on_map(ctx: EngineContext, creature: Creature, x: int, y: int) -> None:
    """Set the position of `creature` to (`x`, `y`) and mark its cells as occupied."""
    set_position(ctx, creature, x, y)
    for row in range(y, y + creature.height):
        ctx.battle_state.battle.free[row] &= ~(((1 << creature.width) - 1) << x)
    ctx.scratch.map_version += 1
