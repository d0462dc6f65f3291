"""Convert battle events to human-readable log lines."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Literal

from sim.content.models.expression_symbols import CHARACTERISTICS
from sim.i18n import format_message, join_with_and
from sim.rendering.display_names import INVENTORY_KINDS, DisplayNames
from sim.runner.event_details import EventDetails
from sim.studies.replay.viewer import amount_breakdown
from sim.studies.replay.viewer.effects import get_element_name

Event = Mapping[str, Any]
LineKind = Literal["heading", "turn", "action", "effect", "fall", "ending"]

_LINE_KIND_BY_EVENT: dict[str, LineKind] = {
    **dict.fromkeys(("start", "phase", "day"), "heading"),
    **dict.fromkeys(
        ("rolled_hp", "initiative", "intelligence", "failed", "move", "act", "bank", "leave"), "action"
    ),
    **dict.fromkeys(("happening", "milestone", "unlock", "grow", "learn"), "action"),
    **dict.fromkeys(("arrive", "halt", "tread"), "action"),
    **dict.fromkeys(("turn", "surprised"), "turn"),
    **dict.fromkeys(("out", "collapse"), "fall"),
    "end": "ending",
}
_EVENTS_WITHOUT_ROLLS = {"start", "phase", "day", "turn", "turn_end", "move", "act", "bank", "end"}
_KINDS_BY_FIELD = {
    "aura": ("auras", "creatures"),
    "item": INVENTORY_KINDS,
    "mystery": ("mysteries",),
    "technique": ("techniques",),
    "copied": ("techniques", "actions"),
    "name": ("events",),
    "milestone": ("milestones",),
    "terrain": ("terrain",),
}
_MAX_LISTED_CELLS = 5

# Selects the message key suffix for event types that have several messages.
_VARIANT_SELECTORS: dict[str, Callable[[Event], str]] = {
    "turn": lambda event: "hero" if event["mind"] == "hero" else "monster",
    "intelligence": lambda event: "picks" if event["ability"] else "nothing",
    "pay": lambda event: event["for"],
    "check": lambda event: "passed" if event["passed"] else "failed",
    "compelled": lambda event: "self" if event["actor"] == event["target"] else "other",
    "damage": lambda event: "line" if event["lost"] else "none",
    "aura": lambda event: "form" if event["form"] else "given",
    "identify": lambda event: "learnt" if event["learnt"] else "seen",
    "bank": lambda event: "kept" if not event["lost"] else "capped" if event["banked"] else "full",
    "summon": lambda event: _classify_summon(event["creature"]),
    "collapse": lambda event: "whole" if event["whole"] else "part",
    "lay": lambda event: "timed" if event["until"] else "lasting",
    "tread": lambda event: event["moment"],
    "end": lambda event: event["outcome"],
    "grow": lambda event: "placed" if event["mystery"] else "wasted",
}


@dataclass(frozen=True)
class LogLine:
    """One line of the log."""

    event_index: int
    kind: LineKind
    text: str
    breakdown: str = ""  # dice rolls and arithmetic


def build_log_lines(
    events: Sequence[Event], event_details: Sequence[EventDetails], names: DisplayNames
) -> Iterator[LogLine]:
    """Yield the log lines. Rolls are merged into the event they decide, and payments into their action."""
    pending_rolls: list[Event] = []
    turn: Event = {}
    payments_end = 0
    ready_phases: dict[tuple[str, str], int] = {}  # (actor, ability): Phase in which the cooldown ends
    for index, event in enumerate(events):
        kind = event["event"]
        if pending_rolls and kind in _EVENTS_WITHOUT_ROLLS:
            yield _build_roll_line(index - 1, pending_rolls, names)
            pending_rolls = []
        turn = event if kind == "turn" else {} if kind == "end" else turn
        if kind in ("start", "cooldown"):
            ready_phases = (
                {} if kind == "start" else ready_phases | {(event["actor"], event["ability"]): event["ready"]}
            )
        elif kind == "failed" and ready_phases.get((event["actor"], event["ability"]), 0) > event["phase"]:
            event = {**event, "reason": "cooling"}
        if kind == "roll":
            pending_rolls.append(event)
        elif kind == "act":
            payments = list(
                takewhile(
                    _is_action_payment, (events[next_index] for next_index in range(index + 1, len(events)))
                )
            )
            payments_end = index + 1 + len(payments)
            yield LogLine(
                index,
                "action",
                _format_action(
                    event, [payment for payment in payments if _is_visible_payment(payment, turn)], names
                ),
            )
        elif index >= payments_end and not _is_hidden_event(event):
            parts = amount_breakdown.explain_amount(event, event_details[index], pending_rolls, names)
            if kind == "change" and turn and not event_details[index].breakdown:
                parts.append(
                    format_message("log.sum.part" if event["resource"] == "hp" else "log.sum.archetype")
                )
            breakdown = "; ".join(filter(None, (*parts, ", ".join(_describe_milestone_gains(event, names)))))
            yield LogLine(
                index, _LINE_KIND_BY_EVENT.get(kind, "effect"), format_event(event, names), breakdown
            )
            pending_rolls = []
    if pending_rolls:
        yield _build_roll_line(len(events) - 1, pending_rolls, names)


def _classify_summon(summon: Mapping[str, Any]) -> str:
    return "part" if summon["part_of"] else "joined" if summon["joined"] else "called"


def _format_cells(cells: Sequence[Sequence[int]]) -> str:
    text = ", ".join(
        format_message("log.cell", column=column, row=row) for column, row in cells[:_MAX_LISTED_CELLS]
    )
    return (
        format_message("log.more_cells", cells=text, n=len(cells) - _MAX_LISTED_CELLS)
        if cells[_MAX_LISTED_CELLS:]
        else text
    )


def format_event(event: Event, names: DisplayNames) -> str:
    kind = event["event"]
    key = f"log.{kind}.{_VARIANT_SELECTORS[kind](event)}" if kind in _VARIANT_SELECTORS else f"log.{kind}"
    return format_message(key, **_build_message_values(event, names))


def _build_message_values(event: Event, names: DisplayNames) -> dict[str, Any]:
    """Return a copy of `event` with names, cells and enum values replaced by display text."""
    message_values = dict(event)
    for key, value in event.items():
        if value is None:
            continue
        if key in ("actor", "target", "species"):
            message_values[key] = names.get_creature_name(value)
        elif key in _KINDS_BY_FIELD and isinstance(value, str):
            message_values[key] = names.get_name(value, *_KINDS_BY_FIELD[key])
        elif key in ("to", "at"):
            message_values[key] = format_message("log.cell", column=value[0], row=value[1])
        elif key == "cells":
            message_values |= {"cells": _format_cells(value), "n": len(value)}
        elif key == "creature" and value["part_of"]:
            message_values["whole"] = names.get_creature_name(value["part_of"])
    if event["event"] == "cooldown":
        message_values["ability"] = names.get_ability_name(event["ability"])
    elif event.get("ability"):
        message_values["ability"] = names.get_ability_name(event["ability"], event.get("origin", "action"))
    if "stat" in event:
        message_values["stat"] = format_message(f"log.stats.{event['stat']}")
    if "reason" in event:
        message_values["reason"] = format_message(f"log.reason.{event['reason']}")
    if "resource" in event:
        message_values["resource"] = format_message(f"terms.resource.{event['resource']}")
    if event["event"] == "pay":
        message_values["price"] = _format_payment(event)
    return message_values


def _format_action(event: Event, payments: Sequence[Event], names: DisplayNames) -> str:
    """Format the log line of an `act` event, with its option, copied technique and `payments`."""
    message_values, origin = _build_message_values(event, names), event["origin"]
    if origin == "attack":
        text = format_message(
            "log.act.attack" if event["ability"] == "attack" else "log.act.weapon", **message_values
        )
    elif origin in ("unarmed", "equip", "unequip", "give", "take"):
        text = format_message(f"log.act.{origin}", **message_values)
    else:
        key = "log.act.self" if event["target"] in (None, event["actor"]) else "log.act.other"
        text = format_message(
            key, what=format_message(f"log.what.{origin}", **message_values), **message_values
        )
    if event["copied"]:
        text = format_message("log.act.copied", act=text, copied=message_values["copied"])
    if event.get("option"):
        option = names.get_name(event["option"], "options", "techniques")
        text = format_message("log.act.option", act=text, option=option)
    if event["reaction"]:
        text = format_message("log.act.reaction", act=text)
    return (
        format_message("log.act.paid", act=text, prices=join_with_and(map(_format_payment, payments)))
        if payments
        else text
    )


def _is_action_payment(event: Event) -> bool:
    return bool(event["event"] == "pay" and event["for"] == "action")


def _is_visible_payment(payment: Event, turn: Event) -> bool:
    """Return whether `payment` is shown. A monster's CA is an engine detail, so it is hidden."""
    return bool(payment["amount"] and (payment["resource"] != "ca" or turn.get("mind") == "hero"))


def _is_hidden_event(event: Event) -> bool:
    is_empty_bank = event["event"] == "bank" and not (event["banked"] or event["lost"])
    return bool(is_empty_bank or event["event"] == "turn_end")


def _format_payment(payment: Event) -> str:
    return format_message(f"log.price.{payment['resource']}", n=payment["amount"])


def _build_roll_line(event_index: int, rolls: Sequence[Event], names: DisplayNames) -> LogLine:
    """Return a line for `rolls` that are not followed by an event that they decided."""
    text = format_message("log.rolled", actor=names.get_creature_name(rolls[0]["actor"]))
    return LogLine(event_index, "effect", text, amount_breakdown.format_rolls(rolls))


def _describe_milestone_gains(event: Event, names: DisplayNames) -> Iterator[str]:
    """Yield the gains of a Milestone event that neither its message nor the following events report."""
    if event["event"] != "milestone":
        return
    raises = event["raises"]
    yield from (
        format_message(f"log.gain.{name}", n=raises[name]) for name in CHARACTERISTICS if name in raises
    )
    for name, points in raises.get("defence", {}).items():
        yield format_message(f"log.gain.defence.{name}", n=points)
    for name, points in raises.get("resist", {}).items():
        yield format_message("log.gain.resist", element=get_element_name(name, names), n=points)
    yield from (
        format_message("log.gain.trick", trick=names.get_name(name, "tricks")) for name in event["tricks"]
    )
    yield from (
        format_message("log.gain.trait", aura=names.get_name(name, "auras")) for name in event["auras"]
    )
