"""A replay reproduces the battle of a run, and each named pick selects a matching battle."""

import json

import pytest

from sim import run
from sim.content import load
from sim.errors import InputError
from sim.runner.recording import record_battle
from sim.studies.replay.study import replay
from tests.html.scenarios import CASES_DIRECTORY, SKIRMISH

pytestmark = pytest.mark.slow

DUEL, NIGHT, GROWTH = (load(CASES_DIRECTORY / f"{name}.yaml") for name in ("duel", "night", "growth"))


@pytest.fixture(scope="module")
def rows():
    battles = run(SKIRMISH, 1000, seed=7).battles
    return battles.assign(party_hp=battles["knight.hp"] + battles["witch.hp"])


def get_picked_row(pick, rows):
    return rows.iloc[replay(SKIRMISH, pick, seed=7, battles=len(rows)).battle]


def test_replay_matches_run_row_at_same_index(rows):
    result = replay(SKIRMISH, 731, seed=7)
    row = rows.drop(columns=["battle", "party_hp"]).iloc[731].to_dict()
    assert {column: result.row[column] for column in row} == row
    assert (result.outcome, result.end["phase"]) == (row["outcome"], row["phases"])
    assert result.row != replay(SKIRMISH, 731, seed=8).row


def test_replay_matches_run_with_encounter_and_policy():
    row = run(NIGHT, 6, policy="naive").encounters["wolf"].battles.drop(columns="battle").iloc[5].to_dict()
    assert row.items() <= replay(NIGHT, 5, encounter="wolf", policy="naive").row.items()


@pytest.mark.parametrize("outcome", ["win", "loss"])
def test_typical_battle_is_near_median_of_its_outcome(rows, outcome):
    row, same_outcome_rows = get_picked_row(f"typical-{outcome}", rows), rows[rows["outcome"] == outcome]
    assert row["outcome"] == outcome
    for metric in ("phases", "party_hp", "foes_hp"):
        assert (
            same_outcome_rows[metric].quantile(0.3) <= row[metric] <= same_outcome_rows[metric].quantile(0.7)
        )


def test_worst_loss_has_maximum_foe_hp(rows):
    assert get_picked_row("worst-loss", rows)["foes_hp"] == rows[rows["outcome"] == "loss"]["foes_hp"].max()


def test_closest_battle_has_minimum_remaining_hp(rows):
    row = get_picked_row("closest", rows)
    assert row["party_hp"] + row["foes_hp"] == (rows["party_hp"] + rows["foes_hp"]).min()


def test_pick_without_matching_battle_is_rejected():
    with pytest.raises(InputError, match="no loss in the first 50 battles"):
        replay(DUEL.set({"foes.brute.hp": 1}), "typical-loss", battles=50)


def test_campaign_battle_replays_concatenate_to_full_log():
    recording = record_battle(NIGHT, seed=1, index=3)
    battles = [replay(NIGHT, battle, campaign=3) for battle in range(recording.row["battles"])]
    assert len(battles) > 1
    assert [event for battle in battles for event in battle.events] == recording.events
    assert all(battle.frames[-1].creatures == battle.end["creatures"] for battle in battles)
    with pytest.raises(InputError, match=f"Campaign 3 has no battle 99: it has only {len(battles)}"):
        replay(NIGHT, 99, campaign=3)


def test_a_won_battle_of_a_campaign_ends_with_its_reward():
    result = replay(GROWTH, "typical-win", campaign=2)
    assert [event["event"] for event in result.events[-2:]] == ["end", "grow"]


@pytest.mark.parametrize(("pick", "outcome"), [("typical-win", "win"), ("worst-loss", "loss")])
def test_campaign_pick_is_reproducible_by_indices(pick, outcome):
    result = replay(GROWTH, pick, battles=20)
    assert result.outcome == outcome
    assert replay(GROWTH, result.battle, campaign=result.campaign).events == result.events


def test_single_battle_scenario_replays_as_campaign():
    assert replay(DUEL.set({"foes.brute.hp": 1}), 2, campaign=0, days=3).start["day"] == 3


def test_scripted_dice_determine_outcome():
    result = replay(DUEL.set({"foes.brute.hp": 5}), dice="6, 1, 4")
    assert (result.outcome, result.end["phase"], result.dice_left, result.needs) == ("win", 1, (), None)


def test_unused_dice_are_reported():
    assert "2 of your dice were left over: 3, 2." in str(
        replay(DUEL.set({"foes.brute.hp": 5}), dice=[6, 1, 4, 3, 2])
    )


@pytest.mark.parametrize(
    ("dice", "next_die"), [([], "d6, rolled by hero for initiative"), ([6, 1, 4], "d20, rolled by brute")]
)
def test_exhausted_dice_are_reported_without_outcome(dice, next_die):
    result = replay(DUEL, dice=dice)
    assert (result.outcome, result.row) == (None, None)
    assert f"Your dice ran out before the battle ended. Next comes a {next_die}" in str(result)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"battle": "typical-wim"}, "Did you mean 'typical-win'"),
        ({"battle": -1}, "whole number from 0"),
        ({"battle": "closest", "dice": [1]}, "Give only one"),
        ({"dice": "4,x"}, "Die 2 must be a whole number"),
        ({"dice": 4}, "list of faces"),
        ({"dice": [7]}, "number 1 is 7, but at that point .* rolls a d6"),
        ({"sead": 1}, "Did you mean 'seed'"),
    ],
)
def test_invalid_arguments_are_rejected(arguments, message):
    with pytest.raises(InputError, match=message):
        replay(DUEL, **arguments)


def test_save_format_follows_suffix(tmp_path):
    result = replay(SKIRMISH)

    def save_and_read(name):
        return result.save(tmp_path / name).read_text(encoding="utf-8")

    assert [json.loads(line) for line in save_and_read("log.jsonl").splitlines()] == result.events
    assert json.loads(save_and_read("log.json"))["row"] == result.row
    assert save_and_read("log.txt") == f"{result}\n"
    assert save_and_read("log.html").startswith("<!DOCTYPE html>")
    with pytest.raises(InputError, match="End the file name in"):
        result.save(tmp_path / "log.pdf")
