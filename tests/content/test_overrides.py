"""Tests of `Scenario.set`, `Scenario.get` and command-line override syntax."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from sim.content import load
from sim.content.bundled import list_bundled_scenarios
from sim.content.overrides.syntax import parse_axis, parse_override
from tests.content.helpers import get_error_message, load_scenario

CASES_DIRECTORY = Path(__file__).parents[1] / "cases"
SCENARIO_YAML = """
weapons: {sword: {damage: d4}, axe: {damage: d6}}
mysteries: {healing: {aliases: [лечение], heal: 1}}
policies:
  wary: {params: {low: 3}, lines: [{do: end, if: hp < low}, attack]}
monsters:
  goblin:
    aliases: [Гоблин]
    hp: 6
    speed: 2
    defence: {physical: 1}
    attack: {effects: [{damage: 1}, {push: 1}]}
    actions: {bite: {roll: 1-5, damage: 2}}
  chief: {base: goblin, speed: 1}
  ghost: {hp: 1}
party:
  anna: {hp: 10, weapon: sword, policy: wary, mysteries: {лечение: 3}}
  boris: {hp: 8, policy: [attack, unarmed]}
foes:
  goblin: {count: 2}
  chief: {}
  tough: {base: goblin, hp: 20}
"""


@pytest.fixture(scope="module")
def base_scenario():
    return load_scenario(SCENARIO_YAML)


def get_matching_values(scenario, path):
    return list(scenario.get(path).values())


def test_definition_override_is_inherited_and_entry_override_is_local(base_scenario):
    assert get_matching_values(base_scenario.set({"monsters.Гоблин.hp": 9}), "foes.*.hp") == [9, 9, 20]
    assert get_matching_values(base_scenario.set({"foes.goblin.hp": 9}), "foes.*.hp") == [9, 6, 20]
    assert get_matching_values(base_scenario, "foes.*.hp") == [6, 6, 20]


def test_hp_override_preserves_implicit_base(base_scenario):
    assert base_scenario.set({"foes.goblin.hp": 9}).get("foes.goblin.speed") == 2


@pytest.mark.parametrize(
    ("path", "before", "value"),
    [
        ("rules.reserve_cap", 12, 0),
        ("rules.hidden_stats", False, True),
        ("party.anna.defence.mana", 0, 2),
        ("party.anna.resist.fire", 0, -1),
        ("party.anna.mysteries.healing", 3, 1),
        ("party.boris.mysteries.лечение", 0, 2),
        ("party.anna.unarmed.damage", 1, "d4"),
        ("party.anna.unarmed.cost", 3, 0),
        ("party.anna.policy.params.low", 3, 0.5),
        ("party.anna.policy.lines.1.target", None, "weakest"),
        ("party.boris.policy.1.pay", None, "ca"),
        ("party.boris.policy", None, "wary"),
        ("policies.wary.params.low", 3, 5),
        ("weapons.sword.range", 1, [2, 3]),
        ("weapons.sword.bonus.mp", 0, 4),
        ("foes.chief.actions.bite.roll", "1-5", "1-9"),
        ("foes.chief.attack.effects.1.push", 1, 2),
        ("foes.chief.count", 1, 0),
        ("foes.chief.base", "chief", "ghost"),
        ("map", None, "H..H..MMMM"),
    ],
)
def test_explicit_and_default_values_can_be_read_and_set(base_scenario, path, before, value):
    assert before is None or base_scenario.get(path) == before
    changed = base_scenario.set({path: value})
    assert changed.get(path) == value
    assert changed.digest != base_scenario.digest


def test_override_equals_same_edit_in_file(base_scenario):
    edited = load_scenario(SCENARIO_YAML.replace("hp: 6", "hp: 7").replace("weapon: sword", "weapon: axe"))
    assert (
        base_scenario.set({"monsters.goblin.hp": np.int64(7), "party.anna.weapon": "axe"}).digest
        == edited.digest
    )


def test_hero_policy_override_does_not_modify_named_policy(base_scenario):
    changed = base_scenario.set({"party.anna.policy.params.low": 9})
    assert changed.library.policies["wary"].params == {"low": 3}


def test_text_value_is_parsed_and_mapping_replaces_entirely(base_scenario):
    changed = base_scenario.set(
        {"foes.goblin.defence": "{mana: 08}", "party.*.policy": "[approach, {do: end}]"}
    )
    assert changed.get("foes.goblin.defence") == {"mana": 8}
    assert get_matching_values(changed, "party.*.policy.lines.*.do") == ["approach", "end"] * 2


def test_null_override_removes_value(base_scenario):
    removed_paths = (
        "party.boris",
        "party.anna.weapon",
        "foes.chief.actions.bite",
        "party.anna.mysteries.healing",
    )
    changed = base_scenario.set(dict.fromkeys(removed_paths))
    assert (list(changed.party), changed.party["anna"].weapon) == (["anna"], None)
    assert changed.get("foes.chief.actions") == changed.get("party.anna.mysteries") == {}
    assert changed.in_play["weapons"] == ()


def test_overrides_apply_in_order(base_scenario):
    changed = base_scenario.set(
        {
            "monsters.goblin.attack.effects.0.damage": 5,
            "foes.chief.attack.effects.1.push": 3,
            "foes.ghost": {},
            "foes.ghost.count": 4,
            "policies.idle": ["end"],
            "party.anna.policy": "idle",
        }
    )
    assert changed.get("foes.chief.attack.effects.0.damage") == 5
    assert (changed.get("foes.ghost.count"), changed.in_play["policies"]) == (4, ("idle",))


def test_side_can_be_replaced_by_data_or_models(base_scenario):
    assert list(base_scenario.set({"foes": {"ghost": None}}).encounters["battle"].foes) == ["ghost"]
    assert (
        base_scenario.set({"party": base_scenario.get("party"), "foes": base_scenario.get("foes")}).digest
        == base_scenario.digest
    )
    assert base_scenario.set({"party": base_scenario.party}).digest == base_scenario.digest


def test_lowered_mystery_cap_clamps_starting_uses(base_scenario):
    capped = base_scenario.set({"rules.mystery_cap": 2})
    assert capped.party["anna"].mysteries == {"healing": 2}
    assert any("is capped at" in warning for warning in capped.warnings)
    assert capped.set({"rules.mystery_cap": 5}).party["anna"].mysteries == {"healing": 3}


def test_unchanged_definitions_are_reused(base_scenario):
    changed = base_scenario.set(
        {"monsters.chief.hp": 9, "policies.new": ["end"], "party.boris.policy": "new"}
    )
    assert changed.library.monsters["goblin"] is base_scenario.library.monsters["goblin"]
    assert changed.party["anna"] is base_scenario.party["anna"]


@pytest.mark.parametrize(
    ("path", "value", "expected_message"),
    [
        ("foes.gobln.hp", 1, "Did you mean 'goblin'?"),
        ("foes.goblin.hpp", None, "Did you mean 'hp'?"),
        ("rules.reserve", 1, "Did you mean 'reserve_cap'?"),
        ("policies.wary.params.lo", 1, "Did you mean 'low'?"),
        ("foes.*.actions.claw.roll", 1, "has no 'claw'"),
        ("foes.goblin.hp.x", 1, "has no 'x'"),
        ("weapons.axe.damage", 1, "this override has no effect"),
        ("monsters.ghost.hp", 1, "this override has no effect"),
        ("items.*.cost", 1, "matches nothing"),
        ("campaign.repeat", 1, "has no 'repeat'"),
        ("foes..hp", 1, "not a path"),
        ("foes.goblin.hp", 0, "foes.goblin.hp: must be at least 1"),
        ("foes.goblin.hp", True, "expected a whole number"),
        ("foes.goblin.count", 64, "the limit is 64"),
    ],
)
def test_invalid_override_is_rejected(base_scenario, path, value, expected_message):
    assert expected_message in get_error_message(base_scenario.set, {path: value})


def test_override_shadowed_by_every_entry_is_rejected(base_scenario):
    only_tough = base_scenario.set({"foes.goblin": None, "foes.chief": None})
    assert only_tough.set({"monsters.goblin.speed": 5}).get("foes.tough.speed") == 5
    assert "this override has no effect" in get_error_message(only_tough.set, {"monsters.goblin.hp": 5})


def test_with_policy_sets_every_hero_policy(base_scenario):
    assert get_matching_values(base_scenario.with_policy("naive"), "party.*.policy") == ["naive"] * 2
    assert "Did you mean 'wary'?" in get_error_message(base_scenario.with_policy, "wery")


def test_place_of_returns_source_location(base_scenario):
    assert base_scenario.place_of("policies", "wary", "lines", 1) == "<text>:4"
    assert base_scenario.place_of("encounters", "battle", "foes", "chief", "hp") == "<text>:8"
    assert base_scenario.place_of("party", "boris", "policy", "lines", 9) == "<text>:17"


def test_digest_ignores_spelling_and_unreachable_definitions(base_scenario):
    assert (
        load_scenario("note: hello" + SCENARIO_YAML.replace("d4", "1к4").replace("d6", "d8")).digest
        == base_scenario.digest
    )


def test_a_scenario_is_immutable(base_scenario):
    with pytest.raises(AttributeError):
        base_scenario.name = "other"
    with pytest.raises(TypeError):
        base_scenario.party["vera"] = base_scenario.party["anna"]


@pytest.mark.slow
@pytest.mark.parametrize("name", list_bundled_scenarios())
def test_pickled_scenario_accepts_overrides(name):
    loaded, changes = load(name), {"party.*.speed": 4}
    assert pickle.loads(pickle.dumps(loaded)).set(changes).digest == loaded.set(changes).digest


def test_exact_case_overrides_apply():
    for case in json.loads((CASES_DIRECTORY / "expected.json").read_text(encoding="utf-8")):
        changed = load(CASES_DIRECTORY / case["file"]).set(case["set"])
        assert {path: changed.get(path) for path in case["set"]} == case["set"]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3..6", [3, 4, 5, 6]),
        ("-1..1, 9", [-1, 0, 1, 9]),
        ("0..0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("d4,1-5,no,true,null", ["d4", "1-5", "no", True, None]),
        ("[4, 7],{a: [1]},min(1, hp)", [[4, 7], {"a": [1]}, "min(1, hp)"]),
    ],
)
def test_parse_axis_returns_expected_values(text, values):
    assert parse_axis(f"a.b={text}") == ("a.b", values)


@pytest.mark.parametrize("text", ["a.b=", "a.b", "=3", "a=1,,2", "a=5..3", "a=1..2:0", "a=0..1:0.3", "a=[1"])
def test_empty_or_malformed_axis_is_rejected(text):
    assert get_error_message(parse_axis, text)


def test_override_splits_at_first_equals_sign():
    assert parse_override("a.if = hp == 3") == ("a.if", "hp == 3")
    assert "write null" in get_error_message(parse_override, "a.b=")


def test_invalid_override_is_reported_before_dependent_override(base_scenario):
    assert "expected a mapping" in get_error_message(
        base_scenario.set, {"monsters": "none", "foes.*.speed": 1}
    )


def test_path_can_reference_definition_from_earlier_override(base_scenario):
    changed = base_scenario.set({"items.salve": {"heal": 2}, "party.anna.inventory.salve": 3})
    assert changed.party["anna"].inventory == {"salve": 3}
