"""Immunity to targeting and to compulsion."""

from sim.engine.board.areas import get_max_range
from sim.engine.core.grid import INFINITE_DISTANCE
from sim.engine.core.sides import get_enemy_mask, has_hidden_stats
from sim.engine.creatures.bonuses import get_bonus_multiplier, set_hit_attributes
from sim.engine.evaluation.condition_probability import (
    estimate_condition_probability,
)
from sim.engine.evaluation.threat import compute_raw_damage
from sim.engine.jit.bitsets import find_first_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, AreaShape, Origin, Side
from sim.layout.state import Creature
from sim.layout.static_data import Ability


@jit_cold
def _has_conditional_immunity(
    ctx: EngineContext,
    user: Creature,
    owner: Creature,
    ability: Ability,
    is_targeting: bool,
    max_distance: int,
) -> bool:
    """Return whether a bonus makes `owner` immune to targeting, or else to compulsion, by `ability`."""
    for bonus_index in iter_bits(ctx.static.metadata.action_immunity_bonuses):
        bonus = ctx.static.bonuses[bonus_index]
        grants_immunity = bonus.immunity.targeting if is_targeting else bonus.immunity.compel
        if grants_immunity and get_bonus_multiplier(ctx, owner, bonus_index):
            is_basic = ability.weapon_hits > 0
            is_rolled = compute_raw_damage(ctx, user, owner, ability, True) < compute_raw_damage(
                ctx, user, owner, ability, False
            )
            source = ctx.static.abilities[user.attack] if ability.strikes and user.attack != NONE else ability
            set_hit_attributes(
                ctx, ability, is_basic, is_rolled, get_max_range(ctx, user, ability), source.element
            )
            # Nothing is hidden from a foe, so the condition is evaluated exactly.
            viewer = ctx.battle_state.creatures[find_first_bit(ctx.battle_state.battle.sides[Side.FOES])]
            if estimate_condition_probability(ctx, bonus.condition, viewer, owner, user, max_distance) == 1:
                return True
    return False


@jit_cold
def find_untargetable(
    ctx: EngineContext, user: Creature, ability: Ability, creature_mask: int, max_distance: int
) -> int:
    """Return the enemies in `creature_mask` at which `user` cannot aim `ability` from `max_distance` or less.

    An area around the user is aimed at no one in particular.
    """
    untargetable_mask = 0
    if ability.area.shape != AreaShape.SELF:
        for enemy in iter_creatures(ctx, creature_mask & get_enemy_mask(ctx, user)):
            if enemy.immunity.targeting or _has_conditional_immunity(
                ctx, user, enemy, ability, True, max_distance
            ):
                untargetable_mask |= enemy.bit
    return untargetable_mask


@jit_inline
def filter_targetable(ctx: EngineContext, user: Creature, ability: Ability, creature_mask: int) -> int:
    """Return the creatures in `creature_mask` at which `user` can aim `ability` from where it stands."""
    if ctx.static.metadata.has_targeting_immunity:
        return creature_mask & ~find_untargetable(ctx, user, ability, creature_mask, INFINITE_DISTANCE)
    return creature_mask


@jit_cold
def is_immune_to_compulsion(ctx: EngineContext, user: Creature, subject: Creature, ability: Ability) -> bool:
    """Return whether `subject` ignores the effects of `ability` that would make it act."""
    if user.index == subject.index and ability.origin != Origin.TERRAIN:
        return False
    return subject.immunity.compel or _has_conditional_immunity(
        ctx, user, subject, ability, False, INFINITE_DISTANCE
    )


@jit
def is_known_to_resist_compulsion(
    ctx: EngineContext, user: Creature, subject: Creature, ability: Ability
) -> bool:
    """Return whether `user` can see that `subject` is immune to compulsion by `ability`."""
    return not has_hidden_stats(ctx, user, subject) and is_immune_to_compulsion(ctx, user, subject, ability)
