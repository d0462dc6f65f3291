"""Applying, expiring and removing auras, and consuming their charges."""

from sim import limits
from sim.engine.core.dice import derive_key
from sim.engine.core.log import log_event
from sim.engine.creatures.stats import refresh_stats
from sim.engine.jit.bitsets import find_first_bit, has_bit, iter_bits
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import NONE
from sim.layout.state import AuraState, Creature

MAX_AURA_ORDER = 2**62  # greater than any result of `get_aura_order`
_TIE_KEY_MASK = 2**48 - 1


@jit
def get_stack_count(ctx: EngineContext, aura_owner: Creature, aura: int) -> int:
    return ctx.battle_state.auras[aura_owner.index][aura].stacks if has_bit(aura_owner.auras, aura) else 0


@jit
def is_immune_to_aura(aura_source: Creature, aura_owner: Creature, aura: int) -> bool:
    """Return whether `aura_owner` is immune to `aura` when `aura_source` applies it."""
    immunity = aura_owner.immunity
    return has_bit(immunity.own_auras if aura_source.index == aura_owner.index else immunity.auras, aura)


@jit
def get_dispellable_auras(ctx: EngineContext, aura_owner: Creature, aura_mask: int) -> int:
    """Return the auras in `aura_mask` that `aura_owner` has, excluding its traits."""
    return aura_owner.auras & aura_mask & ~ctx.static.stat_blocks[aura_owner.stat_block].traits


@jit_inline
def get_aura_order(ctx: EngineContext, aura_owner: Creature, aura: int) -> int:
    """Return a key that is lower for an aura applied earlier. Traits come first, ordered by `target_ties`."""
    sequence_number = ctx.battle_state.auras[aura_owner.index][aura].sequence_number
    if sequence_number:
        return sequence_number
    if ctx.static.rules.ties_by_index:
        return aura - limits.AURAS
    return -(derive_key(aura_owner.rng_key, ctx.static.auras[aura].identity) & _TIE_KEY_MASK)


@jit_noinline
def _scan_for_oldest_aura(ctx: EngineContext, aura_owner: Creature, aura_mask: int) -> int:
    best, min_order = NONE, MAX_AURA_ORDER
    for aura in iter_bits(aura_mask):
        order = get_aura_order(ctx, aura_owner, aura)
        if order < min_order:
            best, min_order = aura, order
    return best


@jit_inline
def find_oldest_aura(ctx: EngineContext, aura_owner: Creature, aura_mask: int) -> int:
    """Return the aura in `aura_mask` that `aura_owner` has had longest, or NONE if the mask is empty."""
    return (
        _scan_for_oldest_aura(ctx, aura_owner, aura_mask)
        if aura_mask & aura_mask - 1
        else find_first_bit(aura_mask)
    )


@jit
def _should_replace_duration(state: AuraState, turns: int, in_turn: bool) -> bool:
    """Return whether a duration of `turns` ends no sooner than `state`. 0 means the rest of the battle."""
    remaining_turns = state.turns - (in_turn and not state.applied_this_turn)
    return turns == 0 or (state.turns > 0 and remaining_turns <= turns)


@jit_noinline
def attach_aura(
    ctx: EngineContext, aura_source: Creature, aura_owner: Creature, aura: int, stacks: int, turns: int
) -> None:
    """Add `stacks` of `aura` to `aura_owner`, without logging, checking immunity or recomputing stats.

    Reapplying an aura restores its charges and never shortens its duration.
    """
    state = ctx.battle_state.auras[aura_owner.index][aura]
    max_stacks = ctx.static.auras[aura].max_stacks
    in_turn = ctx.battle_state.battle.in_turn & aura_owner.bit != 0
    is_new = not has_bit(aura_owner.auras, aura)
    if is_new:
        state.sequence_number = 0
    if is_new or _should_replace_duration(state, turns, in_turn):
        state.turns = turns
        state.applied_this_turn = in_turn
        if is_new or stacks >= max_stacks:  # this application replaces all existing stacks
            state.stacks = state.sources = 0
    added_stacks = min(stacks, max_stacks - state.stacks)
    if added_stacks:
        state.stacks_by_source[aura_source.index] = added_stacks + (
            state.stacks_by_source[aura_source.index] if state.sources & aura_source.bit else 0
        )
        state.stacks += added_stacks
        state.sources |= aura_source.bit
        state.source = aura_source.index
    state.charges = ctx.static.auras[aura].charges
    aura_owner.auras |= 1 << aura


@jit
def end_auras(ctx: EngineContext, aura_owner: Creature, aura_mask: int) -> None:
    """Remove the auras in `aura_mask` from `aura_owner`, log each removal and refresh its stats."""
    if aura_mask:
        aura_owner.auras &= ~aura_mask
        for aura in iter_bits(aura_mask):
            log_event(ctx, events.AuraEnd(aura_owner.index, aura))
        refresh_stats(ctx, aura_owner)


@jit_cold
def remove_source_stacks(ctx: EngineContext, aura_source: Creature, aura_owner: Creature, aura: int) -> None:
    """Remove the stacks of `aura` that `aura_source` added, and the aura itself if no others remain."""
    state = ctx.battle_state.auras[aura_owner.index][aura]
    if state.sources == aura_source.bit:
        end_auras(ctx, aura_owner, 1 << aura)
        return
    state.sources &= ~aura_source.bit
    state.stacks -= state.stacks_by_source[aura_source.index]
    if state.source == aura_source.index:
        state.source = find_first_bit(state.sources)
    log_event(ctx, events.StacksEnd(aura_source.index, aura_owner.index, aura, state.stacks))
    refresh_stats(ctx, aura_owner)


@jit
def apply_aura(
    ctx: EngineContext, aura_source: Creature, aura_owner: Creature, aura: int, stacks: int, turns: int
) -> bool:
    """Apply and log `aura`. Return False if `stacks` is 0 or `aura_owner` is immune.

    A form replaces any other form and ends its owner's turn.
    """
    if stacks == 0 or is_immune_to_aura(aura_source, aura_owner, aura):
        return False
    is_form = ctx.static.auras[aura].form != NONE
    if is_form:
        end_auras(ctx, aura_owner, aura_owner.auras & ctx.static.metadata.forms & ~(1 << aura))
        ctx.battle_state.battle.acting &= ~aura_owner.bit
    previous_stacks = get_stack_count(ctx, aura_owner, aura)
    attach_aura(ctx, aura_source, aura_owner, aura, stacks, turns)
    if previous_stacks == 0:
        ctx.battle_state.battle.aura_sequence += 1
        ctx.battle_state.auras[aura_owner.index][aura].sequence_number = ctx.battle_state.battle.aura_sequence
    log_event(
        ctx,
        events.Aura(
            aura_source.index, aura_owner.index, aura, get_stack_count(ctx, aura_owner, aura), is_form
        ),
    )
    if get_stack_count(ctx, aura_owner, aura) != previous_stacks:
        refresh_stats(ctx, aura_owner)
    return True


@jit_noinline
def _spend_charges(ctx: EngineContext, aura_owner: Creature, aura_mask: int, charge_trigger: int) -> None:
    depleted_auras = 0
    for aura in iter_bits(aura_mask):
        if ctx.static.auras[aura].charge_trigger == charge_trigger:
            state = ctx.battle_state.auras[aura_owner.index][aura]
            state.charges -= 1
            if state.charges == 0:
                depleted_auras |= 1 << aura
    end_auras(ctx, aura_owner, depleted_auras)


@jit_inline
def spend_charges(ctx: EngineContext, aura_owner: Creature, aura_mask: int, charge_trigger: int) -> None:
    """Consume one charge of each aura in `aura_mask` with `charge_trigger`, removing those that run out."""
    charged_auras = aura_owner.auras & aura_mask & ctx.static.metadata.charged_auras
    if charged_auras:
        _spend_charges(ctx, aura_owner, charged_auras, charge_trigger)


@jit
def decrement_aura_durations(ctx: EngineContext, aura_owner: Creature) -> None:
    """Decrement the duration of each aura at the end of `aura_owner`'s turn, except those just applied."""
    expired_auras = 0
    for aura in iter_bits(aura_owner.auras):
        state = ctx.battle_state.auras[aura_owner.index][aura]
        if state.turns > 0 and not state.applied_this_turn:
            state.turns -= 1
            if state.turns == 0:
                expired_auras |= 1 << aura
        state.applied_this_turn = False
    end_auras(ctx, aura_owner, expired_auras)
