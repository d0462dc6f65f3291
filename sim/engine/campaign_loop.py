"""The campaign state machine. A single battle is a campaign of one step with no recovery after it."""

from sim.engine.action_selection.policies import select_policy_action
from sim.engine.campaign.between_battles import (
    apply_battle_aftermath,
    apply_overnight_rest,
    run_campaign_event,
)
from sim.engine.campaign.milestones import apply_milestone
from sim.engine.campaign.result_rows import record_battle_result, record_day_result, record_starting_reserves
from sim.engine.core.dice import derive_key
from sim.engine.core.faults import raise_fault, raise_unhandled_enum
from sim.engine.core.log import log_event
from sim.engine.creatures.spawning import create_creature
from sim.engine.effects.rolled_hp import roll_party_hp
from sim.engine.jit.bitsets import has_bit, iter_creatures
from sim.engine.jit.decorators import jit
from sim.engine.jit.records import as_training_context
from sim.engine.search.action_evaluation import get_acting_trained_heroes
from sim.engine.search.lookahead import select_by_lookahead
from sim.engine.search.training_samples import append_terminal_sample
from sim.engine.search.value_policy import play_trained_action
from sim.engine.turn_loop.battle import apply_choice, begin_battle, play_step
from sim.layout import events
from sim.layout.context import HERO_COLUMN_COUNT, RESULT_COLUMN_COUNT, EngineContext
from sim.layout.enums import NONE, ControllerType, Fault, Outcome, ResultColumn, Side, StepKind


@jit
def _begin_day(ctx: EngineContext) -> None:
    """Advance to the next day and reset the daily state."""
    campaign = ctx.campaign
    campaign.day += 1
    campaign.battles_today = 0
    campaign.defeated_today = False
    ctx.battle_state.battle.phase = 0
    if ctx.static.metadata.day_count > 0:
        log_event(ctx, events.Day(campaign.day))


@jit
def begin_campaign(ctx: EngineContext, index: int) -> None:
    """Reset the context and create the party for campaign number `index` of the run."""
    campaign = ctx.campaign
    static = ctx.static
    battle = ctx.battle_state.battle
    campaign.rng_key = derive_key(derive_key(0, ctx.seed), index)
    campaign.step = campaign.day = campaign.wins = campaign.nights = campaign.milestone_count = 0
    campaign.in_battle = campaign.ended_by_defeat = campaign.over = False
    ctx.awaiting_choice = False
    if ctx.reviewing:
        as_training_context(ctx).review.campaign, as_training_context(ctx).review.decision_count = index, 0
    battle.identified = battle.in_turn = battle.standing = 0
    for column in range(RESULT_COLUMN_COUNT + static.metadata.hero_count * HERO_COLUMN_COUNT):
        ctx.row[column] = 0
    ctx.row[ResultColumn.OUTCOME] = Outcome.WIN
    for hero_index in range(static.metadata.hero_count):
        slot = static.slots[hero_index]
        create_creature(ctx, hero_index, slot.stat_block, Side.PARTY, slot.identity)
        battle.identified |= ctx.battle_state.inventories[hero_index].summons
        if static.metadata.day_count > 0:
            progress = ctx.progress[hero_index]
            for mystery in range(static.metadata.mystery_count):
                progress.allowance[mystery] = ctx.battle_state.inventories[hero_index].uses[mystery]
                progress.spent_before[mystery] = 0
            for technique in range(static.metadata.technique_count):
                progress.points[technique] = 0
    record_starting_reserves(ctx)
    _begin_day(ctx)
    if static.metadata.day_count > 0:
        roll_party_hp(ctx)


@jit
def _start_next_step(ctx: EngineContext) -> None:
    """Process the next campaign step: a night, a Milestone, an event or the start of a battle."""
    campaign = ctx.campaign
    step = ctx.static.steps[campaign.step]
    campaign.step = (campaign.step + 1) % ctx.static.metadata.step_count
    if step.kind == StepKind.NIGHT:
        record_day_result(ctx, True)
        campaign.nights += 1
        campaign.over = campaign.ended_by_defeat or campaign.day == ctx.static.metadata.day_count
        if not campaign.over:
            apply_overnight_rest(ctx)
            _begin_day(ctx)
    elif step.kind == StepKind.MILESTONE:
        if (
            not campaign.ended_by_defeat
        ):  # a defeat that only ends the day's battles does not skip the Milestone
            apply_milestone(ctx, step.operand)
    elif campaign.defeated_today:
        return
    elif step.kind == StepKind.EVENT:
        run_campaign_event(ctx, step.operand)
    elif step.kind != StepKind.BATTLE:
        raise_unhandled_enum(ctx, step.kind)
    else:
        campaign.battles_left = step.battles_left
        campaign.in_battle = True
        campaign.result_recorded = False
        begin_battle(
            ctx, step.operand, derive_key(campaign.rng_key, campaign.day << 16 | campaign.battles_today)
        )
        campaign.battles_today += 1


@jit
def _finish_battle(ctx: EngineContext) -> None:
    """Record the win or defeat in the campaign state and apply the post-battle recovery."""
    campaign = ctx.campaign
    campaign.in_battle = False
    if ctx.battle_state.battle.outcome == Outcome.WIN:
        campaign.wins += 1
    else:
        campaign.defeated_today = True
        campaign.ended_by_defeat = ctx.static.metadata.ends_on_defeat
    apply_battle_aftermath(ctx)


@jit
def get_controlled_heroes(ctx: EngineContext, by_python: bool) -> int:
    """Return the mask of acting heroes that Python controls if `by_python`, else those with lookahead."""
    hero_mask = 0
    for creature in iter_creatures(ctx, ctx.battle_state.battle.acting):
        stat_block = ctx.static.stat_blocks[creature.stat_block]
        uses_lookahead = stat_block.rollouts > 0 and not stat_block.uses_network
        if creature.controller == ControllerType.HERO and (
            stat_block.python_driven if by_python else uses_lookahead
        ):
            hero_mask |= creature.bit
    return hero_mask


@jit
def _play_search_step(ctx: EngineContext) -> None:
    """Play one step of a battle that has lookahead, trained or Python-controlled heroes.

    A hero with a scripted policy acts first if its line has the highest priority. Sets `ctx.awaiting_choice`
    when Python must select the action.
    """
    lookahead_heroes = get_controlled_heroes(ctx, False)
    python_heroes = get_controlled_heroes(ctx, True)
    trained_heroes = get_acting_trained_heroes(ctx)
    if not lookahead_heroes | python_heroes | trained_heroes:
        play_step(ctx)
        return
    choice = ctx.choice
    fired = select_policy_action(ctx, choice)
    if lookahead_heroes and (not fired or has_bit(lookahead_heroes, choice.actor)):
        ctx.choice = select_by_lookahead(ctx, lookahead_heroes, choice)
    actor = choice.actor
    ctx.awaiting_choice = python_heroes != 0 and actor == NONE
    if ctx.awaiting_choice:
        return
    if trained_heroes:
        play_trained_action(ctx, trained_heroes, choice)
    else:
        apply_choice(ctx, choice)


@jit
def advance_campaign(ctx: EngineContext, single_step: bool) -> None:
    """Advance the campaign by one state transition.

    A battle in progress runs until it ends or Python must select an action, or for one step if `single_step`.
    """
    campaign = ctx.campaign
    battle = ctx.battle_state.battle
    if not campaign.in_battle:
        _start_next_step(ctx)
    elif battle.outcome == Outcome.ONGOING:
        while True:
            if ctx.cancelled:
                raise_fault(ctx, Fault.HALTED, NONE, NONE)
            if ctx.static.metadata.has_search:
                _play_search_step(ctx)
            else:
                play_step(ctx)
            if single_step or ctx.awaiting_choice or battle.outcome != Outcome.ONGOING:
                return
    elif not campaign.result_recorded:
        record_battle_result(ctx)
        if ctx.training:
            append_terminal_sample(ctx)
        log_event(ctx, events.End(battle.outcome))
        campaign.result_recorded = True
        campaign.over = ctx.static.metadata.day_count == 0
    else:
        _finish_battle(ctx)
