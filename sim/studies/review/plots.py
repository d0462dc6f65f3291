"""Plots for the `review` study."""

from functools import partial

from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from sim.studies.review.rows import LineRegretRow
from sim.studies.review.study import ReviewResult
from sim.studies.review.summary import format_line_label

_MAX_POLICY_LINES = 12


def build_plots(result: ReviewResult) -> PlotSet:
    candidates = {
        "lines": (_draw_regret_by_line, result.table),
        "calibration": (_draw_calibration, result.calibration),
    }
    kinds = {kind: [partial(draw, result)] for kind, (draw, table) in candidates.items() if len(table)}
    return PlotSet(kinds, tuple(kinds))


def _draw_regret_by_line(result: ReviewResult, ax: Axes) -> None:
    names, top_rows = labels.get_display_names(result), result.table.head(_MAX_POLICY_LINES)
    style.draw_bars(
        ax,
        [format_line_label(row, names) for row in LineRegretRow.from_table(top_rows)],
        top_rows,
        "given_away",
        scale=100,
    )
    title = style.format_truncated_title(format_message("review.plot.lines"), result.table, _MAX_POLICY_LINES)
    style.set_labels(ax, title, format_message("review.gives_away"), format_message("columns.line"))


def _draw_calibration(result: ReviewResult, ax: Axes) -> None:
    [diagonal] = ax.plot([0, 1], [0, 1], color=style.GRAY, linewidth=0.8, linestyle="--")
    measured = style.draw_curve(ax, result.calibration["said"], result.calibration, "won")
    style.format_numeric_axis(ax.xaxis, as_percent=True)
    style.format_numeric_axis(ax.yaxis, as_percent=True)
    style.set_labels(
        ax, format_message("review.calibration"), format_message("review.said"), format_message("review.won")
    )
    style.add_legend(
        ax,
        [(measured, format_message("review.plot.measured")), (diagonal, format_message("review.plot.exact"))],
    )
