"""Behavior of each of the twelve Mysteries for a level 1 hero."""

from tests.starter.helpers import CASTER, list_hits, run_battle

FAST_ATTACKER = "attack: {damage: 9}, policy: [attack], initiative: 500"


def build_mystery_user(mystery, uses=1, next_line=""):
    return f"mysteries: {{{mystery}: {uses}}}, policy: [{mystery}, {next_line}]"


def test_enchantment_adds_1_fire_for_each_of_three_charms():
    log = run_battle("Ax", A="weapon: gloves, " + build_mystery_user("enchantment", 5, "attack"))
    assert list_hits(log) == [("x", "physical", 2), ("x", "fire", 3)]
    assert log["A"]["uses"] == {"enchantment": 2}


def test_assembly_makes_vials_until_two_are_carried():
    assert run_battle("Ax", A=build_mystery_user("assembly", 5))["A"]["carried"] == {"life_vial": 2}


def test_healing_decreases_with_distance():
    assert run_battle("ABx", A=build_mystery_user("healing"), x=FAST_ATTACKER)["B"]["hp"] == 20 - 9 + 4
    assert (
        run_battle("A..Bx", A="speed: 0, " + build_mystery_user("healing"), x=FAST_ATTACKER)["B"]["hp"]
        == 20 - 9 + 2
    )


def test_healing_damages_only_undead():
    assert list_hits(
        run_battle("xAy", A=build_mystery_user("healing"), y="tags: [undead], defence: {life: 9}")
    ) == [("y", "pure", 4)]


def test_mimicry_copies_technique_at_no_cost():
    log = run_battle("AxB", A=CASTER, B=build_mystery_user("mimicry"))
    assert list_hits(log, "B") == [("x", "fire", 2)]


def test_transfusion_gives_double_what_it_takes():
    assert run_battle(
        "ABx", A="level: 2, " + build_mystery_user("transfusion"), x=FAST_ATTACKER
    ).get_final_values("hp", "AB") == [18, 20 - 9 + 4]


def test_transfusion_gives_mana_when_nobody_is_hurt():
    assert run_battle("BAx", A=CASTER, B="mp: 5, " + build_mystery_user("transfusion")).get_final_values(
        "mp", "AB"
    ) == [2, 4]


def test_disassembly_reduces_damage_and_armor():
    foe = "attack: {damage: 3}, defence: {physical: 1}, policy: [attack]"
    log = run_battle("Ax", A="weapon: gloves, " + build_mystery_user("disassembly", 1, "attack"), x=foe)
    assert list_hits(log) == [("x", "physical", 2), ("A", "physical", 2)]


def test_theft_gives_three_temporary_hp_or_item_on_roll_of_1():
    log = run_battle("Ax", [2], A=build_mystery_user("theft"))
    assert (log["A"]["temp_hp"], log["A"]["carried"]) == (3, {})
    log = run_battle("Ax", [1], A=build_mystery_user("theft"))
    assert (log["A"]["temp_hp"], log["A"]["carried"]) == (0, {"life_vial": 1})


def test_transformation_near_enemy_gives_earth_form_for_five_turns():
    log = run_battle("Ax", [7, 1] * 5, phases=7, A=build_mystery_user("transformation"))
    assert list_hits(log) == [("x", "earth", 2)] * 5
    assert (log["A"]["temp_hp"], log["A"]["auras"]) == (5, {})


def test_transformation_far_from_enemies_gives_water_form_until_flood():
    log = run_battle("A....x", [7, 1, 19], phases=5, A=build_mystery_user("transformation"))
    assert list_hits(log) == [("x", "water", 3), ("x", "water", 5), ("x", "pure", 1)]


def test_emission_casts_technique_at_range_3_for_its_normal_cost():
    log = run_battle("A..x", [4], A="speed: 0, weapon: staff, " + build_mystery_user("emission"))
    assert (list_hits(log), log["A"]["mp"], log["A"]["uses"]) == ([("x", "fire", 5)], 6, {"emission": 0})


def test_synthesis_cures_and_shields():
    hero = run_battle("Ax", [15], A=build_mystery_user("synthesis"), x="goblin, initiative: 500")["A"]
    assert (hero["auras"], hero["temp_hp"]) == ({}, 2)


def test_performance_restores_party_mp():
    log = run_battle("A...B.x", phases=3, A=build_mystery_user("performance", 2), B=CASTER)
    assert (len(list_hits(log)), log["A"]["sp"]) == (2, 8)


def test_summoning_needs_a_punch_first_and_lasts_four_phases():
    hero = build_mystery_user("summoning", 1, "{do: unarmed, pay: ca, if: not target.identified}")
    log = run_battle("Ax .. ..", [1] * 10, phases=6, A=hero + ", hp: 30", x="bat, hp: 30")
    assert [(event["event"], event["phase"]) for event in log.find_events("identify", "summon", "leave")] == [
        ("identify", 1),
        ("summon", 2),
        ("leave", 5),
    ]
