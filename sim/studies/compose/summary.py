"""Text summary of the `compose` study."""

from collections.abc import Iterator

from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.number_format import format_count, format_exact_points, format_mean, format_proportion
from sim.rendering.summaries.common import assemble_summary
from sim.rendering.summary import CodeBlock, Heading, Summary, Table
from sim.results.result import Caution
from sim.studies.compose.rows import LineupRow
from sim.studies.compose.study import ComposeResult


def build_summary(result: ComposeResult) -> Summary:
    """Summarize the lineups found, with a YAML snippet for each."""
    lineup_labels = format_lineup_labels(result)

    def format_subject(caution: Caution[str]) -> str:
        return dict(zip(result.table["lineup"], lineup_labels, strict=True)).get(
            caution.subject, caution.subject
        )

    return assemble_summary(
        result,
        _format_headline(result, lineup_labels),
        _build_sections(result, lineup_labels),
        format_subject,
    )


def format_lineup_labels(result: ComposeResult) -> list[str]:
    names = labels.get_display_names(result)
    return [labels.format_lineup(foes, names) for foes in result.foes]


def _format_headline(result: ComposeResult, lineup_labels: list[str]) -> str:
    """Name the lineups with the best verdict, and their win rates with any trained play."""
    rows = list(zip(lineup_labels, LineupRow.from_table(result.table), strict=True))
    verdict = next(
        candidate
        for candidate in ("reached", "unsure", "undecided", "missed")
        if candidate in set(result.table["verdict"])
    )
    rows = [(name, row) for name, row in rows if row.verdict == verdict]
    if verdict == "missed":
        rows = [min(rows, key=lambda pair: abs(pair[1].win.value - result.target))]
        verdict = "too_easy" if rows[0][1].win.value > result.target else "too_hard"
    candidate = (
        format_message("compose.with_rate", lineup=name, win=format_proportion(row.win)) for name, row in rows
    )
    headline = format_message(
        f"compose.{verdict}",
        n=len(rows),
        tried=result.tried,
        lineups="; ".join(candidate),
        target=labels.format_target("win", result.target),
        within=format_exact_points(result.tolerance),
    )
    if not result.training:
        return headline
    trained = sorted((row.trained for _, row in rows if row.trained), key=lambda win: win.value)
    key = "trained_one" if len(rows) == 1 else "trained"
    rates_text = format_message(
        f"compose.{key}", least=format_proportion(trained[0]), most=format_proportion(trained[-1])
    )
    return f"{headline} {rates_text}"


def _build_sections(result: ComposeResult, lineup_labels: list[str]) -> Iterator[Table | CodeBlock]:
    """Yield the table of lineups, then the YAML snippet of each."""
    has_training = bool(result.training)
    rows = (
        {
            Heading(format_message("compose.number")): format_count(position),
            Heading(format_message("compose.lineup")): name,
            Heading(format_message("compose.scripted")): format_proportion(row.win),
            Heading(format_message("compose.meets")): format_message(f"compose.verdict.{row.verdict}"),
            Heading(format_message("compose.by_trained")): format_proportion(row.trained)
            if row.trained
            else "",
            "phases": format_mean(row.phases),
            "any_down": format_proportion(row.any_down),
        }
        for position, (name, row) in enumerate(
            zip(lineup_labels, LineupRow.from_table(result.table), strict=True), 1
        )
    )
    notes = [
        format_message("compose.note", tried=result.tried),
        *([format_message("compose.trained_note")] if has_training else []),
    ]
    yield Table.from_rows(
        format_message("compose.table", played=labels.format_sample_size(result)), rows, " ".join(notes)
    )
    for position, (name, yaml_snippet) in enumerate(zip(lineup_labels, result.paste, strict=True), 1):
        note = format_message("compose.paste_note") if position == len(lineup_labels) else ""
        yield CodeBlock(format_message("compose.paste", place=position, lineup=name), yaml_snippet, note)
