"""Forward-pass operations of the value network. `sim.layout` defines its shape."""

from math import exp

from sim.engine.jit.decorators import jit_inline
from sim.engine.jit.simd_float import select_positive, sum_lanes, sum_weighted_rows
from sim.layout.context import EngineContext
from sim.layout.dtypes import Vector
from sim.layout.network import FIXED_POINT_ONE, VALUE_BITS, BattleRow

LEAKY_RELU_SLOPE = 0.125  # for negative inputs


@jit_inline
def apply_leaky_relu(pre_activation: Vector) -> Vector:
    return select_positive(pre_activation, pre_activation, pre_activation * LEAKY_RELU_SLOPE)


@jit_inline
def get_feature_row(feature: int) -> int:
    """Return the weight row of the packed `feature`."""
    return feature >> VALUE_BITS


@jit_inline
def get_feature_value(feature: int) -> float:
    """Return the value of the packed `feature`, converted from fixed point."""
    return (feature & (1 << VALUE_BITS) - 1) * (1 / FIXED_POINT_ONE)


@jit_inline
def apply_mixing_layer(ctx: EngineContext, creature_sum: Vector) -> Vector:
    """Multiply `creature_sum`, the sum of the creatures' activations, by the mixing matrix."""
    return sum_weighted_rows(ctx.weights, BattleRow.MIXING.value, creature_sum)


@jit_inline
def compute_head_output(ctx: EngineContext, head: int, last_layer: Vector, creature_sum: Vector) -> float:
    """Return the sigmoid output (win probability or shaped value) of the head whose first row is `head`."""
    logit = sum_lanes(ctx.weights[head] * last_layer + ctx.weights[head + 1] * creature_sum)
    return 1 / (1 + exp(-float(logit)))
