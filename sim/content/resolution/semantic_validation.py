"""Detect fields that are individually valid but conflict with each other or have no effect."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from sim import limits
from sim.content.models import expression_symbols as words
from sim.content.models.abilities import Ability, Action, Aura, Unarmed, Weapon
from sim.content.models.bonuses import ConditionalBonus
from sim.content.models.campaigns import Event
from sim.content.models.creatures import Creature, Hero, Monster
from sim.content.models.effects import (
    Again,
    Copy,
    Effect,
    OneOf,
    Push,
    Roll,
    Strike,
    Summon,
    Teleport,
    flatten_effects,
)
from sim.content.models.expressions import Expression, Figure, Param, walk_nodes
from sim.content.models.fields import Model, get_field_names
from sim.content.models.milestones import Ladder
from sim.content.models.policies import ITEM_VERBS, VERBS, Line, Policy
from sim.content.models.serialization import walk_model
from sim.content.models.terrain import TERRAIN_TRIGGER_FIELDS, Terrain
from sim.content.parsing.diagnostics import Violations
from sim.content.parsing.source_nodes import KeyPath
from sim.content.resolution.option_validation import check_bonus, check_nesting, check_one_of, check_options
from sim.content.resolution.symbol_table import check_name
from sim.errors import suggest_close_match
from sim.i18n.message import Message


def find_violations(model: Model) -> Violations:
    """Yield (key path, message) for each violation in `model` and its nested models."""
    for keys, part in walk_model(model):
        part_type: type = type(part)
        for check in _get_checks(part_type):
            yield from (((*keys, *nested_keys), message) for nested_keys, message in check(part))
        yield from check_nesting(model, keys, part)
        if isinstance(part, Again) and not isinstance(model, Monster):
            yield (
                keys,
                Message(t"`again` rolls a monster's d20, so it has no effect outside a monster's actions."),
            )
        if isinstance(part, Strike) and part.strike == "weapon" and _is_basic_attack(model, keys):
            yield (
                keys,
                Message(t"this is the basic attack, which cannot strike with itself. Give it `damage`."),
            )
        if keys and isinstance(part, Ability):
            yield from (
                ((*keys, *nested_keys), message) for nested_keys, message in _check_nested_ability(part, keys)
            )


@cache
def _get_checks(model_type: type) -> list[Any]:
    return [check for checked_type, check in _CHECKS if issubclass(model_type, checked_type)]


def _is_basic_attack(model: Model, keys: KeyPath) -> bool:
    return isinstance(model, Weapon) or keys[0] == "attack"


def flag_ineffective_fields(model: Model, keys: str, reason: str) -> Violations:
    """Yield a "has no effect {reason}" violation for each of `keys` that is not at its default.

    `keys` is separated by spaces.
    """
    for key in keys.split():
        name = get_field_names(type(model)).get(key)
        if name in model.model_fields_set:
            default = type(model).model_fields[name].get_default(call_default_factory=True)
            if getattr(model, name) != default:
                yield (key,), Message(t"has no effect {reason}.")


def _check_nested_ability(ability: Ability, keys: KeyPath) -> Violations:
    if ability.base is not None:
        yield ("base",), Message(t"only a whole definition may have a `base`. Define this ability in full.")
    if keys[-1] in ("attack", "unarmed", "otherwise") and (
        len(keys) < 2 or keys[-2] not in ("actions", "reactions")
    ):
        yield from flag_ineffective_fields(
            ability, "when", Message(t"under `{keys[-1]}`, which is never a reaction")
        )


def _check_ability(ability: Ability) -> Violations:
    """Yield violations in the effect list of `ability`, and its fields that can have no effect."""
    effects = ability.all_effects
    if not effects and ability.choose is None and not ability.use:
        yield (), Message(t"this does nothing. Give it `damage`, `heal`, `aura` or `effects`.")
    if len(effects) > limits.EFFECTS_OF_ABILITY:
        yield ("effects",), Message(t"more than the limit of {limits.EFFECTS_OF_ABILITY} effects.")
    if ability.damage is None:
        yield from flag_ineffective_fields(ability, "element", Message(t"without `damage` beside it"))
    if len(effects) > 1 and any(isinstance(effect, Copy) for effect in effects):
        yield ("effects",), Message(t"`copy` must be the ability's only effect.")
    if len(effects) == 1 and isinstance(effects[0], Copy):
        yield from flag_ineffective_fields(
            ability,
            "target only targets area check chance",
            Message(t"on a copy, which inherits it from the technique"),
        )
    if ability.target == "self":
        yield from flag_ineffective_fields(ability, "targets targeting", Message(t"with `target: self`"))
    if isinstance(ability, Weapon):
        yield from flag_ineffective_fields(
            ability, "when", Message(t"on a weapon, whose attack is never a reaction")
        )
    if isinstance(ability, Action) and ability.when:
        yield from flag_ineffective_fields(
            ability, "roll", Message(t"on a reaction, which is triggered by its `when`")
        )
    if isinstance(ability, Unarmed):
        yield from flag_ineffective_fields(
            ability, "aspect combat_action otherwise", Message(t"on an unarmed attack; see `pay` and `cost`")
        )
    yield from _check_rolled_order(ability.effects, "effects", [ability.damage, ability.heal])


def _check_rolled_order(effects: tuple[Effect, ...], key: str, preceding_amounts: list[Any]) -> Violations:
    """Yield a violation at `key` for each expression that reads `rolled` before any `roll` effect."""
    for _, part in walk_model((*preceding_amounts, *_iter_effects_until_roll(effects))):
        if isinstance(part, Expression) and Figure("effect", "rolled") in walk_nodes(part.tree):
            yield (key,), Message(t"'{part.text}' reads `rolled`, but no `roll` effect comes before it.")


def _iter_effects_until_roll(effects: tuple[Effect, ...]) -> Iterator[Effect]:
    """Yield `effects` up to and including the first `roll`.

    A roll in one outcome does not count for another.
    """
    for effect in effects:
        if isinstance(effect, OneOf):
            yield from (
                nested_effect
                for outcome in effect.one_of
                for nested_effect in _iter_effects_until_roll(outcome)
            )
        else:
            yield effect
        if any(isinstance(nested_effect, Roll) for nested_effect in flatten_effects([effect])):
            return


def _check_effect(effect: Effect) -> Violations:
    """Yield a violation for each targeting field that the type or recipient of `effect` ignores."""
    if isinstance(effect, Copy):
        yield from flag_ineffective_fields(effect, "to area if chance check", Message(t"on `copy`"))
    elif isinstance(effect, OneOf):
        yield from flag_ineffective_fields(
            effect, "to area if chance check", Message(t"on `one_of`; give it to an outcome")
        )
    elif effect.ignores_target:
        yield from flag_ineffective_fields(
            effect, "area", Message(t"on an effect that always goes to its user")
        )
    elif isinstance(effect, Push) and effect.to == "self":
        yield ("to",), Message(t"a creature cannot be pushed away from itself. Use `teleport`.")
    elif effect.to == "self":
        yield from flag_ineffective_fields(
            effect, "area", Message(t"with `to: self`; write `area: {{around: self}}` alone")
        )
    if isinstance(effect, Teleport) and effect.teleport == "swap":
        yield from flag_ineffective_fields(effect, "within", Message(t"on a swap"))


def _check_summon(summon: Summon) -> Violations:
    if summon.part:
        yield from flag_ineffective_fields(
            summon, "joins turns", Message(t"on a part, which lasts as long as its parent creature")
        )
    elif summon.joins and summon.turns is not None:
        yield (
            ("turns",),
            Message(t"a summon that `joins` stays until it is defeated. Remove `turns` or `joins`."),
        )


def _check_terrain(terrain: Terrain) -> Violations:
    if not (terrain.on_enter or terrain.each_turn or terrain.on_end or terrain.lures):
        yield (), Message(t"this does nothing. Give it `on_enter`, `each_turn` or `on_end`.")
    if not (terrain.on_enter or terrain.each_turn):
        yield from flag_ineffective_fields(
            terrain, "single_use", Message(t"without `on_enter` or `each_turn`")
        )
    for trigger in TERRAIN_TRIGGER_FIELDS:
        if len(getattr(terrain, trigger)) > limits.EFFECTS_OF_ABILITY:
            yield (trigger,), Message(t"more than the limit of {limits.EFFECTS_OF_ABILITY} effects.")
        yield from _check_rolled_order(getattr(terrain, trigger), trigger, [])


def _check_creature(creature: Creature) -> Violations:
    if creature.arrives > 1:
        yield from flag_ineffective_fields(
            creature, "ambush", Message(t"on a creature that `arrives` after the first Phase")
        )


def _check_aura(aura: Aura) -> Violations:
    """Yield violations in the charges, reactions, sharing and per-turn effects of `aura`."""
    if aura.charges is None:
        yield from flag_ineffective_fields(aura, "spent_on", Message(t"without `charges`"))
    for name, reaction in aura.reactions.items():
        if reaction.when is None:
            yield ("reactions", name), Message(t"an aura's reaction needs a `when`, as in `when: hit`.")
    if aura.shared and not (aura.immune or (aura.bonus and (aura.bonus.defence or aura.bonus.resist))):
        yield (
            ("shared",),
            Message(t"only defence, resistance and immunity are shared, and this aura gives none."),
        )
    yield from _check_ability_names("reactions", aura.reactions)
    yield from _check_rolled_order(aura.each_turn, "each_turn", [])


def _check_ability_names(key: str, abilities: dict[str, Any]) -> Violations:
    for name in abilities:
        if violation := check_name(name):
            yield (key, name), violation
        elif name in VERBS:
            yield (key, name), Message(t"'{name}' is a policy's verb. Give the ability another name.")


def _check_monster(monster: Monster) -> Violations:
    """Yield violations in the action names, d20 bands and `summon_level` of `monster`."""
    yield from _check_ability_names("actions", monster.actions)
    action_by_face: dict[int, str] = {}
    for name, action in monster.actions.items():
        if action.roll is None and action.when is None and monster.policy is None:
            yield ("actions", name), Message(t"a wild monster's action needs a `roll`, as in `roll: 15-20`.")
        faces = range(action.roll.low, action.roll.high + 1) if action.roll else ()
        if conflicting_faces := [face for face in faces if action_by_face.setdefault(face, name) != name]:
            yield (
                ("actions", name, "roll"),
                Message(
                    t"face {conflicting_faces[0]} already belongs to "
                    t"'{action_by_face[conflicting_faces[0]]}'."
                ),
            )
    if not monster.summonable:
        yield from flag_ineffective_fields(monster, "summon_level", Message(t"with `summonable: false`"))


def _check_hero(hero: Hero) -> Violations:
    for key in ("techniques", "tricks", "unlocks", "summons"):
        names = getattr(hero, key)
        if len(set(names)) < len(names):
            yield (
                (key,),
                Message(t"'{next(name for name in names if names.count(name) > 1)}' is listed twice."),
            )
    if hero.growth == ():
        yield ("growth",), Message(t"the list is empty. Name Mysteries, or write spread, focus or most_used.")


def _check_line(line: Line) -> Violations:
    """Yield violations for the fields that the `do` or `role` of `line` requires or ignores."""
    if (line.do is None) == (line.role is None):
        yield (), Message(t"a line needs either `do` or `role`, and not both.")
        return
    if line.role is None:
        yield from flag_ineffective_fields(line, "from", Message(t"without `role`"))
    if line.do != "unarmed":
        yield from flag_ineffective_fields(line, "pay", Message(t"except with `do: unarmed`"))
    if line.do != "retreat":
        yield from flag_ineffective_fields(line, "keep_shot", Message(t"except with `do: retreat`"))
    if line.do not in ITEM_VERBS:
        yield from flag_ineffective_fields(
            line,
            "item",
            Message(t"except with equip, unequip, give or take; to use an item, name it in `do`"),
        )
    elif line.item is None:
        yield (), Message(t"`{line.do}` needs an `item`.")
    if line.do in VERBS:
        yield from flag_ineffective_fields(
            line, "technique", Message(t"except with an ability that copies a technique")
        )
    if line.do in VERBS or line.do is None:
        yield from flag_ineffective_fields(
            line, "option", Message(t"except with `do` and an ability that has options")
        )
    if line.do in ("end", "equip", "unequip", "retreat"):
        yield from flag_ineffective_fields(line, "target prefer move", Message(t"with `do: {line.do}`"))
    if line.do == "approach":
        yield from flag_ineffective_fields(line, "move", Message(t"with `do: approach`"))
    if line.prefer is not None:
        yield from flag_ineffective_fields(
            line, "target", Message(t"beside `prefer`, which determines the target order instead")
        )


def iter_param_references(policy: Policy) -> Iterator[tuple[KeyPath, str]]:
    """Yield (key path of the expression, param name) for each param that the lines of `policy` read."""
    for keys, part in walk_model(policy.lines, ("lines",)):
        if isinstance(part, Expression):
            yield from ((keys, node.name) for node in walk_nodes(part.tree) if isinstance(node, Param))


def _check_policy(policy: Policy) -> Violations:
    """Yield violations for invalid param names and for references to undefined params."""
    variable_names = (*words.CREATURE_VARIABLES, *words.BATTLE_VARIABLES, *words.EFFECT_VARIABLES)
    for name in policy.params:
        if name in variable_names or not name.isidentifier():
            yield (
                ("params", name),
                Message(t"a param's name must be one word that is not the name of a built-in variable."),
            )
    for keys, name in iter_param_references(policy):
        if name not in policy.params:
            hint = suggest_close_match(name, [*policy.params, *variable_names]) or Message(
                t" Give it a value under `params`."
            )
            yield keys, Message(t"unknown word '{name}'.{hint}")


def _check_event(event: Event) -> Violations:
    if not (event.loot or event.wound or event.rest):
        yield (), Message(t"this does nothing. Give it `loot`, `wound` or `rest`.")


def _check_ladder(ladder: Ladder) -> Violations:
    """Yield violations if the lists of `ladder` are empty, differ in length or decrease."""
    if not ladder.max_level:
        yield (), Message(t"this does nothing. Give it `hp` or `sp`, as a list from level 1.")
    for key, totals in (("hp", ladder.hp), ("sp", ladder.sp)):
        if 0 < len(totals) < ladder.max_level:
            yield (
                (key,),
                Message(t"ends at level {len(totals)}, and the other list at {ladder.max_level}. Extend it."),
            )
        if list(totals) != sorted(totals):
            yield (
                (key,),
                Message(t"decreases from one level to the next. Give the total at each level, not the gain."),
            )


_CHECKS: tuple[tuple[type[Model], Any], ...] = (
    (Ladder, _check_ladder),
    (Ability, _check_ability),
    (Ability, check_options),
    (Effect, _check_effect),
    (OneOf, check_one_of),
    (ConditionalBonus, check_bonus),
    (Summon, _check_summon),
    (Terrain, _check_terrain),
    (Creature, _check_creature),
    (Aura, _check_aura),
    (Monster, _check_monster),
    (Hero, _check_hero),
    (Line, _check_line),
    (Policy, _check_policy),
    (Event, _check_event),
)
