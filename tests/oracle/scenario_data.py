"""Extracts the scenario as built-in types, so that the oracle does not have to trust the log."""

from collections.abc import Mapping

KINDS = ("monsters", "weapons", "gear", "techniques", "mysteries", "items", "tricks", "auras", "events")
KINDS += ("elements", "terrain")
DEFAULT_COST_FIELDS = {"aspect": None, "cost": "0", "combat_action": None, "once": None, "cooldown": 0}
# Fields that an ability's options inherit from it, unless they have these default values.
INHERITED_FIELD_DEFAULTS = {
    **DEFAULT_COST_FIELDS,
    **dict.fromkeys(("target", "range", "area", "check", "when", "targeting")),
    **{"targets": 1, "chance": 100, "copyable": True, "ignores_sight": False},
}


def extract_scenario_data(scenario):
    scenario_data = _to_builtins(
        {
            "rules": scenario.rules,
            "party": scenario.party,
            "campaign": scenario.campaign,
            "reached": scenario.reached,
            "milestones": scenario.library.milestones,
            "ladders": scenario.library.ladders,
            "encounters": {
                name: {
                    "foes": encounter.foes,
                    "map": encounter.map,
                    "cells": encounter.cells,
                    "terrain": encounter.terrain,
                }
                for name, encounter in scenario.encounters.items()
            },
            **{kind: getattr(scenario.library, kind) for kind in KINDS},
        }
    )

    _expand_choices(scenario_data, scenario_data)
    return scenario_data


def _expand_choices(node, scenario_data):
    """Insert each `one_of`'s outcomes after it, and add `techniques_named` to abilities with options."""
    for child in list(node.values()) if isinstance(node, dict) else node if isinstance(node, list) else ():
        _expand_choices(child, scenario_data)
    if isinstance(node, list) and any(isinstance(item, dict) and "one_of" in item for item in node):
        node[:] = [effect for item in node for effect in _flatten_outcomes(item)]
    if isinstance(node, dict) and "copyable" in node and (node["choose"] or node["use"]):
        node["techniques_named"] = {name: scenario_data["techniques"][name] for name in node["use"]}


def _flatten_outcomes(effect):
    if "one_of" not in effect:
        return [effect]
    choice = effect | {"to": "self", "name": id(effect["one_of"])}
    outcomes = enumerate(effect["one_of"], 1)
    return [
        choice,
        *(
            nested_effect | {"outcome": (choice["name"], outcome_number)}
            for outcome_number, outcome in outcomes
            for nested_effect in outcome
        ),
    ]


def list_options(ability):
    """Return each option of `ability` as a complete ability, or `[ability]` if it has no options."""
    if "techniques_named" not in ability:
        return [ability]
    options = ability["choose"] or {
        name: source | DEFAULT_COST_FIELDS for name, source in ability["techniques_named"].items()
    }
    inherited = {
        key: ability[key] for key, default in INHERITED_FIELD_DEFAULTS.items() if ability[key] != default
    }
    return [
        option
        | inherited
        | {"option": name, "whole": id(ability), "effects": option["effects"] + list_effects(ability)}
        | {"waits_alone": not ability["cooldown"]}
        | {
            "only": " and ".join(f"({source['only']})" for source in (ability, option) if source["only"])
            or None
        }
        for name, option in options.items()
    ]


def _to_builtins(value):
    if value is None or type(value) in (str, int, bool):
        return value
    if hasattr(value, "tree"):  # An expression: the oracle evaluates its text independently.
        return value.text
    if hasattr(type(value), "model_fields"):
        return {name: _to_builtins(getattr(value, name)) for name in type(value).model_fields}
    if isinstance(value, Mapping):
        return {key: _to_builtins(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_to_builtins(item) for item in value]
    return value


def list_effects(ability):
    """Return all effects of `ability` in order, starting with the `damage`, `heal` and `aura` shorthands."""
    defaults = {"to": "target", "area": None, "condition": None, "chance": 100, "check": None}
    shorthand_fields = {
        "damage": {"element": ability["element"]},
        "heal": {},
        "aura": {"stacks": "1", "turns": None},
    }
    shorthand_effects = [
        defaults | extra_fields | {key: ability[key]}
        for key, extra_fields in shorthand_fields.items()
        if ability[key] is not None
    ]
    return shorthand_effects + ability["effects"]


def list_variants(ability):
    """Return `ability` or its options, followed by their `otherwise` fallbacks."""
    return [*list_options(ability), *list_variants(ability["otherwise"])] if ability else []
