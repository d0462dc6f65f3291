"""Milestones: each hero switches to its next stat block and gains gear, techniques and Mysteries."""

from sim.engine.campaign.growth import unlock_mystery, unlock_next_mystery
from sim.engine.core.log import log_event
from sim.engine.core.sides import get_party_mask
from sim.engine.creatures.gear import add_items, has_free_equipment_slot
from sim.engine.creatures.spawning import reset_auras_to_traits
from sim.engine.effects.rolled_hp import recompute_base_hp
from sim.engine.jit.bitsets import find_first_bit, has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, AbilityRequirement, Stat
from sim.layout.state import Creature
from sim.layout.static_data import Advancement


@jit
def _find_item_to_replace(ctx: EngineContext, hero: Creature, item: int) -> int:
    """Return the equipped item in the slot of `item` that comes first in the stat block of `hero`."""
    same_slot_items = hero.possessions[AbilityRequirement.WORN] & ctx.static.items[item].same_slot_items
    worn_span = ctx.static.stat_blocks[hero.stat_block].worn
    for list_index in range(worn_span.start, worn_span.stop):
        if has_bit(same_slot_items, ctx.static.lists[list_index]):
            return ctx.static.lists[list_index]
    return find_first_bit(same_slot_items)


@jit
def _grant_items(ctx: EngineContext, hero: Creature, advancement: Advancement) -> int:
    """Equip the new gear and add the loot of `advancement`. Return the mask of the changed items."""
    lists = ctx.static.lists
    changed_items = 0
    for list_index in range(advancement.equipment.start, advancement.equipment.stop):
        if not has_free_equipment_slot(ctx, hero, lists[list_index]):
            displaced = _find_item_to_replace(ctx, hero, lists[list_index])
            add_items(ctx, hero, displaced, 1, -1)
            changed_items |= 1 << displaced
        add_items(ctx, hero, lists[list_index], 0, 1)
        changed_items |= 1 << lists[list_index]
    for list_index in range(advancement.loot.start, advancement.loot.stop, 2):
        add_items(ctx, hero, lists[list_index], lists[list_index + 1], 0)
        changed_items |= 1 << lists[list_index]
    return changed_items


@jit
def _replace_stat_block(ctx: EngineContext, hero: Creature, advancement: Advancement) -> None:
    """Switch `hero` to its new stat block. HP, MP and SP rise with their maximums, or are clamped to them."""
    stats = hero.stats
    hp, mp, sp = stats[Stat.HP], stats[Stat.MP], stats[Stat.SP]
    hero.stat_block = advancement.stat_block
    hero.base_hp = recompute_base_hp(ctx, hero)
    reset_auras_to_traits(ctx, hero)
    hero.hp += max(0, stats[Stat.HP] - hp)
    hero.mp += max(0, stats[Stat.MP] - mp)
    hero.sp += max(0, stats[Stat.SP] - sp)


@jit
def _apply_advancement(ctx: EngineContext, hero: Creature, advancement: Advancement, milestone: int) -> None:
    """Apply `advancement` to `hero` and log the changes."""
    inventory_state, stats = ctx.battle_state.inventories[hero.index], hero.stats
    new_techniques = (
        advancement.techniques
        & ~inventory_state.learned_techniques
        & ~ctx.static.stat_blocks[hero.stat_block].techniques
    )
    inventory_state.learned_techniques |= new_techniques
    changed_items = _grant_items(ctx, hero, advancement)
    _replace_stat_block(ctx, hero, advancement)
    level = ctx.static.stat_blocks[hero.stat_block].level
    hp, mp, sp, speed = stats[Stat.HP], stats[Stat.MP], stats[Stat.SP], stats[Stat.SPEED]
    log_event(ctx, events.Milestone(hero.index, milestone, level, hp, mp, sp, speed))
    for item in iter_bits(changed_items):
        log_event(
            ctx, events.Item(hero.index, item, inventory_state.carried[item], inventory_state.worn[item])
        )
    for technique in iter_bits(new_techniques):
        log_event(ctx, events.Learn(hero.index, technique))
    for list_index in range(advancement.unlocks.start, advancement.unlocks.stop):
        if ctx.static.lists[list_index] == NONE:
            unlock_next_mystery(ctx, hero)
        else:
            unlock_mystery(ctx, hero, ctx.static.lists[list_index])


@jit_cold
def apply_milestone(ctx: EngineContext, milestone: int) -> None:
    """Apply the campaign's next advancement to every hero. `milestone` is the index to log."""
    row_offset = ctx.campaign.milestone_count * ctx.static.metadata.hero_count
    ctx.campaign.milestone_count += 1
    for hero in iter_creatures(ctx, get_party_mask(ctx)):
        _apply_advancement(ctx, hero, ctx.static.advancements[row_offset + hero.index], milestone)
