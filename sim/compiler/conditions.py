"""Compile conditions to branching chains of range tests.

Most tests compare one variable with a constant, so they run without the stack machine.
"""

from math import inf, nextafter

from sim.compiler.bytecode import BytecodeWriter, compile_expression, is_creature_count
from sim.compiler.constant_folding import fold_constants
from sim.compiler.scenario_compiler import ScenarioCompiler
from sim.content.models.expressions import Expression, Figure, Node, Number, Operation
from sim.i18n.message import Message
from sim.layout.enums import NONE, ConditionResult

_NO_LOAD_INSTRUCTION = (0, 0, 0, 0, False, False)
_MIRRORED_OPERATORS = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def _convert_to_interval(operator: str, number: float) -> tuple[float, float, bool]:
    """Return `x <operator> number` as (inclusive lower bound, inclusive upper bound, negate)."""
    low = nextafter(number, inf) if operator == ">" else -inf if operator in ("<", "<=") else number
    high = nextafter(number, -inf) if operator == "<" else inf if operator in (">", ">=") else number
    return low, high, operator == "!="


def _normalize_comparison(node: Node) -> tuple[Node, str, float]:
    """Return `node` as (expression, operator, constant). Any other form becomes `node != 0`."""
    if isinstance(node, Operation) and node.operator in _MIRRORED_OPERATORS:
        left, right = node.operands
        if isinstance(right, Number):
            return left, node.operator, right.value
        if isinstance(left, Number):
            return right, _MIRRORED_OPERATORS[node.operator], left.value
    return node, "!=", 0


def compile_test_chain(
    compiler: ScenarioCompiler, tree: Node, description: str, respects_hidden_stats: bool = False
) -> int:
    """Write the tests of `tree` and return the index of the first.

    Return a `ConditionResult` instead if `tree` is constant.
    """

    def write_tests(node: Node, if_true: int, if_false: int) -> int:
        """Write the tests of `node` in reverse, so that jump targets exist, and return the entry index."""
        if isinstance(node, Number):
            return if_true if node.value else if_false
        if isinstance(node, Operation) and node.operator == "not":
            return write_tests(node.operands[0], if_false, if_true)
        if isinstance(node, Operation) and node.operator in ("and", "or"):
            is_conjunction = node.operator == "and"
            start = if_true if is_conjunction else if_false
            for operand in reversed(node.operands):
                start = (
                    write_tests(operand, start, if_false)
                    if is_conjunction
                    else write_tests(operand, if_true, start)
                )
            return start
        expression, operator, number = _normalize_comparison(node)
        if isinstance(expression, Figure) and not is_creature_count(expression):
            source = (
                BytecodeWriter(compiler, respects_hidden_stats).build_load_instruction(expression),
                NONE,
            )
        else:
            source = (
                _NO_LOAD_INSTRUCTION,
                compile_expression(compiler, expression, description, respects_hidden_stats),
            )
        return compiler.add(
            "comparisons", (*source, *_convert_to_interval(operator, number), if_true, if_false)
        )

    return write_tests(tree, ConditionResult.TRUE, ConditionResult.FALSE)


def compile_condition(compiler: ScenarioCompiler, condition: Expression | None, name: str) -> int:
    """Fold and compile `condition`; None is always true. Run-time errors quote `name`."""
    if condition is None:
        return ConditionResult.TRUE
    return compile_test_chain(
        compiler, fold_constants(condition.tree, {}), Message(t"'{condition.text}' of '{name}'")
    )
