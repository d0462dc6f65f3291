"""Sets stored as integer bitmasks: `for foe in iter_creatures(ctx, mask)`, `for aura in iter_bits(auras)`."""

# numba's extension interface has no annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

from collections.abc import Callable, Iterator
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.types.common import SimpleIteratorType
from numba.extending import intrinsic, lower_builtin, models, register_model

from sim.engine.jit.decorators import jit
from sim.engine.jit.records import RecordType, add_byte_offset, get_numba_type
from sim.layout.context import EngineContext
from sim.layout.state import BattleState, Creature

_ZERO_IS_UNDEFINED = ir.Constant(ir.IntType(1), 1)


class _BitIteratorType(SimpleIteratorType):
    """numba type of an iterator over the indices of the set bits, or over the records at those indices."""

    def __init__(self, element_type: Any) -> None:
        super().__init__(f"members({element_type})", element_type)


@register_model(_BitIteratorType)
class _BitIteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator_type: _BitIteratorType) -> None:
        fields = [("rest", types.EphemeralPointer(types.int64)), ("records", types.voidptr)]
        super().__init__(manager, iterator_type, fields)


def _build_iterator(
    context: Any, builder: Any, iterator_type: _BitIteratorType, bits: Any, records: Any = None
) -> Any:
    """Emit an iterator over `bits`. `records` is the address of the array to index, if any."""
    iterator = context.make_helper(builder, iterator_type)
    iterator.rest = cgutils.alloca_once_value(builder, bits)
    if records is not None:
        iterator.records = records
    return iterator._getvalue()


@lower_builtin("iternext", _BitIteratorType)
@iternext_impl(RefType.UNTRACKED)
def _lower_iternext(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    """Emit code that yields the lowest set bit and clears it."""
    element_type = signature.args[0].yield_type
    iterator = context.make_helper(builder, signature.args[0], arguments[0])
    remaining_bits = builder.load(iterator.rest)
    has_next = builder.icmp_signed("!=", remaining_bits, remaining_bits.type(0))
    result.set_valid(has_next)
    with builder.if_then(has_next):
        builder.store(
            builder.and_(remaining_bits, builder.sub(remaining_bits, remaining_bits.type(1))), iterator.rest
        )
        element = builder.cttz(remaining_bits, _ZERO_IS_UNDEFINED)
        if isinstance(element_type, RecordType):
            element = add_byte_offset(
                builder, iterator.records, builder.mul(element, element.type(element_type.dtype.itemsize))
            )
        result.yield_(element)


@intrinsic
def _iter_bits(typing_context: Any, bits: Any) -> Any:
    iterator_type = _BitIteratorType(types.int64)
    return iterator_type(types.int64), lambda context, builder, _, values: _build_iterator(
        context, builder, iterator_type, values[0]
    )


@intrinsic
def _iter_creatures(typing_context: Any, ctx_type: Any, bits: Any) -> Any:
    iterator_type = _BitIteratorType(get_numba_type(Creature))
    offset = ctx_type.get_offset("battle_state") + get_numba_type(BattleState).get_offset("creatures")

    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        # A bit index is below 64, so it needs no bounds check against the creature array.
        creatures = add_byte_offset(builder, values[0], offset)
        return _build_iterator(context, builder, iterator_type, values[1], creatures)

    return iterator_type(ctx_type, types.int64), emit_ir


@intrinsic
def _count_bits(typing_context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, values: builder.ctpop(values[0])


iter_bits = cast(Callable[[int], Iterator[int]], _iter_bits)
iter_creatures = cast(Callable[[EngineContext, int], Iterator[Creature]], _iter_creatures)
count_bits = cast(Callable[[int], int], _count_bits)


@jit
def has_bit(bits: int, index: int) -> bool:
    return bits >> index & 1 != 0


@jit
def find_first_bit(bits: int) -> int:
    """Return the index of the lowest set bit of `bits`, or -1 if `bits` is 0."""
    for index in iter_bits(bits):
        return index
    return -1
