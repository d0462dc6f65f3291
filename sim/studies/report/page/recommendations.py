"""Design recommendations. Each is made only if a confidence interval supports it."""

from collections.abc import Iterator

import pandas as pd

from sim.experiments.encounter_win_rates import OVERALL, read_win_rates
from sim.i18n import format_message, format_number
from sim.rendering import labels
from sim.rendering.display_names import DisplayNames
from sim.statistics.confidence_intervals import estimate_unpaired_difference
from sim.studies.campaign import growth_summary
from sim.studies.campaign.study import CampaignResult
from sim.studies.report.study import Report
from sim.studies.reserve import findings
from sim.studies.reserve.study import ReserveResult

_HARD_WIN_RATE = 0.5  # an encounter is hard if the best measured win rate is below this
_SKILL_GAP_THRESHOLD = 0.1  # trained minus scripted win rate
_MIN_RETAINED_GAIN = 0.75  # proportion of the reserve's gain that a lower cap must retain
_MAX_LISTED_NAMES = 6


def build_recommendations(report: Report) -> list[str]:
    names = DisplayNames.from_scenario(report.scenario)
    return [
        *(() if report.run.fights is None else _suggest_encounter_changes(report.run.fights)),
        *_suggest_reserve_changes(report.reserve, names),
        *_suggest_growth_changes(report.campaign, names),
    ]


def _suggest_encounter_changes(table: pd.DataFrame) -> Iterator[str]:
    """Yield advice on encounters that are too easy, too hard, or much easier with trained play."""
    scripted, trained = read_win_rates(table, "own"), read_win_rates(table, "trained")
    encounter_names = [name for name in scripted if name != OVERALL] or [OVERALL]
    names_by_finding = {
        "easy": [name for name in encounter_names if scripted[name].low >= growth_summary.TRIVIAL_WIN_RATE],
        "hard": [
            name
            for name in encounter_names
            if max(scripted[name].high, (scripted | trained)[name].high) < _HARD_WIN_RATE
        ],
        "skill": [
            name
            for name in encounter_names
            if name in trained
            and estimate_unpaired_difference(scripted[name], trained[name]).low > _SKILL_GAP_THRESHOLD
        ],
    }
    for kind, matching_names in names_by_finding.items():
        if matching_names:
            location = (
                format_message(
                    "report.advice.where", names=labels.join_truncated(matching_names, _MAX_LISTED_NAMES)
                )
                if any(matching_names)
                else ""
            )
            yield format_message(
                f"report.advice.{kind}",
                where=location,
                sure=format_number(growth_summary.TRIVIAL_WIN_RATE, ".0%"),
                gap=round(100 * _SKILL_GAP_THRESHOLD),
            )


def _suggest_reserve_changes(result: ReserveResult, names: DisplayNames) -> Iterator[str]:
    """Yield advice on invented techniques, on punching versus banking, and on the reserve cap."""
    script, sufficient_cap = result.scripted, result.enough
    if script is None:
        return
    if script.without_invented and script.without_invented.high < script.gain.low:
        yield format_message(
            "report.advice.invented", names=findings.format_invented_techniques(result, names)
        )
    is_reserve_used = all(caution.kind != "reserve_unused" for caution in result.cautions)
    if is_reserve_used and result.punch and result.punch.advantage.high < 0:
        yield format_message("report.advice.punch")
    if (
        sufficient_cap
        and sufficient_cap.kept
        and sufficient_cap.kept.low > _MIN_RETAINED_GAIN
        and sufficient_cap.cap < result.cap
    ):
        yield format_message("report.advice.lower_cap", cap=result.cap, enough=sufficient_cap.cap)
    elif sufficient_cap and sufficient_cap.cap > result.cap and result.above and result.above.low > 0:
        yield format_message("report.advice.higher_cap", cap=result.cap, enough=sufficient_cap.cap)


def _suggest_growth_changes(result: CampaignResult, names: DisplayNames) -> Iterator[str]:
    gain_lower_bounds = [row.growth.low for row in growth_summary.select_by_verdict(result, "pays")]
    other_rows = sorted(
        (
            row
            for verdict in ("chance", "unclear", "harms")
            for row in growth_summary.select_by_verdict(result, verdict)
        ),
        key=lambda row: -row.growth.value,
    )
    if weak_rows := [row for row in other_rows if row.growth.high < max(gain_lower_bounds, default=0)]:
        yield format_message("report.advice.weak", names=growth_summary.join_mystery_labels(weak_rows, names))
    if result.idle_from is not None and (day := growth_summary.find_first_unused_day(result.idle_from)):
        yield format_message("report.advice.idle", day=int(day.value))
    if result.at_cap is not None and growth_summary.is_clearly_trivial_at_cap(result.at_cap):
        yield format_message("report.advice.trivial", cap=result.provenance.rules["mystery_cap"])
