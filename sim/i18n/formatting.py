"""Produce text in the current language.

The sentences of results are stored in AREA.en.yaml and AREA.ru.yaml in a `locale` directory. The key
`log.move.far` is `move: {far: …}` in the area `log`. Each is a format string for `LocaleFormatter`.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

lazy import yaml

from sim.i18n.language import get_language
from sim.i18n.locale_files import find_locale_file
from sim.i18n.locale_formatter import LocaleFormatter
from sim.i18n.message_catalog import find_term
from sim.i18n.translation import translate_to_russian


def format_message(key: str, /, **values: object) -> str:
    """Format the message `key` with `values`. The result is plain text, which the renderer must escape."""
    return LocaleFormatter(get_language()).vformat(
        load_catalog(key.partition(".")[0], get_language())[key], (), values
    )


def format_number(value: float, spec: str = "") -> str:
    """Return `format(value, spec)` with the separators of the current language."""
    return LocaleFormatter(get_language()).format_field(value, spec)


def translated(message: str) -> str:
    """Return an English error or warning in the current language. Unknown text is returned unchanged."""
    return message if get_language() == "en" else translate_to_russian(message)


def translate_term(english: str, *, genitive: bool = False) -> str:
    """Return a noun of locale/ru/terms.yaml in the current language."""
    return english if get_language() == "en" else find_term(english, genitive=genitive) or english


def has_message(key: str) -> bool:
    return key in load_catalog(key.partition(".")[0], get_language())


def join_with_and(items: Iterable[str]) -> str:
    """Join `items` as "a, b and c" in the current language."""
    *leading_items, last = list(items) or [""]
    return format_message("terms.and", first=", ".join(leading_items), last=last) if leading_items else last


@cache
def load_catalog(area: str, language: str) -> Mapping[str, str]:
    """Return the message templates of `area` in `language`, by dotted key."""
    # The base loader keeps keys such as `no` and `1` as text.
    tree = yaml.load(find_locale_file(f"{area}.{language}.yaml").read_bytes(), yaml.CBaseLoader)
    return dict(_flatten_keys(area, tree))


def _flatten_keys(key: str, tree: Any) -> Iterator[tuple[str, str]]:
    """Yield (dotted key, template) for each leaf of `tree`, with `key` as the prefix."""
    if isinstance(tree, Mapping):
        for child_key, subtree in tree.items():
            yield from _flatten_keys(f"{key}.{child_key}", subtree)
    else:
        yield key, tree
