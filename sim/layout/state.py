"""Record layouts of the mutable battle and campaign state.

A small battle touches only the first entries of each array. Sets are integer bitmasks.
"""

from typing import Annotated, Protocol

from sim import limits
from sim.layout.dtypes import Array, Int8
from sim.layout.enums import AbilityRequirement, RollPurpose, Side, Stat
from sim.layout.static_data import Bitboard, Immunity, Stats


class Creature(Protocol):
    """Mutable state of one creature.

    Attributes:
        bit: `1 << index`, its bit in a creature mask.
        form: The stat block that it acts by; equal to `stat_block` unless it is transformed.
        controller: Its `ControllerType` at the start of its latest turn.
        base_hp: Maximum HP before bonuses, from its stat block or as rolled.
        ap: Remaining AP. A monster uses them only as movement points.
        next_ap: AP gained or lost outside its turn, applied to its next turn.
        attack: Index of its basic attack ability, or NONE.
        forbids: Bitmask of the active `Restriction` members.
        triggers: Bitmask of the `Trigger` members that it can react to.
        used_once_mask: The `Ability.once_bit` values that are currently spent.
        action_count: Actions taken in this turn.
        last_received_technique: The last technique that an enemy used on it, or NONE.
        blocked_damage: One bit field per built-in element: the largest hit observed to deal no damage to a
            creature with its stat block.
        turn_slot: Its index in `BattleState.turn_order`.
        first_phase: The first Phase in which it may act.
        turns_left: Remaining turns of a summon; 0 means the rest of the battle.
        parent: The creature that it is a part of; valid only if it is in `Battle.parts`.
        damage_received: Damage aimed at it, which is public even when its HP are hidden.
        identity: Hash of its side, entry and copy number.
        rng_key: Key of its random streams in this battle.
        banked: AP added to the reserve in this battle.
        reserve_lost: AP lost to the reserve cap in this battle.
        uses_spent: Mystery uses spent in this battle.
        large: Whether it occupies more than one cell.
        took_diagonal: Whether it has taken a diagonal step in this turn.
        only_walked: Whether its last action in this turn was only a walk.
        action_denied: Whether an aura forbade one of its attempts in this turn.
        possessions: One bitmask per `AbilityRequirement`.
        roll_counts: Dice rolled so far per `RollPurpose`.
    """

    index: int
    bit: int
    stat_block: int
    form: int
    side: int
    controller: int
    x: int
    y: int
    width: int
    height: int
    hp: int
    base_hp: int
    temp_hp: int
    mp: int
    sp: int
    ap: int
    ca: int
    reserve: int
    next_ap: int
    attack: int
    forbids: int
    tags: int
    auras: int
    triggers: int
    used_once_mask: int
    action_count: int
    last_received_technique: int
    blocked_damage: int
    turn_slot: int
    first_phase: int
    turns_left: int
    summon_count: int
    parent: int
    damage_received: int
    identity: int
    rng_key: int
    banked: int
    reserve_spent: int
    reserve_lost: int
    uses_spent: int
    large: bool
    took_diagonal: bool
    only_walked: bool
    action_denied: bool
    possessions: Annotated[Array[int], len(AbilityRequirement)]
    roll_counts: Annotated[Array[int], len(RollPurpose)]
    immunity: Immunity
    stats: Stats


class ExtendedState(Protocol):
    """Per-creature state that only some content needs, stored apart so that other battles never copy it.

    Attributes:
        bonuses: Bitmask of its conditional bonuses that are evaluated per hit.
        blocked_damage: Like `Creature.blocked_damage`, for the elements that a pack defines.
        changed_stats: Bitmask of the stats that effects have changed.
        stat_deltas: The net change of each stat in `changed_stats`.
        ready_phases: The Phase in which each cooldown ends.
    """

    bonuses: int
    blocked_damage: int
    changed_stats: int
    stat_deltas: Annotated[Array[int], len(Stat)]
    ready_phases: Annotated[Array[int], limits.ONCE_ONLY_ABILITIES]


class AuraState(Protocol):
    """One aura on one creature. Valid only while the aura's bit is set in `Creature.auras`.

    Attributes:
        sequence_number: Its position among the auras applied in this battle; 0 for a trait.
        source: The creature that most recently added stacks.
        sources: Bitmask of the creatures that added stacks.
        turns: Remaining turns; 0 means the rest of the battle.
        applied_this_turn: Whether it was applied during its owner's current turn.
        stacks_by_source: The stacks added by each creature in `sources`.
    """

    sequence_number: int
    source: int
    sources: int
    stacks: int
    turns: int
    charges: int
    applied_this_turn: bool
    stacks_by_source: Annotated[Array[int], limits.CREATURES]


AuraStates = Annotated[Array[AuraState], limits.AURAS]


class InventoryState(Protocol):
    """Items, techniques and Mystery uses that a creature built like a hero retains between battles.

    Attributes:
        learned_techniques: Bitmask of the permanently learned techniques.
        summons: Bitmask of the species that it can summon.
        unlocked_mysteries: Bitmask of the unlocked Mysteries.
        carried: Carried count of each item.
        worn: Equipped count of each item.
        uses: Uses of each Mystery that remain today.
    """

    learned_techniques: int
    summons: int
    unlocked_mysteries: int
    carried: Annotated[Array[int], limits.ITEMS]
    worn: Annotated[Array[int], limits.ITEMS]
    uses: Annotated[Array[int], limits.MYSTERIES]
    spent_today: Annotated[Array[int], limits.MYSTERIES]


class Progress(Protocol):
    """A hero's growth over a campaign.

    Attributes:
        allowance: Daily uses of each Mystery.
        spent_before: Uses of each Mystery spent on previous days.
        points: Points earned toward each technique.
        hp_rng_key: The key from which its HP dice were rolled.
        hp_face_index: `ScriptedDice.next` when they were rolled.
    """

    allowance: Annotated[Array[int], limits.MYSTERIES]
    spent_before: Annotated[Array[int], limits.MYSTERIES]
    points: Annotated[Array[int], limits.TECHNIQUES]
    hp_rng_key: int
    hp_face_index: int


class TerrainRegion(Protocol):
    """The cells of one terrain that were placed together or drawn on the map.

    Attributes:
        creator: The creature that placed it; NONE for map terrain, which belongs to the foes' side.
        end_phase: The Phase in which it expires; 0 for never.
        end_slot: The turn slot of `end_phase` before which it expires.
    """

    terrain: int
    creator: int
    side: int
    end_phase: int
    end_slot: int
    cells: Bitboard


class AxisBounds(Protocol):
    """The first and last coordinate of every creature on one axis, as byte arrays for SIMD distances."""

    first: Annotated[Array[Int8], limits.CREATURES]
    last: Annotated[Array[Int8], limits.CREATURES]


class Battle(Protocol):
    """Battle-wide counters, creature masks and map occupancy.

    Attributes:
        last_damage_phase: For each side, the last Phase in which one of its creatures took damage.
        lowest_hp: For each side, its lowest total HP at the start or at a stalemate check.
        rng_key: Key from which each creature's random streams are derived.
        creature_count: Number of used entries in `BattleState.creatures`.
        standing: Creatures that are on the map and not knocked out.
        joined: Summons that must be defeated for their side to lose.
        parts: Summons that are parts of other creatures.
        attached_parts: Parts that share their parent's cells.
        absent: Creatures that have not arrived yet.
        active_regions: Bitmask of the entries of `BattleState.regions` that are on the map.
        sides: The creature mask of each side.
        immobile: Creatures with the MOVE restriction, as of their latest `compute_stats`.
        death_reactors: Creatures that may react to a death.
        shared_aura_owners: Creatures that may have a shared aura.
        identified: Bitmask of the species that the party has identified.
        aura_sequence: The last `AuraState.sequence_number` assigned.
        turn_slot: The current index into `BattleState.turn_order`.
        waiting: Creatures that still have a full turn to take in this turn slot.
        acted: Summons that have taken their turn in this Phase.
        in_turn: Creatures whose turn is in progress.
        acting: Creatures of `in_turn` that have not ended their turn.
        last_technique: The last copyable technique used in this Phase, or NONE.
        earlier_technique: The last one used by a creature other than `last_caster`, or NONE.
        last_row: Index of the map's last row, including the padding above it.
        map_columns: Bitmask of the map's columns.
        free: Floor cells that no creature occupies.
    """

    outcome: int
    encounter: int
    phase: int
    last_damage_phase: Annotated[Array[int], len(Side)]
    lowest_hp: Annotated[Array[int], len(Side)]
    turn_count: int
    rng_key: int
    creature_count: int
    standing: int
    summoned: int
    joined: int
    parts: int
    attached_parts: int
    absent: int
    active_regions: int
    sides: Annotated[Array[int], len(Side)]
    immobile: int
    death_reactors: int
    shared_aura_owners: int
    identified: int
    aura_sequence: int
    turn_slot: int
    turn_slot_count: int
    waiting: int
    acted: int
    in_turn: int
    acting: int
    last_technique: int
    last_caster: int
    earlier_technique: int
    last_row: int
    map_columns: int
    free: Bitboard
    columns: AxisBounds
    rows: AxisBounds


class CampaignState(Protocol):
    """Progress of a campaign. A single battle is a campaign of one step.

    Attributes:
        rng_key: Key from which the keys of its battles and events are derived.
        step: Index of the next `CampaignStep`.
        battles_today: Number of battles fought today.
        nights: Number of completed days.
        milestone_count: Number of Milestones reached.
        result_recorded: Whether the current battle's result has been recorded.
        over: Whether no step remains to be played.
    """

    rng_key: int
    step: int
    day: int
    battles_today: int
    battles_left: int
    wins: int
    nights: int
    milestone_count: int
    in_battle: bool
    result_recorded: bool
    defeated_today: bool
    ended_by_defeat: bool  # by a defeat
    over: bool


class BattleState(Protocol):
    """All state that a battle mutates. Lookahead snapshots and restores it.

    Attributes:
        turn_order: The creature mask of each turn slot.
        floor: The cells that are not walls.
    """

    battle: Battle
    # No action changes these two fields, so snapshots skip them.
    turn_order: Annotated[Array[int], limits.CREATURES]
    floor: Bitboard
    creatures: Annotated[Array[Creature], limits.CREATURES]
    inventories: Annotated[Array[InventoryState], limits.CREATURES]
    auras: Annotated[Array[AuraStates], limits.CREATURES]
    extended: Annotated[Array[ExtendedState], limits.CREATURES]
    regions: Annotated[Array[TerrainRegion], limits.PATCHES]
