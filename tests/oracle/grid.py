"""The oracle's independent geometry, written for exactness and simplicity rather than speed."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import dist

HALF = Fraction(1, 2)
STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
# For each `cell_ties` value, the weights of the column and the row in a cell's sort key.
CELL_TIE_WEIGHTS = {
    **{"top_left": (1, 1), "top_right": (-1, 1)},
    **{"bottom_left": (1, -1), "bottom_right": (-1, -1), "random": (0, 0)},
}


@cache
def get_footprint(position, size):
    return tuple((position[0] + x, position[1] + y) for x in range(size[0]) for y in range(size[1]))


@cache
def does_segment_touch_wall(dx, dy, wall_x, wall_y):
    """Return whether the segment from (0, 0) to (`dx`, `dy`) intersects the wall's closed unit square."""
    t_min, t_max = Fraction(0), Fraction(1)
    for delta, center in ((dx, wall_x), (dy, wall_y)):
        if delta:
            t_enter, t_exit = sorted(((center - HALF) / delta, (center + HALF) / delta))
            t_min, t_max = max(t_min, t_enter), min(t_max, t_exit)
        elif center:
            return False
    return t_min <= t_max


class Grid:
    def __init__(self, rows, diagonals):
        self.diagonals = diagonals
        marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        self.floor = {cell for cell, mark in marks.items() if mark != "#"}
        self.walls = marks.keys() - self.floor
        self._steps = cache(lambda position, size: list(self._iter_steps(position, size)))

    def measure_distance(self, first_cells, second_cells):
        """Return the distance between the nearest cells of two footprints."""
        return min(
            self._measure_offset(abs(a[0] - b[0]), abs(a[1] - b[1]))
            for a in first_cells
            for b in second_cells
        )

    def _measure_offset(self, dx, dy):
        diagonal_savings = {"none": 0, "one": min(dx, dy, 1), "free": min(dx, dy)}
        return dx + dy - diagonal_savings[self.diagonals]

    def has_line_of_sight(self, first_cells, second_cells):
        """Return whether any nearest pair of cells of the two footprints has a clear line."""
        min_distance = min(dist(*pair) for pair in product(first_cells, second_cells))
        return any(
            self._is_clear(*pair)
            for pair in product(first_cells, second_cells)
            if dist(*pair) == min_distance
        )

    def _is_clear(self, start, end):
        x, y = start
        return not any(
            does_segment_touch_wall(end[0] - x, end[1] - y, wall[0] - x, wall[1] - y) for wall in self.walls
        )

    def is_in_range(self, first_cells, second_cells, min_range, max_range, ignores_sight=False):
        is_at_distance = min_range <= self.measure_distance(first_cells, second_cells) <= max_range
        return is_at_distance and (ignores_sight or self.has_line_of_sight(first_cells, second_cells))

    def can_fit(self, position, size, occupied_cells=frozenset()):
        return self.floor.issuperset(get_footprint(position, size)) and occupied_cells.isdisjoint(
            get_footprint(position, size)
        )

    def find_shortest_paths(self, start, size, occupied_cells, max_steps, allow_diagonal=True):
        """Return (path length, uses a diagonal) for each cell within `max_steps`, by breadth-first search."""
        best = {start: (0, False)}
        visited = frontier = {(start, False)}
        for length in range(1, max_steps + 1):
            frontier = {
                (cell, used_diagonal or is_diagonal)
                for position, used_diagonal in frontier
                for cell, is_diagonal in self._steps(position, size)
                if occupied_cells.isdisjoint(get_footprint(cell, size))
                if not is_diagonal
                or self.diagonals == "free"
                or (self.diagonals == "one" and allow_diagonal and not used_diagonal)
            } - visited
            if not frontier:
                break
            visited = visited | frontier
            for cell, used_diagonal in sorted(frontier):
                best.setdefault(cell, (length, used_diagonal))
        return best

    def _iter_steps(self, position, size):
        x, y = position
        for dx, dy in STEPS:
            clears_corners = self.can_fit((x + dx, y), size) and self.can_fit((x, y + dy), size)
            if clears_corners and self.can_fit((x + dx, y + dy), size):
                yield (x + dx, y + dy), bool(dx and dy)

    def find_nearest_free_cells(self, start, size, occupied_cells):
        """Return the free positions that are the fewest steps from `start`. Creatures block no step."""
        paths = self.find_shortest_paths(start, size, frozenset(), len(self.floor))
        steps = {
            cell: length for cell, (length, _) in paths.items() if self.can_fit(cell, size, occupied_cells)
        }
        min_steps = min(steps.values(), default=0)
        return [cell for cell in steps if steps[cell] == min_steps]
