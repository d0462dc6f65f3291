"""Convert models to built-in data, traverse them, and hash them."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from sim.content.models.abilities import Ability, Unarmed
from sim.content.models.expressions import Expression, Figure, iter_variables
from sim.content.models.fields import Definition, DistanceRange, FaceRange, Model, get_field_names
from sim.content.parsing.source_nodes import KeyPath

type ModelEncoder = Callable[[Model, dict[str, Any]], Any]  # takes a model and its canonical fields

_UNORDERED_FIELDS = ("defence", "resist", "params")


def to_builtins(value: Any, *, defaults: bool = True) -> Any:
    """Convert `value` to numbers, strings, lists and dicts. If `defaults` is false, omit unset fields."""
    match value:
        case Model():
            fields = get_field_names(type(value)).items()
            include_unset = defaults and not isinstance(value, Ability)  # its defaults depend on usage
            selected_fields = [
                (key, name) for key, name in fields if include_unset or name in value.model_fields_set
            ]
            return {
                key: to_builtins(getattr(value, name), defaults=defaults) for key, name in selected_fields
            }
        case Expression(text):
            return int(text) if re.fullmatch("-?[0-9]+", text) else text
        case FaceRange(low, high):
            return low if low == high else f"{low}-{high}"
        case DistanceRange(minimum, maximum):
            return (
                to_builtins(maximum) if minimum.text == "0" else [to_builtins(minimum), to_builtins(maximum)]
            )
        case Mapping():
            return {key: to_builtins(item, defaults=defaults) for key, item in value.items()}
        case tuple() | list():
            return [to_builtins(item, defaults=defaults) for item in value]
    return value


def walk_model(value: Any, keys: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Yield (key path, part) for `value` and each model and expression explicitly set in it.

    The traversal is in pre-order.
    """
    if isinstance(value, Model):
        yield keys, value
        explicit_fields = value.model_fields_set
        for key, name in get_field_names(type(value)).items():
            if name in explicit_fields:
                yield from walk_model(getattr(value, name), (*keys, key))
    elif isinstance(value, Expression):
        yield keys, value
    elif isinstance(value, dict | tuple):
        for item_key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk_model(item, (*keys, item_key))


def has_variable_reference(value: Any, variable: Figure) -> bool:
    """Return whether any expression in `value` (a model or a tuple of models) reads `variable`."""
    return variable in iter_variables(
        *(part for _, part in walk_model(value) if isinstance(part, Expression))
    )


def compute_fingerprint(value: Any, encode_model: ModelEncoder | None = None) -> str:
    """Hash the gameplay-relevant content of `value`, ignoring spelling and annotations.

    A field at its default is omitted, so adding a field changes no fingerprint. Neither does changing a
    default, which therefore needs a migration of the scenarios that saved audits hold.

    Args:
        value: A model, an expression, or built-in data that contains them.
        encode_model: Replaces the encoding of each model.
    """
    canonical_form = _to_canonical_form(value, encode_model or _encode_model)
    return hashlib.sha256(ascii(canonical_form).encode()).hexdigest()[:16]


@cache
def get_gameplay_defaults(model_type: type[Model]) -> dict[str, Any]:
    """Map each gameplay-relevant field of `model_type` to the canonical form of its default."""
    return {
        name: _to_canonical_form(field.get_default(call_default_factory=True), _encode_model)
        for name, field in model_type.model_fields.items()
        if name not in Definition.model_fields
    }


def _encode_model(model: Model, fields: dict[str, Any]) -> Any:
    """Return the type name of `model` and those of its `fields` that differ from their defaults."""
    defaults = get_gameplay_defaults(type(model))
    has_own_cost = isinstance(model, Unarmed) and "cost" in model.model_fields_set
    return type(model).__name__, [
        (name, item)
        for name, item in fields.items()
        if item != defaults[name] or (name == "cost" and has_own_cost)
    ]


def _to_canonical_form(value: Any, encode_model: ModelEncoder) -> Any:
    """Reduce `value` to nested lists of its gameplay-relevant fields, for hashing."""
    match value:
        case Model():
            fields = {}
            for name in get_gameplay_defaults(type(value)):
                item = _to_canonical_form(getattr(value, name), encode_model)
                fields[name] = sorted(item) if name in _UNORDERED_FIELDS else item
            if isinstance(value, Unarmed) and "cost" not in value.model_fields_set:
                del fields["cost"]  # defaults to `rules.unarmed_ap`
            return encode_model(value, fields)
        case Expression():
            return value.tree
        case Mapping():
            return [(key, _to_canonical_form(item, encode_model)) for key, item in value.items()]
        case tuple() | list():
            return [_to_canonical_form(item, encode_model) for item in value]
    return value
