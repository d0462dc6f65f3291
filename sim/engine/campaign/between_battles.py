"""Post-battle recovery, campaign events and overnight rest."""

from sim.engine.campaign.growth import grant_mystery_growth, grant_technique_points
from sim.engine.core.dice import derive_key, roll_chance, roll_die, seed_creature
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.log import log_event
from sim.engine.core.sides import get_party_mask
from sim.engine.creatures.gear import update_items
from sim.engine.creatures.resources import adjust_resource
from sim.engine.creatures.spawning import refill_resources, reset_auras_to_traits
from sim.engine.evaluation.expressions import roll_amount
from sim.engine.evaluation.targeting import select_target
from sim.engine.jit.bitsets import count_bits, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import (
    AbilityRequirement,
    EventTarget,
    Outcome,
    ReserveLifetime,
    Resource,
    RollPurpose,
    Side,
    TargetOrder,
)
from sim.layout.state import Creature
from sim.layout.static_data import CampaignEvent


@jit
def _expire_reserve(ctx: EngineContext, hero: Creature, ended_period: int) -> None:
    """Reset the reserve of `hero` if `reserve_lasts` equals `ended_period`, a `ReserveLifetime`."""
    lifetime = ctx.static.rules.reserve_lasts
    if lifetime == ended_period:
        hero.reserve = 0
    elif (
        lifetime != ReserveLifetime.FOREVER
        and lifetime != ReserveLifetime.DAY
        and lifetime != ReserveLifetime.BATTLE
    ):
        raise_unhandled_enum(ctx, lifetime)


@jit
def apply_battle_aftermath(ctx: EngineContext) -> None:
    """End the party's auras. After a win, revive knocked-out heroes with 1 HP and grant growth and points."""
    battle = ctx.battle_state.battle
    points = 0
    for foe in iter_creatures(ctx, battle.sides[Side.FOES] & ~battle.summoned):
        points += ctx.static.stat_blocks[foe.stat_block].points
    for hero in iter_creatures(ctx, get_party_mask(ctx)):
        reset_auras_to_traits(ctx, hero)
        _expire_reserve(ctx, hero, ReserveLifetime.BATTLE)
        if battle.outcome == Outcome.WIN:
            hero.hp = max(hero.hp, 1)
            grant_mystery_growth(ctx, hero)
            grant_technique_points(ctx, hero, points)


@jit
def _apply_event(ctx: EngineContext, event: CampaignEvent, hero: Creature) -> None:
    """Apply the loot, wound and rest of `event` to `hero`. The wound leaves at least 1 HP."""
    for list_index in range(event.loot.start, event.loot.stop, 2):
        update_items(ctx, hero, ctx.static.lists[list_index], ctx.static.lists[list_index + 1], 0)
    damage = min(max(0, roll_amount(ctx, event.wound, hero, hero, RollPurpose.EVENT, False)), hero.hp - 1)
    adjust_resource(ctx, hero, hero, Resource.HP, -damage)
    recovery = max(0, roll_amount(ctx, event.rest, hero, hero, RollPurpose.EVENT, False))
    adjust_resource(ctx, hero, hero, Resource.HP, recovery)
    adjust_resource(ctx, hero, hero, Resource.SP, recovery)


@jit
def run_campaign_event(ctx: EngineContext, index: int) -> None:
    """Run the campaign event at `index`. The first hero rolls for its chance and for a random target."""
    event = ctx.static.events[index]
    key = derive_key(
        derive_key(derive_key(ctx.campaign.rng_key, event.identity), ctx.campaign.day), ctx.campaign.step
    )
    for hero in iter_creatures(ctx, get_party_mask(ctx)):
        seed_creature(hero, key)
    roller = ctx.battle_state.creatures[0]
    hero_mask = event.heroes
    if not hero_mask or not roll_chance(ctx, roller, RollPurpose.EVENT, event.chance):
        return
    if event.target == EventTarget.RANDOM:
        hero_mask = 1 << roll_die(ctx, roller, RollPurpose.EVENT, count_bits(hero_mask)) - 1
    elif event.target == EventTarget.WEAKEST:
        hero_mask = 1 << select_target(ctx, roller, hero_mask, TargetOrder.WEAKEST)
    elif event.target != EventTarget.ALL:
        raise_unhandled_enum(ctx, event.target)
    for hero in iter_creatures(ctx, hero_mask):
        log_event(ctx, events.Happening(hero.index, index))
        _apply_event(ctx, event, hero)


@jit
def apply_overnight_rest(ctx: EngineContext) -> None:
    """Refill the party's HP, MP, SP and Mystery uses, and expire the reserves that last one day."""
    for hero in iter_creatures(ctx, get_party_mask(ctx)):
        refill_resources(hero)
        _expire_reserve(ctx, hero, ReserveLifetime.DAY)
        inventory_state = ctx.battle_state.inventories[hero.index]
        progress = ctx.progress[hero.index]
        for mystery in iter_bits(inventory_state.unlocked_mysteries):
            progress.spent_before[mystery] += inventory_state.spent_today[mystery]
            inventory_state.spent_today[mystery] = 0
            inventory_state.uses[mystery] = progress.allowance[mystery]
            hero.possessions[AbilityRequirement.USABLE] |= (inventory_state.uses[mystery] > 0) << mystery
