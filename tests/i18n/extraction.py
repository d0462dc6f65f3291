"""Static extraction of the English strings in sim/ that a user may see."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import sim
from sim.i18n.message_catalog import normalize_key

SOURCE_DIRECTORY = Path(sim.__file__).parent
# The engine's errors are for developers, and the other modules hold markup or use `format_message`.
EXCLUDED_PREFIXES = (
    "engine/",
    "layout/",
    "i18n/translation.py",
    "rendering/plots/style.py",
    "rendering/notebook.py",
    "rendering/pages/",
)
INTERNAL_ERRORS = {
    "RuntimeError",
    "AssertionError",
    "AttributeError",
    "TypeError",
    "NotImplementedError",
    "KeyError",
}
TERM_FUNCTIONS = {"validate_choice", "translate_term"}  # the first argument is shown, even if it is one word
COMMAND_FUNCTION_PATTERN = r"run_(\w+_)?command|_handle_global_options"  # the docstring is shown as help
ERROR_SINK_PATTERN = r"\w+Error|Diagnostic|(make|report)_\w*(error|diagnostic)"
CAUSE_VARIABLE_PATTERN = r"(\w+_)?(error|cause|hint|message|warning)"

# "help" is a plain string that typer shows; "plain" is any other.
type StringKind = Literal["t-string", "f-string", "help", "plain"]


class SourceString(NamedTuple):
    key: str
    kind: StringKind
    location: str


@cache
def extract_all_strings() -> list[SourceString]:
    names = sorted(path.relative_to(SOURCE_DIRECTORY).as_posix() for path in SOURCE_DIRECTORY.rglob("*.py"))
    return [
        string
        for name in names
        if not name.startswith(EXCLUDED_PREFIXES)
        for string in extract_strings((SOURCE_DIRECTORY / name).read_text(encoding="utf-8"), f"sim/{name}")
    ]


def extract_strings(source: str, file_name: str) -> Iterator[SourceString]:
    """Yield each string that has English text, and each f-string that would discard a message's template."""
    has_help = file_name.startswith("sim/cli") or file_name.endswith("/command.py")
    for node, is_always_shown in _iter_string_nodes(ast.parse(source), has_help):
        template = _get_template(node)
        if re.search("[а-яё]{2}.*;", template):  # a table of the words that a sheet may use
            continue
        kinds = {ast.TemplateStr: "t-string", ast.JoinedStr: "f-string"}
        kind = kinds.get(type(node), "help" if has_help else "plain")
        for line in template.split("\n"):
            has_word = kind == "t-string" and re.search("[A-Za-z]{2}|^'", line)
            if (key := normalize_key(line)) and (is_always_shown or has_word or _is_phrase(line)):
                yield SourceString(key, kind, f"{file_name}:{node.lineno}")


def _is_phrase(text):
    """Return whether `text` has a space and an English word, and is neither a type nor a regex."""
    words = re.sub(r"<[^>]*>|--[\w-]+|\{\}", "", text)
    is_code = re.search(r"^\w+( \| \w+)+$|\| None$|^(tuple|dict)\[|\(\?[:P<=!]|\[0-9|\\[sdwA(]", text)
    return " " in words and re.search("[A-Za-z]{2}", words) and not is_code


def _get_template(node):
    """Return the string with `{}` for each value, and its own braces doubled."""
    if isinstance(node, ast.JoinedStr | ast.TemplateStr):
        return "".join(
            _get_template(part) if isinstance(part, ast.Constant) else "{}" for part in node.values
        )
    return node.value.replace("{", "{{").replace("}", "}}")


def _is_string(node):
    return isinstance(node, ast.JoinedStr | ast.TemplateStr) or (
        isinstance(node, ast.Constant) and isinstance(node.value, str)
    )


def _interpolates_cause(node):
    """Return whether `node` is an f-string with a variable that is named like a message."""
    return isinstance(node, ast.JoinedStr) and any(
        isinstance(part, ast.FormattedValue)
        and isinstance(part.value, ast.Name)
        and re.fullmatch(CAUSE_VARIABLE_PATTERN, part.value.id, re.IGNORECASE)
        for part in node.values
    )


def _iter_string_nodes(node, has_help):
    """Yield (string node, whether it is a message regardless of its text) for the strings under `node`."""
    if _is_string(node):
        yield node, _interpolates_cause(node)
        for part in getattr(node, "values", ()):
            if isinstance(part, ast.FormattedValue | ast.Interpolation):
                yield from _iter_string_nodes(part.value, has_help)
        return
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assert() | ast.FunctionDef(name="__repr__"):
            return
        case ast.Call(func=ast.Name(id=name)) if name in INTERNAL_ERRORS:
            return
        case ast.Call(func=ast.Attribute(value=ast.Name(id="re")) | ast.Attribute(ast.Constant(), "split")):
            return
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name), args=[first, *_]):
            if name in TERM_FUNCTIONS and _is_string(first):
                yield first, True
            elif re.fullmatch(ERROR_SINK_PATTERN, name):
                yield from ((argument, True) for argument in node.args if isinstance(argument, ast.JoinedStr))
        case ast.FunctionDef(name=name) if has_help and re.fullmatch(COMMAND_FUNCTION_PATTERN, name):
            yield node.body[0].value, True
    for child in ast.iter_child_nodes(node):
        yield from _iter_string_nodes(child, has_help)
