"""Dispatches each event of a log to the checkers' `on_<event>` methods, and reports the first violation."""

from types import SimpleNamespace

from tests.oracle.actions import ActionChecker
from tests.oracle.arrivals_and_parts import ArrivalChecker, PartChecker
from tests.oracle.auras import AuraChecker
from tests.oracle.battles import BattleChecker
from tests.oracle.campaign import CampaignChecker
from tests.oracle.choices import ChoiceChecker
from tests.oracle.damage import DamageChecker
from tests.oracle.death_triggers import DeathTriggerChecker
from tests.oracle.effects import EffectChecker
from tests.oracle.leave_reactions import LeaveReactionChecker
from tests.oracle.monsters import MonsterChecker
from tests.oracle.movement import MovementChecker
from tests.oracle.rolled_hp import RolledHpChecker
from tests.oracle.state import STEP_START_EVENTS, OracleState
from tests.oracle.terrain import TerrainChecker
from tests.oracle.turns import TurnChecker
from tests.oracle.violations import RuleViolation, require_equal, require_true

# Order matters: each checker sees the state as the earlier checkers left it.
CHECKERS = (
    BattleChecker,
    RolledHpChecker,
    ArrivalChecker,
    TurnChecker,
    MonsterChecker,
    MovementChecker,
    ActionChecker,
    LeaveReactionChecker,
    DeathTriggerChecker,
    AuraChecker,
)
CHECKERS += (DamageChecker, EffectChecker, TerrainChecker, PartChecker, CampaignChecker, ChoiceChecker)
BETWEEN_BATTLE_EVENTS = {
    "day",
    "happening",
    "milestone",
    "roll",
    "rolled_hp",
    "change",
    "item",
    "unlock",
    "grow",
    "learn",
    "start",
    "end_of_log",
}


def validate_log(events, scenario_data):
    """Raise `RuleViolation` unless `events` is a complete and valid battle or campaign.

    Returns:
        The count of damage events by precision: checked against one amount (`exact`), against a set of
        possible amounts (`several`), or not fully checked (`waived`).
    """
    state = OracleState(scenario_data, events)
    checkers = [checker(state) for checker in CHECKERS]
    for index, event in enumerate([*events, {"event": "end_of_log", "phase": None}]):
        try:
            _process_event(event, state, checkers)
        except RuleViolation as violation:
            violation.add_note("\n".join(map(str, events[max(0, index - 8) : index + 1])))
            violation.add_note(f"The last of these, event {index}, is where it showed.")
            raise
    return state.damage_check_counts


def _process_event(event, state, checkers):
    kind = event["event"]
    if kind in STEP_START_EVENTS or kind == "end_of_log":
        state.require_no_expected_events()
    require_true(state.grid or kind in BETWEEN_BATTLE_EVENTS, "ending", "no battle is on")
    if state.grid and kind not in ("phase", "end_of_log"):
        require_equal(event["phase"], state.phase, "R2", "the Phase")
    resolved_event = SimpleNamespace(**event, is_expected=state.consume_expectation(event))
    for role in ("actor",) if kind == "summon" else ("actor", "target"):
        if event.get(role) is not None:
            require_true(event[role] in state.creatures, "log", f"there is no {event[role]}")
            setattr(resolved_event, role, state.creatures[event[role]])
    _dispatch_event(resolved_event, event, state, checkers)
    state.history.append(resolved_event)


def _dispatch_event(resolved_event, event, state, checkers):
    kind = resolved_event.event
    if kind == "roll":
        require_true(
            1 <= resolved_event.face <= resolved_event.sides,
            "dice",
            f"a d{resolved_event.sides} has no {resolved_event.face}",
        )
        state.rolls.append(resolved_event)
        if resolved_event.purpose == "check":
            state.expect_event("R17", "check", actor=event["actor"])
        return
    name = f"on_{kind}"
    handlers = [getattr(checker, name) for checker in checkers if hasattr(checker, name)]
    require_true(handlers, "log", f"unknown event {kind}")
    for handler in handlers:
        handler(resolved_event)
    state.rolls.clear()
