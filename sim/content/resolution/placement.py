"""Assign each creature its starting cell on a map."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sim.content.resolution.maps import Cell, ParsedMap
from sim.i18n.message import Message

_MARK_BY_SIDE = {"party": "H", "foes": "M"}


class PlacementGroup(NamedTuple):
    """All copies of one party or foe entry."""

    side: str
    name: str
    copy_count: int
    size: tuple[int, int]
    at: Cell | None


class PlacementError(ValueError):
    """A group cannot be placed on the map."""

    def __init__(self, group: PlacementGroup, message: str) -> None:
        super().__init__(message)
        self.group = group


@lru_cache(maxsize=256)
def assign_starting_cells(
    battle_map: ParsedMap, groups: tuple[PlacementGroup, ...]
) -> dict[tuple[str, str], tuple[Cell, ...]]:
    """Return the top-left cell of each copy, keyed by (side, entry name).

    Entries with `at` are placed first. The rest take the marked cells, then the nearest free cells.

    Raises:
        PlacementError: A group does not fit.
    """
    board = _PlacementGrid(battle_map, groups)
    for group in groups:
        if group.at is not None and group.copy_count:
            board.place_at(group, group.at)
    for group in groups:
        if group.at is None:
            board.place_on_marks(group)
    for group in groups:
        board.place_on_nearest_cells(group)
    return {(group.side, group.name): tuple(cells) for group, cells in board.cells.items()}


class _PlacementGrid:
    """Cell occupancy of a map during placement."""

    def __init__(self, battle_map: ParsedMap, groups: tuple[PlacementGroup, ...]) -> None:
        self.battle_map, self.groups = battle_map, groups
        self.cells: dict[PlacementGroup, list[Cell]] = {group: [] for group in groups}
        self.occupants: dict[Cell, str] = {}

    def is_floor(self, cell: Cell) -> bool:
        (x, y), rows = cell, self.battle_map.rows
        return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == "."

    def try_place(self, group: PlacementGroup, top_left: Cell) -> bool:
        """Place a copy of `group` at `top_left` if it fits. Return whether it was placed."""
        footprint = _get_footprint(group, top_left)
        fits = all(self.is_floor(cell) and cell not in self.occupants for cell in footprint)
        if fits:
            self.occupants.update(dict.fromkeys(footprint, group.name))
            self.cells[group].append(top_left)
        return fits

    def place_at(self, group: PlacementGroup, top_left: Cell) -> None:
        """Place a copy of `group` at `top_left`, or raise PlacementError."""
        if self.try_place(group, top_left):
            return
        if occupant := next(
            (self.occupants[cell] for cell in _get_footprint(group, top_left) if cell in self.occupants), None
        ):
            raise PlacementError(group, Message(t"at {list(top_left)} it would stand on '{occupant}'."))
        size = Message(
            t"{len(self.battle_map.rows[0])} columns and {len(self.battle_map.rows)} rows, counted from 0"
        )
        raise PlacementError(
            group, Message(t"at {list(top_left)} it would be in a wall or off the map, which has {size}.")
        )

    def try_cover_cell(self, group: PlacementGroup, cell: Cell) -> bool:
        """Place a copy of `group` over `cell`, preferably with its top-left there.

        Return whether it was placed.
        """
        return cell not in self.occupants and any(
            self.try_place(group, (cell[0] - dx, cell[1] - dy)) for dx, dy in _get_footprint(group, (0, 0))
        )

    def place_on_marks(self, group: PlacementGroup) -> None:
        for mark in getattr(self.battle_map, group.side):
            if len(self.cells[group]) == group.copy_count:
                return
            self.try_cover_cell(group, mark)

    def place_on_nearest_cells(self, group: PlacementGroup) -> None:
        """Place the remaining copies of `group` nearest its start cells, or raise `PlacementError`."""
        if len(self.cells[group]) == group.copy_count:
            return
        explicit_cells = [
            other.at for other in self.groups if other.side == group.side and other.at and other.copy_count
        ]
        start_cells = [group.at] if group.at else [*getattr(self.battle_map, group.side)] or explicit_cells
        if not start_cells:
            raise PlacementError(
                group, Message(t"the map has no {_MARK_BY_SIDE[group.side]} cell. Mark one, or give `at`.")
            )
        for cell in self.iter_cells_by_distance(start_cells):
            if self.try_cover_cell(group, cell) and len(self.cells[group]) == group.copy_count:
                return
        placed_count = len(self.cells[group])
        raise PlacementError(
            group,
            Message(
                t"the map has room for only {placed_count} of {group.copy_count}. "
                t"Enlarge the map, or lower `count`."
            ),
        )

    def iter_cells_by_distance(self, start_cells: list[Cell]) -> Iterator[Cell]:
        """Yield floor cells breadth-first from `start_cells`, never crossing a wall.

        Ties are in row-major order.
        """
        frontier, visited = set(start_cells), set(start_cells)
        while frontier:
            yield from sorted(frontier, key=lambda cell: (cell[1], cell[0]))
            neighbors = {
                (x + dx, y + dy) for x, y in frontier for dx, dy in ((0, -1), (-1, 0), (1, 0), (0, 1))
            }
            frontier = {cell for cell in neighbors - visited if self.is_floor(cell)}
            visited |= frontier


def _get_footprint(group: PlacementGroup, top_left: Cell) -> list[Cell]:
    return [
        (top_left[0] + dx, top_left[1] + dy) for dy in range(group.size[1]) for dx in range(group.size[0])
    ]
