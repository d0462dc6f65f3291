"""Number separators and plural rules, shared by errors, warnings and results."""

import re
from numbers import Integral, Real
from string import Formatter
from typing import Any
lazy from decimal import Decimal

_RUSSIAN_NUMBER_SEPARATORS = str.maketrans({",": "\N{NO-BREAK SPACE}", ".": ","})


class LocaleFormatter(Formatter):
    """`str.format` for `language`, with two extensions.

    - Numbers use the language's separators (10,000 and 0.5, or 10 000 and 0,5), and are grouped by default.
      A percentage gets extra decimals if it would otherwise be rounded to 0% or 100%.
    - `{n:battle|battles}` and `{n:бой|боя|боёв}` select the plural form for n.
    """

    def __init__(self, language: str) -> None:
        self.language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[self._get_plural_index(value)]
        if isinstance(value, Real | Decimal):
            return self._format_number(value, format_spec)
        return format(value, format_spec)

    def _format_number(self, value: Any, spec: str) -> str:
        if percent_match := re.fullmatch(r"\.(\d)%", spec):
            decimals = 0 if value in (0, 1) else compute_percent_decimals(100 * value, int(percent_match[1]))
            spec = f".{decimals}%"
        text = format(value, spec or ("," if isinstance(value, Integral) else ",.10g"))
        return text.translate(_RUSSIAN_NUMBER_SEPARATORS) if self.language == "ru" else text

    def _get_plural_index(self, count: float) -> int:
        if self.language == "en":
            return 0 if abs(count) == 1 else 1
        if count != int(count):
            return 1
        tens, units = divmod(abs(int(count)) % 100, 10)
        if tens == 1 or units == 0 or units > 4:
            return 2
        return 0 if units == 1 else 1


def compute_percent_decimals(percent: float, min_decimals: int) -> int:
    """Return the fewest decimals, from `min_decimals` to 6, at which `percent` rounds to neither 0 nor 100.

    Returns `min_decimals` if there is no such count.
    """
    return next(
        (decimals for decimals in range(min_decimals, 7) if round(percent, decimals) not in (0, 100)),
        min_decimals,
    )
