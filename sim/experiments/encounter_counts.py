"""Count how often each campaign fought and won each of its encounters."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.layout.enums import StepKind
from sim.runner.chunk import Chunk
from sim.statistics.clustered_proportions import compute_cross_products
from sim.statistics.histograms import Samples


def count_encounters(names: Sequence[str], compiled: CompiledScenario, chunk: Chunk) -> Samples:
    """Return the samples "fought" and "won", with shape [campaign, encounter in `names`].

    A day's battles run in order and stop at its first defeat, so its totals identify them. A single battle
    counts as a campaign of one encounter, regardless of its name.
    """
    if not compiled.day_count:
        won = chunk.rows[:, [compiled.columns.index("wins")]]
        return {"fought": np.ones_like(won), "won": won}
    samples, days = {}, _list_encounters_by_day(compiled)
    for name, total_column in (("fought", "battles"), ("won", "wins")):
        daily = np.diff(chunk.day_rows[:, :, compiled.day_columns.index(total_column)], prepend=0)
        samples[name] = np.zeros((len(daily), len(names)), np.int64)
        for day, encounters in enumerate(days):
            for index, encounter in enumerate(encounters):
                samples[name][:, names.index(encounter)] += (daily[:, day :: len(days)] > index).sum(axis=1)
    return samples


def compute_encounter_cross_products(first: Samples, second: Samples) -> NDArray[np.float64]:
    """Return the input of `ClusteredProportions` for each encounter, from two scenarios' paired samples."""
    return compute_cross_products(first["won"], first["fought"], second["won"], second["fought"])


def _list_encounters_by_day(compiled: CompiledScenario) -> list[list[str]]:
    days: list[list[str]] = [[]]
    for step in compiled.sections["steps"][:-1]:
        if step["kind"] == StepKind.NIGHT:
            days.append([])
        elif step["kind"] == StepKind.BATTLE:
            days[-1].append(compiled.names.encounters[step["operand"]])
    return days
