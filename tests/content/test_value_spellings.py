"""A value has the same spellings in a cell, in YAML, in an override and in Python data."""

import csv
import json
from functools import reduce

import pytest
import yaml
from openpyxl import Workbook

from sim.content import load, load_pack, loads
from sim.content.overrides.syntax import parse_override
from tests.content.helpers import get_error_message, get_load_error, load_scenario

PARTY = {"hero": {"hp": 10, "policy": ["end"]}}
BASE_MONSTER = {"hp": 5, "speed": 2, "attack": {"damage": 1, "range": 3}}


def build_scenario_data(monsters):
    return {"monsters": {"root": BASE_MONSTER, **monsters}, "party": PARTY, "foes": {"imp": {}}}


def nest_value(path, value):
    return reduce(lambda inner, key: {key: inner}, reversed(path.split(".")), value)


def load_from_python(path, value, directory=None):
    return load(build_scenario_data({"imp": {"base": "root", **nest_value(path, value)}}))


def load_from_yaml(path, text, directory):
    return loads(yaml.safe_dump(build_scenario_data({"imp": {"base": "root", **nest_value(path, text)}})))


def load_from_cell(path, text, directory):
    with (directory / "monsters.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["name", "base", path], ["imp", "root", text]])
    return load({"use": [str(directory / "monsters.csv")], **build_scenario_data({})})


def load_from_override(path, text, directory):
    scenario = load(build_scenario_data({"imp": {"base": "root"}}))
    return scenario.set(dict([parse_override(f"monsters.imp.{path}={text}")]))


def load_from_entry_override(path, text, directory):
    entry = json.dumps({"base": "root", **nest_value(path, text)}, ensure_ascii=False)
    scenario = load(build_scenario_data({"imp": {"base": "root"}}))
    return scenario.set(dict([parse_override(f"monsters.imp={entry}")]))


each_loader = pytest.mark.parametrize(
    "load_value",
    [load_from_cell, load_from_yaml, load_from_python, load_from_override, load_from_entry_override],
)
TWO_TAGS = ["undead", "cold"]
SPELLINGS = [  # (path, text, path of the plain spelling, plain value)
    ("attack.damage", "9 (2d8)", "attack.damage", "2d8"),
    ("attack.damage", "к4 урона огнём", "attack", {"damage": "к4", "element": "fire", "range": 3}),
    ("attack", "4 (1d6+1) fire", "attack", {"damage": "1d6+1", "element": "fire", "range": 3}),
    ("attack.element", "Огонь", "attack.element", "fire"),
    ("attack.range", "melee", "attack.range", 1),
    ("attack.effects", "push: 1", "attack.effects", [{"push": 1}]),
    ("hp", "7 (2d6)", "hp", "2d6"),
    ("hp", "8 HP", "hp", 8),
    ("mp", "7 (2d6)", "mp", 7),
    ("speed", "4 клетки", "speed", 4),
    ("speed", "—", "speed", 2),
    ("defence", "2 (light + shield)", "defence.physical", 2),
    ("defence", "физ.: 1, Мана: 2", "defence", {"physical": 1, "mana": 2}),
    ("defence.mana", "нет", "defence.mana", 0),
    ("targeting", "Слабейший", "targeting", "weakest"),
    ("attack.roles", "Урон; heal", "attack.roles", ["damage", "heal"]),
    ("tags", "—", "tags", []),
    ("tags", "undead; cold", "tags", TWO_TAGS),
    ("tags", '"undead","cold"', "tags", TWO_TAGS),
    ("tags", '"undead" "cold"', "tags", TWO_TAGS),
    ("tags", '"undead, cold"', "tags", TWO_TAGS),
    ("tags", "'undead', 'cold'", "tags", TWO_TAGS),
    ("tags", "«undead»; „cold“", "tags", TWO_TAGS),
    ("tags", "“undead”, ‘cold’", "tags", TWO_TAGS),
    ("tags", "`undead`, cold", "tags", TWO_TAGS),
    ("tags", "('undead', 'cold')", "tags", TWO_TAGS),
    ("tags", "«a, b», c", "tags", ["a, b", "c"]),
]


@pytest.mark.slow
@each_loader
def test_spellings_give_the_value_of_the_plain_spelling(tmp_path, load_value):
    actual = {(path, text): load_value(path, text, tmp_path).get("foes.imp") for path, text, *_ in SPELLINGS}
    assert actual == {
        (path, text): load_from_python(*plain).get("foes.imp") for path, text, *plain in SPELLINGS
    }


@each_loader
@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("attack.damage", "2 (d8)", "2 is not the average of d8"),
        ("attack.damage", "d6 cold", "not 'cold'"),
        ("attack.damage", "2 * (levl)", "unknown word 'levl'"),
        ("resist", "fire: 1, огонь: 2", "duplicate key"),
        ("tags", 'undead", cold', "has an unmatched quote"),
    ],
)
def test_contradictory_spelling_is_rejected(tmp_path, load_value, path, text, expected):
    assert expected in get_error_message(load_value, path, text, tmp_path)


def test_spellings_apply_to_entries_actions_and_nested_effects():
    template = """
        party: {{hero: {{hp: {0}, unarmed: {1}, policy: [{{do: attack, target: {2}}}]}}}}
        encounters:
          cave: {{foes: {{imp: {{hp: 3, resist: {{{3}: 1}}, actions: {{bite: {{roll: 1, effects: {4}}}}}}}}}}}
        campaign: {{days: [[cave]]}}
    """
    effects = "[{one_of: [{damage: 9 (2d8) fire}, [{drain: 7 (2d6)}]]}]"
    plain_effects = "[{one_of: [{damage: 2d8, element: fire}, [{drain: 2d6}]]}]"
    actual = load_scenario(template.format("9 ОЗ", "d4", "ближайший", "огонь", effects))
    assert (
        actual.digest
        == load_scenario(template.format(9, "{damage: d4}", "nearest", "fire", plain_effects)).digest
    )


def test_names_and_conditions_are_not_annotated_values():
    scenario = load_scenario("""
        monsters: {"rat 2 (old)": {hp: 1, note: "8 HP"}}
        foes: {imp: {hp: 3, attack: {only: "2 < (distance)", effects: [{summon: "rat 2 (old)"}]}}}
    """)
    assert scenario.get("foes.imp.attack.effects.0.summon") == "rat 2 (old)"
    assert scenario.library.monsters["rat 2 (old)"].note == "8 HP"


def test_inline_element_must_agree_with_the_element_field_but_an_override_replaces_it():
    text = "foes: {imp: {hp: 3, attack: {damage: %s, element: water}}}"
    assert "attack.element: duplicate key" in get_load_error(text % "d6 fire")
    scenario = load_scenario(text % "d6 water").set({"foes.imp.attack.damage": "d4 fire"})
    attack = scenario.set({"foes.imp.attack.damage+": 1}).encounters["battle"].foes["imp"].attack
    assert (attack.damage.text, attack.element) == ("d4+1", "fire")


def test_element_of_a_damage_bonus_is_rejected(tmp_path):
    (tmp_path / "gear.csv").write_text("name,bonus.damage\nring,1 fire")
    assert "expected a whole number, not '1 fire'" in get_error_message(load_pack, tmp_path / "gear.csv")


def test_quoted_names_match_references_and_conditions():
    template = """
        auras: {{daze: {{miss: 50, aliases: [{0}]}}, '«odd»': {{miss: 5}}, odd: {{miss: 6}}}}
        items: {{vial: {{heal: 1}}}}
        party: {{hero: {{hp: 9, auras: [«odd», stun], immune: [{1}], inventory: {{{2}: 1}}}}}}
        foes: {{imp: {{hp: 3, tags: [{3}], attack: {{aura: {1}, only: "self.tagged('undead')"}}}}}}
    """
    actual = load_scenario(template.format("«stun»", "“daze”", "«vial»", "“undead”"))
    assert actual.digest == load_scenario(template.format("stun", "daze", "vial", "undead")).digest
    assert actual.party["hero"].auras == ("«odd»", "daze")


def test_leading_apostrophe_stored_as_cell_style_is_restored(tmp_path):
    sheet = Workbook().active
    sheet.append(["name", "hp", "tags"])
    sheet.append(["wight", 9, "undead', 'cold'"])
    sheet["C2"].quotePrefix = True
    sheet.parent.save(tmp_path / "book.xlsx")
    assert list(load_pack(tmp_path / "book.xlsx").library.monsters["wight"].tags) == TWO_TAGS
