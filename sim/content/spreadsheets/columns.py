"""The mapping from column headers to model fields and value types."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from sim.content.models.abilities import Action
from sim.content.models.fields import Definition, Model
from sim.content.models.kinds import MODEL_BY_KIND
from sim.content.models.policies import Line
from sim.content.parsing.key_aliases import KEY_ALIASES, UNIT_TOKENS, Tokens, get_key_spellings, tokenize_text


class ValueType(Enum):
    """The type of value in a column's cells."""

    TEXT = auto()  # used verbatim
    LIST = auto()
    MAPPING = auto()
    VALUE = auto()


class ColumnOwner(Enum):
    """The object that a column's values belong to.

    A part is a monster's action or a policy's line, one per row.
    """

    ROW = auto()  # row metadata: the name, the section or the action's name
    DEFINITION = auto()
    PART = auto()
    PART_OR_ATTACK = auto()  # the action, or the basic attack on a row that names no action


class Column(NamedTuple):
    """The meaning of a header: the field's owner, its key path and its value type."""

    owner: ColumnOwner
    keys: tuple[str, ...]
    value_type: ValueType = ValueType.TEXT


NAME_COLUMN, SECTION_COLUMN, ACTION_COLUMN, VALUE_COLUMN = (
    Column(ColumnOwner.ROW, (key,)) for key in ("name", "section", "action", "value")
)


def _unwrap_annotation(annotation: Any) -> Any:
    """Strip `Annotated` metadata and `| None` from `annotation`."""
    if get_origin(annotation) is Annotated:
        return _unwrap_annotation(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        options = [option for option in get_args(annotation) if option is not NoneType]
        return _unwrap_annotation(options[0]) if len(options) == 1 else annotation
    return annotation


def _is_model(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Model)


def _get_field_types(annotation: Any) -> dict[str, Any]:
    """Return the type of each model field or mapping key of `annotation` that can have its own column."""
    if _is_model(annotation):
        annotation.model_rebuild()
        return {
            field.alias or name: _unwrap_annotation(field.annotation)
            for name, field in annotation.model_fields.items()
        }
    if (
        get_origin(annotation) is dict
        and get_origin(keys := _unwrap_annotation(get_args(annotation)[0])) is Literal
    ):
        return dict.fromkeys(get_args(keys), int)
    return {}


def _classify_annotation(annotation: Any) -> ValueType:
    if annotation is str:
        return ValueType.TEXT
    if get_origin(annotation) is tuple and get_args(annotation)[-1] is ...:
        return ValueType.LIST
    return ValueType.MAPPING if _is_model(annotation) or get_origin(annotation) is dict else ValueType.VALUE


def _iter_columns(owner: ColumnOwner, annotation: Any, keys: tuple[str, ...] = ()) -> Iterator[Column]:
    for key, field_type in _get_field_types(annotation).items():
        yield Column(owner, (*keys, key), _classify_annotation(field_type))
        if key != "otherwise":
            yield from _iter_columns(owner, field_type, (*keys, key))


@cache
def get_section_columns(section: str) -> dict[tuple[str, ...], Column]:
    """Return every possible column of `section`, keyed by its header's key path, in export order."""
    columns = {column.keys: column for column in (SECTION_COLUMN, NAME_COLUMN)}
    if section == "about":
        return columns | {
            VALUE_COLUMN.keys: VALUE_COLUMN,
            ("note",): Column(ColumnOwner.ROW, ("note",)),
        }  # a comment on that row
    definition_columns = {
        column.keys: column
        for column in _iter_columns(ColumnOwner.DEFINITION, MODEL_BY_KIND[section])
        if column.keys != ("lines",)
    }
    columns |= {
        keys: column for keys, column in definition_columns.items() if keys[0] not in Definition.model_fields
    }
    if section == "policies":
        columns |= {column.keys: column for column in _iter_columns(ColumnOwner.PART, Line)}
    if section == "monsters":
        action_columns = sorted(
            _iter_columns(ColumnOwner.PART, Action), key=lambda column: column.keys != ("roll",)
        )
        columns[ACTION_COLUMN.keys] = ACTION_COLUMN
        columns |= {
            column.keys: column._replace(owner=ColumnOwner.PART_OR_ATTACK)
            for column in action_columns
            if column.keys not in definition_columns
        }
        columns |= {("action", *column.keys): column for column in action_columns}
    return columns | definition_columns


def format_header(keys: tuple[str, ...], language: str) -> str:
    return ": ".join(KEY_ALIASES.get(key, [key])[0] for key in keys) if language == "ru" else ".".join(keys)


@lru_cache(maxsize=4096)
def find_column(section: str, header: str) -> Column | None:
    """Return the column for `header`, or None. `attack.damage`, `Attack damage` and «Урон атаки» all match.

    A trailing qualifier is allowed if it is a unit or another name of the same column.
    """
    if len(header) > 100:
        return None
    if column := _find_column_by_tokens(section, tokenize_text(header)):
        return column
    if qualified_match := re.fullmatch(r"(.*?)[(\[,]([^()\[\]]*)[)\]]?", header):
        column, qualifier = (
            _find_column_by_tokens(section, tokenize_text(qualified_match[1])),
            tokenize_text(qualified_match[2]),
        )
        return (
            column
            if qualifier in UNIT_TOKENS or _find_column_by_tokens(section, qualifier) == column
            else None
        )
    return None


def _find_column_by_tokens(section: str, header_tokens: Tokens) -> Column | None:
    """Return the column spelled by any cyclic rotation of `header_tokens`, or None."""
    columns_by_tokens = _index_columns_by_tokens(section)
    rotations = (header_tokens[offset:] + header_tokens[:offset] for offset in range(len(header_tokens)))
    return next(
        (columns_by_tokens[rotation] for rotation in rotations if rotation in columns_by_tokens), None
    )


@cache
def _index_columns_by_tokens(section: str) -> dict[Tokens, Column]:
    columns_by_tokens: dict[Tokens, Column] = {}
    for keys, column in get_section_columns(section).items():
        phrases: list[Tokens] = [()]
        for key in keys:
            phrases = [phrase + spelling for phrase in phrases for spelling in get_key_spellings(key)]
        for phrase in phrases:
            columns_by_tokens.setdefault(phrase, column)
    return columns_by_tokens
