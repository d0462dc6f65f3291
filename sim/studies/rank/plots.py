"""Plots for the `rank` study."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import Panel, PlotSet
from sim.studies.rank.rows import ComponentRow, MonsterRow
from sim.studies.rank.study import RankResult
from sim.studies.rank.summary import format_component_label, format_monster_label

_MAX_ROWS = 60


def build_plots(result: RankResult) -> PlotSet:
    kinds: dict[str, list[Panel]] = (
        {"monsters": [partial(_draw_break_even_counts, result)]} if len(result.table) else {}
    )
    if result.worth is not None:
        kinds["worth"] = [partial(_draw_ablation_losses, result, result.worth)]
    return PlotSet(kinds, tuple(kinds)[:1])


def _draw_break_even_counts(result: RankResult, ax: Axes) -> None:
    """Draw each monster's break-even count. A count that is only a bound is gray and annotated."""
    names, top_rows = labels.get_display_names(result), result.table.head(_MAX_ROWS)
    rows = MonsterRow.from_table(top_rows)
    # A one-sided bound has no interval.
    top_rows = top_rows.assign(
        **{column: top_rows[column].where(top_rows["bound"] == "") for column in ("even_low", "even_high")}
    )
    colors = [style.GRAY if row.bound else style.BLUE for row in rows]
    style.draw_bars(
        ax, [format_monster_label(result, row, names) for row in rows], top_rows, "even", color=colors
    )
    for row_index, row in enumerate(rows):
        if row.bound:
            annotation = " " + format_message(f"rank.{row.bound}", n=round(row.even.value))
            ax.text(
                row.even.value,
                row_index,
                annotation,
                va="center",
                fontsize=style.SMALL_FONT_SIZE,
                color=style.TEXT_COLOR,
            )
    ax.margins(x=0.22 if any(top_rows["bound"]) else 0.05)
    title = style.format_truncated_title(format_message("rank.plot.monsters"), result.table, _MAX_ROWS)
    style.set_labels(ax, title, format_message("rank.plot.even"), format_message("columns.monster"))


def _draw_ablation_losses(result: RankResult, table: pd.DataFrame, ax: Axes) -> None:
    """Draw the win rate lost without each component, in percentage points."""
    names, top_rows = labels.get_display_names(result), table.head(_MAX_ROWS)
    row_labels = [
        format_component_label(row.kind, row.name, names)
        + (f" ({row.scenario})" if len(result.scenarios) > 1 else "")
        + (f" ({format_message('results.never_used')})" if row.unused else "")
        for row in ComponentRow.from_table(top_rows)
    ]
    style.draw_bars(ax, row_labels, top_rows, "worth", scale=100)
    style.set_labels(
        ax,
        style.format_truncated_title(format_message("rank.plot.worth"), table, _MAX_ROWS),
        format_message("rank.plot.lost"),
        format_message("rank.plot.part"),
    )
