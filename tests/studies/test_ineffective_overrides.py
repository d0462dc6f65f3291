"""Overrides and axes that do not affect the simulation are detected."""

import pytest

import sim
from sim.errors import InputError
from tests.studies.helpers import get_cautions, load_case

pytestmark = pytest.mark.slow

AMBUSH = sim.load("goblin-ambush")
HP_PATH = "foes.goblin.hp"
[ALIAS, *_] = AMBUSH.library.monsters["goblin"].aliases


def get_ineffective_overrides(result):
    return {subject for kind, subject in get_cautions(result) if kind == "hidden_setting"}


@pytest.mark.parametrize("study", [sim.sweep, sim.tune])
@pytest.mark.parametrize(
    ("scenario", "vary"),
    [
        (AMBUSH, {HP_PATH: [1, 50], "foes.*.hp": [6]}),
        (AMBUSH, {HP_PATH: [1, 50], f"foes.{ALIAS}.hp": [6, 7]}),
        (AMBUSH, {"monsters.goblin.hp": [1, 50], HP_PATH: [6, 7]}),
        (AMBUSH, {"party.zario.policy": ["naive", "saver"], "party.*.policy": ["brawler"]}),
        (AMBUSH, {"rules.uses_per_win": [1, 2]}),
        (AMBUSH, {"party.zario.reserve": [20, 30]}),
        (AMBUSH.set({"foes.goblin.count": 0}), {HP_PATH: [1, 50]}),
    ],
)
def test_ineffective_axis_raises(study, scenario, vary):
    with pytest.raises(InputError) as error:
        study(scenario, vary, battles=5)
    assert f"Varying {next(iter(vary))} changes nothing" in str(error.value)


def test_axis_effective_in_only_some_cells_is_accepted():
    table = sim.sweep(AMBUSH, {HP_PATH: [1, 50], "foes.goblin.count": [0, 5]}, 20).table
    assert table["win"][0] == table["win"][2] > table["win"][3]


def test_axis_with_identical_results_is_cautioned():
    result = sim.sweep(load_case("duel"), {"party.hero.mp": [0, 5], "foes.brute.hp": [5, 14]}, 50)
    assert get_cautions(result) == {("flat_axis", "party.hero.mp")}


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({HP_PATH: 1, "foes.*.hp": 6}, {f"{HP_PATH}=1"}),
        ({HP_PATH: 6, "foes.*.hp": 9}, {f"{HP_PATH}=6"}),
        ({HP_PATH: 1, f"foes.{ALIAS}.hp": 9}, {f"{HP_PATH}=1"}),
        ({"monsters.goblin.hp": 30, HP_PATH: 7}, {"monsters.goblin.hp=30"}),
        ({HP_PATH: 7, "monsters.goblin.hp": 30}, {"monsters.goblin.hp=30"}),
        ({f"{HP_PATH}+": 2, "foes.*.hp": 6}, {f"{HP_PATH}+=2"}),
        ({"rules.unlock_every": 2}, {"rules.unlock_every=2"}),
        ({"foes.goblin.count": 0, HP_PATH: 50}, {f"{HP_PATH}=50"}),
        ({HP_PATH: 6, "rules.reserve_cap": 12, "party.*.policy": "balanced"}, set()),
        ({"foes.*.hp": 9, HP_PATH: 6}, set()),
        ({HP_PATH: 9, f"{HP_PATH}+": 1}, set()),
        ({"name": "Renamed", "foes.goblin.note": "mine"}, set()),
    ],
)
def test_ineffective_override_is_cautioned(overrides, expected):
    result = sim.run(AMBUSH.set(overrides), 5)
    assert get_ineffective_overrides(result) == expected
    assert ("change nothing" in str(result)) == bool(expected)


def test_policy_or_encounter_option_can_make_override_ineffective():
    assert get_ineffective_overrides(sim.run(AMBUSH.set({"party.zario.policy": "naive"}), 5, policy="saver"))
    week = sim.load("first-week")
    first, second, *_ = week.encounters
    changed = week.set({f"encounters.{second}.foes.*.hp": 99})
    assert get_ineffective_overrides(sim.run(changed, 5, encounter=first))
    assert not get_ineffective_overrides(sim.run(changed, 5))


def test_axis_shadows_override_or_single_valued_axis():
    assert get_ineffective_overrides(sim.sweep(AMBUSH.set({HP_PATH: 9}), {HP_PATH: [1, 2]}, 5)) == {
        f"{HP_PATH}=9"
    }
    assert get_ineffective_overrides(sim.sweep(AMBUSH, {HP_PATH: [9], "foes.*.hp": [1, 2]}, 5)) == {
        f"{HP_PATH}=9"
    }


def test_override_used_by_any_part_of_result_is_effective():
    assert not get_ineffective_overrides(
        sim.compare(AMBUSH.set({HP_PATH: 9}), vs={"foes.*.hp": 7}, battles=5)
    )
    assert not get_ineffective_overrides(sim.run(AMBUSH.set({HP_PATH: 9}).set({HP_PATH: 7}), 5))
    report = sim.report(load_case("duel", {"rules.uses_per_win": 2}), 5, days=2, quick=True)
    assert not any(map(get_ineffective_overrides, report.answers.values()))


def test_policy_replaced_by_every_variant_is_cautioned():
    scenario, caution = load_case("reserve-value"), ("hidden_setting", "policy=naive")
    assert caution in get_cautions(sim.reserve(scenario, [0, 12], ["saver"], 5, policy="naive"))
    assert caution not in get_cautions(sim.reserve(scenario, [0, 12], ["saver", "naive"], 5, policy="naive"))
    assert caution in get_cautions(
        sim.sweep(scenario, {"party.hero.policy": ["saver", "brawler"]}, 5, policy="naive")
    )
    assert caution not in get_cautions(sim.sweep(scenario, {"party.hero.hp": [5, 6]}, 5, policy="naive"))
    assert not sim.sweep(scenario, {"party.hero.hp": [5, 6]}, 5, policy="saver").provenance.hidden
    by_override = sim.reserve(scenario.set({"party.hero.policy": "naive"}), [0, 12], ["saver"], 5)
    assert by_override.provenance.hidden == ("party.hero.policy=naive",)


def test_rule_that_acts_only_between_battles_is_effective_if_campaigns_are_played():
    week = sim.load("first-week").set({"rules.uses_per_win": 0})
    result = sim.run(week, 5)
    assert not get_ineffective_overrides(result)
    assert "change nothing" not in str(result)
    assert get_ineffective_overrides(sim.run(week, 5, as_met=False)) == {"rules.uses_per_win=0"}


def test_mystery_limit_is_effective_if_it_limits_a_reached_milestone():
    overrides = {"mysteries.mend": {"heal": 1}, "milestones.up": {"opens": "mend"}, "reached": "up"}
    result = sim.run(load_case("duel", overrides).set({"rules.mysteries_max": 0}), 5)
    assert not get_ineffective_overrides(result)


def test_override_of_a_policy_that_the_study_assigns_is_effective():
    scenario = load_case("duel").set({"policies.trained.training": 0.01})
    result = sim.run(scenario, 5, skill=True)
    assert not get_ineffective_overrides(result)
    assert get_ineffective_overrides(sim.run(scenario, 5)) == {"policies.trained.training=0.01"}


def test_axis_may_change_a_definition_that_only_some_cells_use():
    axes = {"foes.goblin.base": ["goblin", "bear"], "monsters.bear.hp": [1, 500]}
    wins = sim.sweep(AMBUSH, axes, 20).table["win"]
    assert wins[0] == wins[1]
    assert wins[2] > wins[3]


def test_training_option_sets_the_budget_of_every_policy_that_trains():
    duel = load_case("duel")
    by_option = sim.run(duel, 5, policy="trained", training=0.01)
    by_override = sim.run(duel.with_policy("trained").set({"policies.trained.training": 0.01}), 5)
    assert by_option.provenance.scenario_digest == by_override.provenance.scenario_digest
    assert (by_option.provenance.settings, by_option.provenance.hidden) == (("training=0.01",), ())
    replay = sim.replay(duel, policy="trained", training=0.01)
    assert replay.provenance.scenario_digest == by_option.provenance.scenario_digest
    assert get_ineffective_overrides(sim.run(duel, 5, training=1)) == {"training=1"}
