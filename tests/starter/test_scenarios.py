"""The bundled scenarios have uncertain outcomes, and each bundled policy behaves as documented."""

from functools import cache
from math import sqrt
from pathlib import Path

import pytest

from sim.compiler import compile_scenario
from sim.content import load
from sim.content.bundled import list_bundled_policies, list_bundled_scenarios
from sim.layout.enums import Outcome
from sim.runner.chunk import run_chunk
from sim.runner.recording import record_battle
from tests.starter.helpers import run_battle

BATTLE_COUNTS = {"horde": 150, "hundred-days": 60, "first-week": 300, "long-road": 200}
SCENARIOS = sorted(list_bundled_scenarios())


def simulate_wins(scenario, battle_count):
    """Return a boolean array of whether each of `battle_count` runs was won."""
    compiled = compile_scenario(scenario)
    return run_chunk(compiled, 1, 0, battle_count).rows[:, compiled.columns.index("outcome")] == Outcome.WIN


@cache
def simulate_bundled_wins(name, *overrides):
    return simulate_wins(load(name).set(dict(overrides)), BATTLE_COUNTS.get(name, 600))


def assert_lower_win_rate(name, override):
    """Assert that `override` lowers the win rate by more than the paired 95% interval.

    `override` is a (path, value) pair.
    """
    differences = simulate_bundled_wins(name).astype(int) - simulate_bundled_wins(name, override)
    assert differences.mean() > 1.96 * differences.std(ddof=1) / sqrt(len(differences))


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(set(SCENARIOS) - {"first-adventure", "long-road"}))
def test_casual_win_rate_is_between_35_and_90_percent(name):
    assert 0.35 < simulate_bundled_wins(name, ("party.*.policy", "casual")).mean() < 0.9


def test_first_adventure_matches_rulebook_and_is_easy():
    adventure = load("first-adventure")
    assert {adventure.library.heroes[name].source for name in adventure.party} == {"twisted-terra"}
    deck = adventure.encounters["bats"]
    heroes = {cell for (side, _), cells in deck.cells.items() if side == "party" for cell in cells}
    assert (len(deck.map[0]), len(deck.map), heroes) == (9, 8, {(4, 5), (6, 5), (0, 6), (3, 6), (8, 7)})
    assert deck.cells["foes", "big_bat"] == ((5, 2),)
    assert set(deck.cells["foes", "bat"]) == {(3, 1), (7, 1), (2, 3), (6, 3)}
    assert simulate_bundled_wins("first-adventure").mean() > 0.99


def test_long_road_is_winnable_without_timeouts():
    """`python -m benchmarks.policy_table` also reports the trained win rate."""
    compiled = compile_scenario(load("long-road"))
    outcomes = run_chunk(compiled, 1, 0, 200).rows[:, compiled.columns.index("outcome")]
    assert 0.2 < (outcomes == Outcome.WIN).mean() < 0.5
    assert Outcome.TIMEOUT not in outcomes


def test_long_road_heroes_advance_and_use_published_time_techniques():
    road = load("long-road")
    techniques = [road.library.techniques[name] for name in road.in_play["techniques"]]
    assert {technique.source for technique in techniques if technique.aspect == "time"} == {"twisted-terra"}
    first, last = road.stages[0]["zario"], road.stages[-1]["zario"]
    assert [(hero.level, hero.hp, len(hero.mysteries)) for hero in (first, last)] == [(1, 10, 2), (4, 18, 4)]


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENARIOS)
def test_balanced_beats_naive(name):
    assert_lower_win_rate(name, ("party.*.policy", "naive"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["goblin-ambush", "first-week", "long-road"])
def test_removing_reserve_lowers_win_rate(name):
    assert_lower_win_rate(name, ("rules.reserve_cap", 0))


def test_removing_growth_lowers_win_rate():
    assert_lower_win_rate("first-week", ("rules.uses_per_win", 0))


@pytest.mark.slow
def test_balanced_matches_saver_with_finishing_punch():
    duel = load(Path(__file__).parents[1] / "cases" / "reserve-value.yaml").with_policy("balanced")
    assert simulate_wins(duel, 200_000).mean() >= 0.414


@pytest.mark.parametrize("goblins", [3, 10])
def test_ambush_map_fits_swept_goblin_counts(goblins):
    scenario = load("goblin-ambush").set({"foes.goblin.count": goblins})
    assert len(scenario.encounters["battle"].cells["foes", "goblin"]) == goblins


@pytest.mark.slow
def test_hundred_days_caps_all_mysteries_and_teaches_techniques():
    events = record_battle(load("hundred-days"), frames=False).events
    party = [state for state in _find_last_start_event(events)["creatures"] if "allowance" in state]
    assert [list(hero["allowance"].values()) for hero in party] == [[10] * 11] * 4
    learned_techniques = {event["technique"] for event in events if event["event"] == "learn"}
    assert learned_techniques == {"rainbow_ray", "shining_sword", "fire_jab"}
    assert {event["name"] for event in events if event["event"] == "happening"} == {
        "cache",
        "rockfall",
        "campfire",
    }


def _find_last_start_event(events):
    return next(event for event in reversed(events) if event["event"] == "start")


@pytest.mark.slow
@pytest.mark.parametrize(
    "policy", sorted(set(list_bundled_policies()) - {"cunning", "lookahead", "trained", "expert"})
)
def test_each_hero_beats_bat_with_policy(policy):
    for hero in load("goblin-ambush").library.heroes:
        duel = load({"use": ["starter"], "party": {hero: {"policy": policy}}, "foes": {"bat": {}}})
        assert simulate_wins(duel, 20).mean() > 0.5, hero


def count_punches(policy, foe="hp: 40", **rules):
    hero = f"weapon: gloves, techniques: [stolen_moment], policy: {policy}"
    return len(run_battle("Ax", rules=rules, A=hero, x=foe).find_events("act", origin="unarmed"))


def test_punch_count_depends_on_policy_foe_hp_and_reserve_cap():
    assert [count_punches(policy) for policy in ("brawler", "saver", "balanced")] == [1, 0, 0]
    assert count_punches("saver", "hp: 3") == 1
    assert count_punches("balanced", reserve_cap=0) == 1


@pytest.mark.slow
def test_balanced_punches_to_learn_monster_for_summoning():
    hero = "weapon: gloves, mysteries: {summoning: 1}, policy: balanced"
    assert run_battle("Ax", [1], A=hero, x="bat, hp: 40").get_values("identify", "learnt") == [True]


def test_the_archer_steps_back_before_it_shoots():
    board = "....A..x"
    assert run_battle(board, A="weapon: bow, policy: archer").board == ".A.....x"
    assert run_battle(board, A="weapon: bow, policy: balanced").board == "...A...x"


def test_support_heals_minor_damage():
    foe = "attack: {damage: 3}, policy: [attack], initiative: 500"
    heals = [
        run_battle("ABx", A=f"weapon: wand, policy: {policy}", x=foe)
        .get_values("act", "ability")
        .count("dew")
        for policy in ("support", "balanced")
    ]
    assert heals == [1, 0]


def test_thrifty_reserves_one_use_per_later_battle():
    def list_remaining_uses(policy):
        day = {
            "use": ["starter"],
            "rules": {"uses_per_win": 0},
            "party": {"hero": {"hp": 9, "weapon": "axe", "mysteries": {"enchantment": 3}, "policy": policy}},
            "encounters": {"post": {"map": "HM", "foes": {"post": {"hp": 1}}}},
            "campaign": {"days": [["post"] * 3]},
        }
        ends = [event for event in record_battle(load(day), frames=False).events if event["event"] == "end"]
        return [end["creatures"][0]["uses"]["enchantment"] for end in ends]

    assert (list_remaining_uses("thrifty"), list_remaining_uses("balanced")) == ([2, 1, 0], [0, 0, 0])


def test_cunning_policy_uses_best_action_on_weakest_hero():
    log = run_battle("AxB", [2], B="hp: 9", x="salamander, policy: cunning")
    assert log.format_events("act", actor="x") == ["x uses scorch on B"]
