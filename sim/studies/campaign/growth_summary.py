"""Text and tables on the effect of growth: each Mystery's uses, their allocation, and the cap."""

import math
from collections.abc import Iterator

import pandas as pd

from sim.experiments.encounter_win_rates import OVERALL
from sim.i18n import format_message, format_number
from sim.rendering import labels
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import (
    format_absolute_points,
    format_count,
    format_difference_bound,
    format_mean,
    format_point_difference,
    format_proportion,
    format_signed_points,
)
from sim.rendering.summaries.common import MAX_GRID_ROWS, format_gain_or_unused, format_truncation_notes
from sim.rendering.summary import Heading, NumericCell, Table, get_row_limit
from sim.rendering.verdicts import EffectVerdict, classify_effect, format_correction_note, format_verdict
from sim.results.result import AS_WRITTEN
from sim.statistics.confidence_intervals import Estimate
from sim.studies.campaign.growth_ablation import GrowthEffect
from sim.studies.campaign.rows import (
    AllocationRow,
    CappedWinRateRow,
    MarginalUseRow,
    MysteryKey,
    MysteryValueRow,
    NewUseRow,
    SaturationRow,
)
from sim.studies.campaign.study import CampaignResult
from sim.studies.campaign.utilization import MIN_UTILIZATION, PARTY_KEY

TRIVIAL_WIN_RATE = 0.95  # an encounter won at least this often is trivial
_MAX_CAP_ERROR = 0.05  # a larger margin of error of the win rate at the cap supports no verdict
_ALLOCATION_VERDICT_PRECEDENCE: tuple[EffectVerdict, ...] = ("lower", "higher", "chance", "unclear")
_MAX_LISTED_NAMES = 5
_MIN_SPEND_RATE = 0.01  # per day; a rarer use with no significant gain is omitted from the table


def format_headline(result: CampaignResult, ablation: GrowthEffect, names: DisplayNames) -> str:
    """State the win-rate gain from growth, and name the Mysteries whose growth contributes to it."""
    key = "same" if ablation.gain.covers(0) else "more" if ablation.gain.value > 0 else "less"
    sentences = [
        format_message(
            f"growth.lead.{key}",
            gain=format_absolute_points(ablation.gain),
            bound=format_difference_bound(ablation.gain),
            without=format_proportion(ablation.without),
            win=format_proportion(ablation.win),
        ),
        format_won_definition(ablation),
    ]
    if beneficial_rows := select_by_verdict(result, "pays"):
        sentences.append(
            format_message("growth.lead.paying", names=join_mystery_labels(beneficial_rows, names))
        )
    return " ".join(sentences)


def format_won_definition(ablation: GrowthEffect) -> str:
    """Return the sentence that defines the "share of battles won" of `ablation`."""
    key = "continuing" if ablation.continues_after_defeat else "planned"
    return format_message(f"growth.won.{key}", day=ablation.from_day)


def build_findings(result: CampaignResult, names: DisplayNames) -> Iterator[str]:
    """Yield findings on the kinds of growth, each Mystery's gain, allocation, unspent uses and the cap."""
    if result.owed and result.mysteries["spent"].any():
        yield from _describe_growth_kinds(result, result.owed)
    for verdict in ("harms", "chance", "unclear", "unspent"):
        if rows := select_by_verdict(result, verdict):
            largest_gain = max((row.growth for row in rows), key=lambda gain: gain.high)
            upper_bound = Estimate(0, 0, max(0, largest_gain.high))
            yield format_message(
                f"growth.uses.{verdict}",
                names=join_mystery_labels(rows, names),
                bound=format_difference_bound(upper_bound),
            )
    if result.placing is not None:
        yield _describe_allocations(result.placing, names)
    if result.idle_from is not None and not result.idle_from.empty:
        yield _describe_unspent_uses(result, result.idle_from, names)
    if result.at_cap is not None:
        yield _describe_cap_effect(result, result.at_cap)


def rank_mysteries(result: CampaignResult) -> list[MysteryValueRow]:
    """Return the Mysteries by descending gain from growth: the order of every sentence, table and plot."""
    return sorted(MysteryValueRow.from_table(result.worths), key=lambda row: -row.growth.value)


def select_by_verdict(result: CampaignResult, verdict: str) -> list[MysteryValueRow]:
    """Return the Mysteries below the cap that have `verdict`: pays, harms, chance, unclear or unspent."""

    def classify_row(row: MysteryValueRow) -> str:
        effect = classify_effect(row.growth, len(rows))
        if effect == "unclear" and not row.spent.value:
            return "unspent"
        return {"higher": "pays", "lower": "harms"}.get(effect, effect)

    rows, cap = rank_mysteries(result), result.provenance.rules["mystery_cap"]
    return [row for row in rows if row.start < cap and classify_row(row) == verdict]


def format_mystery_label(row: MysteryKey, names: DisplayNames) -> str:
    return f"{names.get_name(row.mystery, 'mysteries')} ({names.get_creature_name(row.hero)})"


def join_mystery_labels(rows: list[MysteryValueRow], names: DisplayNames) -> str:
    return labels.join_truncated([format_mystery_label(row, names) for row in rows], _MAX_LISTED_NAMES)


def _describe_growth_kinds(result: CampaignResult, ablation: GrowthEffect) -> Iterator[str]:
    rules = result.provenance.rules
    if ablation.new_uses and ablation.new_mysteries:
        gains = {
            "uses": format_signed_points(ablation.new_uses),
            "mysteries": format_signed_points(ablation.new_mysteries),
        }
        yield format_message("growth.kinds.both", **gains)
    elif rules["uses_per_win"] or rules["unlock_every"]:
        yield format_message(f"growth.kinds.{'uses' if rules['uses_per_win'] else 'mysteries'}")


def classify_allocations(table: pd.DataFrame) -> list[tuple[AllocationRow, EffectVerdict]]:
    """Return each allocation with its verdict, which covers both of its gains."""
    rows = AllocationRow.from_table(table)
    comparison_count = 2 * sum(row.growth != AS_WRITTEN for row in rows)

    def classify_row(row: AllocationRow) -> EffectVerdict:
        verdicts = {classify_effect(gain, comparison_count) for gain in (row.wins_gain, row.gain)}
        return next(verdict for verdict in _ALLOCATION_VERDICT_PRECEDENCE if verdict in verdicts)

    return [(row, classify_row(row)) for row in rows]


def find_better_allocations(table: pd.DataFrame) -> list[AllocationRow]:
    """Return the allocations that did significantly better than the scenario's allocation."""
    return [row for row, verdict in classify_allocations(table) if verdict == "higher"]


def _format_allocation(row: AllocationRow, names: DisplayNames) -> str:
    if row.growth == "order":
        return format_message("growth.placing.first", name=names.get_name(row.first, "mysteries"))
    return format_message(
        "growth.placing.as_written" if row.growth == AS_WRITTEN else f"growth.placing.{row.growth}"
    )


def _describe_allocations(table: pd.DataFrame, names: DisplayNames) -> str:
    def format_rows(rows: list[AllocationRow]) -> str:
        return "; ".join(
            format_message("growth.placing.together")
            if row.hero == PARTY_KEY
            else f"{names.get_creature_name(row.hero)}: {_format_allocation(row, names)}"
            for row in rows
        )

    better_rows = find_better_allocations(table)
    promising_rows = [
        row
        for row, verdict in classify_allocations(table)
        if verdict == "chance" and max(row.wins_gain.low, row.gain.low) > 0
    ]
    sentences = [
        format_message(f"growth.placing.{key}", where=format_rows(rows))
        for key, rows in (("better", better_rows), ("chance", promising_rows))
        if rows
    ]
    return " ".join(sentences) or format_message("growth.placing.none")


def find_first_unused_day(table: pd.DataFrame) -> Estimate | None:
    """Return the day from which the party's new uses go unspent, or None if there is none."""
    days = (row.day for row in SaturationRow.from_table(table) if row.hero == PARTY_KEY)
    return next((day for day in days if not math.isnan(day.value)), None)


def _format_day_estimate(day: Estimate) -> str:
    if math.isnan(day.high) and not math.isnan(day.low):
        key = "at_least" if day.low == day.value else "or_later"
        return format_message(f"growth.idle.{key}", day=int(day.value), low=int(day.low))
    bounds = ("?" if math.isnan(end) else format_number(int(end)) for end in (day.low, day.high))
    return format_number(int(day.value)) + ("" if day.low == day.high else f" ({'–'.join(bounds)})")


def _describe_unspent_uses(result: CampaignResult, table: pd.DataFrame, names: DisplayNames) -> str:
    """Describe from which day new uses are rarely spent, by the party and by heroes who differ."""
    threshold_text, day = format_number(MIN_UTILIZATION, ".0%"), find_first_unused_day(table)
    hero_labels = [
        format_message(
            "growth.idle.hero",
            hero=names.get_creature_name(row.hero),
            day=_format_day_estimate(row.day),
        )
        for row in SaturationRow.from_table(table)
        if row.hero != PARTY_KEY
        and not math.isnan(row.day.value)
        and not (day and row.day.value == day.value)
    ]
    hero_text = labels.join_truncated(hero_labels, _MAX_LISTED_NAMES)
    if day:
        sentences = [
            format_message("growth.idle.party", day=_format_day_estimate(day), seldom=threshold_text)
        ]
        sentences += [format_message("growth.idle.heroes", heroes=hero_text)] if hero_labels else []
    else:
        sentences = [
            format_message(
                f"growth.idle.{'some' if hero_labels else 'never'}",
                heroes=hero_text,
                seldom=threshold_text,
                spent=format_proportion(_get_last_utilization(result, PARTY_KEY)),
            )
        ]
    cap_rows = result.caps[result.caps["hero"].isin(result.mysteries["hero"])]
    all_capped_day = cap_rows["day"][cap_rows["milestone"] == "all_caps"].max(skipna=False)
    sentences += (
        [] if math.isnan(all_capped_day) else [format_message("growth.idle.capped", day=int(all_capped_day))]
    )
    return " ".join(sentences)


def _get_last_utilization(result: CampaignResult, hero: str) -> Estimate:
    """Return the utilization of the last new uses of `hero` that were measured."""
    return [row.spent for row in NewUseRow.from_table(result.new_uses) if row.hero == hero][-1]


def _list_displayed_cap_rows(table: pd.DataFrame) -> list[CappedWinRateRow]:
    """Return the encounters and then the overall row; only the latter if there is one encounter."""
    rows = sorted(CappedWinRateRow.from_table(table), key=lambda row: row.encounter == OVERALL)
    return rows if len(rows) > 2 else rows[-1:]


def _get_capped_rate(row: CappedWinRateRow) -> Estimate:
    return row.all_open or row.capped


def classify_cap_effect(table: pd.DataFrame) -> tuple[str, list[CappedWinRateRow]]:
    """Return a verdict on whether reaching the cap makes encounters trivial, and the rows behind it.

    The verdicts are "in_doubt" (clearly not), "few" (too few campaigns), "nearly" (some encounters fall just
    short), "trivial", and "already" (they are trivial with the starting uses too).
    """
    *rows, overall_row = _list_displayed_cap_rows(table)
    rows = rows or [overall_row]
    if nontrivial_rows := [row for row in rows if _get_capped_rate(row).high < TRIVIAL_WIN_RATE]:
        return "in_doubt", nontrivial_rows
    if _get_capped_rate(overall_row).error > _MAX_CAP_ERROR:
        return "few", []
    if borderline_rows := [row for row in rows if _get_capped_rate(row).value < TRIVIAL_WIN_RATE]:
        return "nearly", borderline_rows
    initially_nontrivial = [row for row in rows if row.start.value < TRIVIAL_WIN_RATE]
    return "trivial" if initially_nontrivial else "already", initially_nontrivial


def is_clearly_trivial_at_cap(table: pd.DataFrame) -> bool:
    """Return whether the intervals show that the cap makes every encounter trivial, and that one was not."""
    verdict, changed_rows = classify_cap_effect(table)
    return (
        verdict == "trivial"
        and all(_get_capped_rate(row).low >= TRIVIAL_WIN_RATE for row in changed_rows)
        and any(row.start.high < TRIVIAL_WIN_RATE for row in changed_rows)
    )


def _describe_cap_effect(result: CampaignResult, table: pd.DataFrame) -> str:
    """Compare the win rate with all uses at the cap to the win rate with the starting uses."""
    verdict, rows = classify_cap_effect(table)
    overall_row = _list_displayed_cap_rows(table)[-1]
    encounter_names = [row.encounter for row in rows if row.encounter != OVERALL]
    rates_text = format_message(
        f"growth.cap.{'rates_all_open' if overall_row.all_open else 'rates'}",
        cap=result.provenance.rules["mystery_cap"],
        capped=format_proportion(_get_capped_rate(overall_row)),
        start=format_proportion(overall_row.start),
    )
    location = format_message(
        "growth.cap.where", names=labels.join_truncated(encounter_names, _MAX_LISTED_NAMES)
    )
    verdict_text = format_message(
        f"growth.cap.{verdict}",
        sure=format_number(TRIVIAL_WIN_RATE, ".0%"),
        where=location if encounter_names else "",
    )
    return f"{rates_text} {verdict_text}"


def build_tables(result: CampaignResult, names: DisplayNames) -> Iterator[Table]:
    cap = result.provenance.rules["mystery_cap"]
    if result.worths is not None:
        yield _build_mystery_gain_table(rank_mysteries(result), cap, names)
    if result.at_cap is not None:
        yield _build_cap_table(result.at_cap, cap)
    if result.placing is not None:
        yield _build_allocation_table(result.placing, names)
    if result.next_uses is not None:
        yield _build_marginal_gain_table(result.next_uses, rank_mysteries(result), names)


def build_saturation_tables(result: CampaignResult, names: DisplayNames) -> Iterator[Table]:
    """Yield the table of when new uses go unspent, if that was measured."""
    rows = [
        {
            "hero": names.get_creature_name(row.hero) or format_message("growth.plot.party"),
            _format_heading("idle_from"): NumericCell(
                "–" if math.isnan(row.day.value) else _format_day_estimate(row.day)
            ),
            _format_heading("last_day"): format_count(row.last_day),
            _format_heading("last_spent"): format_proportion(_get_last_utilization(result, row.hero)),
        }
        for row in SaturationRow.from_table(result.idle_from)
    ]
    if rows:
        note = format_message("growth.idle.note", seldom=format_number(MIN_UTILIZATION, ".0%"))
        yield Table.from_rows(format_message("growth.plot.idle"), rows, note)


def _format_heading(key: str, **values: object) -> Heading:
    return Heading(format_message(f"growth.column.{key}", **values))


def _format_campaign_count(table: pd.DataFrame) -> str:
    return format_message("results.played.campaigns", n=int(table["count"].iloc[0]))


def _build_mystery_gain_table(ranked_rows: list[MysteryValueRow], cap: int, names: DisplayNames) -> Table:
    """Build the table of each Mystery's gain from its first use and from the rest up to `cap`."""
    has_other_start = any(row.start != 1 for row in ranked_rows)  # else `rest` equals `growth`
    rows = (
        {
            "mystery": format_mystery_label(row, names),
            _format_heading("start"): format_count(row.start),
            _format_heading("growth", cap=cap): format_gain_or_unused(row.growth, not row.spent.value),
            "verdict": format_verdict(classify_effect(row.growth, len(ranked_rows))),
            _format_heading("first"): format_gain_or_unused(row.first, not row.spent.value),
            _format_heading("rest" if cap > 2 else "second", cap=cap): format_gain_or_unused(
                row.rest, not row.spent.value
            )
            if cap > 1 and has_other_start
            else "",
            _format_heading("spent", cap=cap): format_mean(row.spent),
        }
        for row in ranked_rows
    )
    sample_size = format_message("results.played.campaigns", n=ranked_rows[0].count)
    note = f"{format_message('growth.still', played=sample_size)} {format_correction_note()}"
    return Table.from_rows(format_message("growth.worths"), rows, note)


def _build_cap_table(table: pd.DataFrame, cap: int) -> Table:
    arms = [arm for arm in ("start", "capped", "all_open") if arm in table]
    rows = (
        {
            "encounter": row.encounter or format_message("growth.cap.all"),
            **{_format_heading(f"with_{arm}", cap=cap): format_proportion(getattr(row, arm)) for arm in arms},
        }
        for row in _list_displayed_cap_rows(table)
    )
    return Table.from_rows(format_message("growth.cap.title", played=_format_campaign_count(table)), rows)


def _build_allocation_table(table: pd.DataFrame, names: DisplayNames) -> Table:
    """Build the table of the gain from each allocation of new uses, by hero and for the party."""
    rows = (
        {
            "hero": names.get_creature_name(row.hero) or format_message("growth.placing.party"),
            "growth": _format_allocation(row, names) if row.hero != PARTY_KEY else "",
            _format_heading("wins_gain"): format_point_difference(row.wins_gain),
            _format_heading("gain"): format_point_difference(row.gain),
            "verdict": format_verdict(verdict),
        }
        for row, verdict in classify_allocations(table)
    )
    note = format_message("growth.placing.note", played=_format_campaign_count(table))
    return Table.from_rows(format_message("growth.placing.title"), rows, f"{note} {format_correction_note()}")


def _build_marginal_gain_table(
    table: pd.DataFrame, ranked_rows: list[MysteryValueRow], names: DisplayNames
) -> Table:
    """Build the table of the gain per further use, omitting rarely spent uses with no clear gain."""
    table = pd.concat(
        table[(table["hero"] == row.hero) & (table["mystery"] == row.mystery)] for row in ranked_rows
    )
    """Build the table of the gain per further use, omitting rarely spent uses with no clear gain."""
    visible_rows = table[
        (table["spent"] >= _MIN_SPEND_RATE) | (table["gain_low"] > 0) | (table["gain_high"] < 0)
    ]
    rows = (
        {
            "mystery": format_mystery_label(row, names),
            _format_heading("use"): NumericCell(
                "–".join(map(format_number, dict.fromkeys((row.uses + 1, row.to))))
            ),
            _format_heading("each"): format_point_difference(row.gain),
            _format_heading("more_spent"): format_mean(row.spent),
        }
        for row in MarginalUseRow.from_table(visible_rows.head(get_row_limit(MAX_GRID_ROWS)))
    )
    notes = (
        [format_message("growth.hardly", share=format_number(_MIN_SPEND_RATE, ".0%"))]
        if len(visible_rows) < len(table)
        else []
    )
    return Table.from_rows(
        format_message("growth.next"),
        rows,
        " ".join([*notes, *format_truncation_notes(len(visible_rows), table_name="next_uses")]),
    )
