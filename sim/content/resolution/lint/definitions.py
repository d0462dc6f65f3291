"""Warn about a creature, ability or policy that cannot act as defined."""

from sim import limits
from sim.content.models.abilities import Ability
from sim.content.models.bounds import compute_bounds
from sim.content.models.creatures import Hero, Monster
from sim.content.models.effects import Copy
from sim.content.models.expressions import Expression, Number
from sim.content.models.options import merge_option
from sim.content.models.policies import Policy
from sim.content.parsing.diagnostics import Violations
from sim.content.resolution.lint.scope import LintScope
from sim.content.resolution.loadout_validation import iter_ability_keys
from sim.content.resolution.model_builder import ResolvedDefinition
from sim.content.resolution.semantic_validation import iter_param_references
from sim.i18n.message import Message

_RESOURCE_BY_ASPECT = {"mana": "mp", "life": "hp", "soul": "sp"}


def lint_definition(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    for check in (
        _check_hero,
        _check_monster,
        _check_free_ability,
        _check_policy,
    ):
        yield from check(scope, resolved)


def _compute_max_stat(scope: LintScope, creature: Hero | Monster, stat: str) -> int:
    """Return `stat` of `creature` plus each positive bonus of its auras and equipped or carried gear."""
    library, names = scope.library, []
    if isinstance(creature, Hero):
        names = [creature.weapon, *creature.gear, *creature.inventory]
    equipment = [
        section[name]
        for section in (library.weapons, library.gear)
        for name in names
        if name and name in section
    ]
    bonuses = [item.bonus for item in equipment] + [library.auras[name].bonus for name in creature.auras]
    base_value = getattr(creature, stat)
    if isinstance(base_value, Expression):
        base_value = min(compute_bounds(base_value.tree, {})[1], limits.NUMBER)
    return int(base_value) + sum(max(getattr(bonus, stat), 0) for bonus in bonuses if bonus)


def _check_affordable(scope: LintScope, creature: Hero | Monster, name: str, ability: Ability) -> Violations:
    """Warn if `ability` costs more than `creature` can ever pay."""
    if ability.otherwise:
        return
    if ability.choose and not ("cost" in ability.model_fields_set and ability.aspect):
        for option_name, option in ability.choose.items():
            yield from _check_affordable(scope, creature, option_name, merge_option(ability, option))
        return
    if not isinstance(ability.cost.tree, Number):
        return
    if _RESOURCE_BY_ASPECT.get(ability.aspect or "", "speed") in scope.stats_raised_in_battle:
        return
    if ability.aspect in _RESOURCE_BY_ASPECT:
        stat = _RESOURCE_BY_ASPECT[ability.aspect]
        max_payable = _compute_max_stat(scope, creature, stat) - (stat == "hp")  # the last HP cannot be spent
        reason: str = Message(t"{stat.upper()}, and at most {max_payable} can be spent")
    elif isinstance(creature, Monster):
        return  # monsters pay no AP
    else:
        speed = _compute_max_stat(scope, creature, "speed")
        reserve = scope.rules.reserve_cap if ability.aspect == "time" else 0
        max_payable = speed + reserve
        reason = Message(
            t"AP, and Speed {speed} with a full reserve of {reserve} gives at most {max_payable}"
            if ability.aspect
            else t"AP, and Speed {speed} gives at most {max_payable}"
        )
    if ability.cost.tree.value > max_payable:
        yield (), Message(t"'{name}' can never be paid for: it costs {ability.cost.text} {reason}.")


def _check_hero(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Warn about unaffordable abilities, values above a cap, and unusable reserve or growth."""
    hero, rules = scope.get_final_model(resolved), scope.rules
    if not isinstance(hero, Hero):
        return
    abilities = {
        key: scope.builder.get_model(key)
        for key in iter_ability_keys(scope.list_dependencies(resolved), scope.builder)
    }
    for (_, name), ability in abilities.items():
        yield from _check_affordable(scope, hero, name, ability)
    if hero.weapon:
        yield from _check_affordable(scope, hero, hero.weapon, scope.library.weapons[hero.weapon])
    if hero.reserve > rules.reserve_cap:
        yield ("reserve",), Message(t"is capped at `rules.reserve_cap`, {rules.reserve_cap}.")
    can_copy = any(isinstance(effect, Copy) for ability in abilities.values() for effect in ability.effects)
    if hero.reserve and not (can_copy or any(ability.aspect == "time" for ability in abilities.values())):
        yield ("reserve",), Message(t"can never be spent, since this hero knows no Time technique.")
    for name, uses in resolved.model.mysteries.items():
        if uses > rules.mystery_cap:
            yield ("mysteries", name), Message(t"is capped at `rules.mystery_cap`, {rules.mystery_cap}.")
    if isinstance(hero.growth, tuple) and not scope.is_extracted_encounter:
        for name in (name for name in hero.growth if name not in (*hero.mysteries, *hero.unlocks)):
            yield ("growth",), Message(t"this hero neither has nor unlocks '{name}', so it never grows.")


def _check_monster(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Warn about a monster that cannot harm anyone, or that cannot pay for one of its actions."""
    monster = resolved.model
    if not isinstance(monster, Monster):
        return
    traits = [scope.library.auras[name] for name in monster.auras]
    can_act = (
        monster.attack
        or monster.actions
        or any(trait.reactions or trait.each_turn or trait.shared for trait in traits)
    )
    if not (can_act or monster.parts) and (scope.is_scenario or resolved.key not in scope.base_keys):
        yield (), Message(t"has no `attack` and no `actions`, so it harms nobody.")
    if (
        resolved.key[0] != "monsters" or resolved.key[1] not in scope.form_names
    ):  # a form uses its user's stats
        for name, action in monster.actions.items():
            yield from _check_affordable(scope, monster, name, action)


def _check_free_ability(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Warn about a technique or Trick that can be used indefinitely.

    Mysteries and items have limited uses.
    """
    ability = resolved.model
    if resolved.key[0] not in ("techniques", "tricks") or ability.once or ability.when:
        return
    spends_ca = resolved.key[0] == "techniques" if ability.combat_action is None else ability.combat_action
    if not spends_ca and ability.cost.tree == Number(0):
        yield (
            (),
            Message(
                t"costs nothing, so a policy could use it without end. Give it a `cost`, or `once: phase`."
            ),
        )


def _check_policy(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Warn about params that no line reads, and about a line after an unconditional `end`."""
    keys, policy = (
        ((), resolved.model)
        if resolved.key[0] == "policies"
        else (("policy",), getattr(resolved.model, "policy", None))
    )
    if not isinstance(policy, Policy):
        return
    referenced_params = {name for _, name in iter_param_references(policy)}
    for name in (name for name in policy.params if name not in referenced_params):
        yield (*keys, "params", name), Message(t"no line reads this param.")
    for index, line in enumerate(policy.lines[:-1]):
        if line.do == "end" and line.condition is None:
            yield (*keys, "lines", index + 1), Message(t"never fires: the `end` above it has no `if`.")
