"""Target ranking and selection. Ties are broken at random or by listing order, as `target_ties` sets."""

from math import inf

from sim.engine.board.areas import get_area_mask
from sim.engine.board.distances import filter_nearest
from sim.engine.core.dice import compute_creature_tie_key
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.grid import INFINITE_DISTANCE, compute_distance
from sim.engine.core.sides import get_ally_mask, get_enemy_mask, get_fallen_ally_mask, has_hidden_stats
from sim.engine.evaluation.action_immunities import filter_targetable
from sim.engine.evaluation.expressions import evaluate_expression, filter_by_condition
from sim.engine.jit.bitsets import count_bits, find_first_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit_inline, jit_noinline
from sim.layout.context import EngineContext, SortKeys
from sim.layout.enums import NONE, AreaShape, TargetOrder, TargetType
from sim.layout.state import Creature
from sim.layout.static_data import Ability, Area, PolicyLine

_MIN_TIE_BREAKER = -(2**63)
_HIDDEN_SORT_KEY = 10**15  # sorts after every known key, and stays exact as a float when a distance is added


@jit_inline
def get_candidate_targets(ctx: EngineContext, user: Creature, aim: int) -> int:
    """Return the mask of creatures that `user` can target with `aim`, ignoring range."""
    if aim == TargetType.ENEMY:
        return get_enemy_mask(ctx, user)
    if aim == TargetType.SELF:
        return user.bit
    if aim == TargetType.FALLEN:
        return get_fallen_ally_mask(ctx, user)
    if aim == TargetType.ALLY:
        return get_ally_mask(ctx, user)
    if aim == TargetType.OTHER:
        return get_ally_mask(ctx, user) & ~user.bit
    if aim == TargetType.GIVER:
        return ctx.battle_state.battle.standing  # the reaction narrows this to the aura's source
    return raise_unhandled_enum(ctx, aim)


@jit_inline
def _filter_by_extreme_hp(ctx: EngineContext, chooser: Creature, creature_mask: int, sign: int) -> int:
    """Return the mask of creatures with the lowest HP, or the highest if `sign` is -1.

    Creatures hidden from `chooser` rank last, ordered by distance.
    """
    min_key, tied_mask = _HIDDEN_SORT_KEY + INFINITE_DISTANCE, 0
    for target in iter_creatures(ctx, creature_mask):
        key = (
            _HIDDEN_SORT_KEY + compute_distance(ctx, chooser, target)
            if has_hidden_stats(ctx, chooser, target)
            else sign * target.hp
        )
        tied_mask = tied_mask * (key >= min_key) | target.bit * (key <= min_key)
        min_key = min(min_key, key)
    return tied_mask


@jit_inline
def _filter_top_ranked(ctx: EngineContext, chooser: Creature, creature_mask: int, order: int) -> int:
    """Return the subset of `creature_mask` that ties for first in `order`."""
    if order == TargetOrder.NEAREST:
        return filter_nearest(ctx, chooser, creature_mask)
    if order == TargetOrder.WEAKEST or order == TargetOrder.STRONGEST:
        return _filter_by_extreme_hp(ctx, chooser, creature_mask, 1 if order == TargetOrder.WEAKEST else -1)
    return creature_mask if order == TargetOrder.RANDOM else raise_unhandled_enum(ctx, order)


@jit_inline
def filter_by_min_key(creature_mask: int, keys: SortKeys) -> int:
    """Return the subset of `creature_mask` with the minimum sort key.

    The loop is branchless, because its branches would be mispredicted.
    """
    min_key, tied_mask = inf, 0
    for index in iter_bits(creature_mask):
        tied_mask = tied_mask * (keys[index] >= min_key) | (keys[index] <= min_key) << index
        min_key = keys[index] if keys[index] < min_key else min_key
    return tied_mask


@jit_inline
def _break_tie(ctx: EngineContext, chooser: Creature, tied_mask: int, order: int) -> int:
    """Return the index of one creature of `tied_mask`: the first listed, or a random one."""
    best_index = find_first_bit(tied_mask)
    if count_bits(tied_mask) > 1 and (order == TargetOrder.RANDOM or not ctx.static.rules.ties_by_index):
        max_tie_breaker = _MIN_TIE_BREAKER
        for target in iter_creatures(ctx, tied_mask):
            tie_breaker = compute_creature_tie_key(ctx, chooser, target)
            best_index = target.index if tie_breaker > max_tie_breaker else best_index
            max_tie_breaker = max(max_tie_breaker, tie_breaker)
    return best_index


@jit_inline
def select_target(ctx: EngineContext, chooser: Creature, creature_mask: int, order: int) -> int:
    """Return the index of the first creature of `creature_mask` in `order`, or NONE if the mask is empty."""
    return (
        find_first_bit(creature_mask)
        if count_bits(creature_mask) <= 1
        else _select_among_multiple(ctx, chooser, creature_mask, order)
    )


@jit_noinline
def _select_among_multiple(ctx: EngineContext, chooser: Creature, creature_mask: int, order: int) -> int:
    return _break_tie(ctx, chooser, _filter_top_ranked(ctx, chooser, creature_mask, order), order)


@jit_inline
def compute_preference_keys(
    ctx: EngineContext, chooser: Creature, creature_mask: int, line: PolicyLine, ability_index: int
) -> SortKeys:
    """Evaluate `prefer` of `line` for each creature. Return the sort keys, valid until the next call."""
    sort_keys = ctx.scratch.sort_keys
    if line.prefer != NONE and count_bits(creature_mask) > 1:
        for target in iter_creatures(ctx, creature_mask):
            preference = evaluate_expression(ctx, line.prefer, chooser, target, ability_index)
            key = (
                -preference
                if preference == preference
                else _HIDDEN_SORT_KEY + compute_distance(ctx, chooser, target)
            )
            sort_keys[target.index] = key
    return sort_keys


@jit_inline
def select_preferred_target(
    ctx: EngineContext, chooser: Creature, creature_mask: int, line: PolicyLine, sort_keys: SortKeys
) -> int:
    """Return the index of the best target for `line` in `creature_mask`.

    `sort_keys` is the result of `compute_preference_keys` for this mask or a superset of it.
    """
    if line.prefer == NONE or count_bits(creature_mask) == 1:
        return select_target(ctx, chooser, creature_mask, line.order)
    return _break_tie(ctx, chooser, filter_by_min_key(creature_mask, sort_keys), line.order)


@jit_noinline
def select_area_targets(
    ctx: EngineContext,
    user: Creature,
    target: Creature,
    ability: Ability,
    area: Area,
    condition: int,
    order: int,
) -> int:
    """Return the mask of creatures in `area` that satisfy `condition`.

    If they exceed the area's target limit, `target` is selected first and the rest by `order`.
    """
    creature_mask = filter_by_condition(
        ctx, condition, user, get_area_mask(ctx, user, target, ability, area), NONE
    )
    if area.shape == AreaShape.RANGE:  # each of several targets is aimed at
        creature_mask = filter_targetable(ctx, user, ability, creature_mask) | creature_mask & target.bit
    if count_bits(creature_mask) <= area.max_targets:
        return creature_mask
    selected_mask = creature_mask & target.bit
    while count_bits(selected_mask) < area.max_targets:
        selected_mask |= 1 << select_target(ctx, user, creature_mask & ~selected_mask, order)
    return selected_mask
