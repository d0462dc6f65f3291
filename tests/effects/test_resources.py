"""Effects that add or remove HP, MP, SP, AP, reserve and items."""

import pytest

from tests.effects.helpers import AREA_ATTACKER, cast_ability
from tests.scenario_builder import run_board


def test_damage_is_reduced_by_defence_then_resistance_then_temporary_hp():
    log = cast_ability(
        "Ax", "effects: [{temp_hp: 3}, {damage: 9, element: fire}]", x="defence: {mana: 2}, resist: {fire: 1}"
    )
    assert [(hit["blocked"], hit["absorbed"], hit["lost"]) for hit in log.find_events("damage")] == [
        (2, 3, 3)
    ]


@pytest.mark.parametrize(("amount", "hp"), [(3, 8), (9, 10)])
def test_heal_stops_at_the_maximum(amount, hp):
    assert cast_ability("Ax", f"heal: {amount}", x=AREA_ATTACKER)["A"]["hp"] == hp


def test_heal_does_not_revive():
    log = cast_ability("BAx", "heal: 3, area: {around: self}", B="hp: 5", x=AREA_ATTACKER)
    assert log.get_final_values("hp", "AB") == [8, 0]


def test_temporary_hp_accumulate_and_absorb_damage_first():
    log = cast_ability(
        "Ax", "effects: [{temp_hp: 2}, {temp_hp: 3}]", x="attack: {damage: 4}, policy: [attack]"
    )
    assert (log["A"]["hp"], log["A"]["temp_hp"]) == (10, 1)


@pytest.mark.parametrize("resource", ["hp", "mp", "sp", "reserve", "temp_hp"])
def test_drain_and_restore_change_only_named_resource(resource):
    effects = f"{{temp_hp: 9}}, {{drain: 4, resource: {resource}}}, {{restore: 1, resource: {resource}}}"
    rival = (
        "kind: hero, hp: 9, mp: 9, sp: 9, reserve: 9, speed: 0, techniques: [nova], defence: {physical: 9}"
    )
    state = cast_ability("Ax", f"target: enemy, effects: [{effects}]", x=rival)["x"]
    assert {pool: state[pool] for pool in ("hp", "mp", "sp", "reserve", "temp_hp") if state[pool] != 9} == {
        resource: 6
    }


def test_restore_defaults_to_mp_and_drain_to_hp():
    log = cast_ability("Ax", "effects: [{drain: 3, resource: mp}, {restore: 9}, {drain: 99}]", x="mp: 5")
    assert log.format_events("change", "out") == ["x mp -3", "x mp +3", "x hp -10", "x is out"]


def test_ap_gained_in_ones_own_turn_can_be_spent_at_once():
    log = run_board(
        "Ax",
        A="tricks: [rush], policy: [rush, {do: unarmed, pay: ap}]",
        tricks="rush: {once: battle, effects: [{restore: 3, resource: ap}]}",
    )
    assert log.format_events("act") == ["A uses rush on A", "A punches x", "A punches x"]


@pytest.mark.parametrize(("effect", "ap"), [("restore: 2", 5), ("drain: 2", 1), ("drain: 9", 0)])
def test_ap_change_out_of_turn_affects_only_next_turn(effect, ap):
    log = cast_ability("BAx", f"target: other, effects: [{{{effect}, resource: ap}}]", phases=2)
    assert log.get_values("turn", "ap", actor="B") == [ap, 3]


def test_only_a_hero_who_can_bank_gains_reserve_and_only_to_the_cap():
    log = cast_ability(
        "BAC ..x",
        "area: {around: self}, effects: [{restore: 20, resource: reserve}]",
        B="speed: 0, techniques: [nova]",
    )
    assert log.get_final_values("reserve", "ABC") == [0, 12, 0]
    assert log.row["B.reserve_start"] + log.row["B.banked"] - log.row["B.spent"] == 12


def test_gain_adds_items_to_inventory():
    log = cast_ability(
        "Ax",
        "effects: [{damage: 1}, {gain: potion, count: d4, to: self}]",
        A="inventory: {potion: 1}",
        dice=[3],
    )
    assert log["A"]["carried"] == {"potion": 4}


def test_roll_effect_rolls_once_for_all_later_effects():
    log = cast_ability(
        "xAy", "targets: 2, effects: [{roll: d6}, {damage: rolled}, {damage: rolled // 2}]", dice=[5]
    )
    assert log.get_final_values("hp", "xy") == [3, 3]


@pytest.mark.parametrize(
    ("effect", "last"),
    [
        ("{damage: 3}", 4),
        ("{drain: 3}", 5),
        ("{damage: 3, if: false}", 0),
        ("{damage: 1}, {heal: 5}", 1),
        ("{aura: mark}", 2),
        ("{aura: mark, if: target.hp == 2}, {dispel: mark}", 1),
    ],
)
def test_last_is_total_magnitude_of_previous_effect(effect, last):
    log = cast_ability(
        "xAy",
        f"target: enemy, targets: 2, effects: [{effect}, {{temp_hp: last, to: self}}]",
        x="hp: 2",
        y="defence: {physical: 1}",
        auras="mark: {}",
    )
    assert log["A"]["temp_hp"] == last


def test_hits_is_number_of_affected_creatures():
    assert cast_ability("xAy", "damage: 6 // hits, area: {around: self}").get_final_values("hp", "xy") == [
        7,
        7,
    ]


def test_revive_restores_ally_on_its_cell():
    log = cast_ability("BAx", "effects: [{revive: 2}]", B="hp: 5", x=AREA_ATTACKER)
    assert (log.format_events("revive"), log.board) == (["B stands up with 2"], "BAx")
    assert log.get_values("turn", "actor") == ["x", "A", "B"]


def test_revive_takes_the_nearest_free_cell_and_stops_at_the_maximum():
    log = run_board(
        "ABx.",
        A="initiative: 1, tricks: [rouse], policy: [{do: rouse, if: phase == 2}]",
        B="hp: 5",
        x="attack: {damage: 5}, policy: [attack]",
        tricks="rouse: {cost: 3, effects: [{revive: 9}]}",
        phases=2,
    )
    assert (log.format_events("revive"), log.board) == (["B stands up with 5"], "AxB.")
