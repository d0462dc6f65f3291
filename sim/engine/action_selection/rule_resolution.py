"""Resolution of one policy line or d20 table row into a legal action."""

from sim import limits
from sim.engine.action_selection.approach_targets import filter_approach_targets
from sim.engine.action_selection.hazard_avoidance import (
    plan_safe_approach,
    plan_safe_retreat,
    select_safest_target,
)
from sim.engine.action_selection.vulnerable_targets import filter_by_role, filter_vulnerable_targets
from sim.engine.board.areas import get_max_range, get_min_range, ignores_sight
from sim.engine.board.distances import filter_within_radius
from sim.engine.board.pathfinding import can_walk, compute_max_distance_gain, set_walk
from sim.engine.board.windowed_pathfinding import plan_walk_into_range
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.core.grid import compute_distance_from
from sim.engine.core.sides import is_hero_like
from sim.engine.creatures.costs import can_strike, check_requirements, compute_spare_ap, is_forbidden
from sim.engine.creatures.gear import can_apply_item_verb
from sim.engine.effects.dispatch import would_ability_change
from sim.engine.evaluation.action_immunities import find_untargetable
from sim.engine.evaluation.expressions import evaluate_condition, filter_by_condition
from sim.engine.evaluation.hazards import collect_hazards
from sim.engine.evaluation.targeting import (
    compute_preference_keys,
    get_candidate_targets,
    select_preferred_target,
)
from sim.engine.jit.bitsets import count_bits, has_bit, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold, jit_inline, jit_noinline
from sim.engine.jit.records import allocate_walk
from sim.layout.context import Choice, EngineContext, Walk
from sim.layout.enums import (
    ITEM_VERBS,
    NONE,
    TRANSFER_VERBS,
    WALK_VERBS,
    AbilityRequirement,
    ControllerType,
    CopySource,
    Origin,
    Reason,
    TargetType,
)
from sim.layout.state import Creature
from sim.layout.static_data import Ability, PolicyLine

ALL_CREATURES = -1


@jit_inline
def resolve_copied_ability(ctx: EngineContext, user: Creature, ability_index: int) -> int:
    """Return the index of the ability whose effects apply: `ability_index`, or the technique that it copies.

    The result is NONE if there is no usable technique to copy.
    """
    copied = ctx.static.abilities[ability_index].copy_source
    if copied == CopySource.NONE:
        return ability_index
    battle = ctx.battle_state.battle
    technique = user.last_received_technique
    if copied == CopySource.PHASE:
        technique = battle.earlier_technique if battle.last_caster == user.index else battle.last_technique
    elif copied != CopySource.SUFFERED:
        raise_unhandled_enum(ctx, copied)
    if technique != NONE and ctx.static.abilities[technique].strikes and not can_strike(user):
        return NONE
    return technique


@jit_inline
def filter_affected_targets(ctx: EngineContext, user: Creature, creature_mask: int, ability: Ability) -> int:
    """Return the subset of `creature_mask` on which `ability` would change anything."""
    if not ability.always_changes:
        for target in iter_creatures(ctx, creature_mask):
            if not would_ability_change(ctx, user, target, ability):
                creature_mask &= ~target.bit
    return creature_mask


@jit_inline
def _accept_action(
    ctx: EngineContext, user: Creature, line: PolicyLine, target: int, walk: Walk, choice: Choice
) -> int:
    """Store the action in `choice` and return `Reason.FIRED`, unless an aura forbids it."""
    if is_forbidden(user, ctx.static.abilities[line.ability]):
        return Reason.FORBIDDEN
    choice.actor = user.index
    choice.ability = line.ability
    choice.target = target
    choice.item = line.item
    choice.order = line.order
    choice.line = NONE
    choice.walk = walk
    return Reason.FIRED


@jit_cold
def _filter_transfer_partners(ctx: EngineContext, creature_mask: int, verb: int, item: int) -> int:
    """Return the subset of `creature_mask` that can give or receive `item`.

    Only creatures built like heroes can (R16).
    """
    for ally in iter_creatures(ctx, creature_mask):
        if not is_hero_like(ctx, ally) or (
            verb == Origin.TAKE and not has_bit(ally.possessions[AbilityRequirement.CARRIED], item)
        ):
            creature_mask &= ~ally.bit
    return creature_mask


@jit_inline
def _is_targetable_after_walk(
    ctx: EngineContext, user: Creature, target: Creature, ability: Ability, walk: Walk
) -> bool:
    if not ctx.static.metadata.has_targeting_immunity:
        return True
    distance = compute_distance_from(ctx, user, walk.x, walk.y, target)
    return not find_untargetable(ctx, user, ability, target.bit, distance)


@jit_noinline
def _select_reachable_target(
    ctx: EngineContext,
    user: Creature,
    line: PolicyLine,
    ability_index: int,
    creature_mask: int,
    max_steps: int,
    choice: Choice,
) -> int:
    """Accept the action on the best target that a walk of `max_steps` brings into range.

    Return a `Reason`.
    """
    ability = ctx.static.abilities[ability_index]
    min_distance, max_distance = get_min_range(ctx, user, ability), get_max_range(ctx, user, ability)
    sort_keys = compute_preference_keys(ctx, user, creature_mask, line, ability_index)
    walk = allocate_walk()
    if ctx.static.metadata.has_encounter_features and collect_hazards(ctx, user):
        safest_index = select_safest_target(
            ctx, user, line, ability_index, creature_mask, max_steps, sort_keys, walk
        )
        return (
            Reason.OUT_OF_REACH.value
            if safest_index == NONE
            else _accept_action(ctx, user, line, safest_index, walk, choice)
        )
    while creature_mask:
        target = ctx.battle_state.creatures[
            select_preferred_target(ctx, user, creature_mask, line, sort_keys)
        ]
        if plan_walk_into_range(
            ctx, user, target, min_distance, max_distance, max_steps, ignores_sight(ctx, user, ability), walk
        ) and _is_targetable_after_walk(ctx, user, target, ability, walk):
            return _accept_action(ctx, user, line, target.index, walk, choice)
        creature_mask &= ~target.bit
    return Reason.OUT_OF_REACH


@jit_inline
def get_max_steps_before_action(ctx: EngineContext, user: Creature, line: PolicyLine) -> int:
    """Return how many steps `user` can walk and still pay for the ability of `line`."""
    if not (line.allows_move and can_walk(user)):
        return 0
    return min(compute_spare_ap(user, ctx.static.abilities[line.ability]), limits.SPEED)


@jit_inline
def filter_reachable_enemies(
    ctx: EngineContext, user: Creature, ability: Ability, creature_mask: int, max_steps: int
) -> int:
    """Return the subset of `creature_mask` in range after an unobstructed walk of `max_steps`."""
    radius = get_max_range(ctx, user, ability) + compute_max_distance_gain(ctx, max_steps)
    return filter_within_radius(ctx, user, creature_mask, radius)


@jit_inline
def _resolve_targeted_action(
    ctx: EngineContext,
    user: Creature,
    line: PolicyLine,
    ability_index: int,
    allowed_mask: int,
    max_steps: int,
    choice: Choice,
) -> int:
    """Select the best target that satisfies `line` and can be reached this turn. Return a `Reason`."""
    ability = ctx.static.abilities[ability_index]
    creature_mask = get_candidate_targets(ctx, user, ability.target_type) & allowed_mask
    if ability.target_type == TargetType.ENEMY:
        creature_mask = filter_reachable_enemies(ctx, user, ability, creature_mask, max_steps)
        if not creature_mask:
            return Reason.OUT_OF_REACH
    if ctx.static.metadata.has_targeting_immunity:
        creature_mask &= ~find_untargetable(
            ctx, user, ability, creature_mask, get_max_range(ctx, user, ability)
        )
    creature_mask = filter_by_condition(ctx, ability.target_filter, user, creature_mask, NONE)
    if has_bit(TRANSFER_VERBS, ability.origin):
        creature_mask = _filter_transfer_partners(ctx, creature_mask, ability.origin, line.item)
    if not creature_mask:
        return Reason.NO_TARGET
    if line.role_effects:
        creature_mask = filter_by_role(ctx, user, ability, line.role_effects, creature_mask)
    creature_mask = filter_by_condition(ctx, line.condition, user, creature_mask, ability_index)
    if not creature_mask:
        return Reason.CONDITION
    if user.controller != ControllerType.WILD:
        creature_mask = filter_affected_targets(ctx, user, creature_mask, ability)
        if line.skips_immune:
            creature_mask = filter_vulnerable_targets(ctx, user, ability, creature_mask)
        if not creature_mask:
            return Reason.NO_CHANGE
    return _select_reachable_target(ctx, user, line, ability_index, creature_mask, max_steps, choice)


@jit_noinline
def _resolve_walk_action(
    ctx: EngineContext, user: Creature, line: PolicyLine, allowed_mask: int, choice: Choice
) -> int:
    """Resolve `approach`, `retreat` or `end`, and return a `Reason`.

    In the conditions of these lines, `target` is an enemy at any distance.
    """
    ability = ctx.static.abilities[line.ability]
    verb = ability.origin
    max_steps = min(user.ap, limits.SPEED)
    if verb != Origin.END and (user.ca == 0 or max_steps == 0):
        return Reason.CANNOT_PAY if user.ca else Reason.NO_CA
    creature_mask = filter_by_condition(
        ctx,
        line.condition,
        user,
        get_candidate_targets(ctx, user, ability.target_type) & allowed_mask,
        line.ability,
    )
    # An unconditional `end` is legal even when no enemy has arrived yet.
    if not creature_mask and (verb != Origin.END or line.condition != NONE):
        return Reason.CONDITION
    target = user.index
    walk = allocate_walk()
    is_planned = True
    if verb == Origin.APPROACH:
        creature_mask = filter_approach_targets(ctx, user, creature_mask)
        if line.skips_immune and user.attack != NONE and count_bits(creature_mask) > 1:
            attack = ctx.static.abilities[user.attack]
            creature_mask = filter_vulnerable_targets(ctx, user, attack, creature_mask) or creature_mask
        sort_keys = compute_preference_keys(ctx, user, creature_mask, line, line.ability)
        target = select_preferred_target(ctx, user, creature_mask, line, sort_keys)
        is_planned = plan_safe_approach(ctx, user, ctx.battle_state.creatures[target], max_steps, walk)
    elif verb == Origin.RETREAT:
        is_planned = plan_safe_retreat(ctx, user, max_steps, line.keeps_in_range, walk)
    elif verb == Origin.END:
        set_walk(walk, user.x, user.y, 0, False)
    else:
        raise_unhandled_enum(ctx, verb)
    return _accept_action(ctx, user, line, target, walk, choice) if is_planned else Reason.NO_CHANGE


@jit_inline
def _resolve_affordable_line(
    ctx: EngineContext, user: Creature, line: PolicyLine, allowed_mask: int, choice: Choice
) -> int:
    """Continue `resolve_line` after the ability is known to be available and affordable."""
    ability = ctx.static.abilities[line.ability]
    if has_bit(ITEM_VERBS, ability.origin) and not can_apply_item_verb(ctx, user, ability.origin, line.item):
        return Reason.LACKS
    ability_index = resolve_copied_ability(ctx, user, line.ability)
    if ability_index == NONE:
        return Reason.NO_TARGET
    if not evaluate_condition(ctx, line.user_condition, user, user, ability_index):
        return Reason.CONDITION
    if has_bit(WALK_VERBS, ability.origin):
        return _resolve_walk_action(ctx, user, line, allowed_mask, choice)
    return _resolve_targeted_action(
        ctx, user, line, ability_index, allowed_mask, get_max_steps_before_action(ctx, user, line), choice
    )


@jit_inline
def resolve_line(
    ctx: EngineContext, user: Creature, line: PolicyLine, allowed_mask: int, choice: Choice
) -> int:
    """Try to resolve `line` into an action on a creature in `allowed_mask`.

    Returns:
        `Reason.FIRED`, with the action in `choice`; or the first reason why it cannot fire, with `choice`
        unchanged.
    """
    reason = check_requirements(ctx, user, ctx.static.abilities[line.ability])
    return (
        _resolve_affordable_line(ctx, user, line, allowed_mask, choice) if reason == Reason.FIRED else reason
    )


@jit_inline
def count_line_result(ctx: EngineContext, line_index: int, reason: int) -> None:
    ctx.counters.lines[line_index].reasons[reason] += 1


@jit
def make_unconditional_line(ctx: EngineContext, ability_index: int) -> PolicyLine:
    """Return the scratch policy line, reset to the ability with no conditions, to test its legality."""
    line = ctx.scratch.line
    line.ability = ability_index
    line.order = ctx.static.abilities[ability_index].order
    line.user_condition = line.condition = line.prefer = line.item = NONE
    line.role_effects = 0
    line.allows_move = True
    line.keeps_in_range = line.skips_immune = False
    return line
