"""Encounter features tied to the turn order: arrivals, surprise, and terrain ticks and expiry."""

from sim.engine.action_selection.hazard_avoidance import plan_walk_to_lure
from sim.engine.board.free_cells import find_nearest_free_cell
from sim.engine.board.pathfinding import can_walk
from sim.engine.board.terrain_regions import clear_region_cells, get_regions_under, is_on_cells
from sim.engine.core.grid import get_last_row, place_on_map, remove_from_map
from sim.engine.core.log import log_event
from sim.engine.core.sides import is_battle_decided, is_standing
from sim.engine.core.tie_breaking import select_next_creature
from sim.engine.creatures.parts import is_attached_part
from sim.engine.effects.summoning import spawn_parts
from sim.engine.effects.terrain import queue_terrain_triggers
from sim.engine.jit.bitsets import has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold
from sim.engine.jit.records import allocate_walk
from sim.engine.turn_loop.movement import walk_with_triggers
from sim.engine.turn_loop.reactions import resolve_action
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, ControllerType, Side, Stat, TerrainTrigger
from sim.layout.state import Creature
from sim.layout.static_data import MAP_PADDING, CreatureSlot


@jit
def _get_creature_slot(ctx: EngineContext, creature: Creature) -> CreatureSlot:
    return ctx.static.slots[
        ctx.static.encounters[ctx.battle_state.battle.encounter].slots.start + creature.index
    ]


@jit_cold
def init_encounter_features(ctx: EngineContext) -> None:
    """Place the map's terrain, apply `missing_hp`, and take late arrivals off the map."""
    battle, static = ctx.battle_state.battle, ctx.static
    map_terrains = static.encounters[battle.encounter].map_terrains
    for index in range(map_terrains.stop - map_terrains.start):
        map_terrain, region = static.map_terrains[map_terrains.start + index], ctx.battle_state.regions[index]
        region.terrain, region.end_phase = map_terrain.terrain, map_terrain.end_phase
        region.creator, region.side, region.end_slot = NONE, Side.FOES.value, 0
        region.cells = ctx.scratch.empty_bitboard
        for y in range(MAP_PADDING, get_last_row(ctx) + 1):
            region.cells[y] = static.lists[map_terrain.rows_offset + y - MAP_PADDING]
        battle.active_regions |= 1 << index
    for creature in iter_creatures(ctx, battle.standing):
        slot = _get_creature_slot(ctx, creature)
        creature.hp = min(creature.hp, max(1, creature.stats[Stat.HP] - slot.missing_hp))
        creature.first_phase = slot.arrival_phase + slot.surprised
        if slot.arrival_phase > 1:
            remove_from_map(ctx, creature)
            battle.standing &= ~creature.bit
            battle.absent |= creature.bit


@jit_cold
def _place_arrivals(ctx: EngineContext) -> int:
    """Place each due creature on its cell or the nearest free one, and return their mask.

    A creature with no reachable free cell waits for the next Phase.
    """
    battle = ctx.battle_state.battle
    cell = allocate_walk()
    arrived_mask = 0
    for creature in iter_creatures(ctx, battle.absent):
        slot = _get_creature_slot(ctx, creature)
        is_due = slot.arrival_phase <= battle.phase
        if is_due and find_nearest_free_cell(ctx, creature, cell):
            place_on_map(ctx, creature, cell.x, cell.y)
            battle.absent &= ~creature.bit
            battle.standing |= creature.bit
            creature.first_phase = battle.phase + slot.surprised
            arrived_mask |= creature.bit
            log_event(ctx, events.Arrive(creature.index, (creature.x, creature.y)))
    return arrived_mask


@jit
def _is_region_expiring(ctx: EngineContext, index: int) -> bool:
    """Return whether the region at `index` is active and expires before the current turn slot."""
    battle, region = ctx.battle_state.battle, ctx.battle_state.regions[index]
    return (
        has_bit(battle.active_regions, index)
        and region.end_phase == battle.phase
        and region.end_slot == battle.turn_slot
    )


@jit_cold
def _expire_region(ctx: EngineContext, index: int) -> None:
    """Apply the ON_END effects of the region at `index` to the creatures on it, then remove it."""
    region = ctx.battle_state.regions[index]
    creature_mask = 0
    for creature in iter_creatures(ctx, ctx.battle_state.battle.standing):
        creature_mask |= is_on_cells(region.cells, creature, creature.x, creature.y) << creature.index
    while creature_mask:
        creature = ctx.battle_state.creatures[select_next_creature(ctx, region.creator, creature_mask, NONE)]
        creature_mask &= ~creature.bit
        queue_terrain_triggers(ctx, creature, 1 << index, TerrainTrigger.ON_END)
    resolve_action(ctx)
    if _is_region_expiring(ctx, index):  # the triggered effects may already have removed it
        clear_region_cells(ctx, index, region.cells)


@jit_cold
def begin_turn_slot(ctx: EngineContext) -> None:
    """Expire due terrain, place arrivals in the first slot of a Phase, and skip surprised creatures."""
    battle = ctx.battle_state.battle
    for index in iter_bits(battle.active_regions):
        if _is_region_expiring(ctx, index) and not is_battle_decided(ctx):
            _expire_region(ctx, index)
    if is_battle_decided(ctx):
        return
    if battle.turn_slot == 0:
        for parent in iter_creatures(ctx, battle.standing if battle.phase == 1 else _place_arrivals(ctx)):
            spawn_parts(ctx, parent)
    battle.waiting = ctx.battle_state.turn_order[battle.turn_slot] & battle.standing
    for creature in iter_creatures(ctx, battle.waiting):
        if creature.first_phase > battle.phase:
            battle.waiting &= ~creature.bit
            log_event(ctx, events.Surprised(creature.index))


@jit_cold
def apply_turn_start_terrain(ctx: EngineContext) -> None:
    """Apply EACH_TURN terrain to the creatures in turn and move lured monsters. Runs after the aura ticks."""
    battle = ctx.battle_state.battle
    walk = allocate_walk()
    actor_mask = battle.in_turn
    while actor_mask and not is_battle_decided(ctx):
        creature = ctx.battle_state.creatures[select_next_creature(ctx, NONE, actor_mask, NONE)]
        actor_mask &= ~creature.bit
        if is_attached_part(ctx, creature):
            creature.ap = 0
        if is_standing(ctx, creature):
            queue_terrain_triggers(ctx, creature, get_regions_under(ctx, creature), TerrainTrigger.EACH_TURN)
            resolve_action(ctx)
        can_be_lured = (
            creature.controller != ControllerType.HERO
            and battle.acting & creature.bit != 0
            and can_walk(creature)
        )
        if can_be_lured and not is_battle_decided(ctx) and plan_walk_to_lure(ctx, creature, walk):
            walk_with_triggers(ctx, creature, walk)
