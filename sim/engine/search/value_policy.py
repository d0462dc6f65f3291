"""The trained policy: it takes the action that the value network scores highest, and explores in training."""

from math import inf

from sim.engine.action_selection.rule_resolution import ALL_CREATURES
from sim.engine.core.dice import derive_key, reseed_battle
from sim.engine.jit.bitsets import find_first_bit
from sim.engine.jit.decorators import jit, jit_inline, jit_noinline
from sim.engine.jit.records import as_training_context
from sim.engine.search.action_evaluation import (
    evaluate_candidates,
    evaluate_outcome,
    list_candidates,
    mask_hidden_information,
)
from sim.engine.search.expert_rollouts import select_by_rollouts
from sim.engine.search.review import (
    advance_decision_counter,
    record_decision_review,
    reseed_at_policy_switch,
    should_review_decision,
)
from sim.engine.search.snapshot import (
    SIMULATION_SALT,
    begin_simulation,
    derive_simulation_key,
    end_simulation,
)
from sim.engine.search.training_samples import append_sample, has_sample_capacity
from sim.engine.search.value_function import evaluate_position
from sim.engine.turn_loop.battle import apply_choice
from sim.layout.context import Candidate, Choice, EngineContext
from sim.layout.enums import NONE, Outcome

EXPLORATION_NOISE = 0.2  # multiplied by p * (1 - p) for win probability p, so at most a quarter of this
SUPPRESSION_PROBABILITY = 0.06  # per battle, that an ability is almost never selected
SUPPRESSION_PENALTY = 5  # for such an ability, in multiples of the maximum noise
RANDOM_ACTION_PROBABILITY = 0.02
EXPLORATORY_BATTLE_PROBABILITY = 0.1  # these have enough random actions to discover multi-step plans
EXPLORATORY_ACTION_PROBABILITY = 0.25
SCRIPTED_ACTION_PROBABILITY = 0.9  # in a battle played mostly by the script


@jit_inline
def _convert_to_unit_interval(key: int) -> float:
    """Map the low 16 bits of the hash `key` to [0, 1)."""
    return (key & 0xFFFF) / 0x10000


@jit
def _select_with_noise(ctx: EngineContext, battle_key: int, best_index: int) -> int:
    """Return the index of the best candidate after adding random noise per ability to the scores.

    The noise is constant for the battle, so that plans of several turns are explored.
    """
    candidates = ctx.action_search.candidates
    win_probability = candidates[best_index].mean.win_probability
    max_noise = (
        EXPLORATION_NOISE
        * win_probability
        * (1 - win_probability)
        * as_training_context(ctx).exploration.random
    )
    selected_index, max_score = best_index, -inf
    for index in range(ctx.action_search.count):
        candidate = candidates[index]
        ability = NONE if candidate.choice.actor == NONE else candidate.choice.ability
        noise = _convert_to_unit_interval(derive_key(battle_key, ability))
        noisy_score = candidate.score + max_noise * (
            noise - SUPPRESSION_PENALTY * (noise < SUPPRESSION_PROBABILITY)
        )
        if noisy_score > max_score:
            selected_index, max_score = index, noisy_score
    return selected_index


@jit
def _select_training_action(ctx: EngineContext, key: int, best_index: int) -> int:
    """Return the index of the candidate to take in training: near the best, the script's, or a random one."""
    action_search, exploration = ctx.action_search, as_training_context(ctx).exploration
    battle_key = derive_key(action_search.snapshot.battle.rng_key, SIMULATION_SALT + 1)
    battle_draw, action_draw = (
        _convert_to_unit_interval(battle_key),
        _convert_to_unit_interval(derive_key(key, 1)),
    )
    if battle_draw < exploration.scripted:
        return 0 if action_draw < SCRIPTED_ACTION_PROBABILITY else best_index
    is_exploratory = battle_draw > 1 - EXPLORATORY_BATTLE_PROBABILITY * exploration.random
    if action_draw >= (
        EXPLORATORY_ACTION_PROBABILITY if is_exploratory else RANDOM_ACTION_PROBABILITY * exploration.random
    ):
        return _select_with_noise(ctx, battle_key, best_index)
    # Uniform over abilities, regardless of how many targets or cells each has.
    selected_index, max_priority = best_index, -1
    for index in range(action_search.count):
        ability = action_search.candidates[index].choice.ability
        priority = (derive_key(key, ability + 2) & 0xFFFF) << 16 | derive_key(~key, index) & 0xFFFF
        if priority > max_priority:
            selected_index, max_priority = index, priority
    return selected_index


@jit
def _record_training_sample(ctx: EngineContext, candidate: Candidate) -> None:
    """Record the current position, which follows the action `candidate`, as a training sample."""
    sample = append_sample(ctx)
    evaluate_position(ctx, ALL_CREATURES, True)
    sample.stop = as_training_context(ctx).sample_buffer.feature_count
    if ctx.battle_state.battle.outcome != Outcome.ONGOING and not ctx.evaluation.hidden_mask:
        evaluate_outcome(ctx, ALL_CREATURES)
    sample.action_value, sample.state_value = candidate.mean, ctx.evaluation.estimates


@jit
def _play_best_candidate(ctx: EngineContext, hero_mask: int) -> None:
    """Evaluate the listed candidates, of which there are at least two, and execute the selected one."""
    hero, key = ctx.battle_state.creatures[find_first_bit(hero_mask)], derive_simulation_key(ctx, hero_mask)
    begin_simulation(ctx)
    reseed_battle(ctx, key)  # target ties are random too, and must not reveal the real dice
    mask_hidden_information(ctx, hero)
    index = evaluate_candidates(ctx, key, hero.side)
    is_reviewed = ctx.reviewing and should_review_decision(ctx)
    if ctx.training:
        index = _select_training_action(ctx, key, index)
    elif is_reviewed:
        index = record_decision_review(ctx, index, hero)
    candidate = ctx.action_search.candidates[index]
    ctx.choice = candidate.choice
    rollout_count = ctx.static.stat_blocks[hero.stat_block].rollouts
    if rollout_count and not ctx.evaluation.hidden_mask:
        ctx.choice = select_by_rollouts(ctx, key, rollout_count, hero.side)
    end_simulation(ctx)
    if is_reviewed:
        reseed_at_policy_switch(ctx)
    apply_choice(ctx, ctx.choice)
    if ctx.training and has_sample_capacity(ctx):
        _record_training_sample(ctx, candidate)


@jit_noinline
def play_trained_action(ctx: EngineContext, hero_mask: int, scripted_choice: Choice) -> None:
    """Execute the best action of `hero_mask`, which may be `scripted_choice`."""
    list_candidates(ctx, hero_mask, scripted_choice)
    if ctx.action_search.count == 1 or (ctx.reviewing and advance_decision_counter(ctx)):
        apply_choice(ctx, scripted_choice)
    else:
        _play_best_candidate(ctx, hero_mask)
