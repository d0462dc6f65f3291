"""Effects that move or summon creatures."""

import pytest

from tests.effects.helpers import cast_ability
from tests.scenario_builder import run_board


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Ax...", "A..x."),
        ("Ax.#.", "A.x#."),
        ("Ax.y.", "A.xy."),
        ("Ax.", "A.x"),
        ("A... .x.. .... ....", "A... ...x .... ...."),
        ("Axx... .xx...", "A..xx. ...xx."),
    ],
)
def test_push_follows_row_or_column_until_blocked(before, after):
    assert cast_ability(before, "effects: [{push: 2}]").board == after


def test_push_toward_stops_beside_the_user():
    assert cast_ability("A...x", "range: 4, effects: [{push: 9, toward: true}]").board == "Ax..."


def test_a_creature_may_be_immune_to_push():
    assert cast_ability("Ax..", "damage: 1, effects: [{push: 2}]", x="immune: [push]").board == "Ax.."


@pytest.mark.parametrize(
    ("before", "effect", "after"),
    [
        ("A.B.x", "teleport: swap", "x.B.A"),
        ("A.B.x", "teleport: beside", "..BAx"),
        ("A..Bx", "teleport: beside, within: 2", "..ABx"),
        ("...BAx", "teleport: away, within: 3", ".A.B.x"),
    ],
)
def test_teleport_moves_user_to_expected_cell(before, effect, after):
    assert cast_ability(before, f"range: 4, effects: [{{{effect}}}]").board == after


def test_teleport_without_free_destination_has_no_effect():
    log = cast_ability("A..Bx", "range: 4, damage: 1, effects: [{teleport: beside}]")
    assert (log.board, log.format_events("no_room")) == ("A..Bx", ["A finds no room"])


def test_a_swap_with_a_big_creature_needs_room_for_it():
    assert cast_ability("A.xx #.xx", "range: 2, damage: 1, effects: [{teleport: swap}]").board == "A.xx #.xx"


WOLF = "wolf: {hp: 4, attack: {damage: 2}, actions: {howl: {roll: 20, effects: [{summon: wolf}]}}}"


def play_summon(board, fields="", **options):
    return cast_ability(board, f"effects: [{{summon: wolf, {fields}}}]", monsters=WOLF, **options)


def test_a_summon_appears_nearest_the_enemy_and_acts_by_its_d20_after_its_summoner():
    log = play_summon("B.A.x", dice=[1])
    assert log.format_events("summon", "act")[1:] == ["wolf+1 appears on 3,0", "wolf+1 attacks x"]
    assert log.get_values("turn", "actor") == ["A", "wolf+1", "B", "x"]


def test_summon_respects_within_and_waits():
    log = play_summon("A....x", "within: 3, waits: true", dice=[1], phases=2)
    assert log.format_events("summon") == ["wolf+1 appears on 3,0"]
    assert log.get_values("turn", "actor") == ["A", "x", "A", "wolf+1", "x"]


def test_a_summon_leaves_after_its_turns():
    log = play_summon("A.x", "turns: 2", dice=[1, 1], phases=4)
    assert (log.get_values("leave", "phase"), log["x"]["hp"], log.board) == ([2], 6, "A.x")


def test_summon_created_by_summon_waits_for_next_phase():
    log = play_summon("A....x", dice=[20, 1, 1], phases=2)
    assert log.get_values("turn", "actor") == ["A", "wolf+1", "x", "A", "wolf+1", "wolf+2", "x"]


def test_a_summon_keeps_its_turn_when_its_summoner_is_out():
    log = run_board(
        "xAB ...",
        A="hp: 1, mysteries: {call: 1}, policy: [call]",
        x="attack: {damage: 1}, targeting: weakest",
        mysteries="call: {effects: [{summon: stump, waits: true}]}",
        monsters="stump: {hp: 9, speed: 0}",
        dice=[1, 1, 1],
        phases=2,
    )
    assert log.get_values("turn", "actor", phase=2) == ["stump+1", "B", "x"]


def test_a_monsters_summon_fights_on_its_side():
    log = run_board(
        "A.x", x="actions: {call: {roll: 1-20, effects: [{summon: wolf}]}}", monsters=WOLF, dice=[1, 1]
    )
    assert log.format_events("act") == ["x uses call on x", "wolf+1 attacks A"]
