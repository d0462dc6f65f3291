"""List the values in which two versions of a scenario differ."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from sim.content import Scenario
from sim.content.models.fields import Definition, Model, get_field_names
from sim.content.models.kinds import DEFAULT_ENCOUNTER_NAME, KINDS
from sim.content.models.serialization import compute_fingerprint, to_builtins
from sim.content.resolution.model_builder import ResolvedDefinition
from sim.experiments.grid import format_value
from sim.results.table_schema import Row

type _Edit = tuple[tuple[str, ...], str, str]  # the keys of a path, the old value and the new value


class EditRow(Row):
    """One value that differs between two versions of a scenario.

    Attributes:
        path: Override path of the value.
        before: The old value, as text; empty if it was absent.
        after: The new value, as text; empty if it is absent.
    """

    path: str
    before: str
    after: str


def build_edit_table(old: Scenario | None, new: Scenario | None) -> pd.DataFrame | None:
    """Tabulate the edits to what is in play. Return None if there are none or a version is unavailable."""
    if old is None or new is None:
        return None
    rows = [
        EditRow(path=".".join(keys), before=before, after=after)
        for keys, before, after in dict.fromkeys(_iter_scenario_edits(old, new))
    ]
    return EditRow.to_table(rows) if rows else None


def _iter_scenario_edits(old: Scenario, new: Scenario) -> Iterator[_Edit]:
    for key in old.in_battle | new.in_battle:
        before, after = old.in_battle.get(key), new.in_battle.get(key)
        if before and after:
            yield from _list_definition_edits(before, after)
        elif key[0] not in KINDS:  # a definition enters or leaves play through the edit that references it
            yield key, _format_entry(before), _format_entry(after)
    for section in ("rules", "campaign", "reached"):
        yield from _iter_value_edits((section,), getattr(old, section), getattr(new, section))
    for name in filter(new.encounters.__contains__, old.encounters):
        prefix = () if name == DEFAULT_ENCOUNTER_NAME else ("encounters", name)
        for field in ("map", "target"):
            values = (getattr(scenario.encounters[name], field) for scenario in (old, new))
            yield from _iter_value_edits((*prefix, field), *values)


def _list_definition_edits(old: ResolvedDefinition, new: ResolvedDefinition) -> list[_Edit]:
    """Return the edits of one definition or entry. An inherited edit has the path of its base."""
    if old.fingerprint == new.fingerprint:
        return []
    inherited: dict[tuple[tuple[str, ...], str, str], _Edit] = {}
    if old.base and new.base and old.base.key == new.base.key:
        for keys, before, after in _list_definition_edits(old.base, new.base):
            inherited[keys[len(new.base.key) :], before, after] = keys, before, after
    return [
        inherited.get((keys, before, after), ((*new.key, *keys), before, after))
        for keys, before, after in _iter_value_edits((), old.model, new.model)
    ]


def _iter_value_edits(keys: tuple[str, ...], old: Any, new: Any) -> Iterator[_Edit]:
    """Yield the innermost differences between `old` and `new`, ignoring spelling, names and notes."""
    if old == new or compute_fingerprint(old) == compute_fingerprint(new):
        return
    children: list[tuple[str, Any, Any]] = []
    if isinstance(old, Model) and type(old) is type(new):
        children = [
            (key, getattr(old, name), getattr(new, name))
            for key, name in get_field_names(type(old)).items()
            if name not in Definition.model_fields
        ]
    elif isinstance(old, Mapping) and isinstance(new, Mapping):
        children = [(str(key), old.get(key), new.get(key)) for key in {**old, **new}]
    elif _is_model_tuple(old) and _is_model_tuple(new) and len(old) == len(new):
        children = [(str(index), *pair) for index, pair in enumerate(zip(old, new, strict=True))]
    edits = [edit for key, *values in children for edit in _iter_value_edits((*keys, key), *values)]
    yield from edits or [(keys, _format_model_value(old), _format_model_value(new))]


def _is_model_tuple(value: Any) -> bool:
    return isinstance(value, tuple) and all(isinstance(item, Model) for item in value)


def _format_entry(entry: ResolvedDefinition | None) -> str:
    return "" if entry is None else _format_model_value(entry.raw_data or {"base": entry.key[-1]})


def _format_model_value(value: Any) -> str:
    return "" if value is None else format_value(to_builtins(value, defaults=False))
