"""Checks the givers, stacks, duration and upkeep of auras."""

import re
from collections import Counter
from math import inf

from tests.oracle.creature import ActiveAura
from tests.oracle.event_attribution import has_active_effect, require_cause
from tests.oracle.expressions import DICE_PATTERN
from tests.oracle.state import Activation
from tests.oracle.violations import require_equal, require_true

POOL_KEYS = ("damage", "heal", "temp_hp", "restore", "drain")
# The terms of an expression whose values do not depend on the giver.
GIVER_INDEPENDENT_PATTERN = re.compile(
    r"'[^']*'|target\.(?!distance|gave|has_mine)\w+"
    r"|\b(last|rolled|hits|technique_range|phase|day|face|min|max|and|or|not|if|else)\b"
)


def is_giver_dependent(effects):
    """Return whether `effects` depend on the giver, so that each giver's stacks tick separately."""
    for effect in effects:
        amount = next((effect[key] for key in POOL_KEYS if key in effect), None)
        is_checked_by_user = effect["check"] and effect["check"]["by"] == "user"
        if amount is None or effect["to"] == "self" or effect["area"] or is_checked_by_user:
            return True
        if re.search(
            r"[^\W\d]",
            GIVER_INDEPENDENT_PATTERN.sub("", DICE_PATTERN.sub("", f"{amount}, {effect['condition'] or ''}")),
        ):
            return True
    return False


class AuraChecker:
    def __init__(self, state):
        self.state = state
        self.turn_start_auras = {}  # by acting creature

    def on_turn(self, turn):
        state, aura_owner = self.state, turn.actor
        state.activations = []
        self.turn_start_auras[aura_owner] = dict(aura_owner.auras)
        for aura in aura_owner.auras.values():
            if effects := aura.definition.get("each_turn"):
                contributions = dict.fromkeys(
                    (giver, stacks if is_giver_dependent(effects) else aura.stacks)
                    for split in aura.splits
                    for giver, stacks in split.items()
                )
                state.ticks += [
                    Activation(giver, aura_owner, None, effects, "tick", len(state.history), times)
                    for giver, times in contributions
                ]

    def on_act(self, act):
        if not act.reaction:
            self.state.ticks.clear()

    def on_turn_end(self, event):
        self.state.ticks.clear()
        self.state.activations = []
        for name, aura in self.turn_start_auras.pop(event.actor).items():
            if (
                aura.turns
                and event.actor.auras.get(name) is aura
                and event.actor.standing
                and not self.state.battle_outcome
            ):
                aura.turns -= 1
                if not aura.turns:
                    self.state.expect_event("auras", "aura_end", target=event.actor.name, aura=name)

    def on_aura(self, event):
        state, aura_owner, name = self.state, event.target, event.aura
        require_true(aura_owner.standing, "ending", f"{aura_owner.name} is out")
        key = "transform" if event.form else "aura"
        effects = [effect for _, effect in require_cause(state, event, key, **{key: name})]
        splits = [Counter({event.actor: event.stacks})]
        if event.form:
            aura = ActiveAura(
                {"bonus": effects[0]["bonus"]}, splits, form=state.scenario_data["monsters"][name]
            )
        else:
            aura = ActiveAura(state.scenario_data["auras"][name], splits, event.stacks)
            is_imposed = event.actor is not aura_owner or all(
                activation.origin == "terrain" for activation in state.in_progress
            )
            immunity_keys = (name, *aura.definition["tags"], *["auras"] * is_imposed)
            is_immune = any(map(aura_owner.is_immune, immunity_keys))
            require_true(not is_immune, "auras", f"{aura_owner.name} is immune to {name}")
        max_stacks = aura.definition.get("stacks") or 1
        max_stacks = inf if max_stacks is True else max_stacks
        require_true(1 <= event.stacks <= max_stacks, "auras", "too many stacks")
        turns = {str(effect["turns"] or aura.definition.get("turns") or inf) for effect in effects}
        if len(turns) == 1 and re.fullmatch(r"\d+|inf", *turns):
            aura.turns = float(*turns)
        if name in aura_owner.auras:
            aura = self.merge_reapplied_aura(event, aura, max_stacks)
        aura_owner.auras[name] = aura

    def is_counting_down(self, aura_owner, name):
        """Return whether the current turn counts against the duration of the aura `name`."""
        return self.turn_start_auras.get(aura_owner, {}).get(name) is aura_owner.auras[name]

    def merge_reapplied_aura(self, event, new_aura, max_stacks):
        """Return the aura that results from applying `new_aura` to a creature that already has it.

        The longer duration wins. An application that is no shorter, and alone reaches `max_stacks`, replaces
        the
        earlier givers.
        """
        old_aura = event.target.auras[event.aura]
        require_true(event.stacks >= old_aura.stacks, "auras", "giving an aura takes no stack away")
        splits = [split + Counter({event.actor: event.stacks - old_aura.stacks}) for split in old_aura.splits]
        are_durations_known = None not in (old_aura.turns, new_aura.turns)
        is_longer = not are_durations_known or new_aura.turns >= old_aura.turns - self.is_counting_down(
            event.target, event.aura
        )
        if is_longer and event.stacks == max_stacks:
            splits = new_aura.splits + splits * (max_stacks > 1 or not are_durations_known)
        aura = new_aura if is_longer else old_aura
        if is_longer and not are_durations_known:
            aura.turns = inf if inf in (old_aura.turns, new_aura.turns) else None
        aura.splits = [split for index, split in enumerate(splits) if split not in splits[:index]]
        aura.stacks = event.stacks
        return aura

    def on_aura_end(self, event):
        aura_owner, aura = event.target, event.target.auras.get(event.aura)
        require_true(aura, "auras", f"{aura_owner.name} has no {event.aura}")
        expires = aura.turns is None or (aura.turns == 1 and self.is_counting_down(aura_owner, event.aura))
        can_end_early = any(map(aura.definition.get, ("charges", "upkeep", "shake_off")))
        can_be_removed = any(
            has_active_effect(self.state, key) for key in ("dispel", "revert", "transform", "revive")
        )
        require_true(
            expires or can_end_early or can_be_removed, "auras", f"{event.aura} ends before its time"
        )
        del aura_owner.auras[event.aura]

    def on_stacks_end(self, event):
        aura, giver = event.target.auras.get(event.aura), event.actor
        require_true(aura and aura.definition.get("upkeep"), "auras", "only unpaid stacks end apart")
        removed_stacks = Counter({giver: aura.stacks - event.stacks})
        aura.splits = [
            split - removed_stacks for split in aura.splits if split[giver] == removed_stacks[giver] > 0
        ]
        require_true(aura.splits and event.stacks, "auras", f"those are not the stacks of {giver.name}")
        aura.stacks = event.stacks

    def on_pay(self, pay):
        purpose, payer = getattr(pay, "for"), pay.actor
        if purpose == "action":
            return
        require_true(payer in self.state.acting, "auras", f"{purpose} is paid in one's own turn")
        if purpose == "upkeep":
            auras = [aura for creature in self.state.standing for aura in creature.auras.values()]
            prices = [
                aura.definition.get("upkeep", 0) * split[payer] for aura in auras for split in aura.splits
            ]
        else:
            prices = [aura.definition.get("shake_off") for aura in payer.auras.values()]
        if payer.mind == "hero":
            require_equal(pay.resource, "ap", "auras", f"what pays for {purpose}")
            require_true(pay.amount in prices, "auras", f"no aura asks {pay.amount} AP for {purpose}")
