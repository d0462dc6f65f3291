"""Extend tables of totals with means and proportions, whose intervals use the method of batch means."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.experiments.batches import Batch, sum_counters
from sim.experiments.counter_rows import (
    AbilityRow,
    BandRow,
    CreatureRow,
    LineOutcomes,
    PolicyLineRow,
)
from sim.layout import context as layout
from sim.layout.dtypes import build_dtype
from sim.layout.enums import Reason
from sim.runner.counters import LINE_OUTCOMES, build_counter_tables
from sim.statistics.confidence_intervals import estimate_batch_mean, estimate_batch_proportion

_RowKey = tuple[Any, ...]
_CountsByKey = dict[_RowKey, NDArray[np.int64]]  # row key -> array of shape [counter, batch]


class CounterTables(NamedTuple):
    """The tables of `CreatureRow`, `AbilityRow`, `PolicyLineRow` and `BandRow`."""

    creatures: pd.DataFrame
    abilities: pd.DataFrame
    lines: pd.DataFrame
    bands: pd.DataFrame


def build_battle_tables(compiled: CompiledScenario, batches: Sequence[Batch]) -> CounterTables:
    """Return the totals of the counters in `batches`, with their means per battle."""
    totals, names = build_counter_tables(compiled, sum_counters(batches)), compiled.names
    batch_sizes = [batch.battle_count for batch in batches]
    stat_block_counts = _sum_by_key(names.stat_blocks, batches, "stat_blocks")
    ability_keys = (
        (*ability.owner, ability.name, ability.origin, (not ability.copied and ability.aspect) or "")
        for ability in names.abilities
    )
    ability_counts = _sum_by_key(ability_keys, batches, "abilities")
    line_keys = [
        (*line.owner, line.policy, line.number, line.text, line.location, line.never)
        if line.policy
        else (*line.owner, line.text, line.ability)
        for line in names.source_lines
    ]
    line_counts = _sum_by_key(
        (() if index is None else line_keys[index] for index in names.lines), batches, "lines"
    )

    def estimate_means(record_type: Any, counts: NDArray[np.int64]) -> dict[str, Any]:
        counts_by_name = zip(build_dtype(record_type).names or (), counts.tolist(), strict=True)
        return {
            f"mean_{name}": estimate_batch_mean(batch_totals, batch_sizes)
            for name, batch_totals in counts_by_name
        }

    def pop_outcomes(cells: dict[str, Any]) -> LineOutcomes:
        return LineOutcomes(**{name: cells.pop(name) for name in LINE_OUTCOMES})

    def build_line_row(key: _RowKey, cells: dict[str, Any]) -> PolicyLineRow:
        mean_fired = estimate_batch_mean(line_counts[key][Reason.FIRED].tolist(), batch_sizes)
        outcomes = pop_outcomes(cells)
        return PolicyLineRow(**cells, outcomes=outcomes, mean_fired=mean_fired)

    def build_band_row(key: _RowKey, cells: dict[str, Any]) -> BandRow:
        fired, rolled = line_counts[key][Reason.FIRED].tolist(), line_counts[key].sum(axis=0).tolist()
        outcomes = pop_outcomes(cells)
        return BandRow(
            **cells,
            outcomes=outcomes,
            mean_rolled=estimate_batch_mean(rolled, batch_sizes),
            done=estimate_batch_proportion(fired, rolled, sum(batch_sizes)),
        )

    return CounterTables(
        creatures=CreatureRow.to_table(
            CreatureRow(**cells, **estimate_means(layout.StatBlockCounters, stat_block_counts[key]))
            for key, cells in _iter_keyed_cells(totals["creatures"], "creature")
        ),
        abilities=AbilityRow.to_table(
            AbilityRow(**cells, **estimate_means(layout.AbilityCounters, ability_counts[key]))
            for key, cells in _iter_keyed_cells(totals["abilities"], "aspect")
        ),
        lines=PolicyLineRow.to_table(starmap(build_line_row, _iter_keyed_cells(totals["lines"], "never"))),
        bands=BandRow.to_table(starmap(build_band_row, _iter_keyed_cells(totals["bands"], "ability"))),
    )


def _sum_by_key(keys: Iterable[_RowKey], batches: Sequence[Batch], attribute_name: str) -> _CountsByKey:
    """Stack the counter array `attribute_name` of all `batches` and sum the rows that have equal `keys`."""
    stacked = np.stack([getattr(batch.counters, attribute_name) for batch in batches], axis=-1)
    counts: _CountsByKey = defaultdict(lambda: np.zeros(stacked.shape[1:], np.int64))
    for key, row_counts in zip(keys, stacked, strict=True):
        counts[tuple(key)] += row_counts
    return counts


def _iter_keyed_cells(table: pd.DataFrame, last_key_column: str) -> Iterator[tuple[_RowKey, dict[str, Any]]]:
    """Yield each row's key and cells. The key is the cells through `last_key_column`, with "" if missing."""
    key_length = list(table.columns).index(last_key_column) + 1
    for values in table.itertuples(index=False, name=None):
        key = tuple("" if pd.isna(value) else value for value in values[:key_length])
        yield key, dict(zip(table.columns, values, strict=True))
