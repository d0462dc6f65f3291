"""Maximum HP given as dice, rolled separately for each copy of a creature."""

from sim.engine.core.dice import seed_creature
from sim.engine.core.log import log_event
from sim.engine.core.sides import get_party_mask
from sim.engine.creatures.stats import compute_stats
from sim.engine.evaluation.expressions import roll_amount
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import RollPurpose, Stat
from sim.layout.state import Creature


@jit_cold
def _roll_base_hp(ctx: EngineContext, roller: Creature, creature: Creature) -> int:
    hp_dice = ctx.static.stat_blocks[creature.stat_block].hp_dice
    return max(1, roll_amount(ctx, hp_dice, roller, roller, RollPurpose.HP, False))


@jit_cold
def roll_hp(ctx: EngineContext, roller: Creature, creature: Creature) -> None:
    """Roll the HP (at least 1) of a newly created `creature`. For a summon, `roller` is the summoner."""
    creature.base_hp = _roll_base_hp(ctx, roller, creature)
    compute_stats(ctx, creature)
    creature.hp = creature.stats[Stat.HP]


@jit
def roll_starting_hp(ctx: EngineContext, creature_mask: int) -> None:
    """Roll and log the HP of each creature in `creature_mask` whose HP are given as dice."""
    for creature in iter_creatures(ctx, creature_mask):
        if ctx.static.stat_blocks[creature.stat_block].rolls_hp:
            roll_hp(ctx, creature, creature)
            log_event(ctx, events.RolledHp(creature.index, creature.base_hp))


@jit
def roll_party_hp(ctx: EngineContext) -> None:
    """Roll the HP of the party from the campaign's key, so that a single battle rolls the same dice."""
    for hero in iter_creatures(ctx, get_party_mask(ctx)):
        if ctx.static.stat_blocks[hero.stat_block].rolls_hp:
            progress = ctx.progress[hero.index]
            progress.hp_rng_key, progress.hp_face_index = ctx.campaign.rng_key, ctx.scripted_dice.next
            seed_creature(hero, progress.hp_rng_key)
            roll_starting_hp(ctx, hero.bit)
            seed_creature(hero, ctx.battle_state.battle.rng_key)


@jit_cold
def recompute_base_hp(ctx: EngineContext, hero: Creature) -> int:
    """Return the base HP of `hero` by its current stat block, with the dice of `roll_party_hp`.

    The dice are replayed, so they are not logged again and consume no scripted face.
    """
    stat_block, progress = ctx.static.stat_blocks[hero.stat_block], ctx.progress[hero.index]
    if not stat_block.rolls_hp:
        return stat_block.stats[Stat.HP]
    log_length, face_index = ctx.log_length, ctx.scripted_dice.next
    ctx.scripted_dice.next = progress.hp_face_index
    seed_creature(hero, progress.hp_rng_key)
    base_hp = _roll_base_hp(ctx, hero, hero)
    ctx.log_length, ctx.scripted_dice.next = log_length, face_index
    return base_hp
