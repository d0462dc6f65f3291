"""Range, cost and targeting of an ability for a given user, derived from the scenario data."""

from tests.oracle.expressions import UndeterminedValueError, evaluate_constant, evaluate_expression
from tests.oracle.scenario_data import list_effects
from tests.oracle.violations import require_true

POOL_BY_ASPECT = {"mana": "mp", "life": "hp", "soul": "sp"}


def get_range(ability, user, origin):
    """Return (minimum, maximum) range, with the defaults and bonuses of docs/abilities.md."""
    effects = list_effects(ability)
    if ability["range"]:
        min_range, max_range = (evaluate_constant(end, user) for end in ability["range"])
    elif origin != "attack" and any(effect.get("strike") == "weapon" for effect in effects):
        return get_range(user.basic_attack, user, "attack") if user.basic_attack else (0, 1)
    else:
        area = ability["area"]
        min_range, max_range = 0, get_radius(area, user) if area and area["around"] == "self" else 1
    return min_range, max(0, max_range + user.get_attack_bonus("range") * (origin == "attack"))


def does_ignore_sight(ability, user):
    """Return whether walls do not block `ability`. A strike with no range of its own follows the weapon."""
    uses_weapon_range = not ability["range"] and any(
        effect.get("strike") == "weapon" for effect in list_effects(ability)
    )
    return bool(
        ability["ignores_sight"]
        or (uses_weapon_range and user.basic_attack and user.basic_attack["ignores_sight"])
    )


def get_radius(area, user):
    return evaluate_constant(area["radius"], user) if area["radius"] else int(area["around"] != "line")


def can_pay(user, aspect, cost):
    """Return whether `user` can pay `cost`. The last HP cannot be spent, and monsters pay no AP."""
    if aspect in POOL_BY_ASPECT:
        return cost <= user.pools[POOL_BY_ASPECT[aspect]] - (aspect == "life" and cost > 0)
    return user.mind != "hero" or cost <= user.pools["ap"] + user.pools["reserve"] * (aspect == "time")


def infer_target_type(ability):
    """Return the `target` of `ability`, or its default; None if the oracle cannot infer the default."""
    if ability["target"]:
        return ability["target"]
    targeted_effects = [effect for effect in list_effects(ability) if effect["to"] == "target"]
    if any("revive" in effect for effect in targeted_effects):
        return "fallen"
    if any("damage" in effect or effect.get("strike") in ("weapon", "itself") for effect in targeted_effects):
        return "enemy"
    return (
        "ally"
        if targeted_effects
        and all(effect.keys() & {"heal", "restore", "temp_hp"} for effect in targeted_effects)
        else None
    )


def can_affect_others(ability):
    """Return whether `ability` may have an effect even if it cannot affect its target."""
    effects = list_effects(ability)
    return bool(
        ability["area"]
        or ability["targets"] > 1
        or any(effect["area"] or "summon" in effect for effect in effects)
        or all(effect["to"] == "self" for effect in effects)
    )


def is_valid_target(ability, user, target):
    is_ally = target.side == user.side
    return {
        "enemy": target.standing and not is_ally,
        "ally": target.standing and is_ally,
        "other": target.standing and is_ally and target is not user,
        "self": target is user,
        "giver": target.standing,
        "fallen": is_ally and not target.standing,
        None: True,
    }[infer_target_type(ability)]


def evaluate_condition(state, condition, user, target):
    """Return whether `condition` holds (True if it is empty), or None if the oracle cannot evaluate it."""
    try:
        return not condition or bool(evaluate_expression(condition, state, user, target))
    except UndeterminedValueError:
        return None


def require_allowed(user, ability, is_technique):
    """Raise `RuleViolation` if an aura on `user` forbids a weapon strike of `ability`, or a technique."""
    has_strike = any(effect.get("strike") == "weapon" for effect in list_effects(ability))
    require_true(not (has_strike and user.is_forbidden("attack")), "auras", "an aura forbids the strike")
    require_true(not (is_technique and user.is_forbidden("technique")), "auras", "an aura forbids technique")
