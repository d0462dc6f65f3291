"""Plots for the `price` study."""

from functools import partial

from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from sim.studies.price.rows import VerdictRow
from sim.studies.price.study import PriceResult
from sim.studies.price.summary import get_cost_unit, get_player_label, select_player_rows

_MAX_PANELS = 12
_OUTLIER_PRICE_FACTOR = 2  # a defined price this many times above all other tested prices is not plotted


def build_plots(result: PriceResult) -> PlotSet:
    rows = select_player_rows(result, result.player)[:_MAX_PANELS]
    metric_by_kind = {"use": "uses", "share": "share", "worth": "worth"}
    kinds = {
        kind: [partial(_draw_metric_by_price, result, row, metric) for row in rows]
        for kind, metric in metric_by_kind.items()
    }
    return PlotSet(kinds, ("use",))


def _draw_metric_by_price(result: PriceResult, technique_row: VerdictRow, metric: str, ax: Axes) -> None:
    """Draw `metric` against price for one technique, shading the too-cheap and unused price ranges."""
    names = labels.get_display_names(result)
    price_rows = result.prices[result.prices["technique"] == technique_row.technique]
    max_price = min(
        price_rows["price"].max(),
        _OUTLIER_PRICE_FACTOR * (1 + price_rows.loc[~price_rows["written"], "price"].max()),
    )
    legend_entries = []
    for series_index, (player, player_rows) in enumerate(
        price_rows[price_rows["price"] <= max_price].groupby("player", sort=False)
    ):
        if player_rows[metric].isna().all() and metric == "worth":
            continue
        if metric == "worth":
            player_rows = player_rows.assign(
                **{name: 100 * player_rows[name] for name in ("worth", "worth_low", "worth_high")}
            )
        legend_entries.append(
            (
                style.draw_curve(ax, player_rows["price"], player_rows, metric, series_index),
                get_player_label(result, str(player), names),
            )
        )
    if technique_row.price <= max_price:
        legend_entries.append(
            (
                ax.axvline(technique_row.price, color=style.TEXT_COLOR, linestyle="--"),
                format_message("price.as_written"),
            )
        )
    zones = {
        "crowds_out": (-0.5, technique_row.crowds_up_to + 0.5),
        "unused": (technique_row.unused_from - 0.5, max_price + 0.5),
    }
    for (usage, (start, end)), color in zip(zones.items(), (style.ORANGE, style.GRAY), strict=True):
        if start < end:
            zone = ax.axvspan(start, end, color=color, alpha=0.15, linewidth=0)
            legend_entries.append(
                (
                    zone,
                    f"{format_message(f'price.use.{usage}')} "
                    f"({get_player_label(result, technique_row.player, names)})",
                )
            )
    ax.axhline(0, color=style.GRAY, linewidth=0.8)
    ax.set_xlim(-0.5, max_price + 0.5)
    style.format_numeric_axis(ax.xaxis, integer_ticks=True)
    style.format_numeric_axis(ax.yaxis, as_percent=metric == "share")
    y_label = format_message("columns.worth" if metric == "worth" else f"price.column.{metric}")
    title = format_message(f"price.plot.{metric}", name=names.get_name(technique_row.technique, "techniques"))
    style.set_labels(ax, title, format_message("price.price_in", unit=get_cost_unit(technique_row)), y_label)
    style.add_legend(ax, legend_entries)
