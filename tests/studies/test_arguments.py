import itertools

import pytest

from sim import Battle, campaign, compare, rank, reserve, run, sensitivity, sweep, tune
from sim.errors import InputError
from tests.studies.helpers import load_case

HP_AXIS = {"foes.brute.hp": [5, 6]}
INVALID_ARGUMENTS = [
    (run, {"battles": 0}, "number of battles must be a whole number from 1"),
    (run, {"battles": 2.5}, "whole number"),
    (run, {"battles": True}, "whole number"),
    (run, {"battles": 10**9 + 1}, "1,000,000,000"),
    (run, {"battles": 10**9}, "keep_battles=False"),
    (run, {"seed": -1}, "seed"),
    (run, {"seed": 2**63}, "seed"),
    (run, {"jobs": 0}, "jobs"),
    (run, {"target_error": 1}, "0.01 is"),
    (run, {"target_error": float("nan")}, "must be a number"),
    (run, {"target_error": 1e-6}, "keep_battles=False"),
    (run, {"sead": 1}, "Did you mean 'seed'"),
    (run, {"policy": "balansed"}, "balanced"),
    (run, {"policy": len}, "policies="),
    (run, {"encounter": "camp"}, "no encounter"),
    (run, {"policies": {"hero": "naive"}}, "use `policy`"),
    (run, {"policies": {"herro": len}}, "Did you mean 'hero'"),
    (reserve, {"caps": []}, "no values"),
    (reserve, {"caps": [0, -1]}, "reserve cap"),
    (reserve, {"caps": [6, 6]}, "twice"),
    (reserve, {"policies": ["savr"]}, "saver"),
    (campaign, {"days": 0}, "days"),
    (campaign, {"campaigns": 5, "battles": 5}, "only one"),
    (compare, {}, "nothing to compare"),
    (compare, {"vs": "foes.brute.hp=3"}, "paths with their values"),
    (compare, {"second": "yesterday.csv"}, "Save the run as"),
    (sweep, {"vary": {}}, "what to vary"),
    (sweep, {"vary": {"foes.brute.hp": []}}, "no values"),
    (sweep, {"vary": {"foes.brute.hp": 5}}, "list of values"),
    (sweep, {"vary": {"foes.brute.hp": [object()]}}, "not a number"),
    (sweep, {"vary": {"foes.brut.hp": [5]}}, "brute"),
    (sweep, {"vary": {"foes.brute.hp": itertools.count(1)}}, "100,000"),
    (sweep, {"vary": {"foes.brute.hp": range(1, 1000), "party.hero.hp": range(1, 1000)}}, "998,001 cells"),
    (tune, {"vary": HP_AXIS, "target": 85}, "85% as 0.85"),
    (tune, {"vary": HP_AXIS, "target": 0.5, "metric": "wins"}, "Did you mean 'win'"),
    (tune, {"vary": HP_AXIS, "metric": "phases"}, "Give a target"),
    (sensitivity, {"stats": False, "rulings": False}, "nothing to change"),
    (rank, {"most": 0}, "most"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("study", "arguments", "message"), INVALID_ARGUMENTS)
def test_invalid_argument_raises_with_cause(study, arguments, message):
    with pytest.raises(InputError, match=message):
        study(load_case("duel"), **arguments)


def test_invalid_scenario_source_or_file_suffix_raises(tmp_path):
    with pytest.raises(InputError, match="A scenario is"):
        run(5)
    with pytest.raises(InputError, match="End the file name in"):
        run(load_case("duel"), 1).save(tmp_path / "result.txt")


def test_integral_float_and_boundary_arguments_are_accepted():
    assert run(load_case("duel"), 1e2, seed=2**63 - 1, jobs=-1).provenance.count == 100


@pytest.mark.parametrize("seed", [-1, 2**63, True, 1.5, "1"])
@pytest.mark.parametrize(
    "call_with_seed",
    [
        lambda seed: run(load_case("duel"), 1, seed=seed),
        lambda seed: Battle(load_case("duel"), seed),
        lambda seed: Battle(load_case("duel")).copy(seed),
    ],
)
def test_invalid_seed_raises_same_error_in_every_api(call_with_seed, seed):
    with pytest.raises(InputError, match="The seed must be a whole number from 0 to"):
        call_with_seed(seed)
