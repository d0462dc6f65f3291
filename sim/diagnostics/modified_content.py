"""Detect content whose stats differ from its source, so that results do not attribute it to that source."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sim.content import Scenario
from sim.content.bundled import list_bundled_packs
from sim.content.loading import STARTER_PACK_NAME
from sim.content.merging import SourceReader, merge_with_bundled
from sim.content.models.fields import Definition, Model, get_field_names
from sim.content.models.kinds import KINDS, DefinitionKey
from sim.content.models.serialization import compute_fingerprint
from sim.content.parsing.diagnostics import DiagnosticCollector
from sim.content.parsing.source_nodes import get_mapping
from sim.content.resolution.model_builder import ModelBuilder, ResolvedDefinition
from sim.content.resolution.symbol_table import SymbolTable

_DEPLOYMENT_FIELDS = ("count", "at", "arrives", "missing_hp", "surprised", "ambush")
_NON_STAT_FIELDS = (*Definition.model_fields, *_DEPLOYMENT_FIELDS, "policy")


class Modification(NamedTuple):
    """The name of the `original` definition and the `fields` in which a definition differs from it."""

    original: str
    fields: tuple[str, ...]


def find_modifications(scenario: Scenario) -> dict[DefinitionKey, Modification]:
    """Return the entries and definitions in use that differ from their originals, keyed by path."""
    keys = [key for key in scenario.in_battle if key[0] not in KINDS]
    keys += [(kind, name) for kind in KINDS for name in scenario.definitions_used(kind)]
    modifications = {}
    for key in keys:
        definition = scenario.builder.get(key)
        for original in _iter_originals(scenario, definition):
            if fields := _find_differing_fields(definition.model, original.model):
                modifications[key] = Modification(original.key[-1], fields)
                break
    return modifications


def is_bundled(definition: ResolvedDefinition) -> bool:
    """Return whether `definition` is identical to the starter pack's definition with the same key."""
    bundled = _find_definition(_load_starter_pack(), definition.key)
    return bundled is not None and bundled.fingerprint == definition.fingerprint


def _iter_originals(scenario: Scenario, definition: ResolvedDefinition) -> Iterator[ResolvedDefinition]:
    """Yield the definitions that a reader may mistake `definition` for.

    They are the bundled definition with the same name and source, or else the base from which it inherits its
    source, and the definition as loaded from the file. A party or foe entry has only its base.
    """
    if definition.key[0] not in KINDS:
        yield from filter(None, [definition.base])
        return
    source = getattr(definition.model, "source", None)
    if (
        source
        and (bundled := _find_definition(_load_starter_pack(), definition.key))
        and bundled.model.source == source
    ):
        yield bundled
    elif source and definition.base and "source" not in definition.raw_data:
        yield definition.base
    if file_definition := _find_definition(scenario.written.builder, definition.key):
        yield file_definition


def _find_definition(builder: ModelBuilder, key: DefinitionKey) -> ResolvedDefinition | None:
    return builder.get(key) if key[-1] in get_mapping(builder.tree, *key[:-1]) else None


def _find_differing_fields(model: Model, original: Model) -> tuple[str, ...]:
    """Return the keys of the stat fields in which `model` differs from `original`.

    The result is empty if their types differ.
    """
    if model is original or type(model) is not type(original):
        return ()
    pairs = (
        (key, getattr(model, name), getattr(original, name))
        for key, name in get_field_names(type(model)).items()
    )
    return tuple(
        key
        for key, value, original_value in pairs
        if key not in _NON_STAT_FIELDS
        and value != original_value
        and compute_fingerprint(value) != compute_fingerprint(original_value)
    )


@cache
def _load_starter_pack() -> ModelBuilder:
    """Return a builder for the bundled starter pack, which builds definitions on demand."""
    tree = merge_with_bundled(
        SourceReader(DiagnosticCollector()).read_file(
            list_bundled_packs()[STARTER_PACK_NAME], STARTER_PACK_NAME
        ),
        None,
    )
    return ModelBuilder(tree, SymbolTable.from_tree(tree, DiagnosticCollector()))
