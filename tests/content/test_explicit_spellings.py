"""Content with two readings is rejected wherever it comes from, and its explicit spellings load."""

import json

import pytest
import yaml

import sim
from sim.content import load_pack, loads
from sim.content.overrides.syntax import parse_override
from sim.content.yaml_patch import build_yaml_patch
from tests.content.helpers import get_error_message, get_load_error, load_scenario, summarize_definitions

ACTION_TEMPLATE = "foes: {imp: {hp: 3, attack: {damage: 1}, actions: {act: {roll: 1, %s}}}}"
ONE_OF = "one_of: [{damage: 1, chance: 30}, {damage: 2, chance: 70}]"
LADDER_TEMPLATE = "ladders: {a: {hp: [10, 12, 15]}}\nrules: {ladder: a}\nparty: {hero: {level: 3, hp: %s}}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("template", "ambiguous", "spellings", "expected_message"),
    [
        (
            "use: [starter]\nfoes: {bear: {%s}}",
            "hp: 20",
            ["hp: 20, base: bear", "hp: 20, base: null"],
            "add `base: bear`. For a new creature, add `base: null`",
        ),
        ("use: [starter]\nparty: {zario: {hp: 9, %s}}", "", ["base: zario", "base: null"], "`base: zario`"),
        (
            "use: [starter]\nfoes: {boss: {base: goblin, hp: %s}}",
            "+2",
            ["2", "8"],
            "not added to what its base",
        ),
        (
            "use: [starter]\nmonsters: {goblin: {base: goblin, speed: %s}}\nfoes: {goblin: {}}",
            "+1",
            ["1", "3"],
            "not added to what its base",
        ),
        (
            "use: [starter]\nmonsters: {boss: {base: goblin, hp: %s}}\nfoes: {boss: {}}",
            "+2",
            ["2", "8"],
            "not added to what its base",
        ),
        ("rules: {reserve_cap: %s}", "+2", ["2", "14"], "is the whole value"),
        ("party: {hero: {hp: 5, %s}}", "initiative: +2", ["initiative: 2", ""], "not added to a roll"),
        (ACTION_TEMPLATE % "damage: %s", "+4", ["4", "d6+4"], "not added to a roll"),
        (ACTION_TEMPLATE % "damage: 1, chance: %s", "1.0", ["1%", "100"], "is 1%"),
        (ACTION_TEMPLATE % "damage: 1, range: %s", "2-level", ["(2-level)", "[1, level]"], "[2, level]"),
        (
            ACTION_TEMPLATE % "damage: 1, only: %s",
            "0.5 > hp",
            ["1 > hp", "max_hp / 2 > hp"],
            "not a fraction",
        ),
        (
            ACTION_TEMPLATE % "damage: 2, %s",
            "heal: 1",
            ["heal: 1, target: enemy", "effects: [{heal: 1, to: self}]"],
            "heals the creature that it hurts",
        ),
        (
            ACTION_TEMPLATE % "heal: 1, %s",
            "target: ally, effects: [{revive: 1}]",
            ["target: ally", "target: fallen, effects: [{revive: 1}]"],
            "`target: fallen`",
        ),
        (ACTION_TEMPLATE % "effects: [{%s}]", ONE_OF, [f"{ONE_OF}, weights: [1, 1]"], "`weights: [1, 1]`"),
        (ACTION_TEMPLATE % "effects: [{set: damage, value: %s}]", "1", ["(1)"], "write (1)"),
        (
            "party: {hero: {hp: 5, bonuses: [{%s}]}}",
            "if: blow.technique, damage: 2",
            ["if: (blow.technique), damage: 2", "if: blow.technique, all_damage: 2"],
            "write `all_damage`",
        ),
        (LADDER_TEMPLATE, "15", ["(15)", "10"], "For 15, write 10. If 20 is meant, write (15)"),
    ],
)
def test_ambiguous_value_is_rejected_and_each_spelling_loads(
    template, ambiguous, spellings, expected_message
):
    assert expected_message in get_load_error(template % ambiguous)
    assert len({load_scenario(template % spelling).digest for spelling in spellings}) == len(spellings)


@pytest.mark.slow
@pytest.mark.parametrize(
    "override",
    [
        "foes.bear={hp: 20}",
        "foes.boss={base: goblin, hp: +2}",
        "foes.goblin.attack.chance=1",
        "foes.goblin.attack.damage=d66",
        "foes.goblin.initiative=+2",
    ],
)
def test_ambiguous_override_is_rejected(override):
    message = get_error_message(sim.load("goblin-ambush").set, dict([parse_override(override)]))
    assert message.startswith("(setting): foes.")


def test_unused_ambiguous_definition_is_rejected_once_it_is_in_play_or_checked_as_pack():
    monsters = {"monsters": {"imp": {"hp": 3, "attack": {"damage": "d66"}}}}
    scenario = load_scenario(yaml.dump(monsters))
    assert "d6*10+d6" in get_error_message(scenario.set, {"foes.imp": {}})
    assert "d6*10+d6" in get_error_message(load_pack, monsters)


def test_override_can_exceed_ladder_total():
    scenario = load_scenario(LADDER_TEMPLATE % 14).set({"party.hero.hp+": 1})
    assert scenario.stages[0]["hero"].hp == 20


def test_yaml_patch_of_an_inlined_entry_loads():
    changed = sim.load("goblin-ambush").set({"foes.goblin.attack": {"damage": 1}})
    patched = loads("use: [goblin-ambush]\n" + build_yaml_patch(changed))
    assert patched.get("foes.goblin.attack") == {"damage": 1}


@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_export_writes_spellings_that_load(tmp_path, suffix):
    attack = {"damage": "(d66)", "chance": "1%", "range": "(2-level)"}
    source = {
        "monsters": {"titan": {"hp": 46174, "attack": attack}, "imp": {"hp": 3, "attack": {"damage": 45001}}},
        "heroes": {"anna": {"hp": "(15)"}},
        "party": {"anna": {"base": None, "hp": 9}},
    }
    (tmp_path / "pack.yaml").write_text(yaml.dump(source, sort_keys=False))
    sim.export(tmp_path / "pack.yaml", tmp_path / f"pack.{suffix}")
    assert summarize_definitions(tmp_path / f"pack.{suffix}") == summarize_definitions(source)


@pytest.mark.slow
def test_saved_audit_with_ambiguous_values_is_played_as_it_was(tmp_path):
    scenario = loads("""
        use: [goblin-ambush]
        foes: {bear: {base: null, hp: 20, attack: {damage: (2d6-L), chance: 1%}}}
    """)
    path = sim.audit(scenario, battles=50).save(tmp_path / "audit.json")
    payload = json.loads(path.read_text(encoding="utf-8"))
    payload["monstroboy"]["result"]["fields"]["kept"]["foes"] = {
        "bear": {"hp": "20", "attack": {"damage": "2d6-L", "chance": "1"}}
    }
    path.write_text(json.dumps(payload), encoding="utf-8")
    assert "`base: null`" in get_error_message(sim.load, sim.load_result(path).kept)
    assert not sim.audit(scenario, path, 50).moved
    assert sim.audit(scenario.set({"foes.bear.attack.chance": 100, "foes.bear.hp": 90}), path, 200).moved
