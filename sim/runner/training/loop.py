"""Training loop: play rounds with fixed weights, and learn from each round while the next one is played.

A round is split into the same shards for any thread count, so the thread count cannot change the weights.
"""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.compiler import CompiledScenario
from sim.compiler.compiled_scenario import TrainedWeights
from sim.layout.dtypes import LANE_COUNT
from sim.layout.enums import ResultColumn, Side, StepKind, make_bitmask
from sim.layout.network import MAX_SAMPLE_FEATURES, MAX_TRAINING_FEATURES, BattleRow
from sim.runner.chunk import CancellationToken, allocate_results
from sim.runner.engine_instance import TrainingEngine
from sim.runner.training.replay_buffer import ReplayBuffer
from sim.runner.training.spec import TrainingResult, TrainingSpec
from sim.runner.training.validation import SHARD_COUNT, list_trained_sides, validate_weights

MILLION = 1_000_000  # the budget and the thresholds below count simulated actions
WARMUP_ACTION_COUNT = 0.4 * MILLION  # the scripted policy plays while the weights are random
FIRST_PLATEAU_CHECK = 1.25 * MILLION  # early stopping is tested here and at each doubling
MIN_SCORE_CHANGE = 0.004  # per doubling, for training to continue
ANNEAL_FRACTION = 0.2  # final part of training, with decaying learning rate and exploration

SCRIPTED_BATTLE_FRACTION = 0.05  # after warm-up, so the network still covers the script's states
FINAL_EXPLORATION_SCALE = 0.05  # random actions make long plans look riskier than they are

SAMPLES_PER_ROUND = 2_000
INITIAL_FEATURE_CAPACITY = 1 << 19  # of an actor; a shard that needs more is played again with more
BATCH_SIZE = 64
REPLAY_RATIO = 1.5  # mean number of times that a sample is trained on
LEARNING_RATE = 0.0015
RATE_DECAY_ACTIONS = 1.5 * MILLION  # the rate is divided by sqrt(1 + simulated actions / this)
WEIGHT_AVERAGING_RATE = 0.1  # per round, of the exponential moving average that is saved


class _ShardResult(NamedTuple):
    samples: NDArray[Any]
    features: NDArray[np.int32]
    scores: NDArray[np.float64]  # per battle or campaign: mean of its win flag and shaped value
    simulated_action_count: int


def train_network(
    spec: TrainingSpec,
    executor: Executor,
    cancellation: CancellationToken,
    on_progress: Callable[[int], None],
) -> TrainingResult:
    """Train and validate the weights for `spec`.

    `on_progress` receives each increment of the budget as it is spent or skipped by early stopping.
    """
    training = _TrainingLoop(spec, executor, cancellation)
    budget = spec.compiled.training_budget * MILLION
    anneal_start, next_check = (1 - ANNEAL_FRACTION) * budget, FIRST_PLATEAU_CHECK
    stage_scores: list[list[float]] = [[]]
    reported_count = 0
    while training.simulated_action_count < (end := anneal_start / (1 - ANNEAL_FRACTION)):
        anneal_factor = min(1.0, (end - training.simulated_action_count) / (end - anneal_start))
        stage_scores[-1] += training.play_round(min(WARMUP_ACTION_COUNT, budget / 10), anneal_factor)
        if next_check <= training.simulated_action_count < anneal_start:
            if len(stage_scores) > 1 and not _can_still_improve(*stage_scores[-2:]):
                anneal_start = training.simulated_action_count
            stage_scores.append([])
            next_check *= 2
        spent_count = min(training.simulated_action_count, int(budget))
        on_progress(spent_count - reported_count)
        reported_count = spent_count
    training.train_on_last_round()
    # Validation takes about a tenth of the total work.
    validation_battle_count = min(max(training.battle_count // 10, 50), 4_000)
    trained_weights, validations = validate_weights(
        spec, training.averaged_weights, validation_battle_count, executor, cancellation
    )
    on_progress(int(budget) - reported_count)
    return TrainingResult(
        trained_weights, training.battle_count, anneal_start == (1 - ANNEAL_FRACTION) * budget, validations
    )


def _can_still_improve(before: list[float], after: list[float]) -> bool:
    """Return whether the mean score may have changed by more than `MIN_SCORE_CHANGE`.

    Either direction counts, because trained foes lower the score.
    """
    standard_error = math.sqrt(np.var(before) / len(before) + np.var(after) / len(after))
    return bool(abs(np.mean(after) - np.mean(before)) + standard_error > MIN_SCORE_CHANGE)


def _initialize_weights(compiled: CompiledScenario, rng: np.random.Generator) -> NDArray[np.float32]:
    """Return initial weights. Most rows are 0, so a feature never seen in training has no effect."""
    weights = np.zeros((compiled.sections["metadata"]["weight_row_count"].item(), LANE_COUNT), np.float32)
    weights[: BattleRow.WIN_PROBABILITY] = rng.normal(0, 0.12, (BattleRow.WIN_PROBABILITY, LANE_COUNT))
    weights[BattleRow.WIN_PROBABILITY : BattleRow.BIAS] = rng.normal(
        0, 0.01, (BattleRow.BIAS - BattleRow.WIN_PROBABILITY, LANE_COUNT)
    )
    standing_rows = np.unique(compiled.sections["stat_blocks"]["feature_offset"])
    weights[standing_rows] = rng.normal(0, 0.2, (len(standing_rows), LANE_COUNT))
    return weights


def _count_scheduled_battles(compiled: CompiledScenario) -> float:
    """Return the number of battles in a complete campaign, or 1 for a single battle."""
    kinds = compiled.sections["steps"]["kind"]
    return float(
        np.sum(kinds == StepKind.BATTLE) * max(1, compiled.day_count) / np.sum(kinds == StepKind.NIGHT)
    )


class _TrainingLoop:
    """State of one training run: one learner engine, and one actor engine per shard that is being played."""

    def __init__(self, spec: TrainingSpec, executor: Executor, cancellation: CancellationToken) -> None:
        self._executor, self._rng = executor, np.random.default_rng(spec.derive_seed("batches"))
        self.averaged_weights = _initialize_weights(spec.compiled, self._rng)
        side_mask = make_bitmask(*map(Side, list_trained_sides(spec.compiled)))
        compiled = replace(
            spec.without_rollouts, trained_weights=TrainedWeights(self.averaged_weights, side_mask)
        )
        self._create_engine = partial(TrainingEngine, compiled, spec.derive_seed("training"))
        self._cancellation = cancellation
        self._learner = self._create_engine(MAX_TRAINING_FEATURES)
        self._idle_actors: list[TrainingEngine] = []
        self._weights = self._learner.state["weights"][: len(self.averaged_weights)]
        self._learner.training_state["optimizer"]["mean_squares"][: len(self.averaged_weights)] = 1
        self._replay_buffer = ReplayBuffer(self._learner.training_state["sample_buffer"])
        self.battle_count = self.simulated_action_count = self._sample_count = 0
        self._pending_results: list[_ShardResult] = []
        self._learning_rate = LEARNING_RATE
        self._scheduled_battle_count = _count_scheduled_battles(compiled)
        # Explore less in long campaigns: one lost battle ends the campaign and forfeits its later samples.
        self._exploration_scale = 1 / max(1.0, self._scheduled_battle_count)

    def play_round(self, warmup_action_count: float, anneal_factor: float) -> list[float]:
        """Play a round while learning from the previous one, and return the score of each battle.

        `anneal_factor` falls from 1 to 0 at the end of training.
        """
        scripted_fraction = (
            1.0
            if self.simulated_action_count < warmup_action_count
            else SCRIPTED_BATTLE_FRACTION * anneal_factor
        )
        exploration = (
            scripted_fraction,
            self._exploration_scale
            * (FINAL_EXPLORATION_SCALE + (1 - FINAL_EXPLORATION_SCALE) * anneal_factor),
        )
        shards = list(self._split_round())
        play_shard = partial(self._play_shard, self._weights.copy(), exploration)
        self._learning_rate = (
            LEARNING_RATE
            * (0.1 + 0.9 * anneal_factor)
            / math.sqrt(1 + self.simulated_action_count / RATE_DECAY_ACTIONS)
        )
        learning_future = self._executor.submit(self._update_weights, self._pending_results)
        results = self._pending_results = list(self._executor.map(play_shard, shards))
        learning_future.result()
        self.battle_count = shards[-1].stop
        self.simulated_action_count += sum(result.simulated_action_count for result in results)
        self._sample_count += sum(len(result.samples) for result in results)
        return [score for result in results for score in result.scores.tolist()]

    def train_on_last_round(self) -> None:
        self._executor.submit(self._update_weights, self._pending_results).result()

    def _split_round(self) -> Iterator[range]:
        """Return battle index ranges of equal size that yield about `SAMPLES_PER_ROUND` samples in total."""
        battle_count = max(
            2, SAMPLES_PER_ROUND * self.battle_count // max(self._sample_count, self.battle_count, 1)
        )
        shard_count = min(SHARD_COUNT, battle_count - battle_count % 2)
        boundaries = (
            self.battle_count + battle_count // shard_count * shard_index
            for shard_index in range(shard_count + 1)
        )
        return (range(*bounds) for bounds in pairwise(boundaries))

    def _create_actor(self, feature_capacity: int) -> TrainingEngine:
        engine = self._create_engine(feature_capacity)
        engine.state["training"] = True
        self._cancellation.register(engine)
        return engine

    def _play_shard(
        self, weights: NDArray[np.float32], exploration: tuple[float, float], battle_indices: range
    ) -> _ShardResult:
        """Play `battle_indices` on an idle or new actor, enlarging its buffer until the features fit."""
        try:
            engine = self._idle_actors.pop()
        except IndexError:
            engine = self._create_actor(INITIAL_FEATURE_CAPACITY)
        while True:
            engine.training_state["exploration"] = exploration
            engine.state["weights"][: len(weights)] = weights
            result = self._collect_samples(engine, battle_indices)
            capacity = int(engine.training_state["sample_buffer"]["feature_capacity"])
            if len(result.features) < capacity - MAX_SAMPLE_FEATURES or capacity == MAX_TRAINING_FEATURES:
                self._idle_actors.append(engine)
                return result
            engine = self._create_actor(min(4 * capacity, MAX_TRAINING_FEATURES))

    def _collect_samples(self, engine: TrainingEngine, battle_indices: range) -> _ShardResult:
        """Play `battle_indices` on `engine`; return the samples, features, scores and action count."""
        sample_buffer = engine.training_state["sample_buffer"]
        sample_buffer["count"] = sample_buffer["feature_count"] = engine.state["evaluation"][
            "simulated_action_count"
        ] = 0
        rows, day_rows = allocate_results(engine.compiled, len(battle_indices))
        engine.run_battles(battle_indices.start, rows, day_rows)
        samples = sample_buffer["samples"][: sample_buffer["count"]]
        terminal_values = samples["state_value"]["shaped_value"][samples["terminal"]]
        row_indices = np.repeat(np.arange(len(rows)), rows[:, ResultColumn.BATTLES])[: len(terminal_values)]
        shaped_values = np.bincount(row_indices, terminal_values, len(rows)) / self._scheduled_battle_count
        won = rows[:, ResultColumn.WINS] == rows[:, ResultColumn.BATTLES]
        # Count turns too, so that the budget is consumed even if no hero ever has a choice.
        simulated_action_count = int(
            engine.state["evaluation"]["simulated_action_count"]
            + rows[:, ResultColumn.TURNS].sum()
            + len(rows)
        )
        features = sample_buffer["features"][
            : sample_buffer["feature_count"]
        ].copy()  # the next round overwrites them
        return _ShardResult(
            samples[~samples["terminal"]], features, (won + shaped_values) / 2, simulated_action_count
        )

    def _update_weights(self, results: list[_ShardResult]) -> None:
        """Add `results` to the replay buffer, train on random batches and update the averaged weights."""
        for result in results:
            self._replay_buffer.add(result.samples, result.features)
        new_sample_count = sum(len(result.samples) for result in results)
        if new_sample_count:
            self._learner.training_state["optimizer"]["learning_rate"] = self._learning_rate
            shape = (math.ceil(new_sample_count * REPLAY_RATIO / BATCH_SIZE), BATCH_SIZE)
            self._learner.train_on_batches(
                self._rng.choice(self._replay_buffer.get_window_indices(new_sample_count), shape)
            )
            self.averaged_weights += (self._weights - self.averaged_weights) * min(
                1.0, WEIGHT_AVERAGING_RATE * max(1, new_sample_count / SAMPLES_PER_ROUND)
            )
