"""`audit` detects an encounter that an edit moved out of its target range, with few false positives."""

import json

import numpy as np
import pytest
from scipy.stats import binom

import sim
from sim.rendering.summaries import summarize_result
from sim.statistics import multiple_comparisons
from sim.statistics.clustered_proportions import ClusteredProportions, compute_cross_products
from tests.studies.helpers import get_cautions, get_exact_mean, load_case

DUEL_WIN = get_exact_mean("duel", "win")
TIE_OVERRIDE = {"rules.monster_ties": "before"}
BESTIARY = sim.loads("""
name: bestiary
weapons: {sword: {damage: d4+1}}
monsters:
  rat: {hp: 8, speed: 2, attack: {damage: d4}}
  brute: {hp: 14, speed: 2, attack: {damage: d4}}
  ogre: {hp: 12, speed: 2, attack: {damage: d4}, actions: {stamp: {roll: 1-5, damage: 1, range: 9-9}}}
party: {hero: {hp: 10, weapon: sword, policy: [attack]}}
encounters:
  cellar: {map: HM, foes: {rat: {}}, target: 0.85..1}
  bridge: {map: HM, foes: {brute: {}}, target: 0.4..0.65}
  cave: {map: HM, foes: {ogre: {}}}
campaign: {days: [[cellar], [bridge], [cave]]}
""")
EDITED = BESTIARY.set({"monsters.rat.hp": 13})


def get_column_by_encounter(result, column):
    return dict(zip(result.table["encounter"], result.table[column], strict=True))


def get_headline(result):
    return summarize_result(result).lead


def test_encounters_within_target_pass_at_first_checkpoint():
    result = sim.audit(BESTIARY)
    assert get_column_by_encounter(result, "verdict") == {
        "cellar": "within",
        "bridge": "within",
        "cave": "no_target",
    }
    assert (result.outside, set(result.table["battles"])) == ([], {1000})
    assert get_headline(result).startswith("All 2 fights with a target are within it.")


def test_only_edited_encounter_is_reported_outside_target():
    result = sim.audit(EDITED, BESTIARY)
    assert result.outside == result.moved == ["cellar"]
    assert get_column_by_encounter(result, "verdict")["cellar"] == "too_hard"
    assert get_column_by_encounter(result, "moved") == {"cellar": "harder", "bridge": "same", "cave": "same"}
    assert get_headline(result).startswith("1 of 2 fights with a target is outside it: cellar is too hard")
    reverted = sim.audit(BESTIARY.set({"encounters.cellar.target": "0.5..0.7"}), EDITED)
    assert (
        get_column_by_encounter(reverted, "verdict")["cellar"],
        get_column_by_encounter(reverted, "moved")["cellar"],
    ) == ("too_easy", "easier")
    assert "hidden_setting" not in dict(get_cautions(reverted))


def test_encounter_near_bound_gets_more_battles_and_on_bound_is_unclear():
    near_bound = sim.audit(load_case("duel", {"target": [DUEL_WIN + 0.025, 1]}))
    assert near_bound.outside == ["duel"]
    assert 1000 < near_bound.provenance.count <= 16_000
    on_bound = sim.audit(load_case("duel", {"target": [DUEL_WIN, 1]}), battles=3000)
    assert (on_bound.outside, get_column_by_encounter(on_bound, "verdict"), on_bound.provenance.count) == (
        [],
        {"duel": "unclear"},
        3000,
    )
    assert get_headline(on_bound).startswith("Too near an edge of the target to tell in 3,000 battles")


def test_change_covers_exact_value_and_matches_compare():
    [row] = sim.audit(load_case("duel", TIE_OVERRIDE), load_case("duel")).table.to_dict("records")
    assert sim.Estimate.at(row, "change").covers(get_exact_mean("duel", "win", TIE_OVERRIDE) - DUEL_WIN)
    compared = sim.compare(load_case("duel"), vs=TIE_OVERRIDE, battles=row["battles"])
    assert row["change"] == pytest.approx(compared.difference.win.value)
    assert row["moved"] == "harder"


@pytest.mark.slow
def test_edit_that_only_changes_random_streams_reports_no_change():
    renamed = {"foes.twin": {"hp": 14, "speed": 2, "attack": {"damage": "d4"}}, "foes.brute": None}
    results = [sim.audit(load_case("duel", renamed), load_case("duel"), seed=seed) for seed in range(5)]
    assert [result.moved for result in results] == [[]] * 5
    assert get_headline(results[0]).endswith("no fight's win rate has moved by more than 3 points.")


def test_edit_to_unused_action_is_reported_as_untried():
    result = sim.audit(BESTIARY.set({"monsters.ogre.actions.stamp.damage": 50}), BESTIARY)
    assert get_column_by_encounter(result, "moved")["cave"] == "untried"
    assert "nobody used stamp" in summarize_result(result).points[0]


@pytest.mark.parametrize("rate", [0.5, 0.9, 0.995])
def test_error_rate_over_all_checkpoints_is_at_most_five_percent(rate):
    """The sum of the checkpoints' exact miss probabilities bounds the probability of any miss."""
    checkpoints = multiple_comparisons.list_checkpoints(4000)
    error_rate = 0
    for battles in checkpoints:
        likely_wins = range(*map(int, binom.ppf([1e-9, 1 - 1e-9], battles, rate) + np.array([0, 1])))
        missed = [
            wins
            for wins in likely_wins
            if not multiple_comparisons.compute_clopper_pearson_interval(
                wins, battles, len(checkpoints)
            ).covers(rate)
        ]
        error_rate += binom.pmf(missed, battles, rate).sum()
    assert 0.02 < error_rate <= 0.05


@pytest.mark.slow
def test_clustered_intervals_have_nominal_coverage():
    rng = np.random.default_rng(1)
    win_probabilities = rng.uniform(0.3, 0.9, (300, 2000))  # 300 campaigns in each of 2,000 studies
    fought = rng.integers(0, 6, (2, *win_probabilities.shape))
    won = rng.binomial(fought, [win_probabilities, win_probabilities - 0.1])
    studies = [
        ClusteredProportions(study) for study in compute_cross_products(won[0], fought[0], won[1], fought[1])
    ]
    assert 0.935 < np.mean([study.estimate_proportion(0).covers(0.6) for study in studies]) < 0.965
    assert 0.935 < np.mean([study.estimate_difference().covers(-0.1) for study in studies]) < 0.965


@pytest.mark.slow
@pytest.mark.parametrize("name", ["old.json", "old.parquet"])
def test_saved_audit_is_equivalent_baseline_to_its_scenario(tmp_path, name):
    saved = sim.audit(BESTIARY, battles=10, seed=4).save(tmp_path / name)
    assert sim.audit(EDITED, saved).table.equals(sim.audit(EDITED, BESTIARY, seed=4).table)
    assert get_column_by_encounter(sim.audit(EDITED, saved, encounter="cellar"), "moved") == {
        "cellar": "harder"
    }


def test_saved_single_encounter_audit_is_matched_by_name(tmp_path):
    saved = sim.audit(BESTIARY, battles=10, encounter="cellar").save(tmp_path / "old.json")
    assert get_column_by_encounter(sim.audit(EDITED, saved), "moved") == {
        "cellar": "harder",
        "bridge": "new",
        "cave": "new",
    }


def test_added_and_removed_encounters_and_changed_policies_are_reported():
    overrides = {"encounters.cave": None, "encounters.pit": {"foes": {"rat": {}}}, "campaign.days": [["pit"]]}
    result = sim.audit(BESTIARY.set(overrides).with_policy("naive"), BESTIARY, 50)
    assert {"Not in the old version: pit.", "Only in the old version: cave."} <= set(
        summarize_result(result).points
    )
    assert ("other_players", "hero") in get_cautions(result)


def test_as_met_evaluates_encounters_in_campaign_order():
    one_day = BESTIARY.set({"campaign.days": [["cellar", "bridge"]], "encounters.cave.target": "0..1"})
    result = sim.audit(one_day, battles=1000, as_met=True)
    assert get_column_by_encounter(result, "verdict") == {
        "cellar": "within",
        "bridge": "too_hard",
        "cave": "unclear",
    }
    assert "No campaign reached cave" in get_headline(result)
    campaign_encounters = sim.campaign(one_day, 1000, full=False).encounters
    assert list(result.table["battles"][:2]) == list(campaign_encounters["fought"])
    assert list(result.table["win"][:2]) == pytest.approx(list(campaign_encounters["win"]))


def test_invalid_audit_baseline_raises(tmp_path):
    printed, edited = tmp_path / "printed.json", sim.audit(BESTIARY, battles=5).save(tmp_path / "edited.json")
    printed.write_text(json.dumps(sim.load_result(edited).to_json()))
    edited.write_text(edited.read_text(encoding="utf-8").replace('"d4+1"', '"d6"'), encoding="utf-8")
    for baseline, message in [
        (printed, "Save the audit with -o"),
        (edited, "or the file was edited"),
        (sim.run(load_case("duel"), 5), "a scenario or an earlier audit"),
        (load_case("duel"), "no fight in common"),
    ]:
        with pytest.raises(sim.InputError, match=message):
            sim.audit(BESTIARY, baseline)
    with pytest.raises(sim.InputError, match="single battle"):
        sim.audit(load_case("duel"), as_met=True)


@pytest.mark.slow
def test_compare_reports_encounter_change_masked_by_campaign_win_rate():
    unwinnable = BESTIARY.set({"monsters.ogre.hp": 99})
    result = sim.compare(unwinnable, vs={"monsters.rat.hp": 13}, battles=1000)
    assert result.verdict.bound < 0.01
    assert "Yet among the fights, cellar is harder by" in get_headline(result)
    rows = result.encounters.set_index("encounter")
    assert list(rows["moved"] != "")[::2] == [True, False]
    fresh = sim.compare(unwinnable, vs={"monsters.rat.hp": 13}, battles=1000, encounter="cellar")
    assert sim.Estimate.at(rows.loc["cellar"], "fresh_difference") == fresh.difference.win


@pytest.mark.slow
def test_compare_counts_every_occurrence_of_repeated_encounter():
    [row] = sim.compare(load_case("night"), vs={"party.mage.hp": 7}, battles=300).encounters.to_dict(
        "records"
    )
    for side, scenario in (
        ("first", load_case("night")),
        ("second", load_case("night", {"party.mage.hp": 7})),
    ):
        assert [row[f"met_{side}"]] == pytest.approx(
            list(sim.campaign(scenario, 300, full=False).encounters["win"])
        )
