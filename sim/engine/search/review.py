"""Comparison of a script's decisions with the value network's. `Review` describes the modes."""

from sim.engine.board.distances import compute_enemy_distance, compute_enemy_distance_from
from sim.engine.core.dice import reseed_campaign
from sim.engine.jit.decorators import jit
from sim.engine.jit.records import as_training_context
from sim.layout.context import MAX_DECISION_RECORDS, Choice, EngineContext
from sim.layout.enums import NONE, Origin, ResultColumn
from sim.layout.state import Creature


@jit
def advance_decision_counter(ctx: EngineContext) -> bool:
    """Increment the decision count, and return whether this decision precedes the switch to trained play."""
    review = as_training_context(ctx).review
    review.decision_count += 1
    return review.decision_count < review.switch_decision


@jit
def should_review_decision(ctx: EngineContext) -> bool:
    """Return whether the current decision is reviewed: every one, or only the one at the policy switch."""
    review = as_training_context(ctx).review
    return review.switch_decision == NONE or review.switch_decision == review.decision_count


@jit
def _get_target_stat_block(ctx: EngineContext, choice: Choice) -> int:
    """Return the stat block index of the target of `choice`, or NONE."""
    return (
        NONE
        if choice.actor == NONE or choice.target == NONE
        else ctx.battle_state.creatures[choice.target].stat_block
    )


@jit
def _compute_retreat_distance(ctx: EngineContext, choice: Choice) -> int:
    """Return how much the walk of `choice` increases the distance to the nearest enemy."""
    if choice.actor == NONE:
        return 0
    hero = ctx.battle_state.creatures[choice.actor]
    return compute_enemy_distance_from(ctx, hero, choice.walk.x, choice.walk.y) - compute_enemy_distance(
        ctx, hero
    )


@jit
def record_decision_review(ctx: EngineContext, best_index: int, hero: Creature) -> int:
    """Record the script's action (candidate 0) and the best action, with their win probabilities.

    Returns:
        The index of the candidate to execute.
    """
    review, candidates = as_training_context(ctx).review, ctx.action_search.candidates
    ends_turn = (
        ctx.static.abilities[candidates[best_index].choice.ability].origin == Origin.END
        if best_index
        else False
    )
    if ends_turn and candidates[0].choice.actor == NONE:
        best_index = 0  # one hero ending a shared turn is equivalent to all of them ending it
    if review.count < MAX_DECISION_RECORDS:
        record = review.records[review.count]
        review.count += 1
        record.campaign, record.battle = review.campaign, ctx.row[ResultColumn.BATTLES]
        record.decision, record.phase = review.decision_count, ctx.battle_state.battle.phase
        record.defeats = ctx.row[ResultColumn.BATTLES] - ctx.row[ResultColumn.WINS]
        record.hero = hero.index
        record.scripted, record.scripted_chance = candidates[0].choice, candidates[0].mean.win_probability
        record.best, record.best_chance = (
            candidates[best_index].choice,
            candidates[best_index].mean.win_probability,
        )
        record.scripted_target = _get_target_stat_block(ctx, record.scripted)
        record.best_target = _get_target_stat_block(ctx, record.best)
        record.retreat_distance = _compute_retreat_distance(ctx, record.best)
    return best_index if review.takes_best else 0


@jit
def reseed_at_policy_switch(ctx: EngineContext) -> None:
    """Reseed the rest of the campaign, if the review switches to trained play at a decision."""
    review = as_training_context(ctx).review
    if review.switch_decision != NONE:
        reseed_campaign(ctx, review.seed)
