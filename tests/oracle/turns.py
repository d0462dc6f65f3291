"""Checks the turn order (R1 to R6) and the banking of AP at the end of a turn (R18, R20)."""

from itertools import groupby

from tests.oracle.violations import require_equal, require_true


def is_party_member(creature):
    return creature.side == "party" and not creature.summoner


def get_root_summoner(creature):
    return get_root_summoner(creature.summoner) if creature.summoner else creature


class TurnChecker:
    def __init__(self, state):
        self.state = state

    def on_start(self, _):
        self.turn_queue = []  # the remaining turns of this Phase, each a list of the creatures sharing it
        self.current, self.played, self.pending_summons, self.group_rolls = [], set(), set(), {}
        self.banked, self.skipping, self.is_turn_starting = set(), set(), False

    def on_initiative(self, event):
        state, creature = self.state, event.actor
        require_true(
            state.phase == 0 and creature.initiative is None, "R1", "initiative is rolled once, first"
        )
        grouped = creature.side == "foes" and state.rules["monster_initiative"] == "group"
        roller = (creature.side, creature.entry if grouped else creature.name)
        expected = self.group_rolls.get(roller, creature.stat_block["initiative"])
        require_equal(len(state.rolls), int(expected is None), "R1", "the number of dice")
        if expected is None:
            expected = self.group_rolls[roller] = state.require_single_roll(creature, "initiative", 6, "R1")
        require_equal(event.value, expected, "R1", f"{creature.name}'s initiative")
        creature.initiative = expected

    def on_phase(self, event):
        state = self.state
        require_true(not state.battle_outcome, "ending", "the battle is over")
        self.close_phase()
        require_equal(event.phase, state.phase + 1, "R2", "the Phase")
        require_true(not state.check_timeout(), "ending", "a Phase after the timeout")
        state.phase = event.phase
        self.turn_queue, self.current, self.played = self.compute_turn_order(), [], set()
        self.pending_summons = {creature for creature in state.standing if creature.summoner}

    def on_surprised(self, event):
        creature = event.actor
        require_true(
            creature.surprised_in == self.state.phase, "surprise", f"{creature.name} is not surprised"
        )
        self.advance_to(creature)
        self.played.add(creature)

    def compute_turn_order(self):
        creatures = [creature for creature in self.state.creatures.values() if not creature.summoner]
        require_true(
            all(creature.initiative is not None for creature in creatures), "R1", "someone has no initiative"
        )
        first_on_tie = "foes" if self.state.rules["monster_ties"] == "before" else "party"
        creatures.sort(key=lambda creature: (-creature.initiative, creature.side != first_on_tie))
        return [
            list(turn)
            for _, turn in groupby(
                creatures, lambda creature: (creature.initiative, is_party_member(creature) or creature.name)
            )
        ]

    def close_phase(self):
        require_true(not self.state.acting, "R2", "a turn has not ended")
        self.require_turn_complete()
        for creature in [
            *(creature for turn in self.turn_queue for creature in turn),
            *self.pending_summons - self.played,
        ]:
            require_true(not creature.standing, "R2", f"{creature.name} had no turn")

    def require_turn_complete(self):
        for creature in self.current:
            require_true(
                creature in self.played or not creature.standing, "R3", f"{creature.name} had no turn"
            )

    def on_turn(self, turn):
        state, creature = self.state, turn.actor
        require_true(not state.battle_outcome, "ending", "the battle is over")
        require_true(creature.standing, "ending", f"{creature.name} is out")
        require_true(creature not in self.played, "R2", f"{creature.name} has had a turn")
        for member in (creature, creature.whole or creature):
            require_true(member.surprised_in != state.phase, "surprise", f"{member.name} is surprised")
        self.advance_to(get_root_summoner(creature))
        if creature.summoner:
            self.require_turn_complete()
        if state.acting:
            is_shared_turn = self.is_turn_starting and all(map(is_party_member, [creature, *state.acting]))
            require_true(
                is_shared_turn,
                "R4" if creature.side != state.acting[0].side else "R5",
                "a turn has not ended",
            )
        require_equal(turn.mind, creature.mind, "R22", f"{creature.name}'s mind")
        self.skipping.discard(creature)
        if creature.is_forbidden("turn"):
            self.skipping.add(creature)
            require_equal(turn.ap, 0, "auras", "the AP of a turn that is skipped")
        elif turn.mind == "hero":
            require_equal(turn.ap, max(0, creature.get_stat("speed") + creature.next_ap), "R6", "the AP")
        else:
            require_equal(turn.ap, creature.get_stat("speed"), "R21", "the cells it may walk")
        creature.pools |= {"ap": turn.ap, "ca": 1}
        creature.next_ap, creature.turn_mind, self.is_turn_starting = 0, turn.mind, True
        self.played.add(creature)
        self.banked.discard(creature)
        state.acting.append(creature)

    def advance_to(self, creature):
        while creature not in self.current:
            require_true(self.turn_queue and not self.state.acting, "R2", f"it is not {creature.name}'s turn")
            self.require_turn_complete()
            self.current = self.turn_queue.pop(0)
            skipped = [other for other in self.current if other.standing and creature not in self.current]
            for other in skipped:
                tie = "R5" if other.side == creature.side else "R4"
                rule = tie if other.initiative == creature.initiative else "R2"
                require_true(False, rule, f"{other.name} acts before {creature.name}")
            # A creature that is out when its turn starts loses it, even if revived during that turn.
            self.played |= {other for other in self.current if not other.standing}

    def on_move(self, event):
        creature = event.actor
        require_true(creature in self.state.acting, "R2", f"it is not {creature.name}'s turn")
        require_true(
            creature.standing and not self.state.battle_outcome, "ending", f"{creature.name} can act no more"
        )
        require_true(creature not in self.banked, "R18", "banking ends the turn")
        require_true(creature not in self.skipping, "auras", f"{creature.name} must skip this turn")
        if creature.mind == "hero":
            for other in self.current:
                joined = other in self.played or other.mind != "hero" or not other.standing
                require_true(joined, "R3", f"{other.name} shares this turn")
        self.is_turn_starting = False

    on_intelligence = on_move

    def on_act(self, act):
        if not act.reaction:
            self.on_move(act)

    def on_bank(self, bank):
        hero, pools = bank.actor, bank.actor.pools
        require_true(
            hero in self.state.acting and hero not in self.banked, "R18", "a hero banks as the turn ends"
        )
        require_true(hero.banks, "R18", f"{hero.name} knows no Time technique")
        expected_banked = min(pools["ap"], self.state.rules["reserve_cap"] - pools["reserve"])
        require_equal(bank.banked + bank.lost, pools["ap"], "R18", "the AP left")
        require_equal(bank.banked, expected_banked, "R20", "what fits in the reserve")
        require_equal(bank.reserve, pools["reserve"] + expected_banked, "R19", "the reserve")
        pools |= {"reserve": bank.reserve, "ap": 0}
        self.banked.add(hero)

    def on_turn_end(self, event):
        creature = event.actor
        require_true(creature in self.state.acting, "R2", f"it is not {creature.name}'s turn")
        if creature.banks and creature.standing and creature.mind == "hero":
            require_equal(creature.pools["ap"], 0, "R18", f"what {creature.name} left unbanked")
        creature.pools |= {"ap": 0, "ca": 0}
        creature.turn_mind = None
        self.state.acting.remove(creature)
        self.is_turn_starting = False

    def on_end(self, _):
        require_true(not self.state.acting, "R18", "a turn has not ended")
        if not self.state.battle_outcome:
            self.close_phase()
