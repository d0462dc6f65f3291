"""Layout of the value network, its training samples and its optimizer state.

A position is a sparse list of features, each a weight row multiplied by a value. Each creature's features
are summed and passed through a leaky ReLU. The creature activations are summed, multiplied by a mixing
matrix, added to the battle's features and passed through a second leaky ReLU. Two output heads in [0, 1]
estimate the party's win probability and the shaped value of the position.
"""

from enum import IntEnum
from itertools import accumulate
from typing import Annotated, Any, Protocol

from sim import limits
from sim.layout.dtypes import LANE_COUNT, Array, Int32, Vector

MAX_WEIGHT_ROWS = 65536
MAX_TRAINING_SAMPLES = 1 << 17
MAX_TRAINING_FEATURES = 1 << 24
MAX_SAMPLE_FEATURES = 1 << 17

# A feature is one 32-bit integer: the row index, then `VALUE_BITS` bits of fixed-point value in 64ths.
VALUE_BITS = 12
FIXED_POINT_ONE = 64
END_OF_CREATURE = -1
TERRAIN_ROWS = 4  # per creature; terrain indices wrap around modulo this count

Weights = Annotated[Array[Vector], MAX_WEIGHT_ROWS]


def _make_row_enum(name: str, **widths: int) -> Any:
    """Return an `IntEnum` of the first row of each block in `widths`, with END as the total row count."""
    return IntEnum(name, dict(zip((*widths, "END"), accumulate(widths.values(), initial=0), strict=True)))


# A block for a numeric value is one-hot from 0, clamped to its last one-hot row, followed by one row that is
# scaled by the value itself.
BattleRow = _make_row_enum(
    "BattleRow",
    MIXING=LANE_COUNT,
    WIN_PROBABILITY=2,  # each output head has two rows: one for the last layer and one for the creature sum
    SHAPED_VALUE=2,
    BIAS=1,
    PHASE=17,
    PARTY_COUNT=17,
    FOE_COUNT=33,
    BATTLES_LEFT=5,
    DAYS_LEFT=9,
    ENCOUNTER=limits.ENCOUNTERS,
    ABSENT_COUNT=2,
    TERRAIN=2 * 2 * limits.TERRAINS,  # per terrain and creator's side: presence and cell count
    CAMPAIGN_STEP=64,
    CELL_HASH=1024,
)
CreatureRow = _make_row_enum(
    "CreatureRow",
    STANDING=1,
    KNOCKED_OUT=1,
    HP=33,
    DAMAGE_RECEIVED=33,
    TEMP_HP=9,
    MP=17,
    SP=9,
    TIME_TO_TURN=9,
    TURNS_LEFT=7,
    AP_WITH_CA=8,
    AP_WITHOUT_CA=8,
    NEXT_AP=1,
    RESERVE=26,
    TIME_BUDGET=26,
    IDENTIFIED=1,
    KNOWN_SUMMONS=1,
    USED_ONCE=4,
    HAZARD_COST=1,
    ON_TERRAIN=TERRAIN_ROWS,
    NEAR_TERRAIN=TERRAIN_ROWS,
    ENEMY_DISTANCE=14,
    ADJACENT_ENEMIES=5,
    THREATENING_ENEMIES=7,
    REACHABLE_ENEMIES=6,
    INCOMING_DAMAGE=1,
    HP_MARGIN=15,
)
# These rows are followed, for each stat block, by rows for each aura, item and Mystery in play.
AURA_ROWS = 3  # presence, stacks, turns
ITEM_ROWS = 3  # carried, carried count, equipped
MYSTERY_ROWS = 5  # remaining uses, as a numeric block
COOLDOWN_ROWS = 1  # remaining Phases
CHANGE_ROWS = 2  # increase and decrease of a stat


class ValueEstimates(Protocol):
    """The network's outputs for a position, from the party's point of view.

    Attributes:
        win_probability: Probability of winning the battle, or the rest of the campaign.
        shaped_value: Also counts HP and discounts later battles, so it has a gradient where
            `win_probability` saturates.
    """

    win_probability: float
    shaped_value: float


class TrainingSample(Protocol):
    """A position after a trained hero's action, with its training target.

    Attributes:
        start: Start of its range in `SampleBuffer.features`.
        stop: Exclusive end of that range.
        action_value: Estimates for the action, averaged over its dice.
        state_value: Estimates for the resulting position.
        target: The TD(λ) target.
        terminal: Whether it marks the end of a battle; it then has no features and `state_value` is the
            result.
    """

    start: int
    stop: int
    action_value: ValueEstimates
    state_value: ValueEstimates
    target: ValueEstimates
    terminal: bool


class Exploration(Protocol):
    """How often training deviates from the greedy action.

    Attributes:
        scripted: Proportion of battles played mostly by the scripted policy.
        random: Multiplier of the default rate of random actions.
    """

    scripted: float
    random: float


class SampleBuffer(Protocol):
    """The training samples and their concatenated features.

    Attributes:
        feature_capacity: The length of `features` that is allocated, which is why that field is last.
    """

    count: int
    feature_count: int
    feature_capacity: int
    samples: Annotated[Array[TrainingSample], MAX_TRAINING_SAMPLES]
    features: Annotated[Array[Int32], MAX_TRAINING_FEATURES]


class OptimizerState(Protocol):
    """State of sparse RMSProp.

    Attributes:
        gradients: Gradients accumulated over the current batch.
        mean_squares: Running mean of the squared gradients.
        pre_activations: Summed features of each creature of the current sample, then of the battle.
        dirty_count: Number of rows with an accumulated gradient.
        dirty_rows: Indices of those rows.
        is_dirty: For each row, whether it is in `dirty_rows`.
    """

    gradients: Weights
    mean_squares: Weights
    pre_activations: Annotated[Array[Vector], limits.CREATURES + 1]
    learning_rate: float
    dirty_count: int
    dirty_rows: Annotated[Array[int], MAX_WEIGHT_ROWS]
    is_dirty: Annotated[Array[bool], MAX_WEIGHT_ROWS]
