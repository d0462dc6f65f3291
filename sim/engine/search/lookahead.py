"""The lookahead policy: Monte Carlo rollouts of each legal action, narrowed by successive halving.

Rollouts follow the policy's own lines, with dice independent of the real ones. All candidates use the
same dice (common random numbers), so few rollouts are needed to detect a difference.
"""

from math import sqrt

from sim.engine.action_selection.legal_actions import add_candidate, add_legal_actions
from sim.engine.action_selection.rule_resolution import ALL_CREATURES
from sim.engine.board.terrain_regions import remove_hidden_regions
from sim.engine.core.dice import derive_key, reseed_battle
from sim.engine.core.faults import raise_fault
from sim.engine.core.sides import get_party_mask
from sim.engine.jit.bitsets import iter_bits, iter_creatures
from sim.engine.jit.decorators import jit
from sim.engine.search.snapshot import (
    begin_simulation,
    compute_hp_proportion,
    copy_battle_state,
    derive_simulation_key,
    end_simulation,
)
from sim.engine.turn_loop.battle import apply_choice, play_step
from sim.layout.context import Choice, EngineContext
from sim.layout.enums import NONE, AbilityRequirement, Fault, Outcome, Side

HP_MARGIN_REWARD = 0.25  # for all of a side's HP; a win is 1
SUPPLY_REWARD = 0.02  # per Mystery use, item or full reserve left after a campaign battle
MIN_Z_SCORE = 1.0  # standard errors by which a challenger must beat the script's action


@jit
def _count_supplies(ctx: EngineContext) -> float:
    """Return the party's reserves and items, minus its spent Mystery uses if more battles follow today."""
    total = 0.0
    for hero in iter_creatures(ctx, get_party_mask(ctx)):
        inventory_state = ctx.battle_state.inventories[hero.index]
        total += hero.reserve / max(1, ctx.static.rules.reserve_cap)
        for item in iter_bits(hero.possessions[AbilityRequirement.CARRIED]):
            total += inventory_state.carried[item]
        if ctx.campaign.battles_left > 0:
            total -= hero.uses_spent
    return total


@jit
def _run_rollout(ctx: EngineContext, choice: Choice, key: int, side: int) -> float:
    """Simulate the rest of the battle after `choice`, with dice from `key`. Return the reward for `side`."""
    copy_battle_state(ctx, ctx.action_search.snapshot, ctx.battle_state, ALL_CREATURES)
    battle = ctx.battle_state.battle
    remove_hidden_regions(ctx, side)
    reseed_battle(ctx, key)
    apply_choice(ctx, choice)
    while battle.outcome == Outcome.ONGOING:
        play_step(ctx)
    if ctx.cancelled:
        raise_fault(ctx, Fault.HALTED, NONE, NONE)
    reward = (battle.outcome == Outcome.WIN) + HP_MARGIN_REWARD * (
        compute_hp_proportion(ctx, Side.PARTY) - compute_hp_proportion(ctx, Side.FOES)
    )
    if ctx.static.metadata.day_count > 0 and battle.outcome == Outcome.WIN:
        reward += SUPPLY_REWARD * _count_supplies(ctx)
    return reward if side == Side.PARTY else -reward


@jit
def _accumulate_rollout_gains(ctx: EngineContext, key: int, rollout_count: int, side: int) -> None:
    """Run `rollout_count` rollouts per candidate, summing its gain over candidate 0 and the squared gain."""
    action_search = ctx.action_search
    for rollout in range(rollout_count):
        baseline = 0.0
        for index in range(action_search.count):
            candidate = action_search.candidates[index]
            reward = _run_rollout(ctx, candidate.choice, derive_key(key, rollout), side)
            if index == 0:
                baseline = reward
            candidate.gain += reward - baseline
            candidate.gain_squares += (reward - baseline) ** 2


@jit
def _drop_weaker_half(ctx: EngineContext) -> None:
    """Remove the weaker half of the challengers, and every challenger that is not ahead of candidate 0."""
    action_search = ctx.action_search
    candidates = action_search.candidates
    max_count = 1 + action_search.count // 2
    while action_search.count > 1:
        worst_index = 1
        for index in range(2, action_search.count):
            if candidates[index].gain < candidates[worst_index].gain:
                worst_index = index
        if action_search.count <= max_count and candidates[worst_index].gain > 0:
            return
        action_search.count -= 1
        candidates[worst_index] = candidates[action_search.count]


@jit
def _reset_gains(ctx: EngineContext) -> None:
    for index in range(ctx.action_search.count):
        ctx.action_search.candidates[index].gain = ctx.action_search.candidates[index].gain_squares = 0.0


@jit
def _select_best_candidate(ctx: EngineContext, key: int, rollout_count: int, side: int) -> int:
    """Reduce the challengers to one by successive halving, then test it against candidate 0 on fresh dice.

    Returns:
        1 if the challenger is significantly better, else 0.
    """
    action_search = ctx.action_search
    _reset_gains(ctx)
    round_number = 0
    while action_search.count > 2:
        round_number += 1
        _accumulate_rollout_gains(ctx, derive_key(key, round_number), max(1, rollout_count // 4), side)
        _drop_weaker_half(ctx)
    if action_search.count == 1:
        return 0
    _reset_gains(ctx)
    _accumulate_rollout_gains(ctx, key, rollout_count, side)
    challenger = action_search.candidates[1]
    standard_error = sqrt(max(0.0, challenger.gain_squares - challenger.gain**2 / rollout_count))
    return challenger.gain > MIN_Z_SCORE * standard_error


@jit
def select_by_lookahead(ctx: EngineContext, hero_mask: int, scripted_choice: Choice) -> Choice:
    """Return `scripted_choice`, which may be no action, or a better action if rollouts find one."""
    action_search = ctx.action_search
    action_search.count = 0
    add_candidate(ctx, scripted_choice)
    rollout_count = side = 0
    for hero in iter_creatures(ctx, hero_mask):
        add_legal_actions(ctx, hero, True, False)
        rollout_count = max(rollout_count, ctx.static.stat_blocks[hero.stat_block].rollouts)
        side = hero.side
    key = derive_simulation_key(ctx, hero_mask)
    begin_simulation(ctx)
    best_index = _select_best_candidate(ctx, key, rollout_count, side)
    end_simulation(ctx)
    return action_search.candidates[best_index].choice
