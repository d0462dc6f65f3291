"""Each replay step explains its cause, and each amount shows its breakdown."""

import json
import random

import pytest

import sim
from sim.content import load
from sim.errors import InputError
from sim.i18n import use_language
from sim.studies.bench.study import load_bench_scenario
from sim.studies.replay.study import replay
from sim.studies.replay.viewer import render_text
from sim.studies.replay.viewer.steps import build_viewer_data
from tests.html.scenarios import CASES_DIRECTORY, SKIRMISH, get_reviewed_replay, load_duel_with_mistake
from tests.oracle.terrain_generator import TerrainScenarioGenerator

pytestmark = pytest.mark.slow

DUEL = load(CASES_DIRECTORY / "duel.yaml")


def get_steps(result):
    """Return the viewer steps of `result`, asserting that each has an explanation."""
    viewer_steps = build_viewer_data(result)["script"]["steps"]
    assert [step["lines"] for step in viewer_steps if not step["why"]] == []
    return viewer_steps


def find_explanations(result, substring):
    """Return the explanations of the steps that have a log line containing `substring`."""
    matching_steps = (
        step for step in get_steps(result) if any(substring in line["text"] for line in step["lines"])
    )
    return [reason for step in matching_steps for reason in step["why"]]


def test_scripted_action_explanation_names_policy_and_line():
    scenario = SKIRMISH.set(
        {
            "policies.kind": {
                "params": {"low": 5},
                "lines": [{"do": "healing", "target": "weakest", "if": "target.hp <= low"}, "attack"],
            },
            "party.witch.policy": "kind",
        }
    )
    result = replay(scenario)
    assert find_explanations(result, "witch uses the Mystery healing")[0] == {
        "text": "witch follows the policy kind, line 1: use healing.",
        "details": [
            "Target: the one with the fewest HP.",
            "The line's condition holds: the target's HP ≤ 5.",
        ],
    }
    assert (
        "no line of the policy kind can be carried out" in find_explanations(result, "witch banks")[0]["text"]
    )


def test_wild_monster_explanation_gives_roll_and_band():
    result = replay(SKIRMISH)
    faces = [
        item["face"]
        for item in result.events
        if item["event"] == "intelligence" and item["ability"] == "bite"
    ]
    texts = [
        item["text"] for item in find_explanations(result, "intelligence roll: bite") if "d20" in item["text"]
    ]
    assert texts == [f"adder rolls {face} on the d20, and 11–20 means bite." for face in faces] != []


def test_reaction_explanation_gives_trigger_and_line():
    sting = {"aspect": "mana", "when": "hit", "damage": 1}
    overrides = {
        "techniques.sting": sting,
        "party.hero.techniques": ["sting"],
        "party.hero.policy": ["attack", "sting"],
    }
    reason = find_explanations(replay(DUEL.set(overrides)), "reaction: hero")[-1]
    assert reason["text"] == "hero has the reaction sting, set off when a blow hurts it."
    assert reason["details"][0].endswith("line 2: use sting.")


def test_python_policy_replay_matches_run_and_names_function():
    def puncher(battle):
        return next(iter(battle.legal_actions("unarmed")), None)

    result = replay(DUEL, 3, policies={"hero": puncher})
    row = sim.run(DUEL, 4, policies={"hero": puncher}).battles.iloc[3]
    assert (result.row["phases"], result.outcome) == (row["phases"], row["outcome"])
    assert "the Python function puncher" in find_explanations(result, "unarmed")[0]["text"]
    assert "python:puncher" in build_viewer_data(result)["about"]
    with pytest.raises(InputError, match="give the battle's index"):
        replay(DUEL, "closest", policies={"hero": puncher})


def test_lookahead_explanation_reports_overridden_choice():
    scenario = DUEL.set({"party.hero.policy": {"lookahead": 16, "lines": [{"do": "unarmed", "pay": "ca"}]}})
    explanation = find_explanations(replay(scenario), "attacks brute")[0]["text"]
    assert explanation.endswith(
        "In 16 imagined battles this did better than its lines' choice (punch brute)."
    )


@pytest.mark.parametrize(("rollouts", "expected"), [(0, "is trained"), (2, "is an expert")])
def test_trained_hero_explanation_lists_evaluated_options(rollouts, expected):
    scenario = load_duel_with_mistake().set(
        {"party.hero.policy.training": 0.3, "party.hero.policy.lookahead": rollouts}
    )
    result = replay(scenario, review=True)
    explanations = [reason for reason in find_explanations(result, "with sword") if "options" in reason]
    assert explanations
    for reason in explanations:
        probabilities = [option["chance"] for option in reason["options"]]
        assert expected in reason["text"]
        assert probabilities == sorted(probabilities, reverse=True) and len(probabilities) > 1
        assert [option["text"][:6] for option in reason["options"] if option["mark"] == "taken"] == ["attack"]
    assert (result.review.judge, result.review.mistakes) == ("own", ())


def test_review_finds_known_mistake_without_changing_events():
    result = get_reviewed_replay()
    review = result.review
    assert result.events == replay(load_duel_with_mistake(), result.battle).events
    origin_pairs = [
        (result.workings[finding.event].decision.taken.origin, finding.instead.origin)
        for finding in review.mistakes
    ]
    assert ("unarmed", "attack") in origin_pairs
    assert all(finding.after_script.value < finding.after_trained.low for finding in review.mistakes)
    assert review.points[-1].taken == (result.outcome == "win")
    assert review.swings and all(abs(finding.after - finding.before) >= 0.15 for finding in review.swings)
    assert json.loads(json.dumps(result.to_json()))["review"]["mistakes"][0]["instead"]["actor"] == "hero"
    assert "Mistake by hero: punch" in render_text(result)


def test_review_reports_when_training_finds_no_better_policy():
    easy = DUEL.set({"foes.brute.hp": 1, "party.hero.initiative": 9})
    assert "no judge" in render_text(replay(easy, review=True, training=0.01))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"training": 1}, "Enable the review"), ({"review": True, "dice": [1]}, "neither dice")],
)
def test_invalid_review_arguments_are_rejected(arguments, message):
    with pytest.raises(InputError, match=message):
        replay(DUEL, **arguments)


@pytest.mark.parametrize(
    ("overrides", "dice", "expected"),
    [
        ({"weapons.sword.damage": "2d6+3"}, [2, 5], "(sword: 2d6 [2+5] + 3 = 10 physical damage)"),
        ({"weapons.sword.damage": "d6-d4+level"}, [5, 2], "d6 [5] − d4 [2] + own level [1] = 4 physical"),
        (
            {"weapons.sword.damage": "2d6kh1"},
            [2, 5],
            "(d6: 2, d6: 5; sword: 2d6 (the highest 1) = 5 physical",
        ),
        ({"weapons.sword.bonus.damage": 2}, [3], "d4 [3] + 1 + the attack's bonus [2] = 6 physical"),
        ({"party.hero.bonuses": [{"if": "blow.basic", "all_damage": 1}]}, [3], "a conditional bonus [1] = 5"),
        ({"auras.luck": {"maximise": True}, "party.hero.auras": ["luck"]}, [], "d4 [4, maximised] + 1 = 5"),
        ({"foes.brute.immune": ["physical"]}, [3], "4 physical damage, immune)"),
        ({"foes.brute.max_loss": 2}, [3], "4 physical damage, one blow takes at most 2)"),
        (
            {"auras.rot": {"each_turn": [{"drain": 1}]}, "party.hero.auras": ["rot"]},
            [],
            "now 13 (the aura rot: 1)",
        ),
    ],
)
def test_amount_shows_breakdown_and_source(overrides, dice, expected):
    assert expected in render_text(replay(DUEL.set(overrides | {"party.hero.hp": 14}), dice=[6, 1, *dice]))


def test_shared_aura_appears_on_covered_creatures_and_blocked_hits():
    ward = {"immune": ["fire"], "shared": {"within": 1}}
    foes = {"brute": {"hp": 5}, "lord": {"hp": 5, "auras": ["ward"]}, "far": {"hp": 5}}
    overrides = {"auras.ward": ward, "weapons.sword.element": "fire", "foes": foes, "map": "HMM.M"}
    overrides["rules.hidden_stats"] = True  # or the script would skip the immune target
    result = replay(DUEL.set(overrides | {"party.hero.initiative": 9, "rules.max_phases": 1}))
    shared = [
        [text for kind, text, *_ in state["details"] if kind == "shared"]
        for state in get_steps(result)[0]["changed"].values()
    ]
    assert shared == [[], ["ward (from lord)"], [], []]
    assert "fire damage, immune, under the aura ward of lord" in render_text(result)


def test_expired_summon_is_removed_without_actor():
    script = build_viewer_data(replay(load_bench_scenario("boss").set({"rules.max_phases": 6})))["script"]
    expiry_steps = [
        step for step in script["steps"] if any("vanishes" in line["text"] for line in step["lines"])
    ]
    assert expiry_steps
    for step in expiry_steps:
        removed_names = [script["cast"][slot]["name"] for slot in step["gone"]]
        assert any(f"{name} vanishes" in line["text"] for name in removed_names for line in step["lines"])
        assert step["actor"] is None
    assert [participant["name"] for participant in script["cast"] if participant["leader"]] == ["goblin_lord"]


def test_modified_monster_tooltip_is_marked_altered():
    def get_ogre_note(scenario):
        return next(
            tip["note"]
            for tip in build_viewer_data(replay(scenario))["script"]["tips"]
            if tip["title"] == "ogre"
        )

    assert get_ogre_note(SKIRMISH) == "from Twisted Terra, the earlier game"
    assert get_ogre_note(SKIRMISH.set({"foes.ogre.speed": 4})).startswith("altered here")


def test_heading_names_policy_and_overrides():
    about = build_viewer_data(replay(SKIRMISH.set({"foes.adder.count": 2}), policy="naive"))["about"]
    assert "naive" in about and "foes.adder.count=2" in about


@pytest.mark.parametrize("seed", range(12))
def test_steps_with_terrain_and_parts_have_explanations(seed):
    with use_language("ru" if seed % 2 else "en"):
        assert get_steps(replay(TerrainScenarioGenerator(random.Random(seed)).generate_scenario()))
