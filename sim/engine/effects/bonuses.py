"""Conditional bonuses that are evaluated when damage or healing is applied."""

from sim.engine.board.areas import get_max_range
from sim.engine.creatures.bonuses import get_bonus_multiplier, get_per_hit_modifier, set_hit_attributes
from sim.engine.evaluation.expressions import evaluate_condition
from sim.engine.jit.bitsets import has_bit, iter_bits
from sim.engine.jit.decorators import jit, jit_noinline
from sim.layout.context import EngineContext, Frame, Mitigation
from sim.layout.enums import NONE, RESISTANCE_OFFSET, EffectKind, RollPurpose, Stat
from sim.layout.state import Creature
from sim.layout.static_data import Effect


@jit
def _store_hit_variables(ctx: EngineContext, frame: Frame, effect: Effect, user: Creature) -> None:
    """Store the `blow.*` variables of `effect`, which the conditions of bonuses read."""
    scratch = ctx.scratch
    ability = source = ctx.static.abilities[frame.ability]
    if frame.basic and scratch.frame_count > 1 and scratch.frames[scratch.frame_count - 2].user == user.index:
        source = ctx.static.abilities[scratch.frames[scratch.frame_count - 2].ability]
    max_distance = 0 if frame.purpose == RollPurpose.TICK else get_max_range(ctx, user, ability)
    element = effect.operand if effect.kind == EffectKind.DAMAGE else NONE
    set_hit_attributes(
        ctx, source, frame.basic, effect.uses_dice and not frame.maximized, max_distance, element
    )


@jit
def _get_attacker_bonuses(ctx: EngineContext, frame: Frame, user: Creature) -> int:
    """Return the mask of the conditional bonuses of `user`, or 0 for a tick, which gets no bonuses."""
    return 0 if frame.purpose == RollPurpose.TICK else ctx.battle_state.extended[user.index].bonuses


@jit_noinline
def compute_damage_bonus(
    ctx: EngineContext, frame: Frame, effect: Effect, user: Creature, target: Creature
) -> int:
    """Return the damage that the bonuses of `user` add.

    A bonus applies once per `target` per `frame`, unless it is `per_element`.
    """
    _store_hit_variables(ctx, frame, effect, user)
    total = 0
    for bonus_index in iter_bits(_get_attacker_bonuses(ctx, frame, user)):
        bonus = ctx.static.bonuses[bonus_index]
        if frame.boosted & target.bit and not bonus.per_element:
            continue
        damage = bonus.all_damage + get_per_hit_modifier(ctx, bonus, Stat.DAMAGE) * frame.basic
        if damage and evaluate_condition(ctx, bonus.condition, user, target, NONE):
            total += damage * get_bonus_multiplier(ctx, user, bonus_index)
    frame.boosted |= target.bit
    return total


@jit_noinline
def compute_healing_bonus(
    ctx: EngineContext, frame: Frame, effect: Effect, user: Creature, target: Creature
) -> int:
    """Return the HP that the bonuses of `user` add when it heals `target`."""
    _store_hit_variables(ctx, frame, effect, user)
    total = 0
    for bonus_index in iter_bits(_get_attacker_bonuses(ctx, frame, user)):
        bonus = ctx.static.bonuses[bonus_index]
        if bonus.healing and evaluate_condition(ctx, bonus.condition, user, target, NONE):
            total += bonus.healing * get_bonus_multiplier(ctx, user, bonus_index)
    return total


@jit_noinline
def add_conditional_mitigation(
    ctx: EngineContext, frame: Frame, user: Creature, target: Creature, element: int, mitigation: Mitigation
) -> None:
    """Add the conditional bonuses of `target` to `mitigation`, and subtract the conditional pierce of `user`.

    The conditions read the variables of the last `_store_hit_variables` call.
    """
    for bonus_index in iter_bits(ctx.battle_state.extended[target.index].bonuses):
        bonus = ctx.static.bonuses[bonus_index]
        defence = get_per_hit_modifier(ctx, bonus, ctx.static.element_defences[element])
        resistance = get_per_hit_modifier(ctx, bonus, RESISTANCE_OFFSET + element)
        is_immune = has_bit(bonus.immunity.elements, element)
        if (defence or resistance or is_immune) and evaluate_condition(
            ctx, bonus.condition, target, user, NONE
        ):
            mitigation.defence += defence * get_bonus_multiplier(ctx, target, bonus_index)
            mitigation.resistance += resistance * get_bonus_multiplier(ctx, target, bonus_index)
            mitigation.immune |= is_immune
    for bonus_index in iter_bits(ctx.battle_state.extended[user.index].bonuses if frame.basic else 0):
        bonus = ctx.static.bonuses[bonus_index]
        pierce = get_per_hit_modifier(ctx, bonus, Stat.PIERCE)
        if pierce and evaluate_condition(ctx, bonus.condition, user, target, NONE):
            mitigation.defence -= max(
                pierce * get_bonus_multiplier(ctx, user, bonus_index), -user.stats[Stat.PIERCE]
            )
