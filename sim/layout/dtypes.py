"""Derivation of numpy dtypes from record Protocols.

Each record is declared once: mypy checks field accesses against it, and numpy takes its memory layout.
"""

from functools import cache
from typing import Annotated, Any, Protocol, get_args, get_origin, get_type_hints

import numpy as np


class Array[T](Protocol):
    """A fixed-size inline array: `Annotated[Array[int], 64]` declares 64 integers inside the record."""

    def __getitem__(self, index: int) -> T: ...
    def __setitem__(self, index: int, value: T) -> None: ...
    def __len__(self) -> int: ...


LANE_COUNT = 32


class Vector(Protocol):
    """A SIMD vector of `LANE_COUNT` 32-bit floats with element-wise arithmetic."""

    def __add__(self, other: Vector) -> Vector: ...
    def __sub__(self, other: Vector) -> Vector: ...
    def __mul__(self, other: Vector | float) -> Vector: ...
    def __truediv__(self, other: Vector) -> Vector: ...
    def __getitem__(self, lane: int) -> float: ...


Int8 = Annotated[int, "8 bits"]
Int32 = Annotated[int, "32 bits"]

# Game values are 64 bits wide, so that no sum of values within the limits overflows.
_SCALAR_DTYPES: dict[Any, np.dtype[Any]] = {
    int: np.dtype(np.int64),
    float: np.dtype(np.float64),
    bool: np.dtype(np.bool_),
    Int8: np.dtype(np.int8),
    Int32: np.dtype(np.int32),
    Vector: np.dtype((np.float32, (LANE_COUNT,))),
}


@cache
def build_dtype(annotation: Any) -> np.dtype[Any]:
    """Return the aligned numpy dtype of `annotation`, which is a scalar, an array or a record Protocol."""
    if annotation in _SCALAR_DTYPES:
        return _SCALAR_DTYPES[annotation]
    if get_origin(annotation) is Annotated:
        array, size = get_args(annotation)
        return np.dtype((build_dtype(get_args(array)[0]), (size,)))
    fields = get_type_hints(annotation, include_extras=True)
    return np.dtype([(name, build_dtype(field)) for name, field in fields.items()], align=True)
