"""Error messages for engine faults."""

from typing import Any

from sim import limits
from sim.compiler import CompiledScenario
from sim.i18n.message import Message
from sim.layout.context import MAX_CANDIDATES, MAX_LOG_ENTRIES
from sim.layout.enums import NONE, Fault, RollPurpose


def _describe_line(compiled: CompiledScenario, line_index: int) -> str:
    source_line_index = None if line_index == NONE else compiled.names.lines[line_index]
    if source_line_index is None:
        return Message(t"a free action")
    source_line = compiled.names.source_lines[source_line_index]
    description = (
        Message(t"line {source_line.number} of the policy '{source_line.policy}'")
        if source_line.policy
        else Message(t"the d20 band")
    )
    return Message(t"{description} ({source_line.text}) at {source_line.location}")


def describe_fault(compiled: CompiledScenario, ctx: Any) -> str:
    """Return the message for the fault in `ctx`, caused by the user's content or dice.

    Raises:
        RuntimeError: The fault indicates a bug in the engine.
    """
    fault_report, names = ctx["fault_report"], compiled.names
    subject = int(fault_report["operand"])
    actor_name = (
        f"'{names.stat_blocks[ctx['battle_state']['creatures'][fault_report['actor']]['stat_block']].name}'"
    )
    match Fault(fault_report["fault"]):
        case Fault.OUT_OF_DICE | Fault.NO_SUCH_FACE as fault:
            roll_description = Message(
                t"{actor_name} rolls a d{subject} for {RollPurpose(fault_report['purpose']).name.lower()}"
            )
            if fault == Fault.OUT_OF_DICE:
                return Message(t"dice: no values remain when {roll_description}.")
            die_index = int(ctx["scripted_dice"]["next"])
            return Message(
                t"dice: number {die_index + 1} is {ctx['scripted_dice']['faces'][die_index]}, but at that "
                t"point {roll_description}."
            )
        case Fault.DIVISION_BY_ZERO:
            return Message(
                t"{names.expressions[subject]} divides by zero, for {actor_name}. Test the divisor first."
            )
        case Fault.TOO_LARGE:
            description = Message(t"A value") if subject == NONE else names.expressions[subject]
            return Message(
                t"{description} exceeded {limits.NUMBER:,} for {actor_name}. Cap it with min(…), or limit "
                t"its `stacks`."
            )
        case Fault.ENDLESS_TURN:
            return Message(
                t"The turn of {actor_name} never ends: after {limits.ACTIONS_IN_TURN} actions,"
                t" {_describe_line(compiled, subject)} still fires."
                t" Give the ability a cost or `once`, or the line an `if`."
            )
        case Fault.ENDLESS_REACTIONS:
            return Message(
                t"Reactions or strikes trigger one another endlessly, around "
                t"'{names.abilities[subject].name}' of {actor_name}. Give one of them a cost or `once`."
            )
        case Fault.TOO_MANY_CREATURES:
            return Message(
                t"A summon of {actor_name} would make more than {limits.CREATURES} creatures in one battle."
                t" Give the summons `turns`, or the summoning a cost."
            )
        case Fault.TOO_MANY_PATCHES:
            return Message(
                t"The '{names.terrains[subject]}' that {actor_name} lays would make more than "
                t"{limits.PATCHES}"
                t" patches of terrain at once. Give it fewer `phases`, or none."
            )
        case Fault.TOO_MANY_CHOICES:
            return Message(t"{actor_name} has more than {MAX_CANDIDATES:,} legal actions, too many to list.")
        case Fault.LOG_FULL:
            return Message(
                t"One action of {actor_name} makes more than {MAX_LOG_ENTRIES:,} events, too many to log."
            )
    name = Fault(fault_report["fault"]).name
    raise RuntimeError(f"The engine stopped with {name} on {subject}. This is a bug in monstroboy-sim.")
