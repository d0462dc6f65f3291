"""Run scripted policies while the value network evaluates their decisions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.errors import InputError
from sim.layout.context import MAX_DECISION_RECORDS
from sim.layout.enums import NONE, ResultColumn
from sim.runner.chunk import CancellationToken, allocate_results
from sim.runner.engine_instance import TrainingEngine


class PolicySwitch(NamedTuple):
    """A point at which play switches from the scripted policies to the trained policy, with new dice."""

    campaign: int
    decision: int  # 1-based
    overrides_decision: bool  # whether the trained policy already makes that decision
    dice_seed: int


def create_review_engine(compiled: CompiledScenario, seed: int) -> TrainingEngine:
    """Return an engine that plays the scripted policies and evaluates each of their decisions."""
    engine = TrainingEngine(compiled, seed)
    engine.state["reviewing"] = True
    engine.training_state["review"]["switch_decision"] = NONE
    return engine


def _create_cancellable_engine(
    compiled: CompiledScenario, seed: int, cancellation: CancellationToken
) -> TrainingEngine:
    engine = create_review_engine(compiled, seed)
    cancellation.register(engine)
    return engine


def evaluate_decisions(
    compiled: CompiledScenario, seed: int, first_index: int, count: int, cancellation: CancellationToken
) -> NDArray[Any]:
    """Return a `DecisionRecord` for each decision in `count` battles or campaigns from `first_index`."""
    engine = _create_cancellable_engine(compiled, seed, cancellation)
    review = engine.training_state["review"]
    evaluations = []
    for campaign in range(first_index, first_index + count):
        review["count"] = 0
        engine.run_battles(campaign, *allocate_results(compiled, 1))
        if review["count"] == MAX_DECISION_RECORDS:
            raise InputError(
                t"One campaign has over {MAX_DECISION_RECORDS:,} decisions. Review one `encounter` of it."
            )
        evaluations.append(review["records"][: review["count"]].copy())
    return np.concatenate(evaluations)


def run_policy_switches(
    compiled: CompiledScenario,
    seed: int,
    switches: Sequence[PolicySwitch],
    first_index: int,
    count: int,
    cancellation: CancellationToken,
) -> list[tuple[float, bool]]:
    """Run `count` of `switches`, starting at `first_index`.

    Returns:
        For each, the predicted win probability (NaN if play ended before the decision) and whether no
        defeat followed.
    """
    engine = _create_cancellable_engine(compiled, seed, cancellation)
    review, (rows, day_rows) = engine.training_state["review"], allocate_results(compiled, 1)
    results = []
    for campaign, decision, overrides_decision, dice_seed in switches[first_index : first_index + count]:
        review["count"], review["switch_decision"] = 0, decision
        review["takes_best"], review["seed"] = overrides_decision, dice_seed
        engine.run_battles(campaign, rows, day_rows)
        evaluation = review["records"][0]
        probability = (
            evaluation["best_chance" if overrides_decision else "scripted_chance"]
            if review["count"]
            else np.nan
        )
        results.append(
            (
                float(probability),
                bool(rows[0, ResultColumn.BATTLES] - rows[0, ResultColumn.WINS] == evaluation["defeats"]),
            )
        )
    return results
