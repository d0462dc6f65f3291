"""Computes the amount of a `damage` effect, before defences, from the logged dice and the stats.

The log does not link a die or an event to its effect. Every consistent interpretation is accepted, so the
functions return sets of possible values.
"""

import re
from itertools import product

from tests.oracle.conditional_bonuses import compute_bonus_damage
from tests.oracle.expressions import UndeterminedValueError, evaluate_expression

AMOUNT_ROLL_PURPOSES = ("amount", "tick")
POOL_BY_EFFECT_KEY = {"heal": "hp", "temp_hp": "temp_hp"}


class MissingDieError(Exception):
    """The log lacks a die that the expression rolls."""


def compute_damage_amounts(state, activation, effect, target):
    """Return the possible amounts; raise `UndeterminedValueError` if a variable cannot be evaluated."""
    dice = [roll for roll in state.rolls if roll.purpose in AMOUNT_ROLL_PURPOSES]
    # The leading dice may belong to an earlier effect that logged no event.
    is_ambiguous = (
        len(state.in_progress) > 1
        or not _is_single_pass(activation)
        or bool(_get_earlier_effects(activation, effect))
    )
    dice_suffixes = [dice[start_index:] for start_index in range(len(dice) + 1 if is_ambiguous else 1)]
    expression_target = activation.target if effect["to"] == "self" else target
    totals = _evaluate_with_dice(
        state, activation, effect, "damage", expression_target, dice_suffixes, must_use_all_dice=True
    )
    bonuses = product(
        _compute_attack_bonuses(state, activation, effect, target),
        _compute_conditional_bonuses(state, activation, effect, target),
    )
    return {max(total + sum(extras), 0) * activation.times for total, extras in product(totals, bonuses)}


def _compute_conditional_bonuses(state, activation, effect, target):
    """Return the possible conditional bonuses, which apply to the first damage dealt to each creature."""
    earlier_effects = [other for other in _get_earlier_effects(activation, effect) if "damage" in other]
    if any(
        _is_unconditional(earlier_effect)
        and (earlier_effect["to"], earlier_effect["area"]) == (effect["to"], effect["area"])
        for earlier_effect in earlier_effects
    ):
        return {compute_bonus_damage(state, activation, effect, target, is_first=False)}
    return {
        compute_bonus_damage(state, activation, effect, target, is_first)
        for is_first in {True, not earlier_effects}
    }


def _compute_attack_bonuses(state, activation, effect, target):
    """Return the possible sums of the attack bonus and a strike's `extra`.

    They apply to the strike's first damage.
    """
    earlier_effects = [other for other in _get_earlier_effects(activation, effect) if "damage" in other]
    if not activation.is_basic_attack or any(map(_is_unconditional, earlier_effects)):
        return {0}
    extras = {0}
    if activation.strike_source:
        caller, strike = activation.strike_source
        strike_target = activation.user if strike["strike"] != "weapon" else target
        extras = _evaluate_with_dice(
            state, caller, strike, "extra", strike_target, _list_dice_suffixes(state, caller)
        )
    return {activation.user.get_attack_bonus("damage") + extra for extra in extras} | (
        {0} if earlier_effects else set()
    )


def _evaluate_with_dice(state, activation, effect, key, target, dice_suffixes, must_use_all_dice=False):
    """Return the possible values of `effect[key]`, drawing dice from the start of each of `dice_suffixes`."""
    text = effect[key]
    variables = {
        name: find(state, activation, effect)
        for name, find in EFFECT_VARIABLE_RESOLVERS.items()
        if re.search(rf"\b{name}\b", text)
    }
    is_maximized = activation.is_basic_attack and any(
        aura.definition.get("maximise") for aura in activation.user.auras.values()
    )
    totals = set()
    for suffix, *variable_values in product(dice_suffixes, *variables.values()):
        remaining_dice = list(suffix)

        def roll_die(sides, remaining_dice=remaining_dice):
            if not is_maximized and (not remaining_dice or remaining_dice[0].sides != sides):
                raise MissingDieError
            return sides if is_maximized else remaining_dice.pop(0).face

        try:
            total = evaluate_expression(
                text,
                state,
                activation.user,
                target,
                roll_die,
                not is_maximized,
                **dict(zip(variables, variable_values, strict=True)),
            )
        except MissingDieError:
            continue
        if not (must_use_all_dice and remaining_dice):
            totals.add(total)
    return totals


def _list_dice_suffixes(state, activation):
    """Return every suffix of the dice rolled since `activation` started."""
    dice = [
        event
        for event in state.history[activation.start_index :]
        if event.event == "roll" and event.purpose in AMOUNT_ROLL_PURPOSES
    ]
    return [dice[start_index:] for start_index in range(len(dice) + 1)]


def _get_earlier_effects(activation, effect):
    """Return the effects that may precede `effect`, excluding other outcomes of its `one_of`."""
    earlier_effects = activation.effects[: [id(other) for other in activation.effects].index(id(effect))]
    choice_id, outcome = effect.get("outcome", (None, None))
    return [
        earlier_effect
        for earlier_effect in earlier_effects
        if "one_of" not in earlier_effect
        and (earlier_effect.get("outcome", (0, 0))[0] != choice_id or earlier_effect["outcome"][1] == outcome)
    ]


def _is_unconditional(effect):
    return not (effect["condition"] or effect["check"] or "outcome" in effect) and effect["chance"] == 100


def _is_single_pass(activation):
    """Return whether all events since `activation` started come from one pass through its effects."""
    return activation.ability is not None and not any("compel" in effect for effect in activation.effects)


def _infer_rolled(state, activation, effect):
    """Return the possible values of the variable `rolled`."""
    earlier_effects, totals = _get_earlier_effects(activation, effect), set()
    for roll in (other for other in reversed(earlier_effects) if "roll" in other):
        is_first = _is_single_pass(activation) and roll is activation.effects[0]
        dice_suffixes = _list_dice_suffixes(state, activation)[: 1 if is_first else None]
        totals |= {
            max(0, total)
            for total in _evaluate_with_dice(
                state, activation, roll, "roll", activation.target, dice_suffixes
            )
        }
        if _is_unconditional(roll):
            return totals
    return totals | {0}


def _infer_last(state, activation, effect):
    """Return the possible values of the variable `last`."""
    earlier_effects = _get_earlier_effects(activation, effect)
    if not earlier_effects:
        return {0}
    if earlier_effects[-1].get("outcome") not in (None, effect.get("outcome")):
        raise UndeterminedValueError
    if not earlier_effects[-1].keys() & {"damage", "restore", "drain", "aura", "strike", *POOL_BY_EFFECT_KEY}:
        raise UndeterminedValueError
    events = [
        event
        for event in state.history[activation.start_index :]
        if _get_contribution(activation, earlier_effects[-1], event) is not None
    ]
    contributions = [_get_contribution(activation, earlier_effects[-1], event) for event in events]
    other_causes = [
        other
        for other in (*earlier_effects[:-1], effect)
        for event in events
        if _get_contribution(activation, other, event) is not None
    ]
    if _is_single_pass(activation) and not other_causes:
        return {sum(contributions)}
    return {
        sum(contributions[start:stop]) for stop in range(len(contributions) + 1) for start in range(stop + 1)
    }


def _get_contribution(activation, effect, event):
    """Return how much `event` adds to the result of `effect`, or None if `effect` cannot have caused it."""
    if event.event == "damage" and "strike" in effect:
        return event.absorbed + event.lost
    if event.is_expected or getattr(event, "actor", None) is not activation.user:
        return None
    if event.event == "damage" and "damage" in effect and effect["element"] == event.element:
        return event.absorbed + event.lost
    if event.event == "aura" and effect.get("aura") == event.aura:
        return 1
    if event.event == "change":
        pool = next(
            (pool for key, pool in POOL_BY_EFFECT_KEY.items() if key in effect), effect.get("resource")
        )
        if pool == event.resource and ("drain" in effect) == (event.by < 0):
            return abs(event.by)
    return None


def _infer_hits(state, activation, effect):
    """Return the possible values of `hits`.

    Unconditional area damage logs one event for each creature hit.
    """
    ability = activation.ability or (activation.strike_source and activation.user.basic_attack)
    if not (ability and ability["area"]):
        return {1}
    is_first = all("roll" in other for other in _get_earlier_effects(activation, effect))
    is_only_damage = sum(bool(other.keys() & {"damage", "strike"}) for other in activation.effects) == 1
    if not (
        is_first
        and is_only_damage
        and _is_unconditional(effect)
        and effect["to"] == "target"
        and not effect["area"]
    ):
        raise UndeterminedValueError
    hits = [
        event
        for event in state.iter_step_events(activation.start_index)
        if event["event"] == "damage" and event["actor"] == activation.user.name
    ]
    if (
        activation.strike_source
        and "damage" in effect
        and _is_only_damage_source(activation.strike_source, effect["element"])
    ):
        return {sum(hit["element"] == effect["element"] for hit in hits)}
    return {len(hits)} if _is_single_pass(activation) else set(range(1, len(hits) + 1))


def _is_only_damage_source(strike_source, element):
    """Return whether the strike is made once and no other effect of its caller deals `element` damage."""
    caller, strike = strike_source
    ability = caller.ability
    is_single_strike = (
        _is_single_pass(caller) and not (ability["area"] or strike["area"]) and ability["targets"] == 1
    )
    others = (effect for effect in caller.effects if effect is not strike)
    return is_single_strike and not any(
        "strike" in other or other.get("element") == element for other in others
    )


EFFECT_VARIABLE_RESOLVERS = {"rolled": _infer_rolled, "last": _infer_last, "hits": _infer_hits}
