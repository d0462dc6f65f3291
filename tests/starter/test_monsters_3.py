"""Behavior of each level 3 monster. The first die of a monster's turn is its d20."""

from tests.starter.helpers import CASTER, SWORDSMAN, list_hits, run_battle


def test_arachnid_webs_distant_target_and_escape_costs_3_ap():
    log = run_battle("A...x", [4, 4, 1], phases=2, x="arachnid")
    assert list_hits(log) == [("A", "physical", 2), ("A", "physical", 1)]
    assert log.format_events("pay", **{"for": "shake_off"}) == ["A pays 3 ap"]


def test_arachnid_acid_applies_unless_body_check_reaches_8():
    assert run_battle("A..x", [1, 6], A="body: 2", x="arachnid")["A"]["auras"] == {}
    assert run_battle("A..x", [1, 5], A="body: 2", x="arachnid")["A"]["auras"] == {"acid": 1}


def test_arachnid_pays_hp_to_run():
    log = run_battle("A.........x", [5, 4], phases=2, x="arachnid")
    assert (log["x"]["hp"], log.get_values("move", "steps")) == (36, [5])


def test_arachnid_tighten_deals_extra_damage_only_to_webbed_hero():
    assert run_battle("BA.x", [20], x="arachnid").get_final_values("hp", "AB") == [15, 20]


def test_golem_smash_costs_armor_then_hp():
    assert run_battle("Ax", [18, 1] * 3, phases=3, x="golem")["x"]["auras"] == {"cracked": 1, "chipped": 1}
    log = run_battle("Ax", [18, 1] * 7, phases=7, A="hp: 40", x="golem")
    assert list_hits(log) == [("A", "physical", 4)] * 7
    assert (log["x"]["auras"], log["x"]["hp"]) == ({"cracked": 3}, 10)


def test_decay_demon_takes_1_more_from_a_technique_of_range_2():
    quake = "techniques: [quake], policy: [quake]"
    assert run_battle("Ax", [3], A=quake, x="decay_demon")["x"]["hp"] == 10 - (3 - 2) - 1
    assert run_battle("Ax", [2, 3], A=SWORDSMAN, x="decay_demon")["x"]["hp"] == 10 - 3


def test_decay_demon_swaps_and_its_killer_takes_its_charges():
    delayed_attacker = "weapon: sword, policy: [{do: attack, if: phase == 2}]"
    log = run_battle("Ay..x", [16, 4], phases=2, A=delayed_attacker, x="decay_demon, hp: 5")
    assert (log.board, list_hits(log, "x")) == ("A...y", [("A", "dark", 1)])


def test_decay_demon_knocks_out_summon():
    summoner = "summons: [bear], mysteries: {summoning: 1}, policy: [summoning]"
    log = run_battle("A....x", [1, 1], A=summoner, x="decay_demon")
    assert (log.get_values("out", "target"), log["x"]["hp"]) == (["bear+1"], 8)


def test_decay_demon_revives_only_as_last_demon():
    delayed_attacker = "weapon: sword, policy: [{do: attack, if: phase == 2}]"
    alone = run_battle("Ax", [9, 4, 3], phases=2, A=delayed_attacker, x="decay_demon, hp: 5")
    assert alone.format_events("revive") == ["x stands up with 2"]
    assert not run_battle(
        "Ax.y", [9, 4], phases=2, A=delayed_attacker, x="decay_demon, hp: 5", y="tags: [demon]"
    ).find_events("revive")


def test_forest_spirit_reacts_to_one_physical_hit_per_phase():
    log = run_battle("AxB", [4, 4, 1], A=SWORDSMAN, B=SWORDSMAN, x="forest_spirit")
    assert list_hits(log, "x") == [("A", "water", 2), ("A", "earth", 3)]
    assert list_hits(run_battle("A.x", [5, 6], A=CASTER, x="forest_spirit"), "x") == [("A", "physical", 6)]


def test_forest_spirit_turns_hp_into_mana():
    hero = run_battle("Ax", [16], x="forest_spirit")["A"]
    assert (hero["hp"], hero["mp"]) == (17, 3)


def test_goblin_lord_is_stronger_among_goblins():
    goblin = "tags: [goblin]"
    log = run_battle("Axy.z", [10, 2, 5], phases=2, x="goblin_lord", y=goblin, z=goblin)
    assert list_hits(log) == [("A", "physical", 2 + 1), ("A", "fire", 1 + 2)]


def test_goblin_lord_shields_the_goblins_next_to_him_from_fire():
    goblin = "tags: [goblin]"
    futile_caster = CASTER.replace("policy: [fire_trick]", "policy: [{do: fire_trick, if: ability.futile}]")
    log = run_battle("A.yx.z.B", [19], A=futile_caster, B=CASTER, x="goblin_lord", y=goblin, z=goblin)
    assert list_hits(log) == [("y", "fire", 0), ("z", "fire", 2)]
    assert log["z"]["hp"] == 20


def test_goblin_lord_summons_a_small_goblin():
    log = run_battle("A.......x", [1, 1], x="goblin_lord")
    assert (log["goblin_runt+1"]["hp"], log["x"]["mp"]) == (4, 8)


def test_goblin_lord_attacks_on_his_second_4():
    assert list_hits(run_battle("Ax", [4, 4, 2], x="goblin_lord")) == [("A", "physical", 2)]
