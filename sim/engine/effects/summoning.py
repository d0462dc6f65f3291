"""Effects that put a creature on the map: summons and revivals."""

from sim import limits
from sim.engine.board.free_cells import find_free_cell, find_free_cell_near, find_nearest_free_cell
from sim.engine.board.pathfinding import set_walk
from sim.engine.core.dice import derive_key
from sim.engine.core.faults import raise_fault
from sim.engine.core.grid import place_on_map
from sim.engine.core.log import log_event
from sim.engine.core.sides import can_summon, is_hero_like, is_standing
from sim.engine.creatures.auras import end_auras
from sim.engine.creatures.parts import get_parent
from sim.engine.creatures.spawning import create_creature, enter_battle, reset_auras_to_traits, set_size
from sim.engine.effects.rolled_hp import roll_hp
from sim.engine.jit.bitsets import find_first_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_noinline
from sim.engine.jit.records import allocate_walk
from sim.layout import events
from sim.layout.context import EngineContext, Walk
from sim.layout.enums import NONE, EffectKind, Fault, Stat
from sim.layout.state import Creature
from sim.layout.static_data import Effect


@jit
def _get_summon_stat_block(ctx: EngineContext, summoner: Creature, effect: Effect) -> int:
    """Return the index of the stat block to summon: the one named, else the strongest learned, else NONE."""
    if effect.operand != NONE or not is_hero_like(ctx, summoner):
        return effect.operand
    for species in iter_bits(ctx.battle_state.inventories[summoner.index].summons):
        if can_summon(ctx, summoner, species):
            return ctx.static.species[species].stat_block
    return NONE


@jit
def _make_placeholder(ctx: EngineContext, anchor: Creature, stat_block_index: int) -> Creature:
    """Return a stand-in with the size, side and random key of the next summon of `anchor`."""
    placeholder = ctx.scratch.summon_probe
    placeholder.side = anchor.side
    placeholder.rng_key = derive_key(anchor.rng_key, anchor.summon_count)
    set_size(placeholder, ctx.static.stat_blocks[stat_block_index])
    return placeholder


@jit
def _find_summon_cell(
    ctx: EngineContext, anchor: Creature, stat_block_index: int, radius: int, accept_first: bool, cell: Walk
) -> bool:
    """Find a free cell within `radius` of `anchor`, store it in `cell`, and return whether one exists.

    With `accept_first`, the search stops at the first valid cell instead of finding the best.
    """
    placeholder = _make_placeholder(ctx, anchor, stat_block_index)
    return find_free_cell(ctx, placeholder, anchor, radius, EffectKind.SUMMON, accept_first, cell)


@jit_cold
def _find_part_cell(
    ctx: EngineContext, parent: Creature, stat_block_index: int, radius: int, cell: Walk
) -> bool:
    """Like `_find_summon_cell`, for a part of `parent`. An attached part takes the position of `parent`."""
    if ctx.static.stat_blocks[stat_block_index].detached:
        return is_standing(ctx, parent) and _find_summon_cell(
            ctx, parent, stat_block_index, radius, False, cell
        )
    set_walk(cell, parent.x, parent.y, 0, False)
    return is_standing(ctx, parent)


@jit_noinline
def can_place_summon(
    ctx: EngineContext, summoner: Creature, effect: Effect, accept_first: bool, cell: Walk
) -> bool:
    """Return whether `effect` has a creature to summon and a cell for it. It is stored in `cell`."""
    stat_block_index = _get_summon_stat_block(ctx, summoner, effect)
    if stat_block_index == NONE:
        return False
    if effect.as_part:
        return _find_part_cell(ctx, get_parent(ctx, summoner), stat_block_index, effect.radius, cell)
    return _find_summon_cell(ctx, summoner, stat_block_index, effect.radius, accept_first, cell)


@jit
def _allocate_creature_index(ctx: EngineContext, summoner: Creature) -> int:
    """Return an index for a new summon: an unused one if any remains, else that of a removed summon.

    Raises a fault if there is neither.
    """
    battle = ctx.battle_state.battle
    if battle.creature_count < limits.CREATURES:
        return battle.creature_count
    removed_mask = battle.summoned & ~battle.standing & ~battle.in_turn & ~summoner.bit
    unreferenced_mask = (
        removed_mask  # reusing the index of an aura's source would credit its ticks to the new summon
    )
    for owner in iter_creatures(ctx, battle.standing):
        for aura in iter_bits(owner.auras):
            unreferenced_mask &= ~ctx.battle_state.auras[owner.index][aura].sources
    for patch in iter_bits(battle.active_regions):  # the same applies to the creator of a terrain patch
        if ctx.battle_state.regions[patch].creator != NONE:
            unreferenced_mask &= ~(1 << ctx.battle_state.regions[patch].creator)
    index = find_first_bit(unreferenced_mask or removed_mask)
    if index == NONE:
        raise_fault(ctx, Fault.TOO_MANY_CREATURES, summoner.index, NONE)
    battle.sides[ctx.battle_state.creatures[index].side] &= ~(1 << index)
    battle.acted &= ~(1 << index)
    battle.joined &= ~(1 << index)
    battle.parts &= ~(1 << index)
    battle.attached_parts &= ~(1 << index)
    return index


@jit_noinline
def _spawn_summon(
    ctx: EngineContext, summoner: Creature, stat_block_index: int, as_part: bool, joins: bool, cell: Walk
) -> Creature:
    """Create a summon on `cell`, log it, and return it."""
    battle = ctx.battle_state.battle
    summoner.summon_count += 1
    identity = derive_key(summoner.identity, summoner.summon_count)
    summoned = create_creature(
        ctx, _allocate_creature_index(ctx, summoner), stat_block_index, summoner.side, identity
    )
    if ctx.static.stat_blocks[stat_block_index].rolls_hp:
        roll_hp(ctx, summoner, summoned)
    if as_part:
        parent = get_parent(ctx, summoner)
        summoned.parent = parent.index
        battle.parts |= summoned.bit
        if not ctx.static.stat_blocks[stat_block_index].detached:
            battle.attached_parts |= summoned.bit
            summoned.width, summoned.height, summoned.large = parent.width, parent.height, parent.large
    enter_battle(ctx, summoned, cell.x, cell.y)
    summoned.turn_slot = summoner.turn_slot
    battle.summoned |= summoned.bit
    battle.joined |= summoned.bit * joins
    position, hp, speed = (summoned.x, summoned.y), summoned.hp, summoned.stats[Stat.SPEED]
    log_event(
        ctx,
        events.Summon(
            summoner.index,
            summoned.index,
            position,
            stat_block_index,
            hp,
            summoned.mp,
            summoned.sp,
            speed,
            joins,
        ),
    )
    return summoned


@jit_cold
def spawn_parts(ctx: EngineContext, parent: Creature) -> None:
    """Spawn the parts of `parent`, which has just entered the map.

    A detached part takes the nearest free cell.
    """
    parts = ctx.static.stat_blocks[parent.stat_block].parts
    cell = allocate_walk()
    for list_index in range(parts.start, parts.stop):
        stat_block_index = ctx.static.lists[list_index]
        set_walk(cell, parent.x, parent.y, 0, False)
        if ctx.static.stat_blocks[stat_block_index].detached and not find_free_cell_near(
            ctx, _make_placeholder(ctx, parent, stat_block_index), parent, cell
        ):
            log_event(ctx, events.NoRoom(parent.index))
        else:
            _spawn_summon(ctx, parent, stat_block_index, True, False, cell).first_phase = parent.first_phase


@jit
def summon_creature(ctx: EngineContext, summoner: Creature, effect: Effect, turns: int) -> bool:
    """Apply a summon effect that lasts `turns` (0 for the whole battle).

    Return False if it cannot be placed.
    """
    battle = ctx.battle_state.battle
    cell = allocate_walk()
    if not can_place_summon(ctx, summoner, effect, False, cell):
        log_event(ctx, events.NoRoom(summoner.index))
        return False
    # A summon created by a summon, or in the turn of a summon of the same slot, waits: else a Phase might
    # never end.
    summoner_mask = summoner.bit | (battle.in_turn if summoner.turn_slot == battle.turn_slot else 0)
    is_delayed = effect.delayed or battle.summoned & summoner_mask != 0
    summoned = _spawn_summon(
        ctx, summoner, _get_summon_stat_block(ctx, summoner, effect), effect.as_part, effect.joins, cell
    )
    summoned.turns_left = turns
    summoned.first_phase = battle.phase + is_delayed
    if ctx.static.metadata.has_encounter_features and not effect.as_part:
        spawn_parts(ctx, summoned)
    return True


@jit_cold
def revive_ally(ctx: EngineContext, user: Creature, ally: Creature, hp: int) -> int:
    """Revive `ally` with `hp` on the nearest free cell. Return its new HP, or 0 if it was not revived."""
    if hp == 0 or ally.hp > 0:
        return 0
    cell = allocate_walk()
    if not find_nearest_free_cell(ctx, ally, cell):
        log_event(ctx, events.NoRoom(user.index))
        return 0
    end_auras(ctx, ally, ally.auras & ~ctx.static.stat_blocks[ally.stat_block].traits)
    reset_auras_to_traits(ctx, ally)
    ally.hp = min(hp, ally.stats[Stat.HP])
    ctx.battle_state.battle.standing |= ally.bit
    place_on_map(ctx, ally, cell.x, cell.y)
    log_event(ctx, events.Revive(user.index, ally.index, (ally.x, ally.y), ally.hp))
    return ally.hp
