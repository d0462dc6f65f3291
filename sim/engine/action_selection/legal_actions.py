"""Enumeration of the legal actions of heroes into `ctx.action_search`. The battle state is not modified."""

from sim import limits
from sim.engine.action_selection.rule_resolution import (
    ALL_CREATURES,
    filter_reachable_enemies,
    get_max_steps_before_action,
    make_unconditional_line,
    resolve_copied_ability,
    resolve_line,
)
from sim.engine.action_selection.weighted_pathfinding import (
    compute_path_costs,
    get_columns_within,
    is_cheaper_than_shorter_walks,
    is_cheaper_with_diagonal,
)
from sim.engine.board.pathfinding import (
    can_walk,
    ensure_reach,
    get_frontier_row,
    get_reachable_row_mask,
    needs_diagonal,
    set_walk,
)
from sim.engine.core.faults import raise_fault
from sim.engine.core.sides import get_ally_mask
from sim.engine.creatures.costs import check_requirements
from sim.engine.evaluation.hazards import collect_hazards
from sim.engine.evaluation.targeting import get_candidate_targets
from sim.engine.jit.bitsets import has_bit, iter_bits, iter_creatures
from sim.engine.jit.decorators import jit, jit_cold
from sim.engine.jit.records import allocate_choice
from sim.layout.context import MAX_CANDIDATES, Choice, EngineContext
from sim.layout.enums import (
    ITEM_VERBS,
    NONE,
    WALK_VERBS,
    AbilityRequirement,
    Fault,
    Origin,
    Reason,
    TargetType,
    Trigger,
)
from sim.layout.state import Creature
from sim.layout.static_data import PolicyLine


@jit
def add_candidate(ctx: EngineContext, choice: Choice) -> None:
    """Append `choice` to the candidate actions. Raises a fault if the list is full."""
    action_search = ctx.action_search
    if action_search.count == MAX_CANDIDATES:
        raise_fault(ctx, Fault.TOO_MANY_CHOICES, choice.actor, NONE)
    action_search.candidates[action_search.count].choice = choice
    action_search.count += 1


@jit
def _add_candidate_if_legal(ctx: EngineContext, hero: Creature, line: PolicyLine, allowed_mask: int) -> None:
    """Add the action of `line` if it is legal, or record that an aura forbids it."""
    choice = allocate_choice()
    reason = resolve_line(ctx, hero, line, allowed_mask, choice)
    if reason == Reason.FORBIDDEN:
        ctx.action_search.restricted_heroes |= hero.bit
    elif reason == Reason.FIRED:
        add_candidate(ctx, choice)


@jit_cold
def _add_hazard_aware_walks(ctx: EngineContext, hero: Creature, max_steps: int, choice: Choice) -> None:
    """Add `choice` with the shortest walk to each cell, and with each longer one of lower hazard cost."""
    compute_path_costs(ctx, hero, max_steps)
    for steps in range(1, max_steps + 1):
        for y in iter_bits(get_reachable_row_mask(ctx, hero, steps)):
            for x in iter_bits(get_columns_within(ctx, hero, steps)):
                if is_cheaper_than_shorter_walks(ctx, hero, steps, x, y):
                    set_walk(choice.walk, x, y, steps, is_cheaper_with_diagonal(ctx, hero, steps, x, y))
                    add_candidate(ctx, choice)


@jit
def _add_walk_candidates(ctx: EngineContext, hero: Creature, approach_index: int) -> None:
    """Add a walk to each cell that `hero` can reach with its remaining AP."""
    max_steps = min(hero.ap, limits.SPEED)
    choice = allocate_choice()
    choice.actor = hero.index
    choice.ability = approach_index
    choice.target = choice.item = choice.line = NONE
    if ctx.static.metadata.has_encounter_features and collect_hazards(ctx, hero):
        _add_hazard_aware_walks(ctx, hero, max_steps, choice)
        return
    ensure_reach(ctx, hero, max_steps)
    for steps in range(1, max_steps + 1):
        for y in iter_bits(get_reachable_row_mask(ctx, hero, steps)):
            for x in iter_bits(get_frontier_row(ctx, steps, y)):
                set_walk(choice.walk, x, y, steps, needs_diagonal(ctx, steps, x, y))
                add_candidate(ctx, choice)


@jit
def _add_candidates_per_target(ctx: EngineContext, hero: Creature, line: PolicyLine) -> None:
    """Add the action of `line` once for each legal target."""
    ability_index = resolve_copied_ability(ctx, hero, line.ability)
    if ability_index == NONE:
        return
    ability = ctx.static.abilities[ability_index]
    creature_mask = get_candidate_targets(ctx, hero, ability.target_type)
    if ability.target_type == TargetType.ENEMY and ability.origin != Origin.APPROACH:
        creature_mask = filter_reachable_enemies(
            ctx, hero, ability, creature_mask, get_max_steps_before_action(ctx, hero, line)
        )
    for target in iter_creatures(ctx, creature_mask):
        _add_candidate_if_legal(ctx, hero, line, target.bit)


@jit
def _get_eligible_items(ctx: EngineContext, hero: Creature, verb: int) -> int:
    """Return the mask of items that `hero` could name in the item action `verb`."""
    if verb != Origin.TAKE:
        return hero.possessions[
            AbilityRequirement.WORN if verb == Origin.UNEQUIP else AbilityRequirement.CARRIED
        ]
    item_mask = 0
    for ally in iter_creatures(ctx, get_ally_mask(ctx, hero) & ~hero.bit):
        item_mask |= ally.possessions[AbilityRequirement.CARRIED]
    return item_mask


@jit
def add_legal_actions(
    ctx: EngineContext, hero: Creature, include_routes: bool, include_free_play: bool
) -> None:
    """Append the legal actions of `hero` to the candidates.

    `include_routes` adds `approach` and `retreat`. `include_free_play` adds a walk to each cell, and
    equipping, unequipping, giving and taking items.
    """
    abilities = ctx.static.stat_blocks[hero.stat_block].abilities
    for index in range(abilities.start, abilities.stop):
        ability = ctx.static.abilities[index]
        if check_requirements(ctx, hero, ability) != Reason.FIRED or ability.trigger != Trigger.NONE:
            continue
        verb = ability.origin
        line = make_unconditional_line(ctx, index)
        if has_bit(ITEM_VERBS, verb):
            for item in iter_bits(_get_eligible_items(ctx, hero, verb) if include_free_play else 0):
                line.item = item
                _add_candidates_per_target(ctx, hero, line)
        elif verb == Origin.END or (verb == Origin.RETREAT and include_routes):
            _add_candidate_if_legal(ctx, hero, line, ALL_CREATURES)
        elif include_routes or not has_bit(WALK_VERBS, verb):
            _add_candidates_per_target(ctx, hero, line)
        # Without `include_routes`, a second consecutive walk is omitted too: the first could reach the same
        # cells.
        can_walk_again = include_routes or hero.action_count == 0 or not hero.only_walked
        if include_free_play and verb == Origin.APPROACH and can_walk(hero) and can_walk_again:
            _add_walk_candidates(ctx, hero, index)
