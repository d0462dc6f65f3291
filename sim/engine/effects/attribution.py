"""Attribution of damage, healing and knockouts. An aura's tick is divided among the aura's sources."""

from sim.engine.core.dice import compute_creature_tie_key
from sim.engine.core.sides import is_standing
from sim.engine.creatures.knockouts import knock_out
from sim.engine.creatures.resources import adjust_resource
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline
from sim.layout.context import EngineContext, Frame
from sim.layout.enums import NONE, Resource
from sim.layout.state import Creature


@jit_cold
def _compute_source_portion(ctx: EngineContext, frame: Frame, source: Creature, total: int) -> int:
    """Return the part of `total` attributed to `source`, in proportion to its stacks of the ticking aura.

    Rounding uses systematic sampling with a random offset, so the parts are unbiased and sum to `total`.
    """
    owner = ctx.battle_state.creatures[frame.target]
    state = ctx.battle_state.auras[owner.index][frame.joint_aura]
    offset = compute_creature_tie_key(ctx, owner, owner) % state.stacks
    for other in iter_creatures(ctx, state.sources):
        if (other.identity, other.index) < (
            source.identity,
            source.index,
        ):  # independent of the listing order
            offset += total * state.stacks_by_source[other.index]
    return (offset + total * state.stacks_by_source[source.index]) // state.stacks - offset // state.stacks


@jit
def _attribute_damage(
    ctx: EngineContext, frame: Frame, attacker: Creature, target: Creature, damage: int
) -> None:
    """Add `damage` to the counters of `attacker` and of the ability, unless `target` is on the same side."""
    if attacker.side != target.side:
        ctx.counters.stat_blocks[attacker.stat_block].damage += damage
        ctx.counters.abilities[frame.credited].damage += damage


@jit_cold
def _split_damage_among_sources(ctx: EngineContext, frame: Frame, target: Creature, damage: int) -> int:
    """Attribute `damage` to the sources of the ticking aura.

    Return the index of the one to credit a knockout.
    """
    killer_index = NONE
    for source in iter_creatures(ctx, ctx.battle_state.auras[frame.target][frame.joint_aura].sources):
        _attribute_damage(ctx, frame, source, target, _compute_source_portion(ctx, frame, source, damage))
        if _compute_source_portion(ctx, frame, source, 1):
            killer_index = source.index
    return killer_index


@jit_cold
def _propagate_damage_to_parent(ctx: EngineContext, attacker: Creature, part: Creature, damage: int) -> None:
    """Deal the `shares_wounds` percentage of `damage` to the parent of `part`, ignoring its defences.

    This damage is not attributed to `attacker` a second time.
    """
    parent = ctx.battle_state.creatures[part.parent]
    parent_damage = damage * ctx.static.stat_blocks[part.stat_block].shared_damage_percent // 100
    if parent_damage and is_standing(ctx, parent):
        ctx.scratch.dirty_mask |= parent.bit
        parent.damage_received += parent_damage
        ctx.counters.stat_blocks[parent.stat_block].taken += adjust_resource(
            ctx, attacker, parent, Resource.HP, -parent_damage
        )
        if parent.hp == 0:
            knock_out(ctx, attacker, parent)


@jit_inline
def record_damage(ctx: EngineContext, frame: Frame, user: Creature, target: Creature, damage: int) -> None:
    """Count `damage` already dealt to `target`, knock it out at 0 HP, and propagate the damage of a part."""
    ctx.counters.stat_blocks[target.stat_block].taken += damage
    if damage:
        ctx.battle_state.battle.last_damage_phase[target.side] = ctx.battle_state.battle.phase
    killer_index = user.index
    if frame.joint_aura == NONE:
        _attribute_damage(ctx, frame, user, target, damage)
    else:
        killer_index = _split_damage_among_sources(ctx, frame, target, damage)
    if target.hp == 0:
        knock_out(ctx, ctx.battle_state.creatures[killer_index], target)
    if ctx.battle_state.battle.parts & target.bit:
        _propagate_damage_to_parent(ctx, ctx.battle_state.creatures[killer_index], target, damage)


@jit
def record_healing(ctx: EngineContext, frame: Frame, user: Creature, restored_hp: int) -> None:
    """Attribute `restored_hp` to the ability, and to `user` or the sources of the ticking aura."""
    counters = ctx.counters
    counters.abilities[frame.credited].healing += restored_hp
    if frame.joint_aura == NONE:
        counters.stat_blocks[user.stat_block].healing += restored_hp
        return
    for source in iter_creatures(ctx, ctx.battle_state.auras[frame.target][frame.joint_aura].sources):
        counters.stat_blocks[source.stat_block].healing += _compute_source_portion(
            ctx, frame, source, restored_hp
        )
