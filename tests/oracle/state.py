"""The oracle's model of the game state at one position in a log."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, takewhile

from tests.oracle.creature import Creature
from tests.oracle.milestones import initialize_hero
from tests.oracle.violations import RuleViolation, require_true

STEP_START_EVENTS = {
    "phase",
    "turn",
    "intelligence",
    "move",
    "act",
    "turn_end",
    "end",
    "start",
    "day",
    "halt",
}


@dataclass
class Activation:
    """An action or aura tick in progress, whose effects may be the cause of the next events."""

    user: Creature
    target: Creature
    ability: dict | None
    effects: list
    origin: str
    start_index: int  # the index of its event in the log
    times: int = 1
    strike_source: tuple | None = None  # for a strike, the (activation, effect) that triggered it
    copied: bool = False
    technique: bool = False  # also true for a monster's action, or a copy of either
    max_range: int = 0
    starts_cooldown: bool = False
    ignores_sight: bool = False
    spares_target: bool = False  # true for a reaction that an ally triggered
    applied: list = field(default_factory=list)  # (effect key, fields, target) of each effect so far

    @property
    def is_basic_attack(self):
        return self.origin in ("attack", "strike")


@dataclass
class OracleState:
    """The state shared by all checkers."""

    scenario_data: dict
    log: list
    history: list = field(default_factory=list)  # processed events, with names resolved to creatures
    damage_check_counts: Counter = field(default_factory=Counter)  # damage events by check precision
    party: dict = field(default_factory=dict)
    creatures: dict = field(default_factory=dict)
    grid: object = None  # None between battles
    phase: int = 0
    day: int = 0
    acting: list = field(default_factory=list)  # the creatures whose turn it is
    activations: list = field(
        default_factory=list
    )  # the current action: one entry for each variant that the log could mean
    ticks: list = field(default_factory=list)
    rolls: list = field(default_factory=list)  # the dice since the last event of another kind
    expected_events: list = field(default_factory=list)
    outcomes: set = field(default_factory=set)  # (user, outcome) of each `one_of` in this step
    may_roll_again: object = None  # the creature whose action in this turn has an `again` effect
    expected_ready_phases: dict = field(default_factory=dict)  # by name of an ability just used
    face: int = 0  # the d20 roll of the acting wild monster
    reacting_aura: object = None  # the aura whose reaction is in progress
    patches: dict = field(default_factory=dict)  # terrain patches by ID

    def __post_init__(self):
        self.rules = self.scenario_data["rules"]
        for entry, stat_block in self.scenario_data["party"].items():
            for name in list_copy_names(entry, stat_block):
                self.party[name] = self.create_creature(name, "party", stat_block)
                self.party[name].entry = entry
                initialize_hero(self.party[name])
        self.creatures = dict(self.party)

    def create_creature(self, name, side, stat_block):
        """Create a creature. If its HP are rolled, look ahead in the log for the result."""
        upcoming_events = (
            islice(self.log, len(self.history), None) if isinstance(stat_block["hp"], str) else ()
        )
        rolled_values = (
            event["hp"]
            for event in upcoming_events
            if event["event"] == "rolled_hp" and event["actor"] == name
        )
        return Creature(self.scenario_data, name, side, stat_block, rolled_hp=next(rolled_values, 1))

    def expect_event(self, rule, event, **fields):
        """Record that `rule` requires an `event` with `fields` before the next step starts."""
        self.expected_events.append((rule, {"event": event, **fields}))

    def consume_expectation(self, event):
        """Remove the first expectation that `event` matches, and return whether there was one."""
        expectation = next(
            (expectation for expectation in self.expected_events if expectation[1].items() <= event.items()),
            None,
        )
        if expectation:
            self.expected_events.remove(expectation)
        return expectation is not None

    def require_no_expected_events(self):
        if self.expected_events:
            rule, event = self.expected_events[0]
            raise RuleViolation(rule, f"the log lacks {event}")

    def require_single_roll(self, roller, purpose, sides, rule):
        """Return the face of the one die that `roller` must just have rolled for `purpose`."""
        dice = [roll for roll in self.rolls if roll.purpose == purpose]
        is_match = [(roll.actor, roll.sides) for roll in dice] == [(roller, sides)]
        require_true(is_match, rule, f"{roller.name} should roll one d{sides} for {purpose}")
        return dice[0].face

    def iter_step_events(self, index):
        """Iterate over the events after `index` until the next step, including those not yet processed."""
        return takewhile(lambda event: event["event"] not in STEP_START_EVENTS, self.log[index + 1 :])

    @property
    def in_progress(self):
        return self.activations + self.ticks

    @property
    def standing(self):
        return [creature for creature in self.creatures.values() if creature.standing]

    def list_enemies(self, creature):
        return [other for other in self.standing if other.side != creature.side]

    def get_occupied_cells(self, *excluded):
        return {
            cell
            for other in self.standing
            if other not in excluded and not other.rides
            for cell in other.cells
        }

    def list_nearest_free_cells(self, creature):
        return self.grid.find_nearest_free_cells(creature.at, creature.size, self.get_occupied_cells())

    def list_parts(self, parent):
        return [part for part in self.standing if part.whole is parent]

    def measure_distance(self, first, second):
        return self.grid.measure_distance(first.cells, second.cells)

    @property
    def battle_outcome(self):
        """The outcome: "win", "loss", or None while both sides have standing or absent creatures.

        Only joined summons count.
        """
        combatants = (
            creature for creature in self.creatures.values() if creature.standing or creature.absent
        )
        sides = {creature.side for creature in combatants if creature.joined or not creature.summoner}
        return "loss" if "party" not in sides else "win" if "foes" not in sides else None

    def sum_hp_by_side(self):
        """Return each side's HP, temporary HP and pending arrivals. Summons count if joined or parts."""
        totals = {"party": 0, "foes": 0}
        for creature in self.creatures.values():
            is_counted = creature.joined or creature.whole or not creature.summoner
            if is_counted and (creature.standing or creature.absent):
                totals[creature.side] += creature.pools["hp"] + creature.pools["temp_hp"] + creature.absent
        return totals

    def check_timeout(self):
        """Return whether the battle must time out after this Phase. Call it once for each Phase."""
        if self.rules["max_phases"] is not None:
            return self.phase == self.rules["max_phases"]
        if self.phase == 0 or self.phase % 50:
            return False
        previous = self.lowest_hp
        self.lowest_hp = {side: min(hp, previous[side]) for side, hp in self.sum_hp_by_side().items()}
        is_waiting = any(creature.absent for creature in self.creatures.values())
        return self.phase == 10_000 or (self.lowest_hp == previous and not is_waiting)

    def place_creature(self, creature, position, *also_moving):
        is_free = self.grid.can_fit(
            tuple(position), creature.size, self.get_occupied_cells(creature, *also_moving)
        )
        require_true(is_free, "cells", f"{creature.name} cannot stand on {position}")
        require_true(not creature.rides, "parts", f"{creature.name} moves only with its whole")
        for moved in (creature, *(part for part in self.list_parts(creature) if part.rides)):
            moved.at = tuple(position)


def list_copy_names(entry, stat_block):
    return (
        [entry]
        if stat_block["count"] == 1
        else [f"{entry}#{index + 1}" for index in range(stat_block["count"])]
    )
