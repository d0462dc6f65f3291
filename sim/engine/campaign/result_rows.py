"""The result rows: one per battle or campaign, and one per day."""

from sim.engine.core.sides import get_combatant_mask, get_party_mask
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit
from sim.layout.context import (
    DAY_COLUMN_COUNT,
    HERO_COLUMN_COUNT,
    MYSTERY_COLUMN_COUNT,
    RESULT_COLUMN_COUNT,
    EngineContext,
)
from sim.layout.enums import DayColumn, HeroColumn, MysteryColumn, Outcome, ResultColumn, Side


@jit
def record_battle_result(ctx: EngineContext) -> None:
    """Add the finished battle to `ctx.row`, before recovery. Counts accumulate; resources are overwritten."""
    battle = ctx.battle_state.battle
    row = ctx.row
    won = battle.outcome == Outcome.WIN
    counters = ctx.counters.encounters[battle.encounter]
    counters.fought += 1
    counters.won += won
    counters.timeouts += battle.outcome == Outcome.TIMEOUT
    if row[ResultColumn.OUTCOME] == Outcome.WIN:
        row[ResultColumn.OUTCOME] = battle.outcome
    row[ResultColumn.PHASES] += battle.phase
    row[ResultColumn.TURNS] += battle.turn_count
    row[ResultColumn.BATTLES] += 1
    row[ResultColumn.WINS] += won
    row[ResultColumn.FOES_HP] = 0
    for foe in iter_creatures(ctx, get_combatant_mask(ctx, Side.FOES)):
        row[ResultColumn.FOES_HP] += foe.hp
    for hero in iter_creatures(ctx, get_party_mask(ctx)):
        start = RESULT_COLUMN_COUNT + hero.index * HERO_COLUMN_COUNT
        row[start + HeroColumn.HP] = hero.hp
        row[start + HeroColumn.MP] = hero.mp
        row[start + HeroColumn.SP] = hero.sp
        row[start + HeroColumn.RESERVE] = hero.reserve
        row[start + HeroColumn.DOWN] |= hero.hp == 0
        row[start + HeroColumn.BANKED] += hero.banked
        row[start + HeroColumn.SPENT] += hero.reserve_spent
        row[start + HeroColumn.LOST] += hero.reserve_lost
        row[start + HeroColumn.USES] += hero.uses_spent


@jit
def record_starting_reserves(ctx: EngineContext) -> None:
    for hero in iter_creatures(ctx, get_party_mask(ctx)):
        ctx.row[RESULT_COLUMN_COUNT + hero.index * HERO_COLUMN_COUNT + HeroColumn.RESERVE_START] = (
            hero.reserve
        )


@jit
def record_day_result(ctx: EngineContext, was_played: bool) -> None:
    """Fill `ctx.day_row`. If not `was_played`, allowances are retained but spent and unspent uses are 0."""
    row = ctx.day_row
    row[DayColumn.RUNNING] = not ctx.campaign.ended_by_defeat
    row[DayColumn.WINS] = ctx.campaign.wins
    row[DayColumn.BATTLES] = ctx.row[ResultColumn.BATTLES]
    start = DAY_COLUMN_COUNT
    for hero in iter_creatures(ctx, get_party_mask(ctx)):
        inventory_state = ctx.battle_state.inventories[hero.index]
        mysteries = ctx.static.stat_blocks[hero.stat_block].mysteries
        for list_index in range(mysteries.start, mysteries.stop):
            mystery = ctx.static.lists[list_index]
            row[start + MysteryColumn.ALLOWANCE] = ctx.progress[hero.index].allowance[mystery]
            row[start + MysteryColumn.SPENT] = inventory_state.spent_today[mystery] * was_played
            row[start + MysteryColumn.IDLE] = inventory_state.uses[mystery] * was_played
            start += MYSTERY_COLUMN_COUNT
