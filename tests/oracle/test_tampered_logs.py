"""The oracle rejects tampered logs, and self-consistent logs that were produced under different rules."""

from copy import deepcopy
from functools import cache

import pytest

from sim.runner.recording import record_battle
from tests.oracle import RuleViolation, extract_scenario_data, validate_log
from tests.oracle.validator import BETWEEN_BATTLE_EVENTS
from tests.scenario_builder import build_scenario

pytestmark = pytest.mark.slow

BOARD = "A..#..x. B..#...y C......z"
SCENARIO_PARTS = {
    "A": "hp: 20, mp: 4, initiative: 4, archetype: mage, defence: {physical: 1}, weapon: bow, reserve: 11,"
    " techniques: [jab, bolt], mysteries: {smite: 1}, unlocks: [mend], inventory: {potion: 2},"
    " policy: [{do: give, item: potion, if: phase == 1 and items('potion') == 2}, smite,"
    " {do: jab, if: phase > 2}, {do: bolt, if: phase > 1}, attack]",
    "B": "hp: 20, initiative: 4, weapon: club, inventory: {mail: 1}, tricks: [stone], policy:"
    " [{do: equip, item: mail, if: phase == 2}, potion, {do: stone, if: phase == 3}, attack,"
    " unarmed, approach]",
    "C": "hp: 30, initiative: null, archetype: trickster, weapon: club, policy: [attack, unarmed, approach]",
    "x": "hp: 12, initiative: 4, defence: {physical: 1}, attack: {damage: d4},"
    " actions: {spit: {roll: 12-20, damage: 2, element: fire, range: 3, aura: rot}}",
    "y": "hp: 9, initiative: 1, attack: {damage: 2}, policy: [attack]",
    "z": "hp: 9, speed: 9, initiative: 1, attack: {damage: d3}",
    "weapons": "club: {damage: 2, techniques: [wail]}",
    "techniques": "jab: {aspect: time, cost: 13, damage: 3, range: 4}, wail: {aspect: soul,"
    " damage: 1, learn: 4},"
    " bolt: {aspect: mana, cost: 3, damage: d6, element: air, range: 4}",
    "mysteries": "smite: {damage: 1, range: 3}, mend: {heal: 1}",
    "tricks": "stone: {cost: 2, damage: 1, range: 4, check: {stat: agility, difficulty: 3}}",
    "gear": "mail: {bonus: {defence: {physical: 1}}}",
    "auras": "rot: {turns: 2, each_turn: [{drain: 1}]}",
    "rules": "max_phases: 30, unlock_every: 2",
    "milestones": "feat: {raises: {level: 1, hp: 1}}",
    "campaign": "days: [[fight, fight], [fight, feat]], repeat: 2, on_defeat: continue",
}


@cache
def record_valid_campaign():
    """Return (scenario, events, scenario data) of an unmodified campaign."""
    scenario = build_scenario(BOARD, **SCENARIO_PARTS)
    events, scenario_data = record_battle(scenario, frames=False).events, extract_scenario_data(scenario)
    validate_log(events, scenario_data)
    return scenario, events, scenario_data


def find_violated_rule(events):
    try:
        validate_log(events, record_valid_campaign()[2])
    except RuleViolation as violation:
        return violation.rule
    return None


@pytest.mark.parametrize(
    ("path", "value", "rule"),
    [
        ("rules.monster_ties", "before", "R4"),
        ("party.C.initiative", 3, "R1"),
        ("encounters.fight.foes.y.initiative", 2, "R1"),
        ("rules.diagonals", "free", "grid"),
        ("rules.cell_ties", "bottom_right", "R21"),
        ("auras.rot.turns", 1, "auras"),
        ("weapons.club.combat_action", False, "R8"),
        ("rules.unarmed_ap", 2, "R9"),
        ("techniques.bolt.cost", 2, "R10"),
        ("techniques.bolt.aspect", "soul", "R10"),
        ("techniques.bolt.combat_action", False, "R10"),
        ("techniques.wail.learn", 3, "R10"),
        ("mysteries.smite.combat_action", True, "R11"),
        ("rules.unlock_every", 1, "R12"),
        ("rules.mysteries_max", 1, "R13"),
        ("rules.uses_per_win", 2, "R13"),
        ("rules.mystery_cap", 2, "R13"),
        ("party.A.growth", "focus", "R13"),
        ("items.potion.cost", 1, "R14"),
        ("rules.equip_ap", 2, "R15"),
        ("rules.equip_sp", 0, "R15"),
        ("rules.give_ap", 0, "R16"),
        ("tricks.stone.cost", 3, "R17"),
        ("tricks.stone.check.difficulty", 2, "R17"),
        ("rules.reserve_cap", 13, "R20"),
        ("rules.reserve_cap", 11, "R20"),
        ("encounters.fight.foes.x.actions.spit.roll", "2-20", "R21"),
        ("encounters.fight.foes.x.targeting", "weakest", "R21"),
        ("weapons.bow.range", 6, "range"),
        ("weapons.club.damage", 3, "damage"),
        ("encounters.fight.foes.x.attack.damage", "d4+1", "damage"),
        ("encounters.fight.foes.x.resist", {"air": 1}, "damage"),
        ("gear.mail.bonus.defence.physical", 2, "damage"),
        ("party.A.archetype", "none", "archetypes"),
        ("party.C.archetype", "none", "archetypes"),
        ("auras.rot.turns", 3, "auras"),
        ("rules.max_phases", 2, "ending"),
        ("party.B.speed", 4, "start"),
        ("rules.new_use", "tomorrow", "start"),
        ("rules.reserve_lasts", "battle", "start"),
        ("rules.reserve_lasts", "day", "start"),
        ("campaign.repeat", 1, "campaign"),
    ],
)
def test_log_from_different_rules_is_rejected(path, value, rule):
    scenario, _, scenario_data = record_valid_campaign()
    events = record_battle(scenario.set({path: value}), frames=False).events
    assert (
        find_violated_rule(
            [event | {"rules": scenario_data["rules"]} if "rules" in event else event for event in events]
        )
        == rule
    )


def find_event_index(events, kind, **fields):
    return next(
        index
        for index, event in enumerate(events)
        if event["event"] == kind and fields.items() <= event.items()
    )


@pytest.mark.parametrize(
    ("kind", "fields", "change", "rule"),
    [
        ("initiative", {"actor": "C"}, {"value": 7}, "R1"),
        ("phase", {"phase": 2}, {"phase": 3}, "R2"),
        ("turn", {"actor": "y"}, {"actor": "z"}, "R5"),
        ("turn", {"actor": "A"}, {"ap": 4}, "R6"),
        ("move", {"actor": "B"}, {"steps": 4}, "R7"),
        ("move", {"actor": "B"}, {"to": [3, 1]}, "cells"),
        ("move", {"actor": "B"}, {"to": [4, 0]}, "grid"),
        ("act", {"origin": "attack", "actor": "B"}, {"target": "C"}, "R8"),
        ("act", {"origin": "technique"}, {"ability": "wail"}, "R10"),
        ("act", {"origin": "mystery"}, {"ability": "mend"}, "R11"),
        ("act", {"origin": "give"}, {"item": "mail"}, "R16"),
        ("act", {"origin": "give"}, {"target": "C"}, "R16"),
        ("bank", {}, {"actor": "B"}, "R18"),
        ("pay", {"actor": "B", "resource": "ap"}, {"resource": "reserve"}, "R19"),
        ("turn", {"actor": "y"}, {"mind": "wild"}, "R22"),
        ("end", {"outcome": "win"}, {"outcome": "timeout"}, "ending"),
    ],
)
def test_modified_event_violates_expected_rule(kind, fields, change, rule):
    events = list(record_valid_campaign()[1])
    index = find_event_index(events, kind, **fields)
    events[index] = events[index] | change
    assert find_violated_rule(events) == rule


def test_r3_rejects_separate_turns_of_tied_heroes():
    events = list(record_valid_campaign()[1])
    del events[find_event_index(events, "turn", actor="B")]
    assert find_violated_rule(events) == "R3"


def test_r7_rejects_move_after_attack():
    events = list(record_valid_campaign()[1])
    damage_index = find_event_index(events, "damage", actor="B")
    x, y = next(
        event["to"]
        for event in reversed(events[:damage_index])
        if event["event"] == "move" and event["actor"] == "B"
    )
    step = {
        "event": "move",
        "phase": events[damage_index]["phase"],
        "actor": "B",
        "from": [x, y],
        "to": [x - 1, y],
    }
    events.insert(damage_index + 1, step | {"steps": 1, "diagonal": False})
    assert find_violated_rule(events) == "R7"


def sample_event_indices():
    """Return the index of the first event for each combination of type, origin, resource and purpose."""
    indices = {}
    for index, event in enumerate(record_valid_campaign()[1]):
        indices.setdefault(tuple(event.get(key) for key in ("event", "origin", "resource", "purpose")), index)
    assert len(indices) > 35
    return indices.values()


def test_omitted_event_is_rejected():
    events = record_valid_campaign()[1]
    assert [
        events[index]
        for index in sample_event_indices()
        if not find_violated_rule(events[:index] + events[index + 1 :])
    ] == []


def test_duplicated_event_is_rejected():
    events = record_valid_campaign()[1]
    assert [
        events[index]
        for index in sample_event_indices()
        if not find_violated_rule(events[: index + 1] + events[index:])
    ] == []


def test_incremented_number_is_rejected():
    events, undetected = record_valid_campaign()[1], set()
    for index in sample_event_indices():
        for key, value in events[index].items():
            tampered_events = type(value) is int and [
                *events[:index],
                events[index] | {key: value + 1},
                *events[index + 1 :],
            ]
            if (
                tampered_events
                and (key != "phase" or events[index]["event"] not in BETWEEN_BATTLE_EVENTS)
                and not find_violated_rule(tampered_events)
            ):
                undetected.add((events[index]["event"], key))
    # The index of the policy line is not governed by the rules.
    assert undetected == {("act", "line")}


@pytest.mark.parametrize("field", ["hp", "mp", "sp", "reserve", "at", "uses", "allowance", "carried", "worn"])
def test_modified_final_state_is_rejected(field):
    events = list(record_valid_campaign()[1])
    end = events[find_event_index(events, "end")] = deepcopy(events[find_event_index(events, "end")])
    hero = end["creatures"][0]
    hero[field] = {int: 99, list: [0, 99], dict: {"smite": 99}}[type(hero[field])]
    assert find_violated_rule(events) == "end"
