"""What an aura `forbids` is forbidden on every path: in a reaction, a tick, a copy and under compulsion."""

import pytest

from tests.scenario_builder import run_board

SWIPE = "swipe: {when: hit, effects: [{strike: weapon}]}"
SPARK = "spark: {aspect: mana, damage: 3}"
ATTACKER = "weapon: club, policy: [attack]"
ARMED = "attack: {damage: 3}, policy: [end]"

with_restriction = pytest.mark.parametrize("is_forbidden", [True, False])


def format_ban(restrictions, is_forbidden):
    return f"ban: {{forbids: [{restrictions if is_forbidden else 'item'}]}}"


@with_restriction
def test_sleeping_monster_makes_no_leave_strike(is_forbidden):
    sentry = f"{ARMED}, auras: [ban], actions: {{{SWIPE.replace('hit', 'leave')}}}"
    log = run_board(
        "xA....", x=sentry, A="policy: [retreat]", auras=format_ban("turn, move, attack", is_forbidden)
    )
    assert log["A"]["hp"] == (10 if is_forbidden else 7)
    assert len(log.find_events("act")) == (not is_forbidden)


@with_restriction
@pytest.mark.parametrize(
    ("restriction", "reaction"), [("attack", SWIPE), ("technique", "zap: {when: hit, use: spark}")]
)
def test_reaction_of_a_trait(restriction, reaction, is_forbidden):
    auras = f"{format_ban(restriction, is_forbidden)}, riposte: {{reactions: {{{reaction}}}}}"
    log = run_board("Ax", A=ATTACKER, x=f"{ARMED}, auras: [ban, riposte]", auras=auras, techniques=SPARK)
    assert log["A"]["hp"] == (10 if is_forbidden else 7)


@with_restriction
def test_technique_with_a_weapon_strike(is_forbidden):
    log = run_board(
        "Ax",
        A="weapon: club, auras: [ban], techniques: [lunge], policy: [lunge]",
        techniques="lunge: {aspect: mana, effects: [{strike: weapon}]}",
        auras=format_ban("attack", is_forbidden),
    )
    assert log["x"]["hp"] == (10 if is_forbidden else 8)
    assert len(log.find_events("act")) == (not is_forbidden)


@with_restriction
def test_strike_in_a_tick(is_forbidden):
    auras = f"{format_ban('attack', is_forbidden)}, frenzy: {{each_turn: [{{strike: itself}}]}}"
    log = run_board("Ax", x=f"{ARMED}, auras: [ban, frenzy]", auras=auras)
    assert log["x"]["hp"] == (10 if is_forbidden else 7)


@with_restriction
@pytest.mark.parametrize(
    ("restriction", "effect", "victim"),
    [
        ("attack", "strike: itself", "x"),
        ("attack", "strike: command", "A"),
        ("attack", "compel: own", "x"),
        ("technique", "compel: spark", "A"),
    ],
)
def test_compelled_action(restriction, effect, victim, is_forbidden):
    log = run_board(
        "Ax",
        A="techniques: [order], policy: [order]",
        x=f"{ARMED}, auras: [ban]",
        techniques=f"{SPARK}, order: {{aspect: mana, target: enemy, effects: [{{{effect}}}]}}",
        auras=format_ban(restriction, is_forbidden),
    )
    assert log[victim]["hp"] == (10 if is_forbidden else 7)
    assert len(log.find_events("act")) == (not is_forbidden)  # the script wastes no action


@with_restriction
@pytest.mark.parametrize("restriction", ["attack", "technique"])
def test_copied_technique(restriction, is_forbidden):
    log = run_board(
        "AxB",
        A="weapon: club, techniques: [lunge], policy: [lunge]",
        B="weapon: club, auras: [ban], tricks: [echo], policy: [echo]",
        techniques="lunge: {aspect: mana, effects: [{strike: weapon}]}",
        tricks="echo: {combat_action: true, effects: [{copy: phase}]}",
        auras=format_ban(restriction, is_forbidden),
    )
    assert log["x"]["hp"] == (8 if is_forbidden else 6)
    assert len(log.find_events("act", actor="B")) == (not is_forbidden)
