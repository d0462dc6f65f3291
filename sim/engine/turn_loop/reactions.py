"""Resolution of the reactions that an action triggers."""

from sim.engine.action_selection.rule_resolution import count_line_result, filter_affected_targets
from sim.engine.action_selection.vulnerable_targets import filter_vulnerable_targets
from sim.engine.board.areas import filter_in_ability_range, get_max_range, get_min_range
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.grid import compute_distance
from sim.engine.core.log import log_event
from sim.engine.core.sides import is_hero_like, is_standing
from sim.engine.creatures.auras import find_oldest_aura, spend_charges
from sim.engine.creatures.costs import (
    check_requirements,
    get_effective_cost,
    is_forbidden,
    needs_ca,
    pay_for_ability,
    record_attempt,
)
from sim.engine.creatures.knockouts import resolve_vital_part_loss
from sim.engine.effects.stack import run_frames, start_ability
from sim.engine.evaluation.action_immunities import filter_targetable
from sim.engine.evaluation.expressions import evaluate_condition, filter_by_condition
from sim.engine.evaluation.hazards import does_step_leave_range
from sim.engine.evaluation.reaction_estimates import can_affect_bystanders
from sim.engine.evaluation.targeting import (
    compute_preference_keys,
    get_candidate_targets,
    select_area_targets,
    select_preferred_target,
)
from sim.engine.jit.bitsets import has_bit
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.engine.turn_loop.terrain_triggers import apply_terrain_trigger
from sim.layout import events
from sim.layout.context import EngineContext, TriggerEvent
from sim.layout.enums import NONE, AreaShape, ChargeTrigger, Reason, TargetType, Trigger, make_bitmask
from sim.layout.state import Creature
from sim.layout.static_data import Ability, PolicyLine

_DAMAGE_TRIGGERS = make_bitmask(Trigger.HIT, Trigger.PHYSICAL_HIT, Trigger.DAMAGE)
_ANY_TARGET_TRIGGERS = make_bitmask(Trigger.DEATH, Trigger.DAMAGE)  # others target the causing creature


@jit_inline
def log_action(
    ctx: EngineContext,
    user: Creature,
    target: int,
    chosen_ability: int,
    performed_ability: int,
    line: int,
    item: int,
) -> None:
    """Log an `Act` event with the cost of `chosen_ability` and the range of `performed_ability`."""
    if ctx.logging:
        ability = ctx.static.abilities[chosen_ability]
        range_source = ctx.static.abilities[performed_ability]
        cost, with_ca = get_effective_cost(user, ability), needs_ca(user, ability)
        range_bounds = (get_min_range(ctx, user, range_source), get_max_range(ctx, user, range_source))
        log_event(
            ctx,
            events.Act(
                user.index, target, chosen_ability, performed_ability, cost, with_ca, range_bounds, item, line
            ),
        )


@jit
def _filter_reaction_range(
    ctx: EngineContext, trigger_event: TriggerEvent, reactor: Creature, ability: Ability, creature_mask: int
) -> int:
    """Return the creatures in `creature_mask` that the reaction `ability` can reach."""
    if ability.target_type == TargetType.ENEMY and trigger_event.trigger != Trigger.DEATH:
        if (
            trigger_event.trigger == Trigger.ATTACK
            or trigger_event.trigger == Trigger.OUT
            or trigger_event.trigger == Trigger.LEAVE
        ):
            return creature_mask  # these triggers ignore range
        if not has_bit(_DAMAGE_TRIGGERS, trigger_event.trigger):
            raise_unhandled_enum(ctx, trigger_event.trigger)
    return filter_in_ability_range(ctx, reactor, ability, creature_mask)


@jit
def _get_reaction_targets(
    ctx: EngineContext, trigger_event: TriggerEvent, reactor: Creature, line: PolicyLine
) -> int:
    """Return the mask of the creatures that `line` can target, by its trigger, target type and range."""
    ability = ctx.static.abilities[line.ability]
    other = ctx.battle_state.creatures[trigger_event.other]
    creature_mask = get_candidate_targets(ctx, reactor, ability.target_type)
    too_far = trigger_event.trigger == Trigger.DEATH and compute_distance(
        ctx, reactor, other
    ) > get_max_range(ctx, reactor, ability)
    if too_far:
        return 0
    if ability.target_type == TargetType.GIVER:
        return creature_mask & 1 << ctx.battle_state.auras[reactor.index][trigger_event.aura].source
    if ability.target_type == TargetType.ENEMY and not has_bit(_ANY_TARGET_TRIGGERS, trigger_event.trigger):
        creature_mask &= other.bit
    return _filter_reaction_range(ctx, trigger_event, reactor, ability, creature_mask)


@jit
def _filter_reaction_targets(
    ctx: EngineContext, trigger_event: TriggerEvent, reactor: Creature, line: PolicyLine
) -> tuple[int, int]:
    """Return the targets that pass all conditions of `line`, and the `Reason` to report if there are none."""
    ability = ctx.static.abilities[line.ability]
    creature_mask = filter_targetable(
        ctx, reactor, ability, _get_reaction_targets(ctx, trigger_event, reactor, line)
    )
    creature_mask = filter_by_condition(ctx, ability.target_filter, reactor, creature_mask, NONE)
    if not creature_mask:
        return 0, Reason.NO_TARGET.value
    creature_mask = filter_by_condition(ctx, line.condition, reactor, creature_mask, line.ability)
    if not creature_mask or not evaluate_condition(ctx, line.user_condition, reactor, reactor, line.ability):
        return 0, Reason.CONDITION.value
    if line.skips_immune:
        creature_mask = filter_vulnerable_targets(ctx, reactor, ability, creature_mask)
    return filter_affected_targets(ctx, reactor, creature_mask, ability), Reason.NO_CHANGE.value


@jit_cold
def _should_fire_without_target(
    ctx: EngineContext, trigger_event: TriggerEvent, reactor: Creature, line: PolicyLine
) -> bool:
    """Return whether a reaction with no effect on the triggering creature still fires to affect others."""
    ability = ctx.static.abilities[line.ability]
    other = ctx.battle_state.creatures[trigger_event.other]
    if ability.target_type != TargetType.ENEMY or has_bit(_ANY_TARGET_TRIGGERS, trigger_event.trigger):
        return False
    if not (
        _filter_reaction_range(ctx, trigger_event, reactor, ability, other.bit)
        and evaluate_condition(ctx, line.condition, reactor, other, line.ability)
        and evaluate_condition(ctx, line.user_condition, reactor, reactor, line.ability)
    ):
        return False
    has_area = ability.area.shape != AreaShape.NONE
    if has_area:
        area_mask = select_area_targets(
            ctx, reactor, other, ability, ability.area, ability.target_filter, line.order
        )
        if filter_affected_targets(ctx, reactor, area_mask, ability):
            return True
    is_final_reaction = trigger_event.trigger == Trigger.OUT and line.otherwise == NONE
    should_fire = can_affect_bystanders(ctx, reactor, ability) or (has_area and is_final_reaction)
    return should_fire and evaluate_condition(ctx, ability.target_filter, reactor, other, NONE)


@jit
def _try_reaction(ctx: EngineContext, trigger_event: TriggerEvent, reactor: Creature, line_index: int) -> int:
    """Pay for and start the reaction at `line_index`. Return `Reason.FIRED`, or the reason that it failed."""
    line = ctx.static.lines[line_index]
    ability = ctx.static.abilities[line.ability]
    if trigger_event.trigger == Trigger.LEAVE and not does_step_leave_range(
        ctx, reactor, ability, trigger_event.distance_before, trigger_event.distance_after
    ):
        return Reason.NO_TARGET
    reason = check_requirements(ctx, reactor, ability)
    if reason != Reason.FIRED:
        return reason
    creature_mask, reason = _filter_reaction_targets(ctx, trigger_event, reactor, line)
    has_no_target = not creature_mask
    if has_no_target:
        if not _should_fire_without_target(ctx, trigger_event, reactor, line):
            return reason
        creature_mask = 1 << trigger_event.other
    if is_forbidden(reactor, ability):
        record_attempt(reactor, Reason.FORBIDDEN)
        return Reason.FORBIDDEN
    sort_keys = compute_preference_keys(ctx, reactor, creature_mask, line, line.ability)
    target = ctx.battle_state.creatures[select_preferred_target(ctx, reactor, creature_mask, line, sort_keys)]
    log_action(ctx, reactor, target.index, line.ability, line.ability, line_index, NONE)
    pay_for_ability(ctx, reactor, line.ability)
    if start_ability(ctx, reactor, target, line.ability, line.order, False):
        ctx.scratch.frames[0].technique_range = trigger_event.technique_range
        if has_no_target and ability.area.shape == AreaShape.NONE:
            ctx.scratch.frames[0].targets = 0
        if trigger_event.aura != NONE:
            spend_charges(ctx, reactor, 1 << trigger_event.aura, ChargeTrigger.REACTION)
    return Reason.FIRED


@jit_noinline
def _start_next_reaction(ctx: EngineContext, trigger_event: TriggerEvent) -> bool:
    """Start the next reaction to `trigger_event`, and return False if none remains.

    The creature's own reactions come first, then those of its auras, oldest first.
    """
    reactor = ctx.battle_state.creatures[trigger_event.creature]
    ctx.scratch.dirty_mask |= reactor.bit
    if trigger_event.trigger == Trigger.TERRAIN:
        apply_terrain_trigger(ctx, trigger_event)
        return False
    if trigger_event.trigger == Trigger.VITAL_PART:
        resolve_vital_part_loss(ctx, trigger_event)
        return False
    if (
        is_standing(ctx, reactor) == (trigger_event.trigger == Trigger.OUT)
        and trigger_event.trigger != Trigger.DAMAGE
    ):
        return False
    pending_lines = trigger_event.pending_lines
    while pending_lines.start < pending_lines.stop or trigger_event.pending_auras:
        if pending_lines.start == pending_lines.stop:
            trigger_event.aura = find_oldest_aura(ctx, reactor, trigger_event.pending_auras)
            trigger_event.pending_auras &= ~(1 << trigger_event.aura)
            aura = ctx.static.auras[trigger_event.aura]
            if aura.charge_trigger != ChargeTrigger.REACTION or has_bit(reactor.auras, trigger_event.aura):
                trigger_event.pending_lines = aura.reactions
            continue
        line_index = pending_lines.start
        pending_lines.start += 1
        if ctx.static.abilities[ctx.static.lines[line_index].ability].trigger == trigger_event.trigger:
            reason = _try_reaction(ctx, trigger_event, reactor, line_index)
            count_line_result(ctx, line_index, reason)
            if reason == Reason.FIRED:
                if trigger_event.aura == NONE and is_hero_like(ctx, reactor):
                    pending_lines.start = pending_lines.stop
                while (
                    ctx.static.lines[line_index].otherwise != NONE
                    and pending_lines.start < pending_lines.stop
                ):
                    line_index = pending_lines.start
                    pending_lines.start += 1
                return True
    return False


@jit
def resolve_action(ctx: EngineContext) -> None:
    """Run the effect stack and the trigger queue until both are empty."""
    scratch = ctx.scratch
    queue_index = 0
    while scratch.frame_count > 0 or queue_index < scratch.trigger_count:
        if scratch.frame_count > 0:
            run_frames(ctx)
        elif not _start_next_reaction(ctx, scratch.trigger_queue[queue_index]):
            queue_index += 1
    scratch.trigger_count = 0
