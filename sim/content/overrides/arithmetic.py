"""Relative overrides, which modify the current value: `PATH+=2`, `PATH-=1` and `PATH*=1.2`."""

import math
import re
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from sim.content.models.expression_symbols import CONDITION_KEYS, ExpressionUsage
from sim.content.models.expressions import Expression, Number, Operation, parse_expression
from sim.content.models.fields import PERCENT_FIELDS, DistanceRange
from sim.content.models.range_validation import reject_range
from sim.content.models.serialization import to_builtins
from sim.content.overrides.apply import parse_override_value
from sim.content.overrides.paths import ResolvedPath, resolve_path
from sim.content.overrides.syntax import SignedNumber, split_path
from sim.content.parsing import scalars
from sim.content.parsing.diagnostics import format_value, make_input_error
from sim.content.resolution.lint.ambiguous_amounts import describe_ambiguity, make_explicit
from sim.content.resolution.resolved_scenario import ResolvedScenario
from sim.errors import InputError
from sim.i18n.message import Message, end_sentence

_OPERATORS = {"+": "+", "-": "-", "−": "-", "–": "-", "*": "*", "×": "*", "/": "/"}
_OPERATOR_PATTERN = f"([{re.escape(''.join(_OPERATORS))}])"
_PATH_SUFFIX_PATTERN = re.compile(
    rf"(.*[^.\s])\s*{_OPERATOR_PATTERN}\s*=?"
)  # The * in `mysteries.*` is a wildcard.
_VALUE_PREFIX_PATTERN = re.compile(rf"\s*{_OPERATOR_PATTERN}=(.+)")
_MAX_DENOMINATOR = 10_000  # A factor is rounded to the nearest fraction within this denominator.


class RelativeOverride(NamedTuple):
    """An override that adds `operand` to, subtracts it from, or multiplies it with the values at `path`."""

    path: str
    operator: str
    operand: Any

    def evaluate(self, scenario: ResolvedScenario) -> list[tuple[ResolvedPath, Any]]:
        """Return each match of `path` with its new value. A wildcard skips matches whose value is None."""
        resolved_paths = [
            resolved
            for resolved in resolve_path(scenario, self.path, allow_new_key=False)
            if resolved.value is not None
        ]
        try:
            if not resolved_paths:
                raise ValueError(Message(t"there is no current value to modify. Set one with a plain ="))
            return [
                (resolved, self._apply_to_value(resolved.keys[-1], resolved.value))
                for resolved in resolved_paths
            ]
        except ValueError as error:
            raise make_input_error("", end_sentence(str(error)), (f"{self.path}{self.operator}=",)) from None

    def _apply_to_value(self, key: str, old_value: Any) -> Any:
        """Return `old_value`, the value of field `key`, after this operation, as raw data.

        Of a range, only the maximum changes. A value that is not numeric raises `ValueError`.
        """
        if self.operator == "/":
            raise ValueError(Message(t"there is no /=. Multiply instead, as in *=0.5"))
        if isinstance(old_value, DistanceRange):
            return to_builtins(
                DistanceRange(
                    old_value.least,
                    parse_expression(str(self._apply_to_value(key, old_value.most)), ExpressionUsage.FIXED),
                )
            )
        if isinstance(old_value, Expression) and key not in CONDITION_KEYS:
            amount = self._apply_to_expression(old_value)
            # A computed amount means its arithmetic, even if it resembles another notation.
            minimum = -math.inf if key in ("by", "value", "extra") else 1
            is_ambiguous = describe_ambiguity(parse_expression(str(amount), ExpressionUsage.AMOUNT), minimum)
            return make_explicit(str(amount)) if is_ambiguous else amount
        if isinstance(old_value, bool) or not isinstance(old_value, int | float):
            description = format_value(to_builtins(old_value))
            raise ValueError(
                Message(
                    t"only a number or an amount can be changed arithmetically, and this is {description}"
                )
            )
        number = self._apply_to_number(old_value, is_percent=key in PERCENT_FIELDS)
        return "1%" if key in PERCENT_FIELDS and isinstance(old_value, int) and number == 1 else number

    def _parse_operand(self, is_percent: bool = False) -> Fraction:
        text = str(self.operand).strip()
        if text.endswith("%") and not (is_percent and self.operator != "*"):
            raise ValueError(
                Message(t"a percentage is written as a factor: *=1.2 for 20% more, *=0.8 for 20% less")
            )
        return Fraction(repr(scalars.parse_number(text.removesuffix("%"))))

    def _apply_to_number(self, old_value: float, is_percent: bool = False) -> float:
        """Apply the operator with exact arithmetic. If `old_value` is an int, round the result half up."""
        operand = self._parse_operand(is_percent)
        if self.operator != "*" and isinstance(old_value, int) and operand.denominator > 1:
            raise ValueError(
                Message(
                    t"this is a whole number, so {format_value(self.operand)} cannot be added or subtracted"
                )
            )
        if isinstance(old_value, int):
            operand = operand.limit_denominator(_MAX_DENOMINATOR)
        start = Fraction(repr(old_value))
        exact = (
            start * operand
            if self.operator == "*"
            else start + operand
            if self.operator == "+"
            else start - operand
        )
        return math.floor(exact + Fraction(1, 2)) if isinstance(old_value, int) else float(exact)

    def _apply_to_expression(self, old_value: Expression) -> Any:
        """Apply the operator to a dice expression, or to each alternative of an `a/b/c/d` pick."""
        if isinstance(old_value.tree, Operation) and old_value.tree.operator == "pick":
            faces = re.split(r"(?<!/)/(?!/)", old_value.text)
            return "/".join(
                str(self._apply_to_expression(parse_expression(face.strip(), ExpressionUsage.AMOUNT)))
                for face in faces
            )
        is_integer = re.fullmatch("[-+]?[0-9]+", old_value.text)
        if self.operator == "*":
            return (
                self._apply_to_number(int(old_value.text))
                if is_integer
                else _scale_expression(old_value.text, self._parse_operand())
            )
        if not re.search(r"[^\W\d]", str(self.operand)):
            offset = int(self._apply_to_number(0))
            return int(old_value.text) + offset if is_integer else _add_offset(old_value, offset)
        operand = parse_expression(
            reject_range(str(self.operand).strip(), ExpressionUsage.AMOUNT), ExpressionUsage.AMOUNT
        )
        return f"{_format_term(old_value)}{self.operator}{_format_term(operand, is_right_operand=True)}"


def parse_relative_override(scenario: ResolvedScenario, path: str, value: Any) -> RelativeOverride | None:
    """Parse an override of the form `{"hp+": 2}` or `{"hp": "+=2"}`; return None for a plain assignment.

    A name that ends in an operator, and a note that starts with one, are not treated as arithmetic.
    """
    if suffix_match := _PATH_SUFFIX_PATTERN.fullmatch(".".join(split_path(path))):
        with suppress(InputError):
            resolve_path(scenario, path, allow_new_key=isinstance(parse_override_value(value), dict | list))
            return None
        return RelativeOverride(suffix_match[1], _OPERATORS[suffix_match[2]], value)
    prefix_match = _VALUE_PREFIX_PATTERN.fullmatch(value) if isinstance(value, str) else None
    if prefix_match and any(
        _is_numeric(resolved.value) for resolved in resolve_path(scenario, path, allow_new_key=True)
    ):
        return RelativeOverride(path, _OPERATORS[prefix_match[1]], prefix_match[2])
    return None


def can_be_relative(path: str, value: Any) -> bool:
    """Return whether the override's syntax may be relative, so earlier overrides must be applied first."""
    return bool(
        _PATH_SUFFIX_PATTERN.fullmatch(str(path).strip()) or _VALUE_PREFIX_PATTERN.fullmatch(str(value))
    )


def resolve_sign(path: str, value: Any, resolved_paths: list[ResolvedPath]) -> Any:
    """Return the `value` to assign, without a plus sign that cannot mean an addition.

    Raises:
        InputError: `value` starts with an operator, as in `hp=+1`, and would replace a nonzero number.
    """
    text = value.text if isinstance(value, SignedNumber) else value
    match = re.fullmatch(rf"\s*{_OPERATOR_PATTERN}\s*(.+)", text) if isinstance(text, str) else None
    if not match:
        return value
    numbers = [to_builtins(resolved.value) for resolved in resolved_paths if _is_numeric(resolved.value)]
    if any(numbers):
        message = Message(
            t"'{match[0].strip()}' would replace the value. To change it by that much, write "
            t"{path}{_OPERATORS[match[1]]}={match[2]} (+= adds, -= subtracts, *= multiplies). To replace it, "
            t"write {path}:={match[0].strip().lstrip('+*×/')}."
        )
        raise make_input_error("", message, (path,))
    return match[2] if numbers and match[1] == "+" else text


def _is_numeric(value: Any) -> bool:
    return isinstance(value, int | float | Expression | DistanceRange) and not isinstance(value, bool)


def _format_term(amount: Expression, is_right_operand: bool = False) -> str:
    """Return the text of `amount`, parenthesized if needed as the left or right operand of a sum."""
    needs_parentheses = isinstance(amount.tree, Operation) and (
        is_right_operand or amount.tree.operator not in ("+", "-", "*", "//")
    )
    return f"({amount.text})" if needs_parentheses else amount.text


def _add_offset(amount: Expression, offset: int) -> str:
    """Return the text of `amount` plus `offset`, folded into a trailing constant: d4+1 and 2 give d4+3."""
    text, tree = _format_term(amount), amount.tree
    trailing_constant = re.fullmatch(r"(.*[^-+*/%\s])\s*([-+])\s*([0-9]+)", text)
    if (
        trailing_constant
        and isinstance(tree, Operation)
        and tree.operands[-1] == Number(int(trailing_constant[3]))
    ):
        text, offset = trailing_constant[1], offset + int(trailing_constant[2] + trailing_constant[3])
    elif offset < 0 and re.search(r"(?<!\w)[0-9]+$", text):
        text = f"({text})"  # Otherwise 2*3-4 would be mistaken for a range.
    return f"{text}{offset:+}" if offset else text


def _scale_expression(text: str, factor: Fraction) -> str:
    """Return an expression that multiplies each roll of `text` by `factor`, rounding half up."""
    if factor < 0:
        raise ValueError(Message(t"an amount cannot be multiplied by less than 0"))
    numerator, denominator = factor.limit_denominator(_MAX_DENOMINATOR).as_integer_ratio()
    if denominator == 1:
        return text if numerator == 1 else f"({text})*{numerator}"
    return f"(({text})*{numerator}+{denominator // 2})//{denominator}"
