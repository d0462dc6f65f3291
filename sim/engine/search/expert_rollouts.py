"""The expert policy's search: truncated scripted rollouts of the best actions.

The value network scores the end state of each rollout.
"""

from math import inf

from sim.engine.action_selection.rule_resolution import ALL_CREATURES
from sim.engine.board.terrain_regions import remove_hidden_regions
from sim.engine.core.dice import derive_key, reseed_battle
from sim.engine.core.faults import raise_fault
from sim.engine.jit.decorators import jit
from sim.engine.search.action_evaluation import (
    compute_score,
    evaluate_outcome,
    find_best_candidate,
    get_acting_trained_heroes,
)
from sim.engine.search.snapshot import copy_battle_state
from sim.engine.turn_loop.battle import apply_choice, play_step
from sim.layout.context import MAX_FINALISTS, Choice, EngineContext
from sim.layout.enums import NONE, Fault, Outcome

MAX_SCORE_GAP = 0.1  # an action that scores further below the best is not searched
ROLLOUT_TURNS = 6  # a rollout then continues until a trained hero has acted
ROLLOUT_WEIGHT = 0.7  # in the final score; the rest is the action's own score, which has no rollout noise


@jit
def _select_finalists(ctx: EngineContext) -> int:
    """Copy the candidates within `MAX_SCORE_GAP` of the best to the finalists, best first.

    Return the count.
    """
    candidates, finalists = ctx.action_search.candidates, ctx.evaluation.finalists
    for count in range(MAX_FINALISTS):
        best = candidates[find_best_candidate(ctx)]
        if count > 0 and best.score < finalists[0].score - MAX_SCORE_GAP:
            return count
        finalists[count] = best
        finalists[count].gain = (1 - ROLLOUT_WEIGHT) * best.score
        best.score = -inf
    return MAX_FINALISTS


@jit
def _run_rollout(ctx: EngineContext, side: int) -> float:
    """Continue a simulated battle for `ROLLOUT_TURNS`, and return the score of the position for `side`.

    It stops after an action of a trained hero, because the network is trained on such positions.
    """
    battle = ctx.battle_state.battle
    horizon = battle.turn_count + ROLLOUT_TURNS
    while battle.outcome == Outcome.ONGOING:
        is_last_step = (
            battle.turn_count >= horizon and get_acting_trained_heroes(ctx) & battle.sides[side] != 0
        )
        play_step(ctx)
        if is_last_step:
            break
    if ctx.cancelled:
        raise_fault(ctx, Fault.HALTED, NONE, NONE)
    evaluate_outcome(ctx, ALL_CREATURES)
    return compute_score(ctx, ctx.evaluation.estimates, side)


@jit
def select_by_rollouts(ctx: EngineContext, key: int, rollout_count: int, side: int) -> Choice:
    """Return the action of the evaluated candidate that scores best over `rollout_count` rollouts.

    All finalists use the same dice (common random numbers), derived from `key`.
    """
    finalists = ctx.evaluation.finalists
    finalist_count = _select_finalists(ctx)
    best = finalists[0]
    for index in range(finalist_count if finalist_count > 1 else 0):
        finalist = finalists[index]
        for rollout in range(rollout_count):
            copy_battle_state(ctx, ctx.action_search.snapshot, ctx.battle_state, ALL_CREATURES)
            remove_hidden_regions(ctx, side)
            reseed_battle(ctx, derive_key(key, rollout))
            apply_choice(ctx, finalist.choice)
            finalist.gain += ROLLOUT_WEIGHT * _run_rollout(ctx, side) / rollout_count
        if finalist.gain > best.gain:
            best = finalist
    return best.choice
