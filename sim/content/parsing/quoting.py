"""Splitting of comma-separated text, and removal of the quotes that people put around its items."""

import re

_QUOTED = r"""(?:"[^"]*"|'[^']*'|`[^`]*`|«[^«»]*»|‹[^‹›]*›|[“„”][^“„”]*[”“]|[‘‚’][^‘’]*[’‘])"""
_QUOTED_PATTERN = re.compile(_QUOTED)
_QUOTED_ITEMS_PATTERN = re.compile(rf"{_QUOTED}(?:[,;\s]+{_QUOTED})+[,;]?")
_ITEM_PATTERN = re.compile(rf"{_QUOTED}(?=\s*(?:[,;\n]|\Z)|\s+{_QUOTED})|[^,;\s][^,;\n]*")
_DOUBLE_QUOTES = '"«»“„”'


def split_items(text: str) -> list[str]:
    """Split `text` at the commas, semicolons and newlines outside quotes. The items keep their quotes.

    Quotes or parentheses that enclose an entire list of several items are removed.
    """
    text = text.strip()
    is_enclosed = _QUOTED_PATTERN.fullmatch(text) or re.fullmatch(r"\([^()]*\)", text)
    if is_enclosed and re.search("[,;\n]", text):
        text = text[1:-1]
    return [item.strip() for item in _ITEM_PATTERN.findall(text)]


def is_quoted_list(text: str) -> bool:
    """Return whether `text` consists of two or more quoted items, as in `"undead", "cold"`."""
    return bool(_QUOTED_ITEMS_PATTERN.fullmatch(text))


def strip_quotes(text: str) -> str:
    """Return `text` without the pairs of quotes that enclose all of it."""
    while _QUOTED_PATTERN.fullmatch(text) and (inner_text := text[1:-1].strip()):
        text = inner_text
    return text


def has_unmatched_quote(text: str) -> bool:
    """Return whether `text` starts or ends with a double quote that has no pair."""
    return text != text.strip(_DOUBLE_QUOTES) and sum(map(text.count, _DOUBLE_QUOTES)) % 2 == 1
