"""Validate a hero's gear, abilities and Mysteries against each other and the rules."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sim.content.models.abilities import SLOT_CAPACITY
from sim.content.models.creatures import Hero
from sim.content.models.kinds import ABILITY_KINDS, SINGULAR_BY_KIND, DefinitionKey
from sim.content.models.policies import VERBS
from sim.content.models.rules import Rules
from sim.content.parsing.diagnostics import DiagnosticCollector, Violations
from sim.content.parsing.source_nodes import OVERRIDE_LOCATION, find_location, get_mapping
from sim.content.resolution.model_builder import ModelBuilder, ResolvedDefinition
from sim.i18n.message import Message


def validate_hero(
    resolved: ResolvedDefinition, builder: ModelBuilder, rules: Rules, diagnostics: DiagnosticCollector
) -> Hero:
    """Return the hero's model, adding loadout errors to `diagnostics`.

    If an override lowers `rules.mystery_cap`, starting uses are clamped to it, so that the cap can be swept.
    """
    hero: Hero = resolved.model
    over_cap = [name for name, uses in hero.mysteries.items() if uses > rules.mystery_cap]
    if over_cap and find_location(builder.tree, ("rules", "mystery_cap")) == OVERRIDE_LOCATION:
        hero = hero.model_copy(
            update={"mysteries": hero.mysteries | dict.fromkeys(over_cap, rules.mystery_cap)}
        )
    violations = (
        *_check_mysteries(hero, rules),
        *check_slots(hero.weapon, hero.gear, builder, "inventory"),
        *check_ability_names(resolved.dependencies, builder),
    )
    diagnostics.extend(resolved.make_diagnostic(keys, message) for keys, message in violations)
    return hero


def iter_ability_keys(
    dependencies: Iterable[DefinitionKey], builder: ModelBuilder
) -> Iterator[DefinitionKey]:
    """Yield the techniques, Mysteries, items and Tricks in `dependencies`.

    The techniques of equipment are included.
    """
    for key in dependencies:
        if key[0] in ABILITY_KINDS:
            yield key
        elif key[0] in ("weapons", "gear"):
            yield from (
                granted_key for granted_key in builder.get(key).dependencies if granted_key[0] == "techniques"
            )


def _check_mysteries(hero: Hero, rules: Rules) -> Violations:
    if sum(map(bool, hero.mysteries.values())) > rules.mysteries_max:
        yield (
            ("mysteries",),
            Message(t"more Mysteries than `rules.mysteries_max`, which is {rules.mysteries_max}."),
        )
    for name, uses in hero.mysteries.items():
        if uses > rules.mystery_cap:
            yield (
                ("mysteries", name),
                Message(t"{uses} uses are above `rules.mystery_cap`, {rules.mystery_cap}."),
            )


def get_equipment_slot(item_name: str, builder: ModelBuilder) -> str:
    """Return the slot of the weapon or gear `item_name`. An item without a `slot` uses its own name."""
    kind = "weapons" if item_name in get_mapping(builder.tree, "weapons") else "gear"
    return str(builder.get_model((kind, item_name)).slot or item_name)


def check_slots(
    weapon: str | None, gear: Iterable[str], builder: ModelBuilder, storage_field: str
) -> Violations:
    """Yield a violation for each overfull slot.

    `storage_field` is the field suggested for the excess item.
    """
    equipped = [("weapons", weapon)] if weapon else []
    equipped += [("gear", name) for name in gear]
    slots = [(model.slot or key[1], key[1]) for key in equipped if (model := builder.get(key).model)]
    for slot, item_count in Counter(slot for slot, _ in slots).items():
        if item_count > (capacity := SLOT_CAPACITY.get(slot, 1)):
            names = ", ".join(name for item_slot, name in slots if item_slot == slot)
            yield (
                ("gear",),
                Message(
                    t"the slot '{slot}' holds {capacity}, but has {names}. Move one to `{storage_field}`."
                ),
            )


def check_ability_names(dependencies: Iterable[DefinitionKey], builder: ModelBuilder) -> Violations:
    """Yield a violation for each ability named like a policy verb or like an ability of another kind."""
    kind_by_name: dict[str, str] = {}
    for kind, name in iter_ability_keys(dependencies, builder):
        if name in VERBS:
            yield (
                (),
                Message(t"the {SINGULAR_BY_KIND[kind]} '{name}' has the name of a policy's verb. Rename it."),
            )
        elif kind_by_name.setdefault(name, kind) != kind:
            yield (
                (),
                Message(
                    t"'{name}' names both its {SINGULAR_BY_KIND[kind_by_name[name]]} and its "
                    t"{SINGULAR_BY_KIND[kind]}. Rename one."
                ),
            )
