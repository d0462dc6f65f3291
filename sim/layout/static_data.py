"""Record layouts of a compiled scenario, which the engine only reads.

Sets are integer bitmasks. A field that refers to another record holds its index in the matching array of
`StaticData`, or NONE. A condition is the index of its first `Comparison`, or NONE if it is always true.
"""

from typing import Annotated, Protocol

from sim import limits
from sim.layout.dtypes import Array
from sim.layout.enums import MAX_ELEMENTS, STAT_COUNT, TerrainTrigger

MAP_PADDING = 2  # rows of wall above and below a map, so that a flood fill needs no edge checks
PADDED_ROW_COUNT = limits.MAP_SIDE + 2 * MAP_PADDING
D6 = 6
D20 = 20
ASSUMED_WEAPON_DAMAGE = 2.5  # the mean of a d4: what a weapon hit counts for when abilities are ranked
MEAN_TABLE_ROWS, MEAN_TABLE_COLUMNS = 3, 6  # shape of `Effect.mean_table`: hits by defences

MAX_STAT_BLOCKS = 1024
MAX_ABILITIES = 8192
MAX_EFFECTS = 8192
MAX_POLICY_LINES = 8192
MAX_INSTRUCTIONS = 65536
MAX_SLOTS = 8192
MAX_LIST_ENTRIES = 32768

Bitboard = Annotated[Array[int], PADDED_ROW_COUNT]  # a set of cells: cell (x, y) is bit x of element y
Stats = Annotated[Array[int], STAT_COUNT]


class Span(Protocol):
    """A half-open index range [start, stop) into one of the arrays of `StaticData`."""

    start: int
    stop: int


class Rules(Protocol):
    """The scenario's rule options; see docs/rules.md.

    Attributes:
        max_phases: The Phase after which a battle times out; 0 to play until a stalemate.
        pushes_along_column: Whether a push along an exact diagonal follows the column instead of the row.
        monsters_first: Whether monsters act before heroes with the same initiative.
        group_initiative: Whether the copies of one foe entry share an initiative roll.
        failed_roll_attacks: Whether a wild monster whose rolled action fails tries its basic attack.
        ties_by_index: Whether a tie between targets goes to the lowest index instead of a random one.
        new_use_today: Whether a newly earned Mystery use is available on the same day.
    """

    reserve_cap: int
    reserve_lasts: int
    equip_sp: int
    mystery_cap: int
    mysteries_max: int
    uses_per_win: int
    unlock_every: int
    max_phases: int
    diagonals: int
    cell_ties: int
    pushes_along_column: bool
    monsters_first: bool
    group_initiative: bool
    failed_roll_attacks: bool
    ties_by_index: bool
    hidden_stats: bool
    new_use_today: bool
    move_after_acting: bool


class Instruction(Protocol):
    """One instruction of the expression stack machine.

    Attributes:
        variable: The `Variable` to load, or the number of dice to keep.
        number: A constant operand, or the index of the aura whose source is read.
        immediate: Whether the right operand of a binary operation is `number`.
        reads_hidden_stat: Whether `hidden_stats` hides the loaded value from the party.
    """

    op: int
    variable: int
    argument: int
    number: float
    immediate: bool
    reads_hidden_stat: bool


class Comparison(Protocol):
    """One range check of a condition, with the branch to take for each result.

    Attributes:
        operand: Instruction that loads the compared value.
        code: Index of the first instruction of the compared expression, when it is not a single load.
        low: Inclusive lower bound.
        high: Inclusive upper bound.
        negated: Whether the comparison is true outside the bounds instead of inside them.
        if_true: Index of the next comparison, or a `ConditionResult`, when this one is true.
        if_false: The same, when this one is false.
    """

    operand: Instruction
    code: int
    low: float
    high: float
    negated: bool
    if_true: int
    if_false: int


class StatModifier(Protocol):
    """An additive modifier of one stat."""

    stat: int
    amount: int


class Amount(Protocol):
    """A value of the form `constant` + `dice`d`sides`, plus an optional expression that starts at `code`."""

    constant: int
    dice: int
    sides: int
    code: int


class Check(Protocol):
    """A d6 check of a characteristic (R17).

    Attributes:
        stat: The `Stat` added to the roll, or NONE if there is no check.
        by_target: Whether the target rolls to escape, instead of the user to succeed.
    """

    stat: int
    difficulty: int
    by_target: bool


class Area(Protocol):
    """An area of effect.

    Attributes:
        shape: An `AreaShape`.
        filter: An `AreaFilter`.
        ignores_sight: Whether walls do not block it.
    """

    shape: int
    radius: int
    filter: int
    max_targets: int
    excludes_target: bool
    excludes_user: bool
    ignores_sight: bool


class EffectPower(Protocol):
    """The contribution of one effect to the power of its ability.

    Attributes:
        is_damage: Whether the amount counts as damage to the target.
        is_benefit: Whether it counts as healing or a similar benefit.
        mean: The mean amount, as estimated at compile time.
        minimum: The minimum amount, likewise.
        mean_code: Bytecode of the mean if the amount reads the battle state, otherwise NONE.
        minimum_code: Bytecode of the minimum, likewise.
    """

    is_damage: bool
    is_benefit: bool
    mean: float
    minimum: float
    mean_code: int
    minimum_code: int


class Effect(Protocol):
    """One effect of an ability.

    Attributes:
        operand: The element, resource, stat, aura, aura mask, stat block, item, terrain or ability,
            depending on `kind`. For ONE_OF, the sides of its die.
        outcomes: For ONE_OF, a span of `lists` with each outcome's highest face and the number of effects
            to skip.
        probability: Probability that the enclosing `one_of` selects this effect; 1 outside a `one_of`.
        turns: Duration of an aura, a summon or terrain.
        mean: Expected value of `amount`, for estimates.
        mean_table: Offset in `lists` of the expected amounts in hundredths, indexed by `hits` and the
            target's `defences`; NONE if the amount reads neither.
        max_amount: Upper bound of `amount`.
        mean_turns: Expected value of `turns`; 0 when the aura's default duration applies.
        chance: Probability of applying, in percent.
        multiplier: Damage multiplier of a strike.
        radius: Radius of a teleport, a summon or terrain.
        unconditional: Whether it has no area, condition, chance or check of its own.
        order_matters: Whether applying it to one creature can change its result on the next.
        affects_knocked_out: Whether it applies to a creature that is knocked out.
        predictable: Whether it counts when predicting whether the ability would change anything.
        indefinite: Whether no duration is given.
        uses_dice: Whether the amount depends on dice.
        delayed: Whether a summon takes its first turn in the next Phase.
        joins: Whether a summon must be defeated for its side to lose.
        as_part: Whether a summon is a part of its summoner.
        beside: Whether terrain is placed next to the affected creature.
        from_terrain: Whether the effect belongs to a terrain.
    """

    kind: int
    operand: int
    outcomes: Span
    probability: float
    amount: Amount
    turns: Amount
    mean: float
    mean_table: int
    max_amount: float
    mean_turns: float
    condition: int
    chance: int
    multiplier: int
    radius: int
    to_self: bool
    unconditional: bool
    order_matters: bool
    affects_knocked_out: bool
    predictable: bool
    indefinite: bool
    uses_dice: bool
    pierces: bool
    delayed: bool
    joins: bool
    as_part: bool
    beside: bool
    from_terrain: bool
    check: Check
    area: Area
    power: EffectPower


class Ability(Protocol):
    """An ability compiled for one creature: a hero's level is already applied to its cost and range.

    Attributes:
        requirement: The `AbilityRequirement` that selects a mask of `Creature.possessions`.
        required_bit: The bit of the item, technique or Mystery that must be set in that mask.
        technique: The bit of a technique that must also be known, or 0.
        once_bit: Its bit among the abilities with `once` or a cooldown, or 0.
        forbidden_by: Bitmask of the `Restriction` members that forbid it.
        option_count: On the first option of a choice, the number of options.
        target_type: A `TargetType`.
        target_filter: Condition that a target must satisfy.
        copy_source: A `CopySource`.
        order: The default `TargetOrder`.
        chance: Probability of succeeding, in percent.
        ap_or_ca: Whether the CA pays for it when the user has too few AP.
        needs_sanity: Whether it is unavailable at 0 SP.
        strikes: Whether an effect makes a basic attack.
        weapon_range: Whether it uses the range of the basic attack.
        always_changes: Whether it is assumed to have an effect on any valid target.
        affects_others: Whether an effect has its own area, or summons.
        fallback: Whether it is the `otherwise` of the preceding ability.
        basic: Whether it is a basic attack.
        is_technique: Whether it is a technique or a monster's action, and neither a reaction nor a copy.
        later_option: Whether the preceding ability is another option of the same choice.
        is_simple_hit: Whether it is one unconditional `damage` of dice plus a constant, on one enemy, with
            no HP cost.
        ignores_sight: Whether its target need not be in sight.
        has_variable_power: Whether `mean_damage`, `min_damage` and `power` depend on the battle state. They
            then omit what does, and `sim.engine.evaluation.threat` computes them.
        weapon_hits: Weapon damage dealt, as a multiple of a basic attack; 1 for a basic attack.
        power: Mean damage, or the size of the benefit if it deals none.
    """

    origin: int
    requirement: int
    required_bit: int
    technique: int
    once_bit: int
    forbidden_by: int
    option_count: int
    aspect: int
    cost: int
    target_type: int
    min_range: int
    max_range: int
    target_filter: int
    copy_source: int
    trigger: int
    order: int
    chance: int
    effects: Span
    combat_action: bool
    ap_or_ca: bool
    needs_sanity: bool
    strikes: bool
    weapon_range: bool
    always_changes: bool
    affects_others: bool
    fallback: bool
    basic: bool
    pierces: bool
    is_technique: bool
    copyable: bool
    later_option: bool
    is_simple_hit: bool
    ignores_sight: bool
    has_variable_power: bool
    weapon_hits: int
    element: int
    mean_damage: float
    min_damage: float
    power: float
    check: Check
    area: Area


class PolicyLine(Protocol):
    """A policy line for one ability, a reaction, or a band of a d20 table.

    Attributes:
        rank: Position of the line in the policy as written.
        order: A `TargetOrder`.
        user_condition: The part of `if` that does not read the target.
        condition: The part of `if` that is evaluated for each target.
        prefer: The expression that ranks targets, or NONE.
        otherwise: Index of the fallback line, or NONE.
        allows_move: Whether the creature may walk before the action.
        keeps_in_range: Whether a retreat must keep an enemy in range of the basic attack.
        rolls_for_option: Whether it is the first of several options that a wild monster selects by a die.
        skips_immune: Whether it skips the enemies that its ability visibly cannot affect.
        role_effects: If only effects with an `if` give the ability the line's role, their offsets in it as
            a bitmask; otherwise 0.
        is_last_resort: Whether it fires at an immune enemy if all are immune and no line fires otherwise.
        variable_order_count: On the first of the lines of one `role`, if their order depends on the battle
            state, the number of those lines; otherwise 0.
    """

    ability: int
    rank: int
    item: int
    order: int
    user_condition: int
    condition: int
    prefer: int
    otherwise: int
    allows_move: bool
    keeps_in_range: bool
    rolls_for_option: bool
    skips_immune: bool
    is_last_resort: bool
    variable_order_count: int
    role_effects: int


class Immunity(Protocol):
    """Bitmasks of the elements and auras that a creature ignores, and whether it ignores pushes.

    Attributes:
        auras: Auras that no other creature, and no terrain, can apply.
        own_auras: The subset of `auras` that the creature cannot apply to itself either.
        compel: Whether others cannot make it act.
        targeting: Whether enemies cannot select it as a target.
    """

    elements: int
    auras: int
    own_auras: int
    push: bool
    compel: bool
    targeting: bool


class ConditionalBonus(Protocol):
    """A bonus with a condition, granted by an aura, by an item, or by the stat blocks that list it.

    Attributes:
        persistent: Whether it is added to the stats; otherwise its condition is evaluated for each hit.
        per_element: Whether its condition reads `blow.pure`, so that it applies to each damage effect
            instead of the first.
        modifiers: Span of `StaticData.modifiers`.
    """

    aura: int
    item: int
    condition: int
    persistent: bool
    per_element: bool
    per_level: bool
    all_damage: int
    healing: int
    immunity: Immunity
    modifiers: Span


class Aura(Protocol):
    """Definition of an aura.

    Attributes:
        identity: Hash of its name, used for random tie-breaking.
        turns: Default duration; 0 means the rest of the battle.
        charge_trigger: The `ChargeTrigger` that consumes a charge.
        upkeep: AP per stack that its source pays each turn.
        shake_off: AP that a hero pays to remove it.
        forbids: Bitmask of `Restriction` members.
        miss_percent: Probability that a basic attack by its owner misses.
        form: Stat block that its owner transforms into, or NONE.
        form_table: Offset in `lists` of the form for each owner's stat block; NONE if `form` applies to
            all.
        tick_ability: The ability that holds its `each_turn` effects.
        reactions: Span of `StaticData.lines`.
        triggers: Bitmask of the `Trigger` members that it reacts to.
        shared_radius: Radius within which allies share it; NONE if it is not shared.
        shared_condition: Condition that an ally must satisfy to share it.
        maximises: Whether the dice of its owner's basic attack take their maximum.
    """

    identity: int
    turns: int
    charges: int
    charge_trigger: int
    max_stacks: int
    upkeep: int
    shake_off: int
    forbids: int
    miss_percent: int
    form: int
    form_table: int
    tick_ability: int
    reactions: Span
    triggers: int
    shared_radius: int
    shared_condition: int
    maximises: bool
    immunity: Immunity
    modifiers: Span
    shared_bonus: Stats


class Terrain(Protocol):
    """Definition of a terrain type.

    Attributes:
        abilities: For each `TerrainTrigger`, the ability that holds its effects, or NONE.
        target_filter: Condition that an affected creature must satisfy.
        ignores_allies: Whether it has no effect on its creator's allies.
        single_use: Whether triggering it removes the cells under the creature.
        lures: Whether monsters walk toward it.
    """

    abilities: Annotated[Array[int], len(TerrainTrigger)]
    target_filter: int
    ignores_allies: bool
    ignores_enemies: bool
    only_creator: bool
    harmful: bool
    hidden: bool
    single_use: bool
    lures: bool


class MapTerrain(Protocol):
    """A terrain region that is drawn on an encounter's map.

    Attributes:
        end_phase: The Phase in which it expires; 0 for never.
        rows_offset: Offset in `lists` of its cells, one bitmask per map row.
    """

    terrain: int
    end_phase: int
    rows_offset: int


class Item(Protocol):
    """Definition of an item, a weapon or a piece of gear.

    Attributes:
        same_slot_items: Bitmask of the items that use the same equipment slot.
        slot_capacity: Number of items that the equipment slot holds.
        techniques: Bitmask of the techniques that it grants while equipped.
    """

    same_slot_items: int
    slot_capacity: int
    techniques: int
    modifiers: Span


class StatBlock(Protocol):
    """Definition of a party or encounter entry, a summonable monster, or a form.

    Attributes:
        controller: A `ControllerType`.
        species: Bitmask with the bit of its species.
        max_loss: Maximum HP lost to one hit.
        points: Technique points awarded for defeating it.
        rolls_hp: Whether its HP are rolled from `hp_dice`; `stats` then holds their mean.
        python_driven: Whether a Python policy selects its actions.
        rollouts: Rollouts per candidate action; 0 for no search.
        uses_network: Whether it plays by the value network, under a search if `rollouts` > 0.
        feature_offset: Index of its first row of network weights.
        traits: Bitmask of its permanent auras.
        bonuses: Bitmask of its own conditional bonuses.
        attack: A monster's basic attack ability.
        d20_lines: The policy line for each face of the d20.
        parts: Span of `lists` with the stat block of each part.
        shared_damage_percent: For a part, the percentage of its damage that its parent also takes.
        detached: Whether a part occupies its own cells.
        vital: Whether a part is vital; a parent is knocked out with its last vital part.
        summons: Bitmask of the species that it can summon from the start.
        summoning_mysteries: Bitmask of the Mysteries that let it learn more species.
        growth: A `GrowthStrategy`.
        time_costs: The Time cost of each technique.
        weapons: The attack ability of each weapon.
        carried: (item, count) pairs.
        allowance: (Mystery, daily uses) pairs.
        mysteries: The unlocked Mysteries, followed by all that may be unlocked later.
        growth_order: Mysteries in the order in which they gain uses.
    """

    controller: int
    archetype: int
    level: int
    species: int
    tags: int
    width: int
    height: int
    max_loss: int
    points: int
    initiative: int
    rolls_initiative: bool
    rolls_hp: bool
    hp_dice: Amount
    python_driven: bool
    rollouts: int
    uses_network: bool
    feature_offset: int
    traits: int
    bonuses: int
    triggers: int
    attack: int
    attack_line: int
    abilities: Span
    lines: Span
    reactions: Span
    immunity: Immunity
    stats: Stats
    d20_lines: Annotated[Array[int], D20]
    parts: Span
    shared_damage_percent: int
    detached: bool
    vital: bool
    # The remaining fields apply only to creatures built like heroes. Their spans index `lists`.
    reserve: int
    techniques: int
    summons: int
    summoning_mysteries: int
    growth: int
    time_costs: Span
    weapons: Span
    carried: Span
    worn: Span
    allowance: Span
    mysteries: Span
    unlocks: Span
    growth_order: Span


class CreatureSlot(Protocol):
    """The starting configuration of one creature in an encounter.

    Attributes:
        identity: Hash of its side, entry and copy number, which seeds its dice.
        arrival_phase: The Phase in which it enters the map.
    """

    stat_block: int
    identity: int
    x: int
    y: int
    arrival_phase: int
    missing_hp: int
    surprised: bool


class Encounter(Protocol):
    """The map and the creatures of one battle.

    Attributes:
        slots: Span of `StaticData.slots`: the party, then the foes.
        floor: The cells that are not walls.
        is_connected: Whether every floor cell can be reached from every other.
        map_terrains: Span of `StaticData.map_terrains`.
    """

    width: int
    height: int
    slots: Span
    floor: Bitboard
    is_connected: bool
    map_terrains: Span


class Species(Protocol):
    """A kind of foe that can be identified and possibly summoned.

    Attributes:
        stat_block: Its stat block when summoned; NONE if it cannot be summoned.
        min_level: Minimum level of the summoner.
    """

    stat_block: int
    min_level: int


class CampaignEvent(Protocol):
    """An event between the battles of a campaign.

    Attributes:
        target: An `EventTarget`.
        heroes: Bitmask of the eligible heroes.
        chance: Probability of occurring, in percent.
        identity: Hash that seeds its dice.
        loot: Span of `lists` with (item, count) pairs.
        wound: HP lost.
        rest: HP and SP restored.
    """

    target: int
    heroes: int
    chance: int
    identity: int
    loot: Span
    wound: Amount
    rest: Amount


class Advancement(Protocol):
    """The changes that one Milestone makes to one hero. Its spans index `lists`.

    Attributes:
        stat_block: The hero's stat block after the Milestone.
        equipment: Items to equip.
        loot: (item, count) pairs.
        unlocks: Mysteries to unlock; NONE means the next one of `StatBlock.unlocks`.
    """

    stat_block: int
    techniques: int
    equipment: Span
    loot: Span
    unlocks: Span


class CampaignStep(Protocol):
    """One step of a campaign.

    Attributes:
        kind: A `StepKind`.
        operand: Index of the encounter, the event or the Milestone.
    """

    kind: int
    operand: int
    battles_left: int


class Metadata(Protocol):
    """Counts, feature flags and precomputed bitmasks of the scenario.

    Attributes:
        has_search: Whether any hero uses lookahead, the value network or a Python policy.
        has_encounter_features: Whether it has terrain, parts, a `leave` reaction, or a late, wounded or
            surprised start.
        weight_row_count: Rows of network weights; 0 if no creature uses the network.
        item_row_offset: Offset of the item rows within a creature's weight rows.
        mystery_row_offset: Offset of the Mystery rows within a creature's weight rows.
        day_count: Length of the campaign; 0 for a single battle.
        boons: Bitmask of the beneficial auras.
        banes: Bitmask of the harmful auras.
        mitigated_elements: Elements that a shared aura may reduce.
        tick_only_auras: Auras that do nothing but damage their owner, and that no expression reads.
        has_targeting_immunity: Whether any creature can be immune to targeting.
        action_immunity_bonuses: The bonuses, not persistent, that give immunity to compulsion or targeting.
        ticking_auras: Auras with `each_turn` effects.
        per_source_auras: Auras whose tick reads its source, or does more than damage or heal its owner.
        miss_auras: Auras that make attacks miss.
        once_per_battle_mask: The `once_bit` values that a new Phase does not reset, including those with a
            cooldown.
        cooldown_mask: The `once_bit` values of the abilities with a cooldown.
        bonus_count: Number of conditional bonuses.
        changeable_stats: Bitmask of the stats that some effect changes or sets.
        uses_extended_state: Whether any content in play needs `ExtendedState`.
        extended_row_offset: Offset of the cooldown and stat-change rows within a creature's weight rows.
    """

    hero_count: int
    item_count: int
    technique_count: int
    mystery_count: int
    stat_block_count: int
    ability_count: int
    line_count: int
    step_count: int
    has_search: bool
    has_encounter_features: bool
    weight_row_count: int
    item_row_offset: int
    mystery_row_offset: int
    day_count: int
    ends_on_defeat: bool
    time_techniques: int
    boons: int
    banes: int
    forms: int
    shared_auras: int
    mitigated_elements: int
    upkeep_auras: int
    ticking_auras: int
    per_source_auras: int
    miss_auras: int
    shake_off_auras: int
    charged_auras: int
    maximising_auras: int
    once_per_battle_mask: int
    cooldown_mask: int
    bonus_count: int
    tick_only_auras: int
    has_targeting_immunity: bool
    action_immunity_bonuses: int
    changeable_stats: int
    uses_extended_state: bool
    extended_row_offset: int


class StaticData(Protocol):
    """All data of a compiled scenario, in fixed-size arrays.

    Attributes:
        element_defences: The defence `Stat` of each element.
        cooldowns: Cooldown in Phases of each ability that has a `once_bit`; 0 for none.
        learning_thresholds: Points needed to learn each technique; 0 if it cannot be learned.
        species: Sorted by strength, descending.
        advancements: Indexed by milestones reached × hero count + hero index.
        code: Instructions of all expressions.
        comparisons: Comparisons of all conditions.
        lists: Shared storage for variable-length integer lists.
    """

    rules: Rules
    metadata: Metadata
    element_defences: Annotated[Array[int], MAX_ELEMENTS]
    cooldowns: Annotated[Array[int], limits.ONCE_ONLY_ABILITIES]
    bonuses: Annotated[Array[ConditionalBonus], limits.CONDITIONAL_BONUSES]
    learning_thresholds: Annotated[Array[int], limits.TECHNIQUES]
    species: Annotated[Array[Species], limits.SPECIES]
    auras: Annotated[Array[Aura], limits.AURAS]
    items: Annotated[Array[Item], limits.ITEMS]
    terrains: Annotated[Array[Terrain], limits.TERRAINS]
    map_terrains: Annotated[Array[MapTerrain], limits.TERRAINS * limits.ENCOUNTERS]
    encounters: Annotated[Array[Encounter], limits.ENCOUNTERS]
    events: Annotated[Array[CampaignEvent], limits.ENCOUNTERS]
    advancements: Annotated[Array[Advancement], limits.MILESTONES * limits.HEROES]
    steps: Annotated[Array[CampaignStep], limits.CAMPAIGN_STEPS + limits.DAYS]
    slots: Annotated[Array[CreatureSlot], MAX_SLOTS]
    stat_blocks: Annotated[Array[StatBlock], MAX_STAT_BLOCKS]
    abilities: Annotated[Array[Ability], MAX_ABILITIES]
    effects: Annotated[Array[Effect], MAX_EFFECTS]
    lines: Annotated[Array[PolicyLine], MAX_POLICY_LINES]
    code: Annotated[Array[Instruction], MAX_INSTRUCTIONS]
    comparisons: Annotated[Array[Comparison], MAX_INSTRUCTIONS]
    modifiers: Annotated[Array[StatModifier], MAX_LIST_ENTRIES]
    lists: Annotated[Array[int], MAX_LIST_ENTRIES]
