"""Walking into range, with a fast path for a short walk of a one-cell creature.

The fast path flood-fills a 16×16 window that fits one SIMD vector. It finds the same walk as
`plan_walk_to_ring`.
"""

from sim.engine.board.pathfinding import (
    can_step_diagonally,
    compute_max_distance_gain,
    plan_walk_to_ring,
    set_walk,
)
from sim.engine.core.grid import compute_distance, has_line_of_sight
from sim.engine.core.tie_breaking import is_row_major_tie_break
from sim.engine.jit.bitsets import find_first_bit
from sim.engine.jit.decorators import jit_inline, jit_noinline
from sim.engine.jit.simd_int import (
    INT8_MAX,
    WINDOW_SIZE,
    Window,
    lane_max,
    lane_min,
    load_window,
    make_row_indices,
    shift_rows_down,
    shift_rows_up,
)
from sim.layout.context import EngineContext, Walk
from sim.layout.enums import Diagonals
from sim.layout.state import Creature
from sim.layout.static_data import PADDED_ROW_COUNT

MAX_WINDOW_STEPS = 7  # 7 steps each way span 15 columns, which leaves each row's sign bit clear


@jit_inline
def _make_cell_window(x: int, y: int) -> Window:
    """Return a window that contains only the cell (`x`, `y`)."""
    return lane_min(make_row_indices() ^ y, 1) - 1 & 1 << x


@jit_inline
def _make_left_mask(columns: Window) -> Window:
    """Return a window with, in each row, the cells to the left of that row's entry in `columns`."""
    return ((columns & 0) + 1 << lane_min(lane_max(columns, 0), WINDOW_SIZE - 1)) - 1


@jit_inline
def _make_radius_window(ctx: EngineContext, target: Creature, left: int, top: int, radius: int) -> Window:
    """Return the cells within `radius` of `target`, in the window whose origin is (`left`, `top`)."""
    rows, radius = make_row_indices() + top - target.y, min(radius, INT8_MAX)
    dy = lane_max(rows - (target.height - 1), 0) - lane_min(rows, 0)
    # Columns by which each row is narrower than `radius`; larger than the window for a row beyond it.
    inset = dy - lane_min(dy, ctx.static.rules.diagonals) + (lane_max(dy - radius, 0) << 8)
    start = inset + (target.x - left - radius)
    stop = (inset & 0) + (target.x + target.width - left + radius) - inset
    return _make_left_mask(stop) & (_make_left_mask(start) ^ -1)


@jit_inline
def _get_horizontal_neighbors(cells: Window) -> Window:
    return cells << 1 | cells >> 1


@jit_inline
def _get_orthogonal_neighbors(cells: Window) -> Window:
    return _get_horizontal_neighbors(cells) | shift_rows_down(cells) | shift_rows_up(cells)


@jit_inline
def _get_diagonal_neighbors(cells: Window, floor: Window) -> Window:
    """Return the cells one diagonal step from `cells`, excluding steps past a wall's corner."""
    downward = _get_horizontal_neighbors(shift_rows_down(cells) & floor) & shift_rows_down(floor)
    return downward | _get_horizontal_neighbors(shift_rows_up(cells) & floor) & shift_rows_up(floor)


@jit_noinline
def _plan_walk_in_window(
    ctx: EngineContext,
    walker: Creature,
    target: Creature,
    min_range: int,
    max_range: int,
    max_steps: int,
    walk: Walk,
) -> bool:
    """Equivalent of `plan_walk_to_ring` for a one-cell `walker` and at most `MAX_WINDOW_STEPS` steps."""
    left, top = (
        max(0, walker.x - MAX_WINDOW_STEPS),
        min(max(0, walker.y - MAX_WINDOW_STEPS), PADDED_ROW_COUNT - WINDOW_SIZE),
    )
    free, floor = (
        load_window(ctx.battle_state.battle.free, left, top),
        load_window(ctx.battle_state.floor, left, top),
    )
    goal = (
        free
        & _make_radius_window(ctx, target, left, top, max_range)
        & (_make_radius_window(ctx, target, left, top, min_range - 1) ^ -1)
    )
    diagonals = ctx.static.rules.diagonals
    if not can_step_diagonally(ctx, walker):
        floor = floor & 0
    orthogonal = reachable = _make_cell_window(walker.x - left, walker.y - top)
    for steps in range(1, max_steps + 1):
        reachable = reachable | free & (
            _get_orthogonal_neighbors(reachable)
            | _get_diagonal_neighbors(reachable if diagonals == Diagonals.FREE else orthogonal, floor)
        )
        orthogonal = orthogonal | free & _get_orthogonal_neighbors(orthogonal)
        while (reachable & goal) > 0:
            diagonal = not (orthogonal & goal) > 0
            cells = (reachable if diagonal else orthogonal) & goal
            y = find_first_bit(cells > 0)
            x = find_first_bit(cells[y])
            if has_line_of_sight(ctx, walker, left + x, top + y, target):
                set_walk(walk, left + x, top + y, steps, diagonal)
                return True
            goal = goal ^ _make_cell_window(x, y)
    return False


@jit_inline
def plan_walk_into_range(
    ctx: EngineContext,
    walker: Creature,
    target: Creature,
    min_range: int,
    max_range: int,
    max_steps: int,
    ignores_sight: bool,
    walk: Walk,
) -> bool:
    """Plan the shortest walk, possibly of 0 steps, after which `can_reach_from` holds for `target`.

    Returns whether one of at most `max_steps` steps exists; it is stored in `walk`.
    """
    distance = compute_distance(ctx, walker, target)
    if min_range <= distance <= max_range and (
        ignores_sight or has_line_of_sight(ctx, walker, walker.x, walker.y, target)
    ):
        set_walk(walk, walker.x, walker.y, 0, False)
        return True
    if (
        max_steps == 0
        or distance > max_range + compute_max_distance_gain(ctx, max_steps)
        or target.index == walker.index
    ):
        return False
    if max_steps <= MAX_WINDOW_STEPS and not (walker.large | ignores_sight) and is_row_major_tie_break(ctx):
        return _plan_walk_in_window(ctx, walker, target, min_range, max_range, max_steps, walk)
    return plan_walk_to_ring(ctx, walker, target, min_range, max_range, max_steps, ignores_sight, walk)
