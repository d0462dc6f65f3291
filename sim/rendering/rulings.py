"""Display names of rulings and their values. English uses the literals that are typed under `rules`."""

from typing import Any

from sim.i18n import format_message, get_language, has_message


def get_ruling_name(key: str) -> str:
    return key if get_language() == "en" else format_message(f"rulings.name.{key}")


def format_ruling_value(key: str, value: Any) -> str:
    """Return the localized text of `value` for the ruling `key`. Numbers and ladder names are unchanged."""
    literal = str(value).lower() if value is None or isinstance(value, bool) else str(value)
    return format_message(f"rulings.{key}.{literal}") if has_message(f"rulings.{key}.{literal}") else literal
