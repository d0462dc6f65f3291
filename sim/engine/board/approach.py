"""Movement-only actions: approaching a target by the shortest route, and retreating from all enemies."""

from sim.engine.board.distances import compute_enemy_distance, compute_enemy_distance_from
from sim.engine.board.pathfinding import (
    ensure_reach,
    get_diagonal_neighbors,
    get_floor_cells,
    get_free_cells,
    get_frontier_row,
    get_horizontal_neighbors,
    get_reachable_row_mask,
    is_preferred_walk,
    mark_ring,
    needs_diagonal,
    plan_walk_to_goal,
    set_walk,
)
from sim.engine.core.grid import (
    INFINITE_DISTANCE,
    can_reach_from,
    get_last_row,
    has_line_of_sight,
    make_column_mask,
)
from sim.engine.core.sides import get_enemy_mask
from sim.engine.creatures.stats import does_attack_ignore_sight, get_attack_max_range, get_attack_min_range
from sim.engine.jit.bitsets import iter_bits, iter_creatures
from sim.engine.jit.decorators import jit
from sim.layout.context import EngineContext, Goal, Walk
from sim.layout.enums import NONE, Diagonals
from sim.layout.state import Creature
from sim.layout.static_data import MAP_PADDING, Bitboard


@jit
def mark_attack_cells(
    ctx: EngineContext, walker: Creature, target: Creature, open_cells: Bitboard, goal: Goal
) -> bool:
    """Set `goal` to the cells from which the basic attack of `walker` would reach `target`.

    Returns whether any of `open_cells` is in range, before line of sight is considered.
    """
    min_range = max(1, get_attack_min_range(ctx, walker))
    max_range = get_attack_max_range(ctx, walker)
    goal.cells = ctx.scratch.empty_bitboard  # in full, since the flood fill grows beyond `goal.rows`
    has_cells = mark_ring(ctx, walker, target, min_range, max_range, open_cells, INFINITE_DISTANCE, goal)
    if does_attack_ignore_sight(ctx, walker):
        return has_cells
    rows = goal.rows
    walls = 0
    for y in range(rows.start, rows.stop):
        walls |= ~ctx.battle_state.floor[y]
    if (
        walls
        & make_column_mask(target.x - max_range, target.x + target.width - 1 + max_range)
        & ctx.battle_state.battle.map_columns
    ):
        for y in range(rows.start, rows.stop):
            for x in iter_bits(goal.cells[y]):
                if not has_line_of_sight(ctx, walker, x, y, target):
                    goal.cells[y] &= ~(1 << x)
    return has_cells


@jit
def _expand_goal_to_walker(
    ctx: EngineContext, walker: Creature, steps: int, open_cells: Bitboard, goal: Goal
) -> bool:
    """Flood-fill `goal` until it overlaps the cells that `walker` can reach in `steps` steps.

    Returns False if the fill stops growing first.
    """
    floor = get_floor_cells(ctx, walker)
    reachable = ctx.scratch.reach.layers[steps].reachable
    has_free_diagonals = ctx.static.rules.diagonals == Diagonals.FREE
    top, bottom = goal.rows.start, goal.rows.stop - 1
    while True:
        overlap = 0
        for y in range(max(top, walker.y - steps), min(bottom, walker.y + steps) + 1):
            overlap |= goal.cells[y] & reachable[y]
        if overlap:
            goal.rows.start, goal.rows.stop = top, bottom + 1
            return True
        top, bottom = max(MAP_PADDING, top - 1), min(get_last_row(ctx), bottom + 1)
        previous_row = any_added = 0
        for y in range(top, bottom + 1):
            row = goal.cells[y]
            neighbors = get_horizontal_neighbors(row) | previous_row | goal.cells[y + 1]
            if has_free_diagonals:
                neighbors |= get_diagonal_neighbors(
                    previous_row, floor[y - 1], floor[y]
                ) | get_diagonal_neighbors(goal.cells[y + 1], floor[y + 1], floor[y])
            added = neighbors & open_cells[y] & ~row
            goal.cells[y] = row | added
            any_added |= added
            previous_row = row
        if not any_added:
            return False


@jit
def plan_approach(ctx: EngineContext, walker: Creature, target: Creature, steps: int, walk: Walk) -> bool:
    """Plan a walk of at most `steps` toward a cell from which the basic attack reaches `target`.

    If creatures block every route, the route ignores them and the walk gets as far as it can. Returns whether
    a walk of at least one step is in `walk`.
    """
    min_range, max_range = get_attack_min_range(ctx, walker), get_attack_max_range(ctx, walker)
    if can_reach_from(
        ctx, walker, walker.x, walker.y, target, min_range, max_range, does_attack_ignore_sight(ctx, walker)
    ):
        return False
    ensure_reach(ctx, walker, steps)
    goal = ctx.scratch.goal
    for attempt in range(2):
        open_cells = get_floor_cells(ctx, walker) if attempt else get_free_cells(ctx, walker)
        if mark_attack_cells(ctx, walker, target, open_cells, goal) and _expand_goal_to_walker(
            ctx, walker, steps, open_cells, goal
        ):
            return plan_walk_to_goal(ctx, walker, 0, steps, NONE, goal, walk) and walk.steps > 0
    return False


@jit
def _has_enemy_in_range(ctx: EngineContext, walker: Creature, x: int, y: int) -> bool:
    """Return whether the basic attack of `walker` would reach any enemy from (`x`, `y`)."""
    min_range = get_attack_min_range(ctx, walker)
    max_range = get_attack_max_range(ctx, walker)
    for enemy in iter_creatures(ctx, get_enemy_mask(ctx, walker)):
        if can_reach_from(
            ctx, walker, x, y, enemy, min_range, max_range, does_attack_ignore_sight(ctx, walker)
        ):
            return True
    return False


@jit
def plan_retreat(
    ctx: EngineContext, walker: Creature, max_steps: int, keeps_in_range: bool, walk: Walk
) -> bool:
    """Plan a walk to the cell farthest from the nearest enemy. Return False if no cell improves on now.

    With `keeps_in_range`, only cells from which the basic attack reaches an enemy are considered.
    """
    ensure_reach(ctx, walker, max_steps)
    set_walk(walk, walker.x, walker.y, 0, False)
    best_distance = compute_enemy_distance(ctx, walker)
    for steps in range(1, max_steps + 1):
        for y in iter_bits(get_reachable_row_mask(ctx, walker, steps)):
            for x in iter_bits(get_frontier_row(ctx, steps, y)):
                distance = compute_enemy_distance_from(ctx, walker, x, y)
                diagonal = needs_diagonal(ctx, steps, x, y)
                is_tied = distance == best_distance and walk.steps == steps
                is_better = distance > best_distance or (
                    is_tied and is_preferred_walk(ctx, walker, x, y, diagonal, walk)
                )
                if is_better and (not keeps_in_range or _has_enemy_in_range(ctx, walker, x, y)):
                    best_distance = distance
                    set_walk(walk, x, y, steps, diagonal)
    return walk.steps > 0
