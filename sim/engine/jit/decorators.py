"""Decorators for engine functions. Each function is compiled once, for the types in its annotations."""

from collections.abc import Callable
from typing import Any, cast, get_type_hints

import numba
from numba.core.registry import CPUDispatcher

from sim.engine.jit.linking import make_pipeline
from sim.engine.jit.records import get_numba_type

# Reference counting is off because nothing is allocated. Division by zero is checked by the engine itself.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "boundscheck": True,
    "error_model": "numpy",
}
_INTERNAL_OPTIONS = {"nopython": True, "no_cpython_wrapper": True, **_OPTIONS}
_ENTRY_OPTIONS = {"nogil": True, "pipeline_class": make_pipeline(is_entry_point=True), **_OPTIONS}


class JitFunction(CPUDispatcher):
    """A dispatcher with exactly one signature.

    By default numba recompiles for each literal or enum argument.
    """

    def get_call_template(self, args: Any, kws: Any) -> Any:
        if not self.overloads:
            *arguments, result = map(
                get_numba_type, get_type_hints(self.py_func, include_extras=True).values()
            )
            self.compile(result(*arguments))
            self.disable_compile()
        return super().get_call_template(args, kws)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        raise TypeError("an engine function has no Python wrapper; go through sim.engine.entry")


def _make_jit_function[F: Callable[..., Any]](function: F, llvm_attributes: str) -> F:
    """Wrap `function` in a `JitFunction` with the space-separated `llvm_attributes`."""
    return cast(
        F,
        JitFunction(
            function,
            targetoptions=dict(_INTERNAL_OPTIONS),
            pipeline_class=make_pipeline(False, llvm_attributes),
        ),
    )


def make_entry_point(function: Callable[..., None]) -> Any:
    """Return an uncompiled dispatcher for `function`, the only engine function that Python can call."""
    return numba.njit(**_ENTRY_OPTIONS)(function)


def jit[F: Callable[..., Any]](function: F) -> F:
    """Declare an engine function, leaving inlining to the optimizer."""
    return _make_jit_function(function, "")


def jit_inline[F: Callable[..., Any]](function: F) -> F:
    """Declare an engine function that is always inlined, for hot paths where call overhead matters."""
    return _make_jit_function(function, "alwaysinline")


def jit_noinline[F: Callable[..., Any]](function: F) -> F:
    """Declare an engine function that is never inlined, because it would slow its caller's common path."""
    return _make_jit_function(function, "noinline")


def jit_cold[F: Callable[..., Any]](function: F) -> F:
    """Declare a rarely called engine function.

    It is never inlined, and branches to it are marked unlikely.
    """
    return _make_jit_function(function, "noinline cold")
