"""Tests of campaign loading and of conversion between campaigns and single battles."""

import pytest

from tests.content.helpers import get_error_message, get_load_error, load_scenario

ENCOUNTERS_YAML = """
events: {chest: {aliases: [сундук], rest: 2}, trap: {wound: 1, who: heor}}
encounters:
  bats: {foes: {bat: {hp: 1, count: 5, attack: {damage: 1}}}}
  camp: {map: "H...M.M", foes: {orc: {hp: 4, attack: {damage: 1}}}}
"""
CAMPAIGN_YAML = ENCOUNTERS_YAML + "campaign: {days: [[bats], [], [camp, сундук, bats]], repeat: 2}"


def test_campaign_days_resolve_encounters_and_events():
    loaded = load_scenario(CAMPAIGN_YAML)
    assert loaded.campaign.days == (("bats",), (), ("camp", "chest", "bats"))
    assert loaded.in_play["events"] == ("chest",)
    assert loaded.encounters["camp"].cells["foes", "orc"] == ((4, 0),)


def test_extracted_encounter_accepts_battle_and_encounter_paths():
    camp = load_scenario(CAMPAIGN_YAML).encounter("camp")
    assert (camp.campaign, list(camp.encounters), camp.in_play["events"]) == (None, ["battle"], ())
    assert camp.encounters["battle"] == load_scenario(CAMPAIGN_YAML).encounters["camp"]
    assert camp.set({"encounters.camp.foes.orc.hp": 9}).get("foes.orc.hp") == 9
    assert "Did you mean 'camp'?" in get_error_message(load_scenario(CAMPAIGN_YAML).encounter, "cmap")


def test_as_campaign_repeats_single_battle():
    loaded = load_scenario().as_campaign(30).set({"foes.rat.hp": 7})
    assert (loaded.campaign.days, loaded.campaign.repeat, loaded.campaign.on_defeat) == (
        (("battle",),),
        30,
        "end",
    )
    assert loaded.encounters["battle"].foes["rat"].hp == 7
    assert "at least 1" in get_error_message(load_scenario().as_campaign, 0)


def test_unused_encounter_warns():
    (warning,) = load_scenario(ENCOUNTERS_YAML + "campaign: {days: [[bats]]}").warnings
    assert "encounters.camp: no day" in warning


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "requires a campaign"),
        ("campaign: {days: [[bat]]}", "Did you mean 'bats'?"),
        ("campaign: {days: [[chest]]}", "no day has a battle"),
        ("campaign: {days: [[bats, trap]]}", "Did you mean 'hero'?"),
        ("campaign: {days: [[bats]], repeats: 2}", "Did you mean 'repeat'?"),
        ("campaign: {days: [[bats]]}\nmap: HM", "each encounter has its own"),
        ("  cave: {mapp: HM, foes: {x: {hp: 1}}}\ncampaign: {days: [[cave]]}", "Did you mean 'map'?"),
    ],
)
def test_invalid_campaign_is_rejected(text, expected_message):
    assert expected_message in get_load_error(ENCOUNTERS_YAML + text)
