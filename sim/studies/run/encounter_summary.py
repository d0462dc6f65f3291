"""Text on encounter win rates: within a campaign, with trained play, and with an empty or full reserve."""

from collections.abc import Iterator

import pandas as pd

from sim.experiments.encounter_win_rates import OVERALL, WinRateRow, read_win_rates
from sim.i18n import format_message
from sim.rendering.labels import join_truncated
from sim.rendering.number_format import format_proportion
from sim.rendering.summaries.common import build_figure_table
from sim.rendering.summary import Heading, Table
from sim.statistics.confidence_intervals import Estimate, estimate_unpaired_difference
from sim.studies.run.study import EncountersResult, RunResult

_MAX_TIED_NAMES = 4


def format_battle_headline(win_rate_table: pd.DataFrame) -> str | None:
    """Return the scripted and trained win rates of a single battle, or None without trained play."""
    scripted, trained = read_win_rates(win_rate_table, "own"), read_win_rates(win_rate_table, "trained")
    return (
        format_message(
            "fights.battle",
            own=format_proportion(scripted[OVERALL]),
            trained=format_proportion(trained[OVERALL]),
        )
        if trained
        else None
    )


def format_campaign_headline(win_rate_table: pd.DataFrame) -> str:
    """Return the win rates of the hardest encounter, if any was ever lost, and of the entire campaign."""
    scripted, trained = read_win_rates(win_rate_table, "own"), read_win_rates(win_rate_table, "trained")

    def format_rates(name: str) -> str:
        if name not in trained:
            return format_message("fights.own", own=format_proportion(scripted[name]))
        return format_message(
            "fights.range", own=format_proportion(scripted[name]), trained=format_proportion(trained[name])
        )

    overall_text = format_message("fights.whole", rates=format_rates(OVERALL))
    encounter_names = [name for name in scripted if name != OVERALL]
    hardest = min(encounter_names, key=lambda name: scripted[name].value, default=None)
    if hardest is None or scripted[hardest].value == 1:
        return overall_text
    sentences = [format_message("fights.hardest", name=hardest, rates=format_rates(hardest))]
    tied_names = [
        name for name in encounter_names if name != hardest and scripted[name].low < scripted[hardest].high
    ]
    if tied_names:
        sentences.append(format_message("fights.as_hard", names=join_truncated(tied_names, _MAX_TIED_NAMES)))
    return " ".join([*sentences, overall_text])


def describe_fresh_party_gap(result: RunResult | EncountersResult) -> str:
    """Describe the largest significant gap between in-campaign and fresh-party win rates.

    Return "" if there is none.
    """
    if not isinstance(result, EncountersResult) or result.fights is None:
        return ""
    in_campaign, fresh = (
        read_win_rates(result.fights, "own"),
        {name: run.win for name, run in result.encounters.items()},
    )
    gaps = {
        name: estimate_unpaired_difference(fresh[name], in_campaign[name])
        for name in fresh
        if name in in_campaign
    }
    significant_names = [name for name, gap in gaps.items() if not gap.covers(0)]
    if not significant_names:
        return ""
    name = max(significant_names, key=lambda name: abs(gaps[name].value))
    return format_message(
        "fights.against_fresh",
        name=name,
        met=format_proportion(in_campaign[name]),
        fresh=format_proportion(fresh[name]),
    )


def build_battle_tables(win_rate_table: pd.DataFrame | None) -> Iterator[Table]:
    """Yield a single battle's win rate by play mode, if more than one mode was measured."""
    rows = WinRateRow.from_table(win_rate_table)
    if rows[1:]:
        figures = {format_message(f"fights.mode.{row.how}"): format_proportion(row.win) for row in rows}
        yield build_figure_table(format_message("fights.plot.by_skill"), figures)


def build_campaign_table(win_rate_table: pd.DataFrame) -> Table:
    """Build the table of each encounter's in-campaign win rate under scripted and trained play."""
    scripted, trained = read_win_rates(win_rate_table, "own"), read_win_rates(win_rate_table, "trained")
    counts = dict(zip(win_rate_table["how"], win_rate_table["count"].tolist(), strict=True))

    def format_heading(play_mode: str) -> Heading:
        return Heading(
            format_message(
                f"fights.how.{play_mode}",
                played=format_message("results.played.campaigns", n=counts.get(play_mode, 0)),
            )
        )

    rows = (
        {
            "encounter": name or format_message("fights.no_defeat"),
            format_heading("own"): format_proportion(scripted[name]) if name in scripted else "",
            format_heading("trained"): format_proportion(trained[name]) if name in trained else "",
        }
        for name in sorted({**scripted, **trained}, key=lambda name: name == OVERALL)
    )
    return Table.from_rows(format_message("fights.title"), rows, format_message("fights.note"))


def get_full_reserve_rates(result: RunResult | EncountersResult) -> dict[str, Estimate]:
    return {} if result.fights is None else read_win_rates(result.fights, "full_reserve")


def describe_empty_reserve(result: RunResult | EncountersResult) -> Iterator[str]:
    """Yield a note if battles start with an empty reserve that could carry over.

    The note gives the gain from a full reserve.
    """
    runs = result.encounters if isinstance(result, EncountersResult) else {OVERALL: result}
    ledger, rules = pd.concat([run.ledger for run in runs.values()]), result.provenance.rules
    reserve_duration, cap, full_rates = (
        rules["reserve_lasts"],
        rules["reserve_cap"],
        get_full_reserve_rates(result),
    )
    if ledger["start"].any() or not ledger["banked"].any() or reserve_duration == "battle":
        return
    empty_note = format_message(
        f"fights.empty.{'battle' if OVERALL in runs else 'campaign'}.{reserve_duration}"
    )
    gains = {name: win.value - runs[name].win.value for name, win in full_rates.items()}
    name = max(gains, key=gains.__getitem__, default=None)
    if name is None or (name != OVERALL and gains[name] <= 0):
        yield empty_note
        return
    rates = {
        "cap": cap,
        "empty": format_proportion(runs[name].win),
        "full": format_proportion(full_rates[name]),
    }
    full_note = format_message("fights.full_in" if name else "fights.full", name=name, **rates)
    yield f"{empty_note} {full_note}"
