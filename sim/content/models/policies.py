"""Model of a policy: the priority list that a hero or a smart monster follows."""

from typing import Annotated, Literal

from pydantic import Field

from sim import limits
from sim.content.models.fields import (
    INTEGER_PARSER,
    Decimal,
    Definition,
    Flag,
    Model,
    OneOrMany,
    PolicyExpression,
    Role,
    TargetOrder,
    make_reference_validator,
)

VERBS = ("attack", "unarmed", "approach", "retreat", "equip", "unequip", "give", "take", "end")
ITEM_VERBS = ("equip", "unequip", "give", "take")

Origin = Literal["technique", "mana", "life", "time", "soul", "mystery", "item", "trick", "action"]


class Line(Model):
    """A policy line. It has exactly one of `do` (a verb or an ability's canonical name) and `role`."""

    do: Annotated[str, make_reference_validator("abilities", is_dependency=False, keywords=VERBS)] | None = (
        None
    )
    role: Literal[Role, "reaction"] | None = None
    origins: OneOrMany[Origin] = Field((), alias="from")
    target: TargetOrder | None = None
    prefer: PolicyExpression | None = None
    condition: PolicyExpression | None = Field(None, alias="if")
    move: Flag = True
    pay: Literal["ap", "ca"] | None = None
    item: Annotated[str, make_reference_validator("inventory", is_dependency=False)] | None = None
    # For an ability that copies a known technique.
    technique: Annotated[str, make_reference_validator("techniques", is_dependency=False)] | None = None
    option: Annotated[str, make_reference_validator("options", is_dependency=False)] | None = (
        None  # selects from `choose` or `use`
    )
    keep_shot: Flag = False  # for retreat


class Policy(Definition):
    """Lines tried in order.

    In a file, a policy may be abbreviated to its list and a line to its `do` value.
    """

    params: dict[str, Decimal] = Field(default_factory=dict)
    lines: Annotated[tuple[Line, ...], Field(min_length=1, max_length=limits.POLICY_LINES)]
    lookahead: Annotated[int, Field(ge=0, le=limits.ROLLOUTS), INTEGER_PARSER] = (
        0  # rollouts per candidate action
    )
    # Training budget in millions of simulated actions. 0 disables training, so only `lines` are used.
    training: Annotated[Decimal, Field(ge=0, le=limits.TRAINING)] = 0.0
