"""Utilization of the Mystery uses gained on each day, and the day from which new uses go unspent.

A hero's n-th use of a Mystery counts as spent on any day on which the hero spends at least n uses.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.statistics.clustered_proportions import ClusteredProportions
from sim.statistics.confidence_intervals import (
    MIN_EVENT_COUNT,
    Estimate,
)
from sim.statistics.histograms import Histograms, Samples
from sim.studies.campaign.rows import NewUseRow, SaturationRow

MIN_UTILIZATION = 0.1  # a use spent on a lower proportion of later battle days counts as unused
PARTY_KEY = ""  # hero name that stands for the whole party


def compute_utilization_samples(
    daily_samples: Samples, initial_uses: Sequence[int], indices_by_hero: Sequence[Sequence[int]]
) -> Samples:
    """Count the later battle days on which each day's new uses were available, spent and not spent.

    Args:
        daily_samples: Cumulative "battles" by day, and each Mystery's "allowance" and "spent".
        initial_uses: For each Mystery, its allowance at the start.
        indices_by_hero: For each hero, the indices of its Mysteries.

    Returns:
        Arrays of shape [campaign, day, hero], with the party total as the last hero.
    """
    allowance, spent = daily_samples["allowance"], daily_samples["spent"]
    previous_allowance = np.concatenate(
        [np.broadcast_to(initial_uses, allowance[:, :1].shape), allowance[:, :-1]], axis=1
    )
    fought = np.diff(daily_samples["battles"], axis=1, prepend=0) > 0
    opportunities = np.maximum(allowance - previous_allowance, 0) * _count_later_days(fought)[:, :, None]
    taken = np.zeros_like(opportunities)
    spent_on_battle_days = (spent * fought[:, :, None]).astype(np.int32)
    for use_number in range(1, int(spent_on_battle_days.max(initial=0)) + 1):
        taken += _count_later_days(spent_on_battle_days >= use_number) * (
            (previous_allowance < use_number) & (use_number <= allowance)
        )

    def sum_by_hero(by_mystery: NDArray[Any]) -> NDArray[Any]:
        return np.stack(
            [*(by_mystery[:, :, indices].sum(axis=2) for indices in indices_by_hero), by_mystery.sum(axis=2)],
            axis=2,
        )

    hero_opportunities, hero_taken = sum_by_hero(opportunities), sum_by_hero(taken)
    return {
        "new.chances": hero_opportunities,
        "new.taken": hero_taken,
        "new.missed": hero_opportunities - hero_taken,
    }


def _count_later_days(condition: NDArray[np.bool_]) -> NDArray[np.int32]:
    """Return, for each day (axis 1), the number of later days on which `condition` is true."""
    cumulative = condition.cumsum(axis=1, dtype=np.int32)
    return np.asarray(cumulative[:, -1:] - cumulative)


def build_utilization_rows(compiled: CompiledScenario, histograms: Histograms) -> list[NewUseRow]:
    """Return a row for each day and hero, and for the party.

    A day is omitted if too few campaigns gained a use on it and had a later battle.
    """
    return [
        NewUseRow(day=day + 1, hero=hero, spent=spent)
        for day in range(compiled.day_count)
        for hero_index, hero in enumerate((*compiled.heroes, PARTY_KEY))
        if (spent := _estimate_utilization(histograms, day, hero_index))
    ]


def _estimate_utilization(histograms: Histograms, day: int, hero_index: int) -> Estimate | None:
    """Estimate the utilization of the uses gained on `day`; None if too few campaigns contribute."""
    opportunities, taken, missed = (
        histograms.get_histogram(f"new.{name}", day, hero_index) for name in ("chances", "taken", "missed")
    )
    campaign_count = opportunities.count - opportunities.get_frequency(0)
    if campaign_count < MIN_EVENT_COUNT:
        return None
    return ClusteredProportions.from_histograms(taken, opportunities, missed).estimate_proportion(0)


def build_saturation_table(rows: Iterable[NewUseRow]) -> pd.DataFrame:
    """Tabulate by hero the first day from which all new uses are below `MIN_UTILIZATION`."""
    spent_by_hero: dict[str, dict[int, Estimate]] = {}
    for row in rows:
        spent_by_hero.setdefault(row.hero, {})[row.day] = row.spent

    def build_row(hero: str, spent_by_day: dict[int, Estimate]) -> SaturationRow:
        value, low, high = (
            _find_saturation_day({day: getattr(spent, bound) for day, spent in spent_by_day.items()})
            for bound in ("value", "low", "high")
        )
        return SaturationRow(hero=hero, last_day=max(spent_by_day), day=Estimate(value, low, high))

    return SaturationRow.to_table(starmap(build_row, spent_by_hero.items()))


def _find_saturation_day(utilization_by_day: dict[int, float]) -> float:
    """Return the first day after the last one that reaches `MIN_UTILIZATION`, or NaN if there is none."""
    last_utilized_day = max(
        (day for day, value in utilization_by_day.items() if value >= MIN_UTILIZATION), default=0
    )
    return float(min((day for day in utilization_by_day if day > last_utilized_day), default=math.nan))
