"""Plots for the `sensitivity` study."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from sim.studies.sensitivity.rows import ChangeRow
from sim.studies.sensitivity.study import SensitivityResult
from sim.studies.sensitivity.summary import format_change_label

_MAX_CHANGES = 18


def build_plots(result: SensitivityResult) -> PlotSet:
    tables = {"tornado": result.table, "stats": result.stats, "rulings": result.rulings}
    kinds = {
        kind: [partial(_draw_tornado, result, kind, table)] for kind, table in tables.items() if len(table)
    }
    return PlotSet(kinds, ("tornado",))


def _draw_tornado(result: SensitivityResult, kind: str, table: pd.DataFrame, ax: Axes) -> None:
    """Draw the win-rate gains of the first `_MAX_CHANGES` changes in `table`, in percentage points."""
    names, top_rows = labels.get_display_names(result), table.head(_MAX_CHANGES)
    style.draw_bars(
        ax,
        [format_change_label(row, names) for row in ChangeRow.from_table(top_rows)],
        top_rows,
        "gain",
        scale=100,
    )
    title = style.format_truncated_title(format_message(f"sensitivity.plot.{kind}"), table, _MAX_CHANGES)
    style.set_labels(
        ax,
        title,
        format_message("sensitivity.plot.moved", rate=labels.get_win_rate_label(result)),
        format_message("columns.change"),
    )
