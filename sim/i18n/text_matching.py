"""Recover the template of a plain string by matching it against the catalog's keys.

This is only for text that never had a template: messages of libraries and of the operating system,
command-line help, warnings in files of formats 1 and 2, and plain strings passed to `sim.translated`.
"""

import re
from functools import cache
from string import Formatter

from sim.i18n.message import Message, join_messages
from sim.i18n.message_catalog import (
    NUMBER_PATTERN,
    TERMS_FILE,
    is_number_spec,
    load_entries,
    load_translations,
)

_MAX_LINE_LENGTH = 1000  # bounds regex backtracking; a longer line is not matched
_CLAUSE_BOUNDARY = re.compile(r"(?<=[.?])(?= )|(?=:(?: |$))")
_VALUE_PATTERN = r"'.*?'(?!\w)|(?:(?![:.?] ).)*?"  # only a quoted value may span clauses
_LEADING_MESSAGE_PATTERN = r"(?:(?!: ).)*?"  # excludes the location before it


def match_message(text: str) -> str:
    """Return `text` as an equal `Message`, in which the parts that match no key are plain values."""
    lines = text.split("\n")
    return join_messages(
        "\n", (line if len(line) > _MAX_LINE_LENGTH else _match_line(line) for line in lines)
    )


def _match_line(line: str) -> str:
    """Match all of `line`, or else its first clause and the remainder separately."""
    clause = line.lstrip(": ")
    prefix = line.removesuffix(clause)
    if message := _match_template(clause):
        return join_messages("", (prefix, message))
    if not (boundary := _CLAUSE_BOUNDARY.search(clause)):
        return line
    first, remainder = clause[: boundary.start()], clause[boundary.start() :]
    return join_messages("", (prefix, _match_template(first) or first, _match_line(remainder)))


def _match_template(text: str) -> Message | None:
    """Return the message with the most literal text among those that match all of `text`."""
    for key, strings in _list_templates():
        if all(part in text for part in strings) and (match := re.fullmatch(_build_pattern(key), text)):
            *values, period = match.groups()
            return Message.from_parts((*strings[:-1], strings[-1] + period), values)
    return None


@cache
def _list_templates() -> list[tuple[str, list[str]]]:
    """Return each key with its literal parts, longest first."""
    templates = [(key, _split_key(key)) for key in load_translations()]
    return sorted(templates, key=lambda template: -sum(map(len, template[1])))


def _split_key(key: str) -> list[str]:
    return key.format(*"\0" * key.count("{}")).split("\0")


@cache
def _build_pattern(key: str) -> str:
    """Return a regex for `key`, with a group for each value and one for the final period."""
    strings = _split_key(key)
    fields = [
        (int(name), spec or "") for _, name, spec, _ in Formatter().parse(load_translations()[key]) if name
    ]
    pattern = re.escape(strings[0])
    for index, following in enumerate(strings[1:]):
        specs = [spec for field_index, spec in fields if field_index == index]
        if any(map(is_number_spec, specs)):
            value_pattern = NUMBER_PATTERN
        elif "term" in specs or "of" in specs:
            terms = sorted(load_entries(TERMS_FILE), key=len, reverse=True)
            value_pattern = "|".join([*map(re.escape, terms), _VALUE_PATTERN])
        elif "text" in specs:
            value_pattern = ".*?" if pattern else _LEADING_MESSAGE_PATTERN
        else:
            value_pattern = _VALUE_PATTERN
        pattern += f"({value_pattern}){re.escape(following)}"
    return pattern + r"(\.?)"
