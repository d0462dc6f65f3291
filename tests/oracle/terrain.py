"""Checks where terrain is placed, whom it affects and when, and how long it lasts."""

from dataclasses import dataclass

from tests.oracle.abilities import evaluate_condition
from tests.oracle.event_attribution import require_cause
from tests.oracle.expressions import evaluate_constant
from tests.oracle.grid import get_footprint
from tests.oracle.state import Activation
from tests.oracle.violations import require_equal, require_true


@dataclass
class Patch:
    name: str
    definition: dict
    maker: object
    until: int | None
    cells: set

    def can_affect(self, creature):
        """Return whether the patch may affect `creature`, ignoring its `only` condition."""
        is_ally = creature.side == (self.maker.side if self.maker else "foes")
        matches = {"all": True, "enemies": not is_ally, "allies": is_ally, "maker": creature is self.maker}
        return matches[self.definition["hits"]] and not creature.rides

    def must_trigger(self, creature, trigger):
        return bool(self.definition[trigger]) and self.can_affect(creature) and not self.definition["only"]


def get_event_cells(event):
    return {tuple(cell) for cell in event.cells}


def get_stopping_cells(state, mover):
    """Return the cells whose terrain always triggers when `mover` enters them."""
    return {
        cell
        for patch in state.patches.values()
        if patch.must_trigger(mover, "on_enter")
        for cell in patch.cells
    }


class TerrainChecker:
    def __init__(self, state):
        self.state = state

    def on_start(self, start):
        state = self.state
        initial_terrain = state.scenario_data["encounters"][start.encounter]["terrain"]
        require_equal(
            [[patch["terrain"], patch["cells"]] for patch in start.terrain],
            initial_terrain,
            "terrain",
            "the map's terrain",
        )
        state.patches, self.pending, self.moved, self.single_use_target = {}, [], set(), None
        for patch_id, (name, cells) in enumerate(initial_terrain):
            definition = state.scenario_data["terrain"][name]
            until = definition["phases"] and definition["phases"] + 1
            state.patches[patch_id] = Patch(name, definition, None, until, {tuple(cell) for cell in cells})

    def find_patches_under(self, creature):
        return [patch for patch in self.state.patches.values() if not patch.cells.isdisjoint(creature.cells)]

    def on_lay(self, event):
        state, cells = self.state, get_event_cells(event)
        definition = state.scenario_data["terrain"][event.terrain]
        candidates = require_cause(state, event, "terrain", terrain=event.terrain)
        require_true(
            any(self.can_cover_cells(event, *cause) for cause in candidates),
            "terrain",
            "no effect covers these cells",
        )
        durations = {str(effect["phases"] or definition["phases"] or 0) for _, effect in candidates}
        if all(map(str.isdecimal, durations)):
            require_true(
                str(event.until - state.phase if event.until else 0) in durations,
                "terrain",
                f"it lasts {durations}",
            )
        patch = state.patches.setdefault(
            event.patch, Patch(event.terrain, definition, event.actor, event.until, set())
        )
        require_equal(
            (patch.name, patch.until), (event.terrain, event.until), "terrain", "the patch that it adds to"
        )
        patch.cells |= cells

    def can_cover_cells(self, event, activation, effect):
        grid, cells = self.state.grid, get_event_cells(event)
        beside = [[cell] for cell in cells if grid.is_in_range([cell], event.target.cells, 0, 1)]
        users = self.state.creatures.values() if activation.copied else [activation.user]
        return any(
            cells == {cell for cell in grid.floor if grid.is_in_range([cell], center, 0, radius)}
            for center in (beside if effect["beside"] else [event.target.cells])
            for radius in {evaluate_constant(effect["radius"], user) for user in users}
        )

    def expect_triggers(self, creature, trigger, patches, cell=None):
        """Expect each terrain of `patches` once, on `cell` or else on the cells of `creature`."""
        self.pending += [
            (creature, name, trigger, [cell] if cell else creature.cells)
            for name in {patch.name for patch in patches if patch.must_trigger(creature, trigger)}
        ]

    def on_turn(self, turn):
        self.expect_triggers(turn.actor, "each_turn", self.find_patches_under(turn.actor))

    def on_move(self, move):
        mover = move.actor
        self.require_no_pending_triggers()
        self.moved.add(mover)
        if mover.size == (1, 1):
            self.expect_triggers(mover, "on_enter", self.find_patches_under(mover))

    def on_place(self, event):
        self.moved.add(event.target)
        self.pending = [
            entry for entry in self.pending if entry[0] is not event.target or entry[2] == "on_enter"
        ]
        for cell in event.entered_cells if event.target.size == (1, 1) else ():
            patches = [patch for patch in self.state.patches.values() if cell in patch.cells]
            self.expect_triggers(event.target, "on_enter", patches, cell)

    def on_tread(self, tread):
        state, creature, trigger = self.state, tread.target, tread.moment
        require_true(creature.standing, "ending", f"{creature.name} is out")
        visited_cells = self.list_visited_cells(creature)
        patches = [
            patch
            for patch in state.patches.values()
            if not patch.cells.isdisjoint(visited_cells)
            if (patch.name, patch.maker) == (tread.terrain, tread.actor) and patch.can_affect(creature)
        ]
        require_true(patches, "terrain", f"no {tread.terrain} that works on {creature.name} lies there")
        definition, user = patches[0].definition, tread.actor or creature
        is_valid_time = {
            "on_enter": creature in self.moved,
            "each_turn": creature in state.acting,
            "on_end": not state.acting and any(patch.until == state.phase for patch in patches),
        }
        require_true(
            definition[trigger] and is_valid_time[trigger], "terrain", f"it is no time for {trigger}"
        )
        is_stable = "tagged" in (definition["only"] or "")  # Other values may have changed since then.
        require_true(
            not is_stable or evaluate_condition(state, definition["only"], user, creature),
            "terrain",
            "it fails `only`",
        )
        matching = [entry for entry in self.pending if entry[:3] == (creature, tread.terrain, trigger)]
        if matching := [entry for entry in matching if self.is_terrain_on(entry[1], entry[3])]:
            self.pending.remove(matching[0])
        if definition["single_use"] and trigger != "on_end":
            state.expect_event("terrain", "clear", terrain=tread.terrain)
        self.single_use_target = creature if definition["single_use"] else None
        state.ticks.clear()
        state.activations = [
            Activation(user, creature, None, definition[trigger], "terrain", len(state.history))
        ]

    def is_terrain_on(self, name, cells):
        return any(
            patch.name == name and not patch.cells.isdisjoint(cells) for patch in self.state.patches.values()
        )

    def list_visited_cells(self, creature):
        """Return the cells of `creature`, and those that it has left or crossed by force in this turn."""
        positions = [
            position
            for event in self.iter_recent_events()
            if event.event == "place" and event.target is creature
            for position in (event.origin_cell, *event.entered_cells)
        ]
        return {
            cell for position in (creature.at, *positions) for cell in get_footprint(position, creature.size)
        }

    def iter_recent_events(self):
        """Yield the processed events in reverse, back to the last end of a turn or start of a Phase."""
        for event in reversed(self.state.history):
            if event.event in ("turn_end", "phase"):
                return
            yield event

    def on_clear(self, clear):
        state, cells = self.state, get_event_cells(clear)
        patch = state.patches.get(clear.patch)
        require_true(
            patch and patch.name == clear.terrain and cells <= patch.cells, "terrain", "no such cells"
        )
        is_consumed = (
            state.history[-1].event == "tread"
            and self.single_use_target
            and cells <= self.list_visited_cells(self.single_use_target)
        )
        has_expired = patch.until == state.phase and cells == patch.cells and not state.acting
        require_true(is_consumed or has_expired, "terrain", f"{patch.name} goes before its time")
        if not is_consumed:
            affected = {
                state.creatures[event.target] if event.event == "summon" else event.target
                for event in self.iter_recent_events()
                if event.event in ("tread", "place", "summon", "revive")
            }
            for creature in state.standing:
                was_missed = patch in self.find_patches_under(creature) and creature not in affected
                require_true(
                    not (was_missed and patch.must_trigger(creature, "on_end")),
                    "terrain",
                    f"it spared {creature.name}",
                )
        patch.cells -= cells
        if not patch.cells:
            del state.patches[clear.patch]

    def on_out(self, out):
        self.pending = [entry for entry in self.pending if entry[0] is not out.target]

    def require_no_pending_triggers(self):
        for creature, name, trigger, cells in self.pending:
            is_gone = not self.is_terrain_on(name, cells)
            is_exempt = is_gone or not creature.standing or self.state.battle_outcome
            require_true(is_exempt, "terrain", f"{name} should work on {creature.name} {trigger}")
        self.pending = []

    def on_intelligence(self, _):
        self.require_no_pending_triggers()

    def on_act(self, act):
        if not act.reaction:
            self.require_no_pending_triggers()

    def on_turn_end(self, _):
        self.require_no_pending_triggers()
        self.moved.clear()

    def on_phase(self, event):
        for patch in self.state.patches.values():
            require_true(
                not patch.until or patch.until >= event.phase, "terrain", f"{patch.name} outlasts its time"
            )
