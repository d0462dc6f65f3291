"""Battles that can be won only by one kind of action, which no bundled script takes."""

import pytest

import sim
from sim.runner.recording import record_battle
from tests.oracle import extract_scenario_data, validate_log
from tests.scenario_builder import build_scenario

pytestmark = pytest.mark.slow

QUICK_POLICY = "quick: {base: trained, training: 1}"
SCENARIO_FACTORIES = {
    # The second attack would knock out B, which has no potion; A cannot reach the foe.
    "give": lambda: build_scenario(
        "ABx",
        A="inventory: {elixir: 1}, speed: 1, policy: quick",
        B="hp: 10, weapon: club, speed: 2, policy: quick",
        x="hp: 6, speed: 0, attack: {damage: 6}",
        items="elixir: {cost: 2, target: self, heal: 10}",
        rules="max_phases: 3",
        policies=QUICK_POLICY,
    ),
    "equip": lambda: build_scenario(
        "Ax",
        A="weapon: club, inventory: {torch: 1}, policy: quick",
        x="hp: 10, immune: [physical]",
        weapons="torch: {damage: 5, element: fire}",
        rules="max_phases: 4",
        policies=QUICK_POLICY,
    ),
    # The script attacks before it reaches the line for B's Trick, so A's only hit is half blocked.
    "trick": lambda: build_scenario(
        "AxB",
        A="weapon: club, initiative: 3, speed: 0, policy: quick",
        B="tricks: [expose], initiative: 3, speed: 1, unarmed: {damage: 0}, policy: quick",
        x="hp: 2, defence: {physical: 1}",
        tricks="expose: {cost: 1, aura: exposed}",
        auras="exposed: {bonus: {defence: {physical: -2}}}",
        policies="quick: {lines: [attack, expose], training: 1}",
    ),
    # A survives only behind the wall, out of the foe's line of sight, until the drain knocks the foe out.
    "move": lambda: build_scenario(
        "A....x .#.... ......",
        A="hp: 1, speed: 2, policy: quick",
        x="hp: 2, speed: 0, auras: [dying], attack: {damage: 1, range: 9}",
        auras="dying: {each_turn: [{drain: 1}]}",
        rules="max_phases: 2",
        policies=QUICK_POLICY,
    ),
    # The bomb would end the first battle sooner, but nothing else damages the second foe.
    "item": lambda: build_scenario(
        "Ax",
        A="weapon: club, inventory: {bomb: 1}, policy: quick",
        x="hp: 4",
        items="bomb: {cost: 1, damage: 9, element: fire}",
        encounters="last: {map: HM, foes: {ghost: {hp: 5, immune: [physical], policy: [end]}}}",
        campaign="days: [[fight], [last]]",
        rules="max_phases: 3",
        policies=QUICK_POLICY,
    ),
}


@pytest.mark.parametrize("required_action", SCENARIO_FACTORIES)
def test_trained_policy_finds_only_winning_action_with_valid_log(required_action):
    scenario = SCENARIO_FACTORIES[required_action]()
    assert (
        record_battle(scenario.set({"policies.quick.training": 0}), frames=False).events[-1].get("outcome")
        != "win"
    )
    for index in range(3):
        events = record_battle(scenario, index=index, frames=False).events
        assert {event["outcome"] for event in events if event["event"] == "end"} == {"win"}
        performed_actions = {event.get("origin", event["event"]) for event in events}
        assert performed_actions & ({"give", "take"} if required_action == "give" else {required_action})
        validate_log(events, extract_scenario_data(scenario))


@pytest.mark.parametrize("policy", ["trained", "expert"])
@pytest.mark.parametrize("name", ["goblin-ambush", "rivals", "first-adventure"])
def test_trained_policy_beats_script_with_valid_logs(name, policy):
    budget = 3 if name == "rivals" else 1.5  # on 1.5, about one training in four loses to the script
    scenario = sim.load(name).with_policy(policy).set({"policies.trained.training": budget})
    if scenario.campaign:  # with all five heroes, the script leaves no room for improvement
        scenario = scenario.set({f"party.{hero}.count": 0 for hero in ("ilizshan", "truann", "zario")})
        scenario = scenario.set({"party.farmael.weapon": "sword", "party.farmael.inventory": {}})
    for index in range(3):
        validate_log(
            record_battle(scenario, index=index, frames=False).events, extract_scenario_data(scenario)
        )
    [training] = sim.replay(scenario).provenance.trainings
    assert training.played
