"""Ability ranges, and the creatures inside an area of effect."""

from sim.engine.board.distances import filter_in_range
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.grid import clamp_to_span, compute_distance
from sim.engine.core.sides import get_ally_mask, get_enemy_mask, get_fallen_ally_mask
from sim.engine.core.tie_breaking import compute_cell_rank, select_next_creature
from sim.engine.creatures.stats import does_attack_ignore_sight, get_attack_max_range, get_attack_min_range
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, AreaFilter, AreaShape, Stat
from sim.layout.state import Creature
from sim.layout.static_data import Ability, Area


@jit_inline
def get_min_range(ctx: EngineContext, user: Creature, ability: Ability) -> int:
    return get_attack_min_range(ctx, user) if ability.weapon_range else ability.min_range


@jit_inline
def get_max_range(ctx: EngineContext, user: Creature, ability: Ability) -> int:
    """Return the maximum range of `ability` for `user`. The range bonus applies only to basic attacks."""
    if ability.weapon_range:
        return get_attack_max_range(ctx, user)
    return max(0, ability.max_range + user.stats[Stat.RANGE]) if ability.basic else ability.max_range


@jit_inline
def ignores_sight(ctx: EngineContext, user: Creature, ability: Ability) -> bool:
    """Return whether walls do not block `ability`. One that has the weapon's range follows the weapon."""
    return ability.ignores_sight or (ability.weapon_range and does_attack_ignore_sight(ctx, user))


@jit
def filter_in_ability_range(ctx: EngineContext, user: Creature, ability: Ability, creature_mask: int) -> int:
    """Return the creatures in `creature_mask` that `ability` reaches from where `user` stands."""
    min_range, max_range = get_min_range(ctx, user, ability), get_max_range(ctx, user, ability)
    return filter_in_range(ctx, user, creature_mask, min_range, max_range, ignores_sight(ctx, user, ability))


@jit
def _find_line_origin(ctx: EngineContext, user: Creature, target: Creature) -> tuple[int, int]:
    """Return the cell of `user` that is nearest to `target`."""
    x, y = clamp_to_span(target.x, user.x, user.width), clamp_to_span(target.y, user.y, user.height)
    if user.large and target.large:  # several cells may be equally near: `cell_ties` selects one end
        last_x = clamp_to_span(target.x + target.width - 1, user.x, user.width)
        last_y = clamp_to_span(target.y + target.height - 1, user.y, user.height)
        if compute_cell_rank(ctx, user, last_x, last_y) < compute_cell_rank(ctx, user, x, y):
            return last_x, last_y
    return x, y


@jit_noinline
def _filter_on_line(ctx: EngineContext, user: Creature, target: Creature, creature_mask: int) -> int:
    """Return the creatures in `creature_mask` with a cell crossed by the ray from `user` through `target`."""
    from_x, from_y = _find_line_origin(ctx, user, target)
    dx = clamp_to_span(from_x, target.x, target.width) - from_x
    dy = clamp_to_span(from_y, target.y, target.height) - from_y
    crossed_mask = 0
    for other in iter_creatures(ctx, creature_mask):
        for y in range(other.y - from_y, other.y - from_y + other.height):
            for x in range(other.x - from_x, other.x - from_x + other.width):
                if dx * x + dy * y > 0 and 2 * abs(dx * y - dy * x) < abs(dx) + abs(dy):
                    crossed_mask |= other.bit
    return crossed_mask


@jit_cold
def _filter_on_chained_ray(
    ctx: EngineContext, user: Creature, target: Creature, creature_mask: int, length: int, passes_walls: bool
) -> int:
    """Return the creatures in `creature_mask` crossed by a ray that chains between those on `target`'s side.

    Each segment goes to the nearest creature that leaves enough of `length` to reach `target`.
    """
    eligible_mask = ctx.battle_state.battle.standing & ctx.battle_state.battle.sides[target.side] & ~user.bit
    crossed_mask, current = 0, user
    while True:
        next_mask = filter_in_range(ctx, current, eligible_mask & ~crossed_mask, 0, length, passes_walls)
        for other in iter_creatures(ctx, 0 if crossed_mask & target.bit else next_mask & ~target.bit):
            if not filter_in_range(
                ctx, other, target.bit, 0, length - compute_distance(ctx, current, other), passes_walls
            ):
                next_mask &= ~other.bit
        if not next_mask:
            return crossed_mask & creature_mask
        next_creature = ctx.battle_state.creatures[select_next_creature(ctx, current.index, next_mask, NONE)]
        segment_length = compute_distance(ctx, current, next_creature)
        crossed_mask |= next_creature.bit | filter_in_range(
            ctx,
            current,
            _filter_on_line(ctx, current, next_creature, creature_mask & ~user.bit),
            0,
            segment_length,
            passes_walls,
        )
        current, length = next_creature, length - segment_length


@jit
def get_area_mask(ctx: EngineContext, user: Creature, target: Creature, ability: Ability, area: Area) -> int:
    """Return the mask of creatures inside `area` when `user` aims `ability` at `target`."""
    if area.shape == AreaShape.NONE:
        return target.bit
    creature_mask = ctx.battle_state.battle.standing
    if area.filter == AreaFilter.ENEMIES:
        creature_mask = get_enemy_mask(ctx, user)
    elif area.filter == AreaFilter.ALLIES:
        creature_mask = get_ally_mask(ctx, user)
    elif area.filter == AreaFilter.FALLEN:
        creature_mask = get_fallen_ally_mask(ctx, user)
    elif area.filter != AreaFilter.ALL:
        raise_unhandled_enum(ctx, area.filter)
    creature_mask &= ~((target.bit if area.excludes_target else 0) | (user.bit if area.excludes_user else 0))
    min_range, max_range = 0, area.radius
    passes_walls = area.ignores_sight or (
        area.shape != AreaShape.TARGET and ignores_sight(ctx, user, ability)
    )
    if area.shape == AreaShape.RANGE:
        min_range, max_range = get_min_range(ctx, user, ability), get_max_range(ctx, user, ability)
    elif area.shape == AreaShape.LINE:
        max_range += compute_distance(ctx, user, target)
        creature_mask = _filter_on_line(ctx, user, target, creature_mask)
    elif area.shape == AreaShape.RAY:
        return _filter_on_chained_ray(
            ctx,
            user,
            target,
            creature_mask,
            max(max_range, compute_distance(ctx, user, target)),
            passes_walls,
        )
    elif area.shape != AreaShape.TARGET and area.shape != AreaShape.SELF:
        raise_unhandled_enum(ctx, area.shape)
    return filter_in_range(
        ctx,
        target if area.shape == AreaShape.TARGET else user,
        creature_mask,
        min_range,
        max_range,
        passes_walls,
    )
