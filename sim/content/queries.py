"""Queries about a scenario's heroes and their equipment."""

from collections.abc import Iterator

from sim.content.models.abilities import Gear
from sim.content.models.creatures import Hero
from sim.content.scenario import Scenario


def get_active_heroes(scenario: Scenario) -> dict[str, Hero]:
    """Return the party entries whose count is at least 1."""
    return {name: hero for name, hero in scenario.party.items() if hero.count}


def get_final_heroes(scenario: Scenario) -> dict[str, Hero]:
    """Return the active entries after the last Milestone.

    Milestones only add, so these have every ability.
    """
    return {name: hero for name, hero in scenario.stages[-1].items() if hero.count}


def get_foes_path(scenario: Scenario, encounter: str = "*") -> str:
    """Return the override path of the foes of `encounter`; by default, of every encounter."""
    return f"encounters.{encounter}.foes" if scenario.tree.get("encounters") else "foes"


def list_possessions(hero: Hero) -> list[str]:
    """Return the distinct names of the weapon, gear and items of `hero`."""
    return list(dict.fromkeys((*([hero.weapon] if hero.weapon else []), *hero.gear, *hero.inventory)))


def iter_equipment(scenario: Scenario, hero: Hero) -> Iterator[tuple[str, str, Gear]]:
    """Yield (kind, name, definition) for each weapon and piece of gear that `hero` wears or carries."""
    for name in list_possessions(hero):
        if name in scenario.library.weapons:
            yield "weapons", name, scenario.library.weapons[name]
        elif name in scenario.library.gear:
            yield "gear", name, scenario.library.gear[name]


def list_techniques(scenario: Scenario, hero: Hero) -> list[str]:
    """Return the techniques of `hero`, including those that its equipment grants."""
    granted = (name for _, _, definition in iter_equipment(scenario, hero) for name in definition.techniques)
    return list(dict.fromkeys((*hero.techniques, *granted)))
