"""Training of the value network: backpropagation of the cross-entropy loss, and RMSProp updates."""

from sim.engine.jit.decorators import jit, jit_inline, jit_noinline
from sim.engine.jit.records import as_training_context
from sim.engine.jit.simd_float import compute_sqrt, fill_vector, replace_lane, select_positive, sum_lanes
from sim.engine.search.value_network import (
    LEAKY_RELU_SLOPE,
    apply_leaky_relu,
    apply_mixing_layer,
    compute_head_output,
    get_feature_row,
    get_feature_value,
)
from sim.layout.context import EngineContext
from sim.layout.dtypes import LANE_COUNT, Vector
from sim.layout.network import END_OF_CREATURE, BattleRow, OptimizerState, TrainingSample

RMSPROP_RHO = 0.99  # smoothing factor of a row's mean squared gradient, applied at each update of that row
RMSPROP_EPSILON = 0.01


@jit_inline
def _backpropagate_leaky_relu(pre_activation: Vector, gradient: Vector) -> Vector:
    """Return the gradient at the input of the leaky ReLU, given `gradient` at its output."""
    return select_positive(pre_activation, gradient, gradient * LEAKY_RELU_SLOPE)


@jit_inline
def _accumulate_gradient(optimizer: OptimizerState, row_index: int, gradient: Vector) -> None:
    """Add `gradient` to weight row `row_index`, and mark the row for the next update."""
    optimizer.gradients[row_index] += gradient
    if not optimizer.is_dirty[row_index]:
        optimizer.is_dirty[row_index] = True
        optimizer.dirty_rows[optimizer.dirty_count] = row_index
        optimizer.dirty_count += 1


@jit
def _compute_pre_activations(ctx: EngineContext, sample: TrainingSample) -> int:
    """Store the feature sum of each creature of `sample`, then of the battle, in `optimizer.pre_activations`.

    Return their count.
    """
    training_ctx = as_training_context(ctx)
    group_count = 0
    pre_activation = fill_vector(0.0)
    for feature_index in range(sample.start, sample.stop):
        feature = training_ctx.sample_buffer.features[feature_index]
        if feature == END_OF_CREATURE:
            training_ctx.optimizer.pre_activations[group_count] = pre_activation
            group_count += 1
            pre_activation = fill_vector(0.0)
        else:
            pre_activation += ctx.weights[get_feature_row(feature)] * get_feature_value(feature)
    return group_count


@jit
def _backpropagate_sample(ctx: EngineContext, sample_index: int) -> None:
    """Run the forward and backward passes for one sample, accumulating its gradient for the next update."""
    training_ctx, weights = as_training_context(ctx), ctx.weights
    optimizer, sample = training_ctx.optimizer, training_ctx.sample_buffer.samples[sample_index]
    battle_index = _compute_pre_activations(ctx, sample) - 1
    creature_sum = fill_vector(0.0)
    for creature_index in range(battle_index):
        creature_sum += apply_leaky_relu(optimizer.pre_activations[creature_index])
    last_pre_activation = optimizer.pre_activations[battle_index] + apply_mixing_layer(ctx, creature_sum)
    last_layer = apply_leaky_relu(last_pre_activation)

    last_gradient, creature_gradient = fill_vector(0.0), fill_vector(0.0)
    for head, target in (
        (BattleRow.WIN_PROBABILITY.value, sample.target.win_probability),
        (BattleRow.SHAPED_VALUE.value, sample.target.shaped_value),
    ):
        error = compute_head_output(ctx, head, last_layer, creature_sum) - target
        _accumulate_gradient(optimizer, head, last_layer * error)
        _accumulate_gradient(optimizer, head + 1, creature_sum * error)
        last_gradient += weights[head] * error
        creature_gradient += weights[head + 1] * error
    last_gradient = _backpropagate_leaky_relu(last_pre_activation, last_gradient)
    mixing_gradient = fill_vector(0.0)
    for lane in range(LANE_COUNT):
        _accumulate_gradient(optimizer, BattleRow.MIXING + lane, last_gradient * creature_sum[lane])
        mixing_gradient = replace_lane(
            mixing_gradient, lane, sum_lanes(weights[BattleRow.MIXING + lane] * last_gradient)
        )
    creature_gradient += mixing_gradient

    for creature_index in range(battle_index):
        optimizer.pre_activations[creature_index] = _backpropagate_leaky_relu(
            optimizer.pre_activations[creature_index], creature_gradient
        )
    optimizer.pre_activations[battle_index] = last_gradient
    creature_index = 0
    for feature_index in range(sample.start, sample.stop):
        feature = training_ctx.sample_buffer.features[feature_index]
        if feature == END_OF_CREATURE:
            creature_index += 1
        else:
            _accumulate_gradient(
                optimizer,
                get_feature_row(feature),
                optimizer.pre_activations[creature_index] * get_feature_value(feature),
            )


@jit
def _apply_rmsprop_step(ctx: EngineContext) -> None:
    """Update each weight row that has a gradient by RMSProp (Tieleman and Hinton, 2012), and clear it."""
    optimizer = as_training_context(ctx).optimizer
    for index in range(optimizer.dirty_count):
        row_index = optimizer.dirty_rows[index]
        gradient = optimizer.gradients[row_index]
        mean_square = optimizer.mean_squares[row_index] * RMSPROP_RHO + gradient * gradient * (
            1 - RMSPROP_RHO
        )
        mean_square += fill_vector(1e-20)  # avoids subnormal floats, which are slow
        optimizer.mean_squares[row_index] = mean_square
        ctx.weights[row_index] -= (
            gradient / (compute_sqrt(mean_square) + fill_vector(RMSPROP_EPSILON)) * optimizer.learning_rate
        )
        optimizer.gradients[row_index] = fill_vector(0.0)
        optimizer.is_dirty[row_index] = False
    optimizer.dirty_count = 0


@jit_noinline
def train_on_sample(ctx: EngineContext, sample_index: int, ends_batch: bool) -> None:
    """Accumulate the gradient of one sample, and update the weights if `ends_batch`."""
    _backpropagate_sample(ctx, sample_index)
    if ends_batch:
        _apply_rmsprop_step(ctx)
