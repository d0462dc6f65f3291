"""Initiative and turn order (R1 to R5)."""

from sim.engine.core.dice import roll_die
from sim.engine.core.log import log_event
from sim.engine.evaluation.targeting import filter_by_min_key
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit
from sim.layout import events
from sim.layout.context import EngineContext, SortKeys
from sim.layout.enums import RollPurpose, Side
from sim.layout.static_data import D6


@jit
def _roll_sort_keys(ctx: EngineContext) -> SortKeys:
    """Roll a d6 per creature or per monster group (R1), giving the lowest sort key to the first to act."""
    rules, sort_keys = ctx.static.rules, ctx.scratch.sort_keys
    initiative = 0
    previous_stat_block = -1
    for creature in iter_creatures(ctx, ctx.battle_state.battle.standing | ctx.battle_state.battle.absent):
        stat_block = ctx.static.stat_blocks[creature.stat_block]
        is_foe = creature.side == Side.FOES
        if not stat_block.rolls_initiative:
            initiative = stat_block.initiative
        elif not (is_foe and rules.group_initiative and creature.stat_block == previous_stat_block):
            initiative = roll_die(ctx, creature, RollPurpose.INITIATIVE, D6)
        previous_stat_block = creature.stat_block
        log_event(ctx, events.Initiative(creature.index, initiative))
        # R4: on a tie, `monsters_first` decides whether monsters act before or after the heroes.
        sort_keys[creature.index] = -2 * initiative - (is_foe == rules.monsters_first)
    return sort_keys


@jit
def roll_initiative(ctx: EngineContext) -> None:
    """Roll initiative and fill `turn_order`, highest first (R2).

    Tied heroes share one turn (R3). Tied monsters take separate turns (R5).
    """
    sort_keys = _roll_sort_keys(ctx)
    battle = ctx.battle_state.battle
    remaining_mask = battle.standing | battle.absent
    battle.turn_slot_count = 0
    while remaining_mask:
        tied_mask = filter_by_min_key(remaining_mask, sort_keys)
        remaining_mask &= ~tied_mask
        shares_turn = tied_mask & battle.sides[Side.PARTY] != 0
        for creature in iter_creatures(ctx, tied_mask):
            creature.turn_slot = battle.turn_slot_count
            ctx.battle_state.turn_order[battle.turn_slot_count] = tied_mask if shares_turn else creature.bit
            battle.turn_slot_count += not shares_turn
        battle.turn_slot_count += shares_turn
