"""Evaluation of priority-list policies, for heroes and smart monsters (R3, R22)."""

from math import inf

from sim import limits
from sim.engine.action_selection.hazard_avoidance import add_hazard_exit_walk
from sim.engine.action_selection.rule_resolution import (
    ALL_CREATURES,
    count_line_result,
    make_unconditional_line,
    resolve_line,
)
from sim.engine.action_selection.vulnerable_targets import filter_vulnerable_targets
from sim.engine.core.sides import get_enemy_mask
from sim.engine.creatures.costs import record_attempt
from sim.engine.evaluation.threat import compute_power
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_noinline
from sim.engine.jit.records import allocate_choice
from sim.layout.context import Choice, EngineContext
from sim.layout.enums import NONE, ControllerType, Reason
from sim.layout.state import Creature
from sim.layout.static_data import ASSUMED_WEAPON_DAMAGE


@jit_cold
def _has_usable_primary(ctx: EngineContext, monster: Creature, ability_index: int) -> bool:
    """Return whether the ability is the `otherwise` fallback of an ability that `monster` can use."""
    while ctx.static.abilities[ability_index].later_option:  # the options of one `choose` have equal priority
        ability_index -= 1
    while ctx.static.abilities[ability_index].fallback or ctx.static.abilities[ability_index].later_option:
        ability_index -= 1
        reason = resolve_line(
            ctx, monster, make_unconditional_line(ctx, ability_index), ALL_CREATURES, allocate_choice()
        )
        record_attempt(monster, reason)
        if reason == Reason.FIRED:
            return True
    return False


@jit_cold
def _find_next_by_power(ctx: EngineContext, creature: Creature, first_index: int, previous_index: int) -> int:
    """Return the line after `previous_index` (or the first, for NONE) in descending order of current power.

    The lines are the `variable_order_count` that begin at `first_index`. Ties keep their order.
    """
    previous_power = inf if previous_index == NONE else _compute_line_power(ctx, creature, previous_index)
    next_index, next_power = NONE, -inf
    for index in range(first_index, first_index + ctx.static.lines[first_index].variable_order_count):
        power = _compute_line_power(ctx, creature, index)
        is_later = power < previous_power or (power == previous_power and index > previous_index)
        if is_later and power > next_power:
            next_index, next_power = index, power
    return next_index


@jit_noinline
def _compute_line_power(ctx: EngineContext, creature: Creature, line_index: int) -> float:
    ability = ctx.static.abilities[ctx.static.lines[line_index].ability]
    return compute_power(ctx, creature, creature, ability) + ASSUMED_WEAPON_DAMAGE * ability.weapon_hits


@jit_cold
def _select_last_resort(ctx: EngineContext, creature_mask: int, choice: Choice) -> None:
    """Store in `choice` the first legal `is_last_resort` action to which all enemies are immune."""
    for creature in iter_creatures(ctx, creature_mask):
        lines, enemy_mask = ctx.static.stat_blocks[creature.form].lines, get_enemy_mask(ctx, creature)
        for index in range(lines.start, lines.stop):
            line = ctx.static.lines[index]
            ability = ctx.static.abilities[line.ability]
            if line.is_last_resort and not filter_vulnerable_targets(ctx, creature, ability, enemy_mask):
                ctx.scratch.line = line
                ctx.scratch.line.skips_immune = False
                if resolve_line(ctx, creature, ctx.scratch.line, ALL_CREATURES, choice) == Reason.FIRED:
                    choice.line = index
                    return


@jit
def select_policy_action(ctx: EngineContext, choice: Choice) -> bool:
    """Store the action of the first policy line that fires in `choice`. Return whether there is one.

    In a shared turn, the earliest line of any hero wins, and a tie goes to the hero listed first.
    """
    choice.actor = NONE
    best_rank = limits.POLICY_LINES
    last_resort_mask = 0
    for creature in iter_creatures(ctx, ctx.battle_state.battle.acting):
        lines = ctx.static.stat_blocks[creature.form].lines
        is_smart = creature.controller == ControllerType.SMART
        index = group_start = group_stop = NONE
        for position in range(lines.start, lines.stop):
            line = ctx.static.lines[position]
            if line.rank >= best_rank:
                break
            if line.variable_order_count:
                index, group_start, group_stop = NONE, position, position + line.variable_order_count
            if position < group_stop:
                index = _find_next_by_power(ctx, creature, group_start, index)
                line = ctx.static.lines[index]
            else:
                index = position
            is_fallback = is_smart and ctx.static.abilities[line.ability].fallback
            if is_fallback and _has_usable_primary(ctx, creature, line.ability):
                continue
            reason = resolve_line(ctx, creature, line, ALL_CREATURES, choice)
            if reason == Reason.FIRED:
                best_rank = line.rank
                choice.line = index
                break
            record_attempt(creature, reason)
            count_line_result(ctx, index, reason)
            if reason == Reason.NO_CHANGE and line.is_last_resort:
                last_resort_mask |= creature.bit
    if last_resort_mask and choice.actor == NONE:
        _select_last_resort(ctx, last_resort_mask, choice)
    if ctx.battle_state.battle.active_regions:
        add_hazard_exit_walk(ctx, choice)
    return choice.actor != NONE
