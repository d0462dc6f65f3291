"""An approach goes toward the preferred enemy among those that a walk can bring into range."""

import pytest

from tests.scenario_builder import run_board

WILD = "attack: {damage: 1}"
SMART = "attack: {damage: 1}, policy: [attack]"
LAVA = 'lava: {mark: "~", on_enter: [{damage: 4}]}'


@pytest.mark.parametrize(
    "policy", ["[attack, approach]", "balanced", "naive", "[{do: approach, target: weakest}]"]
)
def test_hero_ignores_a_sealed_enemy(policy):
    log = run_board("x#.A.......y", A=f"weapon: club, policy: {policy}", x="hp: 1")
    assert log.board == "x#....A....y"


@pytest.mark.parametrize(("monster", "dice"), [(WILD, [1]), (SMART, []), ("policy: [approach]", [])])
def test_monster_ignores_a_sealed_enemy(monster, dice):
    assert run_board("A#.x.......B", x=monster, dice=dice).board == "A#....x....B"


def test_large_monster_ignores_an_enemy_behind_a_narrow_door():
    log = run_board("...#.........B .....xx....... ...#.xx....... A..#..........", x=SMART)
    assert log["x"]["at"][0] > 5


def test_archer_ignores_an_enemy_that_no_cell_at_its_minimum_range_sees():
    archer = "attack: {damage: 1, range: 3-4}, policy: [attack]"
    log = run_board("A############ .x..........B", x=archer)
    assert log["x"]["at"] == [4, 1]


@pytest.mark.parametrize(
    ("blocker", "expected_board"), [("speed: 0", "Ay....x.....B"), ("speed: 1", "Ayx.........B")]
)
def test_monster_queues_only_behind_an_ally_that_can_move(blocker, expected_board):
    assert run_board("Ay.x........B", x=SMART, y=blocker).board == expected_board


def test_monster_queues_behind_an_immobile_ally_if_no_other_enemy_is_reachable():
    assert run_board("Ay...x#B", x=SMART, y="speed: 0").board == "Ayx...#B"


@pytest.mark.parametrize(("hp", "expected_column"), [(8, 8), (9, 4)])
def test_monster_ignores_an_enemy_behind_lethal_terrain(hp, expected_column):
    log = run_board("A.~~.x.........B", x=f"{SMART}, hp: {hp}", terrain=LAVA)
    assert log["x"]["at"] == [expected_column, 0]


def test_monster_ignores_an_enemy_that_its_attack_cannot_target():
    monster = "attack: {damage: 1, only: \"not target.tagged('flying')\"}"
    assert run_board("Ax......B", x=monster, A="tags: [flying]", dice=[1]).board == "A...x...B"
