"""Edge cases of the rules that mutation testing showed to be easy to break unnoticed."""

import pytest

from sim import Battle
from sim.runner.recording import record_battle
from tests.effects.helpers import cast_ability
from tests.scenario_builder import build_scenario, run_board


def test_r7_hero_without_ca_cannot_walk_to_use_trick():
    log = run_board(
        "A..x", A="weapon: bow, tricks: [poke], policy: [attack, poke]", tricks="poke: {cost: 1, damage: 1}"
    )
    assert log.format_events("act", "move") == ["A attacks x"]


def test_straight_walk_does_not_restore_diagonal_step():
    battle = Battle(build_scenario("A...x ..... .....", A="speed: 4"))
    steps = []
    for cell in ((1, 1), (2, 1), (3, 2)):
        [walk] = [action for action in battle.legal_actions("move") if action.to == cell]
        steps.append(walk.steps)
        battle.apply(walk)
    assert steps == [1, 1, 2]


def test_r10_defeated_foe_summon_gives_no_points():
    log = run_board(
        "Ax.",
        A="weapon: wand, policy: [{do: attack, target: weakest}]",
        x="hp: 1, points: 1, initiative: 999, actions: {call: {effects: [{summon: imp}]}}, policy: [call]",
        monsters="imp: {hp: 9, points: 5, policy: [end]}",
        weapons="wand: {damage: 1, techniques: [spark]}",
        techniques="spark: {aspect: mana, damage: 1, learn: 2}",
        campaign="days: [[fight], [fight]]",
    )
    assert [event["event"] for event in log.find_events("day", "summon", "learn")] == [
        "day",
        "summon",
        "day",
        "summon",
        "learn",
    ]


def test_upkeep_can_spend_last_ap():
    log = run_board(
        "Ax",
        A="tricks: [hold], policy: [{do: hold, if: phase == 1}]",
        tricks="hold: {combat_action: true, target: enemy, aura: grip}",
        auras="grip: {upkeep: 3}",
        phases=2,
    )
    assert log.format_events("pay", "aura_end", phase=2) == ["A pays 3 ap"]


def test_r1_copies_of_a_hero_roll_their_own_initiative_when_monsters_roll_as_a_group():
    scenario = build_scenario("Ax ..", rules="monster_initiative: group")
    scenario = scenario.set({"party.A.count": 2, "party.A.initiative": None})
    events = record_battle(scenario, dice=[2, 5]).events
    assert [event["value"] for event in events if event["event"] == "initiative"][:2] == [2, 5]


def test_knockout_clears_temporary_hp():
    log = cast_ability("Ax.y", "target: enemy, effects: [{temp_hp: 3}, {drain: 10}]")
    assert (log["x"]["standing"], log["x"]["temp_hp"]) == (False, 0)


@pytest.mark.parametrize(("board", "expected_damage"), [("Ax", 1), ("A.x", 9)])
def test_smart_monster_uses_fallback_only_when_primary_is_unusable(board, expected_damage):
    """A role line would otherwise select the strongest ability first."""
    jab = "jab: {damage: 1, otherwise: {range: 2, damage: 9}}"
    log = run_board(board, x=f"speed: 0, actions: {{{jab}}}, policy: [{{role: damage}}]")
    assert log.get_values("damage", "lost") == [expected_damage]
