"""Checks that a fallen monster's area reaction triggers, regardless of who defeated it."""

from tests.oracle.scenario_data import list_effects
from tests.oracle.violations import require_true

RESTRICTING_FIELDS = ("aspect", "once", "only", "otherwise", "target", "cooldown", "choose", "use")


def _must_trigger(action):
    is_area_damage = (
        action["when"] == "out" and action["area"] and "damage" in _get_unconditional_keys(action)
    )
    return is_area_damage and not any(action[key] for key in RESTRICTING_FIELDS)


def _get_unconditional_keys(action):
    """Return the keys of the effects of `action` that apply to its target without a condition."""
    effects = (
        effect for effect in list_effects(action) if effect["to"] == "target" and not effect["condition"]
    )
    return {key for effect in effects for key in effect}


class DeathTriggerChecker:
    def __init__(self, state):
        self.pending = set()  # (creature, reaction)

    def on_out(self, out):
        fallen = out.target
        if not fallen.is_forbidden("technique"):
            actions = fallen.active_stat_block.get("actions", {})
            self.pending |= {(fallen, name) for name, action in actions.items() if _must_trigger(action)}

    def on_revive(self, revive):
        self.pending = {(fallen, name) for fallen, name in self.pending if fallen is not revive.target}

    def on_act(self, act):
        if act.reaction:
            self.pending.discard((act.actor, act.ability))
        else:
            self.on_turn_end(act)

    def on_turn_end(self, _):
        for fallen, name in self.pending:
            require_true(False, "reactions", f"{fallen.name} fell without its {name}")
