"""Plot for the `compose` study."""

from functools import partial

from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from sim.studies.compose.study import ComposeResult
from sim.studies.compose.summary import format_lineup_labels


def build_plots(result: ComposeResult) -> PlotSet:
    return PlotSet({"lineups": [partial(_draw_lineups, result)]}, ("lineups",))


def _draw_lineups(result: ComposeResult, ax: Axes) -> None:
    """Draw each lineup's win rates over the band of the target and its tolerance."""
    low, high = max(0, result.target - result.tolerance), min(1, result.target + result.tolerance)
    band = ax.axvspan(low, high, color=style.GREEN, alpha=0.18, linewidth=0)
    series = {format_message("compose.scripted"): (result.table, "win")}
    if result.training:
        series[format_message("compose.by_trained")] = (result.table, "trained")
    legend_entries = style.draw_dots(
        ax, [name.replace(" + ", "\n") for name in format_lineup_labels(result)], series
    )
    style.set_labels(
        ax,
        format_message("compose.plot.title"),
        labels.get_win_rate_label(result),
        format_message("compose.lineup"),
    )
    style.add_legend(ax, [*legend_entries, (band, format_message("compose.plot.target"))])
