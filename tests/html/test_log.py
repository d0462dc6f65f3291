"""The text log. To update the golden files after an intended change: python -m tests.html.test_log"""

import random

import pytest

from sim.content import load
from sim.content.bundled import list_bundled_scenarios
from sim.i18n import LANGUAGES, load_catalog, use_language
from sim.layout import events
from sim.layout.enums import Reason, RollPurpose
from sim.rendering.display_names import DisplayNames
from sim.studies.replay.study import replay
from sim.studies.replay.viewer import render_text
from sim.studies.replay.viewer.participants import assign_map_labels
from sim.studies.replay.viewer.steps import build_viewer_data
from tests.html.scenarios import CASES_DIRECTORY, MARKUP_NAMES, MARKUP_SCENARIO, SKIRMISH, TEST_DIRECTORY
from tests.oracle.scenario_generator import ScenarioGenerator

pytestmark = pytest.mark.slow


def render_playthrough(language):
    with use_language(language):
        return render_text(replay(SKIRMISH, 0)) + "\n"


def get_golden_path(language):
    return TEST_DIRECTORY / f"playthrough.{language}.txt"


@pytest.mark.parametrize("language", LANGUAGES)
def test_playthrough_matches_golden_file(language):
    assert render_playthrough(language) == get_golden_path(language).read_text(encoding="utf-8"), __doc__


def test_every_event_reason_and_purpose_has_message():
    expected_keys = [
        *(f"log.{kind}" for kind in events.EVENT_NAMES if kind not in ("roll", "turn_end")),
        *(f"log.reason.{reason.name.lower()}" for reason in Reason if reason != Reason.FIRED),
        *(f"log.dice.purpose.{purpose.name.lower()}" for purpose in RollPurpose),
    ]
    keys = load_catalog("log", "en")
    assert [
        expected_key
        for expected_key in expected_keys
        if not any(f"{key}.".startswith(f"{expected_key}.") for key in keys)
    ] == []


@pytest.mark.parametrize("name", list_bundled_scenarios())
def test_bundled_scenario_log_is_complete(name):
    result = replay(name)
    with use_language("ru"):
        log = render_text(result)
    assert log.count("== Фаза") == result.end["phase"]
    assert log.count("выбывает из боя") == sum(event["event"] == "out" for event in result.events)
    assert "None" not in log


@pytest.mark.parametrize("seed", range(30))
def test_generated_battle_log_and_viewer_data_are_consistent(seed):
    result = replay(ScenarioGenerator(random.Random(seed)).generate_scenario())
    with use_language(LANGUAGES[seed % 2]):
        log, steps = render_text(result), build_viewer_data(result)["script"]["steps"]
    assert "None" not in log
    assert any(step["lines"] for step in steps)
    assert all(line["text"] in log for step in steps for line in step["lines"])
    assert [step["lines"] for step in steps if not step["why"]] == []
    for event, details in zip(result.events, result.workings, strict=True):
        if event["event"] == "damage":
            breakdown = details.breakdown
            assert (
                max(0, breakdown.rolled + breakdown.bonus + breakdown.extra) * breakdown.times
                == event["amount"]
            )
    final_states = {slot: state for step in steps for slot, state in step["changed"].items()}
    assert sorted((state["at"], state["hp"]) for state in final_states.values() if state) == sorted(
        (state["at"], state["hp"]) for state in result.end["creatures"]
    )


@pytest.mark.parametrize(
    ("resist", "expected"),
    [
        (2, "3 HP, 11 left (sword: d4 [4] + 1 = 5 fire damage, 2 resisted)"),
        (-2, "5 fire damage, 2 more for a weakness)"),
    ],
)
def test_damage_line_explains_resistance_and_weakness(resist, expected):
    duel = load(CASES_DIRECTORY / "duel.yaml").set(
        {"weapons.sword.element": "fire", "foes.brute.resist.fire": resist}
    )
    assert expected in render_text(replay(duel, dice=[6, 1, 4]))


def test_creature_map_labels_are_unique():
    foes = ["goblin#1", "goblin#2", "golem#1", "golem#3", "goblin+1", "go", "go'", "g", "1", "2", "Гоблин"]
    states = [{"name": "gorn", "side": "party"}, *({"name": name, "side": "foes"} for name in foes)]
    assert (
        " ".join(assign_map_labels(states, DisplayNames()).values()) == "GO g1 g2 go1 go3 g+1 go aa g x ab го"
    )


def test_markup_in_names_is_printed_verbatim():
    log = render_text(replay(MARKUP_SCENARIO))
    assert [name for name in MARKUP_NAMES if f"    {name}: " not in log] == []


@pytest.mark.parametrize("hero_auras", [[], ["sting"]])
def test_map_between_phases_reflects_preceding_events(hero_auras):
    scenario = {
        "auras": {"rage": {"turns": 1, "bonus": {"damage": 5}}, "sting": {"each_turn": [{"damage": 1}]}},
        "map": "HM",
        "party": {"hero": {"hp": 30, "initiative": 9, "policy": ["end"], "auras": hero_auras}},
        "foes": {"ogre": {"hp": 20, "initiative": 1, "attack": {"damage": 1}, "auras": ["rage"]}},
        "rules": {"max_phases": 2},
    }
    before, _, after = render_text(replay(load(scenario))).partition("rage ends")
    assert "20/20, rage" in before
    assert "20/20" in after
    assert "rage" not in after


if __name__ == "__main__":
    for code in LANGUAGES:
        get_golden_path(code).write_text(render_playthrough(code), encoding="utf-8")
