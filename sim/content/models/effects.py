"""Models of ability effects. Each is identified by its leading key, as in `{summon: bat}`."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Discriminator, Field, Tag

from sim.content.models.bounds import compute_bounds
from sim.content.models.expressions import Expression
from sim.content.models.fields import (
    ONE,
    ZERO,
    Amount,
    AuraName,
    Characteristic,
    Defence,
    EffectCondition,
    Element,
    Flag,
    Integer,
    InventoryName,
    Model,
    MonsterName,
    OneOrMany,
    Percent,
    PositiveInt,
    ResistedElement,
    Resource,
    Role,
    StaticAmount,
    TrueFlag,
    make_reference_validator,
)


class Bonus(Model):
    """Stat modifiers from gear or an aura. `damage`, `range` and `pierce` apply to the basic attack."""

    hp: Integer = 0
    mp: Integer = 0
    sp: Integer = 0
    speed: Integer = 0
    agility: Integer = 0
    body: Integer = 0
    mind: Integer = 0
    intuition: Integer = 0
    damage: Integer = 0
    range: Integer = 0
    pierce: Integer = 0
    defence: dict[Defence, Integer] = Field(default_factory=dict)
    resist: dict[ResistedElement, Integer] = Field(default_factory=dict)


class Check(Model):
    stat: Characteristic
    difficulty: Integer
    by: Literal["user", "target"] = "user"


class Area(Model):
    around: Literal["self", "target", "line", "ray"] = "target"
    radius: StaticAmount | None = None  # default 1; line: cells past the target, default 0; ray: its length
    hits: Literal["enemies", "allies", "all"] | None = None  # None: the side that the ability targets
    most: PositiveInt | None = None
    spares_target: Flag = False
    ignores_sight: Flag = False


class Effect(Model):
    """Base class of the effect kinds. A subclass's first field is the key that identifies it in a file."""

    key: ClassVar[str]
    usual_role: ClassVar[Role | None] = None  # role by which policies select an ability with this effect
    amount_field: ClassVar[str] = ""  # field holding the rolled amount; default: the first field
    is_in_points: ClassVar[bool] = False  # the amount is HP or similar and counts toward ability power
    is_beneficial: ClassVar[bool] = False  # the points are granted rather than removed
    always_targets_user: ClassVar[bool] = False
    applies_when_out: ClassVar[bool] = False  # also applies to a creature that is out
    counts_as_change: ClassVar[bool] = True  # considered when testing if an ability would change anything

    to: Literal["target", "self"] = "target"
    area: Area | None = None
    condition: EffectCondition | None = Field(None, alias="if")
    chance: Percent = 100
    check: Check | None = None

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        first_field = next(name for name in cls.model_fields if name not in Effect.model_fields)
        cls.key = cls.model_fields[first_field].alias or first_field
        cls.amount_field = cls.amount_field or first_field

    @property
    def amount(self) -> Expression | None:
        value = getattr(self, self.amount_field)
        return value if isinstance(value, Expression) else None

    @property
    def ignores_target(self) -> bool:
        """Whether the effect applies to its user regardless of `to`."""
        return self.always_targets_user

    @property
    def targets_user(self) -> bool:
        return self.to == "self" or self.ignores_target

    def get_role(self, is_harmful_aura: Callable[[str], bool]) -> Role | None:
        """Return the effect's policy role. `is_harmful_aura` classifies an aura by name."""
        return self.usual_role


class Damage(Effect):
    usual_role = "damage"
    is_in_points = True

    damage: Amount
    element: Element = "physical"


class Heal(Effect):
    usual_role = "heal"
    is_in_points = is_beneficial = True

    heal: Amount


class TempHp(Effect):
    usual_role = "buff"
    is_in_points = is_beneficial = True

    temp_hp: Amount


class Restore(Effect):
    is_in_points = is_beneficial = True

    restore: Amount
    resource: Resource = "mp"

    def get_role(self, is_harmful_aura: Callable[[str], bool]) -> Role:
        return "heal" if self.resource == "hp" else "buff" if self.resource == "temp_hp" else "restore"


class Drain(Effect):
    is_in_points = True

    drain: Amount
    resource: Resource = "hp"

    def get_role(self, is_harmful_aura: Callable[[str], bool]) -> Role:
        return "damage" if self.resource == "hp" else "debuff"


class GiveAura(Effect):
    amount_field = "stacks"

    aura: AuraName
    stacks: Amount = ONE
    turns: Amount | None = None  # overrides the aura's `turns`

    def get_role(self, is_harmful_aura: Callable[[str], bool]) -> Role:
        return "debuff" if is_harmful_aura(self.aura) else "buff"


class Dispel(Effect):
    dispel: Annotated[
        str, make_reference_validator("states", is_dependency=False, keywords=("any", "boon", "bane"))
    ]

    def get_role(self, is_harmful_aura: Callable[[str], bool]) -> Role:
        return "buff" if self.dispel == "bane" or is_harmful_aura(self.dispel) else "debuff"


class Push(Effect):
    usual_role = "debuff"

    push: Amount
    toward: Flag = False


class Teleport(Effect):
    teleport: Literal["swap", "beside", "away"]
    within: StaticAmount = ONE

    @property
    def ignores_target(self) -> bool:
        return self.teleport == "away"


class Summon(Effect):
    usual_role = "summon"
    always_targets_user = applies_when_out = True

    summon: Annotated[str, make_reference_validator("monsters", keywords=("learnt",))]
    turns: Amount | None = None
    within: StaticAmount = ONE
    waits: Flag = False
    joins: Flag = False  # must be defeated to win the battle
    part: Flag = False  # becomes a part of the summoner, or of the summoner's parent creature


class Lay(Effect):
    usual_role = "debuff"
    applies_when_out = True

    terrain: Annotated[str, make_reference_validator("terrain")]
    radius: StaticAmount = ZERO
    phases: Amount | None = None  # overrides the terrain's `phases`
    beside: Flag = False


class Revive(Effect):
    usual_role = "revive"
    is_in_points = is_beneficial = applies_when_out = True

    revive: Amount


class Transform(Effect):
    usual_role = "transform"

    transform: MonsterName
    turns: Amount | None = None
    bonus: Bonus | None = None


class Revert(Effect):
    revert: TrueFlag


class Copy(Effect):
    """Copies a technique. Must be its ability's only effect and cannot use the common `Effect` fields."""

    usual_role = "copy"

    technique: Literal["known", "phase", "suffered"] = Field(alias="copy")


class Strike(Effect):
    amount_field = "extra"
    is_in_points = True

    strike: Literal["weapon", "itself", "command"]
    extra: Amount = ZERO
    times: PositiveInt = 1
    pierce: Flag = False

    def get_role(self, is_harmful_aura: Callable[[str], bool]) -> Role:
        return "buff" if self.strike == "command" else "damage"


class Gain(Effect):
    usual_role = "buff"
    amount_field = "count"

    gain: InventoryName
    count: Amount = ONE


class Roll(Effect):
    is_in_points = always_targets_user = applies_when_out = True
    counts_as_change = False

    roll: Amount


class Again(Effect):
    always_targets_user = True
    counts_as_change = False

    again: TrueFlag


_BONUS_STATS = Literal["max_hp", "max_mp", "max_sp", "speed", "damage", "range", "pierce"]
_DEFENCES = Literal["physical_defence", "mana_defence", "life_defence", "time_defence", "soul_defence"]
StatName = Literal[_BONUS_STATS, Characteristic, _DEFENCES]


class ChangeStat(Effect):
    amount_field = "by"

    change: StatName
    by: Amount  # may be negative

    def get_role(self, is_harmful_aura: Callable[[str], bool]) -> Role:
        minimum, maximum = compute_bounds(self.by.tree, {})
        return (
            "debuff" if maximum <= 0 or minimum < -maximum or self.by.text.startswith(("-", "−")) else "buff"
        )


class SetStat(Effect):
    usual_role = "debuff"
    amount_field = "value"

    stat: StatName = Field(alias="set")
    value: Amount


class Compel(Effect):
    """Makes the target use a technique at once: the one named or, with `own`, its strongest on itself."""

    compel: Annotated[str, make_reference_validator("techniques", keywords=("own",))]

    def get_role(self, is_harmful_aura: Callable[[str], bool]) -> Role:
        return "debuff" if self.compel == "own" else "buff"


def _wrap_in_list(outcome: Any) -> Any:
    return [outcome] if isinstance(outcome, dict) else outcome


class OneOf(Effect):
    """A die roll selects one outcome, which is an effect or a list of effects."""

    always_targets_user = applies_when_out = True
    counts_as_change = False

    one_of: tuple[Annotated[tuple[AnyEffect, ...], BeforeValidator(_wrap_in_list)], ...]
    weights: OneOrMany[PositiveInt] = ()  # die faces per outcome; default: one each

    @property
    def face_counts(self) -> tuple[int, ...]:
        return self.weights or (1,) * len(self.one_of)


def flatten_effects(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Yield `effects`, following each `one_of` with the effects of all its outcomes."""
    for effect in effects:
        yield effect
        if isinstance(effect, OneOf):
            yield from (nested_effect for outcome in effect.one_of for nested_effect in outcome)


def iter_effect_probabilities(effects: Iterable[Effect]) -> Iterator[tuple[Effect, float]]:
    """Yield each effect of a flattened list with the probability that its `one_of` selects it (else 1)."""
    pending_probabilities: list[float] = []
    for effect in effects:
        yield effect, pending_probabilities.pop(0) if pending_probabilities else 1.0
        if isinstance(effect, OneOf):
            outcomes = zip(effect.one_of, effect.face_counts, strict=True)
            pending_probabilities = [
                face_count / sum(effect.face_counts) for outcome, face_count in outcomes for _ in outcome
            ]


EFFECT_KEYS = tuple(kind.key for kind in Effect.__subclasses__())


def _get_effect_tag(effect: Any) -> str | None:
    """Return the union tag "<key>" of raw `effect`, or None unless it has exactly one of `EFFECT_KEYS`.

    The brackets distinguish the tag from a key in a validation error's path.
    """
    keys = [key for key in effect if key in EFFECT_KEYS] if isinstance(effect, dict) else []
    return f"<{keys[0]}>" if len(keys) == 1 else None


if TYPE_CHECKING:
    AnyEffect = Effect
else:
    _TAGGED_EFFECT_TYPES = (Annotated[kind, Tag(f"<{kind.key}>")] for kind in Effect.__subclasses__())
    AnyEffect = Annotated[reduce(or_, _TAGGED_EFFECT_TYPES), Discriminator(_get_effect_tag)]
