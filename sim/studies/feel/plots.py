"""Plots for the `feel` study."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sim.i18n import format_message
from sim.rendering import labels
from sim.rendering.plots import style
from sim.rendering.plots.panels import PlotSet
from sim.studies.feel.rows import ActionRow, HeroTurnsRow
from sim.studies.feel.study import FeelResult
from sim.studies.feel.summary import get_action_name

_MAX_ROWS = 16


def build_plots(result: FeelResult) -> PlotSet:
    kinds = {"initiative": [partial(_draw_initiative, result)], "turns": [partial(_draw_lost_turns, result)]}
    if len(result.actions):
        kinds["actions"] = [partial(_draw_action_frequencies, result)]
    return PlotSet(kinds, tuple(kinds))


def _draw_initiative(result: FeelResult, ax: Axes) -> None:
    encounter_names = [name or result.provenance.scenario for name in result.table["encounter"]]
    _draw_proportion_dots(ax, encounter_names, result.table, "win_first", "win_second", "comebacks")
    style.set_labels(
        ax,
        format_message("feel.plot.initiative"),
        format_message("plots.of_battles"),
        format_message("columns.encounter"),
    )


def _draw_lost_turns(result: FeelResult, ax: Axes) -> None:
    heroes, names = result.heroes, labels.get_display_names(result)
    worst_rows = heroes.loc[(heroes["idle"] + heroes["out"]).nlargest(_MAX_ROWS).index].sort_index()
    row_labels = [
        _append_encounter(names.get_creature_name(row.hero), row.encounter)
        for row in HeroTurnsRow.from_table(worst_rows)
    ]
    _draw_proportion_dots(ax, row_labels, worst_rows, "idle", "out")
    title = style.format_truncated_title(format_message("feel.plot.turns"), heroes, _MAX_ROWS)
    style.set_labels(ax, title, format_message("feel.plot.of_turns"), format_message("columns.hero"))


def _draw_action_frequencies(result: FeelResult, ax: Axes) -> None:
    top_rows, names = result.actions.nlargest(_MAX_ROWS, "share"), labels.get_display_names(result)
    row_labels = [
        _append_encounter(get_action_name(row, names), row.encounter)
        for row in ActionRow.from_table(top_rows)
    ]
    style.draw_proportion_bars(ax, row_labels, top_rows, "share", style.BLUE)
    title = style.format_truncated_title(format_message("feel.plot.actions"), result.actions, _MAX_ROWS)
    style.set_labels(ax, title, format_message("feel.column.share"), format_message("columns.action"))


def _draw_proportion_dots(ax: Axes, row_labels: list[str], table: pd.DataFrame, *columns: str) -> None:
    """Draw one row per label, with a marker and an interval for each of the proportion `columns`."""
    legend_entries = style.draw_dots(
        ax,
        row_labels,
        {format_message(f"feel.column.{column}"): (table.reset_index(), column) for column in columns},
    )
    ax.set_xlim(-0.02, 1.02)
    style.add_legend(ax, legend_entries)


def _append_encounter(name: str, encounter: str) -> str:
    return f"{name} ({encounter})" if encounter else name
