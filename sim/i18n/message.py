"""English text that keeps the template and the values it was formatted from."""

from collections.abc import Callable, Iterable
from string.templatelib import Interpolation, Template, convert
from typing import Any, Self


class Message(str):
    """An error, a warning or a part of one. As a string it is the English text that programs read.

    Translation is a lookup of `key`, so compose messages with t-strings, `+` or `join_messages`. Any other
    string operation, including an f-string, returns a plain `str`, which has no template.

    Attributes:
        strings: The literal parts of the template; one more than there are `values`.
        values: The formatted interpolations. A nested message or t-string is a `Message`.
    """

    strings: tuple[str, ...]
    values: tuple[str, ...]

    def __new__(cls, template: Template) -> Self:
        values = tuple(map(_format_interpolation, template.interpolations))
        pairs = zip(template.strings, (*values, ""), strict=True)
        message = super().__new__(cls, "".join(part for pair in pairs for part in pair))
        message.strings, message.values = template.strings, values
        return message

    @classmethod
    def from_parts(cls, strings: Iterable[str], values: Iterable[str]) -> Self:
        """Build a message from the attributes of one."""
        first, *others = strings
        pairs = zip(map(Interpolation, values), others, strict=True)
        return cls(Template(first, *(part for pair in pairs for part in pair)))

    @property
    def key(self) -> str:
        """The template as a format string, with `{}` for each value."""
        return "{}".join(part.replace("{", "{{").replace("}", "}}") for part in self.strings)

    def __str__(self) -> Self:
        return self

    def __add__(self, other: str) -> Message:
        return join_messages("", (self, other))

    def __radd__(self, other: str) -> Message:
        return join_messages("", (other, self))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_parts, (self.strings, self.values)


def join_messages(separator: str, parts: Iterable[str]) -> Message:
    """Return `separator.join(parts)`, keeping the template of each part that has one."""
    values = tuple(parts)
    return Message.from_parts(["", *[separator] * (len(values) - 1), ""] if values else [""], values)


def to_text(text: Template | str) -> str:
    """Return a t-string as a `Message`, and any string unchanged."""
    return Message(text) if isinstance(text, Template) else text


def end_sentence(text: str) -> str:
    """Append a period to `text` unless it already ends with a period or a question mark."""
    return text if text.endswith((".", "?")) else text + "."


def map_text(function: Callable[[str], str], text: str) -> str:
    """Apply the character-wise `function` to each literal part and plain value of `text`."""
    if not isinstance(text, Message):
        return function(text)
    return text.from_parts(map(function, text.strings), (map_text(function, value) for value in text.values))


def _format_interpolation(interpolation: Interpolation[Any]) -> str:
    value = convert(interpolation.value, interpolation.conversion)
    return format(value, interpolation.format_spec) if interpolation.format_spec else str(to_text(value))
