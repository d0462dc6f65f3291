"""The parts that a `*` among foes stands for, besides the entries themselves."""

from collections.abc import Iterable

from sim.content.models.effects import Summon
from sim.content.models.kinds import KINDS, DefinitionKey
from sim.content.models.serialization import walk_model
from sim.content.parsing.diagnostics import DiagnosticCollector, make_input_error
from sim.content.resolution.reachability import find_reachable
from sim.content.resolution.resolved_scenario import ResolvedScenario
from sim.i18n.message import Message


def list_parts(scenario: ResolvedScenario, entry_keys: Iterable[DefinitionKey]) -> list[str]:
    """Return the names of the monsters that are parts of the entries, or that they can summon as parts."""
    names: list[str] = []
    for resolved in find_reachable(scenario.builder, entry_keys, DiagnosticCollector()).values():
        if any(key[0] == "monsters" for key in resolved.dependencies):
            effects = (part for _, part in walk_model(resolved.model) if isinstance(part, Summon))
            names += [effect.summon for effect in effects if effect.part and effect.summon != "learnt"]
            names += getattr(resolved.model, "parts", ()) if resolved.key[0] not in KINDS else ()
    return list(dict.fromkeys(names))


def reject_shared_parts(scenario: ResolvedScenario, path: str, changed_keys: list[DefinitionKey]) -> None:
    """Raise `InputError` if `path` changes a part of some entries that other entries have too."""
    parts = {keys[1] for keys in changed_keys if keys[0] == "monsters" and len(keys) > 2}
    sides = {
        keys[: keys.index("foes") + 1]
        for keys in changed_keys
        if keys[0] in ("foes", "encounters") and "foes" in keys
    }
    if not (parts and sides):
        return
    for key in (key for key in scenario.in_battle if key[0] not in KINDS and key[:-1] not in sides):
        for name in (name for name in list_parts(scenario, [key]) if name in parts):
            message = Message(
                t"this would change the part '{name}' of {'.'.join(key)} too. Name the entries, and change "
                t"the part with monsters.{name}, or give one of the two a part of its own."
            )
            raise make_input_error("", message, (path,))
