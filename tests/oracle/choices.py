"""Checks cooldowns, `one_of` rolls, compelled techniques and stat changes."""

import re
from itertools import accumulate

from tests.oracle.abilities import (
    does_ignore_sight,
    evaluate_condition,
    get_range,
    is_valid_target,
    require_allowed,
)
from tests.oracle.action_immunities import require_compellable, require_targetable
from tests.oracle.event_attribution import find_causes, has_active_effect, require_cause
from tests.oracle.scenario_data import DEFAULT_COST_FIELDS, list_effects, list_variants
from tests.oracle.state import Activation
from tests.oracle.violations import require_equal, require_true


class ChoiceChecker:
    def __init__(self, state):
        self.state = state

    def on_act(self, act):
        self.state.outcomes.clear()

    def on_turn(self, turn):
        self.state.outcomes.clear()
        self.state.reacting_aura = None

    def on_intelligence(self, roll):
        self.state.face = roll.face

    def on_turn_end(self, _):
        self.state.face = 0

    def on_cooldown(self, event):
        expected = self.state.expected_ready_phases.get(event.ability, ())
        require_true(
            event.ready in expected, "cooldown", f"{event.ability} is ready again in one of {expected}"
        )
        event.actor.cooldowns[event.ability] = event.ready

    def on_one_of(self, event):
        state, selected_outcomes = self.state, set()
        require_true(
            state.rolls and state.rolls[-1].actor is event.actor, "dice", "its user rolls for a `one_of`"
        )
        roll = state.rolls[-1]
        for _, effect in find_causes(state, event, "one_of"):
            cumulative_weights = list(accumulate(effect["weights"] or [1] * len(effect["one_of"])))
            outcome = 1 + sum(upper_bound < roll.face for upper_bound in cumulative_weights)
            if (cumulative_weights[-1], outcome, len(cumulative_weights)) == (
                roll.sides,
                event.outcome,
                event.outcomes,
            ):
                selected_outcomes.add((event.actor, (effect["name"], outcome)))
        require_true(selected_outcomes, "effects", "no `one_of` under way has that outcome on that face")
        state.outcomes |= selected_outcomes

    def on_compelled(self, event):
        state, actor, name = self.state, event.actor, event.ability
        require_true(actor.standing, "ending", f"{actor.name} is out")
        candidates = []
        if event.origin == "technique" and has_active_effect(state, "compel", compel=name):
            technique = state.scenario_data["techniques"][name] | DEFAULT_COST_FIELDS
            range_limits = get_range(technique, actor, "technique")
            is_in_range = event.target is actor or state.grid.is_in_range(
                actor.cells, event.target.cells, *range_limits, does_ignore_sight(technique, actor)
            )
            is_valid = is_valid_target(technique, actor, event.target)
            if (
                is_in_range
                and is_valid
                and evaluate_condition(state, technique["only"], actor, event.target) is not False
            ):
                candidates.append(technique)
        if event.target is actor and has_active_effect(state, "compel", compel="own"):
            known_technique = (
                name in actor.techniques and actor.is_hero and state.scenario_data["techniques"][name]
            )
            own_abilities = (
                [actor.basic_attack] if event.origin == "attack" else list_variants(known_technique)
            )
            candidates += [
                variant | {"area": None, "targets": 1}
                for variant in own_abilities
                if variant.get("option") == event.option
            ]
        require_true(candidates, "effects", f"nothing makes {actor.name} use {name} on {event.target.name}")
        require_true(not actor.is_forbidden(event.origin), "auras", f"an aura forbids {event.origin}")
        compelling_users = [
            activation.user
            for activation in state.activations
            if any("compel" in effect for effect in activation.effects)
        ]
        require_compellable(state, actor, compelling_users)
        for ability in candidates:
            require_allowed(actor, ability, is_technique=False)
            require_targetable(state, actor, event.target, ability, "effects")
            activation = Activation(
                actor, event.target, ability, list_effects(ability), event.origin, len(state.history)
            )
            activation.technique, activation.max_range = (
                event.origin == "technique",
                get_range(ability, actor, event.origin)[1],
            )
            state.activations.append(activation)

    def on_stat(self, event):
        state, creature, stat = self.state, event.target, event.stat
        require_true(creature.standing, "ending", f"{creature.name} is out")
        candidates = find_causes(state, event, "change", change=stat) + find_causes(
            state, event, "stat", stat=stat
        )
        previous_value = creature.compute_stat(stat)
        expected = set()
        for activation, effect in candidates or require_cause(state, event, "change", change=stat):
            text = effect["by"] if "by" in effect else effect["value"]
            if not re.fullmatch(r"-?\d+", text):
                expected.add(creature.clamp_stat(stat, event.now))
            else:
                times = 1 if activation.is_basic_attack else activation.times
                expected.add(
                    creature.clamp_stat(
                        stat, previous_value + int(text) * times if "by" in effect else int(text)
                    )
                )
        require_true(event.now in expected, "effects", f"{stat} should come to one of {expected}")
        require_equal(event.by, event.now - previous_value, "ledger", f"the change of {stat}")
        creature.changes[stat] = 0
        creature.changes[stat] = event.now - creature.compute_stat(stat)
