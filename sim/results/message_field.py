"""A string field of a result that keeps its message template when it is saved."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from sim.i18n.message import Message


def encode_message(text: str) -> Any:
    """Return `text` as JSON data that a `MessageField` reads back with its template."""
    if isinstance(text, Message):
        return {"strings": list(text.strings), "values": list(map(encode_message, text.values))}
    return text


def _decode_message(value: Any) -> str:
    match value:
        case str():
            return value
        case {"strings": [*strings], "values": [*values]} if all(isinstance(part, str) for part in strings):
            return Message.from_parts(strings, map(_decode_message, values))
    raise ValueError(Message(t"expected a string or a message template"))


MessageField = Annotated[str, PlainValidator(_decode_message), PlainSerializer(encode_message)]
