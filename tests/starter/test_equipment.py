"""Starter weapons, techniques and auras whose published effect needs more than one field."""

import pytest

from tests.starter.helpers import list_hits, run_battle


def build_caster(technique, extra_fields="mp: 9"):
    return f"techniques: [{technique}], reserve: 12, policy: [{technique}, attack], {extra_fields}"


def test_spear_hits_two_targets_and_deals_more_when_adjacent():
    assert list_hits(run_battle("Axyz", A="weapon: spear, policy: [attack]")) == [
        ("x", "physical", 2),
        ("y", "physical", 1),
    ]


def test_pistol_splits_roll_along_line_and_deals_little_to_unarmored():
    gunner = "weapon: pistol, speed: 0, policy: [attack]"
    assert list_hits(run_battle("A..x", [6], A=gunner, x="defence: {physical: 1, mana: 1}")) == [
        ("x", "pure", 4)
    ]
    log = run_battle("A.xy", [6], A=gunner, x="defence: {soul: 1}", y="level: 3")
    assert sorted(list_hits(log)) == [("x", "pure", 2), ("y", "pure", 3)]


def test_power_channel_maximises_three_attacks():
    hero = "weapon: dirk, mp: 2, policy: [power_channel, attack]"
    assert [lost for _, _, lost in list_hits(run_battle("Ax", [1], phases=5, A=hero))] == [4, 4, 4, 1]


@pytest.mark.parametrize(
    ("board", "option", "expected_damage"),
    [
        ("xAy", "even", {"x": 3, "y": 2}),
        ("xAy", "focused", {"x": 4, "y": 1}),
        ("xA", "alone", {"x": 4, "A": 1}),
    ],
)
def test_night_targets_splits_roll_between_two_targets(board, option, expected_damage):
    hero = f"techniques: [night_targets], reserve: 2, policy: [{{do: night_targets, option: {option}}}]"
    assert {target: lost for target, _, lost in list_hits(run_battle(board, [3], A=hero))} == expected_damage


def test_counter_shadow_hits_enemy_within_two_cells_after_lethal_damage():
    archer = "attack: {damage: 20, range: 9}, policy: [attack]"
    assert list_hits(run_battle("yA...x", A=build_caster("counter_shadow"), x=archer), "A") == [
        ("y", "dark", 1)
    ]


@pytest.mark.parametrize(("weapon", "lost"), [("spear", [2, 2]), ("runic_spear", [3, 3]), ("null", [])])
def test_shaft_spin_deals_the_spears_near_damage(weapon, lost):
    log = run_battle("xAy", A=build_caster("shaft_spin", f"weapon: {weapon}"))
    assert log.get_values("damage", "lost") == lost


@pytest.mark.slow
@pytest.mark.parametrize("technique", ["sniper", "temporal_radius", "unseen_strike", "time_of_vengeance"])
def test_bow_and_spear_techniques_are_unusable_with_gloves(technique):
    log = run_battle("A.x", A=build_caster(technique, "weapon: gloves"), x="defence: {physical: 1}")
    assert log.get_values("act", "ability") == ["gloves"]


def test_time_of_vengeance_adds_the_level_at_range_2():
    assert list_hits(run_battle("A.x", A=build_caster("time_of_vengeance", "weapon: spear, level: 3"))) == [
        ("x", "physical", 4)
    ]


def test_fear_makes_nearby_foes_damage_themselves_and_flee():
    foe = "attack: {damage: 3}"
    log = run_battle("Ax.y..z", A=build_caster("fear", "weapon: reaper, speed: 0"), x=foe, y=foe, z=foe)
    assert (log.get_final_values("hp", "xyz"), log.board) == ([20 - 6 - 3, 17, 20], "A..x.yz")


def test_time_mastery_adds_the_level_to_time_techniques_alone():
    master = "auras: [time_mastery], level: 2, mp: 2"
    assert list_hits(run_battle("Ax", A=build_caster("embrace_of_darkness", master))) == [("x", "dark", 3)]
    assert list_hits(run_battle("Ax", A=build_caster("fire_trick", master))) == [("x", "fire", 2)]
    healed = run_battle("Ax", A=build_caster("blessing_of_day", f"{master}, missing_hp: 9"))
    assert healed["A"]["hp"] == 20 - 9 + 3 + 2


def test_potion_can_heal_ally():
    log = run_battle("ABx", A="inventory: {life_vial: 1}, policy: [life_vial]", B="missing_hp: 5")
    assert log["B"]["hp"] == 18


def test_transfusion_has_unlimited_range_for_leo():
    def measure_healing(tags):
        healer = f"tags: {tags}, speed: 0, mysteries: {{transfusion: 1}}, policy: [transfusion]"
        return run_battle("A......Bx", A=healer, B="missing_hp: 5")["B"]["hp"] - 15

    assert (measure_healing("[leo]"), measure_healing("[]")) == (2, 0)


def test_embrace_of_darkness_is_stronger_at_its_rim():
    assert sorted(list_hits(run_battle("xA.y", [4], A=build_caster("embrace_of_darkness")))) == [
        ("x", "dark", 1),
        ("y", "dark", 4),
    ]


def test_unseen_strike_takes_hp_equal_to_armour():
    hero = build_caster("unseen_strike", "weapon: spear")
    log = run_battle("A.xy", A=hero, x="defence: {physical: 1}", y="defence: {physical: 3}")
    assert log.get_final_values("hp", "xy") == [19, 17]
    assert run_battle("A.xy", A=hero, x="bear, policy: [end]", y="shaker, policy: [end]").get_final_values(
        "hp", "xy"
    ) == [
        9,
        30,
    ]


def test_sniper_pierces_until_three_stops():
    hero = "weapon: bow, reserve: 4, policy: [{do: sniper, if: phase == 1}, attack]"
    log = run_battle("A...x", [1, 100, 1, 1], phases=10, A=hero, x="defence: {physical: 1}")
    assert [lost for _, _, lost in list_hits(log)] == [2] * 8 + [1]
    assert len(log.find_events("aura", aura="stop")) == 3


def test_anathema_adds_force_damage_after_one_hit():
    log = run_battle(
        "AxB", phases=2, A=build_caster("anathema", "sp: 4"), B="weapon: gloves, policy: [attack]"
    )
    assert [element for _, element, _ in list_hits(log)] == ["physical", "force", "physical"]


@pytest.mark.parametrize(
    ("aura", "dice", "stat", "expected"),
    [
        ("acid", [1, 2, 3], "hp", 14),
        ("ignite", [], "hp", 11),
        ("slow", [], "speed", 1),
        ("tempo", [], "speed", 4),
    ],
)
def test_common_aura_changes_stat(aura, dice, stat, expected):
    aura_source = (
        f"policy: [hex], actions: {{hex: {{target: enemy, once: battle, aura: {aura}}}}}, initiative: 500"
    )
    assert run_battle("Ax", dice, phases=4, x=aura_source)["A"][stat] == expected


def test_plague_removes_physical_and_mana_defence():
    hero = run_battle(
        "Ax", A="defence: {physical: 2, mana: 2, life: 2}", x="attack: {aura: plague}, policy: [attack]"
    )["A"]
    assert {kind for kind, points in hero["defence"].items() if points} == {"life"}


def test_fire_aura_burns_only_in_melee():
    burning = "auras: [fire_aura], attack: {damage: 1, range: 3}, policy: [attack]"
    assert list_hits(run_battle("Ax", x=burning)) == [("A", "physical", 1), ("A", "fire", 2)]
    assert list_hits(run_battle("A.x", x=burning)) == [("A", "physical", 1)]
