"""Finds the conditional bonuses that apply to one hit."""

import re
from types import SimpleNamespace

from tests.oracle.abilities import get_range
from tests.oracle.creature import is_static_bonus
from tests.oracle.expressions import DICE_PATTERN, CreatureProxy, evaluate_expression, get_sole_giver


def _build_hit_variables(activation, effect):
    """Return the value of the expression variable `blow`."""
    text, source = effect["damage"], activation
    if activation.strike_source and activation.strike_source[0].user is activation.user:
        source = activation.strike_source[0]
    ability = activation.user.basic_attack if source.strike_source else source.ability
    dice = DICE_PATTERN.search(text) or re.search(r"\brolled\b|(?<!/)/(?!/)", text)
    is_maximized = activation.is_basic_attack and any(
        aura.definition.get("maximise") for aura in activation.user.auras.values()
    )
    return SimpleNamespace(
        rolled=bool(dice and not is_maximized),
        basic=activation.is_basic_attack,
        technique=source.technique,
        pure=effect["element"] == "pure",
        range=get_range(activation.user.basic_attack, activation.user, "attack")[1]
        if activation.is_basic_attack
        else activation.max_range,
        **{name: bool(ability) and ability["aspect"] == name for name in ("mana", "life", "time", "soul")},
    )


def iter_applicable_bonuses(state, activation, effect, owner, other, *fields):
    """Yield the bonuses of `owner` that set any of `fields` and apply to the hit, once for each multiple.

    A static bonus is already included in the stats, except for its `all_damage`. Raises
    `UndeterminedValueError` if a condition cannot be evaluated.
    """
    for bonus, multiplier, aura in owner.list_conditional_bonuses():
        relevant_fields = ["all_damage"] * ("all_damage" in fields) if is_static_bonus(bonus) else fields
        if any(bonus[field] for field in relevant_fields):
            names = {
                "blow": _build_hit_variables(activation, effect),
                "attacker": CreatureProxy(state, other, owner),
            }
            if "giver" in (bonus["condition"] or ""):
                names["giver"] = CreatureProxy(state, get_sole_giver(aura), owner)
            if evaluate_expression(bonus["condition"] or "True", state, owner, other, **names):
                yield from [bonus] * multiplier


def compute_bonus_damage(state, activation, effect, target, is_first=True):
    """Return the bonus damage. Unless `is_first`, only bonuses that read `blow.pure` count."""
    if activation.origin in ("tick", "terrain"):
        return 0
    bonuses = iter_applicable_bonuses(
        state,
        activation,
        effect,
        activation.user,
        target,
        "all_damage",
        *["damage"] * activation.is_basic_attack,
    )
    return sum(
        bonus["all_damage"] + bonus["damage"] * (activation.is_basic_attack and not is_static_bonus(bonus))
        for bonus in bonuses
        if is_first or "blow.pure" in (bonus["condition"] or "")
    )
