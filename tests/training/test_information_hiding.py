"""The trained policy uses no hidden information, and its simulations do not affect the real battle."""

import random
from dataclasses import replace

import numpy as np
import pytest

import sim
from sim.compiler import compile_scenario
from sim.errors import InputError
from sim.layout.enums import Mode
from sim.runner.chunk import CancellationToken, run_chunk
from sim.runner.decision_evaluation import evaluate_decisions
from sim.runner.engine_instance import EngineInstance
from sim.runner.recording import record_battle
from sim.runner.training.trainer import compile_with_weights
from tests.oracle.scenario_generator import ScenarioGenerator
from tests.scenario_builder import build_scenario
from tests.studies.helpers import is_within_tolerance

pytestmark = pytest.mark.slow

PER_CREATURE_FIELDS = ("creatures", "inventories", "auras", "extended")


def make_single_roll_scenario(policy="training: 0.2"):
    """Return a battle decided by one of two possible rolls. Knowing both in advance would win 77%."""
    return build_scenario(
        "Ax",
        A=f"speed: 0, tricks: [flip, dare], policy: {{{policy}, lines: [flip]}}",
        tricks="flip: {combat_action: yes, damage: 10, chance: 30},"
        "dare: {combat_action: yes, damage: 10, check: {stat: body, difficulty: 3}}",
    )


@pytest.mark.parametrize("policy", ["training: 0.2", "training: 0.2, lookahead: 16"])
def test_trained_policy_picks_better_odds_without_seeing_dice(policy):
    result = sim.run(make_single_roll_scenario(policy), 4000)
    assert is_within_tolerance(result.win, 4 / 6)
    assert result.abilities.query("origin == 'trick'")["uses"].sum() == 4000
    assert result.creatures["damage"].sum() == 10 * round(4000 * result.win.value)


def test_simulation_does_not_consume_scripted_dice():
    recording = record_battle(make_single_roll_scenario(), dice=[6, 1, 1])
    assert recording.dice_left == [1, 1]
    assert recording.events[-1]["outcome"] == "win"


def test_trained_rows_are_independent_of_chunking_and_logging():
    scenario = sim.load("goblin-ambush").with_policy("trained").set({"policies.trained.training": 1.5})
    compiled = compile_with_weights(scenario, 1)
    rows = run_chunk(compiled, 1, 0, 3).rows
    assert np.array_equal(rows[2:], run_chunk(compiled, 1, 2, 1).rows)
    assert rows[1].tolist() == list(record_battle(scenario, index=1, frames=False).row.values())


def iter_first_evaluations(hidden, stat):
    """Yield the evaluation of the first decision against a base foe and one with `stat`.

    Both use the same weights.
    """

    def make_scenario(foe_fields):
        return build_scenario(
            "A..x",
            A="weapon: bow, speed: 0, policy: {training: 0.05, lines: [end]}",
            x=f"attack: {{damage: d4, range: 3}}, {foe_fields}",
            rules=f"hidden_stats: {hidden}, max_phases: 9",
        )

    weights = compile_with_weights(make_scenario("hp: 5"), 1).trained_weights
    for scenario in (make_scenario("hp: 5"), make_scenario(stat)):
        first_decision = evaluate_decisions(
            replace(compile_scenario(scenario), trained_weights=weights), 1, 0, 1, CancellationToken()
        )[0]
        yield (
            first_decision["best"]["ability"],
            first_decision["best_chance"],
            first_decision["scripted_chance"],
        )


@pytest.mark.parametrize("stat", ["hp: 2", "hp: 5, defence: {physical: 1}", "hp: 5, resist: {physical: 1}"])
def test_evaluation_depends_on_foe_stats_only_when_visible(stat):
    assert len(set(iter_first_evaluations("no", stat))) == 2
    assert len(set(iter_first_evaluations("yes", stat))) == 1


def test_action_marks_every_changed_creature_dirty():
    """Only the marked creatures are restored after a simulated action."""
    checked_count = 0
    for seed in range(25):
        try:
            ctx = EngineInstance(
                compile_scenario(sim.load(ScenarioGenerator(random.Random(seed)).generate_scenario())), seed
            )
        except InputError:
            continue
        ctx.call(Mode.BEGIN)
        battle_state, scratch = ctx.state["battle_state"], ctx.state["scratch"]
        for _ in range(200):
            previous_state, actors = battle_state.copy(), int(battle_state["battle"]["acting"])
            scratch["dirty_mask"] = 0
            ctx.call(Mode.STEP)
            if ctx.state["campaign"]["over"]:
                break
            previous_state["creatures"]["roll_counts"] = battle_state["creatures"][
                "roll_counts"
            ]  # simulated dice never read these counters
            if actors and previous_state["battle"]["outcome"] == battle_state["battle"]["outcome"] == 0:
                for index in range(battle_state["battle"]["creature_count"]):
                    if any(
                        np.any(previous_state[field][index] != battle_state[field][index])
                        for field in PER_CREATURE_FIELDS
                    ):
                        checked_count += 1
                        assert (actors | int(scratch["dirty_mask"])) >> index & 1
    assert checked_count > 300
