"""The enemies worth approaching: those that some walk, of any number of turns, brings into attack range."""

from sim.engine.action_selection.weighted_pathfinding import UNREACHABLE_COST, is_lethal_cost
from sim.engine.board.approach import mark_attack_cells
from sim.engine.board.flood_fill import copy_cells, expand_cells, have_common_cell
from sim.engine.board.pathfinding import erode_cells
from sim.engine.board.terrain_regions import get_footprint_row
from sim.engine.core.grid import get_last_row
from sim.engine.core.sides import get_ally_mask
from sim.engine.creatures.stats import get_attack_max_range, get_attack_min_range
from sim.engine.evaluation.action_immunities import find_untargetable
from sim.engine.evaluation.expressions import filter_by_condition
from sim.engine.evaluation.hazards import estimate_entry_cost, find_known_hazards
from sim.engine.jit.bitsets import count_bits, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit_cold, jit_noinline
from sim.engine.jit.records import allocate_bitboard
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, Diagonals, Origin
from sim.layout.state import Creature
from sim.layout.static_data import MAP_PADDING, Bitboard


@jit_cold
def _mark_walkable_region(
    ctx: EngineContext, walker: Creature, blocker_mask: int, hazard_mask: int, region: Bitboard
) -> None:
    """Fill the empty `region` with the positions that `walker` can walk to alive.

    The creatures in `blocker_mask` count as walls. Of the terrain regions in `hazard_mask`, one that is
    lethal in one step is impassable, and each step in any other costs as much as one in the cheapest.
    """
    floor, passable, safe = allocate_bitboard(), allocate_bitboard(), allocate_bitboard()
    copy_cells(ctx, ctx.battle_state.floor, floor)
    copy_cells(ctx, floor, passable)
    for blocker in iter_creatures(ctx, blocker_mask):
        for y in range(blocker.y, blocker.y + blocker.height):
            passable[y] &= ~get_footprint_row(blocker, blocker.x, blocker.y, y)
    copy_cells(ctx, passable, safe)
    step_cost = UNREACHABLE_COST
    for index in iter_bits(hazard_mask):
        hazard = ctx.battle_state.regions[index]
        cost = estimate_entry_cost(ctx, walker, hazard)
        if cost:
            step_cost = min(step_cost, cost)
            for y in range(MAP_PADDING, get_last_row(ctx) + 1):
                safe[y] &= ~hazard.cells[y]
                if is_lethal_cost(walker, cost):
                    passable[y] &= ~hazard.cells[y]
    erode_cells(ctx, walker, floor)
    erode_cells(ctx, walker, passable)
    erode_cells(ctx, walker, safe)
    diagonal_sources = ctx.scratch.empty_bitboard if ctx.static.rules.diagonals == Diagonals.NONE else region
    region[walker.y] = 1 << walker.x
    total_cost = 0
    while True:
        if not expand_cells(ctx, region, diagonal_sources, floor, safe):
            total_cost += step_cost
            if is_lethal_cost(walker, total_cost) or not expand_cells(
                ctx, region, diagonal_sources, floor, passable
            ):
                return


@jit_cold
def _filter_by_route(
    ctx: EngineContext, walker: Creature, creature_mask: int, blocker_mask: int, hazard_mask: int
) -> int:
    """Return the creatures in `creature_mask` that `walker` can attack from its `_mark_walkable_region`."""
    region, goal = allocate_bitboard(), ctx.scratch.goal
    _mark_walkable_region(ctx, walker, blocker_mask, hazard_mask, region)
    for target in iter_creatures(ctx, creature_mask):
        mark_attack_cells(ctx, walker, target, region, goal)
        if not have_common_cell(ctx, goal.cells, region):
            creature_mask &= ~target.bit
    return creature_mask


@jit_cold
def _filter_targetable_after_walk(ctx: EngineContext, walker: Creature, creature_mask: int) -> int:
    """Return the creatures in `creature_mask` that `walker` can target once its basic attack is in range."""
    attack_index = walker.attack
    abilities = ctx.static.stat_blocks[walker.form].abilities
    for index in range(abilities.start, abilities.stop if attack_index == NONE else 0):
        attack_index = index if ctx.static.abilities[index].origin == Origin.UNARMED else attack_index
    if attack_index == NONE:
        return creature_mask
    attack, max_range = ctx.static.abilities[attack_index], get_attack_max_range(ctx, walker)
    return creature_mask & ~find_untargetable(ctx, walker, attack, creature_mask, max_range)


@jit_noinline
def filter_approach_targets(ctx: EngineContext, walker: Creature, creature_mask: int) -> int:
    """Return the non-empty subset of the non-empty `creature_mask` that `walker` should choose from.

    Each of these filters applies unless it leaves nobody: a route exists between the walls; one exists that
    avoids immobile allies and lethal terrain; the target passes the `only` of the basic attack; it can
    be targeted.
    """
    if count_bits(creature_mask) == 1:
        return creature_mask
    battle = ctx.battle_state.battle
    is_connected = ctx.static.encounters[battle.encounter].is_connected
    if not is_connected or walker.large or get_attack_min_range(ctx, walker) > 1:
        creature_mask = _filter_by_route(ctx, walker, creature_mask, 0, 0) or creature_mask
    blocker_mask = battle.immobile & get_ally_mask(ctx, walker) & ~walker.bit & ~battle.attached_parts
    hazard_mask = find_known_hazards(ctx, walker) if battle.active_regions else 0
    if blocker_mask | hazard_mask:
        creature_mask = (
            _filter_by_route(ctx, walker, creature_mask, blocker_mask, hazard_mask) or creature_mask
        )
    if walker.attack != NONE:
        attack = ctx.static.abilities[walker.attack]
        creature_mask = (
            filter_by_condition(ctx, attack.target_filter, walker, creature_mask, NONE) or creature_mask
        )
    if ctx.static.metadata.has_targeting_immunity:
        creature_mask = _filter_targetable_after_walk(ctx, walker, creature_mask) or creature_mask
    return creature_mask
