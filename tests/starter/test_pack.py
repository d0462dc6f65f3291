"""The starter pack is complete, and every entry records its source."""

import re

import pytest

from sim.content import load
from sim.content.bundled import list_bundled_policies, list_bundled_scenarios

LIBRARY = load("goblin-ambush").library
KINDS = (
    "heroes",
    "monsters",
    "weapons",
    "gear",
    "techniques",
    "mysteries",
    "items",
    "tricks",
    "auras",
    "policies",
    "ladders",
    "terrain",
)
BESTIARY = {
    name: monster for name, monster in LIBRARY.monsters.items() if not {"form", "variant"} & set(monster.tags)
}


def has_russian_alias(definition):
    return any(re.search("[а-яё]", alias) for alias in definition.aliases)


@pytest.mark.parametrize("kind", KINDS)
def test_every_entry_has_a_source_and_a_russian_name(kind):
    definitions = getattr(LIBRARY, kind)
    assert definitions
    assert [
        name for name, entry in definitions.items() if not (entry.source and has_russian_alias(entry))
    ] == []


def test_every_monsters_action_has_a_russian_name():
    actions = {
        name: action for monster in LIBRARY.monsters.values() for name, action in monster.actions.items()
    }
    assert [name for name, action in actions.items() if not has_russian_alias(action)] == []


def test_bestiary_has_22_unsimplified_monsters():
    assert len(BESTIARY) == 22
    assert [
        name for name, monster in BESTIARY.items() if (monster.note or "").startswith("Simplified:")
    ] == []
    assert all(monster.points for monster in BESTIARY.values())


def test_four_of_twelve_mysteries_are_invented():
    invented = {name for name, mystery in LIBRARY.mysteries.items() if mystery.source == "invented"}
    assert (len(LIBRARY.mysteries), invented) == (12, {"enchantment", "assembly", "disassembly", "synthesis"})


def test_six_heroes_start_with_two_mysteries():
    assert [len(hero.mysteries) for hero in LIBRARY.heroes.values()] == [2] * 6


def test_weapon_techniques_are_learnable():
    """`shared_sorrow`, the pistol's technique, is exempt: its published learning threshold is unknown."""
    weapon_techniques = {name for weapon in LIBRARY.weapons.values() for name in weapon.techniques}
    assert {name for name in weapon_techniques if not LIBRARY.techniques[name].learn} == {"shared_sorrow"}
    time_techniques = {
        name: technique for name, technique in LIBRARY.techniques.items() if technique.aspect == "time"
    }
    published = {name for name, technique in time_techniques.items() if technique.source == "twisted-terra"}
    assert len(published) == 13
    assert published <= weapon_techniques


def test_uncopyable_actions_match_rulebook():
    uncopyable_bands = {
        name: [
            f"{action.roll.low}-{action.roll.high}"
            for action in monster.actions.values()
            if not action.copyable
        ]
        for name, monster in LIBRARY.monsters.items()
        if name != "undead_mermaid"
    }
    assert {name: " ".join(bands) for name, bands in uncopyable_bands.items() if bands} == {
        "fairy_of_the_dead": "9-13 15-20",
        "eyeball": "19-20",
        "ruin_demon": "11-15",
        "mermaid": "9-15 16-19",
        "abyss_guardian": "2-8 11-14 20-20",
        "open_guardian": "2-8 16-19 20-20",
        "lich_snail": "8-8",
        "decay_demon": "9-9",
        "goblin_lord": "1-3 4-4",
        "water_eidolon": "19-20",
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(list_bundled_scenarios()))
def test_a_bundled_scenario_has_a_note_and_no_warning(name):
    scenario = load(name)
    assert scenario.note
    assert scenario.warnings == ()


@pytest.mark.parametrize("name", sorted(list_bundled_policies()))
def test_bundled_policy_loads_without_pack(name):
    scenario = load({"party": {"hero": {"hp": 5, "policy": name}}, "foes": {"rat": {"hp": 1}}})
    assert scenario.in_play["policies"] == (name,)
