"""Checks the start and end of a battle: the participants, the outcome and the logged creature states."""

from tests.oracle.arrivals_and_parts import apply_start_conditions
from tests.oracle.grid import Grid
from tests.oracle.state import list_copy_names
from tests.oracle.violations import require_equal, require_true


def check_creature_state(creature, logged, rule):
    for key, expected in creature.build_expected_state().items():
        require_equal(
            set(logged[key]) if isinstance(expected, set) else logged[key],
            expected,
            rule,
            f"{creature.name}'s {key}",
        )


class BattleChecker:
    def __init__(self, state):
        self.state = state
        self.battle_count = 0

    def on_start(self, start):
        state = self.state
        require_true(state.grid is None, "ending", "the last battle has not ended")
        encounter = state.scenario_data["encounters"][start.encounter]
        require_equal(start.rules, state.rules, "log", "the rules")
        require_equal(list(start.map), encounter["map"], "cells", "the map")
        state.grid, state.phase = Grid(encounter["map"], state.rules["diagonals"]), 0
        state.creatures = {}
        for side, entries in (("party", state.scenario_data["party"]), ("foes", encounter["foes"])):
            for entry, stat_block in entries.items():
                for name, position in zip(
                    list_copy_names(entry, stat_block), encounter["cells"].get((side, entry), []), strict=True
                ):
                    self.add_creature(name, side, entry, stat_block, position)
        apply_start_conditions(state)
        self.check_creature_states(start.creatures, "start")
        state.lowest_hp = state.sum_hp_by_side()
        self.battle_count += 1

    def add_creature(self, name, side, entry, stat_block, position):
        state = self.state
        if side == "party":
            creature = state.party[name]
            creature.refill_pools("mp")
        else:
            creature = state.create_creature(name + "'" * (name in state.party), side, stat_block)
        creature.entry = entry
        state.place_creature(creature, position)
        state.creatures[creature.name] = creature

    def on_end(self, end):
        state = self.state
        require_equal(end.outcome, state.battle_outcome or "timeout", "ending", "the outcome")
        if not state.battle_outcome:
            require_true(state.check_timeout(), "ending", "a timeout before its Phase")
        self.check_creature_states(end.creatures, "end")

    def on_end_of_log(self, _):
        require_true(
            self.battle_count or self.state.scenario_data["campaign"], "ending", "the log holds no battle"
        )
        require_true(self.state.grid is None, "ending", "the log stops in mid-battle")

    def check_creature_states(self, logged_states, rule):
        state = self.state
        # A later summon may reuse the list slot of one that has left.
        expected_names = [
            name for name, creature in state.creatures.items() if creature.standing or not creature.summoner
        ]
        logged_names = [
            logged_state["name"]
            for logged_state in logged_states
            if logged_state["standing"] or not logged_state["summoned"]
        ]
        require_equal(sorted(logged_names), sorted(expected_names), rule, "the list of creatures")
        for logged_state in logged_states:
            if logged_state["name"] in expected_names:
                check_creature_state(state.creatures[logged_state["name"]], logged_state, rule)
