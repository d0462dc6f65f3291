import pytest

from sim import run, sweep, tune
from tests.studies.helpers import get_cautions, get_exact_mean, is_within_tolerance, load_case

pytestmark = pytest.mark.slow

HP_PATH = "foes.brute.hp"


def test_tune_finds_known_value_and_confirms_on_independent_battles():
    result = tune(load_case("duel"), {HP_PATH: "5..30"}, 0.515)
    assert result.to_json()["params"] == {HP_PATH: 14}
    assert result.win == run(load_case("duel")).win
    assert result.table.query("chosen")["value"].item() != result.win.value
    assert is_within_tolerance(result.win, get_exact_mean("duel", "win"))
    assert not result.cautions


def test_wide_range_is_searched_without_evaluating_every_value():
    result = tune(load_case("duel"), {HP_PATH: range(1, 5001)}, 0.515, battles=2000)
    assert result.params == {HP_PATH: 14}
    assert len(result.table) < 200


def test_target_next_to_plateau_is_found():
    hero_has_20_turns = {"party.hero.hp": 20, "foes.brute.attack.damage": 1, "foes.brute.initiative": 0}
    scenario = load_case("duel", hero_has_20_turns | {"weapons.sword.damage": "d2+9"})
    result = tune(scenario, {HP_PATH: range(1, 5001)}, 0.75, battles=1000)
    assert result.params == {HP_PATH: 209}  # 20 hits of 10 or 11 reach 209 with probability 74.8%


def test_verdict_reports_whether_target_was_reached():
    reachable = run(load_case("duel"), 2000).win.value
    assert tune(load_case("duel"), {HP_PATH: "12..16"}, reachable, battles=2000).verdict == "reached"
    assert tune(load_case("duel"), {HP_PATH: [5, 14, 30]}, 0.7, battles=2000).verdict == "nearest"
    out_of_range = tune(load_case("duel"), {HP_PATH: "14..20"}, 0.9, battles=2000)
    assert (out_of_range.verdict, out_of_range.params) == ("out_of_range", {HP_PATH: 14})


def test_length_metric_is_tunable_and_non_monotone_curve_is_cautioned():
    assert tune(load_case("duel"), {HP_PATH: "5..30"}, get_exact_mean("duel", "phases"), "length").params == {
        HP_PATH: 14
    }
    monotone_result = tune(
        load_case("duel", {HP_PATH: 30}), {"weapons.sword.damage": range(1, 4)}, 0.5, battles=500
    )
    assert not monotone_result.cautions
    scenario = load_case(
        "reserve-value", {"party.hero.policy": "careful", "policies.careful": CAREFUL_POLICY}
    )
    result = tune(scenario, {"policies.careful.params.low": range(30)}, 0.4, battles=20_000)
    assert get_cautions(result) == {("not_monotone", "policies.careful.params.low")}


def test_multiple_parameters_are_tuned_jointly():
    vary = {HP_PATH: range(5, 40), "party.hero.hp": range(4, 30)}
    result = tune(load_case("duel"), vary, 0.85, battles=2000)
    assert abs(run(load_case("duel", result.params), 20_000, seed=3).win.value - 0.85) < 0.03


CAREFUL_POLICY = {
    "params": {"low": 0},
    "lines": ["nova", "attack", {"do": "unarmed", "if": "target.hp <= low"}],
}


def test_policy_params_are_tuned_for_maximum_win_rate():
    scenario = load_case(
        "reserve-value", {"party.hero.policy": "careful", "policies.careful": CAREFUL_POLICY}
    )
    vary = {"policies.careful.params.low": [0, 1, 12, 20, 30]}
    result = tune(scenario, vary)
    table = sweep(scenario, vary, 30_000, seed=4).table
    assert result.params == {"policies.careful.params.low": table.loc[table["win"].idxmax()].iloc[0]}
    assert result.verdict == "best"
    assert result.change.low > 0
