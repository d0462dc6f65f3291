"""Threat features for the value network: which enemies each creature can reach, and which it would target."""

from sim.engine.board.distances import compute_distances_from
from sim.engine.core.grid import INFINITE_DISTANCE
from sim.engine.creatures.stats import get_attack_max_range
from sim.engine.evaluation.threat import compute_threat
from sim.engine.jit.bitsets import count_bits, has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_inline
from sim.engine.jit.simd_int import INT8_MAX, load_bytes, reduce_min
from sim.layout.context import EngineContext, ThreatFeatures
from sim.layout.enums import NONE, ControllerType, Restriction, Stat, TargetOrder
from sim.layout.state import Creature

THREAT_UNITS_PER_HP = 8  # fixed-point scale
_HIDDEN_HP = 1000
_NO_TARGET_KEY = 1 << 60


@jit
def cache_combat_stats(ctx: EngineContext, creature: Creature) -> None:
    """Cache the position-independent threat inputs of `creature`: reach, damage, HP and targeting order."""
    surroundings, stat_block = (
        ctx.evaluation.threat_features[creature.index],
        ctx.static.stat_blocks[creature.form],
    )
    can_move = not has_bit(creature.forbids, Restriction.MOVE)
    can_attack = creature.forbids & (1 << Restriction.TURN | 1 << Restriction.ATTACK) == 0
    reach = creature.stats[Stat.SPEED] * can_move + get_attack_max_range(ctx, creature)
    ctx.evaluation.reach[creature.index] = min(reach, INT8_MAX) * can_attack
    surroundings.threat = int(THREAT_UNITS_PER_HP * min(compute_threat(ctx, creature), _HIDDEN_HP))
    surroundings.hp = (
        _HIDDEN_HP if ctx.evaluation.hidden_mask & creature.bit else creature.hp + creature.temp_hp
    )
    surroundings.order = TargetOrder.NEAREST
    if stat_block.controller == ControllerType.WILD and stat_block.attack_line != NONE:
        surroundings.order = ctx.static.lines[stat_block.attack_line].order


@jit_inline
def _update_creature_surroundings(ctx: EngineContext, creature: Creature, enemy_mask: int) -> None:
    """Compute the distance, adjacency, reach counts and likely target of `creature` among `enemy_mask`."""
    evaluation = ctx.evaluation
    surroundings = evaluation.threat_features[creature.index]
    distances = compute_distances_from(ctx, creature, creature.x, creature.y)
    reachable_mask = enemy_mask & (distances <= evaluation.reach[creature.index])
    surroundings.nearest = reduce_min(distances, enemy_mask) if enemy_mask else INFINITE_DISTANCE
    surroundings.adjacent = count_bits(enemy_mask & (distances <= 1))
    surroundings.reaches = count_bits(reachable_mask)
    surroundings.reached_by = count_bits(enemy_mask & (distances <= load_bytes(evaluation.reach)))
    hp_sign = (surroundings.order == TargetOrder.WEAKEST) - (surroundings.order == TargetOrder.STRONGEST)
    min_key = _NO_TARGET_KEY
    for enemy in iter_bits(reachable_mask):
        min_key = min(
            min_key, ((hp_sign * evaluation.threat_features[enemy].hp << 8) + distances[enemy] << 6) + enemy
        )
    surroundings.preferred_target = min_key & 63 if reachable_mask else NONE


@jit_inline
def update_surroundings(ctx: EngineContext, standing_mask: int, changed_mask: int) -> None:
    """Update the surroundings of the creatures in `standing_mask`.

    The caller restores the creatures in `changed_mask` afterward, so they are stale in the next call too.
    """
    surroundings = ctx.evaluation.threat_features
    stale_mask = changed_mask | ctx.evaluation.stale_mask
    ctx.evaluation.stale_mask = changed_mask
    for creature in iter_creatures(ctx, standing_mask):
        enemy_mask = ~ctx.battle_state.battle.sides[creature.side]
        surroundings[creature.index].incoming = 0
        if stale_mask & (enemy_mask | creature.bit):
            _update_creature_surroundings(ctx, creature, standing_mask & enemy_mask)
    for index in iter_bits(standing_mask):
        if surroundings[index].preferred_target != NONE:
            surroundings[surroundings[index].preferred_target].incoming += surroundings[index].threat


@jit_inline
def compute_surroundings_fingerprint(surroundings: ThreatFeatures) -> int:
    """Pack `surroundings` into one integer that changes whenever their position-dependent counts change."""
    return (
        ((surroundings.incoming << 10 | surroundings.nearest) << 6 | surroundings.adjacent) << 6
        | surroundings.reaches
    ) << 6 | surroundings.reached_by
