"""On exactly solved duels, trained play and its estimate of the reserve's value are near optimal."""

from dataclasses import replace

import pytest

import sim
from tests.studies.helpers import load_case
from tests.training.duels import DUELS

pytestmark = pytest.mark.slow

BATTLE_COUNT = 60_000


def test_solver_matches_enumerated_win_probability():
    assert DUELS["reserve-value"].compute_optimal_win_probability() == pytest.approx(0.4524, abs=0.00005)


@pytest.mark.parametrize("name", DUELS)
def test_trained_win_rate_and_reserve_value_are_near_optimal(name):
    """Both checks are in one test so that one worker trains each duel. `reserve` uses the same win rates."""
    duel = DUELS[name]
    scenario = (load_case(name) if name == "reserve-value" else duel.build_scenario()).with_policy("trained")
    win, optimal = (
        sim.run(scenario, BATTLE_COUNT, keep_battles=False).win,
        duel.compute_optimal_win_probability(),
    )
    assert optimal - 0.01 <= win.value
    assert win.low <= optimal

    no_reserve = scenario.set(
        {"rules.reserve_cap": 0, "policies.trained.training": 1}
    )  # a small budget is enough here
    win_rate_delta = win.value - sim.run(no_reserve, 20_000, keep_battles=False).win.value
    assert win_rate_delta == pytest.approx(
        optimal - replace(duel, cap=0).compute_optimal_win_probability(), abs=0.02
    )
