"""Parse amounts (`2к6+level`) and conditions (`target.hp <= 3`) into syntax trees, without executing them.

The class and field names of the nodes are part of the scenario digest, which hashes their `repr`.
"""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from sim import limits
from sim.content.models import expression_symbols as words
from sim.content.models.dice import DICE_PATTERN, AnyDice, parse_dice
from sim.content.models.expression_symbols import ExpressionUsage
from sim.errors import suggest_close_match
from sim.i18n.message import Message


@dataclass(frozen=True, slots=True)
class Number:
    value: float


@dataclass(frozen=True, slots=True)
class Param:
    """A reference to one of a policy's `params`."""

    name: str


@dataclass(frozen=True, slots=True)
class Figure:
    """A variable or function that reads battle state, such as `target.hp` or `count('undead', 2)`.

    Attributes:
        subject: A creature (self, target, giver, attacker), or ability, weapon, blow, battle or effect.
        name: Variable or function name.
        named: The quoted argument of a function, if any.
        radius: The radius argument of a function, if any.
    """

    subject: str
    name: str
    named: str | None = None
    radius: Node | None = None


@dataclass(frozen=True, slots=True)
class Operation:
    """An operator and its operands. `pick` is the d4 choice in `1/2/Т/Л`; `if` takes (test, then, else)."""

    operator: str
    operands: tuple[Node, ...]


Node = Number | AnyDice | Param | Figure | Operation


@dataclass(frozen=True, slots=True)
class Expression:
    """An amount or a condition: its source text and syntax tree."""

    text: str
    tree: Node


_OPERATORS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.And: "and", ast.Or: "or"},
}
_TYPOGRAPHIC_OPERATORS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="}
)
_QUOTED_STRING = re.compile(r"""('[^']*'|"[^"]*")""")
_LEADING_ZEROS = re.compile(r"(?<![\w.])0+(?=[0-9])")
_DICE_CALL = "__dice__"


def walk_nodes(node: Node) -> Iterator[Node]:
    """Yield `node` and all its descendants in pre-order."""
    yield node
    if isinstance(node, Operation):
        for operand in node.operands:
            yield from walk_nodes(operand)
    elif isinstance(node, Figure) and node.radius is not None:
        yield from walk_nodes(node.radius)


def iter_variables(*expressions: Expression | None) -> Iterator[Figure]:
    """Yield every `Figure` node in `expressions`, skipping expressions that are None."""
    nodes = (node for expression in expressions if expression for node in walk_nodes(expression.tree))
    return (node for node in nodes if isinstance(node, Figure))


@lru_cache(maxsize=4096)
def parse_expression(text: str, usage: ExpressionUsage) -> Expression:
    """Parse `text` as an expression. Quoted names and params are validated later, by the loader.

    Raises:
        ValueError: `text` is malformed or uses something that `usage` does not allow.
    """
    if len(text) > limits.EXPRESSION_LENGTH:
        raise ValueError(Message(t"an expression may have at most {limits.EXPRESSION_LENGTH} characters"))
    source = _convert_to_python(text, usage)
    parts = (
        re.split(r"(?<!/)/(?!/)", source)
        if usage in (ExpressionUsage.AMOUNT, ExpressionUsage.FIXED)
        else [source]
    )
    if len(parts) == 1:
        return Expression(text, _parse_part(source, text, usage))
    if len(parts) != 4 or usage is ExpressionUsage.FIXED:
        raise ValueError(
            Message(t"'{text}': slashes separate four values, as in 1/2/body/agility. To divide, write //")
        )
    return Expression(text, Operation("pick", tuple(_parse_part(part, text, usage) for part in parts)))


def _convert_to_python(text: str, usage: ExpressionUsage) -> str:
    """Rewrite `text` in Python syntax: ASCII operators, no leading zeros, and dice as function calls."""

    def format_dice_call(match: re.Match[str]) -> str:
        is_param = (
            usage is ExpressionUsage.POLICY and not match["sides"]
        )  # in a policy, `d%-2` is param `d` modulo -2
        return match[0] if is_param else f" {_DICE_CALL}({match[0].strip()!r})"

    segments = _QUOTED_STRING.split(text)
    for index in range(0, len(segments), 2):
        segment = re.sub(r"\s+", " ", segments[index].translate(_TYPOGRAPHIC_OPERATORS))
        segment = DICE_PATTERN.sub(format_dice_call, segment)
        segments[index] = _LEADING_ZEROS.sub("", segment)
    return "".join(segments)


def _parse_part(source: str, text: str, usage: ExpressionUsage) -> Node:
    """Parse the Python-syntax `source`. `text` is the original expression, quoted in error messages."""
    try:
        if "#" in _QUOTED_STRING.sub("", source):
            raise SyntaxError
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            body = ast.parse(source.strip(), mode="eval").body
    except SyntaxError, ValueError, RecursionError, MemoryError:
        example = (
            "target.hp <= 3"
            if usage not in (ExpressionUsage.AMOUNT, ExpressionUsage.FIXED)
            else Message(t"3, d4+1 or 3+level")
        )
        hint = Message(t" To compare, write ==.") if re.search(r"(?<![=<>!])=(?!=)", source) else ""
        if re.search(_DICE_CALL + r"\('[^']*'\)[!\w]|[dкд][0-9]+[a-zа-я]", source, re.IGNORECASE):
            hint += Message(t" Dice may be written 2d6, d%, d6!, 2d6kh1, 2d6kl1, 4d6dl1 or 4d6dh1.")
        raise ValueError(
            Message(t"cannot parse '{text}'; expected something like {example}.{hint}")
        ) from None
    try:
        return _AstConverter(usage).convert_node(body, 0)
    except ValueError as error:
        raise ValueError(Message(t"'{text}': {error}")) from None


@dataclass(frozen=True)
class _AstConverter:
    """Converts a Python AST to expression nodes, rejecting constructs that `usage` does not allow."""

    usage: ExpressionUsage

    def convert_node(self, node: ast.expr, depth: int) -> Node:
        """Convert the Python AST `node` to an expression tree; raise `ValueError` on other syntax."""
        if depth > limits.EXPRESSION_DEPTH:
            raise ValueError(Message(t"nested more than {limits.EXPRESSION_DEPTH} deep"))

        def build_operation(operator: str, *operands: ast.expr) -> Operation:
            return Operation(operator, tuple(self.convert_node(operand, depth + 1) for operand in operands))

        match node:
            case ast.Constant(value=int() | float() as value):
                return self.convert_number(value)
            case ast.UnaryOp(op=ast.Not()):
                return build_operation("not", node.operand)
            case ast.UnaryOp(op=ast.USub()):
                return build_operation("-", ast.Constant(0), node.operand)
            case ast.UnaryOp(op=ast.UAdd()):
                return self.convert_node(node.operand, depth + 1)
            case ast.BinOp() if type(node.op) in _OPERATORS:
                return build_operation(_OPERATORS[type(node.op)], node.left, node.right)
            case ast.BoolOp():
                return build_operation(_OPERATORS[type(node.op)], *node.values)
            case ast.Compare() if all(type(op) in _OPERATORS for op in node.ops):
                operands = [node.left, *node.comparators]
                comparisons = [
                    build_operation(_OPERATORS[type(op)], *operands[i : i + 2])
                    for i, op in enumerate(node.ops)
                ]
                return comparisons[0] if len(comparisons) == 1 else Operation("and", tuple(comparisons))
            case ast.IfExp():
                return build_operation("if", node.test, node.body, node.orelse)
            case ast.Name():
                return self.convert_identifier(node.id)
            case ast.Attribute(value=ast.Name(id=subject)):
                return self.convert_attribute(subject, node.attr)
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, _, *_], keywords=[]):
                return build_operation(name, *node.args)
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self.convert_call("self", name, node.args, depth)
            case ast.Call(func=ast.Attribute(ast.Name(id=creature), name), keywords=[]) if (
                creature in words.CREATURE_SUBJECTS
            ):
                return self.convert_call(creature, name, node.args, depth)
        raise ValueError(
            Message(
                t"only numbers, variables, + - * // %, comparisons, and, or, not, min and max are allowed"
            )
        )

    def convert_number(self, value: float) -> Number:
        if abs(value) > limits.NUMBER:
            raise ValueError(Message(t"a number may be at most {limits.NUMBER:,}"))
        if self.usage in (ExpressionUsage.AMOUNT, ExpressionUsage.FIXED) and value != int(value):
            raise ValueError(Message(t"an amount must be a whole number"))
        return Number(float(value))

    def convert_identifier(self, name: str) -> Node:
        """Convert the bare identifier `name` to a variable, a Boolean constant or a param."""
        if self.usage is not ExpressionUsage.POLICY:
            name = words.STAT_ABBREVIATIONS.get(name.upper(), name)
        if name.lower() in ("true", "false") and self.usage not in (
            ExpressionUsage.AMOUNT,
            ExpressionUsage.FIXED,
        ):
            return Number(float(name.lower() == "true"))
        if name in words.CREATURE_VARIABLES:
            return self.convert_attribute("target" if name == "distance" else "self", name)
        if name in words.BATTLE_VARIABLES:
            return self.validate_variable(Figure("battle", name))
        if name in words.EFFECT_VARIABLES:
            return self.validate_variable(Figure("effect", name))
        if self.usage is ExpressionUsage.POLICY:
            return Param(name)
        if name == words.D20_FACE:
            return self.validate_variable(Figure("battle", name))
        valid_names = (*words.CREATURE_VARIABLES, *words.BATTLE_VARIABLES, *words.EFFECT_VARIABLES)
        raise ValueError(Message(t"unknown word '{name}'.{suggest_close_match(name, valid_names)}"))

    def convert_attribute(self, subject: str, name: str) -> Figure:
        """Convert `subject.name` to a variable; raise `ValueError` if either part is unknown."""
        subjects = (*words.CREATURE_SUBJECTS, "ability", "weapon", "blow")
        if subject not in subjects:
            raise ValueError(Message(t"unknown word '{subject}'.{suggest_close_match(subject, subjects)}"))
        valid_names: tuple[str, ...] = words.HIT_VARIABLES if subject == "blow" else words.ABILITY_VARIABLES
        valid_names = words.CREATURE_VARIABLES if subject in words.CREATURE_SUBJECTS else valid_names
        if name in words.NAME_FUNCTIONS and name not in valid_names:
            raise ValueError(Message(t"{name} needs a name in quotes, as in {subject}.{name}('…')"))
        if name not in valid_names:
            raise ValueError(
                Message(t"{subject} has no variable '{name}'.{suggest_close_match(name, valid_names)}")
            )
        return self.validate_variable(Figure(subject, name))

    def convert_call(self, subject: str, name: str, arguments: list[ast.expr], depth: int) -> Node:
        """Convert a call of `name` to a dice or variable node; raise `ValueError` if it is invalid."""
        match arguments:
            case [ast.Constant(str() as text)] if name == _DICE_CALL and (
                dice := DICE_PATTERN.fullmatch(text)
            ):
                return self.convert_dice(dice)
            case [ast.Constant(str() as quoted_name)] if (
                name in words.NAME_FUNCTIONS or name == words.COUNT_FUNCTION
            ):
                return self.validate_variable(Figure(subject, name, quoted_name))
            case [ast.Constant(str() as quoted_name), radius] if name == words.COUNT_FUNCTION:
                return self.validate_variable(
                    Figure(subject, name, quoted_name, self.convert_node(radius, depth + 1))
                )
            case [radius] if name in words.RADIUS_FUNCTIONS:
                return self.validate_variable(
                    Figure(subject, name, None, self.convert_node(radius, depth + 1))
                )
        if name in words.NAME_FUNCTIONS or name == words.COUNT_FUNCTION:
            raise ValueError(Message(t"{name} needs a name in quotes, as in {name}('…')"))
        if name in (*words.RADIUS_FUNCTIONS, "min", "max"):
            raise ValueError(Message(t"{name} has the wrong number of arguments"))
        valid_names = (*words.NAME_FUNCTIONS, *words.RADIUS_FUNCTIONS, words.COUNT_FUNCTION, "min", "max")
        raise ValueError(Message(t"unknown function '{name}'.{suggest_close_match(name, valid_names)}"))

    def convert_dice(self, match: re.Match[str]) -> AnyDice:
        if self.usage is not ExpressionUsage.AMOUNT:
            raise ValueError(Message(t"dice are rolled only in an effect's amount"))
        return parse_dice(match)

    def validate_variable(self, variable: Figure) -> Figure:
        """Return `variable`. Raise ValueError if `usage` does not allow reading it."""
        if self.usage is ExpressionUsage.FIXED and (
            variable.subject != "self" or variable.name not in words.STATIC_VARIABLES
        ):
            raise ValueError(
                Message(t"this is evaluated before the battle, so it may read only level and characteristics")
            )
        if variable.subject == "effect" and self.usage not in (
            ExpressionUsage.AMOUNT,
            ExpressionUsage.EFFECT_CONDITION,
        ):
            raise ValueError(Message(t"'{variable.name}' is available only inside an effect"))
        if variable.subject in ("ability", "weapon") and self.usage is not ExpressionUsage.POLICY:
            raise ValueError(Message(t"'{variable.subject}' is available only on a policy line"))
        if variable.subject in ("blow", "attacker") and self.usage is not ExpressionUsage.BONUS:
            raise ValueError(
                Message(t"'{variable.subject}' is available only in the `if` of one of `bonuses`")
            )
        if variable.subject == "giver" and (
            variable.radius is not None or variable.name == words.COUNT_FUNCTION
        ):
            raise ValueError(
                Message(t"creatures are counted around self or target, and not around the giver")
            )
        return variable
