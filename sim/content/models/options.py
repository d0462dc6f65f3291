"""Expand an ability with `choose` or `use` into one complete ability per option."""

from collections.abc import Iterator
from typing import Any

from sim.content.models.abilities import Ability
from sim.content.models.effects import flatten_effects
from sim.content.models.expressions import Expression, Operation

# Fields of the parent ability that its options do not inherit.
NON_INHERITED_FIELDS = {"choose", "use", "otherwise", "damage", "element", "heal", "aura", "effects"}
_COST_FIELDS = ("aspect", "cost", "combat_action", "once", "cooldown")


def strip_cost_fields(technique: Ability) -> Ability:
    """Return `technique` without its `_COST_FIELDS`, as invoked by another ability's `use`."""
    return Ability.model_construct(
        **{key: value for key, value in _get_explicit_fields(technique).items() if key not in _COST_FIELDS}
    )


def merge_option(ability: Ability, option: Ability) -> Ability:
    """Return `option` with the fields inherited from `ability`, whose effects follow the option's."""
    fields = _get_explicit_fields(option) | {
        key: value for key, value in _get_explicit_fields(ability).items() if key not in NON_INHERITED_FIELDS
    }
    shorthand_effects = ability.all_effects[
        : len(ability.all_effects) - len(list(flatten_effects(ability.effects)))
    ]
    fields["effects"] = (*option.effects, *shorthand_effects, *ability.effects)
    fields["copyable"] = ability.copyable and option.copyable
    if ability.only and option.only:
        text = f"({ability.only.text}) and ({option.only.text})"
        fields["only"] = Expression(text, Operation("and", (ability.only.tree, option.only.tree)))
    return Ability.model_construct(**fields)


def iter_fallback_chain(ability: Ability | None) -> Iterator[Ability]:
    """Yield `ability` and each fallback in its `otherwise` chain."""
    while ability is not None:
        yield ability
        ability = ability.otherwise


def iter_ability_variants(ability: Ability | None) -> Iterator[Ability]:
    """Yield each ability in the fallback chain of `ability`, followed by its `choose` options."""
    for alternative in iter_fallback_chain(ability):
        yield from (alternative, *(alternative.choose or {}).values())


def _get_explicit_fields(ability: Ability) -> dict[str, Any]:
    return {name: getattr(ability, name) for name in ability.model_fields_set if name in Ability.model_fields}
