"""Calling convention between engine functions: the result and the exception are returned in registers.

numba's default returns both through memory, and zeroes that memory for every call site, which costs a
tenth of a battle's run time. The entry point and numba's own functions use the default convention.
"""

# numba's extension interface has no annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

from typing import Any

from llvmlite import ir
from numba.core import callconv, cgutils, cpu

_internal_functions: set[tuple[str, str]] = set()  # (module, qualified name) of the functions using it


def _is_internal(function: Any) -> bool:
    """Return whether the LLVM `function` uses this convention, which its struct return type indicates."""
    return isinstance(function.function_type.return_type, ir.LiteralStructType)


class _ExitBlock:
    """A function's single return block.

    When inlining, LLVM splits one returned struct but not a phi of them.
    """

    def __init__(self, builder: Any) -> None:
        return_struct = builder.function.function_type.return_type(ir.Undefined)
        slots = [builder.alloca(field_type) for field_type in return_struct.type.elements]
        self.code, self.exception, self.result = slots
        self.block = builder.append_basic_block("exit")
        with builder.goto_block(self.block):
            for index, slot in enumerate(slots):
                return_struct = builder.insert_value(return_struct, builder.load(slot), index)
            builder.ret(return_struct)


class _RegisterCallConv(callconv.CPUCallConv):
    """Calling convention that returns a struct of numba's status code, the exception and the result."""

    def declare(self, module: Any, descriptor: Any) -> Any:
        """Declare the function of numba's `descriptor` in `module`, with a struct return type."""
        result = self.context.data_model_manager[descriptor.restype].get_return_type()
        return_struct = ir.LiteralStructType([callconv.errcode_t, callconv.excinfo_ptr_t, result])
        function_type = ir.FunctionType(
            return_struct, self._get_arg_packer(descriptor.argtypes).argument_types
        )
        return cgutils.get_or_insert_function(module, function_type, descriptor.mangled_name)

    def init_call_helper(self, builder: Any) -> Any:
        if _is_internal(builder.function):
            builder.function.exit = _ExitBlock(builder)
        return super().init_call_helper(builder)

    def get_arguments(self, func: Any) -> Any:
        return func.args if _is_internal(func) else super().get_arguments(func)

    def _get_return_argument(self, func: Any) -> Any:
        return func.exit.result if hasattr(func, "exit") else super()._get_return_argument(func)

    def _get_excinfo_argument(self, func: Any) -> Any:
        return func.exit.exception if hasattr(func, "exit") else super()._get_excinfo_argument(func)

    def _return_errcode_raw(self, builder: Any, code: Any) -> None:
        if _is_internal(builder.function):
            builder.store(code, builder.function.exit.code)
            builder.branch(builder.function.exit.block)
        else:
            super()._return_errcode_raw(builder, code)

    def call_function(
        self, builder: Any, callee: Any, resty: Any, argtys: Any, args: Any, attrs: Any = None
    ) -> Any:
        if not _is_internal(callee):
            return super().call_function(builder, callee, resty, argtys, args, attrs)
        return_struct = builder.call(callee, self._get_arg_packer(argtys).as_arguments(builder, args))
        code, exception, result = (builder.extract_value(return_struct, index) for index in range(3))
        status = self._get_return_status(builder, code, exception)
        return status, self.context.get_returned_value(builder, resty, result)


class _TargetContext(cpu.CPUContext):
    """A numba target context that uses `_RegisterCallConv`."""

    @property
    def call_conv(self) -> Any:
        return _RegisterCallConv(self)

    def declare_function(self, module: Any, fndesc: Any) -> Any:
        if (fndesc.modname, fndesc.qualname) in _internal_functions:
            return self.call_conv.declare(module, fndesc)
        return super().declare_function(module, fndesc)


def install_calling_convention(context: Any, function: Any, is_internal: bool) -> None:
    """Prepare `context`, which numba copies for each function, to compile `function`.

    `is_internal` is false only for the entry point, which retains numba's convention.
    """
    context.__class__ = _TargetContext
    if is_internal:
        _internal_functions.add((function.__module__, function.__qualname__))
