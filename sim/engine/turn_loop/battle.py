"""The battle loop, advanced one step at a time."""

from sim.engine.action_selection.policies import select_policy_action
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.log import log_event
from sim.engine.core.sides import is_battle_decided, is_defeated
from sim.engine.creatures.cooldowns import end_cooldowns
from sim.engine.creatures.spawning import create_creature, enter_battle, reset_auras_to_traits
from sim.engine.effects.rolled_hp import roll_party_hp, roll_starting_hp
from sim.engine.jit.bitsets import find_first_bit, iter_creatures
from sim.engine.jit.decorators import jit
from sim.engine.turn_loop.actions import execute_choice
from sim.engine.turn_loop.initiative import roll_initiative
from sim.engine.turn_loop.monsters import take_wild_turn
from sim.engine.turn_loop.movement import approach_nearest_enemy
from sim.engine.turn_loop.scheduled_events import (
    apply_turn_start_terrain,
    begin_turn_slot,
    init_encounter_features,
)
from sim.engine.turn_loop.timeouts import check_timeout, record_starting_hp
from sim.engine.turn_loop.turns import begin_turn, end_turn
from sim.layout import events
from sim.layout.context import Choice, EngineContext
from sim.layout.enums import NONE, ControllerType, Outcome, Side, Stat
from sim.layout.static_data import MAP_PADDING


@jit
def begin_battle(ctx: EngineContext, encounter: int, rng_key: int) -> None:
    """Reset the battle state and place the party and the foes of `encounter` on its map."""
    battle = ctx.battle_state.battle
    static = ctx.static
    battle.outcome = Outcome.ONGOING
    battle.encounter = encounter
    battle.rng_key = rng_key
    battle.phase = battle.turn_count = battle.creature_count = battle.turn_slot = battle.turn_slot_count = (
        battle.aura_sequence
    ) = 0
    battle.standing = battle.summoned = battle.death_reactors = battle.shared_aura_owners = 0
    battle.last_damage_phase[Side.PARTY] = battle.last_damage_phase[Side.FOES] = 0
    battle.sides[Side.PARTY] = battle.sides[Side.FOES] = 0
    battle.waiting = battle.acted = battle.in_turn = battle.acting = 0
    battle.joined = battle.parts = battle.attached_parts = battle.absent = battle.active_regions = 0
    battle.last_row = MAP_PADDING + static.encounters[encounter].height - 1
    battle.map_columns = (1 << static.encounters[encounter].width) - 1
    ctx.battle_state.floor = battle.free = static.encounters[encounter].floor
    slots = static.encounters[encounter].slots
    for index in range(slots.stop - slots.start):
        slot = static.slots[slots.start + index]
        creature = ctx.battle_state.creatures[index]
        if index >= static.metadata.hero_count:
            create_creature(ctx, index, slot.stat_block, Side.FOES, slot.identity)
        else:
            if (
                static.stat_blocks[creature.stat_block].traits
                or static.stat_blocks[creature.stat_block].triggers
            ):
                reset_auras_to_traits(ctx, creature)
            creature.mp = creature.stats[Stat.MP]
        enter_battle(ctx, creature, slot.x, slot.y)
    log_event(ctx, events.Start(encounter, ctx.campaign.day))
    if not static.metadata.day_count:  # a campaign rolls them once, at its start
        roll_party_hp(ctx)
    roll_starting_hp(ctx, battle.sides[Side.FOES])
    if static.metadata.has_encounter_features:
        init_encounter_features(ctx)
    record_starting_hp(ctx)


@jit
def _begin_phase(ctx: EngineContext) -> None:
    """Start the next Phase (R2) and reset the once-per-Phase abilities. The first Phase rolls initiative."""
    battle = ctx.battle_state.battle
    if battle.phase == 0:
        roll_initiative(ctx)
    battle.phase += 1
    battle.turn_slot = battle.acted = 0
    battle.last_technique = battle.earlier_technique = battle.last_caster = NONE
    for creature in iter_creatures(ctx, battle.sides[Side.PARTY] | battle.sides[Side.FOES]):
        creature.used_once_mask &= ctx.static.metadata.once_per_battle_mask
    if ctx.static.metadata.cooldown_mask:
        end_cooldowns(ctx)
    log_event(ctx, events.Phase(battle.phase))


@jit
def _pop_next_actors(ctx: EngineContext) -> int:
    """Return the mask of the creatures that act next in the current turn slot, or 0 if none remains.

    The party's heroes act together, then the other creatures one at a time, then their summons.
    """
    battle = ctx.battle_state.battle
    actor_mask = 0
    for creature in iter_creatures(ctx, battle.waiting & battle.sides[Side.PARTY]):
        if ctx.static.stat_blocks[creature.form].controller == ControllerType.HERO:
            actor_mask |= creature.bit
    if battle.waiting:
        actor_mask = actor_mask or 1 << find_first_bit(battle.waiting)
        battle.waiting &= ~actor_mask
        return actor_mask
    for summon in iter_creatures(ctx, battle.summoned & battle.standing & ~battle.acted):
        if summon.turn_slot == battle.turn_slot and summon.first_phase <= battle.phase:
            battle.acted |= summon.bit
            return summon.bit
    return 0


@jit
def _start_next_turn(ctx: EngineContext) -> None:
    """Start the next turn, advancing the turn slot and the Phase as needed, or time out."""
    battle = ctx.battle_state.battle
    actor_mask = _pop_next_actors(ctx)
    while not actor_mask:
        battle.turn_slot += 1
        if battle.turn_slot >= battle.turn_slot_count:
            if check_timeout(ctx):
                battle.outcome = Outcome.TIMEOUT
                return
            _begin_phase(ctx)
        battle.waiting = ctx.battle_state.turn_order[battle.turn_slot] & battle.standing
        if ctx.static.metadata.has_encounter_features:
            begin_turn_slot(ctx)
            if is_battle_decided(ctx):
                return
        actor_mask = _pop_next_actors(ctx)
    begin_turn(ctx, actor_mask)
    if ctx.static.metadata.has_encounter_features:
        apply_turn_start_terrain(ctx)


@jit
def _check_victory(ctx: EngineContext) -> None:
    """End the battle if a side is defeated. The current turn is closed first, so that its heroes bank AP."""
    battle = ctx.battle_state.battle
    combatants = battle.standing & ~battle.summoned
    if combatants & battle.sides[Side.PARTY] and combatants & battle.sides[Side.FOES]:
        return  # fast path for the common case
    if is_battle_decided(ctx):
        party_lost = is_defeated(ctx, Side.PARTY)
        end_turn(ctx)
        battle.outcome = Outcome.LOSS if party_lost else Outcome.WIN


@jit
def apply_choice(ctx: EngineContext, choice: Choice) -> None:
    """Execute `choice`, or end the turn if its actor is NONE, then check for the end of the battle."""
    battle = ctx.battle_state.battle
    if choice.actor != NONE:
        execute_choice(ctx, choice)
    else:
        creature = ctx.battle_state.creatures[find_first_bit(battle.acting)]
        if creature.controller == ControllerType.SMART and creature.action_count == 0:
            approach_nearest_enemy(ctx, creature)
        battle.acting = 0
    _check_victory(ctx)


@jit
def play_step(ctx: EngineContext) -> None:
    """Play one action, a wild monster's whole turn, or the transition to the next turn."""
    battle = ctx.battle_state.battle
    if not battle.acting:
        end_turn(ctx)
        _start_next_turn(ctx)
        _check_victory(ctx)
        return
    creature = ctx.battle_state.creatures[find_first_bit(battle.acting)]
    if creature.controller == ControllerType.WILD:
        take_wild_turn(ctx, creature, ctx.choice)
        ctx.scratch.face = 0
        battle.acting = 0
        _check_victory(ctx)
    elif creature.controller == ControllerType.HERO or creature.controller == ControllerType.SMART:
        select_policy_action(ctx, ctx.choice)
        apply_choice(ctx, ctx.choice)
    else:
        raise_unhandled_enum(ctx, creature.controller)
