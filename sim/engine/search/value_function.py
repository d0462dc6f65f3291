"""Incremental evaluation of the current position by the value network."""

from sim.engine.action_selection.rule_resolution import ALL_CREATURES
from sim.engine.core.sides import get_party_mask
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, jit_inline, jit_noinline
from sim.engine.jit.simd_float import fill_vector
from sim.engine.search.features import add_battle_features, add_creature_features, add_surroundings_features
from sim.engine.search.threats import (
    cache_combat_stats,
    compute_surroundings_fingerprint,
    update_surroundings,
)
from sim.engine.search.training_samples import record_features
from sim.engine.search.value_network import (
    apply_leaky_relu,
    apply_mixing_layer,
    compute_head_output,
    get_feature_row,
    get_feature_value,
)
from sim.layout.context import EngineContext
from sim.layout.dtypes import Vector
from sim.layout.enums import NONE
from sim.layout.network import BattleRow
from sim.layout.state import Creature


@jit_inline
def _consume_features(ctx: EngineContext, pre_activation: Vector, is_recording: bool) -> Vector:
    """Return `pre_activation` plus the weighted pending features, and clear them.

    If `is_recording`, they are also appended to the current training sample.
    """
    evaluation = ctx.evaluation
    for index in range(evaluation.feature_count):
        feature = evaluation.features[index]
        pre_activation += ctx.weights[get_feature_row(feature)] * get_feature_value(feature)
    if is_recording:
        record_features(ctx)
    evaluation.feature_count = 0
    return pre_activation


@jit_inline
def _get_apparent_standing_mask(ctx: EngineContext) -> int:
    """Return the mask of creatures treated as standing.

    A knockout of one with hidden HP cannot be predicted.
    """
    return ctx.battle_state.battle.standing | ctx.evaluation.hidden_mask


@jit
def cache_creature_features(ctx: EngineContext) -> None:
    """Cache each creature's feature sum, so that `evaluate_position` recomputes only those that change."""
    ctx.evaluation.stale_mask = ALL_CREATURES
    ctx.evaluation.walk_key = ctx.evaluation.cached_walk_key = NONE
    for creature in iter_creatures(ctx, _get_apparent_standing_mask(ctx) | get_party_mask(ctx)):
        cache_combat_stats(ctx, creature)
        ctx.evaluation.threat_features[creature.index].cache_key = NONE
        add_creature_features(ctx, creature)
        ctx.evaluation.pre_activations[creature.index] = _consume_features(ctx, fill_vector(0.0), False)


@jit_inline
def _get_sum_after_walk(ctx: EngineContext, hero: Creature) -> Vector:
    """Return the feature sum of `hero` after a walk.

    It depends only on the step count, and is cached by it.
    """
    evaluation = ctx.evaluation
    if evaluation.cached_walk_key != evaluation.walk_key:
        evaluation.cached_walk_key = evaluation.walk_key
        add_creature_features(ctx, hero)
        evaluation.walk_pre_activation = _consume_features(ctx, fill_vector(0.0), False)
    return evaluation.walk_pre_activation


@jit_noinline
def evaluate_position(ctx: EngineContext, changed_mask: int, is_recording: bool) -> None:
    """Run the value network on the position and store its outputs in `evaluation.estimates`.

    Args:
        changed_mask: Creatures that may have changed since `cache_creature_features`.
        is_recording: Whether to append the features to the current training sample.
    """
    evaluation, standing_mask = ctx.evaluation, _get_apparent_standing_mask(ctx)
    for creature in iter_creatures(ctx, standing_mask & changed_mask if evaluation.walk_key == NONE else 0):
        cache_combat_stats(ctx, creature)
    update_surroundings(ctx, standing_mask, changed_mask)
    creature_sum = fill_vector(0.0)
    for creature in iter_creatures(ctx, standing_mask | get_party_mask(ctx)):
        surroundings = evaluation.threat_features[creature.index]
        fingerprint = compute_surroundings_fingerprint(surroundings)
        if fingerprint == surroundings.cache_key and not changed_mask & creature.bit:
            creature_sum += evaluation.activations[creature.index]
            continue
        pre_activation = evaluation.pre_activations[creature.index]
        if changed_mask & creature.bit and evaluation.walk_key != NONE:
            pre_activation = _get_sum_after_walk(ctx, creature)
        elif changed_mask & creature.bit:
            pre_activation = fill_vector(0.0)
            add_creature_features(ctx, creature)
        if standing_mask & creature.bit:
            add_surroundings_features(ctx, creature)
        activation = apply_leaky_relu(_consume_features(ctx, pre_activation, is_recording))
        creature_sum += activation
        if not changed_mask & creature.bit:
            surroundings.cache_key = fingerprint
            evaluation.activations[creature.index] = activation
    add_battle_features(ctx, standing_mask)
    last_layer = apply_leaky_relu(_consume_features(ctx, apply_mixing_layer(ctx, creature_sum), is_recording))
    evaluation.estimates.win_probability = compute_head_output(
        ctx, BattleRow.WIN_PROBABILITY, last_layer, creature_sum
    )
    evaluation.estimates.shaped_value = compute_head_output(
        ctx, BattleRow.SHAPED_VALUE, last_layer, creature_sum
    )
