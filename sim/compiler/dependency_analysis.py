"""Dependency analysis of effects, aura ticks and forms.

It lets the engine use its slow paths only when they are needed.
"""

from collections.abc import Iterator, Mapping

from sim.content.models import effects as fx
from sim.content.models.abilities import Ability, Aura
from sim.content.models.creatures import Monster
from sim.content.models.expression_symbols import CHARACTERISTICS, COUNT_FUNCTION, RADIUS_FUNCTIONS
from sim.content.models.expressions import Expression, Figure, iter_variables
from sim.content.models.options import iter_ability_variants

_RESOURCE_EFFECTS = (fx.Damage, fx.Heal, fx.TempHp, fx.Restore, fx.Drain)
_POSITION_EFFECTS = (fx.Push, fx.Teleport, fx.Revive)
_INVARIANT_VARIABLES = ("level", "phase", "day", "battles_left", "reserve_cap", "face")
_MULTI_CREATURE_VARIABLES = (COUNT_FUNCTION, *RADIUS_FUNCTIONS, "enemy_distance")


def _iter_effect_variables(effect: fx.Effect) -> Iterator[Figure]:
    duration = getattr(effect, "turns", None) or getattr(effect, "phases", None)
    return iter_variables(effect.amount, effect.condition, duration)


def is_order_dependent(effect: fx.Effect, auras: Mapping[str, Aura]) -> bool:
    """Return whether applying `effect` to one target may change its result for the next target."""
    if isinstance(effect, _POSITION_EFFECTS):
        return True
    if isinstance(effect, fx.GiveAura) and auras[effect.aura].upkeep:  # upkeep is paid oldest first
        return True
    is_resource_effect = isinstance(effect, _RESOURCE_EFFECTS)  # others may change the user's characteristics
    if not is_resource_effect and effect.check is not None and effect.check.by != "target":
        return True
    invariant_names = _INVARIANT_VARIABLES + CHARACTERISTICS * is_resource_effect
    return any(
        variable.name in _MULTI_CREATURE_VARIABLES
        or (variable.subject in ("self", "battle", "giver") and variable.name not in invariant_names)
        for variable in _iter_effect_variables(effect)
    )


def is_source_dependent(aura: Aura) -> bool:
    """Return whether the tick of `aura` reads its source or does more than change its owner's resources."""
    return any(
        not isinstance(effect, _RESOURCE_EFFECTS)
        or effect.targets_user
        or effect.area is not None
        or (effect.check is not None and effect.check.by != "target")
        or any(map(_is_observer_dependent, _iter_effect_variables(effect)))
        for effect in aura.each_turn
    )


def _is_observer_dependent(variable: Figure) -> bool:
    """Return whether the value of `variable` depends on which creature evaluates it."""
    if variable.subject == "battle":
        return variable.name not in _INVARIANT_VARIABLES
    return variable.subject == "self" or variable.name in ("distance", "gave", "has_mine")


def _iter_compile_time_expressions(ability: Ability) -> Iterator[Expression | None]:
    """Yield the cost, range and radius expressions of `ability`, which are evaluated at compile time."""
    yield ability.cost
    yield from ability.range or ()
    effects = ability.all_effects
    yield from (area.radius for area in (ability.area, *(effect.area for effect in effects)) if area)
    yield from (effect.within for effect in effects if isinstance(effect, fx.Teleport | fx.Summon))
    yield from (effect.radius for effect in effects if isinstance(effect, fx.Lay))


def needs_specialization(monster: Monster) -> bool:
    """Return whether the abilities or policy of `monster` may inline its level or characteristics."""
    abilities = [*monster.actions.values(), *filter(None, [monster.attack])]
    expressions = (
        expression
        for ability in abilities
        for variant in iter_ability_variants(ability)
        for expression in _iter_compile_time_expressions(variant)
    )
    uses_techniques = any(variant.use for ability in abilities for variant in iter_ability_variants(ability))
    return monster.policy is not None or uses_techniques or any(iter_variables(*expressions))
