"""A campaign's fight equals the same fight played fresh, when only Milestones precede it."""

import random

import pytest

from sim import load
from sim.compiler import compile_scenario
from sim.runner.chunk import run_chunk
from tests.oracle.scenario_generator import ScenarioGenerator
from tests.oracle.terrain_generator import TerrainScenarioGenerator
from tests.scenario_builder import run_board

HP_EXPRESSIONS = ("2d6+3*level", "d6*level+body", "4d6dl1+2*body", "max(d12,3*level)", "d6!+5")


@pytest.mark.parametrize(
    ("hp", "dice", "expected_hp"),
    [
        ("2d6+3*level", [2, 5], [10, 20, 30]),
        ("d6*level+body", [4], [4, 18, 32]),
        ("d6-2*level+9", [3], [10, 5, 1]),
    ],
)
def test_milestone_keeps_the_hp_dice_and_reevaluates_the_rest(hp, dice, expected_hp):
    log = run_board(
        "Ax",
        A=f"hp: {hp}, body: 0, weapon: club, policy: [attack]",
        x="hp: 1",
        milestones="veteran: {raises: {level: 3, body: 1, hp: 1}}",
        campaign="days: [[fight, veteran, fight, veteran, fight]]",
        dice=dice,
    )
    assert log.get_start_values("A", "max_hp") == log.get_start_values("A", "hp") == expected_hp


def generate_advancing_scenario(seed):
    """Return a campaign of one day, with one to three Milestones before its only fight."""
    rng = random.Random(seed)
    generator = (TerrainScenarioGenerator if seed % 3 == 0 else ScenarioGenerator)(rng)
    document = generator.generate_base_scenario()
    while "campaign" in document:
        document = generator.generate_base_scenario()
    document = generator.add_advancement(document)
    document["rules"]["new_use"] = "today"  # `tomorrow` withholds an opened Mystery on purpose
    document["milestones"]["rank"] = {"raises": {"level": 1, "body": 1}}
    for hero in document["party"].values():
        hero["hp"] = rng.choice([hero["hp"], *HP_EXPRESSIONS])
    milestones = rng.sample(["feat", "feat", "rank"], rng.randint(1, 3))
    encounter = {key: document.pop(key) for key in ("map", "foes")}
    return document | {"encounters": {"fight": encounter}, "campaign": {"days": [[*milestones, "fight"]]}}


def simulate_columns(document):
    compiled = compile_scenario(load(document))
    columns = zip(compiled.columns, run_chunk(compiled, 1, 0, 20).rows.T.tolist(), strict=True)
    return dict(columns)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_fight_after_milestones_equals_the_fresh_fight(seed):
    campaign = generate_advancing_scenario(seed)
    fresh = {key: value for key, value in campaign.items() if key not in ("campaign", "encounters")}
    fresh |= campaign["encounters"]["fight"]
    fresh["reached"] = [*campaign.get("reached", ()), *campaign["campaign"]["days"][0][:-1]]
    assert simulate_columns(campaign) == simulate_columns(fresh)
