"""Checks the events between battles: the order of days, rest and growth (R10, R12, R13)."""

from tests.oracle.milestones import check_milestone, find_unlockable_mystery
from tests.oracle.violations import require_equal, require_true


class CampaignChecker:
    def __init__(self, state):
        self.state = state
        self.plan = state.scenario_data["campaign"]
        self.days = self.plan["days"] * self.plan["repeat"] if self.plan else []
        self.remaining_steps = [] if self.plan else ["battle"]  # of the current day
        self.win_count, self.ended, self.current_event = 0, False, None
        self.advancing_heroes = []  # heroes whose event for the current Milestone is still to come

    def is_milestone(self, step):
        return (
            step in self.state.scenario_data["milestones"]
            and step not in self.state.scenario_data["encounters"]
        )

    def require_none_missed(self, steps):
        missed = self.advancing_heroes or any(map(self.is_milestone, steps))
        require_true(not missed, "milestone", "a Milestone was passed over")

    def on_milestone(self, event):
        if not self.advancing_heroes:
            steps = (
                step
                for step in self.remaining_steps
                if step in self.get_remaining_encounters() or self.is_milestone(step)
            )
            require_equal(event.milestone, next(steps, None), "milestone", "the next step")
            self.remaining_steps = self.remaining_steps[self.remaining_steps.index(event.milestone) + 1 :]
            self.advancing_heroes = list(self.state.party.values())
        require_equal(event.actor.name, self.advancing_heroes.pop(0).name, "milestone", "the next to advance")
        for requested in check_milestone(self.state, event):
            self.unlock_mystery(event.actor, requested)

    def get_remaining_encounters(self):
        return [step for step in self.remaining_steps if step in self.state.scenario_data["encounters"]]

    def on_day(self, event):
        state = self.state
        require_true(
            not self.get_remaining_encounters() and not state.grid, "campaign", "the day is not over"
        )
        require_true(not self.ended and state.day < len(self.days), "campaign", "the campaign is over")
        require_equal(event.day, state.day + 1, "campaign", "the day")
        self.require_none_missed(self.remaining_steps)
        self.remaining_steps = list(self.days[state.day])
        state.day += 1
        for hero in state.party.values():
            hero.refill_pools("hp", "sp")
            hero.uses = dict(hero.allowance)
            if state.rules["reserve_lasts"] == "day" and state.day > 1:
                hero.pools["reserve"] = 0

    def on_start(self, start):
        require_equal(start.day, self.state.day or 1, "campaign", "the day")
        require_equal(
            [start.encounter], self.get_remaining_encounters()[:1], "campaign", "the next encounter"
        )
        self.require_none_missed(self.remaining_steps[: self.remaining_steps.index(start.encounter)])
        self.remaining_steps = self.remaining_steps[self.remaining_steps.index(start.encounter) + 1 :]

    def on_happening(self, event):
        upcoming = (
            self.remaining_steps[: self.remaining_steps.index(self.get_remaining_encounters()[0])]
            if self.get_remaining_encounters()
            else self.remaining_steps
        )
        require_true(
            event.name in upcoming and not self.state.grid, "campaign", f"it is not time for {event.name}"
        )
        self.current_event = self.state.scenario_data["events"][event.name]

    def on_change(self, change):
        if not self.state.grid:
            require_true(self.current_event, "campaign", "nothing happened")
            cause = self.current_event["rest" if change.by > 0 else "wound"]
            require_true(
                cause and change.resource in ("hp", "sp"), "campaign", "the event does no such thing"
            )
            require_true(
                change.resource != "hp" or change.now > 0, "campaign", "a wound never takes the last HP"
            )

    def on_item(self, event):
        if not self.state.grid and not event.is_expected:
            require_true(
                self.current_event and event.item in self.current_event["loot"], "items", "no such loot"
            )

    def on_end(self, end):
        state = self.state
        foes = [creature for creature in state.creatures.values() if creature.side == "foes"]
        state.grid, state.creatures, self.current_event = None, dict(state.party), None
        if end.outcome != "win":
            self.ended = not self.plan or self.plan["on_defeat"] == "end"
            self.remaining_steps = [
                step for step in self.remaining_steps if self.is_milestone(step) and not self.ended
            ]
        for hero in state.party.values():
            hero.reset_battle_state()
            hero.pools["hp"] = max(1, min(hero.pools["hp"], hero.get_stat("hp")))
            hero.pools["sp"] = min(hero.pools["sp"], hero.get_stat("sp"))
            if state.rules["reserve_lasts"] == "battle":
                hero.pools["reserve"] = 0
        if self.plan and end.outcome == "win":
            self.win_count += 1
            points = sum(get_defeat_points(foe.stat_block) for foe in foes if not foe.summoner)
            for hero in state.party.values():
                if state.rules["unlock_every"] and self.win_count % state.rules["unlock_every"] == 0:
                    self.unlock_mystery(hero, "next")
                for _ in range(state.rules["uses_per_win"]):
                    self.grow_allowance(hero)
                self.add_learning_points(hero, points)

    def unlock_mystery(self, hero, requested):
        if mystery := find_unlockable_mystery(hero, requested):
            hero.allowance[mystery] = hero.uses[mystery] = 0
            self.add_use(hero, mystery)
            self.state.expect_event("R12", "unlock", actor=hero.name, mystery=mystery)

    def grow_allowance(self, hero):
        growth = hero.stat_block["growth"]
        ordered_mysteries = dict.fromkeys(
            [*hero.stat_block["mysteries"], *hero.stat_block["unlocks"], *hero.allowance]
        )
        cap = self.state.rules["mystery_cap"]
        below_cap = [name for name in ordered_mysteries if hero.allowance.get(name, cap) < cap]
        if not below_cap:
            self.state.expect_event("R13", "grow", actor=hero.name, mystery=None)
            return
        if isinstance(growth, list):
            preferred = [name for name in growth if name in below_cap]
            mystery = preferred[0] if preferred else min(below_cap, key=hero.allowance.get)
        else:
            ranks = {
                "spread": hero.allowance.get,
                "focus": below_cap.index,
                "most_used": lambda name: -hero.use_counts[name],
            }
            mystery = min(below_cap, key=ranks[growth])
        self.add_use(hero, mystery)
        self.state.expect_event(
            "R13", "grow", actor=hero.name, mystery=mystery, allowance=hero.allowance[mystery]
        )

    def add_use(self, hero, mystery):
        hero.allowance[mystery] += 1
        hero.uses[mystery] += self.state.rules["new_use"] == "today"

    def add_learning_points(self, hero, points):
        for name in sorted(hero.equipment_techniques - hero.learnt):
            hero.points[name] += points
            threshold = self.state.scenario_data["techniques"][name]["learn"]
            if threshold and hero.points[name] >= threshold:
                hero.learnt.add(name)
                self.state.expect_event("R10", "learn", actor=hero.name, technique=name)

    def on_unlock(self, event):
        require_true(event.is_expected, "R12", f"{event.actor.name} has not earned {event.mystery}")

    def on_grow(self, event):
        require_true(event.is_expected, "R13", f"no use is due to {event.actor.name}'s {event.mystery}")

    def on_learn(self, event):
        require_true(event.is_expected, "R10", f"{event.actor.name} has not earned {event.technique}")

    def on_end_of_log(self, _):
        finished = not self.get_remaining_encounters() and self.state.day == len(self.days)
        require_true(self.ended or finished, "campaign", "the log stops early")
        self.require_none_missed(self.remaining_steps)


def get_defeat_points(stat_block):
    return stat_block["level"] if stat_block["points"] is None else stat_block["points"]
