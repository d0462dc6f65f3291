"""Execution of an ability's effects in order. A nested strike pushes another frame on a fixed-size stack."""

from sim.engine.board.areas import filter_in_ability_range
from sim.engine.core.dice import roll_chance, roll_die
from sim.engine.core.faults import raise_fault
from sim.engine.core.log import log_event
from sim.engine.core.sides import get_enemy_mask, is_standing
from sim.engine.core.tie_breaking import select_next_creature
from sim.engine.creatures.auras import find_oldest_aura, spend_charges
from sim.engine.creatures.costs import can_strike
from sim.engine.creatures.triggers import queue_trigger
from sim.engine.effects.choices import select_compelled_action
from sim.engine.effects.dispatch import apply_effect
from sim.engine.evaluation.action_immunities import filter_targetable, is_immune_to_compulsion
from sim.engine.evaluation.expressions import evaluate_condition, roll_amount
from sim.engine.evaluation.reaction_estimates import is_order_dependent
from sim.engine.evaluation.targeting import select_area_targets, select_target
from sim.engine.jit.bitsets import count_bits, find_first_bit, has_bit, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout import events
from sim.layout.context import MAX_FRAMES, EngineContext, Frame
from sim.layout.enums import (
    NONE,
    AreaShape,
    ChargeTrigger,
    EffectKind,
    Fault,
    RollPurpose,
    Stat,
    TargetOrder,
    Trigger,
)
from sim.layout.state import Creature
from sim.layout.static_data import D6, Check, Effect


@jit_cold
def _roll_check(ctx: EngineContext, check: Check, user: Creature, target: Creature) -> bool:
    """Roll d6 plus a characteristic against the difficulty (R17), and return whether the effect proceeds.

    It proceeds if `user` passes or, for a check by the target, if `target` fails.
    """
    roller = target if check.by_target else user
    total = roll_die(ctx, roller, RollPurpose.CHECK, D6) + roller.stats[check.stat]
    passed = total >= check.difficulty
    log_event(ctx, events.Check(roller.index, total, check.difficulty, passed))
    return passed != check.by_target


@jit_inline
def _roll_chance(ctx: EngineContext, chance: int, user: Creature, target: Creature) -> bool:
    """Return True with a probability of `chance` percent; otherwise log a miss."""
    if roll_chance(ctx, user, RollPurpose.CHANCE, chance):
        return True
    log_event(ctx, events.Miss(user.index, target.index))
    return False


@jit_inline
def push_frame(
    ctx: EngineContext, user: Creature, target: Creature, ability_index: int, target_mask: int
) -> Frame:
    """Push and return a new frame for the ability. Raises a fault if the stack is full."""
    scratch = ctx.scratch
    if scratch.frame_count == MAX_FRAMES:
        raise_fault(ctx, Fault.ENDLESS_REACTIONS, user.index, ability_index)
    frame = scratch.frames[scratch.frame_count]
    scratch.frame_count += 1
    frame.user = user.index
    frame.target = target.index
    frame.ability = frame.credited = ability_index
    frame.joint_aura = NONE
    frame.targets = target_mask
    frame.target_count = count_bits(target_mask)
    frame.next_effect = ctx.static.abilities[ability_index].effects.start
    frame.pending = frame.previous_result = frame.current_result = frame.total_damage = frame.rolled = (
        frame.boosted
    ) = 0
    frame.extra_damage = frame.technique_range = 0
    frame.multiplier = 1
    frame.purpose = RollPurpose.AMOUNT
    frame.pierces = frame.maximized = frame.direct = frame.basic = False
    return frame


@jit
def _roll_attack_miss(ctx: EngineContext, user: Creature, target: Creature) -> bool:
    """Roll the `miss` chance of each aura of `user`, oldest first.

    On a miss, spend charges and return True.
    """
    remaining_auras = user.auras & ctx.static.metadata.miss_auras
    while remaining_auras:
        aura = find_oldest_aura(ctx, user, remaining_auras)
        remaining_auras &= ~(1 << aura)
        if not _roll_chance(ctx, 100 - ctx.static.auras[aura].miss_percent, user, target):
            spend_charges(ctx, user, 1 << aura, ChargeTrigger.MISS)
            spend_charges(ctx, user, user.auras, ChargeTrigger.ATTACK)
            return True
    return False


@jit
def start_ability(
    ctx: EngineContext, user: Creature, target: Creature, ability_index: int, order: int, skip_area: bool
) -> bool:
    """Roll the chance and the check of an ability, and push its frame. Return whether a frame was pushed.

    `order` selects among too many creatures in its area. With `skip_area`, only `target` is affected.
    """
    ability = ctx.static.abilities[ability_index]
    is_basic = ability.basic
    if (is_basic and _roll_attack_miss(ctx, user, target)) or not _roll_chance(
        ctx, ability.chance, user, target
    ):
        return False
    has_check = ability.check.stat != NONE
    if has_check and not ability.check.by_target and not _roll_check(ctx, ability.check, user, target):
        return False
    target_mask = target.bit
    if ability.area.shape != AreaShape.NONE and not skip_area:
        target_mask = select_area_targets(
            ctx, user, target, ability, ability.area, ability.target_filter, order
        )
    if has_check and ability.check.by_target:
        for creature in iter_creatures(ctx, target_mask):
            if not _roll_check(ctx, ability.check, user, creature):
                target_mask &= ~creature.bit
        if not target_mask:
            return False
    frame = push_frame(ctx, user, target, ability_index, target_mask)
    if is_basic:
        frame.basic = True
        frame.extra_damage = user.stats[Stat.DAMAGE]
        frame.maximized = user.auras & ctx.static.metadata.maximising_auras != 0
    return True


@jit_cold
def _start_compelled_action(ctx: EngineContext, frame: Frame, effect: Effect, actor: Creature) -> None:
    """Start the ability that `effect` compels `actor` to use, attributed to the ability of `frame`."""
    ability_index, target = select_compelled_action(ctx, effect, actor)
    if ability_index == NONE or target == NONE or not is_standing(ctx, actor):
        return
    log_event(ctx, events.Compelled(actor.index, target, ability_index))
    order = ctx.static.abilities[ability_index].order
    if start_ability(
        ctx, actor, ctx.battle_state.creatures[target], ability_index, order, effect.operand == NONE
    ):
        child_frame = ctx.scratch.frames[ctx.scratch.frame_count - 1]
        child_frame.credited = frame.credited
        child_frame.direct = frame.direct


@jit_noinline
def _start_next_strike(ctx: EngineContext, frame: Frame, user: Creature) -> None:
    """Start the next pending basic attack or compelled action of the current effect of `frame`."""
    effect = ctx.static.effects[frame.next_effect - 1]
    subject = ctx.battle_state.creatures[select_next_creature(ctx, user.index, frame.pending, NONE)]
    frame.pending &= ~subject.bit
    if effect.kind != EffectKind.STRIKE and is_immune_to_compulsion(
        ctx, user, subject, ctx.static.abilities[frame.ability]
    ):
        return
    if effect.kind == EffectKind.COMPEL:
        _start_compelled_action(ctx, frame, effect, subject)
        return
    attacker = user if effect.kind == EffectKind.STRIKE else subject
    if not can_strike(attacker) or not is_standing(ctx, subject) or not is_standing(ctx, attacker):
        return
    target = subject
    if effect.kind == EffectKind.COMMAND:
        attack = ctx.static.abilities[attacker.attack]
        enemy_mask = filter_targetable(ctx, attacker, attack, get_enemy_mask(ctx, attacker))
        in_range_mask = filter_in_ability_range(ctx, attacker, attack, enemy_mask)
        if not in_range_mask:
            return
        target = ctx.battle_state.creatures[select_target(ctx, attacker, in_range_mask, TargetOrder.NEAREST)]
    extra = roll_amount(ctx, effect.amount, user, subject, frame.purpose, frame.maximized)
    skip_area = effect.kind == EffectKind.STRIKE_ITSELF or (
        effect.kind == EffectKind.STRIKE and frame.target_count > 1
    )
    if start_ability(ctx, attacker, target, attacker.attack, TargetOrder.NEAREST, skip_area):
        child_frame = ctx.scratch.frames[ctx.scratch.frame_count - 1]
        child_frame.credited = frame.credited
        child_frame.direct = frame.direct
        child_frame.extra_damage += extra
        child_frame.multiplier = effect.multiplier
        child_frame.pierces = effect.pierces


@jit
def _roll_chance_and_check(ctx: EngineContext, effect: Effect, user: Creature, subject: Creature) -> bool:
    if not _roll_chance(ctx, effect.chance, user, subject):
        return False
    return effect.check.stat == NONE or _roll_check(ctx, effect.check, user, subject)


@jit_noinline
def _is_order_dependent(ctx: EngineContext, effect: Effect, subject_mask: int) -> bool:
    """Return whether the result depends on the order of subjects. If not, the faster index order is used."""
    if effect.kind == EffectKind.DAMAGE:
        may_be_shielded = has_bit(ctx.static.metadata.mitigated_elements, effect.operand)
        return effect.order_matters or is_order_dependent(ctx, subject_mask, may_be_shielded)
    return effect.order_matters or (
        effect.kind == EffectKind.DRAIN and is_order_dependent(ctx, subject_mask, False)
    )


@jit
def _apply_next_effect(ctx: EngineContext, frame: Frame, user: Creature) -> None:
    """Apply the next effect of `frame` to each of its subjects."""
    effect = ctx.static.effects[frame.next_effect]
    frame.next_effect += 1
    frame.previous_result = frame.current_result
    frame.current_result = 0
    primary_target = ctx.battle_state.creatures[frame.target]
    subject_mask = user.bit if effect.to_self else frame.targets
    condition = effect.condition
    has_own_area = effect.area.shape != AreaShape.NONE
    if has_own_area:
        ability = ctx.static.abilities[frame.ability]
        subject_mask = select_area_targets(
            ctx, user, primary_target, ability, effect.area, condition, TargetOrder.WEAKEST
        )
        condition = NONE
    ctx.scratch.dirty_mask |= subject_mask | frame.targets | user.bit
    was_applied = False
    is_ordered = subject_mask & subject_mask - 1 != 0 and _is_order_dependent(ctx, effect, subject_mask)
    while subject_mask:
        index = (
            select_next_creature(ctx, user.index, subject_mask, effect.kind)
            if is_ordered
            else find_first_bit(subject_mask)
        )
        subject = ctx.battle_state.creatures[index]
        subject_mask &= ~subject.bit
        if subject.hp == 0 and not effect.affects_knocked_out:
            continue
        target = primary_target if effect.to_self and not has_own_area else subject
        if effect.unconditional or (
            evaluate_condition(ctx, condition, user, target, NONE)
            and _roll_chance_and_check(ctx, effect, user, subject)
        ):
            frame.current_result += apply_effect(ctx, frame, effect, user, subject, target)
            was_applied = True
    if was_applied and effect.kind == EffectKind.DAMAGE:
        frame.extra_damage = 0  # the damage bonus applies once per attack
        frame.total_damage += frame.current_result


@jit
def _pop_frame(ctx: EngineContext, frame: Frame, user: Creature) -> None:
    """Pop `frame` and add its damage to its parent.

    A basic attack also queues reactions and spends charges.
    """
    scratch = ctx.scratch
    if frame.basic:
        if frame.direct and frame.target != frame.user:
            queue_trigger(ctx, Trigger.ATTACK, user, ctx.battle_state.creatures[frame.target])
        spend_charges(ctx, user, user.auras, ChargeTrigger.ATTACK)
    scratch.frame_count -= 1
    if scratch.frame_count > 0:
        scratch.frames[scratch.frame_count - 1].current_result += frame.total_damage


@jit
def run_frames(ctx: EngineContext) -> None:
    """Apply effects until the frame stack is empty."""
    scratch = ctx.scratch
    while scratch.frame_count > 0:
        frame = scratch.frames[scratch.frame_count - 1]
        user = ctx.battle_state.creatures[frame.user]
        effects_stop = ctx.static.abilities[frame.ability].effects.stop
        while frame.next_effect < effects_stop and not frame.pending:
            _apply_next_effect(ctx, frame, user)
        if frame.pending:
            _start_next_strike(ctx, frame, user)
        else:
            _pop_frame(ctx, frame, user)
