"""Encoding of any event type as a type index and a fixed-length tuple of integers."""

# numba's extension interface has no annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, cast

from numba.core import cgutils, types
from numba.extending import intrinsic

from sim.engine.jit.records import get_numba_type
from sim.layout.context import EngineContext
from sim.layout.events import EVENT_TYPES, MAX_EVENT_VALUES

if TYPE_CHECKING:
    EventValues = tuple[int, ...]
else:
    EventValues = tuple[(int,) * MAX_EVENT_VALUES]


def _flatten_to_ints(context: Any, builder: Any, value_type: Any, value: Any) -> Iterator[Any]:
    """Yield the scalars of `value`, a possibly nested tuple, as 64-bit LLVM integers."""
    if isinstance(value_type, types.BaseTuple):
        for element_type, element in zip(
            cast(Any, value_type), cgutils.unpack_tuple(builder, value), strict=True
        ):
            yield from _flatten_to_ints(context, builder, element_type, element)
    else:
        yield context.cast(builder, value, value_type, types.int64)


def make_event_writer(
    write: Callable[[EngineContext, int, EventValues], None],
) -> Callable[[EngineContext, tuple[Any, ...]], None]:
    """Return an intrinsic `(ctx, event)` that encodes the event and calls `write(ctx, type_index, values)`.

    It is needed because an engine function has one signature, while each event class is a distinct type.
    """

    @intrinsic
    def write_event(typing_context: Any, ctx_type: Any, event: Any) -> Any:
        """Emit a call of `write` with the type index and the zero-padded integer fields of `event`."""
        callee, values_type = typing_context.resolve_value_type(write), get_numba_type(EventValues)
        signature = callee.get_call_type(typing_context, (ctx_type, types.int64, values_type), {})

        def emit_ir(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            numbers = list(_flatten_to_ints(context, builder, event, arguments[1]))
            assert len(numbers) <= MAX_EVENT_VALUES, f"{event} needs a larger MAX_EVENT_VALUES"
            padded = context.make_tuple(
                builder, values_type, numbers + [cgutils.intp_t(0)] * (MAX_EVENT_VALUES - len(numbers))
            )
            type_index = cgutils.intp_t(EVENT_TYPES.index(event.instance_class))
            return context.get_function(callee, signature)(builder, (arguments[0], type_index, padded))

        return types.none(ctx_type, event), emit_ir

    return cast(Callable[[EngineContext, tuple[Any, ...]], None], write_event)
