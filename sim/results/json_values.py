"""Convert the values of a result to the data that `--json` prints."""

import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import pandas as pd

from sim.results.display_mixin import Displayable
from sim.results.table_schema import DEGREES_OF_FREEDOM_COLUMN, SHAKY_COLUMN
from sim.statistics.confidence_intervals import Estimate


def to_json_value(value: Any) -> Any:
    """Convert `value` recursively to JSON-compatible data. NA and non-finite floats become None."""
    if isinstance(value, Displayable):
        return value.to_json()
    if isinstance(value, Estimate):
        interval = to_json_value({"value": value.value, "low": value.low, "high": value.high})
        details = {SHAKY_COLUMN: value.shaky, DEGREES_OF_FREEDOM_COLUMN: value.degrees_of_freedom}
        return interval | {key: detail for key, detail in details.items() if detail}
    if isinstance(value, pd.DataFrame):
        return [to_json_value(_fold_estimate_columns(row)) for row in value.to_dict("records")]
    if is_dataclass(value):
        return to_json_value(
            {
                dataclass_field.name: getattr(value, dataclass_field.name)
                for dataclass_field in fields(value)
                if dataclass_field.compare
            }
        )
    if isinstance(value, Mapping):
        return {str(key): to_json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json_value(item) for item in value]
    is_missing = value is pd.NA or (isinstance(value, float) and not math.isfinite(value))
    return None if is_missing else value


def _fold_estimate_columns(row: Mapping[Any, Any]) -> dict[str, Any]:
    """Return `row` with the three columns of each estimate combined into one `Estimate`."""
    names = [name for name in row if f"{name}_low" in row]
    folded_columns = {f"{name}_{bound}" for name in names for bound in ("low", "high")}
    folded_columns |= {SHAKY_COLUMN, DEGREES_OF_FREEDOM_COLUMN}
    return {
        key: Estimate.at(row, key) if key in names else row[key] for key in row if key not in folded_columns
    }
