"""Identifiers available in amounts and conditions; see docs/abilities.md and docs/policies.md."""

from enum import Enum, auto


class ExpressionUsage(Enum):
    """The kind of field that holds an expression, which determines what it may read."""

    FIXED = auto()  # a cost or range, evaluated before the battle
    AMOUNT = auto()
    EFFECT_CONDITION = auto()
    FILTER = auto()  # an ability's `only`
    BONUS = auto()  # the `if` of a conditional bonus
    POLICY = auto()


CHARACTERISTICS = ("agility", "body", "mind", "intuition")
STAT_ABBREVIATIONS = {
    "Л": "agility",
    "Т": "body",
    "Р": "mind",
    "И": "intuition",
    "T": "body",
    "P": "mind",
    "L": "level",
}
DEFENCES = ("physical", "mana", "life", "time", "soul")

CONDITION_KEYS = ("if", "only", "prefer")  # keys whose expression is not an amount
STATIC_VARIABLES = ("level", *CHARACTERISTICS)

# Attributes of `self` or `target`. A bare name refers to `self`, except `distance`.
CREATURE_VARIABLES = (
    *STATIC_VARIABLES,
    *("hp", "max_hp", "wounds", "temp_hp", "mp", "max_mp", "sp", "max_sp", "speed", "ap", "ca", "reserve"),
    *("distance", "enemy_distance", "threat", "reach", "defences", "boons", "banes"),
    *("summoned", "identified", "learnable", "time_cost"),
)

# Functions of one quoted name, mapped to the symbol group in which that name is resolved.
NAME_FUNCTIONS = {
    "has": "states",
    "stacks": "auras_or_tags",
    "gave": "auras_or_tags",
    "has_mine": "auras_or_tags",
    "wears": "gear_or_tags",
    "tagged": "creature_tags",
    "uses": "mysteries",
    "items": "inventory",
    "defence": "defences",
}
RADIUS_FUNCTIONS = ("enemies_within", "allies_within")
COUNT_FUNCTION = "count"  # count('tag') or count('tag', radius)

BATTLE_VARIABLES = ("phase", "day", "battles_left", "enemies", "allies", "enemies_hp", "reserve_cap")
D20_FACE = "face"  # also a battle variable, but on a policy line the name refers to `params`
EFFECT_VARIABLES = ("last", "rolled", "hits", "technique_range")
CREATURE_SUBJECTS = ("self", "target", "giver", "attacker")
HIT_VARIABLES = ("rolled", "basic", "technique", "range", "pure", "mana", "life", "time", "soul")

# Attributes of `ability` (the ability on this policy line) or `weapon` (the basic attack).
TARGET_DEPENDENT_VARIABLES = ("damage", "kills", "hits", "futile", "failed", "worth")
ABILITY_VARIABLES = (
    *("cost", "hp_cost", "ca", "power", "range", "min_range", "uses", "alternative"),
    *TARGET_DEPENDENT_VARIABLES,
)
