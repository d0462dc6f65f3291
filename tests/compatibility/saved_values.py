"""Convert a result to plain data, to compare a loaded result with the one that a release saved."""

import math
from collections.abc import Mapping
from contextlib import suppress
from types import SimpleNamespace

import pandas as pd
from pydantic import BaseModel

import sim

VALUES_FILE_NAME = "values.json.gz"
WORKBOOK_LANGUAGES = {"starter.en.xlsx": "en", "starter.ru.xlsx": "ru", "starter.ru.csv": "ru"}


def is_project_object(value):
    """Return whether `value` is a record whose attributes, not its items, hold its data."""
    is_project_type = type(value).__module__.startswith("sim.") and not isinstance(value, Mapping | str)
    return is_project_type or isinstance(value, SimpleNamespace)


def read_attributes(value, attribute_names):
    """Return the attributes and methods of `value` in `attribute_names`, except a library base class's."""
    names = (
        type(value).model_fields if isinstance(value, BaseModel) else getattr(value, "_fields", dir(value))
    )
    attributes = {}
    for name in names:
        if name in attribute_names and not name.startswith("_"):
            with suppress(sim.InputError):  # such as `battles`, of a run that kept no rows
                attributes[name] = getattr(value, name)
    return attributes


def extract_values(value, attribute_names):
    """Return `value` as JSON data that keeps each type, with only the attributes in `attribute_names`."""
    if isinstance(value, pd.DataFrame):
        # A missing text is None in pandas 2 and NaN in pandas 3.
        cells = {
            name: [math.nan if cell is None else cell for cell in value[name].tolist()] for name in value
        }
        return {name: {value[name].dtype.kind: extract_values(cells[name], ())} for name in value}
    if isinstance(value, sim.Scenario):  # never saved
        return None
    if is_project_object(value):
        return {
            name: extract_values(attribute, attribute_names)
            for name, attribute in read_attributes(value, attribute_names).items()
            if name != "tables" and not callable(attribute)
        }
    if isinstance(value, Mapping):
        return {key: extract_values(item, attribute_names) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [extract_values(item, attribute_names) for item in value]
        return {"tuple": items} if isinstance(value, tuple) else items
    return "unknown" if value is pd.NA or (isinstance(value, float) and math.isnan(value)) else value


def iter_keys(data):
    """Yield every key of every mapping nested in `data`."""
    if isinstance(data, dict):
        yield from data
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from iter_keys(item)


def find_differences(expected, actual, path=""):
    """Yield a description of each value of `expected` that `actual` lacks or changes. Keys may be added."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, item in expected.items():
            if key in actual:
                yield from find_differences(item, actual[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is missing"
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, (expected_item, actual_item) in enumerate(zip(expected, actual, strict=True)):
            yield from find_differences(expected_item, actual_item, f"{path}[{index}]")
    elif expected != actual:
        yield f"{path} is {actual!r:.200}, expected {expected!r:.200}"
