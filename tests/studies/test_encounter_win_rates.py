"""Win rates per encounter: within a campaign, with trained heroes, and with a full reserve."""

import pytest

import sim
from sim.experiments.encounter_win_rates import read_win_rates
from sim.rendering.summaries import summarize_result
from tests.studies.helpers import load_case
from tests.studies.test_growth_known_results import OGRE_CAMPAIGN

pytestmark = pytest.mark.slow

DUEL = load_case("reserve-value")


def test_run_headline_uses_win_rate_within_campaign():
    result = sim.run(OGRE_CAMPAIGN, 50)
    assert result.encounters["ogre"].win.value == 1
    assert read_win_rates(result.fights, "own")["ogre"].value == pytest.approx(2 / 3)
    assert "wins least often in ogre: 66.7%" in summarize_result(result).lead
    assert sim.run(OGRE_CAMPAIGN, 50, as_met=False).fights is None


def test_report_gives_scripted_trained_and_full_reserve_win_rates():
    report = sim.report(DUEL, 1000, days=1, training=0.3)
    direct = {
        "own": DUEL,
        "trained": DUEL.with_policy("trained").set({"policies.trained.training": 0.3}),
        "full_reserve": DUEL.set({"party.hero.reserve": 12}),
    }
    wins = {mode: sim.run(scenario, 1000).win.value for mode, scenario in direct.items()}
    assert report.run.fights.set_index("how")["win"].to_dict() == wins
    summary = summarize_result(report.run)
    assert f"{wins['own']:.1%}" in summary.lead.partition("by its scripts")[0]
    assert f"{wins['trained']:.1%}" in summary.lead.partition("by its scripts")[2]
    assert f"With a full reserve of 12 AP its scripts win {wins['full_reserve']:.1%}" in summary.points[-1]
    assert len(report.run.provenance.trainings) == 2


def test_report_trains_party_without_reserve():
    report = sim.report(load_case("duel"), 20, days=1, training=0.02)
    assert (len(report.run.provenance.trainings), report.reserve.trained) == (1, None)


def test_quick_report_skips_training():
    report = sim.report(DUEL, 20, days=1, quick=True, policy="trained")
    assert [result.provenance.trainings for result in report.answers.values()] == [()] * 3
    with pytest.raises(sim.InputError, match="does no training"):
        sim.report(DUEL, quick=True, training=1)


@pytest.mark.parametrize(
    ("overrides", "expected_text"),
    [
        ({}, "never expires"),
        ({"rules.reserve_lasts": "day"}, "lasts all day"),
        ({"rules.reserve_lasts": "battle"}, None),
        ({"party.hero.reserve": 3}, None),
        ({"rules.reserve_cap": 0}, None),
    ],
)
def test_empty_reserve_is_mentioned_only_if_reserve_carries_over(overrides, expected_text):
    points = summarize_result(sim.run(DUEL.set(overrides), 20)).points
    assert [expected_text in point for point in points] == ([True] if expected_text else [])


def test_interval_of_clustered_encounter_covers_true_win_rate():
    """Seeds that hold few lucky campaigns miss the true 78% unless each campaign counts as one cluster."""
    scenario = load_case("late-fight")
    results = (sim.run(scenario, 400, seed=seed, keep_battles=False) for seed in range(30))
    assert sum(read_win_rates(result.fights, "own")["road"].covers(0.78) for result in results) >= 26


def test_run_and_campaign_give_the_same_encounter_interval():
    scenario = load_case("late-fight")
    row = sim.campaign(scenario, 200, full=False).encounters.set_index("encounter").loc["road"]
    assert read_win_rates(sim.run(scenario, 200).fights, "own")["road"] == sim.Estimate.at(row, "win")


def test_requested_count_applies_to_campaigns_too():
    assert set(sim.run(OGRE_CAMPAIGN, 2_400, keep_battles=False).fights["count"]) == {2_400}
