"""The Russian catalog of errors, warnings and command-line help: locale/ru/*.yaml.

A key is the English template, with `{}` for each value and without outer whitespace or a final period. The
translation is a format string that takes the values by index. A value that is itself a `Message` is always
translated. For a plain value, the format spec says what it is:

    {0}              user text, left unchanged
    {0:text}         a message, which may have no template: a library's, or part of a plain string
    {0:term}         a noun of terms.yaml, or else user text, whose quotation marks are localized
    {0:of}           the same, in the genitive
    {0:list}         names joined by "and" or "or"
    {0:n}            a number
    {0:бой|боя|боёв} the plural form that agrees with that number

terms.yaml maps each noun to "nominative|genitive".
"""

from collections.abc import Mapping
from functools import cache

lazy import yaml

from sim.i18n.locale_files import find_locale_file, list_locale_files

TERMS_FILE = "terms"
NUMBER_PATTERN = r"-?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?"  # a number as English messages format it


def list_message_files() -> list[str]:
    """Return the stems of the catalog's files, except `TERMS_FILE`."""
    return sorted(path.stem for path in list_locale_files("ru/*.yaml") if path.stem != TERMS_FILE)


@cache
def load_entries(file_stem: str) -> Mapping[str, str]:
    """Return the translations in one file, by English key."""
    return dict(yaml.load(find_locale_file(f"ru/{file_stem}.yaml").read_bytes(), yaml.CBaseLoader))


@cache
def load_translations() -> Mapping[str, str]:
    """Return the translations of all messages, by English key."""
    return {key: value for stem in list_message_files() for key, value in load_entries(stem).items()}


def find_term(english: str, *, genitive: bool = False) -> str | None:
    """Return the Russian for the noun `english`, or None if it is not in `TERMS_FILE`."""
    forms = load_entries(TERMS_FILE).get(english)
    return forms and forms.split("|")[-1 if genitive else 0]


def normalize_key(template: str) -> str:
    """Return the catalog key for `template`."""
    return template.strip().removesuffix(".")


def is_number_spec(format_spec: str) -> bool:
    return format_spec == "n" or "|" in format_spec
