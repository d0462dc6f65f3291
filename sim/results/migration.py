"""Migrate results saved in an earlier format to the current one.

A change to what a result saves needs a step in `MIGRATION_STEPS`, unless it only adds a field with a default.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any

from sim.content import Scenario
from sim.content.loading import resolve_scenario
from sim.content.merging import SourceReader
from sim.content.parsing.diagnostics import DiagnosticCollector
from sim.results.format_2_digest import compute_format_2_digest

FORMAT_VERSION = 3

type SavedResult = dict[str, Any]  # `study`, `kind` and `fields`; a nested result is a dict of its fields
type MigrationStep = Callable[[SavedResult], SavedResult]


def migrate_result(
    saved: SavedResult, file_version: int, decode_tables: Callable[[SavedResult], SavedResult]
) -> SavedResult:
    """Convert `saved` from the format `file_version` to `FORMAT_VERSION`.

    Args:
        saved: The `result` entry of a file's payload.
        file_version: The file's format.
        decode_tables: Replaces the encoded tables by DataFrames, which is how the steps receive them.
    """
    saved = decode_tables(migrate_format_1(saved) if file_version == 1 else saved)
    for version, step in MIGRATION_STEPS:
        if file_version < version:
            saved = step(saved)
    return saved


def migrate_format_1(result: dict[str, Any]) -> dict[str, Any]:
    """Convert `result` to format 2. Format 1 had no study name and wrapped each value in a type tag."""
    name = result["class"]
    study = "run" if name == "EncountersResult" else name.removesuffix("Result").lower()
    return {"study": study, "class": name, "fields": _unwrap_value(result)}


def _unwrap_value(value: Any) -> Any:
    """Recursively remove the type tags of format 1 from `value`."""
    match value:
        case {"body": True}:
            return {"$body": True}
        case {"table": columns, "floats": floats}:
            return {"$table": columns, "floats": floats}
        case {"fields": children} | {"mapping": children}:
            return {key: _unwrap_value(child) for key, child in children.items()}
        case {"tuple": items} | [*items]:
            return [_unwrap_value(item) for item in items]
    return value


def _replace_class_with_kind(saved: SavedResult) -> SavedResult:
    """Replace the name of the result's class by its result kind."""
    kind = "encounters" if saved["class"] == "EncountersResult" else "main"
    return {"study": saved["study"], "kind": kind, "fields": saved["fields"]}


def _add_comparison_overrides(saved: SavedResult) -> SavedResult:
    """Record a comparison's `changes` as the overrides of its second side, which format 1 did not list."""
    if saved["study"] != "compare":
        return saved
    fields = saved["fields"]
    overrides = [
        f"{path}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for path, value in fields["changes"].items()
    ]
    second_provenance = fields["second_provenance"] | {"settings": overrides}
    return saved | {"fields": fields | {"second_provenance": second_provenance}}


def matches_saved_digest(scenario: Scenario, saved_digest: str) -> bool:
    """Return whether `saved_digest` is the digest of `scenario` in the current or an earlier format."""
    return saved_digest == scenario.digest or saved_digest == compute_format_2_digest(scenario)


# The format that introduced each change, and the step that applies it to an older file. They run in order.
MIGRATION_STEPS: list[tuple[int, MigrationStep]] = [
    (2, _add_comparison_overrides),
    (3, _replace_class_with_kind),
]


def restore_saved_scenario(data: Mapping[str, Any]) -> Scenario:
    """Load the scenario `data` that a saved audit holds, as it was played.

    Formats 1 and 2 may hold ambiguous values, such as `chance: 1`, which were played literally.
    """
    reader = SourceReader(DiagnosticCollector())
    return resolve_scenario(reader.read_source(data), reader.diagnostics)
