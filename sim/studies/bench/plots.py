"""Plot for the `bench` study."""

from functools import partial

from matplotlib.axes import Axes

from sim.i18n import format_message, format_number
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from sim.studies.bench.rows import TimingRow
from sim.studies.bench.study import BenchResult


def build_plots(result: BenchResult) -> PlotSet:
    return PlotSet({"speed": [partial(_draw_throughput, result)]}, ("speed",))


def _draw_throughput(result: BenchResult, ax: Axes) -> None:
    """Draw a bar for each benchmark case, in millions of turns per second."""
    rows = TimingRow.from_table(result.table)
    millions = [row.turns_per_second / 1e6 for row in rows]
    bars = ax.barh(range(len(rows)), millions, 0.68, color=style.BLUE)
    ax.bar_label(
        bars, [format_number(rate, ".3g") for rate in millions], padding=3, fontsize=style.SMALL_FONT_SIZE
    )
    ax.margins(x=0.1)
    style.set_row_labels(ax, [format_message("bench.plot.case", case=row.case, n=row.cores) for row in rows])
    style.format_numeric_axis(ax.xaxis)
    style.set_labels(
        ax,
        format_message("bench.plot.bench"),
        format_message("bench.plot.millions"),
        format_message("columns.case"),
    )
