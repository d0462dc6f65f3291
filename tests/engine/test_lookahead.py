"""The lookahead policy selects good actions and cannot see future dice."""

import numpy as np
import pytest

import sim
from sim.compiler import compile_scenario
from sim.content.bundled import list_bundled_scenarios
from sim.runner.chunk import run_chunk
from sim.runner.recording import record_battle
from tests.oracle import extract_scenario_data, validate_log
from tests.scenario_builder import build_scenario
from tests.studies.helpers import is_within_tolerance, load_case

pytestmark = pytest.mark.slow

GOOD_SCRIPT_WIN_RATE, OPTIMAL_WIN_RATE = 0.414, 0.4524


def make_gamble_scenario(rollouts):
    """Return a scenario decided by one roll of either of two dice. Knowing both rolls would win 77%."""
    return build_scenario(
        "Ax",
        A=f"tricks: [flip, dare], policy: {{lookahead: {rollouts}, lines: [flip]}}",
        tricks="flip: {combat_action: yes, damage: 10, chance: 30},"
        "dare: {combat_action: yes, damage: 10, check: {stat: body, difficulty: 3}}",
    )


def remove_lookahead(scenario):
    """Return `scenario` with the same policy lines and no rollouts."""
    return scenario.set({"policies.lookahead.lookahead": 0})


def test_lookahead_selects_higher_probability_action():
    assert is_within_tolerance(sim.run(make_gamble_scenario(256), 1000).win, 4 / 6)


def test_lookahead_cannot_see_real_dice():
    """With one rollout both actions are selected often, and each must succeed at its nominal rate."""
    outcomes = {"flip": [], "dare": []}
    scenario = make_gamble_scenario(1)
    for index in range(300):
        events = record_battle(scenario, index=index, frames=False).events
        for event in events:
            if event["event"] == "act" and event["origin"] == "trick":
                outcomes[event["ability"]].append(events[-1]["outcome"] == "win")
    for ability, probability in (("flip", 0.3), ("dare", 4 / 6)):
        wins = outcomes[ability]
        assert len(wins) > 50
        assert np.mean(wins) == pytest.approx(
            probability, abs=3.5 * (probability * (1 - probability) / len(wins)) ** 0.5
        )


def test_rollouts_consume_no_scripted_dice_and_change_no_counters():
    recording = record_battle(make_gamble_scenario(256), dice=[6, 1, 1])
    assert [event["ability"] for event in recording.events if event["event"] == "act"] == ["dare"]
    assert recording.dice_left == [1, 1]
    assert recording.events[-1]["outcome"] == "win"
    result = sim.run(make_gamble_scenario(256), 50)
    uses = result.abilities.query("origin == 'trick'").set_index("ability")["uses"]
    assert uses.to_dict() == {"flip": 0, "dare": 50}


def test_lookahead_rows_are_independent_of_chunking_and_logging():
    scenario = sim.load("goblin-ambush").with_policy("lookahead")
    compiled = compile_scenario(scenario)
    chunk_rows = run_chunk(compiled, 1, 0, 3).rows
    assert not np.array_equal(
        chunk_rows, run_chunk(compile_scenario(remove_lookahead(scenario)), 1, 0, 3).rows
    )
    assert np.array_equal(chunk_rows[2:], run_chunk(compiled, 1, 2, 1).rows)
    assert chunk_rows[1].tolist() == list(record_battle(scenario, index=1, frames=False).row.values())


def test_lookahead_win_rate_is_between_good_script_and_optimal():
    """Its lines alone beat that script, so only the paired difference demonstrates the search."""
    lookahead_scenario = load_case("reserve-value").with_policy("lookahead")
    result = sim.compare(remove_lookahead(lookahead_scenario), lookahead_scenario, battles=4_000)
    assert result.difference.win.low > 0
    assert GOOD_SCRIPT_WIN_RATE <= result.second.win.low <= OPTIMAL_WIN_RATE


def load_reduced_scenario(name):
    """Load scenario `name` with 4 rollouts and at most two campaign days."""
    scenario = sim.load(name).with_policy("lookahead").set({"policies.lookahead.lookahead": 4})
    if scenario.campaign is None:
        return scenario
    return scenario.set({"campaign.days": scenario.get("campaign.days")[:2], "campaign.repeat": 1})


@pytest.mark.parametrize("name", sorted(list_bundled_scenarios().keys() - {"horde"}))
def test_lookahead_produces_valid_logs(name):
    scenario = load_reduced_scenario(name)
    events = record_battle(scenario, frames=False).events
    validate_log(events, extract_scenario_data(scenario))
    assert events != record_battle(remove_lookahead(scenario), frames=False).events


@pytest.mark.parametrize("name", ["goblin-ambush", "corridor", "rivals"])
def test_lookahead_beats_balanced_policy(name):
    """The lookahead measurement script checks this for every bundled scenario with the full rollout count."""
    lookahead_scenario = load_reduced_scenario(name)
    assert (
        sim.compare(
            lookahead_scenario.with_policy("balanced"), lookahead_scenario, battles=90
        ).difference.win.low
        > 0
    )
