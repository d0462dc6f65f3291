"""Application of an override to the raw data, copying only the nodes along its path."""

from collections.abc import Collection
from typing import Any

from sim.content.models.creatures import Creature, Hero
from sim.content.models.expressions import Expression
from sim.content.models.fields import PERCENT_FIELDS, Model
from sim.content.models.kinds import KINDS, DefinitionKey
from sim.content.models.serialization import to_builtins
from sim.content.overrides.paths import get_definition_depth
from sim.content.parsing.source_nodes import (
    OVERRIDE_LOCATION,
    LocatedDict,
    LocatedList,
    Sentinel,
    as_list,
    get_mapping,
    to_source_nodes,
)
from sim.content.parsing.yaml_loader import read_value
from sim.content.resolution.model_builder import ALIAS_KEYED_FIELDS, ModelBuilder, ResolvedDefinition
from sim.content.resolution.normalization import expand_definition, expand_policy, expand_shorthand
from sim.content.spreadsheets.value_spellings import normalize_override


def parse_override_value(value: Any) -> Any:
    """Convert an override's `value`, text or Python data, to the nodes that a file would have produced."""
    if isinstance(value, str):
        return read_value(value, OVERRIDE_LOCATION)
    return to_source_nodes(value, OVERRIDE_LOCATION, _serialize_model)


def _serialize_model(node: Any) -> Any:
    """Convert a model or expression to built-in types. A model's `base` is dropped: it is already merged."""
    if isinstance(node, Model):
        data = _spell_percentages(to_builtins(node, defaults=False))
        data.pop("base", None)
        return data | {"base": None} if isinstance(node, Creature) else data
    return to_builtins(node) if isinstance(node, Expression) else node


def _spell_percentages(data: Any) -> Any:
    """Return the built-in `data` of a model with each percentage of 1 written as `1%`."""
    if isinstance(data, list):
        return list(map(_spell_percentages, data))
    if not isinstance(data, dict):
        return data
    return {
        key: "1%"
        if key in PERCENT_FIELDS and type(value) is int and value == 1
        else _spell_percentages(value)
        for key, value in data.items()
    }


def apply_override(tree: LocatedDict, builder: ModelBuilder, keys: DefinitionKey, value: Any) -> LocatedDict:
    """Return a copy of `tree` with `value` at `keys`.

    `builder` holds the resolved definitions, which supply any inherited list that `keys` indexes into.
    """
    writes = normalize_override(keys, value)
    if not writes:  # A dash restores the base's value or the default.
        return _write_value(tree, builder, keys, None, keeps_inherited=True)
    for write_keys, plain_value in writes:
        tree = _write_value(tree, builder, write_keys, plain_value)
    return tree


def _write_value(
    tree: LocatedDict, builder: ModelBuilder, keys: DefinitionKey, value: Any, keeps_inherited: bool = False
) -> LocatedDict:
    """Write one plain `value`. None deletes the key, and the inherited value unless `keeps_inherited`."""
    prefix_length = get_definition_depth(keys)
    if not prefix_length or len(keys) <= prefix_length:
        return expand_shorthand(_copy_with_value(tree, tree, keys, value, None))
    definition, inner_keys = builder.get(keys[:prefix_length]), keys[prefix_length:]
    raw, merged_data = (
        _make_implicit_keys_explicit(get_mapping(tree, *definition.key), definition, builder, inner_keys),
        get_mapping(definition.merged_data),
    )
    if inner_keys[0] == "policy" and len(inner_keys) > 1:
        name = merged_data.get("policy", Hero.model_fields["policy"].default)
        if isinstance(name, str) and (policy := builder.names.find("policies", name)):
            merged_data = merged_data.with_item("policy", builder.get(policy).merged_data)
            if not isinstance(raw.get("policy"), LocatedDict):
                raw = raw.with_item("policy", LocatedDict().with_item("base", name))
    if isinstance(value, LocatedDict):
        value = value.copy()
        value.replaces_base = True
    raw = _copy_with_value(
        raw,
        merged_data,
        inner_keys,
        value,
        None if keeps_inherited or inner_keys == ("base",) else Sentinel.REMOVED,
    )
    if inner_keys == ("base",) and value is None and "hp" in raw:
        raw = raw.with_item("base", None, OVERRIDE_LOCATION)
    raw = expand_policy(raw) if keys[0] == "policies" else expand_definition(raw)
    result: LocatedDict = _copy_with_value(tree, tree, definition.key, raw, None, keep_location=True)
    return result


def _make_implicit_keys_explicit(
    raw: LocatedDict, definition: ResolvedDefinition, builder: ModelBuilder, inner_keys: DefinitionKey
) -> LocatedDict:
    """Return `raw` with its implied `base` written out and the targeted alias replaced by its canonical name.

    This ensures that the override changes nothing but its own value.
    """
    if definition.base and "base" not in raw:
        raw = raw.with_item("base", definition.base.key[-1])
    if inner_keys[0] in ALIAS_KEYED_FIELDS and len(inner_keys) > 1:
        entries = get_mapping(raw, inner_keys[0])
        for alias in entries:
            symbol = builder.names.find(ALIAS_KEYED_FIELDS[inner_keys[0]], alias)
            if symbol and symbol[1] == inner_keys[1] != alias:
                renamed = entries.drop_keys(*entries)
                for key, value in entries.items():
                    renamed.put(symbol[1] if key == alias else key, value, entries.locations[key])
                raw = raw.with_item(inner_keys[0], renamed)
    return raw


def _copy_with_value(
    raw: Any,
    merged_data: Any,
    keys: DefinitionKey,
    value: Any,
    removal: Sentinel | None,
    keep_location: bool = False,
) -> Any:
    """Return a copy of `raw` with `value` at `keys`.

    Args:
        raw: The data as written.
        merged_data: The same data with its bases merged in.
        keys: The path of the value, relative to `raw`.
        value: The new value, or None to delete the key.
        removal: The sentinel stored for a deleted key, so that the inherited value is deleted too. With None,
            the key is only dropped.
        keep_location: Whether the key keeps its source location instead of `OVERRIDE_LOCATION`.
    """
    key, remaining_keys = keys[0], keys[1:]
    if not isinstance(raw or merged_data, LocatedDict | None) and key.isdecimal():
        items = as_list(raw or merged_data)
        items = LocatedList(items, getattr(items, "locations", [""] * len(items)))
        index = min(int(key), len(items) - 1)
        if remaining_keys:
            items[index] = _copy_with_value(items[index], items[index], remaining_keys, value, None)
        elif value is None:
            del items[index], items.locations[index]
        else:
            items[index], items.locations[index] = value, OVERRIDE_LOCATION
        return items
    raw = raw if isinstance(raw, LocatedDict) else LocatedDict()
    if remaining_keys:
        child = raw.get(key) if raw.get(key) is not Sentinel.REMOVED else None
        if key == "one_of" and isinstance(child, LocatedList):
            child = _normalize_outcomes(child)
        new_child = _copy_with_value(
            child, get_mapping(merged_data).get(key), remaining_keys, value, removal, keep_location
        )
        if key in raw and child is None and isinstance(new_child, LocatedDict):
            new_child.replaces_base = True  # Do not inherit again what a null deleted.
        return raw.with_item(
            key,
            new_child,
            "" if key in raw else get_mapping(merged_data).locations.get(key, OVERRIDE_LOCATION),
        )
    if value is None:
        return raw.drop_keys(key) if removal is None else raw.with_item(key, removal, OVERRIDE_LOCATION)
    return raw.with_item(key, value, "" if keep_location else OVERRIDE_LOCATION)


def _normalize_outcomes(outcomes: LocatedList) -> LocatedList:
    """Wrap each single-effect outcome of a `one_of` in a list, which is the form that paths address."""
    pairs = zip(outcomes, outcomes.locations, strict=True)
    return LocatedList(
        (
            LocatedList([outcome], [location]) if isinstance(outcome, LocatedDict) else outcome
            for outcome, location in pairs
        ),
        outcomes.locations,
    )


def can_affect_battle(keys: DefinitionKey, used_definitions: Collection[ResolvedDefinition]) -> bool:
    """Return whether any of `used_definitions` inherits the value at `keys`. True for non-definition paths.

    Also true for an unassigned policy, since `policy`, `skill` and several studies assign policies.
    """
    if keys[0] == "policies" and all(definition.key != keys[:2] for definition in used_definitions):
        return True
    return (
        keys[0] not in KINDS
        or len(keys) == 1
        or any(_inherits_value(definition, keys) for definition in used_definitions)
    )


def _inherits_value(definition: ResolvedDefinition | None, keys: DefinitionKey) -> bool:
    """Return whether `definition` takes the value at `keys`, directly or through its bases."""
    while definition is not None and definition.key != keys[:2]:
        if keys[0] == "policies" and definition.policy_base:
            return not _shadows_base(definition.raw_data["policy"], keys[2:]) and _inherits_value(
                definition.policy_base, keys
            )
        if _shadows_base(
            definition.raw_data, ("policy",) if keys[0] == "policies" != definition.key[0] else keys[2:]
        ):
            return False
        definition = definition.base
    return definition is not None


def _shadows_base(raw: Any, inner_keys: DefinitionKey) -> bool:
    """Return whether `raw` sets the value at `inner_keys` itself, hiding the value of its base."""
    for key in inner_keys:
        if key not in raw or key == "base":
            return False
        raw = raw[key]
        if not isinstance(raw, LocatedDict) or raw.replaces_base:
            return True
    return False
