"""Flood fills over the whole map, for walking distances that are not limited to one turn."""

from sim.engine.board.pathfinding import erode_cells, get_diagonal_neighbors, get_horizontal_neighbors
from sim.engine.core.grid import get_last_row
from sim.engine.jit.decorators import jit
from sim.engine.jit.records import allocate_bitboard
from sim.layout.context import EngineContext
from sim.layout.enums import Diagonals
from sim.layout.state import Creature
from sim.layout.static_data import MAP_PADDING, Bitboard


@jit
def copy_cells(ctx: EngineContext, source: Bitboard, destination: Bitboard) -> None:
    for y in range(MAP_PADDING, get_last_row(ctx) + 1):
        destination[y] = source[y]


@jit
def have_common_cell(ctx: EngineContext, cells: Bitboard, other_cells: Bitboard) -> bool:
    overlap = 0
    for y in range(MAP_PADDING, get_last_row(ctx) + 1):
        overlap |= cells[y] & other_cells[y]
    return overlap != 0


@jit
def expand_cells(
    ctx: EngineContext, cells: Bitboard, diagonal_sources: Bitboard, floor: Bitboard, open_cells: Bitboard
) -> bool:
    """Add to `cells` the `open_cells` that are one step away. Return whether any was added.

    A diagonal step starts in `diagonal_sources`, which may be `cells`, and passes only corners in `floor`.
    """
    previous_row = previous_sources = added = 0
    for y in range(MAP_PADDING, get_last_row(ctx) + 1):
        row, sources = cells[y], diagonal_sources[y]
        neighbors = get_horizontal_neighbors(row) | previous_row | cells[y + 1]
        neighbors |= get_diagonal_neighbors(previous_sources, floor[y - 1], floor[y])
        neighbors |= get_diagonal_neighbors(diagonal_sources[y + 1], floor[y + 1], floor[y])
        cells[y] |= neighbors & open_cells[y]
        added |= cells[y] ^ row
        previous_row, previous_sources = row, sources
    return added != 0


@jit
def filter_nearest_cells(
    ctx: EngineContext, creature: Creature, sources: Bitboard, candidates: Bitboard
) -> bool:
    """Reduce `candidates` to those that `creature` reaches from `sources` in the fewest steps.

    Walls block the walk, but creatures do not. `sources` is overwritten.

    Returns:
        False, with `candidates` unchanged, if no candidate is reachable.
    """
    floor, orthogonal = allocate_bitboard(), allocate_bitboard()
    copy_cells(ctx, ctx.battle_state.floor, floor)
    erode_cells(ctx, creature, floor)
    diagonals = ctx.static.rules.diagonals
    if diagonals == Diagonals.ONE:  # otherwise it stays empty
        copy_cells(ctx, sources, orthogonal)
    while not have_common_cell(ctx, sources, candidates):
        if not expand_cells(
            ctx, sources, sources if diagonals == Diagonals.FREE else orthogonal, floor, floor
        ):
            return False
        expand_cells(ctx, orthogonal, ctx.scratch.empty_bitboard, floor, floor)
    for y in range(MAP_PADDING, get_last_row(ctx) + 1):
        candidates[y] &= sources[y]
    return True
