"""numba types for the records and arrays of sim.layout, each represented by its address.

The memory is a numpy structured record. numba's built-in types for it create an array object at every index,
accept an index of -1, and provide no alias information. With these types a bounds check is one comparison,
and a write to one field does not force the other fields to be reloaded.
"""

# numba's extension interface has no annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

import operator
from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, cast, get_args, get_origin, get_type_hints

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

from sim.engine.jit.simd_float import VECTOR_TYPE
from sim.engine.jit.simd_int import BYTE_VECTOR_TYPE, WINDOW_TYPE, ByteVector, Window
from sim.layout.context import Choice, EngineContext, Mitigation, TrainingContext, Walk
from sim.layout.dtypes import Int8, Int32, Vector, build_dtype
from sim.layout.static_data import Bitboard, StaticData

_SCALAR_TYPES: dict[Any, Any] = {
    **{int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none},
    **{
        Int8: types.int8,
        Int32: types.int32,
        Vector: VECTOR_TYPE,
        ByteVector: BYTE_VECTOR_TYPE,
        Window: WINDOW_TYPE,
    },
}
_ATOMIC_FIELD = "EngineContext.cancelled"
# Records up to this size are copied field by field: a wide load after narrow stores stalls the processor.
_MAX_FIELDWISE_COPY_BYTES = 96


@cache
def _collect_record_names(annotation: Any, excluded: Any = None) -> set[str]:
    """Return the names of all record types nested in `annotation`, without descending into `excluded`."""
    if annotation in _SCALAR_TYPES or annotation is excluded:
        return set()
    if get_origin(annotation) is Annotated:
        return _collect_record_names(get_args(get_args(annotation)[0])[0], excluded)
    fields = get_type_hints(annotation, include_extras=True).values()
    return {annotation.__name__}.union(*(_collect_record_names(field, excluded) for field in fields))


def _is_static_field(field: str) -> bool:
    """Return whether `field`, given as "Record.name", is immutable in play and so need not be reloaded."""
    return field.partition(".")[0] in _collect_record_names(StaticData) - _collect_record_names(
        TrainingContext, StaticData
    )


class RecordType(types.Type):
    """numba type of a pointer to a record with the Protocol `layout`."""

    def __init__(self, layout: type) -> None:
        self.dtype = build_dtype(layout)
        self.fields = get_type_hints(layout, include_extras=True)
        super().__init__(layout.__name__)

    def get_offset(self, field: str) -> int:
        """Return the byte offset of `field`."""
        return int(self.dtype.fields[field][1])  # type: ignore[index]


class ArrayType(types.Type):
    """numba type of a pointer to a fixed-size inline array."""

    def __init__(self, annotation: Any) -> None:
        self.dtype = build_dtype(annotation)
        self.element = get_numba_type(get_args(get_args(annotation)[0])[0])
        self.stride = self.dtype.itemsize // self.dtype.shape[0]
        super().__init__(f"{self.element}[{self.dtype.shape[0]}]")


@cache
def get_numba_type(annotation: Any) -> Any:
    """Return the numba type of `annotation`: a scalar, a tuple, an array or a record Protocol."""
    if annotation in _SCALAR_TYPES:
        return _SCALAR_TYPES[annotation]
    if get_origin(annotation) is tuple:
        return types.BaseTuple.from_types([get_numba_type(element) for element in get_args(annotation)])
    return ArrayType(annotation) if get_origin(annotation) is Annotated else RecordType(annotation)


register_model(RecordType)(models.OpaqueModel)
register_model(ArrayType)(models.OpaqueModel)


def _get_field_type(record: RecordType, field: str) -> Any:
    return get_numba_type(record.fields[field])


@infer_getattr
class _FieldTemplate(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, field: str) -> Any:  # type: ignore[override]
        return _get_field_type(record, field) if field in record.fields else None


def _set_alias_metadata(builder: Any, access: Any, field: str) -> Any:
    """Attach type-based alias analysis (TBAA) metadata to `access`, with a distinct type per `field`."""
    module, zero = builder.module, cgutils.intp_t(0)
    type_node = module.add_metadata([field, module.add_metadata(["table"]), zero])
    access.set_metadata("tbaa", module.add_metadata([type_node, type_node, zero]))
    return access


def _get_alignment(value_type: Any) -> int | None:
    """Return the alignment in bytes, or None for the default. numpy aligns a `Vector` like one float."""
    return 4 if value_type == VECTOR_TYPE else None


def _emit_load(context: Any, builder: Any, address: Any, value_type: Any, field: str) -> Any:
    """Emit a load from `address`. A record or an array evaluates to the address itself."""
    if isinstance(value_type, RecordType | ArrayType):
        return address
    model = context.data_model_manager[value_type]
    pointer = builder.bitcast(address, model.get_data_type().as_pointer())
    if field == _ATOMIC_FIELD:
        return model.from_data(builder, builder.load_atomic(pointer, "monotonic", 1))
    access = _set_alias_metadata(builder, builder.load(pointer, align=_get_alignment(value_type)), field)
    if _is_static_field(field):
        access.set_metadata("invariant.load", builder.module.add_metadata([]))
    return model.from_data(builder, access)


def _emit_field_copies(
    context: Any, builder: Any, record: RecordType, fields: Iterable[str], source: Any, destination: Any
) -> None:
    """Emit a copy of `fields` of `record` from the address `source` to the address `destination`."""
    for name in fields:
        field_type, offset = _get_field_type(record, name), record.get_offset(name)
        label = f"{record.name}.{name}"
        value = _emit_load(context, builder, add_byte_offset(builder, source, offset), field_type, label)
        _emit_store(context, builder, add_byte_offset(builder, destination, offset), field_type, label, value)


def _emit_store(context: Any, builder: Any, address: Any, value_type: Any, field: str, value: Any) -> None:
    """Emit a store of `value` to `address`. A record or an array is copied."""
    if isinstance(value_type, RecordType) and value_type.dtype.itemsize <= _MAX_FIELDWISE_COPY_BYTES:
        _emit_field_copies(context, builder, value_type, value_type.fields, value, address)
        return
    if isinstance(value_type, RecordType | ArrayType):
        cgutils.raw_memmove(builder, address, value, cgutils.intp_t(value_type.dtype.itemsize), 1)
        return
    assert not _is_static_field(field), f"{field} is content, which play must not change"
    data = context.data_model_manager[value_type].as_data(builder, value)
    _set_alias_metadata(
        builder,
        builder.store(data, builder.bitcast(address, data.type.as_pointer()), _get_alignment(value_type)),
        field,
    )


def add_byte_offset(builder: Any, address: Any, offset: Any) -> Any:
    """Emit `address` plus `offset` bytes, where `offset` is a Python or an LLVM integer."""
    return builder.gep(
        address, [cgutils.intp_t(offset) if isinstance(offset, int) else offset], inbounds=True
    )


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: RecordType, address: Any, field: str) -> Any:
    address = add_byte_offset(builder, address, record.get_offset(field))
    return _emit_load(context, builder, address, _get_field_type(record, field), f"{record.name}.{field}")


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, field: str) -> None:
    record, source_type = signature.args
    value_type = _get_field_type(record, field)
    value = context.cast(builder, values[1], source_type, value_type)
    _emit_store(
        context,
        builder,
        add_byte_offset(builder, values[0], record.get_offset(field)),
        value_type,
        f"{record.name}.{field}",
        value,
    )


def _get_element_address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Emit the address of an array element, raising IndexError for a negative or too large index."""
    array = signature.args[0]
    index = context.cast(builder, values[1], signature.args[1], types.int64)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, index.type(array.dtype.shape[0]))):
        context.call_conv.return_user_exc(builder, IndexError, ("the engine indexed past an array",))
    return add_byte_offset(builder, values[0], builder.mul(index, ir.Constant(index.type, array.stride)))


@type_callable(operator.getitem)
def _infer_getitem_type(context: Any) -> Any:
    return lambda array, index: array.element if isinstance(array, ArrayType) else None


@type_callable(operator.setitem)
def _infer_setitem_type(context: Any) -> Any:
    return lambda array, index, value: types.none if isinstance(array, ArrayType) else None


@type_callable(len)
def _infer_len_type(context: Any) -> Any:
    return lambda array: types.int64 if isinstance(array, ArrayType) else None


@lower_builtin(operator.getitem, ArrayType, types.Any)
def _get_element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = signature.args[0]
    return _emit_load(
        context, builder, _get_element_address(context, builder, signature, values), array.element, array.name
    )


@lower_builtin(operator.setitem, ArrayType, types.Any, types.Any)
def _set_element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = signature.args[0]
    value = context.cast(builder, values[2], signature.args[2], array.element)
    _emit_store(
        context,
        builder,
        _get_element_address(context, builder, signature, values),
        array.element,
        array.name,
        value,
    )
    return context.get_dummy_value()


@lower_builtin(len, ArrayType)
def _get_length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return cgutils.intp_t(signature.args[0].dtype.shape[0])


def _make_allocator(layout: Any) -> Any:
    """Return an engine function that allocates a zeroed `layout` record or array on its caller's stack.

    The record is valid until the caller returns, so the caller may pass it on but must not return it.
    """
    record_type = get_numba_type(layout)
    storage_type = ir.ArrayType(cgutils.intp_t, -(-record_type.dtype.itemsize // 8))

    def emit_ir(context: Any, builder: Any, *_: Any) -> Any:
        with builder.goto_entry_block():
            storage = builder.alloca(storage_type)
        builder.store(storage_type(None), storage)
        return builder.bitcast(storage, cgutils.voidptr_t)

    def allocate_record(typing_context: Any) -> Any:
        return record_type(), emit_ir

    return intrinsic(allocate_record)


allocate_bitboard: Callable[[], Bitboard] = _make_allocator(Bitboard)
allocate_walk: Callable[[], Walk] = _make_allocator(Walk)
allocate_choice: Callable[[], Choice] = _make_allocator(Choice)
allocate_mitigation: Callable[[], Mitigation] = _make_allocator(Mitigation)


@intrinsic
def _copy_scalar_fields(typing_context: Any, source: Any, destination: Any) -> Any:
    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        fields = [name for name in source.fields if not isinstance(_get_field_type(source, name), ArrayType)]
        _emit_field_copies(context, builder, source, fields, *values)
        return context.get_dummy_value()

    return (types.none(source, destination), emit_ir) if source == destination else None


# Copies every field of a record, from the first argument to the second, except its arrays.
copy_scalar_fields = cast(Callable[[Any, Any], None], _copy_scalar_fields)


@intrinsic
def _as_context(typing_context: Any, memory: Any) -> Any:
    def emit_ir(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return context.make_array(memory)(context, builder, values[0]).data

    return get_numba_type(EngineContext)(memory), emit_ir


@intrinsic
def _as_training_context(typing_context: Any, ctx_type: Any) -> Any:
    return get_numba_type(TrainingContext)(ctx_type), lambda context, builder, _, values: values[0]


# Valid only while training or reviewing: other contexts do not have the trailing memory.
as_training_context = cast(Callable[[EngineContext], TrainingContext], _as_training_context)
as_context = cast(Callable[[Any], EngineContext], _as_context)  # reinterprets a byte array
