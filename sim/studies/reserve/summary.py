"""Text summary of the `reserve` study."""

from collections.abc import Iterator, Sequence

import pandas as pd

from sim.i18n import format_message, format_number, join_with_and
from sim.rendering import labels
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import (
    format_absolute_points,
    format_count,
    format_difference_bound,
    format_mean,
    format_mean_difference,
    format_point_difference,
    format_proportion,
    format_ratio,
    format_signed_points,
)
from sim.rendering.summaries.common import assemble_summary, build_figure_table, format_gain_or_unused
from sim.rendering.summary import Heading, Summary, Table
from sim.results.result import Caution
from sim.statistics.confidence_intervals import Estimate
from sim.studies.reserve.ablations import StartingAp
from sim.studies.reserve.findings import (
    build_findings,
    classify_affordability,
    collect_finding_figures,
    get_effects_by_player,
)
from sim.studies.reserve.rows import (
    AffordabilityRow,
    CapRow,
    CarryOverRow,
    HeroAblationRow,
    TechniqueAblationRow,
)
from sim.studies.reserve.study import LookaheadGain, ReserveResult
from sim.studies.run.rows import LedgerRow
from sim.studies.run.study import LEDGER_COLUMNS

_UNMEASURED_CAUTION_KINDS = ("no_time_technique", "reserve_unused")


def build_summary(result: ReserveResult) -> Summary:
    """Summarize the win rate that the reserve adds, what the gain consists of, and the caps."""
    names = labels.get_display_names(result)
    headline, findings = (
        _format_headline(result, names),
        build_findings(result, names, is_reserve_used=not _is_reserve_unused(result)),
    )
    return assemble_summary(
        result,
        headline,
        _build_tables(result, names),
        lambda caution: _format_caution_subject(caution, result, names),
        findings,
    )


def _format_headline(result: ReserveResult, names: DisplayNames) -> str:
    """State the reserve's gain for the best players, and the scripts' gain if those are trained."""
    rows_by_cap = {row.cap: row for row in CapRow.from_table(result.table)}
    low_cap, reserve_effect = result.low_cap, result.worth
    if reserve_effect:
        before, after, gain = reserve_effect.without, reserve_effect.win, reserve_effect.gain
    else:
        before, after = rows_by_cap[low_cap].win, rows_by_cap[result.cap].win
        # If the studied cap was listed first, it is the baseline of the gains, so negate.
        gain = result.gain if low_cap == next(iter(rows_by_cap)) else rows_by_cap[low_cap].gain.scaled(-1)
    is_trained, finding = (
        reserve_effect is not None and reserve_effect is result.trained,
        _select_headline_key(result, gain),
    )
    headline = format_message(
        f"reserve.{finding}",
        cap=result.cap,
        against=_format_baseline_label(result),
        rate=labels.get_win_rate_label(result),
        gain=format_absolute_points(gain),
        bound=format_difference_bound(gain),
        before=format_proportion(before),
        after=format_proportion(after),
        policies=format_message("reserve.trained")
        if is_trained
        else _format_tested_policies((reserve_effect or result).policies, names),
    )
    if not (is_trained and result.scripted) or finding in _UNMEASURED_CAUTION_KINDS:
        return headline
    scripted_gain, script_names = (
        format_signed_points(result.scripted.gain),
        _format_tested_policies(result.scripted.policies, names),
    )
    return f"{headline} {format_message('reserve.beside', gain=scripted_gain, policies=script_names)}"


def _format_baseline_label(result: ReserveResult) -> str:
    return (
        format_message("reserve.at", cap=result.low_cap)
        if result.low_cap
        else format_message("reserve.no_cap")
    )


def _format_tested_policies(policies: Sequence[str], names: DisplayNames) -> str:
    policy_names = join_with_and(labels.get_policy_label(name, names) for name in policies)
    return format_message(f"reserve.{'tried' if len(policies) > 1 else 'tried_one'}", names=policy_names)


def _select_headline_key(result: ReserveResult, gain: Estimate) -> str:
    """Return the message key suffix of the headline."""
    for caution in result.cautions:
        if caution.kind in _UNMEASURED_CAUTION_KINDS:
            return caution.kind
    if len(result.table) == 1:
        return "one_cap"
    return "no_difference" if gain.covers(0) else "higher" if gain.value > 0 else "lower"


def _build_tables(result: ReserveResult, names: DisplayNames) -> Iterator[Table]:
    """Yield the table of caps, and a table for each other measurement that `result` has."""
    player_count = len(get_effects_by_player(result))
    if player_count > 1:
        yield _build_player_table(result)
    caps = [format_count(cap) for cap in result.table["cap"]]
    title = format_message("reserve.caps", played=labels.format_sample_size(result))
    yield Table.from_rows(
        title, _build_best_policy_rows(result, CapRow.from_table(result.table), "cap", caps, names)
    )
    if player_count == 1:
        yield _build_player_table(result)
    if figures := collect_finding_figures(result):
        yield build_figure_table(format_message("reserve.figures.title"), figures)
    if result.payable is not None:
        yield _build_affordability_table(result, result.payable, names)
    ledger = [
        {
            "hero": names.get_creature_name(row.hero),
            **{name: format_mean(getattr(row, name)) for name in LEDGER_COLUMNS},
        }
        for row in LedgerRow.from_table(result.ledger)
        if any(getattr(row, name).value for name in LEDGER_COLUMNS)
    ]
    if ledger:
        yield Table.from_rows(
            format_message(f"reserve.ledger.{result.provenance.unit}", cap=result.cap), ledger
        )
    if result.heroes is not None and result.techniques is not None:
        yield _build_ablation_table(result, result.heroes, result.techniques, names)
    if result.starting_ap and not _is_reserve_unused(result):
        yield _build_starting_ap_table(result, result.starting_ap)
    if result.carrying is not None:
        duration_labels = [
            format_message(f"reserve.lasts.{duration}") for duration in result.carrying["lasts"]
        ]
        note = format_message("reserve.daily", n=result.carrying_days) if result.carrying_days else ""
        rows = _build_best_policy_rows(
            None, CarryOverRow.from_table(result.carrying), "lasts", duration_labels, names
        )
        yield Table.from_rows(format_message("reserve.carrying"), rows, note)
    if result.second_opinion:
        yield _build_validation_table(result, result.second_opinion)


def _build_player_table(result: ReserveResult) -> Table:
    """Build the table of win rates at the low and the studied cap, for each kind of player."""
    rows = (
        {
            Heading(format_message("reserve.players.player")): format_message(f"reserve.players.{player}"),
            result.provenance.unit: format_count(reserve_effect.battles),
            Heading(_format_baseline_label(result)): format_proportion(reserve_effect.without),
            Heading(format_message("reserve.at", cap=result.cap)): format_proportion(reserve_effect.win),
            "gain": format_point_difference(reserve_effect.gain),
            Heading(format_message("reserve.players.published")): format_point_difference(gain)
            if (gain := reserve_effect.without_invented)
            else "",
            Heading(format_message("reserve.players.margin")): format_ratio(
                reserve_effect.margin.more_hp, "+"
            )
            if reserve_effect.margin
            else "",
        }
        for player, reserve_effect in get_effects_by_player(result).items()
    )
    return Table.from_rows(
        format_message("reserve.players.title", rate=labels.get_win_rate_label(result)), rows
    )


def _build_affordability_table(result: ReserveResult, table: pd.DataFrame, names: DisplayNames) -> Table:
    """Build the table of each technique's cost and the smallest cap at which it is affordable."""
    rows = (
        {
            "hero": names.get_creature_name(row.hero),
            "technique": names.get_name(row.technique, "techniques"),
            **{
                Heading(format_message(f"reserve.prices.{key}")): format_count(getattr(row, key))
                for key in ("cost", "in_hand", "least_cap")
            },
            Heading(format_message("reserve.prices.at_low", cap=result.low_cap)): format_message(
                f"reserve.prices.payable.{classify_affordability(row, result.low_cap)}"
            ),
            "source": format_message(f"terms.source.{row.source}") if row.source else "",
        }
        for row in AffordabilityRow.from_table(table)
    )
    return Table.from_rows(
        format_message("reserve.prices.title"), rows, format_message("reserve.prices.note")
    )


def _is_reserve_unused(result: ReserveResult) -> bool:
    return any(caution.kind == "reserve_unused" for caution in result.cautions)


def _build_best_policy_rows(
    result: ReserveResult | None,
    rows: Sequence[CapRow | CarryOverRow],
    column: str,
    cells: Sequence[str],
    names: DisplayNames,
) -> Iterator[dict[str, str]]:
    """Yield the best policy's row for each of `cells`.

    If `result` is None, a win is an undefeated campaign.
    """
    for cell, row in zip(cells, rows, strict=True):
        yield {
            column: cell,
            "best_policy": labels.get_policy_label(row.policy, names),
            Heading(labels.get_win_rate_label(result)) if result else "no_defeat": format_proportion(row.win),
            "gain": format_point_difference(row.gain),
        }


def _build_ablation_table(
    result: ReserveResult, heroes: pd.DataFrame, techniques: pd.DataFrame, names: DisplayNames
) -> Table:
    """Build the table of the win rate due to each hero's reserve and to each technique."""
    unused_keys = {entry.ability for entry in result.unused}
    non_spending_heroes = {
        caution.subject for caution in result.cautions if caution.kind == "hero_never_spent"
    }

    def build_cells(name: str, worth: Estimate, is_unused: bool) -> dict[str, str]:
        return {
            "technique": name,
            "worth": format_gain_or_unused(worth, is_unused or _is_reserve_unused(result)),
        }

    rows = [
        build_cells(
            format_message("reserve.of_hero", name=names.get_creature_name(row.hero)),
            row.worth,
            row.hero in non_spending_heroes,
        )
        for row in HeroAblationRow.from_table(heroes)
    ] + [
        build_cells(names.get_name(row.technique, "techniques"), row.worth, row.technique in unused_keys)
        for row in TechniqueAblationRow.from_table(techniques)
    ]
    return Table.from_rows(format_message("reserve.worths"), rows, format_message("reserve.worths_note"))


def _build_starting_ap_table(result: ReserveResult, starting_ap: StartingAp) -> Table:
    """Build the table of the value of starting AP. Campaigns have no HP equivalent."""
    values = {
        "gain": format_point_difference(starting_ap.gain),
        "hp_saved": format_mean_difference(starting_ap.hp_saved),
        "hp_gain": format_point_difference(starting_ap.hp_gain),
        "in_hp": format_mean(starting_ap.in_hp)
        if starting_ap.in_hp
        else format_message("reserve.start.unknown"),
    }
    is_campaign = result.provenance.unit == "campaigns"
    if is_campaign:
        del values["hp_gain"], values["in_hp"]
    rows = (
        {
            "figure": format_message(f"reserve.start.{key}", rate=labels.get_win_rate_label(result)),
            "value": value,
        }
        for key, value in values.items()
    )
    return Table.from_rows(
        format_message("reserve.start.title"),
        rows,
        format_message("reserve.start.once") if is_campaign else "",
    )


def _build_validation_table(result: ReserveResult, validation: LookaheadGain) -> Table:
    row = {
        result.provenance.unit: format_count(validation.battles),
        Heading(format_message("reserve.at", cap=result.table["cap"].iloc[0])): format_proportion(
            validation.without
        ),
        Heading(format_message("reserve.at", cap=result.cap)): format_proportion(validation.win),
        "gain": format_point_difference(validation.gain),
    }
    return Table.from_rows(
        format_message("reserve.second_opinion", rate=labels.get_win_rate_label(result)), [row]
    )


def _format_caution_subject(caution: Caution[str], result: ReserveResult, names: DisplayNames) -> str:
    """Return the display text of `caution.subject`."""
    match caution.kind:
        case "training_unfinished" if result.trained and result.trained.schooling:
            return format_number(result.trained.schooling.budget, "g")
        case "hero_never_spent" | "foes_bank":
            return names.get_creature_name(caution.subject)
        case "technique_never_used":
            return names.get_name(caution.subject, "techniques")
        case "best_ignores_reserve":
            return labels.get_policy_label(caution.subject, names)
    return caution.subject
