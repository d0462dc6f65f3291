"""Find the definitions that are reachable from a battle ("in play")."""

from collections.abc import Iterable, Mapping

from sim import limits
from sim.content.models.creatures import Hero
from sim.content.models.kinds import KINDS, DefinitionKey
from sim.content.parsing.diagnostics import DiagnosticCollector
from sim.content.resolution.definition_registry import FrozenMapping
from sim.content.resolution.model_builder import ModelBuilder, ResolvedDefinition

_MAX_COUNT_BY_KIND = {
    "auras": limits.AURAS,
    "techniques": limits.TECHNIQUES,
    "mysteries": limits.MYSTERIES,
    "elements": limits.OWN_ELEMENTS,
    "terrain": limits.TERRAINS,
}


def find_reachable(
    builder: ModelBuilder, roots: Iterable[DefinitionKey], diagnostics: DiagnosticCollector
) -> dict[DefinitionKey, ResolvedDefinition]:
    """Return `roots` and their transitive dependencies in breadth-first order.

    Their diagnostics are collected on the way.
    """
    reachable_definitions: dict[DefinitionKey, ResolvedDefinition] = {}
    queue = list(roots)
    for key in queue:
        if key in reachable_definitions:
            continue
        resolved = reachable_definitions[key] = builder.get(key)
        diagnostics.extend(resolved.diagnostics)
        queue += resolved.dependencies
        if isinstance(resolved.model, Hero) and "policy" not in resolved.model.model_fields_set:
            queue.append(("policies", str(resolved.model.policy)))
    return reachable_definitions


def group_names_by_kind(
    reachable_definitions: Mapping[DefinitionKey, ResolvedDefinition], diagnostics: DiagnosticCollector
) -> Mapping[str, tuple[str, ...]]:
    """Group the names of `reachable_definitions` by kind, reporting any kind that exceeds its limit."""
    names: dict[str, list[str]] = {kind: [] for kind in KINDS}
    for key in reachable_definitions:
        if key[0] in names:
            names[key[0]].append(key[1])
    for kind, max_count in _MAX_COUNT_BY_KIND.items():
        if len(names[kind]) > max_count:
            location = reachable_definitions[kind, names[kind][max_count]].location
            diagnostics.add(location, (kind,), t"{len(names[kind])} are in play; the limit is {max_count}.")
    return FrozenMapping({kind: tuple(kind_names) for kind, kind_names in names.items()})
