"""Detect an amount whose notation has another meaning in other games.

An amount in parentheses is explicit: it means the arithmetic that it spells.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from math import inf

from sim.content.models.bounds import BOOLEAN_OPERATORS, compute_bounds
from sim.content.models.dice import AnyDice
from sim.content.models.effects import ChangeStat, SetStat, Strike
from sim.content.models.expression_symbols import CONDITION_KEYS
from sim.content.models.expressions import Expression, Number, Operation, walk_nodes
from sim.content.models.fields import Model, get_field_names
from sim.content.models.serialization import walk_model
from sim.content.parsing import scalars
from sim.content.parsing.source_nodes import KeyPath
from sim.i18n.message import Message

_ZERO_ALLOWED_FIELDS = ("cost", "radius", "within", "extra")
_FIRST_FACE = re.compile(r"(?:[^/]|//)+")  # of an `a/b/c/d` pick; all of any other amount
_NOTATIONS = {
    r"\b([2-9]|[0-9]{2,}) *[dкд] *[0-9]+ *- *l\b": Message(
        t"subtracts the user's level from the roll. To drop the lowest die, write dl1, as in 4d6dl1"
    ),
    r"[dкд] *6{2,3}\b": Message(t"rolls one die with that many sides. For tens and units, write d6*10+d6"),
    r"^[0-9]+ *- *[0-9]+$": Message(t"is a subtraction, not a range. For a range, write dice such as d6"),
    r"\+ *[0-9]+ *- *[0-9]+(?! *[dкд*/%\w])": Message(
        t"adds one number and subtracts the next. For a range, write dice such as d6"
    ),
    r"(?<![0-9])1?[dкд][0-9%]+ *k[hl]?1?\b|\b([0-9]+)[dкд][0-9%]+ *k[hl]?\1\b": Message(
        t"keeps every die that it rolls. For the better of two, write 2d20kh1"
    ),
    r"^([^/]*[dкд] *[0-9][^/]*/){3}[^/]*[dкд] *[0-9]": Message(
        t"is one of the four rolls, picked by a d4. For several blows, list each under `effects`"
    ),
    r"^[0-9]+ *× *\(?[0-9]*[dкд] *[0-9]": Message(
        t"multiplies one roll. For several blows, list each under `effects`"
    ),
    r"\b0[xbo][0-9]|[0-9][e_][0-9]": Message(
        t"is parsed as a numeric literal in another notation. Write it in decimal digits"
    ),
}


def is_explicit(text: str) -> bool:
    """Return whether the expression `text`, or the first face of a pick, is enclosed in parentheses."""
    depths = accumulate((character == "(") - (character == ")") for character in text)
    end = next((index for index, depth in enumerate(depths) if depth == 0), 0)
    return text.startswith("(") and bool(re.fullmatch(r"\s*(/[^/].*)?", text[end + 1 :]))


def make_explicit(text: str) -> str:
    """Return the explicit spelling of the amount `text`."""
    return text if is_explicit(text) else _FIRST_FACE.sub(lambda face: f"({face[0].strip()})", text, count=1)


def iter_amounts(model: Model) -> Iterator[tuple[KeyPath, Expression, float]]:
    """Yield (key path, amount, value that it must reach to have an effect) for each amount set in `model`."""
    for keys, part in walk_model(model):
        for key, name in get_field_names(type(part)).items() if isinstance(part, Model) else ():
            amount = getattr(part, name)
            if isinstance(amount, Expression) and name in part.model_fields_set and key not in CONDITION_KEYS:
                is_penalty = isinstance(part, Strike) and amount.text.strip("()-−").isdecimal()
                is_signed = is_penalty or isinstance(part, ChangeStat | SetStat)
                yield (*keys, key), amount, -inf if is_signed else int(key not in _ZERO_ALLOWED_FIELDS)


def describe_ambiguity(amount: Expression, required_maximum: float) -> str | None:
    """Return how `amount` is read and how to write its other reading; None if it is unambiguous."""
    tree, text = amount.tree, amount.text.translate(scalars.DASH_TRANSLATION).casefold()
    if is_explicit(text):
        return None
    if isinstance(tree, Operation) and tree.operator in BOOLEAN_OPERATORS:
        if any(isinstance(node, AnyDice) for node in walk_nodes(tree)):
            return Message(
                t"compares the sum of the dice, and does not count successes: it evaluates to 1 or 0. To "
                t"count successes, add a comparison for each die, as in (d10>7)+(d10>7). To choose a roll, "
                t"use `one_of`"
            )
        return Message(t"is a comparison: it evaluates to 1 or 0. For a condition, write it under `if`")
    if isinstance(tree, Operation) and re.fullmatch(r"[0-9]*[dкд][0-9]+ *- *[0-9]*[dкд][0-9]+", text):
        first, second = (compute_bounds(dice, {})[1] for dice in tree.operands)
        if first < second:
            return Message(
                t"subtracts the second roll from the first, so it is mostly 0. For a range, choose one of "
                t"the two"
            )
    unquoted_text = re.sub(r"'[^']*'", "", text)
    for pattern, message in _NOTATIONS.items():
        if re.search(pattern, unquoted_text):
            return message
    maximum = compute_bounds(tree, {})[1]
    if maximum < required_maximum and tree != Number(0):
        return Message(
            t"evaluates to at most {maximum:g}, so it is never above 0 and counts as 0. For a loss or a "
            t"range, write a positive amount, such as 2 or d6"
        )
    return None
