"""The engine context: static data, mutable state and scratch memory in one record.

Every engine function receives it, so a battle allocates nothing. Untouched pages use no physical memory.
"""

from typing import Annotated, Protocol

from sim import limits
from sim.layout.dtypes import Array, Int8, Int32, Vector
from sim.layout.enums import DayColumn, HeroColumn, HitAttribute, MysteryColumn, Reason, ResultColumn
from sim.layout.events import MAX_EVENT_VALUES
from sim.layout.network import Exploration, OptimizerState, SampleBuffer, ValueEstimates, Weights
from sim.layout.state import BattleState, CampaignState, Creature, Progress
from sim.layout.static_data import (
    MAX_ABILITIES,
    MAX_POLICY_LINES,
    MAX_STAT_BLOCKS,
    PADDED_ROW_COUNT,
    Bitboard,
    PolicyLine,
    Span,
    StaticData,
)

MAX_CANDIDATES = 16384
MAX_FRAMES = 8
MAX_LOG_ENTRIES = 65536
MAX_FINALISTS = 5
MAX_DECISION_RECORDS = 1 << 18

OPERAND_STACK_SIZE = 4 * limits.EXPRESSION_DEPTH
RESULT_COLUMN_COUNT = len(ResultColumn)
HERO_COLUMN_COUNT = len(HeroColumn)
DAY_COLUMN_COUNT = len(DayColumn)
MYSTERY_COLUMN_COUNT = len(MysteryColumn)


class Walk(Protocol):
    """A move to cell (x, y) in `steps` steps. `diagonal` is whether it uses a diagonal step."""

    x: int
    y: int
    steps: int
    diagonal: bool


class Choice(Protocol):
    """An action and the walk that precedes it. `actor` is NONE if no action is selected."""

    actor: int
    ability: int
    target: int
    item: int
    order: int
    line: int
    walk: Walk


class Goal(Protocol):
    """The destination cells of a path search. Only the `rows` of `cells` are valid."""

    cells: Bitboard
    rows: Span


class ReachLayer(Protocol):
    """The cells reachable within a given number of steps.

    Attributes:
        orthogonal: Cells reachable without a diagonal step.
        reachable: All reachable cells.
    """

    orthogonal: Bitboard
    reachable: Bitboard


class ReachCache(Protocol):
    """Lazily computed breadth-first search of one creature's moves, valid until the occupancy changes.

    Attributes:
        walker: Index of the creature, or NONE.
        map_version: `Scratch.map_version` when the search started.
        depth: Index of the last computed layer.
        floor: For a large creature, the top-left cells at which it fits between the walls.
        free: Like `floor`, but also excluding other creatures.
    """

    walker: int
    map_version: int
    depth: int
    floor: Bitboard
    free: Bitboard
    layers: Annotated[Array[ReachLayer], limits.SPEED + 1]


RowCosts = Annotated[Array[Int32], limits.MAP_SIDE]


class CostLayer(Protocol):
    """Minimum hazard cost of reaching each cell within a given number of steps.

    Attributes:
        orthogonal: Costs without a diagonal step.
        reachable: Costs over all walks.
    """

    orthogonal: Annotated[Array[RowCosts], PADDED_ROW_COUNT]
    reachable: Annotated[Array[RowCosts], PADDED_ROW_COUNT]


class PathSearch(Protocol):
    """Working memory of hazard-weighted pathfinding for one creature.

    Attributes:
        hazards: Bitmask of the terrain regions that it knows to be harmful.
        leave_reactors: Enemies that may react when it walks away.
        avoided_reactors: The subset of `leave_reactors` whose conditions do not rule out a reaction to it.
        saved_free: Backup of `Battle.free` while hazard cells are treated as blocked.
        segment: Steps taken since the last logged move.
        route: One entry per step, in reverse order.
        costs: One layer per step count.
    """

    hazards: int
    leave_reactors: int
    avoided_reactors: int
    goal: Bitboard
    saved_free: Bitboard
    segment: Walk
    route: Annotated[Array[Walk], limits.SPEED]
    costs: Annotated[Array[CostLayer], limits.SPEED + 1]


class Frame(Protocol):
    """Stack frame of an ability whose effects are being applied.

    Attributes:
        credited: The ability that its damage and healing are attributed to.
        joint_aura: The aura whose sources share the attribution of this tick, or NONE.
        target: The primary target.
        targets: Bitmask of all affected creatures.
        target_count: Number of affected creatures when the frame was pushed.
        next_effect: Index of the next effect to apply.
        pending: Creatures that the current strike effect has yet to process.
        previous_result: The `current_result` of the previous effect.
        current_result: Total amount applied by the current effect.
        total_damage: Damage dealt by all its effects.
        rolled: Result of the latest `roll` effect.
        boosted: Targets whose damage has already received the user's conditional bonuses.
        extra_damage: Flat bonus, added to the first damage effect only.
        purpose: The `RollPurpose` of its amounts.
        direct: Whether it is neither a reaction nor a tick.
        basic: Whether it is a basic attack.
    """

    user: int
    ability: int
    credited: int
    joint_aura: int
    target: int
    targets: int
    target_count: int
    next_effect: int
    pending: int
    previous_result: int
    current_result: int
    total_damage: int
    rolled: int
    boosted: int
    extra_damage: int
    multiplier: int
    technique_range: int
    purpose: int
    pierces: bool
    maximized: bool
    direct: bool
    basic: bool


class TriggerEvent(Protocol):
    """A queued event that a creature may react to.

    Attributes:
        creature: The creature that may react.
        other: The creature that caused the event.
        technique_range: Range of the triggering technique; 0 if there is none.
        aura: The aura whose reactions are being scanned; NONE for the creature's own reactions.
        pending_auras: Auras whose reactions have not been scanned yet.
        pending_lines: The remaining reaction lines of the current scan.
        distance_before: For LEAVE, the distance to `other` before its step.
        distance_after: For LEAVE, the distance after the step.
        terrain_trigger: For TERRAIN, the `TerrainTrigger`.
        regions: For TERRAIN, bitmask of the regions to apply.
        x: For TERRAIN, the column of `creature` when the event was queued.
        y: For TERRAIN, its row.
        deferred: For VITAL_PART, whether it has been moved to the end of the queue.
    """

    trigger: int
    creature: int
    other: int
    technique_range: int
    aura: int
    pending_auras: int
    pending_lines: Span
    distance_before: int
    distance_after: int
    terrain_trigger: int
    regions: int
    x: int
    y: int
    deferred: bool


class Mitigation(Protocol):
    """A creature's protection against one hit."""

    defence: int
    resistance: int
    immune: bool


SortKeys = Annotated[Array[float], limits.CREATURES]  # one per creature; the lowest is preferred


class Scratch(Protocol):
    """Stacks, caches, expression variables, and buffers that are too large for the call stack.

    Attributes:
        map_version: Incremented on each change of occupancy; invalidates `reach`.
        dirty_mask: Creatures, other than those in turn, that may have changed since it was last cleared.
        frame_count: Number of entries on the `frames` stack.
        trigger_count: Number of entries in `trigger_queue`.
        roll_again: Whether the acting wild monster rolls for another action.
        face: The d20 result of the acting wild monster, or 0.
        hit: The `HitAttribute` values that conditional bonuses are evaluated against.
        summon_probe: Size, side and random key of a summon, used to find a cell for it.
        stack: Operand stacks of the two expression interpreters.
        goal: Goal cells of pathfinding.
        empty_bitboard: Always zero.
    """

    map_version: int
    dirty_mask: int
    frame_count: int
    trigger_count: int
    roll_again: bool
    face: int
    hit: Annotated[Array[int], len(HitAttribute)]
    summon_probe: Creature
    line: PolicyLine
    sort_keys: SortKeys
    stack: Annotated[Array[float], 2 * OPERAND_STACK_SIZE]
    faces: Annotated[Array[int], limits.DICE]
    frames: Annotated[Array[Frame], MAX_FRAMES]
    goal: Goal
    empty_bitboard: Bitboard
    reach: ReachCache
    trigger_queue: Annotated[Array[TriggerEvent], limits.REACTIONS_TO_ACTION]


class Candidate(Protocol):
    """A legal action and the statistics of its simulations.

    Attributes:
        sample_count: Number of times that the trained policy has simulated it.
        deals_damage: Whether it damaged an enemy in any sample.
        scripted: Whether it is the scripted policy's choice.
        mean: Network estimates, averaged over the samples.
        score: Scalar value of `mean` for the choosing side, plus selection bonuses.
        min_score: Lowest score of a single sample.
        max_score: Highest score of a single sample.
        gain: Accumulated search result; for lookahead, relative to the first candidate.
        gain_squares: Sum of the squared gains, for their variance.
    """

    choice: Choice
    sample_count: int
    deals_damage: bool
    rolls_dice: bool
    scripted: bool
    mean: ValueEstimates
    score: float
    min_score: float
    max_score: float
    # Results of a rollout search.
    gain: float
    gain_squares: float


class ActionSearch(Protocol):
    """The legal actions, and a snapshot of the real battle while they are simulated.

    Attributes:
        count: Number of entries in `candidates`.
        saved_logging: `EngineContext.logging` before the simulation began.
        restricted_heroes: Heroes for which an aura forbids an otherwise legal action.
        snapshot: The state to restore after the simulation.
    """

    count: int
    saved_logging: bool
    restricted_heroes: int
    candidates: Annotated[Array[Candidate], MAX_CANDIDATES]
    snapshot: BattleState


class StratifiedDice(Protocol):
    """State of stratified sampling, which spreads each die's faces evenly over the samples of an action.

    Attributes:
        roll_count: Dice rolled in the current sample.
    """

    rng_key: int
    sample_index: int
    roll_count: int


class ThreatFeatures(Protocol):
    """Features of one creature's position relative to its enemies.

    Attributes:
        threat: Its mean damage, in eighths.
        order: Its `TargetOrder`.
        nearest: Distance to the nearest enemy.
        adjacent: Number of adjacent enemies.
        reached_by: Number of enemies that can reach it.
        reaches: Number of enemies that it can reach.
        preferred_target: The reachable enemy that it would target, or NONE.
        incoming: Total `threat` of the enemies that would target it.
        cache_key: `compute_surroundings_fingerprint` of these fields when its activation was cached.
    """

    threat: int
    order: int
    hp: int
    nearest: int
    adjacent: int
    reached_by: int
    reaches: int
    preferred_target: int
    incoming: int
    cache_key: int


class Evaluation(Protocol):
    """Working memory of the trained policy.

    Attributes:
        pre_activations: Each creature's summed features before the action.
        activations: Each creature's cached contribution to the creature sum.
        walk_pre_activation: A hero's summed features after the walk `cached_walk_key`.
        walk_key: Encodes the hero and step count if the action is only a walk; otherwise NONE.
        sides: Bitmask of the sides whose trained heroes use the weights; the others follow their scripts.
        hidden_mask: Creatures whose stats are hidden from the choosing side.
        simulated_action_count: The unit in which the training budget is measured.
        feature_count: Number of entries in `features`.
        stale_mask: Creatures whose `threat_features` are out of date.
        reach: Each creature's Speed plus range.
        finalists: The best candidates, which the rollout search compares.
        belief_state: The battle as the choosing side sees it, restored after each sample.
    """

    pre_activations: Annotated[Array[Vector], limits.CREATURES]
    activations: Annotated[Array[Vector], limits.CREATURES]
    walk_pre_activation: Vector
    walk_key: int
    cached_walk_key: int
    sides: int
    hidden_mask: int
    simulated_action_count: int
    estimates: ValueEstimates
    feature_count: int
    features: Annotated[Array[Int32], 1024]
    stale_mask: int
    reach: Annotated[Array[Int8], limits.CREATURES]
    threat_features: Annotated[Array[ThreatFeatures], limits.CREATURES]
    finalists: Annotated[Array[Candidate], MAX_FINALISTS]
    belief_state: BattleState


class DecisionRecord(Protocol):
    """One decision of a scripted policy, with the action that the trained policy prefers.

    Attributes:
        campaign: Index of the campaign, or of the single battle, in the run.
        battle: Index of the battle in that campaign.
        defeats: Number of defeats before that battle.
        decision: Number of the decision in that campaign, from 1.
        hero: The first hero in turn.
        scripted_chance: Estimated win probability of the scripted action.
        best_chance: Estimated win probability of the best action.
        scripted_target: Stat block of the scripted action's target, or NONE.
        best_target: Stat block of the best action's target, or NONE.
        retreat_distance: Increase in distance to the nearest enemy after the best action's walk.
    """

    campaign: int
    battle: int
    defeats: int
    decision: int
    phase: int
    hero: int
    scripted: Choice
    best: Choice
    scripted_chance: float
    best_chance: float
    scripted_target: int
    best_target: int
    retreat_distance: int


class Review(Protocol):
    """State of a review, which evaluates every scripted decision or switches to trained play at one.

    Attributes:
        decision_count: Decisions so far in this campaign.
        switch_decision: Number of the decision at which the policy switches; NONE to evaluate them all.
        takes_best: Whether the best action replaces the scripted one at `switch_decision`.
        seed: Reseeds the rest of the campaign at `switch_decision`.
        count: Number of entries in `records`.
    """

    campaign: int
    decision_count: int
    switch_decision: int
    takes_best: bool
    seed: int
    count: int
    records: Annotated[Array[DecisionRecord], MAX_DECISION_RECORDS]


class StatBlockCounters(Protocol):
    """Totals for the creatures of one stat block. The field names are public column names.

    Attributes:
        damage: Damage dealt.
        taken: Damage taken.
        knockouts: Enemies knocked out.
        downs: Times knocked out.
    """

    damage: int
    taken: int
    healing: int
    knockouts: int
    downs: int


class AbilityCounters(Protocol):
    """Totals for one ability. The field names are public column names."""

    uses: int
    damage: int
    healing: int
    reserve_spent: int


class LineCounters(Protocol):
    """Number of evaluations of one policy line that ended with each `Reason`."""

    reasons: Annotated[Array[int], len(Reason)]


class EncounterCounters(Protocol):
    """Number of battles fought, won and timed out in one encounter."""

    fought: int
    won: int
    timeouts: int


class EngineCounters(Protocol):
    """Counters accumulated over all battles played in one context."""

    encounters: Annotated[Array[EncounterCounters], limits.ENCOUNTERS]
    stat_blocks: Annotated[Array[StatBlockCounters], MAX_STAT_BLOCKS]
    abilities: Annotated[Array[AbilityCounters], MAX_ABILITIES]
    lines: Annotated[Array[LineCounters], MAX_POLICY_LINES]


class LogEntry(Protocol):
    """One encoded event.

    Attributes:
        kind: Index into `events.EVENT_TYPES`.
        values: The event's fields, flattened and padded with zeros.
    """

    kind: int
    phase: int
    values: Annotated[Array[int], MAX_EVENT_VALUES]


class ScriptedDice(Protocol):
    """Die faces that the user supplied in place of random rolls.

    Attributes:
        count: Number of entries in `faces`; NONE when dice are random.
        next: Index of the next face to use.
    """

    count: int
    next: int
    faces: Annotated[Array[int], limits.SCRIPTED_DICE]


class FaultReport(Protocol):
    """Details of the `Fault` that aborted the engine.

    Attributes:
        operand: The policy line, instruction, ability or die size involved.
        purpose: The `RollPurpose`, for a fault of the scripted dice.
    """

    fault: int
    actor: int
    operand: int
    purpose: int


class EngineContext(Protocol):
    """All memory that the engine uses.

    Attributes:
        cancelled: Set by another thread to abort the run.
        logging: Whether events are written to `log`.
        log_details: Whether the log also receives `events.DETAIL_TYPES`.
        simulating: Whether rolls come from `stratified_dice`.
        training: Whether trained heroes explore and record samples. Requires a `TrainingContext`.
        reviewing: Whether trained heroes follow `review`. Requires a `TrainingContext`.
        awaiting_choice: Whether the engine is waiting for Python to select an action.
        choice: The action selected in the latest step, which the runner reads for its decision records.
        log_length: Number of entries in `log`.
        row: The result row of the current battle or campaign.
        day_row: The result row of the current day.
        static: The compiled scenario.
        saved_counters: Backup of `counters` during lookahead.
    """

    weights: Weights  # this field and the next come first, so that their vectors are aligned
    evaluation: Evaluation
    seed: int
    cancelled: bool
    logging: bool
    log_details: bool
    simulating: bool
    training: bool
    reviewing: bool
    stratified_dice: StratifiedDice
    awaiting_choice: bool
    choice: Choice
    log_length: int
    fault_report: FaultReport
    campaign: CampaignState
    row: Annotated[Array[int], RESULT_COLUMN_COUNT + limits.HEROES * HERO_COLUMN_COUNT]
    battle_state: BattleState
    scratch: Scratch
    day_row: Annotated[Array[int], DAY_COLUMN_COUNT + limits.HEROES * limits.MYSTERIES * MYSTERY_COLUMN_COUNT]
    progress: Annotated[Array[Progress], limits.HEROES]
    static: StaticData
    counters: EngineCounters
    saved_counters: EngineCounters
    action_search: ActionSearch
    scripted_dice: ScriptedDice
    path_search: PathSearch
    log: Annotated[Array[LogEntry], MAX_LOG_ENTRIES]


class TrainingContext(Protocol):
    """An `EngineContext` followed by the memory that only training and reviews need.

    Training allocates it only up to `sample_buffer.feature_capacity`, so keep the last two fields last.
    """

    ctx: EngineContext
    optimizer: OptimizerState
    exploration: Exploration
    sample_buffer: SampleBuffer
    review: Review
