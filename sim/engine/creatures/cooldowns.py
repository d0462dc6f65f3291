"""Ability cooldowns. While one is running, the ability's bit stays set in `Creature.used_once_mask`."""

from sim.engine.core.log import log_event
from sim.engine.jit.bitsets import iter_bits, iter_creatures
from sim.engine.jit.decorators import jit_cold
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import Side
from sim.layout.state import Creature


@jit_cold
def mark_ability_used(ctx: EngineContext, user: Creature, once_bit: int) -> None:
    """Mark `once_bit` as spent for `user`, and start its cooldown if it has one."""
    user.used_once_mask |= once_bit
    for cooldown_index in iter_bits(once_bit & ctx.static.metadata.cooldown_mask):
        ready_phase = ctx.battle_state.battle.phase + ctx.static.cooldowns[cooldown_index] + 1
        ctx.battle_state.extended[user.index].ready_phases[cooldown_index] = ready_phase
        log_event(ctx, events.Cooldown(user.index, cooldown_index, ready_phase))


@jit_cold
def end_cooldowns(ctx: EngineContext) -> None:
    """Make available the abilities whose cooldowns end in the current Phase."""
    battle = ctx.battle_state.battle
    for creature in iter_creatures(ctx, battle.sides[Side.PARTY] | battle.sides[Side.FOES]):
        for cooldown_index in iter_bits(creature.used_once_mask & ctx.static.metadata.cooldown_mask):
            if ctx.battle_state.extended[creature.index].ready_phases[cooldown_index] <= battle.phase:
                creature.used_once_mask &= ~(1 << cooldown_index)
