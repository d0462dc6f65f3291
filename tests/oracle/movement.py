"""Checks the cost of each move (R7), and that the grid has a path of that length."""

from tests.oracle.terrain import get_stopping_cells
from tests.oracle.violations import require_equal, require_true


def can_detour(state, mover):
    """Return whether terrain or an enemy's `leave` reaction may make `mover` avoid the shortest path."""
    return bool(state.patches) or any("leave" in enemy.triggers for enemy in state.list_enemies(mover))


class MovementChecker:
    def __init__(self, state):
        self.state = state
        self.used_diagonal = set()  # the creatures that have used their diagonal step in this turn

    def on_turn(self, turn):
        self.used_diagonal.discard(turn.actor)
        self.is_detour_possible = False

    def on_move(self, move):
        state, mover = self.state, move.actor
        require_equal(tuple(getattr(move, "from")), mover.at, "cells", f"{mover.name}'s cell")
        require_true(mover.get_stat("speed") > 0, "R7", f"{mover.name} has no Speed")
        can_move_after_acting = mover.mind != "hero" and state.rules["move_after_acting"]
        require_true(mover.pools["ca"] or can_move_after_acting, "R7", f"{mover.name} has spent the CA")
        require_true(
            1 <= move.steps <= mover.pools["ap"], "R7", f"{move.steps} steps on {mover.pools['ap']} AP"
        )
        require_true(not mover.is_forbidden("move"), "auras", f"{mover.name} may not move")
        allow_diagonal = mover not in self.used_diagonal
        # A move is logged in segments, each of which ends where terrain triggers.
        stops = get_stopping_cells(state, mover) - {tuple(move.to)} if mover.size == (1, 1) else set()
        shortest_paths = state.grid.find_shortest_paths(
            mover.at, mover.size, state.get_occupied_cells(mover) | stops, move.steps, allow_diagonal
        )
        state.place_creature(mover, move.to)
        require_true(mover.at in shortest_paths, "grid", f"no way of {move.steps} steps leads to {move.to}")
        self.is_detour_possible |= can_detour(state, mover)
        if not self.is_detour_possible:
            require_equal(
                (move.steps, move.diagonal), shortest_paths[mover.at], "grid", "the walk (steps, diagonal)"
            )
        require_true(
            not move.diagonal or allow_diagonal or state.rules["diagonals"] == "free",
            "grid",
            "a second diagonal",
        )
        mover.pools["ap"] -= move.steps
        if move.diagonal:
            self.used_diagonal.add(mover)
