"""Counter-based dice: a roll is a hash of (seed, battle, roller, purpose, roll count).

Any battle can therefore be replayed alone, and changing one creature does not change the others' rolls.
"""

import numpy as np

from sim.engine.core.faults import raise_fault
from sim.engine.core.log import log_event
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, Fault
from sim.layout.state import Creature

_TIE_BREAK_STREAM = 7  # also the value of a RollPurpose, but hashed under a different key


@jit
def _finalize_hash(key: int) -> int:
    """Apply the SplitMix64 finalizer to `key`."""
    z = np.uint64(key)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(z ^ (z >> np.uint64(31))))


@jit
def derive_key(key: int, value: int) -> int:
    """Return a pseudorandom 64-bit key derived from `key` and `value`."""
    increment = (np.uint64(value) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    return _finalize_hash(int(np.int64(np.uint64(key) + increment)))


@jit
def seed_creature(creature: Creature, key: int) -> None:
    """Derive `creature`'s random streams from the battle's `key` and reset its roll counts."""
    creature.rng_key = derive_key(key, creature.identity)
    for purpose in range(len(creature.roll_counts)):
        creature.roll_counts[purpose] = 0


@jit
def reseed_battle(ctx: EngineContext, key: int) -> None:
    """Reseed the random streams of all creatures in the battle from `key`."""
    battle = ctx.battle_state.battle
    battle.rng_key = key
    for index in range(battle.creature_count):
        seed_creature(ctx.battle_state.creatures[index], key)


@jit
def reseed_campaign(ctx: EngineContext, seed: int) -> None:
    """Mix `seed` into the campaign's key, changing the rolls of the current battle and all later ones."""
    ctx.campaign.rng_key = derive_key(ctx.campaign.rng_key, seed)
    reseed_battle(ctx, ctx.campaign.rng_key)


@jit_cold
def _consume_scripted_face(ctx: EngineContext, roller: Creature, purpose: int, sides: int) -> int:
    """Return the next user-supplied face. Aborts if none remains or if it exceeds `sides`."""
    scripted_dice = ctx.scripted_dice
    ctx.fault_report.purpose = purpose
    if scripted_dice.next == scripted_dice.count:
        raise_fault(ctx, Fault.OUT_OF_DICE, roller.index, sides)
    face = scripted_dice.faces[scripted_dice.next]
    if face > sides:
        raise_fault(ctx, Fault.NO_SUCH_FACE, roller.index, sides)
    scripted_dice.next += 1
    return face


@jit_noinline
def _draw_stratified_face(ctx: EngineContext, sides: int) -> int:
    """Return a die face by stratified sampling over the samples of one action.

    The first 2 samples fall in different halves of the die, the first 4 in different quarters and the first
    12 in different twelfths.
    """
    dice = ctx.stratified_dice
    dice.roll_count += 1
    hashed = derive_key(dice.rng_key + dice.sample_index // 12, dice.roll_count)
    group_index = dice.sample_index % 12 >> 2
    shuffle_bits = hashed >> 40 + 3 * group_index
    index_in_group = dice.sample_index & 3
    quarter = (
        3 * (index_in_group & 1)
        ^ index_in_group >> 1
        ^ (index_in_group >> 1 & shuffle_bits >> 2) * 3
        ^ shuffle_bits
    ) & 3
    third = (group_index + (hashed >> 24 & 0xFFFF)) % 3
    return 1 + (((3 * quarter + third << 24) + (hashed & 0xFF_FFFF)) * sides // 12 >> 24)


@jit_inline
def roll_die(ctx: EngineContext, roller: Creature, purpose: int, sides: int) -> int:
    """Roll a die with `sides` faces from `roller`'s stream for `purpose`, and log the roll.

    A simulation uses stratified faces instead. While logging, scripted dice take precedence if present.
    """
    hashed = derive_key(roller.rng_key, roller.roll_counts[purpose] << 3 | purpose)
    roller.roll_counts[purpose] += 1
    face = 1 + ((hashed & 0xFFFF_FFFF_FFFF) * sides >> 48)
    if ctx.logging | ctx.simulating:
        if ctx.simulating:
            return _draw_stratified_face(ctx, sides)
        if ctx.scripted_dice.count != NONE:
            face = _consume_scripted_face(ctx, roller, purpose, sides)
        log_event(ctx, events.Roll(roller.index, purpose, sides, face))
    return face


@jit_inline
def roll_chance(ctx: EngineContext, roller: Creature, purpose: int, percent: int) -> bool:
    """Return True with a probability of `percent` in 100. No die is rolled if `percent` >= 100."""
    return percent >= 100 or roll_die(ctx, roller, purpose, 100) <= percent


@jit
def compute_tie_key(ctx: EngineContext, chooser: Creature, identity: int) -> int:
    """Return a pseudorandom key with which `chooser` ranks the tied option `identity`.

    It advances no roll count, so one tie does not affect later ones.
    """
    time_key = ctx.battle_state.battle.phase << 16 | chooser.action_count
    return derive_key(chooser.rng_key ^ identity, time_key << 3 | _TIE_BREAK_STREAM)


@jit
def compute_creature_tie_key(ctx: EngineContext, chooser: Creature, candidate: Creature) -> int:
    """Return the pseudorandom key with which `chooser` ranks the tied creature `candidate`."""
    return compute_tie_key(ctx, chooser, candidate.identity)
