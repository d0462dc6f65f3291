"""Text summary of the `audit` study."""

from collections.abc import Iterator, Sequence

from sim.i18n import format_message, format_number, join_with_and
from sim.rendering import labels, unused_abilities
from sim.rendering.number_format import (
    format_absolute_points,
    format_bare_proportion,
    format_count,
    format_exact_points,
    format_point_difference,
    format_proportion,
)
from sim.rendering.provenance_text import format_fresh_party_note
from sim.rendering.summaries.common import assemble_summary, build_edit_tables
from sim.rendering.summary import Heading, NumericCell, Summary, Table
from sim.results.result import Caution
from sim.statistics.confidence_intervals import NAN_ESTIMATE
from sim.studies.audit.rows import AuditRow
from sim.studies.audit.sequential_test import EQUIVALENCE_MARGIN
from sim.studies.audit.study import OUT_OF_TARGET_VERDICTS, SIGNIFICANT_CHANGES, AuditResult

_MAX_DETAILED_CHANGES = 4  # encounters that get a sentence; the rest are only in the table


def build_summary(result: AuditResult) -> Summary:
    """Summarize which encounters meet their targets, and which changed since the old version."""
    rows, names = AuditRow.from_table(result.table), labels.get_display_names(result)
    played_rows = [row for row in rows if row.battles]
    targeted_rows = [row for row in played_rows if row.verdict != "no_target"]
    headline = (
        [*_describe_targets(targeted_rows, labels.format_sample_size(result))]
        if targeted_rows
        else [*_describe_hardest_encounter(played_rows)]
    )
    findings: list[str] = []
    if result.old_provenance:
        headline += _describe_changes(played_rows)
        findings += _describe_change_details(result, played_rows)
    if unplayed_rows := [row for row in rows if not row.battles]:
        headline.append(format_message("audit.unmet", fights=_join_encounter_names(unplayed_rows)))
    if len(rows) > 1:
        findings.append(format_message("audit.as_met" if result.as_met else "audit.fresh"))

    def format_subject(caution: Caution[str]) -> str:
        return (
            names.get_creature_name(caution.subject) if caution.kind == "other_players" else caution.subject
        )

    return assemble_summary(
        result,
        " ".join(headline),
        [_build_table(result, rows), *build_edit_tables(result.edits)],
        format_subject,
        findings,
    )


def _describe_targets(targeted_rows: Sequence[AuditRow], sample_size: str) -> Iterator[str]:
    """Yield which encounters miss their targets, and the win rate of the one with the smallest margin."""
    targeted_rows = sorted(targeted_rows, key=_compute_target_margin)
    outside, unclear, within = (
        _filter_rows(targeted_rows, "verdict", *verdicts)
        for verdicts in (OUT_OF_TARGET_VERDICTS, ["unclear"], ["within"])
    )
    if outside:
        yield format_message(
            "audit.outside", n=len(outside), of=len(targeted_rows), fights=_format_groups(outside, "verdict")
        )
        yield _format_target_status("furthest" if outside[1:] else "only", outside[0])
    elif not unclear:
        yield format_message("audit.all_within" if within[1:] else "audit.one_within", n=len(within))
        yield _format_target_status("nearest" if within[1:] else "only", within[0])
    elif within:
        yield format_message("audit.some_within", n=len(within), of=len(targeted_rows))
    if unclear:
        yield from _describe_unclear("unclear", unclear, sample_size)
        if not outside:
            yield _format_target_status("only", unclear[0])


def _describe_unclear(key: str, rows: Sequence[AuditRow], sample_size: str) -> Iterator[str]:
    """Yield the sentence `key` for the `rows` with too few battles, and another for the undecided ones."""
    for row_key, is_undecided in ((key, False), (f"{key}_timeouts", True)):
        if selected := [row for row in rows if row.undecided == is_undecided]:
            yield format_message(
                f"audit.{row_key}", played=sample_size, fights=_join_encounter_names(selected)
            )


def _describe_hardest_encounter(rows: Sequence[AuditRow]) -> Iterator[str]:
    if rows:
        hardest = min(rows, key=lambda row: row.win.value)
        key = "audit.no_target" if len(rows) == 1 else "audit.no_targets"
        yield format_message(key, name=hardest.encounter, win=format_proportion(hardest.win))


def _describe_changes(rows: Sequence[AuditRow]) -> Iterator[str]:
    if changed_rows := _select_changed_rows(rows):
        yield format_message("audit.moved", fights=_format_groups(changed_rows, "moved"))
    elif _filter_rows(rows, "moved", "steady", "same") and not _filter_rows(
        rows, "moved", "unclear", "untried"
    ):
        yield (
            format_message("audit.steady", size=format_exact_points(EQUIVALENCE_MARGIN))
            if _filter_rows(rows, "moved", "steady")
            else format_message("audit.same")
        )


def _describe_change_details(result: AuditResult, rows: Sequence[AuditRow]) -> Iterator[str]:
    """Yield findings on the changed, unclear, untried, new and removed encounters."""
    yield from map(_format_change, _select_changed_rows(rows)[:_MAX_DETAILED_CHANGES])
    if unclear := _filter_rows(rows, "moved", "unclear"):
        yield from _describe_unclear("move_unclear", unclear, labels.format_sample_size(result))
    if untried := _filter_rows(rows, "moved", "untried"):
        unused_names = unused_abilities.format_unused_in_all_variants(
            result, labels.get_display_names(result)
        )
        yield format_message("audit.untried", fights=_join_encounter_names(untried), unused=unused_names)
    if new := _filter_rows(rows, "moved", "new"):
        yield format_message("audit.new", fights=_join_encounter_names(new))
    if result.removed:
        yield format_message("audit.removed", fights=join_with_and(result.removed))


def _filter_rows(rows: Sequence[AuditRow], column: str, *values: str) -> list[AuditRow]:
    return [row for row in rows if getattr(row, column) in values]


def _select_changed_rows(rows: Sequence[AuditRow]) -> list[AuditRow]:
    """Return the rows whose win rate changed significantly, the largest change first."""
    return sorted(
        _filter_rows(rows, "moved", *SIGNIFICANT_CHANGES),
        key=lambda row: -abs((row.change or NAN_ESTIMATE).value),
    )


def _format_groups(rows: Sequence[AuditRow], column: str) -> str:
    """Group the encounters by `column`: "camp and den are too hard; cave is too easy"."""
    groups = {
        kind: _filter_rows(rows, column, kind) for kind in dict.fromkeys(getattr(row, column) for row in rows)
    }
    return "; ".join(
        format_message(
            f"audit.{'are' if group_rows[1:] else 'is'}.{kind}", name=_join_encounter_names(group_rows)
        )
        for kind, group_rows in groups.items()
    )


def _join_encounter_names(rows: Sequence[AuditRow]) -> str:
    return join_with_and(row.encounter for row in rows)


def _compute_target_margin(row: AuditRow) -> float:
    """Return the distance from the win rate to the nearest target bound, negative if outside the range.

    Bounds of 0% and 100% are ignored.
    """
    lower_margin = row.win.value - row.least if row.least > 0 else 1
    upper_margin = row.most - row.win.value if row.most < 1 else 1
    return min(lower_margin, upper_margin)


def _format_target_status(key: str, row: AuditRow) -> str:
    win = format_proportion(row.win)
    return format_message(
        f"audit.standing.{key}", name=row.encounter, win=win, target=_format_target_range(row)
    )


def _format_change(row: AuditRow) -> str:
    assert row.before and row.change
    return format_message(
        f"audit.went.{row.moved}",
        name=row.encounter,
        before=format_bare_proportion(row.before),
        now=format_bare_proportion(row.win),
        change=format_absolute_points(row.change),
    )


def _format_target_range(row: AuditRow) -> str:
    if row.verdict == "no_target":
        return ""
    return NumericCell(f"{format_number(100 * row.least, '.6g')}–{labels.format_target('win', row.most)}")


def _build_table(result: AuditResult, rows: Sequence[AuditRow]) -> Table:
    """Build the table of each encounter's win rate, target, verdict and change."""

    def build_row(row: AuditRow) -> dict[str, str]:
        """Return the cells of `row`, with the change columns only if it has an old win rate."""
        verdict = "" if row.verdict == "no_target" else format_message(f"audit.verdict.{row.verdict}")
        cells = {
            "encounter": row.encounter,
            "battles": format_count(row.battles),
            "win": format_proportion(row.win),
            Heading(format_message("audit.column.target")): _format_target_range(row),
            Heading(format_message("audit.column.verdict")): verdict,
        }
        if row.before is None or row.change is None:
            return cells
        return cells | {
            Heading(format_message("audit.column.before")): format_proportion(row.before),
            Heading(format_message("audit.column.change")): format_point_difference(row.change),
            Heading(format_message("audit.column.moved")): format_message(
                f"audit.move.{row.moved}", size=format_exact_points(EQUIVALENCE_MARGIN)
            ),
        }

    notes = [
        format_message("audit.note"),
        *([format_message("audit.paired")] if result.old_provenance else []),
    ]
    if not result.as_met:
        notes += filter(None, [format_fresh_party_note(*result.provenances.values())])
    return Table.from_rows(
        format_message(f"audit.title.{'met' if result.as_met else 'fresh'}"),
        map(build_row, rows),
        " ".join(notes),
    )
