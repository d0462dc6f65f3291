"""Output of the compiler: engine records and the tables that map their IDs back to names."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from numpy.typing import NDArray

from sim.content.models.creatures import Creature
from sim.content.models.expressions import Expression
from sim.layout.enums import DayColumn, HeroColumn, MysteryColumn, ResultColumn


class Owner(NamedTuple):
    """Owner of a stat block or ability. `side` is party, foes, summoned, form, aura or terrain."""

    side: str
    name: str


class AbilityInfo(NamedTuple):
    """Source-level description of one compiled ability."""

    owner: Owner
    name: str
    origin: str
    aspect: str | None = None
    reaction: bool = False
    copied: str | None = None  # name of the known technique that it copies
    borrowed: bool = False  # available only through an ally's item or a `compel`
    option: str | None = None  # name of the `choose` or `use` option


class SourceLine(NamedTuple):
    """A policy line or d20 band in the scenario source. It may compile to several engine lines."""

    owner: Owner
    policy: str | None  # None for a d20 band
    number: int  # 1-based
    text: str
    location: str
    ability: str = ""  # set only for a d20 band
    never: str = ""  # why it was omitted: "lacks" (no such ability) or "condition" (always false)


@dataclass
class NameTables:
    """Names and source objects, indexed by engine ID.

    The event decoder looks several fields up by the names in the annotations of `sim.layout.events`.
    """

    stat_blocks: list[Owner] = field(default_factory=list)
    creatures: list[Creature] = field(default_factory=list, repr=False)  # model of each stat block
    abilities: list[AbilityInfo] = field(default_factory=list)
    source_lines: list[SourceLine] = field(default_factory=list)
    lines: list[int | None] = field(default_factory=list)  # index in `source_lines`, or None
    expressions: dict[int, str] = field(default_factory=dict)  # description by bytecode offset
    amounts: list[Expression | None] = field(default_factory=list)  # by effect index
    slots: list[str] = field(default_factory=list)
    encounters: list[str] = field(default_factory=list)
    events: list[str] = field(default_factory=list)
    milestones: list[str] = field(default_factory=list)
    auras: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    terrains: list[str] = field(default_factory=list)
    techniques: list[str] = field(default_factory=list)
    mysteries: list[str] = field(default_factory=list)
    species: list[str] = field(default_factory=list)
    elements: list[str] = field(default_factory=list)
    stats: list[str] = field(default_factory=list)
    cooldowns: list[str] = field(default_factory=list)  # ability name by cooldown bit


class TrainedWeights(NamedTuple):
    """Value-network weights and the sides that use them."""

    weights: NDArray[Any]
    side_mask: int  # bits by `Side`; a side whose scripted policy did better is not set


@dataclass(frozen=True)
class CompiledScenario:
    """A scenario's records, ready to be copied into engine memory."""

    sections: Mapping[str, NDArray[Any]]  # populated rows of each field of `StaticData`
    names: NameTables
    heroes: tuple[str, ...]
    mysteries: tuple[tuple[str, str], ...]  # (hero, Mystery) pairs, including locked Mysteries
    day_count: int
    training_budget: float = 0  # millions of simulated actions; 0 if no hero is trained
    trained_weights: TrainedWeights | None = None  # required to run if `training_budget` > 0

    @cached_property
    def digest(self) -> str:
        """Hash of all sections and the budget. Scenarios with equal digests produce identical battles."""
        digest = hashlib.blake2b(
            repr(float(self.training_budget)).encode() if self.training_budget else b"", digest_size=8
        )
        for rows in self.sections.values():
            digest.update(len(rows).to_bytes(8) + rows.tobytes())
        return digest.hexdigest()

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Column names of a battle's or campaign's result row."""
        hero_columns = (f"{hero}.{column.name.lower()}" for hero in self.heroes for column in HeroColumn)
        return (*(column.name.lower() for column in ResultColumn), *hero_columns)

    @cached_property
    def day_columns(self) -> tuple[str, ...]:
        """Column names of a campaign's per-day row."""
        mystery_columns = (
            f"{hero}.{mystery}.{column.name.lower()}"
            for hero, mystery in self.mysteries
            for column in MysteryColumn
        )
        return (*(column.name.lower() for column in DayColumn), *mystery_columns)
