"""Win rates per encounter: within the campaign, with scripted or trained heroes, and with a full reserve."""

from collections.abc import Iterable, Mapping
from typing import Literal

import pandas as pd

from sim.content import Scenario
from sim.content.overrides.syntax import quote_key
from sim.experiments import policy_variants
from sim.experiments.ablations import get_time_techniques_by_hero
from sim.experiments.experiment import run_experiment, run_variant
from sim.experiments.session import Session
from sim.experiments.variant import VariantResult
from sim.results.table_schema import Row
from sim.statistics.confidence_intervals import Estimate

OVERALL = ""  # pseudo-encounter: the single battle, or the campaign without a defeat

WinRates = Mapping[str, Estimate]  # by encounter
PlayMode = Literal["own", "trained", "full_reserve"]


class WinRateRow(Row):
    """The win rate of one encounter in one play mode.

    Attributes:
        encounter: Encounter name; empty for a single battle, or for a campaign without a defeat.
        how: Play mode: "own" (the scenario's policies), "trained", or "full_reserve" (a fresh party with
            full reserves).
        count: Number of battles or campaigns.
        win: Win rate.
    """

    encounter: str
    how: PlayMode
    count: int
    win: Estimate


def compute_win_rates(played: VariantResult) -> dict[str, Estimate]:
    """Return the overall win rate and, in a campaign, that of each encounter that was reached."""
    rows = played.encounters if played.scenario.campaign else ()
    return {OVERALL: played.win} | {row.encounter: row.win for row in rows if row.fought}


def build_win_rate_table(mode: PlayMode, count: int, rates: WinRates) -> pd.DataFrame:
    return WinRateRow.to_table(
        WinRateRow(encounter=name, how=mode, count=count, win=win) for name, win in rates.items()
    )


def read_win_rates(table: pd.DataFrame, mode: PlayMode) -> dict[str, Estimate]:
    return {row.encounter: row.win for row in WinRateRow.from_table(table) if row.how == mode}


def concatenate_tables(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([table for table in tables if not table.empty], ignore_index=True)


def measure_own_policies(session: Session, scenario: Scenario, count: int) -> pd.DataFrame:
    return build_win_rate_table("own", count, compute_win_rates(run_variant(session, scenario, count)))


def measure_trained(session: Session, trained_scenario: Scenario, count: int) -> pd.DataFrame:
    """Return the win rates of `trained_scenario`, or an empty table if training did not beat the script."""
    if not policy_variants.has_beaten_script(session, trained_scenario):
        return WinRateRow.to_table([])
    return build_win_rate_table(
        "trained", count, compute_win_rates(run_variant(session, trained_scenario, count))
    )


def measure_full_reserve(session: Session, scenario: Scenario, count: int) -> pd.DataFrame:
    """Return each encounter's win rate for a fresh party with full reserves.

    The table is empty unless the heroes start with no reserve and can carry one between battles.
    """
    rules, banking_heroes = scenario.rules, get_time_techniques_by_hero(scenario)
    starts_empty = not any(scenario.party[name].reserve for name in banking_heroes)
    if not (banking_heroes and starts_empty and rules.reserve_cap and rules.reserve_lasts != "battle"):
        return WinRateRow.to_table([])
    full_scenario = scenario.set(
        {f"party.{quote_key(name)}.reserve": rules.reserve_cap for name in banking_heroes}
    )
    encounters = (
        {name: full_scenario.encounter(name) for name in full_scenario.encounters}
        if full_scenario.campaign
        else {OVERALL: full_scenario}
    )
    experiment = run_experiment(session, list(encounters.values()), count, [])
    return build_win_rate_table(
        "full_reserve", count, {name: experiment.variants[i].win for i, name in enumerate(encounters)}
    )
