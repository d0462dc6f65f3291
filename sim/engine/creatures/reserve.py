"""The reserve of the Time Aspect (R18 to R20)."""

from sim.engine.core.log import log_event
from sim.engine.jit.decorators import jit
from sim.layout import events
from sim.layout.context import EngineContext
from sim.layout.enums import AbilityRequirement
from sim.layout.state import Creature


@jit
def can_bank(ctx: EngineContext, hero: Creature) -> bool:
    """Return whether `hero` knows a Time technique, which banking requires (R18)."""
    return hero.possessions[AbilityRequirement.KNOWN] & ctx.static.metadata.time_techniques != 0


@jit
def get_reserve_capacity(ctx: EngineContext, hero: Creature) -> int:
    """Return how many more AP `hero` can bank before reaching the cap (R20)."""
    return ctx.static.rules.reserve_cap - hero.reserve if can_bank(ctx, hero) else 0


@jit
def bank_unspent_ap(ctx: EngineContext, hero: Creature) -> None:
    """Add the unspent AP of `hero` to its reserve at the end of a turn (R18).

    The CA is never banked (R20).
    """
    if hero.ap > 0 and can_bank(ctx, hero):
        banked = min(hero.ap, get_reserve_capacity(ctx, hero))
        hero.reserve += banked
        hero.banked += banked
        hero.reserve_lost += hero.ap - banked
        log_event(ctx, events.Bank(hero.index, banked, hero.ap - banked, hero.reserve))


@jit
def get_reserve_payment(hero: Creature, cost: int) -> int:
    """Return the part of a Time technique's `cost` that the reserve pays (R19). It is spent before AP."""
    return min(hero.reserve, cost)
