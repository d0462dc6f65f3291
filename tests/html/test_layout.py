"""Every page fits a phone screen and an A4 printout, in both languages and with long names."""

import re
from dataclasses import replace
from functools import cache

import pytest

import sim
from sim.i18n import LANGUAGES, use_language
from sim.rendering import plots
from tests.rendering.sample_results import (
    DUEL_PATH,
    LONG_NAMES,
    STUDY_RUNNERS,
    get_study_result,
    make_campaign_scenario,
)

pytestmark = pytest.mark.slow

PHONE_WIDTH = 390
A4_WIDTH = 688  # pixels, excluding margins
# Lists elements that overflow the window or clip their content. The viewer's map scrolls by design.
FIND_OVERFLOW_JS = """() =>
    [...document.querySelectorAll("html, .scroll, table, td, th, pre, p, li, img, h1")]
    .filter(one => !one.closest(".viewer") && one.checkVisibility())
    .filter(one => one.getBoundingClientRect().right > innerWidth || one.scrollWidth > one.clientWidth + 1)
    .map(one => `${one.tagName}: ${one.textContent.slice(0, 60)}`)"""


@cache
def get_report():
    return sim.report(
        make_campaign_scenario(*LONG_NAMES) | {"note": "https://example.org/" + "a1" * 80}, 30, quick=True
    )


@cache
def get_wide_plot(draw=plots.render_page_images):
    return replace(draw(get_study_result("sweep", *LONG_NAMES))[0], inches=7)


@pytest.fixture(autouse=True)
def stub_plots(monkeypatch):
    """Reuse one plot: drawing is slow, and page layout depends only on the plot's width."""
    monkeypatch.setattr(plots, "render_page_images", lambda *_, **__: [get_wide_plot()] * 2)


def enable_print_layout(page):
    page.set_viewport_size({"width": A4_WIDTH, "height": 1000})
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.evaluate("new Promise(requestAnimationFrame)")


@pytest.fixture(scope="module")
def page(browser):
    """One tab shared by all studies, since opening a tab takes longer than measuring a page."""
    return browser.new_page()


@pytest.mark.parametrize("study", [*STUDY_RUNNERS, "report"])
def test_no_overflow_on_phone_or_in_print(page, study, tmp_path):
    result = get_report() if study == "report" else get_study_result(study, *LONG_NAMES)
    for language in LANGUAGES:
        with use_language(language):
            file = result.save(tmp_path / f"{language}.html")
        page.emulate_media(media="screen")
        page.set_viewport_size({"width": PHONE_WIDTH, "height": 800})
        page.goto(file.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        page.evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(done)))")
        assert page.evaluate(FIND_OVERFLOW_JS) == []
        enable_print_layout(page)
        assert page.evaluate(FIND_OVERFLOW_JS) == []
        assert page.locator("table:visible").count() == page.locator("table").count() > 0


def test_collapsed_sections_expand_only_while_printing(open_html):
    page = open_html(get_report()._render_page())
    collapsed_count = page.locator("details:not([open])").count()
    page.evaluate("onbeforeprint = () => (hidden = document.querySelector('details:not([open])')); 0")
    page.pdf(format="A4")
    assert page.evaluate("hidden") is None
    assert page.locator("details:not([open])").count() == collapsed_count > 0


def test_tables_use_paper_width_when_printed_from_phone(open_html):
    page, cards = (
        open_html(get_study_result("run-feel", *LONG_NAMES)._render_page(), PHONE_WIDTH),
        "document.querySelectorAll('.cards')",
    )
    assert page.evaluate(f"{cards}.length") > 0
    page.evaluate(f"matchMedia('print').onchange = (media) => media.matches && (printed = {cards}.length); 0")
    page.pdf(format="A4")
    assert page.evaluate("printed") == 0


def test_report_margins_do_not_offset_viewer_headings(open_html):
    headings = open_html(get_report()._render_page(), PHONE_WIDTH).locator(".viewer header .title")
    assert (
        headings.evaluate_all("all => all.map(one => one.offsetTop - one.parentElement.offsetTop)") == [0] * 3
    )


def test_viewer_with_keyboard_focus_is_highlighted(open_html):
    viewers = open_html(get_report()._render_page()).locator(".viewer")
    viewers.nth(1).locator("[data-go=next]").click()
    highlighted = viewers.evaluate_all("all => all.map(one => getComputedStyle(one).boxShadow != 'none')")
    assert highlighted == [False, True, False]


def test_page_title_and_section_order(open_html):
    page = open_html(get_study_result("sweep", *LONG_NAMES)._render_page())
    assert page.title() == f"{LONG_NAMES[1]}: a sweep of values"
    order = page.locator("section, footer").evaluate_all("all => all.map(one => one.id || one.tagName)")
    assert order == ["findings", "plots", "tables", "more-plots", "FOOTER"]


def test_page_includes_rows_truncated_in_terminal():
    result = sim.sweep(DUEL_PATH, {"foes.brute.hp": range(1, 63)}, 2)
    html = result._render_page()
    assert len(re.findall("<tr><td", html)) == 62
    assert "rows are shown" not in html
    assert "60 of 62 rows are shown" in str(result)
