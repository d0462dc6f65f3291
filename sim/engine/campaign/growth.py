"""Rewards for a win: Mystery uses (R12, R13) and permanently learned techniques (R10)."""

from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.log import log_event
from sim.engine.jit.bitsets import count_bits, has_bit, iter_bits
from sim.engine.jit.decorators import jit
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, AbilityRequirement, GrowthStrategy
from sim.layout.state import Creature


@jit
def _add_daily_use(ctx: EngineContext, hero: Creature, mystery: int) -> None:
    ctx.progress[hero.index].allowance[mystery] += 1
    if ctx.static.rules.new_use_today:
        ctx.battle_state.inventories[hero.index].uses[mystery] += 1
        hero.possessions[AbilityRequirement.USABLE] |= 1 << mystery


@jit
def unlock_mystery(ctx: EngineContext, hero: Creature, mystery: int) -> None:
    """Unlock `mystery` with 1 daily use (R13), unless it is unlocked or `hero` has `mysteries_max` (R12)."""
    inventory_state = ctx.battle_state.inventories[hero.index]
    if (
        has_bit(inventory_state.unlocked_mysteries, mystery)
        or count_bits(inventory_state.unlocked_mysteries) >= ctx.static.rules.mysteries_max
    ):
        return
    inventory_state.unlocked_mysteries |= 1 << mystery
    if ctx.static.rules.mystery_cap > 0:
        _add_daily_use(ctx, hero, mystery)
    log_event(ctx, events.Unlock(hero.index, mystery))


@jit
def unlock_next_mystery(ctx: EngineContext, hero: Creature) -> None:
    """Unlock the first locked Mystery in the `unlocks` of `hero`."""
    unlocks = ctx.static.stat_blocks[hero.stat_block].unlocks
    for list_index in range(unlocks.start, unlocks.stop):
        if not has_bit(
            ctx.battle_state.inventories[hero.index].unlocked_mysteries, ctx.static.lists[list_index]
        ):
            unlock_mystery(ctx, hero, ctx.static.lists[list_index])
            return


@jit
def _select_mystery_to_grow(ctx: EngineContext, hero: Creature) -> int:
    """Return the unlocked Mystery below `mystery_cap` that the growth strategy prefers, or NONE."""
    stat_block = ctx.static.stat_blocks[hero.stat_block]
    inventory_state = ctx.battle_state.inventories[hero.index]
    progress = ctx.progress[hero.index]
    best = NONE
    min_key = 0
    for list_index in range(stat_block.growth_order.start, stat_block.growth_order.stop):
        mystery = ctx.static.lists[list_index]
        if (
            has_bit(inventory_state.unlocked_mysteries, mystery)
            and progress.allowance[mystery] < ctx.static.rules.mystery_cap
        ):
            key = 0
            if stat_block.growth == GrowthStrategy.SPREAD:
                key = progress.allowance[mystery]
            elif stat_block.growth == GrowthStrategy.MOST_USED:
                key = -progress.spent_before[mystery] - inventory_state.spent_today[mystery]
            elif stat_block.growth != GrowthStrategy.FOCUS:
                raise_unhandled_enum(ctx, stat_block.growth)
            if best == NONE or key < min_key:
                best, min_key = mystery, key
    return best


@jit
def grant_mystery_growth(ctx: EngineContext, hero: Creature) -> None:
    """Unlock a Mystery if one is due, then add `uses_per_win` daily uses to unlocked Mysteries (R13)."""
    rules = ctx.static.rules
    if rules.unlock_every > 0 and ctx.campaign.wins % rules.unlock_every == 0:
        unlock_next_mystery(ctx, hero)
    for _ in range(rules.uses_per_win):
        mystery = _select_mystery_to_grow(ctx, hero)
        allowance = 0
        if mystery != NONE:
            _add_daily_use(ctx, hero, mystery)
            allowance = ctx.progress[hero.index].allowance[mystery]
        log_event(ctx, events.Grow(hero.index, mystery, allowance))


@jit
def grant_technique_points(ctx: EngineContext, hero: Creature, points: int) -> None:
    """Add `points` to each technique of the equipped items, learning those that reach the threshold (R10)."""
    inventory_state = ctx.battle_state.inventories[hero.index]
    earned_points = ctx.progress[hero.index].points
    granted_techniques = 0
    for item in iter_bits(hero.possessions[AbilityRequirement.WORN]):
        granted_techniques |= ctx.static.items[item].techniques
    for technique in iter_bits(granted_techniques & ~inventory_state.learned_techniques):
        earned_points[technique] += points
        if 0 < ctx.static.learning_thresholds[technique] <= earned_points[technique]:
            inventory_state.learned_techniques |= 1 << technique
            log_event(ctx, events.Learn(hero.index, technique))
