"""`cell_ties` and `push_ties`: tie-breaking among equally good cells."""

import pytest

import sim
from tests.effects.helpers import cast_ability
from tests.scenario_builder import run_board

CORNERS = ["top_left", "top_right", "bottom_left", "bottom_right"]


def collect_destinations(event, key, board, ability="", **sections):
    """Return the cell in field `key` of the first `event`, for each `cell_ties` value in `CORNERS`."""
    logs = (
        cast_ability(board, ability, rules=f"cell_ties: {corner}", **sections)
        if ability
        else run_board(board, rules=f"cell_ties: {corner}", **sections)
        for corner in CORNERS
    )
    return [tuple(log.get_values(event, key)[0]) for log in logs]


def test_cell_ties_apply_to_walk_into_range():
    destinations = collect_destinations(
        "move", "to", "...... A#x... ......", A="speed: 4, weapon: club, policy: [attack]"
    )
    assert destinations == [(2, 0), (2, 0), (2, 2), (2, 2)]


def test_cell_ties_apply_to_approach():
    destinations = collect_destinations(
        "move", "to", ".A. .#. ... ... .x.", A="speed: 1, weapon: club, policy: [approach]"
    )
    assert destinations == [(0, 0), (2, 0), (0, 0), (2, 0)]


def test_cell_ties_apply_to_retreat():
    destinations = collect_destinations("move", "to", "... #Ax ...", A="speed: 2, policy: [retreat]")
    assert destinations == [(0, 0), (0, 0), (0, 2), (0, 2)]


def test_cell_ties_apply_to_summon():
    destinations = collect_destinations(
        "summon", "at", "... Ax. ...", "effects: [{summon: imp, waits: true}]", monsters="imp: {hp: 1}"
    )
    assert destinations == [(0, 0), (1, 0), (0, 2), (1, 2)]


def test_cell_ties_apply_to_teleport():
    destinations = collect_destinations("place", "to", "... .Ax ...", "effects: [{teleport: away}]")
    assert destinations == [(0, 0), (0, 0), (0, 2), (0, 2)]


def test_cell_ties_apply_to_swap_with_larger_creature():
    destinations = collect_destinations(
        "place", "to", "....... .A..xx. ....xx.", "range: 3, effects: [{teleport: swap}]"
    )
    assert destinations == [(4, 1), (5, 1), (4, 2), (5, 2)]


@pytest.mark.parametrize(("push_ties", "expected_board"), [("row", "A.. ..x ..."), ("column", "A.. ... .x.")])
def test_push_ties_select_axis_of_diagonal_push(push_ties, expected_board):
    assert (
        cast_ability("A.. .x. ...", "effects: [{push: 1}]", rules=f"push_ties: {push_ties}").board
        == expected_board
    )


def test_a_large_creature_is_revived_where_it_fell():
    slayer = "initiative: 300, attack: {damage: 10}, policy: [attack]"
    log = cast_ability("..... .BBx. .BB.. A....", "range: 3, effects: [{revive: 1}]", x=slayer)
    assert log.get_values("revive", "at") == [[1, 1]]


@pytest.mark.parametrize("board", ["AA#xx AA.xx", "AA.xx AA#xx"])
def test_large_creatures_see_each_other_along_either_row(board):
    assert run_board(board, A="speed: 0, weapon: bow, policy: [attack]")["x"]["hp"] == 8


@pytest.mark.slow
def test_sensitivity_varies_cell_ties_and_push_ties():
    rulings = sim.sensitivity("rivals", 10, stats=False).rulings
    variants = set(zip(rulings["what"], rulings["after"], strict=True))
    assert {("cell_ties", "bottom_left"), ("cell_ties", "random"), ("push_ties", "column")} <= variants


def test_digest_changes_only_with_a_non_default_tie_rule():
    scenario = sim.load("rivals")
    default_digest = scenario.set({"rules.cell_ties": scenario.rules.cell_ties}).digest
    assert default_digest == scenario.digest != scenario.set({"rules.cell_ties": "random"}).digest
