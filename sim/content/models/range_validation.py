"""Reject a range such as `1-6` in an amount or a condition, where it would parse as a subtraction."""

import re

from sim import limits
from sim.content.models.expression_symbols import ExpressionUsage
from sim.content.parsing import scalars
from sim.i18n.message import Message

_QUOTED_STRING = re.compile(r"""'[^']*'|"[^"]*\"""")
# Match two dash-separated numbers at the start of a sum, where neither is part of dice or a product.
_SUM_START = r"^|[(,=<>]|\b(?:if|else|and|or|not)\b"
_TWO_NUMBERS = r"\s*([0-9]{1,7})\s*-+\s*([0-9]{1,7})(?![\w.]|\s*(?:[*×%]|//|[dDкКдД]\s*[0-9]))"
_AMOUNT_RANGE_PATTERN = re.compile(rf"(?:{_SUM_START}|(?<!/)/(?!/)){_TWO_NUMBERS}")
_CONDITION_RANGE_PATTERN = re.compile(rf"(?:{_SUM_START}){_TWO_NUMBERS}(?!\s*/)")
_STANDARD_DIE_SIDES = (6, 4, 8, 10, 12, 20, 100)


def reject_range(text: str, usage: ExpressionUsage) -> str:
    """Return `text` unchanged. Raise ValueError, suggesting a replacement, if it contains a range."""
    pattern = _AMOUNT_RANGE_PATTERN if usage is ExpressionUsage.AMOUNT else _CONDITION_RANGE_PATTERN
    pairs = pattern.findall(_QUOTED_STRING.sub("''", text).translate(scalars.DASH_TRANSLATION))
    for ends in filter(None, (scalars.match_range(text), *pairs)):
        low, high = map(float, ends)
        if low <= high:
            hint = _format_range_hint(int(low), int(high), usage)
            raise ValueError(
                Message(t"{low:g}-{high:g} is a range, which here would be a subtraction. {hint}")
            )
    return text


def _format_range_hint(low: int, high: int, usage: ExpressionUsage) -> str:
    if usage not in (ExpressionUsage.AMOUNT, ExpressionUsage.FIXED):
        return Message(t"Compare with both bounds, as in {low} <= distance <= {high}")
    if low == high:
        return Message(t"Write {low}")
    sweep_hint = Message(t"To try each value in turn, use --vary PATH={low}..{high}")
    can_roll = usage is ExpressionUsage.AMOUNT and high - low < limits.DIE_SIDES
    return (
        Message(t"To roll it, write {_suggest_dice(low, high)}. {sweep_hint}")
        if can_roll
        else Message(t"Give one number. {sweep_hint}")
    )


def _suggest_dice(low: int, high: int) -> str:
    """Return the simplest dice that span `low` to `high`: d6 for 1-6, 2d6 for 2-12, d4+1 for 2-5."""
    for sides in _STANDARD_DIE_SIDES:
        if low > 1 and low * sides == high and low <= limits.DICE:
            return f"{low}d{sides}"
    return f"d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")
