"""Dispatch on the effect kind: applying an effect, and predicting whether it would change anything."""

from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.log import log_event, should_log_details
from sim.engine.core.sides import has_hidden_stats, is_hero_like
from sim.engine.creatures.auras import (
    apply_aura,
    end_auras,
    find_oldest_aura,
    get_dispellable_auras,
    get_stack_count,
    is_immune_to_aura,
)
from sim.engine.creatures.gear import update_items
from sim.engine.creatures.parts import is_attached_part
from sim.engine.creatures.resources import adjust_resource, get_resource_amount, get_resource_capacity
from sim.engine.creatures.stats import set_stat
from sim.engine.effects.attribution import record_damage, record_healing
from sim.engine.effects.bonuses import compute_damage_bonus, compute_healing_bonus
from sim.engine.effects.choices import skip_to_outcome
from sim.engine.effects.damage import deal_damage
from sim.engine.effects.forced_movement import push_creature, swap_positions, teleport_user
from sim.engine.effects.summoning import can_place_summon, revive_ally, summon_creature
from sim.engine.effects.terrain import lay_terrain, would_terrain_change
from sim.engine.evaluation.action_immunities import is_known_to_resist_compulsion
from sim.engine.evaluation.condition_probability import (
    AFTER_ANY_CHANGE,
    estimate_condition_probability,
    estimate_effect_condition,
)
from sim.engine.evaluation.expressions import roll_amount
from sim.engine.evaluation.targeting import select_area_targets
from sim.engine.evaluation.threat import can_perform_delegated_effect
from sim.engine.jit.bitsets import has_bit, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.engine.jit.records import allocate_walk
from sim.layout import events
from sim.layout.context import EngineContext, Frame
from sim.layout.enums import (
    DELEGATED_EFFECT_KINDS,
    NON_NEGATIVE_STATS,
    NONE,
    STRIKE_EFFECT_KINDS,
    AreaShape,
    EffectKind,
    Resource,
    TargetOrder,
    TargetType,
    make_bitmask,
)
from sim.layout.state import Creature
from sim.layout.static_data import Ability, Effect

_ALWAYS_CHANGING_KINDS = make_bitmask(
    *(EffectKind.STRIKE, EffectKind.DAMAGE, EffectKind.SWAP, EffectKind.BESIDE, EffectKind.AWAY),
    *(EffectKind.REVIVE, EffectKind.ROLL, EffectKind.AGAIN, EffectKind.ONE_OF, EffectKind.SKIP),
)
_STAT_CHANGE_KINDS = make_bitmask(EffectKind.CHANGE, EffectKind.SET)


@jit
def _apply_resource_effect(
    ctx: EngineContext, frame: Frame, effect: Effect, user: Creature, subject: Creature, amount: int
) -> int:
    """Restore or drain `amount` of a resource, and return the size of the actual change."""
    is_restore = effect.kind == EffectKind.RESTORE
    if effect.operand != Resource.HP:
        return adjust_resource(ctx, user, subject, effect.operand, amount if is_restore else -amount)
    max_loss = ctx.static.stat_blocks[subject.stat_block].max_loss
    actual_change = adjust_resource(
        ctx, user, subject, Resource.HP, amount if is_restore else -min(amount, max_loss)
    )
    if is_restore:
        record_healing(ctx, frame, user, actual_change)
    else:
        record_damage(ctx, frame, user, subject, actual_change)
    return actual_change


@jit_noinline
def _apply_timed_effect(
    ctx: EngineContext,
    frame: Frame,
    effect: Effect,
    user: Creature,
    subject: Creature,
    target: Creature,
    stacks: int,
) -> int:
    """Apply an aura, summon or terrain effect for its rolled duration, or else for the whole battle."""
    turns = 0
    if not effect.indefinite:
        turns = roll_amount(ctx, effect.turns, user, target, frame.purpose, frame.maximized)
        if turns <= 0:
            return 0
    if effect.kind == EffectKind.SUMMON:
        return summon_creature(ctx, user, effect, turns)
    if effect.kind == EffectKind.TERRAIN:
        return lay_terrain(ctx, user, subject, effect, turns)
    if effect.from_terrain and has_bit(subject.immunity.auras, effect.operand):
        return 0  # map terrain makes the subject its own source, which would bypass the immunity
    return apply_aura(ctx, user, subject, effect.operand, stacks, turns)


@jit_inline
def _log_amount_breakdown(
    ctx: EngineContext, frame: Frame, rolled: int, bonus: int, extra: int, multiplier: int
) -> None:
    if should_log_details(ctx):
        ability, effect = frame.ability, frame.next_effect - 1
        log_event(
            ctx,
            events.Sum(ability, frame.credited, effect, rolled, bonus, extra, multiplier, frame.maximized),
        )


@jit
def apply_effect(
    ctx: EngineContext, frame: Frame, effect: Effect, user: Creature, subject: Creature, target: Creature
) -> int:
    """Apply `effect` to `subject`, with `target` as the target of its expressions.

    Returns:
        The magnitude of the change, which the next effect reads as `last`.
    """
    kind = effect.kind
    if has_bit(STRIKE_EFFECT_KINDS, kind):
        frame.pending |= subject.bit
        return 0
    amount = roll_amount(ctx, effect.amount, user, target, frame.purpose, frame.maximized)
    bonus = 0
    if kind == EffectKind.DAMAGE:
        if ctx.static.metadata.bonus_count:
            bonus = compute_damage_bonus(ctx, frame, effect, user, subject)
        _log_amount_breakdown(ctx, frame, amount, bonus, frame.extra_damage, frame.multiplier)
        return deal_damage(
            ctx,
            frame,
            user,
            subject,
            max(0, amount + bonus + frame.extra_damage) * frame.multiplier,
            effect.operand,
        )
    multiplier = 1 if frame.basic or kind == EffectKind.SET else frame.multiplier
    if ctx.static.metadata.bonus_count and kind == EffectKind.RESTORE and effect.operand == Resource.HP:
        bonus = compute_healing_bonus(ctx, frame, effect, user, subject)
    _log_amount_breakdown(ctx, frame, amount, bonus, 0, multiplier)
    if has_bit(_STAT_CHANGE_KINDS, kind):
        new_value = amount if kind == EffectKind.SET else subject.stats[effect.operand] + amount * multiplier
        return set_stat(ctx, user, subject, effect.operand, new_value)
    amount = max(0, amount + bonus) * multiplier
    if kind == EffectKind.RESTORE or kind == EffectKind.DRAIN:
        return _apply_resource_effect(ctx, frame, effect, user, subject, amount)
    if kind == EffectKind.AURA or kind == EffectKind.SUMMON or kind == EffectKind.TERRAIN:
        return _apply_timed_effect(ctx, frame, effect, user, subject, target, amount)
    if kind == EffectKind.DISPEL:
        aura = find_oldest_aura(ctx, subject, get_dispellable_auras(ctx, subject, effect.operand))
        end_auras(ctx, subject, 0 if aura == NONE else 1 << aura)
        return aura != NONE
    if kind == EffectKind.PUSH or kind == EffectKind.PULL:
        return push_creature(ctx, user, subject, amount, kind == EffectKind.PULL)
    if kind == EffectKind.SWAP:
        return swap_positions(ctx, user, subject)
    if kind == EffectKind.BESIDE or kind == EffectKind.AWAY:
        return teleport_user(ctx, user, subject, effect)
    if kind == EffectKind.REVIVE:
        restored_hp = revive_ally(ctx, user, subject, amount)
        record_healing(ctx, frame, user, restored_hp)
        return restored_hp
    if kind == EffectKind.GAIN:
        if not is_hero_like(ctx, subject):
            return 0
        update_items(ctx, subject, effect.operand, amount, 0)
        return amount
    if kind == EffectKind.ROLL:
        frame.rolled = amount
        return amount
    if kind == EffectKind.AGAIN:
        ctx.scratch.roll_again = True
        return 0
    if kind == EffectKind.ONE_OF:
        skip_to_outcome(ctx, frame, effect, user)
        return frame.previous_result
    if kind == EffectKind.SKIP:
        frame.next_effect += effect.operand
        return frame.previous_result
    return raise_unhandled_enum(ctx, kind)


@jit_cold
def _would_stat_change(effect: Effect, subject: Creature) -> bool:
    """Return False if `effect` sets a stat to its current value, or lowers one that is at its minimum."""
    current_value = subject.stats[effect.operand]
    if effect.kind == EffectKind.SET:
        return effect.amount.code != NONE or effect.amount.dice > 0 or effect.amount.constant != current_value
    return effect.max_amount > 0 or current_value > 0 or not has_bit(NON_NEGATIVE_STATS, effect.operand)


@jit
def would_effect_change(
    ctx: EngineContext, ability: Ability, effect: Effect, user: Creature, subject: Creature
) -> bool:
    """Return whether `effect` would change `subject`, ignoring its condition, chance and check.

    An immunity that is hidden from `user` is ignored.
    """
    kind = effect.kind
    if kind == EffectKind.RESTORE:
        return get_resource_capacity(ctx, subject, effect.operand) > 0
    if kind == EffectKind.DRAIN:
        return get_resource_amount(ctx, subject, effect.operand) > 0
    if kind == EffectKind.AURA:
        can_stack = (
            get_stack_count(ctx, subject, effect.operand) < ctx.static.auras[effect.operand].max_stacks
        )
        return can_stack and (
            not is_immune_to_aura(user, subject, effect.operand) or has_hidden_stats(ctx, user, subject)
        )
    if kind == EffectKind.DISPEL:
        return get_dispellable_auras(ctx, subject, effect.operand) != 0
    if kind == EffectKind.SUMMON:
        return can_place_summon(ctx, user, effect, True, allocate_walk())
    if kind == EffectKind.TERRAIN:
        return would_terrain_change(ctx, subject, effect)
    if kind == EffectKind.GAIN:
        return is_hero_like(ctx, subject)
    if kind == EffectKind.PUSH or kind == EffectKind.PULL:
        return (not subject.immunity.push or has_hidden_stats(ctx, user, subject)) and not is_attached_part(
            ctx, subject
        )
    if has_bit(_STAT_CHANGE_KINDS, kind):
        return _would_stat_change(effect, subject)
    if has_bit(DELEGATED_EFFECT_KINDS, kind):
        return can_perform_delegated_effect(ctx, effect, subject) and not is_known_to_resist_compulsion(
            ctx, user, subject, ability
        )
    return has_bit(_ALWAYS_CHANGING_KINDS, kind) or raise_unhandled_enum(ctx, kind) != 0


@jit
def would_ability_change(ctx: EngineContext, user: Creature, target: Creature, ability: Ability) -> bool:
    """Return whether `ability` would change anything if used on `target`. Healing at full HP would not."""
    for index in range(ability.effects.start, ability.effects.stop):
        effect = ctx.static.effects[index]
        if not effect.predictable:
            continue
        subject_mask = user.bit if effect.to_self else target.bit
        has_own_area = effect.area.shape != AreaShape.NONE
        if has_own_area and ability.target_type != TargetType.SELF:
            # The creatures in the area depend on where the walk ends.
            for subject in iter_creatures(ctx, ctx.battle_state.battle.standing):
                if estimate_condition_probability(
                    ctx, effect.condition, user, user, subject, AFTER_ANY_CHANGE
                ):
                    return True
            continue
        if has_own_area or (ability.target_type == TargetType.SELF and not effect.to_self):
            area = effect.area if has_own_area else ability.area
            subject_mask = select_area_targets(
                ctx,
                user,
                target,
                ability,
                area,
                NONE if has_own_area else ability.target_filter,
                TargetOrder.WEAKEST,
            )
        for subject in iter_creatures(ctx, subject_mask):
            condition_target = target if effect.to_self and not has_own_area else subject
            if would_effect_change(ctx, ability, effect, user, subject) and estimate_effect_condition(
                ctx, user, user, condition_target, ability, effect
            ):
                return True
    return False
