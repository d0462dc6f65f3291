"""Translate a `Message` into Russian by looking up its template."""

import re
lazy from decimal import Decimal

from sim.i18n.locale_formatter import LocaleFormatter
from sim.i18n.message import Message
from sim.i18n.message_catalog import (
    NUMBER_PATTERN,
    find_term,
    is_number_spec,
    load_translations,
    normalize_key,
)
from sim.i18n.text_matching import match_message


def translate_to_russian(text: str) -> str:
    """Return `text` in Russian. A plain string is first matched against the catalog's keys."""
    return _translate_message(text if isinstance(text, Message) else match_message(text))


def _translate_message(text: str) -> str:
    """Translate `text` if it is a `Message`. A template that has no entry only joins its values."""
    if not isinstance(text, Message):
        return text
    template = text.key
    key = normalize_key(template)
    if (translation := load_translations().get(key)) is None:
        return template.format(*map(_translate_message, text.values))
    return _ValueFormatter("ru").format(template.replace(key, translation, 1), *text.values)


class _ValueFormatter(LocaleFormatter):
    """Formatter for the values of a `Message`, with the format specs of `message_catalog`."""

    def format_field(self, value: str, format_spec: str) -> str:
        """Format `value` in Russian as the number, plural form, text, term or list of `format_spec`."""
        if is_number_spec(format_spec) and re.fullmatch(NUMBER_PATTERN, value):
            number_spec = ",f" if "," in value else "f"
            number = Decimal(value.replace(",", ""))
            return super().format_field(number, number_spec if format_spec == "n" else format_spec)
        if "|" in format_spec:
            return format_spec.rpartition("|")[2]
        if isinstance(value, Message):
            return _translate_message(value)
        match format_spec:
            case "text":
                return translate_to_russian(value)
            case "term" | "of":
                return find_term(value, genitive=format_spec == "of") or re.sub(r"^'(.*)'$", r"«\1»", value)
            case "list":
                return find_term(value) or value.replace(" and ", " и ").replace(" or ", " или ")
        return value
