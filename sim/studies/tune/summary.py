"""Text summary of the `tune` study."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from sim.experiments.metrics import PROPORTION_METRICS
from sim.i18n import format_message, format_number
from sim.rendering import labels, unused_abilities
from sim.rendering.number_format import format_count, format_exact_points, format_metric
from sim.rendering.summaries.common import (
    MAX_GRID_ROWS,
    assemble_summary,
    build_metrics_table,
    build_path_cells,
    format_truncation_notes,
)
from sim.rendering.summary import CodeBlock, Heading, Summary, Table, get_row_limit
from sim.studies.tune.rows import CandidateRow
from sim.studies.tune.study import TuneResult

_MAX_TIED_CANDIDATES = 4


def build_summary(result: TuneResult) -> Summary:
    return assemble_summary(
        result, _format_headline(result), _build_sections(result), findings=_describe_ties(result)
    )


def _format_headline(result: TuneResult) -> str:
    unused_names = unused_abilities.format_unused_in_all_variants(result, labels.get_display_names(result))
    return format_message(
        "tune.untried" if unused_names and result.verdict == "out_of_range" else f"tune.{result.verdict}",
        unused=unused_names,
        params=labels.format_overrides(result.params),
        metric=labels.get_metric_label(result.metric, result),
        value=format_metric(result.metric, result.value),
        before=format_metric(result.metric, result.before),
        target=labels.format_target(result.metric, result.target or 0),
        within=_format_tolerance(result),
    )


def _describe_ties(result: TuneResult) -> Iterator[str]:
    """Yield the candidates whose intervals reach that of the chosen one, if the win rate was maximized."""
    if result.target is not None:
        return
    chosen, *others = CandidateRow.from_table(select_nearest_rows(result, len(result.table)))
    if tied_labels := [
        labels.format_overrides(row.params) for row in others if row.value.high >= chosen.value.low
    ]:
        tied_labels = [f"({label})" if len(result.params) > 1 else label for label in tied_labels]
        yield format_message("tune.tied", params=labels.join_truncated(tied_labels, _MAX_TIED_CANDIDATES))


def _format_tolerance(result: TuneResult) -> str:
    """Format the tolerance; "" if the result has none."""
    if result.tolerance is None:
        return ""
    size = (
        format_exact_points(result.tolerance)
        if result.metric in PROPORTION_METRICS
        else format_number(result.tolerance, ".3g")
    )
    return format_message("tune.within", size=size)


def _build_sections(result: TuneResult) -> Iterator[Table | CodeBlock]:
    """Yield the held-out metrics, the candidates nearest the target, and any YAML to paste."""
    table = build_metrics_table(
        format_message("tune.fresh", played=labels.format_sample_size(result)), result, result
    )
    before_label = format_message("tune.before", metric=labels.get_metric_label(result.metric, result))
    yield replace(table, rows=(*table.rows, (before_label, format_metric(result.metric, result.before))))
    rows = (
        build_path_cells(row.params, result.params)
        | {
            result.provenance.unit: format_count(row.battles),
            Heading(labels.get_metric_label(result.metric, result)): format_metric(result.metric, row.value),
            "choice": format_message("tune.chosen") if row.chosen else "",
        }
        for row in CandidateRow.from_table(
            select_nearest_rows(result, get_row_limit(MAX_GRID_ROWS)).sort_index()
        )
    )
    yield Table.from_rows(
        format_message("tune.search"),
        rows,
        " ".join([format_message("tune.search_note"), *format_truncation_notes(len(result.table))]),
    )
    if result.paste:
        yield CodeBlock(format_message("tune.paste"), result.paste, format_message("tune.paste_note"))


def select_nearest_rows(result: TuneResult, max_rows: int) -> pd.DataFrame:
    """Return the `max_rows` candidates closest to the target, the chosen one first."""
    candidates = result.table
    distances = (candidates["value"] - (1.0 if result.target is None else result.target)).abs()
    return candidates.loc[distances.where(~candidates["chosen"], -1).nsmallest(max_rows).index]
