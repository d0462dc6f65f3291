"""Results state only the conclusions that their battles support."""

from dataclasses import replace

import pandas as pd
import pytest
import yaml

import sim
from sim.content.bundled import list_bundled_scenarios
from sim.content.yaml_patch import build_yaml_patch
from sim.diagnostics.ineffective_overrides import compute_effective_digest
from sim.errors import InputError
from sim.rendering.summaries import summarize_result
from sim.studies.run import counter_summary
from tests.studies.helpers import get_cautions, get_exact_mean, load_case

pytestmark = pytest.mark.slow

HP_PATH = "foes.brute.hp"


def test_small_sample_does_not_report_target_reached():
    def list_verdicts(target):
        return [
            sim.tune(load_case("duel"), {HP_PATH: [14]}, target, battles=n).verdict
            for n in (5, 20, 200, 8000)
        ]

    exact_win_rate = get_exact_mean("duel", "win")
    assert list_verdicts(exact_win_rate) == ["unsure", "unsure", "unsure", "reached"]
    assert "reached" not in list_verdicts(exact_win_rate + 0.1)
    assert "too few to tell" in str(
        sim.tune(sim.load("goblin-ambush"), {"foes.goblin.hp": "4..8"}, 0.75, battles=20)
    )


def test_cell_with_empty_side_is_skipped_with_caution(tmp_path):
    vary = {"foes.goblin.count": [0, 1], "foes.serpent.count": [0, 1]}
    expected_caution = ("empty_cells", "foes.goblin.count=0, foes.serpent.count=0")
    ambush = sim.load("goblin-ambush")
    swept = [sim.sweep(ambush, vary, 5, out=tmp_path) for _ in range(2)]
    for result in (sim.tune(ambush, vary, 0.5, battles=5), *swept, sim.load_result(tmp_path)):
        assert (len(result.table), get_cautions(result)) == (3, {expected_caution})
    assert swept[1].resumed == 3
    for study in (sim.tune, sim.sweep):
        with pytest.raises(InputError, match="nobody would fight"):
            study(load_case("duel"), {"foes.brute.count": [0]}, battles=5)


def load_with_patch(name, patch):
    """Load the bundled scenario `name` with the YAML `patch` merged in as the output instructs."""
    data = yaml.safe_load(list_bundled_scenarios()[name].read_bytes())
    for key, section in yaml.safe_load(patch).items():
        data[key] = section if key in ("party", "foes", "map", "campaign") else data.get(key, {}) | section
    return sim.load(data)


def test_tune_patch_reproduces_win_rate():
    scenario = load_with_patch("goblin-ambush", "{}")
    result = sim.tune(scenario, {"foes.goblin.hp": [7, 30]}, 0.5, battles=100, policy="saver")
    assert "base: goblin" in str(result)
    assert sim.run(load_with_patch("goblin-ambush", result.paste), 100).win == result.win


@pytest.mark.parametrize(
    "overrides",
    [
        {"foes.*.hp*": 1.5, "rules.reserve_cap": 3},
        {"monsters.goblin.hp": 9, "party.zario.hp": 3},
        {"foes.serpent.attack": {"damage": 1}},
        {"party.zario.weapon": None, "foes.serpent": None},
        {"party.zario.policy": ["attack", {"do": "approach", "if": "phase > 1"}]},
    ],
)
def test_yaml_patch_is_equivalent_to_overrides(overrides):
    changed = load_with_patch("goblin-ambush", "{}").set(overrides)
    assert compute_effective_digest(
        load_with_patch("goblin-ambush", build_yaml_patch(changed))
    ) == compute_effective_digest(changed)


def test_yaml_patch_for_selected_encounter_is_nested_under_it():
    week = load_with_patch("first-week", "{}")
    name = next(iter(week.encounters))
    changed = week.encounter(name).set({"foes.*.hp": 9})
    assert compute_effective_digest(
        load_with_patch("first-week", build_yaml_patch(changed)).encounter(name)
    ) == compute_effective_digest(changed)


UNLOCK_CAMPAIGN_YAML = """
rules: {unlock_every: 1}
weapons: {sword: {damage: 1}}
mysteries: {charm: {heal: 1}, doom: {damage: 50}}
party: {hero: {hp: 5, weapon: sword, mysteries: {charm: 1}, unlocks: [doom], policy: [doom, attack]}}
encounters:
  easy: {map: HM, foes: {rat: {hp: 1}}}
  hard: {map: HM, foes: {ogre: {hp: 50, initiative: -99, attack: {damage: 9}}}}
campaign: {days: [[easy], [hard]]}
"""


def test_growth_gain_is_split_into_new_mysteries_and_new_uses():
    result = sim.campaign(sim.loads(UNLOCK_CAMPAIGN_YAML), 20)
    growth_effect = result.owed
    assert (growth_effect.win.value, growth_effect.without.value, growth_effect.gain.value) == (1, 0.5, 0.5)
    assert (growth_effect.new_mysteries.value, growth_effect.new_uses.value) == (0.5, 0)
    assert "owed to new Mysteries" in str(result)


def test_report_counts_fired_lines_over_campaigns():
    report = sim.report(
        sim.loads(UNLOCK_CAMPAIGN_YAML.replace("attack]}}", "attack, {do: unarmed, if: phase > 900}]}}")),
        10,
        quick=True,
    )
    assert "doom" in str(counter_summary.build_never_fired_table(report.run).rows)
    never_fired_html = report._render_page().partition('id="never-fired"')[2].partition("</details>")[0]
    assert "unarmed" in never_fired_html
    assert "doom" not in never_fired_html


def test_starting_ap_is_converted_to_hp_only_when_comparable():
    scenario = load_case("reserve-value")
    assert sim.reserve(scenario, [0, 12], ["saver"], 2000, full=True).starting_ap.in_hp is not None
    days = sim.reserve(scenario.as_campaign(2), [0, 12], ["saver"], 2000, full=True)
    assert days.starting_ap.hp_gain.low > 0
    assert days.starting_ap.in_hp is None
    assert "in HP" not in str(days)
    full = sim.reserve(scenario.set({"party.hero.reserve": 12}), [0, 12], ["saver"], 50, full=True)
    assert full.starting_ap is None
    assert ("reserve_starts_full", "") in get_cautions(full)
    unspent = sim.reserve(scenario, [0, 12], ["brawler"], 2000, full=True)
    assert unspent.starting_ap.in_hp is None


RANK_SCENARIO_YAML = """
map: |
  H....
  ....M
weapons: {sword: {damage: 3, range: 9}}
monsters:
  cow: {hp: 1, size: 2}
  ox: {hp: 1, size: 2}
  imp: {hp: 3, initiative: -99, attack: {damage: 1, range: 9}}
  ogre: {hp: 99, attack: {damage: 99, range: 9}}
party: {hero: {hp: 8, weapon: sword, policy: [attack]}}
foes: {imp: {}}
"""


def test_rank_sorts_bounds_to_extremes_and_reports_ties():
    result = sim.rank(sim.loads(RANK_SCENARIO_YAML), 40, worth=False)
    table = result.table
    assert list(table["bound"]) == ["fewer", "", "more", "more"]
    assert table["even"][1] > table["even"][2]
    headline = summarize_result(result).lead
    assert "The hardest foe is ogre" in headline
    assert all(phrase in headline for phrase in ("none is clearly the easiest", "of cow", "of ox"))
    assert summarize_result(replace(result, table=table.sort_values("monster"))).lead == headline


def test_tied_encounters_are_listed_together():
    encounters = {
        name: {"foes": {"x": {"hp": hp, "attack": {"damage": hp - 1}}}}
        for name, hp in (("a", 1), ("b", 1), ("c", 99))
    }
    scenario = {"party": {"h": {"hp": 9}}, "encounters": encounters, "campaign": {"days": [list(encounters)]}}
    assert "easiest: a and b." in str(sim.run(scenario, 50))


EDITS = {
    "sorted": lambda rows: rows.sort_values("phases", inplace=True),
    "indexed": lambda rows: rows.set_index("battle", inplace=True),
    "filtered": lambda rows: rows.query("outcome == 'win'", inplace=True),
    "cut": lambda rows: rows.drop(rows.index[100:], inplace=True),
    "narrowed": lambda rows: rows.drop(columns="phases", inplace=True),
    "overwritten": lambda rows: rows.replace({"outcome": {"loss": "win"}}, inplace=True),
}


@pytest.mark.filterwarnings("ignore:The inplace keyword")
@pytest.mark.parametrize("edit", EDITS)
def test_mutating_battle_rows_does_not_change_comparison(edit, tmp_path):
    before, after = sim.run(load_case("duel"), 300), load_case("duel", {HP_PATH: 15})
    expected = sim.compare(before, after)
    EDITS[edit](before.battles)
    pd.testing.assert_frame_equal(sim.compare(before, after).table, expected.table)
    from_file = sim.compare(before.save(tmp_path / "r.parquet"), after)
    assert from_file.paired == (edit == "sorted") == (("rows_edited", "") not in get_cautions(from_file))
    assert from_file.difference.win.value == pytest.approx(expected.difference.win.value)
