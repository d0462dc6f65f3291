"""`review` finds an injected mistake, locates it, and reports calibrated win probabilities."""

import json
import math
import shlex
from functools import cache

import pytest

import sim
from sim.cli.app import run_command_line
from sim.errors import InputError
from tests.scenario_builder import build_scenario
from tests.studies.helpers import CASES_DIRECTORY, get_cautions

pytestmark = pytest.mark.slow

# The second line wastes the CA on an unarmed attack once the foe has low HP.
FLAWED_POLICY = ["nova", {"do": "unarmed", "pay": "ca", "if": "target.hp <= 12 and target.hp > 8"}, "attack"]
SCENARIO_PATH = str(CASES_DIRECTORY / "reserve-value.yaml")


@cache
def review_flawed_policy():
    return sim.review(
        sim.load(SCENARIO_PATH).set({"party.hero.policy": FLAWED_POLICY}),
        4000,
        training=3,
        name=SCENARIO_PATH,
        seed=5,
    )


def test_flawed_line_has_highest_regret_and_removing_it_helps():
    result = review_flawed_policy()
    worst = result.table.iloc[0]
    assert (worst["line"], worst["instead_ability"]) == (2, "sword")
    flawed, fixed = (
        sim.load(SCENARIO_PATH).set({"party.hero.policy": lines})
        for lines in (FLAWED_POLICY, ["nova", "attack"])
    )
    win_rate_delta = sim.compare(flawed, fixed, 20_000).difference.win.value
    assert worst["given_away"] / 2 < win_rate_delta < worst["given_away_high"]
    assert result.table["given_away"].sum() == pytest.approx(result.gap.value)
    assert "hero, line 2" in str(result)


def test_win_rate_gap_is_estimated_from_paired_battles():
    result = review_flawed_policy()
    assert result.gap.value == pytest.approx(result.trained_win.value - result.script_win.value)
    assert result.gap.error < 0.8 * math.hypot(result.trained_win.error, result.script_win.error)


def test_too_few_battles_give_caution_instead_of_optimal_verdict():
    result = sim.review(
        sim.load(SCENARIO_PATH).set({"party.hero.policy": FLAWED_POLICY}), 1, training=0.3, seed=2
    )
    assert result.gap.value <= 0
    assert get_cautions(result) == {("gap_unseen", "")}
    assert "no better play" not in str(result)


@pytest.mark.parametrize("name", ["table", "moments", "calibration"])
def test_an_empty_table_has_its_columns(name):
    result = sim.review(
        sim.load(SCENARIO_PATH).set({"party.hero.policy": FLAWED_POLICY}), 1, training=0.3, seed=2
    )
    empty, full = getattr(result, name), getattr(review_flawed_policy(), name)
    assert empty.empty and not full.empty
    assert list(empty.columns) == list(full.columns.drop("degrees_of_freedom", errors="ignore"))


def test_mistakes_unconfirmed_on_fresh_dice_are_omitted():
    flawed = sim.load(SCENARIO_PATH).set({"party.hero.policy": FLAWED_POLICY})
    moment_tables = [sim.review(flawed, 30, training=0.3, seed=seed).moments for seed in (1, 2, 3)]
    assert any(0 < len(moments) < 3 for moments in moment_tables)
    assert all((moments["after_trained"] > moments["after_script_high"]).all() for moments in moment_tables)


def test_worst_decisions_have_significant_regret_and_working_replay_commands(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    moments = review_flawed_policy().moments.to_dict("records")
    assert len(moments) == 3
    for moment in moments:
        assert moment["after_script_high"] < moment["after_trained_low"]
        assert run_command_line([*shlex.split(moment["command"])[1:], "--json"]) == 0
        events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert "Mistake by hero" in (tmp_path / "reserve-value-replay.html").read_text(encoding="utf-8")
        assert events[0]["review"]["mistakes"]
        acts = [
            (event["phase"], event["line"], event["ability"]) for event in events if event["event"] == "act"
        ]
        if moment["line"]:
            assert (moment["phase"], moment["line"], moment["did_ability"]) in acts
        else:
            assert moment["phase"] in [event["phase"] for event in events if event["event"] == "bank"]


def test_win_probabilities_are_calibrated():
    bands = review_flawed_policy().calibration.query("positions >= 100")
    assert len(bands) >= 4
    for band in bands.to_dict("records"):
        assert abs(band["said"] - band["won"]) < 0.01 + 0.8 * (band["won_high"] - band["won_low"])


def test_campaign_review_gives_campaign_replay_commands():
    result = sim.review("first-adventure", 200, training=2, policy="naive")
    assert result.trained_win.low > result.script_win.high
    assert "--policy naive --campaign" in result.moments["command"].iloc[0]


def test_optimal_script_has_no_mistakes():
    result = sim.review(
        build_scenario("Ax", A="weapon: club, policy: [attack]", x="hp: 2"), 20, training=0.01
    )
    assert ("nothing_better", "") in get_cautions(result)
    assert result.table.empty
    assert "no better play" in str(result)


@pytest.mark.parametrize("policy", ["trained", "lookahead"])
def test_review_rejects_non_script_policy(policy):
    with pytest.raises(InputError, match="evaluates scripts"):
        sim.review(SCENARIO_PATH, policy=policy)
