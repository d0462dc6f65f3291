"""Checks that the actor has each action, uses it on a valid target and pays its cost (R8 to R17, R19)."""

import re

from tests.oracle.abilities import (
    POOL_BY_ASPECT,
    can_affect_others,
    can_pay,
    does_ignore_sight,
    evaluate_condition,
    get_range,
    infer_target_type,
    is_valid_target,
    require_allowed,
)
from tests.oracle.action_immunities import require_targetable
from tests.oracle.expressions import evaluate_constant
from tests.oracle.scenario_data import list_effects, list_variants
from tests.oracle.state import Activation
from tests.oracle.violations import RuleViolation, require_equal, require_true

RULE_BY_ORIGIN = {
    **{"attack": "R8", "unarmed": "R9", "technique": "R10", "mystery": "R11", "item": "R14", "trick": "R17"},
    **{"equip": "R15", "unequip": "R15", "give": "R16", "take": "R16", "action": "R21", "aura": "auras"},
}
SECTION_BY_ORIGIN = {"technique": "techniques", "mystery": "mysteries", "item": "items", "trick": "tricks"}
DEFAULT_UNARMED_ATTACK = {
    **dict.fromkeys(("aspect", "combat_action", "target", "range", "only", "area", "check", "when", "once")),
    **dict.fromkeys(("otherwise", "heal", "aura", "pay", "cooldown")),
    **{"cost": "0", "targets": 1, "chance": 100, "damage": "1", "element": "physical", "effects": []},
    "ignores_sight": False,
}


class ActionChecker:
    def __init__(self, state):
        self.state = state

    def on_start(self, _):
        self.used_once, self.techniques_used = set(), []
        self.last_mover = None  # the creature that has moved since the last action

    def on_move(self, move):
        self.last_mover = move.actor

    def on_act(self, act):
        state, rule = self.state, RULE_BY_ORIGIN[act.origin]
        state.activations, state.expected_ready_phases, self.rule = [], {}, rule
        active_auras = act.actor.auras.values() if act.origin == "aura" else ()
        reacting_auras = [
            aura for aura in active_auras if act.ability in aura.definition.get("reactions", ())
        ]
        state.reacting_aura = reacting_auras[0] if len(reacting_auras) == 1 else None
        if rule in ("R15", "R16"):
            self.check_item_action(act, rule)
        else:
            self.check_ability_use(act, rule)
        self.expect_costs(act, rule)
        self.last_mover = None

    def check_ability_use(self, act, rule):
        user, violations = act.actor, []
        require_true(user.standing or act.reaction, "ending", f"{user.name} is out")
        action_type = {"unarmed": "attack"}.get(act.origin, act.origin)
        require_true(not user.is_forbidden(action_type), "auras", f"an aura forbids {action_type}")
        require_true(act.aspect != "mana" or not user.is_forbidden("magic"), "auras", "an aura forbids magic")
        if act.origin in ("technique", "mystery"):
            require_true(user.pools["sp"] > 0, rule, "no technique and no Mystery at 0 SP")
        candidates = self.find_candidate_abilities(act)
        self.trigger = candidates[0]["when"] if candidates else None
        for ability in candidates:
            copy_mode = next(
                (effect["technique"] for effect in ability["effects"] if "technique" in effect), None
            )
            for effective_ability, range_limits in (
                self.find_copyable_variants(act, copy_mode) if copy_mode else [(ability, None)]
            ):
                try:
                    self.match_ability(
                        act,
                        ability,
                        effective_ability,
                        copy_mode,
                        range_limits or get_range(ability, user, act.origin),
                    )
                except RuleViolation as violation:
                    violations.append(violation)
        if not self.state.activations:
            raise (
                violations[0]
                if violations
                else RuleViolation(rule, f"{user.name} has no {act.copied or act.ability} to use")
            )
        if all(activation.starts_cooldown for activation in self.state.activations):
            self.state.expect_event("cooldown", "cooldown", actor=user.name)
        if act.copied or act.origin in ("technique", "action"):
            used = [activation.ability for activation in self.state.activations] + (
                [] if act.copied else candidates
            )
            used = [ability for ability in used if ability["copyable"]]
            self.techniques_used.append(
                (act.copied or act.ability, user, self.state.phase, used, tuple(act.range))
            )

    def find_candidate_abilities(self, act):
        user, name = act.actor, act.ability
        if act.origin in SECTION_BY_ORIGIN:
            owned = {
                "technique": user.techniques,
                "mystery": user.allowance,
                "item": +user.carried,
                "trick": user.stat_block.get("tricks", []),
            }
            return (
                list_variants(self.state.scenario_data[SECTION_BY_ORIGIN[act.origin]][name])
                if name in owned[act.origin]
                else []
            )
        if act.origin == "aura":  # A fallen creature may have lost the aura by the time it reacts.
            active_definitions = [aura.definition for aura in user.auras.values()]
            auras = active_definitions if user.standing else self.state.scenario_data["auras"].values()
            return [
                variant for aura in auras for variant in list_variants(aura.get("reactions", {}).get(name))
            ]
        if act.origin == "action":  # Its own reactions remain available while it is transformed.
            stat_blocks = [user.active_stat_block, *([user.stat_block] if act.reaction and user.form else [])]
            return [
                variant
                for stat_block in stat_blocks
                for variant in list_variants(stat_block.get("actions", {}).get(name))
            ]
        unarmed_attack = user.is_hero and (user.stat_block["unarmed"] or DEFAULT_UNARMED_ATTACK)
        return list_variants(user.basic_attack if act.origin == "attack" else unarmed_attack)

    def match_ability(self, act, ability, effective_ability, copy_mode, range_limits):
        """Check `act` against one candidate `ability`, and record the activation if it matches.

        `effective_ability` is the copied technique if `copy_mode` is set, and otherwise `ability` itself.
        """
        rule = self.rule
        require_equal(act.reaction, self.trigger is not None, "reactions", "whether it is a reaction")
        require_equal(act.copied is not None, copy_mode is not None, rule, "whether it copies")
        require_equal(
            act.option, effective_ability.get("option") or ability.get("option"), rule, "the option"
        )
        require_true(not copy_mode or effective_ability["copyable"], rule, f"{act.copied} cannot be copied")
        self.check_cost(act, ability, effective_ability if copy_mode == "known" else ability, rule)
        require_allowed(act.actor, effective_ability, is_technique=bool(copy_mode))
        ignores_sight = does_ignore_sight(effective_ability, act.actor) or (
            copy_mode == "known" and ability["ignores_sight"]
        )
        self.check_target(act, effective_ability, range_limits, ignores_sight, rule)
        starts_cooldown = self.check_cooldown(act.actor, act.ability, ability)
        starts_cooldown |= copy_mode == "known" and self.check_cooldown(
            act.actor, act.copied, effective_ability
        )
        if ability["once"]:
            ability_id = ability.get("whole", id(ability)), ability.get("option")
            use_key = (act.actor, act.ability, ability_id, self.state.phase * (ability["once"] == "phase"))
            require_true(use_key not in self.used_once, rule, f"{act.ability} works once a {ability['once']}")
            self.used_once.add(use_key)
        activation = Activation(
            act.actor,
            act.target,
            effective_ability,
            list_effects(effective_ability),
            act.origin,
            len(self.state.history),
        )
        activation.copied = copy_mode in ("phase", "suffered")
        activation.technique, activation.max_range = (
            bool(copy_mode) or act.origin in ("technique", "action"),
            act.range[1],
        )
        activation.starts_cooldown, activation.ignores_sight = starts_cooldown, ignores_sight
        activation.spares_target = (
            infer_target_type(effective_ability) == "enemy" and act.target.side == act.actor.side
        )
        self.state.activations.append(activation)
        if not act.reaction and any("again" in effect for effect in activation.effects):
            self.state.may_roll_again = act.actor

    def check_cooldown(self, user, name, ability):
        """Check that `ability` is ready, and return whether it has a cooldown."""
        state = self.state
        if ability["cooldown"]:
            name = ability["option"] if ability.get("waits_alone") else name
            require_true(user.cooldowns.get(name, 0) <= state.phase, "cooldown", f"{name} is not ready")
            state.expected_ready_phases.setdefault(name, set()).add(state.phase + ability["cooldown"] + 1)
        return bool(ability["cooldown"])

    def find_copyable_variants(self, act, copy_mode):
        """Return (variant, range) for each variant of the technique `act.copied` that the actor may copy."""
        user = act.actor
        if copy_mode == "known":
            technique = act.copied in user.techniques and self.state.scenario_data["techniques"][act.copied]
            return [(variant, None) for variant in list_variants(technique)]
        return [
            (variant, range_limits)
            for name, other, phase, variants, original_range in self.techniques_used
            if name == act.copied and other is not user
            if (phase == self.state.phase if copy_mode == "phase" else other.side != user.side)
            for variant in variants
            for range_limits in (
                original_range,
                get_range(variant, user, "technique"),
            )  # a strike uses its own range
        ]

    def check_cost(self, act, ability, cost_source, rule):
        if act.origin == "unarmed":
            prices = {"ap": (self.state.rules["unarmed_ap"], False), "ca": (0, True)}
            allowed = [
                price for payment_mode, price in prices.items() if ability["pay"] in (payment_mode, None)
            ]
            return require_true(
                (act.cost, act.combat_action) in allowed, rule, f"a punch costs one of {allowed}"
            )
        require_equal(act.aspect, cost_source["aspect"], rule, "the Aspect")
        must_pay = act.actor.mind == "hero" or act.aspect in POOL_BY_ASPECT
        require_equal(
            act.cost, evaluate_constant(cost_source["cost"], act.actor) * must_pay, rule, "the cost"
        )
        default_needs_ca = act.origin in ("attack", "technique")
        needs_ca = default_needs_ca if ability["combat_action"] is None else ability["combat_action"]
        needs_ca = (needs_ca or act.actor.mind != "hero") and not act.reaction
        require_equal(act.combat_action, needs_ca, rule, "whether it takes the CA")
        return None

    def check_target(self, act, ability, range_limits, ignores_sight, rule):
        state, user, target = self.state, act.actor, act.target
        fallen_user = target is user and not user.standing
        ignores_target = self.trigger not in (None, "death", "damage") and can_affect_others(ability)
        is_valid = is_valid_target(ability, user, target) or fallen_user or ignores_target
        require_true(is_valid, rule, f"{target.name} is no target for it")
        if not ignores_target:
            require_targetable(state, user, target, ability, rule)
        # `only` is evaluated before the move, so distances after a move cannot be checked.
        has_moved = self.last_mover is user and re.search("distance|_within|count", ability["only"] or "")
        if not (has_moved or (ignores_target and (ability["area"] or ability["targets"] > 1))):
            require_true(
                evaluate_condition(state, ability["only"], user, target) is not False,
                rule,
                f"{target.name} fails `only`",
            )
        if ability["target"] == "giver":
            is_aura_source = not state.reacting_aura or any(
                split[target] for split in state.reacting_aura.splits
            )
            require_true(is_aura_source, rule, f"{target.name} did not give the aura")
        elif target is not user and self.trigger not in ("attack", "out", "leave"):
            require_equal(tuple(act.range), range_limits, "range", "the range")
            require_true(
                state.grid.is_in_range(user.cells, target.cells, *range_limits, ignores_sight),
                "range",
                "out of range or sight",
            )

    def check_item_action(self, act, rule):
        state, user, item = self.state, act.actor, act.item
        require_true(user.mind == "hero", rule, "only heroes handle items")
        price = state.rules["equip_ap" if rule == "R15" else "give_ap"]
        require_equal((act.cost, act.aspect, act.combat_action), (price, None, False), rule, "the price")
        if rule == "R15":
            worn_delta = 1 if act.origin == "equip" else -1
            require_true(
                (user.carried if worn_delta > 0 else user.worn)[item],
                rule,
                f"{user.name} has no {item} for it",
            )
            require_true(worn_delta < 0 or has_free_slot(user, item), rule, f"the slot for {item} is full")
            self.expect_item_change(rule, user, item, -worn_delta, worn_delta)
            self.expect_payment(rule, user, "sp", state.rules["equip_sp"])
            return
        ally = act.target
        sender, recipient = (user, ally) if act.origin == "give" else (ally, user)
        require_true(
            ally.is_hero and ally.standing and ally.side == user.side and ally is not user, rule, "no ally"
        )
        require_true(sender.carried[item], rule, f"{sender.name} carries no {item}")
        require_true(
            state.grid.is_in_range(user.cells, ally.cells, 0, user.stat_block["give_range"]),
            rule,
            "not adjacent",
        )
        self.expect_item_change(rule, sender, item, -1)
        self.expect_item_change(rule, recipient, item, 1)

    def expect_costs(self, act, rule):
        user = act.actor
        require_true(can_pay(user, act.aspect, act.cost), rule, f"{user.name} cannot pay {act.cost}")
        self.expect_payment(rule, user, "ca", int(act.combat_action))
        if act.aspect in POOL_BY_ASPECT:
            self.expect_payment(rule, user, POOL_BY_ASPECT[act.aspect], act.cost)
        elif user.mind == "hero":
            reserve_cost = min(act.cost, user.pools["reserve"]) if act.aspect == "time" else 0
            self.rule = "R19" if act.aspect == "time" else rule
            self.expect_payment(self.rule, user, "reserve", reserve_cost)
            self.expect_payment(self.rule, user, "ap", act.cost - reserve_cost)
        if act.origin == "mystery":
            require_true(user.uses[act.ability], rule, f"{act.ability} has no use left")
            user.uses[act.ability] -= 1
            user.use_counts[act.ability] += 1
            self.state.expect_event(
                rule, "pay", actor=user.name, resource="use", amount=1, left=user.uses[act.ability]
            )
        if act.origin == "item":
            self.expect_item_change(rule, user, act.ability, -1)

    def expect_payment(self, rule, user, pool, amount):
        require_true(amount <= user.pools[pool], rule, f"{user.name} has too little {pool}")
        if amount:
            self.state.expect_event(
                rule, "pay", actor=user.name, resource=pool, amount=amount, **{"for": "action"}
            )

    def expect_item_change(self, rule, hero, item, carried_delta, worn_delta=0):
        counts = {"carried": hero.carried[item] + carried_delta, "worn": hero.worn[item] + worn_delta}
        self.state.expect_event(rule, "item", actor=hero.name, item=item, **counts)

    def on_pay(self, pay):
        if getattr(pay, "for") == "action":
            rule = "R19" if pay.resource == "reserve" else getattr(self, "rule", "log")
            require_true(pay.is_expected, rule, f"nothing costs {pay.actor.name} {pay.amount} {pay.resource}")
        if pay.resource != "use":
            pools = pay.actor.pools
            pools[pay.resource] -= pay.amount
            require_true(
                pay.left == pools[pay.resource] >= 0, "ledger", f"{pools[pay.resource]} should be left"
            )


def has_free_slot(hero, item):
    slot = hero.get_equipment(item)["slot"]
    occupants = [
        name
        for name in hero.worn.elements()
        if (hero.get_equipment(name)["slot"] == slot if slot else name == item)
    ]
    return len(occupants) < (2 if slot == "accessory" else 1)
