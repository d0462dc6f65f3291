"""Models of heroes and monsters, used both for definitions and for party or foe entries."""

from math import inf
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, WithJsonSchema

from sim import limits
from sim.content.models.abilities import Ability, Action, Unarmed
from sim.content.models.bonuses import ConditionalBonus
from sim.content.models.bounds import compute_bounds
from sim.content.models.dice import DICE_PATTERN
from sim.content.models.expression_symbols import STATIC_VARIABLES
from sim.content.models.expressions import Expression, iter_variables
from sim.content.models.fields import (
    INTEGER_PARSER,
    Amount,
    AuraName,
    Cell,
    Defence,
    Definition,
    Flag,
    GearName,
    Immunity,
    Integer,
    InventoryName,
    MonsterName,
    MysteryName,
    NonNegativeInt,
    OneOrMany,
    Percent,
    PolicyName,
    PositiveInt,
    ResistedElement,
    Size,
    TagName,
    TargetOrder,
    TechniqueName,
    TrickName,
    WeaponName,
    make_reference_validator,
)
from sim.content.models.policies import Policy
from sim.content.parsing.scalars import match_range
from sim.i18n.message import Message

# Union tags are in angle brackets to distinguish them from keys in a validation error's path.
_TEXT_DISCRIMINATOR = Discriminator(lambda value: "<text>" if isinstance(value, str) else "<other>")
AnyPolicy = Annotated[
    Annotated[PolicyName, Tag("<text>")] | Annotated[Policy, Tag("<other>")], _TEXT_DISCRIMINATOR
]
Growth = Annotated[
    Annotated[Literal["spread", "focus", "most_used"], Tag("<text>")]
    | Annotated[
        tuple[Annotated[str, make_reference_validator("mysteries", is_dependency=False)], ...], Tag("<other>")
    ],
    _TEXT_DISCRIMINATOR,
]


def _validate_hp_expression(amount: Expression) -> Expression:
    """Return `amount`. Raise ValueError if it reads battle state or its maximum is not a valid HP value."""
    if any(
        variable.subject != "self" or variable.name not in STATIC_VARIABLES
        for variable in iter_variables(amount)
    ):
        raise ValueError(
            Message(t"HP are rolled before the battle, so they may read only level and characteristics")
        )
    max_hp = compute_bounds(amount.tree, {})[1]
    if max_hp < 1 or limits.NUMBER < max_hp < inf:
        raise ValueError(
            Message(
                t"'{amount.text}' evaluates to at most {max_hp:,.0f}; HP must be from 1 to {limits.NUMBER:,}"
            )
        )
    return amount


def _classify_hp_value(value: Any) -> str:
    """Return the union tag of an `hp` value: "<text>" for dice, "<other>" for a number."""
    text = value.text if isinstance(value, Expression) else value
    is_dice = isinstance(text, str) and (
        DICE_PATTERN.search(text) or match_range(text)
    )  # the dice parser rejects ranges
    return "<text>" if is_dice else "<other>"


def _strip_parentheses(value: Any) -> Any:
    """Accept `(15)`, the explicit spelling of HP that equal a ladder's total for the hero's level."""
    return value[1:-1] if isinstance(value, str) and value[:1] + value[-1:] == "()" else value


_DICE_SCHEMA = WithJsonSchema({"type": "string", "pattern": r"[dDкКдД] *[0-9%]|^\([0-9]+\)$"})
# A number, or dice that are rolled separately for each copy.
Health = Annotated[
    Annotated[PositiveInt, BeforeValidator(_strip_parentheses), Tag("<other>")]
    | Annotated[Amount, AfterValidator(_validate_hp_expression), _DICE_SCHEMA, Tag("<text>")],
    Discriminator(_classify_hp_value),
]


CopyCount = Annotated[int, Field(ge=0, le=limits.CREATURES), INTEGER_PARSER]


class Creature(Definition):
    """The fields that heroes and monsters share."""

    hp: Health
    mp: NonNegativeInt = 0
    sp: NonNegativeInt = 10
    speed: Annotated[int, Field(ge=0, le=limits.SPEED), INTEGER_PARSER] = 3
    level: NonNegativeInt = 1
    agility: Integer = 0
    body: Integer = 0
    mind: Integer = 0
    intuition: Integer = 0
    defence: dict[Defence, NonNegativeInt] = Field(default_factory=dict)
    resist: dict[ResistedElement, Integer] = Field(default_factory=dict)
    immune: OneOrMany[Immunity] = ()
    bonuses: tuple[ConditionalBonus, ...] = ()
    max_loss: PositiveInt | None = None  # maximum HP lost to a single hit
    tags: OneOrMany[TagName] = ()
    auras: OneOrMany[AuraName] = ()  # traits: active from the start, never dispelled
    size: Size = (1, 1)  # (columns, rows); a file may also give 1, 2 (2×2) or 3 (3×2)
    points: NonNegativeInt | None = None  # learning points for defeating it (R10); None: its level
    initiative: Integer | None = None
    count: CopyCount = 1
    at: Cell | None = None
    arrives: Annotated[int, Field(ge=1, le=limits.PHASES), INTEGER_PARSER] = 1  # Phase of arrival
    missing_hp: NonNegativeInt = 0
    surprised: Flag = False
    ambush: Flag = False  # its enemies are surprised


class Hero(Creature):
    kind: Literal["hero"] = "hero"
    archetype: Literal["none", "mage", "trickster", "fighter", "medium"] = "none"
    weapon: WeaponName | None = None
    gear: OneOrMany[GearName] = ()
    inventory: dict[InventoryName, NonNegativeInt] = Field(default_factory=dict)
    techniques: OneOrMany[TechniqueName] = ()
    tricks: OneOrMany[TrickName] = ()
    mysteries: dict[MysteryName, NonNegativeInt] = Field(default_factory=dict)
    summons: OneOrMany[MonsterName] = ()  # summons learned before the first battle
    reserve: NonNegativeInt = 0
    unarmed: Unarmed | None = None  # None: deals 1 damage
    give_range: PositiveInt = 1
    policy: AnyPolicy = "balanced"
    growth: Growth = "spread"
    unlocks: OneOrMany[MysteryName] = ()


class Monster(Creature):
    kind: Literal["monster"] = "monster"
    attack: Ability | None = None
    actions: dict[str, Action] = Field(default_factory=dict)
    targeting: TargetOrder = "nearest"
    policy: AnyPolicy | None = None
    summonable: Flag = True
    summon_level: NonNegativeInt = 0  # minimum hero level required to summon it
    parts: dict[MonsterName, CopyCount] = Field(default_factory=dict)
    # The following fields apply when the monster is a part of another creature.
    detached: Flag = False  # occupies its own cells
    vital: Flag = False
    shares_wounds: Percent = 0
