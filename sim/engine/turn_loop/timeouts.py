"""The rule that ends an undecided battle: a fixed limit of Phases, or a check for a stalemate."""

from sim.engine.core.sides import get_combatant_mask
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout.context import EngineContext
from sim.layout.enums import Side
from sim.limits import PHASES

STALEMATE_CHECK_INTERVAL = 50  # Phases; must divide PHASES


@jit
def _sum_remaining_hp(ctx: EngineContext, side: int) -> int:
    """Return the HP and temporary HP of the combatants and parts of `side`.

    A creature that has yet to arrive adds 1 more, so that its arrival counts as progress.
    """
    battle = ctx.battle_state.battle
    creature_mask = get_combatant_mask(ctx, side) | (battle.parts & battle.sides[side])
    total = 0
    for creature in iter_creatures(ctx, creature_mask & (battle.standing | battle.absent)):
        total += creature.hp + creature.temp_hp + (battle.absent & creature.bit != 0)
    return total


@jit
def record_starting_hp(ctx: EngineContext) -> None:
    """Set the totals that the first stalemate check compares with."""
    battle = ctx.battle_state.battle
    battle.lowest_hp[Side.PARTY] = _sum_remaining_hp(ctx, Side.PARTY)
    battle.lowest_hp[Side.FOES] = _sum_remaining_hp(ctx, Side.FOES)


@jit_cold
def _check_progress(ctx: EngineContext) -> bool:
    """Return whether a side has fewer HP than at every earlier check, or a creature has yet to arrive."""
    battle = ctx.battle_state.battle
    has_progress = battle.absent != 0
    for side in range(len(battle.lowest_hp)):
        total = _sum_remaining_hp(ctx, side)
        if total < battle.lowest_hp[side]:
            battle.lowest_hp[side] = total
            has_progress = True
    return has_progress


@jit
def check_timeout(ctx: EngineContext) -> bool:
    """Return whether the battle times out after the Phase that has just ended."""
    phase = ctx.battle_state.battle.phase
    if ctx.static.rules.max_phases:
        return phase == ctx.static.rules.max_phases
    if phase == 0 or phase % STALEMATE_CHECK_INTERVAL:
        return False
    return phase == PHASES or not _check_progress(ctx)
