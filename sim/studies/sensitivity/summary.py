"""Text summary of the `sensitivity` study."""

from collections.abc import Iterator

from sim.i18n import format_message, has_message, join_with_and
from sim.rendering import labels
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import (
    format_mean_difference,
    format_point_difference,
    format_proportion,
    format_signed_points,
)
from sim.rendering.rulings import format_ruling_value, get_ruling_name
from sim.rendering.summaries.common import assemble_summary, build_figure_table, format_truncation_notes
from sim.rendering.summary import Summary, Table, get_row_limit
from sim.rendering.verdicts import CLEAR_VERDICTS, classify_effect, format_correction_note, format_verdict
from sim.results.result import Caution
from sim.studies.sensitivity.rows import ChangeRow
from sim.studies.sensitivity.study import SensitivityResult

_MAX_STAT_ROWS = 20
_MAX_TIED_NAMES = 3


def build_summary(result: SensitivityResult) -> Summary:
    names = labels.get_display_names(result)
    return assemble_summary(
        result,
        _format_headline(result, names),
        _build_tables(result, names),
        lambda caution: _format_caution_subject(caution, result, names),
    )


def _format_headline(result: SensitivityResult, names: DisplayNames) -> str:
    """Name the largest significant change, its ties, and the assumed rulings that matter.

    Significance is Bonferroni-corrected for the number of changes.
    """
    rows = ChangeRow.from_table(result.table)
    significant_rows = [row for row in rows if classify_effect(row.gain, len(rows)) in CLEAR_VERDICTS]
    significant_rows.sort(key=lambda row: -abs(row.gain.value))
    is_largest = bool(significant_rows) and all(
        abs(row.gain.value) <= abs(significant_rows[0].gain.value) for row in rows
    )
    sentences = [
        format_message(
            f"sensitivity.{'lead' if is_largest else 'clearest' if significant_rows else 'nothing'}",
            n=len(rows),
            rate=labels.get_win_rate_label(result),
            win=format_proportion(result.win),
            change=format_change_label(significant_rows[0], names) if significant_rows else "",
            gain=format_signed_points(significant_rows[0].gain) if significant_rows else "",
        )
    ]
    tied = labels.find_tied_extremes(significant_rows, _get_magnitude_interval)[1] if significant_rows else []
    if tied_labels := [
        format_message("sensitivity.quoted", text=format_change_label(row, names))
        for row in tied
        if row is not significant_rows[0]
    ]:
        sentences.append(
            format_message("sensitivity.close", changes=labels.join_truncated(tied_labels, _MAX_TIED_NAMES))
        )
    assumed_rulings = [
        row.what for row in significant_rows if row.kind == "ruling" and row.basis != "monsterslayer"
    ]
    if assumed_rulings:
        rulings = (
            format_message("sensitivity.ruling", name=format_message(f"rulings.name.{key}"), key=key)
            for key in dict.fromkeys(assumed_rulings)
        )
        sentences.append(format_message("sensitivity.guesses", rulings=join_with_and(rulings)))
    return " ".join(sentences)


def _get_magnitude_interval(row: ChangeRow) -> tuple[float, float]:
    """Return the interval of the absolute gain of `row`, whose interval must exclude 0."""
    low, high = sorted((abs(row.gain.low), abs(row.gain.high)))
    return low, high


def _build_tables(result: SensitivityResult, names: DisplayNames) -> Iterator[Table]:
    """Yield the tables of stat changes and of ruling changes, omitting an empty one."""
    for kind, changes in (("stats", result.stats), ("rulings", result.rulings)):
        visible_rows = changes.head(get_row_limit(_MAX_STAT_ROWS)) if kind == "stats" else changes
        rows = [
            {
                "change": format_change_label(row, names),
                "basis": row.basis and format_message(f"sensitivity.basis.{row.basis}"),
                "gain": format_point_difference(row.gain),
                "verdict": format_verdict(classify_effect(row.gain, len(result.table))),
                "phases": format_mean_difference(row.phases_gain),
                "party_hp": format_mean_difference(row.hp_gain),
            }
            for row in ChangeRow.from_table(visible_rows)
        ]
        truncation_notes = format_truncation_notes(len(changes), _MAX_STAT_ROWS) if kind == "stats" else []
        note = " ".join([format_message("sensitivity.baseline"), format_correction_note(), *truncation_notes])
        if rows:
            yield Table.from_rows(
                format_message(f"sensitivity.{kind}", played=labels.format_sample_size(result)), rows, note
            )
    yield build_figure_table(
        format_message("sensitivity.as_written"),
        {labels.get_win_rate_label(result): format_proportion(result.win)},
    )


def format_change_label(row: ChangeRow, names: DisplayNames) -> str:
    """Label the change that `row` tested: "Мира: HP +1"."""
    if row.kind == "ruling":
        before, after = (format_ruling_value(row.what, value) for value in (row.before, row.after))
        return f"{get_ruling_name(row.what)}: {before} -> {after}"
    section, _, entry = row.path.partition(".")
    encounter = entry.partition(".foes.")[0] if section == "encounters" else ""
    owner_key = row.who.removeprefix(f"{encounter}." if encounter else "")
    owner = (
        names.get_name(owner_key, "weapons")
        if row.path.startswith("weapons.")
        else names.get_creature_name(owner_key)
    )
    key = f"sensitivity.stat.{row.what}"
    prefix = f"{names.get_name(encounter, 'encounters')}, " if encounter else ""
    return f"{prefix}{owner}: {format_message(key) if has_message(key) else row.what} +1"


def _format_caution_subject(caution: Caution[str], result: SensitivityResult, names: DisplayNames) -> str:
    """Return the display text of `caution.subject`."""
    if caution.kind == "more_is_worse":
        [row] = ChangeRow.from_table(result.table[result.table["path"] == caution.subject])
        return format_message("sensitivity.quoted", text=format_change_label(row, names))
    return caution.subject
