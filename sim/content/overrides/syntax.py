"""Command-line syntax of overrides and sweep axes: `PATH=VALUE`, `PATH=1,2,3` and `PATH=4..12`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from sim import limits
from sim.content.parsing.diagnostics import format_value, make_input_error
from sim.content.parsing.source_nodes import OVERRIDE_LOCATION
from sim.content.parsing.text import normalize_text
from sim.content.parsing.yaml_loader import read_value
from sim.errors import InputError
from sim.i18n.message import Message

_NUMBER_PATTERN = r"[-+]?[0-9]{1,15}(?:\.[0-9]{1,15})?"
_RANGE_PATTERN = re.compile(rf"({_NUMBER_PATTERN}) *\.\. *({_NUMBER_PATTERN})(?: *: *({_NUMBER_PATTERN}))?")


class SignedNumber:
    """Mixin for a number that was typed with an explicit sign: `hp=+1` may be a typo for `hp+=1`."""

    @property
    def text(self) -> str:
        return f"{self:+}"


class _SignedInt(int, SignedNumber):
    pass


class _SignedFloat(float, SignedNumber):
    pass


def parse_override(text: str) -> tuple[str, Any]:
    """Parse `PATH=VALUE` into (path, value).

    The operator of `+=`, `-=` or `*=` stays at the end of the path.
    """
    path, value = _split_assignment(text, "PATH=VALUE, as in rules.reserve_cap=9")
    if not value:
        raise make_input_error(
            "", Message(t"no value follows the '='. To remove a value, write null."), (path,)
        )
    return resolve_absolute_assignment(path, _parse_value(value))


def parse_axis(text: str) -> tuple[str, list[Any]]:
    """Parse `PATH=1,2,3` into (path, values). The ranges `a..b` and `a..b:step` include both endpoints."""
    path, values_text = _split_assignment(text, "PATH=1,2,3 or PATH=4..12")
    values: list[Any] = []
    for item in _split_at_commas(values_text):
        if not item:
            raise make_input_error(
                "", Message(t"a value is missing. Write values as in 1,2,3 or 4..12."), (path,)
            )
        range_match = _RANGE_PATTERN.fullmatch(item)
        values += (
            _expand_range(path, range_match, limits.SWEEP_CELLS - len(values))
            if range_match
            else [_parse_value(item)]
        )
    if len(values) > limits.SWEEP_CELLS:
        raise _make_value_limit_error(path)
    return path.removesuffix(":"), [resolve_absolute_assignment(path, value)[1] for value in values]


def resolve_absolute_assignment(path: str, value: Any) -> tuple[str, Any]:
    """Convert `PATH:=VALUE`, whose sign is never an operator, to an unambiguous plain assignment."""
    if not path.endswith(":"):
        return path, value
    if isinstance(value, str) and re.fullmatch(_NUMBER_PATTERN, value):
        value = _parse_value(value)
    if isinstance(value, SignedNumber):
        value = float(value.text) if isinstance(value, float) else int(value.text)
    elif isinstance(value, str) and value.startswith(("+", "-", "−", "–")):
        value = value[1:] if value.startswith("+") else f"({value})"
    return path[:-1], value


def split_path(path: str) -> tuple[str, ...]:
    """Split `path` at its dots, keeping inner spaces. A name that contains dots spans several segments."""
    segments = tuple(normalize_text(path).strip().split(".")) if isinstance(path, str) else ("",)
    if not any(segments) or len(segments) > limits.YAML_NESTING:
        raise make_invalid_path_error(path)
    return segments


def make_invalid_path_error(path: Any) -> InputError:
    return InputError(t"{format_value(path)} is not a path. Join keys with dots, as in foes.goblin.hp.")


def quote_key(name: str) -> str:
    """Return `name` in quotes if it contains a dot, as a path requires for a name that is not yet defined."""
    return f'"{name}"' if "." in name else name


def _split_assignment(text: str, expected_syntax: str) -> tuple[str, str]:
    path, equals, value = text.partition("=")
    if not equals:
        raise make_input_error("", Message(t"expected {expected_syntax}, not {format_value(text)}."))
    return ".".join(split_path(path)), value.strip()


def _split_at_commas(text: str) -> Iterator[str]:
    """Split `text` at the commas outside brackets and quotes."""
    depth = start = 0
    for token in re.finditer(r"""'[^']*'|"[^"]*"|[\[\](){},]""", text):
        depth += (token[0] in ("[", "(", "{")) - (token[0] in ("]", ")", "}"))
        if token[0] == "," and depth == 0:
            yield text[start : token.start()].strip()
            start = token.end()
    yield text[start:].strip()


def _make_value_limit_error(path: str) -> InputError:
    return make_input_error("", Message(t"more values than the limit of {limits.SWEEP_CELLS:,}."), (path,))


def _expand_range(path: str, range_match: re.Match[str], max_count: int) -> list[Any]:
    """Return the numbers of `a..b:step`; raise `InputError` if there are more than `max_count`."""
    low, high, step = (Decimal(part or 1) for part in range_match.groups())
    if low > high or step <= 0:
        raise make_input_error(
            "",
            Message(
                t"'{range_match[0]}' contains no values. Write the lower bound first, and a step above 0."
            ),
            (path,),
        )
    if (high - low) / step >= max_count:
        raise _make_value_limit_error(path)
    if (high - low) % step:
        raise make_input_error(
            "",
            Message(t"steps of {step} from {low} do not reach {high}. Give a step, as in 0..1:0.25."),
            (path,),
        )
    format_spec = "+f" if "+" in range_match[1] + range_match[2] else "f"
    texts = (format(low + step * index, format_spec) for index in range(int((high - low) / step) + 1))
    return [_parse_value(text) if "+" in format_spec else _convert_scalars(text) for text in texts]


def _parse_value(text: str) -> Any:
    """Parse `text` into a Python value.

    A quoted string keeps its quotes, as `Scenario.set` parses it again.
    """
    if text[0] in "+-" and re.fullmatch(_NUMBER_PATTERN, text):
        return _SignedFloat(text) if "." in text else _SignedInt(text)
    value = read_value(text, OVERRIDE_LOCATION)
    return text if isinstance(value, str) and text[0] in "'\"" else _convert_scalars(value)


def _convert_scalars(value: Any) -> Any:
    """Convert the numeric and boolean strings in `value` recursively. A leading plus is kept for linting."""
    if isinstance(value, dict):
        return {key: _convert_scalars(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_convert_scalars(item) for item in value]
    if isinstance(value, str) and re.fullmatch(_NUMBER_PATTERN, value) and not value.startswith("+"):
        return float(value) if "." in value else int(value)
    return {"true": True, "false": False}.get(value, value)
