"""Argument validation for the public API, done before any battle is simulated.

The `name` parameter of each validator is the label of the argument in error messages. Every validator
raises `InputError` for an invalid value.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Integral, Real
from pathlib import Path
from typing import Any, cast

import numpy as np

from sim import limits
from sim.content.overrides.syntax import parse_axis
from sim.errors import InputError, suggest_close_match
from sim.i18n.message import Message

Axes = dict[str, tuple[Any, ...]]


def validate_int(name: str, value: Any, minimum: int, maximum: int) -> int:
    """Return `value` as an int in [`minimum`, `maximum`]. Integral floats are accepted; bools are not."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not minimum <= int(value) <= maximum:
        raise InputError(t"{name} must be a whole number from {minimum:,} to {maximum:,}, not {value!r}.")
    return int(value)


def validate_seed(value: Any) -> int:
    """Return `value` as a non-negative int that fits the engine's signed 64-bit seed."""
    return validate_int(Message(t"The seed"), value, 0, 2**63 - 1)


def validate_float(name: str, value: Any) -> float:
    """Return `value` as a finite float. Bools are rejected."""
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise InputError(t"{name} must be a number, not {value!r}.")
    return float(value)


def validate_target(metric: str, value: Any, *, is_proportion: bool) -> float:
    """Return the target `value` of `metric` as a float, which must be in [0, 1] if `is_proportion`."""
    if not 0 <= validate_float(Message(t"The target"), value) <= 1 and is_proportion:
        raise InputError(
            t"A target for '{metric}' must be a proportion from 0 to 1, not {value}. Write 85% as 0.85."
        )
    return float(value)


def validate_positive_training_budget(value: Any) -> float:
    if not validate_float(Message(t"The training budget"), value) > 0:
        raise InputError(t"The training budget must be above 0, not {value!r}.")
    validate_training_budget(value)
    return cast(float, value)


def validate_training_budget(value: Any) -> float:
    """Return the training budget, in millions of simulated actions. 0 disables training."""
    if not 0 <= validate_float(Message(t"The training budget"), value) <= limits.TRAINING:
        raise InputError(t"The training budget must be from 0 to {limits.TRAINING:,}, not {value!r}.")
    return float(value)


def validate_target_error(value: Any) -> float | None:
    """Return the requested half-width of the win rate's confidence interval, in (0, 0.5), or None."""
    if value is not None and not 0 < validate_float(Message(t"The target error"), value) < 0.5:
        raise InputError(t"The target error must be above 0 and below 0.5, not {value!r}. 0.01 is ±1 point.")
    return None if value is None else float(value)


def validate_choice(name: str, value: Any, allowed_values: Iterable[str]) -> str:
    """Return `value` as a string, which must be in `allowed_values`."""
    choices = list(allowed_values)
    if value not in choices:
        hint = suggest_close_match(str(value), choices) or Message(t" Choose from: {', '.join(choices)}.")
        raise InputError(t"Unknown {name} '{value}'.{hint}")
    return str(value)


def validate_suffix(path: str | Path, suffixes: Sequence[str]) -> str:
    """Return the lower-cased suffix of `path`, which must be in `suffixes`."""
    suffix = Path(path).suffix.lower()
    if suffix not in suffixes:
        raise InputError(t"{path}: unknown output format. End the file name in {', '.join(suffixes)}.")
    return suffix


def parse_value_list(name: str, values: Any) -> tuple[Any, ...]:
    """Return one or more distinct values from an iterable or from text such as "3..12" or "a,b".

    A set is sorted first, so that the result is deterministic.
    """
    if isinstance(values, str):
        values = parse_axis(f"{name}={values}")[1]
    if not isinstance(values, Iterable) or isinstance(values, Mapping):
        raise InputError(t"{name}: give a list of values, such as [{values!r}].")
    if isinstance(values, set | frozenset):
        values = sorted(values, key=lambda value: (isinstance(value, str), value))
    parsed_values = tuple(_to_builtins(name, value) for value in islice(values, limits.SWEEP_CELLS + 1))
    if not parsed_values:
        raise InputError(t"{name}: there are no values to try. Give at least one.")
    if len(parsed_values) > limits.SWEEP_CELLS:
        raise InputError(t"{name}: more than {limits.SWEEP_CELLS:,} values. Use a larger step.")
    seen_reprs: set[str] = set()
    for value in parsed_values:
        if repr(value) in seen_reprs:
            raise InputError(t"{name}: {value!r} is given twice. Remove one.")
        seen_reprs.add(repr(value))
    return parsed_values


def validate_axes(vary: Any) -> Axes:
    """Return the values of each sweep axis in `vary`, keyed by override path."""
    if not isinstance(vary, Mapping) or not vary or not all(isinstance(path, str) for path in vary):
        raise InputError(
            t"Specify what to vary, as paths with their values: {{'foes.goblin.hp': range(3, 13)}}."
        )
    return {path: parse_value_list(path, values) for path, values in vary.items()}


def validate_overrides(name: str, overrides: Any) -> dict[str, Any]:
    """Return `overrides`, a mapping from path to value, with each value converted to built-in types."""
    if not isinstance(overrides, Mapping) or not all(isinstance(path, str) for path in overrides):
        raise InputError(t"{name} takes paths with their values, such as {{'foes.goblin.hp': 9}}.")
    return {path: _to_builtins(path, value) for path, value in overrides.items()}


def _to_builtins(name: str, value: Any) -> Any:
    """Convert `value` recursively to JSON-compatible built-in types, so that it can be saved."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _to_builtins(name, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_to_builtins(name, item) for item in value]
    if value is None or isinstance(value, str | int | float):
        return value
    raise InputError(t"{name}: {value!r} is not a number, a text, a list or a mapping.")
