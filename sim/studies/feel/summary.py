"""Text summary of the `feel` study."""

from collections.abc import Iterator

from sim.i18n import format_message, format_number
from sim.rendering import labels
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import format_absolute_points, format_point_difference, format_proportion
from sim.rendering.summaries.common import assemble_summary
from sim.rendering.summary import Heading, Summary, Table
from sim.results.table_schema import Row
from sim.studies.feel.rows import ActionRow, FlagRow, HeroTurnsRow, PacingRow
from sim.studies.feel.study import FLAG_THRESHOLDS, FeelResult

_MAX_HEADLINE_FLAGS = 4
_MAX_ACTIONS_PER_ENCOUNTER = 5


def build_summary(result: FeelResult) -> Summary:
    return assemble_summary(result, format_headline(result), build_tables(result))


def format_headline(result: FeelResult) -> str:
    """List the flagged metrics, or if there are none, the hero who loses the most turns."""
    names = labels.get_display_names(result)
    flags = [_format_flag(row, names) for row in _sort_flags(result)]
    if len(flags) > _MAX_HEADLINE_FLAGS:
        flags[_MAX_HEADLINE_FLAGS:] = [format_message("feel.more", n=len(flags) - _MAX_HEADLINE_FLAGS)]
    if flags:
        return format_message("feel.stands_out", flags="; ".join(flags))
    no_findings_text = format_message("feel.nothing", played=labels.format_sample_size(result))
    heroes = HeroTurnsRow.from_table(result.heroes.dropna(subset=["idle", "out"]))  # heroes that had a turn
    if not heroes:
        return no_findings_text
    row = max(heroes, key=lambda row: row.idle.value + row.out.value)
    idle, out = format_proportion(row.idle), format_proportion(row.out)
    key = "feel.lost_most" if row.idle.value + row.out.value else "feel.lost_none"
    return (
        f"{no_findings_text} {format_message(key, hero=_format_hero_label(row, names), idle=idle, out=out)}"
    )


def build_tables(result: FeelResult) -> Iterator[Table]:
    """Yield the tables of encounters, heroes and actions, after the flags if the headline omits some."""
    names = labels.get_display_names(result)

    def format_proportion_cells(row: Row, *keys: str) -> dict[str, str]:
        return {
            Heading(format_message(f"feel.column.{key}")): format_proportion(getattr(row, key))
            for key in keys
        }

    if len(result.flags) > _MAX_HEADLINE_FLAGS:
        heading: str = Heading(format_message("feel.column.flag"))
        flags = ({heading: _format_flag(row, names)} for row in _sort_flags(result))
        yield Table.from_rows(format_message("feel.flags"), flags)
    encounter_rows = (
        {"encounter": row.encounter, **format_proportion_cells(row, "win_first", "win_second")}
        | {Heading(format_message("feel.column.initiative")): format_point_difference(row.initiative)}
        | format_proportion_cells(row, "comebacks", "rallies")
        for row in PacingRow.from_table(result.table)
    )
    yield Table.from_rows(
        format_message("feel.fights", played=labels.format_sample_size(result)),
        encounter_rows,
        format_message("feel.fights_note"),
    )
    heroes = (
        {"encounter": row.encounter, "hero": names.get_creature_name(row.hero)}
        | format_proportion_cells(row, "idle", "walked", "out")
        | {
            Heading(format_message("feel.column.commonest")): get_action_name(row, names),
            **format_proportion_cells(row, "share"),
        }
        for row in HeroTurnsRow.from_table(result.heroes)
    )
    yield Table.from_rows(format_message("feel.heroes"), heroes, format_message("feel.heroes_note"))
    actions = (
        {
            "encounter": row.encounter,
            "action": get_action_name(row, names),
            **format_proportion_cells(row, "share"),
        }
        for row in ActionRow.from_table(
            result.actions.groupby("encounter", sort=False).head(_MAX_ACTIONS_PER_ENCOUNTER)
        )
    )
    thresholds = {kind: format_number(100 * threshold, ".0f") for kind, threshold in FLAG_THRESHOLDS.items()}
    yield Table.from_rows(format_message("feel.actions"), actions, format_message("feel.bars", **thresholds))


def get_action_name(row: ActionRow | FlagRow | HeroTurnsRow, names: DisplayNames) -> str:
    return names.get_ability_name(row.action, row.origin)


def _sort_flags(result: FeelResult) -> list[FlagRow]:
    """Order the flags round-robin by kind, the most severe first, so that no kind fills the headline."""
    flags = result.flags
    excess = (flags["value"].abs() - flags["kind"].map(FLAG_THRESHOLDS)).abs().astype(float)
    ranks = excess.groupby(flags["kind"]).rank(method="first", ascending=False)
    return FlagRow.from_table(flags.loc[ranks.sort_values(kind="stable").index])


def _format_flag(row: FlagRow, names: DisplayNames) -> str:
    value, kind = row.value, row.kind
    text = format_message(
        "feel.flag.second_is_better" if kind == "initiative" and value.value < 0 else f"feel.flag.{kind}",
        value=format_absolute_points(value) if kind == "initiative" else format_proportion(value),
        hero=names.get_creature_name(row.hero),
        action=get_action_name(row, names),
    )
    return format_message("feel.in_fight", name=row.encounter, flag=text) if row.encounter else text


def _format_hero_label(row: HeroTurnsRow, names: DisplayNames) -> str:
    hero = names.get_creature_name(row.hero)
    return f"{hero} ({row.encounter})" if row.encounter else hero
