"""Integer enums of the engine. A member's lower-cased name is its spelling in files and logs.

No code depends on member order. A value is explicit only where it matters: 0 is the value in a
zero-initialized record, and the other explicit values are hashed into dice rolls or index result rows.
"""

from enum import IntEnum, auto

from sim import limits

NONE = -1  # sentinel for an absent creature, ability, line or expression; never used as an index


class IndexEnum(IntEnum):
    """An `IntEnum` whose `auto()` values start at 0, so that a member can index an array."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


def make_bitmask(*members: IndexEnum) -> int:
    """Return a bitmask with the bit of each of `members` set, for use with `has_bit`."""
    assert max(members) < 63
    return sum(1 << member for member in set(members))


class Outcome(IndexEnum):
    """Result of a battle, from the party's point of view."""

    ONGOING = 0
    WIN = 1
    LOSS = 2
    TIMEOUT = 3


class Side(IndexEnum):
    """The team that a creature belongs to."""

    PARTY = auto()
    FOES = auto()


class ControllerType(IndexEnum):
    """How a creature's actions are selected (R21, R22).

    HERO follows a policy and spends AP, SMART follows a policy for one action per turn, and WILD rolls a d20.
    """

    HERO = auto()
    SMART = auto()
    WILD = auto()


class Archetype(IndexEnum):
    NONE = 0
    MAGE = auto()
    TRICKSTER = auto()
    FIGHTER = auto()
    MEDIUM = auto()


class Element(IndexEnum):
    PHYSICAL = auto()
    FIRE = auto()
    AIR = auto()
    EARTH = auto()
    WATER = auto()
    LIGHT = auto()
    DARK = auto()
    SOUND = auto()
    FORCE = auto()
    PURE = auto()


class Aspect(IndexEnum):
    NONE = 0
    MANA = auto()
    LIFE = auto()
    TIME = auto()
    SOUL = auto()


class Resource(IndexEnum):
    """A quantity that can be paid, drained or restored. USE is one use of a Mystery."""

    HP = auto()
    MP = auto()
    SP = auto()
    AP = auto()
    RESERVE = auto()
    TEMP_HP = auto()
    CA = auto()
    USE = auto()


class Stat(IndexEnum):
    """Index into a creature's `stats` array, which gear and auras modify."""

    HP = auto()
    MP = auto()
    SP = auto()
    SPEED = auto()
    PIERCE = auto()
    PHYSICAL_DEFENCE = auto()
    MANA_DEFENCE = auto()
    LIFE_DEFENCE = auto()
    TIME_DEFENCE = auto()
    SOUL_DEFENCE = auto()
    NO_DEFENCE = auto()  # always 0: the defence stat of an element that no defence reduces
    RANGE = auto()
    DAMAGE = auto()
    AGILITY = auto()
    BODY = auto()
    MIND = auto()
    INTUITION = auto()


BUILTIN_ELEMENT_COUNT = len(Element)  # elements that a pack defines are numbered from this value
MAX_ELEMENTS = BUILTIN_ELEMENT_COUNT + limits.OWN_ELEMENTS
RESISTANCE_OFFSET = len(Stat)  # index in `stats` of the first per-element resistance
STAT_COUNT = RESISTANCE_OFFSET + MAX_ELEMENTS
DEFENCE_STATS = {
    stat.name.removesuffix("_DEFENCE").lower(): stat
    for stat in Stat
    if stat.name.endswith("_DEFENCE") and stat != Stat.NO_DEFENCE
}
DEFENCE_STAT_MASK = make_bitmask(*DEFENCE_STATS.values())
NON_NEGATIVE_STATS = make_bitmask(Stat.HP, Stat.MP, Stat.SP, Stat.SPEED, Stat.PIERCE) | DEFENCE_STAT_MASK


class Origin(IndexEnum):
    """The source of an ability, or the built-in policy verb that it implements."""

    ATTACK = auto()
    UNARMED = auto()
    TECHNIQUE = auto()
    MYSTERY = auto()
    ITEM = auto()
    TRICK = auto()
    ACTION = auto()
    AURA = auto()
    TERRAIN = auto()
    APPROACH = auto()
    RETREAT = auto()
    END = auto()
    EQUIP = auto()
    UNEQUIP = auto()
    GIVE = auto()
    TAKE = auto()


ABILITY_ORIGINS = make_bitmask(
    *(Origin.ATTACK, Origin.UNARMED, Origin.TECHNIQUE, Origin.MYSTERY),
    *(Origin.ITEM, Origin.TRICK, Origin.ACTION, Origin.AURA, Origin.TERRAIN),
)
WALK_VERBS = make_bitmask(Origin.APPROACH, Origin.RETREAT, Origin.END)
GEAR_VERBS = make_bitmask(Origin.EQUIP, Origin.UNEQUIP)
TRANSFER_VERBS = make_bitmask(Origin.GIVE, Origin.TAKE)
ITEM_VERBS = GEAR_VERBS | TRANSFER_VERBS


class AbilityRequirement(IndexEnum):
    """What a creature must have to use an ability.

    Each member indexes a bitmask in `Creature.possessions`.
    """

    INNATE = 0
    WORN = auto()
    CARRIED = auto()
    KNOWN = auto()
    USABLE = auto()


class Restriction(IndexEnum):
    """A category of action that an aura can forbid."""

    MOVE = auto()
    ATTACK = auto()
    MAGIC = auto()
    TECHNIQUE = auto()
    MYSTERY = auto()
    ITEM = auto()
    TURN = auto()
    INTELLIGENCE = auto()


class HitAttribute(IndexEnum):
    """An attribute of a hit or a heal that the condition of a conditional bonus can read."""

    ROLLED = auto()
    BASIC = auto()
    TECHNIQUE = auto()
    RANGE = auto()
    PURE = auto()
    MANA = auto()
    LIFE = auto()
    TIME = auto()
    SOUL = auto()


class TargetType(IndexEnum):
    """The set of creatures that an ability may target. GIVER is the source of the aura."""

    GIVER = auto()
    ENEMY = auto()
    ALLY = auto()
    OTHER = auto()
    SELF = auto()
    FALLEN = auto()


class TargetOrder(IndexEnum):
    """The order of preference among valid targets."""

    NEAREST = auto()
    WEAKEST = auto()
    STRONGEST = auto()
    RANDOM = auto()


class AreaShape(IndexEnum):
    """Shape of an area of effect. RANGE means several targets, each within the ability's range."""

    NONE = 0
    TARGET = auto()
    SELF = auto()
    LINE = auto()
    RAY = auto()
    RANGE = auto()


class AreaFilter(IndexEnum):
    """The creatures inside an area that it affects."""

    ENEMIES = auto()
    ALLIES = auto()
    ALL = auto()
    FALLEN = auto()


class CopySource(IndexEnum):
    """The technique that an ability copies: the last one of this Phase, or the last one used on its user."""

    NONE = 0
    PHASE = auto()
    SUFFERED = auto()


class Trigger(IndexEnum):
    """The kind of event that triggers a reaction."""

    NONE = 0
    HIT = auto()
    PHYSICAL_HIT = auto()
    DAMAGE = auto()
    ATTACK = auto()
    OUT = auto()
    DEATH = auto()
    LEAVE = auto()
    # The engine itself handles these two; no ability reacts to them.
    TERRAIN = auto()
    VITAL_PART = auto()


class TerrainTrigger(IndexEnum):
    """When terrain applies its effects to a creature."""

    ON_ENTER = auto()
    EACH_TURN = auto()
    ON_END = auto()


class ChargeTrigger(IndexEnum):
    """The event that consumes one charge of an aura."""

    NONE = 0
    ATTACK = auto()
    MISS = auto()
    HIT = auto()
    REFUSAL = auto()
    REACTION = auto()


class EffectKind(IndexEnum):
    """The operation that an `Effect` record performs."""

    DAMAGE = auto()
    RESTORE = auto()
    DRAIN = auto()
    AURA = auto()
    DISPEL = auto()
    PUSH = auto()
    PULL = auto()
    SWAP = auto()
    BESIDE = auto()
    AWAY = auto()
    SUMMON = auto()
    REVIVE = auto()
    TERRAIN = auto()
    STRIKE = auto()
    STRIKE_ITSELF = auto()
    COMMAND = auto()
    GAIN = auto()
    ROLL = auto()
    AGAIN = auto()
    CHANGE = auto()
    SET = auto()
    COMPEL = auto()
    ONE_OF = auto()
    SKIP = auto()  # jumps from the end of one `one_of` outcome past the remaining outcomes


# Effects that make their subject act.
DELEGATED_EFFECT_KINDS = make_bitmask(EffectKind.STRIKE_ITSELF, EffectKind.COMMAND, EffectKind.COMPEL)
STRIKE_EFFECT_KINDS = make_bitmask(
    EffectKind.STRIKE, EffectKind.STRIKE_ITSELF, EffectKind.COMMAND, EffectKind.COMPEL
)


class Reason(IndexEnum):
    """Result of evaluating a policy line or a d20 band: FIRED, or the first check that failed."""

    FIRED = auto()
    LACKS = auto()
    NO_CA = auto()
    CANNOT_PAY = auto()
    NO_TARGET = auto()
    CONDITION = auto()
    NO_CHANGE = auto()
    OUT_OF_REACH = auto()
    FORBIDDEN = auto()


class RollPurpose(IndexEnum):
    """What a die is rolled for. Each creature has an independent random stream per member."""

    INITIATIVE = 0
    INTELLIGENCE = 1
    AMOUNT = 2
    CHECK = 3
    CHANCE = 4
    TICK = 5
    EVENT = 6
    HP = 7


class PaymentPurpose(IndexEnum):
    """What a resource is paid for."""

    ACTION = auto()
    UPKEEP = auto()
    SHAKE_OFF = auto()


class Diagonals(IntEnum):
    """Maximum number of diagonal steps in a walk or a range."""

    NONE = 0
    ONE = 1
    FREE = 1000


class CellTieBreak(IndexEnum):
    """Tie-breaking rule among equally good cells."""

    TOP_LEFT = 0
    TOP_RIGHT = auto()
    BOTTOM_LEFT = auto()
    BOTTOM_RIGHT = auto()
    RANDOM = auto()


class ReserveLifetime(IndexEnum):
    """How long a hero's reserve persists."""

    FOREVER = auto()
    DAY = auto()
    BATTLE = auto()


class GrowthStrategy(IndexEnum):
    """How a hero selects the Mystery that gains a use after a win."""

    SPREAD = auto()
    FOCUS = auto()
    MOST_USED = auto()


class EventTarget(IndexEnum):
    """The heroes that a campaign event applies to."""

    ALL = auto()
    RANDOM = auto()
    WEAKEST = auto()


class StepKind(IndexEnum):
    """The type of a campaign step."""

    BATTLE = auto()
    EVENT = auto()
    MILESTONE = auto()
    NIGHT = auto()


class Opcode(IndexEnum):
    """Operation of the stack machine that evaluates expressions."""

    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    FLOOR_DIVIDE = auto()
    MODULO = auto()
    LESS = auto()
    AT_MOST = auto()
    GREATER = auto()
    AT_LEAST = auto()
    EQUAL = auto()
    UNEQUAL = auto()
    MIN = auto()
    MAX = auto()
    NUMBER = auto()
    SELF = auto()
    TARGET = auto()
    BATTLE = auto()
    ABILITY = auto()
    WEAPON = auto()
    GIVER = auto()
    BLOW = auto()
    THREAT = auto()  # `Instruction.variable` is the opcode of its subject
    DICE = auto()
    KEEP_HIGHEST = auto()
    KEEP_LOWEST = auto()
    EXPLODE = auto()
    NOT = auto()
    AND = auto()
    OR = auto()
    JUMP_UNLESS = auto()
    JUMP = auto()
    PICK = auto()
    RETURN = auto()


DIVISION_OPS = make_bitmask(Opcode.DIVIDE, Opcode.FLOOR_DIVIDE, Opcode.MODULO)
BINARY_OPS = DIVISION_OPS | make_bitmask(
    *(Opcode.ADD, Opcode.SUBTRACT, Opcode.MULTIPLY, Opcode.MIN, Opcode.MAX),
    *(Opcode.LESS, Opcode.AT_MOST, Opcode.GREATER, Opcode.AT_LEAST, Opcode.EQUAL, Opcode.UNEQUAL),
)
CREATURE_LOAD_OPS = make_bitmask(Opcode.SELF, Opcode.TARGET)
KEEP_DICE_OPS = make_bitmask(Opcode.KEEP_HIGHEST, Opcode.KEEP_LOWEST)
LOAD_OPS = (
    CREATURE_LOAD_OPS
    | KEEP_DICE_OPS
    | make_bitmask(Opcode.BATTLE, Opcode.ABILITY, Opcode.WEAPON, Opcode.DICE, Opcode.EXPLODE)
)
LOAD_OPS |= make_bitmask(Opcode.GIVER, Opcode.BLOW, Opcode.THREAT)


class ConditionResult(IntEnum):
    """Terminal jump targets of a condition's chain of `Comparison` records."""

    TRUE = NONE  # equal to NONE, so that an absent condition is true
    FALSE = NONE - 1


class Variable(IndexEnum):
    """A variable that an expression can read."""

    HP = auto()
    WOUNDS = auto()
    TEMP_HP = auto()
    MP = auto()
    SP = auto()
    AP = auto()
    CA = auto()
    RESERVE = auto()
    LEVEL = auto()
    STAT = auto()
    DEFENCES = auto()
    DISTANCE = auto()
    ENEMY_DISTANCE = auto()
    REACH = auto()
    BOONS = auto()
    BANES = auto()
    SUMMONED = auto()
    IDENTIFIED = auto()
    LEARNABLE = auto()
    TIME_COST = auto()
    HAS = auto()
    STACKS = auto()
    GAVE = auto()
    HAS_MINE = auto()
    WEARS = auto()
    TAGGED = auto()
    USES = auto()
    ITEMS = auto()
    PHASE = auto()
    DAY = auto()
    BATTLES_LEFT = auto()
    ENEMIES = auto()
    ALLIES = auto()
    ENEMIES_HP = auto()
    RESERVE_CAP = auto()
    FACE = auto()
    LAST = auto()
    ROLLED = auto()
    HITS = auto()
    TECHNIQUE_RANGE = auto()
    COST = auto()
    HP_COST = auto()
    POWER = auto()
    RANGE = auto()
    MIN_RANGE = auto()
    DAMAGE = auto()
    KILLS = auto()
    FUTILE = auto()
    FAILED = auto()
    WORTH = auto()
    ALTERNATIVE = auto()
    ENEMIES_WITHIN = auto()
    ALLIES_WITHIN = auto()
    COUNT = auto()


# These variables pop a radius from the stack.
CREATURE_COUNT_VARIABLES = make_bitmask(Variable.ENEMIES_WITHIN, Variable.ALLIES_WITHIN, Variable.COUNT)
HEURISTIC_VARIABLES = make_bitmask(Variable.FUTILE, Variable.FAILED, Variable.WORTH, Variable.ALTERNATIVE)
# Creature variables that would reveal its HP or defences under `hidden_stats`, as do those of `HIDDEN_STATS`.
HIDDEN_VARIABLES = make_bitmask(Variable.HP, Variable.WOUNDS, Variable.TEMP_HP, Variable.DEFENCES)
HIDDEN_STATS = DEFENCE_STAT_MASK | make_bitmask(Stat.HP)
# Variables that have a value only while an ability is being applied.
FRAME_VARIABLES = make_bitmask(
    Variable.FACE, Variable.LAST, Variable.ROLLED, Variable.HITS, Variable.TECHNIQUE_RANGE
)
# Variables that neither a walk nor damage changes.
STABLE_VARIABLES = make_bitmask(
    *(Variable.PHASE, Variable.DAY, Variable.BATTLES_LEFT, Variable.RESERVE_CAP),
    *(Variable.LEVEL, Variable.TAGGED, Variable.WEARS, Variable.SUMMONED),
)


class Fault(IndexEnum):
    """The reason that the engine aborted. The runner formats a message for each member."""

    NONE = 0
    UNKNOWN_CODE = auto()  # an enum value has no branch: an engine bug, never an input error
    HALTED = auto()
    OUT_OF_DICE = auto()
    NO_SUCH_FACE = auto()
    DIVISION_BY_ZERO = auto()
    TOO_LARGE = auto()
    ENDLESS_TURN = auto()
    ENDLESS_REACTIONS = auto()
    TOO_MANY_CREATURES = auto()
    TOO_MANY_PATCHES = auto()
    TOO_MANY_CHOICES = auto()
    LOG_FULL = auto()


class Mode(IndexEnum):
    """The operation that the engine's entry point performs."""

    PLAY = auto()
    BEGIN = auto()
    STEP = auto()
    LIST = auto()
    APPLY = auto()
    RESEED = auto()
    LEARN = auto()
    COVERS = auto()  # log the creatures that each shared aura covers


class ResultColumn(IndexEnum):
    """Column indices of a result row. One block of `HeroColumn` values per hero follows them."""

    OUTCOME = 0
    PHASES = 1
    TURNS = 2
    FOES_HP = 3
    BATTLES = 4
    WINS = 5


class HeroColumn(IndexEnum):
    """Column offsets within one hero's block of a result row."""

    HP = 0
    MP = 1
    SP = 2
    RESERVE = 3
    DOWN = 4
    RESERVE_START = 5
    BANKED = 6
    SPENT = 7
    LOST = 8
    USES = 9


class DayColumn(IndexEnum):
    """Column indices of a day's row. One `MysteryColumn` block per hero and Mystery follows them."""

    RUNNING = 0
    WINS = 1
    BATTLES = 2


class MysteryColumn(IndexEnum):
    """Column offsets within one Mystery's block of a day's row. IDLE counts the unspent uses."""

    ALLOWANCE = 0
    SPENT = 1
    IDLE = 2
