"""Tables of a run's counters by creature, ability, policy line and d20 band."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from sim.content.bundled import list_bundled_policies
from sim.experiments.counter_rows import (
    AbilityRow,
    BandRow,
    CreatureKey,
    CreatureRow,
    LineOutcomes,
    PolicyLineRow,
)
from sim.i18n import format_message, format_number, has_message, join_with_and
from sim.rendering import labels
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import format_count, format_mean, format_proportion
from sim.rendering.summary import Table
from sim.runner.counters import SKIP_REASONS
from sim.studies.campaign.study import CampaignResult
from sim.studies.run.study import EncountersResult, RunResult

AnyRunResult = RunResult | EncountersResult

_CREATURE_COLUMNS = ("damage", "taken", "healing", "knockouts", "downs")
_ABILITY_COLUMNS = ("uses", "damage", "healing", "reserve_spent")
_UNEVALUATED_REASON_KEYS = {"lacks": "lacks", "condition": "never_true", "": "never_read"}
_MAX_REASONS = 3


def build_creature_table(result: AnyRunResult) -> Table:
    names = labels.get_display_names(result)
    rows = (
        _build_owner_cells(encounter, row, names) | _format_means(row, _CREATURE_COLUMNS)
        for encounter, run in _get_runs(result).items()
        for row in CreatureRow.from_table(run.creatures)
        if row.side != "summoned" or any(getattr(row, name) for name in _CREATURE_COLUMNS)
    )
    return Table.from_rows(format_message("tallies.creatures"), rows, format_message("tallies.averages"))


def build_ability_table(result: AnyRunResult) -> Table:
    """Build the table of mean counters by ability, with auras and terrain last."""
    names = labels.get_display_names(result)
    abilities = [
        (encounter, row)
        for encounter, run in _get_runs(result).items()
        for row in AbilityRow.from_table(run.abilities)
    ]
    rows = (
        _build_owner_cells(encounter, row, names)
        | {"ability": names.get_ability_name(row.ability, row.origin), "kind": _format_origin(row)}
        | _format_means(row, _ABILITY_COLUMNS)
        for encounter, row in sorted(abilities, key=lambda pair: pair[1].side in ("aura", "terrain"))
        if row.side in ("party", "foes") or row.uses
    )
    return Table.from_rows(format_message("tallies.abilities"), rows, format_message("tallies.averages"))


def build_policy_line_table(result: AnyRunResult) -> Table:
    names = labels.get_display_names(result)
    rows = (
        _build_owner_cells(encounter, row, names)
        | _build_line_cells(row)
        | {"fired": format_mean(row.mean_fired), "why_not": _format_line_failures([row])}
        for encounter, run in _get_runs(result).items()
        for row in filter(_is_relevant, PolicyLineRow.from_table(run.lines))
    )
    return Table.from_rows(format_message("tallies.lines"), rows, format_message("tallies.lines_note"))


def build_never_fired_table(result: AnyRunResult, campaign: CampaignResult | None = None) -> Table:
    """Tabulate the policy lines that never fired in any encounter or in `campaign`.

    A line of a bundled policy is listed only if it fired for no creature.
    """
    names = labels.get_display_names(result)
    tables = [*(run.lines for run in _get_runs(result).values()), campaign.lines if campaign else None]
    rows_by_line: dict[tuple[str | int, ...], list[PolicyLineRow]] = {}
    for table in tables:
        for row in filter(_is_relevant, PolicyLineRow.from_table(table)):
            owner = () if _is_bundled(row) else (row.side, row.creature)
            rows_by_line.setdefault((*owner, row.policy, row.line), []).append(row)
    rows = (
        {"creature": join_with_and(dict.fromkeys(_format_owner(row, names) for row in line_rows))}
        | _build_line_cells(line_rows[0])
        | {"why_not": _format_line_failures(line_rows)}
        for line_rows in rows_by_line.values()
        if not any(row.outcomes.fired for row in line_rows)
    )
    return Table.from_rows(format_message("tallies.never_fired"), rows)


def build_d20_band_table(result: AnyRunResult) -> Table:
    """Build the table of how often each d20 band is rolled and executed, and why it fails."""
    names = labels.get_display_names(result)
    rows = (
        _build_owner_cells(encounter, row, names)
        | {
            "band": row.band,
            "action": names.get_ability_name(row.ability, "action"),
            "rolled": format_mean(row.mean_rolled),
            "done": format_proportion(row.done) if row.rolled else "",
            "why_not": _format_failure_reasons([row.outcomes]),
        }
        for encounter, run in _get_runs(result).items()
        for row in BandRow.from_table(run.bands)
        if row.side == "foes" or row.rolled
    )
    table = Table.from_rows(format_message("tallies.bands"), rows)
    return table if table.rows else Table.from_rows(table.title, (), format_message("tallies.no_bands"))


TABLE_BUILDERS: dict[str, Callable[[AnyRunResult], Table]] = {
    "creature": build_creature_table,
    "ability": build_ability_table,
    "line": build_policy_line_table,
    "band": build_d20_band_table,
}


def _get_runs(result: AnyRunResult) -> dict[str, RunResult]:
    """Return the run of each encounter by name. A single battle has the name ""."""
    return {"": result} if isinstance(result, RunResult) else result.encounters


def _is_relevant(row: PolicyLineRow) -> bool:
    """Return False for a generic line with no matching ability, or a line of a summon that never appeared."""
    nonzero_counters = {name for name, count in vars(row.outcomes).items() if count}
    lacks_ability = row.never == "lacks" or nonzero_counters == {"lacks"}
    was_present = row.side in ("party", "foes") or bool(nonzero_counters)
    if _is_bundled(row):
        return was_present and not lacks_ability and not row.never
    return was_present and not (lacks_ability and row.text.startswith("role"))


def _is_bundled(row: PolicyLineRow) -> bool:
    return str(row.place).startswith(f"{row.policy}.yaml:") and row.policy in list_bundled_policies()


def _build_owner_cells(encounter: str, row: CreatureKey, names: DisplayNames) -> dict[str, str]:
    return {"encounter": encounter, "creature": _format_owner(row, names)}


def _format_owner(row: CreatureKey, names: DisplayNames) -> str:
    return format_message(f"terms.owner.{row.side}", name=names.get_owner_name(row.creature, row.side))


def _format_origin(row: AbilityRow) -> str:
    origin_key, aspect_key = f"terms.origin.{row.origin}", f"terms.aspect.{row.aspect}"
    return (format_message(origin_key) if has_message(origin_key) else "") + (
        f", {format_message(aspect_key)}" if has_message(aspect_key) else ""
    )


def _build_line_cells(row: PolicyLineRow) -> dict[str, str]:
    return {"line": format_count(row.line), "text": f"{row.text} ({row.place})"}


def _format_means(row: CreatureRow | AbilityRow, counters: Iterable[str]) -> dict[str, str]:
    """Format the mean per battle of each of `counters`."""
    return {counter: format_mean(getattr(row, f"mean_{counter}")) for counter in counters}


def _format_line_failures(rows: Sequence[PolicyLineRow]) -> str:
    """Format why the policy line of `rows` did not fire, or why it was never evaluated."""
    reasons = _format_failure_reasons([row.outcomes for row in rows])
    if reasons or rows[0].outcomes.fired:
        return reasons
    return format_message(f"terms.skip_reason.{_UNEVALUATED_REASON_KEYS[rows[0].never]}")


def _format_failure_reasons(outcomes: Sequence[LineOutcomes]) -> str:
    """Format the most frequent reasons for not firing in `outcomes`, with their proportions."""
    counts = Counter({reason: sum(getattr(item, reason) for item in outcomes) for reason in SKIP_REASONS})
    proportions = (
        (format_message(f"terms.skip_reason.{reason}"), count / counts.total())
        for reason, count in counts.most_common(_MAX_REASONS)
        if count
    )
    return ", ".join(
        f"{reason} {format_number(proportion, '.0%') if proportion >= 0.01 else '<1%'}"
        for reason, proportion in proportions
    )
