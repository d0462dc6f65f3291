"""English and Russian text: errors, warnings, the sentences of results, numbers and plurals."""

lazy from sim.i18n.formatting import (
    format_message,
    format_number,
    has_message,
    join_with_and,
    load_catalog,
    translate_term,
    translated,
)
lazy from sim.i18n.language import LANGUAGES, get_language, set_language, use_language
lazy from sim.i18n.language_state import LANGUAGE_ENV_VAR
lazy from sim.i18n.locale_formatter import compute_percent_decimals

__all__ = [
    "LANGUAGES",
    "LANGUAGE_ENV_VAR",
    "compute_percent_decimals",
    "format_message",
    "format_number",
    "get_language",
    "has_message",
    "join_with_and",
    "load_catalog",
    "set_language",
    "translate_term",
    "translated",
    "use_language",
]
