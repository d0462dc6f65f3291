"""Text summary of the `campaign` study."""

import math
from collections.abc import Iterator, Sequence

import pandas as pd

from sim.i18n import format_message, format_number, join_with_and
from sim.rendering import labels
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import (
    format_count,
    format_mean,
    format_mean_difference,
    format_point_difference,
    format_proportion,
)
from sim.rendering.summaries.common import assemble_summary, format_gain_or_unused
from sim.rendering.summary import Heading, NumericCell, Summary, Table
from sim.results.result import AS_WRITTEN, Caution
from sim.results.table_schema import Row
from sim.studies.campaign import growth_summary
from sim.studies.campaign.growth_ablation import GROWTH_ABLATIONS, GrowthEffect
from sim.studies.campaign.rows import CapDayRow, DayRow, HeroDayRow, MysteryDayRow, NewUseRow, StrategyRow
from sim.studies.campaign.study import CampaignResult
from sim.studies.campaign.utilization import PARTY_KEY

_MAX_MYSTERY_ROWS = 16
_MAX_DAY_ROWS = 10  # not counting the row of day 1


def build_summary(result: CampaignResult) -> Summary:
    names = labels.get_display_names(result)
    headline, findings = (
        _describe_allowance_growth(result, names),
        tuple(growth_summary.build_findings(result, names)),
    )
    if result.owed and result.mysteries["spent"].any():
        headline += " " + growth_summary.format_headline(result, result.owed, names)
    tables = _build_tables(result, names)
    return assemble_summary(
        result, headline, tables, lambda caution: _format_caution_subject(caution, result, names), findings
    )


def _describe_allowance_growth(result: CampaignResult, names: DisplayNames) -> str:
    """Describe how the heroes' daily uses change from the first day to the last."""
    last_day = int(result.heroes["day"].max())
    hero_rows = sorted(
        _select_day_rows(HeroDayRow, result.heroes, last_day), key=lambda row: row.uses.allowance.value
    )
    min_row, max_row = hero_rows[0], hero_rows[-1]
    first_allowances = {
        row.hero: row.uses.allowance for row in _select_day_rows(HeroDayRow, result.heroes, 1)
    }
    key = "none" if result.mysteries.empty else "alike" if len(group_heroes(result, names)) == 1 else "apart"
    return format_message(
        f"campaign.{key}",
        day=last_day,
        played=labels.format_sample_size(result),
        win=format_proportion(result.win),
        first_low=format_mean(first_allowances[min_row.hero]),
        first_high=format_mean(first_allowances[max_row.hero]),
        low=format_mean(min_row.uses.allowance),
        poorest=names.get_creature_name(min_row.hero),
        high=format_mean(max_row.uses.allowance),
        richest=names.get_creature_name(max_row.hero),
    )


def _build_tables(result: CampaignResult, names: DisplayNames) -> Iterator[Table]:
    yield from growth_summary.build_tables(result, names)
    yield _build_daily_table(result, names)
    yield from growth_summary.build_saturation_tables(result, names)
    if not result.mysteries.empty:
        yield _build_last_day_table(result, names)
        yield _build_cap_table(result, names)
    if result.strategies is not None:
        yield _build_strategy_table(result.strategies)
    if result.owed:
        yield _build_growth_ablation_table(result.owed, is_unused=not result.mysteries["spent"].any())


def _select_day_rows[RowT: Row](row_type: type[RowT], table: pd.DataFrame, day: int) -> list[RowT]:
    return row_type.from_table(table[table["day"] == day])


def _build_daily_table(result: CampaignResult, names: DisplayNames) -> Table:
    """Build the table of running campaigns, wins and daily uses on evenly spaced days."""
    last_day = len(result.table)
    step = math.ceil(last_day / _MAX_DAY_ROWS)
    groups = {} if result.mysteries.empty else group_heroes(result, names)
    spent_heading = Heading(format_message("campaign.new_uses_spent"))
    spent_by_day = {
        row.day: row.spent for row in NewUseRow.from_table(result.new_uses) if row.hero == PARTY_KEY
    }
    rows = []
    for day in sorted({1, *range(step, last_day, step), last_day}):
        [totals], heroes = (
            _select_day_rows(DayRow, result.table, day),
            {row.hero: row for row in _select_day_rows(HeroDayRow, result.heroes, day)},
        )
        uses: dict[str, str] = {
            Heading(format_message("campaign.uses_of", who=group_label)): format_mean(
                heroes[hero].uses.allowance
            )
            for hero, group_label in groups.items()
        }
        running, wins = (
            format_proportion(totals.running),
            format_mean(totals.wins),
        )
        rows.append(
            {
                "day": format_count(day),
                "running": running,
                "no_defeat": format_proportion(result.win) if day == last_day else "",
                "wins": wins,
                **uses,
                spent_heading: format_proportion(spent_by_day[day]) if day in spent_by_day else "",
            }
        )
    return Table.from_rows(format_message("campaign.days"), rows, format_message("campaign.days_note"))


def _build_last_day_table(result: CampaignResult, names: DisplayNames) -> Table:
    """Build the table of uses on the last day with a battle, by Mystery or, if too long, by hero."""
    day = int(result.table["battles"].argmax()) + 1  # the last day with a battle
    unlocked_rows = [
        row for row in _select_day_rows(MysteryDayRow, result.mysteries, day) if row.opened.value
    ]
    is_per_mystery = len(unlocked_rows) <= _MAX_MYSTERY_ROWS
    visible_rows: Sequence[MysteryDayRow | HeroDayRow] = (
        unlocked_rows if is_per_mystery else _select_day_rows(HeroDayRow, result.heroes, day)
    )
    rows = (
        {
            "hero": names.get_creature_name(row.hero),
            "mystery": names.get_name(row.mystery, "mysteries") if isinstance(row, MysteryDayRow) else "",
            "allowance": format_mean(row.uses.allowance),
            "middle": _format_percentile_range(row.percentiles.allowance.q10, row.percentiles.allowance.q90),
            "spent": format_mean(row.uses.spent),
            "idle": format_mean(row.uses.idle),
        }
        for row in visible_rows
    )
    title = format_message(f"campaign.{'last_day' if is_per_mystery else 'last_day_by_hero'}", day=day)
    return Table.from_rows(title, rows, format_message("campaign.last_day_note"))


def _format_percentile_range(q10: float, q90: float) -> NumericCell:
    """Format the range from the percentile `q10` to `q90`, either of which may be NaN."""
    low, high = ("?" if math.isnan(quantile) else format_number(quantile) for quantile in (q10, q90))
    return NumericCell("" if low == "?" else low if low == high else f"{low}–{high}")


def _build_cap_table(result: CampaignResult, names: DisplayNames) -> Table:
    """Build the table of how often and on which day each hero's uses reach the cap."""
    groups = group_heroes(result, names)
    caps = result.caps[result.caps["reached"] > 0]
    # Heroes with the same total may still allocate their uses differently.
    are_heroes_identical = len(groups) == 1 and len(result.caps.drop(columns="hero").drop_duplicates()) == 2
    rows = [
        {
            "hero": groups[row.hero] if are_heroes_identical else names.get_creature_name(row.hero),
            "milestone": format_message(f"campaign.{row.milestone}"),
            "reached": format_proportion(row.reached),
            "median_day": format_mean(row.day),
            "middle": _format_percentile_range(row.day_q10, row.day_q90),
        }
        for row in CapDayRow.from_table(caps)
        if not are_heroes_identical or row.hero in groups
    ]
    title = format_message("campaign.caps", cap=result.provenance.rules["mystery_cap"])
    has_censored_days = caps[["day", "day_high", "day_q90"]].isna().any(axis=None)
    note = (
        format_message("campaign.past_end")
        if has_censored_days
        else ""
        if rows
        else format_message("campaign.no_caps")
    )
    return Table.from_rows(title, rows, note)


def _build_strategy_table(strategies: pd.DataFrame) -> Table:
    rows = (
        {
            "growth": get_strategy_label(row.growth),
            "no_defeat": format_proportion(row.win),
            "gain": format_point_difference(row.gain),
            "total_wins": format_mean(row.wins),
            "wins_gain": format_mean_difference(row.wins_gain),
        }
        for row in StrategyRow.from_table(strategies)
    )
    return Table.from_rows(format_message("campaign.strategies"), rows)


def _build_growth_ablation_table(ablation: GrowthEffect, *, is_unused: bool) -> Table:
    """Build the one-row table of win rates with and without growth, and the gain from each kind."""
    row: dict[str, str] = {
        "with_growth": format_proportion(ablation.win),
        "without_growth": format_proportion(ablation.without),
        "gain": format_gain_or_unused(ablation.gain, is_unused),
    }
    gain_by_kind = {kind: gain for kind in GROWTH_ABLATIONS if (gain := getattr(ablation, kind))}
    kind_cells: dict[str, str] = {
        Heading(format_message(f"campaign.{kind}")): format_gain_or_unused(gain, is_unused)
        for kind, gain in gain_by_kind.items()
    }
    notes = [
        growth_summary.format_won_definition(ablation),
        *([format_message("campaign.kinds")] if gain_by_kind else []),
    ]
    return Table.from_rows(format_message("campaign.owed"), [row | kind_cells], " ".join(notes))


def group_heroes(result: CampaignResult, names: DisplayNames) -> dict[str, str]:
    """Group heroes with the same allowance curve, and map each group's first hero to the group's label."""
    groups: dict[tuple[float, ...], list[str]] = {}
    for hero, days in result.heroes.groupby("hero", sort=False):
        groups.setdefault(tuple(days["allowance"]), []).append(str(hero))
    if len(groups) == 1 and len(all_heroes := next(iter(groups.values()))) > 1:
        return {all_heroes[0]: format_message("results.each_hero")}
    return {heroes[0]: join_with_and(map(names.get_creature_name, heroes)) for heroes in groups.values()}


def get_strategy_label(name: str) -> str:
    return format_message("results.as_written" if name == AS_WRITTEN else f"campaign.strategy.{name}")


def _format_caution_subject(caution: Caution[str], result: CampaignResult, names: DisplayNames) -> str:
    """Return the display text of `caution.subject`."""
    if caution.kind == "mystery_never_used":
        owners = (hero for hero in result.mysteries["hero"] if caution.subject.startswith(f"{hero}."))
        hero = max(owners, key=len, default=caution.subject.rpartition(".")[0])  # names can contain dots
        mystery = caution.subject[len(hero) + 1 :]
        return f"{names.get_name(mystery, 'mysteries')} ({names.get_creature_name(hero)})"
    return caution.subject
