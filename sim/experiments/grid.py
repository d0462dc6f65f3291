"""The parameter grid of a sweep or search: the Cartesian product of its axes."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

from sim import limits
from sim.content import Scenario
from sim.content.models.fields import PERCENT_FIELDS
from sim.content.parsing.key_aliases import matches_key
from sim.errors import EmptySideError, InputError
from sim.i18n.message import Message
from sim.results.result import Caution, SharedCaution
from sim.validation import Axes

GridPoint = tuple[int, ...]  # an index on each axis

MAX_LISTED_CELLS = 3


def count_cells(lengths: Iterable[int]) -> int:
    """Return the number of cells for axes of `lengths`; raise `InputError` if it exceeds the limit."""
    cell_count = math.prod(lengths)
    if cell_count > limits.SWEEP_CELLS:
        raise InputError(
            t"The grid has {cell_count:,} cells; the limit is {limits.SWEEP_CELLS:,}. Vary fewer values."
        )
    return cell_count


def decode_cell_index(axes: Axes, cell_index: int) -> GridPoint:
    """Return the grid point for `cell_index`. The last axis varies fastest."""
    indices = []
    for values in reversed(axes.values()):
        cell_index, index = divmod(cell_index, len(values))
        indices.append(index)
    return tuple(reversed(indices))


def get_cell_params(axes: Axes, point: GridPoint) -> dict[str, Any]:
    """Return the values at `point`, keyed by path."""
    return {path: values[index] for (path, values), index in zip(axes.items(), point, strict=True)}


def format_cell_params(axes: Axes, point: GridPoint) -> str:
    """Return "PATH=VALUE, ..." for `point`."""
    return ", ".join(f"{path}={format_value(value)}" for path, value in get_cell_params(axes, point).items())


def format_cell_label(axes: Axes, point: GridPoint) -> str:
    """Return "With PATH=VALUE, ..." for `point`, as the prefix of an error message."""
    return Message(t"With {format_cell_params(axes, point)}")


def build_cell_scenario(scenario: Scenario, axes: Axes, point: GridPoint) -> Scenario:
    try:
        overrides = {
            path: "1%" if value == 1 and _is_percentage_axis(path, axes[path]) else value
            for path, value in get_cell_params(axes, point).items()
        }
        return scenario.set(overrides, allow_unused=True)  # another cell may bring the definition into play
    except InputError as error:
        raise type(error)(t"{format_cell_label(axes, point)}: {error}") from error


def _is_percentage_axis(path: str, values: Sequence[Any]) -> bool:
    """Return whether `values` are percentages, among which 1 cannot mean "always"."""
    key = path.rpartition(".")[2]
    is_percent_field = key[-1:].isalnum() and any(matches_key(key, field) for field in PERCENT_FIELDS)
    return is_percent_field and is_numeric(values) and max(values) > 1


def try_build_cell_scenario(scenario: Scenario, axes: Axes, point: GridPoint) -> Scenario | None:
    """Return the scenario at `point`, or None if one of its sides is empty."""
    try:
        return build_cell_scenario(scenario, axes, point)
    except EmptySideError:
        return None


def build_empty_cell_cautions(axes: Axes, points: Sequence[GridPoint]) -> tuple[Caution[SharedCaution], ...]:
    """Return a caution that the cells at `points` were skipped, or no caution if `points` is empty."""
    labels = [format_cell_params(axes, point) for point in points[:MAX_LISTED_CELLS]]
    ellipsis = ["…"] if len(points) > MAX_LISTED_CELLS else []
    return (Caution("empty_cells", "; ".join([*labels, *ellipsis])),) if points else ()


def is_numeric(values: Iterable[Any]) -> bool:
    return all(isinstance(value, int | float) and not isinstance(value, bool) for value in values)


def format_value(value: Any) -> str:
    """Format `value` as it is typed after `--set PATH=`."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def format_axes(axes: Axes) -> Axes:
    """Return `axes` as table columns hold them: an axis with any non-numeric value is converted to text."""
    return {
        path: values if is_numeric(values) else tuple(map(format_value, values))
        for path, values in axes.items()
    }
