"""Infer the target type and policy roles of abilities, and whether auras are harmful, from their effects."""

from collections.abc import Mapping

from sim.content.models import effects as fx
from sim.content.models.abilities import Ability, Aura

Auras = Mapping[str, Aura]


def _list_bonus_values(bonus: fx.Bonus | None) -> list[int]:
    names = [name for name in (*fx.Bonus.model_fields, "all_damage", "healing") if hasattr(bonus, name)]
    field_values = [getattr(bonus, name) for name in names]
    return [
        value
        for field_value in field_values
        for value in (field_value.values() if isinstance(field_value, dict) else [field_value])
    ]


def is_bane(aura: Aura) -> bool:
    """Return whether `aura` harms its owner: `aura.harmful` if set, otherwise inferred from its fields."""
    if aura.harmful is not None:
        return aura.harmful
    if aura.forbids or aura.miss or aura.shake_off:
        return True
    tick_effects = list(fx.flatten_effects(aura.each_turn))
    for is_conditional in (False, True):  # parts with an `if` decide only if the others do not
        ticks = [effect for effect in tick_effects if (effect.condition is not None) == is_conditional]
        if any(isinstance(effect, fx.Damage | fx.Drain) and effect.to != "self" for effect in ticks):
            return True
        bonuses = [bonus for bonus in aura.bonuses if (bonus.condition is not None) == is_conditional]
        values = [
            value
            for bonus in (bonuses if is_conditional else [aura.bonus, *bonuses])
            for value in _list_bonus_values(bonus)
        ]
        if sum(values) or any(effect.is_beneficial for effect in ticks):
            return sum(values) < 0
    return False


def infer_effect_role(effect: fx.Effect, auras: Auras) -> str | None:
    def matches_only_banes(name_or_tag: str) -> bool:
        matching_auras = (
            [auras[name_or_tag]]
            if name_or_tag in auras
            else [aura for aura in auras.values() if name_or_tag in aura.tags]
        )
        return bool(matching_auras) and all(map(is_bane, matching_auras))

    return effect.get_role(matches_only_banes)


def infer_aim(ability: Ability, auras: Auras) -> str:
    """Return `ability.target` if set, otherwise "enemy", "ally", "fallen" or "self" from its effects."""
    if ability.target is not None:
        return ability.target
    targeted_effects = [effect for effect in ability.all_effects if not effect.targets_user]
    roles = {
        infer_effect_role(effect, auras) for effect in targeted_effects if not isinstance(effect, fx.Revert)
    }
    if "revive" in roles:
        return "fallen"
    if not targeted_effects:
        return "self"
    return "enemy" if roles & {"damage", "debuff", "copy", None} else "ally"


def infer_effect_roles(ability: Ability, effect: fx.Effect, aim: str, auras: Auras) -> frozenset[str]:
    """Return the roles that `effect` gives to `ability`. Costs and incidental benefits give none."""
    role = infer_effect_role(effect, auras)
    area = effect.area or (None if effect.targets_user else ability.area)
    affects_enemy = (
        area.hits != "allies" if area and area.hits else aim == "enemy" and not effect.targets_user
    )
    if isinstance(effect, fx.Dispel | fx.SetStat | fx.Lay):
        role = "debuff" if affects_enemy else "buff"
    roles = set()
    if role and (role in ("summon", "copy") or affects_enemy == (role in ("damage", "debuff"))):
        if role in ("damage", "debuff", "summon", "copy") or aim != "enemy":
            roles.add(role)
        if role == "damage" and (area or ability.targets > 1):
            roles.add("area")
    return frozenset(roles)
