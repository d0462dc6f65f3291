"""Lower and upper bounds of an expression, by interval arithmetic."""

from collections.abc import Mapping
from math import floor, inf, isfinite

from sim.content.models.dice import Dice, ExplodingDice, KeptDice, get_max_roll, get_min_roll
from sim.content.models.expression_symbols import CHARACTERISTICS
from sim.content.models.expressions import Figure, Node, Number, Operation

Bounds = tuple[float, float]
BOOLEAN_OPERATORS = ("<", "<=", ">", ">=", "==", "!=", "and", "or", "not")  # evaluate to 1 or 0
_UNBOUNDED = (-inf, inf)


def compute_bounds(node: Node, known_stats: Mapping[str, int]) -> Bounds:
    """Return (lower, upper) bounds of `node`, not necessarily tight.

    `known_stats` holds values for `self`.
    """
    match node:
        case Number(value):
            return value, value
        case Dice() | KeptDice() | ExplodingDice():
            return get_min_roll(node), get_max_roll(node)
        case Figure("self", name) if name in known_stats:
            return known_stats[name], known_stats[name]
        case Figure(_, name) if name not in CHARACTERISTICS:
            return 0, inf
        case Operation(operator, operands):
            return _combine_bounds(operator, [compute_bounds(operand, known_stats) for operand in operands])
    return _UNBOUNDED


def _combine_bounds(operator: str, operands: list[Bounds]) -> Bounds:
    """Return the bounds of `operator` applied to operands with the bounds `operands`."""
    if operator in BOOLEAN_OPERATORS:
        return 0, 1
    lows, highs = zip(*operands[operator == "if" :], strict=True)
    match operator:
        case "if" | "pick":
            return min(lows), max(highs)
        case "min":
            return min(lows), min(highs)
        case "max":
            return max(lows), max(highs)
        case "+":
            return sum(lows), sum(highs)
        case "-":
            return lows[0] - highs[1], highs[0] - lows[1]
        case "*":
            corners = [left * right if left and right else 0 for left in operands[0] for right in operands[1]]
            return min(corners), max(corners)
        case "//" if lows[1] > 0 and isfinite(highs[1]):
            corners = [
                floor(left / divisor) if isfinite(left) else left
                for left in operands[0]
                for divisor in operands[1]
            ]
            return min(corners), max(corners)
        case "%" if lows[1] > 0:
            return 0, highs[1] - 1
    return _UNBOUNDED
