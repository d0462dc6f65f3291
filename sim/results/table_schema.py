"""Row types: the schema of each result table, and the conversion between typed rows and a DataFrame.

A result class declares a table as `Annotated[pd.DataFrame, SomeRow]`, where `SomeRow` derives from `Row`.
"""

import inspect
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from types import NoneType
from typing import (
    Annotated,
    Any,
    NamedTuple,
    Self,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

import pandas as pd

from sim.statistics.confidence_intervals import NAN_ESTIMATE, Estimate

NO_PREFIX = object()  # `Annotated` metadata: the columns of a nested dataclass keep their own names
SHAKY_COLUMN = "shaky"
DEGREES_OF_FREEDOM_COLUMN = "degrees_of_freedom"
_ESTIMATE_SUFFIXES = ("", "_low", "_high")
_ATTRIBUTE_PATTERN = re.compile(r"^    (\w+): (.+(?:\n {8}.+)*)", re.MULTILINE)


class Column(NamedTuple):
    """The declaration of one column of a table.

    Attributes:
        name: Column name. For dynamic columns, the name of the row field that holds them all.
        type: Type of the values.
        description: What the values mean.
        is_optional: Whether the table omits the column when no row has a value for it.
        is_dynamic: Whether this stands for several columns whose names depend on the study's arguments.
    """

    name: str
    type: Any
    description: str
    is_optional: bool = False
    is_dynamic: bool = False


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Row:
    """Base class of row types. A subclass is a frozen, keyword-only dataclass whose fields are columns.

    The `Attributes:` section of its docstring describes each field. These fields are special:

    - An `Estimate` field `x` is the columns `x`, `x_low` and `x_high`. The column `shaky` follows the
      last estimate, and then `degrees_of_freedom` if any estimate has them.
    - A dataclass field `x` is the columns of that dataclass, prefixed with `x_` unless it has `NO_PREFIX`.
    - A `dict` field, of which there is at most one, is a column for each key.
    - A field whose default is None has no column if it is None in every row.
    """

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    @classmethod
    def list_columns(cls) -> list[Column]:
        """Return the declared columns, in table order."""
        return list(_iter_columns(cls._get_fields()))

    @classmethod
    def to_table(cls, rows: Iterable[Self], dynamic_columns: Collection[str] = ()) -> pd.DataFrame:
        """Return `rows` as a DataFrame. `dynamic_columns` are the `dict` field's keys if `rows` is empty."""
        rows = list(rows)
        cells: dict[str, Sequence[Any]] = {}
        estimates_by_row: list[dict[str, Estimate]] = [{} for _ in rows]
        for field, values in _iter_field_values(cls._get_fields(), rows):
            if field.is_dynamic:
                names = values[0] if values else dynamic_columns
                cells |= {name: [value[name] for value in values] for name in names}
            elif field.type is Estimate:
                estimates = [value or NAN_ESTIMATE for value in values]
                cells[field.column] = [estimate.value for estimate in estimates]
                cells[f"{field.column}_low"] = [estimate.low for estimate in estimates]
                cells[f"{field.column}_high"] = [estimate.high for estimate in estimates]
                for name in (SHAKY_COLUMN, DEGREES_OF_FREEDOM_COLUMN):
                    cells[name] = cells.pop(name, [])  # moves it behind this estimate
                for row_estimates, estimate in zip(estimates_by_row, estimates, strict=True):
                    row_estimates[field.column] = estimate
            else:
                cells[field.column] = values
        if SHAKY_COLUMN in cells:
            cells[SHAKY_COLUMN] = list(map(_format_shaky_names, estimates_by_row))
            cells[DEGREES_OF_FREEDOM_COLUMN] = list(map(_format_degrees_of_freedom, estimates_by_row))
            if not any(cells[DEGREES_OF_FREEDOM_COLUMN]):
                del cells[DEGREES_OF_FREEDOM_COLUMN]
        table = pd.DataFrame(cells)
        return (
            table if rows else table.astype({name: object for name in cells if name not in dynamic_columns})
        )

    @classmethod
    def from_table(cls, table: pd.DataFrame | None) -> list[Self]:
        """Return the rows of `table`, or none if it is None. A field without a column takes its default."""
        if table is None:
            return []
        cells = {str(name): column.tolist() for name, column in table.items()}
        static_names = {column.name for column in cls.list_columns() if not column.is_dynamic}
        return _build_instances(cls, cls._get_fields(), cells, static_names)

    @classmethod
    @cache
    def _get_fields(cls) -> tuple[_Field, ...]:
        return _list_fields(cls)


def get_row_types(result_class: type) -> dict[str, type[Row]]:
    """Return the row type of each table of `result_class`, by the name of its field or property."""
    hints = get_type_hints(result_class, include_extras=True)
    for name, member in inspect.getmembers_static(result_class, lambda member: isinstance(member, property)):
        hints[name] = get_type_hints(member.fget, include_extras=True).get("return")
    return {
        name: metadata
        for name, hint in hints.items()
        for metadata in getattr(hint, "__metadata__", ())
        if isinstance(metadata, type) and issubclass(metadata, Row)
    }


class _Field(NamedTuple):
    """A field of a row type or of a dataclass nested in it."""

    name: str
    column: str  # `name` with the prefixes of the enclosing fields
    type: Any
    description: str
    is_optional: bool
    children: tuple[_Field, ...]  # the fields of a nested dataclass

    @property
    def is_dynamic(self) -> bool:
        return get_origin(self.type) is dict


def _list_fields(row_type: Any, prefix: str = "", description_prefix: str = "") -> tuple[_Field, ...]:
    """Return the fields of the dataclass `row_type`, whose column names start with `prefix`."""
    hints = get_type_hints(row_type, include_extras=True)
    descriptions = {
        name: description_prefix + " ".join(text.split())
        for base in reversed(row_type.__mro__)
        for name, text in _ATTRIBUTE_PATTERN.findall(inspect.cleandoc(base.__doc__ or ""))
    }
    result = []
    for field in fields(row_type):
        hint, column, description = hints[field.name], prefix + field.name, descriptions.get(field.name, "")
        hint, *metadata = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        if field.default is None and get_origin(hint) is Union:
            [hint] = (member for member in get_args(hint) if member is not NoneType)
        children: tuple[_Field, ...] = ()
        if NO_PREFIX in metadata:
            children = _list_fields(hint, prefix, description_prefix)
        elif is_dataclass(hint) and hint is not Estimate:
            children = _list_fields(hint, f"{column}_", f"{description} ")
        result.append(_Field(field.name, column, hint, description, field.default is None, children))
    return tuple(result)


def _iter_leaf_fields(row_fields: Iterable[_Field]) -> Iterator[_Field]:
    for field in row_fields:
        yield from _iter_leaf_fields(field.children) if field.children else (field,)


def _iter_columns(row_fields: Iterable[_Field]) -> Iterator[Column]:
    """Yield the columns of `row_fields`: three per estimate, and `shaky` after the last estimate."""
    leaves = list(_iter_leaf_fields(row_fields))
    estimates = [field for field in leaves if field.type is Estimate]
    for field in leaves:
        name, is_optional = field.column, field.is_optional
        if field.type is not Estimate:
            value_type = get_args(field.type)[1] if field.is_dynamic else field.type
            yield Column(name, value_type, field.description, is_optional, field.is_dynamic)
            continue
        yield Column(name, float, field.description, is_optional)
        yield Column(f"{name}_low", float, f"Lower 95% confidence bound of `{name}`.", is_optional)
        yield Column(f"{name}_high", float, f"Upper 95% confidence bound of `{name}`.", is_optional)
        if field is estimates[-1]:
            yield Column(SHAKY_COLUMN, str, "The row's estimates whose intervals rest on too few events.")
            description = "NAME=NUMBER for each of the row's estimates that has a Student's t interval."
            yield Column(DEGREES_OF_FREEDOM_COLUMN, str, description, is_optional=True)


def _format_shaky_names(estimates: Mapping[str, Estimate]) -> str:
    return " ".join(name for name, estimate in estimates.items() if estimate.shaky)


def _format_degrees_of_freedom(estimates: Mapping[str, Estimate]) -> str:
    return " ".join(
        f"{name}={estimate.degrees_of_freedom}"
        for name, estimate in estimates.items()
        if estimate.degrees_of_freedom
    )


def _iter_field_values(
    row_fields: Iterable[_Field], instances: Sequence[Any]
) -> Iterator[tuple[_Field, list[Any]]]:
    """Yield each leaf field that has a column, with its value in each of `instances`."""
    for field in row_fields:
        values = [getattr(instance, field.name) for instance in instances]
        if field.children:
            yield from _iter_field_values(field.children, values)
        elif not field.is_optional or any(value is not None for value in values):
            yield field, values


def _build_instances(
    row_type: Any, row_fields: Iterable[_Field], cells: Mapping[str, list[Any]], static_names: set[str]
) -> list[Any]:
    """Build a `row_type` for each row of `cells`. The columns not in `static_names` are dynamic."""
    row_count = len(next(iter(cells.values()), ()))
    arguments: dict[str, list[Any]] = {}
    for field in row_fields:
        if field.children:
            arguments[field.name] = _build_instances(field.type, field.children, cells, static_names)
        elif field.is_dynamic:
            names = [name for name in cells if name not in static_names]
            arguments[field.name] = [{name: cells[name][i] for name in names} for i in range(row_count)]
        elif field.column in cells and field.type is Estimate:
            names = [field.column + suffix for suffix in _ESTIMATE_SUFFIXES]
            names += cells.keys() & {SHAKY_COLUMN, DEGREES_OF_FREEDOM_COLUMN}
            arguments[field.name] = [
                Estimate.at({name: cells[name][i] for name in names}, field.column) for i in range(row_count)
            ]
        elif field.column in cells:
            arguments[field.name] = cells[field.column]
    return [
        row_type(**dict(zip(arguments, values, strict=True)))
        for values in zip(*arguments.values(), strict=True)
    ]
