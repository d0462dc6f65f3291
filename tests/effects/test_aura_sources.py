"""An aura applied by two sources: duration, ownership, upkeep and attribution."""

import pytest

import sim
from tests.scenario_builder import build_scenario, run_board


def make_two_source_options(aura, first_fields="", second_fields="", *, A="", B="", x="", **options):
    """Return scenario options in which A and then B give x `aura` in the first Phase."""
    trick_template = "{{once: battle, range: 3, target: enemy, effects: [{{damage: 0}}, {{aura: rot, {}}}]}}"
    return {
        "A": f"tricks: [one], policy: [one], {A}",
        "B": f"tricks: [two], policy: [two], {B}",
        "x": f"hp: 60, {x}" if "hp" not in x else x,
        "tricks": f"one: {trick_template.format(first_fields)}, two: {trick_template.format(second_fields)}",
        "auras": f"rot: {{{aura}}}",
        **options,
    }


def measure_attribution(metric, options, phases, battle_count=1):
    """Return the mean `metric` per battle attributed to A and to B."""
    scenario = build_scenario("AxB", **options).set({"rules.max_phases": phases})
    run_board("AxB", phases=phases, **options)  # validates the log
    creatures = sim.run(scenario, battle_count).creatures.set_index("creature")
    return [creatures.loc[name, metric] / battle_count for name in "AB"]


DAMAGE_TICK = "each_turn: [{damage: 2}]"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "expected_damage"),
    [
        ("turns: 5", "turns: 1", [10, 0]),
        ("turns: 3", "turns: 3", [0, 6]),
        ("turns: 1", "turns: 5", [0, 10]),
        ("", "turns: 1", [16, 0]),
        ("turns: 1", "", [0, 16]),
    ],
)
def test_shorter_reapplication_keeps_duration_and_source(first, second, expected_damage):
    assert (
        measure_attribution("damage", make_two_source_options(DAMAGE_TICK, first, second), 8)
        == expected_damage
    )


def test_timed_reapplication_does_not_end_trait():
    log = run_board("AxB", phases=3, **make_two_source_options("", "turns: 1", "turns: 1", x="auras: [rot]"))
    assert log["x"]["auras"] == {"rot": 1}


def test_shorter_transform_does_not_shorten_same_form():
    shapes = "effects: [{transform: wolf, turns: 3}, {transform: wolf, turns: 1}]"
    tricks = f"shift: {{once: battle, target: self, {shapes}}}"
    log = run_board(
        "Ax",
        A="tricks: [shift], policy: [shift]",
        tricks=tricks,
        monsters="wolf: {hp: 1}",
        phases=3,
        dice=None,
    )
    assert log["A"]["auras"] == {"wolf": 1}


def test_aura_reapplied_in_last_turn_lasts_through_next_turn():
    tricks = "up: {combat_action: true, target: self, effects: [{temp_hp: 1}, {aura: glow, turns: 1}]}"
    hero = "tricks: [up], policy: [{do: up, if: phase <= 2}]"
    log = run_board("Ax", A=hero, tricks=tricks, auras="glow: {}", phases=4)
    assert log.get_values("aura_end", "phase") == [3]


@pytest.mark.parametrize(("first", "expected_damage"), [("", [6, 6]), ("stacks: 3", [18, 6])])
def test_tick_damage_is_attributed_by_stacks(first, expected_damage):
    assert (
        measure_attribution("damage", make_two_source_options(f"{DAMAGE_TICK}, stacks: true", first), 3)
        == expected_damage
    )


def test_stacks_over_limit_are_not_attributed():
    assert measure_attribution(
        "damage", make_two_source_options(f"{DAMAGE_TICK}, stacks: 3", "stacks: 2", "stacks: 2"), 1
    ) == [4, 2]


def test_stacks_from_two_sources_tick_as_one_hit():
    options = make_two_source_options(f"{DAMAGE_TICK}, stacks: true", x="defence: {physical: 2}")
    assert measure_attribution("damage", options, 3) == [3, 3]


def test_healing_is_credited_by_stacks():
    options = make_two_source_options("each_turn: [{drain: 2}, {heal: 1}], stacks: true", "stacks: 2")
    assert measure_attribution("healing", options, 3) == [6, 3]


@pytest.mark.parametrize("metric", ["damage", "knockouts"])
def test_indivisible_amount_is_attributed_randomly_by_stacks(metric):
    first_mean, second_mean = measure_attribution(
        metric, make_two_source_options(f"{DAMAGE_TICK}, stacks: true", "stacks: 3", x="hp: 1"), 1, 2000
    )
    assert (first_mean + second_mean, first_mean) == (pytest.approx(1), pytest.approx(0.75, abs=0.04))


def test_source_dependent_tick_is_evaluated_per_source():
    options = make_two_source_options("each_turn: [{damage: level}], stacks: true", A="level: 5")
    assert measure_attribution("damage", options, 2) == [10, 2]


def test_tick_to_self_applies_to_each_source():
    log = run_board(
        "AxB", **make_two_source_options("each_turn: [{temp_hp: 1, to: self}], stacks: true", "stacks: 2")
    )
    assert log.get_final_values("temp_hp", "AB") == [2, 1]


def test_each_source_pays_upkeep_for_its_stacks():
    log = run_board("AxB", phases=2, **make_two_source_options("upkeep: 1, stacks: true", "stacks: 2"))
    assert log.format_events("pay", **{"for": "upkeep"}) == ["A pays 2 ap", "B pays 1 ap"]


def test_unpaid_upkeep_ends_only_unpaid_stacks():
    log = run_board("AxB", phases=2, **make_two_source_options("upkeep: 2, stacks: true", "stacks: 2"))
    assert (log.format_events("stacks_end"), log["x"]["auras"]) == (["x sheds the rot of A"], {"rot": 1})


def test_source_knockout_ends_only_its_stacks():
    slayer = "attack: {damage: 1}, policy: [{do: attack, target: weakest}]"
    options = make_two_source_options("upkeep: 1, stacks: true", B="hp: 1", x=slayer)
    log = run_board("AxB", phases=2, **options)
    assert (log.format_events("stacks_end"), log["x"]["auras"]) == (["x sheds the rot of B"], {"rot": 1})
