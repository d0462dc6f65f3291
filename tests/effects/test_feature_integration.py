"""Integration tests of one pack with options, cooldowns and conditional bonuses: export, views and play."""

from copy import deepcopy
from functools import cache

import pytest

import sim
from sim.content import load, loads
from sim.content.exporting import export_pack
from sim.errors import InputError
from sim.i18n import use_language
from sim.runner.recording import record_battle
from sim.studies.replay.study import replay
from sim.studies.replay.viewer import render_text
from sim.studies.replay.viewer.steps import build_viewer_data
from tests.oracle import RuleViolation, extract_scenario_data, validate_log
from tests.scenario_builder import build_scenario, run_board
from tests.yaml_data import parse_yaml

PACK_YAML = """
elements: {rust: {defence: life, aliases: [Ржавчина]}}
tags: [construct]
auras:
  hex:
    tags: [curse]
    bonuses: [{if: giver.distance <= 1, defence: {physical: -1}}]
    reactions: {toll: {when: damage, target: giver, effects: [{temp_hp: 1}]}}
weapons: {pike: {damage: 2, tags: [spear], bonuses: [{if: distance == 1, damage: 1}]}}
techniques:
  spark: {aspect: mana, damage: 1, range: 3, copyable: false}
  winds:
    aspect: mana
    aliases: [Ветры]
    cooldown: 1
    choose:
      gust: {aliases: [Порыв], damage: 2, element: rust, aura: hex, effects: [{change: speed, by: -1}]}
      lull: {target: self, heal: 1}
monsters:
  golem:
    hp: 30
    resist: {rust: -1, fire: 1}
    immune: [push]
    bonuses: [{if: not blow.rolled, defence: {physical: 2}}]
    actions:
      whim:
        roll: 1-19
        cooldown: 1
        effects: [{one_of: [{compel: own}, [{compel: own}, {set: body, value: 1}]], weights: [1, 2]}]
      flash: {roll: 20, use: [spark]}
"""
BATTLE_YAML = """
rules: {max_phases: 3}
map: HM
party:
  anna:
    {hp: 20, initiative: 9, weapon: pike, techniques: [winds], policy: [{do: winds, option: gust}, attack]}
foes: {golem: {initiative: 1}}
"""


@cache
def load_scenario():
    return loads(PACK_YAML + BATTLE_YAML)


@pytest.mark.parametrize(("name", "language"), [("pack.xlsx", "ru"), ("pack.csv", "en")])
def test_pack_round_trips_through_spreadsheet(tmp_path, name, language):
    spreadsheet_path = export_pack(parse_yaml(PACK_YAML), tmp_path / name, language)
    reloaded = load(parse_yaml(BATTLE_YAML) | {"use": [str(spreadsheet_path)]})
    assert (reloaded.digest, list(reloaded.library.tags), reloaded.warnings) == (
        load_scenario().digest,
        ["construct"],
        (),
    )


EXPECTED_LOG_TEXT = {
    "en": [
        *("the technique winds on golem (gust)", "winds is ready again in Phase 3", "2 rust damage"),
        *("golem: Speed -1 for the battle, now 2", "outcome 2 of 2 (d3: 3)", "it is not ready again yet"),
        "anna is made to use winds, and is its target",
    ],
    "ru": [
        *("(вариант «Порыв»)", "«Ветры»: перезарядка закончится к Фазе 3", "2 ед. урона, Ржавчина"),
        *("Скорость -1 до конца боя", "исход 2 из 2", "ещё идёт перезарядка", "поневоле применяет «Ветры»"),
    ],
}
EXPECTED_VIEWER_DETAILS = {
    "en": ["Speed -1", "winds: from Phase 3"],
    "ru": ["Скорость -1", "«Ветры»: с Фазы 3"],
}
DICE = [5, 3, 5, 20]


@pytest.mark.parametrize("language", EXPECTED_LOG_TEXT)
def test_log_and_viewer_describe_each_feature(language):
    with use_language(language):
        result = replay(load_scenario(), dice=DICE)
        log, steps = render_text(result).replace("−", "-"), build_viewer_data(result)["script"]["steps"]
    assert [line for line in EXPECTED_LOG_TEXT[language] if line not in log] == []
    states = (state for step in steps for state in step["changed"].values())
    assert set(EXPECTED_VIEWER_DETAILS[language]) <= {
        part.replace("−", "-") for state in states for _, part, *_ in state["details"]
    }


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("elements.rust.defence", "physical"),
        ("techniques.winds.cooldown", 2),
        ("techniques.winds.choose.gust.effects.0.by", -2),
        ("monsters.golem.actions.whim.effects.0.weights", [3, 1]),
        ("monsters.golem.bonuses.0.if", "blow.rolled"),
        ("weapons.pike.bonuses.0.damage", 2),
        ("auras.hex.bonuses.0.if", "giver.distance > 1"),
    ],
)
def test_oracle_rejects_log_from_different_parameters(path, value):
    events = record_battle(load_scenario(), dice=DICE, frames=False).events
    validate_log(deepcopy(events), extract_scenario_data(load_scenario()))
    with pytest.raises(RuleViolation):
        validate_log(events, extract_scenario_data(load_scenario().set({path: value})))


def get_balanced_first_action(techniques, x="", **options):
    """Return the first action of a `balanced` hero against a strong foe.

    The hero has a 2-damage club and `techniques`.
    """
    technique_names = ", ".join(parse_yaml("{" + techniques + "}"))
    log = run_board(
        "Ax",
        A=f"hp: 30, weapon: club, techniques: [{technique_names}], policy: balanced",
        x=f"hp: 40, attack: {{damage: 4}}, {x}",
        techniques=techniques,
        dice=None,
        **options,
    )
    act = log.find_events("act", actor="A")[0]
    return act["option"] or act["ability"]


def test_balanced_avoids_option_that_target_is_immune_to():
    bolt = (
        "bolt: {aspect: mana, choose: {hot: {damage: 6, element: fire}, cold: {damage: 4, element: water}}}"
    )
    assert [get_balanced_first_action(bolt), get_balanced_first_action(bolt, "immune: [fire]")] == [
        "hot",
        "cold",
    ]


def test_balanced_accounts_for_conditional_defence():
    techniques = "wild: {aspect: mana, damage: d4+4}, sure: {aspect: mana, damage: 5}"
    foe_bonuses = "bonuses: [{if: blow.rolled, defence: {physical: 9}}]"
    assert [get_balanced_first_action(techniques), get_balanced_first_action(techniques, foe_bonuses)] == [
        "wild",
        "sure",
    ]


@pytest.mark.parametrize(
    ("strong", "weak"),
    [
        ("effects: [{one_of: [{damage: 9}, []]}]", "effects: [{one_of: [{damage: 9}, []], weights: [1, 9]}]"),
        ("effects: [{change: damage, by: -4}]", "effects: [{change: mind, by: -1}]"),
        (
            "target: self, effects: [{set: physical_defence, value: 4}]",
            "target: self, effects: [{set: body, value: 1}]",
        ),
        ("target: self, aura: ward", "target: self, aura: charm"),
        ("effects: [{compel: own}]", "chance: 20, effects: [{compel: own}]"),
    ],
)
def test_balanced_uses_effect_when_utility_exceeds_attack(strong, weak):
    auras = """ward: {bonuses: [{if: not blow.rolled, defence: {physical: 4}}]},
        charm: {bonuses: [{if: blow.rolled, defence: {physical: 4}}]}"""
    first_actions = [
        get_balanced_first_action(f"it: {{aspect: mana, {technique_fields}}}", auras=auras)
        for technique_fields in (strong, weak)
    ]
    assert first_actions[0] == "it" != first_actions[1]


def test_trained_policy_finds_winning_option_and_produces_valid_log():
    """The hero wins only by using `sap` once, first; the script uses the other option."""
    scenario = build_scenario(
        "Ax",
        A="speed: 0, weapon: club, techniques: [it], policy: {lines: [it, attack], training: 0.1}",
        x="speed: 0, attack: {damage: 4}",
        techniques="it: {aspect: mana, cooldown: 9,"
        " choose: {hit: {damage: 3}, sap: {effects: [{change: damage, by: -3}]}}}",
        rules="max_phases: 12",
    )
    assert sim.run(scenario.set({"party.A.policy.training": 0}), 20).win.value == 0
    assert sim.run(scenario, 20).win.value == 1
    events = record_battle(scenario, frames=False).events
    validate_log(events, extract_scenario_data(scenario))
    assert [event["option"] for event in events if event.get("origin") == "technique"] == ["sap"]


EXTRA_ELEMENTS = {f"e{n}": {"defence": "none"} for n in range(11)}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"techniques.winds.once": "phase"}, "`once` or a `cooldown`, and not both"),
        ({"techniques.winds.use": "spark"}, "`use` or `choose`, and not both"),
        ({"techniques.winds.target": "enemy"}, "choose.lull.target: the ability already sets this field"),
        ({"techniques.winds.choose": {f"o{n}": {"damage": 1} for n in range(21)}}, "limit of 20 options"),
        ({"techniques.spark.effects": [{"one_of": [{"damage": 1}]}]}, "two outcomes or more"),
        ({"techniques.spark.effects": [{"one_of": [[], []], "weights": [1]}]}, "the same number of weights"),
        ({"techniques.spark.effects": [{"one_of": [[], {"damage": "x"}]}]}, "unknown word 'x'"),
        ({"techniques.spark.effects": [{"one_of": [[], {"one_of": [[], []]}]}]}, "another `one_of`"),
        ({"techniques.spark.effects": [{"compel": "spark"}]}, "'spark' is named by `use` or `compel`"),
        ({"techniques.spark.damage": "giver.level"}, "`giver` is available only in an aura's"),
        ({"techniques.spark.damage": "blow.range"}, "'blow' is available only in the `if`"),
        ({"techniques.spark.element": "rast"}, "no element 'rast'. Did you mean 'rust'"),
        ({"techniques.spark.only": "target.has('construkt')"}, "Did you mean 'construct'"),
        ({"party.anna.policy.lines.0.option": "gast"}, "no option 'gast'. Did you mean 'gust'"),
        ({"weapons.pike.bonuses.0.speed": 1}, "speed: cannot depend on a condition"),
        ({"weapons.pike.bonuses.0.if": "attacker.hp > 1"}, "is `target`, not `attacker`"),
        ({"monsters.golem.bonuses.0.immune": "push"}, "immunity to auras or pushes"),
        ({"elements.fire": {"defence": "none"}}, "a reserved word"),
        (
            {
                "elements": EXTRA_ELEMENTS | {"rust": EXTRA_ELEMENTS["e0"]},
                "techniques.spark.effects": [{"damage": 1, "element": e} for e in EXTRA_ELEMENTS],
            },
            "12 are in play; the limit is 10",
        ),
        (
            {"weapons.pike.bonuses": [{"damage": n + 1} for n in range(65)]},
            "more than 64 conditional bonuses",
        ),
    ],
)
def test_invalid_content_raises_descriptive_error(changes, message):
    with pytest.raises(InputError) as error:
        record_battle(load_scenario().set(changes))
    assert message in str(error.value)
