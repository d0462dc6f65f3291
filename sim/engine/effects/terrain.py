"""Creation of terrain patches, and queuing of their triggers."""

from sim import limits
from sim.engine.board.free_cells import find_free_cell
from sim.engine.board.pathfinding import get_ring_row
from sim.engine.board.terrain_regions import is_on_terrain
from sim.engine.core.faults import raise_fault
from sim.engine.core.grid import get_last_row, has_line_of_sight
from sim.engine.core.log import log_event
from sim.engine.creatures.triggers import enqueue_trigger_event
from sim.engine.evaluation.hazards import filter_triggered_patches
from sim.engine.jit.bitsets import find_first_bit, iter_bits
from sim.engine.jit.decorators import jit_cold
from sim.engine.jit.records import allocate_walk
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, EffectKind, Fault, TerrainTrigger, Trigger
from sim.layout.state import Creature
from sim.layout.static_data import MAP_PADDING, Effect


@jit_cold
def _mark_covered_cells(ctx: EngineContext, user: Creature, subject: Creature, effect: Effect) -> bool:
    """Store the cells that `effect` would cover in `path_search.goal`.

    Return False if it needs a free cell and has none.
    """
    probe, center = ctx.scratch.summon_probe, subject
    probe.width = probe.height = 1
    probe.large = False
    if effect.beside:
        probe.x, probe.y, probe.side, probe.rng_key = user.x, user.y, user.side, user.rng_key
        # Terrain beside its user is placed like a summon: toward the enemy.
        placement_kind = EffectKind.SUMMON if subject.index == user.index else EffectKind.BESIDE
        cell = allocate_walk()
        if not find_free_cell(ctx, probe, subject, 1, placement_kind, False, cell):
            return False
        probe.x, probe.y, center = cell.x, cell.y, probe
    ctx.path_search.goal = ctx.scratch.empty_bitboard
    for y in range(MAP_PADDING, get_last_row(ctx) + 1):
        for x in iter_bits(get_ring_row(ctx, probe, center, y, 0, effect.radius) & ctx.battle_state.floor[y]):
            ctx.path_search.goal[y] |= has_line_of_sight(ctx, probe, x, y, center) << x
    return True


@jit_cold
def _get_or_create_patch(ctx: EngineContext, creator: Creature, terrain: int, end_phase: int) -> int:
    """Return the index of the patch of `creator` with `terrain` and `end_phase`, creating it if needed."""
    battle = ctx.battle_state.battle
    slot = battle.turn_slot if end_phase else 0
    for index in iter_bits(battle.active_regions):
        patch = ctx.battle_state.regions[index]
        if (patch.terrain, patch.creator, patch.end_phase, patch.end_slot) == (
            terrain,
            creator.index,
            end_phase,
            slot,
        ):
            return index
    index = find_first_bit(~battle.active_regions)
    if not 0 <= index < limits.PATCHES:
        raise_fault(ctx, Fault.TOO_MANY_PATCHES, creator.index, terrain)
    patch = ctx.battle_state.regions[index]
    patch.terrain, patch.creator, patch.side, patch.end_phase, patch.end_slot = (
        terrain,
        creator.index,
        creator.side,
        end_phase,
        slot,
    )
    patch.cells = ctx.scratch.empty_bitboard
    battle.active_regions |= 1 << index
    return index


@jit_cold
def lay_terrain(ctx: EngineContext, user: Creature, subject: Creature, effect: Effect, phases: int) -> bool:
    """Lay the terrain of `effect` for `phases` (0 for the whole battle). Return False if there is no room."""
    if not _mark_covered_cells(ctx, user, subject, effect):
        log_event(ctx, events.NoRoom(user.index))
        return False
    end_phase = ctx.battle_state.battle.phase + phases if phases else 0
    index = _get_or_create_patch(ctx, user, effect.operand, end_phase)
    for y in range(MAP_PADDING, get_last_row(ctx) + 1):
        cells = ctx.path_search.goal[y]
        if cells:
            ctx.battle_state.regions[index].cells[y] |= cells
            log_event(ctx, events.Lay(user.index, subject.index, effect.operand, index, end_phase, y, cells))
    ctx.scratch.dirty_mask |= (
        ctx.battle_state.battle.standing
    )  # nearby terrain is one of a creature's features
    return True


@jit_cold
def would_terrain_change(ctx: EngineContext, subject: Creature, effect: Effect) -> bool:
    """Return whether laying the terrain changes anything.

    It does not if the same terrain is already under `subject`, unless it has `on_end` effects.
    """
    has_end_effect = ctx.static.terrains[effect.operand].abilities[TerrainTrigger.ON_END] != NONE
    return has_end_effect or effect.beside or not is_on_terrain(ctx, effect.operand, subject)


@jit_cold
def queue_terrain_triggers(ctx: EngineContext, creature: Creature, patch_mask: int, moment: int) -> None:
    """Queue the patches in `patch_mask` that affect `creature` at `moment`, to resolve after the action."""
    patch_mask = filter_triggered_patches(ctx, creature, patch_mask, moment)
    if patch_mask:
        cause = enqueue_trigger_event(ctx, Trigger.TERRAIN, creature, creature)
        cause.terrain_trigger, cause.regions = moment, patch_mask
        cause.x, cause.y = creature.x, creature.y
