"""Public API for stepping through a battle from Python, on the same engine as batch runs."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sim import validation
from sim.compiler import CompiledScenario, compile_scenario
from sim.content import Scenario, load
from sim.errors import InputError, suggest_close_match
from sim.i18n.message import Message
from sim.layout.enums import NONE, Fault, Mode, Origin, Outcome, ResultColumn, Side
from sim.runner.chunk import allocate_results
from sim.runner.creature_states import CreatureState, list_row_cells, list_set_bits, to_map_cell
from sim.runner.engine_instance import EngineInstance
from sim.runner.events import Event, EventReader
from sim.runner.faults import describe_fault
from sim.runner.training.trainer import compile_with_weights

_HIDDEN_STATE_KEYS = ("hp", "max_hp", "temp_hp", "defence", "resist")
_ORIGINS = ("move", *(origin.name.lower() for origin in Origin))
_ABILITY_KINDS = ("weapons", "techniques", "mysteries", "items", "tricks")


@dataclass(frozen=True)
class Action:
    """One legal action, including the movement that precedes it."""

    actor: str
    ability: str  # ability or built-in action name; `move` only moves to a cell
    origin: str
    target: str | None
    to: tuple[int, int]  # (column, row) of the actor after moving
    steps: int
    aspect: str | None
    cost: int  # in the Aspect's resource, or in AP without an Aspect; excludes movement
    combat_action: bool
    item: str | None = None
    copied: str | None = None
    _number: int = field(default=0, repr=False)
    option: str | None = None  # name of the `choose` or `use` option


@dataclass(frozen=True)
class View:
    """Snapshot of a battle. A creature's attributes are the state keys listed in docs/python.md."""

    day: int
    phase: int
    acting: tuple[str, ...]
    creatures: dict[str, SimpleNamespace]
    diagonals: str
    terrain: dict[str, set[tuple[int, int]]] = field(default_factory=dict)  # cells visible to the party

    def __getitem__(self, name: str) -> SimpleNamespace:
        _validate_name("creature", name, self.creatures)
        return self.creatures[name]

    @property
    def party(self) -> list[SimpleNamespace]:
        return self._list_standing("party")

    @property
    def foes(self) -> list[SimpleNamespace]:
        return self._list_standing("foes")

    def _list_standing(self, side: str) -> list[SimpleNamespace]:
        return [
            creature for creature in self.creatures.values() if creature.side == side and creature.standing
        ]

    def distance(self, name: str, other_name: str) -> int:
        """Return the range distance between the nearest cells of two creatures, ignoring walls."""
        creature, other = self[name], self[other_name]
        axes = zip(creature.at, creature.size, other.at, other.size, strict=True)
        short, long = sorted(max(0, a - b - b_size + 1, b - a - a_size + 1) for a, a_size, b, b_size in axes)
        return int(
            long if self.diagonals == "free" else long + short - (self.diagonals == "one" and short > 0)
        )


def _validate_name(kind: str, name: str | None, valid_names: Collection[str]) -> None:
    if name is not None and name not in valid_names:
        raise InputError(t"There is no {kind} {name!r}.{suggest_close_match(str(name), valid_names)}")


def compile_for_python(scenario: Scenario, manual: Collection[str]) -> CompiledScenario:
    """Validate the party entries in `manual`, then compile `scenario` with Python controlling them."""
    for name in manual:
        _validate_name("entry of the party", name, scenario.party)
    return compile_scenario(scenario, manual)


class Battle:
    """A battle that runs until one of the `manual` heroes (by default, all) must choose an action.

    It uses the dice of battle `index` in a run with `seed`. A campaign continues through all its battles.
    """

    def __init__(
        self,
        scenario: Scenario | str | Path | Mapping[str, Any],
        seed: int = 1,
        index: int = 0,
        manual: Collection[str] | None = None,
        training: float | None = None,
    ) -> None:
        scenario = load(scenario)
        if training is not None:
            scenario = scenario.with_training(validation.validate_positive_training_budget(training))
        manual = [manual] if isinstance(manual, str) else scenario.party if manual is None else manual
        compiled = compile_with_weights(
            scenario, validation.validate_seed(seed), compile_for_python(scenario, manual)
        )
        self._begin(scenario, EngineInstance(compiled, seed), index)

    @classmethod
    def _start_on_engine(cls, engine: EngineInstance, scenario: Scenario, index: int) -> Self:
        """Start battle `index` on an existing `engine`, whose counters keep accumulating."""
        battle = cls.__new__(cls)
        battle._begin(scenario, engine, index)
        return battle

    @classmethod
    def _from_reader(cls, reader: EventReader, events: list[Event]) -> Self:
        """Wrap a battle that the caller is stepping and that is waiting for an action."""
        battle = cls.__new__(cls)
        battle._attach_reader(reader, events)
        return battle

    def _attach_reader(self, reader: EventReader, events: list[Event]) -> None:
        self.scenario = reader.scenario
        self.events = events
        self.actions_taken = 0
        self._engine = reader.engine
        self._reader = reader
        self._days: NDArray[np.int32] = allocate_results(reader.engine.compiled, 1)[1]
        self._legal: list[Action] | None = None

    def _begin(self, scenario: Scenario, engine: EngineInstance, index: int) -> None:
        self._attach_reader(EventReader(scenario, engine), [])
        engine.state["logging"] = True
        engine.call(Mode.BEGIN, index)
        self._run_until_decision()

    @property
    def over(self) -> bool:
        return bool(self._engine.state["campaign"]["over"])

    @property
    def outcome(self) -> str | None:
        """ "win", "loss" or "timeout"; None until it is over. A campaign is won if it has no defeat."""
        return Outcome(self._engine.row[ResultColumn.OUTCOME]).name.lower() if self.over else None

    @property
    def hero(self) -> str | None:
        """Name of the first manual hero whose turn it is, or None if the battle is over."""
        return next((action.actor for action in self._get_all_actions()), None)

    def view(self) -> View:
        """Return a snapshot. With `hidden_stats`, an unidentified monster's HP and defences are None."""
        state, roster = self._engine.state, self._reader.roster
        battle = state["battle_state"]["battle"]
        return View(
            day=int(state["campaign"]["day"]),
            phase=int(battle["phase"]),
            acting=tuple(roster.names[index] for index in list_set_bits(battle["acting"])),
            creatures={
                name: self._mask_hidden_stats(index, roster.read_state(index))
                for index, name in roster.names.items()
            },
            diagonals=self.scenario.rules.diagonals,
            terrain=self._collect_visible_terrain(),
        )

    def _collect_visible_terrain(self) -> dict[str, set[tuple[int, int]]]:
        battle_state, cells_by_terrain = self._engine.state["battle_state"], dict[str, set[tuple[int, int]]]()
        for region in battle_state["regions"][list_set_bits(battle_state["battle"]["active_regions"])]:
            name = self._engine.compiled.names.terrains[region["terrain"]]
            if region["side"] == Side.PARTY or not self.scenario.library.terrain[name].hidden:
                cells = (
                    position
                    for row, columns in enumerate(region["cells"])
                    for position in list_row_cells(row, columns)
                )
                cells_by_terrain.setdefault(name, set()).update((x, y) for x, y in cells)
        return cells_by_terrain

    def _mask_hidden_stats(self, index: int, creature: CreatureState) -> SimpleNamespace:
        battle_state = self._engine.state["battle_state"]
        species = self._engine.compiled.sections["stat_blocks"]["species"][
            battle_state["creatures"]["stat_block"][index]
        ]
        identified = creature["side"] == "party" or bool(battle_state["battle"]["identified"] & species)
        hidden_keys = _HIDDEN_STATE_KEYS if self.scenario.rules.hidden_stats and not identified else ()
        return SimpleNamespace(**creature | dict.fromkeys(hidden_keys), identified=identified)

    def legal_actions(
        self, do: str | None = None, *, target: str | None = None, hero: str | None = None
    ) -> list[Action]:
        """Return the legal actions of one hero. Without filters they always include `end`.

        Args:
            do: Keep only actions with this ability name or origin.
            target: Keep only actions that target this creature.
            hero: A hero that shares the current turn; by default `self.hero`.

        Raises:
            InputError: A name is unknown.
        """
        _validate_name("hero", hero, self._engine.compiled.heroes)
        _validate_name("creature", target, self._reader.roster.names.values())
        if do not in (None, *_ORIGINS):
            library = self.scenario.library
            abilities = (name for kind in _ABILITY_KINDS for name in getattr(library, kind))
            _validate_name("ability or verb", do, [*_ORIGINS, *abilities])
        hero = hero or self.hero
        return [
            action
            for action in self._get_all_actions()
            if action.actor == hero
            and do in (None, action.ability, action.origin)
            and target in (None, action.target)
        ]

    def apply(self, action: Action) -> None:
        """Perform `action` and run until the next decision. Raises `InputError` if it is not legal now."""
        self._perform_action(action)
        self._run_until_decision()

    def _perform_action(self, action: Action) -> None:
        if action not in self._get_all_actions():
            cause = (
                Message(t"the battle is over")
                if self.over
                else Message(t"it is not one of legal_actions() now")
            )
            raise InputError(t"Cannot apply {action!r}: {cause}.")
        self.actions_taken += 1
        self._engine.call(Mode.APPLY, action._number)

    def copy(self, seed: int | None = None) -> Self:
        """Return an independent copy. It rolls the same dice as this battle unless `seed` is given."""
        self._raise_if_faulted()
        clone = type(self).__new__(type(self))
        vars(clone).update(vars(self), events=list(self.events), _days=self._days.copy(), _legal=None)
        clone._engine = self._engine.copy()
        clone._reader = EventReader(self.scenario, clone._engine)
        clone._reader.roster.names = dict(self._reader.roster.names)
        clone._reader.roster.summon_counts = self._reader.roster.summon_counts.copy()
        if seed is not None:
            clone._engine.call(Mode.RESEED, validation.validate_seed(seed))
        return clone

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        view = self.view()
        return (
            f"<Battle {self.scenario.name!r}, Phase {view.phase}: {self.outcome or ', '.join(view.acting)}>"
        )

    def _run_until_decision(self) -> None:
        self._legal = None
        self.events += self._reader.drain()
        while not self.over and not self._engine.state["awaiting_choice"]:
            self._engine.call(Mode.STEP, day_rows=self._days)
            self.events += self._reader.drain()

    def _raise_if_faulted(self) -> None:
        """Raise `InputError` after an engine fault, which leaves the state in the middle of an action."""
        if self._engine.fault != Fault.NONE:
            raise InputError(describe_fault(self._engine.compiled, self._engine.state))

    def _get_all_actions(self) -> list[Action]:
        self._raise_if_faulted()
        if self._legal is None:
            self._legal = [] if self.over else list(self._iter_engine_actions())
        return self._legal

    def _iter_engine_actions(self) -> Iterator[Action]:
        """Have the engine list the legal actions, and yield each candidate as an `Action`."""
        self._engine.call(Mode.LIST)
        compiled, creature_names = self._engine.compiled, self._reader.roster.names
        action_search = self._engine.state["action_search"]
        choices = action_search["candidates"]["choice"][: action_search["count"]]
        costs = compiled.sections["abilities"][["cost", "combat_action"]][choices["ability"]].tolist()
        moves = choices["walk"][["x", "y", "steps"]].tolist()
        for action_index, (actor, ability_index, target, item) in enumerate(
            choices[["actor", "ability", "target", "item"]].tolist()
        ):
            ability, (x, y, steps), (cost, spends_ca) = (
                compiled.names.abilities[ability_index],
                moves[action_index],
                costs[action_index],
            )
            column, row = to_map_cell(x, y)
            yield Action(
                actor=creature_names[actor],
                ability="move" if target == NONE else ability.name,
                origin="move" if target == NONE else ability.origin,
                target=None
                if target == NONE or ability.origin in ("end", "retreat")
                else creature_names[target],
                to=(column, row),
                steps=steps,
                aspect=ability.aspect,
                cost=cost,
                combat_action=spends_ca,
                item=None if item == NONE else compiled.names.items[item],
                copied=ability.copied,
                _number=action_index,
                option=ability.option,
            )
