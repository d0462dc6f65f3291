"""The `ability.*` and `weapon.*` variables that a policy can read before using an ability."""

from sim.engine.board.areas import get_area_mask, get_max_range, get_min_range
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.evaluation.bonus_estimates import estimate_hit_bonuses
from sim.engine.evaluation.damage_estimation import estimate_shared_mitigation
from sim.engine.evaluation.threat import compute_power, compute_raw_damage
from sim.engine.jit.bitsets import count_bits, find_first_bit, has_bit
from sim.engine.jit.decorators import jit
from sim.layout.context import EngineContext
from sim.layout.enums import NONE, RESISTANCE_OFFSET, AbilityRequirement, Aspect, Stat, Variable
from sim.layout.state import Creature
from sim.layout.static_data import Ability


@jit
def _estimate_hp_loss(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability, use_minimum: bool
) -> float:
    """Return the mean damage of `ability` to `target` after mitigation, or the minimum if `use_minimum`."""
    damage = compute_raw_damage(ctx, user, target, ability, use_minimum)
    element = ability.element
    if ability.strikes and user.attack != NONE:
        element = ctx.static.abilities[user.attack].element
    if has_bit(target.immunity.elements, element):
        return 0.0
    defence = resistance = 0.0
    if ctx.static.metadata.bonus_count:
        is_rolled = compute_raw_damage(ctx, user, target, ability, True) < compute_raw_damage(
            ctx, user, target, ability, False
        )
        is_basic = ability.weapon_hits > 0
        damage_bonus, defence, resistance = estimate_hit_bonuses(
            ctx, user, target, ability, is_basic, is_rolled, element
        )
        damage += damage_bonus
    pierce = user.stats[Stat.PIERCE] if ability.weapon_hits else 0
    defence += target.stats[ctx.static.element_defences[element]] - pierce
    damage -= 0.0 if ability.pierces else max(0.0, defence)
    resistance += target.stats[RESISTANCE_OFFSET + element]
    if has_bit(ctx.static.metadata.mitigated_elements, element):
        damage -= estimate_shared_mitigation(ctx, user, target, element, ability.pierces)
    if damage > 0:
        damage -= resistance
    return max(0.0, min(damage, ctx.static.stat_blocks[target.stat_block].max_loss + target.temp_hp))


@jit
def _get_remaining_uses(ctx: EngineContext, user: Creature, ability: Ability) -> int:
    """Return the remaining uses of a Mystery, the carried count of an item, or 1 for any other ability."""
    inventory_state = ctx.battle_state.inventories[user.index]
    if ability.requirement == AbilityRequirement.USABLE:
        return inventory_state.uses[find_first_bit(ability.required_bit)]
    return (
        inventory_state.carried[find_first_bit(ability.required_bit)]
        if ability.requirement == AbilityRequirement.CARRIED
        else 1
    )


@jit
def read_ability_variable(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability, variable: int
) -> float:
    """Return `variable` of `ability`, as if `user` used it on `target`."""
    if variable == Variable.KILLS:
        return _estimate_hp_loss(ctx, user, target, ability, True) >= target.hp + target.temp_hp
    if variable == Variable.DAMAGE:
        return _estimate_hp_loss(ctx, user, target, ability, False)
    if variable == Variable.POWER:
        if ability.weapon_hits:
            return compute_raw_damage(ctx, user, target, ability, False)
        return compute_power(ctx, user, target, ability)
    if variable == Variable.HITS:
        return max(
            1,
            min(
                count_bits(get_area_mask(ctx, user, target, ability, ability.area)), ability.area.max_targets
            ),
        )
    if variable == Variable.RANGE:
        return get_max_range(ctx, user, ability)
    if variable == Variable.MIN_RANGE:
        return get_min_range(ctx, user, ability)
    if variable == Variable.USES:
        return _get_remaining_uses(ctx, user, ability)
    if variable == Variable.COST:
        return ability.cost
    if variable == Variable.HP_COST:
        return ability.cost if ability.aspect == Aspect.LIFE else 0
    if variable == Variable.CA:
        return ability.combat_action
    return raise_unhandled_enum(ctx, variable)
