"""Static analysis of effect amounts: expected values and interval bounds."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from sim import limits
from sim.compiler.ability_power import estimate_value
from sim.compiler.cache import cache_by_effects
from sim.compiler.constant_folding import OPERATOR_FUNCTIONS, Constants, fold_constants, map_leaves
from sim.content.models import effects as fx
from sim.content.models.dice import AnyDice, get_max_roll, get_min_roll
from sim.content.models.expressions import Figure, Node, Number, Operation, walk_nodes
from sim.layout.static_data import MEAN_TABLE_COLUMNS, MEAN_TABLE_ROWS

Bounds = tuple[float, float]

_UNBOUNDED: Bounds = (-limits.NUMBER, limits.NUMBER)
_DISTANCE, _HITS, _ROLLED = ("target", "distance"), ("effect", "hits"), ("effect", "rolled")
_DEFENCES = ("target", "defences")


class AmountEstimate(NamedTuple):
    """Compile-time estimate of an effect's amount. Field names must match those of the `Effect` record."""

    mean: float  # against one level 1 creature at distance 1
    max_amount: float  # upper bound; very large if it depends on run-time variables
    mean_turns: float
    mean_table: tuple[int, ...]  # see `_tabulate_means`


def _compute_bounds(node: Node, variable_bounds: Mapping[tuple[str, str], Bounds]) -> Bounds:
    """Return (lower, upper) bounds of `node` by interval arithmetic.

    A variable missing from `variable_bounds`, or an unsupported operator, gives `_UNBOUNDED`.
    """
    if isinstance(node, Number):
        return node.value, node.value
    if isinstance(node, AnyDice):
        return get_min_roll(node), get_max_roll(node)
    if isinstance(node, Figure):
        return variable_bounds.get((node.subject, node.name), _UNBOUNDED)
    assert isinstance(node, Operation)
    operator, operand_bounds = (
        node.operator,
        [_compute_bounds(operand, variable_bounds) for operand in node.operands],
    )
    if operator in ("pick", "if"):
        values = [value for bounds in operand_bounds[operator == "if" :] for value in bounds]
    elif operator in ("min", "max"):
        values = [OPERATOR_FUNCTIONS[operator](endpoints) for endpoints in zip(*operand_bounds, strict=True)]
    elif len(operand_bounds) == 2 and (
        operator in ("+", "-", "*") or (operator == "//" and operand_bounds[1][0] > 0)
    ):
        values = [OPERATOR_FUNCTIONS[operator](*corner) for corner in product(*operand_bounds)]
    else:
        return _UNBOUNDED
    return max(min(values), _UNBOUNDED[0]), min(max(values), _UNBOUNDED[1])


def _collect_variables(tree: Node) -> set[tuple[str, str]]:
    return {(node.subject, node.name) for node in walk_nodes(tree) if isinstance(node, Figure)}


def _tabulate_means(tree: Node, constants: Constants) -> tuple[int, ...]:
    """Return the mean of `tree` in hundredths for each pair of `hits` and target `defences`, row-major.

    The result is empty if `tree` reads neither variable.
    """
    if _collect_variables(tree).isdisjoint((_DEFENCES, _HITS)):
        return ()
    cases = product(range(1, MEAN_TABLE_ROWS + 1), range(MEAN_TABLE_COLUMNS))
    means = (
        estimate_value(tree, "mean", {**constants, _HITS: hit_count, _DEFENCES: defense_total})
        for hit_count, defense_total in cases
    )
    return tuple(round(100 * min(max(mean, 0), limits.NUMBER)) for mean in means)


@cache_by_effects
def estimate_amounts(effects: Sequence[fx.Effect], constants: Constants) -> Sequence[AmountEstimate]:
    """Return an estimate for each effect, in order: an amount may read the results of earlier effects."""
    estimates = []
    means = {**constants, _DISTANCE: 1.0, _HITS: 1.0, ("target", "level"): 1.0}
    bounds = {name: (value, value) for name, value in constants.items()}
    bounds |= {_DISTANCE: (0, limits.NUMBER), _HITS: (1, limits.CREATURES)}
    for effect in effects:
        tree = effect.amount.tree if effect.amount else Number(0)
        mean, amount_bounds = estimate_value(tree, "mean", means), _compute_bounds(tree, bounds)
        means["effect", "last"] = mean
        if isinstance(effect, fx.Roll):
            means[_ROLLED], bounds[_ROLLED] = mean, (min(0, amount_bounds[0]), amount_bounds[1])
        turns = effect.turns if isinstance(effect, fx.GiveAura) else getattr(effect, "phases", None)
        mean_turns = estimate_value(turns.tree, "mean", means) if turns else 0
        estimates.append(AmountEstimate(mean, amount_bounds[1], mean_turns, _tabulate_means(tree, means)))
    return estimates


def build_zero_damage_condition(effects: Sequence[fx.Effect]) -> Node | None:
    """Return a condition that is true when `effects` cannot deal positive damage to the target.

    Supports a single damage effect whose amount reads target variables and at most one roll, such as the
    pistol's, and further effects with an `if` that can be evaluated beforehand. Returns None otherwise.
    """
    if len(effects) > 1 and (condition := effects[-1].condition) is not None:
        rest = build_zero_damage_condition(effects[:-1])
        if rest is not None and all(subject != "effect" for subject, _ in _collect_variables(condition.tree)):
            return Operation("and", (rest, Operation("not", (condition.tree,))))
    *rolls, damage_effect = effects or (None,)
    if not isinstance(damage_effect, fx.Damage) or not all(isinstance(roll, fx.Roll) for roll in rolls):
        return None
    variables = _collect_variables(damage_effect.damage.tree)
    other_variables = variables - {_HITS, _ROLLED}
    nodes = list(walk_nodes(damage_effect.damage.tree))
    divisors = [
        node.operands[1] for node in nodes if isinstance(node, Operation) and node.operator in ("//", "%")
    ]
    if (
        {subject for subject, _ in other_variables} != {"target"}
        or _DISTANCE in variables
        or any(isinstance(node, Operation) and node.operator == "pick" for node in nodes)
        or any(_compute_bounds(divisor, {_HITS: (1, 1)})[0] <= 0 for divisor in divisors)
        or sum(isinstance(node, AnyDice) for node in nodes) + len(rolls) > 1
    ):
        return None
    roll_trees = [roll.roll.tree for roll in rolls if isinstance(roll, fx.Roll)]
    roll_bounds = _compute_bounds(
        [*roll_trees, *(node for node in nodes if isinstance(node, AnyDice)), Number(0)][0], {}
    )

    def build_nonpositive_test(roll_value: float) -> Node:
        amount = map_leaves(
            damage_effect.damage.tree, lambda node: Number(roll_value) if isinstance(node, AnyDice) else node
        )
        return Operation("<=", (fold_constants(amount, {_HITS: 1, _ROLLED: roll_value}), Number(0)))

    return Operation("and", (build_nonpositive_test(roll_bounds[1]), build_nonpositive_test(roll_bounds[0])))
