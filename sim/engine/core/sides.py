"""Creature masks by side, and the party's knowledge of its foes."""

from sim.engine.jit.decorators import jit
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, ControllerType, Side
from sim.layout.state import Creature


@jit
def get_party_mask(ctx: EngineContext) -> int:
    """Return the mask of the party's heroes, standing or not, excluding summons."""
    return (1 << ctx.static.metadata.hero_count) - 1


@jit
def get_opposing_side(side: int) -> int:
    return side ^ 1


@jit
def get_enemy_mask(ctx: EngineContext, creature: Creature) -> int:
    """Return the mask of the standing enemies of `creature`."""
    battle = ctx.battle_state.battle
    return battle.standing & ~battle.sides[creature.side]


@jit
def get_ally_mask(ctx: EngineContext, creature: Creature) -> int:
    """Return the mask of the standing allies of `creature`, including itself."""
    battle = ctx.battle_state.battle
    return battle.standing & battle.sides[creature.side]


@jit
def get_fallen_ally_mask(ctx: EngineContext, creature: Creature) -> int:
    """Return the mask of the knocked-out allies of `creature`. Summons are excluded: they are removed."""
    battle = ctx.battle_state.battle
    return battle.sides[creature.side] & ~battle.standing & ~battle.summoned & ~battle.absent


@jit
def get_combatant_mask(ctx: EngineContext, side: int) -> int:
    """Return the creatures, standing or not, that `side` must lose to be defeated.

    A summon is included only if it has joined the side.
    """
    battle = ctx.battle_state.battle
    return battle.sides[side] & (~battle.summoned | battle.joined)


@jit
def is_defeated(ctx: EngineContext, side: int) -> bool:
    """Return whether `side` has no combatant that is standing or yet to arrive."""
    battle = ctx.battle_state.battle
    return get_combatant_mask(ctx, side) & (battle.standing | battle.absent) == 0


@jit
def is_battle_decided(ctx: EngineContext) -> bool:
    return is_defeated(ctx, Side.PARTY) or is_defeated(ctx, Side.FOES)


@jit
def is_standing(ctx: EngineContext, creature: Creature) -> bool:
    return ctx.battle_state.battle.standing & creature.bit != 0


@jit
def is_hero_like(ctx: EngineContext, creature: Creature) -> bool:
    """Return whether `creature` has a hero's stat block, on either side."""
    return ctx.static.stat_blocks[creature.stat_block].controller == ControllerType.HERO


@jit
def is_identified(ctx: EngineContext, viewer: Creature, other: Creature) -> bool:
    """Return whether `viewer` has identified `other` (R9). Only foes can be unidentified, to the party."""
    if viewer.side == Side.FOES or other.side == Side.PARTY:
        return True
    return ctx.battle_state.battle.identified & ctx.static.stat_blocks[other.stat_block].species != 0


@jit
def has_hidden_stats(ctx: EngineContext, viewer: Creature, other: Creature) -> bool:
    """Return whether the HP and defences of `other` are hidden from `viewer`."""
    return ctx.static.rules.hidden_stats and not is_identified(ctx, viewer, other)


@jit
def can_summon(ctx: EngineContext, hero: Creature, species: int) -> bool:
    """Return whether `species` is summonable and `hero` has the level that it requires."""
    definition = ctx.static.species[species]
    return (
        definition.stat_block != NONE
        and ctx.static.stat_blocks[hero.stat_block].level >= definition.min_level
    )
