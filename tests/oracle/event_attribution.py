"""Attributes each event to an effect in progress. An event without a possible cause is a violation."""

from tests.oracle.abilities import get_radius
from tests.oracle.scenario_data import list_effects
from tests.oracle.state import Activation
from tests.oracle.violations import require_true


def find_causes(state, event, key, **fields):
    """Return the (activation, effect) pairs in progress that could cause `event`.

    The effect must have `key` and `fields`.
    """
    candidates = [
        (activation, effect)
        for activation in _iter_activations(state)
        for effect in activation.effects
        if key in effect and fields.items() <= effect.items() and activation.user is event.actor
        if "outcome" not in effect or (activation.user, effect["outcome"]) in state.outcomes
    ]
    if key in ("summon", "teleport", "gain", "one_of"):
        return candidates
    return [
        (activation, effect)
        for activation, effect in candidates
        if _can_reach(state, activation, effect, event.target)
    ]


def require_cause(state, event, key, **fields):
    """Return `find_causes(...)`; raise `RuleViolation` if it is empty or an effect is applied too often."""
    candidates = find_causes(state, event, key, **fields)
    require_true(candidates, "effects", f"no `{key}` {fields or ''} under way does this")
    if all(activation.ability and activation.ability["targets"] == 1 for activation, _ in candidates):
        applied, application = candidates[0][0].applied, (key, fields, event.target)
        applied.append(application)
        require_true(applied.count(application) <= len(candidates), "effects", f"one `{key}` works twice")
    return candidates


def has_active_effect(state, key, **fields):
    effects = (effect for activation in _iter_activations(state) for effect in activation.effects)
    return any(key in effect and fields.items() <= effect.items() for effect in effects)


def _iter_activations(state):
    for activation in state.in_progress:
        yield activation
        for strike in (effect for effect in activation.effects if "strike" in effect):
            strikers = [activation.user] if strike["strike"] == "weapon" else state.creatures.values()
            for striker in (creature for creature in strikers if creature.basic_attack):
                effects = list_effects(striker.basic_attack)
                yield Activation(
                    striker,
                    None,
                    None,
                    effects,
                    "strike",
                    activation.start_index,
                    strike["times"],
                    (activation, strike),
                )


def _can_reach(state, activation, effect, creature):
    if effect["to"] == "self":
        return creature is activation.user
    if activation.target is None:  # A strike selects its own target.
        return True
    area = effect["area"] or (activation.ability and activation.ability["area"])
    if activation.ability and activation.ability["targets"] > 1:
        return bool(area) or (creature.side == activation.target.side) != activation.spares_target
    if not area:
        return creature is activation.target and not activation.spares_target
    sides = {
        "enemies": creature.side != activation.user.side,
        "allies": creature.side == activation.user.side,
    }
    if not sides.get(area["hits"], True) or (area["spares_target"] and creature is activation.target):
        return False
    if area["around"] in ("line", "ray") or any(
        other.keys() & {"push", "teleport"} for other in activation.effects
    ):
        return True
    center = activation.user if area["around"] == "self" else activation.target
    ignores_sight = area["ignores_sight"] or (
        area["around"] == "self"
        and (activation.ignores_sight or bool(activation.ability and activation.ability["ignores_sight"]))
    )
    radius = get_radius(area, activation.user)
    return state.grid.is_in_range(center.cells, creature.cells, 0, radius, ignores_sight)
