"""YAML loader that builds located nodes from parser events, enforcing limits as it goes."""

import re
from collections import Counter
from functools import lru_cache
from itertools import islice, takewhile
from typing import Any

from yaml import events

from sim import limits
from sim.content.parsing.diagnostics import Diagnostic, DiagnosticCollector, make_input_error
from sim.content.parsing.quoting import is_quoted_list
from sim.content.parsing.source_nodes import LocatedDict, LocatedList, extract_strings
from sim.content.parsing.text import normalize_text
from sim.content.parsing.yaml_events import NESTING_LIMIT_MESSAGE, YamlSyntaxError, iter_yaml_events
from sim.i18n.message import Message

NULL_LITERALS = ("", "~", "null", "Null", "NULL")
_ALLOWED_TAGS = ("str", "int", "float", "bool", "map", "seq")
_LEADING_WALL_PATTERN = re.compile(r"(?:^|:[ |>+-]* )\s*(#\S+?),?(?:\s+#.*)?\s*$")
_MAP_ROW_PATTERN = re.compile("[.#HMhmНМнм…]+")


def read_yaml(text: str, label: str, diagnostics: DiagnosticCollector) -> Any:
    """Parse `text` into located nodes. Syntax errors raise `InputError`; others go to `diagnostics`."""
    if len(text) > limits.YAML_BYTES:
        raise make_input_error(
            label, t"the text is longer than the limit of {limits.YAML_BYTES:,} characters."
        )
    data, parse_diagnostics = _parse_yaml(text, label, True)
    diagnostics.extend(parse_diagnostics)
    return data


def read_value(text: str, location: str) -> Any:
    """Parse one command-line or cell value. It is YAML only if it is in brackets or is one quoted text."""
    text = normalize_text(text).strip()
    if not text.startswith(("[", "{", "'", '"')) or is_quoted_list(text):
        return None if text in NULL_LITERALS else text
    data, parse_diagnostics = _parse_yaml(text, location, False)
    if parse_diagnostics:
        raise make_input_error(location, parse_diagnostics[0].cause, parse_diagnostics[0].keys)
    return data


@lru_cache(maxsize=64)
def _parse_yaml(text: str, label: str, has_line_numbers: bool) -> tuple[Any, tuple[Diagnostic, ...]]:
    """Return (data, non-fatal diagnostics). Locations are `label`, plus the line if `has_line_numbers`."""
    reader = _NodeBuilder(normalize_text(text), label, has_line_numbers)
    try:
        return reader.parse_document(), tuple(reader.diagnostics)
    except YamlSyntaxError as error:
        raise make_input_error(reader.format_location(error.line), error.cause) from None


class _NodeBuilder:
    """Builds located nodes from parser events, enforcing the limits on nesting and alias expansion."""

    def __init__(self, text: str, label: str, has_line_numbers: bool) -> None:
        self.stream, self.label, self.has_line_numbers = iter_yaml_events(text), label, has_line_numbers
        self.lines = text.split("\n")
        self.diagnostics: list[Diagnostic] = []
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # (value, node count, height)
        self.node_count = self.aliased_node_count = self.max_depth = 0

    def format_location(self, line: int) -> str:
        return self.label + f":{line + 1}" if self.has_line_numbers else self.label

    def locate_event(self, event: Any) -> str:
        return self.format_location(event.start_mark.line)

    def parse_document(self) -> Any:
        data = None
        for event in self.stream:
            if isinstance(event, events.DocumentStartEvent):
                document_data = self.parse_node(next(self.stream), 0)
                if data is not None and document_data is not None:
                    raise make_input_error(
                        self.locate_event(event), t"a second document starts. Remove '---'."
                    )
                data = data if document_data is None else document_data
        return data

    def parse_node(self, event: Any, depth: int) -> Any:
        """Build the node that starts at `event`, and register its anchor if it has one."""
        location = self.locate_event(event)
        if isinstance(event, events.AliasEvent):
            return self.resolve_alias(str(event.anchor), location, depth)
        if event.tag and str(event.tag).rpartition(":")[2] not in _ALLOWED_TAGS:
            raise make_input_error(
                location, t"YAML tags are not supported. Quote any text that starts with '!'."
            )
        initial_node_count, outer_max_depth, self.max_depth = self.node_count, self.max_depth, 0
        self.count_nodes(1, depth, location)
        value: Any
        if isinstance(event, events.ScalarEvent):
            value = None if not event.style and event.value in NULL_LITERALS else event.value
        elif isinstance(event, events.SequenceStartEvent):
            value = self.parse_sequence(depth + 1)
        else:
            value = self.parse_mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.node_count - initial_node_count, self.max_depth - depth)
        self.max_depth = max(self.max_depth, outer_max_depth)
        return value

    def count_nodes(self, node_count: int, depth: int, location: str) -> None:
        self.node_count += node_count
        self.max_depth = max(self.max_depth, depth)
        if depth > limits.YAML_NESTING:
            raise make_input_error(location, NESTING_LIMIT_MESSAGE)

    def resolve_alias(self, anchor: str, location: str, depth: int) -> Any:
        """Return the value of `anchor`, counting its nodes against the alias and nesting limits."""
        if anchor not in self.anchors:
            raise make_input_error(
                location,
                t"no complete anchor &{anchor} precedes this alias. Quote text that starts with '*'.",
            )
        value, size, height = self.anchors[anchor]
        self.aliased_node_count += size
        if self.aliased_node_count > limits.YAML_ALIASED_VALUES:
            limit = limits.YAML_ALIASED_VALUES
            raise make_input_error(
                location, t"YAML aliases repeat more than the limit of {limit:,} values. Use `base`."
            )
        self.count_nodes(size, depth + height, location)
        return value

    def parse_sequence(self, depth: int) -> LocatedList:
        items = LocatedList()
        while not isinstance(event := next(self.stream), events.SequenceEndEvent):
            items.append(self.parse_node(event, depth))
            items.locations.append(self.locate_event(event))
        return items

    def parse_mapping(self, depth: int) -> LocatedDict:
        """Consume the events of one mapping, reporting duplicate keys and map rows read as comments."""
        mapping = LocatedDict()
        while not isinstance(event := next(self.stream), events.MappingEndEvent):
            location = self.locate_event(event)
            key = self.parse_node(event, depth)
            key = event.value if key is None and isinstance(event, events.ScalarEvent) else key
            if not isinstance(key, str):
                raise make_input_error(
                    location, t"a key must be plain text. Quote a name that contains brackets."
                )
            key = key.strip()
            if key in mapping:
                cause = Message(t"duplicate key, here and at {mapping.locations[key]}. Keep one.")
                self.diagnostics.append(Diagnostic(location, (key,), cause))
            mapping.put(key, self.parse_node(next(self.stream), depth), location)
            if key == "map" and (row := _find_commented_map_row(self.lines, event.start_mark, mapping[key])):
                cause = Message(
                    t"YAML reads the row {row} as a comment. Write `map: |`, and indent all rows alike."
                )
                self.diagnostics.append(Diagnostic(location, (key,), cause))
        return _apply_merge_key(mapping) if "<<" in mapping else mapping


def _apply_merge_key(mapping: LocatedDict) -> LocatedDict:
    """Return `mapping` shallowly merged over the mappings under its YAML merge key `<<`."""
    bases = mapping["<<"] if isinstance(mapping["<<"], LocatedList) else [mapping["<<"]]
    if not all(isinstance(base, LocatedDict) for base in bases):
        raise make_input_error(mapping.locations["<<"], t"'<<' takes a mapping, as in `<<: *goblin`.")
    result = LocatedDict()
    for source in (*reversed(bases), mapping.drop_keys("<<")):
        for key, value in source.items():
            result.put(key, value, source.locations[key])
    return result


def _find_commented_map_row(lines: list[str], key_mark: Any, parsed_value: Any) -> str | None:
    """Return a `map` row that YAML dropped as a comment because it starts with `#`, or None.

    Args:
        lines: The source lines.
        key_mark: The parser's position of the key `map`.
        parsed_value: The value that was parsed for that key.
    """
    parsed_rows = parsed_value.split() if isinstance(parsed_value, str) else extract_strings(parsed_value)
    following_lines = islice(lines, key_mark.line + 1, None)
    block = [
        *lines[key_mark.line : key_mark.line + 1],
        *takewhile(lambda line: not line[: key_mark.column + 1].strip(), following_lines),
    ]
    source_rows = Counter(row[1] for row in map(_LEADING_WALL_PATTERN.search, block) if row)
    missing_rows = (
        row
        for row in source_rows - Counter(parsed_rows)
        if parsed_rows and _is_map_row(row, len(parsed_rows[0]))
    )
    return next(missing_rows, None)


def _is_map_row(text: str, width: int) -> bool:
    """Return whether `text` has only standard map symbols, or has length `width` and is not a word.

    The second test is needed because a terrain's mark may be any symbol.
    """
    return bool(_MAP_ROW_PATTERN.fullmatch(text)) or (len(text) == width and not text[1:].isalnum())
