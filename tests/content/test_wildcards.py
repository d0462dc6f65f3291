"""A `*` in a path stands for the entries that have the rest of the path, and for the parts of foes."""

import pytest

from tests.content.helpers import get_error_message, load_scenario

HERO_YAML = """
mysteries: {healing: {heal: 1}}
items: {vial: {heal: 1}}
techniques: {nova: {aspect: time, damage: 1, area: {radius: 1}}, jab: {aspect: time, damage: 1}}
party:
  anna: {hp: 5, mysteries: {healing: 1}, inventory: {vial: 1}, techniques: [nova, jab]}
  boris: {hp: 5}
foes: {rat: {hp: 3, attack: {damage: 1}}, post: {hp: 3}}
"""
HYDRA_YAML = """
monsters:
  hydra: {hp: 60, parts: {head: 3}, actions: {grow: {roll: 1, effects: [{summon: tail, part: true}]}}}
  head: {hp: 8, attack: {damage: d3}}
  tail: {hp: 5, attack: {damage: 1}}
"""
CAMPAIGN_YAML = (
    HYDRA_YAML
    + """
encounters: {fen: {foes: {hydra: {}}}, lair: {foes: {hydra: {}}}}
campaign: {days: [[fen, lair]]}
"""
)


@pytest.mark.parametrize("override", [("%s+", 1), ("%s", 2)])
@pytest.mark.parametrize(
    ("wildcard_path", "only_path"),
    [
        ("party.*.mysteries.healing", "party.anna.mysteries.healing"),
        ("party.*.inventory.vial", "party.anna.inventory.vial"),
        ("techniques.*.area.radius", "techniques.nova.area.radius"),
        ("foes.*.attack.range", "foes.rat.attack.range"),
    ],
)
def test_wildcard_skips_entries_that_lack_the_value(wildcard_path, only_path, override):
    scenario, (template, value) = load_scenario(HERO_YAML), override
    assert scenario.set({template % wildcard_path: value}).digest == scenario.set({only_path: 2}).digest


def test_wildcard_changes_a_defence_that_is_not_written():
    changed = load_scenario(HERO_YAML).set({"party.*.defence.mana+": 1})
    assert [hero.defence for hero in changed.party.values()] == [{"mana": 1}] * 2


@pytest.mark.parametrize(
    ("text", "path"),
    [(HYDRA_YAML + "foes: {hydra: {}}", "foes.*"), (CAMPAIGN_YAML, "encounters.*.foes.*")],
)
def test_wildcard_among_foes_includes_each_part_once(text, path):
    changed = load_scenario(text).set({f"{path}.hp*": 2, f"{path}.count": 2})
    monsters = changed.library.monsters
    assert {(item.foes["hydra"].hp, item.foes["hydra"].count) for item in changed.encounters.values()} == {
        (120, 2)
    }
    assert (monsters["head"].hp, monsters["tail"].hp, monsters["head"].count) == (16, 10, 1)


def test_named_foe_excludes_its_parts():
    changed = load_scenario(HYDRA_YAML + "foes: {hydra: {}}").set({"foes.hydra.hp*": 2})
    assert changed.library.monsters["head"].hp == 8


def test_wildcard_in_one_encounter_is_rejected_if_another_shares_the_part():
    message = get_error_message(load_scenario(CAMPAIGN_YAML).set, {"encounters.fen.foes.*.hp*": 2})
    assert "of encounters.lair.foes.hydra too" in message
