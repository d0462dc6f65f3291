"""Heuristic utility of an ability: the HP that it gains its user's side. Policies rank abilities by it."""

from sim.engine.board.areas import get_area_mask, get_max_range
from sim.engine.board.distances import compute_enemy_distance, filter_nearest
from sim.engine.board.terrain_regions import (
    is_exempt_from_terrain,
    is_hidden_from,
    is_on_terrain,
    would_enter_cells,
)
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.grid import INFINITE_DISTANCE, compute_distance
from sim.engine.core.sides import get_enemy_mask, has_hidden_stats
from sim.engine.creatures.auras import (
    find_oldest_aura,
    get_dispellable_auras,
    get_stack_count,
    is_immune_to_aura,
)
from sim.engine.creatures.costs import check_requirements, compute_spare_ap, is_forbidden
from sim.engine.creatures.resources import get_resource_amount, get_resource_capacity
from sim.engine.evaluation.action_immunities import filter_targetable, is_known_to_resist_compulsion
from sim.engine.evaluation.aura_utility import estimate_passive_utility
from sim.engine.evaluation.battle_estimates import (
    estimate_attack_proportion,
    estimate_effective_hp,
    estimate_remaining_turns,
    estimate_turn_output,
)
from sim.engine.evaluation.bonus_estimates import estimate_healing_bonus
from sim.engine.evaluation.condition_probability import (
    estimate_condition_probability,
    estimate_effect_condition,
)
from sim.engine.evaluation.damage_estimation import (
    estimate_effect_damage,
    estimate_strike_damage,
    has_element_failed,
    is_damage_blocked,
)
from sim.engine.evaluation.push_utility import estimate_push_utility, predict_push
from sim.engine.evaluation.stat_utility import (
    AP_UTILITY,
    estimate_conditional_bonus_utility,
    estimate_stat_change_utility,
)
from sim.engine.evaluation.threat import (
    can_perform_delegated_effect,
    compute_mean_damage,
    compute_power,
    compute_threat,
    estimate_mean_amount,
    find_strongest_technique,
)
from sim.engine.jit.bitsets import count_bits, has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.layout.context import EngineContext
from sim.layout.enums import (
    DEFENCE_STAT_MASK,
    DELEGATED_EFFECT_KINDS,
    NONE,
    AreaShape,
    Aspect,
    ChargeTrigger,
    EffectKind,
    Reason,
    Resource,
    Restriction,
    Stat,
    TargetType,
    TerrainTrigger,
    Variable,
)
from sim.layout.state import Creature
from sim.layout.static_data import D6, MEAN_TABLE_COLUMNS, MEAN_TABLE_ROWS, Ability, Check, Effect

FUTURE_DISCOUNT = 0.8  # a future benefit, such as an aura's, is less certain than immediate damage
MP_SP_UTILITY = 0.3  # HP per point of MP or SP
# Assumed probability that terrain affects a creature that can avoid it, and one that will not try to.
AVOIDED_TERRAIN_PROBABILITY, UNAVOIDED_TERRAIN_PROBABILITY = 0.25, 0.75


@jit
def _compute_check_probability(check: Check, user: Creature, target: Creature) -> float:
    """Return the probability that `check` allows the effect: `user` passes it, or `target` fails it."""
    if check.stat == NONE:
        return 1.0
    roller = target if check.by_target else user
    pass_probability = min(max(D6 + 1 + roller.stats[check.stat] - check.difficulty, 0), D6) / D6
    return 1 - pass_probability if check.by_target else pass_probability


@jit_inline
def _estimate_hp_loss_utility(ctx: EngineContext, user: Creature, target: Creature, damage: float) -> float:
    """Return the (negative) utility to `target` of losing `damage` HP. A knockout also costs it one turn.

    Overkill counts up to one basic attack of `user`, so that a knockout outranks an equal HP loss.
    """
    remaining_hp = estimate_effective_hp(ctx, user, target)
    if damage < remaining_hp:
        return -damage
    return -min(damage, remaining_hp + compute_threat(ctx, user)) - max(1.0, compute_threat(ctx, target))


@jit
def _estimate_incoming_damage(ctx: EngineContext, creature: Creature) -> float:
    """Return the expected damage to `creature` in one Phase."""
    total = 0.0
    for enemy in iter_creatures(ctx, get_enemy_mask(ctx, creature)):
        total += compute_threat(ctx, enemy) * estimate_attack_proportion(ctx, enemy, creature)
    return total


@jit
def _get_mean_amount(
    ctx: EngineContext, user: Creature, subject: Creature, effect: Effect, hit_count: int
) -> float:
    """Look up the mean amount of `effect` by `hit_count` and the sum of the visible defences of `subject`."""
    defence_sum = 0
    for defence in iter_bits(0 if has_hidden_stats(ctx, user, subject) else DEFENCE_STAT_MASK):
        defence_sum += subject.stats[defence]
    offset = (min(hit_count, MEAN_TABLE_ROWS) - 1) * MEAN_TABLE_COLUMNS + min(
        defence_sum, MEAN_TABLE_COLUMNS - 1
    )
    return ctx.static.lists[effect.mean_table + offset] / 100


@jit_cold
def _estimate_compel_utility(ctx: EngineContext, user: Creature, actor: Creature, effect: Effect) -> float:
    """Return the utility of a `compel` effect to the compelled `actor`.

    A named technique benefits its side; its own strongest technique is used against it.
    """
    if effect.operand != NONE:
        technique = ctx.static.abilities[effect.operand]
        return max(compute_mean_damage(ctx, actor, technique), compute_power(ctx, actor, actor, technique))
    strongest_index = find_strongest_technique(ctx, actor)
    return (
        0.0
        if strongest_index == NONE
        else _estimate_hp_loss_utility(
            ctx, user, actor, compute_mean_damage(ctx, actor, ctx.static.abilities[strongest_index])
        )
    )


@jit_noinline
def _estimate_numeric_effect_utility(
    ctx: EngineContext,
    user: Creature,
    subject: Creature,
    ability: Ability,
    effect: Effect,
    hit_count: int,
    repeat_count: float,
) -> float:
    """Return the utility to `subject` of an effect that changes a resource or a stat `repeat_count` times."""
    mean = (
        estimate_mean_amount(ctx, user, subject, effect)
        if effect.mean_table == NONE
        else _get_mean_amount(ctx, user, subject, effect, hit_count)
    )
    kind, resource, amount = effect.kind, effect.operand, max(0.0, mean) * repeat_count
    if kind == EffectKind.DAMAGE:
        return _estimate_hp_loss_utility(
            ctx,
            user,
            subject,
            estimate_effect_damage(ctx, user, subject, ability, effect, mean) * repeat_count,
        )
    if kind == EffectKind.STRIKE:
        return _estimate_hp_loss_utility(
            ctx,
            user,
            subject,
            estimate_strike_damage(ctx, user, subject, ability, effect, False) * repeat_count,
        )
    if has_bit(DELEGATED_EFFECT_KINDS, kind) and (
        not can_perform_delegated_effect(ctx, effect, subject)
        or is_known_to_resist_compulsion(ctx, user, subject, ability)
    ):
        return 0.0
    if kind == EffectKind.STRIKE_ITSELF:
        return _estimate_hp_loss_utility(ctx, user, subject, compute_threat(ctx, subject) * repeat_count)
    if kind == EffectKind.COMMAND:
        return compute_threat(ctx, subject) * repeat_count
    if kind == EffectKind.COMPEL:
        return _estimate_compel_utility(ctx, user, subject, effect) * repeat_count
    if kind == EffectKind.CHANGE or kind == EffectKind.SET:
        return FUTURE_DISCOUNT * estimate_stat_change_utility(
            ctx, user, subject, effect, max(1.0, estimate_remaining_turns(ctx, user, subject))
        )
    utility_per_point = (
        AP_UTILITY if resource in (Resource.AP.value, Resource.RESERVE.value) else MP_SP_UTILITY
    )
    if kind == EffectKind.DRAIN and resource == Resource.HP:
        return _estimate_hp_loss_utility(ctx, user, subject, amount)
    if (kind != EffectKind.DRAIN and kind != EffectKind.RESTORE) or has_hidden_stats(ctx, user, subject):
        return 0.0
    if kind == EffectKind.DRAIN:
        return -utility_per_point * min(amount, get_resource_amount(ctx, subject, resource))
    if resource == Resource.TEMP_HP:
        expected_damage = _estimate_incoming_damage(ctx, subject) * estimate_remaining_turns(
            ctx, user, subject
        )
        return FUTURE_DISCOUNT * min(amount, max(0.0, expected_damage - subject.temp_hp))
    if resource == Resource.HP:
        # Healing is weighted by the proportion of HP missing. Repeated healing also covers future damage.
        missing_hp = get_resource_capacity(ctx, subject, resource) + _estimate_incoming_damage(
            ctx, subject
        ) * max(0.0, repeat_count - 1)
        if ctx.static.metadata.bonus_count:
            amount = max(0.0, amount + estimate_healing_bonus(ctx, user, subject, ability, effect.uses_dice))
        return min(amount, missing_hp) * min(1.0, missing_hp / subject.stats[Stat.HP])
    return utility_per_point * min(amount, get_resource_capacity(ctx, subject, resource))


@jit
def _convert_to_user_utility(user: Creature, subject: Creature, utility: float) -> float:
    """Convert `utility` for `subject` to utility for the side of `user`, negating it for an enemy."""
    return utility if subject.side == user.side else -utility


@jit
def _get_subject_mask(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability, effect: Effect, target_mask: int
) -> int:
    """Return the mask of creatures that `effect` applies to: its own area, `user`, or `target_mask`."""
    if effect.area.shape != AreaShape.NONE:
        return get_area_mask(ctx, user, target, ability, effect.area)
    return user.bit if effect.to_self else target_mask


@jit
def _estimate_effect_probability(
    ctx: EngineContext, user: Creature, subject: Creature, target: Creature, ability: Ability, effect: Effect
) -> float:
    """Return the probability that `effect` applies, from its condition, `one_of` weight, chance and check.

    `target` is the creature that `ability` is aimed at.
    """
    if effect.unconditional:
        return 1.0
    condition_target = target if effect.to_self and effect.area.shape == AreaShape.NONE else subject
    condition_probability = estimate_effect_condition(ctx, user, user, condition_target, ability, effect)
    return (
        condition_probability
        * effect.probability
        * effect.chance
        / 100
        * _compute_check_probability(effect.check, user, subject)
    )


@jit_noinline
def _estimate_aura_utility(
    ctx: EngineContext, user: Creature, owner: Creature, aura_index: int, stacks: float, turns: float
) -> float:
    """Return the utility to the side of `user` of `owner` having the aura. `turns` of 0 means no expiry."""
    aura = ctx.static.auras[aura_index]
    remaining_turns = max(1.0, estimate_remaining_turns(ctx, user, owner))
    turns = min(turns, remaining_turns) if turns > 0 else remaining_turns
    if aura.charges:
        charges_per_turn = (
            aura.miss_percent / 100
            if aura.charge_trigger == ChargeTrigger.MISS and aura.miss_percent
            else 1.0
        )
        turns = min(turns, aura.charges / charges_per_turn)
    total = _convert_to_user_utility(
        user, owner, estimate_passive_utility(ctx, user, owner, aura, stacks, turns)
    )
    if ctx.static.metadata.bonus_count:
        total += _convert_to_user_utility(
            user, owner, estimate_conditional_bonus_utility(ctx, user, owner, aura_index, stacks) * turns
        )
    if aura.tick_ability != NONE:
        tick_ability = ctx.static.abilities[aura.tick_ability]
        for index in range(tick_ability.effects.start, tick_ability.effects.stop):
            effect = ctx.static.effects[index]
            for subject in iter_creatures(
                ctx, _get_subject_mask(ctx, user, owner, tick_ability, effect, owner.bit)
            ):
                tick_utility = _estimate_numeric_effect_utility(
                    ctx, user, subject, tick_ability, effect, 1, turns * stacks
                )
                total += _convert_to_user_utility(user, subject, tick_utility) * _estimate_effect_probability(
                    ctx, user, subject, owner, tick_ability, effect
                )
    return FUTURE_DISCOUNT * (total - AP_UTILITY * aura.upkeep * stacks * turns)


@jit_cold
def _estimate_terrain_trigger_utility(
    ctx: EngineContext, user: Creature, creature: Creature, ability_index: int, trigger_count: float
) -> float:
    """Return the utility to the side of `user` of a terrain ability affecting `creature`.

    `trigger_count` is the expected number of triggers, and may be fractional. `ability_index` may be NONE.
    """
    if ability_index == NONE or trigger_count == 0:
        return 0.0
    ability = ctx.static.abilities[ability_index]
    total = 0.0
    for index in range(ability.effects.start, ability.effects.stop):
        effect = ctx.static.effects[index]
        utility = _convert_to_user_utility(
            user,
            creature,
            _estimate_numeric_effect_utility(
                ctx, user, creature, ability, effect, 1, max(1.0, trigger_count)
            ),
        )
        if effect.kind == EffectKind.AURA and not has_bit(
            creature.auras | creature.immunity.auras, effect.operand
        ):
            utility = _estimate_aura_utility(
                ctx, user, creature, effect.operand, 1.0, effect.mean_turns or effect.turns.constant
            )
        total += utility * _estimate_effect_probability(ctx, user, creature, creature, ability, effect)
    return total * min(1.0, trigger_count)


@jit_cold
def _estimate_terrain_utility(ctx: EngineContext, user: Creature, subject: Creature, effect: Effect) -> float:
    """Return the utility to the side of `user` of laying terrain at `subject`.

    A creature inside the area certainly begins one turn there. Later turns are certain only if it cannot
    move.
    """
    terrain = ctx.static.terrains[effect.operand]
    total = 0.0
    for creature in iter_creatures(ctx, ctx.battle_state.battle.standing):
        edge_distance = compute_distance(ctx, subject, creature) - effect.radius
        if edge_distance > creature.stats[Stat.SPEED] or is_exempt_from_terrain(
            ctx, terrain, user.index, user.side, creature
        ):
            continue
        if (
            estimate_condition_probability(
                ctx, terrain.target_filter, user, user, creature, INFINITE_DISTANCE
            )
            == 0
        ):
            continue
        is_ally = creature.side == user.side
        trigger_probability = (
            UNAVOIDED_TERRAIN_PROBABILITY
            if (terrain.hidden and not is_ally) or not terrain.harmful
            else AVOIDED_TERRAIN_PROBABILITY
        )
        turns = max(1.0, estimate_remaining_turns(ctx, user, creature))
        turns = (
            turns if effect.indefinite else min(turns, max(1.0, effect.mean_turns or effect.turns.constant))
        )
        if edge_distance <= 0 and not effect.beside:
            stay_probability = 1.0 if has_bit(creature.forbids, Restriction.MOVE) else trigger_probability
            total += _estimate_terrain_trigger_utility(
                ctx, user, creature, terrain.abilities[TerrainTrigger.ON_END], stay_probability
            )
            if not is_on_terrain(ctx, effect.operand, creature):
                tick_count = 1.0 if terrain.single_use else 1 + stay_probability * (turns - 1)
                total += _estimate_terrain_trigger_utility(
                    ctx, user, creature, terrain.abilities[TerrainTrigger.EACH_TURN], tick_count
                )
        if not (is_ally and terrain.harmful):
            total += _estimate_terrain_trigger_utility(
                ctx, user, creature, terrain.abilities[TerrainTrigger.ON_ENTER], trigger_probability
            )
    return total


@jit_cold
def _estimate_crossed_terrain_utility(
    ctx: EngineContext, user: Creature, subject: Creature, effect: Effect
) -> float:
    """Return the utility to the side of `user` of the known terrain that a push makes `subject` enter."""
    step_x, step_y, step_count = predict_push(ctx, user, subject, effect)
    total = 0.0
    for index in iter_bits(ctx.battle_state.battle.active_regions):
        region = ctx.battle_state.regions[index]
        terrain = ctx.static.terrains[region.terrain]
        if is_hidden_from(ctx, region, user.side) or is_exempt_from_terrain(
            ctx, terrain, region.creator, region.side, subject
        ):
            continue
        entry_count = 0
        for step in range(step_count):
            x, y = subject.x + step * step_x, subject.y + step * step_y
            entry_count += would_enter_cells(region.cells, subject, x, y, x + step_x, y + step_y)
        creator = subject if region.creator == NONE else ctx.battle_state.creatures[region.creator]
        probability = estimate_condition_probability(
            ctx, terrain.target_filter, user, creator, subject, INFINITE_DISTANCE
        )
        total += probability * _estimate_terrain_trigger_utility(
            ctx, user, subject, terrain.abilities[TerrainTrigger.ON_ENTER], entry_count
        )
    return total


@jit
def _estimate_effect_utility(
    ctx: EngineContext, user: Creature, subject: Creature, ability: Ability, effect: Effect, hit_count: int
) -> float:
    """Return the utility to the side of `user` of applying `effect` to `subject`, one of `hit_count`."""
    if effect.kind == EffectKind.TERRAIN:
        return _estimate_terrain_utility(ctx, user, subject, effect)
    if effect.kind == EffectKind.AURA:
        free_stacks = ctx.static.auras[effect.operand].max_stacks - get_stack_count(
            ctx, subject, effect.operand
        )
        if free_stacks <= 0 or (
            is_immune_to_aura(user, subject, effect.operand) and not has_hidden_stats(ctx, user, subject)
        ):
            return 0.0
        turns = effect.mean_turns if effect.mean_turns else effect.turns.constant
        return _estimate_aura_utility(
            ctx, user, subject, effect.operand, min(max(effect.mean, 1.0), free_stacks), turns
        )
    if effect.kind == EffectKind.DISPEL:
        aura = find_oldest_aura(ctx, subject, get_dispellable_auras(ctx, subject, effect.operand))
        if aura == NONE:
            return 0.0
        state = ctx.battle_state.auras[subject.index][aura]
        output_after = estimate_turn_output(ctx, subject, subject.forbids & ~ctx.static.auras[aura].forbids)
        output_gain = (output_after - estimate_turn_output(ctx, subject, subject.forbids)) * max(
            1, state.turns
        )
        return _convert_to_user_utility(
            user, subject, FUTURE_DISCOUNT * output_gain
        ) - _estimate_aura_utility(ctx, user, subject, aura, state.stacks, state.turns)
    if effect.kind == EffectKind.PUSH or effect.kind == EffectKind.PULL:
        utility = estimate_push_utility(ctx, user, subject, effect, hit_count)
        if ctx.battle_state.battle.active_regions:
            utility += _estimate_crossed_terrain_utility(ctx, user, subject, effect)
        return utility
    return _convert_to_user_utility(
        user, subject, _estimate_numeric_effect_utility(ctx, user, subject, ability, effect, hit_count, 1.0)
    )


@jit_noinline
def _sum_effect_utilities(ctx: EngineContext, user: Creature, target: Creature, ability: Ability) -> float:
    """Return the probability-weighted utility of all effects of `ability`, minus its HP cost."""
    target_mask = get_area_mask(ctx, user, target, ability, ability.area)
    for creature in iter_creatures(ctx, target_mask if ability.target_filter != NONE else 0):
        if (
            estimate_condition_probability(
                ctx, ability.target_filter, user, user, creature, INFINITE_DISTANCE
            )
            == 0
        ):
            target_mask &= ~creature.bit
    total = 0.0
    for index in range(ability.effects.start, ability.effects.stop):
        effect = ctx.static.effects[index]
        subject_mask = (
            0
            if effect.kind == EffectKind.ROLL
            else _get_subject_mask(ctx, user, target, ability, effect, target_mask)
        )
        max_targets = (
            ability.area.max_targets if effect.area.shape == AreaShape.NONE else effect.area.max_targets
        )
        for subject in iter_creatures(ctx, subject_mask):
            probability = _estimate_effect_probability(
                ctx, user, subject, target, ability, effect
            ) * _compute_check_probability(ability.check, user, subject)
            probability *= min(1.0, max_targets / count_bits(subject_mask))
            total += probability * _estimate_effect_utility(
                ctx, user, subject, ability, effect, count_bits(subject_mask)
            )
    total *= ability.chance / 100
    if ability.aspect == Aspect.LIFE:
        # The cost of each HP rises as the remaining HP fall.
        total -= ability.cost * user.stats[Stat.HP] / max(1, user.hp - ability.cost)
    return total


@jit
def estimate_utility(ctx: EngineContext, user: Creature, target: Creature, ability: Ability) -> float:
    """Return the utility of using `ability` on `target` from the current position of `user`.

    Summons, forms, teleports and item gains have a utility of 0.
    """
    if ability.is_simple_hit and target.side != user.side:  # fast path: the common case, evaluated every turn
        effect = ctx.static.effects[ability.effects.start]
        return -_estimate_hp_loss_utility(
            ctx, user, target, estimate_effect_damage(ctx, user, target, ability, effect, effect.mean)
        )
    return _sum_effect_utilities(ctx, user, target, ability)


@jit_noinline
def _estimate_best_alternative(ctx: EngineContext, user: Creature, excluded_index: int) -> float:
    """Return the highest utility of spending the CA on an ability other than `excluded_index`.

    Only `user` itself and its nearest enemies are considered as targets.
    """
    nearest_distance, nearest_mask = (
        compute_enemy_distance(ctx, user),
        filter_nearest(ctx, user, get_enemy_mask(ctx, user)),
    )
    max_utility = 0.0
    abilities = ctx.static.stat_blocks[user.form].abilities
    for index in range(abilities.start, abilities.stop):
        ability = ctx.static.abilities[index]
        if index == excluded_index or not ability.combat_action or is_forbidden(user, ability):
            continue
        if check_requirements(ctx, user, ability) != Reason.FIRED:
            continue
        if ability.target_type == TargetType.SELF or ability.target_type == TargetType.ALLY:
            max_utility = max(max_utility, estimate_utility(ctx, user, user, ability))
        elif ability.target_type == TargetType.ENEMY and nearest_distance <= get_max_range(
            ctx, user, ability
        ) + compute_spare_ap(user, ability):
            for enemy in iter_creatures(ctx, filter_targetable(ctx, user, ability, nearest_mask)):
                max_utility = max(max_utility, estimate_utility(ctx, user, enemy, ability))
    return max_utility


@jit_noinline
def read_heuristic_variable(
    ctx: EngineContext, user: Creature, target: Creature, ability_index: int, variable: int
) -> float:
    """Return `futile`, `failed`, `worth` or `alternative` of an ability.

    These variables are never hidden, because they use only information available to `user`.
    """
    ability = ctx.static.abilities[ability_index]
    if variable == Variable.FUTILE:
        return (
            is_damage_blocked(ctx, user, target, ability)
            and estimate_utility(ctx, user, target, ability) <= 0
        )
    if variable == Variable.FAILED:
        return has_element_failed(ctx, user, target, ability)
    if variable == Variable.WORTH:
        return estimate_utility(ctx, user, target, ability)
    if variable == Variable.ALTERNATIVE:
        return _estimate_best_alternative(ctx, user, ability_index)
    return raise_unhandled_enum(ctx, variable)
