"""The turn of a wild monster (R21)."""

from sim import limits
from sim.engine.action_selection.rule_resolution import ALL_CREATURES, count_line_result, resolve_line
from sim.engine.core.dice import roll_die
from sim.engine.core.faults import raise_fault
from sim.engine.core.log import log_event
from sim.engine.core.sides import get_opposing_side, is_defeated
from sim.engine.creatures.costs import record_attempt
from sim.engine.jit.bitsets import count_bits, find_first_bit, has_bit
from sim.engine.jit.decorators import jit, jit_cold
from sim.engine.jit.records import allocate_choice
from sim.engine.turn_loop.actions import execute_choice
from sim.engine.turn_loop.movement import approach_nearest_enemy
from sim.layout import events
from sim.layout.context import Choice, EngineContext
from sim.layout.enums import NONE, Fault, Reason, Restriction, RollPurpose
from sim.layout.state import Creature
from sim.layout.static_data import D20


@jit_cold
def _roll_for_option(ctx: EngineContext, monster: Creature, first_line: int) -> int:
    """Return the line of a uniformly random usable option, or `first_line` if no option is usable."""
    lines = ctx.static.lines
    usable_mask = 0
    for option in range(ctx.static.abilities[lines[first_line].ability].option_count):
        usable_mask |= (
            resolve_line(ctx, monster, lines[first_line + option], ALL_CREATURES, allocate_choice())
            == Reason.FIRED
        ) << option
    if count_bits(usable_mask) > 1:
        for _ in range(roll_die(ctx, monster, RollPurpose.CHANCE, count_bits(usable_mask)) - 1):
            usable_mask &= usable_mask - 1
    return first_line + max(0, find_first_bit(usable_mask))


@jit
def _try_band(ctx: EngineContext, monster: Creature, band: int, choice: Choice) -> bool:
    """Execute the action of `band` or its first usable `otherwise` line. Return whether one was executed."""
    line_index = band
    reason = 0
    while line_index != NONE:
        line = ctx.static.lines[line_index]
        if line.rolls_for_option:
            line_index = _roll_for_option(ctx, monster, line_index)
            line = ctx.static.lines[line_index]
        reason = resolve_line(ctx, monster, line, ALL_CREATURES, choice)
        if reason == Reason.FIRED:
            choice.line = line_index
            execute_choice(ctx, choice)
            return True
        record_attempt(monster, reason)
        line_index = line.otherwise
    if band != NONE:
        count_line_result(ctx, band, reason)
        log_event(ctx, events.Failed(monster.index, band, reason))
    return False


@jit
def take_wild_turn(ctx: EngineContext, monster: Creature, choice: Choice) -> None:
    """Roll the intelligence d20 of `monster` and execute the resulting action (R21), repeating on `again`.

    `choice` receives each executed action.
    """
    stat_block = ctx.static.stat_blocks[monster.form]
    # Faces replaced by the basic attack: all if intelligence is forbidden, else those that already rerolled.
    attack_face_mask = -1 if has_bit(monster.forbids, Restriction.INTELLIGENCE) else 0
    while True:
        face = roll_die(ctx, monster, RollPurpose.INTELLIGENCE, D20)
        band = stat_block.attack_line if attack_face_mask >> face & 1 else stat_block.d20_lines[face - 1]
        log_event(ctx, events.Intelligence(monster.index, face, band))
        ctx.scratch.roll_again = False
        ctx.scratch.face = face
        has_acted = _try_band(ctx, monster, band, choice)
        was_attack = band == NONE or ctx.static.lines[band].ability == stat_block.attack
        if not has_acted and ctx.static.rules.failed_roll_attacks and not was_attack:
            has_acted = _try_band(ctx, monster, stat_block.attack_line, choice)
        if not has_acted:
            approach_nearest_enemy(ctx, monster)
        if not ctx.scratch.roll_again or monster.hp == 0 or is_defeated(ctx, get_opposing_side(monster.side)):
            return
        if monster.action_count == limits.ACTIONS_IN_TURN:
            raise_fault(ctx, Fault.ENDLESS_TURN, monster.index, band)
        for other_face in range(D20):
            attack_face_mask |= (stat_block.d20_lines[other_face] == band) << other_face + 1
        monster.ca = 1
        ctx.battle_state.battle.acting |= monster.bit
