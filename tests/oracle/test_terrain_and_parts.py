"""The oracle rejects a log whose terrain, parts or arrivals do not match the scenario."""

from functools import cache

import pytest

from sim.runner.recording import record_battle
from tests.oracle import RuleViolation, extract_scenario_data, validate_log
from tests.scenario_builder import build_scenario

SCENARIO_PARTS = {
    "A": "hp: 40, missing_hp: 2, weapon: club, tricks: [star],"
    " policy: [star, {do: attack, target: weakest}, approach]",
    "x": "hp: 30, speed: 0, parts: {head: 1}, actions: {nip: {when: leave, damage: 1}}",
    "y": "hp: 20, arrives: 2, surprised: true, attack: {damage: 1}",
    "monsters": "head: {hp: 4, vital: true, shares_wounds: 50, policy: [end]}",
    "tricks": "star: {once: battle, range: 9, effects: [{terrain: meteor, radius: 1}]}",
    "terrain": 'fire: {mark: "~", on_enter: [{damage: 1}]}, meteor: {phases: 1, on_end: [{damage: 1}]}',
    "rules": "max_phases: 5, move_after_acting: true",
}


@cache
def record_valid_battle():
    scenario = build_scenario("A~.x ###. ..y.", **SCENARIO_PARTS)
    return scenario, record_battle(scenario, frames=False).events


def test_unmodified_log_is_accepted():
    scenario, events = record_valid_battle()
    validate_log(events, extract_scenario_data(scenario))
    assert {"lay", "tread", "clear", "arrive", "surprised", "collapse"} <= {
        event["event"] for event in events
    }


@pytest.mark.parametrize(
    ("path", "value", "rule"),
    [
        ("terrain.fire.on_enter.0.damage", 2, "damage"),
        ("terrain.fire.hits", "allies", "terrain"),
        ("terrain.fire.single_use", True, "terrain"),
        ("terrain.fire.phases", 1, "terrain"),
        ("terrain.meteor.phases", 2, "terrain"),
        ("terrain.meteor.each_turn", [{"damage": 1}], "terrain"),
        ("tricks.star.effects.0.radius", 0, "terrain"),
        ("party.A.missing_hp", 3, "start"),
        ("foes.y.arrives", 3, "arrivals"),
        ("foes.y.surprised", False, "surprise"),
        ("party.A.surprised", True, "surprise"),
        ("foes.x.parts.head", 2, "parts"),
        ("monsters.head.vital", False, "parts"),
        ("monsters.head.shares_wounds", 100, "effects"),
    ],
)
def test_log_from_different_content_is_rejected(path, value, rule):
    scenario, events = record_valid_battle()
    with pytest.raises(RuleViolation) as exc_info:
        validate_log(events, extract_scenario_data(scenario.set({path: value})))
    assert exc_info.value.rule == rule


def test_missing_leave_reaction_is_rejected():
    def build_retreat_scenario(when):
        return build_scenario(
            ".Ax", A="policy: [retreat]", x=f"policy: [end], actions: {{nip: {{when: {when}, damage: 1}}}}"
        )

    with pytest.raises(RuleViolation, match="without its nip"):
        validate_log(
            record_battle(build_retreat_scenario("hit"), frames=False).events,
            extract_scenario_data(build_retreat_scenario("leave")),
        )
