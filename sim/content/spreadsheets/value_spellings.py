"""Rewrite informal spellings of values, such as `9 (2d8) fire` or «4 клетки», in their plain form.

This runs on the raw data of every source (spreadsheet, YAML, Python mapping or override) before bases are
merged, and is directed by the annotations of the content models.
"""

from annotationlib import get_annotations
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Annotated, Any, Literal, TypeAliasType, Union, get_args, get_origin

from sim.content.models.creatures import Hero, Monster
from sim.content.models.expression_symbols import CONDITION_KEYS
from sim.content.models.expressions import Expression
from sim.content.models.fields import Model, get_field_names
from sim.content.models.kinds import MODEL_BY_KIND, DefinitionKey
from sim.content.parsing.diagnostics import DiagnosticCollector
from sim.content.parsing.key_aliases import find_canonical_word
from sim.content.parsing.source_nodes import (
    OVERRIDE_LOCATION,
    AnnotatedStr,
    KeyPath,
    LocatedDict,
    LocatedList,
    as_list,
)
from sim.content.spreadsheets.cell_annotations import parse_annotated_value
from sim.content.spreadsheets.cells import DASH_TEXTS, SHORTHAND_FIELDS, is_bare_scalar, parse_inline_mapping
from sim.errors import InputError
from sim.i18n.message import Message

_STATIC_AMOUNT_KEYS = ("cost", "radius", "within")  # expressions that cannot roll dice


class _ValueType:
    """The union of the types in `annotations`. A plain dict stands for a model with those fields."""

    def __init__(self, annotations: Iterable[Any]) -> None:
        self.options = [option for annotation in annotations for option in _iter_options(annotation)]

    def _list_arguments(self, origin: Any) -> list[tuple[Any, ...]]:
        return [get_args(option) for option in self.options if get_origin(option) is origin]

    @cached_property
    def is_text(self) -> bool:
        """Whether values are taken verbatim: names, notes, and values of no known type."""
        return not self.options or str in self.options

    @cached_property
    def words(self) -> list[str]:
        """The allowed values of a `Literal`."""
        return [word for words in self._list_arguments(Literal) for word in words if isinstance(word, str)]

    @cached_property
    def fields(self) -> dict[str, _ValueType]:
        """The type of each field of a model, by file key."""
        tables = [table for option in self.options if (table := _get_field_annotations(option))]
        keys = {key for table in tables for key in table}
        return {key: _ValueType(table[key] for table in tables if key in table) for key in keys}

    @cached_property
    def item_type(self) -> _ValueType:
        """The type of a list's items."""
        return _ValueType(arguments[0] for arguments in self._list_arguments(tuple) if arguments[-1] is ...)

    @cached_property
    def key_type(self) -> _ValueType:
        """The type of a dict's keys."""
        return _ValueType(arguments[0] for arguments in self._list_arguments(dict))

    @cached_property
    def entry_type(self) -> _ValueType:
        """The type of a dict's values."""
        return _ValueType(arguments[1] for arguments in self._list_arguments(dict))

    @cached_property
    def is_mapping(self) -> bool:
        return bool(self.fields or self.entry_type.options)

    def get_child(self, key: str) -> _ValueType:
        """Return the type at `key`: a field, a dict key or a list index."""
        return (
            self.item_type
            if self.item_type.options and key.isdecimal()
            else self.fields.get(key, self.entry_type)
        )


def _iter_options(annotation: Any) -> Iterator[Any]:
    """Yield the members of the union `annotation`, without `Annotated` metadata and aliases."""
    if isinstance(annotation, TypeAliasType):
        yield from _iter_options(annotation.__value__)
    elif get_origin(annotation) is Annotated:
        yield from _iter_options(get_args(annotation)[0])
    elif get_origin(annotation) is Union:
        for option in get_args(annotation):
            yield from _iter_options(option)
    else:
        yield annotation


def _get_field_annotations(option: Any) -> dict[str, Any]:
    if isinstance(option, type) and issubclass(option, Model):
        return _get_model_annotations(option)
    return option if isinstance(option, dict) else {}


@cache
def _get_model_annotations(model: type[Model]) -> dict[str, Any]:
    """Return the annotation of each file key of `model`, without building its validator, which is slow."""
    bases = (base for base in reversed(model.__mro__) if issubclass(base, Model))
    annotations = {name: annotation for base in bases for name, annotation in get_annotations(base).items()}
    return {key: annotations[name] for key, name in get_field_names(model).items()}


@cache
def _get_file_type() -> _ValueType:
    def make_section(value_type: Any) -> Any:
        return dict[str, value_type]

    foes = make_section(Monster | Hero)
    sections = {kind: make_section(model) for kind, model in MODEL_BY_KIND.items()}
    return _ValueType(
        [sections | {"party": make_section(Hero), "foes": foes, "encounters": make_section({"foes": foes})}]
    )


def normalize_spellings(file_data: LocatedDict, diagnostics: DiagnosticCollector) -> LocatedDict:
    """Return `file_data` with plain spellings. A contradictory value is dropped, with a diagnostic."""
    return _SpellingNormalizer(diagnostics).normalize_mapping(file_data, _get_file_type(), ())


def normalize_override(keys: DefinitionKey, value: Any) -> list[tuple[DefinitionKey, Any]]:
    """Return the (path, plain value) pairs that `value` at `keys` stands for; none if it is a dash.

    Raises:
        InputError: If `value` contradicts itself.
    """
    parent_type, diagnostics = _get_file_type(), DiagnosticCollector()
    for key in keys[:-1]:
        parent_type = parent_type.get_child(key)
    entries = _SpellingNormalizer(diagnostics).normalize_entry(value, parent_type, keys, OVERRIDE_LOCATION)
    diagnostics.raise_if_any()
    fields = entries.get(keys[-1])
    if isinstance(value, str) and is_bare_scalar(value) and isinstance(fields, LocatedDict):
        return [((*keys, key), item) for key, item in fields.items()]  # `attack=d6` keeps the other fields.
    return [((*keys[:-1], key), item) for key, item in entries.items()]


class _SpellingNormalizer:
    """Walks raw data along its types. `path` is the key path of the value, and `location` its source."""

    def __init__(self, diagnostics: DiagnosticCollector) -> None:
        self.diagnostics = diagnostics

    def normalize_mapping(self, mapping: LocatedDict, value_type: _ValueType, path: KeyPath) -> LocatedDict:
        result = LocatedDict()
        result.replaces_base = mapping.replaces_base
        for source_key, value in mapping.items():
            location = mapping.locations[source_key]
            entry_path = (*path, _find_word(source_key, value_type.key_type))
            for key, item in self.normalize_entry(value, value_type, entry_path, location).items():
                if key in result and result[key] != item:
                    cause = Message(t"duplicate key, here and at {result.locations[key]}. Keep one.")
                    self.diagnostics.add(location, (*path, key), cause)
                result.put(key, item, location)
        return result

    def normalize_entry(
        self, value: Any, parent_type: _ValueType, path: KeyPath, location: str
    ) -> dict[str, Any]:
        """Return the plain entries of the parent mapping for `value`: its own, and any damage element."""
        key = str(path[-1])
        value_type = parent_type.get_child(key)
        try:
            if not isinstance(value, str) or value_type.is_text:
                return {key: self.normalize_value(value, value_type, path, location)}
            is_field = len(path) > 2 and (key in parent_type.fields or key in parent_type.key_type.words)
            if is_field and value in DASH_TEXTS:
                return {}
            if is_field and key in SHORTHAND_FIELDS and value_type.is_mapping and is_bare_scalar(value):
                value = LocatedDict().with_item(SHORTHAND_FIELDS[key], value, location)
            elif not (value_type.is_mapping or value_type.words or value_type.item_type.options):
                return _parse_scalar(value, key, parent_type)
            return {key: self.normalize_value(value, value_type, path, location)}
        except InputError as error:  # It has the location already.
            self.diagnostics.add("", (), str(error))
        except ValueError as error:
            self.diagnostics.add(location, path, str(error))
        return {}

    def normalize_value(self, value: Any, value_type: _ValueType, path: KeyPath, location: str) -> Any:
        """Return `value` with keywords and inline mappings rewritten for `value_type`, recursively."""
        item_type = value_type.item_type
        if isinstance(value, str):
            if value_type.is_text or value_type.words:
                return _find_word(value, value_type)
            if ":" in value and (value_type.is_mapping or item_type.is_mapping):
                value = parse_inline_mapping(value, location)
                value = value if value_type.is_mapping else [value]
            elif item_type.words:
                value = as_list(value)
        if isinstance(value, LocatedDict) and (value_type.is_mapping or item_type.is_mapping):
            # A list of one effect may be written as that effect.
            return self.normalize_mapping(value, value_type if value_type.is_mapping else item_type, path)
        if isinstance(value, list) and item_type.options:
            locations = getattr(value, "locations", [location] * len(value))
            items = (
                self.normalize_value(item, item_type, (*path, index), locations[index])
                for index, item in enumerate(value)
            )
            return LocatedList(items, locations)
        return value


def _find_word(text: str, value_type: _ValueType) -> str:
    """Return the allowed word of `value_type` that `text` spells in any language, or else `text`."""
    if not value_type.words or text in value_type.words:
        return text
    return find_canonical_word(text, value_type.words) or text


def _parse_scalar(text: str, key: str, parent_type: _ValueType) -> dict[str, Any]:
    """Return the entries for the number or amount `text` of the field `key`."""
    if key in CONDITION_KEYS:
        return {key: text}
    allows_dice = Expression in parent_type.get_child(key).options and key not in _STATIC_AMOUNT_KEYS
    value, element = parse_annotated_value(text, key, allows_dice)
    if element is None:
        return {key: value}
    if "element" not in parent_type.fields:
        return {key: text}  # The field's validator rejects it.
    return {key: AnnotatedStr(value, getattr(value, "annotation", ""), element), "element": element}
