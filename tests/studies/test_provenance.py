"""Every view of a result or replay shows its provenance."""

import json

import pytest
from matplotlib import pyplot

import sim
from tests.studies.helpers import load_case
from tests.studies.registered_studies import OVERRIDE, assert_views_show_provenance

pytestmark = pytest.mark.slow

CHANGED = load_case("reserve-value", {"foes.brute.hp": 13})
VARY = {"party.hero.hp": [5, 9]}
SECOND_SCENARIO_STUDIES = {
    "compare": lambda: sim.compare(load_case("duel"), CHANGED, 10),
    "rank": lambda: sim.rank([load_case("duel"), CHANGED], 10, most=2, worth=False),
}


@pytest.mark.parametrize("study", SECOND_SCENARIO_STUDIES)
def test_every_view_shows_overrides_of_second_scenario(study, tmp_path):
    assert_views_show_provenance(SECOND_SCENARIO_STUDIES[study](), tmp_path)


def test_replay_and_report_show_overrides(tmp_path):
    replay, report = sim.replay(CHANGED), sim.report(CHANGED, 10, days=2, quick=True)
    for suffix in ("txt", "html", "json", "jsonl"):
        assert OVERRIDE in replay.save(tmp_path / f"r.{suffix}").read_text(encoding="utf-8")
    for view in (
        str(report),
        json.dumps(report.to_json()),
        report._render_page().partition('id="findings"')[0],
    ):
        assert OVERRIDE in view


def test_override_order_is_preserved_across_derived_scenarios():
    week = sim.load("first-week")
    encounter = next(iter(week.encounters))
    changed = (
        week.set({"rules.reserve_cap": 3}).encounter(encounter).set({"foes.*.hp+": 1}).with_policy("naive")
    )
    provenance = sim.run(changed.set({"foes.*.hp+": 1, "rules.reserve_cap": 6}), 5).provenance
    assert provenance.settings == ("foes.*.hp+=1", "foes.*.hp+=1", "rules.reserve_cap=6")
    assert provenance.encounter == encounter


def make_scenario(extra_yaml, foe="goblin"):
    return sim.loads(f"use: [starter]\nparty: {{zario: {{}}}}\nfoes: {{{foe}: {{}}}}\n{extra_yaml}")


@pytest.mark.parametrize(
    ("scenario", "altered"),
    [
        (make_scenario(""), {}),
        (make_scenario("").set({"monsters.goblin.hp": make_scenario("").get("monsters.goblin.hp")}), {}),
        (make_scenario("").set({"monsters.goblin.hp": 30}), {"monsters.goblin": ("hp",)}),
        (make_scenario("").set({"foes.goblin.attack.damage": 30}), {"foes.goblin": ("attack",)}),
        (make_scenario("monsters: {goblin: {base: goblin, hp: 30}}"), {"monsters.goblin": ("hp",)}),
        (make_scenario("monsters: {big: {base: goblin, hp: 30}}", "big"), {"monsters.big": ("hp",)}),
        (make_scenario("monsters: {big: {base: goblin, hp: 30, source: invented}}", "big"), {}),
    ],
)
def test_content_that_differs_from_source_is_marked_altered(scenario, altered):
    assert sim.run(scenario, 2).provenance.altered == altered


def test_report_does_not_attribute_altered_stats_to_source():
    page = sim.report(
        make_scenario("monsters: {big: {base: goblin, hp: 30}}", "big"), 5, days=2, quick=True
    )._render_page()
    groups = {
        section.partition('"')[0]: section.partition("</details>")[0]
        for section in page.split('class="content ')[1:]
    }
    assert [source for source, section in groups.items() if "<td>big</td>" in section] == ["altered"]


def test_comparison_plot_labels_show_scenario_and_override():
    result = sim.compare(load_case("duel"), load_case("reserve-value"), 10, vs={"foes.brute.hp": 13})
    axes = result.plot()
    names = [tick.get_text() for tick in axes.get_yticklabels()]
    assert names == ["first\nduel", f"second\nreserve-value\n{OVERRIDE}"]
    pyplot.close(axes.figure)


def test_tables_of_fewer_battles_than_requested_give_their_count():
    composed = sim.compose(load_case("duel"), 0.5, monsters=["brute"], most=1, battles=50, training=0.01)
    assert (composed.provenance.count, composed.table["trained_battles"].tolist()) == (50, [5])
    grown = sim.campaign(load_case("growth"), 20)
    assert set(grown.next_uses["count"]) == set(grown.worths["count"])
