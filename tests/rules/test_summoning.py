"""R9: an unarmed attack teaches a hero with the Summoning Mystery to summon that monster."""

import pytest

from tests.scenario_builder import run_board

SUMMON_MYSTERY = "call: {effects: [{summon: learnt, waits: true}]}"
SUMMONER = "mysteries: {call: 1}, policy: [call, {do: unarmed, pay: ap}]"


def test_r9_summoner_can_summon_only_after_punching():
    log = run_board(".Ax", A=SUMMONER, mysteries=SUMMON_MYSTERY)
    assert log.format_events("act", "identify", "summon") == [
        "A punches x",
        "A identifies x",
        "A uses call on A",
        "x+1 appears on 0,0",
    ]
    assert (log["A"]["summons"], log["x+1"]["side"], log["x+1"]["hp"]) == (["x"], "party", 10)


def test_r9_punch_by_non_summoner_teaches_no_summon():
    log = run_board(
        "Ax. .B.", A="policy: [unarmed]", B="mysteries: {call: 1}, policy: [call]", mysteries=SUMMON_MYSTERY
    )
    assert (log.get_final_values("summons", "AB"), log.format_events("summon")) == ([[], []], [])


def test_r9_the_summoner_still_learns_a_monster_that_another_identified():
    log = run_board("Ax. .B.", A="policy: [unarmed]", B=SUMMONER, mysteries=SUMMON_MYSTERY)
    assert log["B"]["summons"] == ["x"]


@pytest.mark.parametrize(
    ("foe", "expected_summons"),
    [("summonable: false", []), ("summon_level: 3", []), ("summon_level: 2", ["x"]), ("kind: hero", [])],
)
def test_r9_some_foes_cannot_be_learnt(foe, expected_summons):
    assert (
        run_board(".Ax", A=f"level: 2, {SUMMONER}", x=foe, mysteries=SUMMON_MYSTERY)["A"]["summons"]
        == expected_summons
    )


def test_r9_learned_summons_persist_through_campaign():
    log = run_board(
        ".Ax", A=SUMMONER, x="hp: 1", mysteries=SUMMON_MYSTERY, campaign="days: [[fight], [fight]]"
    )
    assert log.format_events("day", "act")[:4] == ["day 1", "A punches x", "day 2", "A uses call on A"]


def test_learnable_is_true_until_summon_is_learned():
    hero = "speed: 30, mysteries: {call: 1}, policy: [{do: unarmed, if: target.learnable}]"
    assert run_board("xAy", A=hero, x="summonable: false", mysteries=SUMMON_MYSTERY).format_events("act") == [
        "A punches y"
    ]


def test_strongest_learned_monster_is_summoned():
    log = run_board(
        ".Ax",
        A="summons: [rat, bear, cat], mysteries: {call: 1}, policy: [call]",
        mysteries=SUMMON_MYSTERY,
        monsters="rat: {hp: 1}, bear: {hp: 9, level: 3, attack: {damage: 3}}, cat: {hp: 2}",
    )
    assert log.get_values("summon", "target") == ["bear+1"]


def test_replacing_each_summon_that_falls_in_its_own_turn_does_not_stall_the_phase():
    summon_effect = "effects: [{summon: spark}]"
    log = run_board(
        "A.x.",
        x=f"actions: {{call: {{{summon_effect}}}, "
        f"mourn: {{when: death, range: 3, {summon_effect}}}}}, policy: [call]",
        monsters="spark: {hp: 1, auras: [fading]}",
        auras="fading: {each_turn: [{drain: 1}]}",
        phases=1,
    )
    assert (log.get_values("summon", "target"), log.get_values("out", "target")) == (
        ["spark+1", "spark+2"],
        ["spark+1"],
    )
