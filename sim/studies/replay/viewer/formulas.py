"""Format expression trees (amounts and conditions) as localized text."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sim.content.models.dice import AnyDice, ExplodingDice, KeptDice
from sim.content.models.expression_symbols import COUNT_FUNCTION, CREATURE_SUBJECTS
from sim.content.models.expressions import Figure, Node, Number, Operation, Param
from sim.i18n import format_message, format_number, has_message
from sim.rendering.display_names import DisplayNames

_COMPARISON_SYMBOLS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥", "==": "=", "!=": "≠"}
_ARITHMETIC_SYMBOLS = {"+": "+", "-": "−", "*": "×", "/": "/", "//": "÷", "%": "mod"}
_SUM_PRECEDENCE, _PRODUCT_PRECEDENCE, _ATOM_PRECEDENCE = 1, 2, 3
_NAMED_KINDS = ("auras", "creatures", "mysteries", "items", "weapons", "gear", "tags")

# The roles that `self` and `target` denote in each context where an expression can occur.
ABILITY_ROLES = {"self": "user", "target": "target"}
AURA_OWNER_ROLES = {"self": "bearer", "target": "target"}
AURA_TICK_ROLES = {"self": "giver", "target": "bearer"}
TERRAIN_ROLES = {"self": "maker", "target": "occupant"}


@dataclass(frozen=True)
class ExpressionFormatter:
    """Formats expressions for one context.

    Attributes:
        roles: Maps `self` and `target` to the role words used in message keys.
        params: Values of the policy's parameters.
        user: Display name of the creature that evaluates the expression; "" if unknown.
    """

    names: DisplayNames
    roles: Mapping[str, str] = field(default_factory=ABILITY_ROLES.copy)
    params: Mapping[str, float] = field(default_factory=dict)
    user: str = ""

    def format_amount(self, node: Node, outer_precedence: int = 0) -> str:
        """Format a numeric `node`, in parentheses if its precedence is below `outer_precedence`."""
        match node:
            case Number(value):
                return format_number(int(value) if value == int(value) else value)
            case Param(name):
                return self.format_amount(Number(self.params[name]))
            case Figure() if has_message(f"formula.{_get_message_group(node)}.{node.name}"):
                return self._format_variable(node)
            case Operation("-", (Number(0), operand)):
                text, precedence = f"−{self.format_amount(operand, _ATOM_PRECEDENCE)}", _SUM_PRECEDENCE
            case Operation(operator, (left, right)) if operator in _ARITHMETIC_SYMBOLS:
                precedence = _SUM_PRECEDENCE if operator in "+-" else _PRODUCT_PRECEDENCE
                left_text = self.format_amount(left, precedence)
                right_text = self.format_amount(right, precedence + (operator != "+"))
                text = f"{left_text} {_ARITHMETIC_SYMBOLS[operator]} {right_text}"
            case Operation("min" | "max" as function_name, operands):
                return format_message(
                    f"formula.{function_name}", values="; ".join(map(self.format_amount, operands))
                )
            case Operation("pick", operands):
                values = " / ".join(self.format_amount(operand, _ATOM_PRECEDENCE) for operand in operands)
                text, precedence = format_message("formula.pick", values=values), 0
            case Operation("if", (test, then, otherwise)):
                parts = {
                    "then": self.format_amount(then, _SUM_PRECEDENCE),
                    "otherwise": self.format_amount(otherwise),
                }
                text, precedence = format_message("formula.if", test=self.format_condition(test), **parts), 0
            case Operation() | Figure():
                text, precedence = (
                    format_message("formula.if", test=self.format_condition(node), then=1, otherwise=0),
                    0,
                )
            case _:
                return format_dice(node)
        return f"({text})" if precedence < outer_precedence else text

    def format_operand(self, node: Node) -> str:
        """Format `node` for use next to other text or operators, in parentheses unless it is atomic."""
        return self.format_amount(node, _ATOM_PRECEDENCE)

    def format_condition(self, node: Node, is_positive: bool = True, outer_operator: str = "") -> str:
        """Format `node` as a condition, negated if `is_positive` is false.

        `outer_operator` is the enclosing "and" or "or", or "" at the top level; it decides the parentheses.
        """
        match node:
            case Operation("not", (operand,)):
                return self.format_condition(operand, not is_positive, outer_operator)
            case Operation("and" | "or" as source_operator, operands):
                connective = source_operator if is_positive else {"and": "or", "or": "and"}[source_operator]
                parts = (self.format_condition(operand, is_positive, connective) for operand in operands)
                text = f" {format_message(f'formula.{connective}')} ".join(parts)
                return text if outer_operator in ("", connective) else f"({text})"
            case Operation(operator, (left, right)) if operator in _COMPARISON_SYMBOLS:
                left_text = self.format_amount(left, _SUM_PRECEDENCE)
                right_text = self.format_amount(right, _SUM_PRECEDENCE)
                test = f"{left_text} {_COMPARISON_SYMBOLS[operator]} {right_text}"
                return test if is_positive else format_message("formula.not", test=test)
            case Figure() if has_message(f"formula.test.{_get_message_group(node)}.{node.name}.yes"):
                key = f"formula.test.{_get_message_group(node)}.{node.name}.{'yes' if is_positive else 'no'}"
                return format_message(key, **self._build_message_values(node))
        return f"{self.format_amount(node, _SUM_PRECEDENCE)} {'≠' if is_positive else '='} 0"

    def get_role(self, subject: str) -> str:
        return self.roles.get(subject, subject)

    def _format_variable(self, variable: Figure) -> str:
        """Format `variable` as localized text, naming the creature or ability that it belongs to."""
        name = (
            f"{variable.name}_within"
            if variable.name == COUNT_FUNCTION and variable.radius
            else variable.name
        )
        text = format_message(
            f"formula.{_get_message_group(variable)}.{name}", **self._build_message_values(variable)
        )
        if name == "distance":
            return text
        if variable.subject in CREATURE_SUBJECTS:
            return format_message(f"formula.of.{self.get_role(variable.subject)}", what=text)
        return (
            format_message(f"formula.of.{variable.subject}", what=text)
            if _get_message_group(variable) == "ability"
            else text
        )

    def _build_message_values(self, variable: Figure) -> dict[str, str]:
        argument_name = self.names.get_name(variable.named or "", *_NAMED_KINDS)
        if variable.name == "defence":
            argument_name = format_message(f"log.stats.{variable.named}_defence")
        values = {
            "named": argument_name,
            "radius": self.format_operand(variable.radius) if variable.radius else "",
        }
        return values | {
            "who": self._format_subject(variable.subject),
            "reader": self._format_subject("self"),
        }

    def _format_subject(self, subject: str) -> str:
        key = f"formula.who.{self.get_role(subject)}"
        return (
            self.user if self.user and subject == "self" else format_message(key) if has_message(key) else ""
        )


def format_dice(node: AnyDice) -> str:
    text = format_message(
        "formula.dice", count=format_number(node.count) if node.count > 1 else "", sides=node.sides
    )
    if isinstance(node, KeptDice):
        return format_message("formula.highest" if node.highest else "formula.lowest", dice=text, n=node.kept)
    return format_message("formula.exploding", dice=text) if isinstance(node, ExplodingDice) else text


def _get_message_group(variable: Figure) -> str:
    if variable.subject in CREATURE_SUBJECTS:
        return "creature"
    return "ability" if variable.subject == "weapon" else variable.subject
