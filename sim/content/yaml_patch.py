"""Generate the YAML that makes a scenario file equivalent to the scenario with its overrides applied."""

from typing import Any, ClassVar

import yaml

from sim.content import Scenario
from sim.content.models.kinds import BATTLE_KEYS, KINDS, DefinitionKey
from sim.content.overrides.paths import get_definition_depth
from sim.content.parsing.source_nodes import LocatedDict, Sentinel, get_mapping


class _PlainScalarDumper(yaml.SafeDumper):
    """Dumps strings unquoted, since the loader reads every scalar except null as text."""

    yaml_implicit_resolvers: ClassVar[Any] = {  # type: ignore[misc]
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith(":null")]
        for first, resolvers in yaml.SafeDumper.yaml_implicit_resolvers.items()
    }

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_PlainScalarDumper.add_representer(str, _PlainScalarDumper.represent_str)


def build_yaml_patch(scenario: Scenario, forced_section: str = "") -> str:
    """Return YAML with each changed definition, rule and encounter, and every other changed section in full.

    `forced_section` is included even if unchanged. Values are written in full because a file merges them
    differently from `Scenario.set`: an entry with its own `hp` no longer inherits from the definition of the
    same name, and a `party` replaces that of a content pack.
    """
    original = scenario.written
    is_single_encounter = bool(original.tree.get("encounters")) and not scenario.tree.get("encounters")
    original_tree = original.encounter(scenario.picked).tree if is_single_encounter else original.tree
    patch: dict[str, Any] = {}
    for key, section in scenario.tree.items():
        if section == original_tree.get(key) and key != forced_section:
            continue
        if key in (*KINDS, "rules", "encounters"):
            original_section = get_mapping(original_tree, key)
            changed = (
                name for name in section | original_section if section.get(name) != original_section.get(name)
            )
            patch[key] = {name: _to_plain_data(scenario, (key, name), section.get(name)) for name in changed}
        else:
            patch[key] = _to_plain_data(scenario, (key,), section)
    if "party" in patch and original.reached:  # a file's own party does not inherit a lender's `reached`
        patch.setdefault("reached", list(original.reached))
    if is_single_encounter and patch.keys() & set(BATTLE_KEYS):
        encounter = {
            key: _to_plain_data(scenario, (key,), value)
            for key, value in scenario.tree.items()
            if key in BATTLE_KEYS
        }
        patch = {key: value for key, value in patch.items() if key not in encounter}
        patch["encounters"] = {scenario.picked: encounter}
    dump_options: dict[str, Any] = {
        "allow_unicode": True,
        "sort_keys": False,
        "default_flow_style": None,
        "width": 110,
    }
    return str(yaml.dump(patch, Dumper=_PlainScalarDumper, **dump_options)) if patch else ""


def to_standalone_data(scenario: Scenario) -> dict[str, Any]:
    """Return `scenario` as self-contained built-in data, with its content packs and overrides inlined."""
    return {key: _to_plain_data(scenario, (key,), section) for key, section in scenario.tree.items()}


def _to_plain_data(scenario: Scenario, keys: DefinitionKey, value: Any) -> Any:
    """Convert the raw `value` at `keys` to built-in types.

    Its base is inlined if a file would merge it differently.
    """
    if isinstance(value, LocatedDict) and len(keys) == get_definition_depth(keys) and _has_replacement(value):
        value = get_mapping(scenario.builder.get(keys).merged_data).drop_keys("base")
        value = value if keys[0] in KINDS else value.with_item("base", None)
        value = (
            value.with_item("kind", scenario.builder.get_model(keys).kind) if "foes" in keys[:-1] else value
        )
    if isinstance(value, dict):
        return {key: _to_plain_data(scenario, (*keys, key), child) for key, child in value.items()}
    if isinstance(value, list):
        return [_to_plain_data(scenario, (*keys, "*"), child) for child in value]
    return str(value) if isinstance(value, str) else value  # the YAML dumper rejects subclasses of str


def _has_replacement(mapping: LocatedDict) -> bool:
    """Return whether an override removed a value in `mapping` or replaced an inherited mapping."""
    return any(
        value is Sentinel.REMOVED
        or (isinstance(value, LocatedDict) and (value.replaces_base or _has_replacement(value)))
        for value in mapping.values()
    )
