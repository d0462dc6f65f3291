"""Action costs and preconditions (R8 to R11 and R14 to R17)."""

from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.log import log_event
from sim.engine.creatures.cooldowns import mark_ability_used
from sim.engine.creatures.gear import update_items
from sim.engine.creatures.reserve import get_reserve_payment
from sim.engine.creatures.resources import add_to_resource, get_resource_amount
from sim.engine.jit.bitsets import find_first_bit, has_bit
from sim.engine.jit.decorators import jit, jit_inline
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import (
    GEAR_VERBS,
    NONE,
    AbilityRequirement,
    Aspect,
    Origin,
    PaymentPurpose,
    Reason,
    Resource,
    Restriction,
)
from sim.layout.state import Creature
from sim.layout.static_data import Ability


@jit_inline
def compute_spare_ap(creature: Creature, ability: Ability) -> int:
    """Return the AP left for walking after paying for `ability`; negative if it is unaffordable."""
    if ability.aspect == Aspect.TIME:
        return creature.ap - (ability.cost - get_reserve_payment(creature, ability.cost))
    if ability.aspect != Aspect.NONE or (ability.ap_or_ca and creature.ca > 0):
        return creature.ap
    return creature.ap - ability.cost


@jit_inline
def _can_pay(ctx: EngineContext, creature: Creature, ability: Ability) -> bool:
    """Return whether `creature` can pay for `ability`, and meets its `once` and SP requirements."""
    if creature.used_once_mask & ability.once_bit or (ability.needs_sanity and creature.sp == 0):
        return False
    if ability.aspect == Aspect.NONE or ability.aspect == Aspect.TIME:
        if has_bit(GEAR_VERBS, ability.origin) and creature.sp < ctx.static.rules.equip_sp:
            return False
        return compute_spare_ap(creature, ability) >= 0
    if ability.aspect == Aspect.MANA:
        return creature.mp >= ability.cost
    if ability.aspect == Aspect.LIFE:
        return creature.hp > ability.cost or ability.cost == 0  # a cost cannot take the last HP
    if ability.aspect == Aspect.SOUL:
        return creature.sp >= ability.cost
    return raise_unhandled_enum(ctx, ability.aspect) != 0


@jit_inline
def check_requirements(ctx: EngineContext, creature: Creature, ability: Ability) -> int:
    """Return the `Reason` that `creature` cannot use `ability` on any target, or `Reason.FIRED` if it can."""
    if not creature.possessions[ability.requirement] & ability.required_bit:
        return Reason.LACKS
    if ability.combat_action and creature.ca == 0:
        return Reason.NO_CA
    if ability.technique & ~creature.possessions[AbilityRequirement.KNOWN] or (
        ability.strikes and creature.attack == NONE
    ):
        return Reason.LACKS
    return Reason.FIRED if _can_pay(ctx, creature, ability) else Reason.CANNOT_PAY


@jit_inline
def is_forbidden(creature: Creature, ability: Ability) -> bool:
    """Return whether an aura on `creature` forbids `ability`."""
    return creature.forbids & ability.forbidden_by != 0


@jit_inline
def can_strike(creature: Creature) -> bool:
    """Return whether `creature` has a basic attack and no aura forbids it to attack."""
    return creature.attack != NONE and not has_bit(creature.forbids, Restriction.ATTACK)


@jit_inline
def record_attempt(creature: Creature, reason: int) -> None:
    """Set `action_denied` if `reason` is FORBIDDEN, which consumes an aura charge at the end of the turn.

    Call it only for actual attempts: listing legal actions must not change state.
    """
    if reason == Reason.FORBIDDEN:
        creature.action_denied = True


@jit_inline
def spend_resource(ctx: EngineContext, creature: Creature, resource: int, amount: int, purpose: int) -> None:
    """Subtract `amount` of `resource` and log the payment. `purpose` is a `PaymentPurpose`."""
    if amount > 0:
        add_to_resource(ctx, creature, resource, -amount)
        if ctx.logging:
            log_event(
                ctx,
                events.Pay(
                    creature.index, resource, amount, get_resource_amount(ctx, creature, resource), purpose
                ),
            )


@jit
def _spend_mystery_use(ctx: EngineContext, hero: Creature, mystery: int) -> None:
    inventory_state = ctx.battle_state.inventories[hero.index]
    inventory_state.uses[mystery] -= 1
    inventory_state.spent_today[mystery] += 1
    hero.uses_spent += 1
    if inventory_state.uses[mystery] == 0:
        hero.possessions[AbilityRequirement.USABLE] &= ~(1 << mystery)
    log_event(
        ctx, events.Pay(hero.index, Resource.USE, 1, inventory_state.uses[mystery], PaymentPurpose.ACTION)
    )


@jit
def needs_ca(creature: Creature, ability: Ability) -> bool:
    """Return whether `ability` consumes the CA. An unarmed attack does only with too few AP (R9)."""
    return ability.combat_action or (ability.ap_or_ca and creature.ap < ability.cost)


@jit
def get_effective_cost(creature: Creature, ability: Ability) -> int:
    """Return the cost of `ability`, or 0 if the CA pays in place of AP."""
    return 0 if ability.ap_or_ca and creature.ap < ability.cost else ability.cost


@jit
def pay_for_ability(ctx: EngineContext, creature: Creature, ability_index: int) -> None:
    """Pay all costs of an ability and count its use: the CA, its resource, and any Mystery use or item."""
    ability = ctx.static.abilities[ability_index]
    counters = ctx.counters.abilities[ability_index]
    counters.uses += 1
    cost = get_effective_cost(creature, ability)
    if needs_ca(creature, ability):
        creature.ca = 0
        log_event(ctx, events.Pay(creature.index, Resource.CA, 1, 0, PaymentPurpose.ACTION))
    resource = Resource.AP
    if ability.aspect == Aspect.TIME:
        reserve_payment = get_reserve_payment(creature, cost)
        spend_resource(ctx, creature, Resource.RESERVE, reserve_payment, PaymentPurpose.ACTION)
        counters.reserve_spent += reserve_payment
        cost -= reserve_payment
    elif ability.aspect == Aspect.MANA:
        resource = Resource.MP
    elif ability.aspect == Aspect.LIFE:
        resource = Resource.HP
    elif ability.aspect == Aspect.SOUL:
        resource = Resource.SP
    elif ability.aspect != Aspect.NONE:
        raise_unhandled_enum(ctx, ability.aspect)
    spend_resource(ctx, creature, resource, cost, PaymentPurpose.ACTION)
    if ability.origin == Origin.MYSTERY:
        _spend_mystery_use(ctx, creature, find_first_bit(ability.required_bit))
    elif ability.origin == Origin.ITEM:
        update_items(ctx, creature, find_first_bit(ability.required_bit), -1, 0)
    elif has_bit(GEAR_VERBS, ability.origin):
        spend_resource(ctx, creature, Resource.SP, ctx.static.rules.equip_sp, PaymentPurpose.ACTION)
    if ability.once_bit:
        mark_ability_used(ctx, creature, ability.once_bit)
