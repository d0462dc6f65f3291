"""Tests of `SuccessiveHalving`, which all searches use."""

import pytest

import sim
from sim.experiments.session import open_session
from sim.experiments.successive_halving import SuccessiveHalving

AMBUSH = sim.load("goblin-ambush")


def make_goblin_scenario(count):
    return AMBUSH.set({"foes.goblin.count": count}) if count else None


def test_incremental_play_equals_single_run():
    with open_session({}) as session:
        incremental, single_run = (
            SuccessiveHalving(session, make_goblin_scenario),
            SuccessiveHalving(session, make_goblin_scenario),
        )
        incremental.play([0, 6], 70)
        incremental.play([0, 6, 7], 200)
        single_run.play([6, 7], 200)
    assert incremental.estimates == single_run.estimates
    assert incremental.infeasible == [0]


@pytest.mark.slow
def test_contenders_get_more_battles_and_winner_is_confirmed_independently():
    with open_session({}) as session:
        search = SuccessiveHalving(session, make_goblin_scenario)
        search.play(range(1, 11), 400)
        full_estimates = dict(search.estimates)
        search = SuccessiveHalving(session, make_goblin_scenario)
        assert search.find_nearest(range(11), full_estimates[6].value, 1, 50, 400) == [6]
        confirmed = search.confirm([6], 400).variants[0].win
    assert (search.battle_counts[6], search.battle_counts[1], search.battle_counts[10]) == (400, 50, 50)
    assert confirmed == sim.run(make_goblin_scenario(6), 400).win != search.estimates[6]
