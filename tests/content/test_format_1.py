"""Compatibility tests: every later version must load these format 1 files. Never regenerate the fixtures."""

from pathlib import Path

import pytest

from sim.content import load, load_pack
from sim.content.models.serialization import to_builtins

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
EXPECTED_PACK = {
    "monsters": {
        "wolf": {
            "aliases": ["Волк"],
            "source": "invented",
            "hp": 8,
            "speed": 4,
            "defence": {"physical": 1},
            "resist": {"fire": -1},
            "attack": {"damage": "d4+1"},
            "actions": {
                "Укус": {"roll": "1-5", "damage": "2к4", "aura": "bleeding"},
                "howl": {"roll": 20, "target": "self", "effects": [{"temp_hp": 2}]},
            },
        },
        "=1+1": {"base": "wolf", "note": "Text, not a formula.", "hp": 20},
    },
    "weapons": {"sling": {"damage": "1/2/Т/Л", "range": [2, 5], "bonus": {"mp": 2}}},
    "auras": {"bleeding": {"turns": 2, "each_turn": [{"drain": 1}]}},
    "policies": {
        "timid": {"params": {"low": 2.5}, "lines": [{"do": "retreat", "if": "hp < low"}, {"do": "attack"}]}
    },
}


def contains_expected(expected, actual):
    """Return whether `actual` recursively contains `expected`.

    `actual` may have extra keys inherited from a base.
    """
    if isinstance(expected, dict):
        return all(contains_expected(value, actual[key]) for key, value in expected.items())
    if isinstance(expected, list):
        return len(expected) == len(actual) and all(map(contains_expected, expected, actual, strict=False))
    return expected == actual


@pytest.mark.parametrize("name", ["pack.xlsx", "pack.csv"])
def test_format_1_spreadsheet_loads_completely(name):
    library = load_pack(FIXTURES / name).library
    assert contains_expected(
        EXPECTED_PACK, {kind: to_builtins(getattr(library, kind)) for kind in EXPECTED_PACK}
    )


def test_format_1_scenario_loads_completely():
    scenario = load(FIXTURES / "scenario.yaml")
    assert (scenario.name, scenario.rules.reserve_cap, scenario.rules.hidden_stats) == (
        "Волчья тропа",
        9,
        True,
    )
    mira = {
        **{"hp": 12, "mp": 6, "archetype": "mage", "weapon": "staff", "gear": ["cloak"], "tricks": ["shove"]},
        **{"inventory": {"potion": 2}, "mysteries": {"healing": 2}, "unlocks": ["smite"], "growth": "focus"},
        "policy": "careful",
    }
    assert contains_expected({"Мира": mira, "guard": {"count": 2, "at": [1, 1]}}, to_builtins(scenario.party))
    assert scenario.get("techniques.nova.damage") == "2d4+3"
    assert scenario.get("policies.careful.lines.0.if") == "target.hp <= low"
    assert scenario.campaign.days == (("trail", "chest"), ("den", "trail"))
    assert (scenario.campaign.repeat, scenario.campaign.on_defeat) == (3, "continue")
    assert scenario.encounters["den"].map == ("..#...", "......", "......")
    assert scenario.encounters["den"].cells["foes", "alpha"] == ((4, 0),)
    assert scenario.encounters["trail"].foes["wolf"].actions["Укус"].roll == (1, 5)
    assert scenario.encounters["den"].foes["rival"].kind == "hero"
    assert set(scenario.in_play["auras"]) == {"bleeding", "dazed"}
