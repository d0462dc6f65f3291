"""Validate a grid before it is played: find axes with no effect and overrides that the axes shadow."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, pairwise, product

from sim.content import Scenario
from sim.content.models.kinds import KINDS
from sim.content.parsing.scalars import match_range
from sim.diagnostics import ineffective_overrides
from sim.diagnostics.milestone_replacements import record_replacements
from sim.errors import InputError
from sim.experiments import grid
from sim.experiments.grid import GridPoint
from sim.experiments.session import Session
from sim.results.result import Provenance
from sim.validation import Axes

MAX_POINTS_ALONG, MAX_POINTS_ACROSS = 64, 5  # sampled on the checked axis, and on each other axis


def reject_ineffective_axes(scenario: Scenario, axes: Axes) -> None:
    """Raise `InputError` if a multi-valued axis has no effect for any sampled values of the other axes.

    An axis whose only value looks like a range of values is rejected as ambiguous.
    """
    for axis, (path, values) in enumerate(axes.items()):
        if len(values) == 1 and (bounds := match_range(str(values[0]))):
            low, high = bounds
            raise InputError(
                t"{path}: {values[0]} is one value. To try each in turn, write {low}..{high}. For the one "
                t"value, write [{low}, {high}]."
            )
        changes = _iter_change_flags(scenario, axes, axis)
        if next(changes, True) is False and not any(changes):
            raise InputError(
                t"Varying {path} changes nothing that is played: another override or axis shadows it, each "
                t"creature has a value of its own, or nothing here uses it. Vary another path, or remove "
                t"what shadows it."
            )


def build_grid_provenance(
    session: Session, scenario: Scenario, axes: Axes, count: int, *extra_scenarios: Scenario
) -> Provenance:
    """Return the provenance of the grid and `extra_scenarios`. A single-valued axis counts as an override."""

    def iter_sampled_scenarios() -> Iterator[Scenario]:
        return _iter_cell_scenarios(
            scenario, axes, product(*(_sample_indices(values, MAX_POINTS_ACROSS) for values in axes.values()))
        )

    provenance = session.build_provenance(
        scenario, count, lambda: chain(extra_scenarios, iter_sampled_scenarios())
    )
    step_index = len(scenario.steps)
    fixed = [
        ineffective_overrides.Override(step_index, path, values[0])
        for path, values in axes.items()
        if len(values) == 1
    ]
    warnings = tuple(dict.fromkeys((*provenance.warnings, *_iter_axis_warnings(scenario, axes))))
    return replace(
        record_replacements(provenance, scenario, iter_sampled_scenarios()),
        hidden=(
            *provenance.hidden,
            *ineffective_overrides.find_ineffective_overrides(fixed, iter_sampled_scenarios),
        ),
        warnings=warnings,
    )


def _iter_axis_warnings(scenario: Scenario, axes: Axes) -> Iterator[str]:
    """Yield the loader's warnings for the axis values. A number, such as 0 damage, is taken as intended."""
    for path, values in axes.items():
        for value in [value for value in values if isinstance(value, str)][:MAX_POINTS_ALONG]:
            with suppress(InputError):  # it is valid only with a value of another axis
                yield from scenario.set({path: value}).warnings


def iter_cross_section(
    scenario: Scenario, axes: Axes, point: GridPoint, max_points: int | None = None
) -> Iterator[Scenario]:
    """Yield the scenario at `point`, then those that differ from it on one axis.

    A numeric axis contributes at most `max_points`.
    """
    other_points = (
        (*point[:axis], index, *point[axis + 1 :])
        for axis, values in enumerate(axes.values())
        for index in _sample_indices(values, max_points or len(values))
        if index != point[axis]
    )
    return _iter_cell_scenarios(scenario, axes, chain([point], other_points))


def _iter_change_flags(scenario: Scenario, axes: Axes, axis: int) -> Iterator[bool]:
    """Yield whether each step along `axis` changes the signature, for sampled values of the other axes."""
    indices = [_sample_indices(values, MAX_POINTS_ACROSS) for values in axes.values()]
    along = _sample_indices(list(axes.values())[axis], MAX_POINTS_ALONG)
    for others in product(*indices[:axis], *indices[axis + 1 :]) if len(along) > 1 else ():
        cells = _iter_cell_scenarios(scenario, axes, ((*others[:axis], n, *others[axis:]) for n in along))
        yield from (left != right for left, right in pairwise(map(_compute_cell_signature, cells)))


def _sample_indices(values: tuple[object, ...], max_points: int) -> list[int]:
    """Return all indices of a categorical axis, or up to `max_points` of a numeric one, evenly spaced."""
    if len(values) <= max_points or not grid.is_numeric(values):
        return list(range(len(values)))
    return [round(step * (len(values) - 1) / (max_points - 1)) for step in range(max_points)]


def _iter_cell_scenarios(scenario: Scenario, axes: Axes, points: Iterator[GridPoint]) -> Iterator[Scenario]:
    return filter(None, (grid.try_build_cell_scenario(scenario, axes, point) for point in points))


def _compute_cell_signature(cell: Scenario) -> object:
    """Return the effective digest and the definitions used.

    The definitions are included because comparing equivalent ones is valid.
    """
    return ineffective_overrides.compute_effective_digest(cell), [
        cell.definitions_used(kind) for kind in KINDS
    ]
