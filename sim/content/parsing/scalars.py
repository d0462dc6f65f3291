"""Lenient parsers for numbers, booleans and ranges. Each raises `ValueError` with the cause."""

import re
from typing import Any

from sim import limits
from sim.content.parsing.diagnostics import format_value, truncate_text
from sim.content.parsing.source_nodes import as_list
from sim.i18n.message import Message

D20_SIDES = 20
DATE_HINT = Message(
    t"looks like a date that a spreadsheet made. Format the cell as Text and type it again, as in 1-5"
)
_BOOLEAN_BY_WORD = {
    **dict.fromkeys(("true", "yes", "on", "да", "истина", "1"), True),
    **dict.fromkeys(("false", "no", "off", "нет", "ложь", "0"), False),
}
DASH_TRANSLATION = str.maketrans(dict.fromkeys("−–—‑‐‒―﹣－", "-"))
_MONTH_PATTERN = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)"
)
_DATE_PATTERN = re.compile(
    rf"\d{{1,2}}[-. /]+{_MONTH_PATTERN}[^\W\d]{{0,6}}\.?([-. /]+\d{{2,4}})?"
    rf"|{_MONTH_PATTERN}[^\W\d]{{0,6}}[-. /]+\d{{1,4}}"
    r"|(\d{1,2}[./]\d{1,2}[./](\d\d){1,2}|\d\d-\d\d-\d{4}|\d{4}-\d\d-\d\d)([ T]\d+:.*)?",
    re.IGNORECASE,
)


_RANGE_PATTERN = re.compile(
    r"(?:от |from )?([0-9]{1,7}(?:\.[0-9]+)?) *(?:-+|\.\.+|[…~÷]|to|до) *([0-9]{1,7}(?:\.[0-9]+)?)",
    re.IGNORECASE,
)


def match_range(text: str) -> tuple[str, str] | None:
    """Return the two endpoints if all of `text` is a range (1-6, 1..6, «от 1 до 6»), else None."""
    match = _RANGE_PATTERN.fullmatch(text.translate(DASH_TRANSLATION))
    return (match[1], match[2]) if match else None


def is_date_like(text: str) -> bool:
    return bool(_DATE_PATTERN.fullmatch(text))


def reject_date(text: str, hint: str = DATE_HINT) -> str:
    """Return `text`; raise `ValueError` with `hint` if it looks like a spreadsheet's auto-converted date."""
    if is_date_like(text):
        raise ValueError(Message(t"'{truncate_text(text)}' {hint}"))
    return text


def parse_number(value: Any, expected: str = "a number") -> float:
    """Parse a float, allowing a decimal comma and spaces between thousands.

    An ambiguous comma, as in 1,000, is rejected. `expected` describes the type in the error message.
    """
    text = str(value).translate(DASH_TRANSLATION).strip()
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}( [0-9]{3})+", text):
        text = text.replace(" ", "")
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", text):
        raise ValueError(
            Message(
                t"the comma in {format_value(value)} could be a thousands or a decimal separator. Remove it"
            )
        )
    if not re.fullmatch(r"[-+]? ?([0-9]{1,30}([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]{1,2})?", text):
        reject_date(text)
        endpoints = match_range(text)
        hint = (
            ". " + Message(t"To try each value in turn, use --vary PATH={endpoints[0]}..{endpoints[1]}")
            if endpoints
            else ""
        )
        raise ValueError(Message(t"expected {expected}, not {format_value(value)}") + hint)
    return float(text.replace(",", ".").replace(" ", ""))


def parse_int(value: Any) -> int:
    parsed = parse_number(value, "a whole number")
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}", str(value)):
        raise ValueError(
            Message(
                t"the dot in {format_value(value)} could be a thousands or a decimal separator. Remove it"
            )
        )
    if not parsed.is_integer():
        raise ValueError(Message(t"expected a whole number, not {format_value(value)}"))
    return int(parsed)


def parse_percent(value: Any) -> int:
    text = value.removesuffix("%") if isinstance(value, str) else value
    if 0 < parse_number(text, "a percentage") < 1:
        raise ValueError(
            Message(t"expected a whole percentage, as in 50 for a half, not {format_value(value)}")
        )
    return parse_int(text)


def parse_bool(value: Any) -> bool:
    if (word := str(value).strip().lower()) not in _BOOLEAN_BY_WORD:
        raise ValueError(Message(t"expected yes or no, not {format_value(value)}"))
    return _BOOLEAN_BY_WORD[word]


def parse_stacking(value: Any) -> bool | int:
    """Parse an aura's `stacks`: a boolean, or the maximum stack count."""
    if not str(value)[:1].isdecimal():
        return parse_bool(value)
    if not 1 <= parse_int(value) <= limits.NUMBER:
        raise ValueError(
            Message(t"expected yes, no, or the maximum number of stacks, from 1 to {limits.NUMBER:,}")
        )
    return parse_int(value)


def split_endpoints(value: Any) -> list[Any]:
    """Return the unparsed endpoints of a range: one value, or the two of `4-7` or `[4, 7]`."""
    if isinstance(value, list | tuple):
        if len(value) not in (1, 2):
            raise ValueError(Message(t"expected two bounds, as in [4, 7]"))
        return list(value)
    if isinstance(value, dict) or value is None:
        raise ValueError(Message(t"expected a number or two, as in 4-7, not {format_value(value)}"))
    text = reject_date(str(value).translate(DASH_TRANSLATION).strip())
    if re.fullmatch("[3-6][0-9]{4}", text):  # a date's serial number, left after the cell's format was reset
        raise ValueError(Message(t"{text} {DATE_HINT}"))
    endpoints = re.fullmatch(r"([0-9]+) *(?:-|\.\.) *([0-9]+)", text)
    return list(endpoints.groups()) if endpoints else [text]


def parse_d20_range(value: Any) -> tuple[int, int]:
    """Parse an inclusive range of d20 faces into (lowest, highest)."""
    endpoints = split_endpoints(value)
    try:
        low, high = parse_int(endpoints[0]), parse_int(endpoints[-1])
    except ValueError:
        raise ValueError(
            Message(t"expected a face of the d20 or a band such as 4-7, not {format_value(value)}")
        ) from None
    if not (1 <= low <= D20_SIDES and 1 <= high <= D20_SIDES):
        raise ValueError(
            Message(
                t"a d20 has no face {high if 1 <= low <= D20_SIDES else low}; its faces are 1 to {D20_SIDES}"
            )
        )
    if low > high:
        raise ValueError(Message(t"the lower face must come first: write {high}-{low}"))
    return low, high


def parse_coordinates(value: Any) -> tuple[int, int]:
    """Parse a (column, row) pair."""
    pair = as_list(value)
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError(
            Message(t"expected two numbers, as in [3, 0] for a column and a row, not {format_value(value)}")
        )
    return parse_int(pair[0]), parse_int(pair[1])


def parse_size(value: Any) -> tuple[int, int]:
    """Parse a creature's size, a preset from 1 to 3 or a pair, into (columns, rows)."""
    presets = {"1": (1, 1), "2": (2, 2), "3": (3, 2)}
    if (word := str(value).removesuffix(".0")) in presets:
        return presets[word]
    pair = re.split("[xXхХ×,]", value) if isinstance(value, str) else value
    if isinstance(pair, list | tuple) and len(pair) == 2:
        columns, rows = parse_coordinates(pair)
        if 1 <= columns <= limits.CREATURE_SIDE and 1 <= rows <= limits.CREATURE_SIDE:
            return columns, rows
    raise ValueError(
        Message(t"expected 1, 2 (2×2), 3 (3×2), or [columns, rows] of at most {limits.CREATURE_SIDE}")
    )
