"""A push or a pull triggers the terrain of every cell entered; a teleport only that of its destination."""

import pytest

from tests.scenario_builder import run_board

SPIKES = 'spikes: {mark: "^", on_enter: [{damage: 5}]}'
SINGLE_USE_SPIKES = 'spikes: {mark: "^", single_use: true, on_enter: [{damage: 5}]}'


def run_shove(board, fields, terrain=SPIKES, **entries):
    return run_board(
        board,
        A="techniques: [shove], policy: [shove]",
        techniques=f"shove: {{aspect: mana, range: 9, {fields}}}",
        terrain=terrain,
        **{"x": "hp: 20"} | entries,
    )


@pytest.mark.parametrize(
    ("board", "effect", "expected_damage"),
    [
        ("Ax^.^..", "push: 3", 10),
        ("Ax^^..^", "push: 3", 10),
        ("Ax^^#^.", "push: 5", 10),
        ("A.^^.x", "push: 9, toward: true", 10),
        ("Axx^... .xx^...", "push: 3", 5),
        ("Axx^^.. .xx....", "push: 3", 10),
        ("A^^x", "teleport: swap", 0),
    ],
)
def test_every_cell_entered_counts(board, effect, expected_damage):
    assert 20 - run_shove(board, f"effects: [{{{effect}}}]")["x"]["hp"] == expected_damage


def test_single_use_cells_are_cleared_where_they_were_entered():
    log = run_shove("Ax^^.^", "effects: [{push: 3}]", SINGLE_USE_SPIKES)
    assert log.get_values("clear", "cells") == [[[2, 0]], [[3, 0]]]


def test_single_use_cell_triggers_for_only_the_first_of_two_pushed_creatures():
    log = run_shove("Axy^...^", "targets: 2, effects: [{push: 3}]", SINGLE_USE_SPIKES, y="hp: 20")
    assert log.get_final_values("hp", "xy") == [20, 15]


def test_knocked_out_creature_triggers_no_later_cell():
    log = run_shove("Ax^^.", "effects: [{push: 3}]", SINGLE_USE_SPIKES, x="hp: 5")
    assert log.format_events("tread", "out") == ["spikes works on x on_enter", "x is out"]


@pytest.mark.parametrize(("hidden", "expected_target"), [("false", "y"), ("true", "x")])
def test_worth_of_a_push_includes_the_visible_terrain_crossed(hidden, expected_target):
    log = run_board(
        "...xAy^..",
        A="techniques: [shove], policy: [{do: shove, prefer: ability.worth}]",
        techniques="shove: {aspect: mana, effects: [{push: 2}]}",
        terrain=f'spikes: {{mark: "^", hidden: {hidden}, on_enter: [{{damage: 5}}]}}',
    )
    assert log.get_values("act", "target") == [expected_target]
