"""Model of terrain: the effects of a cell on the creature that occupies it."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from sim.content.models.effects import AnyEffect
from sim.content.models.fields import Definition, Filter, Flag, PositiveInt
from sim.i18n.message import Message

RESERVED_MAP_CHARACTERS = ".#HMНнhМмm…"  # built-in map characters and their lookalikes
TERRAIN_TRIGGER_FIELDS = ("on_enter", "each_turn", "on_end")


def _validate_mark(mark: str) -> str:
    if len(mark) != 1 or mark.isspace() or not mark.isprintable() or mark in RESERVED_MAP_CHARACTERS:
        raise ValueError(Message(t'a mark is one character other than . # H and M, as in `mark: "~"`'))
    return mark


class Terrain(Definition):
    """A terrain type, drawn on a map with its `mark` or created by a `terrain` effect."""

    mark: Annotated[str, AfterValidator(_validate_mark)] | None = None
    on_enter: tuple[AnyEffect, ...] = ()
    each_turn: tuple[AnyEffect, ...] = ()
    on_end: tuple[AnyEffect, ...] = ()
    phases: PositiveInt | None = None
    hits: Literal["all", "enemies", "allies", "maker"] = "all"
    only: Filter | None = None
    single_use: Flag = False
    hidden: Flag = False
    lures: Flag = False
    harmful: Flag | None = None  # None: inferred from its effects
