"""Convert a result to and from the payload that Parquet and JSON files embed next to their visible data.

The payload is `{"format": …, "result": {"study": …, "kind": …, "fields": …}, "names": …}`. `study` is a
registry key, and `kind` a key of that study's result types. pydantic serializes and validates the fields from
their annotations; only DataFrames, which it does not support, are encoded here.
"""

import json
from typing import Any

import pandas as pd
from pydantic import TypeAdapter
from pydantic_core import to_json

from sim.results.json_values import to_json_value
from sim.results.migration import FORMAT_VERSION, migrate_result
from sim.results.study_lookup import get_study

PAYLOAD_KEY = "monstroboy"  # holds the payload in a JSON file and in Parquet metadata


def serialize_result(
    result: object, study_key: str, main_table: pd.DataFrame | None = None
) -> dict[str, Any]:
    """Return the payload of `result`. `main_table`, which a Parquet file stores itself, is a placeholder."""

    def encode_table(table: pd.DataFrame) -> dict[str, Any]:
        if table is main_table:
            return {"$body": True}
        float_columns = [name for name in table if table[name].dtype.kind == "f"]
        return {"$table": {name: _encode_column(table[name]) for name in table}, "floats": float_columns}

    study = get_study(study_key)
    kind = {result_type: kind for kind, result_type in study.get_result_types().items()}[type(result)]
    fields = TypeAdapter(type(result)).dump_python(result)
    text = to_json(fields, inf_nan_mode="strings", fallback=encode_table)
    return {
        "format": FORMAT_VERSION,
        "result": {"study": study.key, "kind": kind, "fields": json.loads(text)},
        "names": study.get_view().collect_display_names(result),
    }


def deserialize_result(payload: dict[str, Any], main_table: pd.DataFrame | None) -> Any:
    """Return the result in `payload`, migrating an earlier format. `main_table` fills its placeholder."""
    names = payload.get("names", {})

    def decode_value(value: Any) -> Any:
        """Replace table markers in `value` with DataFrames, and add the saved names to each provenance."""
        match value:
            case {"$body": True}:
                return main_table
            case {"$table": columns, "floats": list(floats)}:
                # pandas infers float for every column of a table with no rows.
                table = pd.DataFrame(columns, dtype=None if any(columns.values()) else object)
                return table.astype(dict.fromkeys(floats, float)).copy()  # defragments
            case {"provenance": {"scenario_digest": _} as provenance} if "saved_names" not in provenance:
                return decode_value(value | {"provenance": provenance | {"saved_names": names}})
            case dict():
                return {key: decode_value(item) for key, item in value.items()}
            case list():
                return [decode_value(item) for item in value]
        return value

    saved = migrate_result(payload["result"], payload["format"], decode_value)
    result_type = get_study(saved["study"]).get_result_types()[saved["kind"]]
    return TypeAdapter(result_type).validate_python(saved["fields"])


def _encode_column(column: pd.Series) -> Any:
    """Return the JSON values of `column`. Integer columns, which can be very long, need no conversion."""
    values = column.tolist()
    return values if column.dtype.kind in "biu" and not column.hasnans else to_json_value(values)
