"""Checks `leave` reactions, which trigger when an enemy moves out of range."""

from tests.oracle.abilities import get_range
from tests.oracle.action_immunities import can_be_untargetable
from tests.oracle.grid import get_footprint
from tests.oracle.scenario_data import list_effects
from tests.oracle.violations import require_true

RESTRICTING_FIELDS = ("aspect", "once", "cooldown", "choose", "use", "only", "otherwise", "target", "area")


def _iter_mandatory_reactions(reactor):
    """Yield (name, range) for each `leave` reaction of `reactor` that nothing can prevent."""
    for name, action in reactor.active_stat_block.get("actions", {}).items():
        if action["when"] != "leave" or any(action[key] for key in RESTRICTING_FIELDS):
            continue
        first_effect = list_effects(action)[0]
        if (
            "damage" in first_effect
            and first_effect["to"] == "target"
            and not (first_effect["condition"] or first_effect["area"])
        ):
            yield name, get_range(action, reactor, "action")


class LeaveReactionChecker:
    def __init__(self, state):
        self.state = state
        self.last_move, self.pending = None, set()

    def on_move(self, move):
        state, mover = self.state, move.actor
        self.on_turn_end(move)
        self.last_move = move
        old_cells = get_footprint(tuple(getattr(move, "from")), mover.size)
        self.distances = {
            reactor: state.measure_distance(reactor, mover) for reactor in state.list_enemies(mover)
        }
        for reactor in (
            enemy for enemy in self.distances if not enemy.is_forbidden("technique") and enemy.pools["sp"]
        ):
            for name, (min_range, max_range) in _iter_mandatory_reactions(reactor):
                if (
                    max_range == 1
                    and state.grid.is_in_range(old_cells, reactor.cells, min_range, max_range)
                    and move.steps == 1
                    and not can_be_untargetable(move.actor)
                ):
                    self.pending |= {(reactor, name)} if self.distances[reactor] > max_range else set()

    def on_act(self, act):
        if not act.reaction:
            self.on_turn_end(act)
            return
        self.pending.discard((act.actor, act.ability))
        if all(activation.ability["when"] == "leave" for activation in self.state.activations):
            require_true(
                self.last_move and act.actor in self.distances, "reactions", "no enemy has walked away"
            )
            excess_distance = self.distances[act.actor] - act.range[1]
            require_true(
                1 <= excess_distance <= 2,
                "reactions",
                f"{self.last_move.actor.name} has not just left its range",
            )

    def on_out(self, _):
        self.pending.clear()

    on_aura = on_out  # An aura may forbid the reaction.

    def on_turn_end(self, _):
        for reactor, name in self.pending:
            require_true(False, "reactions", f"{reactor.name} let an enemy go without its {name}")
        self.last_move = None
