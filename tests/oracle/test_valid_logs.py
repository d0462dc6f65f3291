"""The engine's logs pass the oracle for bundled scenarios, exact cases and generated scenarios."""

import ast
import json
import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from sim.content import load
from sim.content.bundled import list_bundled_policies, list_bundled_scenarios
from sim.runner.recording import record_battle
from tests.oracle import extract_scenario_data, validate_log
from tests.oracle.generator_extensions import add_sight_and_action_immunities
from tests.oracle.scenario_generator import RULINGS, ScenarioGenerator
from tests.oracle.terrain_generator import TerrainScenarioGenerator
from tests.scenario_builder import EVENT_TEMPLATES

pytestmark = pytest.mark.slow

ORACLE_DIRECTORY = Path(__file__).parent
CASES_DIRECTORY = ORACLE_DIRECTORY.parent / "cases"
MAX_INEXACT_PROPORTION = 0.01  # of damage events that are not checked against a single amount
VARIANTS = {
    (case["file"], json.dumps(case["set"]))
    for case in json.loads((CASES_DIRECTORY / "expected.json").read_bytes())
}


def record_and_validate(scenario, run_count, check_counts=None):
    """Validate `run_count` logs and return their events. Add their damage check counts to `check_counts`."""
    scenario_data = extract_scenario_data(scenario)
    logs = [record_battle(scenario, index=index, frames=False).events for index in range(run_count)]
    for events in logs:
        log_counts = validate_log(events, scenario_data)
        if check_counts is not None:
            check_counts += log_counts
    return [event for events in logs for event in events]


def assert_damage_was_checked(events, check_counts):
    assert check_counts.total() == sum(event["event"] == "damage" for event in events) > 0
    assert check_counts["waived"] + check_counts["several"] <= MAX_INEXACT_PROPORTION * check_counts.total()


@pytest.mark.parametrize("name", list_bundled_scenarios())
def test_bundled_scenario_produces_valid_logs(name):
    scenario, check_counts = load(name), Counter()
    assert_damage_was_checked(
        record_and_validate(scenario, 1 if scenario.campaign else 3, check_counts), check_counts
    )


@pytest.mark.parametrize("policy", list_bundled_policies())
def test_bundled_policy_produces_valid_logs(policy):
    scenario = load("goblin-ambush").with_policy(policy)
    parameters = scenario.library.policies[policy]
    if parameters.training:
        scenario = scenario.set({f"policies.{policy}.training": 1.5})
    check_counts = Counter()
    assert_damage_was_checked(record_and_validate(scenario, 2, check_counts), check_counts)
    decisions = [details.decision for details in record_battle(scenario).event_details if details.decision]
    expected_type = policy if parameters.training or parameters.lookahead else "script"
    assert expected_type in {decision.policy_type for decision in decisions}


@pytest.mark.parametrize(("file", "overrides"), sorted(VARIANTS))
def test_exact_case_produces_valid_logs(file, overrides):
    assert record_and_validate(load(CASES_DIRECTORY / file).set(json.loads(overrides)), 3)


@settings(
    max_examples=30,
    phases=[Phase.generate],
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.randoms(use_true_random=False))
def test_generated_scenario_produces_valid_logs(rng):
    assert record_and_validate(load(ScenarioGenerator(rng).generate_scenario()), 2)


def test_seeded_scenarios_produce_valid_logs_and_cover_all_events():
    """Uniformly sampled scenarios provide the coverage, as Hypothesis favors simple choices."""
    generators = [ScenarioGenerator(random.Random(seed)) for seed in range(160)]
    generators += [TerrainScenarioGenerator(random.Random(seed)) for seed in range(50)]
    scenarios, check_counts = (load(generator.generate_scenario()) for generator in generators), Counter()
    events = [event for scenario in scenarios for event in record_and_validate(scenario, 1, check_counts)]
    assert_damage_was_checked(events, check_counts)
    assert {event["event"] for event in events} == {*EVENT_TEMPLATES, "start", "roll", "figures"}
    assert {event["origin"] for event in events if event["event"] == "act"} == {
        *("attack", "unarmed", "technique", "mystery", "item", "trick", "action", "aura"),
        *("equip", "unequip", "give", "take"),
    }
    covered_rulings = {
        rule for event in events if event["event"] == "start" for rule in event["rules"].items()
    }
    assert {(key, value) for key, values in RULINGS.items() for value in values} <= covered_rulings


def test_sight_and_action_immunities_produce_valid_logs():
    generators = [ScenarioGenerator(random.Random(seed)) for seed in range(30)]
    generators += [TerrainScenarioGenerator(random.Random(seed)) for seed in range(10)]
    events, check_counts = [], Counter()
    for generator in generators:
        scenario = load(add_sight_and_action_immunities(generator, generator.generate_scenario()))
        events += record_and_validate(scenario, 1, check_counts)
    assert_damage_was_checked(events, check_counts)


def test_oracle_imports_nothing_from_simulator():
    sources = [path for path in ORACLE_DIRECTORY.glob("*.py") if not path.name.startswith("test_")]
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {
        name for name in modules if name.startswith(("sim", "tests")) and "tests.oracle." not in name
    } == set()
