"""Model of the rule variants and costs that a scenario can configure under `rules`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from sim import limits
from sim.content.models.fields import INTEGER_PARSER, Flag, Model, NonNegativeInt
from sim.content.models.milestones import NO_LADDER, LadderName

PhaseLimit = Annotated[
    Annotated[int, Field(ge=1, le=limits.PHASES), INTEGER_PARSER] | None,
    BeforeValidator(lambda value: None if value == "none" else value),
]


class Rules(Model):
    reserve_cap: NonNegativeInt = 12
    reserve_lasts: Literal["forever", "day", "battle"] = "forever"
    unarmed_ap: NonNegativeInt = 3
    equip_ap: NonNegativeInt = 3
    equip_sp: NonNegativeInt = 1
    give_ap: NonNegativeInt = 1
    mystery_cap: NonNegativeInt = 10
    mysteries_max: NonNegativeInt = 11
    uses_per_win: Annotated[int, Field(ge=0, le=1000), INTEGER_PARSER] = 1
    monster_ties: Literal["after", "before"] = "after"
    monster_initiative: Literal["each", "group"] = "each"
    failed_roll: Literal["lost", "attack"] = "lost"
    move_after_acting: Flag = False
    diagonals: Literal["one", "free", "none"] = "one"
    target_ties: Literal["random", "first"] = "random"
    cell_ties: Literal["top_left", "top_right", "bottom_left", "bottom_right", "random"] = "top_left"
    push_ties: Literal["row", "column"] = "row"
    hidden_stats: Flag = False
    new_use: Literal["today", "tomorrow"] = "today"
    unlock_every: NonNegativeInt = 0
    ladder: LadderName = NO_LADDER
    max_phases: PhaseLimit = None  # None plays on until a stalemate; a timed-out battle is undecided


# Source of each default: monsterslayer (the game's author), twisted-terra (the earlier game) or ours.
RULE_SOURCES = {
    **dict.fromkeys(Rules.model_fields, "monsterslayer"),
    **dict.fromkeys(("failed_roll", "diagonals"), "twisted-terra"),
    **dict.fromkeys(("move_after_acting", "target_ties", "cell_ties", "push_ties"), "ours"),
    **dict.fromkeys(("hidden_stats", "new_use", "unlock_every", "ladder", "max_phases"), "ours"),
}
