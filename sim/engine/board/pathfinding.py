"""Movement (R7): the cells reachable in this turn, and the shortest walk that brings a target into range.

The search is a breadth-first flood fill on bitboards, so one step costs a few operations per row. A `plan_`
function stores its result in its `walk` parameter, which is valid only if it reports success.
"""

from sim.engine.core.grid import (
    compute_axis_gap,
    compute_distance,
    get_last_row,
    has_line_of_sight,
    make_column_mask,
    place_on_map,
    remove_from_map,
)
from sim.engine.core.log import log_event
from sim.engine.core.tie_breaking import is_preferred_cell, is_row_major_tie_break
from sim.engine.jit.bitsets import has_bit, iter_bits
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout import events
from sim.layout.context import EngineContext, Goal, ReachLayer, Walk
from sim.layout.enums import NONE, Diagonals, Restriction
from sim.layout.state import Creature
from sim.layout.static_data import MAP_PADDING, Bitboard


@jit
def can_walk(creature: Creature) -> bool:
    """Return whether `creature` has AP and its CA, and may move (R7).

    Speed 0 counts as a MOVE restriction.
    """
    return creature.ca > 0 and creature.ap > 0 and not has_bit(creature.forbids, Restriction.MOVE)


@jit_inline
def can_step_diagonally(ctx: EngineContext, walker: Creature) -> bool:
    """Return whether `walker` has a diagonal step left in this turn."""
    diagonals = ctx.static.rules.diagonals
    return diagonals == Diagonals.FREE or (diagonals == Diagonals.ONE and not walker.took_diagonal)


@jit
def set_walk(walk: Walk, x: int, y: int, steps: int, diagonal: bool) -> None:
    walk.x = x
    walk.y = y
    walk.steps = steps
    walk.diagonal = diagonal


@jit_inline
def get_floor_cells(ctx: EngineContext, walker: Creature) -> Bitboard:
    """Return the positions at which `walker` fits between the walls, ignoring creatures."""
    return ctx.scratch.reach.floor if walker.large else ctx.battle_state.floor


@jit_inline
def get_free_cells(ctx: EngineContext, walker: Creature) -> Bitboard:
    """Return the positions at which `walker` overlaps neither a wall nor another creature."""
    return ctx.scratch.reach.free if walker.large else ctx.battle_state.battle.free


@jit
def erode_cells(ctx: EngineContext, creature: Creature, cells: Bitboard) -> None:
    """Reduce `cells` to the positions at which all cells of `creature` would be in `cells`."""
    for _ in range(creature.width - 1):
        for y in range(MAP_PADDING, get_last_row(ctx) + 1):
            cells[y] &= cells[y] >> 1
    for _ in range(creature.height - 1):
        for y in range(MAP_PADDING, get_last_row(ctx) + 1):
            cells[y] &= cells[y + 1]


@jit_cold
def _compute_large_clearance(ctx: EngineContext, walker: Creature) -> None:
    """Erode the floor and the free cells by the size of `walker`, storing them in `scratch.reach`."""
    reach = ctx.scratch.reach
    reach.floor = ctx.battle_state.floor
    reach.free = ctx.battle_state.battle.free
    for y in range(walker.y, walker.y + walker.height):
        reach.free[y] |= make_column_mask(walker.x, walker.x + walker.width - 1)
    erode_cells(ctx, walker, reach.floor)
    erode_cells(ctx, walker, reach.free)


@jit_inline
def _clear_layer_border(layer: ReachLayer, top: int, bottom: int) -> None:
    """Zero two rows above and below `layer`: the next layer reads them, and they may hold stale data."""
    layer.orthogonal[top - 1] = layer.orthogonal[top - 2] = layer.orthogonal[bottom + 1] = layer.orthogonal[
        bottom + 2
    ] = 0
    layer.reachable[top - 1] = layer.reachable[top - 2] = layer.reachable[bottom + 1] = layer.reachable[
        bottom + 2
    ] = 0


@jit_noinline
def _reset_reach(ctx: EngineContext, walker: Creature) -> None:
    """Restart `scratch.reach` with only the current cell of `walker`."""
    reach = ctx.scratch.reach
    if walker.large:
        _compute_large_clearance(ctx, walker)
    start = reach.layers[0]
    start.orthogonal[walker.y] = start.reachable[walker.y] = 1 << walker.x
    _clear_layer_border(start, walker.y, walker.y)
    reach.walker = walker.index
    reach.map_version = ctx.scratch.map_version
    reach.depth = 0


@jit
def get_horizontal_neighbors(cells: int) -> int:
    return cells << 1 | cells >> 1


@jit
def get_diagonal_neighbors(cells: int, source_floor: int, floor: int) -> int:
    """Return the cells of a row one diagonal step from `cells` in the adjacent row, never past a corner.

    `source_floor` is the floor of the adjacent row and `floor` that of the destination row.
    """
    return get_horizontal_neighbors(cells & floor) & source_floor


@jit_noinline
def _add_layer(ctx: EngineContext, walker: Creature) -> None:
    """Extend `scratch.reach` by one step."""
    reach = ctx.scratch.reach
    previous = reach.layers[reach.depth]
    reach.depth += 1
    current = reach.layers[reach.depth]
    floor, free = get_floor_cells(ctx, walker), get_free_cells(ctx, walker)
    diagonal_sources = (
        previous.reachable if ctx.static.rules.diagonals == Diagonals.FREE else previous.orthogonal
    )
    if not can_step_diagonally(ctx, walker):
        diagonal_sources = ctx.scratch.empty_bitboard
    top = max(MAP_PADDING, walker.y - reach.depth)
    bottom = min(get_last_row(ctx), walker.y + reach.depth)
    for y in range(top, bottom + 1):
        orthogonal = (
            get_horizontal_neighbors(previous.orthogonal[y])
            | previous.orthogonal[y - 1]
            | previous.orthogonal[y + 1]
        )
        reachable = (
            get_horizontal_neighbors(previous.reachable[y])
            | previous.reachable[y - 1]
            | previous.reachable[y + 1]
        )
        reachable |= get_diagonal_neighbors(
            diagonal_sources[y - 1], floor[y - 1], floor[y]
        ) | get_diagonal_neighbors(diagonal_sources[y + 1], floor[y + 1], floor[y])
        current.orthogonal[y] = previous.orthogonal[y] | orthogonal & free[y]
        current.reachable[y] = previous.reachable[y] | reachable & free[y]
    _clear_layer_border(current, top, bottom)


@jit_inline
def ensure_reach(ctx: EngineContext, walker: Creature, steps: int) -> None:
    """Extend `scratch.reach` to the cells that `walker` can reach in `steps` steps, reusing valid layers."""
    if ctx.scratch.reach.walker != walker.index or ctx.scratch.reach.map_version != ctx.scratch.map_version:
        _reset_reach(ctx, walker)
    while ctx.scratch.reach.depth < steps:
        _add_layer(ctx, walker)


@jit_inline
def get_reachable_row_mask(ctx: EngineContext, walker: Creature, steps: int) -> int:
    """Return the mask of the rows in which a walk of `steps` steps could end."""
    return (2 << min(get_last_row(ctx), walker.y + steps)) - (1 << max(MAP_PADDING, walker.y - steps))


@jit_inline
def get_frontier_row(ctx: EngineContext, steps: int, y: int) -> int:
    """Return the cells of row `y` whose shortest walk has exactly `steps` steps.

    Call `ensure_reach` first.
    """
    layers = ctx.scratch.reach.layers
    return layers[steps].reachable[y] & ~layers[steps - 1].reachable[y]


@jit_inline
def needs_diagonal(ctx: EngineContext, steps: int, x: int, y: int) -> bool:
    return not has_bit(ctx.scratch.reach.layers[steps].orthogonal[y], x)


@jit_inline
def _compute_half_width(ctx: EngineContext, dy: int, radius: int) -> int:
    """Return how many columns `radius` covers at a distance of `dy` rows, or -1 if the row is beyond it."""
    return -1 if dy > radius else radius - dy + min(dy, ctx.static.rules.diagonals)


@jit_inline
def get_ring_row(
    ctx: EngineContext, walker: Creature, target: Creature, y: int, min_range: int, max_range: int
) -> int:
    """Return the cells of row `y` at which `walker` would be `min_range` to `max_range` from `target`."""
    dy = compute_axis_gap(y, walker.height, target.y, target.height)
    outer = _compute_half_width(ctx, dy, max_range)
    if outer < 0:
        return 0
    left = target.x - walker.width + 1
    right = target.x + target.width - 1
    inner = _compute_half_width(ctx, dy, min_range - 1)
    return make_column_mask(left - outer, right + outer) & ~(
        make_column_mask(left - inner, right + inner) if inner >= 0 else 0
    )


@jit_inline
def mark_ring(
    ctx: EngineContext,
    walker: Creature,
    target: Creature,
    min_range: int,
    max_range: int,
    open_cells: Bitboard,
    steps: int,
    goal: Goal,
) -> bool:
    """Set `goal` to the `open_cells` in range of `target`, in the rows within `steps` of `walker`.

    Returns whether there is any such cell.
    """
    top = max(MAP_PADDING, max(walker.y - steps, target.y - walker.height + 1 - max_range))
    bottom = min(get_last_row(ctx), min(walker.y + steps, target.y + target.height - 1 + max_range))
    marked = 0
    for y in range(top, bottom + 1):
        goal.cells[y] = get_ring_row(ctx, walker, target, y, min_range, max_range) & open_cells[y]
        marked |= goal.cells[y]
    goal.rows.start, goal.rows.stop = top, bottom + 1
    return marked != 0


@jit_inline
def is_preferred_walk(
    ctx: EngineContext, walker: Creature, x: int, y: int, diagonal: bool, best_walk: Walk
) -> bool:
    """Return whether a walk to (`x`, `y`) wins a tie against `best_walk`.

    `best_walk` must be equally long and end earlier in row-major order.
    """
    if diagonal != best_walk.diagonal:
        return not diagonal
    return is_preferred_cell(ctx, walker, x, y, best_walk)


@jit_inline
def _plan_best_in_layer(
    ctx: EngineContext,
    walker: Creature,
    steps: int,
    row_mask: int,
    sight_target: int,
    use_cell_rank: bool,
    goal: Goal,
    walk: Walk,
) -> bool:
    """Plan the best walk of `steps` steps that ends in `goal`, scanning the rows in `row_mask`.

    A walk without a diagonal is preferred. Remaining ties go to the first cell unless `use_cell_rank`.
    """
    layer = ctx.scratch.reach.layers[steps]
    has_plan = False
    for y in iter_bits(row_mask):
        for x in iter_bits(
            (layer.orthogonal[y] if has_plan and not use_cell_rank else layer.reachable[y]) & goal.cells[y]
        ):
            diagonal = not has_bit(layer.orthogonal[y], x)
            if has_plan and (
                not is_preferred_walk(ctx, walker, x, y, diagonal, walk) if use_cell_rank else diagonal
            ):
                continue
            if sight_target == NONE or has_line_of_sight(
                ctx, walker, x, y, ctx.battle_state.creatures[sight_target]
            ):
                set_walk(walk, x, y, steps, diagonal)
                if not diagonal and not use_cell_rank:
                    return True
                has_plan = True
    return has_plan


@jit_cold
def _plan_best_by_cell_rank(
    ctx: EngineContext, walker: Creature, steps: int, row_mask: int, sight_target: int, goal: Goal, walk: Walk
) -> bool:
    return _plan_best_in_layer(ctx, walker, steps, row_mask, sight_target, True, goal, walk)


@jit
def plan_walk_to_goal(
    ctx: EngineContext,
    walker: Creature,
    min_steps: int,
    max_steps: int,
    sight_target: int,
    goal: Goal,
    walk: Walk,
) -> bool:
    """Plan the shortest walk to a cell of `goal`, and return whether one exists.

    The cell must see the creature at index `sight_target`, unless that is NONE. Ties prefer a walk without a
    diagonal, then follow `cell_ties`.
    """
    rows = goal.rows
    for steps in range(min_steps, max_steps + 1):
        ensure_reach(ctx, walker, steps)
        layer = ctx.scratch.reach.layers[steps]
        overlap_rows = 0  # rows in which the layer overlaps the goal
        for y in range(max(rows.start, walker.y - steps), min(rows.stop, walker.y + steps + 1)):
            overlap_rows |= (layer.reachable[y] & goal.cells[y] != 0) << y
        if overlap_rows and (
            _plan_best_in_layer(ctx, walker, steps, overlap_rows, sight_target, False, goal, walk)
            if is_row_major_tie_break(ctx)
            else _plan_best_by_cell_rank(ctx, walker, steps, overlap_rows, sight_target, goal, walk)
        ):
            return True
    return False


@jit_inline
def compute_max_distance_gain(ctx: EngineContext, steps: int) -> int:
    """Return the most by which `steps` steps can reduce a distance.

    Under `diagonals: one` the walk and the range each have a diagonal, which adds 1.
    """
    return steps + (steps > 0 and ctx.static.rules.diagonals == Diagonals.ONE)


@jit_noinline
def plan_walk_to_ring(
    ctx: EngineContext,
    walker: Creature,
    target: Creature,
    min_range: int,
    max_range: int,
    max_steps: int,
    ignores_sight: bool,
    walk: Walk,
) -> bool:
    """Plan the shortest walk of 1 to `max_steps` steps after which `can_reach_from` holds for `target`."""
    ensure_reach(ctx, walker, 0)
    goal = ctx.scratch.goal
    if not mark_ring(ctx, walker, target, min_range, max_range, get_free_cells(ctx, walker), max_steps, goal):
        return False
    min_steps = max(1, compute_distance(ctx, walker, target) - max_range - 1)
    return plan_walk_to_goal(
        ctx, walker, min_steps, max_steps, NONE if ignores_sight else target.index, goal, walk
    )


@jit
def execute_walk(ctx: EngineContext, walker: Creature, walk: Walk) -> None:
    """Move `walker` to the end of `walk` and log it, at 1 AP per step (R7)."""
    log_event(
        ctx, events.Move(walker.index, (walker.x, walker.y), (walk.x, walk.y), walk.steps, walk.diagonal)
    )
    walker.ap -= walk.steps
    walker.took_diagonal |= walk.diagonal
    remove_from_map(ctx, walker)
    place_on_map(ctx, walker, walk.x, walk.y)
