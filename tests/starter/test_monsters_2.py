"""Behavior of each level 2 monster. The first die of a monster's turn is its d20."""

import pytest

from tests.starter.helpers import CASTER, SWORDSMAN, list_hits, run_battle

STONESKIN_HERO = "techniques: [stoneskin], policy: [{do: stoneskin, if: phase == 1}]"
EIDOLON_HERO = "mysteries: {transformation: 1}, policy: [transformation]"


def test_eyeball_pays_for_a_ray_that_hits_all_it_crosses():
    log = run_battle("A.yx", [1], x="eyeball")
    assert sorted(list_hits(log)) == [("A", "light", 2), ("y", "light", 2)]
    assert log["x"]["hp"] == 29


def test_eyeballs_ray_bends():
    assert [target for target, _, _ in list_hits(run_battle("xA. .B. .C. .D.", [1], x="eyeball"))] == [
        "A",
        "B",
        "C",
    ]


def test_eyeball_turns_eidolon_final_move_on_allies_and_is_immune():
    log = run_battle("yA.x", [19], A=EIDOLON_HERO, x="eyeball")
    assert (list_hits(log), log["A"]["auras"]) == ([("y", "earth", 3)], {})


def test_eyeball_hurts_more_for_each_enemy():
    assert list_hits(run_battle("BA..x", [11], x="eyeball")) == [("A", "dark", 3)]


def test_eyeball_dispels_eidolon_and_is_temporarily_vulnerable_to_magic():
    stared = run_battle("A.x", [19], A=EIDOLON_HERO, x="eyeball")
    assert (stared["A"]["auras"], stared["x"]["auras"]) == ({}, {"bleary": 1})
    assert list_hits(
        run_battle("A.x", [19, 16], phases=2, A=CASTER.replace("mp: 2", "mp: 4"), x="eyeball")
    ) == [
        ("x", "fire", 1),
        ("x", "fire", 2),
    ]
    assert run_battle("A.x", [19, 16], phases=2, x="eyeball")["x"]["auras"] == {}


def test_ruin_demon_calls_a_bat_that_acts_next_phase():
    log = run_battle("A....x", [11], x="ruin_demon")
    assert (log.get_values("summon", "target"), log["x"]["mp"]) == (["bat+1"], 5)
    assert not log.find_events("turn", actor="bat+1")


def test_ruin_demon_pushes_two():
    log = run_battle(".AxB.", [16], x="ruin_demon")
    assert (log.board, list_hits(log)) == ("A.x.B", [("A", "earth", 1), ("B", "earth", 1)])


def test_zombie_strips_the_armour_of_those_who_fail_their_check():
    log = run_battle("AB..x", [1, 4, 3], A="defence: {physical: 2}", B="defence: {physical: 2}", x="zombie")
    assert sorted(state.get("physical", 0) for state in log.get_final_values("defence", "AB")) == [0, 2]


def test_pixie_queen_hits_by_level_and_armours_her_subjects():
    log = run_battle(
        "yAx", [4, 6], A=SWORDSMAN + ", level: 3", x="pixie_queen, initiative: 1", y="tags: [magical]"
    )
    assert list_hits(log, "x") == [("A", "air", 4)]
    log = run_battle("Ay.x", [4, 11], A=SWORDSMAN, x="pixie_queen", y="tags: [magical]")
    assert list_hits(log, "A") == [("y", "physical", 4)]


def test_pixie_queen_commands_her_subjects():
    subject = "tags: [magical], attack: {damage: 2}"
    assert (
        list_hits(run_battle("yAz..x", [1], x="pixie_queen", y=subject, z=subject))
        == [("A", "physical", 2)] * 2
    )


def test_pixie_queen_alone_attacks_twice():
    log = run_battle("A.xB", [1], A="hp: 5", x="pixie_queen, targeting: weakest")
    assert list_hits(log) == [("A", "air", 2), ("B", "air", 2)]


def test_pixie_queen_converts_granted_temporary_hp_to_healing():
    subject = "tags: [magical], hp: 9"
    assert run_battle("Ay.x", [11], x="pixie_queen", y=subject)["y"]["temp_hp"] == 1
    single_attacker = "weapon: sword, policy: [{do: attack, if: phase == 1}]"
    log = run_battle("Ay.x", [4, 11, 18], phases=2, A=single_attacker, x="pixie_queen", y=subject)
    assert (log["y"]["hp"], log["y"]["temp_hp"]) == (9, 0)


@pytest.mark.slow
def test_pixie_queen_alone_shields_and_heals_herself():
    assert run_battle("Ax", [11], x="pixie_queen")["x"]["temp_hp"] == 3
    assert (
        run_battle("Ax", [4, 18], A="weapon: axe, policy: [attack]", x="pixie_queen")["x"]["hp"] == 18 - 6 + 5
    )


def test_mermaid_heals_and_copies_suffered_technique():
    log = run_battle("A.x", [9, 1], phases=2, A=CASTER, x="mermaid")
    assert (list_hits(log), log["x"]["hp"]) == ([("x", "fire", 2), ("A", "fire", 2)], 20)


def test_mermaid_makes_a_hero_hit_himself():
    assert run_battle("Ax", [16, 3], A="weapon: sword", x="mermaid")["A"]["hp"] == 16


def test_mermaid_converts_a_monster_when_no_hero_is_near():
    convert = run_battle("A......xy", [16], x="mermaid", y="hp: 6, initiative: 500")["y"]
    assert (convert["hp"] + convert["temp_hp"], convert["auras"]) == (12, {"undead_mermaid": 1})


def test_shaker_hits_three_targets_and_dispels_aura():
    assert [lost for _, _, lost in list_hits(run_battle("ABxCD", [15], x="shaker"))] == [2, 2, 2]
    assert run_battle("A.x", [8], A=STONESKIN_HERO, x="shaker").format_events("aura", "aura_end") == [
        "A gets stony",
        "A sheds stony",
    ]


def test_abyss_guardian_drains_sp_when_opening_and_closing():
    board = "A.x.. ....."
    opened = run_battle(board, [1], x="abyss_guardian")
    assert (opened["A"]["sp"], opened["x"]["defence"].get("physical", 0), opened["x"]["defence"]["mana"]) == (
        9,
        0,
        3,
    )
    closed = run_battle(board, [1, 1], phases=2, x="abyss_guardian")
    assert (closed["A"]["sp"], closed["x"]["defence"]["physical"]) == (8, 3)


def test_closed_abyss_guardian_knocks_down_and_deals_earth_damage():
    board = "A.x.. ....."
    assert run_battle(board, [2, 3], x="abyss_guardian")["A"]["auras"] == {"knocked_down": 1}
    assert list_hits(run_battle(board, [20, 3, 16], x="abyss_guardian")) == [("A", "earth", 4)] * 2


def test_open_abyss_guardian_stacks_poison_and_fires_ray():
    board = "BAx.. ....."
    stacked = run_battle(board, [1, 2, 1, 2, 1], phases=3, x="abyss_guardian")
    assert stacked.get_final_values("auras", "AB") == [{"abyssal_poison": 2}, {}]
    ray = run_battle("A.yx.. ......", [1, 11, 3], phases=2, x="abyss_guardian")
    assert list_hits(ray) == [("A", "dark", 4), ("y", "dark", 3)]


def test_abyss_guardian_turns_a_heros_technique_on_him():
    log = run_battle(
        "A.x.. .....", [1, 16, 1], phases=2, A="techniques: [fire_trick], mp: 2", x="abyss_guardian"
    )
    assert list_hits(log) == [("A", "fire", 2)]


def test_guardian_and_snail_summons_do_not_act_in_first_phase():
    for monster, face in (("abyss_guardian", 11), ("lich_snail", 8)):
        log = run_battle("A...x.. .......", [face], x=monster)
        assert (len(log.find_events("summon")), log.get_values("turn", "actor")) == (1, ["A", "x"])


def test_mimicry_skips_uncopyable_action():
    def list_copied_actions(*dice):
        mimic = "mysteries: {mimicry: 1}, policy: [mimicry], initiative: 1"
        return run_battle("Ax..", dice, A=mimic, x="ruin_demon, speed: 0").get_values(
            "act", "copied", actor="A"
        )

    assert (list_copied_actions(16), list_copied_actions(11)) == (["rubble"], [])


def test_lich_snail_gains_damage_from_nearby_death():
    log = run_battle("Ayx. ....", [4, 1], A=SWORDSMAN, x="lich_snail", y="hp: 1")
    assert list_hits(log, "x") == [("A", "physical", 2)]


def test_lich_snail_bolts_and_curses_two_cells_that_hurt_each_turn():
    log = run_battle("Ax. B..", [9, 18, 5, 1], phases=3, x="lich_snail")
    assert (log.get_final_values("hp", "AB"), log["x"]["mp"]) == ([20 - 2 - 5 - 1, 20 - 2], 28)


def test_ghoul_deals_dark_on_low_faces_and_physical_on_high():
    log = run_battle("Ax", [10, 1, 10, 3, 10, 4, 10, 6], phases=4, x="ghoul")
    assert list_hits(log) == [("A", "dark", 3), ("A", "dark", 1), ("A", "physical", 1), ("A", "physical", 3)]


def test_ghoul_ignores_fire_and_auras():
    hero = "mp: 2, techniques: [fire_trick], mysteries: {disassembly: 1}, policy: [disassembly, fire_trick]"
    ghoul = run_battle("Ax", [6], A=hero, x="ghoul")["x"]
    assert (ghoul["hp"], ghoul["auras"]) == (13, {})


def test_ghoul_heals_itself_and_another_undead():
    log = run_battle("Ax.yB", [4, 4, 1], A=SWORDSMAN, B=SWORDSMAN, x="ghoul", y="tags: [undead]")
    assert log.get_final_values("hp", "xy") == [13 - 4 + 2, 20 - 5 + 1]


def test_ghoul_consumes_aura():
    log = run_battle("Ax", [6, 5], A=STONESKIN_HERO, x="ghoul")
    assert (log["A"]["auras"], log["A"]["hp"], log["x"]["defence"]["physical"]) == ({}, 20 - 2 - 2, 2)
