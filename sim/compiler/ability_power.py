"""Compile-time estimates of ability power and of dice expressions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from sim import limits
from sim.compiler.bytecode import get_constant_stats
from sim.compiler.cache import cache_by_effects
from sim.compiler.constant_folding import Constants, fold_constants
from sim.compiler.roles import infer_effect_role
from sim.content.models import effects as fx
from sim.content.models.creatures import Creature
from sim.content.models.dice import AnyDice, compute_mean_roll, get_max_roll, get_min_roll
from sim.content.models.expressions import Figure, Node, Number, Operation, iter_variables, walk_nodes

_ROLL_STATISTICS: dict[str, Callable[[AnyDice], float]] = {
    "least": get_min_roll,
    "mean": compute_mean_roll,
    "most": get_max_roll,
}


class EffectPower(NamedTuple):
    """The contribution of one effect to `AbilityPower`.

    Attributes:
        mean: The mean amount, with each variable of the battle state taken as 0.
        variable_trees: The mean and the minimum as dice-free expressions, if they read the battle state.
    """

    is_damage: bool = False
    is_benefit: bool = False
    mean: float = 0.0
    minimum: float = 0.0
    variable_trees: tuple[Node, Node] | None = None


class AbilityPower(NamedTuple):
    """Expected result of an ability on one creature at distance 1 with no defences.

    Attributes:
        mean_benefit: Largest expected amount among its helpful effects, such as healing.
        weapon_hit_count: Number of weapon strikes. Their weapon damage is not included in the other fields.
        is_variable: Whether an amount or an `if` reads the battle state, so that the engine must evaluate
            `effects`. The other fields then omit the effects with such an `if`.
        effects: One entry for each effect.
    """

    mean_damage: float
    min_damage: float
    element: str
    mean_benefit: float
    weapon_hit_count: int
    is_variable: bool
    effects: tuple[EffectPower, ...]


def _is_state_variable(node: Figure, constants: Constants) -> bool:
    """Return whether `node` is a variable that the engine can read before the ability is used."""
    return node.subject != "effect" and (node.subject, node.name) not in constants


def _substitute_dice(node: Node, statistic: str, constants: Constants, keeps_state: bool = False) -> Node:
    """Replace the dice in `node` by their `statistic`, and variables missing from `constants` by 0.

    With `keeps_state`, variables of the battle state remain.
    """
    if isinstance(node, AnyDice):
        return Number(_ROLL_STATISTICS[statistic](node))
    if isinstance(node, Figure):
        if not (keeps_state and _is_state_variable(node, constants)):
            return Number(constants.get((node.subject, node.name), 0))
        return replace(node, radius=node.radius and _substitute_dice(node.radius, statistic, constants, True))
    if not isinstance(node, Operation):
        return node
    operands = tuple(
        _substitute_dice(operand, statistic, constants, keeps_state) for operand in node.operands
    )
    if node.operator != "pick":
        return Operation(node.operator, operands)
    options = tuple(Operation("max", (Number(0), operand)) for operand in operands)
    if statistic != "mean":
        return Operation("min", options)
    total = reduce(lambda left, right: Operation("+", (left, right)), options)
    return Operation("/", (total, Number(len(options))))


def _build_variable_trees(tree: Node, means: Constants, minimums: Constants) -> tuple[Node, Node] | None:
    """Return the `variable_trees` of `tree`. An amount that reads `defences` has a `mean_table` instead."""
    variables = [node for node in walk_nodes(tree) if isinstance(node, Figure)]
    if Figure("target", "defences") in variables or not any(
        _is_state_variable(node, means) for node in variables
    ):
        return None
    extremes = tuple(_substitute_dice(tree, statistic, minimums, True) for statistic in ("least", "most"))
    mean_tree = _substitute_dice(tree, "mean", means, True)
    return fold_constants(mean_tree, {}), fold_constants(Operation("min", extremes), {})


def _has_state_condition(effect: fx.Effect) -> bool:
    """Return whether `effect` has an `if` that reads more than the results of earlier effects."""
    subjects = {variable.subject for variable in iter_variables(effect.condition)}
    return effect.condition is not None and subjects != {"effect"}


def estimate_value(node: Node, statistic: str, constants: Constants) -> float:
    """Evaluate `node` with dice at `statistic` ("least", "mean" or "most"); 0 if it does not fold."""
    value = (
        node
        if isinstance(node, Number)
        else fold_constants(_substitute_dice(node, statistic, constants), constants)
    )
    return value.value if isinstance(value, Number) else 0


def estimate_hp(creature: Creature) -> int:
    """Return the HP of `creature`, or the rounded mean if its HP is a dice expression."""
    if isinstance(creature.hp, int):
        return creature.hp
    return min(
        max(1, round(estimate_value(creature.hp.tree, "mean", get_constant_stats(creature)))), limits.NUMBER
    )


@cache_by_effects
def estimate_ability_power(effects: Sequence[fx.Effect], constants: Constants) -> AbilityPower:
    """Estimate the power of `effects`. Of the damage effects that may not apply, only the largest counts."""
    means = {**constants, ("target", "distance"): 1.0, ("effect", "hits"): 1.0}
    minimums = dict(means)
    certain_damage = uncertain_damage = min_damage = mean_benefit = 0.0
    element: str | None = None
    conditional_element: str | None = None
    weapon_hit_count = 0
    is_variable = False
    effect_powers = []
    for effect, probability in fx.iter_effect_probabilities(effects):
        amount = effect.amount
        if amount is None or not effect.is_in_points:
            effect_powers.append(EffectPower())
            continue
        mean = estimate_value(amount.tree, "mean", means)
        minimum = min(estimate_value(amount.tree, statistic, minimums) for statistic in ("least", "most"))
        variable_trees = _build_variable_trees(amount.tree, means, minimums)
        result_key = ("effect", "rolled" if isinstance(effect, fx.Roll) else "last")
        means[result_key], minimums[result_key] = mean, minimum
        if isinstance(effect, fx.Strike) and effect.strike == "weapon":
            weapon_hit_count = (
                weapon_hit_count + effect.times if probability == 1 else max(weapon_hit_count, 1)
            )
        is_splash = effect.area is not None and effect.area.spares_target
        is_damage = (
            infer_effect_role(effect, {}) == "damage"
            and not is_splash
            and (effect.area is not None or not effect.targets_user)
        )
        effect_powers.append(EffectPower(is_damage, effect.is_beneficial, mean, minimum, variable_trees))
        if not (is_damage or effect.is_beneficial):
            continue
        effect_element = effect.element if isinstance(effect, fx.Damage) else "pure"
        is_variable |= variable_trees is not None or _has_state_condition(effect)
        if _has_state_condition(effect):
            conditional_element = conditional_element or (effect_element if is_damage else None)
        elif effect.is_beneficial:
            mean_benefit = max(mean_benefit, mean * probability)
        else:
            element = element or effect_element
            if effect.condition or effect.check or effect.chance < 100:
                uncertain_damage = max(uncertain_damage, mean * probability * effect.chance / 100)
            else:
                certain_damage += max(0, mean) * probability
                min_damage += max(0, minimum) * (probability == 1)
    return AbilityPower(
        certain_damage + uncertain_damage,
        min_damage,
        element or conditional_element or "physical",
        mean_benefit,
        weapon_hit_count,
        is_variable,
        tuple(effect_powers),
    )
