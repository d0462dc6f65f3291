"""Hazard costs: the HP that a creature expects to lose to terrain and to enemies' `leave` reactions."""

from math import ceil

from sim.engine.board.areas import get_max_range, get_min_range, ignores_sight
from sim.engine.board.terrain_regions import (
    is_exempt_from_terrain,
    is_hidden_from,
    is_on_cells,
    would_enter_cells,
)
from sim.engine.core.grid import compute_distance_from, has_line_of_sight
from sim.engine.core.sides import get_enemy_mask
from sim.engine.creatures.costs import check_requirements, is_forbidden
from sim.engine.evaluation.condition_probability import AFTER_ANY_CHANGE, estimate_condition_probability
from sim.engine.evaluation.expressions import evaluate_condition
from sim.engine.evaluation.reaction_estimates import filter_possible_reactors
from sim.engine.evaluation.threat import compute_mean_damage
from sim.engine.jit.bitsets import has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, EffectKind, Reason, Resource, TerrainTrigger, Trigger
from sim.layout.state import Creature, TerrainRegion
from sim.layout.static_data import Ability, Span, Terrain

MAX_HAZARD_COST = 10_000  # per hazard, so that the sum over a path fits in 32 bits


@jit_cold
def does_terrain_affect(
    ctx: EngineContext, terrain: Terrain, creator: int, side: int, creature: Creature
) -> bool:
    """Return whether `terrain`, laid by creature index `creator` (or NONE) of `side`, affects `creature`."""
    if is_exempt_from_terrain(ctx, terrain, creator, side, creature):
        return False
    viewer = creature if creator == NONE else ctx.battle_state.creatures[creator]
    return evaluate_condition(ctx, terrain.target_filter, viewer, creature, NONE)


@jit_cold
def filter_triggered_patches(ctx: EngineContext, creature: Creature, patch_mask: int, moment: int) -> int:
    """Return the subset of `patch_mask` that affects `creature` at `moment`, at most one per terrain."""
    triggered_mask = seen_terrains = 0
    for index in iter_bits(patch_mask):
        patch = ctx.battle_state.regions[index]
        terrain = ctx.static.terrains[patch.terrain]
        is_eligible = terrain.abilities[moment] != NONE and not has_bit(seen_terrains, patch.terrain)
        if is_eligible and does_terrain_affect(ctx, terrain, patch.creator, patch.side, creature):
            triggered_mask |= 1 << index
            seen_terrains |= 1 << patch.terrain
    return triggered_mask


@jit_cold
def _estimate_terrain_cost(ctx: EngineContext, creature: Creature, region: TerrainRegion, moment: int) -> int:
    """Return the mean HP loss from `region` at `moment`, ignoring defences. Other effects count as
    1 each.
    """
    terrain = ctx.static.terrains[region.terrain]
    if terrain.abilities[moment] == NONE:
        return 0
    creator = creature if region.creator == NONE else ctx.battle_state.creatures[region.creator]
    effects = ctx.static.abilities[terrain.abilities[moment]].effects
    cost = 0.0
    for index in range(effects.start, effects.stop):
        effect = ctx.static.effects[index]
        if not estimate_condition_probability(
            ctx, effect.condition, creature, creator, creature, AFTER_ANY_CHANGE
        ):
            continue
        effect_cost = 1.0
        if effect.kind == EffectKind.DAMAGE:
            effect_cost = (
                0.0 if has_bit(creature.immunity.elements, effect.operand) else max(1.0, effect.mean)
            )
        elif effect.kind == EffectKind.DRAIN and effect.operand == Resource.HP:
            effect_cost = max(1.0, effect.mean)
        elif effect.kind == EffectKind.AURA and has_bit(creature.immunity.auras, effect.operand):
            effect_cost = 0.0
        cost += (
            effect_cost * effect.probability * effect.chance / 100
        )  # the jumps inside a `one_of` have a weight of 0
    return min(ceil(cost), MAX_HAZARD_COST)


@jit_cold
def find_known_hazards(ctx: EngineContext, creature: Creature) -> int:
    """Return the mask of patches that `creature` knows would harm it."""
    hazard_mask = 0
    for index in iter_bits(ctx.battle_state.battle.active_regions):
        patch = ctx.battle_state.regions[index]
        terrain = ctx.static.terrains[patch.terrain]
        is_known_harmful = terrain.harmful and not is_hidden_from(ctx, patch, creature.side)
        if is_known_harmful and does_terrain_affect(ctx, terrain, patch.creator, patch.side, creature):
            for moment in range(len(terrain.abilities)):
                hazard_mask |= (_estimate_terrain_cost(ctx, creature, patch, moment) > 0) << index
    return hazard_mask


@jit_cold
def estimate_stay_cost(ctx: EngineContext, creature: Creature, hazard_mask: int, x: int, y: int) -> int:
    """Return the hazard cost to `creature` of ending its turn at (`x`, `y`)."""
    cost = 0
    for index in iter_bits(hazard_mask):
        patch = ctx.battle_state.regions[index]
        if is_on_cells(patch.cells, creature, x, y):
            cost += _estimate_terrain_cost(ctx, creature, patch, TerrainTrigger.EACH_TURN)
            cost += (
                _estimate_terrain_cost(ctx, creature, patch, TerrainTrigger.ON_END) if patch.end_phase else 0
            )
    return cost


@jit_cold
def estimate_entry_cost(ctx: EngineContext, creature: Creature, region: TerrainRegion) -> int:
    """Return the hazard cost to `creature` of one step into `region`."""
    return _estimate_terrain_cost(ctx, creature, region, TerrainTrigger.ON_ENTER)


@jit_cold
def _find_leave_reactors(ctx: EngineContext, walker: Creature) -> int:
    """Return the mask of enemies of `walker` that have a `leave` reaction."""
    reactor_mask = 0
    for enemy in iter_creatures(ctx, get_enemy_mask(ctx, walker)):
        reactor_mask |= has_bit(enemy.triggers, Trigger.LEAVE) << enemy.index
    return reactor_mask


@jit
def does_step_leave_range(
    ctx: EngineContext, enemy: Creature, reaction: Ability, distance_before: int, distance_after: int
) -> bool:
    """Return whether a step from `distance_before` to `distance_after` exits the range of `reaction`."""
    return (
        get_min_range(ctx, enemy, reaction)
        <= distance_before
        <= get_max_range(ctx, enemy, reaction)
        < distance_after
    )


@jit_cold
def _estimate_reaction_cost(
    ctx: EngineContext,
    enemy: Creature,
    lines: Span,
    distance_before: int,
    distance_after: int,
    is_in_sight: bool,
) -> int:
    """Return the highest mean damage among the usable `leave` reactions in `lines` that the step triggers."""
    cost = 0
    for index in range(lines.start, lines.stop):
        reaction = ctx.static.abilities[ctx.static.lines[index].ability]
        is_triggered = reaction.trigger == Trigger.LEAVE and does_step_leave_range(
            ctx, enemy, reaction, distance_before, distance_after
        )
        if (
            is_triggered
            and (is_in_sight or ignores_sight(ctx, enemy, reaction))
            and check_requirements(ctx, enemy, reaction) == Reason.FIRED
            and not is_forbidden(enemy, reaction)
        ):
            cost = max(cost, max(1, ceil(compute_mean_damage(ctx, enemy, reaction))))
    return min(cost, MAX_HAZARD_COST)


@jit_cold
def estimate_leave_cost(
    ctx: EngineContext, enemy: Creature, walker: Creature, from_x: int, from_y: int, x: int, y: int
) -> int:
    """Return the cost of the `leave` reactions of `enemy` to one step of `walker`, or 0 if none triggers."""
    distance_before = compute_distance_from(ctx, walker, from_x, from_y, enemy)
    distance_after = compute_distance_from(ctx, walker, x, y, enemy)
    if distance_after <= distance_before:
        return 0
    is_in_sight = has_line_of_sight(ctx, walker, from_x, from_y, enemy)
    cost = _estimate_reaction_cost(
        ctx, enemy, ctx.static.stat_blocks[enemy.form].reactions, distance_before, distance_after, is_in_sight
    )
    for aura in iter_bits(enemy.auras):
        cost += _estimate_reaction_cost(
            ctx, enemy, ctx.static.auras[aura].reactions, distance_before, distance_after, is_in_sight
        )
    return cost


@jit_cold
def collect_hazards(ctx: EngineContext, walker: Creature) -> bool:
    """Store the hazardous patches and reacting enemies of `walker` in `ctx.path_search`.

    Return whether there are any.
    """
    ctx.path_search.hazards = find_known_hazards(ctx, walker)
    ctx.path_search.leave_reactors = _find_leave_reactors(ctx, walker)
    ctx.path_search.avoided_reactors = filter_possible_reactors(
        ctx, ctx.path_search.leave_reactors, 1 << Trigger.LEAVE, walker.bit
    )
    return ctx.path_search.hazards | ctx.path_search.avoided_reactors != 0


@jit_cold
def estimate_step_cost(ctx: EngineContext, walker: Creature, from_x: int, from_y: int, x: int, y: int) -> int:
    """Return the hazard cost of one step of `walker`. Requires a prior call of `collect_hazards`."""
    cost = 0
    for index in iter_bits(ctx.path_search.hazards):
        patch = ctx.battle_state.regions[index]
        if would_enter_cells(patch.cells, walker, from_x, from_y, x, y):
            cost += estimate_entry_cost(ctx, walker, patch)
    for enemy in iter_creatures(ctx, ctx.path_search.avoided_reactors):
        cost += estimate_leave_cost(ctx, enemy, walker, from_x, from_y, x, y)
    return cost
