"""The native SIMD implementation of `Vector` and its arithmetic.

Operations are neither reordered nor fused, so results are bit-identical on every processor.
"""

# numba's extension interface has no annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

import operator
from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from sim.engine.jit.simd_int import broadcast_scalar, shuffle_lanes
from sim.layout.dtypes import LANE_COUNT, Vector

_LANE_INDEX_TYPE = ir.IntType(32)
_LLVM_VECTOR_TYPE = ir.VectorType(ir.FloatType(), LANE_COUNT)


class VectorType(types.Type):
    pass


VECTOR_TYPE = VectorType("Vector")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector_type: VectorType) -> None:
        super().__init__(manager, vector_type, _LLVM_VECTOR_TYPE)


def _as_vector(context: Any, builder: Any, value_type: Any, value: Any) -> Any:
    """Return `value` as a vector, broadcasting it if it is a scalar."""
    if value_type == VECTOR_TYPE:
        return value
    return broadcast_scalar(
        builder, _LLVM_VECTOR_TYPE, context.cast(builder, value, value_type, types.float32)
    )


def _define_operator(operators: tuple[Any, Any], instruction: str) -> None:
    """Register `operators`, a binary operator and its in-place form, as the LLVM `instruction`."""

    def emit_ir(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        right = _as_vector(context, builder, signature.args[1], values[1])
        return getattr(builder, instruction)(values[0], right)

    for python_operator in operators:
        type_callable(python_operator)(
            lambda context: lambda left, right: VECTOR_TYPE if left == VECTOR_TYPE else None
        )
        lower_builtin(python_operator, VectorType, types.Any)(emit_ir)


_define_operator((operator.add, operator.iadd), "fadd")
_define_operator((operator.sub, operator.isub), "fsub")
_define_operator((operator.mul, operator.imul), "fmul")
_define_operator((operator.truediv, operator.itruediv), "fdiv")


@type_callable(operator.getitem)
def _infer_lane_type(context: Any) -> Any:
    return lambda vector, lane: types.float32 if vector == VECTOR_TYPE else None


@lower_builtin(operator.getitem, VectorType, types.Integer)
def _extract_lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_element(values[0], builder.and_(values[1], values[1].type(LANE_COUNT - 1)))


@intrinsic
def _fill_vector(typing_context: Any, scalar: Any) -> Any:
    return VECTOR_TYPE(scalar), lambda context, builder, _, values: _as_vector(
        context, builder, scalar, values[0]
    )


@intrinsic
def _replace_lane(typing_context: Any, vector: Any, lane: Any, scalar: Any) -> Any:
    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.insert_element(
            values[0], values[2], builder.and_(values[1], values[1].type(LANE_COUNT - 1))
        )

    return VECTOR_TYPE(VECTOR_TYPE, types.int64, types.float32), emit_ir


@intrinsic
def _select_positive(typing_context: Any, condition: Any, if_positive: Any, otherwise: Any) -> Any:
    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.select(
            builder.fcmp_ordered(">", values[0], _LLVM_VECTOR_TYPE(None)), values[1], values[2]
        )

    return VECTOR_TYPE(VECTOR_TYPE, VECTOR_TYPE, VECTOR_TYPE), emit_ir


@intrinsic
def _compute_sqrt(typing_context: Any, vector: Any) -> Any:
    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        function_type = ir.FunctionType(_LLVM_VECTOR_TYPE, [_LLVM_VECTOR_TYPE])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, function_type, f"llvm.sqrt.v{LANE_COUNT}f32"),
            values,
        )

    return VECTOR_TYPE(VECTOR_TYPE), emit_ir


@intrinsic
def _sum_lanes(typing_context: Any, vector: Any) -> Any:
    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        partial_sums = values[0]
        while (half := partial_sums.type.count // 2) > 0:
            partial_sums = builder.fadd(
                shuffle_lanes(builder, partial_sums, range(half)),
                shuffle_lanes(builder, partial_sums, range(half, 2 * half)),
            )
        return builder.extract_element(partial_sums, _LANE_INDEX_TYPE(0))

    return types.float32(VECTOR_TYPE), emit_ir


@intrinsic
def _sum_weighted_rows(typing_context: Any, rows: Any, start: Any, coefficients: Any) -> Any:
    """Return the sum of `rows[start + lane] * coefficients[lane]` over all lanes."""

    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        load_row = context.get_function(operator.getitem, VECTOR_TYPE(rows, types.int64))
        terms = [
            builder.fmul(
                load_row(builder, (values[0], builder.add(values[1], values[1].type(lane)))),
                shuffle_lanes(builder, values[2], [lane] * LANE_COUNT),
            )
            for lane in range(LANE_COUNT)
        ]
        sums = terms[:4]  # four accumulators, so that consecutive additions are independent
        for index, term in enumerate(terms[4:]):
            sums[index % 4] = builder.fadd(sums[index % 4], term)
        return builder.fadd(builder.fadd(*sums[:2]), builder.fadd(*sums[2:]))

    return VECTOR_TYPE(rows, types.int64, VECTOR_TYPE), emit_ir


fill_vector = cast(Callable[[float], Vector], _fill_vector)
replace_lane = cast(Callable[[Vector, int, float], Vector], _replace_lane)
select_positive = cast(Callable[[Vector, Vector, Vector], Vector], _select_positive)
compute_sqrt = cast(Callable[[Vector], Vector], _compute_sqrt)
sum_lanes = cast(Callable[[Vector], float], _sum_lanes)
sum_weighted_rows = cast(Callable[[Any, int, Vector], Vector], _sum_weighted_rows)  # rows[start + i] * v[i]
