"""Parsing of YAML into libyaml events, with syntax errors reworded for non-programmers."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml
from yaml.reader import ReaderError

from sim import limits
from sim.i18n.message import Message

NESTING_LIMIT_MESSAGE = Message(t"nested deeper than the limit of {limits.YAML_NESTING} levels.")

# libyaml implements YAML 1.1. These YAML 1.2 constructs are masked as ASCII letters and digits for it.
_YAML_1_2_PATTERN = re.compile(
    r"""
      (?P<ordinary> \\\\ | [&*][-A-Za-z0-9_]++ (?![^\s,:'"\\\[\]{}]) )
    | (?<=[&*]) (?<![^\s,\[{].) [^\s,:'"\\\[\]{}]+  # an anchor's name, as in &гоблин
    | \\u[dD][89abAB][0-9a-fA-F]{2} \\u[dD][c-fC-F][0-9a-fA-F]{2}  # JSON's two escapes for one emoji
    | (?<=[^\s'"]) : (?=[,?\]}]) | (?<=:\ ) : (?=\S)  # a colon that ends or starts a text within brackets
    | (?<=[\w.!?…]) \ ? [\u2028\u2029]  # a soft line break pasted into a sentence, with no key after it
      (?=\w [^:\n\u2028\u2029]* (?![^\n\u2028\u2029]))
    """,
    re.VERBOSE,
)
_MASK_PREFIX = "masked7c1e94b05d3a"
_MASK_PATTERN = re.compile(rf"{_MASK_PREFIX}([0-9a-f]+)_")
_HINT_BY_ERROR_FRAGMENT = {
    "'\\t'": Message(t"Indent with spaces, not tabs."),
    "tab character": Message(t"Indent with spaces, not tabs."),
    "character '`'": Message(
        t"Remove the ``` lines that came with a pasted text, or put the text in quotes."
    ),
    "cannot start any token": Message(t"Put the text in quotes."),
    "mapping values are not allowed": Message(
        t"Check the indentation, and quote any text that contains ': '."
    ),
    "expected ',' or": Message(
        t"Close the bracket, or quote any text that contains brackets, commas or ': '."
    ),
    "unexpected ':'": Message(
        t"Write `key: value`, with a space after the colon, or put the text in quotes."
    ),
    "node content": Message(t"A value is missing, or a text needs quotes."),
    "could not find expected ':'": Message(t"Write `key: value`, with a space after the colon."),
    "expected key": Message(t"Check the indentation of this line and the one before."),
    "expected '-'": Message(t"Check the indentation of this line and the one before."),
    "end of stream": Message(t"Close the quotation mark."),
    "Unicode character escape": Message(t"This escape sequence is not a valid character."),
    "escape character": Message(t"Write a text that contains \\ in single quotes."),
    "alphabetic or numeric": Message(t"Quote any text that starts with '*' or '&'."),
}


class YamlSyntaxError(Exception):
    """A YAML syntax error, with its zero-based `line` and its `cause`."""

    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


def iter_yaml_events(text: str) -> Iterator[Any]:
    """Yield the parser events of `text`; raise `YamlSyntaxError` if it is invalid."""
    masked = _YAML_1_2_PATTERN.sub(lambda match: match["ordinary"] or _mask_fragment(match[0]), text)
    data = masked.encode("utf-8", "surrogatepass")
    try:
        for event in yaml.parse(data, yaml.CBaseLoader):
            if masked != text:
                _unmask_event(event)
            yield event
    except yaml.MarkedYAMLError as error:
        raise _explain_error(error, masked) from None
    except ReaderError as error:
        line = data.count(b"\n", 0, error.position)
        raise YamlSyntaxError(
            line, Message(t"there is a control character here. Is this a text file?")
        ) from None


def _mask_fragment(fragment: str) -> str:
    return f"{_MASK_PREFIX}{fragment.encode('utf-8', 'surrogatepass').hex()}_"


def _unmask_event(event: Any) -> None:
    """Restore the masked fragments in the `value` and `anchor` of `event`, in place."""

    def decode_mask(mask: re.Match[str]) -> str:
        fragment = bytes.fromhex(mask[1]).decode("utf-8", "surrogatepass")
        is_escape = fragment.startswith("\\") and getattr(event, "style", None) == '"'
        return str(json.loads(f'"{fragment}"')) if is_escape else fragment

    for field in ("value", "anchor"):
        if text := getattr(event, field, None):
            setattr(event, field, _MASK_PATTERN.sub(decode_mask, text))


def _explain_error(error: yaml.MarkedYAMLError, text: str) -> YamlSyntaxError:
    """Add a hint to `error`, located where it was detected or where an unclosed bracket or quote opens."""
    problem, mark = str(error.problem), error.problem_mark
    if "nesting depth" in problem:  # libyaml looks ahead, so it may reach its own depth limit first.
        return YamlSyntaxError(mark.line if mark else 0, NESTING_LIMIT_MESSAGE)
    if mark and "cannot start any token" in problem:
        problem = problem.replace("character", f"character {text[mark.index : mark.index + 1]!r}")
    if re.search("flow|quoted|key", str(error.context)):
        mark = error.context_mark
    hint = next((hint for fragment, hint in _HINT_BY_ERROR_FRAGMENT.items() if fragment in problem), "")
    cause = Message(t"this is not valid YAML: {problem}.")
    return YamlSyntaxError(mark.line if mark else 0, cause + " " + hint if hint else cause)
