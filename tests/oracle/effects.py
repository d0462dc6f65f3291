"""Checks d6 checks, misses, and the effects that move or add creatures and items."""

from tests.oracle.battles import check_creature_state
from tests.oracle.creature import Creature
from tests.oracle.event_attribution import find_causes, has_active_effect, require_cause
from tests.oracle.expressions import evaluate_constant
from tests.oracle.grid import CELL_TIE_WEIGHTS
from tests.oracle.rolled_hp import compute_rolled_hp
from tests.oracle.violations import require_equal, require_true


class EffectChecker:
    def __init__(self, state):
        self.state = state
        self.swap_partner = None
        self.identified = {species for hero in state.party.values() for species in hero.summons}

    def on_check(self, check):
        state, roller = self.state, check.actor
        face = state.require_single_roll(roller, "check", 6, "R17")
        activations = state.in_progress
        checks = [
            part["check"]
            for activation in activations
            for part in (activation.ability, *activation.effects)
            if part and part["check"]
        ]
        if not any("strike" in effect for activation in activations for effect in activation.effects):
            expected = [
                (face + roller.get_stat(definition["stat"]), definition["difficulty"])
                for definition in checks
            ]
            require_true(
                (check.total, check.difficulty) in expected,
                "R17",
                f"total and difficulty are one of {expected}",
            )
        require_equal(check.passed, check.total >= check.difficulty, "R17", "whether it passed")
        ability_check = state.activations and state.activations[0].ability["check"]
        if ability_check and len(checks) == 1 and ability_check["by"] == "user" and not check.passed:
            state.activations[0].effects = []

    def on_miss(self, miss):
        state = self.state
        parts = [
            part
            for activation in state.in_progress
            for part in (activation.ability, *activation.effects)
            if part
        ]
        hit_chances = [100 - aura.definition.get("miss", 0) for aura in miss.actor.auras.values()]
        hit_chances += [part["chance"] for part in parts]
        if not any("strike" in part for part in parts):
            face = state.rolls[-1].face if state.rolls and state.rolls[-1].purpose == "chance" else 1
            require_true(face > min(hit_chances, default=100), "dice", "nothing made it miss")

    def on_place(self, event):
        state, moved_creature = self.state, event.target
        require_true(moved_creature.standing, "ending", f"{moved_creature.name} is out")
        event.origin_cell, event.entered_cells = moved_creature.at, [tuple(event.to)]
        if not find_causes(state, event, "teleport"):
            require_cause(state, event, "push")
            require_true(
                not moved_creature.is_immune("push"), "effects", f"{moved_creature.name} cannot be pushed"
            )
            self.check_push(event)
        swapped = find_causes(state, event, "teleport", teleport="swap") and self.swap_partner is None
        partner = next(
            (
                creature
                for creature in state.standing
                if creature is not moved_creature and self.is_on_preferred_corner(event, creature)
            ),
            None,
        )
        self.swap_partner = partner if swapped else None
        if self.swap_partner:
            state.expect_event(
                "cells",
                "place",
                target=partner.name,
                to=[moved_creature.at[axis] + partner.at[axis] - event.to[axis] for axis in (0, 1)],
            )
        state.place_creature(moved_creature, event.to, self.swap_partner)

    def is_on_preferred_corner(self, event, other):
        """Return whether the moved creature lands on the corner of `other` that `cell_ties` prefers."""
        tie_weights = CELL_TIE_WEIGHTS[self.state.rules["cell_ties"]]
        for axis, tie_weight in enumerate(tie_weights):
            size_difference = other.size[axis] - event.target.size[axis]
            if (
                event.to[axis] - other.at[axis]
                not in {1: [0], -1: [size_difference], 0: [0, size_difference]}[tie_weight]
            ):
                return False
        return True

    def check_push(self, event):
        user, moved_creature = event.actor, event.target
        column_distance, row_distance = (
            abs(2 * (moved_creature.at[axis] - user.at[axis]) + moved_creature.size[axis] - user.size[axis])
            for axis in (0, 1)
        )
        along_row = column_distance > row_distance or (
            column_distance == row_distance and self.state.rules["push_ties"] == "row"
        )
        require_equal(event.to[along_row], moved_creature.at[along_row], "effects", "the line of a push")
        offsets = [end - start for start, end in zip(moved_creature.at, event.to, strict=True)]
        step_count = max(map(abs, offsets))
        event.entered_cells = [
            tuple(
                start + offset * step // step_count
                for start, offset in zip(moved_creature.at, offsets, strict=True)
            )
            for step in range(1, step_count + 1)
        ]

    def on_summon(self, summon):
        state, summoner, species = self.state, summon.actor, summon.creature["species"]
        is_innate_part = species in state.pending_parts.get(summoner, ())
        candidates = [] if is_innate_part else find_causes(state, summon, "summon", summon=species)
        if is_innate_part:
            state.pending_parts[summoner].remove(species)
        elif not candidates:
            candidates = require_cause(state, summon, "summon", summon="learnt")
            require_true(
                species in summoner.summons, "R9", f"{summoner.name} has not learnt to summon {species}"
            )
        require_true(summon.target not in state.creatures, "log", f"there already is a {summon.target}")
        stat_blocks = [
            encounter["foes"].get(species) for encounter in state.scenario_data["encounters"].values()
        ]
        stat_blocks = [*filter(None, [*stat_blocks, state.scenario_data["monsters"].get(species)])]
        stat_block = next(
            (candidate for candidate in stat_blocks if candidate["hp"] == summon.creature["max_hp"]),
            stat_blocks[-1],
        )
        creature = Creature(state.scenario_data, summon.target, summoner.side, stat_block, summoner=summoner)
        if creature.rolls_hp:
            creature.base_hp = compute_rolled_hp(state, creature, summoner)
            creature.refill_pools("hp")
        creature.entry = species
        link = (summon.creature["joined"], summon.creature["part_of"] is not None)
        allowed_links = [(effect["joins"], effect["part"]) for _, effect in candidates] or [(False, True)]
        require_true(
            link in allowed_links,
            "effects",
            f"whether it joins, and whether it is a part, are one of {allowed_links}",
        )
        creature.joined, creature.whole = link[0], (summoner.whole or summoner) if link[1] else None
        anchor = creature.whole or summoner
        require_true(not creature.whole or anchor.standing, "parts", f"{anchor.name} is out")
        if creature.whole and not stat_block["detached"]:
            creature.rides, creature.at, creature.size = True, anchor.at, anchor.size
        else:
            state.place_creature(creature, summon.at)
        if candidates:
            # A copied ability keeps the range computed from its original user's level.
            users = state.creatures.values() if candidates[0][0].copied else [summoner]
            within = max(
                evaluate_constant(effect["within"], user) for _, effect in candidates for user in users
            )
            require_true(
                state.measure_distance(anchor, creature) <= within, "range", "a summon appears too far away"
            )
        state.creatures[creature.name] = creature
        check_creature_state(creature, summon.creature, "effects")

    def on_no_room(self, event):
        if missing_parts := self.state.pending_parts.get(event.actor):
            del missing_parts[0]
            return
        event.target = self.state.activations[0].target if self.state.activations else event.actor
        needs_cell = any(find_causes(self.state, event, key) for key in ("summon", "teleport", "revive"))
        needs_cell = needs_cell or has_active_effect(self.state, "terrain", beside=True)
        require_true(needs_cell, "effects", "nothing sought a cell")

    def on_revive(self, revive):
        fallen = revive.target
        require_true(not fallen.standing and not fallen.absent, "effects", f"{fallen.name} has not fallen")
        require_cause(self.state, revive, "revive")
        fallen.auras = fallen.build_innate_auras()
        fallen.changes.clear()
        require_true(
            1 <= revive.hp <= fallen.get_stat("hp"), "ledger", f"{fallen.name}'s hp is out of bounds"
        )
        nearest_cells = self.state.list_nearest_free_cells(fallen)
        require_true(
            tuple(revive.at) in nearest_cells, "cells", f"the nearest free cells are {nearest_cells}"
        )
        self.state.place_creature(fallen, revive.at)
        fallen.standing, fallen.pools["hp"] = True, revive.hp

    def on_leave(self, leave):
        require_true(
            leave.actor.summoner and leave.actor.standing, "effects", "only a standing summon leaves"
        )
        leave.actor.standing = False

    def on_item(self, event):
        hero, item = event.actor, event.item
        if self.state.grid and not event.is_expected:
            gained = has_active_effect(self.state, "gain", gain=item)
            has_increased = event.carried > hero.carried[item] and event.worn == hero.worn[item]
            require_true(gained and has_increased, "items", f"nothing changes {hero.name}'s {item}")
        hero.carried[item], hero.worn[item] = event.carried, event.worn

    def on_act(self, act):
        foe = act.target
        if act.origin == "unarmed" and act.actor.side == "party" != foe.side and not foe.is_hero:
            always_hits = not (
                self.state.activations[0].ability["check"]
                or self.state.activations[0].ability["chance"] < 100
            )
            if always_hits and foe.entry not in self.identified:
                self.state.expect_event(
                    "R9", "identify", actor=act.actor.name, target=foe.name, species=foe.entry
                )

    def on_identify(self, event):
        hero, stat_block = event.actor, event.target.stat_block
        require_true(
            any(
                (activation.origin, activation.user) == ("unarmed", hero)
                for activation in self.state.activations
            ),
            "R9",
            "only a punch identifies",
        )
        mysteries = [self.state.scenario_data["mysteries"][name] for name in hero.allowance]
        can_learn = any(
            effect.get("summon") == "learnt" for mystery in mysteries for effect in mystery["effects"]
        )
        can_learn = (
            can_learn
            and stat_block.get("summonable", False)
            and hero.stat_block["level"] >= stat_block["summon_level"]
        )
        require_equal(
            event.learnt, can_learn and event.species not in hero.summons, "R9", "whether it is learnt"
        )
        if hero.side == "party":
            require_true(event.learnt or event.species not in self.identified, "R9", "it is known already")
            self.identified.add(event.species)
        if event.learnt:
            hero.summons.add(event.species)
