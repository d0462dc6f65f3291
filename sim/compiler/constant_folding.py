"""Constant folding of expression trees."""

import math
import operator
from collections.abc import Callable, Mapping

from sim.content.models.expressions import Figure, Node, Number, Operation, Param

# Values known at compile time: a variable is keyed by (subject, name), a param by ("param", name).
Constants = Mapping[tuple[str, str], float]

OPERATOR_FUNCTIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "min": min,
    "max": max,
    "not": operator.not_,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
DIVISION_OPERATORS = ("/", "//", "%")


def fold_constants(node: Node, constants: Constants) -> Node:
    """Return `node` with `constants` substituted and every constant subexpression evaluated."""
    if isinstance(node, Param):
        return Number(constants["param", node.name])
    if isinstance(node, Figure):
        if node.radius is not None:
            return Figure(node.subject, node.name, node.named, fold_constants(node.radius, constants))
        value = constants.get((node.subject, node.name))
        return node if value is None else Number(value)
    if not isinstance(node, Operation):
        return node
    operands = [fold_constants(operand, constants) for operand in node.operands]
    if node.operator in ("and", "or"):
        return _fold_boolean_operation(node.operator, operands)
    values = [operand.value for operand in operands if isinstance(operand, Number)]
    if node.operator == "if" and isinstance(operands[0], Number):
        return operands[1 if operands[0].value else 2]
    # Leave division by zero and overflow to the engine, which reports them only if they are reached.
    divides_by_zero = node.operator in DIVISION_OPERATORS and values[1:] == [0]
    if len(values) == len(operands) and node.operator in OPERATOR_FUNCTIONS and not divides_by_zero:
        value = float(OPERATOR_FUNCTIONS[node.operator](*values))
        if math.isfinite(value):
            return Number(value)
    return Operation(node.operator, tuple(operands))


def map_leaves(node: Node, transform: Callable[[Node], Node]) -> Node:
    """Return `node` with `transform` applied to each leaf."""
    if isinstance(node, Operation):
        return Operation(node.operator, tuple(map_leaves(operand, transform) for operand in node.operands))
    return transform(node)


def _fold_boolean_operation(operator_name: str, operands: list[Node]) -> Node:
    """Drop the redundant operands of an `and` or `or`, preserving its numeric value."""
    remaining: list[Node] = []
    for position, operand in enumerate(operands, 1):
        short_circuits = isinstance(operand, Number) and bool(operand.value) == (operator_name == "or")
        if short_circuits or position == len(operands) or not isinstance(operand, Number):
            remaining.append(operand)
        if short_circuits:
            break
    return remaining[0] if len(remaining) == 1 else Operation(operator_name, tuple(remaining))


def fold_condition(node: Node) -> Node:
    """Simplify the folded expression `node` further, preserving only its truth value."""
    if not (isinstance(node, Operation) and node.operator in ("and", "or")):
        return node
    absorbing_value = node.operator == "or"
    operands = [fold_condition(operand) for operand in node.operands]
    if any(isinstance(operand, Number) and bool(operand.value) == absorbing_value for operand in operands):
        return Number(float(absorbing_value))
    remaining = tuple(operand for operand in operands if not isinstance(operand, Number))
    if len(remaining) > 1:
        return Operation(node.operator, remaining)
    return remaining[0] if remaining else Number(float(not absorbing_value))
