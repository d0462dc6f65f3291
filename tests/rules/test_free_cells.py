"""A creature that needs a free cell takes the nearest one by steps, never one that a wall seals off."""

import pytest

from tests.scenario_builder import run_board

IMP = "imp: {hp: 2, speed: 0, attack: {damage: 1}, policy: [end]}"


def run_blocked_arrival(board, phases=2, **entries):
    """Run `board`, where A walks onto the cell of `x` before it arrives."""
    defaults = {"A": "policy: [{do: retreat, if: phase == 1}], speed: 1", "x": "arrives: 2"}
    return run_board(board, phases=phases, **defaults | entries)


def test_arrival_skips_a_sealed_cell():
    log = run_blocked_arrival(".#xABC..y", B="policy: [retreat], speed: 1", C="policy: [retreat], speed: 1")
    assert log.format_events("arrive") == ["x arrives on 5,0"]


def test_arrival_waits_while_only_sealed_cells_are_free():
    log = run_board(
        ".#xAy",
        A="policy: [{do: call, if: phase == 1}], techniques: [call], speed: 0",
        x="arrives: 2",
        techniques="call: {aspect: mana, effects: [{summon: imp}]}",
        monsters=IMP,
        phases=3,
    )
    assert log.get_values("summon", "at") == [[2, 0]]
    assert not log.find_events("arrive")


def test_revival_skips_a_sealed_cell():
    log = run_board(
        ".#AxyB",
        A="hp: 1, speed: 0",
        B="techniques: [raise], policy: [{do: raise, if: phase == 3}], speed: 0",
        x="attack: {damage: 1}, policy: [{do: attack, if: phase == 1}, retreat, end], speed: 1",
        y="policy: [{do: retreat, if: phase == 2}, end], speed: 1",
        techniques="raise: {aspect: mana, range: 9, effects: [{revive: 1}]}",
        phases=3,
    )
    assert log.get_values("revive", "at") == [[4, 0]]


@pytest.mark.parametrize(("board", "expected_cell"), [("x#.A....y", [4, 0]), ("x..A....y", [2, 0])])
def test_summon_appears_toward_the_enemy_that_is_nearest_by_steps(board, expected_cell):
    log = run_board(
        board,
        A="techniques: [call], policy: [call]",
        techniques="call: {aspect: mana, effects: [{summon: imp}]}",
        monsters=IMP,
    )
    assert log.get_values("summon", "at") == [expected_cell]


def test_detached_part_takes_the_nearest_free_cell_around_a_corner():
    log = run_board(
        "xy#A #.#.",
        x="parts: {limb: 1}",
        monsters="limb: {hp: 2, speed: 0, detached: true, attack: {damage: 1}, policy: [end]}",
    )
    assert log.get_values("summon", "at") == [[1, 1]]
