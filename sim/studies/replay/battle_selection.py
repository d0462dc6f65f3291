"""Select a representative battle: a typical win or loss, the worst loss, or the closest battle."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from sim.compiler import CompiledScenario
from sim.experiments.metrics import get_column, get_hero_columns
from sim.layout.enums import Outcome
from sim.runner.chunk import Chunk
from sim.statistics.histograms import Samples

PICK_CRITERIA = ("typical-win", "typical-loss", "worst-loss", "closest")
END_STATE_COLUMNS = ("outcome", "wins", "phases", "party_hp", "foes_hp")


def extract_end_states(compiled: CompiledScenario, chunk: Chunk) -> Samples:
    """Return the samples `END_STATE_COLUMNS`. A campaign reports the HP of its last battle."""
    samples = {name: get_column(compiled, chunk, name) for name in END_STATE_COLUMNS if name != "party_hp"}
    return samples | {"party_hp": get_hero_columns(compiled, chunk, "hp").sum(axis=1)}


def read_end_states(events: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    """Return a table with `END_STATE_COLUMNS` and a row for each battle in `events`."""

    def parse_end_event(end: Mapping[str, Any]) -> tuple[int, ...]:
        combatants = [state for state in end["creatures"] if state["joined"] or not state["summoned"]]
        hp = (sum(state["hp"] for state in combatants if state["side"] == side) for side in ("party", "foes"))
        return (Outcome[end["outcome"].upper()], int(end["outcome"] == "win"), end["phase"], *hp)

    return pd.DataFrame(
        [parse_end_event(event) for event in events if event["event"] == "end"],
        columns=list(END_STATE_COLUMNS),
    )


def select_battle(criterion: str, end_states: pd.DataFrame) -> int | None:
    """Return the index of the first row that best fits `criterion`, or None if no row has that outcome."""
    won, lost = end_states["outcome"] == Outcome.WIN, end_states["outcome"] == Outcome.LOSS
    candidates = end_states[{"typical-win": won, "closest": won | lost}.get(criterion, lost)]
    if candidates.empty:
        return None
    if criterion == "worst-loss":
        sort_keys = [candidates["wins"], -candidates["foes_hp"], candidates["phases"]]
    elif criterion == "closest":
        winners_hp = candidates["party_hp"].where(candidates["outcome"] == Outcome.WIN, candidates["foes_hp"])
        sort_keys = [winners_hp, -candidates["phases"]]
    else:
        metrics = candidates.drop(columns="outcome")
        sort_keys = [((metrics - metrics.median()) / metrics.std()).abs().sum(axis=1)]
    return int(candidates.index[np.lexsort(sort_keys[::-1])[0]])


def select_campaign(criterion: str, end_states: pd.DataFrame) -> int | None:
    """Select a campaign as `select_battle` selects a battle.

    "typical-win" falls back to campaigns with any win if none was won entirely.
    """
    index = select_battle(criterion, end_states)
    if index is None and criterion == "typical-win":
        return select_battle(criterion, end_states[end_states["wins"] > 0].assign(outcome=Outcome.WIN))
    return index
