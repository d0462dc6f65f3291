"""Render a report (run, reserve and campaign studies): abridged as text, and in full as an HTML page."""

from dataclasses import replace
from pathlib import Path
from typing import Any

lazy from matplotlib.axes import Axes

from sim import validation
from sim.i18n import format_message
from sim.rendering import terminal
from sim.rendering.display_names import DisplayNames, get_display_title, get_note
from sim.rendering.localized_result import localize_result
from sim.rendering.pages import render_template, wrap_in_iframe
from sim.rendering.summary import Summary, disable_row_limit, explain_terms, format_few_events_footnote
from sim.results.study_definition import View
from sim.studies.replay.viewer import VIEWER_DIRECTORY
from sim.studies.replay.viewer.steps import build_viewer_data
from sim.studies.report.page import assumptions
from sim.studies.report.page.recommendations import build_recommendations
from sim.studies.report.page.study_summaries import build_study_summaries
from sim.studies.report.study import EXAMPLE_PICKS, Report
from sim.studies.run import counter_summary
lazy from sim.rendering import plots


class ReportView(View[Report]):
    """The view of a report."""

    def render_text(self, report: Report) -> str:
        return _render_abridged_text(report)

    def render_html(self, report: Report) -> str:
        return wrap_in_iframe(self.render_page(report), _format_title(report))

    def render_page(self, report: Report, /, **_: object) -> str:
        return _render_full_page(report)

    def plot_result(self, report: Report, kind: str | None, ax: Axes | None, /, **options: Any) -> Axes:
        """Plot the study named by `kind`: "run" (the default), "reserve" or "campaign"."""
        study_key = validation.validate_choice("plot", kind or "run", report.answers)
        return plots.plot_result(report.answers[study_key], None, ax, **options)


def _render_abridged_text(report: Report) -> str:
    """Render the headlines, the recommendations, and each study's further findings and main table."""
    report = localize_result(report)
    summaries = build_study_summaries(report)
    findings = [
        f"{position}. {format_message(f'report.answer.{study}')}\n"
        + terminal.render_text(replace(summary, points=(), parts=(), footer="", terms=""))
        for position, (study, summary) in enumerate(summaries.items(), 1)
    ]
    recommendation_text = terminal.render_bullets(build_recommendations(report)) or terminal.render_paragraph(
        format_message("report.advice.none")
    )
    evidence = [
        f"{format_message('report.evidence', answer=format_message(f'report.answer.{study}'))}\n"
        + terminal.render_text(Summary(title="", lead="", points=summary.points, parts=summary.parts[:1]))
        for study, summary in summaries.items()
    ]
    footer = terminal.render_paragraph(
        f"{_explain_report_terms(summaries)} {summaries['run'].footer}".strip()
    )
    return "\n\n".join(
        [
            _format_title(report),
            *findings,
            f"{format_message('report.advice.title')}\n{recommendation_text}",
            *evidence,
            footer,
        ]
    )


def _render_full_page(report: Report) -> str:
    """Render `report` as HTML, with all rows, plots, recommendations and example battles."""
    report, names = localize_result(report), DisplayNames.from_scenario(report.scenario)
    with disable_row_limit():
        summaries = build_study_summaries(report)
    return render_template(
        "page/page.html",
        _format_title(report),
        Path(__file__).parent,
        VIEWER_DIRECTORY,
        scenario=report.scenario,
        note=get_note(report.scenario),
        settings=report.provenance.settings,
        summaries=summaries,
        footnote=format_few_events_footnote,
        terms=_explain_report_terms(summaries),
        advice=build_recommendations(report),
        pictures={study: plots.render_page_images(result) for study, result in report.answers.items()},
        creatures=counter_summary.build_creature_table(report.run),
        never_fired=counter_summary.build_never_fired_table(report.run, report.campaign),
        examples={
            pick: build_viewer_data(report.examples[pick]) if pick in report.examples else None
            for pick in EXAMPLE_PICKS
        },
        rulings=list(assumptions.build_ruling_rows(report.scenario.rules)),
        content=assumptions.group_content_by_source(report.scenario, names),
        provenance=assumptions.build_provenance_rows(report, names),
    )


def _explain_report_terms(summaries: dict[str, Summary]) -> str:
    return explain_terms(text for summary in summaries.values() for text in (summary.lead, *summary.points))


def _format_title(report: Report) -> str:
    return format_message("report.title", name=get_display_title(report.scenario))
