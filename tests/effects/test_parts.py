"""Creatures with linked parts."""

import pytest

from sim import InputError
from tests.scenario_builder import run_board

TWO_HEADS = "parts: {head: 2}"
HEAD_ATTACKER = "weapon: club, policy: [{do: attack, target: weakest}]"
BODY_ATTACKER = "weapon: club, policy: [{do: attack, target: strongest}]"
REGROW = "actions: {regrow: {when: out, once: battle, effects: [{summon: head, part: true}]}}"


def make_head_yaml(extra_fields=""):
    return f"head: {{hp: 2, attack: {{damage: 1}}, {extra_fields}}}"


def test_attached_parts_occupy_parent_cells_and_act_after_parent():
    log = run_board(
        "A...x", x=f"{TWO_HEADS}, attack: {{damage: 3}}", monsters=make_head_yaml(), dice=[1, 1, 1]
    )
    assert log.format_events("move", "act") == [
        "x walks 3 to 1,0",
        "x attacks A",
        "head+1 attacks A",
        "head+2 attacks A",
    ]
    assert [(log[name]["at"], log[name]["part_of"]) for name in ("head+1", "head+2")] == [([1, 0], "x")] * 2


def test_attached_part_moves_only_with_parent():
    shove = "shove: {once: phase, area: {around: self}, effects: [{push: 2}]}"
    log = run_board(
        "Ax...",
        A="tricks: [shove], policy: [shove]",
        x=TWO_HEADS,
        tricks=shove,
        monsters=make_head_yaml(),
        dice=[1, 1],
    )
    assert (log.format_events("place", "move"), log["head+1"]["at"]) == (["x lands on 3,0"], [3, 0])


def test_part_knockout_keeps_parent_cell_occupied():
    log = run_board(
        "Ax.y",
        A=HEAD_ATTACKER,
        x="parts: {head: 1}",
        y="attack: {damage: 1}",
        monsters=make_head_yaml(),
        dice=[1],
    )
    assert (log.format_events("out"), log.board) == (["head+1 is out"], "Axy.")


def test_parts_collapse_with_parent_without_reactions():
    log = run_board(
        "Ax",
        A=BODY_ATTACKER,
        x=f"{TWO_HEADS}, hp: 3",
        weapons="club: {damage: 3}",
        monsters=make_head_yaml(REGROW),
    )
    assert log.format_events("out", "collapse", "end") == [
        "x is out",
        "head+1 collapses",
        "head+2 collapses",
        "win",
    ]


def test_parent_takes_percentage_of_part_damage():
    log = run_board(
        "Ax",
        A=HEAD_ATTACKER,
        x=f"{TWO_HEADS}, defence: {{physical: 9}}",
        monsters=make_head_yaml("shares_wounds: 50"),
        dice=[1],
    )
    assert log.format_events("damage", "change", actor="A") == ["head+1 loses 2", "x hp -1"]


def test_parent_collapses_with_last_vital_part():
    log = run_board(
        "Ax", A=HEAD_ATTACKER, x=TWO_HEADS, monsters=make_head_yaml("vital: true"), dice=[1], phases=3
    )
    assert log.format_events("out", "collapse", "end") == [
        "head+1 is out",
        "head+2 is out",
        "x collapses",
        "x is out",
        "win",
    ]


def test_regrown_vital_part_saves_parent_and_waits_for_next_phase():
    log = run_board(
        "Ax", A=HEAD_ATTACKER, x="parts: {head: 1}", monsters=make_head_yaml(f"vital: true, {REGROW}")
    )
    assert (log["x"]["hp"], log["head+2"]["part_of"], log.format_events("act", reaction=False)) == (
        10,
        "x",
        ["A attacks head+1"],
    )


def test_a_detached_part_has_its_own_cell_and_walks():
    log = run_board("A...x.", x="parts: {head: 1}", monsters=make_head_yaml("detached: true"), dice=[1])
    assert log.format_events("summon", "move") == ["head+1 appears on 3,0", "head+1 walks 2 to 1,0"]


def test_summoned_parent_spawns_and_removes_its_parts():
    call = "actions: {call: {roll: 1-20, effects: [{summon: hydra, turns: 1}]}}"
    log = run_board(
        "A....x", x=call, monsters=f"hydra: {{hp: 5, speed: 0, {TWO_HEADS}}}, {make_head_yaml()}", dice=[1, 1]
    )
    assert log.format_events("leave", "collapse") == [
        "hydra+1 leaves",
        "head+1 collapses",
        "head+2 collapses",
    ]


def test_parts_of_late_or_surprised_parent_are_delayed():
    for start in ("arrives: 2", "surprised: true"):
        log = run_board("Ax", x=f"{TWO_HEADS}, {start}", monsters=make_head_yaml(), dice=[1, 1], phases=2)
        assert log.get_values("act", "phase") == [2, 2]


@pytest.mark.parametrize(
    ("parent", "part", "expected_message"),
    [
        ("parts: {head: 63}", "", "65 creatures in one battle; the limit is 64"),
        (TWO_HEADS, "parts: {head: 1}", "'head' is a part of 'x', so it cannot have `parts` of its own"),
        ("parts: {hed: 1}", "", "there is no monster 'hed'. Did you mean 'head'"),
    ],
)
def test_invalid_parts_raise_input_error(parent, part, expected_message):
    with pytest.raises(InputError, match=expected_message):
        run_board("Ax", x=parent, monsters=make_head_yaml(part))
