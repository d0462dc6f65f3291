"""Validate ability options, `one_of` effects, conditional bonuses and references to an aura's `giver`."""

from sim import limits
from sim.content.models.abilities import Ability, Aura, Unarmed, Weapon
from sim.content.models.bonuses import DEFENSIVE_BONUS_FIELDS, OFFENSIVE_BONUS_FIELDS, ConditionalBonus
from sim.content.models.effects import Copy, OneOf
from sim.content.models.expressions import Expression, Figure, iter_variables
from sim.content.models.fields import Definition, Model
from sim.content.models.options import NON_INHERITED_FIELDS
from sim.content.models.terrain import TERRAIN_TRIGGER_FIELDS
from sim.content.parsing.diagnostics import Violations
from sim.content.parsing.source_nodes import KeyPath
from sim.content.resolution.symbol_table import check_name
from sim.i18n.message import Message

_COMBINABLE_FIELDS = {"only", *Definition.model_fields}


def check_options(ability: Ability) -> Violations:
    """Yield violations in `choose` and `use`, and conflicts between `ability` and its options."""
    if ability.once and ability.cooldown:
        yield ("cooldown",), Message(t"an ability has `once` or a `cooldown`, and not both.")
    if ability.choose is None and not ability.use:
        return
    key = "use" if ability.use else "choose"
    options = ability.choose or {}
    if ability.use and options:
        yield (key,), Message(t"an ability has `use` or `choose`, and not both.")
    if ability.choose == {}:
        yield (key,), Message(t"no options are defined. Write `choose: {{name: {{damage: 2}}, …}}`.")
    if len(ability.use) + len(options) > limits.OPTIONS_OF_ABILITY:
        yield (key,), Message(t"more than the limit of {limits.OPTIONS_OF_ABILITY} options.")
    if len(set(ability.use)) < len(ability.use):
        yield (key,), Message(t"a technique is listed twice.")
    if isinstance(ability, Weapon | Unarmed):
        yield (
            (key,),
            Message(t"a basic attack has no options. Use `one_of`, or make this a technique or a Trick."),
        )
    if any(isinstance(effect, Copy) for effect in ability.all_effects):
        yield ("effects",), Message(t"`copy` must be the ability's only effect. Make it one of the options.")
    inherited_fields = ability.model_fields_set - NON_INHERITED_FIELDS - _COMBINABLE_FIELDS
    for name, option in options.items():
        if violation := check_name(name):
            yield (key, name), violation
        for field in sorted(option.model_fields_set & {"choose", "use", "otherwise", "when"}):
            yield (
                (key, name, field),
                Message(t"this field is not allowed on an option. Set it on the ability itself."),
            )
        for field in sorted(option.model_fields_set & inherited_fields - {"when"}):
            yield (
                (key, name, field),
                Message(t"the ability already sets this field for every option. Keep one of the two."),
            )
        if (ability.once and option.cooldown) or (ability.cooldown and option.once):
            yield (key, name), Message(t"an ability has `once` or a `cooldown`, and not both.")
        if ability.all_effects and any(isinstance(effect, Copy) for effect in option.all_effects):
            yield (
                (key, name),
                Message(t"`copy` must be the only effect, but the ability adds its own to every option."),
            )


def check_one_of(effect: OneOf) -> Violations:
    """Yield violations in the number, weights and nesting of the outcomes of `effect`."""
    if len(effect.one_of) < 2:
        yield ("one_of",), Message(t"list two outcomes or more. `[]` is one in which nothing happens.")
    elif not any(effect.one_of):
        yield ("one_of",), Message(t"nothing happens in any outcome.")
    if len(effect.one_of) > limits.OPTIONS_OF_ABILITY:
        yield ("one_of",), Message(t"more than the limit of {limits.OPTIONS_OF_ABILITY} outcomes.")
    if len(effect.face_counts) != len(effect.one_of):
        yield (
            ("weights",),
            Message(t"there are {len(effect.one_of)} outcomes, so the same number of weights is required."),
        )
    if sum(effect.face_counts) > limits.DIE_SIDES:
        yield (
            ("weights",),
            Message(t"the weights sum to more than the limit of {limits.DIE_SIDES:,} sides of a die."),
        )
    if any(isinstance(nested_effect, OneOf) for outcome in effect.one_of for nested_effect in outcome):
        yield (
            ("one_of",),
            Message(t"an outcome cannot contain another `one_of`. List them all here, with `weights`."),
        )


def _get_subjects(expression: Expression | None) -> set[str]:
    """Return the subjects that `expression` reads.

    `distance` is excluded, since it belongs to neither creature.
    """
    return {
        variable.subject
        for variable in iter_variables(expression)
        if variable != Figure("target", "distance")
    }


def check_bonus(bonus: ConditionalBonus) -> Violations:
    """Yield violations if `bonus` is empty or its condition cannot apply to one of its fields."""
    if not bonus.nonzero_fields:
        yield (), Message(t"this bonus is empty. Add a field such as `damage`, `defence` or `immune`.")
    if bonus.is_passive:
        return
    exception_clause = Message(t"unless the `if` reads only the bearer's wears(…), has(…) and tagged(…)")
    subjects = _get_subjects(bonus.condition)
    for field in bonus.nonzero_fields:
        if field not in (*OFFENSIVE_BONUS_FIELDS, *DEFENSIVE_BONUS_FIELDS):
            yield (field,), Message(t"cannot depend on a condition, {exception_clause}.")
        elif field in OFFENSIVE_BONUS_FIELDS and "attacker" in subjects:
            yield (
                (field,),
                Message(t"applies when its bearer acts, so the other creature is `target`, not `attacker`."),
            )
        elif field in DEFENSIVE_BONUS_FIELDS and "target" in subjects:
            yield (
                (field,),
                Message(
                    t"applies when its bearer is hit, so the other creature is `attacker`, not `target`."
                ),
            )


def check_nesting(model: Model, keys: KeyPath, part: object) -> Violations:
    """Yield violations for a `part` that is valid in itself but not allowed at `keys` within `model`."""
    has_giver = isinstance(model, Aura) and keys[:1] in (("reactions",), ("bonuses",))
    if isinstance(part, Expression) and not has_giver and "giver" in _get_subjects(part):
        yield (
            keys,
            Message(
                t"`giver` is available only in an aura's `reactions` and `bonuses`. In `each_turn` write "
                t"`self`."
            ),
        )
    if isinstance(part, Copy) and keys[0] in TERRAIN_TRIGGER_FIELDS:
        yield keys, Message(t"only an ability can `copy` a technique.")
    if not isinstance(part, Ability):
        return
    if part.target == "giver" and not has_giver:
        yield (*keys, "target"), Message(t"only an aura's reaction can be aimed at its giver.")
    if part.target == "giver" and part.range:
        yield (
            (*keys, "range"),
            Message(t"the giver is reached at any range. Write `only: distance <= 2` for a limit."),
        )
    if keys[:1] == ("attack",) and (part.choose or part.use):
        yield (
            keys,
            Message(t"a basic attack has no options. Use `one_of`, or make this one of the `actions`."),
        )
