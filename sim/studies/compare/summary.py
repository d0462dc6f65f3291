"""Text summary of the `compare` study."""

from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import starmap
from typing import Any

from sim.experiments.scenario_edits import EditRow
from sim.i18n import format_message, join_with_and
from sim.rendering import labels, unused_abilities
from sim.rendering.number_format import (
    format_absolute_points,
    format_bare_proportion,
    format_difference_bound,
    format_metric,
    format_metric_difference,
    format_point_difference,
    format_proportion,
)
from sim.rendering.provenance_text import format_fresh_party_note
from sim.rendering.summaries.common import assemble_summary, build_edit_tables, format_edit_value
from sim.rendering.summary import Summary, Table
from sim.rendering.verdicts import classify_effect, format_correction_note, format_verdict
from sim.results.result import METRIC_NAMES, Provenance
from sim.studies.compare.encounters import MODES, count_comparisons
from sim.studies.compare.rows import EncounterDifferenceRow
from sim.studies.compare.study import CompareResult

_MAX_DETAILED_CHANGES = 3  # encounters that get a sentence each
_MAX_QUOTED_VALUE_LENGTH = 40


def build_summary(result: CompareResult) -> Summary:
    change_sentences = list(_describe_encounter_changes(result))
    headline = " ".join([_format_headline(result), *change_sentences[:1]])
    return assemble_summary(
        result,
        headline,
        [*_build_metric_tables(result), *_build_encounter_tables(result), *build_edit_tables(result.edits)],
        findings=change_sentences[1:],
    )


def _format_changes(result: CompareResult) -> str:
    """Format the overrides, each with the value that it replaced if that is one short value."""
    edits = EditRow.from_table(result.edits)

    def format_change(path: str, value: Any) -> str:
        text, pattern = labels.format_overrides({path: value}), path.rstrip(":+-").removesuffix("*")
        matching_edits = [row for row in edits if fnmatchcase(row.path, pattern)]
        old_values = {
            row.before for row in matching_edits or (edits if len(result.changes) == len(edits) == 1 else ())
        }
        if len(old_values) != 1 or len(old_value := old_values.pop()) > _MAX_QUOTED_VALUE_LENGTH:
            return text
        return format_message("compare.was", change=text, old=format_edit_value(old_value))

    return ", ".join(starmap(format_change, result.changes.items()))


def _format_headline(result: CompareResult) -> str:
    """State the verdict on the win-rate difference, naming the overrides of the second side."""
    first_provenance, second_provenance = result.provenance, result.second_provenance
    if result.changes and first_provenance.scenario == second_provenance.scenario:
        second_label = format_message("compare.with", changes=_format_changes(result))
    elif result.changes:
        second_label = format_message("compare.second_with", changes=_format_changes(result))
    else:
        second_label = format_message("compare.second")
    return format_message(
        f"compare.{result.verdict.kind}",
        second=second_label,
        unused=unused_abilities.format_unused_in_all_variants(result, labels.get_display_names(result)),
        rate=labels.get_win_rate_label(result),
        gain=format_absolute_points(result.difference.win),
        bound=format_difference_bound(result.difference.win),
        before=format_proportion(result.first.win),
        after=format_proportion(result.second.win),
    )


def _describe_encounter_changes(result: CompareResult) -> Iterator[str]:
    """Yield sentences on the encounters whose win rate changed significantly, the largest change first."""

    def format_change(row: EncounterDifferenceRow) -> str:
        mode, rates = row.moved, row.get_rates(row.moved)
        change = rates.difference
        return format_message(
            f"compare.encounter.{'easier' if change.value > 0 else 'harder'}",
            name=row.encounter,
            way=format_message(f"compare.way.{mode}"),
            change=format_absolute_points(change),
            before=format_bare_proportion(rates.first),
            after=format_bare_proportion(rates.second),
        )

    rows = EncounterDifferenceRow.from_table(result.encounters)
    changed_rows = sorted(
        (row for row in rows if row.moved), key=lambda row: -abs(row.get_rates(row.moved).difference.value)
    )
    if changed_rows:
        key = "compare.moved" if result.verdict.kind in ("higher", "lower") else "compare.yet_moved"
        yield format_message(key, fights=format_change(changed_rows[0]))
    yield from (
        format_message("compare.next_moved", fights=format_change(row))
        for row in changed_rows[1:_MAX_DETAILED_CHANGES]
    )
    if remaining_rows := changed_rows[_MAX_DETAILED_CHANGES:]:
        yield format_message(
            "compare.also_moved", fights=join_with_and(row.encounter for row in remaining_rows)
        )


def _build_encounter_tables(result: CompareResult) -> Iterator[Table]:
    """Yield a table of per-encounter win rates for each measured mode."""
    if result.encounters is None:
        return
    comparison_count = count_comparisons(EncounterDifferenceRow.from_table(result.encounters))
    for mode in MODES:
        rows = (
            {
                "encounter": row.encounter,
                "first": format_proportion(row.get_rates(mode).first),
                "second": format_proportion(row.get_rates(mode).second),
                "difference": format_point_difference(row.get_rates(mode).difference),
                "verdict": format_verdict(classify_effect(row.get_rates(mode).difference, comparison_count)),
            }
            for row in EncounterDifferenceRow.from_table(result.encounters)
        )
        if result.encounters[f"{mode}_first"].notna().any():
            note = format_fresh_party_note(*result.provenances.values()) if mode == "fresh" else ""
            yield Table.from_rows(
                format_message("compare.each", way=format_message(f"compare.way.{mode}")),
                rows,
                f"{note} {format_correction_note()}".strip(),
            )


def describe_sides(result: CompareResult) -> list[tuple[str, str]]:
    """Return (scenario name, differences from the other side) for both sides of the comparison."""

    def format_differences(side: Provenance, second_provenance: Provenance) -> str:
        """List the encounter, overrides or policies in which `side` differs from the other side."""
        overrides = list((Counter(side.settings) - Counter(second_provenance.settings)).elements())
        encounter = side.encounter if side.encounter != second_provenance.encounter else None
        policies = dict.fromkeys(
            side.policies.values() if side.policies != second_provenance.policies else ()
        )
        if (
            result.changes
            or side.scenario != second_provenance.scenario
            or side.settings != second_provenance.settings
        ):
            policies = {}
        return ", ".join(filter(None, [encounter, *overrides, *policies]))

    first_provenance, second_provenance = result.provenance, result.second_provenance
    return [
        (first_provenance.scenario, format_differences(first_provenance, second_provenance)),
        (second_provenance.scenario, format_differences(second_provenance, first_provenance)),
    ]


def _build_metric_tables(result: CompareResult) -> Iterator[Table]:
    """Yield the table of both sides' metrics and their differences."""
    rows = (
        {
            "figure": labels.get_metric_label(name, result),
            "first": format_metric(name, getattr(result.first, name)),
            "second": format_metric(name, getattr(result.second, name)),
            "difference": format_metric_difference(name, getattr(result.difference, name)),
        }
        for name in METRIC_NAMES
    )
    first, second = (
        f"{name} ({differences})" if differences else name for name, differences in describe_sides(result)
    )
    notes = [format_message("compare.in_points")]
    if result.paired:
        notes.append(format_message("compare.paired", played=labels.format_sample_size(result)))
    if (
        result.pairing_ratio and 0.01 <= result.pairing_ratio < 0.9
    ):  # else the variance reduction is not reported
        notes.append(format_message("compare.ratio", ratio=result.pairing_ratio))
    title = format_message(
        "compare.title" if first != second else "compare.two_runs", first=first, second=second
    )
    yield Table.from_rows(title, rows, " ".join(notes))
