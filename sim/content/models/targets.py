"""Parse an encounter's `target`: the intended range of the party's win rate."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from sim.content.parsing import scalars
from sim.content.parsing.diagnostics import format_value
from sim.i18n.message import Message

_ENDPOINT_PATTERN = r"([0-9]{1,30}(?:[.,][0-9]{1,30})?|\.[0-9]{1,30}) *(%?)"
_RANGE_PATTERN = re.compile(
    rf"(?:от |from )?{_ENDPOINT_PATTERN} *(?:-+|\.\.+|…|to|до) *{_ENDPOINT_PATTERN}", re.IGNORECASE
)
_EXAMPLE = Message(t"as in 0.7..0.9 or 70..90%")


class TargetWinRate(NamedTuple):
    """The minimum (`least`) and maximum (`most`) intended win rate, as proportions from 0 to 1."""

    least: float
    most: float


def parse_target(value: Any) -> TargetWinRate:
    """Parse `0.7..0.9`, `70..90%` or `[0.7, 0.9]`. Raise ValueError if `value` is not a valid range."""
    text = "..".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    match = _RANGE_PATTERN.fullmatch(text.translate(scalars.DASH_TRANSLATION).strip())
    if match is None:
        raise ValueError(
            Message(t"expected the minimum and the maximum win rate, {_EXAMPLE}, not {format_value(value)}.")
        )
    low, low_sign, high, high_sign = match.groups()
    minimum, maximum = (
        _parse_proportion(low, bool(low_sign or high_sign)),
        _parse_proportion(high, bool(high_sign)),
    )
    if max(minimum, maximum) > 1:
        raise ValueError(Message(t"a win rate is at most 1, or 100%. Write the band {_EXAMPLE}."))
    if minimum > maximum:
        raise ValueError(Message(t"the lower bound must come first, {_EXAMPLE}."))
    if minimum == maximum:
        raise ValueError(
            Message(
                t"no number of battles can show that a win rate is exactly that. Give a band, {_EXAMPLE}."
            )
        )
    return TargetWinRate(minimum, maximum)


def _parse_proportion(digits: str, is_percent: bool) -> float:
    return float(Decimal(digits.replace(",", ".")) / (100 if is_percent else 1))
