"""Creating creatures and adding them to a battle."""

from sim.engine.core.dice import seed_creature
from sim.engine.core.grid import place_on_map
from sim.engine.creatures.auras import attach_aura
from sim.engine.creatures.gear import add_items
from sim.engine.creatures.stats import compute_stats
from sim.engine.jit.bitsets import iter_bits
from sim.engine.jit.decorators import jit
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, AbilityRequirement, ControllerType, Stat
from sim.layout.state import Creature
from sim.layout.static_data import StatBlock


@jit
def _init_inventory(ctx: EngineContext, hero: Creature, stat_block: StatBlock) -> None:
    """Initialize the items, summons and Mystery uses of `hero` from `stat_block`."""
    static = ctx.static
    inventory_state = ctx.battle_state.inventories[hero.index]
    inventory_state.learned_techniques = inventory_state.unlocked_mysteries = 0
    inventory_state.summons = stat_block.summons
    for item in range(static.metadata.item_count):
        inventory_state.carried[item] = inventory_state.worn[item] = 0
    for mystery in range(static.metadata.mystery_count):
        inventory_state.uses[mystery] = inventory_state.spent_today[mystery] = 0
    for list_index in range(stat_block.carried.start, stat_block.carried.stop, 2):
        add_items(ctx, hero, static.lists[list_index], static.lists[list_index + 1], 0)
    for list_index in range(stat_block.worn.start, stat_block.worn.stop):
        add_items(ctx, hero, static.lists[list_index], 0, 1)
    for list_index in range(stat_block.allowance.start, stat_block.allowance.stop, 2):
        mystery = static.lists[list_index]
        inventory_state.unlocked_mysteries |= 1 << mystery
        inventory_state.uses[mystery] = static.lists[list_index + 1]
        hero.possessions[AbilityRequirement.USABLE] |= (inventory_state.uses[mystery] > 0) << mystery


@jit
def reset_auras_to_traits(ctx: EngineContext, creature: Creature) -> None:
    """Remove the non-trait auras, temporary HP and stat changes of `creature`; recompute its stats."""
    creature.auras = creature.temp_hp = ctx.battle_state.extended[creature.index].changed_stats = 0
    for trait in iter_bits(ctx.static.stat_blocks[creature.stat_block].traits):
        attach_aura(ctx, creature, creature, trait, 1, ctx.static.auras[trait].turns)
    compute_stats(ctx, creature)
    creature.hp = min(creature.hp, creature.stats[Stat.HP])
    creature.mp = min(creature.mp, creature.stats[Stat.MP])
    creature.sp = min(creature.sp, creature.stats[Stat.SP])


@jit
def refill_resources(creature: Creature) -> None:
    """Set the HP, MP and SP of `creature` to their maximums."""
    creature.hp = creature.stats[Stat.HP]
    creature.mp = creature.stats[Stat.MP]
    creature.sp = creature.stats[Stat.SP]


@jit
def set_size(creature: Creature, stat_block: StatBlock) -> None:
    creature.width = stat_block.width
    creature.height = stat_block.height
    creature.large = stat_block.width * stat_block.height > 1


@jit
def create_creature(
    ctx: EngineContext, index: int, stat_block_index: int, side: int, identity: int
) -> Creature:
    """Initialize and return the creature at `index`, with full resources and not yet on the map."""
    creature = ctx.battle_state.creatures[index]
    stat_block = ctx.static.stat_blocks[stat_block_index]
    creature.index = index
    creature.bit = 1 << index
    creature.stat_block = stat_block_index
    creature.side = side
    creature.controller = stat_block.controller
    creature.identity = identity
    set_size(creature, stat_block)
    creature.base_hp = stat_block.stats[Stat.HP]
    creature.reserve = stat_block.reserve
    for requirement in range(len(creature.possessions)):
        creature.possessions[requirement] = 0
    creature.possessions[AbilityRequirement.INNATE] = 1
    if stat_block.controller == ControllerType.HERO:
        _init_inventory(ctx, creature, stat_block)
    reset_auras_to_traits(ctx, creature)
    refill_resources(creature)
    return creature


@jit
def enter_battle(ctx: EngineContext, creature: Creature, x: int, y: int) -> None:
    """Place `creature` at (`x`, `y`), reset its per-battle state and seed its random streams."""
    battle = ctx.battle_state.battle
    creature.ap = creature.ca = creature.next_ap = creature.used_once_mask = creature.action_count = 0
    creature.banked = creature.reserve_spent = creature.reserve_lost = creature.uses_spent = 0
    creature.first_phase = creature.turns_left = creature.summon_count = creature.damage_received = 0
    ctx.scratch.dirty_mask |= creature.bit
    creature.last_received_technique = NONE
    creature.blocked_damage = ctx.battle_state.extended[creature.index].blocked_damage = 0
    creature.controller = ctx.static.stat_blocks[creature.form].controller
    seed_creature(creature, battle.rng_key)
    battle.standing |= creature.bit
    battle.sides[creature.side] |= creature.bit
    battle.creature_count = max(battle.creature_count, creature.index + 1)
    place_on_map(ctx, creature, x, y)
