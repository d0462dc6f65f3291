"""Recording of training samples during a battle, and computation of their TD(λ) targets."""

from sim.engine.jit.decorators import jit, jit_noinline
from sim.engine.jit.records import as_training_context
from sim.engine.search.snapshot import compute_hp_proportion
from sim.layout.context import EngineContext
from sim.layout.enums import Outcome, Side
from sim.layout.network import (
    END_OF_CREATURE,
    MAX_SAMPLE_FEATURES,
    MAX_TRAINING_SAMPLES,
    TrainingSample,
    ValueEstimates,
)

MARGIN_WEIGHT = 0.3  # in the shaped value of a battle; the rest is the win itself
MAX_DURATION_PENALTY = 0.5  # limit of the margin that a win loses as the battle gets longer
LATER_BATTLES_WEIGHT = 0.75  # in the shaped value of a campaign position
TD_LAMBDA, CAMPAIGN_TD_LAMBDA = 0.88, 0.92


@jit
def has_sample_capacity(ctx: EngineContext) -> bool:
    """Return whether the buffer can take another sample.

    If a campaign overflows it, only its start is used.
    """
    buffer = as_training_context(ctx).sample_buffer
    return (
        buffer.count < MAX_TRAINING_SAMPLES // 2
        and buffer.feature_count < buffer.feature_capacity - MAX_SAMPLE_FEATURES
    )


@jit_noinline
def record_features(ctx: EngineContext) -> None:
    """Append the pending features to the sample buffer, followed by `END_OF_CREATURE`."""
    buffer, evaluation = as_training_context(ctx).sample_buffer, ctx.evaluation
    for index in range(evaluation.feature_count):
        buffer.features[buffer.feature_count + index] = evaluation.features[index]
    buffer.feature_count += evaluation.feature_count + 1
    buffer.features[buffer.feature_count - 1] = END_OF_CREATURE


@jit
def append_sample(ctx: EngineContext) -> TrainingSample:
    """Append and return a non-terminal sample that has no features yet."""
    buffer = as_training_context(ctx).sample_buffer
    sample = buffer.samples[buffer.count]
    buffer.count += 1
    sample.start = sample.stop = buffer.feature_count
    sample.terminal = False
    return sample


@jit
def evaluate_terminal_state(ctx: EngineContext, estimates: ValueEstimates) -> None:
    """Write the exact win probability and shaped value of a finished battle to `estimates`.

    The margin counts the HP that the foes lost and, after a win, the party's HP and the battle's brevity.
    """
    battle = ctx.battle_state.battle
    is_win = battle.outcome == Outcome.WIN
    margin = (1 - min(1.0, compute_hp_proportion(ctx, Side.FOES))) / 2
    if is_win:
        margin += min(
            1.0, compute_hp_proportion(ctx, Side.PARTY)
        ) / 2 - MAX_DURATION_PENALTY * battle.phase / (10 + battle.phase)
    estimates.win_probability = is_win
    estimates.shaped_value = (1 - MARGIN_WEIGHT) * is_win + MARGIN_WEIGHT * margin


@jit
def append_terminal_sample(ctx: EngineContext) -> None:
    """Append a sample that holds the result of the battle, if the buffer is not full."""
    if as_training_context(ctx).sample_buffer.count < MAX_TRAINING_SAMPLES:
        sample = append_sample(ctx)
        sample.terminal = True
        evaluate_terminal_state(ctx, sample.state_value)


@jit
def compute_td_targets(ctx: EngineContext, first_index: int) -> None:
    """Set the TD(λ) target (Sutton, 1988) of each sample from `first_index`, iterating backward.

    A target is the expected value of the next action plus λ times the later error. Using the expectation
    removes the variance of that action's own dice. The battle or campaign must be finished.
    """
    buffer = as_training_context(ctx).sample_buffer
    td_lambda = CAMPAIGN_TD_LAMBDA if ctx.static.metadata.day_count else TD_LAMBDA
    win_probability = shaped_value = 1.0
    later_weight = 0.0  # no battle follows the last one
    for index in range(buffer.count - 1, first_index - 1, -1):
        sample = buffer.samples[index]
        if sample.terminal:
            win_probability *= sample.state_value.win_probability
            shaped_value = (
                (1 - later_weight) * sample.state_value.shaped_value
                + later_weight * sample.state_value.win_probability * shaped_value
            )
            later_weight = LATER_BATTLES_WEIGHT
        else:
            sample.target.win_probability, sample.target.shaped_value = win_probability, shaped_value
            win_probability = sample.action_value.win_probability + td_lambda * (
                win_probability - sample.state_value.win_probability
            )
            shaped_value = sample.action_value.shaped_value + td_lambda * (
                shaped_value - sample.state_value.shaped_value
            )
