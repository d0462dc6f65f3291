"""Ordering of creatures and cells by position and random keys, independent of their order in a file."""

from sim.engine.core.dice import compute_creature_tie_key, compute_tie_key
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.grid import INFINITE_DISTANCE, compute_center_offset, compute_distance
from sim.engine.jit.bitsets import find_first_bit, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline
from sim.layout.context import EngineContext, Walk
from sim.layout.enums import NONE, CellTieBreak, EffectKind
from sim.layout.state import Creature


@jit
def _compute_order_key(ctx: EngineContext, center: Creature, other: Creature, effect_kind: int) -> int:
    """Return the sort key of `other` for an effect from `center`; the lowest is processed first.

    A push starts with the outermost creature and a pull with the innermost, so that no creature blocks one
    that has yet to move. Other effects start with the nearest.
    """
    if effect_kind != EffectKind.PUSH and effect_kind != EffectKind.PULL:
        return compute_distance(ctx, center, other)
    dx, dy = compute_center_offset(center, other)
    return max(abs(dx), abs(dy)) * (-1 if effect_kind == EffectKind.PUSH else 1)


@jit_cold
def _find_min_order_key(ctx: EngineContext, center: int, creature_mask: int, effect_kind: int) -> int:
    """Return the index in `creature_mask` with the lowest order key, then the highest tie key."""
    best, best_key, best_tie_key = NONE, INFINITE_DISTANCE, 0
    for other in iter_creatures(ctx, creature_mask):
        origin = other if center == NONE else ctx.battle_state.creatures[center]
        order_key = _compute_order_key(ctx, origin, other, effect_kind)
        tie_key = 0 if ctx.static.rules.ties_by_index else compute_creature_tie_key(ctx, origin, other)
        if order_key < best_key or (order_key == best_key and tie_key > best_tie_key):
            best, best_key, best_tie_key = other.index, order_key, tie_key
    return best


@jit_inline
def select_next_creature(ctx: EngineContext, center: int, creature_mask: int, effect_kind: int) -> int:
    """Return the index of the creature in `creature_mask` that an effect processes next.

    It is the nearest to the creature at index `center`, unless `effect_kind` (which may be NONE) is a push or
    a pull. The `target_ties` rule breaks ties. If `center` is NONE, all creatures are tied.
    """
    return (
        _find_min_order_key(ctx, center, creature_mask, effect_kind)
        if creature_mask & creature_mask - 1
        else find_first_bit(creature_mask)
    )


@jit_cold
def compute_cell_rank(ctx: EngineContext, chooser: Creature, x: int, y: int) -> int:
    """Return the rank of cell (`x`, `y`) under the `cell_ties` rule. The lowest rank wins a tie."""
    tie_break = ctx.static.rules.cell_ties
    if tie_break == CellTieBreak.TOP_LEFT:
        return y * INFINITE_DISTANCE + x
    if tie_break == CellTieBreak.TOP_RIGHT:
        return y * INFINITE_DISTANCE - x
    if tie_break == CellTieBreak.BOTTOM_LEFT:
        return -y * INFINITE_DISTANCE + x
    if tie_break == CellTieBreak.BOTTOM_RIGHT:
        return -y * INFINITE_DISTANCE - x
    if tie_break == CellTieBreak.RANDOM:
        return compute_tie_key(ctx, chooser, y * INFINITE_DISTANCE + x)
    return raise_unhandled_enum(ctx, tie_break)


@jit_inline
def is_row_major_tie_break(ctx: EngineContext) -> bool:
    """Return whether a row-major scan from the top left visits cells in rank order."""
    return ctx.static.rules.cell_ties == CellTieBreak.TOP_LEFT


@jit_inline
def is_preferred_cell(ctx: EngineContext, chooser: Creature, x: int, y: int, best_walk: Walk) -> bool:
    """Return whether (`x`, `y`) wins a tie against the end of `best_walk`, earlier in row-major order."""
    if is_row_major_tie_break(ctx):
        return False
    return compute_cell_rank(ctx, chooser, x, y) < compute_cell_rank(ctx, chooser, best_walk.x, best_walk.y)
