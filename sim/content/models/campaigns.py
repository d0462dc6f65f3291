"""Models of a campaign and of the events between its battles."""

from typing import Annotated, Literal

from pydantic import Field

from sim import limits
from sim.content.models.fields import (
    INTEGER_PARSER,
    Amount,
    Definition,
    InventoryName,
    Model,
    OneOrMany,
    Percent,
    PositiveInt,
)


class Event(Definition):
    """Loot, a wound or a rest between battles. Defined under `events` and referenced from a day."""

    who: str = "all"  # all, random, weakest, or the name of a party entry
    chance: Percent = 100
    loot: dict[InventoryName, PositiveInt] = Field(default_factory=dict)
    wound: Amount | None = None  # HP lost; always leaves at least 1 HP
    rest: Amount | None = None  # HP and SP regained


class Campaign(Model):
    days: Annotated[tuple[OneOrMany[str], ...], Field(min_length=1, max_length=limits.DAYS)]
    repeat: Annotated[int, Field(ge=1, le=limits.DAYS), INTEGER_PARSER] = 1
    on_defeat: Literal["end", "continue"] = "end"
