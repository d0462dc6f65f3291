"""The report's metrics match the individual studies, and its page is self-contained."""

import json

import pytest

from sim import campaign, reserve, run
from sim.content import load
from sim.content.models.rules import Rules
from sim.errors import InputError
from sim.i18n import load_catalog, use_language
from sim.rendering.summaries import summarize_result
from sim.studies.report.page import ReportView
from sim.studies.report.study import report
from tests.html.scenarios import CASES_DIRECTORY, MARKUP_NAMES, MARKUP_SCENARIO, SKIRMISH

pytestmark = pytest.mark.slow

MODIFIED_SCENARIO = SKIRMISH.set({"rules.reserve_cap": 9})


@pytest.fixture(scope="module")
def report_result():
    return report(MODIFIED_SCENARIO, 300, days=4, seed=5, quick=True)


@pytest.fixture(scope="module")
def report_html(report_result, tmp_path_factory):
    return report_result.save(tmp_path_factory.mktemp("report") / "skirmish.html").read_text(encoding="utf-8")


def test_report_metrics_match_individual_studies(report_result, tmp_path):
    saved = json.loads(report_result.save(tmp_path / "report.json").read_text(encoding="utf-8"))
    assert saved["run"] | {"fights": None} == run(MODIFIED_SCENARIO, 300, seed=5).to_json()
    assert (
        saved["reserve"] == reserve(MODIFIED_SCENARIO, battles=300, seed=5, full=False, quick=True).to_json()
    )
    ignored_fields = {"next_uses": None}
    assert (
        saved["campaign"] | ignored_fields
        == campaign(MODIFIED_SCENARIO, 300, days=4, seed=5).to_json() | ignored_fields
    )
    rows = run(MODIFIED_SCENARIO, 300, seed=5).battles
    assert [
        rows["outcome"][saved["examples"][f"typical-{outcome}"]["battle"]] for outcome in ("win", "loss")
    ] == [
        "win",
        "loss",
    ]


def test_terminal_sections_start_with_study_headlines(report_result):
    lines = str(report_result).splitlines()
    headlines = [lines[index + 1] for index, line in enumerate(lines) if line[:3] in ("1. ", "2. ", "3. ")]
    assert [headline.partition(" To show")[0] for headline in headlines] == [
        summarize_result(result).lead for result in report_result.answers.values()
    ]
    assert all(policy in headlines[1] for policy in ("balanced", "saver", "brawler"))
    assert "once a day for 4 days" in headlines[2]


def test_page_sections_are_ordered_and_populated(open_html, report_result, report_html):
    browser_page = open_html(report_html)
    sections = browser_page.locator("section").evaluate_all("all => all.map(section => section.id)")
    assert (
        " ".join(sections) == "findings advice run reserve campaign creatures examples assumptions provenance"
    )
    assert browser_page.locator(".finding").first.text_content() == summarize_result(report_result.run).lead
    assert (
        browser_page.locator("img").evaluate_all("all => all.map(plot => plot.naturalWidth > 0)")
        == [True] * 7
    )
    assert "phase > 99" in browser_page.locator("#never-fired").text_content()
    assert report_result.scenario.digest in browser_page.locator("#provenance").text_content()


def test_rulings_and_content_show_their_source(open_html, report_html):
    browser_page = open_html(report_html)

    def get_basis(key):
        return browser_page.locator("#assumptions tr", has_text=key).locator(".basis").text_content()

    assert get_basis("reserve_cap") == "set by this scenario; the default is 12"
    assert get_basis("unarmed_ap") == "published for Monsterslayer"
    assert "Twisted Terra" in get_basis("diagonals")
    assert "own choice" in get_basis("target_ties")
    assert browser_page.locator(".invented td").all_text_contents() == ["adder", "Made up for these tests."]
    assert browser_page.locator(".content.twisted-terra td").first.text_content() == "ogre"
    assert "knight" in browser_page.locator(".unsourced").text_content()


def test_altered_and_invented_content_is_labeled(open_html):
    scenario = SKIRMISH.set({"foes.ogre.hp": 9, "foes.adder.count": 2, "techniques.nova.source": "invented"})
    browser_page = open_html(ReportView().render_page(report(scenario, 20, days=2, quick=True)))
    assert browser_page.locator(".altered td").all_text_contents() == ["ogre", "Differs from ogre in: hp."]
    assert "invented, not the author's: nova." in browser_page.locator("#findings li").nth(1).text_content()


def test_every_ruling_has_message():
    assert {f"rulings.name.{key}" for key in Rules.model_fields} <= load_catalog("rulings", "en").keys()


def test_embedded_viewers_step_independently(open_html, report_html):
    browser_page = open_html(report_html, width=360)
    browser_page.locator("[data-go=next]").nth(1).click()
    browser_page.keyboard.press("ArrowRight")
    assert browser_page.locator("input[type=range]").evaluate_all("all => all.map(s => s.value)") == [
        "0",
        "2",
        "0",
    ]
    assert browser_page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_campaign_is_reported_in_russian(open_html):
    with use_language("ru"):
        browser_page = open_html(
            ReportView().render_page(report(CASES_DIRECTORY / "growth.yaml", 30, quick=True))
        )
    assert browser_page.locator("h2").first.text_content() == "Выводы"
    assert "кампания" in browser_page.locator(".viewer .title").first.text_content()


def test_stalemate_report_states_that_it_has_no_examples(open_html):
    stalemate = load(CASES_DIRECTORY / "duel.yaml").set({"map": "H#M", "rules.max_phases": 2})
    browser_page = open_html(ReportView().render_page(report(stalemate, 20, days=2, quick=True)))
    assert browser_page.locator(".viewer").count() == 0
    assert "There was no win to show." in browser_page.locator("#examples").text_content()


def test_markup_in_names_is_escaped(open_html):
    browser_page = open_html(ReportView().render_page(report(MARKUP_SCENARIO, 50, days=2, quick=True)))
    assert browser_page.locator("h1").text_content().startswith(MARKUP_SCENARIO.name)
    for section in ("#creatures", "#assumptions"):
        assert set(MARKUP_NAMES) <= set(browser_page.locator(f"{section} td").all_text_contents())
    assert "<i>note</i>" in browser_page.locator("#assumptions").text_content()


def test_unknown_suffix_is_rejected(report_result, tmp_path):
    with pytest.raises(InputError, match="End the file name in"):
        report_result.save(tmp_path / "report.pdf")
