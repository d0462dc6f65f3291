"""`ignores_sight`, immunity to targeting and to compulsion, and conditional bonuses on pure damage."""

import pytest

import sim
from sim.content import load, loads
from sim.content.exporting import export_pack
from sim.i18n import use_language
from sim.rendering.display_names import DisplayNames
from sim.runner.recording import record_battle
from sim.studies.replay.viewer.definitions import DefinitionDescriber
from tests.oracle import RuleViolation, extract_scenario_data, validate_log
from tests.scenario_builder import build_scenario, run_board
from tests.yaml_data import parse_yaml

MORTAR = "mortar: {damage: 2, range: 3, ignores_sight: true}"
ARCHER = "speed: 0, weapon: bow, policy: [attack]"
CASTER = "speed: 0, weapon: club, techniques: [it], policy: [it]"


def list_damaged(log):
    return log.get_values("damage", "target")


@pytest.mark.parametrize(("weapon", "expected"), [("mortar", ["x"]), ("bow", [])])
def test_weapon_that_ignores_sight_hits_behind_wall(weapon, expected):
    assert list_damaged(run_board("A#x", A=f"weapon: {weapon}, policy: [attack]", weapons=MORTAR)) == expected


def test_walk_ends_as_soon_as_target_is_in_range_behind_wall():
    log = run_board("A...#x", A="weapon: mortar, policy: [attack]", weapons=MORTAR)
    assert (log.board, list_damaged(log)) == ("..A.#x", ["x"])


def test_wild_monster_approaches_and_hits_through_wall():
    log = run_board(
        "A#.....x", x="speed: 2, attack: {damage: 2, range: 3, ignores_sight: true}", dice=[1, 1], phases=2
    )
    assert (log.board, list_damaged(log)) == ("A#.x....", ["A"])


@pytest.mark.parametrize(
    ("technique", "expected"),
    [
        ("effects: [{strike: weapon}]", ["x"]),
        ("range: 3, effects: [{strike: weapon}]", []),
        ("range: 4, damage: 1, targets: 2, ignores_sight: true", ["x", "y"]),
        ("damage: 1, area: {around: self, radius: 4}, ignores_sight: true", ["x", "y"]),
        ("range: 2, damage: 1, area: {around: line, radius: 2}, ignores_sight: true", ["x", "y"]),
        ("range: 2, damage: 1, area: {around: ray, radius: 4}, ignores_sight: true", ["x", "y"]),
        ("range: 2, damage: 1, area: {radius: 2}, ignores_sight: true", ["x"]),
        ("range: 2, damage: 1, area: {radius: 2, ignores_sight: true}, ignores_sight: true", ["x", "y"]),
    ],
)
def test_ignoring_sight_covers_what_is_measured_from_user(technique, expected):
    hero = CASTER.replace("club", "mortar")
    log = run_board("A#x#y", A=hero, weapons=MORTAR, techniques=f"it: {{aspect: mana, {technique}}}")
    assert list_damaged(log) == expected


def test_aura_reaction_and_tick_ignore_sight():
    aura = (
        "spite: {each_turn: [{damage: 1, area: {around: self, radius: 2, hits: enemies,"
        " ignores_sight: true}}],"
        " reactions: {lash: {when: hit, range: 2, damage: 3, ignores_sight: true}}}"
    )
    log = run_board(
        "A#x", A="weapon: mortar, policy: [attack]", x="auras: [spite]", weapons=MORTAR, auras=aura
    )
    assert log.get_values("damage", "lost", target="A") == [3, 1]


UNTARGETABLE_FOES = {
    "trait": "immune: [targeting]",
    "aura": "auras: [veil]",
    "static bonus": "tags: [ghost], bonuses: [{if: tagged('ghost'), immune: [targeting]}]",
    "count": "bonuses: [{if: count('guard') > 0, immune: [targeting]}]",
    "aura's bonus": "auras: [ward]",
    "attacker": "bonuses: [{if: attacker.level < 2 and blow.basic, immune: [targeting]}]",
}
AURAS = "veil: {immune: [targeting]}, ward: {bonuses: [{if: allies > 0, immune: [targeting]}]}"


@pytest.mark.parametrize("foe", UNTARGETABLE_FOES.values(), ids=UNTARGETABLE_FOES)
def test_untargetable_foe_is_not_selected_or_offered(foe):
    sections = {"A": ARCHER, "x": foe, "y": "tags: [guard]", "auras": AURAS}
    assert list_damaged(run_board("Ax.y", **sections)) == ["y"]
    battle = sim.Battle(build_scenario("Ax.y", **sections))
    assert [action.target for action in battle.legal_actions("attack")] == ["y"]


def test_foe_is_targetable_once_condition_ends():
    log = run_board("Ax.y", A=ARCHER, x=UNTARGETABLE_FOES["count"], y="hp: 2, tags: [guard]", phases=2)
    assert list_damaged(log) == ["y", "x"]


def test_wild_monster_passes_over_hero_with_untargetable_gear():
    log = run_board(
        "B....Ax\n.......",
        A="gear: [cloak]",
        x="speed: 3, attack: {damage: 2}",
        gear="cloak: {bonuses: [{if: phase < 9, immune: [targeting]}]}",
        dice=[1, 1],
        phases=2,
    )
    assert list_damaged(log) == ["B"]


def test_distance_condition_is_tested_where_walk_ends():
    foe = "bonuses: [{if: distance %s 1, immune: [targeting]}]"
    hero = "weapon: club, policy: [attack]"
    assert list_damaged(run_board("A..x", A=hero, x=foe % ">")) == ["x"]
    assert list_damaged(run_board("A..x", A=hero, x=foe % "<=")) == []


@pytest.mark.parametrize(
    ("technique", "expected"),
    [
        ("range: 2, damage: 1, area: {radius: 1}", ["x", "y"]),
        ("damage: 1, area: {around: self, radius: 1}", ["x"]),
        ("range: 2, damage: 1, targets: 2", ["y"]),
    ],
)
def test_area_hits_untargetable_foe_but_extra_target_does_not(technique, expected):
    log = run_board("Axy", A=CASTER, x="immune: [targeting]", techniques=f"it: {{aspect: mana, {technique}}}")
    assert list_damaged(log) == expected


def test_untargetable_hero_is_healed_by_ally_and_not_hit_by_reaction():
    log = run_board(
        "BAx",
        A="missing_hp: 3, immune: [targeting], weapon: club, policy: [attack]",
        B=CASTER,
        x="auras: [thorns]",
        auras="thorns: {reactions: {prick: {when: hit, damage: 1}}}",
        techniques="it: {aspect: mana, heal: 2}",
    )
    assert (list_damaged(log), log["A"]["hp"]) == (["x"], 9)


@pytest.mark.slow
@pytest.mark.parametrize("effect", ["compel: own", "strike: itself", "compel: spark"])
@pytest.mark.parametrize(
    ("immunity", "is_compelled"),
    [
        ("immune: [push]", True),
        ("immune: [compel]", False),
        ("auras: [will]", False),
        ("bonuses: [{if: phase == 1, immune: [compel]}]", False),
        ("bonuses: [{if: phase == 2, immune: [compel]}]", True),
    ],
)
def test_immunity_to_compulsion_stops_only_that_effect(effect, immunity, is_compelled):
    log = run_board(
        "Ax",
        A=CASTER,
        x=f"attack: {{damage: 3}}, policy: [end], {immunity}",
        techniques=f"it: {{aspect: mana, damage: 1, effects: [{{{effect}}}]}},"
        " spark: {aspect: mana, damage: 3}",
        auras="will: {immune: [compel]}",
    )
    assert log.get_values("damage", "amount") == [1, 3][: 1 + is_compelled]


def test_script_does_not_try_to_compel_immune_foe():
    log = run_board(
        "Axy",
        A=CASTER,
        x="attack: {damage: 3}, policy: [end], immune: [compel]",
        y="attack: {damage: 3}, policy: [end]",
        techniques="it: {aspect: mana, range: 2, effects: [{compel: own}]}",
    )
    assert list_damaged(log) == ["y"]


@pytest.mark.parametrize(
    ("bonus", "expected"),
    [
        ("if: phase == 1, resist: {pure: -2}", [2, 5]),
        ("if: phase == 2, resist: {pure: -2}", [2, 3]),
        ("if: has('hex'), resist: {pure: 1}", [2, 2]),
        ("if: not blow.pure, immune: [damage]", [0, 3]),
    ],
)
def test_conditional_bonus_of_aura_mitigates_pure_damage(bonus, expected):
    log = run_board(
        "Ax",
        A=CASTER,
        x="auras: [hex]",
        auras=f"hex: {{bonuses: [{{{bonus}}}]}}",
        techniques="it: {aspect: mana, damage: 2, effects: [{damage: 3, element: pure}]}",
    )
    assert log.get_values("damage", "lost") == expected
    assert not [warning for warning in log.scenario.warnings if "pure" in warning]


def test_conditional_bonus_of_aura_adds_to_pure_damage_only():
    log = run_board(
        "Ax",
        A=CASTER + ", auras: [zeal]",
        auras="zeal: {bonuses: [{if: blow.pure, all_damage: 4}]}",
        techniques="it: {aspect: mana, damage: 2, effects: [{damage: 3, element: pure}]}",
    )
    assert log.get_values("damage", "lost") == [2, 7]


def test_plain_resistance_does_not_apply_to_pure_damage():
    log = run_board(
        "Ax", A=CASTER, x="resist: {pure: 2}", techniques="it: {aspect: mana, damage: 3, element: pure}"
    )
    assert log.get_values("damage", "lost") == [3]


@pytest.mark.slow
def test_trained_hero_kills_guard_behind_wall_to_reach_untargetable_foe():
    """The script does nothing. The hero wins only by hitting the guard, and then the other foe."""
    scenario = build_scenario(
        "xA#y",
        A="speed: 0, weapon: mortar, policy: {lines: [end], training: 0.1}",
        x="hp: 2, speed: 0, attack: {damage: 4}, " + UNTARGETABLE_FOES["count"],
        y="hp: 2, tags: [guard]",
        weapons=MORTAR,
        rules="max_phases: 9",
    )
    assert sim.run(scenario, 10).win.value == 1
    events = record_battle(scenario, frames=False).events
    validate_log(events, extract_scenario_data(scenario))
    assert [event["target"] for event in events if event["event"] == "damage" and event["actor"] == "A"] == [
        "y",
        "x",
    ]


PACK_YAML = """
auras:
  hex: {bonuses: [{if: phase >= 1, resist: {pure: -1}}, {if: blow.pure, all_damage: 1}]}
weapons:
  mortar: {damage: 2, element: pure, range: 3, ignores_sight: true, effects: [{compel: own}]}
techniques:
  quake: {aspect: life, damage: 1, area: {around: self, radius: 2, ignores_sight: true}}
monsters:
  shade:
    hp: 9
    speed: 0
    auras: [hex]
    attack: {damage: 1}
    immune: [push]
    bonuses: [{if: phase > 1, immune: [targeting, compel]}]
  idol: {hp: 9, immune: [compel, targeting]}
"""
BATTLE_YAML = """
rules: {max_phases: 1}
map: H#M
party: {anna: {hp: 9, initiative: 9, weapon: mortar, techniques: [quake], policy: [attack]}}
foes: {shade: {initiative: 1}}
"""


@pytest.mark.parametrize(("name", "language"), [("pack.xlsx", "ru"), ("pack.xlsx", "en"), ("pack.csv", "en")])
def test_pack_round_trips_through_spreadsheet(tmp_path, name, language):
    path = export_pack(parse_yaml(PACK_YAML), tmp_path / name, language)
    reloaded = load(parse_yaml(BATTLE_YAML) | {"use": [str(path)]})
    assert (reloaded.digest, reloaded.warnings) == (loads(PACK_YAML + BATTLE_YAML).digest, ())
    assert reloaded.library.monsters["idol"].immune == ("compel", "targeting")


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("weapons.mortar.ignores_sight", False),
        ("monsters.shade.immune", ["compel"]),
        ("monsters.shade.immune", ["targeting"]),
        ("monsters.shade.bonuses.0.if", "phase == 1"),
        ("auras.hex.bonuses.0.if", "phase > 1"),
    ],
)
def test_oracle_rejects_log_from_different_parameters(path, value):
    scenario = loads(PACK_YAML + BATTLE_YAML)
    validate_log(record_battle(scenario, frames=False).events, extract_scenario_data(scenario))
    with pytest.raises(RuleViolation):
        validate_log(
            record_battle(scenario, frames=False).events, extract_scenario_data(scenario.set({path: value}))
        )


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["even out of sight", "through walls", "being targeted", "being compelled", "damage is pure"]),
        ("ru", ["вне видимости", "сквозь стены", "выбор целью", "принуждение", "это чистый урон"]),
    ],
)
def test_tooltips_describe_each_feature(language, expected):
    scenario = loads(PACK_YAML + BATTLE_YAML)
    library = scenario.library
    with use_language(language):
        describer = DefinitionDescriber(scenario, DisplayNames())
        text = "; ".join(
            [
                *describer.describe_ability(library.weapons["mortar"], "attack"),
                *describer.describe_ability(library.techniques["quake"], "technique"),
                *describer.describe_creature(library.monsters["shade"]),
                *describer.describe_aura(library.auras["hex"]),
            ]
        )
    assert [phrase for phrase in expected if phrase not in text] == []
