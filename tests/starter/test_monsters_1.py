"""Behavior of each level 1 monster. The first die of a monster's turn is its d20."""

import pytest

from tests.starter.helpers import SWORDSMAN, list_hits, run_battle


def test_goblin_stabs_or_poisons_until_battle_ends():
    log = run_battle("Ax", [15, 14, 3, 14, 1], phases=3, x="goblin")
    assert list_hits(log) == [("A", "physical", 3), ("A", "physical", 1)]
    assert (log["A"]["hp"], log["A"]["auras"]) == (20 - 4 - 2, {"poison": 1})


def test_serpent_bites_harder_when_near():
    assert list_hits(run_battle("Ax", [1], x="serpent")) == [("A", "physical", 3)]
    assert list_hits(run_battle("A..x", [6], x="serpent")) == [("A", "physical", 1)]


def test_serpent_pays_hp_to_spit():
    log = run_battle("A..x", [18], x="serpent")
    assert (list_hits(log), log["x"]["hp"]) == ([("A", "earth", 3)], 3)


def test_bat_steals_hp_past_armour():
    log = run_battle("A.x", [16], A="defence: {physical: 5}", x="bat")
    assert (log["A"]["hp"], log["x"]["temp_hp"]) == (19, 1)


def test_bear_fear_reduces_armor():
    log = run_battle("Ax", [10, 13, 1, 2], phases=3, A="defence: {physical: 3}", x="bear")
    assert list_hits(log) == [("A", "physical", 2 + 2 - 1)]


def test_pixie_spends_and_regains_mana():
    log = run_battle("A..x", [1, 4, 12], phases=2, x="pixie")
    assert (list_hits(log), log["x"]["mp"]) == ([("A", "air", 4)], 10 - 3 + 2)


def test_pixie_heals_itself():
    log = run_battle("Ax", [2, 18], A=SWORDSMAN, x="pixie")
    assert (log["x"]["hp"], log["x"]["mp"]) == (5 - 3 + 2, 8)


def test_salamander_deals_fire_damage_and_restores_ally_mp():
    log = run_battle("A.x....y", [1, 2, 20], x="salamander", y="salamander, targeting: weakest, hp: 9")
    assert (list_hits(log), log["x"]["mp"]) == ([("A", "fire", 3)], 6 - 2 + 1)


def test_skeleton_is_weaker_until_it_has_fetched_its_skull():
    thrown = run_battle("A.....x", [9, 3], x="skeleton")
    assert (list_hits(thrown), thrown["x"]["max_hp"]) == ([("A", "physical", 4)], 4)
    assert run_battle("A.....x", [9, 3, 1], phases=2, x="skeleton")["x"]["auras"] == {"headless": 1}
    fetched = run_battle("A.....x", [9, 3, 1, 1], phases=3, x="skeleton")
    assert (fetched["x"]["auras"], fetched["x"]["max_hp"]) == ({}, 6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("creature", "fixed", "rolled"),
    [
        *(("bear", 1, 0), ("skeleton", 0, 1), ("mermaid", 0, 2), ("shaker", 0, 2), ("ghoul", 0, 1)),
        *(("lich_snail, size: 1", 1, 0), ("golem", 3, 3), ("ilizshan", 1, 0), ("sarmik", 0, 1)),
        *(("truann", 0, 1), ("zario", 0, 1)),
    ],
)
def test_physical_defences_block_fixed_and_rolled_damage_separately(creature, fixed, rolled):
    passive_foe = f"{creature}, hp: 30, policy: [end]"
    log = run_battle("AxB", [4], A="weapon: gloves, policy: [attack]", B=SWORDSMAN, x=passive_foe)
    assert log.get_values("damage", "blocked") == [min(fixed, 2), rolled]


def test_fairy_loses_at_most_4_hp_per_hit():
    assert run_battle("Ax", [4, 1], A=SWORDSMAN, x="fairy_of_the_dead")["x"]["hp"] == 6


def test_fairy_spends_stored_point_to_reach_revive_roll():
    def run_with_rolls(*faces):
        delayed_attacker = "weapon: sword, policy: [{do: attack, if: phase == 2}]"
        log = run_battle(
            "Ax.y", [faces[0], 4, faces[1]], phases=2, A=delayed_attacker, x="hp: 3", y="fairy_of_the_dead"
        )
        return log["x"]["hp"], log["y"]["hp"], log["y"]["changes"].get("intuition", 0)

    assert [run_with_rolls(9, 14), run_with_rolls(9, 8), run_with_rolls(1, 14), run_with_rolls(9, 15)] == [
        (1, 9, 0),
        (0, 9, 1),
        (0, 10, 0),
        (1, 9, 1),
    ]


def test_creature_revived_by_fairy_has_only_basic_attack():
    single_attacker = "weapon: sword, policy: [{do: attack, if: phase == 1}]"
    log = run_battle(
        "Ax.y", [4, 15, 20, 2, 1], phases=2, A=single_attacker, x="goblin, hp: 3", y="fairy_of_the_dead"
    )
    assert (list_hits(log, "x"), log["A"]["auras"]) == ([("A", "physical", 2)], {})
