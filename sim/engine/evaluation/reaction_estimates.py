"""Which creatures may react to an action, given the conditions that the action cannot change."""

from sim.engine.evaluation.condition_probability import (
    AFTER_ANY_CHANGE,
    can_ability_apply,
    estimate_condition_probability,
)
from sim.engine.jit.bitsets import count_bits, has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout.context import EngineContext
from sim.layout.enums import AreaShape, Side, TargetType, Trigger
from sim.layout.state import Creature
from sim.layout.static_data import Ability, Span

_ALL_TRIGGERS = -1


@jit
def _has_possible_reaction(
    ctx: EngineContext, reactor: Creature, lines: Span, trigger_mask: int, enemy_mask: int
) -> bool:
    for index in range(lines.start, lines.stop):
        line = ctx.static.lines[index]
        reaction = ctx.static.abilities[line.ability]
        is_single_enemy = reaction.target_type == TargetType.ENEMY and not reaction.affects_others
        target_mask = (
            enemy_mask
            if is_single_enemy and reaction.area.shape == AreaShape.NONE
            else _get_all_creatures(ctx)
        )
        if has_bit(trigger_mask, reaction.trigger) and can_ability_apply(
            ctx, reactor, reactor, reaction, target_mask, AFTER_ANY_CHANGE
        ):
            return True
    return False


@jit
def _get_all_creatures(ctx: EngineContext) -> int:
    sides = ctx.battle_state.battle.sides
    return sides[Side.PARTY] | sides[Side.FOES]


@jit_cold
def can_affect_bystanders(ctx: EngineContext, user: Creature, ability: Ability) -> bool:
    """Return whether `ability` has a primary effect on an area or on `user` whose `if` may hold."""
    for index in range(ability.effects.start, ability.effects.stop if ability.affects_others else 0):
        effect = ctx.static.effects[index]
        if effect.predictable and (effect.to_self or effect.area.shape != AreaShape.NONE):
            for target in iter_creatures(ctx, _get_all_creatures(ctx)):
                if estimate_condition_probability(
                    ctx, effect.condition, user, user, target, AFTER_ANY_CHANGE
                ):
                    return True
    return False


@jit_cold
def filter_possible_reactors(
    ctx: EngineContext, creature_mask: int, trigger_mask: int, enemy_mask: int
) -> int:
    """Return the creatures in `creature_mask` with a reaction to `trigger_mask` whose conditions may hold.

    `enemy_mask` holds the creatures that a reaction against one enemy could be aimed at.
    """
    reactor_mask = 0
    for reactor in iter_creatures(ctx, creature_mask):
        if reactor.triggers & trigger_mask:
            lines = ctx.static.stat_blocks[reactor.form].reactions
            can_react = _has_possible_reaction(ctx, reactor, lines, trigger_mask, enemy_mask)
            for aura in iter_bits(reactor.auras):
                lines = ctx.static.auras[aura].reactions
                can_react = can_react or _has_possible_reaction(ctx, reactor, lines, trigger_mask, enemy_mask)
            reactor_mask |= can_react << reactor.index
    return reactor_mask


@jit_cold
def is_order_dependent(ctx: EngineContext, creature_mask: int, can_be_mitigated: bool) -> bool:
    """Return whether the order in which `creature_mask` takes damage can affect the result.

    It can if several creatures may react, or if one of them owns a shared aura and `can_be_mitigated` says
    that such an aura could reduce the damage.
    """
    battle, all_creatures = ctx.battle_state.battle, _get_all_creatures(ctx)
    death_reactors = battle.death_reactors & battle.standing
    reactor_count = count_bits(filter_possible_reactors(ctx, creature_mask, _ALL_TRIGGERS, all_creatures))
    reactor_count += count_bits(
        filter_possible_reactors(ctx, death_reactors, 1 << Trigger.DEATH, all_creatures)
    )
    return reactor_count > 1 or (can_be_mitigated and battle.shared_aura_owners & creature_mask != 0)
