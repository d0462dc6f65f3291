"""The relation between a multi-part creature (the parent) and its parts."""

from sim.engine.core.grid import set_position
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout.context import EngineContext
from sim.layout.state import Creature


@jit
def is_attached_part(ctx: EngineContext, creature: Creature) -> bool:
    """Return whether `creature` is a part that shares its parent's cells."""
    return ctx.battle_state.battle.attached_parts & creature.bit != 0


@jit
def get_parent(ctx: EngineContext, creature: Creature) -> Creature:
    """Return the parent of `creature` if it is a part, otherwise `creature` itself."""
    return ctx.battle_state.creatures[
        creature.parent if ctx.battle_state.battle.parts & creature.bit else creature.index
    ]


@jit_cold
def get_part_mask(ctx: EngineContext, parent: Creature) -> int:
    """Return the mask of the standing parts of `parent`."""
    part_mask = 0
    for part in iter_creatures(ctx, ctx.battle_state.battle.parts & ctx.battle_state.battle.standing):
        part_mask |= (part.parent == parent.index) << part.index
    return part_mask


@jit_cold
def move_attached_parts(ctx: EngineContext, parent: Creature) -> None:
    """Move the attached parts of `parent` to its current position."""
    part_mask = get_part_mask(ctx, parent) & ctx.battle_state.battle.attached_parts
    ctx.scratch.dirty_mask |= part_mask
    for part in iter_creatures(ctx, part_mask):
        set_position(ctx, part, parent.x, parent.y)
