"""Text summary of the `rank` study."""

import math
from collections.abc import Iterator, Sequence

import pandas as pd

from sim.i18n import format_message, format_number
from sim.rendering import labels
from sim.rendering.display_names import INVENTORY_KINDS, DisplayNames
from sim.rendering.number_format import format_count, format_mean, format_proportion
from sim.rendering.summaries.common import assemble_summary, format_gain_or_unused
from sim.rendering.summary import Heading, NumericCell, Summary, Table
from sim.results.result import Caution
from sim.studies.rank.rows import ComponentRow, MonsterRow
from sim.studies.rank.study import RankResult

_MAX_TIED_NAMES = 4
_LIBRARY_KINDS = {"technique": ("techniques",), "item": INVENTORY_KINDS, "mystery": ("mysteries",)}


def build_summary(result: RankResult) -> Summary:
    names = labels.get_display_names(result)
    return assemble_summary(
        result,
        _format_headline(result, names),
        _build_tables(result, names),
        lambda caution: _format_caution_subject(result, caution, names),
    )


def _format_headline(result: RankResult, names: DisplayNames) -> str:
    """Name the hardest and easiest monsters by break-even count, including statistical ties."""
    rows = MonsterRow.from_table(result.table)
    if not rows:
        return format_message("rank.undecided" if result.provenance.timeouts else "rank.empty")
    if len(rows) == 1:
        return format_message(
            "rank.one",
            hardest=format_monster_label(result, rows[0], names),
            few=_format_break_even_count(rows[0]),
        )
    if rows[0].bound and all(row.bound == rows[0].bound for row in rows):
        return format_message(f"rank.all_{rows[0].bound}")
    hardest, easiest = labels.find_tied_extremes(rows, _get_break_even_interval)
    if len(hardest) == len(easiest) == len(rows):
        return format_message("rank.alike")

    def format_extreme(key: str, tied: Sequence[MonsterRow]) -> str:
        """Format the monster or the `tied` monsters at the extreme `key`, with their counts."""
        if len(tied) == 1:
            return format_message(
                f"rank.{key}",
                name=format_monster_label(result, tied[0], names),
                n=_format_break_even_count(tied[0]),
            )
        tied_labels = [
            format_message(
                "rank.with_count",
                name=format_monster_label(result, row, names),
                n=_format_break_even_count(row),
            )
            for row in tied
        ]
        return format_message(f"rank.{key}_tied", names=labels.join_truncated(tied_labels, _MAX_TIED_NAMES))

    return f"{format_extreme('hardest', hardest)}; {format_extreme('easiest', easiest)}."


def _get_break_even_interval(row: MonsterRow) -> tuple[float, float]:
    """Return the interval of the break-even count of `row`. An unknown upper bound is infinite."""
    if row.bound:
        return (0, row.even.value) if row.bound == "fewer" else (row.even.value, math.inf)
    return row.even.low, math.inf if math.isnan(row.even.high) else row.even.high


def _build_tables(result: RankResult, names: DisplayNames) -> Iterator[Table]:
    """Yield the table of break-even counts, then that of the ablations if they were measured."""
    rows = (
        {
            "monster": format_monster_label(result, row, names),
            "even": _format_break_even_count(row),
            "nearest": format_count(row.count),
            "win": format_proportion(row.win),
        }
        for row in MonsterRow.from_table(result.table)
    )
    notes = (
        [format_message("rank.note"), format_message("rank.group_note")]
        if result.groups
        else [format_message("rank.note")]
    )
    yield Table.from_rows(format_message("rank.monsters"), rows, " ".join(notes))
    if result.worth is not None:
        yield _build_ablation_table(result, result.worth, names)


def _format_break_even_count(row: MonsterRow) -> NumericCell:
    """Format the number of the row's monsters at which the battle is even."""
    if row.bound:
        return NumericCell(format_message(f"rank.{row.bound}", n=format_number(row.even.value, ".0f")))
    return format_mean(row.even)


def _build_ablation_table(result: RankResult, ablations: pd.DataFrame, names: DisplayNames) -> Table:
    rows = (
        {
            "scenario": row.scenario if len(result.scenarios) > 1 else "",
            "name": format_component_label(row.kind, row.name, names),
            "kind": format_message(f"rank.kind.{row.kind}"),
            Heading(format_message("rank.without")): format_proportion(row.win),
            "worth": format_gain_or_unused(row.worth, row.unused),
        }
        for row in ComponentRow.from_table(ablations)
    )
    return Table.from_rows(format_message("rank.worth"), rows)


def format_component_label(kind: str, name: str, names: DisplayNames) -> str:
    """Return the display name of the removed hero, technique, item or Mystery."""
    return names.get_creature_name(name) if kind == "hero" else names.get_name(name, *_LIBRARY_KINDS[kind])


def format_monster_label(result: RankResult, row: MonsterRow, names: DisplayNames) -> str:
    """Return the row's monster or group, qualified by scenario and encounter if there are several."""
    qualifiers = [
        getattr(row, column) for column in ("scenario", "encounter") if result.table[column].nunique() > 1
    ]
    return _format_monster_or_group(result, row.monster, names) + (
        f" ({', '.join(qualifiers)})" if qualifiers else ""
    )


def _format_monster_or_group(result: RankResult, name: str, names: DisplayNames) -> str:
    if name in result.groups:
        return format_message("rank.group", members=labels.format_lineup(result.groups[name], names))
    return names.get_creature_name(name)


def _format_caution_subject(result: RankResult, caution: Caution[str], names: DisplayNames) -> str:
    """Return the display text of `caution.subject`."""
    if caution.kind in ("timeouts", "undecided"):
        return _format_monster_or_group(result, caution.subject, names)
    if caution.kind == "better_without":
        kind, _, name = caution.subject.partition(".")
        return format_component_label(kind, name, names)
    return caution.subject
