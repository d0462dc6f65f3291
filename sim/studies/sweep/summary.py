"""Text summary of the `sweep` study."""

from collections.abc import Iterator

from sim.experiments.targets import PROPORTION_TOLERANCE, classify_against_target
from sim.experiments.timeouts import TIMEOUT_RATE_THRESHOLD
from sim.i18n import format_message
from sim.rendering import labels, unused_abilities
from sim.rendering.number_format import format_count, format_exact_points, format_mean, format_proportion
from sim.rendering.summaries.common import (
    MAX_GRID_ROWS,
    assemble_summary,
    build_path_cells,
    format_truncation_notes,
)
from sim.rendering.summary import Heading, Summary, Table, get_row_limit
from sim.studies.sweep.rows import CellRow
from sim.studies.sweep.study import SweepResult

_MAX_LISTED_CELLS = 6


def build_summary(result: SweepResult) -> Summary:
    cells = CellRow.from_table(result.table)
    target_findings = (
        list(_describe_target(result, cells, result.target)) if cells and result.target is not None else []
    )
    headline = " ".join([_format_headline(result, cells), *target_findings[:1]])
    return assemble_summary(result, headline, _build_tables(result, cells), findings=target_findings[1:])


def _classify_cell(row: CellRow, target: float) -> str:
    """Return the `TargetVerdict` of `row`, with "above" or "below" in place of "missed"."""
    verdict = classify_against_target(
        row.metrics.win, row.metrics.timeout.value, target, PROPORTION_TOLERANCE
    )
    return verdict if verdict != "missed" else "above" if row.metrics.win.value > target else "below"


def _sort_by_distance(cells: list[CellRow], target: float) -> list[CellRow]:
    return sorted(cells, key=lambda row: abs(row.metrics.win.value - target))


def _describe_target(result: SweepResult, cells: list[CellRow], target: float) -> Iterator[str]:
    """Yield a sentence for each verdict that occurs, listing its cells from the nearest to `target`."""
    rows = _sort_by_distance(cells, target)
    paths = [path for path, values in result.axes.items() if len(values) > 1] or list(result.axes)
    values = {
        "target": labels.format_target("win", target),
        "within": format_exact_points(PROPORTION_TOLERANCE),
    }

    def format_cell(row: CellRow) -> str:
        text = labels.format_overrides({path: row.params[path] for path in paths})
        return f"({text})" if paths[1:] else text

    labels_by_verdict = {
        verdict: [format_cell(row) for row in rows if _classify_cell(row, target) == verdict]
        for verdict in ("reached", "unsure", "undecided", "above", "below")
    }
    if not any(labels_by_verdict[verdict] for verdict in ("reached", "unsure", "undecided")):
        nearest_rate = format_proportion(rows[0].metrics.win)
        yield format_message("sweep.target.none", cells=format_cell(rows[0]), win=nearest_rate, **values)
    for verdict, cell_labels in labels_by_verdict.items():
        if cell_labels:
            cell_text = labels.join_truncated(cell_labels, _MAX_LISTED_CELLS)
            yield format_message(f"sweep.target.{verdict}", cells=cell_text, **values)


def _select_visible_cells(result: SweepResult, cells: list[CellRow]) -> list[CellRow]:
    """Return the cells that fit the table, in grid order: the extremes, those near the target, the first."""
    ranked = sorted(cells, key=lambda row: row.metrics.win.value)
    others = cells if result.target is None else _sort_by_distance(cells, result.target)
    by_priority = {row.cell: row for row in (*ranked[:1], *ranked[-1:], *others)}
    return sorted(list(by_priority.values())[: get_row_limit(MAX_GRID_ROWS)], key=lambda row: row.cell)


def _format_headline(result: SweepResult, cells: list[CellRow]) -> str:
    """State the lowest and highest win rates and their cells, or that all cells are equal."""
    rows = sorted(cells, key=lambda row: row.metrics.win.value)
    if not rows:
        return format_message("sweep.empty")
    lowest_row, highest_row = rows[0], rows[-1]
    unused_names = unused_abilities.format_unused_in_all_variants(result, labels.get_display_names(result))

    def format_extreme(extreme_row: CellRow) -> str:
        overrides = labels.format_overrides({path: extreme_row.params[path] for path in result.axes})
        tie_count = sum(row.metrics.win.value == extreme_row.metrics.win.value for row in rows) - 1
        return format_message("sweep.tied", settings=overrides, n=tie_count) if tie_count else overrides

    return format_message(
        "sweep.lead"
        if lowest_row.metrics.win.value != highest_row.metrics.win.value
        else "sweep.untried"
        if unused_names
        else "sweep.flat",
        unused=unused_names,
        n=len(rows),
        rate=labels.get_win_rate_label(result),
        low=format_proportion(lowest_row.metrics.win),
        lowest=format_extreme(lowest_row),
        high=format_proportion(highest_row.metrics.win),
        highest=format_extreme(highest_row),
    )


def _build_tables(result: SweepResult, cells: list[CellRow]) -> Iterator[Table]:
    """Yield the table of metrics by cell, truncated to the row limit."""
    has_timeouts = any(row.metrics.timeout.value > TIMEOUT_RATE_THRESHOLD for row in cells)
    rows = (
        build_path_cells(row.params, result.axes)
        | {
            result.provenance.unit: format_count(row.battles),
            Heading(labels.get_win_rate_label(result)): format_proportion(row.metrics.win),
            "verdict": ""
            if result.target is None
            else format_message(f"sweep.verdict.{_classify_cell(row, result.target)}"),
            "timeout": format_proportion(row.metrics.timeout) if has_timeouts else "",
            "phases": format_mean(row.metrics.phases),
            "any_down": format_proportion(row.metrics.any_down),
        }
        for row in _select_visible_cells(result, cells)
    )
    notes = [format_message("sweep.resumed", n=result.resumed)] if result.resumed else []
    yield Table.from_rows(
        format_message("sweep.cells"), rows, " ".join([*notes, *format_truncation_notes(len(cells))])
    )
