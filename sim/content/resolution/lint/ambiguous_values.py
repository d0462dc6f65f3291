"""Detect content that has two plausible readings. Each error gives the explicit spelling of both."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sim.content.models import effects as fx
from sim.content.models.abilities import Ability
from sim.content.models.creatures import Monster
from sim.content.models.dice import DICE_PATTERN
from sim.content.models.expression_symbols import CHARACTERISTICS
from sim.content.models.expressions import Expression, Figure, Number, Operation, walk_nodes
from sim.content.models.fields import DISPLAY_FIELDS, PERCENT_FIELDS
from sim.content.models.kinds import KINDS, SINGULAR_BY_KIND
from sim.content.models.milestones import NO_LADDER
from sim.content.models.options import merge_option
from sim.content.models.serialization import walk_model
from sim.content.parsing.diagnostics import Diagnostic, Violations
from sim.content.parsing.source_nodes import (
    OVERRIDE_LOCATION,
    AnnotatedStr,
    KeyPath,
    SignedReplacement,
    get_mapping,
)
from sim.content.resolution.lint.ambiguous_amounts import (
    describe_ambiguity,
    is_explicit,
    iter_amounts,
    make_explicit,
)
from sim.content.resolution.lint.scope import LintScope
from sim.content.resolution.model_builder import ResolvedDefinition
from sim.i18n.message import Message

_SIGNED_FIELDS = {*CHARACTERISTICS, "bonus", "bonuses", "resist", "extra", "by", "params", "raises"}
_SIGNIFICANT_ANNOTATION = re.compile(
    r"[0-9]|\b(only|against|vs|if|when|unless|только|против|если|когда|кроме)\b", re.I
)


def find_ambiguities(scope: LintScope) -> Iterator[Diagnostic]:
    """Yield an error for each ambiguous value of the rules and the members of `scope`."""
    rules = get_mapping(scope.builder.tree, "rules")
    for name, text in rules.items():
        if isinstance(text, str) and text.startswith("+"):
            yield Diagnostic(rules.locations[name], ("rules", name), _describe_replacing_plus(text))
    for resolved in scope.members:
        yield from _check_definition(resolved)
        if resolved.key[0] not in KINDS:
            for keys, message in (*_check_shadowing(scope, resolved), *_check_ladder_hp(scope, resolved)):
                yield resolved.make_diagnostic(keys, message)


@lru_cache(maxsize=4096)  # variants share the definitions that their overrides do not change
def _check_definition(resolved: ResolvedDefinition) -> tuple[Diagnostic, ...]:
    violations = dict((*_check_amounts(resolved), *_check_scalars(resolved), *_check_models(resolved)))
    return tuple(resolved.make_diagnostic(keys, message) for keys, message in violations.items())


def _check_shadowing(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Reject an entry that is named after a definition but does not say whether it inherits from it."""
    if resolved.base is None and "base" not in resolved.raw_data:
        group = "heroes" if resolved.key[0] == "party" else "creatures"
        if key := scope.builder.names.find(group, resolved.key[-1]):
            yield (
                (),
                Message(
                    t"has its own `hp`, so it inherits nothing from the {SINGULAR_BY_KIND[key[0]]} of that "
                    t"name. To build on it, add `base: {key[1]}`. For a new creature, add `base: null`."
                ),
            )


def _check_ladder_hp(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Reject a hero's `hp` that is already the ladder's total for its level, so the gain would count twice.

    Overridden values are exempt, since a sweep over `hp` or `level` must be able to pass that point.
    """
    hero = resolved.model
    if resolved.key[0] != "party" or not scope.is_scenario or scope.rules.ladder == NO_LADDER:
        return
    if OVERRIDE_LOCATION in (resolved.get_location(("hp",)), resolved.get_location(("level",))):
        return
    ladder = scope.library.ladders[scope.rules.ladder]
    gain = ladder.compute_gain("hp", 1, hero.level)
    if gain and hero.hp == ladder.hp[0] + gain and not is_explicit(get_mapping(resolved.merged_data)["hp"]):
        yield (
            ("hp",),
            Message(
                t"is interpreted as the HP at level 1, so the ladder raises it to {hero.hp + gain}. For "
                t"{hero.hp}, write {ladder.hp[0]}. If {hero.hp + gain} is meant, write ({hero.hp})."
            ),
        )


def _check_amounts(resolved: ResolvedDefinition) -> Violations:
    for keys, amount, required_maximum in iter_amounts(resolved.model):
        if cause := describe_ambiguity(amount, required_maximum):
            explicit = make_explicit(amount.text)
            yield keys, Message(t"'{amount.text}' {cause}. If it is meant as it is read, write {explicit}.")


def _check_scalars(resolved: ResolvedDefinition) -> Violations:
    """Check the source text of each scalar: its sign, its scale, and a cell's remark or element."""
    for keys, text in _iter_scalars(resolved.merged_data):
        key, remark = keys[-1], text.annotation if isinstance(text, AnnotatedStr) else ""
        if key in DISPLAY_FIELDS or "params" in keys:
            continue
        if remark and (key == "damage" or _SIGNIFICANT_ANNOTATION.search(remark)):
            yield (
                keys,
                Message(
                    t"is read as {text}, and the remark '{remark}' is ignored. If it is only a note, write "
                    t"{text} and move it to `note`. If it is a rule, write it under `element`, `effects` or "
                    t"`bonuses`."
                ),
            )
        elif key == "damage" and (element := _find_ambiguous_element(text)):
            yield (
                keys,
                Message(
                    t"all of '{text}' is {element}. If that is meant, move {element} to `element`. "
                    t"For two kinds of damage, list each under `effects`."
                ),
            )
        elif key in PERCENT_FIELDS and re.fullmatch(r"1([.,]0*)?", text):
            yield keys, Message(t"'{text}' is 1%. Write 100 for always, or 1% if that is meant.")
        elif text.startswith("+") and _SIGNED_FIELDS.isdisjoint(keys):
            if isinstance(text, SignedReplacement):
                yield keys, _describe_replacing_plus(text)
            elif key in ("initiative", "damage"):
                yield keys, _describe_roll_modifier(key, text)


def _describe_replacing_plus(text: str) -> str:
    return Message(
        t"'{text}' is the whole value, and is not added to what its base has. If that is meant, write "
        t"{text[1:].strip()}. To add, write the total."
    )


def _describe_roll_modifier(key: str | int, text: str) -> str:
    if key == "initiative":
        return Message(
            t"'{text}' is the whole value, and is not added to a roll. For a fixed initiative, write "
            t"{text[1:].strip()}. For a rolled one, remove `initiative`."
        )
    return Message(
        t"'{text}' is the whole value, and is not added to a roll. If that is meant, write "
        t"{text[1:].strip()}. To add it, write the dice too, as in d6{text}."
    )


def _find_ambiguous_element(damage: str) -> str | None:
    """Return the element of a value like `1d6 + 1d4 fire`, which other games apply only to the last roll."""
    has_several_rolls = len(DICE_PATTERN.findall(damage)) > 1
    return damage.element if isinstance(damage, AnnotatedStr) and has_several_rolls else None


def _iter_scalars(data: Any, keys: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Yield (key path, source text) for each scalar in `data`."""
    if isinstance(data, str):
        yield keys, data
    elif isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _iter_scalars(item, (*keys, key))


def _check_models(resolved: ResolvedDefinition) -> Violations:
    """Yield the ambiguities of each expression, ability and effect in `resolved`, with key paths."""
    for keys, part in walk_model(resolved.model):
        match part:
            case Expression():
                violations = _check_condition(part)
            case Ability() if keys[-2:-1] != ("choose",):
                violations = _check_ability(part, isinstance(resolved.model, Monster))
            case fx.OneOf():
                violations = _check_one_of(part)
            case fx.SetStat():
                violations = _check_set_stat(part)
            case _:
                continue
        yield from (((*keys, *inner_keys), message) for inner_keys, message in violations)


def _check_condition(expression: Expression) -> Violations:
    """Reject `self.distance`, and HP, MP or SP compared with a fraction."""
    for node in walk_nodes(expression.tree):
        match node:
            case Figure("self", "distance") if "(self.distance)" not in expression.text:
                yield (
                    (),
                    Message(
                        t"`self.distance` is always 0. If that is meant, write 0. For the distance between "
                        t"the two, write `distance`."
                    ),
                )
            case Operation(
                "<" | "<=" | ">" | ">=",
                (Figure(_, "hp" | "mp" | "sp" as pool), Number(threshold))
                | (Number(threshold), Figure(_, "hp" | "mp" | "sp" as pool)),
            ) if 0 < threshold < 1:
                yield (
                    (),
                    Message(
                        t"`{pool}` is in points, not a fraction. For a half, write max_{pool} / 2. For "
                        t"points, compare with a whole number."
                    ),
                )


def _check_ability(ability: Ability, is_monster: bool) -> Violations:
    """Yield the ambiguities in the range, healing, revival and summons of `ability` or its options."""
    if ability.choose:
        for name, option in ability.choose.items():
            for keys, message in _check_ability(merge_option(ability, option), is_monster):
                yield ("choose", name, *keys), message
        return
    if ability.range and (match := re.fullmatch(r"([0-9]+) *- *([^\W\d].*)", ability.range.most.text)):
        yield (
            ("range",),
            Message(
                t"'{match[0]}' is a subtraction. If that is meant, write ({match[0]}). For a minimum and a "
                t"maximum, write [{match[1]}, {match[2]}]."
            ),
        )
    if ability.damage is not None and ability.heal is not None and ability.target is None:
        yield (
            ("heal",),
            Message(
                t"heals the creature that it hurts. If that is meant, add `target: enemy`. For the user: "
                t"`effects: [{{heal: …, to: self}}]`."
            ),
        )
    revives = any(isinstance(effect, fx.Revive) and not effect.area for effect in ability.all_effects)
    if revives and ability.target in ("enemy", "ally", "other") and not (ability.when or ability.area):
        yield (
            ("target",),
            Message(
                t"selects a standing creature, on which `revive` has no effect. To revive, write `target: "
                t"fallen`. Otherwise remove `revive`."
            ),
        )
    for index, effect in enumerate(ability.effects if is_monster and ability.when == "out" else ()):
        if isinstance(effect, fx.Summon) and effect.model_fields_set.isdisjoint(("joins", "part", "turns")):
            yield (
                ("effects", index),
                Message(
                    t"the battle is won with '{effect.summon}' still standing, since it is only a summon. "
                    t"Add `joins: true` if it must be defeated, else `joins: false`."
                ),
            )


def _check_one_of(effect: fx.OneOf) -> Violations:
    chances = [outcome[0].chance for outcome in effect.one_of if outcome]
    if not effect.weights and len(chances) == len(effect.one_of) and sum(chances) == 100:
        yield (
            ("one_of",),
            Message(
                t"all outcomes are equally likely, and each then works only by its `chance`. If that is "
                t"meant, add `weights: {[1] * len(chances)}`. For these odds, write `weights: {chances}` "
                t"instead."
            ),
        )


def _check_set_stat(effect: fx.SetStat) -> Violations:
    """Yield a violation if the value of `effect` could be misread as an increment or as a total."""
    text = effect.value.text
    if text.startswith("+"):
        yield (
            ("value",),
            Message(
                t"'{text}' is not added to the stat. For that, write `change` and `by`. To set it, write "
                t"{make_explicit(text[1:])}."
            ),
        )
    elif effect.stat in ("damage", "range") and effect.value.tree != Number(0) and not is_explicit(text):
        yield (
            ("value",),
            Message(
                t"sets the bonus to `{effect.stat}`, which is added to the basic attack's own. If that is "
                t"meant, write {make_explicit(text)}. To replace the attack, use `transform`."
            ),
        )
