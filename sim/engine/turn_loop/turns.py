"""The start and end of a turn (R6), including aura ticks, upkeep and expiry."""

from sim import limits
from sim.engine.core.log import log_event
from sim.engine.core.sides import is_standing
from sim.engine.core.tie_breaking import select_next_creature
from sim.engine.creatures.auras import (
    MAX_AURA_ORDER,
    decrement_aura_durations,
    end_auras,
    find_oldest_aura,
    get_aura_order,
    remove_source_stacks,
    spend_charges,
)
from sim.engine.creatures.costs import spend_resource
from sim.engine.creatures.knockouts import remove_from_battle, remove_parts
from sim.engine.creatures.reserve import bank_unspent_ap
from sim.engine.effects.stack import push_frame
from sim.engine.evaluation.reaction_estimates import is_order_dependent
from sim.engine.jit.bitsets import find_first_bit, has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.engine.turn_loop.reactions import resolve_action
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import (
    NONE,
    ChargeTrigger,
    ControllerType,
    PaymentPurpose,
    Resource,
    Restriction,
    RollPurpose,
    Stat,
)
from sim.layout.state import Creature


@jit_inline
def _apply_aura_tick(
    ctx: EngineContext, aura_source: Creature, aura_owner: Creature, aura: int, stacks: int, is_joint: bool
) -> None:
    """Apply the `each_turn` effects of `aura`, multiplied by `stacks`.

    With `is_joint`, the result is attributed to all sources of the aura.
    """
    tick_ability = ctx.static.auras[aura].tick_ability
    frame = push_frame(ctx, aura_source, aura_owner, tick_ability, aura_owner.bit)
    frame.multiplier = stacks
    frame.purpose = RollPurpose.TICK
    if is_joint:
        frame.joint_aura = aura
    ctx.counters.abilities[tick_ability].uses += 1
    resolve_action(ctx)


@jit_cold
def _apply_multi_source_tick(ctx: EngineContext, aura_owner: Creature, aura: int) -> None:
    """Tick an aura with several sources: once for all stacks, or per source if in `per_source_auras`."""
    state = ctx.battle_state.auras[aura_owner.index][aura]
    if not has_bit(ctx.static.metadata.per_source_auras, aura):
        _apply_aura_tick(ctx, ctx.battle_state.creatures[state.source], aura_owner, aura, state.stacks, True)
        return
    pending_sources = state.sources
    while pending_sources and has_bit(aura_owner.auras, aura) and is_standing(ctx, aura_owner):
        aura_source = ctx.battle_state.creatures[
            select_next_creature(ctx, aura_owner.index, pending_sources, NONE)
        ]
        _apply_aura_tick(ctx, aura_source, aura_owner, aura, state.stacks_by_source[aura_source.index], False)
        pending_sources &= state.sources & ~aura_source.bit


@jit
def _apply_all_ticks(ctx: EngineContext, aura_owner: Creature) -> None:
    """Apply the `each_turn` effects of the auras of `aura_owner`, oldest first."""
    pending_auras = aura_owner.auras & ctx.static.metadata.ticking_auras
    while pending_auras and is_standing(ctx, aura_owner):
        aura = find_oldest_aura(ctx, aura_owner, pending_auras)
        state = ctx.battle_state.auras[aura_owner.index][aura]
        aura_source = ctx.battle_state.creatures[state.source]
        if state.sources == aura_source.bit:
            _apply_aura_tick(ctx, aura_source, aura_owner, aura, state.stacks, False)
        else:
            _apply_multi_source_tick(ctx, aura_owner, aura)
        pending_auras &= aura_owner.auras & ~(1 << aura)


@jit_cold
def _pay_upkeep(ctx: EngineContext, aura_source: Creature) -> None:
    """Pay AP for each aura that `aura_source` maintains, oldest first, removing the unaffordable stacks."""
    last_order = -MAX_AURA_ORDER
    while True:
        min_order, owner_index, due_aura = MAX_AURA_ORDER, NONE, NONE
        for aura_owner in iter_creatures(ctx, ctx.battle_state.battle.standing):
            for aura in iter_bits(aura_owner.auras & ctx.static.metadata.upkeep_auras):
                if ctx.battle_state.auras[aura_owner.index][aura].sources & aura_source.bit:
                    order = get_aura_order(ctx, aura_owner, aura) * limits.CREATURES + aura_owner.index
                    if last_order < order < min_order:
                        min_order, owner_index, due_aura = order, aura_owner.index, aura
        if due_aura == NONE:
            return
        last_order = min_order
        upkeep = (
            ctx.static.auras[due_aura].upkeep
            * ctx.battle_state.auras[owner_index][due_aura].stacks_by_source[aura_source.index]
        )
        if aura_source.ap >= upkeep:
            spend_resource(ctx, aura_source, Resource.AP, upkeep, PaymentPurpose.UPKEEP)
        else:
            remove_source_stacks(ctx, aura_source, ctx.battle_state.creatures[owner_index], due_aura)


@jit_cold
def _remove_orphaned_stacks(ctx: EngineContext, aura_owner: Creature) -> None:
    """Remove from `aura_owner` the upkeep stacks whose source is no longer standing."""
    for aura in iter_bits(aura_owner.auras & ctx.static.metadata.upkeep_auras):
        for aura_source in iter_creatures(
            ctx, ctx.battle_state.auras[aura_owner.index][aura].sources & ~ctx.battle_state.battle.standing
        ):
            remove_source_stacks(ctx, aura_source, aura_owner, aura)


@jit
def _try_shake_off(ctx: EngineContext, aura_owner: Creature) -> None:
    """Remove the auras with `shake_off`, oldest first. A hero pays AP for each; a monster loses its turn."""
    pending_auras = aura_owner.auras & ctx.static.metadata.shake_off_auras
    while pending_auras:
        aura = find_oldest_aura(ctx, aura_owner, pending_auras)
        pending_auras &= ~(1 << aura)
        cost = ctx.static.auras[aura].shake_off
        if aura_owner.controller != ControllerType.HERO and ctx.battle_state.battle.acting & aura_owner.bit:
            ctx.battle_state.battle.acting &= ~aura_owner.bit
        elif aura_owner.controller == ControllerType.HERO and aura_owner.ap >= cost:
            spend_resource(ctx, aura_owner, Resource.AP, cost, PaymentPurpose.SHAKE_OFF)
        else:
            continue
        end_auras(ctx, aura_owner, 1 << aura)


@jit
def _is_aura_order_dependent(ctx: EngineContext, actor_mask: int, aura_mask: int) -> bool:
    """Return whether processing `aura_mask` for one creature in `actor_mask` can affect another."""
    metadata = ctx.static.metadata
    if aura_mask & (metadata.per_source_auras | metadata.upkeep_auras):
        return True
    return aura_mask & (metadata.ticking_auras | metadata.shake_off_auras) != 0 and is_order_dependent(
        ctx, actor_mask, True
    )


@jit_noinline
def _process_turn_start_auras(ctx: EngineContext, actor_mask: int, aura_mask: int) -> None:
    """Process ticks, shake-off and upkeep for each creature in `actor_mask`."""
    use_tie_break = actor_mask & actor_mask - 1 != 0 and _is_aura_order_dependent(ctx, actor_mask, aura_mask)
    while actor_mask:
        creature = ctx.battle_state.creatures[
            select_next_creature(ctx, NONE, actor_mask, NONE) if use_tie_break else find_first_bit(actor_mask)
        ]
        actor_mask &= ~creature.bit
        _apply_all_ticks(ctx, creature)
        _try_shake_off(ctx, creature)
        if (
            ctx.static.metadata.upkeep_auras
            and creature.controller == ControllerType.HERO
            and is_standing(ctx, creature)
        ):
            _pay_upkeep(ctx, creature)


@jit
def begin_turn(ctx: EngineContext, actor_mask: int) -> None:
    """Start a turn for each creature in `actor_mask`, then tick auras.

    Each gets AP equal to its Speed and one CA (R6).
    """
    battle = ctx.battle_state.battle
    battle.in_turn = battle.acting = actor_mask
    ctx.scratch.reach.walker = NONE  # invalidate the cache: a diagonal is available again
    metadata = ctx.static.metadata
    has_upkeep = metadata.upkeep_auras != 0
    if has_upkeep:
        for aura_owner in iter_creatures(ctx, battle.standing):
            _remove_orphaned_stacks(ctx, aura_owner)
    aura_mask = 0
    for creature in iter_creatures(ctx, actor_mask):
        aura_mask |= creature.auras
        battle.turn_count += 1
        creature.controller = ctx.static.stat_blocks[creature.form].controller
        creature.ap = max(
            0,
            creature.stats[Stat.SPEED]
            + (creature.next_ap if creature.controller == ControllerType.HERO else 0),
        )
        creature.ca = 1
        creature.next_ap = creature.action_count = 0
        creature.took_diagonal = False
        creature.action_denied = has_bit(creature.forbids, Restriction.TURN)
        if creature.action_denied:
            creature.ap = creature.ca = 0
            battle.acting &= ~creature.bit
        log_event(ctx, events.Turn(creature.index, creature.ap, creature.controller))
    if has_upkeep or aura_mask & (metadata.ticking_auras | metadata.shake_off_auras):
        _process_turn_start_auras(ctx, actor_mask, aura_mask)


@jit
def end_turn(ctx: EngineContext) -> None:
    """End the current turn: bank AP, update aura charges and durations, and remove expired summons."""
    battle = ctx.battle_state.battle
    for creature in iter_creatures(ctx, battle.in_turn):
        if is_standing(ctx, creature):
            if creature.controller == ControllerType.HERO:
                bank_unspent_ap(ctx, creature)
            if creature.auras:
                if creature.action_denied:
                    spend_charges(ctx, creature, creature.auras, ChargeTrigger.REFUSAL)
                decrement_aura_durations(ctx, creature)
        creature.ap = creature.ca = 0
        log_event(ctx, events.TurnEnd(creature.index))
        if creature.turns_left > 0 and is_standing(ctx, creature):
            creature.turns_left -= 1
            if creature.turns_left == 0:
                creature.hp = 0
                remove_from_battle(ctx, creature)
                log_event(ctx, events.Leave(creature.index))
                remove_parts(ctx, creature)
    battle.in_turn = battle.acting = 0
