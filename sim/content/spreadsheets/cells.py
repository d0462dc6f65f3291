"""Conversion between a raw value and the text of one cell."""

import json
import re
from typing import Any

from sim.content.parsing.key_aliases import TOTAL_LABELS, tokenize_text
from sim.content.parsing.scalars import is_date_like
from sim.content.parsing.source_nodes import LocatedDict, LocatedList, as_list
from sim.content.parsing.yaml_loader import NULL_LITERALS, read_value
from sim.content.spreadsheets.columns import Column, ValueType
from sim.i18n.message import Message

DASH_TEXTS = ("-", "–", "—")
BLANK_CELL_TEXTS = ("", *DASH_TEXTS)
_DECIMAL_COMMA_PATTERN = re.compile(r"(: -?[0-9]+),(?=[0-9]+ *(,|$))")

# The field that a bare scalar sets in each of these mapping columns.
SHORTHAND_FIELDS = {"attack": "damage", "unarmed": "damage", "defence": "physical"}


def quote_cell(text: str) -> str:
    """Quote a name or note if it would be misread as a blank, a date, a comment or a reserved word."""
    return f'"{text}"' if _needs_quotes(text) else text


def unquote_cell(cell: str) -> str:
    """Remove the quotes that `quote_cell` adds. Any other quotes are part of the text."""
    return cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == '"' and _needs_quotes(cell) else cell


def _needs_quotes(text: str) -> bool:
    stripped = text.strip('"')
    is_reserved = stripped in (*DASH_TEXTS, "null", "name", "имя") or tokenize_text(stripped) in TOTAL_LABELS
    return is_reserved or stripped.startswith("# ") or is_date_like(stripped)


def parse_cell(text: str, column: Column, location: str) -> tuple[tuple[str, ...], Any]:
    """Return the key path and the raw value of a cell. `normalize_spellings` interprets the value later."""
    keys = column.keys
    is_shorthand = (
        column.value_type is ValueType.MAPPING and keys[-1] in SHORTHAND_FIELDS and is_bare_scalar(text)
    )
    if is_shorthand:
        keys = (*keys, SHORTHAND_FIELDS[keys[-1]])
    elif column.value_type is not ValueType.VALUE:
        return keys, read_cell(text, column, location)
    if _is_date_serial(text, keys[-1]):
        raise ValueError(
            Message(
                t"{text} may be a date that a spreadsheet made of something like 1-6. For a roll, write dice "
                t"such as d6. If the number is meant, write {text} (number)."
            )
        )
    return keys, read_value(text, location)


def _is_date_serial(text: str, key: str) -> bool:
    """Return whether `text` may be a date of 2009 to 2036 whose cell lost its format."""
    return key not in ("points", "roll", "range") and bool(re.fullmatch(r"4[0-9]{4}(?<!00)", text))


def is_bare_scalar(text: str) -> bool:
    """Return whether `text` is neither YAML nor `key: value` pairs."""
    return not text.startswith(("[", "{")) and text not in NULL_LITERALS and ":" not in text.partition("(")[0]


def read_cell(text: str, column: Column, location: str) -> Any:
    """Parse the `text` of a cell according to the value type of `column`."""
    if column.value_type is ValueType.TEXT:
        return None if text == "null" else unquote_cell(text)
    is_yaml = text.startswith(("[", "{")) or text in NULL_LITERALS
    if column.value_type is ValueType.MAPPING and not is_yaml and ":" in text:
        return parse_inline_mapping(text, location)
    if column.value_type is ValueType.LIST and not is_yaml:
        return (
            LocatedList([parse_inline_mapping(text, location)], [location]) if ":" in text else as_list(text)
        )
    return read_value(text, location)


def parse_inline_mapping(text: str, location: str) -> Any:
    """Parse `key: value` pairs that have no braces, and may have decimal commas."""
    return read_value("{" + _DECIMAL_COMMA_PATTERN.sub(r"\1.", text) + "}", location)


def format_cell(value: Any, column: Column) -> str:
    """Return the simplest cell text that `read_cell` parses back to `value`."""
    short_form = value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        short_form = ", ".join(value)
    elif isinstance(value, dict):
        short_form = format_flow_yaml(value)[1:-1]
    if isinstance(value, str) and column.value_type is ValueType.TEXT:
        return quote_cell(value.strip())
    if (
        isinstance(value, str)
        and column.value_type is ValueType.VALUE
        and _is_date_serial(value, column.keys[-1])
    ):
        return f"{value} (number)"
    if isinstance(value, str) and column.value_type is ValueType.LIST:
        return format_cell(as_list(value), column)
    if (
        isinstance(short_form, str)
        and short_form.strip() not in BLANK_CELL_TEXTS
        and _does_round_trip(short_form, column, value)
    ):
        return short_form
    return format_flow_yaml(value)


def _does_round_trip(text: str, column: Column, value: Any) -> bool:
    try:
        return bool(read_cell(text, column, "") == value)
    except ValueError:
        return False


def format_flow_yaml(value: Any) -> str:
    """Serialize `value` as single-line (flow-style) YAML."""
    if isinstance(value, LocatedDict) and value.replaces_base and list(value) == ["lines"]:
        return format_flow_yaml(value["lines"])
    if isinstance(value, dict):
        pairs = (f"{format_flow_yaml(key)}: {format_flow_yaml(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | LocatedList):
        return "[" + ", ".join(map(format_flow_yaml, value)) + "]"
    if value is None:
        return "null"
    is_plain_scalar = value not in NULL_LITERALS and re.fullmatch(r"-?\w([\w +*/<>=!.()'-]*[\w)])?", value)
    return str(value) if is_plain_scalar else json.dumps(value, ensure_ascii=False)
