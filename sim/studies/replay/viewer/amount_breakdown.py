"""Format the arithmetic behind an amount: `sword: d4 [2] + 1 = 3 physical damage, 1 blocked`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sim.content.models.dice import AnyDice, Dice
from sim.content.models.expressions import Node, Number, Operation, walk_nodes
from sim.i18n import format_message, format_number
from sim.rendering.display_names import DisplayNames
from sim.runner.event_details import AmountBreakdown, EventDetails
from sim.studies.replay.viewer.effects import get_element_name
from sim.studies.replay.viewer.formulas import (
    ABILITY_ROLES,
    AURA_TICK_ROLES,
    TERRAIN_ROLES,
    ExpressionFormatter,
    format_dice,
)
from sim.studies.replay.viewer.tooltips import format_ability_name

Event = Mapping[str, Any]
Addend = tuple[int, str]  # (sign, text)
_EVENTS_WITH_BREAKDOWN = ("damage", "change", "stat", "revive")
_EVENTS_WITH_BREAKDOWN_IF_VARIABLE = ("aura", "place", "item")


def get_visible_breakdown(event: Event, event_details: EventDetails) -> AmountBreakdown | None:
    """Return the breakdown to show for `event`, or None. A constant number of stacks or cells has none."""
    breakdown, kind = event_details.breakdown, event["event"]
    if breakdown is None or breakdown.amount is None:
        return None
    is_variable = kind in _EVENTS_WITH_BREAKDOWN_IF_VARIABLE and not isinstance(breakdown.amount.tree, Number)
    return breakdown if is_variable or kind in _EVENTS_WITH_BREAKDOWN else None


def explain_amount(
    event: Event, event_details: EventDetails, rolls: Sequence[Event], names: DisplayNames
) -> list[str]:
    """Return the text of the `rolls` outside the event's breakdown, then the breakdown with its source."""
    breakdown = get_visible_breakdown(event, event_details)
    if breakdown is None or breakdown.amount is None:
        return [format_rolls(rolls)]
    roll_stop = len(rolls) - breakdown.later_dice
    formatter = _create_formatter(breakdown, names)
    addends, consumed_roll_count = _build_addends(
        breakdown.amount.tree, breakdown, rolls[:roll_stop], formatter
    )
    addends += [
        (value, format_message(f"log.sum.{name}", n=abs(value)))
        for name, value in (("bonus", breakdown.bonus), ("extra", breakdown.extra))
        if value
    ]
    expression_text = _join_addends(addends)
    is_unmodified = breakdown.times == 1 and not (breakdown.bonus or breakdown.extra or breakdown.maximised)
    if is_unmodified and len(addends) == 1 and not consumed_roll_count:
        expression_text = formatter.format_amount(breakdown.amount.tree)  # the value follows the "=" sign
    if breakdown.times > 1:
        times = format_message(
            "log.sum.stacks" if breakdown.source.origin == "aura" else "log.sum.times", n=breakdown.times
        )
        expression_text = (
            f"({expression_text}) × {times}" if len(addends) > 1 else f"{expression_text} × {times}"
        )
    value = breakdown.rolled + breakdown.bonus + breakdown.extra
    value = (value if event["event"] == "stat" else max(0, value)) * breakdown.times
    result = ", ".join(_describe_outcome(event, event_details, value, names))
    is_literal = expression_text == format_number(value).replace("-", "−")
    text = format_message(
        "log.sum.line",
        source=_format_source(breakdown, names),
        sum=result if is_literal else f"{expression_text} = {result}",
    )
    return [format_rolls([*rolls[: roll_stop - consumed_roll_count], *rolls[roll_stop:]]), text]


def format_rolls(rolls: Sequence[Event]) -> str:
    return ", ".join(format_message("log.die", sides=roll["sides"], face=roll["face"]) for roll in rolls)


def _create_formatter(breakdown: AmountBreakdown, names: DisplayNames) -> ExpressionFormatter:
    roles = {"aura": AURA_TICK_ROLES, "terrain": TERRAIN_ROLES}.get(breakdown.source.origin, ABILITY_ROLES)
    return ExpressionFormatter(names, ABILITY_ROLES if breakdown.source.reaction else roles)


def _format_source(breakdown: AmountBreakdown, names: DisplayNames) -> str:
    source = breakdown.source
    name = (
        names.get_ability_name(source.copied, "technique")
        if source.copied
        else format_ability_name(source, names)
    )
    if source.origin in ("aura", "terrain") and not source.reaction:
        return format_message(f"log.sum.{source.origin}", name=name)
    if source.origin == "attack" and breakdown.credited[:3] != source[:3]:
        return format_message("log.sum.struck", name=name, by=format_ability_name(breakdown.credited, names))
    return name


def _split_signed_terms(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """Yield (sign, term) for each non-zero additive term of `node`."""
    if isinstance(node, Operation) and node.operator in ("+", "-"):
        yield from _split_signed_terms(node.operands[0], sign)
        yield from _split_signed_terms(node.operands[1], sign if node.operator == "+" else -sign)
    elif node != Number(0):
        yield sign, node


def _has_dice(node: Node) -> bool:
    return any(
        isinstance(part, AnyDice) or getattr(part, "operator", "") == "pick" for part in walk_nodes(node)
    )


def _build_addends(
    tree: Node, breakdown: AmountBreakdown, rolls: Sequence[Event], formatter: ExpressionFormatter
) -> tuple[list[Addend], int]:
    """Return the terms of `tree` with their values, and how many trailing `rolls` they consume.

    The engine logs only the total, so terms that are neither dice nor literals share the remainder.
    """
    terms = list(_split_signed_terms(tree))
    dice_terms = [node for _, node in terms if isinstance(node, Dice)]
    other_terms = [(sign, node) for sign, node in terms if not isinstance(node, Dice | Number)]
    if any(_has_dice(node) for _, node in other_terms) or len({node.sides for node in dice_terms}) < len(
        dice_terms
    ):
        return [(1, _format_term_with_value(formatter.format_operand(tree), breakdown.rolled))], 0
    consumed_roll_count = 0 if breakdown.maximised else sum(node.count for node in dice_terms)
    addends, remainder = [], breakdown.rolled
    for sign, node in terms:
        if isinstance(node, Number):
            addends.append((sign, formatter.format_amount(node)))
            remainder -= sign * int(node.value)
        elif isinstance(node, Dice):
            faces = [
                roll["face"]
                for roll in rolls[len(rolls) - consumed_roll_count :]
                if roll["sides"] == node.sides
            ]
            faces = [node.sides] * node.count if breakdown.maximised else faces
            key = "log.sum.maximised" if breakdown.maximised else "log.sum.valued"
            addends.append(
                (sign, format_message(key, what=format_dice(node), value="+".join(map(str, faces))))
            )
            remainder -= sign * sum(faces)
    if len(other_terms) == 1:
        [(sign, node)] = other_terms
        addends.append((sign, _format_term_with_value(formatter.format_operand(node), sign * remainder)))
    elif other_terms:
        combined_text = _join_addends([(sign, formatter.format_operand(node)) for sign, node in other_terms])
        addends.append((1, _format_term_with_value(f"({combined_text})", remainder)))
    return addends, consumed_roll_count


def _format_term_with_value(term_text: str, value: int) -> str:
    return format_message("log.sum.valued", what=term_text, value=value)


def _join_addends(addends: Sequence[Addend]) -> str:
    text = " ".join(f"{'+' if sign > 0 else '−'} {term_text}" for sign, term_text in addends)
    return "−" + text[2:] if text.startswith("−") else text[2:] or "0"


def _describe_outcome(
    event: Event, event_details: EventDetails, value: int, names: DisplayNames
) -> Iterator[str]:
    if event["event"] == "damage":
        yield from _describe_damage(event, event_details, names)
        return
    yield format_number(value)
    if event["event"] == "change" and abs(event["by"]) < value:
        yield format_message("log.sum.room", n=abs(event["by"]))


def _describe_damage(event: Event, event_details: EventDetails, names: DisplayNames) -> Iterator[str]:
    """Yield the steps from a hit's amount to the HP lost.

    They are block, resistance, shared auras, absorption and the cap.
    """
    yield format_message(
        "log.damage.amount", amount=event["amount"], element=get_element_name(event["element"], names)
    )
    resisted = event["amount"] - event["blocked"] - event_details.unblocked_damage
    if event["blocked"]:
        yield format_message("log.damage.blocked", **event)
    if event_details.immune:
        yield format_message("log.damage.immune")
    elif resisted:
        yield format_message(
            "log.damage.resisted" if resisted > 0 else "log.damage.weakness", n=abs(resisted)
        )
    for cover in event_details.covers:
        cover_values = {
            "aura": names.get_name(cover.aura, "auras"),
            "bearer": names.get_creature_name(cover.aura_owner),
        }
        yield format_message("log.damage.cover", **cover_values)
    if event["absorbed"]:
        yield format_message("log.damage.absorbed", **event)
    if event_details.unblocked_damage > event["absorbed"] + event["lost"]:
        yield format_message("log.damage.capped" if event["hp"] else "log.damage.last", n=event["lost"])
