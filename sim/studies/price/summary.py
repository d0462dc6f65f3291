"""Text summary of the `price` study."""

import math
from collections.abc import Iterator

from sim.i18n import format_message, format_number, join_with_and
from sim.rendering import labels
from sim.rendering.display_names import RESOURCE_BY_ASPECT, DisplayNames
from sim.rendering.number_format import (
    format_count,
    format_mean,
    format_mean_difference,
    format_point_difference,
    format_proportion,
    format_signed_points,
)
from sim.rendering.summaries.common import assemble_summary
from sim.rendering.summary import Heading, NumericCell, Summary, Table
from sim.results.result import AS_WRITTEN
from sim.studies.price.cost_sweep import DOMINANCE_THRESHOLD, MIN_USES_PER_BATTLE
from sim.studies.price.rows import PriceRow, VerdictRow
from sim.studies.price.study import PriceResult

_MISPRICED_VERDICTS = ("too_cheap", "too_dear", "never_taken")
_USED_VERDICTS = ("too_cheap", "in_use")
_MAX_FEATURED_TECHNIQUES = 3  # each gets a sentence and a table


def build_summary(result: PriceResult) -> Summary:
    names = labels.get_display_names(result)
    featured_rows = _select_featured_rows(result)
    return assemble_summary(
        result,
        f"{_describe_verdicts(result, names)} {_describe_usage(featured_rows[0], names)}",
        _build_tables(result, names),
        lambda caution: names.get_name(caution.subject, "techniques"),
        _build_findings(result, featured_rows, names),
    )


def select_player_rows(result: PriceResult, player: str) -> list[VerdictRow]:
    return VerdictRow.from_table(result.table[result.table["player"] == player])


def get_cost_unit(row: VerdictRow) -> str:
    return format_message(f"terms.resource.{RESOURCE_BY_ASPECT[row.aspect]}")


def get_player_label(result: PriceResult, player: str, names: DisplayNames) -> str:
    if player == "trained":
        return format_message("price.player.trained" if result.learnt else "price.player.unlearnt")
    policies = dict.fromkeys((result.script_provenance or result.provenance).policies.values())
    if len(policies) > 1 or AS_WRITTEN in policies:
        return format_message("price.player.own")
    return format_message("price.player.script", name=labels.get_policy_label(next(iter(policies)), names))


def _select_featured_rows(result: PriceResult) -> list[VerdictRow]:
    """Return the techniques that get individual sentences: the mispriced ones, then the most used."""
    rows = select_player_rows(result, result.player)
    mispriced = [row for row in rows if row.verdict in _MISPRICED_VERDICTS]
    others = sorted((row for row in rows if row not in mispriced), key=lambda row: -row.metrics.uses.value)
    return (
        [*mispriced, *others]
        if len(rows) <= _MAX_FEATURED_TECHNIQUES
        else mispriced[:_MAX_FEATURED_TECHNIQUES] or others[:1]
    )


def _describe_verdicts(result: PriceResult, names: DisplayNames) -> str:
    verdict_text = join_with_and(
        format_message(f"price.is.{row.verdict}", name=_get_technique_name(row, names))
        for row in select_player_rows(result, result.player)
        if row.verdict in _MISPRICED_VERDICTS
    )
    return format_message(
        "price.found" if verdict_text else "price.none",
        player=get_player_label(result, result.player, names),
        found=verdict_text,
    )


def _build_findings(
    result: PriceResult, featured_rows: list[VerdictRow], names: DisplayNames
) -> Iterator[str]:
    """Yield a finding for each of `featured_rows`, then those on no gain, unclear verdicts and scripts."""
    rows = select_player_rows(result, result.player)
    # Report the win-rate delta of the first player that has one, for the techniques that player uses.
    reference_player = result.table.dropna(subset="worth")["player"].iloc[0]
    reference_rows = {
        row.technique: row
        for row in select_player_rows(result, reference_player)
        if row.verdict in _USED_VERDICTS
    }
    player_label = get_player_label(result, reference_player, names)
    for row in featured_rows:
        sentences = (
            [] if row is featured_rows[0] else [_describe_usage(row, names)]
        )  # the first is in the headline
        sentences += _describe_price_bounds(row, names)
        if row.technique in reference_rows:
            win_rate_delta = format_signed_points(reference_rows[row.technique].metrics.worth)
            sentences.append(
                format_message(
                    "price.worth",
                    player=player_label,
                    worth=win_rate_delta,
                    rate=labels.get_win_rate_label(result),
                )
            )
        yield " ".join(sentences)
    if no_gain_names := [
        _get_technique_name(row, names) for row in reference_rows.values() if _has_no_gain(row)
    ]:
        yield format_message("price.no_gain", player=player_label, names=join_with_and(no_gain_names))
    if unclear := [_get_technique_name(row, names) for row in rows if row.verdict == "unclear"]:
        yield format_message("price.unclear", names=join_with_and(unclear))
    if result.player == "trained":
        pairs = zip(rows, select_player_rows(result, "script"), strict=True)
        differing = [
            format_message(
                f"price.by_script.{scripted_row.verdict}", name=_get_technique_name(scripted_row, names)
            )
            for trained_row, scripted_row in pairs
            if trained_row.verdict != scripted_row.verdict
            and "unclear" not in (trained_row.verdict, scripted_row.verdict)
        ]
        if differing:
            yield format_message(
                "price.script_differs",
                player=get_player_label(result, "script", names),
                found=join_with_and(differing),
            )


def _has_no_gain(row: VerdictRow) -> bool:
    return not (row.metrics.worth.low > 0 or row.metrics.hp.low > 0)


def _describe_usage(row: VerdictRow, names: DisplayNames) -> str:
    """Describe how often a technique is used at its defined price."""
    actions = "combat_actions" if row.combat_action else "actions"
    return format_message(
        f"price.at_its_price.{actions if row.verdict == 'too_cheap' else 'uses'}",
        name=_get_technique_name(row, names),
        price=_format_price(row, "price"),
        uses=format_mean(row.metrics.uses),
        share=format_proportion(row.metrics.share),
        hero=names.get_creature_name(row.metrics.hero),
    )


def _describe_price_bounds(row: VerdictRow, names: DisplayNames) -> Iterator[str]:
    """Yield the prices at which a technique is too cheap and too expensive, with the criteria."""
    values = {
        "name": _get_technique_name(row, names),
        "crowding": DOMINANCE_THRESHOLD,
        "battles": round(1 / MIN_USES_PER_BATTLE),
    }
    if row.verdict == "never_taken":
        yield format_message("price.bound.never_taken", **values)
        return
    for key in ("crowds_up_to", "unused_from"):
        yield format_message(
            f"price.bound.{'no_' * math.isnan(getattr(row, key))}{key}",
            price=_format_price(row, key),
            **values,
        )


def _build_tables(result: PriceResult, names: DisplayNames) -> Iterator[Table]:
    """Yield each player's verdict table, then price sweeps: all if few, else the mispriced ones."""
    for player in dict.fromkeys(result.table["player"]):
        rows = select_player_rows(result, player)
        cells = (
            {
                _format_heading("technique"): _get_technique_name(row, names),
                _format_heading("price"): NumericCell(_format_price(row, "price")),
            }
            | _format_metric_cells(row)
            | {
                _format_heading(key): NumericCell(_format_price(row, key))
                for key in ("crowds_up_to", "unused_from")
            }
            | {_format_heading("verdict"): format_message(f"price.verdict.{row.verdict}")}
            for row in rows
        )
        sample_size = labels.format_sample_size(result, min(row.battles for row in rows))
        title = format_message(
            "price.title", player=get_player_label(result, player, names), played=sample_size
        )
        yield Table.from_rows(title, cells, _format_table_note(result) if player == result.player else "")
    rows = select_player_rows(result, result.player)
    for row in (
        rows
        if len(rows) <= _MAX_FEATURED_TECHNIQUES
        else [row for row in rows if row.verdict in _MISPRICED_VERDICTS]
    ):
        yield _build_price_sweep_table(result, row, names)


def _build_price_sweep_table(result: PriceResult, technique_row: VerdictRow, names: DisplayNames) -> Table:
    """Build the table of one technique's usage and gains at each price."""
    prices = result.prices
    price_rows = prices[
        (prices["player"] == technique_row.player) & (prices["technique"] == technique_row.technique)
    ]

    def build_notes(row: PriceRow) -> Iterator[str]:
        if row.written:
            yield format_message("price.as_written")
        if row.use in ("crowds_out", "unused"):
            yield format_message(f"price.use.{row.use}")
        if row.by != row.player:
            yield format_message("price.stood_in")

    rows = (
        {
            Heading(format_message("price.price_in", unit=get_cost_unit(technique_row))): format_count(
                row.price
            ),
            **_format_metric_cells(row),
        }
        | {"note": ", ".join(build_notes(row))}
        for row in PriceRow.from_table(price_rows)
    )
    title = format_message(
        "price.ladder",
        name=_get_technique_name(technique_row, names),
        player=get_player_label(result, technique_row.player, names),
    )
    return Table.from_rows(title, rows)


def _format_metric_cells(row: PriceRow | VerdictRow) -> dict[str, str]:
    usage_cells: dict[str, str] = {
        _format_heading("uses"): format_mean(row.metrics.uses),
        _format_heading("share"): format_proportion(row.metrics.share),
    }
    if math.isnan(row.metrics.worth.value):
        return usage_cells
    return usage_cells | {
        "worth": format_point_difference(row.metrics.worth),
        _format_heading("hp"): format_mean_difference(row.metrics.hp),
    }


def _format_table_note(result: PriceResult) -> str:
    """Explain the verdict thresholds, reused training, and any missing gains."""
    notes = [
        format_message(
            "price.note",
            rate=labels.get_win_rate_label(result),
            crowding=DOMINANCE_THRESHOLD,
            battles=round(1 / MIN_USES_PER_BATTLE),
        )
    ]
    if result.player == "trained" and not result.retrained:
        notes.append(format_message("price.carried"))
    if result.table["worth"].isna().any():
        notes.append(format_message("price.no_worth"))
    return " ".join(notes)


def _format_heading(key: str) -> str:
    return Heading(format_message(f"price.column.{key}"))


def _get_technique_name(row: VerdictRow, names: DisplayNames) -> str:
    return names.get_name(row.technique, "techniques")


def _format_price(row: VerdictRow, key: str) -> str:
    return (
        "–"
        if math.isnan(getattr(row, key))
        else f"{format_number(int(getattr(row, key)))}\N{NO-BREAK SPACE}{get_cost_unit(row)}"
    )
