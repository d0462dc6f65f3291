"""Warn about amounts, bonuses and stat changes whose effect differs from what they suggest."""

from collections.abc import Mapping

from sim.content.models.abilities import Aura
from sim.content.models.bonuses import DEFENSIVE_BONUS_FIELDS, ConditionalBonus
from sim.content.models.bounds import compute_bounds
from sim.content.models.creatures import Hero, Monster
from sim.content.models.effects import Bonus, ChangeStat, Strike
from sim.content.models.expressions import Expression, Figure, Number, Operation
from sim.content.models.kinds import ABILITY_KINDS
from sim.content.models.serialization import walk_model
from sim.content.parsing.diagnostics import Violations
from sim.content.resolution.lint.ambiguous_amounts import is_explicit, iter_amounts
from sim.content.resolution.lint.scope import LintScope
from sim.content.resolution.model_builder import ResolvedDefinition
from sim.i18n.message import Message

_TECHNIQUE_ONLY_VARIABLES = {Figure("blow", name) for name in ("technique", "mana", "life", "time", "soul")}


def lint_stats(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    for keys, part in walk_model(resolved.model):
        if isinstance(part, ChangeStat) and part.by.tree == Number(0):
            yield (*keys, "by"), Message(t"is 0, which changes nothing.")
    yield from check_technique_bonuses(scope, resolved)
    if isinstance(resolved.model, Aura) and resolved.model.shared:
        yield from _check_unshared_bonuses(resolved.model)


def lint_amounts(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Warn about an amount that is never positive with the stats of the creature that uses it."""
    known_stats = scope.get_constant_stats(resolved)
    for keys, amount, required_maximum in iter_amounts(resolved.model):
        if message := _check_upper_bound(amount, known_stats, required_maximum):
            yield keys, Message(t"'{amount.text}' {message}.")
    if isinstance(resolved.model, Hero):
        for key in (key for key in resolved.dependencies if key[0] in ("weapons", *ABILITY_KINDS)):
            for _, amount, required_maximum in iter_amounts(scope.builder.get(key).model):
                if not _check_upper_bound(amount, {}, required_maximum) and (
                    message := _check_upper_bound(amount, known_stats, required_maximum)
                ):
                    yield (), Message(t"for this hero, '{amount.text}' of '{key[1]}' {message}.")


def _check_upper_bound(amount: Expression, known_stats: Mapping[str, int], required: float) -> str | None:
    upper_bound = compute_bounds(amount.tree, known_stats)[1]
    if upper_bound >= required:
        return None
    return Message(t"evaluates to at most {upper_bound:g}, so it is never above 0 and counts as 0")


def check_technique_bonuses(scope: LintScope, resolved: ResolvedDefinition) -> Violations:
    """Report a bonus to the basic attack's `damage` whose condition excludes the basic attack."""
    for keys, part in walk_model(resolved.model):
        if (
            isinstance(part, ConditionalBonus)
            and part.condition
            and not is_explicit(part.condition.text)
            and _is_damage_bonus_unreachable(scope, resolved, part)
        ):
            yield (
                (*keys, "damage"),
                Message(
                    t"adds to the basic attack, which this `if` leaves out. For a technique, write "
                    t"`all_damage`. For a technique's `strike` alone, write `if: ({part.condition.text})`."
                ),
            )


def _is_damage_bonus_unreachable(
    scope: LintScope, resolved: ResolvedDefinition, bonus: ConditionalBonus
) -> bool:
    """Return whether the `damage` of `bonus` requires a technique, although nothing has a `strike` effect."""
    condition = bonus.condition.tree if bonus.condition else Number(1)
    conjuncts = (
        condition.operands
        if isinstance(condition, Operation) and condition.operator == "and"
        else (condition,)
    )
    if not bonus.damage or _TECHNIQUE_ONLY_VARIABLES.isdisjoint(conjuncts):
        return False
    if isinstance(resolved.model, Monster):
        return not any(isinstance(part, Strike) for _, part in walk_model(resolved.model))
    return scope.is_scenario and not any(scope.iter_models(Strike))


def _check_unshared_bonuses(aura: Aura) -> Violations:
    message = Message(
        t"reaches only its bearer. `shared` passes on `immune`, and the `defence` and `resist` of `bonus`."
    )
    for name in (name for name in Bonus.model_fields if name not in DEFENSIVE_BONUS_FIELDS):
        if getattr(aura.bonus, name, 0):
            yield ("bonus", name), message
    if aura.bonuses:
        yield ("bonuses",), message
