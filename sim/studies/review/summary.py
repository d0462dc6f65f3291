"""Text summary of the `review` study."""

from collections.abc import Iterator
from dataclasses import astuple
from textwrap import shorten

from sim.i18n import format_message, format_number, has_message
from sim.rendering import labels
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import (
    format_absolute_points,
    format_count,
    format_point_difference,
    format_points,
    format_proportion,
)
from sim.rendering.summaries.common import assemble_summary, build_figure_table
from sim.rendering.summary import CodeBlock, Heading, NumericCell, Summary, Table, get_row_limit
from sim.studies.review.rows import ActionColumns, CalibrationRow, DecisionRow, LineRegretRow
from sim.studies.review.study import ReviewResult

_MAX_POLICY_LINES = 8  # the others are only in the saved table
_MAX_LINE_TEXT_LENGTH = 60


def build_summary(result: ReviewResult) -> Summary:
    names = labels.get_display_names(result)
    sections = [*_build_sections(result, names), _build_win_rate_table(result)]
    return assemble_summary(result, _format_headline(result, names), sections)


def format_line_label(row: LineRegretRow | DecisionRow, names: DisplayNames) -> str:
    """Label a policy line as "Mira, line 4". Line 0 denotes the end of the hero's turn."""
    return format_message(
        "review.line" if row.line else "review.no_line",
        hero=names.get_creature_name(row.hero),
        n=row.line,
    )


def _format_headline(result: ReviewResult, names: DisplayNames) -> str:
    """State the scripted and trained win rates, and the line with the largest regret if significant."""
    rates = {
        "rate": labels.get_win_rate_label(result),
        "script": format_proportion(result.script_win),
        "trained": format_proportion(result.trained_win),
    }
    headline = format_message("review.lead", played=labels.format_sample_size(result), **rates)
    for row in LineRegretRow.from_table(result.table.head(1)):
        if row.given_away.low > 0:
            cost = format_absolute_points(row.given_away)
            headline += " " + format_message(
                "review.dearest",
                line=format_line_label(row, names),
                cost=cost,
                instead=_format_action(row.instead, row.hero, names),
            )
    return headline


def _format_action(action: ActionColumns, deciding_hero: str, names: DisplayNames) -> str:
    """Format `action`, naming its hero unless that is `deciding_hero`. Return "" for an empty action."""
    hero, ability, origin, target, item, manner = astuple(action)
    if not hero:
        return ""
    key = (
        f"review.act.{origin}"
        if has_message(f"review.act.{origin}")
        else f"review.act.{'on' if target else 'alone'}"
    )
    text = format_message(
        key,
        ability=names.get_ability_name(ability, origin),
        target=names.get_creature_name(target),
        item=names.get_item_name(item),
    )
    if manner:
        text = format_message(f"review.manner.{manner}", act=text)
    return (
        text
        if hero == deciding_hero
        else format_message("review.act.other", hero=names.get_creature_name(hero), act=text)
    )


def _build_win_rate_table(result: ReviewResult) -> Table:
    figures = {
        format_message("review.by_script"): format_proportion(result.script_win),
        format_message("review.by_trained"): format_proportion(result.trained_win),
        format_message("columns.gain"): format_point_difference(result.gap),
    }
    return build_figure_table(format_message("review.rates", rate=labels.get_win_rate_label(result)), figures)


def _build_sections(result: ReviewResult, names: DisplayNames) -> Iterator[Table | CodeBlock]:
    """Yield the regret by policy line, a replay command for each worst decision, and the calibration."""
    if result.table.empty:
        return
    visible_rows = result.table[result.table["given_away"] > 0].head(get_row_limit(_MAX_POLICY_LINES))
    rows = (
        {
            "line": format_line_label(row, names),
            Heading(format_message("review.gives_away")): format_points(row.given_away),
            Heading(format_message("review.overruled")): NumericCell(format_number(row.overruled, ".0%")),
            Heading(format_message("review.instead")): _format_action(row.instead, row.hero, names),
            "text": shorten(row.text, get_row_limit(_MAX_LINE_TEXT_LENGTH), placeholder=" …"),
        }
        for row in LineRegretRow.from_table(visible_rows)
    )
    note = format_message("review.lines_note", gap=format_absolute_points(result.gap))
    if remaining_regret := result.table["given_away"].iloc[len(visible_rows) :].sum():
        note += " " + format_message(
            "review.other_lines", points=format_number(100 * remaining_regret, ".1f")
        )
    yield Table.from_rows(format_message("review.lines"), rows, note)
    for position, row in enumerate(DecisionRow.from_table(result.moments), 1):
        yield CodeBlock(
            format_message("review.moment", n=position),
            row.command,
            format_message(
                "review.moment_note",
                phase=row.phase,
                line=format_line_label(row, names),
                did=_format_action(row.did, row.hero, names),
                instead=_format_action(row.instead, row.hero, names),
                after_script=format_proportion(row.after_script),
                after_trained=format_proportion(row.after_trained),
            ),
        )
    calibration_rows: Iterator[dict[str, str]] = (
        {
            Heading(format_message("review.said")): NumericCell(format_number(row.said, ".1%")),
            Heading(format_message("review.positions")): format_count(row.positions),
            Heading(format_message("review.won")): format_proportion(row.won),
        }
        for row in CalibrationRow.from_table(result.calibration)
    )
    yield Table.from_rows(
        format_message("review.calibration"), calibration_rows, format_message("review.calibration_note")
    )
