"""Grid geometry: distance, line of sight, diagonals and tie-breaking between walks."""

import pytest

from tests.scenario_builder import run_board

MELEE_HERO = "weapon: club, policy: [attack]"


def can_shoot(board, weapon_range, rules=""):
    gun = f"gun: {{damage: 1, range: {weapon_range}}}"
    return bool(
        run_board(board, A="speed: 0, weapon: gun, policy: [attack]", weapons=gun, rules=rules).find_events(
            "act"
        )
    )


@pytest.mark.parametrize(("diagonals", "distance"), [("one", 4), ("free", 3), ("none", 5)])
def test_diagonals_rule_determines_range_distance(diagonals, distance):
    reaching_ranges = [
        weapon_range
        for weapon_range in range(1, 7)
        if can_shoot("A... .... ...x", [weapon_range, weapon_range], f"diagonals: {diagonals}")
    ]
    assert reaching_ranges == [distance]


@pytest.mark.parametrize(("diagonals", "steps"), [("one", 4), ("free", 3), ("none", 7)])
def test_diagonals_rule_determines_walk_length(diagonals, steps):
    log = run_board(
        "A.... ..... ..... ..... ....x", A=f"speed: 9, {MELEE_HERO}", rules=f"diagonals: {diagonals}"
    )
    assert log.get_values("move", "steps") == [steps + (diagonals == "one")]


def test_single_diagonal_allowance_is_per_turn():
    log = run_board(
        "A.... ..... ..x.. ...y.",
        A="speed: 9, policy: [{do: unarmed, pay: ap}]",
        x="hp: 1",
        y="hp: 1",
    )
    assert log.format_events("move") == ["A walks 1 to 1,1", "A walks 2 to 2,2"]


@pytest.mark.parametrize(
    ("board", "is_visible"),
    [
        ("A#x", False),
        ("A# .x", False),  # the segment touches a corner
        ("A#. ..x", False),
        ("A... .#.x", False),
        ("A.... .#..x", True),
        ("AB.x", True),
        ("A.x ###", True),
    ],
)
def test_a_wall_blocks_sight_even_by_a_corner_and_a_creature_does_not(board, is_visible):
    assert can_shoot(board, 9) is is_visible


def test_no_diagonal_step_past_a_walls_corner():
    assert run_board("A#x ...", A=f"speed: 9, {MELEE_HERO}").format_events("move") == ["A walks 3 to 2,1"]


def test_a_diagonal_step_may_pass_between_creatures():
    assert run_board("AB. C.. ..x", A=MELEE_HERO).format_events("move") == ["A walks 1 to 1,1"]


def test_creatures_block_movement():
    assert run_board("AB.x", A=f"speed: 9, {MELEE_HERO}").board == "AB.x"


def test_knocked_out_creature_frees_its_cell():
    log = run_board("Ax.y", A="speed: 9, policy: [{do: unarmed, pay: ap}]", x="hp: 1")
    assert log.board == "..Ay"


def test_among_equal_walks_one_without_a_diagonal_comes_first():
    assert run_board(".... A..x ....", A=MELEE_HERO).board == ".... ..Ax ...."


def test_remaining_walk_ties_use_row_major_order():
    assert run_board("... ABx ...", A=MELEE_HERO).board == ".A. .Bx ..."


def test_nearest_target_uses_distance_not_path_length():
    assert run_board("x#A..y ......", A=f"speed: 9, {MELEE_HERO}").format_events("act") == ["A attacks x"]


def test_hero_inside_minimum_range_walks_back():
    log = run_board("...Ax", A="weapon: bow, policy: [attack]", weapons="bow: {damage: 1, range: 3-5}")
    assert log.format_events("move", "act") == ["A walks 2 to 1,0", "A attacks x"]


def test_a_big_creature_is_reached_at_its_nearest_cell():
    assert run_board("xx..A xx...", A=MELEE_HERO).format_events("move", "act") == [
        "A walks 2 to 2,0",
        "A attacks x",
    ]


def test_a_big_creature_needs_room_for_its_whole_body():
    log = run_board("A..#xx ....xx", x="speed: 9, attack: {damage: 1}", dice=[1])
    assert (log.board, log.format_events("act")) == ("A..#xx ....xx", [])
    log = run_board("A...xx ....xx", x="speed: 9, attack: {damage: 1}", dice=[1])
    assert (log.board, log.format_events("act")) == ("Axx... .xx...", ["x attacks A"])
