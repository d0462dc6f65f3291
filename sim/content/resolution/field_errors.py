"""Convert pydantic validation errors to user-facing messages."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sim.content.models.effects import EFFECT_KEYS
from sim.content.parsing.diagnostics import format_value
from sim.content.parsing.source_nodes import KeyPath
from sim.errors import suggest_close_match
from sim.i18n.message import Message, end_sentence
from sim.i18n.text_matching import match_message

_EXPECTED_BY_ERROR_TYPE = {
    "string_type": "a name or text",
    "tuple_type": "a list, as in [a, b]",
    "dict_type": "a mapping, as in {name: value}",
    "model_type": "a mapping, as in {key: value}",
}
_KEY_SYNONYMS = {
    "defense": "defence",
    "armor": "defence",
    "armour": "defence",
    "health": "hp",
    "enemies": "foes",
}


def format_unknown_key_error(key: str, value: Any, valid_keys: Collection[str]) -> str:
    """Return the error message for the unknown `key`, with the most likely fix."""
    if re.match(r"\w+[:=]\S", key):
        return Message(t"unknown key. Write `key: value`, with a colon and then a space.")
    suggestion = suggest_close_match(_KEY_SYNONYMS.get(key, key), valid_keys)
    if value is None:
        return Message(
            t"unknown key.{suggestion} If a comma inside {{}} has split a text, put that text in quotes."
        )
    if suggestion:
        return Message(t"unknown key.{suggestion}")
    return Message(t"unknown key. The keys here are {', '.join(valid_keys)}.")


def format_expected_text_error(value: Any) -> str:
    return Message(t"expected text, not {format_value(value)}. Put it in quotes.")


def convert_validation_error(
    error: ValidationError, data: Any, valid_keys_by_id: Mapping[int, Collection[str]]
) -> Iterator[tuple[KeyPath, str]]:
    """Yield (key path, message) for each error. `valid_keys_by_id` maps `id(mapping)` to its model's keys."""
    for detail in error.errors(include_url=False):
        keys, container = _resolve_error_location(detail["loc"], data)
        if detail["type"] == "extra_forbidden":
            yield (
                keys,
                format_unknown_key_error(
                    str(keys[-1]), detail["input"], valid_keys_by_id.get(id(container), ())
                ),
            )
        elif detail["type"] != "too_short" or not detail["input"]:  # else its items have their own errors
            yield keys, end_sentence(_format_error_detail(detail))


def _resolve_error_location(location: KeyPath, data: Any) -> tuple[KeyPath, Any]:
    """Return `location` without pydantic's union tags, and the mapping or list that contains its last key."""
    keys: list[str | int] = []
    container = None
    for key in location:
        if (isinstance(data, dict) and key in data) or (isinstance(data, list) and isinstance(key, int)):
            container, data = data, data[key]  # type: ignore[index]
        elif re.fullmatch(r"<\w+>|\[key\]", str(key)):
            continue
        keys.append(key)
    return tuple(keys), container


def _format_error_detail(detail: ErrorDetails) -> str:
    """Return the user-facing message for one pydantic error, selected by its type."""
    value, context = detail["input"], detail.get("ctx", {})
    match detail["type"]:
        case "value_error":
            return str(context["error"])
        case "missing":
            return Message(t"this required field is missing")
        case "literal_error":
            choices = re.findall(r"'([^']*)'", context["expected"]) or ["yes"]
            return Message(
                t"expected {_join_with_or(choices)}, not "
                t"{format_value(value)}.{suggest_close_match(str(value)[:100], choices)}"
            )
        case "greater_than_equal":
            return Message(t"must be at least {context['ge']:,}, not {value}")
        case "less_than_equal":
            return Message(t"must be at most {context['le']:,}, not {value}")
        case "too_long":
            return Message(t"longer than the limit of {context['max_length']:,}")
        case "too_short":
            return Message(t"the list is empty")
        case "union_tag_not_found":
            return _format_invalid_effect_error(value)
        case error_type if error_type in _EXPECTED_BY_ERROR_TYPE:
            return Message(t"expected {_EXPECTED_BY_ERROR_TYPE[error_type]}, not {format_value(value)}")
    return match_message(detail["msg"])


def _format_invalid_effect_error(effect: Any) -> str:
    """Return the error message for a value that does not have exactly one of `EFFECT_KEYS`."""
    if not isinstance(effect, dict):
        return Message(t"expected an effect, as in {{damage: 2}}, not {format_value(effect)}")
    if effect_keys := [key for key in effect if key in EFFECT_KEYS]:
        return Message(
            t"{' and '.join(effect_keys)} are separate effects. Give each its own {{}} in the list"
        )
    suggestion = next(filter(None, (suggest_close_match(key, EFFECT_KEYS) for key in list(effect)[:1])), "")
    return Message(t"an effect needs one of the keys {_join_with_or(EFFECT_KEYS)}.{suggestion}")


def _join_with_or(words: Collection[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last
