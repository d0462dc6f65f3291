"""Warn about fields that the simulation never reads or that cannot take effect."""

from typing import Any

from sim.content.models import effects as fx
from sim.content.models.abilities import Ability, Aura, Gear, Unarmed, Weapon
from sim.content.models.bonuses import ConditionalBonus
from sim.content.models.creatures import Creature, Hero, Monster
from sim.content.models.expressions import Figure, Number
from sim.content.models.fields import Definition
from sim.content.models.milestones import NEXT_UNLOCK, Raises
from sim.content.models.options import NON_INHERITED_FIELDS, merge_option
from sim.content.models.serialization import has_variable_reference, walk_model
from sim.content.models.terrain import TERRAIN_TRIGGER_FIELDS, Terrain
from sim.content.parsing.diagnostics import Violations
from sim.content.parsing.source_nodes import KeyPath, get_mapping
from sim.content.resolution.lint.scope import LintScope
from sim.content.resolution.model_builder import ResolvedDefinition
from sim.content.resolution.semantic_validation import flag_ineffective_fields
from sim.i18n.message import Message

_CHECK_DIE_SIDES = 6
_AURA_LIFECYCLE_FIELDS = {"turns", "charges", "spent_on", "stacks", "harmful", *Definition.model_fields}


def lint_unused_fields(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    for keys, part in walk_model(resolved.model):
        if isinstance(part, Ability) and keys[-2:-1] == ("choose",):
            continue  # options are checked after merging with their parent ability
        for check in (check for checked_type, check in _CHECKS if isinstance(part, checked_type)):
            yield from (
                ((*keys, *nested_keys), message) for nested_keys, message in check(scope, resolved, part)
            )


def _has_effect_variable(value: Any, variable_name: str) -> bool:
    """Return whether any expression in `value` reads the effect variable `variable_name`."""
    return has_variable_reference(value, Figure("effect", variable_name))


def _is_monster(scope: LintScope, resolved: ResolvedDefinition) -> bool:
    """Return whether `resolved` acts as a monster.

    A form does not: the transformed creature pays its costs.
    """
    return isinstance(resolved.model, Monster) and resolved.key[-1] not in scope.form_names


def _check_resistances(
    scope: LintScope, resolved: ResolvedDefinition, owner: Creature | fx.Bonus | Raises
) -> Violations:
    for element in (element for element, points in owner.resist.items() if points):
        if element == "pure" and not isinstance(owner, ConditionalBonus):
            message = Message(t"has no effect: nothing resists pure damage. `immune: [pure]` stops it.")
            yield ("resist", element), message
        elif isinstance(owner, Creature) and element in owner.immune:
            yield ("resist", element), Message(t"has no effect beside `immune: [{element}]`.")


def _check_ability(scope: LintScope, resolved: ResolvedDefinition, ability: Ability) -> Violations:
    inherited_fields = ability.model_fields_set - NON_INHERITED_FIELDS
    for name, option in (ability.choose or {}).items():
        for keys, message in _check_single_ability(scope, resolved, merge_option(ability, option)):
            yield keys if inherited_fields.intersection(keys) else ("choose", name, *keys), message
    if ability.use and _is_monster(scope, resolved):
        yield from _check_monster_ability(resolved.model, ability)
    if not (ability.choose or ability.use):
        yield from _check_single_ability(scope, resolved, ability)


def _check_single_ability(scope: LintScope, resolved: ResolvedDefinition, ability: Ability) -> Violations:
    """Warn about fields of `ability` that its trigger, target, effects or owner make ineffective."""
    effects = ability.all_effects
    if ability.when:
        yield from flag_ineffective_fields(
            ability, "combat_action" * bool(ability.combat_action), Message(t"on a reaction")
        )
    elif _has_effect_variable(effects, "technique_range"):
        yield (), Message(t"reads `technique_range`, which is 0 outside a reaction.")
    yield from _check_first_effect(effects, ())
    if (
        ability.target == "self"
        and not ability.when
        and not any(isinstance(effect, fx.Copy) for effect in effects)
    ):
        yield from flag_ineffective_fields(
            ability, "range", Message(t"with `target: self`; an `area` has a `radius`")
        )
    is_area_unused = all(
        effect.targets_user or effect.area for effect in effects
    ) and not _has_effect_variable(effects, "hits")
    if is_area_unused and ability.area and ability.area.around != "self":
        yield ("area",), Message(t"has no effect: each effect goes to the user, or has an area of its own.")
    if ability.target == "fallen" and not any(
        effect.applies_when_out or effect.targets_user for effect in effects
    ):
        yield ("target",), Message(t"selects a fallen creature, on which only `revive` has an effect.")
    if isinstance(ability, Weapon | Unarmed):
        yield from flag_ineffective_fields(
            ability, "roles", Message(t"on a basic attack, which a policy names by its verb")
        )
    if isinstance(ability, Unarmed) and ability.pay == "ca":
        yield from flag_ineffective_fields(ability, "cost", Message(t"with `pay: ca`"))
    if _is_monster(scope, resolved):
        yield from _check_monster_ability(resolved.model, ability)


def _check_first_effect(effects: tuple[fx.Effect, ...], keys: KeyPath) -> Violations:
    if effects and _has_effect_variable(effects[0], "last"):
        yield keys, Message(t"its first effect reads `last`, which is 0 with no effect before it.")


def _check_triggered_effects(
    scope: LintScope, resolved: ResolvedDefinition, owner: Aura | Terrain
) -> Violations:
    for trigger in TERRAIN_TRIGGER_FIELDS:
        yield from _check_first_effect(getattr(owner, trigger, ()), (trigger,))


def _check_monster_ability(monster: Monster, ability: Ability) -> Violations:
    if ability.combat_action is False and not ability.when:
        yield ("combat_action",), Message(t"has no effect on a monster, whose action always takes its turn.")
    if ability.aspect is None:
        yield from flag_ineffective_fields(
            ability, "cost", Message(t"with no `aspect`, since monsters pay no AP")
        )
    strikes = any(
        isinstance(effect, fx.Strike) and effect.strike == "weapon" for effect in ability.all_effects
    )
    if monster.attack is None and (strikes or ability.when == "attack"):
        yield (), Message(t"is never used, since it needs a basic attack and this monster has no `attack`.")


def _check_effect(scope: LintScope, resolved: ResolvedDefinition, effect: fx.Effect) -> Violations:
    """Warn if `effect` dispels a trait, stacks an unstackable aura, or cannot affect its monster."""
    if isinstance(effect, fx.Dispel) and effect.dispel in scope.trait_only_auras:
        yield (
            ("dispel",),
            Message(t"'{effect.dispel}' is used only as a trait, and a trait is never dispelled."),
        )
    stacked_aura = isinstance(effect, fx.GiveAura) and effect.stacks.tree != Number(1) and effect.aura
    if stacked_aura and not scope.library.auras[stacked_aura].stacks:
        yield ("stacks",), Message(t"gives one stack at most, since '{stacked_aura}' has no `stacks`.")
    if _is_monster(scope, resolved):
        is_hero_only = isinstance(effect, fx.Gain) or getattr(effect, "resource", "") in ("ap", "reserve")
        if is_hero_only and effect.to == "self":
            yield (), Message(t"has no effect on a monster, which has no AP, reserve or inventory.")
        if isinstance(effect, fx.Again) and resolved.model.policy is not None:
            yield (), Message(t"has no effect on a smart monster, which rolls no d20.")


def _check_difficulty(scope: LintScope, resolved: ResolvedDefinition, check: fx.Check) -> Violations:
    max_result = _CHECK_DIE_SIDES + scope.max_characteristics[check.stat]
    if scope.is_scenario and check.stat not in scope.modified_stats and check.difficulty > max_result:
        yield (
            ("difficulty",),
            Message(t"no creature here can pass this check: d6 + {check.stat} is at most {max_result}."),
        )


def _check_aura(scope: LintScope, resolved: ResolvedDefinition, aura: Aura) -> Violations:
    """Warn if `aura` never spends its charges, or has no effect and no condition references it."""
    if aura.spent_on == "reaction" and not aura.reactions:
        yield ("spent_on",), Message(t"the charges are never spent, since the aura has no `reactions`.")
    has_effect = any(
        _is_nonempty(getattr(aura, name)) for name in aura.model_fields_set - _AURA_LIFECYCLE_FIELDS
    )
    if not has_effect and resolved.key not in scope.queried_keys:
        yield (
            (),
            Message(
                t"does nothing, and no condition references it. Give it a field such as `bonus` or `forbids`."
            ),
        )


def _is_nonempty(value: Any) -> bool:
    return any(vars(value).values()) if isinstance(value, fx.Bonus) else bool(value)


def _check_gear(scope: LintScope, resolved: ResolvedDefinition, gear: Gear) -> Violations:
    has_effect = isinstance(gear, Weapon) or any(
        map(_is_nonempty, (gear.techniques, gear.bonus, gear.bonuses, gear.tags))
    )
    if not has_effect and resolved.key not in scope.queried_keys:
        yield (), Message(t"does nothing. Give it `bonus` or `techniques`.")


def _check_hero(scope: LintScope, resolved: ResolvedDefinition, hero: Hero) -> Violations:
    """Warn if the `points`, `summons` or `unlocks` of `hero` have no effect in this scenario."""
    if resolved.key[0] == "party" and "points" in resolved.raw_data:
        yield (
            ("points",),
            Message(t"has no effect on a hero of the party: it is the reward for defeating a foe."),
        )
    if scope.is_scenario and not any(effect.summon == "learnt" for effect in scope.iter_models(fx.Summon)):
        yield from flag_ineffective_fields(
            hero, "summons", Message(t"while nothing here has `summon: learnt`")
        )
    for name in (name for name in hero.summons if not scope.library.monsters[name].summonable):
        yield ("summons",), Message(t"'{name}' is never summoned, since it has `summonable: false`.")
    can_unlock = scope.rules.unlock_every or any(
        NEXT_UNLOCK in reward.opens for reward in scope.list_rewards(resolved)
    )
    if (
        scope.is_scenario
        and not (can_unlock or scope.is_extracted_encounter)
        and "unlocks" in resolved.raw_data
    ):
        yield from flag_ineffective_fields(hero, "unlocks", Message(t"while `rules.unlock_every` is 0"))


def _check_monster(scope: LintScope, resolved: ResolvedDefinition, monster: Monster) -> Violations:
    """Warn about `roles` on the basic attack of `monster`, and `roll` on a smart monster's action."""
    if monster.attack:
        violations = flag_ineffective_fields(
            monster.attack, "roles", Message(t"on a basic attack, which a policy names by its verb")
        )
        yield from ((("attack", *keys), message) for keys, message in violations)
    if monster.policy is not None and "policy" in resolved.raw_data:
        for name in (
            name for name in monster.actions if "roll" in get_mapping(resolved.raw_data, "actions", name)
        ):
            yield (
                ("actions", name, "roll"),
                Message(t"has no effect on a smart monster, which follows its `policy`."),
            )


_CHECKS: tuple[tuple[Any, Any], ...] = (
    (Creature | fx.Bonus | Raises, _check_resistances),
    (Ability, _check_ability),
    (fx.Effect, _check_effect),
    (fx.Check, _check_difficulty),
    (Aura | Terrain, _check_triggered_effects),
    (Aura, _check_aura),
    (Gear, _check_gear),
    (Hero, _check_hero),
    (Monster, _check_monster),
)
