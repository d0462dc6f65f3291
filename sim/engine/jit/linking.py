"""Whole-program optimization of the engine.

By default numba links each function with its callees, optimizes the result and generates machine code, so
compile time grows with call depth. Here an internal function is only lowered to LLVM IR, and the entry point
links and optimizes them all once. This depends on numba's internals, so pyproject.toml allows only the
tested versions.
"""

# numba's extension interface has no annotations.
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

from typing import Any

from llvmlite import binding
from numba.core import codegen, compiler

from sim.engine.jit.calling_convention import install_calling_convention


class _NullCodegen:
    """Codegen stub for a library that generates no machine code."""

    def set_env(self, name: str, environment: Any) -> None:
        """Do nothing: there is no address to store `environment` at, and no Python objects are used."""


class _InternalLibrary(codegen.JITCodeLibrary):
    """Code library of an internal function: unoptimized IR with the LLVM attributes in `attribute`."""

    codegen: Any = _NullCodegen()

    attribute = ""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            for attribute_name in () if function.is_declaration else self.attribute.split():
                function.add_function_attribute(attribute_name)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _EntryLibrary(codegen.JITCodeLibrary):
    """Code library of the entry point, which links and optimizes all internal functions."""

    def finalize(self) -> None:
        """Link each transitive callee library once, callers first, and then finalize."""
        # Callers are linked before their callees, because the linker drops a function that is not yet
        # referenced.
        callees_first: dict[Any, None] = {}

        def visit_library(library: Any) -> None:
            if library not in callees_first:
                for callee in library._linking_libraries if isinstance(library, _InternalLibrary) else ():
                    visit_library(callee)
                callees_first[library] = None

        for library in self._linking_libraries:
            visit_library(library)
        self._linking_libraries = list(reversed(callees_first))
        super().finalize()

    def _optimize_final_module(self) -> None:
        # Internal linkage lets LLVM inline a function into its only caller and remove unused arguments.
        for function in self._final_module.functions:
            if function.linkage == binding.Linkage.linkonce_odr:
                function.linkage = binding.Linkage.internal
        # Loops run over a few rows or creatures, so vectorizing or unrolling them costs more than it saves.
        tuning = binding.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_vectorization = tuning.loop_unrolling = tuning.slp_vectorization = False
        builder = binding.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


def make_pipeline(is_entry_point: bool, attribute: str = "") -> Any:
    """Return the numba compiler class for the entry point or for an internal function.

    `attribute` lists the LLVM function attributes that control inlining, separated by spaces.
    """

    class Pipeline(compiler.Compiler):
        def compile_extra(self, function: Any) -> Any:
            library: Any = (_EntryLibrary if is_entry_point else _InternalLibrary)(
                self.state.targetctx.codegen(), function.__qualname__
            )
            library.attribute = attribute
            library.enable_object_caching()
            self.state.library = library
            install_calling_convention(self.state.targetctx, function, is_internal=not is_entry_point)
            return super().compile_extra(function)

    return Pipeline
