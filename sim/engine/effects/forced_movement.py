"""Effects that move a creature: pushes, pulls, swaps and teleports."""

from sim.engine.board.free_cells import find_free_cell
from sim.engine.board.pathfinding import set_walk
from sim.engine.board.terrain_regions import get_regions_entered
from sim.engine.core.grid import (
    can_occupy,
    compute_axis_gap,
    compute_push_step,
    place_on_map,
    remove_from_map,
    set_position,
)
from sim.engine.core.log import log_event
from sim.engine.core.sides import is_standing
from sim.engine.core.tie_breaking import compute_cell_rank
from sim.engine.creatures.parts import is_attached_part, move_attached_parts
from sim.engine.effects.terrain import queue_terrain_triggers
from sim.engine.jit.decorators import jit, jit_cold
from sim.engine.jit.records import allocate_walk
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import TerrainTrigger
from sim.layout.state import Creature
from sim.layout.static_data import Effect


@jit
def _enter_cell(ctx: EngineContext, creature: Creature, x: int, y: int) -> None:
    """Set the position of `creature` to (`x`, `y`), and queue the `on_enter` terrain that it enters."""
    from_x, from_y = creature.x, creature.y
    set_position(ctx, creature, x, y)
    if ctx.battle_state.battle.active_regions:
        entered_regions = get_regions_entered(ctx, creature, from_x, from_y, x, y)
        queue_terrain_triggers(ctx, creature, entered_regions, TerrainTrigger.ON_ENTER)


@jit
def _finish_move(ctx: EngineContext, user: Creature, creature: Creature, has_moved: bool) -> None:
    """Occupy the cells of `creature`, move its attached parts there, and log the move if `has_moved`."""
    if has_moved:
        log_event(ctx, events.Place(user.index, creature.index, (creature.x, creature.y)))
    place_on_map(ctx, creature, creature.x, creature.y)
    if ctx.static.metadata.has_encounter_features:
        move_attached_parts(ctx, creature)


@jit
def _place_moved_creature(ctx: EngineContext, user: Creature, creature: Creature, x: int, y: int) -> None:
    """Move `creature` to (`x`, `y`) without crossing the cells between."""
    has_moved = x != creature.x or y != creature.y
    _enter_cell(ctx, creature, x, y)
    _finish_move(ctx, user, creature, has_moved)


@jit_cold
def push_creature(ctx: EngineContext, user: Creature, target: Creature, max_steps: int, is_pull: bool) -> int:
    """Push or pull `target` up to `max_steps` cells, stopping at an obstacle. Return the cells moved."""
    if target.immunity.push or target.index == user.index or is_attached_part(ctx, target):
        return 0
    step_x, step_y = compute_push_step(ctx, user, target, is_pull)
    step_count = 0
    remove_from_map(ctx, target)
    while step_count < max_steps and can_occupy(ctx, target, target.x + step_x, target.y + step_y):
        _enter_cell(ctx, target, target.x + step_x, target.y + step_y)
        step_count += 1
    _finish_move(ctx, user, target, step_count > 0)
    return step_count


@jit_cold
def swap_positions(ctx: EngineContext, user: Creature, target: Creature) -> bool:
    """Swap the positions of `user` and `target`. Return False, moving neither, if that is impossible."""
    if (
        not is_standing(ctx, user)
        or target.index == user.index
        or is_attached_part(ctx, user)
        or is_attached_part(ctx, target)
    ):
        return False
    x, y = user.x, user.y
    # Creatures of different sizes are aligned at the corner that `cell_ties` prefers.
    top_left_rank = compute_cell_rank(ctx, user, 0, 0)
    offset_x = (target.width - user.width) * (compute_cell_rank(ctx, user, 1, 0) < top_left_rank)
    offset_y = (target.height - user.height) * (compute_cell_rank(ctx, user, 0, 1) < top_left_rank)
    user_x, user_y, target_x, target_y = target.x + offset_x, target.y + offset_y, x - offset_x, y - offset_y
    remove_from_map(ctx, user)
    remove_from_map(ctx, target)
    both_fit = can_occupy(ctx, user, user_x, user_y) and can_occupy(ctx, target, target_x, target_y)
    gap_x = compute_axis_gap(user_x, user.width, target_x, target.width)
    if both_fit and (gap_x or compute_axis_gap(user_y, user.height, target_y, target.height)):
        _place_moved_creature(ctx, user, user, user_x, user_y)
        _place_moved_creature(ctx, user, target, target_x, target_y)
        return True
    place_on_map(ctx, user, x, y)
    place_on_map(ctx, target, target.x, target.y)
    log_event(ctx, events.NoRoom(user.index))
    return False


@jit_cold
def teleport_user(ctx: EngineContext, user: Creature, anchor: Creature, effect: Effect) -> bool:
    """Move `user` beside or away from `anchor`, as `effect` specifies. Return whether it found a cell."""
    if not is_standing(ctx, user) or is_attached_part(ctx, user):
        return False
    remove_from_map(ctx, user)
    cell = allocate_walk()
    has_cell = find_free_cell(ctx, user, anchor, effect.radius, effect.kind, False, cell)
    if not has_cell:
        set_walk(cell, user.x, user.y, 0, False)
        log_event(ctx, events.NoRoom(user.index))
    _place_moved_creature(ctx, user, user, cell.x, cell.y)
    return has_cell
