"""The oracle computes damage amounts exactly, and counts the events for which it cannot."""

import pytest

from sim.runner.recording import record_battle
from tests.oracle import RuleViolation, extract_scenario_data, validate_log
from tests.scenario_builder import build_scenario


def record_technique(ability):
    """Return (events, scenario data) of a battle in which A uses `ability` once on a row of foes."""
    scenario = build_scenario(
        "BAxy",
        A="weapon: sword, techniques: [art], auras: [glow], inventory: {potion: 3}, policy: [art]",
        x="hp: 99, tags: [kin], defence: {physical: 1, mana: 2}, attack: {damage: d4},"
        " policy: [{do: attack, if: phase > 1}]",
        y="hp: 99, tags: [kin]",
        weapons="sword: {damage: d6}",
        auras="glow: {bonus: {damage: 1}}",
        techniques=f"art: {{aspect: time, cost: 1, {ability}}}",
    )
    return record_battle(scenario, frames=False).events, extract_scenario_data(scenario)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ability", "correct_value", "wrong_value"),
    [
        ("effects: [{strike: weapon, extra: %s}]", "level", "2"),
        ("effects: [{strike: weapon, extra: %s}]", "d4", "d4+1"),
        ("effects: [{strike: weapon, times: %s}]", "2", "3"),
        ("effects: [{strike: weapon, pierce: %s}]", "no", "yes"),
        ("effects: [{strike: weapon, pierce: %s}]", "yes", "no"),
        ("effects: [{strike: itself, extra: %s}]", "0", "1"),
        ("effects: [{strike: command, extra: %s}]", "0", "1"),
        *(
            ('damage: "%s"', expression, f"{expression} + 1")
            for expression in (
                *(
                    "count('kin')",
                    "count('kin', 1)",
                    "target.count('kin')",
                    "stacks('glow')",
                    "items('potion')",
                ),
                *("target.defences", "target.defence('mana')", "enemies_within(1)", "allies_within(1)"),
                *("enemies", "allies", "enemies_hp // 10", "phase", "reserve_cap", "has('glow')"),
            )
        ),
        ("effects: [{roll: d20}, {heal: 1}, {damage: %s}]", "rolled + d4", "rolled + d4 + 1"),
        ("effects: [{drain: d6}, {damage: %s}]", "last", "last + 1"),
        ("effects: [{damage: 5}, {damage: %s, element: pure}]", "last", "5"),
        ("area: {radius: 1}, damage: %s", "12 // hits", "12"),
    ],
)
def test_damage_amount_is_checked_exactly(ability, correct_value, wrong_value):
    events, scenario_data = record_technique(ability % correct_value)
    assert set(validate_log(events, scenario_data)) == {"exact"}
    with pytest.raises(RuleViolation, match=r"^damage"):
        validate_log(record_technique(ability % wrong_value)[0], scenario_data)


def test_inexact_damage_checks_are_counted():
    assert validate_log(*record_technique("damage: target.threat // 1")) == {"waived": 1}
    assert validate_log(*record_technique("effects: [{damage: 3}, {damage: 4}]")) == {"several": 2}
