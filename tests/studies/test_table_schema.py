"""Row types: the conversion to and from a DataFrame, and the declared schema of every study's tables."""

import math
from dataclasses import dataclass
from typing import Annotated

import pandas as pd
import pytest

from sim.results.result import Result
from sim.results.table_schema import NO_PREFIX, Column, Row, get_row_types
from sim.statistics.confidence_intervals import Estimate
from sim.studies.bench.study import BenchResult
from sim.studies.registry import STUDIES
from tests.rendering.sample_results import STUDY_RUNNERS, get_study_result

RELIABLE, SHAKY = Estimate(0.5, 0.4, 0.6), Estimate(2.0, 1.0, 3.0, shaky=True)
RESULT_TYPES = [BenchResult, *(cls for study in STUDIES for cls in study.get_result_types().values())]


class Damage(Row):
    """Nested columns.

    Attributes:
        dealt: Damage
            dealt.
    """

    dealt: Estimate


class ExampleRow(Row):
    """A row with every kind of field.

    Attributes:
        params: Varied paths.
        win: Win rate.
        trained: Trained win rate.
        total: Of everyone.
        foe: Of the foe.
        chosen: Whether it is the best.
    """

    params: dict[str, int]
    win: Estimate
    trained: Estimate | None = None
    total: Annotated[Damage, NO_PREFIX]
    foe: Damage
    chosen: bool = False


def make_row(**changes):
    cells = {"params": {"a.hp": 3}, "win": RELIABLE, "total": Damage(dealt=SHAKY), "foe": Damage(dealt=SHAKY)}
    return ExampleRow(**cells | changes)


def test_fields_become_columns_in_order_with_shaky_after_last_estimate():
    [record] = ExampleRow.to_table([make_row()]).to_dict("records")
    assert list(record.items()) == [
        ("a.hp", 3),
        *[("win", 0.5), ("win_low", 0.4), ("win_high", 0.6)],
        *[("dealt", 2), ("dealt_low", 1), ("dealt_high", 3)],
        *[("foe_dealt", 2), ("foe_dealt_low", 1), ("foe_dealt_high", 3)],
        ("shaky", "dealt foe_dealt"),
        ("chosen", False),
    ]


def test_rows_round_trip_through_table():
    rows = [make_row(), make_row(params={"a.hp": 4}, win=SHAKY, foe=Damage(dealt=RELIABLE), chosen=True)]
    assert ExampleRow.from_table(ExampleRow.to_table(rows)) == rows


def test_optional_estimate_is_nan_in_rows_without_it():
    first, second = ExampleRow.from_table(ExampleRow.to_table([make_row(), make_row(trained=RELIABLE)]))
    assert math.isnan(first.trained.value)
    assert second.trained == RELIABLE


def test_empty_table_keeps_its_columns():
    table = ExampleRow.to_table([], dynamic_columns=["a.hp"])
    assert list(table) == list(ExampleRow.to_table([make_row()]))
    assert ExampleRow.from_table(table) == ExampleRow.from_table(None) == []


def test_missing_column_takes_field_default():
    table = ExampleRow.to_table([make_row(chosen=True)]).drop(columns="chosen")
    assert ExampleRow.from_table(table) == [make_row()]


def test_result_class_lists_tables_columns_types_and_descriptions():
    @dataclass
    class ExampleResult:
        count: int
        table: Annotated[pd.DataFrame | None, ExampleRow]

        @property
        def damage(self) -> Annotated[pd.DataFrame, Damage]:
            return Damage.to_table([])

    assert get_row_types(ExampleResult) == {"table": ExampleRow, "damage": Damage}
    columns = {column.name: column for column in ExampleRow.list_columns()}
    assert columns["params"] == Column("params", int, "Varied paths.", is_dynamic=True)
    assert columns["trained"] == Column("trained", float, "Trained win rate.", is_optional=True)
    assert columns["dealt"] == Column("dealt", float, "Damage dealt.")
    assert columns["foe_dealt"] == Column("foe_dealt", float, "Of the foe. Damage dealt.")


@pytest.mark.parametrize("result_type", RESULT_TYPES, ids=lambda cls: cls.__name__)
def test_every_table_has_row_type_with_described_columns(result_type):
    row_types = get_row_types(result_type)
    table_names = [
        name for name, field in result_type.__dataclass_fields__.items() if "DataFrame" in str(field.type)
    ]
    assert "table" in table_names
    assert {*table_names, *getattr(result_type, "optional_tables", ())} <= set(row_types)
    for row_type in row_types.values():
        columns = row_type.list_columns()
        assert [column.name for column in columns if not column.description] == []
        assert len({column.name for column in columns}) == len(columns)


def iter_tables(result):
    """Yield the row type and DataFrame of each table of `result` and of its nested results."""
    row_types = get_row_types(type(result))
    for name, value in (vars(result) | {name: getattr(result, name) for name in row_types}).items():
        if isinstance(value, pd.DataFrame):
            yield row_types[name], value
        for part in value.values() if isinstance(value, dict) else [value]:
            if isinstance(part, Result):
                yield from iter_tables(part)


@pytest.mark.slow
@pytest.mark.parametrize("study", STUDY_RUNNERS)
def test_sample_tables_match_their_row_types(study):
    tables = list(iter_tables(get_study_result(study)))
    assert tables
    for row_type, table in tables:
        rows = row_type.from_table(table)
        pd.testing.assert_frame_equal(row_type.to_table(rows), table)
        columns = [column for column in row_type.list_columns() if not column.is_dynamic]
        present = [column for column in columns if column.name in table or not column.is_optional]
        names = [column.name for column in present]
        assert [name for name in table if name in names] == names
        for column in present:
            if isinstance(column.type, type):
                assert all(isinstance(value, column.type) for value in table[column.name].tolist()), column
