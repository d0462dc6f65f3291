"""The engine's single entry point.

Each extra entry point adds compile time, so `mode` selects the operation.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from sim.engine.action_selection.legal_actions import add_legal_actions
from sim.engine.campaign.result_rows import record_day_result
from sim.engine.campaign_loop import advance_campaign, begin_campaign, get_controlled_heroes
from sim.engine.core.dice import reseed_campaign
from sim.engine.core.faults import raise_unhandled_enum
from sim.engine.creatures.costs import record_attempt
from sim.engine.effects.damage import log_shared_aura_coverage
from sim.engine.jit.bitsets import iter_creatures
from sim.engine.jit.decorators import jit, make_entry_point
from sim.engine.jit.digest import ENGINE_DIGEST
from sim.engine.jit.records import as_context, as_training_context
from sim.engine.search.optimizer import train_on_sample
from sim.engine.search.training_samples import compute_td_targets
from sim.engine.turn_loop.battle import apply_choice
from sim.layout.context import EngineContext
from sim.layout.enums import Mode, Reason

SIGNATURE = (numba.uint8[::1], numba.int64, numba.int64, numba.int64[:, ::1], numba.int32[:, :, ::1])


@jit
def _list_actions(ctx: EngineContext) -> None:
    """Fill `ctx.action_search` with the legal actions of the acting heroes that Python controls."""
    ctx.action_search.count = ctx.action_search.restricted_heroes = 0
    for hero in iter_creatures(ctx, get_controlled_heroes(ctx, True)):
        add_legal_actions(ctx, hero, True, True)


@jit
def _apply_listed_action(ctx: EngineContext, index: int) -> None:
    """Execute the candidate action at `index`.

    Python cannot select a forbidden action, so each restricted hero counts as having attempted one.
    """
    for hero in iter_creatures(ctx, ctx.action_search.restricted_heroes):
        record_attempt(hero, Reason.FORBIDDEN)
    ctx.choice = ctx.action_search.candidates[index].choice
    ctx.awaiting_choice = False
    apply_choice(ctx, ctx.choice)


def _make_entry_function(digest: str) -> Callable[..., None]:
    """Return the entry function as a closure over `digest`.

    numba's cache watches only one source file, but its key includes a function's closure variables.
    """

    def run_engine(
        memory: Any, mode: int, index: int, rows: NDArray[np.int64], days: NDArray[np.int32]
    ) -> None:
        """Perform the operation `mode` on the `EngineContext` stored in `memory`.

        Args:
            memory: Byte array that holds the context.
            mode: A `Mode`. PLAY runs whole campaigns and LEARN trains; the others step through one campaign.
            index: The first campaign index for PLAY and BEGIN, the candidate for APPLY, the seed for RESEED.
            rows: Output, one result row per campaign. For LEARN, input: one row of sample indices per batch.
            days: Output, indexed by campaign, day and column.
        """
        _ = digest
        ctx = as_context(memory)
        campaign = ctx.campaign
        if mode == Mode.LIST:
            _list_actions(ctx)
            return
        if mode == Mode.APPLY:
            _apply_listed_action(ctx, index)
            return
        if mode == Mode.COVERS:
            log_shared_aura_coverage(ctx)
            return
        if mode == Mode.RESEED:
            reseed_campaign(ctx, index)
            return
        if mode == Mode.LEARN:
            for batch in range(rows.shape[0]):
                for sample_index in range(rows.shape[1]):
                    train_on_sample(ctx, rows[batch, sample_index], sample_index == rows.shape[1] - 1)
            return
        if mode != Mode.PLAY and mode != Mode.BEGIN and mode != Mode.STEP:
            raise_unhandled_enum(ctx, mode)
        for row in range(rows.shape[0]):
            if mode == Mode.PLAY or mode == Mode.BEGIN:
                begin_campaign(ctx, index + row)
            first_sample = as_training_context(ctx).sample_buffer.count if ctx.training else 0
            while mode != Mode.BEGIN and not campaign.over and not ctx.awaiting_choice:
                completed_days = campaign.nights
                advance_campaign(ctx, mode == Mode.STEP)
                for day in range(completed_days, days.shape[1] if campaign.over else campaign.nights):
                    if day > completed_days:
                        record_day_result(ctx, False)
                    for column in range(days.shape[2]):
                        days[row, day, column] = ctx.day_row[column]
                if mode == Mode.STEP:
                    break
            if ctx.training:
                compute_td_targets(ctx, first_sample)
            for column in range(rows.shape[1]):
                rows[row, column] = ctx.row[column]

    return run_engine


def create_dispatcher() -> Any:
    """Return the uncompiled numba dispatcher of the entry point."""
    return make_entry_point(_make_entry_function(ENGINE_DIGEST))
