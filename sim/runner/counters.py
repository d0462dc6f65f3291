"""Counters by encounter, creature, ability, policy line and d20 band, and their DataFrames."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import pandas as pd

from sim.compiler import CompiledScenario
from sim.layout import context as layout
from sim.layout.dtypes import build_dtype
from sim.layout.enums import Reason
from sim.runner.engine_instance import EngineInstance

LINE_OUTCOMES = [reason.name.lower() for reason in Reason]  # `fired`, or the reason that a line did not
SKIP_REASONS = tuple(reason.name.lower() for reason in Reason if reason != Reason.FIRED)
_MOVEMENT_ORIGINS = ("approach", "retreat", "end")
_ITEM_HANDLING_ORIGINS = ("equip", "unequip", "give", "take")


@dataclass(frozen=True)
class Counters:
    """Engine counters. Each array has one row per engine ID and one column per counter."""

    encounters: NDArray[np.int64]
    stat_blocks: NDArray[np.int64]
    abilities: NDArray[np.int64]
    lines: NDArray[np.int64]

    @classmethod
    def drain(cls, engine: EngineInstance) -> Counters:
        """Return a copy of the counters of `engine`, and reset them to 0."""

        def drain_section(name: str) -> NDArray[np.int64]:
            records = engine.state["counters"][name][: len(engine.compiled.sections[name])]
            values = records.view(np.int64).reshape(len(records), records.itemsize // 8)
            snapshot: NDArray[np.int64] = values.copy()
            values.fill(0)
            return snapshot

        return cls(
            drain_section("encounters"),
            drain_section("stat_blocks"),
            drain_section("abilities"),
            drain_section("lines"),
        )

    def __add__(self, other: Counters) -> Counters:
        return Counters(
            *(left + right for left, right in zip(vars(self).values(), vars(other).values(), strict=True))
        )


def _sum_by_key(
    keys: list[Any], key_names: list[str], counts: NDArray[np.int64], counter_names: Any
) -> pd.DataFrame:
    """Return a DataFrame that sums the rows of `counts` with equal `keys`.

    This merges an entry that appears in several encounters, or an ability with several ways to pay.
    """
    totals: dict[Any, Any] = {}
    for key, row in zip(keys, counts, strict=True):
        totals[key] = totals.get(key, 0) + row
    return pd.DataFrame([(*key, *row) for key, row in totals.items()], columns=[*key_names, *counter_names])


def build_counter_tables(compiled: CompiledScenario, counters: Counters) -> dict[str, pd.DataFrame]:
    """Return the DataFrames "creatures", "abilities", "lines", "bands" and "encounters"."""
    names = compiled.names
    creatures = _sum_by_key(
        names.stat_blocks,
        ["side", "creature"],
        counters.stat_blocks,
        build_dtype(layout.StatBlockCounters).names,
    )
    abilities = _sum_by_key(
        [
            (*ability.owner, ability.name, ability.origin, None if ability.copied else ability.aspect)
            for ability in names.abilities
        ],
        ["side", "creature", "ability", "origin", "aspect"],
        counters.abilities,
        build_dtype(layout.AbilityCounters).names,
    )
    is_omitted = abilities["origin"].isin(_MOVEMENT_ORIGINS) | (
        abilities["origin"].isin(_ITEM_HANDLING_ORIGINS) & (abilities["uses"] == 0)
    )
    owned_abilities = {(*ability.owner, ability.name) for ability in names.abilities if not ability.borrowed}
    keys = zip(abilities["side"], abilities["creature"], abilities["ability"], strict=True)
    is_omitted |= np.array([key not in owned_abilities for key in keys], bool) & (abilities["uses"] == 0)
    outcome_counts = np.zeros((len(names.source_lines), len(Reason)), np.int64)
    for source_line_index, row in zip(names.lines, counters.lines, strict=True):
        if source_line_index is not None:
            outcome_counts[source_line_index] += row
    is_policy_line = np.array([line.policy is not None for line in names.source_lines], bool)
    lines = _sum_by_key(
        [
            (*line.owner, line.policy, line.number, line.text, line.location, line.never)
            for line in names.source_lines
            if line.policy
        ],
        ["side", "creature", "policy", "line", "text", "place", "never"],
        outcome_counts[is_policy_line],
        LINE_OUTCOMES,
    )
    rolls = outcome_counts[~is_policy_line]
    bands = _sum_by_key(
        [(*line.owner, line.text, line.ability) for line in names.source_lines if not line.policy],
        ["side", "creature", "band", "ability"],
        np.column_stack([rolls.sum(axis=1), rolls]),
        ["rolled", *LINE_OUTCOMES],
    )
    return {
        "creatures": creatures[creatures["side"] != "form"].reset_index(drop=True),
        "abilities": abilities[~is_omitted].reset_index(drop=True),
        "lines": lines,
        "bands": bands,
    }
