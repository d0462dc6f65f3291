"""Immunity to auras by name or tag holds against every giver; `auras` holds only against other givers."""

import pytest

from tests.scenario_builder import run_board

HASTE = "haste: {tags: [swift], bonus: {speed: 2}}"
HURRY = "hurry: {aspect: mana, target: self, aura: haste}"
WARD = "ward: {immune: [haste]}"
CHARM = "charm: {bonuses: [{if: \"wears('charm')\", immune: [haste]}]}"


@pytest.mark.parametrize(
    ("immunity", "expected_speed"),
    [
        ("immune: [haste]", 3),
        ("immune: [swift]", 3),
        ("auras: [ward]", 3),
        ("gear: [charm]", 3),
        ("immune: [auras, haste]", 3),
        ("immune: [auras]", 5),
    ],
)
def test_immunity_to_a_self_applied_aura(immunity, expected_speed):
    hero = f"{immunity}, techniques: [hurry], policy: [hurry]"
    log = run_board("Ax", A=hero, auras=f"{HASTE}, {WARD}", techniques=HURRY, gear=CHARM)
    assert log["A"]["speed"] == expected_speed
    assert len(log.find_events("act")) == (expected_speed == 5)  # the script wastes no action


def test_wild_monster_is_immune_to_its_own_aura():
    monster = "immune: [haste], actions: {hurry: {roll: 1-20, target: self, aura: haste}}"
    log = run_board("Ax", x=monster, auras=HASTE, dice=[5])
    assert log.format_events("act", "aura") == ["x uses hurry on x"]


@pytest.mark.parametrize(
    ("immunity", "expected_auras"), [("haste", {}), ("swift", {}), ("auras", {"haste": 1})]
)
def test_immunity_to_an_own_trait(immunity, expected_auras):
    log = run_board("Ax", x=f"immune: [{immunity}], auras: [haste]", auras=HASTE)
    assert log["x"]["auras"] == expected_auras
