"""Models of abilities, and of the gear and auras that grant them."""

from functools import cached_property
from typing import Any, Literal

from pydantic import Field, model_validator

from sim.content.models.bonuses import ConditionalBonus
from sim.content.models.effects import (
    AnyEffect,
    Area,
    Bonus,
    Check,
    Damage,
    Effect,
    GiveAura,
    Heal,
    flatten_effects,
)
from sim.content.models.fields import (
    ZERO,
    Amount,
    Aspect,
    AuraName,
    Definition,
    Element,
    FaceRangeField,
    Filter,
    Flag,
    Immunity,
    Model,
    NonNegativeInt,
    OneOrMany,
    Percent,
    PositiveInt,
    RangeField,
    Role,
    Stacking,
    StaticAmount,
    TagName,
    TargetOrder,
    TechniqueName,
)

Trigger = Literal["hit", "physical_hit", "damage", "attack", "out", "death", "leave"]


ForbiddenAction = Literal["move", "attack", "magic", "technique", "mystery", "item", "turn", "intelligence"]


class Ability(Definition):
    """Anything that a creature can use: an attack, technique, Mystery, item, Trick or reaction.

    A field that is None takes a default that depends on the effects or on the kind of ability.
    """

    aspect: Aspect | None = None
    cost: StaticAmount = ZERO
    combat_action: Flag | None = None
    target: Literal["enemy", "ally", "other", "self", "fallen", "giver"] | None = None
    range: RangeField | None = None
    ignores_sight: Flag = False
    only: Filter | None = None
    targets: PositiveInt = 1
    area: Area | None = None
    check: Check | None = None
    chance: Percent = 100
    when: Trigger | None = None
    once: Literal["phase", "battle"] | None = None
    cooldown: NonNegativeInt = 0  # number of Phases, after the Phase of use, in which it is unavailable
    copyable: Flag = True
    roles: OneOrMany[Role] | None = None
    targeting: TargetOrder | None = None
    otherwise: Ability | None = None
    choose: dict[str, Ability] | None = None
    use: OneOrMany[TechniqueName] = ()

    damage: Amount | None = None
    element: Element = "physical"
    heal: Amount | None = None
    aura: AuraName | None = None
    effects: tuple[AnyEffect, ...] = ()

    @cached_property
    def all_effects(self) -> tuple[Effect, ...]:
        """The shorthand effects (`damage`, `heal`, `aura`), then `effects` with nested outcomes."""
        shorthand_effects: list[Effect] = []
        if self.damage is not None:
            shorthand_effects.append(Damage.model_construct(damage=self.damage, element=self.element))
        if self.heal is not None:
            shorthand_effects.append(Heal.model_construct(heal=self.heal))
        if self.aura is not None:
            shorthand_effects.append(GiveAura.model_construct(aura=self.aura))
        return (*shorthand_effects, *flatten_effects(self.effects))


class Unarmed(Ability):
    """A hero's attack with no weapon."""

    pay: Literal["ap", "ca"] | None = None

    @model_validator(mode="before")
    @classmethod
    def _apply_default_damage(cls, data: Any) -> Any:
        if isinstance(data, dict) and not any(data.get(key) for key in ("heal", "aura", "effects")):
            return {"damage": "1", **data}
        return data


class Technique(Ability):
    aspect: Aspect
    learn: PositiveInt | None = None  # points required to learn it permanently (R10)


class Action(Ability):
    """A monster's ability. A wild monster's action requires a `roll`, unless it is a reaction."""

    roll: FaceRangeField | None = None


class Gear(Definition):
    slot: str | None = None  # None: shares a slot only with copies of itself
    techniques: OneOrMany[TechniqueName] = ()
    bonus: Bonus | None = None
    bonuses: tuple[ConditionalBonus, ...] = ()
    tags: OneOrMany[TagName] = ()


class Weapon(Ability, Gear):
    slot: str | None = "weapon"


SLOT_CAPACITY = {"accessory": 2}  # any other slot has capacity 1


class Sharing(Model):
    """Selects the allies that also receive an aura's defences, resistances and elemental immunities."""

    within: NonNegativeInt | None = None
    only: Filter | None = None


class Aura(Definition):
    """A persistent status on a creature, beneficial or harmful."""

    bonus: Bonus | None = None
    bonuses: tuple[ConditionalBonus, ...] = ()
    tags: OneOrMany[TagName] = ()
    each_turn: tuple[AnyEffect, ...] = ()
    turns: PositiveInt | None = None
    charges: PositiveInt | None = None
    spent_on: Literal["attack", "miss", "hit", "refusal", "reaction"] | None = None
    stacks: Stacking = False
    upkeep: NonNegativeInt = 0
    shake_off: PositiveInt | None = None
    forbids: OneOrMany[ForbiddenAction] = ()
    immune: OneOrMany[Immunity] = ()
    miss: Percent = 0
    maximise: Flag = False
    shared: Sharing | None = None
    reactions: dict[str, Ability] = Field(default_factory=dict)
    harmful: Flag | None = None  # None: inferred from the other fields
