"""SIMD vectors of small integers.

A scalar right operand is broadcast to every lane. A comparison returns the bitmask of the true lanes.
"""

# numba's extension interface has no annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

import operator
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Protocol, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from sim import limits
from sim.layout.dtypes import Array, Int8
from sim.layout.static_data import Bitboard

INT8_MAX = 127
WINDOW_SIZE = 16

_LANE_INDEX_TYPE = ir.IntType(32)


class IntVector(Protocol):
    """Static type of an integer SIMD vector, for mypy."""

    def __add__(self, other: IntVector | int) -> IntVector: ...
    def __sub__(self, other: IntVector | int) -> IntVector: ...
    def __and__(self, other: IntVector | int) -> IntVector: ...
    def __or__(self, other: IntVector | int) -> IntVector: ...
    def __xor__(self, other: IntVector | int) -> IntVector: ...
    def __lshift__(self, other: IntVector | int) -> IntVector: ...
    def __rshift__(self, other: IntVector | int) -> IntVector: ...
    def __le__(self, other: IntVector | int) -> int: ...
    def __gt__(self, other: int) -> int: ...
    def __getitem__(self, lane: int) -> int: ...


class IntVectorType(types.Type):
    """numba type of a vector of `count` integers of `bits` bits each."""

    def __init__(self, count: int, bits: int) -> None:
        self.vector = ir.VectorType(ir.IntType(bits), count)
        super().__init__(f"Lanes({count} of {bits} bits)")


BYTE_VECTOR_TYPE, WINDOW_TYPE = IntVectorType(limits.CREATURES, 8), IntVectorType(WINDOW_SIZE, WINDOW_SIZE)
ByteVector = Annotated[IntVector, "one for each creature"]
Window = Annotated[IntVector, "the rows of a square of cells, or a number for each of them"]


@register_model(IntVectorType)
class _IntVectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector_type: IntVectorType) -> None:
        super().__init__(manager, vector_type, vector_type.vector)


def shuffle_lanes(builder: Any, vector: Any, lanes: Sequence[int]) -> Any:
    """Emit a vector of the given `lanes` of `vector`. An index equal to the vector's length selects 0."""
    order = ir.VectorType(_LANE_INDEX_TYPE, len(lanes))(list(lanes))
    return builder.shuffle_vector(vector, vector.type(None), order)


def broadcast_scalar(builder: Any, vector_type: Any, scalar: Any) -> Any:
    """Emit a vector of `vector_type` with `scalar` in every lane."""
    return shuffle_lanes(
        builder,
        builder.insert_element(vector_type(None), scalar, _LANE_INDEX_TYPE(0)),
        [0] * vector_type.count,
    )


def _coerce_operands(builder: Any, values: Any) -> tuple[Any, Any]:
    """Return both operands as vectors, broadcasting a scalar right operand."""
    left, right = values
    if right.type != left.type:
        right = broadcast_scalar(builder, left.type, builder.trunc(right, left.type.element))
    return left, right


def _define_operator(function: Any, emit: Callable[[Any, Any, Any], Any], result_type: Any = None) -> None:
    """Register the binary operator `function` for integer vectors.

    `result_type` defaults to the left type.
    """
    type_callable(function)(
        lambda context: lambda left, right: (result_type or left) if isinstance(left, IntVectorType) else None
    )
    lower_builtin(function, IntVectorType, types.Any)(
        lambda context, builder, _, values: emit(builder, *_coerce_operands(builder, values))
    )


def _make_comparison(comparison: str) -> Callable[[Any, Any, Any], Any]:
    """Return an IR emitter for the signed `comparison`, whose result is the bitmask of the true lanes."""

    def emit_ir(builder: Any, left: Any, right: Any) -> Any:
        bits = builder.bitcast(builder.icmp_signed(comparison, left, right), ir.IntType(left.type.count))
        return builder.zext(bits, cgutils.intp_t)

    return emit_ir


_define_operator(operator.add, ir.IRBuilder.add)
_define_operator(operator.sub, ir.IRBuilder.sub)
_define_operator(operator.and_, ir.IRBuilder.and_)
_define_operator(operator.or_, ir.IRBuilder.or_)
_define_operator(operator.xor, ir.IRBuilder.xor)
_define_operator(operator.lshift, ir.IRBuilder.shl)
_define_operator(operator.rshift, ir.IRBuilder.lshr)
_define_operator(operator.le, _make_comparison("<="), types.int64)
_define_operator(operator.gt, _make_comparison(">"), types.int64)


@type_callable(operator.getitem)
def _infer_lane_type(context: Any) -> Any:
    return lambda lanes, lane: types.int64 if isinstance(lanes, IntVectorType) else None


@lower_builtin(operator.getitem, IntVectorType, types.Integer)
def _extract_lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.sext(builder.extract_element(*values), cgutils.intp_t)


def _make_select(comparison: str) -> Callable[[IntVector, IntVector | int], IntVector]:
    """Return an intrinsic that selects per lane: the left operand if `comparison`, else the right."""

    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        left, right = _coerce_operands(builder, values)
        return builder.select(builder.icmp_signed(comparison, left, right), left, right)

    def select_lanes(typing_context: Any, left: Any, right: Any) -> Any:
        return left(left, right), emit_ir

    return cast(Callable[[IntVector, IntVector | int], IntVector], intrinsic(select_lanes))


def _make_row_shuffle(order: Sequence[int]) -> Callable[[Window], Window]:
    """Return an intrinsic that reorders a window's rows by `order`."""

    def shuffle_rows(typing_context: Any, rows: Any) -> Any:
        return rows(rows), lambda context, builder, _, values: shuffle_lanes(builder, values[0], order)

    return cast(Callable[[Window], Window], intrinsic(shuffle_rows))


@intrinsic
def _reduce_min(typing_context: Any, lanes: Any, lane_mask: Any) -> Any:
    """Return the unsigned minimum of the `lanes` in `lane_mask`, or `INT8_MAX` if it is empty."""

    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        vector_type = BYTE_VECTOR_TYPE.vector
        mask_vector = builder.bitcast(values[1], ir.VectorType(ir.IntType(1), vector_type.count))
        reduce = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(vector_type.element, [vector_type]),
            f"llvm.vector.reduce.umin.v{vector_type.count}i8",
        )
        minimum = builder.call(
            reduce, [builder.select(mask_vector, values[0], vector_type([INT8_MAX] * vector_type.count))]
        )
        return builder.zext(minimum, cgutils.intp_t)

    return types.int64(BYTE_VECTOR_TYPE, types.int64), emit_ir


@intrinsic
def _load_bytes(typing_context: Any, array: Any) -> Any:
    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(builder.bitcast(values[0], BYTE_VECTOR_TYPE.vector.as_pointer()), align=1)

    return BYTE_VECTOR_TYPE(array), emit_ir


@intrinsic
def _load_window(typing_context: Any, rows: Any, left: Any, top: Any) -> Any:
    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        vector_type = ir.VectorType(cgutils.intp_t, WINDOW_SIZE)
        top_row_address = builder.gep(builder.bitcast(values[0], cgutils.intp_t.as_pointer()), [values[2]])
        full_rows = builder.load(builder.bitcast(top_row_address, vector_type.as_pointer()), align=8)
        return builder.trunc(
            builder.lshr(full_rows, broadcast_scalar(builder, vector_type, values[1])), WINDOW_TYPE.vector
        )

    return WINDOW_TYPE(rows, types.int64, types.int64), emit_ir


@intrinsic
def _make_row_indices(typing_context: Any) -> Any:
    return WINDOW_TYPE(), lambda *_: WINDOW_TYPE.vector(list(range(WINDOW_SIZE)))


lane_min, lane_max = _make_select("<"), _make_select(">")
reduce_min = cast(Callable[[ByteVector, int], int], _reduce_min)  # over masked, non-negative lanes
load_bytes = cast(Callable[[Array[Int8]], ByteVector], _load_bytes)
load_window = cast(Callable[[Bitboard, int, int], Window], _load_window)  # no bounds check
make_row_indices = cast(Callable[[], Window], _make_row_indices)
shift_rows_down, shift_rows_up = (
    _make_row_shuffle([WINDOW_SIZE, *range(WINDOW_SIZE - 1)]),
    _make_row_shuffle(range(1, WINDOW_SIZE + 1)),
)
