"""Conversion of spreadsheet rows to the raw data of a pack."""

from string.templatelib import Template
from typing import Any

from sim.content.models.fields import DISPLAY_FIELDS, NOTE_FIELDS
from sim.content.parsing.diagnostics import DiagnosticCollector, format_value
from sim.content.parsing.key_aliases import find_canonical_word, matches_key
from sim.content.parsing.scalars import reject_date
from sim.content.parsing.source_nodes import LocatedDict, LocatedList, as_list
from sim.content.parsing.yaml_loader import read_value
from sim.content.spreadsheets.cells import parse_cell, unquote_cell
from sim.content.spreadsheets.columns import ACTION_COLUMN, NAME_COLUMN, VALUE_COLUMN, Column, ColumnOwner
from sim.errors import InputError
from sim.i18n.message import Message

ABOUT_KEYS = ("format", "name", *DISPLAY_FIELDS, "use", "rules", "party", "reached")
_DATE_AS_NAME_HINT = Message(
    t"looks like a date that a spreadsheet made. If it is the name, put it in double quotes"
)
RowCells = dict[Column, tuple[str, str]]  # (text, source location) by column


class PackBuilder:
    """Adds the rows of one sheet, in order, to a pack's raw data."""

    def __init__(self, pack: LocatedDict, diagnostics: DiagnosticCollector) -> None:
        self.pack, self.diagnostics = pack, diagnostics
        self.current_definition = ("", "")  # (section, name) of the latest row

    def report_error(self, location: str, cause: Template | str) -> None:
        self.diagnostics.add(location, (), cause)

    def add_row(self, section: str, cells: RowCells) -> None:
        """Add one row. A row without a name continues the previous definition with another action or line."""
        first_location = next(iter(cells.values()))[1]
        name, location = cells.pop(NAME_COLUMN, ("", first_location))
        definition_columns = [
            column
            for column in cells
            if column.owner is ColumnOwner.DEFINITION and column.keys[0] not in NOTE_FIELDS
        ]
        is_continuation = section == self.current_definition[0] and not definition_columns
        if not name and not (is_continuation and section != "about"):
            self.report_error(
                location,
                Message(t"this row has no name. Only an action or a policy's line may leave it blank."),
            )
            return
        self.current_definition = section, unquote_cell(name) or self.current_definition[1]
        try:
            reject_date(name, _DATE_AS_NAME_HINT)
            if section == "about":
                self.add_about_row(name, location, *cells.get(VALUE_COLUMN, ("", location)))
            else:
                self.add_definition_row(
                    self.get_or_create_mapping(self.pack, (section, self.current_definition[1]), location),
                    cells,
                    location,
                )
        except ValueError as error:
            self.report_error("" if isinstance(error, InputError) else location, str(error))

    def add_about_row(self, name: str, name_location: str, text: str, location: str) -> None:
        key = find_canonical_word(name, ABOUT_KEYS)
        if key is None:
            self.report_error(
                name_location, Message(t"expected one of {', '.join(ABOUT_KEYS)}, not {format_value(name)}.")
            )
            return
        value = unquote_cell(text) if key in ("name", *DISPLAY_FIELDS) else read_value(text, location)
        if key == "use" and isinstance(value, str):
            value = LocatedList(as_list(value), [location] * len(as_list(value)))
        self.store(self.pack, (key,), value, location)

    def add_definition_row(self, definition: LocatedDict, cells: RowCells, location: str) -> None:
        part = self.get_or_create_part(definition, cells, location)
        for column, (text, cell_location) in cells.items():
            try:
                keys, value = parse_cell(text, column, cell_location)
            except ValueError as error:
                self.report_error("" if isinstance(error, InputError) else cell_location, str(error))
            else:
                owner = definition if column.owner is ColumnOwner.DEFINITION else part
                self.store(owner, keys, value, cell_location)

    def get_or_create_part(self, definition: LocatedDict, cells: RowCells, location: str) -> LocatedDict:
        """Return the action, basic attack or policy line that this row describes, creating it if needed."""
        action, action_location = cells.pop(ACTION_COLUMN, ("", location))
        part_columns = [column for column in cells if column.owner is not ColumnOwner.DEFINITION]
        if self.current_definition[0] == "policies" and part_columns:
            if "lines" not in definition:
                definition.put("lines", LocatedList(), location)
            line = LocatedDict()
            definition["lines"].append(line)
            definition["lines"].locations.append(cells[part_columns[0]][1])
            return line
        has_roll = any(column.keys == ("roll",) for column in part_columns)
        if action and (has_roll or not matches_key(action, "attack")):
            return self.get_or_create_mapping(definition, ("actions", unquote_cell(action)), action_location)
        if not action and (has_roll or any(column.owner is ColumnOwner.PART for column in part_columns)):
            raise ValueError(Message(t"this row's action has no name. Give it one in an `action` column."))
        return (
            self.get_or_create_mapping(definition, ("attack",), location) if part_columns else LocatedDict()
        )

    def get_or_create_mapping(
        self, mapping: LocatedDict, keys: tuple[str, ...], location: str
    ) -> LocatedDict:
        """Return the mapping at `keys`, creating it if needed. Report an error if another value is there."""
        for key in keys:
            if key in mapping and not isinstance(mapping[key], LocatedDict):
                self.report_error(
                    location,
                    Message(
                        t"`{key}` is already given as a single value, at {mapping.locations[key]}. Keep one "
                        t"of the two."
                    ),
                )
                return LocatedDict()
            if key not in mapping:
                mapping.put(key, LocatedDict(), location)
            mapping = mapping[key]
        return mapping

    def store(self, mapping: LocatedDict, keys: tuple[str, ...], value: Any, location: str) -> None:
        """Store `value` at `keys`, and report an error if a different value is already there.

        An equal value is accepted, since a merged cell repeats its value. Notes are concatenated.
        """
        if isinstance(value, LocatedDict):
            nested = self.get_or_create_mapping(mapping, keys, location)
            for key, item in value.items():
                self.store(nested, (key,), item, location)
            return
        mapping, key = self.get_or_create_mapping(mapping, keys[:-1], location), keys[-1]
        if key not in mapping:
            mapping.put(key, value, location)
        elif key in NOTE_FIELDS and isinstance(value, str) and isinstance(mapping[key], str):
            if value not in mapping[key]:
                mapping[key] += f"\n{value}"
        elif mapping[key] != value:
            self.report_error(
                location,
                Message(
                    t"'{self.current_definition[1]}' already has another `{key}`, at "
                    t"{mapping.locations[key]}. Keep one."
                ),
            )
