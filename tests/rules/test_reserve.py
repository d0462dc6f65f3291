"""R18 to R20: banking AP for Time techniques."""

import pytest

from tests.scenario_builder import run_board

TIME_TECHNIQUE = "jab: {aspect: time, cost: 4, damage: 1}"


def test_r18_only_a_hero_who_knows_a_time_technique_banks():
    log = run_board(
        "ABx", A="techniques: [nova]", B="techniques: [bolt]", techniques="bolt: {aspect: mana, damage: 1}"
    )
    assert log.format_events("bank") == ["A banks 3, loses 0, holds 3"]
    assert log.get_final_values("reserve", "AB") == [3, 0]


def test_r18_time_technique_from_weapon_enables_banking():
    assert (
        run_board("Ax", A="weapon: clock", weapons="clock: {damage: 1, techniques: [nova]}")["A"]["reserve"]
        == 3
    )


def test_r18_a_punch_leaves_nothing_to_bank():
    assert (
        run_board("Ax", A="weapon: club, techniques: [nova], policy: [attack, unarmed]")["A"]["reserve"] == 0
    )


def test_r18_heroes_in_turn_bank_when_battle_ends():
    log = run_board(
        "AxBC",
        A="initiative: 200, weapon: club, techniques: [nova], policy: [attack]",
        B="initiative: 200, techniques: [nova]",
        C="techniques: [nova]",
        x="hp: 2",
    )
    assert (log.outcome, log.get_final_values("reserve", "ABC")) == ("win", [3, 3, 0])


def test_r19_the_reserve_stays_until_spent_and_pays_in_part():
    log = run_board(
        "Ax",
        A="techniques: [jab], policy: [{do: jab, if: phase == 3}], speed: 1",
        techniques=TIME_TECHNIQUE,
        phases=3,
    )
    assert log.format_events("act") == []
    log = run_board("Ax", A="techniques: [jab], policy: [jab]", techniques=TIME_TECHNIQUE, phases=2)
    assert log.format_events("pay", "bank") == [
        "A banks 3, loses 0, holds 3",
        "A pays 1 ca",
        "A pays 3 reserve",
        "A pays 1 ap",
        "A banks 2, loses 0, holds 2",
    ]


def test_r19_reserve_is_spent_before_ap():
    log = run_board(
        "Ax", A="reserve: 10, techniques: [jab], policy: [jab, unarmed]", techniques=TIME_TECHNIQUE
    )
    assert log.format_events("pay") == ["A pays 1 ca", "A pays 4 reserve", "A pays 3 ap"]


def test_r19_reserve_cannot_pay_for_steps_punches_items_tricks_or_gear():
    log = run_board(
        "xA...y",
        A="speed: 1, reserve: 12, techniques: [nova], tricks: [stone], inventory: {bomb: 1, bow: 1},"
        " policy: [{do: unarmed, pay: ap}, bomb, stone, {do: equip, item: bow}, {do: unarmed,"
        " if: target.hp > 10}]",
        y="hp: 11",
        items="bomb: {cost: 2, damage: 1}",
        tricks="stone: {cost: 2, damage: 1}",
    )
    assert log.format_events("act", "move") == []


def test_r19_at_speed_zero_the_ca_and_the_reserve_remain():
    log = run_board(
        "Ax", A="speed: 0, reserve: 4, techniques: [jab], policy: [jab]", techniques=TIME_TECHNIQUE
    )
    assert log.format_events("pay") == ["A pays 1 ca", "A pays 4 reserve"]


def test_r20_ap_above_cap_are_lost_and_reported():
    log = run_board("Ax", A="reserve: 11, techniques: [nova]")
    assert log.format_events("bank") == ["A banks 1, loses 2, holds 12"]
    assert [log.row[f"A.{key}"] for key in ("reserve_start", "banked", "spent", "lost", "reserve")] == [
        11,
        1,
        0,
        2,
        12,
    ]


def test_reserve_columns_balance_after_spending():
    log = run_board(
        "Ax", A="reserve: 2, techniques: [jab], policy: [jab]", techniques=TIME_TECHNIQUE, phases=3
    )
    assert [log.row[f"A.{key}"] for key in ("reserve_start", "banked", "spent", "lost", "reserve")] == [
        2,
        4,
        3,
        0,
        3,
    ]


@pytest.mark.parametrize(("cost", "phases"), [(15, [5]), (16, [])])
def test_r20_max_affordable_cost_at_speed_three_is_fifteen(cost, phases):
    nova = f"nova: {{aspect: time, cost: {cost}, damage: 1}}"
    log = run_board("Ax", A="techniques: [nova], policy: [nova]", techniques=nova, phases=9)
    assert log.get_values("act", "phase") == phases


def test_r20_a_ca_is_never_banked():
    log = run_board(
        "Ax", A="weapon: club, techniques: [nova], policy: [{do: attack, if: phase == 3}]", phases=3
    )
    assert log.format_events("act") == ["A attacks x"]


@pytest.mark.parametrize("cap", [0, 5])
def test_r20_cap_is_configurable_and_clamps_starting_reserve(cap):
    log = run_board("Ax", A="reserve: 9, techniques: [nova]", rules=f"reserve_cap: {cap}")
    assert (log.get_start_values("A", "reserve"), log["A"]["reserve"]) == ([cap], cap)


@pytest.mark.parametrize(
    ("lifetime", "expected_reserves"), [("forever", [0, 3, 6, 9]), ("day", [0, 3, 0, 3]), ("battle", [0] * 4)]
)
def test_r19_reserve_lasts_rule_sets_reserve_lifetime(lifetime, expected_reserves):
    log = run_board(
        "Ax",
        A="weapon: club, techniques: [nova], policy: [attack]",
        x="hp: 1",
        campaign="days: [[fight, fight]], repeat: 2",
        rules=f"reserve_lasts: {lifetime}",
    )
    assert log.get_start_values("A", "reserve") == expected_reserves
