"""Tests of `+=`, `-=` and `*=` in overrides, and of signed values that can be mistaken for them."""

import math
from fractions import Fraction

import pytest

import sim
from sim.content.overrides.syntax import parse_axis, parse_override
from tests.content.helpers import get_error_message, load_scenario

SCENARIO_YAML = """
weapons: {sword: {damage: d4+1}, sword+: {damage: d8}, bow: {damage: 1/2/Т/d4, range: 2-5}}
mysteries: {healing: {heal: 3, chance: 50}, ward: {heal: 4 if hp < 3 else 1}}
policies: {wary: {params: {low: 0.3}, lines: [{do: end, if: hp < low}, attack]}}
monsters:
  goblin: {hp: 6, attack: {damage: d4}, actions: {bite: {roll: 1-5, damage: 2}}}
  chief: {base: goblin, speed: 1}
party:
  anna:
    hp: 10
    agility: 2
    weapon: sword
    inventory: {sword+: 1, bow: 1}
    policy: wary
    mysteries: {healing: 3, ward: 1}
foes:
  goblin: {count: 2}
  chief: {}
  imp: {hp: 5, actions: {zap: {roll: 1, damage: 1}}}
"""


@pytest.fixture(scope="module")
def base_scenario():
    return load_scenario(SCENARIO_YAML)


def apply_overrides(scenario, *overrides):
    return scenario.set(dict(map(parse_override, overrides)))


@pytest.mark.parametrize(
    ("override", "path", "value"),
    [
        ("foes.*.hp*=1.2", "foes.*.hp", [7, 7, 6]),
        ("foes.*.hp *= 1.5", "foes.*.hp", [9, 9, 8]),
        ("foes.*.hp*=0.5", "foes.*.hp", [3, 3, 3]),
        ("foes.*.hp*=1.3", "foes.*.hp", [8, 8, 7]),  # exactly 6.5, despite floating-point error in 1.3
        ("foes.goblin.hp+=2", "foes.*.hp", [8, 6, 5]),
        ("foes.goblin.hp−=2", "foes.*.hp", [4, 6, 5]),
        ("monsters.*.hp*=2", "foes.*.hp", [12, 12, 5]),  # the chief is not doubled twice
        ("foes.goblin.speed+=1", "foes.*.speed", [4, 1, 3]),
        ("foes.*.defence.mana+=1", "foes.*.defence.mana", [1, 1, 1]),
        ("foes.*.attack.damage+=1", "foes.*.attack.damage", ["d4+1", "d4+1", None]),
        ("rules.reserve_cap-=3", "rules.reserve_cap", 9),
        ("party.anna.agility-=3", "party.anna.agility", -1),
        ("party.anna.mysteries.**=2", "party.anna.mysteries", {"healing": 6, "ward": 2}),
        ("party.anna.policy.params.low+=0.1", "party.anna.policy.params.low", 0.4),
        ("mysteries.healing.chance+=10%", "mysteries.healing.chance", 60),
        ("mysteries.healing.heal*=1.5", "mysteries.healing.heal", 5),
        ("mysteries.healing.heal+=d6", "mysteries.healing.heal", "3+d6"),
        ("mysteries.ward.heal+=1", "mysteries.ward.heal", "(4 if hp < 3 else 1)+1"),
        ("weapons.sword.damage+=2", "weapons.sword.damage", "d4+3"),
        ("weapons.sword.damage-=1", "weapons.sword.damage", "d4"),
        ("weapons.sword.damage-=d2+1", "weapons.sword.damage", "d4+1-(d2+1)"),
        ("weapons.sword.damage*=2", "weapons.sword.damage", "(d4+1)*2"),
        ("weapons.bow.damage+=1", "weapons.bow.damage", "2/3/Т+1/d4+1"),
        ("weapons.bow.range+=1", "weapons.bow.range", [2, 6]),
        ("weapons.sword.range+=1", "weapons.sword.range", 2),
        ("party.anna.inventory.sword++=2", "party.anna.inventory.sword+", 3),
    ],
)
def test_arithmetic_override_modifies_current_value(base_scenario, override, path, value):
    actual = apply_overrides(base_scenario, override).get(path)
    assert (list(actual.values()) if "*" in path else actual) == value


@pytest.mark.parametrize("factor", ["1.5", "1.2", "0.5", "0.75", "1.1", "3", "0.333333333333"])
def test_each_roll_is_multiplied_and_rounded_half_up(base_scenario, factor):
    text = apply_overrides(base_scenario, f"weapons.sword.damage*={factor}").get("weapons.sword.damage")
    for face in range(1, 5):
        assert eval(text, {"d4": face}) == math.floor((face + 1) * Fraction(factor) + Fraction(1, 2))


def test_operator_is_accepted_on_path_or_value(base_scenario):
    forms = [{"foes.*.hp*": 1.2}, {"foes.*.hp*=": "1.2"}, {"foes.*.hp": "*=1.2"}]
    assert {base_scenario.set(form).digest for form in forms} == {
        apply_overrides(base_scenario, "foes.*.hp*=1.2").digest
    }


def test_arithmetic_overrides_apply_in_order(base_scenario):
    assert (
        apply_overrides(base_scenario, "monsters.goblin.hp=10", "foes.*.hp*=2", "foes.*.hp+=1").get(
            "foes.chief.hp"
        )
        == 21
    )


def test_identity_operation_preserves_digest(base_scenario):
    assert (
        apply_overrides(base_scenario, "foes.*.hp*=1", "weapons.*.damage+=0").digest == base_scenario.digest
    )


def test_arithmetic_axis_parses_numeric_values():
    assert parse_axis("foes.*.hp*=1..1.5:0.25") == ("foes.*.hp*", [1, 1.25, 1.5])


@pytest.mark.parametrize(
    ("override", "path", "value"),
    [
        ("party.anna.mysteries.*=2", "party.anna.mysteries", {"healing": 2, "ward": 2}),
        ("party.anna.inventory.sword+=2", "party.anna.inventory.sword+", 2),
        ("foes.orc+={hp: 4}", "foes.orc+.hp", 4),
        ("foes.imp.note=+=1", "foes.imp.note", "+=1"),
        ("party.anna.agility:=-1", "party.anna.agility", -1),
    ],
)
def test_plain_override_is_not_parsed_as_arithmetic(base_scenario, override, path, value):
    assert apply_overrides(base_scenario, override).get(path) == value


@pytest.mark.parametrize(
    ("override", "expected_message"),
    [
        ("foes.*.hp-=5", "foes.imp.hp: must be at least 1, not 0"),
        ("foes.*.hp+=0.5", "whole number"),
        ("foes.*.hp+=20%", "*=1.2 for 20% more"),
        ("foes.*.hp+=d6", "expected a number"),
        ("foes.*.hp/=2", "*=0.5"),
        ("foes.*.hpp+=1", "Did you mean 'hp'?"),
        ("foes.goblin.initiative+=1", "no current value to modify"),
        ("foes.goblin.actions.bite.roll+=1", "this is '1-5'"),
        ("foes.goblin.summonable+=1", "only a number or an amount"),
        ("party.anna.policy.lines.0.if+=1", "only a number or an amount"),
        ("party.anna.techniques+=[hex]", "this is a list"),
        ("weapons.sword.damage*=d4", "expected a number"),
        ("weapons.sword.damage*=-1", "less than 0"),
        ("foes.goblin.hp=-1", "write foes.goblin.hp-=1"),
        ("foes.goblin.hp=*2", "write foes.goblin.hp*=2"),
    ],
)
def test_invalid_arithmetic_is_rejected(base_scenario, override, expected_message):
    assert expected_message in get_error_message(apply_overrides, base_scenario, override)


@pytest.mark.parametrize(
    "override",
    ["foes.goblin.hp=+1", "weapons.sword.damage=+d4", "party.anna.agility=-1", "rules.reserve_cap=+2"],
)
def test_ambiguous_signed_value_is_rejected_with_both_spellings(base_scenario, override):
    message = get_error_message(apply_overrides, base_scenario, override)
    path, value = override.split("=")
    absolute = value.removeprefix("+")
    assert f"{path}{value[0]}={value[1:]} (+= adds, -= sub" in message
    assert f"write {path}:={absolute}." in message
    assert str(apply_overrides(base_scenario, f"{path}:={value}").get(path)) == absolute
    assert str(base_scenario.set({f"{path}:": value}).get(path)) == absolute


def test_unambiguous_signed_value_does_not_warn(base_scenario):
    assert apply_overrides(base_scenario, "party.anna.body=+1", "foes.goblin.hp+=+1").warnings == ()
    assert base_scenario.set({"party.anna.agility": -1}).warnings == ()


@pytest.mark.parametrize(
    ("path", "values", "expected_message"),
    [
        ("foes.goblin.hp", "+1..+3", "write foes.goblin.hp+=1"),
        ("weapons.sword.damage", "d6,2d6-L", "subtracts the user's level from"),
        ("weapons.sword.range", "1-3", "write 1..3"),
    ],
)
@pytest.mark.parametrize("study", [sim.sweep, sim.tune])
def test_ambiguous_axis_is_rejected(base_scenario, study, path, values, expected_message):
    assert expected_message in get_error_message(study, base_scenario, {path: values})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("axis", "expected_values"),
    [
        ("party.anna.agility:=-1,+1", [-1, 1]),
        ("mysteries.healing.chance=1,50", [1, 50]),
        ("mysteries.healing.chance-=48..49", [48, 49]),
        ("weapons.sword.damage-=4..6", [4, 5, 6]),
    ],
)
def test_unambiguous_axis_is_played(base_scenario, axis, expected_values):
    path, values = parse_axis(axis)
    assert sim.sweep(base_scenario, {path: values}, 5, jobs=1).table[path].tolist() == expected_values


def test_sweep_and_compare_accept_arithmetic_overrides(base_scenario):
    sweep_table = sim.sweep(base_scenario, {"foes.*.hp*": [1, 1.5]}, 50, jobs=1).table
    comparison = sim.compare(base_scenario, battles=50, vs={"foes.*.hp*": 1.5}, jobs=1)
    explicit_run = sim.run(
        base_scenario.set({"foes.goblin.hp": 9, "foes.chief.hp": 9, "foes.imp.hp": 8}), 50, jobs=1
    )
    assert (
        sweep_table["phases"][1]
        == comparison.second.phases.value
        == explicit_run.phases.value
        != sweep_table["phases"][0]
    )


TECHNIQUE_REFERENCE_YAML = """
    techniques: {spark: {aspect: mana, range: 3, chance: 50, targets: 2, damage: 1}}
    foes: {imp: {hp: 3, actions: {spit: {roll: 1, use: spark}}}}
"""


@pytest.mark.parametrize("field", ["range", "chance", "targets"])
def test_arithmetic_on_field_inherited_from_technique_is_rejected(field):
    message = get_error_message(
        load_scenario(TECHNIQUE_REFERENCE_YAML).set, {f"foes.imp.actions.spit.{field}-": 0}
    )
    assert "no current value to modify" in message


@pytest.mark.parametrize("path", ["0.damage", "0.0.damage"])
def test_path_resolves_single_effect_outcome(path):
    original = load_scenario("foes: {imp: {hp: 3, attack: {effects: [{one_of: [{damage: 1}, []]}]}}}")
    changed = original.set({f"foes.imp.attack.effects.0.one_of.{path}+": 2})
    assert changed.get("foes.imp.attack.effects.0.one_of.0.0.damage") == 3


def test_element_alias_resolves_to_same_resistance():
    loaded = load_scenario("""
        elements: {rust: {defence: life, aliases: [ржа]}}
        monsters: {a: {hp: 3, resist: {ржа: 1}}, b: {base: a, resist: {rust: 2}}}
        foes: {imp: {base: b, resist: {ржа: 3}}}
    """)
    assert loaded.get("foes.imp.resist") == {"rust": 3}
    assert loaded.set({"foes.imp.resist.rust+": 1}).get("foes.imp.resist") == {"rust": 4}
