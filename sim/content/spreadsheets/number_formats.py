"""Interpretation of Excel number formats: 1 may be displayed as 100%, and 6 as d6."""

import operator
import re
from functools import lru_cache
from typing import NamedTuple

# In order: literal text; padding, colors and conditions; any other single character.
_TOKEN_PATTERN = re.compile(r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|[_*].|\[(?P<bracket>[^\]]*)\]|(?P<sign>.)')
_CONDITION_PATTERN = re.compile(r"(<=|>=|<>|<|>|=) *(-?[0-9]+(?:\.[0-9]+)?)")
_COMPARISON_OPERATORS = {
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
    **{">": operator.gt, ">=": operator.ge, "<>": operator.ne},
}
_DICE_PATTERN = re.compile(r"[0-9]*[dкд][0-9]+([-+][0-9]+)?", re.IGNORECASE)


class _FormatSection(NamedTuple):
    """One of the semicolon-separated sections of a number format."""

    condition: tuple[str, float] | None = None
    percent_sign_count: int = 0  # Each scales the number by 100. Quoted or escaped signs do not count.
    prefix: str = ""  # literal text around the digits
    suffix: str = ""
    has_digits: bool = False


def format_cell_number(value: float, number_format: str) -> str:
    """Return `value` as text: as a percentage or dice if `number_format` displays it so, else as a number."""
    section = _select_section(value, _parse_number_format(number_format))
    if section.percent_sign_count:
        return f"{value * 100**section.percent_sign_count:.15g}%"
    displayed_text = f"{section.prefix}{value:.15g}{section.suffix}".replace(" ", "")
    return (
        displayed_text if section.has_digits and _DICE_PATTERN.fullmatch(displayed_text) else f"{value:.15g}"
    )


def _select_section(value: float, sections: tuple[_FormatSection, ...]) -> _FormatSection:
    """Return the first section whose condition `value` meets; if there are no conditions, select by sign."""
    if not any(section.condition for section in sections):
        return sections[value < 0 and len(sections) > 1]
    matching_sections = (
        section
        for section in sections
        if not section.condition or _COMPARISON_OPERATORS[section.condition[0]](value, section.condition[1])
    )
    return next(matching_sections, _FormatSection())


@lru_cache(maxsize=256)
def _parse_number_format(number_format: str) -> tuple[_FormatSection, ...]:
    """Split `number_format` at ";" into sections, each with its condition, prefix and suffix."""
    sections = [_FormatSection()]
    for token in _TOKEN_PATTERN.finditer(number_format[:255].replace("General", "0")):
        section, symbol = sections[-1], token["sign"] or ""
        text = token["quoted"] or token["escaped"] or symbol
        if symbol == ";":
            sections.append(_FormatSection())
        elif symbol == "%":
            sections[-1] = section._replace(percent_sign_count=section.percent_sign_count + 1)
        elif symbol and symbol in "0#?.,":
            sections[-1] = section._replace(has_digits=True)
        elif condition := _CONDITION_PATTERN.fullmatch(token["bracket"] or ""):
            sections[-1] = section._replace(condition=(condition[1], float(condition[2])))
        elif section.has_digits:
            sections[-1] = section._replace(suffix=section.suffix + text)
        else:
            sections[-1] = section._replace(prefix=section.prefix + text)
    return tuple(sections)
