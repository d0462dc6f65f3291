"""Run one battle or campaign step by step, and record its events and states."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sim import limits
from sim.compiler import CompiledScenario
from sim.content import Scenario
from sim.errors import InputError
from sim.layout.enums import Fault, Mode, RollPurpose
from sim.runner.battle import Battle
from sim.runner.creature_states import CreatureState
from sim.runner.decision_evaluation import create_review_engine
from sim.runner.decisions import DecisionReader
from sim.runner.engine_instance import EngineInstance, TrainingEngine
from sim.runner.event_details import AuraCoverage, Decision, EventDetails
from sim.runner.events import Event, EventReader
from sim.runner.python_policy import PythonPolicy, choose_action, get_function_labels, get_policy_key
from sim.runner.training.trainer import compile_with_weights


class Frame(NamedTuple):
    """Engine state after one step."""

    events: int  # number of events so far
    creatures: list[CreatureState]
    covers: tuple[AuraCoverage, ...] = ()


class DieRequest(NamedTuple):
    """A die that the engine needs to roll."""

    actor: str
    purpose: str
    sides: int


@dataclass(frozen=True)
class Recording:
    """Result of `record_battle`."""

    events: list[Event]
    event_details: list[EventDetails]  # one per event; complete only for steps that have frames
    frames: list[Frame]
    row: dict[str, int]
    dice_left: list[int]
    next_die: DieRequest | None  # set if the scripted dice ran out


def load_scripted_dice(engine: EngineInstance, dice: Sequence[int]) -> None:
    """Validate `dice` and make `engine` use them in place of random rolls."""
    if len(dice) > limits.SCRIPTED_DICE:
        raise InputError(t"dice: at most {limits.SCRIPTED_DICE:,} may be given.")
    for position, face in enumerate(dice, 1):
        if isinstance(face, bool) or not isinstance(face, int) or not 1 <= face <= limits.DIE_SIDES:
            raise InputError(t"dice: number {position} is {face!r}, which no die shows.")
    engine.state["scripted_dice"]["count"] = len(dice)
    engine.state["scripted_dice"]["faces"][: len(dice)] = dice


def record_battle(
    scenario: Scenario,
    seed: int = 1,
    index: int = 0,
    dice: Sequence[int] | None = None,
    frames: bool = True,
    only_battle: int | None = None,
    compiled: CompiledScenario | None = None,
    policies: Mapping[str, PythonPolicy] | None = None,
    review_decisions: bool = False,
) -> Recording:
    """Run battle or campaign `index` of the run with `seed`, and record it.

    Args:
        dice: Faces to use for every die, in roll order, in place of random rolls.
        frames: Whether to capture the state after each step, which is slow.
        only_battle: 0-based battle of a campaign to capture frames for; by default all.
        compiled: The compiled `scenario`. Required with `policies`, and must be compiled for them.
        policies: Python policy function by hero name.
        review_decisions: Make trained heroes follow their scripts and only evaluate the alternatives.
    """
    compiled = compiled or compile_with_weights(scenario, seed)
    engine = create_review_engine(compiled, seed) if review_decisions else EngineInstance(compiled, seed)
    engine.state["logging"] = True
    if dice is not None:
        load_scripted_dice(engine, dice)
    recorder = _Recorder(scenario, engine, policies or {})
    recorded_frames: list[Frame] = []
    battle_index = -1
    engine.call(Mode.BEGIN, index)
    while recorder.next_die is None and not engine.state["campaign"]["over"]:
        step_events = recorder.step()
        battle_index += sum(event["event"] == "start" for event in step_events)
        engine.state["log_details"] = frames and only_battle in (None, battle_index)
        if step_events and engine.state["log_details"]:
            recorded_frames.append(recorder.read_frame())
    row = dict(zip(engine.compiled.columns, engine.row.tolist(), strict=True))
    dice_left = list((dice or ())[engine.state["scripted_dice"]["next"] :])
    return Recording(
        recorder.events, recorder.event_details, recorded_frames, row, dice_left, recorder.next_die
    )


class _Recorder:
    """Steps an engine and accumulates its events, with decisions attached to their details."""

    def __init__(
        self, scenario: Scenario, engine: EngineInstance, policies: Mapping[str, PythonPolicy]
    ) -> None:
        self.events: list[Event] = []
        self.event_details: list[EventDetails] = []
        self.next_die: DieRequest | None = None
        self._engine, self._policies = engine, policies
        self._reader = EventReader(scenario, engine)
        self._decisions = DecisionReader(self._reader.roster)
        self._pending_end_decisions: dict[str, Decision] = {}  # by hero, until its turn closes

    def step(self) -> list[Event]:
        """Run one step and return its events."""
        engine = self._engine
        is_explaining = engine.state["log_details"]
        if is_explaining:
            self._decisions.begin_step()
        function_name = self._advance_engine()
        number = (
            int(engine.training_state["review"]["decision_count"])
            if isinstance(engine, TrainingEngine)
            else None
        )
        decisions = self._decisions.read_decisions(function_name, number) if is_explaining else []
        decoded = self._reader.drain_with_details()
        for decision in decisions:
            if decoded and decoded[0][0]["event"] in ("move", "act"):
                decoded[0][1].decision = decision
            if decision.taken.origin == "end":
                self._pending_end_decisions[decision.taken.actor] = decision
        for event, details in decoded:
            if details.decision:
                self._pending_end_decisions.pop(details.decision.taken.actor, None)
            elif event["event"] in ("bank", "turn_end"):
                details.decision = self._pending_end_decisions.pop(event["actor"], None)
            self.events.append(event)
            self.event_details.append(details)
        return [event for event, _ in decoded]

    def read_frame(self) -> Frame:
        covers = () if self.next_die else self._reader.query_aura_coverage()
        return Frame(len(self.events), self._reader.roster.read_states(), covers)

    def _advance_engine(self) -> str:
        """Advance one step. Return the name of the Python function that chose the action, or ""."""
        engine, function_label = self._engine, ""
        try:
            if engine.state["awaiting_choice"]:
                battle = Battle._from_reader(self._reader, self.events)
                hero = str(battle.hero)
                function_label = get_function_labels(self._policies)[get_policy_key(hero, self._policies)]
                battle._perform_action(choose_action(battle, hero, self._policies))
            else:
                engine.call(Mode.STEP)
        except InputError:
            if engine.fault != Fault.OUT_OF_DICE:
                raise
            report = engine.state["fault_report"]
            roller = self._reader.roster.names[int(report["actor"])]
            self.next_die = DieRequest(
                roller, RollPurpose(report["purpose"]).name.lower(), int(report["operand"])
            )
        return function_label.partition(":")[2]
