"""Plot for the `toy` study."""

from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from tests.studies.toy.study import ToyResult


def build_plots(result: ToyResult) -> PlotSet:
    def draw_win_rates(ax: Axes) -> None:
        row_labels = [f"+{bonus}" for bonus in result.table["bonus"]]
        style.draw_proportion_bars(ax, row_labels, result.table, "win", style.BLUE)
        style.set_labels(ax, *(format_message(f"toy.{key}") for key in ("title", "win", "bonus")))

    return PlotSet({"win": [draw_win_rates]}, overview=("win",))
