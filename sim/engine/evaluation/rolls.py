"""Dice rolls for amounts.

`purpose` is the `RollPurpose` stream to roll from. With `maximized`, each counted die shows its highest face
exactly once.
"""

from sim import limits
from sim.engine.core.dice import roll_die
from sim.engine.jit.decorators import jit_cold, jit_inline
from sim.layout.context import EngineContext
from sim.layout.state import Creature


@jit_inline
def roll_dice(
    ctx: EngineContext, roller: Creature, dice_count: int, side_count: int, purpose: int, maximized: bool
) -> int:
    """Return the sum of `dice_count` dice with `side_count` sides each."""
    if maximized:
        return dice_count * side_count
    total = 0
    for _ in range(dice_count):
        total += roll_die(ctx, roller, purpose, side_count)
    return total


@jit_cold
def roll_and_keep(
    ctx: EngineContext,
    roller: Creature,
    dice_count: int,
    side_count: int,
    keep_count: int,
    keep_highest: bool,
    purpose: int,
    maximized: bool,
) -> int:
    """Roll `dice_count` dice and return the sum of the `keep_count` highest or lowest faces."""
    faces = ctx.scratch.faces  # insertion-sorted, with the faces to keep first
    for die_index in range(dice_count):
        face = roll_dice(ctx, roller, 1, side_count, purpose, maximized)
        index = die_index
        while index > 0 and (face > faces[index - 1]) == keep_highest:
            faces[index] = faces[index - 1]
            index -= 1
        faces[index] = face
    total = 0
    for index in range(keep_count):
        total += faces[index]
    return total


@jit_cold
def roll_exploding(
    ctx: EngineContext, roller: Creature, dice_count: int, side_count: int, purpose: int, maximized: bool
) -> int:
    """Return the sum of exploding dice. Each die finishes its rerolls before the next is rolled."""
    total = 0
    for _ in range(dice_count):
        for _ in range(1 + limits.EXPLOSIONS):
            face = roll_dice(ctx, roller, 1, side_count, purpose, maximized)
            total += face
            if face < side_count or maximized:
                break
    return total
