"""The summaries of a report's studies, adjusted to be read together."""

from dataclasses import replace

from sim.i18n import format_message
from sim.rendering.summaries import summarize_result
from sim.rendering.summary import Summary
from sim.studies.report.study import Report


def build_study_summaries(report: Report) -> dict[str, Summary]:
    """Return each study's summary. A caution common to several, such as a loader warning, appears once."""
    summaries: dict[str, Summary] = {}
    for study, result in report.answers.items():
        summary = summarize_result(result)
        earlier_cautions = {caution for earlier in summaries.values() for caution in earlier.cautions}
        summaries[study] = replace(
            summary,
            cautions=tuple(caution for caution in summary.cautions if caution not in earlier_cautions),
        )
    if report.scenario.campaign is not None:
        return summaries
    campaign_summary, daily_note = (
        summaries["campaign"],
        format_message("report.daily", days=len(report.campaign.table)),
    )
    return summaries | {"campaign": replace(campaign_summary, lead=f"{campaign_summary.lead} {daily_note}")}
