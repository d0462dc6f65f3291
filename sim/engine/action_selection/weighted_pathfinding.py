"""Minimum-cost paths, for maps where terrain or `leave` reactions give steps different hazard costs.

`compute_path_costs` fills the cost tables for one walker, after `collect_hazards`. The other functions
read those tables, which stay valid only until a creature moves.
"""

from sim.engine.board.free_cells import can_move_onto
from sim.engine.board.pathfinding import can_step_diagonally, get_reachable_row_mask, set_walk
from sim.engine.core.grid import get_last_row, make_column_mask
from sim.engine.core.tie_breaking import compute_cell_rank
from sim.engine.evaluation.hazards import estimate_stay_cost, estimate_step_cost
from sim.engine.jit.bitsets import has_bit, iter_bits
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout.context import EngineContext, Walk
from sim.layout.enums import Diagonals
from sim.layout.state import Creature
from sim.layout.static_data import MAP_PADDING, Bitboard

UNREACHABLE_COST = 1 << 30  # hazard cost of an impossible walk


@jit
def get_columns_within(ctx: EngineContext, walker: Creature, steps: int) -> int:
    """Return the mask of map columns within `steps` of `walker`."""
    return make_column_mask(walker.x - steps, walker.x + steps) & ctx.battle_state.battle.map_columns


@jit_cold
def get_path_cost(
    ctx: EngineContext, walker: Creature, steps: int, allow_diagonal: bool, x: int, y: int
) -> int:
    """Return the minimum hazard cost of a walk of at most `steps` to (`x`, `y`), or `UNREACHABLE_COST`."""
    is_on_map = (
        x >= 0 and has_bit(ctx.battle_state.battle.map_columns, x) and MAP_PADDING <= y <= get_last_row(ctx)
    )
    if not is_on_map or max(abs(x - walker.x), abs(y - walker.y)) > steps:
        return UNREACHABLE_COST
    costs = ctx.path_search.costs[steps]
    return costs.reachable[y][x] if allow_diagonal else costs.orthogonal[y][x]


@jit_cold
def _compute_cost_via(
    ctx: EngineContext,
    walker: Creature,
    steps: int,
    allow_diagonal: bool,
    from_x: int,
    from_y: int,
    x: int,
    y: int,
) -> int:
    """Like `get_path_cost`, for a walk whose last step is from the adjacent cell (`from_x`, `from_y`)."""
    diagonals, floor = ctx.static.rules.diagonals, ctx.battle_state.floor
    is_diagonal = from_x != x and from_y != y
    if is_diagonal and not (allow_diagonal and can_step_diagonally(ctx, walker)):
        return UNREACHABLE_COST
    allow_earlier_diagonal = allow_diagonal and (not is_diagonal or diagonals == Diagonals.FREE)
    previous_cost = get_path_cost(ctx, walker, steps - 1, allow_earlier_diagonal, from_x, from_y)
    if previous_cost == UNREACHABLE_COST:
        return UNREACHABLE_COST
    if is_diagonal and not (
        can_move_onto(ctx, walker, floor, x, from_y) and can_move_onto(ctx, walker, floor, from_x, y)
    ):
        return UNREACHABLE_COST
    return min(previous_cost + estimate_step_cost(ctx, walker, from_x, from_y, x, y), UNREACHABLE_COST - 1)


@jit_cold
def _compute_min_cost(
    ctx: EngineContext, walker: Creature, steps: int, allow_diagonal: bool, x: int, y: int
) -> int:
    """Return the minimum cost to (`x`, `y`) within `steps`, from the table for `steps` - 1."""
    if x == walker.x and y == walker.y:
        return 0
    min_cost = get_path_cost(ctx, walker, steps - 1, allow_diagonal, x, y)
    if min_cost > 0 and can_move_onto(ctx, walker, ctx.battle_state.battle.free, x, y):
        for from_y in range(y - 1, y + 2):
            for from_x in range(x - 1, x + 2):
                min_cost = min(
                    min_cost, _compute_cost_via(ctx, walker, steps, allow_diagonal, from_x, from_y, x, y)
                )
    return min_cost


@jit_cold
def compute_path_costs(ctx: EngineContext, walker: Creature, max_steps: int) -> None:
    """Fill the cost table of each step count up to `max_steps`, by Bellman-Ford relaxation."""
    for steps in range(max_steps + 1):
        costs = ctx.path_search.costs[steps]
        for y in iter_bits(get_reachable_row_mask(ctx, walker, steps)):
            for x in iter_bits(get_columns_within(ctx, walker, steps)):
                costs.orthogonal[y][x] = _compute_min_cost(ctx, walker, steps, False, x, y)
                costs.reachable[y][x] = _compute_min_cost(ctx, walker, steps, True, x, y)


@jit_cold
def is_cheaper_than_shorter_walks(ctx: EngineContext, walker: Creature, steps: int, x: int, y: int) -> bool:
    """Return whether a walk of `steps` reaches (`x`, `y`) at a lower cost than every shorter walk."""
    return get_path_cost(ctx, walker, steps, True, x, y) < get_path_cost(ctx, walker, steps - 1, True, x, y)


@jit
def is_cheaper_with_diagonal(ctx: EngineContext, walker: Creature, steps: int, x: int, y: int) -> bool:
    """Return whether the minimum-cost walk of `steps` to (`x`, `y`) needs a diagonal step."""
    return get_path_cost(ctx, walker, steps, True, x, y) < get_path_cost(ctx, walker, steps, False, x, y)


@jit
def is_lethal_cost(walker: Creature, cost: int) -> bool:
    return cost >= walker.hp + walker.temp_hp


@jit_cold
def plan_safest_walk(ctx: EngineContext, walker: Creature, goal: Bitboard, max_steps: int, walk: Walk) -> int:
    """Plan the non-lethal walk to a cell of `goal` with the lowest cost, including the cost of staying there.

    Ties are broken as for any walk: fewer steps, then no diagonal, then by `cell_ties`.

    Returns:
        The cost, or `UNREACHABLE_COST` if there is no such walk.
    """
    best_key = (UNREACHABLE_COST, 0, 0, 0)
    for steps in range(max_steps + 1):
        for y in iter_bits(get_reachable_row_mask(ctx, walker, steps)):
            for x in iter_bits(get_columns_within(ctx, walker, steps) & goal[y]):
                cost = get_path_cost(ctx, walker, steps, True, x, y)
                if is_cheaper_than_shorter_walks(ctx, walker, steps, x, y) and not is_lethal_cost(
                    walker, cost
                ):
                    cost += estimate_stay_cost(ctx, walker, ctx.path_search.hazards, x, y)
                    uses_diagonal = is_cheaper_with_diagonal(ctx, walker, steps, x, y)
                    key = (cost, steps, int(uses_diagonal), compute_cell_rank(ctx, walker, x, y))
                    if key < best_key:
                        best_key = key
                        set_walk(walk, x, y, steps, uses_diagonal)
    return best_key[0]


@jit_cold
def trace_route(ctx: EngineContext, walker: Creature, walk: Walk) -> int:
    """Store the minimum-cost path of `walk` in `path_search.route` and return its length.

    The last step is stored first.
    """
    x, y, allow_diagonal = walk.x, walk.y, walk.diagonal
    length = 0
    for steps in range(walk.steps, 0, -1):
        cost = get_path_cost(ctx, walker, steps, allow_diagonal, x, y)
        if cost == get_path_cost(ctx, walker, steps - 1, allow_diagonal, x, y):
            continue  # a shorter path has the same cost
        best_key = (UNREACHABLE_COST, 0, x, y)
        for from_y in range(y - 1, y + 2):
            for from_x in range(x - 1, x + 2):
                cost_via = _compute_cost_via(ctx, walker, steps, allow_diagonal, from_x, from_y, x, y)
                key = (cost_via, compute_cell_rank(ctx, walker, from_x, from_y), from_x, from_y)
                best_key = key if key < best_key else best_key
        step = ctx.path_search.route[length]
        length += 1
        step.x, step.y, step.diagonal = x, y, best_key[2] != x and best_key[3] != y
        allow_diagonal &= not step.diagonal or ctx.static.rules.diagonals == Diagonals.FREE
        x, y = best_key[2], best_key[3]
    return length
