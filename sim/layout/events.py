"""Event types of the log, shared by the engine that writes them and the runner that decodes them.

Class and field names are public: they are the event names and keys in docs/python.md. A field's annotation
names the enum or name table that decodes its integer value. NONE is decoded as null.
"""

import re
from typing import Annotated, Any, NamedTuple

from sim.layout import enums

CreatureIndex = Annotated[int, "creatures"]
Cell = Annotated[tuple[int, int], "cell"]
AuraName = Annotated[int, "auras"]
MysteryName = Annotated[int, "mysteries"]
TerrainName = Annotated[int, "terrains"]
RawValue = Annotated[int, "raw"]  # not exposed as a key: the decoder derives other keys from it


class Start(NamedTuple):
    encounter: Annotated[int, "encounters"]
    day: int


class Roll(NamedTuple):
    actor: CreatureIndex
    purpose: Annotated[int, enums.RollPurpose]
    sides: int
    face: int


class RolledHp(NamedTuple):
    actor: CreatureIndex
    hp: int


class Initiative(NamedTuple):
    actor: CreatureIndex
    value: int


class Phase(NamedTuple):
    phase: int


class Turn(NamedTuple):
    actor: CreatureIndex
    ap: int
    mind: Annotated[int, enums.ControllerType]


class Intelligence(NamedTuple):
    actor: CreatureIndex
    face: int
    ability: Annotated[int, "bands"]


class Failed(NamedTuple):
    actor: CreatureIndex
    ability: Annotated[int, "bands"]
    reason: Annotated[int, enums.Reason]


class Move(NamedTuple):
    actor: CreatureIndex
    from_: Cell
    to: Cell
    steps: int
    diagonal: bool


class Act(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    chosen: RawValue
    performed: RawValue
    cost: int
    combat_action: bool
    range: tuple[int, int]
    item: Annotated[int, "items"]
    line: Annotated[int, "lines"]


class Pay(NamedTuple):
    actor: CreatureIndex
    resource: Annotated[int, enums.Resource]
    amount: int
    left: int
    for_: Annotated[int, enums.PaymentPurpose]


class Cooldown(NamedTuple):
    actor: CreatureIndex
    ability: Annotated[int, "cooldowns"]
    ready: int


class OneOf(NamedTuple):
    actor: CreatureIndex
    outcome: int
    outcomes: int


class Compelled(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    used: RawValue


class Stat(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    stat: Annotated[int, "stats"]
    by: int
    now: int


class Check(NamedTuple):
    actor: CreatureIndex
    total: int
    difficulty: int
    passed: bool


class Miss(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex


class Damage(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    element: Annotated[int, "elements"]
    amount: int
    blocked: int
    absorbed: int
    lost: int
    hp: int


class Change(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    resource: Annotated[int, enums.Resource]
    by: int
    now: int


class Figures(NamedTuple):
    actor: CreatureIndex
    max_hp: int
    max_mp: int
    max_sp: int
    speed: int


class Aura(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    aura: AuraName
    stacks: int
    form: bool


class AuraEnd(NamedTuple):
    target: CreatureIndex
    aura: AuraName


class StacksEnd(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    aura: AuraName
    stacks: int


class Item(NamedTuple):
    actor: CreatureIndex
    item: Annotated[int, "items"]
    carried: int
    worn: int


class Identify(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    learnt: bool


class Place(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    to: Cell


class Summon(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    at: Cell
    sheet: RawValue
    hp: RawValue
    mp: RawValue
    sp: RawValue
    speed: RawValue
    joins: RawValue


class NoRoom(NamedTuple):
    actor: CreatureIndex


class Out(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex


class Revive(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    at: Cell
    hp: int


class Leave(NamedTuple):
    actor: CreatureIndex


class Arrive(NamedTuple):
    actor: CreatureIndex
    at: Cell


class Surprised(NamedTuple):
    actor: CreatureIndex


class Collapse(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex


class Halt(NamedTuple):
    actor: CreatureIndex


class Lay(NamedTuple):
    """Terrain was placed. Like `Clear`, it is logged once per map row, and the decoder merges the rows."""

    actor: CreatureIndex
    target: CreatureIndex
    terrain: TerrainName
    patch: int
    until: RawValue
    row: RawValue
    columns: RawValue


class Tread(NamedTuple):
    actor: CreatureIndex
    target: CreatureIndex
    terrain: TerrainName
    moment: Annotated[int, enums.TerrainTrigger]


class Clear(NamedTuple):
    terrain: TerrainName
    patch: int
    row: RawValue
    columns: RawValue


class Bank(NamedTuple):
    actor: CreatureIndex
    banked: int
    lost: int
    reserve: int


class TurnEnd(NamedTuple):
    actor: CreatureIndex


class End(NamedTuple):
    outcome: Annotated[int, enums.Outcome]


class Day(NamedTuple):
    day: int


class Happening(NamedTuple):
    target: CreatureIndex
    name: Annotated[int, "events"]


class Milestone(NamedTuple):
    actor: CreatureIndex
    milestone: Annotated[int, "milestones"]
    level: int
    max_hp: int
    max_mp: int
    max_sp: int
    speed: int


class Unlock(NamedTuple):
    actor: CreatureIndex
    mystery: MysteryName


class Grow(NamedTuple):
    actor: CreatureIndex
    mystery: MysteryName
    allowance: int


class Learn(NamedTuple):
    actor: CreatureIndex
    technique: Annotated[int, "techniques"]


# The remaining types are detail records, logged only while `ctx.log_details` is set. They must come last.


class Sum(NamedTuple):
    """The terms of an effect's amount: (rolled + bonus + extra) × times.

    Attributes:
        credited: Index of the ability that the amount is attributed to.
        bonus: Total of the conditional bonuses.
        extra: For a basic attack, the user's damage bonus plus a strike's `extra`.
    """

    ability: int
    credited: int
    effect: int
    rolled: int
    bonus: int
    extra: int
    times: int
    maximised: bool


class Guarded(NamedTuple):
    """Mitigation of the next logged hit, before temporary HP absorb it.

    Attributes:
        immune: Whether the target is immune to the element.
        through: Damage that remains after mitigation.
    """

    immune: bool
    through: int


class Cover(NamedTuple):
    """A shared aura covers a creature.

    Attributes:
        bearer: Index of the creature that has the aura.
        covered: Index of the covered creature.
        at_blow: True if logged for the current hit, False if logged at the end of a step.
    """

    bearer: int
    covered: int
    aura: int
    at_blow: bool


DETAIL_TYPES = (Sum, Guarded, Cover)
EVENT_TYPES: tuple[Any, ...] = tuple(
    event_type for event_type in list(globals().values()) if hasattr(event_type, "_fields")
)
EVENT_NAMES = tuple(
    re.sub("(?<=[a-z])(?=[A-Z])", "_", event_type.__name__).lower()
    for event_type in EVENT_TYPES
    if event_type not in DETAIL_TYPES
)
MAX_EVENT_VALUES = 10  # integers per event; a pair counts as two
