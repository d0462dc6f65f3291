"""Detect Milestones that remove a difference between the variants of a study."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from sim.content import Scenario
from sim.content.models.creatures import Hero
from sim.content.parsing.diagnostics import DiagnosticCollector
from sim.content.resolution.advancement import Advancement, Party
from sim.results.result import Provenance, Replacement

_REWARD_FIELDS = ("weapon", "gear", "techniques", "tricks", "auras", "mysteries")


def record_replacements(
    provenance: Provenance, scenario: Scenario, variants: Iterable[Scenario]
) -> Provenance:
    """Return `provenance` with each Milestone after which `variants` no longer differ in a hero's item.

    A Milestone does so by displacing the weapon or gear that is varied, or by granting it to every variant.
    Variants with other Milestones than those of `scenario` are ignored.
    """
    milestones = (*scenario.reached, *scenario.ahead)
    if not milestones:
        return provenance
    stages_by_variant = [
        Advancement(variant.builder, variant.rules).compute_stages(
            variant.party, (), milestones, DiagnosticCollector()
        )
        for variant in variants
        if (*variant.reached, *variant.ahead) == milestones
    ]
    initial_count = min(len(scenario.milestones_before(name)) for name in scenario.encounters)
    replacements = (
        Replacement(milestone=milestones[index], hero=hero, field=field, before_battles=index < initial_count)
        for index, (before, after) in enumerate(pairwise(zip(*stages_by_variant, strict=True)))
        for hero in scenario.party
        for field in _REWARD_FIELDS
        if _find_differing_items(before, hero, field) - _find_differing_items(after, hero, field)
    )
    return replace(provenance, replacements=tuple(dict.fromkeys(replacements)))


def _find_differing_items(parties: Sequence[Party], entry: str, field: str) -> set[str]:
    """Return the names that the hero `entry` has under `field` in some of `parties` but not in all."""
    item_sets = [_get_items(party[entry], field) for party in parties if entry in party]
    return set().union(*item_sets) - set.intersection(*item_sets) if item_sets else set()


def _get_items(hero: Hero, field: str) -> set[str]:
    if field == "mysteries":
        return {name for name, uses in hero.mysteries.items() if uses}
    return set(filter(None, [hero.weapon])) if field == "weapon" else set(getattr(hero, field))
