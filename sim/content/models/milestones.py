"""Models of hero advancement: Milestones, and ladders (tables of HP and SP by level)."""

from typing import Annotated, Any, Literal

from pydantic import Field

from sim import limits
from sim.content.models.fields import (
    AuraName,
    Defence,
    Definition,
    GearName,
    InventoryName,
    Model,
    NonNegativeInt,
    OneOrMany,
    PositiveInt,
    ResistedElement,
    TechniqueName,
    TrickName,
    WeaponName,
    make_reference_validator,
)

NEXT_UNLOCK = "next"  # in `opens`: the first Mystery of the hero's `unlocks` that is still locked
NO_LADDER = "none"
LadderName = Annotated[str, make_reference_validator("ladders", keywords=(NO_LADDER,))]
LevelTotals = Annotated[OneOrMany[NonNegativeInt], Field(max_length=limits.LADDER_LEVELS)]


class Ladder(Definition):
    """Total HP and SP at each level, starting from 1. Enabled by `rules.ladder`."""

    hp: LevelTotals = ()
    sp: LevelTotals = ()

    @property
    def max_level(self) -> int:
        return max(len(self.hp), len(self.sp))

    def compute_gain(self, resource: Literal["hp", "sp"], start_level: int, end_level: int) -> int:
        """Return the increase in `resource` from `start_level` to `end_level`. Level 0 counts as 1."""
        totals = self.hp if resource == "hp" else self.sp
        return totals[max(end_level, 1) - 1] - totals[max(start_level, 1) - 1] if totals else 0


class Raises(Model):
    """Permanent increases to a hero's base stats."""

    level: NonNegativeInt = 0
    hp: NonNegativeInt = 0
    mp: NonNegativeInt = 0
    sp: NonNegativeInt = 0
    speed: NonNegativeInt = 0
    agility: NonNegativeInt = 0
    body: NonNegativeInt = 0
    mind: NonNegativeInt = 0
    intuition: NonNegativeInt = 0
    defence: dict[Defence, NonNegativeInt] = Field(default_factory=dict)
    resist: dict[ResistedElement, NonNegativeInt] = Field(default_factory=dict)


def add_counts(first: dict[str, int], second: dict[str, int]) -> dict[str, int]:
    """Return the key-wise sum of `first` and `second`."""
    return {key: first.get(key, 0) + second.get(key, 0) for key in first | second}


class Reward(Model):
    """What a Milestone grants to a hero."""

    raises: Raises = Field(default_factory=Raises)
    weapon: WeaponName | None = None  # equipped immediately, as is `gear`
    gear: OneOrMany[GearName] = ()
    loot: dict[InventoryName, PositiveInt] = Field(default_factory=dict)
    techniques: OneOrMany[TechniqueName] = ()
    tricks: OneOrMany[TrickName] = ()
    auras: OneOrMany[AuraName] = ()  # traits, such as a passive skill
    opens: OneOrMany[Annotated[str, make_reference_validator("mysteries", keywords=(NEXT_UNLOCK,))]] = ()

    @property
    def equipped_items(self) -> tuple[str, ...]:
        return (self.weapon, *self.gear) if self.weapon else self.gear


class Milestone(Reward, Definition):
    """A campaign step that advances every hero. `party` holds additional rewards by party entry."""

    party: dict[str, Reward] = Field(default_factory=dict)

    def get_reward(self, entry: str) -> Reward:
        """Return the common reward combined with that of party entry `entry`.

        The entry's `weapon` takes precedence.
        """
        entry_reward = self.party.get(entry) or Reward()
        raises: dict[str, Any] = {
            name: add_counts(common, extra) if isinstance(common, dict) else common + extra
            for (name, common), (_, extra) in zip(self.raises, entry_reward.raises, strict=True)
        }
        return Reward.model_construct(
            raises=Raises.model_construct(
                **{name: increase for name, increase in raises.items() if increase}
            ),
            weapon=entry_reward.weapon or self.weapon,
            gear=self.gear + entry_reward.gear,
            loot=add_counts(self.loot, entry_reward.loot),
            techniques=tuple(dict.fromkeys(self.techniques + entry_reward.techniques)),
            tricks=tuple(dict.fromkeys(self.tricks + entry_reward.tricks)),
            auras=tuple(dict.fromkeys(self.auras + entry_reward.auras)),
            opens=self.opens + entry_reward.opens,
        )
