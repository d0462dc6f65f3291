"""Hazard avoidance for scripted movement: routing around hazards, and leaving them before a turn ends."""

from sim import limits
from sim.engine.action_selection.weighted_pathfinding import (
    UNREACHABLE_COST,
    compute_path_costs,
    get_columns_within,
    get_path_cost,
    is_lethal_cost,
    plan_safest_walk,
)
from sim.engine.board.approach import plan_approach, plan_retreat
from sim.engine.board.areas import get_max_range, get_min_range, ignores_sight
from sim.engine.board.pathfinding import can_walk, get_horizontal_neighbors, get_reachable_row_mask, set_walk
from sim.engine.board.terrain_regions import is_on_cells
from sim.engine.core.grid import can_reach_from, get_last_row
from sim.engine.evaluation.hazards import collect_hazards, does_terrain_affect, estimate_stay_cost
from sim.engine.evaluation.targeting import select_preferred_target
from sim.engine.jit.bitsets import iter_bits, iter_creatures
from sim.engine.jit.decorators import jit_cold, jit_inline
from sim.engine.jit.records import allocate_walk
from sim.layout.context import Choice, EngineContext, SortKeys, Walk
from sim.layout.enums import NONE, AreaShape, ControllerType, Origin, TerrainTrigger
from sim.layout.state import Creature
from sim.layout.static_data import MAP_PADDING, Ability, PolicyLine


@jit_cold
def _has_area(ctx: EngineContext, ability: Ability) -> bool:
    """Return whether `ability` or any of its effects has an area."""
    has_area = ability.area.shape != AreaShape.NONE
    for index in range(ability.effects.start, ability.effects.stop):
        has_area |= ctx.static.effects[index].area.shape != AreaShape.NONE
    return has_area


@jit_cold
def _plan_walk_into_range(
    ctx: EngineContext,
    user: Creature,
    line: PolicyLine,
    ability_index: int,
    target: Creature,
    max_steps: int,
    walk: Walk,
) -> int:
    """Plan the safest walk to a cell from which the ability reaches `target`.

    Returns:
        The hazard cost of the walk, or `UNREACHABLE_COST`.
    """
    ability, goal = ctx.static.abilities[ability_index], ctx.path_search.goal
    min_distance, max_distance = get_min_range(ctx, user, ability), get_max_range(ctx, user, ability)
    if target.index == user.index:
        # Leave a hazard first only for a combat action (the last chance to move) that does not depend on
        # position.
        can_relocate = ctx.static.abilities[line.ability].combat_action and not _has_area(ctx, ability)
        return (
            UNREACHABLE_COST
            if min_distance
            else plan_safest_walk(ctx, user, ctx.battle_state.floor, max_steps * can_relocate, walk)
        )
    for y in iter_bits(get_reachable_row_mask(ctx, user, max_steps)):
        goal[y] = 0
        for x in iter_bits(get_columns_within(ctx, user, max_steps)):
            if get_path_cost(ctx, user, max_steps, True, x, y) < UNREACHABLE_COST:
                goal[y] |= (
                    can_reach_from(
                        ctx, user, x, y, target, min_distance, max_distance, ignores_sight(ctx, user, ability)
                    )
                    << x
                )
    return plan_safest_walk(ctx, user, goal, max_steps, walk)


@jit_cold
def select_safest_target(
    ctx: EngineContext,
    user: Creature,
    line: PolicyLine,
    ability_index: int,
    creature_mask: int,
    max_steps: int,
    sort_keys: SortKeys,
    best_walk: Walk,
) -> int:
    """Return the index of the target with the lowest hazard cost to reach, or NONE, and store the walk to it.

    Ties go to the target that `line` prefers, by `sort_keys`. The walk is stored in `best_walk`.
    """
    compute_path_costs(ctx, user, max_steps)
    walk = allocate_walk()
    best_index, min_cost = NONE, UNREACHABLE_COST
    while creature_mask and min_cost > 0:
        target = ctx.battle_state.creatures[
            select_preferred_target(ctx, user, creature_mask, line, sort_keys)
        ]
        creature_mask &= ~target.bit
        cost = _plan_walk_into_range(ctx, user, line, ability_index, target, max_steps, walk)
        if cost < min_cost:
            best_index, min_cost = target.index, cost
            set_walk(best_walk, walk.x, walk.y, walk.steps, walk.diagonal)
    return best_index


@jit_cold
def _mask_hazard_cells(ctx: EngineContext, walker: Creature) -> None:
    """Mark the cells hazardous to `walker` as occupied, until `_restore_free_cells` is called."""
    battle = ctx.battle_state.battle
    collect_hazards(ctx, walker)
    ctx.path_search.saved_free = battle.free
    for index in iter_bits(ctx.path_search.hazards):
        for y in range(MAP_PADDING, get_last_row(ctx) + 1):
            battle.free[y] &= ~ctx.battle_state.regions[index].cells[y]
    ctx.scratch.map_version += 1


@jit_cold
def _restore_free_cells(ctx: EngineContext) -> None:
    ctx.battle_state.battle.free = ctx.path_search.saved_free
    ctx.scratch.map_version += 1


@jit_cold
def _find_expiring_hazards(ctx: EngineContext) -> int:
    """Return the mask of collected hazards that have `on_end` effects and expire by the next Phase."""
    expiring_mask = 0
    for index in iter_bits(ctx.path_search.hazards):
        patch = ctx.battle_state.regions[index]
        has_end_effect = ctx.static.terrains[patch.terrain].abilities[TerrainTrigger.ON_END] != NONE
        expiring_mask |= (
            has_end_effect and 0 < patch.end_phase <= ctx.battle_state.battle.phase + 1
        ) << index
    return expiring_mask


@jit_cold
def _plan_approach_around_hazards(
    ctx: EngineContext, walker: Creature, target: Creature, max_steps: int, walk: Walk
) -> bool:
    """Plan an approach to `target` around hazards, or else up to their edge. Return whether one is planned.

    Hazards are crossed only if no hazard-free step brings `walker` closer.
    """
    _mask_hazard_cells(ctx, walker)
    avoids_hazards = plan_approach(ctx, walker, target, max_steps, walk)
    _restore_free_cells(ctx)
    if not avoids_hazards and (
        not ctx.path_search.hazards or not plan_approach(ctx, walker, target, max_steps, walk)
    ):
        return False
    if estimate_stay_cost(ctx, walker, _find_expiring_hazards(ctx), walk.x, walk.y):
        return False  # wait until the hazard expires
    if avoids_hazards:
        return True
    compute_path_costs(ctx, walker, walk.steps)
    if is_lethal_cost(walker, get_path_cost(ctx, walker, walk.steps, walk.diagonal, walk.x, walk.y)):
        return False
    has_walked = walker.action_count > 0 and walker.only_walked  # next turn's full walk may cross the hazard
    return not has_walked or estimate_stay_cost(ctx, walker, ctx.path_search.hazards, walk.x, walk.y) == 0


@jit_inline
def plan_safe_approach(
    ctx: EngineContext, walker: Creature, target: Creature, max_steps: int, walk: Walk
) -> bool:
    """Plan an approach to `target` that avoids any hazards. Return whether one is planned."""
    if ctx.battle_state.battle.active_regions:
        return _plan_approach_around_hazards(ctx, walker, target, max_steps, walk)
    return plan_approach(ctx, walker, target, max_steps, walk)


@jit_cold
def _plan_retreat_around_hazards(
    ctx: EngineContext, walker: Creature, max_steps: int, keeps_shot: bool, walk: Walk
) -> bool:
    _mask_hazard_cells(ctx, walker)
    is_planned = plan_retreat(ctx, walker, max_steps, keeps_shot, walk)
    _restore_free_cells(ctx)
    return is_planned


@jit_inline
def plan_safe_retreat(
    ctx: EngineContext, walker: Creature, max_steps: int, keeps_shot: bool, walk: Walk
) -> bool:
    """Plan a retreat that avoids any hazards. Return whether one is planned."""
    if ctx.battle_state.battle.active_regions:
        return _plan_retreat_around_hazards(ctx, walker, max_steps, keeps_shot, walk)
    return plan_retreat(ctx, walker, max_steps, keeps_shot, walk)


@jit_cold
def plan_hazard_exit(ctx: EngineContext, walker: Creature, walk: Walk) -> bool:
    """Plan a walk off a hazard if that costs less than staying. Return whether one is planned."""
    collect_hazards(ctx, walker)
    if not estimate_stay_cost(ctx, walker, ctx.path_search.hazards, walker.x, walker.y):
        return False
    max_steps = min(walker.ap, limits.SPEED)
    compute_path_costs(ctx, walker, max_steps)
    plan_safest_walk(ctx, walker, ctx.battle_state.floor, max_steps, walk)
    return walk.steps > 0


@jit_cold
def add_hazard_exit_walk(ctx: EngineContext, choice: Choice) -> None:
    """If `choice` would end a turn on a hazard, precede it with a walk off the hazard."""
    walk = allocate_walk()
    if choice.actor != NONE:
        actor = ctx.battle_state.creatures[choice.actor]
        ends_turn = ctx.static.abilities[choice.ability].origin == Origin.END
        if ends_turn and can_walk(actor) and plan_hazard_exit(ctx, actor, walk):
            choice.walk = walk
        return
    for hero in iter_creatures(ctx, ctx.battle_state.battle.acting):
        stat_block = ctx.static.stat_blocks[hero.stat_block]
        if (
            hero.controller == ControllerType.HERO
            and not stat_block.python_driven
            and can_walk(hero)
            and plan_hazard_exit(ctx, hero, walk)
        ):
            for index in range(stat_block.abilities.start, stat_block.abilities.stop):
                if ctx.static.abilities[index].origin == Origin.END:
                    choice.ability = index
            choice.actor = choice.target = hero.index
            choice.item = choice.line = NONE
            choice.walk = walk
            return


@jit_cold
def _mark_lure_cells(ctx: EngineContext, monster: Creature) -> bool:
    """Store in `path_search.goal` the positions at which `monster` is on terrain that lures it.

    Return whether there are any.
    """
    goal = ctx.path_search.goal
    ctx.path_search.goal = ctx.scratch.empty_bitboard
    has_lure = False
    for index in iter_bits(ctx.battle_state.battle.active_regions):
        patch = ctx.battle_state.regions[index]
        terrain = ctx.static.terrains[patch.terrain]
        if terrain.lures and does_terrain_affect(ctx, terrain, patch.creator, patch.side, monster):
            has_lure = True
            for y in range(MAP_PADDING, get_last_row(ctx) - monster.height + 2):
                for x in iter_bits(ctx.battle_state.floor[y]):
                    goal[y] |= is_on_cells(patch.cells, monster, x, y) << x
    return has_lure


@jit_cold
def plan_walk_to_lure(ctx: EngineContext, monster: Creature, walk: Walk) -> bool:
    """Plan a walk onto terrain that lures `monster`, or as near as possible. Return whether it moves."""
    if not _mark_lure_cells(ctx, monster):
        return False
    collect_hazards(ctx, monster)
    compute_path_costs(ctx, monster, monster.ap)
    goal = ctx.path_search.goal
    while plan_safest_walk(ctx, monster, goal, monster.ap, walk) == UNREACHABLE_COST:
        previous_row = added_cells = 0
        for y in range(MAP_PADDING, get_last_row(ctx) + 1):
            row = goal[y]
            goal[y] |= (get_horizontal_neighbors(row) | previous_row | goal[y + 1]) & ctx.battle_state.floor[
                y
            ]
            added_cells |= goal[y] ^ row
            previous_row = row
        if not added_cells:
            return False
    return walk.steps > 0
