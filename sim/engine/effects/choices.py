"""Effects that select what runs next: the outcome of a `one_of`, and the action of a compelled creature."""

from sim.engine.board.areas import filter_in_ability_range
from sim.engine.core.dice import roll_die
from sim.engine.core.log import log_event
from sim.engine.evaluation.action_immunities import filter_targetable
from sim.engine.evaluation.expressions import filter_by_condition
from sim.engine.evaluation.targeting import get_candidate_targets, select_target
from sim.engine.evaluation.threat import can_be_compelled_to, find_strongest_technique
from sim.engine.jit.decorators import jit, jit_cold
from sim.layout import events
from sim.layout.context import EngineContext, Frame
from sim.layout.enums import NONE, RollPurpose
from sim.layout.state import Creature
from sim.layout.static_data import Effect


@jit_cold
def skip_to_outcome(ctx: EngineContext, frame: Frame, effect: Effect, user: Creature) -> None:
    """Roll the die of a `one_of` effect and advance `frame` to the first effect of the selected outcome."""
    face = roll_die(ctx, user, RollPurpose.CHANCE, effect.operand)
    outcomes, lists = effect.outcomes, ctx.static.lists
    for outcome in range((outcomes.stop - outcomes.start) // 2):
        list_index = outcomes.start + 2 * outcome
        if face <= lists[list_index]:
            log_event(ctx, events.OneOf(user.index, outcome + 1, (outcomes.stop - outcomes.start) // 2))
            frame.next_effect += lists[list_index + 1]
            return


@jit
def select_compelled_action(ctx: EngineContext, effect: Effect, actor: Creature) -> tuple[int, int]:
    """Return the (ability index, target index) that `actor` is compelled to use. Either may be NONE."""
    if effect.operand == NONE:
        return find_strongest_technique(ctx, actor), actor.index
    technique = ctx.static.abilities[effect.operand]
    if not can_be_compelled_to(actor, technique):
        return NONE, NONE
    creature_mask = filter_in_ability_range(
        ctx, actor, technique, get_candidate_targets(ctx, actor, technique.target_type)
    )
    creature_mask = filter_targetable(ctx, actor, technique, creature_mask)
    creature_mask = filter_by_condition(ctx, technique.target_filter, actor, creature_mask, NONE)
    return effect.operand, select_target(ctx, actor, creature_mask, technique.order)
