"""Export a pack as a workbook or a single CSV table that loads back to the same content."""

import filecmp
import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sim import atomic_io
from sim.content.loading import Pack, load_pack
from sim.content.merging import Source
from sim.content.models.fields import DISPLAY_FIELDS
from sim.content.models.kinds import FORMAT_VERSION, KINDS
from sim.content.parsing.key_aliases import SECTION_ALIASES, matches_key
from sim.content.parsing.source_nodes import LocatedDict, get_mapping
from sim.content.spreadsheets.cells import format_cell, format_flow_yaml, quote_cell
from sim.content.spreadsheets.columns import (
    ACTION_COLUMN,
    NAME_COLUMN,
    SECTION_COLUMN,
    VALUE_COLUMN,
    ValueType,
    format_header,
    get_section_columns,
)
from sim.content.spreadsheets.csv_file import write_csv
from sim.errors import InputError
lazy from sim.content.spreadsheets.xlsx_file import write_xlsx

ColumnKey = tuple[str, ...]
Record = dict[ColumnKey, str]


def export_pack(
    source: Source,
    path: str | Path,
    language: str = "en",
    on_backup: Callable[[Path], None] = lambda copy: None,
) -> Path:
    """Write the pack `source`, merged with the packs it uses, to `path` and return the output path.

    Args:
        source: Path, bundled name or mapping of the pack.
        path: Output file, ending in .xlsx or .csv.
        language: Language of the column headers, "en" or "ru".
        on_backup: Called with the path of the backup that is made if `path` exists with different content.
    """
    output_path = atomic_io.expand_user_path(path)
    if output_path.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(
            t"{output_path}: a pack is exported as .xlsx or .csv. Use one of these file extensions."
        )
    with (
        atomic_io.track_command_paths() as input_paths
    ):  # allows overwriting a spreadsheet loaded earlier in the session
        pack = load_pack(source)
        with atomic_io.atomic_write(output_path) as temp_path:
            _write_pack(pack, temp_path, language)
            if output_path.is_file() and not _has_same_content(temp_path, output_path):
                on_backup(atomic_io.create_backup(output_path))
    for input_path in input_paths:
        atomic_io.register_input_path(input_path)
    return output_path


def _write_pack(pack: Pack, path: Path, language: str) -> None:
    """Write `pack` to `path`: as one table if it is a CSV file, else as one worksheet per section."""
    sections = {kind: list(_iter_records(kind, pack.tree[kind])) for kind in KINDS if pack.tree.get(kind)}
    sections["about"] = _build_about_records(pack)
    titles = {
        section: SECTION_ALIASES[section][0].capitalize() if language == "ru" else section
        for section in sections
    }
    if path.suffix.lower() == ".csv":
        records = [
            {SECTION_COLUMN.keys: titles[section]}
            | {keys: _escape_date_like_range(keys, text) for keys, text in record.items()}
            for section in sections
            for record in sections[section]
        ]
        write_csv(path, _build_rows(list(sections), records, language), ";" if language == "ru" else ",")
    else:
        write_xlsx(
            path,
            {titles[section]: _build_rows([section], sections[section], language) for section in sections},
        )


def _has_same_content(new_path: Path, old_path: Path) -> bool:
    """Return whether two files are equal, ignoring a workbook's metadata such as its creation time."""

    def read_member_checksums(path: Path) -> list[tuple[str, int]]:
        with zipfile.ZipFile(path) as archive:
            return [
                (member.filename, member.CRC)
                for member in archive.infolist()
                if "docProps" not in member.filename
            ]

    try:
        return read_member_checksums(new_path) == read_member_checksums(old_path)
    except zipfile.BadZipFile:
        return filecmp.cmp(new_path, old_path, shallow=False)


def _build_about_records(pack: Pack) -> list[Record]:
    """Build the rows of the `about` section: format, name, notes, required packs, rules and the party."""
    metadata = {
        "format": str(FORMAT_VERSION),
        "name": quote_cell(pack.name),
        **{key: quote_cell(pack.tree.get(key) or "") for key in DISPLAY_FIELDS},
        "use": ", ".join(pack.required_packs),
    }
    metadata |= {
        key: format_flow_yaml(pack.tree[key]) for key in ("rules", "party", "reached") if pack.tree.get(key)
    }
    return [{NAME_COLUMN.keys: key, VALUE_COLUMN.keys: text} for key, text in metadata.items() if text]


def _build_rows(sections: list[str], records: list[Record], language: str) -> list[list[str]]:
    """Convert `records` to a header row and data rows, omitting columns that no record fills."""
    used_columns = {keys for record in records for keys in record}
    columns = [
        keys
        for keys in dict.fromkeys(keys for section in sections for keys in get_section_columns(section))
        if keys in used_columns
    ]
    body = [[record.get(keys, "") for keys in columns] for record in records]
    return [[format_header(keys, language) for keys in columns], *body]


def _escape_date_like_range(keys: ColumnKey, text: str) -> str:
    """Replace the hyphen in a `roll` or `range` cell with an en dash.

    Spreadsheet programs read 1-5 in a CSV file as a date, but not 1–5.
    """
    return (
        text.replace("-", "–") if keys[-1] in ("roll", "range") and re.fullmatch(r"\d+-\d+", text) else text
    )


def _iter_records(kind: str, definitions: LocatedDict) -> Iterator[Record]:
    """Yield one record per definition, followed by one for each of its policy lines or actions."""
    for name, definition in definitions.items():
        actions = get_mapping(definition, "actions")
        if not all(
            isinstance(action, LocatedDict) and not matches_key(action_name, "attack")
            for action_name, action in actions.items()
        ):
            actions = LocatedDict()  # not representable as rows, so all actions are written to one cell
        main_fields = definition.drop_keys("lines", *(["actions"] if actions else []))
        yield {NAME_COLUMN.keys: quote_cell(name), **dict(_iter_cells(kind, (), main_fields))}
        for line in definition.get("lines") or ():
            yield {NAME_COLUMN.keys: quote_cell(name), **dict(_iter_cells(kind, (), line))}
        for action_name, action in actions.items():
            yield {
                NAME_COLUMN.keys: quote_cell(name),
                ACTION_COLUMN.keys: quote_cell(action_name),
                **dict(_iter_cells(kind, ACTION_COLUMN.keys, action)),
            }


def _iter_cells(kind: str, prefix: ColumnKey, values: dict[str, Any]) -> Iterator[tuple[ColumnKey, str]]:
    """Yield (column key, text) for each of `values`. A mapping is split if all its keys have columns."""
    columns = get_section_columns(kind)
    for key, value in values.items():
        keys = (*prefix, key)
        column = columns[keys]
        if (
            column.value_type is ValueType.MAPPING
            and value
            and all((*keys, subkey) in columns for subkey in value)
        ):
            yield from _iter_cells(kind, keys, value)
        else:
            yield keys if keys != ("action", "roll") else ("roll",), format_cell(value, column)
