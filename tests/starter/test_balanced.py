"""`balanced` trades off control against damage and avoids futile attacks; `casual` is its first release."""

from functools import cache
from math import sqrt
from pathlib import Path

import numpy as np
import pytest

from sim.compiler import compile_scenario
from sim.content import load
from sim.content.bundled import list_bundled_scenarios
from sim.runner.chunk import run_chunk
from sim.runner.recording import record_battle
from tests.scenario_builder import run_board
from tests.starter.test_scenarios import simulate_wins
from tests.yaml_data import parse_yaml

TECHNIQUES = parse_yaml((Path(__file__).parents[1] / "fixtures" / "techniques.yaml").read_text("utf-8"))
BATTLE_COUNT = 1500


@cache
def load_with_test_techniques(name):
    return load(parse_yaml(list_bundled_scenarios()[name].read_text("utf-8")) | TECHNIQUES)


def grant_technique(name, hero, technique):
    scenario, path = load_with_test_techniques(name), f"party.{hero}.techniques"
    return scenario.set({path: [*scenario.get(path), technique]})


def assert_higher_win_rate(first, second):
    """Assert that `first` wins more than `second` by more than the paired 95% interval."""
    differences = simulate_wins(first, BATTLE_COUNT).astype(int) - simulate_wins(second, BATTLE_COUNT)
    assert differences.mean() > 1.96 * differences.std(ddof=1) / sqrt(BATTLE_COUNT)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["goblin-ambush", "boss", "corridor", "rivals", "first-week"])
def test_balanced_beats_casual(name):
    assert_higher_win_rate(load(name), load(name).with_policy("casual"))


AMBUSH_TECHNIQUES = ("war_cry", "hex", "time_bomb", "spring", "mire", "bulwark", "barrier", "wither", "venom")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "hero", "technique"),
    [
        *(("goblin-ambush", "ilizshan", technique) for technique in AMBUSH_TECHNIQUES),
        ("corridor", "sarmik", "gale"),
        ("rivals", "fray", "hush"),
    ],
)
def test_strong_technique_raises_win_rate(name, hero, technique):
    assert_higher_win_rate(grant_technique(name, hero, technique), load_with_test_techniques(name))


def test_pull_raises_win_rate_against_archers():
    archers = {"foes.goblin.attack": {"damage": "d4+1", "range": 9}, "foes.goblin.speed": 1}
    with_pull, baseline = (
        grant_technique("goblin-ambush", "ilizshan", "hook"),
        load_with_test_techniques("goblin-ambush"),
    )
    assert_higher_win_rate(with_pull.set(archers), baseline.set(archers))


@pytest.mark.parametrize("technique", ["pep_talk", "tickle", "hush"])
def test_balanced_skips_techniques_not_worth_combat_action(technique):
    """`hush` is useless here because goblins use no magic."""
    scenario = grant_technique("goblin-ambush", "ilizshan", technique)
    for seed in range(10):
        events = record_battle(scenario, seed, frames=False).events
        assert not [event for event in events if event["event"] == "act" and event["ability"] == technique]


def run_balanced_battle(board, hero="weapon: club", phases=1, seed=1, **sections):
    return run_board(
        board, A=f"mp: 9, {hero}, policy: balanced", phases=phases, dice=None, seed=seed, **sections
    )


def list_hero_actions(log):
    return log.format_events("act", actor="A")


STUN = {
    "techniques": "daze: {aspect: mana, cost: 1, aura: dazed}",
    "auras": "dazed: {turns: 1, forbids: [turn]}",
}


@pytest.mark.parametrize(
    ("weapon", "foe", "expected_action"),
    [
        ("club", "hp: 40, attack: {damage: 6}", "A uses daze on x"),
        ("maul", "hp: 40, attack: {damage: 6}", "A attacks x"),
        ("club", "hp: 40, attack: {damage: 1}", "A attacks x"),
        ("club", "hp: 2, attack: {damage: 6}", "A attacks x"),
        ("club", "hp: 40, attack: {damage: 6}, immune: [dazed]", "A attacks x"),
    ],
)
def test_balanced_chooses_between_stun_and_attack(weapon, foe, expected_action):
    log = run_balanced_battle(
        "Ax", f"weapon: {weapon}, techniques: [daze]", x=foe, weapons="maul: {damage: 9}", **STUN
    )
    assert list_hero_actions(log)[0] == expected_action


@pytest.mark.parametrize(
    ("board", "expected_action"), [("Ax.......", "A uses gust on x"), ("Ax#......", "A attacks x")]
)
def test_balanced_pushes_only_into_free_cells(board, expected_action):
    gust = "gust: {aspect: mana, cost: 1, effects: [{push: 6}]}"
    log = run_balanced_battle(
        board, "weapon: club, techniques: [gust]", x="speed: 2, attack: {damage: 6}", techniques=gust
    )
    assert list_hero_actions(log)[0] == expected_action


@pytest.mark.parametrize(
    ("ties", "expected_action"), [("row", "A uses gust on x"), ("column", "A attacks x")]
)
def test_balanced_predicts_push_direction(ties, expected_action):
    gust = "gust: {aspect: mana, cost: 1, effects: [{push: 6}]}"
    foe, hero = "speed: 2, attack: {damage: 6}", "speed: 0, weapon: club, techniques: [gust]"
    log = run_balanced_battle(
        "A........\n.x.......", hero, x=foe, techniques=gust, rules=f"push_ties: {ties}"
    )
    assert list_hero_actions(log)[0] == expected_action


def test_balanced_casts_stronger_buff():
    log = run_balanced_battle(
        "Ax",
        "weapon: club, techniques: [lesser, greater]",
        x="hp: 60",
        techniques="lesser: {aspect: mana, aura: keen}, greater: {aspect: mana, aura: wild}",
        auras="keen: {bonus: {damage: 3}}, wild: {bonus: {damage: 6}}",
    )
    assert list_hero_actions(log)[0] == "A uses greater on A"


@pytest.mark.parametrize(("hp", "expected_action"), [(1, "A punches y"), (2, "A attacks y")])
def test_balanced_finishes_adjacent_low_hp_foe(hp, expected_action):
    log = run_balanced_battle("xAy", x="hp: 30, attack: {damage: 3}", y=f"hp: {hp}")
    assert list_hero_actions(log)[0] == expected_action
    assert log["y"]["hp"] == 0 and log["x"]["hp"] < 30


PHYSICAL_PROTECTIONS = ["immune: [physical]", "defence: {physical: 2}", "resist: {physical: 2}"]
HIDDEN_STATS_RULE = "hidden_stats: true"
SPARK = "spark: {aspect: mana, cost: 1, damage: 1, element: fire}"


@pytest.mark.parametrize("protection", PHYSICAL_PROTECTIONS)
def test_balanced_skips_attacks_that_cannot_damage(protection):
    assert list_hero_actions(run_balanced_battle("Ax", x=protection, phases=3)) == []


@pytest.mark.parametrize("protection", PHYSICAL_PROTECTIONS)
def test_balanced_switches_to_distant_vulnerable_target(protection):
    log = run_balanced_battle("xA........y", x=protection, phases=5)
    assert set(log.get_values("act", "target", actor="A")) == {"y"}


@pytest.mark.parametrize("protection", PHYSICAL_PROTECTIONS)
def test_balanced_switches_to_weaker_effective_ability(protection):
    log = run_balanced_battle(
        "Ax", "weapon: club, techniques: [spark]", x=protection, techniques=SPARK, phases=2
    )
    assert list_hero_actions(log) == ["A uses spark on x"] * 2


def test_balanced_attacks_when_only_high_roll_deals_damage():
    log = run_balanced_battle(
        "Ax", "weapon: axe", x="defence: {physical: 5}", weapons="axe: {damage: d6}", phases=3
    )
    assert list_hero_actions(log) == ["A attacks x"] * 3


@pytest.mark.parametrize(("defence", "shots"), [(5, 1), (6, 0)])
def test_balanced_evaluates_target_dependent_damage(defence, shots):
    gun = "gun: {range: 9, effects: [{roll: d6}, {damage: rolled - target.defences, element: pure}]}"
    log = run_balanced_battle(
        "A......x", "weapon: gun, speed: 0", x=f"defence: {{mana: {defence}}}", weapons=gun
    )
    assert len(list_hero_actions(log)) == shots


@pytest.mark.parametrize(
    ("tags", "expected_action"), [("[goblin]", "A attacks x"), ("[]", "A uses blaze on x")]
)
def test_balanced_accounts_for_shared_immunity(tags, expected_action):
    log = run_balanced_battle(
        "Ax..y",
        "weapon: club, speed: 0, techniques: [blaze]",
        x=f"tags: {tags}",
        y="auras: [ward], tags: [goblin]",
        techniques="blaze: {aspect: mana, cost: 1, damage: 5, element: fire}",
        auras="ward: {immune: [fire], shared: {only: \"target.tagged('goblin')\"}}",
    )
    assert list_hero_actions(log) == [expected_action]


def test_balanced_skips_futile_reaction():
    riposte = "riposte: {aspect: mana, cost: 1, when: hit, damage: 2, element: dark}"
    logs = [
        run_balanced_battle(
            "Ax", "techniques: [riposte]", x=f"attack: {{damage: 1}}, immune: {immune}", techniques=riposte
        )
        for immune in ("[dark]", "[light]")
    ]
    assert ["A uses riposte on x" in list_hero_actions(log) for log in logs] == [False, True]


def test_balanced_uses_blocked_attack_to_spend_charges_or_trigger_reaction():
    auras = "shell: {bonus: {defence: {physical: 9}}, charges: 2}, "
    auras += "charm: {reactions: {burn: {when: attack, damage: 1, element: fire}}}"
    assert run_balanced_battle("Ax", x="auras: [shell]", auras=auras, phases=2)["x"]["hp"] < 10
    assert (
        run_balanced_battle("Ax", "weapon: club, auras: [charm]", x=PHYSICAL_PROTECTIONS[0], auras=auras)[
            "x"
        ]["hp"]
        == 9
    )


@pytest.mark.parametrize("protection", PHYSICAL_PROTECTIONS)
def test_balanced_identifies_foe_after_one_failed_attack_with_hidden_stats(protection):
    hero = "weapon: club, techniques: [spark]"
    log = run_balanced_battle("Ax", hero, x=protection, techniques=SPARK, rules=HIDDEN_STATS_RULE, phases=3)
    assert list_hero_actions(log) == ["A attacks x", "A punches x", "A uses spark on x", "A uses spark on x"]


@pytest.mark.parametrize("protection", PHYSICAL_PROTECTIONS)
def test_archer_switches_target_after_one_failed_shot_with_hidden_stats(protection):
    log = run_balanced_battle(
        "A.x.y", "weapon: bow, speed: 0", x=protection, rules=HIDDEN_STATS_RULE, phases=3
    )
    assert list_hero_actions(log) == ["A attacks x", "A attacks y", "A attacks y"]


def test_balanced_keeps_attacking_after_low_roll_with_hidden_stats():
    sling = "sling: {damage: d4, range: 5}"
    for seed in range(5):
        sections = {"x": "hp: 3, defence: {physical: 3}", "weapons": sling, "rules": HIDDEN_STATS_RULE}
        assert (
            run_balanced_battle("A..x", "weapon: sling, speed: 0", phases=60, seed=seed, **sections).outcome
            == "win"
        )


@pytest.mark.parametrize("hidden_stat", [*PHYSICAL_PROTECTIONS, "hp: 1", "hp: 90"])
def test_hidden_stats_do_not_affect_first_action(hidden_stat):
    def get_first_action(x, y):
        foes = {name: f"attack: {{damage: 3}}, {text}" for name, text in (("x", x), ("y", y))}
        return list_hero_actions(
            run_balanced_battle(
                "xAy", "weapon: club, techniques: [daze]", rules=HIDDEN_STATS_RULE, **foes, **STUN
            )
        )[0]

    assert get_first_action(hidden_stat, "") == get_first_action("", hidden_stat) == get_first_action("", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("param", "value"), [("low", 0), ("dire", 9), ("spare", 20), ("finish", 0), ("gain", 99)]
)
def test_each_policy_param_changes_results(param, value):
    scenario = grant_technique("goblin-ambush", "ilizshan", "hex" if param == "gain" else "quake")
    scenario = scenario.set({"party.farmael.techniques": ["stolen_moment", "surge_of_madness"]})
    changed = scenario.set({f"policies.balanced.params.{param}": value})
    assert not np.array_equal(
        *(run_chunk(compile_scenario(variant), 1, 0, 200).rows for variant in (scenario, changed))
    )
