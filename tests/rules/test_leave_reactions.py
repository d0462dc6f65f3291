"""`leave` reactions, and monsters that move after acting."""

import pytest

from tests.scenario_builder import run_board

RETREATING_HERO = "policy: [retreat]"
MOVE_AFTER_ACTING = "move_after_acting: true"


def make_leave_reactor(reaction="damage: d4"):
    return (
        f"speed: 0, policy: [end], attack: {{damage: 3}}, actions: {{parting: {{when: leave, {reaction}}}}}"
    )


def test_leaving_range_triggers_reaction_and_walk_continues():
    log = run_board("...Ax", A=RETREATING_HERO, x=make_leave_reactor(), dice=[4])
    assert log.format_events("move", "damage") == ["A walks 1 to 2,0", "A loses 4", "A walks 2 to 0,0"]


def test_leave_reaction_uses_its_own_range_and_strike_hits_mover():
    log = run_board("...Ax", A=RETREATING_HERO, x=make_leave_reactor("range: 2, effects: [{strike: weapon}]"))
    assert log.format_events("move", "damage") == ["A walks 2 to 1,0", "A loses 3", "A walks 1 to 0,0"]


def test_passing_by_triggers_leave_reaction():
    log = run_board(
        "A....y ..x...",
        A="speed: 4, weapon: club, policy: [{do: attack, if: target.hp < 9}]",
        x=make_leave_reactor(),
        y="hp: 5",
        dice=[1],
    )
    assert log.format_events("damage") == ["A loses 1", "y loses 2"]


def test_leave_reaction_can_stop_movement():
    log = run_board(
        "...Ax", A=RETREATING_HERO, x=make_leave_reactor("aura: held"), auras="held: {forbids: [move]}"
    )
    assert log.board == "..A.x"


def test_allied_forced_and_approaching_moves_trigger_no_reaction():
    shove = "actions: {shove: {roll: 1-20, effects: [{push: 2}]}}"
    assert not run_board("..Ay ...x", x=make_leave_reactor(), y=shove, dice=[1]).find_events(
        "act", reaction=True
    )
    assert not run_board("A...yx", x=make_leave_reactor(), y="attack: {damage: 1}", dice=[1]).find_events(
        "act", reaction=True
    )
    assert not run_board("A...x", A="policy: [approach]", x=make_leave_reactor()).find_events("act")


def test_balanced_policy_reacts_to_retreating_monster():
    leave_technique = "parting: {aspect: mana, cost: 1, when: leave, effects: [{strike: weapon}]}"
    hero = "mp: 1, weapon: club, techniques: [parting], policy: balanced, initiative: 1"
    log = run_board(
        "Ax...",
        A=hero,
        x="attack: {damage: 1}",
        techniques=leave_technique,
        rules=MOVE_AFTER_ACTING,
        dice=[1],
    )
    assert log.format_events("act", reaction=True) == ["A uses parting on x"]


def test_balanced_policy_attacks_reactor_instead_of_provoking_it():
    hero = "weapon: club, policy: balanced"
    for foe, target in ((make_leave_reactor(), "x"), ("", "y")):
        log = run_board("y.Ax", A=hero, x=foe, y="hp: 2, attack: {damage: 9}, policy: [end]")
        assert log.get_values("act", "target", origin="attack") == [target]


@pytest.mark.parametrize("policy_suffix", ["", ", policy: [attack]"])
@pytest.mark.parametrize(("rules", "board"), [("", "Ax..."), (MOVE_AFTER_ACTING, "A..x.")])
def test_move_after_acting_retreats_with_remaining_movement(policy_suffix, rules, board):
    assert (
        run_board(
            "A.x..", x="attack: {damage: 1}" + policy_suffix, rules=rules, dice=[1] * (not policy_suffix)
        ).board
        == board
    )


def test_monster_approaches_after_self_targeted_action():
    howl = "actions: {howl: {roll: 1-20, target: self, effects: [{temp_hp: 1}]}}"
    assert run_board("A....x", x=howl, rules=MOVE_AFTER_ACTING, dice=[1]).board == "A.x..."


def test_move_after_acting_waits_for_last_reroll():
    flurry = "attack: {damage: 1}, actions: {flurry: {roll: 20, damage: 1, effects: [{again: true}]}}"
    log = run_board("Ax...", x=flurry, rules=MOVE_AFTER_ACTING, dice=[20, 1])
    assert log.format_events("act", "move") == ["x uses flurry on A", "x attacks A", "x walks 3 to 4,0"]


def test_move_after_acting_does_not_apply_to_heroes():
    assert (
        run_board("..Ax", A="weapon: club, policy: [attack, retreat]", rules=MOVE_AFTER_ACTING).board
        == "..Ax"
    )
