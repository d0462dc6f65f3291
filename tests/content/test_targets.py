"""Tests that an encounter's `target` is parsed in every notation and does not affect the simulation."""

import pytest
import yaml

import sim
from sim.compiler import compile_scenario
from sim.content.bundled import list_bundled_scenarios
from sim.content.yaml_patch import build_yaml_patch, to_standalone_data

BATTLE_YAML = "party: {hero: {hp: 5}}\nfoes: {rat: {hp: 2, attack: {damage: 1}}}\n"
CAMPAIGN_YAML = """
party: {hero: {hp: 5}}
encounters:
  den: {foes: {rat: {hp: 2, attack: {damage: 1}}}, target: 0.7..0.9}
  road: {foes: {rat: {hp: 1, attack: {damage: 1}}}}
campaign: {days: [[road, den]]}
"""


def list_targets(scenario):
    return [encounter.target for encounter in scenario.encounters.values()]


@pytest.mark.parametrize(
    "text",
    ["0.7..0.9", "70..90%", "70%-90%", "70–90 %", "[0.7, 0.9]", "0,7..0,9", "от 70 до 90%", ".7 to .9"],
)
def test_target_notations_parse_identically(text):
    assert list_targets(sim.loads(f"{BATTLE_YAML}target: {text}")) == [(0.7, 0.9)]


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("0.8", "the minimum and the maximum win rate"),
        ("{low: 0.7}", "the minimum and the maximum win rate"),
        ("[0.1, 0.2, 0.3]", "the minimum and the maximum win rate"),
        ("-0.1..0.5", "the minimum and the maximum win rate"),
        ("70..90", "at most 1, or 100%"),
        ("0.9..0.7", "the lower bound must come first"),
        ("0.8..0.8", "exactly that"),
    ],
)
def test_invalid_target_is_rejected_with_line_number(text, expected_message):
    with pytest.raises(sim.InputError, match=f"<text>:3: target: .*{expected_message}"):
        sim.loads(f"{BATTLE_YAML}target: {text}")


def test_campaign_targets_are_per_encounter():
    campaign = sim.loads(CAMPAIGN_YAML)
    assert list_targets(campaign) == [(0.7, 0.9), None]
    assert list_targets(campaign.encounter("den")) == [(0.7, 0.9)]
    with pytest.raises(sim.InputError, match="target: with `encounters`, each encounter has its own"):
        sim.loads(f"{CAMPAIGN_YAML}target: 0.1..0.2")


def test_target_override_preserves_digest():
    campaign = sim.loads(CAMPAIGN_YAML)
    with_targets = campaign.set({"encounters.*.target": [0.5, 1]})
    assert list_targets(with_targets) == [(0.5, 1), (0.5, 1)]
    assert list_targets(campaign.set({"encounters.den.цель": None})) == [None, None]
    assert (with_targets.digest, compile_scenario(with_targets).digest) == (
        campaign.digest,
        compile_scenario(campaign).digest,
    )


def test_yaml_patch_preserves_encounter_target():
    patch_text = build_yaml_patch(sim.loads(CAMPAIGN_YAML).encounter("den").set({"foes.rat.hp": 3}))
    assert yaml.safe_load(patch_text)["encounters"]["den"]["target"] == "0.7..0.9"


@pytest.mark.slow
@pytest.mark.parametrize("name", list_bundled_scenarios())
def test_scenario_round_trips_as_single_file(name):
    scenario = sim.load(name).set({"party.*.weapon": None, "party.*.policy.params.low": 1, "party.*.hp+": 1})
    assert sim.load(to_standalone_data(scenario)).digest == scenario.digest
