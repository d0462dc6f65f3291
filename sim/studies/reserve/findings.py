"""Findings on what the reserve's gain consists of, and on which cap is sufficient."""

from collections.abc import Iterator

import pandas as pd

from sim.i18n import format_message, format_number, join_with_and
from sim.rendering import labels
from sim.rendering.display_names import DisplayNames
from sim.rendering.number_format import (
    format_absolute_points,
    format_difference_bound,
    format_mean,
    format_point_difference,
    format_proportion,
    format_ratio,
    format_signed_points,
)
from sim.studies.reserve.cap_curve import SUFFICIENT_GAIN_FRACTION, ReserveValue
from sim.studies.reserve.decomposition import PunchComparison
from sim.studies.reserve.hp_equivalent import HpEquivalent
from sim.studies.reserve.rows import AffordabilityRow
from sim.studies.reserve.study import ReserveResult


def build_findings(result: ReserveResult, names: DisplayNames, *, is_reserve_used: bool) -> Iterator[str]:
    """Yield the findings. If not `is_reserve_used`, the gain at the studied cap is unknown and is omitted."""
    if result.payable is not None:
        yield _describe_affordability(result, result.payable, names)
    if not is_reserve_used:
        yield from [" ".join(_describe_caps(result))] if result.enough else []
        return
    if result.payable is not None and (invented_names := format_invented_techniques(result, names)):
        yield _describe_gain_without_invented(result, result.payable, invented_names)
    if result.punch:
        yield _describe_punch_comparison(result, result.punch)
    if result.enough or result.above:
        yield " ".join(_describe_caps(result))
    yield from (
        _describe_hp_equivalent(key, reserve_effect.margin)
        for key, reserve_effect in get_effects_by_player(result).items()
        if reserve_effect.margin
    )


def get_effects_by_player(result: ReserveResult) -> dict[str, ReserveValue]:
    """Return the measured effect of the reserve by player type, the stronger player first."""
    candidates = {
        "trained": result.trained if result.worth is result.trained else None,
        "script": result.scripted,
    }
    return {key: reserve_effect for key, reserve_effect in candidates.items() if reserve_effect}


def format_invented_techniques(result: ReserveResult, names: DisplayNames) -> str:
    table = result.payable
    return "" if table is None else _join_technique_names(table[table["source"] == "invented"], names)


def _join_technique_names(rows: pd.DataFrame, names: DisplayNames) -> str:
    return join_with_and(names.get_name(name, "techniques") for name in dict.fromkeys(rows["technique"]))


def classify_affordability(row: AffordabilityRow, low_cap: int) -> str:
    """Return `row.payable`, or "sometimes" if it was used at `low_cap` although its least cap is higher."""
    return "sometimes" if row.payable == "anyway" and row.least_cap > low_cap else row.payable


def _describe_affordability(result: ReserveResult, table: pd.DataFrame, names: DisplayNames) -> str:
    rows = [(classify_affordability(row, result.low_cap), row) for row in AffordabilityRow.from_table(table)]
    labels_by_kind: dict[str, list[str]] = {}
    for kind, row in rows:
        label = names.get_name(row.technique, "techniques")
        if any(other.technique == row.technique and other_kind != kind for other_kind, other in rows):
            label += f" ({names.get_creature_name(row.hero)})"
        labels_by_kind.setdefault(kind, []).append(label)
    sentences = [
        format_message(
            f"reserve.payable.{'by_turn' if kind == 'anyway' and not result.low_cap else kind}",
            names=join_with_and(dict.fromkeys(labels_by_kind[kind])),
            cap=result.cap,
            low=result.low_cap,
        )
        for kind in ("by_reserve", "sometimes", "anyway", "never")
        if kind in labels_by_kind
    ]
    if labels_by_kind.keys() - {"never"} == {"by_reserve"} and not result.low_cap:
        sentences.append(format_message("reserve.payable.all"))
    return " ".join(sentences)


def _describe_gain_without_invented(result: ReserveResult, table: pd.DataFrame, invented_names: str) -> str:
    """Describe the reserve's gain without the invented techniques, or say that all are invented."""
    if (table["source"] == "invented").all():
        return format_message("reserve.all_invented", names=invented_names)
    gains = (
        format_message(
            "reserve.with",
            figure=format_signed_points(reserve_effect.without_invented),
            player=format_message(f"reserve.by.{key}"),
        )
        for key, reserve_effect in get_effects_by_player(result).items()
        if reserve_effect.without_invented
    )
    return format_message("reserve.without_invented", names=invented_names, gains=join_with_and(gains))


def _describe_punch_comparison(result: ReserveResult, punch: PunchComparison) -> str:
    """Compare the gains from spending leftover AP on punches and from banking them."""
    measurements = format_message(
        "reserve.punch.measured",
        rate=labels.get_win_rate_label(result),
        wasted=format_proportion(punch.wasted),
        punched=format_signed_points(punch.punched),
        banked=format_signed_points(punch.banked),
    )
    if punch.advantage.covers(0):
        verdict = format_message("reserve.punch.alike", bound=format_difference_bound(punch.advantage))
    elif punch.ratio and punch.banked.low > 0:
        verdict = format_message("reserve.punch.ratio", ratio=format_mean(punch.ratio))
    else:
        verdict = format_message(f"reserve.punch.{'more' if punch.advantage.value > 0 else 'less'}")
    return f"{verdict} {measurements}"


def _describe_caps(result: ReserveResult) -> Iterator[str]:
    """Yield findings on the smallest sufficient cap and on the gain above the studied cap."""
    is_scripted = result.scripted is not None and result.scripted.policies == result.policies
    player, max_cap = (
        format_message(f"reserve.by.{'script' if is_scripted else 'tried'}"),
        int(result.table["cap"].max()),
    )
    if sufficient_cap := result.enough:
        yield format_message(
            "reserve.enough.found",
            cap=sufficient_cap.cap,
            part=format_number(SUFFICIENT_GAIN_FRACTION, ".0%"),
            top=max_cap,
            player=player,
        )
        if sufficient_cap.kept is None:
            yield format_message("reserve.enough.unconfirmed")
        elif sufficient_cap.cap != sufficient_cap.best_cap:
            yield format_message(
                "reserve.enough.kept", kept=format_ratio(sufficient_cap.kept), best=sufficient_cap.best_cap
            )
    if gain_above_cap := result.above:
        key = "same" if gain_above_cap.covers(0) else "more" if gain_above_cap.value > 0 else "less"
        sizes = {
            "gain": format_absolute_points(gain_above_cap),
            "bound": format_difference_bound(gain_above_cap),
        }
        yield format_message(f"reserve.above.{key}", cap=result.cap, top=max_cap, player=player, **sizes)


def _describe_hp_equivalent(player: str, margin: HpEquivalent) -> str:
    text = format_message(
        "reserve.margin.more",
        more=format_ratio(margin.more_hp, sign="+"),
        win=format_proportion(margin.win),
        player=format_message(f"reserve.by.{player}"),
    )
    if margin.foes_hp == 1:
        return text
    return f"{text} {format_message('reserve.margin.moved', size=format_number(margin.foes_hp, '.0%'))}"


def collect_finding_figures(result: ReserveResult) -> dict[str, str]:
    """Return, by label, the figures of the findings that no other table holds."""
    figures: dict[str, str] = {}

    def add_figure(key: str, figure: str, **values: object) -> None:
        figures[
            format_message(f"reserve.figures.{key}", rate=labels.get_win_rate_label(result), **values)
        ] = figure

    if punch := result.punch:
        add_figure("wasted", format_proportion(punch.wasted))
        for key in ("punched", "banked", "advantage"):
            add_figure(key, format_point_difference(getattr(punch, key)))
        if punch.ratio:
            add_figure("ratio", format_mean(punch.ratio))
    if result.enough and result.enough.kept and result.enough.cap != result.enough.best_cap:
        add_figure(
            "kept", format_ratio(result.enough.kept), cap=result.enough.cap, best=result.enough.best_cap
        )
    if result.above:
        add_figure(
            "above", format_point_difference(result.above), cap=result.cap, top=int(result.table["cap"].max())
        )
    for player, effect in get_effects_by_player(result).items():
        if effect.margin:
            add_figure(
                "margin", format_proportion(effect.margin.win), player=format_message(f"reserve.by.{player}")
            )
    return figures
