"""Findings that once contradicted or omitted what their tables show."""

import re
from dataclasses import replace

import pytest

import sim
from sim.i18n import use_language
from sim.rendering.summaries import summarize_result
from sim.statistics.confidence_intervals import Estimate
from sim.studies.campaign.plots import build_plots
from sim.studies.campaign.rows import AllocationRow, CappedWinRateRow, SaturationRow
from sim.studies.report.page.study_summaries import build_study_summaries
from sim.studies.reserve.rows import AffordabilityRow
from tests.studies.helpers import get_cautions, load_case
from tests.studies.test_findings_contract import BATTLE, build_scenario, check_result
from tests.studies.test_growth_known_results import OGRE_CAMPAIGN

pytestmark = pytest.mark.slow

WEAPONS = {"party.mira.weapon": ["sword", "maul"]}


def get_sentences(result):
    summary = summarize_result(result)
    return " ".join([summary.lead, *summary.points])


def list_edits(result):
    return list(result.edits.itertuples(index=False, name=None))


def build_milestone_campaign(days, reward):
    shared = {key: value for key, value in BATTLE.items() if key not in ("map", "foes")}
    return sim.load(
        shared
        | {
            "encounters": {"lair": {"map": BATTLE["map"], "foes": {"brute": {}}}},
            "milestones": {"gift": {"aliases": ["Дар"], "party": {"mira": reward}}},
            "campaign": {"days": days},
        }
    )


@pytest.fixture(scope="module")
def growth_result():
    return sim.campaign(OGRE_CAMPAIGN, 60)


def test_builds_are_ranked_on_all_their_battles():
    vary = {"weapon": "sword,bow,staff,reaper"}
    result = sim.builds("goblin-ambush", "farmael", 200, vary=vary, training=0, seed=2)
    assert list(result.ends["weapon"]) == list(result.table["weapon"])
    assert result.ends["overall"].is_monotonic_decreasing
    assert "reaper" in summarize_result(result).lead.partition("worst")[0]
    check_result(result)


def test_equal_builds_are_called_tied():
    scenario = build_scenario("balanced").set({"weapons.maul.damage": 1}, allow_unused=True)
    result = sim.builds(scenario, "mira", 40, vary={"weapon": "sword,mace,maul"}, training=0)
    best_text, _, worst_text = summarize_result(result).lead.partition("The worst is")
    assert all(text in best_text for text in ("tied for best", "sword", "mace"))
    assert worst_text.startswith(" maul")


@pytest.mark.parametrize(
    "run_study",
    [
        lambda scenario: sim.builds(scenario, "mira", 4, vary={"weapon": "sword,maul"}, training=0),
        lambda scenario: sim.sweep(scenario, WEAPONS, 4),
        lambda scenario: sim.tune(scenario, WEAPONS, battles=4),
        lambda scenario: sim.compare(scenario, battles=4, vs={"party.mira.weapon": "maul"}),
        lambda scenario: sim.audit(scenario, scenario.set({"party.mira.weapon": "maul"}), 4),
    ],
    ids=["builds", "sweep", "tune", "compare", "audit"],
)
@pytest.mark.parametrize(
    ("days", "kind"),
    [([["gift", "lair"]], "replaced_at_start"), ([["lair", "gift", "lair"]], "replaced_later")],
)
def test_milestone_that_replaces_varied_weapon_is_named(run_study, days, kind, tmp_path):
    result = run_study(build_milestone_campaign(days, {"weapon": "mace"}))
    assert (kind, "party.mira.weapon (gift)") in get_cautions(result)
    with use_language("ru"):
        assert "party.mira.weapon (Дар)" in str(sim.load_result(result.save(tmp_path / "result.json")))
    if (result.study, kind) == ("builds", "replaced_at_start"):
        assert summarize_result(result).lead.startswith("A Milestone replaces what is varied")


def test_milestone_is_named_only_if_it_removes_a_difference():
    scenario = build_milestone_campaign([["gift", "lair"]], {"techniques": ["nova"]})
    assert sim.sweep(scenario, WEAPONS, 4).provenance.replacements == ()
    result = sim.compare(scenario, battles=4, vs={"party.mira.techniques": []})
    assert ("replaced_at_start", "party.mira.techniques (gift)") in get_cautions(result)


def test_sensitivity_tries_weapon_from_milestone():
    scenario = build_milestone_campaign([["gift", "lair"]], {"weapon": "mace"})
    assert "weapons.mace.bonus.damage" in set(sim.sensitivity(scenario, 4, rulings=False).table["path"])


def test_slightly_harmful_initiative_is_flagged():
    # Whoever moves first closes the distance, and is struck first.
    overrides = {"map": "H.....M", "foes.brute.speed": 3, "foes.brute.hp": 42, "party.hero.hp": 30}
    result = sim.feel(load_case("duel", overrides | {"party.hero.policy": ["attack", "approach"]}), 1000)
    assert -0.25 < result.table["initiative"].item() < 0
    assert "initiative" in set(result.flags["kind"])
    assert "less often when it has the initiative" in get_sentences(result)


def test_growth_headline_and_overview_show_how_uses_grow():
    result = sim.campaign(load_case("night"), 20)
    first, last = result.heroes.query("hero == 'mage'")["allowance"]
    assert first < last
    lead = summarize_result(result).lead
    quoted = re.search(r"day 1 to the end of day 2, daily Mystery uses go from (\S+) .*? to (\S+) ", lead)
    assert list(map(float, quoted.groups())) == pytest.approx([first, last], abs=0.051)
    assert build_plots(result).overview[0] == "growth"


def test_battles_won_has_one_stated_definition(growth_result):
    # Without growth the hero wins both rat fights and one ogre fight of the five.
    assert growth_result.owed.without.value == growth_result.at_cap["start"].iloc[0] == 3 / 5
    assert "counts every battle of the campaign, with the party playing on" in get_sentences(growth_result)


def test_allocation_that_may_be_chance_is_not_called_no_better(growth_result):
    gain = Estimate(0.064, 0.012, 0.116)
    rows = [
        AllocationRow(hero=hero, growth="spread", first="", order="", count=60, gain=gain, wins_gain=gain)
        for hero in ("hero", "other", "third")
    ]
    result = replace(growth_result, placing=AllocationRow.to_table(rows))
    assert "did better than the one written, but among so many that may be chance" in get_sentences(result)
    assert "growth.placing.chance" in check_result(result)


@pytest.mark.parametrize(
    ("capped", "expected"),
    [
        (Estimate(0.993, 0.934, 1), "That makes the fights trivial"),
        (Estimate(0.94, 0.9, 0.97), "nearly trivial"),
        (Estimate(0.8, 0.7, 0.9), "does not make the fights trivial"),
        (Estimate(1, 0.7, 1), "too few to tell"),
    ],
)
def test_cap_finding_is_plain_and_names_its_column(growth_result, capped, expected):
    start = Estimate(0.5, 0.4, 0.6)
    rows = [
        CappedWinRateRow(encounter=name, count=60, start=start, capped=start, all_open=capped)
        for name in ("", "rat", "ogre")
    ]
    result = replace(growth_result, at_cap=CappedWinRateRow.to_table(rows))
    assert expected in get_sentences(result)
    assert "those that open later included" in get_sentences(result)
    check_result(result)


def test_uses_idle_for_one_hero_are_not_denied(growth_result):
    rows = [
        replace(row, day=Estimate(*[1.0 if row.hero else float("nan")] * 3))
        for row in SaturationRow.from_table(growth_result.idle_from)
    ]
    text = get_sentences(replace(growth_result, idle_from=SaturationRow.to_table(rows)))
    assert "New uses lie idle only for hero from day 1" in text
    assert "do not" not in text


def test_technique_with_positive_least_cap_is_not_said_to_need_no_reserve():
    result = sim.reserve(load_case("reserve-value"), [0, 12], ["saver"], 20)
    rows = [replace(row, payable="anyway") for row in AffordabilityRow.from_table(result.payable)]
    result = replace(result, payable=AffordabilityRow.to_table(rows))
    assert "need no reserve" not in get_sentences(result)
    assert "reserve.payable.sometimes" in check_result(result)


def test_report_names_partly_invented_mysteries():
    cautions = build_study_summaries(sim.report("goblin-ambush", 2, days=1, quick=True))["campaign"].cautions
    assert any("only in part" in caution and "theft" in caution for caution in cautions)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"foes.goblin.count": 6}, "With foes.goblin.count=6 (was 5) the"),
        ({"foes.goblin.count+": 1, "rules.reserve_cap": 3}, "count+=1 (was 5), rules.reserve_cap=3 (was 12)"),
    ],
)
def test_compare_gives_old_and_new_value(changes, expected):
    result = sim.compare("goblin-ambush", battles=4, vs=changes)
    assert expected in summarize_result(result).lead
    assert list_edits(result)[0] == ("foes.goblin.count", "5", "6")


def test_audit_lists_each_edit_once(tmp_path):
    old = build_scenario("campaign")
    saved_path = sim.audit(old, battles=4).save(tmp_path / "audit.json")
    changes = {
        "monsters.brute.attack.damage": "d8",
        "monsters.rat.note": "not an edit",
        "weapons.sword.damage": "d4 + 1",
        "party.olaf.weapon": "maul",
        "encounters.nest.foes.brute": {},
        "encounters.lair.target": "0.1..0.2",
        "rules.reserve_cap": 3,
    }
    result = sim.audit(old.set(changes), saved_path, 4)
    assert sorted(list_edits(result)) == [
        ("encounters.lair.target", "[0.7, 0.9]", "[0.1, 0.2]"),
        ("encounters.nest.foes.brute", "", '{"base": "brute"}'),
        ("monsters.brute.attack.damage", "d6", "d8"),
        ("party.olaf.weapon", "sword", "maul"),
        ("rules.reserve_cap", "12", "3"),
    ]
    assert "monsters.brute.attack.damage" in str(result)
    assert sim.audit(old, saved_path, 4).edits is None


def test_sweep_names_values_that_meet_target():
    result = sim.sweep(load_case("duel"), {"foes.brute.hp": [2, 14, 40]}, 20_000, target=0.51)
    assert "The target of 51% is met, to within 2.5 points, with foes.brute.hp=14." in get_sentences(result)
    assert "more often than the target with foes.brute.hp=2." in get_sentences(result)
    assert "less often than the target with foes.brute.hp=40." in get_sentences(result)


def test_truncated_sweep_table_keeps_quoted_cells():
    check_result(sim.sweep(load_case("duel"), {"party.hero.hp": [*range(100, 170), 1]}, 4, target=0.5))


@pytest.mark.parametrize(
    "run_study",
    [
        lambda path: sim.sweep("goblin-ambush", {path: ["sword", "bow"]}, 2),
        lambda path: sim.compare("goblin-ambush", battles=2, vs={path: "bow"}),
    ],
    ids=["sweep", "compare"],
)
def test_russian_caution_names_content_of_other_variants(run_study):
    result = run_study("party.farmael.weapon")
    assert "sniper" in {entry.ability for entry in result.unused}
    with use_language("ru"):
        assert "sniper" not in " ".join(summarize_result(result).cautions)
