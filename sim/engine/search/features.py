"""Sparse features of a position, appended to `evaluation.features`. They are independent of the content."""

from sim.engine.board.terrain_regions import is_near_cells
from sim.engine.core.grid import get_last_row
from sim.engine.creatures.reserve import can_bank, get_reserve_capacity
from sim.engine.evaluation.hazards import estimate_stay_cost, find_known_hazards
from sim.engine.jit.bitsets import count_bits, has_bit, iter_bits
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.engine.search.threats import THREAT_UNITS_PER_HP
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, AbilityRequirement, ControllerType, Side, Stat
from sim.layout.network import (
    AURA_ROWS,
    CHANGE_ROWS,
    COOLDOWN_ROWS,
    FIXED_POINT_ONE,
    ITEM_ROWS,
    MYSTERY_ROWS,
    TERRAIN_ROWS,
    VALUE_BITS,
    BattleRow,
    CreatureRow,
)
from sim.layout.state import Creature

_MAX_FEATURE_VALUE = (1 << VALUE_BITS) - 1
_LAST_HP_ROW = CreatureRow.DAMAGE_RECEIVED - CreatureRow.HP - 2
_MAX_EXACT_HP = 15  # HP values up to this have one row each, for every creature


@jit_inline
def _add_feature(ctx: EngineContext, row: int, value: int) -> None:
    """Append a feature for weight row `row`. `value` is fixed-point, in units of 1/64."""
    evaluation = ctx.evaluation
    evaluation.features[evaluation.feature_count] = row << VALUE_BITS | min(value, _MAX_FEATURE_VALUE)
    evaluation.feature_count += 1


@jit_inline
def _add_numeric_feature(ctx: EngineContext, start: int, stop: int, value: int) -> None:
    """Encode `value` in rows `start` to `stop` - 1, as a one-hot feature and a linear feature.

    The one-hot rows can learn thresholds; the linear row learns faster.
    """
    max_bucket = stop - start - 2
    _add_feature(ctx, start + min(value, max_bucket), FIXED_POINT_ONE)
    _add_feature(ctx, stop - 1, 2 * FIXED_POINT_ONE * value // max_bucket)


@jit_inline
def _add_hp_features(ctx: EngineContext, creature: Creature, start: int) -> None:
    """Encode HP with one row per value and a linear row.

    If the HP exceed the rows, high values are interpolated between two rows, to avoid false thresholds.
    """
    hp, max_hp = creature.hp, creature.base_hp
    row_position = FIXED_POINT_ONE * hp
    if max_hp > _LAST_HP_ROW and hp > _MAX_EXACT_HP:
        row_position = FIXED_POINT_ONE * _MAX_EXACT_HP + FIXED_POINT_ONE * (_LAST_HP_ROW - _MAX_EXACT_HP) * (
            hp - _MAX_EXACT_HP
        ) // (max_hp - _MAX_EXACT_HP)
    row_position = min(row_position, FIXED_POINT_ONE * _LAST_HP_ROW)
    _add_feature(
        ctx, start + row_position // FIXED_POINT_ONE, FIXED_POINT_ONE - row_position % FIXED_POINT_ONE
    )
    if row_position % FIXED_POINT_ONE:
        _add_feature(ctx, start + row_position // FIXED_POINT_ONE + 1, row_position % FIXED_POINT_ONE)
    _add_feature(ctx, start + _LAST_HP_ROW + 1, 2 * FIXED_POINT_ONE * hp // max_hp)


@jit_inline
def _add_hero_features(ctx: EngineContext, hero: Creature, first_row: int) -> None:
    """Add the features of the items, Mysteries, summons, SP and reserve of `hero`."""
    metadata, inventory_state = ctx.static.metadata, ctx.battle_state.inventories[hero.index]
    for item in iter_bits(hero.possessions[AbilityRequirement.CARRIED]):
        row = first_row + metadata.item_row_offset + ITEM_ROWS * item
        _add_feature(ctx, row, FIXED_POINT_ONE)
        _add_feature(ctx, row + 1, FIXED_POINT_ONE * inventory_state.carried[item] // 2)
    for item in iter_bits(hero.possessions[AbilityRequirement.WORN]):
        _add_feature(ctx, first_row + metadata.item_row_offset + ITEM_ROWS * item + 2, FIXED_POINT_ONE)
    for mystery in iter_bits(hero.possessions[AbilityRequirement.USABLE]):
        row = first_row + metadata.mystery_row_offset + MYSTERY_ROWS * mystery
        _add_numeric_feature(ctx, row, row + MYSTERY_ROWS, inventory_state.uses[mystery] - 1)
    if inventory_state.summons:
        _add_feature(
            ctx, first_row + CreatureRow.KNOWN_SUMMONS, FIXED_POINT_ONE * count_bits(inventory_state.summons)
        )
    if hero.next_ap:
        _add_feature(ctx, first_row + CreatureRow.NEXT_AP, FIXED_POINT_ONE * max(0, 3 + hero.next_ap) // 3)
    _add_numeric_feature(
        ctx, first_row + CreatureRow.SP, first_row + CreatureRow.TIME_TO_TURN, (hero.sp + 1) // 2
    )
    if can_bank(ctx, hero):
        banked = hero.reserve + min(hero.ap, get_reserve_capacity(ctx, hero))
        _add_numeric_feature(
            ctx, first_row + CreatureRow.RESERVE, first_row + CreatureRow.TIME_BUDGET, banked
        )
        if hero.ca:
            payable = hero.reserve + hero.ap
            _add_numeric_feature(
                ctx, first_row + CreatureRow.TIME_BUDGET, first_row + CreatureRow.IDENTIFIED, payable
            )


@jit_inline
def _add_aura_features(ctx: EngineContext, creature: Creature, first_row: int) -> None:
    for aura in iter_bits(creature.auras):
        state = ctx.battle_state.auras[creature.index][aura]
        row = first_row + CreatureRow.END + AURA_ROWS * aura
        _add_feature(ctx, row, FIXED_POINT_ONE)
        _add_feature(ctx, row + 1, FIXED_POINT_ONE * (state.stacks - 1 + state.charges) // 2)
        _add_feature(ctx, row + 2, FIXED_POINT_ONE * state.turns // 3)


@jit_noinline
def _add_cooldown_and_stat_features(ctx: EngineContext, creature: Creature, first_row: int) -> None:
    """Append a feature for each active cooldown and each changed stat of `creature`."""
    metadata, marks = ctx.static.metadata, ctx.battle_state.extended[creature.index]
    row = first_row + metadata.extended_row_offset
    for cooldown_index in iter_bits(metadata.cooldown_mask):
        if has_bit(creature.used_once_mask, cooldown_index):
            _add_feature(
                ctx,
                row,
                FIXED_POINT_ONE * (marks.ready_phases[cooldown_index] - ctx.battle_state.battle.phase) // 2,
            )
        row += COOLDOWN_ROWS
    for stat in iter_bits(metadata.changeable_stats):
        if has_bit(marks.changed_stats, stat):
            _add_feature(
                ctx, row + (marks.stat_deltas[stat] < 0), FIXED_POINT_ONE * abs(marks.stat_deltas[stat]) // 2
            )
        row += CHANGE_ROWS


@jit_cold
def _get_known_patches(ctx: EngineContext) -> int:
    """Return the mask of patches that are visible, or were laid by a side that the value network controls."""
    known_mask = 0
    for index in iter_bits(ctx.battle_state.battle.active_regions):
        patch = ctx.battle_state.regions[index]
        is_own_patch = patch.creator != NONE and has_bit(ctx.evaluation.sides, patch.side)
        known_mask |= (is_own_patch or not ctx.static.terrains[patch.terrain].hidden) << index
    return known_mask


@jit_cold
def _add_terrain_features(ctx: EngineContext, creature: Creature, first_row: int) -> None:
    """Add features for the terrain under and next to `creature`, and the hazard cost of staying there."""
    known_mask = _get_known_patches(ctx)
    occupied_mask = adjacent_mask = 0
    for index in iter_bits(known_mask):
        patch = ctx.battle_state.regions[index]
        occupied_mask |= is_near_cells(ctx, patch.cells, creature, 0) << patch.terrain % TERRAIN_ROWS
        adjacent_mask |= is_near_cells(ctx, patch.cells, creature, 1) << patch.terrain % TERRAIN_ROWS
    for terrain in iter_bits(occupied_mask):
        _add_feature(ctx, first_row + CreatureRow.ON_TERRAIN + terrain, FIXED_POINT_ONE)
    for terrain in iter_bits(adjacent_mask):
        _add_feature(ctx, first_row + CreatureRow.NEAR_TERRAIN + terrain, FIXED_POINT_ONE)
    if occupied_mask:
        stay_cost = estimate_stay_cost(
            ctx, creature, find_known_hazards(ctx, creature) & known_mask, creature.x, creature.y
        )
        _add_feature(ctx, first_row + CreatureRow.HAZARD_COST, FIXED_POINT_ONE * stay_cost // 2)


@jit_cold
def _add_map_features(ctx: EngineContext) -> None:
    """Add features for the number of creatures yet to arrive and the area of each terrain."""
    battle = ctx.battle_state.battle
    for side in range(len(battle.sides)):
        _add_feature(
            ctx,
            BattleRow.ABSENT_COUNT + side,
            FIXED_POINT_ONE * count_bits(battle.absent & battle.sides[side]) // 2,
        )
    for index in iter_bits(_get_known_patches(ctx)):
        patch = ctx.battle_state.regions[index]
        cell_count = 0
        for y in range(get_last_row(ctx) + 1):
            cell_count += count_bits(patch.cells[y])
        row = BattleRow.TERRAIN + 2 * (2 * patch.terrain + patch.side)
        _add_feature(ctx, row, FIXED_POINT_ONE)
        _add_feature(ctx, row + 1, min(FIXED_POINT_ONE * cell_count // 8, 2 * FIXED_POINT_ONE))


@jit
def add_creature_features(ctx: EngineContext, creature: Creature) -> None:
    """Add the features of `creature` that do not depend on the positions of other creatures."""
    battle, stat_block = ctx.battle_state.battle, ctx.static.stat_blocks[creature.stat_block]
    row = stat_block.feature_offset
    if stat_block.controller == ControllerType.HERO:
        _add_hero_features(ctx, creature, row)
    if ctx.evaluation.hidden_mask & creature.bit:
        _add_numeric_feature(
            ctx, row + CreatureRow.DAMAGE_RECEIVED, row + CreatureRow.TEMP_HP, creature.damage_received
        )
    elif creature.hp == 0:
        _add_feature(ctx, row + CreatureRow.KNOCKED_OUT, FIXED_POINT_ONE)
        return
    else:
        _add_hp_features(ctx, creature, row + CreatureRow.HP)
        if creature.temp_hp:
            _add_numeric_feature(ctx, row + CreatureRow.TEMP_HP, row + CreatureRow.MP, creature.temp_hp)
    _add_feature(ctx, row + CreatureRow.STANDING, FIXED_POINT_ONE)
    if stat_block.stats[Stat.MP] or creature.mp:
        _add_numeric_feature(ctx, row + CreatureRow.MP, row + CreatureRow.SP, creature.mp)
    if creature.turns_left:
        _add_numeric_feature(
            ctx, row + CreatureRow.TURNS_LEFT, row + CreatureRow.AP_WITH_CA, creature.turns_left
        )
    if battle.acting & creature.bit:
        start = row + (CreatureRow.AP_WITH_CA.value if creature.ca else CreatureRow.AP_WITHOUT_CA.value)
        _add_numeric_feature(
            ctx, start, start + CreatureRow.AP_WITHOUT_CA - CreatureRow.AP_WITH_CA, creature.ap
        )
    else:
        slots_before = creature.turn_slot - battle.turn_slot - 1
        slots_before += battle.turn_slot_count * (slots_before < 0 and not battle.waiting & creature.bit)
        wait = 8 * max(0, slots_before) // battle.turn_slot_count
        _add_numeric_feature(ctx, row + CreatureRow.TIME_TO_TURN, row + CreatureRow.TURNS_LEFT, wait)
    if battle.identified & stat_block.species:
        _add_feature(ctx, row + CreatureRow.IDENTIFIED, FIXED_POINT_ONE)
    for once_index in iter_bits(creature.used_once_mask):
        _add_feature(ctx, row + CreatureRow.USED_ONCE + once_index % 4, FIXED_POINT_ONE)
    _add_aura_features(ctx, creature, row)
    if ctx.static.metadata.uses_extended_state:
        _add_cooldown_and_stat_features(ctx, creature, row)
    if battle.active_regions:
        _add_terrain_features(ctx, creature, row)


@jit_inline
def add_surroundings_features(ctx: EngineContext, creature: Creature) -> None:
    """Add features for the position of a standing `creature` and its distances to enemies."""
    surroundings = ctx.evaluation.threat_features[creature.index]
    row = ctx.static.stat_blocks[creature.stat_block].feature_offset
    _add_numeric_feature(
        ctx,
        row + CreatureRow.ENEMY_DISTANCE,
        row + CreatureRow.ADJACENT_ENEMIES,
        min(surroundings.nearest, 40),
    )
    _add_feature(ctx, row + CreatureRow.ADJACENT_ENEMIES + min(surroundings.adjacent, 4), FIXED_POINT_ONE)
    _add_feature(
        ctx, row + CreatureRow.THREATENING_ENEMIES + min(surroundings.reached_by, 6), FIXED_POINT_ONE
    )
    _add_feature(ctx, row + CreatureRow.REACHABLE_ENEMIES + min(surroundings.reaches, 5), FIXED_POINT_ONE)
    if surroundings.incoming > 0:
        spare_hp = surroundings.hp - surroundings.incoming // THREAT_UNITS_PER_HP
        _add_feature(ctx, row + CreatureRow.INCOMING_DAMAGE, surroundings.incoming)
        _add_feature(ctx, row + CreatureRow.HP_MARGIN + min(max(0, spare_hp + 12 >> 1), 14), FIXED_POINT_ONE)
    cell_hash = (
        211 * ctx.battle_state.battle.encounter + 37 * creature.y + creature.x
    )  # feature hashing: some cells collide
    _add_feature(
        ctx,
        BattleRow.CELL_HASH + (2 * cell_hash + creature.side) % (BattleRow.END - BattleRow.CELL_HASH),
        FIXED_POINT_ONE,
    )


@jit
def add_battle_features(ctx: EngineContext, standing_mask: int) -> None:
    """Add the features of the whole battle and of its position in the campaign."""
    battle, campaign, days = ctx.battle_state.battle, ctx.campaign, ctx.static.metadata.day_count
    _add_feature(ctx, BattleRow.BIAS, FIXED_POINT_ONE)
    _add_numeric_feature(ctx, BattleRow.PHASE, BattleRow.PARTY_COUNT, battle.phase)
    _add_numeric_feature(
        ctx, BattleRow.PARTY_COUNT, BattleRow.FOE_COUNT, count_bits(standing_mask & battle.sides[Side.PARTY])
    )
    _add_numeric_feature(
        ctx, BattleRow.FOE_COUNT, BattleRow.BATTLES_LEFT, count_bits(standing_mask & battle.sides[Side.FOES])
    )
    if battle.active_regions | battle.absent:
        _add_map_features(ctx)
    if days:
        _add_numeric_feature(ctx, BattleRow.BATTLES_LEFT, BattleRow.DAYS_LEFT, campaign.battles_left)
        _add_numeric_feature(ctx, BattleRow.DAYS_LEFT, BattleRow.ENCOUNTER, min(7, days - campaign.day))
        _add_feature(ctx, BattleRow.ENCOUNTER + battle.encounter, FIXED_POINT_ONE)
        _add_feature(
            ctx,
            BattleRow.CAMPAIGN_STEP + campaign.step % (BattleRow.CELL_HASH - BattleRow.CAMPAIGN_STEP),
            FIXED_POINT_ONE,
        )
