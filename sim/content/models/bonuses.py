"""Conditional bonuses, resistances and immunities."""

from pydantic import Field

from sim.content.models.effects import Bonus
from sim.content.models.expressions import Figure, Node, Number, Operation
from sim.content.models.fields import BonusCondition, Flag, Immunity, Integer, OneOrMany

# Fields allowed in a bonus whose condition is evaluated on each hit.
OFFENSIVE_BONUS_FIELDS = ("damage", "pierce", "all_damage", "healing")
DEFENSIVE_BONUS_FIELDS = ("defence", "resist", "immune")

_TRACKED_VARIABLES = ("wears", "has", "tagged")  # stats are recomputed whenever one of these changes


def _is_passive_condition(node: Node) -> bool:
    """Return whether `node` reads only `_TRACKED_VARIABLES` of `self`, so it needs no per-hit evaluation."""
    if isinstance(node, Operation):
        return node.operator in ("and", "or", "not") and all(map(_is_passive_condition, node.operands))
    if isinstance(node, Figure):
        return node.subject == "self" and node.name in _TRACKED_VARIABLES
    return isinstance(node, Number)


class ConditionalBonus(Bonus):
    """An item of `bonuses`. In its condition, `self` is the creature that has the bonus."""

    condition: BonusCondition | None = Field(None, alias="if")
    immune: OneOrMany[Immunity] = ()
    all_damage: Integer = 0  # applies to any ability; `damage` applies only to the basic attack
    healing: Integer = 0
    per_level: Flag = False

    @property
    def is_passive(self) -> bool:
        """Whether the bonus is part of its owner's stats, rather than evaluated on each hit."""
        return self.condition is None or _is_passive_condition(self.condition.tree)

    @property
    def nonzero_fields(self) -> list[str]:
        """Names of the bonus fields that are nonzero or non-empty."""
        fields = (*Bonus.model_fields, "immune", "all_damage", "healing")
        return [name for name in fields if getattr(self, name)]
