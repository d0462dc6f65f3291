"""Find the abilities that a result depends on, such as those that differ between compared scenarios."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from sim.content import Scenario, queries
from sim.content.models.creatures import Hero, Monster
from sim.content.models.effects import Summon
from sim.content.models.fields import Model
from sim.content.models.kinds import DefinitionKey
from sim.content.models.policies import Policy
from sim.content.models.serialization import compute_fingerprint, walk_model
from sim.content.parsing.diagnostics import DiagnosticCollector
from sim.content.resolution.model_builder import ResolvedDefinition
from sim.content.resolution.reachability import find_reachable
from sim.diagnostics.modified_content import is_bundled
from sim.results.result import AbilityKey

KIND_OF_ORIGIN = {"technique": "techniques", "mystery": "mysteries", "item": "items", "trick": "tricks"}
_GROWTH_RULES = ("mystery_cap", "mysteries_max", "uses_per_win", "new_use", "unlock_every")


class AbilityGroup(NamedTuple):
    """A single ability, or all abilities that draw on the resource named `pool`, such as a hero's MP."""

    abilities: tuple[AbilityKey, ...]
    pool: str = ""


def make_singleton_groups(abilities: Iterable[AbilityKey]) -> list[AbilityGroup]:
    return [AbilityGroup((key,)) for key in abilities]


def find_differing_abilities(scenarios: Iterable[Scenario]) -> list[AbilityGroup]:
    """Return the groups whose presence or signature differs between the first scenario and any other."""
    variants = iter(scenarios)
    baseline = next(variants)
    expected, differing = _compute_signatures(baseline), {}
    for variant in variants:
        actual = _compute_signatures(variant)
        for group in (group for group in expected | actual if group not in differing):
            if group in expected and group in actual:
                differs = expected[group] != actual[group]
            else:
                holder, other = (baseline, variant) if group in expected else (variant, baseline)
                differs = not group.pool and _is_relevant_addition(group.abilities[0], holder, other)
            if differs:
                differing[group] = True
    return list(differing)


def find_custom_abilities(scenario: Scenario) -> list[AbilityGroup]:
    """Return the user-defined abilities: all except basic attacks and unmodified bundled abilities."""
    abilities = _iter_abilities(scenario)
    return make_singleton_groups(key for key, definition, _ in abilities if _is_custom(key, definition))


def find_abilities_under_test(scenario: Scenario) -> list[AbilityGroup]:
    """Return the user-defined abilities of `scenario` and the abilities that its overrides changed."""
    baseline = scenario.written
    if scenario.picked != baseline.picked and scenario.picked in baseline.encounters:
        baseline = baseline.encounter(scenario.picked)
    has_overrides = any(step.method == "set" for step in scenario.steps)
    changed = find_differing_abilities([baseline, scenario]) if has_overrides else []
    return list(dict.fromkeys((*find_custom_abilities(scenario), *changed)))


def list_party_abilities(scenario: Scenario) -> list[AbilityKey]:
    """Return the party's abilities that have no effect unless they are used."""
    keys = (key for key, _, _ in _iter_abilities(scenario))
    return [key for key in keys if key.side == "party" and not _has_passive_benefit(scenario, key)]


def _is_relevant_addition(key: AbilityKey, holder: Scenario, other: Scenario) -> bool:
    """Return whether the ability `key`, which `holder` has and `other` lacks, is part of the comparison."""
    creatures = {(side, name) for side, name, _, _ in _iter_creatures(other)}
    if key.side == "aura" or (key.side, key.creature) in creatures:
        return not _has_passive_benefit(holder, key)
    return AbilityGroup((key,)) in find_custom_abilities(holder)


def _has_passive_benefit(scenario: Scenario, key: AbilityKey) -> bool:
    """Return whether `key` is a weapon whose bonus or techniques apply even if it never attacks."""
    weapon = scenario.library.weapons.get(key.ability) if key.origin == "attack" else None
    return weapon is not None and bool(weapon.bonus or weapon.techniques)


def _is_custom(key: AbilityKey, definition: ResolvedDefinition) -> bool:
    """Return whether the ability differs from its bundled version; for an action, from its bundled base's."""
    if key.origin != "action":
        return key.origin != "attack" and not is_bundled(definition)
    base: ResolvedDefinition | None = definition
    while base is not None and not (len(base.key) == 2 and is_bundled(base)):
        base = base.base
    return base is None or base.model.actions.get(key.ability) != definition.model.actions[key.ability]


def _iter_creatures(scenario: Scenario) -> Iterator[tuple[str, str, ResolvedDefinition, Hero | Monster]]:
    """Yield the side, name, definition and final model of each creature in play."""
    for name, hero in queries.get_final_heroes(scenario).items():
        yield "party", name, scenario.in_battle["party", name], hero
    for key, definition in scenario.in_battle.items():
        if key[0] == "monsters" or (key[0] in ("foes", "encounters") and definition.model.count):
            yield "summoned" if key[0] == "monsters" else "foes", key[-1], definition, definition.model


def _iter_abilities(scenario: Scenario) -> Iterator[tuple[AbilityKey, ResolvedDefinition, Any]]:
    """Yield the key, definition and owner of each ability in play. An aura's reaction has the owner None."""
    for side, creature, definition, owner in _iter_creatures(scenario):
        for origin, names in _list_names_by_origin(scenario, owner).items():
            for name in names:
                if isinstance(owner, Hero):
                    definition = scenario.builder.get((KIND_OF_ORIGIN.get(origin, "weapons"), name))
                yield AbilityKey(side, creature, name, origin), definition, owner
    for name in scenario.in_play["auras"]:
        aura = scenario.in_battle["auras", name]
        for reaction in aura.model.reactions:
            yield AbilityKey("aura", name, reaction, "aura"), aura, None


def _list_names_by_origin(scenario: Scenario, owner: Hero | Monster) -> dict[str, Iterable[str]]:
    """Return the names of the abilities that `owner` has or can unlock."""
    if isinstance(owner, Monster):
        return {"attack": ["attack"] if owner.attack else [], "action": owner.actions}
    unlockable = owner.unlocks if scenario.campaign and scenario.rules.unlock_every else ()
    possessions = [name for name in queries.list_possessions(owner) if owner.inventory.get(name) != 0]
    return {
        "attack": [name for name in possessions if name in scenario.library.weapons],
        "technique": queries.list_techniques(scenario, owner),
        "mystery": dict.fromkeys((*owner.mysteries, *unlockable)),
        "item": [name for name in possessions if name in scenario.library.items],
        "trick": owner.tricks,
    }


def _compute_signatures(scenario: Scenario) -> dict[AbilityGroup, Any]:
    """Map each ability group to the digests and counts that determine what it does and when it is used."""
    signatures: dict[AbilityGroup, Any] = {}
    pools: dict[tuple[str, str, tuple[Any, ...]], dict[AbilityKey, None]] = {}
    for key, definition, owner in _iter_abilities(scenario):
        is_hero = isinstance(owner, Hero)
        digest, dependencies, summons_learnt = _summarize_ability(
            definition, key.origin, key.ability, is_hero and owner.weapon == key.ability
        )
        if is_hero and summons_learnt:
            dependencies += tuple(("monsters", name) for name in owner.summons)
        reachable = find_reachable(scenario.builder, dependencies, DiagnosticCollector()).values()
        uses = is_hero and (owner.mysteries if key.origin == "mystery" else owner.inventory).get(key.ability)
        signatures.setdefault(AbilityGroup((key,)), []).append(
            (digest, uses, [item.fingerprint for item in reachable], _hash_policy_lines(scenario, key, owner))
        )
        if is_hero and (pool := _get_resource_pool(scenario, key, definition, owner)):
            pools.setdefault((key.side, key.creature, pool), {})[key] = None
    return signatures | {AbilityGroup(tuple(keys), pool[0]): pool for (_, _, pool), keys in pools.items()}


@lru_cache(maxsize=1024)  # variants share the definitions that their overrides do not change
def _summarize_ability(
    definition: ResolvedDefinition, origin: str, name: str, is_wielded: bool
) -> tuple[str, tuple[DefinitionKey, ...], bool]:
    """Return the ability's digest, its direct dependencies, and whether it has `summon: learnt`."""
    model, dependencies = definition.model, definition.dependencies
    if isinstance(model, Monster):
        model = model.attack if origin == "attack" else model.actions[name]
        parts = (part for _, part in walk_model(model) if isinstance(part, Model))
        references = {value for part in parts for _, value in part if type(value) is str}
        dependencies = [key for key in dependencies if key[1] in references]
    elif origin == "attack":  # granted techniques, and the bonus of a wielded weapon, are passive
        model = model.model_copy(update={"techniques": None} | ({"bonus": None} if is_wielded else {}))
        dependencies = [key for key in dependencies if key[0] != "techniques"]
    elif origin == "aura":
        model = model.reactions[name]
    summons_learnt = any(
        isinstance(part, Summon) and part.summon == "learnt" for _, part in walk_model(model)
    )
    return compute_fingerprint(model), tuple(dependencies), summons_learnt


def _hash_policy_lines(scenario: Scenario, key: AbilityKey, owner: Hero | Monster | None) -> str | None:
    """Return the digest of the policy lines that name the ability and of the policy's `params`, if any."""
    policy = owner and owner.policy
    policy = scenario.library.policies[policy] if isinstance(policy, str) else policy
    if isinstance(policy, Policy) and (lines := [line for line in policy.lines if line.do == key.ability]):
        return compute_fingerprint([lines, sorted(policy.params.items())])
    return None


def _get_resource_pool(
    scenario: Scenario, key: AbilityKey, definition: ResolvedDefinition, hero: Hero
) -> tuple[Any, ...] | None:
    """Return the name and size of the resource that pays for the ability, if only abilities consume it."""
    rules = scenario.rules
    if key.origin == "mystery":
        return ("uses", hero.growth, *(getattr(rules, name) for name in _GROWTH_RULES))
    return {
        "mana": ("mana", hero.mp),
        "soul": ("soul", hero.sp),
        "time": ("time", hero.reserve, rules.reserve_cap, rules.reserve_lasts),
    }.get(definition.model.aspect)
