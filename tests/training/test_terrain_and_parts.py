"""Trained and lookahead play with terrain and parts."""

import random
from dataclasses import replace

import pytest

import sim
from sim.layout.enums import Side
from sim.runner.recording import record_battle
from sim.runner.training.trainer import compile_with_weights
from tests.oracle import extract_scenario_data, validate_log
from tests.oracle.terrain_generator import TerrainScenarioGenerator
from tests.scenario_builder import build_scenario

pytestmark = pytest.mark.slow


def with_trained_policy(scenario, training):
    return scenario.with_policy("trained").set({"policies.trained.training": training})


def test_trained_policy_lays_terrain_that_script_ignores():
    """The club is too weak. The fire is declared harmless and has no role, so no script selects it."""
    scenario = build_scenario(
        "Ax",
        A="hp: 8, weapon: club, techniques: [ignite]",
        x="hp: 24, attack: {damage: d2}",
        techniques="ignite: {aspect: soul, roles: [], effects: [{terrain: fire}]}",
        terrain="fire: {harmful: false, each_turn: [{damage: 8}]}",
        rules="max_phases: 20",
    )
    assert sim.run(scenario, 200, policy="balanced").win.value < 0.2
    assert sim.run(with_trained_policy(scenario, 0.1), 200).win.value > 0.9


@pytest.mark.parametrize(("hidden", "outcome"), [("true", "loss"), ("false", "win")])
def test_lookahead_does_not_detect_hidden_trap(hidden, outcome):
    pit = f'pit: {{mark: "^", hidden: {hidden}, on_enter: [{{damage: 99}}]}}'
    scenario = build_scenario(
        "A^x ...", A="weapon: club", x="hp: 2, speed: 0", terrain=pit, rules="diagonals: none"
    )
    assert record_battle(scenario.with_policy("lookahead"), frames=False).events[-1]["outcome"] == outcome


@pytest.mark.parametrize("seed", range(4))
def test_trained_policy_produces_valid_logs_with_terrain(seed):
    """State that leaked from a simulated action into the real battle would violate a rule of the oracle."""
    scenario = with_trained_policy(
        sim.load(TerrainScenarioGenerator(random.Random(seed)).generate_scenario()), 0.01
    )
    compiled = compile_with_weights(scenario, 1)
    # Use the network even if so short a training failed its validation against the script.
    weights = compiled.trained_weights._replace(side_mask=1 << Side.PARTY)
    recording = record_battle(scenario, compiled=replace(compiled, trained_weights=weights))
    validate_log(recording.events, extract_scenario_data(scenario))
    decisions = [details.decision for details in recording.event_details if details.decision]
    assert any(decision.policy_type == "trained" and len(decision.options) > 1 for decision in decisions)
