"""Checks a monster's turn (R21, R22): the d20 roll, one move, and one action on the correct target."""

from itertools import groupby

from tests.oracle.abilities import can_pay, get_range, infer_target_type, is_valid_target
from tests.oracle.action_immunities import can_be_untargetable
from tests.oracle.expressions import evaluate_constant
from tests.oracle.grid import CELL_TIE_WEIGHTS, get_footprint
from tests.oracle.movement import can_detour
from tests.oracle.scenario_data import list_effects
from tests.oracle.violations import require_equal, require_true


class MonsterChecker:
    def __init__(self, state):
        self.state = state
        self.pending = {}  # for each acting monster, its permitted action or the stage of its turn

    def on_turn(self, turn):
        self.pending.pop(turn.actor, None)
        self.state.may_roll_again = self.unmoved_walker = None
        if turn.mind != "hero":
            self.pending[turn.actor] = "any" if turn.mind == "smart" else "unrolled"
            self.rolled_actions, self.plan, self.lured = [], None, False

    def on_intelligence(self, roll):
        monster = roll.actor
        require_true(monster.mind == "wild", "R22", f"{monster.name} is not wild")
        require_true(
            self.pending.get(monster) == "unrolled" or monster is self.state.may_roll_again,
            "R21",
            "one d20 a turn",
        )
        self.state.activations, self.state.may_roll_again = [], None
        require_equal(
            roll.face, self.state.require_single_roll(monster, "intelligence", 20, "R21"), "R21", "the face"
        )
        bands = {
            name: action["roll"]
            for name, action in monster.active_stat_block["actions"].items()
            if action["roll"]
        }
        name = next((name for name, (low, high) in bands.items() if low <= roll.face <= high), None)
        if not self.rolled_actions:
            self.is_intelligence_forbidden = monster.is_forbidden("intelligence")
        if name in self.rolled_actions or self.is_intelligence_forbidden:
            name = None
        self.rolled_actions.append(name)
        monster.pools["ca"] = 1  # A repeated roll restores the CA.
        require_equal(
            roll.ability, name or ("attack" if monster.basic_attack else None), "R21", "what came up"
        )
        self.expect_action(monster, name)

    def expect_action(self, monster, name):
        ability = monster.active_stat_block["actions"][name] if name else monster.basic_attack
        self.pending[monster] = (name or "attack",) if ability else "walk"
        self.plan = (
            self.list_valid_moves(monster, ability, "action" if name else "attack") if ability else None
        )

    def list_valid_moves(self, monster, ability, origin):
        """Return the valid (target, cell) pairs, or None if the oracle does not model `ability`."""
        state = self.state
        restricting_fields = ("only", "otherwise", "once", "cooldown", "choose", "use")
        is_supported = infer_target_type(ability) == "enemy" and not any(map(ability.get, restricting_fields))
        is_supported = is_supported and not any(
            effect.keys() & {"strike", "technique"} for effect in list_effects(ability)
        )
        if (
            not is_supported
            or set(monster.collect_aura_field("forbids")) - {"move"}
            or can_detour(state, monster)
            or any(map(can_be_untargetable, state.list_enemies(monster)))
        ):
            return None
        if not can_pay(monster, ability["aspect"], evaluate_constant(ability["cost"], monster)):
            return []
        steps = 0 if monster.is_forbidden("move") or not monster.get_stat("speed") else monster.pools["ap"]
        steps *= not monster.rides
        if len(self.rolled_actions) > 1 or self.lured:  # It may have moved already.
            return None
        paths = state.grid.find_shortest_paths(
            monster.at, monster.size, state.get_occupied_cells(monster), steps
        )
        column_weight, row_weight = CELL_TIE_WEIGHTS[state.rules["cell_ties"]]
        ranks = {(x, y): (*paths[x, y], row_weight * y, column_weight * x) for x, y in paths}
        range_limits = get_range(ability, monster, origin)
        cells_by_target = {}
        for target in state.standing:
            if is_valid_target(ability, monster, target):
                for _, tied in groupby(sorted(ranks, key=ranks.get), ranks.get):
                    cells = [
                        cell
                        for cell in tied
                        if state.grid.is_in_range(
                            get_footprint(cell, monster.size),
                            target.cells,
                            *range_limits,
                            ability["ignores_sight"],
                        )
                    ]
                    if cells:
                        cells_by_target[target] = cells
                        break
        return [
            (target, cell)
            for target in self.select_preferred_targets(monster, ability, cells_by_target)
            for cell in cells_by_target[target]
        ]

    def select_preferred_targets(self, monster, ability, targets):
        targeting = ability["targeting"] or monster.active_stat_block["targeting"]
        if self.state.rules["hidden_stats"] and monster.side == "party" and targeting != "nearest":
            return targets
        ranks = {
            target: {
                "nearest": self.state.measure_distance(monster, target),
                "weakest": target.pools["hp"],
                "strongest": -target.pools["hp"],
                "random": 0,
            }[targeting]
            for target in targets
        }
        best = [target for target in targets if ranks[target] == min(ranks.values())]
        return best[:1] if self.state.rules["target_ties"] == "first" and targeting != "random" else best

    def on_failed(self, failed):
        monster = failed.actor
        require_equal((failed.ability,), self.pending.get(monster), "R21", "what failed")
        require_true(not self.plan, "R21", f"{monster.name} could do what came up")
        self.pending[monster] = "walk"
        self.unmoved_walker = monster if monster.pools["ap"] and not monster.is_forbidden("move") else None
        if self.state.rules["failed_roll"] == "attack" and failed.ability != "attack":
            self.expect_action(monster, None)

    def on_move(self, move):
        self.unmoved_walker = None
        if move.actor in self.pending:
            expected, state = self.pending[move.actor], self.state
            require_true(
                expected != "done" or state.rules["move_after_acting"], "R7", "a monster walks before it acts"
            )
            self.lured |= any(
                patch.definition["lures"] and patch.can_affect(move.actor) for patch in state.patches.values()
            )
            require_true(expected != "unrolled" or self.lured, "R21", "the d20 comes first")

    def on_halt(self, halt):
        last_event = next(
            event for event in reversed(self.state.history) if event.event in ("move", "tread", "act", "turn")
        )
        require_true(
            last_event.event == "tread" or getattr(last_event, "reaction", False), "R7", "nothing stopped it"
        )
        if isinstance(self.pending.get(halt.actor), tuple):
            self.pending[halt.actor] = "done"

    def on_act(self, act):
        monster = act.actor
        if act.reaction or monster not in self.pending:
            return
        expected = self.pending[monster]
        if expected != "any":
            rule = "R21" if monster.mind == "wild" else "R22"
            require_equal(
                ("attack" if act.origin == "attack" else act.ability,), expected, rule, "the action"
            )
        if self.plan is not None:
            valid_moves = [(target.name, cell) for target, cell in self.plan]
            require_true(
                (act.target.name, monster.at) in valid_moves, "R21", f"it should act as one of {valid_moves}"
            )
        self.pending[monster], self.plan = "done", None

    def on_pay(self, pay):
        if getattr(pay, "for") == "shake_off" and pay.actor in self.pending:
            self.pending[pay.actor] = "done"

    def on_aura_end(self, event):
        aura = event.target.auras.get(event.aura)
        if aura and self.pending.get(event.target) == "unrolled":
            lost_turn = aura.definition.get("shake_off") or "turn" in aura.definition.get("forbids", [])
            self.pending[event.target] = "done" if lost_turn else "unrolled"

    def on_turn_end(self, event):
        monster = event.actor
        expected = self.pending.pop(monster, None)
        if (
            expected
            and monster.standing
            and not self.state.battle_outcome
            and not monster.is_forbidden("turn")
        ):
            require_true(expected != "unrolled", "R21", f"{monster.name} rolled no d20")
            require_true(
                not isinstance(expected, tuple), "R21", f"{monster.name} neither did what came up nor failed"
            )
            if expected == "walk" and monster is self.unmoved_walker:
                require_true(
                    not self.must_approach(monster), "R21", f"{monster.name} did not approach an enemy"
                )

    def must_approach(self, monster):
        """Return whether each enemy but the sealed-off ones is out of range and has an open route."""
        state, attack = self.state, monster.basic_attack
        can_walk = monster.get_stat("speed") and not monster.rides
        if not attack or attack["only"] or not can_walk or can_detour(state, monster):
            return False
        if any(map(can_be_untargetable, state.list_enemies(monster))):
            return False
        range_limits = get_range(attack, monster, "attack")

        def list_attackable_enemies(occupied_cells, max_steps):
            positions = state.grid.find_shortest_paths(
                monster.at, monster.size, occupied_cells, max_steps, False
            )
            footprints = [get_footprint(position, monster.size) for position in positions]
            return [
                enemy
                for enemy in state.list_enemies(monster)
                if any(
                    state.grid.is_in_range(cells, enemy.cells, *range_limits, attack["ignores_sight"])
                    for cells in footprints
                )
            ]

        if list_attackable_enemies(set(), 0):
            return False
        cell_count = len(state.grid.floor)
        open_enemies = list_attackable_enemies(state.get_occupied_cells(monster), cell_count)
        return bool(open_enemies) and open_enemies == list_attackable_enemies(set(), cell_count)
