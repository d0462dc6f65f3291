"""Python functions as hero policies."""

import numpy as np
import pytest

import sim
from sim.compiler import compile_scenario
from sim.runner.chunk import run_chunk
from sim.runner.python_policy import run_python_chunk
from tests.scenario_builder import build_scenario
from tests.studies.helpers import load_case


def make_priority_policy(*verbs):
    """Return a policy equivalent to the lines `{do: VERB, target: weakest}` under `target_ties: first`."""

    def select_action(battle):
        for verb in verbs:
            if actions := battle.legal_actions(verb):
                view = battle.view()
                return min(actions, key=lambda action: view[action.target].hp)
        return None

    return select_action


EQUIVALENCE_CASES = {
    "walls and walks": (lambda: sim.load("goblin-ambush"), ["attack", "unarmed", "approach"]),
    "the reserve": (lambda: load_case("reserve-value"), ["nova", "attack"]),
    "a campaign": (lambda: sim.load("first-adventure"), ["attack", "approach"]),
}


@pytest.mark.slow
@pytest.mark.parametrize(("load_scenario", "verbs"), EQUIVALENCE_CASES.values(), ids=EQUIVALENCE_CASES)
def test_python_policy_matches_equivalent_line_policy(load_scenario, verbs):
    scenario = load_scenario()
    initiative_overrides = {
        f"party.{hero}.initiative": initiative for initiative, hero in enumerate(scenario.party, 2)
    }
    lines = [{"do": verb, "target": "weakest"} for verb in verbs]
    scenario = scenario.set({"rules.target_ties": "first", "party.*.policy": lines, **initiative_overrides})
    expected = run_chunk(compile_scenario(scenario), 3, 5, 12)
    functions = dict.fromkeys(scenario.party, make_priority_policy(*verbs))
    actual = run_python_chunk(
        scenario, compile_scenario(scenario, python_driven=functions), functions, 3, 5, 12
    )
    assert len(np.unique(expected.rows, axis=0)) > 1
    assert np.array_equal(actual.rows, expected.rows)
    assert np.array_equal(actual.day_rows, expected.day_rows)
    assert np.array_equal(actual.counters.encounters, expected.counters.encounters)


def test_closure_policy_controls_only_named_hero():
    called_for = set()

    def skip_turn(battle):  # a closure, which cannot be pickled for a worker process
        called_for.add(battle.hero)

    result = sim.run("goblin-ambush", 20, policies={"zario": skip_turn}, jobs=2)
    assert called_for == {"zario"}
    damage = result.creatures.set_index("creature")["damage"]
    assert damage["sarmik"] > damage["zario"]


def test_python_policy_controls_every_copy_of_entry():
    called_for = set()
    scenario = load_case("duel", {"party.hero.count": 2, "map": "HHM"})
    sim.run(scenario, 1, policies={"hero": lambda battle: called_for.add(battle.hero)})
    assert called_for == {"hero#1", "hero#2"}


def test_actions_on_battle_copies_do_not_change_rows_or_counters():
    attack_policy = make_priority_policy("attack")

    def try_actions_on_copies(battle):
        for action in battle.legal_actions():
            battle.copy(seed=7).apply(action)
        return attack_policy(battle)

    expected, actual = (
        sim.run(load_case("duel"), 5, policies={"hero": policy})
        for policy in (attack_policy, try_actions_on_copies)
    )
    assert actual.battles.equals(expected.battles)
    assert actual.abilities.equals(expected.abilities)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda battle: "attack", "policy of 'hero' returned 'attack'"),
        (lambda battle: battle.legal_actions("attack"), "Return one legal action"),
        (lambda battle: battle.apply(battle.legal_actions()[0]), "policy of 'hero' applied an action"),
    ],
)
def test_policy_contract_violation_raises_input_error(policy, message):
    with pytest.raises(sim.InputError, match=message):
        sim.run(load_case("duel"), 1, policies={"hero": policy})


def test_policy_exception_propagates_to_caller():
    with pytest.raises(ZeroDivisionError):
        sim.run(load_case("duel"), 1, policies={"hero": lambda battle: 1 / 0})


def test_endless_python_turn_raises_input_error():
    scenario = load_case("duel", {"party.hero.unarmed": {"cost": 0, "damage": 0}})
    with pytest.raises(sim.InputError, match="turn of 'hero' never ends"):
        sim.run(scenario, 1, policies={"hero": make_priority_policy("unarmed")})


def test_restriction_charges_expire_for_python_controlled_hero():
    restricting_aura = "ban: {forbids: [attack], charges: 2}"
    scenario = build_scenario(
        "Ax", A="weapon: club, auras: [ban]", auras=restricting_aura, rules="max_phases: 3"
    )
    assert sim.run(scenario, 1, policies={"A": make_priority_policy("attack")}).battles["foes_hp"][0] == 8


def test_otherwise_is_listed_as_separate_legal_action():
    scenario = build_scenario(
        "Ax", A="tricks: [jab]", tricks="jab: {cost: 2, damage: 1, otherwise: {cost: 1, damage: 9}}"
    )
    assert [action.cost for action in sim.Battle(scenario).legal_actions("jab")] == [2, 1]


def test_replaced_policy_lines_are_not_reported_as_unused():
    assert sim.run(load_case("duel"), 1, policies={"hero": make_priority_policy("attack")}).lines.empty
