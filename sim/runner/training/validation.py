"""Validate trained weights against the scripted policies on held-out battles."""

from concurrent.futures import Executor
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.compiler.compiled_scenario import TrainedWeights
from sim.layout.enums import Outcome, ResultColumn, Side
from sim.runner.chunk import CancellationToken, run_chunk
from sim.runner.training.spec import TrainingSpec, ValidationResult

SHARD_COUNT = 8  # parallel shards per training round or validation


def list_trained_sides(compiled: CompiledScenario) -> list[int]:
    owners = zip(compiled.names.stat_blocks, compiled.sections["stat_blocks"]["uses_network"], strict=True)
    return sorted({Side[owner.side.upper()].value for owner, is_trained in owners if is_trained})


def validate_weights(
    spec: TrainingSpec,
    weights: NDArray[np.float32],
    battle_count: int,
    executor: Executor,
    cancellation: CancellationToken,
) -> tuple[TrainedWeights, tuple[ValidationResult, ...]]:
    """Enable `weights` for each side that scores better with them than with its scripts.

    Scores are compared by wins, then by remaining HP.
    """
    compiled, seed = spec.without_rollouts, spec.derive_seed("trial")
    hp_columns = [compiled.columns.index(f"{hero}.hp") for hero in compiled.heroes]

    def compute_score(side_mask: int) -> tuple[int, ...]:
        """Return the party's (runs won, battles won, HP margin) when `side_mask` uses the weights."""
        candidate = replace(compiled, trained_weights=TrainedWeights(weights, side_mask))
        shard_bounds = pairwise(battle_count * shard // SHARD_COUNT for shard in range(SHARD_COUNT + 1))
        chunks = executor.map(
            lambda shard: run_chunk(candidate, seed, shard[0], shard[1] - shard[0], cancellation),
            shard_bounds,
        )
        rows = np.concatenate([chunk.rows for chunk in chunks])
        hp_margin = rows[:, hp_columns].sum() - rows[:, ResultColumn.FOES_HP].sum()
        return (
            int(np.sum(rows[:, ResultColumn.OUTCOME] == Outcome.WIN)),
            int(rows[:, ResultColumn.WINS].sum()),
            int(hp_margin),
        )

    scripted_score = compute_score(0)
    validations = []
    for side in list_trained_sides(compiled):
        trained_score = compute_score(1 << side)
        passed = trained_score > scripted_score if side == Side.PARTY else trained_score < scripted_score
        validations.append(ValidationResult(side, battle_count, trained_score[0], scripted_score[0], passed))
    return TrainedWeights(
        weights, sum(validation.passed << validation.side for validation in validations)
    ), tuple(validations)
