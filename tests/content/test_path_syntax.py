"""Tests of override paths with dotted names and with spreadsheet header aliases as keys."""

import pytest

import sim
from sim.content.overrides.syntax import parse_override
from tests.content.helpers import get_error_message, load_scenario

SCENARIO_YAML = """
techniques: {v1.2: {aspect: time, cost: 4, damage: d4}}
weapons: {Меч пр. руки: {damage: d4, techniques: [v1.2]}}
mysteries: {св. щит: {effects: [{heal: 1, if: hp < 0}]}}
monsters:
  Огневик мл.: {aliases: [огн. дух], hp: 6, attack: {damage: 1}, actions: {у.к.у.с: {roll: 1-5, damage: 2}}}
  Огневик мл: {hp: 2, attack: {damage: 1}}
party:
  Mr. X: {hp: 10, weapon: Меч пр. руки, mysteries: {св. щит: 1}}
  Y: {hp: 9, weapon: Меч пр. руки, count: 0}
foes: {Огневик мл.: {}, Огневик мл: {}}
"""


@pytest.fixture(scope="module")
def base_scenario():
    return load_scenario(SCENARIO_YAML)


@pytest.mark.parametrize(
    ("override", "path", "value"),
    [
        ("foes.Огневик мл..hp=9", "foes.*.hp", {"foes.Огневик мл..hp": 9, "foes.Огневик мл.hp": 2}),
        ("foes.Огневик мл.hp=9", "foes.*.hp", {"foes.Огневик мл..hp": 6, "foes.Огневик мл.hp": 9}),
        ('foes."Огневик мл.".hp*=2', "foes.огн. дух.hp", 12),
        ("monsters.огн. дух.actions.у.к.у.с.damage+=1", "foes.Огневик мл..actions.у.к.у.с.damage", 3),
        ("party.Mr. X.mysteries.св. щит=2", "party.Mr. X.mysteries", {"св. щит": 2}),
        ('foes."St. Rat"={hp: 3}', "foes.St. Rat.hp", 3),
        ("враги.Огневик мл.ОЗ=9", "foes.Огневик мл.hp", 9),
        ("Монстры.Огневик мл.здоровье+=1", "foes.Огневик мл.hp", 3),
        ("foes.Огневик мл.атака.урон=d6", "foes.Огневик мл.attack.damage", "d6"),
        ("foes.Огневик мл.Урон атаки+=2", "foes.Огневик мл.attack.damage", 3),
        ("foes.Огневик мл.защита.мана=2", "foes.Огневик мл.defence", {"mana": 2}),
        ("foes.Огневик мл.Физ защита=2", "foes.Огневик мл.defence", {"physical": 2}),
        ("foes.Огневик мл.Физ. защита=2", "foes.Огневик мл.defence", {"physical": 2}),
        ("foes.Огневик мл.сопротивление.огонь=-1", "foes.Огневик мл.resist", {"fire": -1}),
        ("отряд.*.Скорость=4", "party.Mr. X.speed", 4),
        ("отряд.Mr. X.мана=4", "party.Mr. X.mp", 4),
        ("приёмы.v1.2.цена-=1", "techniques.v1.2.cost", 3),
        ("правила.reserve_cap=3", "rules.reserve_cap", 3),
    ],
)
def test_path_resolves_dotted_names_and_key_aliases(base_scenario, override, path, value):
    assert base_scenario.set(dict([parse_override(override)])).get(path) == value


def test_russian_path_resolves_into_earlier_override(base_scenario):
    assert base_scenario.set({"враги.rat": {"hp": 2}, "враги.rat.ОЗ": 5}).get("foes.rat.hp") == 5


def test_partial_name_or_key_alias_does_not_match_entry(base_scenario):
    assert "has no 'Огневик'" in get_error_message(base_scenario.get, "foes.Огневик.hp")
    assert "has no 'ОЗ'" in get_error_message(base_scenario.get, "foes.ОЗ")


@pytest.mark.slow
def test_studies_preserve_dotted_names(base_scenario):
    changed = base_scenario.set({"monsters.Огневик мл..hp": 7})
    text = str(sim.sensitivity(changed, 20, jobs=1))
    assert "Огневик мл.: HP +1" in text
    assert "Mr. X: HP +1" in text
    assert "св. щит (Mr. X)" in str(sim.campaign(changed, 20, days=2, jobs=1))
    assert sim.reserve(changed, battles=20, jobs=1, quick=True).provenance.count == 20
