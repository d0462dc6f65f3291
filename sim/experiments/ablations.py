"""Ablations, which remove an ability or item from the party, and the scenario queries that they need."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from sim.content import Scenario
from sim.content.models.creatures import Hero
from sim.content.models.milestones import Reward
from sim.content.models.serialization import to_builtins
from sim.content.overrides.syntax import quote_key
from sim.content.queries import get_final_heroes, iter_equipment, list_possessions, list_techniques


def get_entry_name(creature: str) -> str:
    """Return the party entry of a creature name, such as "guard" for "guard#2"."""
    entry, _, copy_number = creature.rpartition("#")
    return entry if entry and copy_number.isdigit() else creature


def continue_after_defeat(scenario: Scenario) -> Scenario:
    """Return the campaign `scenario` in which every scheduled battle is fought, even after a defeat."""
    return scenario.set({"campaign.on_defeat": "continue"})


def count_battles_per_day(scenario: Scenario) -> list[int]:
    """Return the number of scheduled battles on each day. A single battle counts as one day."""
    if scenario.campaign is None:
        return [1]
    counts_per_cycle = [sum(step in scenario.encounters for step in day) for day in scenario.campaign.days]
    return counts_per_cycle * scenario.campaign.repeat


def count_campaigns_for(scenario: Scenario, battle_count: int, minimum: int) -> int:
    """Return the number of campaigns that contain about `battle_count` battles, but at least `minimum`."""
    return max(minimum, battle_count // max(1, sum(count_battles_per_day(scenario))))


def iter_hero_foes(scenario: Scenario) -> Iterator[tuple[str, Hero]]:
    """Yield the entry name and model of each active foe that is defined as a hero."""
    foes = (entry for encounter in scenario.encounters.values() for entry in encounter.foes.items())
    return ((name, foe) for name, foe in foes if isinstance(foe, Hero) and foe.count)


def collect_foe_possessions(scenario: Scenario) -> set[str]:
    return {name for _, foe in iter_hero_foes(scenario) for name in list_possessions(foe)}


def list_time_techniques(scenario: Scenario, hero: Hero) -> list[str]:
    return [
        name for name in list_techniques(scenario, hero) if scenario.library.techniques[name].aspect == "time"
    ]


def get_time_techniques_by_hero(scenario: Scenario) -> dict[str, list[str]]:
    """Return the Time techniques of each party entry that has any and can therefore bank AP."""
    techniques_by_hero = {
        name: list_time_techniques(scenario, hero) for name, hero in get_final_heroes(scenario).items()
    }
    return {name: techniques for name, techniques in techniques_by_hero.items() if techniques}


def remove_techniques(scenario: Scenario, names: Collection[str], heroes: Collection[str]) -> Scenario:
    """Return `scenario` with the techniques `names` removed from the party entries `heroes`.

    If other creatures own equipment that grants them, `heroes` get a copy of it without those techniques.
    """
    final_party = scenario.stages[-1]
    others = [hero for entry, hero in final_party.items() if entry not in heroes]
    shared = collect_foe_possessions(scenario).union(*map(list_possessions, others))
    overrides: dict[str, Any] = {}
    copy_names: dict[str, str] = {}

    def strip_reward(entry: str, reward: Reward) -> dict[str, Any]:
        if entry not in heroes:
            return {}
        return {
            "techniques": tuple(name for name in reward.techniques if name not in names),
            "weapon": copy_names.get(reward.weapon or "", reward.weapon),
            "gear": tuple(copy_names.get(name, name) for name in reward.gear),
            "loot": {copy_names.get(name, name): n for name, n in reward.loot.items()},
        }

    for entry in heroes:
        hero = scenario.party[entry]
        for kind, name, definition in iter_equipment(scenario, final_party[entry]):
            retained = [technique for technique in definition.techniques if technique not in names]
            if len(retained) < len(definition.techniques) and name in shared:
                copy_names[name] = f"{name} (lesser)"
                overrides[f"{kind}.{quote_key(copy_names[name])}"] = {
                    "base": name,
                    "aliases": [],
                    "techniques": retained,
                }
            elif len(retained) < len(definition.techniques):
                overrides[f"{kind}.{name}.techniques"] = retained
        overrides |= {
            f"party.{entry}.techniques": [name for name in hero.techniques if name not in names],
            f"party.{entry}.weapon": copy_names.get(hero.weapon or "", hero.weapon),
            f"party.{entry}.gear": [copy_names.get(name, name) for name in hero.gear],
            f"party.{entry}.inventory": {copy_names.get(name, name): n for name, n in hero.inventory.items()},
        }
    return scenario.set(overrides | _build_reward_overrides(scenario, strip_reward))


def remove_item(scenario: Scenario, item: str) -> Scenario:
    """Return `scenario` with the weapon, gear or item `item` removed from the party and its rewards."""
    overrides: dict[str, Any] = {}
    for entry, hero in scenario.party.items():
        if hero.weapon == item:
            overrides[f"party.{entry}.weapon"] = None
        if item in hero.gear:
            overrides[f"party.{entry}.gear"] = [name for name in hero.gear if name != item]
        if item in hero.inventory:
            overrides[f"party.{entry}.inventory.{item}"] = 0

    def strip_reward(entry: str, reward: Reward) -> dict[str, Any]:
        return {
            "weapon": None if reward.weapon == item else reward.weapon,
            "gear": tuple(name for name in reward.gear if name != item),
            "loot": {name: n for name, n in reward.loot.items() if name != item},
        }

    return scenario.set(overrides | _build_reward_overrides(scenario, strip_reward))


def remove_mystery(scenario: Scenario, mystery: str) -> Scenario:
    """Return `scenario` with `mystery` removed from the party, its unlocks, its growth and its rewards."""
    overrides: dict[str, Any] = {}
    for entry, hero in scenario.party.items():
        if mystery in hero.mysteries:
            overrides[f"party.{entry}.mysteries.{mystery}"] = None
        if mystery in hero.unlocks:
            overrides[f"party.{entry}.unlocks"] = [name for name in hero.unlocks if name != mystery]
        if not isinstance(hero.growth, str) and mystery in hero.growth:
            overrides[f"party.{entry}.growth"] = [name for name in hero.growth if name != mystery] or "spread"

    def strip_reward(entry: str, reward: Reward) -> dict[str, Any]:
        return {"opens": tuple(name for name in reward.opens if name != mystery)}

    return scenario.set(overrides | _build_reward_overrides(scenario, strip_reward))


def remove_mystery_unlocks(scenario: Scenario) -> Scenario:
    """Return `scenario` changed so that neither wins nor its upcoming Milestones unlock a Mystery."""
    reward_overrides = _build_reward_overrides(scenario, lambda entry, reward: {"opens": ()}, scenario.ahead)
    return scenario.set({"rules.unlock_every": 0} | reward_overrides)


def _build_reward_overrides(
    scenario: Scenario,
    get_updates: Callable[[str, Reward], dict[str, Any]],
    only: Collection[str] | None = None,
) -> dict[str, Any]:
    """Return the overrides that apply `get_updates` to each hero's reward, in all Milestones or in `only`.

    If any reward changes, all Milestones are written out per hero, since one may be the `base` of another.
    """
    overrides, differs = {}, False
    for name in scenario.in_play["milestones"]:
        milestone, party = scenario.library.milestones[name], {}
        for entry in scenario.party:
            reward = milestone.get_reward(entry)
            changed = reward.model_copy(
                update=get_updates(entry, reward) if only is None or name in only else {}
            )
            differs |= changed != reward
            party[entry] = {
                key: value for key, value in to_builtins(changed, defaults=False).items() if value
            }
        overrides[f"milestones.{quote_key(name)}"] = {"aliases": list(milestone.aliases), "party": party}
    return overrides if differs else {}
