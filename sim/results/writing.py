"""Write a result as CSV, xlsx, HTML, Parquet or JSON."""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol

import pandas as pd

from sim import atomic_io, validation
from sim.i18n import format_message, get_language
from sim.results import parquet_file, spreadsheets
from sim.results.json_values import to_json_value
from sim.results.result_files import write_result_file, write_result_text
from sim.results.serialization import PAYLOAD_KEY, serialize_result

SUFFIXES = (".csv", ".xlsx", ".parquet", ".json", ".html")


class SavableResult(Protocol):
    """The members of `Result` that writing needs."""

    study: ClassVar[str]
    optional_tables: ClassVar[tuple[str, ...]]

    @property
    def tables(self) -> Mapping[str, pd.DataFrame]: ...
    @property
    def provenances(self) -> Mapping[str, object]: ...
    @property
    def cautions(self) -> Sequence[Any]: ...
    def to_json(self) -> dict[str, Any]: ...
    def _render_page(self) -> str: ...


def save_result(result: SavableResult, path: Path, table_name: str | None) -> Path:
    """Write `result`, or its table `table_name`, in the format of the suffix of `path`. Return the path."""
    suffix, tables = validation.validate_suffix(path, SUFFIXES), result.tables
    path = atomic_io.expand_user_path(path)
    if table_name is not None:
        name = validation.validate_choice("table", table_name, [*tables, *result.optional_tables])
        tables = {name: tables[name] if name in tables else getattr(result, name)}
    main_table = next(iter(tables.values()))
    if suffix == ".csv":
        spreadsheets.write_csv(path, main_table)
        _warn_about_excel_csv(path, main_table)
    elif suffix == ".xlsx":
        spreadsheets.write_xlsx(path, {**tables, "provenance": _build_provenance_table(result)})
    elif suffix == ".html":
        write_result_text(path, result._render_page())
    elif suffix == ".parquet":
        with write_result_file(path, result.study) as temp_path:
            parquet_file.write_parquet(
                temp_path, main_table, serialize_result(result, result.study, main_table)
            )
    else:
        payload = result.to_json() | {PAYLOAD_KEY: serialize_result(result, result.study)}
        write_result_text(
            path, json.dumps(payload, ensure_ascii=False, allow_nan=False) + "\n", study=result.study
        )
    return path


def _build_provenance_table(result: SavableResult) -> pd.DataFrame:
    """Return the provenances and cautions of `result` as a table with the columns key and value."""
    others = {key: provenance for key, provenance in result.provenances.items() if key}
    flattened = (
        pd.json_normalize(to_json_value(result.provenances[""]) | to_json_value(others)).iloc[0].to_dict()
    )
    rows = [
        (key, "; ".join(map(str, value)) if isinstance(value, list) else str(value))
        for key, value in flattened.items()
    ]
    rows += [(f"caution.{caution.kind}", caution.subject) for caution in result.cautions]
    return pd.DataFrame(rows, columns=["key", "value"])


def _warn_about_excel_csv(path: Path, table: pd.DataFrame) -> None:
    """Print to stderr why Excel would misread `table` from the CSV file at `path`, if it would."""
    date_like_text = spreadsheets.find_date_like_text(table)
    reasons = [format_message("library.csv.dates", text=date_like_text)] if date_like_text else []
    reasons += [format_message("library.csv.columns")] if get_language() == "ru" else []
    if reasons:
        advice = format_message("library.csv.instead", path=str(path.with_suffix(".xlsx")))
        print(*reasons, advice, file=sys.stderr)
