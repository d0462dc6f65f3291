"""One-ply search: each legal action is simulated, and the value network scores the resulting position."""

from sim import limits
from sim.engine.action_selection.legal_actions import add_candidate, add_legal_actions
from sim.engine.action_selection.rule_resolution import ALL_CREATURES
from sim.engine.board.terrain_regions import remove_hidden_regions
from sim.engine.core.sides import get_enemy_mask, get_opposing_side, has_hidden_stats
from sim.engine.jit.bitsets import count_bits, has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_inline
from sim.engine.search.snapshot import copy_battle_state
from sim.engine.search.threats import cache_combat_stats
from sim.engine.search.training_samples import LATER_BATTLES_WEIGHT, evaluate_terminal_state
from sim.engine.search.value_function import cache_creature_features, evaluate_position
from sim.engine.turn_loop.battle import apply_choice
from sim.layout.context import Candidate, Choice, EngineContext
from sim.layout.enums import (
    DEFENCE_STAT_MASK,
    NONE,
    RESISTANCE_OFFSET,
    STAT_COUNT,
    ControllerType,
    Origin,
    Outcome,
    Side,
    Stat,
)
from sim.layout.network import ValueEstimates
from sim.layout.state import Creature

# An action that rolls dice gets 2 samples, then 4 and 12 while it could still be the best.
SAMPLE_COUNTS = (2, 4, 12)
FEW_ACTIONS_THRESHOLD = 8  # with at most this many actions, the PRECISE_ constants apply
PRECISE_SAMPLE_COUNTS = (4, 12, 48)
WIN_PROBABILITY_WEIGHT = 0.85  # in an action's score; the rest is the shaped value
# The probability of winning every battle of a campaign is slow to learn and says little about this one.
CAMPAIGN_WIN_PROBABILITY_WEIGHT = 0.25
SCRIPT_BONUS = 0.0015  # margin by which an action must beat the script's, to offset selection bias
PRECISE_SCRIPT_BONUS = 0.0004
STALEMATE_PHASE_THRESHOLD = 3  # Phases in which no enemy takes damage
STALEMATE_BONUS = 0.002  # multiplied by the square of the Phases beyond the threshold
MAX_ACTIONS_PER_TURN = 30  # then the script takes over, since free actions could repeat forever


@jit
def get_acting_trained_heroes(ctx: EngineContext) -> int:
    """Return the mask of acting heroes that the value network controls."""
    hero_mask = 0
    for creature in iter_creatures(ctx, ctx.battle_state.battle.acting):
        is_trained = ctx.static.stat_blocks[creature.stat_block].uses_network and has_bit(
            ctx.evaluation.sides, creature.side
        )
        if (
            is_trained
            and creature.controller == ControllerType.HERO
            and creature.action_count < MAX_ACTIONS_PER_TURN
        ):
            hero_mask |= creature.bit
    return hero_mask


@jit
def list_candidates(ctx: EngineContext, hero_mask: int, scripted_choice: Choice) -> None:
    """List `scripted_choice` as candidate 0, then the other legal actions of `hero_mask`."""
    action_search = ctx.action_search
    action_search.count = 0
    add_candidate(ctx, scripted_choice)
    for hero in iter_creatures(ctx, hero_mask):
        add_legal_actions(ctx, hero, False, True)
    is_solo_turn = count_bits(ctx.battle_state.battle.acting) == 1
    for index in range(1, action_search.count):
        other = action_search.candidates[index].choice
        if scripted_choice.actor == NONE:
            is_duplicate = is_solo_turn and ctx.static.abilities[other.ability].origin == Origin.END
        else:
            is_duplicate = (
                other.ability == scripted_choice.ability
                and other.target == scripted_choice.target
                and other.item == scripted_choice.item
            )
            is_duplicate = (
                is_duplicate and other.actor == scripted_choice.actor
            )  # copies of one hero have the same ability indices
            is_duplicate = (
                is_duplicate
                and other.walk.x == scripted_choice.walk.x
                and other.walk.y == scripted_choice.walk.y
            )
        if is_duplicate:
            action_search.count -= 1
            action_search.candidates[index].choice = action_search.candidates[action_search.count].choice
            return


@jit
def mask_hidden_information(ctx: EngineContext, viewer: Creature) -> None:
    """Remove the information that is hidden from `viewer` from the simulated battle state.

    Each hidden enemy gets no defences and enough HP to survive any hit. Hidden terrain is removed.
    """
    remove_hidden_regions(ctx, viewer.side)
    ctx.evaluation.hidden_mask = 0
    for other in iter_creatures(ctx, get_enemy_mask(ctx, viewer) if ctx.static.rules.hidden_stats else 0):
        if has_hidden_stats(ctx, viewer, other):
            ctx.evaluation.hidden_mask |= other.bit
            other.hp = other.stats[Stat.HP] = other.temp_hp = limits.NUMBER // 4
            other.immunity.elements = ctx.battle_state.extended[other.index].bonuses = 0
            for stat in iter_bits(DEFENCE_STAT_MASK):
                other.stats[stat] = 0
            for stat in range(RESISTANCE_OFFSET, STAT_COUNT):
                other.stats[stat] = 0


@jit_inline
def evaluate_outcome(ctx: EngineContext, changed_mask: int) -> None:
    """Like `evaluate_position`, but exact for a battle that is lost, or won outside a campaign."""
    outcome, estimates = ctx.battle_state.battle.outcome, ctx.evaluation.estimates
    if outcome == Outcome.ONGOING or (outcome == Outcome.WIN and ctx.static.metadata.day_count > 0):
        evaluate_position(ctx, changed_mask, False)
    else:
        evaluate_terminal_state(ctx, estimates)
        if ctx.static.metadata.day_count > 0:
            estimates.shaped_value *= 1 - LATER_BATTLES_WEIGHT


@jit_inline
def compute_score(ctx: EngineContext, estimates: ValueEstimates, side: int) -> float:
    """Combine `estimates` into one score for `side`; higher is better."""
    weight = CAMPAIGN_WIN_PROBABILITY_WEIGHT if ctx.static.metadata.day_count else WIN_PROBABILITY_WEIGHT
    party_score = weight * estimates.win_probability + (1 - weight) * estimates.shaped_value
    return party_score if side == Side.PARTY else -party_score


@jit_inline
def _compute_score_bonus(ctx: EngineContext, candidate: Candidate, side: int) -> float:
    """Return the bonus added to the score of `candidate`, for being the script's action or dealing damage.

    A winning position has the same value one Phase later, so the network alone may never end the battle.
    In a stalemate, the script's action gets a growing bonus, and an action that damages an enemy twice that.
    """
    battle = ctx.battle_state.battle
    script_bonus = PRECISE_SCRIPT_BONUS if ctx.action_search.count <= FEW_ACTIONS_THRESHOLD else SCRIPT_BONUS
    stalemate_phases = max(
        0, battle.phase - battle.last_damage_phase[get_opposing_side(side)] - STALEMATE_PHASE_THRESHOLD
    )
    stalemate_bonus = STALEMATE_BONUS * stalemate_phases * stalemate_phases
    return (
        script_bonus + stalemate_bonus
    ) * candidate.scripted + 2 * stalemate_bonus * candidate.deals_damage


@jit
def _sample_candidate(ctx: EngineContext, candidate: Candidate, sample_count: int, side: int) -> None:
    """Simulate `candidate` until it has `sample_count` samples, and update its score.

    A candidate that rolls no dice needs only one sample.
    """
    evaluation, mean = ctx.evaluation, candidate.mean
    while candidate.sample_count < sample_count and candidate.rolls_dice:
        ctx.stratified_dice.sample_index = candidate.sample_count
        ctx.stratified_dice.roll_count = 0
        ctx.scratch.dirty_mask = 0
        apply_choice(ctx, candidate.choice)
        actor, battle = candidate.choice.actor, evaluation.belief_state.battle
        ends_shared_turn = actor == NONE or ctx.battle_state.battle.outcome != Outcome.ONGOING
        changed_mask = ctx.scratch.dirty_mask | (battle.in_turn if ends_shared_turn else 1 << actor)
        candidate.deals_damage |= (
            ctx.battle_state.battle.last_damage_phase[get_opposing_side(side)] == battle.phase
        )
        is_walk_only = (
            actor != NONE
            and candidate.choice.target == NONE
            and not ctx.static.metadata.has_encounter_features
        )
        evaluation.walk_key = candidate.choice.walk.steps * limits.CREATURES + actor if is_walk_only else NONE
        evaluate_outcome(ctx, changed_mask)
        evaluation.walk_key = NONE
        copy_battle_state(ctx, evaluation.belief_state, ctx.battle_state, changed_mask)
        for creature in iter_creatures(
            ctx, 0 if is_walk_only else changed_mask & ctx.battle_state.battle.standing
        ):
            cache_combat_stats(ctx, creature)
        evaluation.simulated_action_count += 1
        candidate.sample_count += 1
        candidate.rolls_dice = ctx.stratified_dice.roll_count > 0 or candidate.sample_count > 1
        mean.win_probability += (
            evaluation.estimates.win_probability - mean.win_probability
        ) / candidate.sample_count
        mean.shaped_value += (evaluation.estimates.shaped_value - mean.shaped_value) / candidate.sample_count
        sample_score = compute_score(ctx, evaluation.estimates, side)
        candidate.min_score, candidate.max_score = (
            min(candidate.min_score, sample_score),
            max(candidate.max_score, sample_score),
        )
    candidate.score = compute_score(ctx, mean, side) + _compute_score_bonus(ctx, candidate, side)


@jit
def find_best_candidate(ctx: EngineContext) -> int:
    """Return the index of the candidate with the highest score; the first one on a tie."""
    candidates = ctx.action_search.candidates
    best_index = 0
    for index in range(1, ctx.action_search.count):
        if candidates[index].score > candidates[best_index].score:
            best_index = index
    return best_index


@jit_inline
def _estimate_score_uncertainty(candidate: Candidate) -> float:
    """Return how far more samples could move the score of `candidate`."""
    return (
        (0.7 * (candidate.max_score - candidate.min_score) + 2 * SCRIPT_BONUS)
        / candidate.sample_count
        * candidate.rolls_dice
    )


@jit
def _sample_contenders(ctx: EngineContext, sample_count: int, side: int) -> None:
    """Extend to `sample_count` samples each candidate that could overtake the best, then the best."""
    candidates, best_index = ctx.action_search.candidates, find_best_candidate(ctx)
    threshold = (
        candidates[best_index].score - _estimate_score_uncertainty(candidates[best_index]) + SCRIPT_BONUS / 2
    )
    has_contender = False
    for index in range(ctx.action_search.count):
        if (
            index != best_index
            and candidates[index].score + _estimate_score_uncertainty(candidates[index]) > threshold
        ):
            has_contender = True
            _sample_candidate(ctx, candidates[index], sample_count, side)
    if has_contender:
        _sample_candidate(ctx, candidates[best_index], sample_count, side)


@jit
def evaluate_candidates(ctx: EngineContext, key: int, side: int) -> int:
    """Estimate the score of each candidate and return the index of the best. The battle state is restored."""
    action_search = ctx.action_search
    copy_battle_state(ctx, ctx.battle_state, ctx.evaluation.belief_state, ALL_CREATURES)
    cache_creature_features(ctx)
    sample_counts = PRECISE_SAMPLE_COUNTS if action_search.count <= FEW_ACTIONS_THRESHOLD else SAMPLE_COUNTS
    ctx.simulating = True
    ctx.stratified_dice.rng_key = key
    for index in range(action_search.count):
        candidate = action_search.candidates[index]
        candidate.sample_count, candidate.rolls_dice, candidate.scripted = 0, True, index == 0
        candidate.deals_damage = False
        candidate.mean.win_probability = candidate.mean.shaped_value = 0.0
        candidate.min_score, candidate.max_score = 1.0, -1.0
        _sample_candidate(ctx, candidate, sample_counts[0], side)
    for stage in range(1, len(sample_counts)):
        _sample_contenders(ctx, sample_counts[stage], side)
    ctx.simulating = False
    return find_best_candidate(ctx)
