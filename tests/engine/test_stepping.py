"""Stepping through a battle from Python."""

import copy
import random
from itertools import product

import pytest

from sim import Battle, InputError, load
from tests.oracle import extract_scenario_data, validate_log
from tests.oracle.grid import Grid, get_footprint
from tests.oracle.scenario_generator import ScenarioGenerator
from tests.scenario_builder import build_scenario
from tests.studies.helpers import load_case


def apply_only_action(battle, *args, **filters):
    """Apply the single legal action that matches `args` and `filters`."""
    [action] = battle.legal_actions(*args, **filters)
    battle.apply(action)


def play_to_end(battle):
    while not battle.over:
        actions_by_priority = (
            battle.legal_actions(verb) for verb in ("attack", "unarmed", "approach", "end")
        )
        battle.apply(next(filter(None, actions_by_priority))[0])
    return battle


def play_random_actions(battle, rng, max_actions=150):
    """Play random actions, then only end turns after `max_actions`.

    The origin is sampled first, because moves would otherwise dominate the sample.
    """
    while not battle.over:
        origins = sorted({action.origin for action in battle.legal_actions()})
        origin = rng.choice(origins) if battle.actions_taken < max_actions else "end"
        battle.apply(rng.choice(battle.legal_actions(origin)))
    return battle


def test_battle_pauses_at_first_choice_and_exposes_view():
    battle = Battle(build_scenario("x.A.y", x="initiative: 999, hp: 4, attack: {damage: 3}"))
    view = battle.view()
    assert (battle.hero, battle.over, battle.outcome) == ("A", False, None)
    assert (view.day, view.phase, view.acting) == (1, 1, ("A",))
    assert (view["A"].hp, view["A"].ap, view["A"].ca) == (7, 3, 1)
    assert [(foe.name, foe.hp, foe.at) for foe in view.foes] == [("x", 4, [1, 0]), ("y", 10, [4, 0])]
    assert view.party == [view["A"]]
    assert "Phase 1: A" in repr(battle)


def test_legal_actions_are_complete_with_walks_and_costs():
    scenario = build_scenario(
        ".A.x",
        A="weapon: club, techniques: [jab, nova], inventory: {potion: 1}",
        techniques="jab: {aspect: time, cost: 2, damage: 1}",
    )
    actual = {
        (
            action.ability,
            action.target,
            action.to,
            action.steps,
            action.aspect,
            action.cost,
            action.combat_action,
            action.item,
        )
        for action in Battle(scenario).legal_actions()
    }
    assert actual == {
        ("club", "x", (2, 0), 1, None, 0, True, None),
        ("jab", "x", (2, 0), 1, "time", 2, True, None),
        ("unarmed", "x", (2, 0), 1, None, 0, True, None),  # after the step, fewer than 3 AP remain
        ("approach", "x", (2, 0), 1, None, 0, False, None),
        ("retreat", None, (0, 0), 1, None, 0, False, None),
        ("move", None, (0, 0), 1, None, 0, False, None),
        ("move", None, (2, 0), 1, None, 0, False, None),
        ("unequip", "A", (1, 0), 0, None, 3, False, "club"),
        ("end", None, (1, 0), 0, None, 0, False, None),
    }


def test_hero_can_punch_but_not_walk_after_attacking():
    battle = Battle(build_scenario(".Ax", A="weapon: club"))
    apply_only_action(battle, "attack")
    assert battle.view()["x"].hp == 8
    assert {action.origin for action in battle.legal_actions()} == {"unarmed", "unequip", "end"}


def test_legal_actions_filter_by_name_origin_and_target():
    battle = Battle(build_scenario("xAy", A="weapon: club"))
    assert [action.target for action in battle.legal_actions("attack")] == ["x", "y"]
    assert battle.legal_actions("club") == battle.legal_actions("attack")
    assert {action.target for action in battle.legal_actions(target="y")} == {"y"}
    assert battle.legal_actions("nova") == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda battle: battle.legal_actions("atack"), "Did you mean 'attack'"),
        (lambda battle: battle.legal_actions(target="brut"), "Did you mean 'brute'"),
        (lambda battle: battle.legal_actions(hero="heor"), "Did you mean 'hero'"),
        (lambda battle: battle.view()["brut"], "Did you mean 'brute'"),
        (lambda battle: battle.apply("attack"), "not one of legal_actions"),
        (lambda battle: battle.copy(seed="one"), "seed must be a whole number"),
        (lambda battle: Battle(battle.scenario, manual=["heor"]), "Did you mean 'hero'"),
        (lambda battle: Battle(battle.scenario, seed=-1), "seed must be a whole number"),
        (lambda battle: Battle(battle.scenario, index=-1), "indices start at 0"),
    ],
)
def test_invalid_argument_raises_descriptive_error(call, message):
    with pytest.raises(InputError, match=message):
        call(Battle(load_case("duel")))


def test_stale_action_is_rejected_without_changing_state():
    battle = Battle(build_scenario("Ax", A="weapon: club"))
    [strike] = battle.legal_actions("attack")
    battle.apply(strike)
    before = battle.view()
    with pytest.raises(InputError, match="not one of legal_actions"):
        battle.apply(strike)
    assert battle.view() == before
    apply_only_action(battle, "end")
    assert (battle.outcome, battle.hero, battle.legal_actions()) == ("timeout", None, [])
    with pytest.raises(InputError, match="the battle is over"):
        battle.apply(strike)


def test_heroes_who_share_a_turn_may_interleave():
    battle = Battle(
        build_scenario("AxB", A="weapon: club, initiative: 999", B="weapon: club, initiative: 999")
    )
    apply_only_action(battle, "attack", hero="B")
    apply_only_action(battle, "attack")
    apply_only_action(battle, "unarmed", hero="B")
    apply_only_action(battle, "end")
    assert [event["actor"] for event in battle.events if event["event"] == "act"] == ["B", "A", "B"]
    assert battle.hero == "B"


def test_non_manual_heroes_follow_their_policy():
    battle = Battle(build_scenario("AxB", A="weapon: club, policy: [attack]"), manual="B")
    assert (battle.hero, battle.view()["x"].hp) == ("B", 8)


def test_a_manual_hero_still_reacts_by_its_policy():
    scenario = build_scenario(
        "Ax",
        A="tricks: [riposte], policy: [riposte]",
        x="initiative: 999, attack: {damage: 1}",
        tricks="riposte: {when: hit, damage: 4}",
    )
    assert Battle(scenario).view()["x"].hp == 6


@pytest.mark.slow
@pytest.mark.parametrize("duplicate", [Battle.copy, copy.copy, copy.deepcopy])
def test_battle_copy_is_independent_and_rolls_same_dice(duplicate):
    battle = Battle("boss")
    while not any(creature.summoned for creature in battle.view().foes):
        apply_only_action(battle, "end")
    before, events = battle.view(), list(battle.events)
    battle_copy = play_to_end(duplicate(battle))
    assert (battle.view(), battle.events) == (before, events)
    assert play_to_end(battle).events == battle_copy.events


def test_seeded_copy_rolls_different_dice():
    battle = Battle(load_case("duel"))
    event_logs = [play_to_end(battle.copy(seed)).events for seed in (1, 1, 2)]
    assert event_logs[0] == event_logs[1] != event_logs[2]
    assert {play_to_end(battle.copy(seed)).outcome for seed in range(20)} == {"win", "loss"}
    assert play_to_end(battle).events == play_to_end(Battle(load_case("duel"))).events != event_logs[0]


def test_hidden_stats_hide_a_monster_until_it_is_punched():
    battle = Battle(build_scenario("xAy", x="defence: {physical: 1}", rules="hidden_stats: true"))
    unidentified = battle.view()["x"]
    assert (unidentified.identified, unidentified.hp, unidentified.max_hp, unidentified.defence) == (
        False,
        None,
        None,
        None,
    )
    battle.apply(battle.legal_actions("unarmed", target="x")[0])
    view = battle.view()
    assert (view["x"].identified, view["x"].hp, view["x"].defence["physical"]) == (True, 10, 1)
    assert (view["y"].hp, view["A"].hp) == (None, 10)


@pytest.mark.parametrize("diagonals", ["one", "free", "none"])
def test_view_distance_matches_oracle(diagonals):
    view = Battle(build_scenario("A.#.y .xx.. .xx.. ...z.", rules=f"diagonals: {diagonals}")).view()
    for pair in product(view.creatures.values(), repeat=2):
        bodies = (get_footprint(tuple(creature.at), tuple(creature.size)) for creature in pair)
        assert view.distance(pair[0].name, pair[1].name) == Grid([], diagonals).measure_distance(*bodies)


def test_campaign_continues_across_battles():
    battle = Battle(
        build_scenario("Ax", A="weapon: club", x="hp: 2", campaign="days: [[fight], [fight, fight]]")
    )
    days = []
    while not battle.over:
        days.append(battle.view().day)
        apply_only_action(battle, "attack")
    assert (days, battle.outcome) == ([1, 2, 2], "win")


def test_aborted_battle_raises_on_every_later_call():
    battle = Battle(
        build_scenario("AxB", B="tricks: [nag], policy: [nag]", tricks="nag: {damage: 0}"), manual="A"
    )
    for call in (lambda: apply_only_action(battle, "end"), battle.legal_actions, battle.copy):
        with pytest.raises(InputError, match="never ends"):
            call()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["goblin-ambush", "boss", "rivals", "first-adventure"])
def test_random_actions_produce_valid_logs(name):
    scenario = load(name)
    validate_log(
        play_random_actions(Battle(scenario), random.Random(1)).events, extract_scenario_data(scenario)
    )


@pytest.mark.slow
def test_random_actions_in_generated_scenarios_produce_valid_logs():
    origins = set()
    for seed in range(40):
        rng = random.Random(seed)
        scenario = load(ScenarioGenerator(rng).generate_scenario())
        battle = play_random_actions(Battle(scenario), rng)
        validate_log(battle.events, extract_scenario_data(scenario))
        assert battle.view().party or battle.outcome != "win"
        origins |= {event["origin"] for event in battle.events if event["event"] == "act"}
    assert origins >= {"attack", "technique", "mystery", "item", "trick", "equip", "unequip", "give", "take"}


def test_listing_actions_is_pure_and_restricted_turn_consumes_charge():
    scenario = build_scenario(
        "Ax",
        A="weapon: club, auras: [bound]",
        auras="bound: {forbids: [attack], charges: 1}",
        rules="max_phases: 2",
    )
    battle = Battle(scenario)
    before = battle._engine.state["battle_state"].tobytes()
    assert battle.legal_actions("attack") == []
    assert battle._engine.state["battle_state"].tobytes() == before
    battle.apply(battle.legal_actions("end")[0])
    assert len(battle.legal_actions("attack")) == 1
