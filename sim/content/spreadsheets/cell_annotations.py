"""Parsing of annotated values: `7 (2d6)`, `1d6 + 2 fire`, `2 (light + shield)`, `4 клетки`."""

import re
from typing import NamedTuple

from sim.content.models.bounds import compute_bounds
from sim.content.models.expression_symbols import DEFENCES, ExpressionUsage
from sim.content.models.expressions import Node, parse_expression
from sim.content.models.fields import GAME_ELEMENTS
from sim.content.parsing.diagnostics import format_value
from sim.content.parsing.key_aliases import UNIT_TOKENS, find_canonical_word, matches_key, tokenize_text
from sim.content.parsing.source_nodes import AnnotatedStr
from sim.i18n.message import Message

# For each key, the words that stand for a number.
_NUMBER_WORDS = {
    "range": dict.fromkeys(("melee", "ближний", "ближний бой", "ближняя", "вплотную"), "1"),
    **{defence: dict.fromkeys(("none", "нет"), "0") for defence in DEFENCES},
}
_PARENTHESIZED_PATTERN = re.compile(r"([^()]*[^()\s])\s*\(([^()]+)\)")
_EXPLICIT_NUMBER_PATTERN = re.compile(r"([0-9]+) *\((?:number|число)\)", re.IGNORECASE)  # not a date serial
_MAX_TEXT_LENGTH = 500


class CellValue(NamedTuple):
    """A cell's value, and the damage element written next to it, if any."""

    value: str
    element: str | None = None


def parse_annotated_value(text: str, key: str, allows_dice: bool) -> CellValue:
    """Extract the value of field `key` from `text`. Of `7 (2d6)` that is the dice if `allows_dice`, else 7.

    Raises:
        ValueError: If an annotation contradicts the value.
    """
    if number := _NUMBER_WORDS.get(key, {}).get(text.casefold()):
        return CellValue(number)
    if not re.search(r"[\s(]", text):  # An annotation follows a space or a parenthesis.
        return CellValue(text)
    if number_match := _EXPLICIT_NUMBER_PATTERN.fullmatch(text):
        return CellValue(number_match[1])
    if len(text) > _MAX_TEXT_LENGTH or _try_parse_amount(text) or text.startswith(("[", "{", "'", '"')):
        return CellValue(text)
    text, element = _strip_trailing_words(text, key)
    match = None if _try_parse_amount(text) else _PARENTHESIZED_PATTERN.fullmatch(text)
    if not match:
        return CellValue(text, element)
    outer, inner = match[1], match[2].strip()
    if key == "damage" and not element and (element := _find_element(inner)):
        return CellValue(outer, element)
    for average, dice in ((outer, inner), (inner, outer)):
        if re.fullmatch("[0-9]{1,7}([.,]5)?", average) and _has_dice(dice):
            _check_average(float(average.replace(",", ".")), dice, text)
            return CellValue(dice if allows_dice else average, element)
    if re.search(r"[^\W\d]\(|[-−–+*×/<>=]\s*\(", text):  # a call or an operand of an invalid expression
        return CellValue(text, element)
    if not re.search("[0-9]", outer):  # as in "club (d8)"
        return CellValue(AnnotatedStr(inner, outer), element) if _has_dice(inner) else CellValue(text)
    outer_value = parse_annotated_value(outer, key, allows_dice)
    return CellValue(AnnotatedStr(outer_value.value, inner), element or outer_value.element)


def _strip_trailing_words(text: str, key: str) -> CellValue:
    """Strip a trailing element, unit or column name from `text`."""
    for word_count in (3, 2, 1):
        value_text, *trailing_words = text.rsplit(maxsplit=word_count)
        words = " ".join(trailing_words)
        if (
            re.search(r"[0-9()]", words)
            or not tokenize_text(words)
            or not re.search("[0-9%].*(?<![-+*])$", value_text)
        ):
            continue
        element = _find_element(words) if key == "damage" else None
        is_column_name = matches_key(words, key) or (key == "damage" and tokenize_text(words) == ("урона",))
        if trailing_words[0][0].isalpha() and (
            element or is_column_name or tokenize_text(words) in UNIT_TOKENS
        ):
            return CellValue(value_text.rstrip(","), element)
    value_text, _, word = text.rpartition(" ")
    is_custom_element = key == "damage" and word.isidentifier() and _try_parse_amount(value_text)
    return CellValue(value_text, word) if is_custom_element else CellValue(text)


def _try_parse_amount(text: str) -> Node | None:
    try:
        return parse_expression(text, ExpressionUsage.AMOUNT).tree
    except ValueError:
        return None


def _has_dice(text: str) -> bool:
    return bool(
        re.search(r"[dкд] *[0-9%]", text, re.IGNORECASE)
        and not text.startswith("+")
        and _try_parse_amount(text)
    )


def _find_element(words: str) -> str | None:
    """Return the element in text such as `fire`, `fire damage` or «урона огнём», or None."""
    element_text = " ".join(
        word for word in tokenize_text(words) if word not in ("damage", "dmg", "урон", "урона")
    )
    return find_canonical_word(element_text, GAME_ELEMENTS)


def _check_average(average: float, dice: str, text: str) -> None:
    """Raise `ValueError` if `average` is not the mean of `dice`; it may then be, say, an attack count."""
    low, high = compute_bounds(parse_expression(dice, ExpressionUsage.AMOUNT).tree, {})
    is_symmetric = re.fullmatch(r"[-+−–\s0-9dDкКдД]+", dice)  # no dropped or exploding dice
    if not (abs(average - max((low + high) / 2, 1)) <= 1 if is_symmetric else low <= average <= high):
        raise ValueError(
            Message(
                t"in {format_value(text)}, {average:g} is not the average of {dice}. Keep one of the two."
            )
        )
