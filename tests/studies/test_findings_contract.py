"""In every registered study, each figure in a sentence is in a table, and each claim agrees with it."""

from functools import cache

import pytest

import sim
from sim.rendering.localized_result import localize_result
from sim.rendering.summaries import summarize_result
from sim.rendering.summary import Table
from sim.studies.registry import STUDIES
from sim.studies.report.page.recommendations import build_recommendations
from sim.studies.report.page.study_summaries import build_study_summaries
from tests.studies.finding_checks import Message, check_findings, record_messages
from tests.studies.helpers import flatten_overrides

pytestmark = pytest.mark.slow

BATTLE_COUNT = 60
HERO = {
    "hp": 11,
    "weapon": "sword",
    "techniques": ["nova"],
    "mysteries": {"mend": 1, "smite": 1},
    "policy": "saver",
}
BATTLE = {
    "map": ["HM.", "HM."],
    "weapons": {"sword": {"damage": "d4+1"}, "mace": {"damage": "d4+1"}, "maul": {"damage": "d4+3"}},
    "techniques": {"nova": {"aspect": "time", "cost": 6, "damage": "2d4+3", "source": "invented"}},
    "mysteries": {"mend": {"heal": 1}, "smite": {"damage": 2}},
    "policies": {"saver": ["mend", "smite", "nova", "attack"], "brawler": ["mend", "attack", "unarmed"]},
    "monsters": {
        "brute": {"hp": 50, "attack": {"damage": "d6"}},
        "rat": {"hp": 9, "attack": {"damage": "d4"}},
    },
    "party": {"mira": HERO, "olaf": HERO | {"hp": 6, "mysteries": {"mend": 2}}},
    "foes": {"brute": {}},
}
SCENARIO_OVERRIDES = {
    "balanced": {},
    "always_won": {"monsters.brute.hp": 2, "monsters.brute.attack.damage": 0},
    "always_lost": {"monsters.brute.hp": 900, "monsters.brute.attack.damage": 30},
    "stalemate": {"monsters.brute.hp": 900, "monsters.brute.attack.damage": 0, "rules.max_phases": 4},
    "no_mysteries": {"party.*.mysteries": {}, "monsters.brute.hp": 40},
    "no_reserve": {"party.*.techniques": [], "rules.reserve_cap": 0, "monsters.brute.hp": 35},
    "one_hero": {"party.olaf": None, "monsters.brute.hp": 24},
    "identical_variants": {},
    "campaign": {},
}
SEEDS = {"balanced": (1, 2, 3), "campaign": (1, 2)}
CASES = [(name, seed) for name in SCENARIO_OVERRIDES for seed in SEEDS.get(name, [1])]
STUDIES_WITHOUT_FINDINGS = ("replay", "bench")  # a log of one battle, and timings


@cache
def build_scenario(name):
    if name != "campaign":
        return flatten_overrides(sim.load(BATTLE).set(SCENARIO_OVERRIDES[name], allow_unused=True))
    encounters = {
        "nest": {"map": BATTLE["map"], "foes": {"rat": {"count": 2}}, "target": "0.5..0.9"},
        "lair": {"map": BATTLE["map"], "foes": {"brute": {"base": "brute", "hp": 60}}, "target": "0.7..0.9"},
    }
    shared = {key: value for key, value in BATTLE.items() if key not in ("map", "foes")}
    return sim.load(shared | {"encounters": encounters, "campaign": {"days": [["nest"], ["lair"], ["lair"]]}})


def list_argument_sets(key, name):
    """Return the keyword arguments of each call of the study `key` on the scenario `name`."""
    scenario, is_campaign = build_scenario(name), name == "campaign"
    weapons = ["sword", "mace"] if name == "identical_variants" else ["sword", "mace", "maul"]
    vary, change = {"party.mira.weapon": weapons}, {"party.mira.weapon": weapons[-1]}
    days, encounter = ({}, {"encounter": "lair"}) if is_campaign else ({"days": 3}, {})
    return {
        "audit": [{"against": scenario.set(change)}],
        "builds": [{"hero": "mira", "vary": {"weapon": weapons}, "training": 0, "battles": 20}],
        "campaign": [days],
        "compare": [{"vs": change}],
        "compose": [{"monsters": ["brute", "rat"], "most": 2, "training": 0, **encounter}],
        "price": [] if name == "no_reserve" else [{"quick": True}],
        "rank": [{"monsters": ["brute", "rat"], "most": 3}],
        "report": [{"quick": True, **days}] if name in ("balanced", "always_lost", "campaign") else [],
        "reserve": [{"caps": [0, 3, 12, 18], "policies": ["saver", "brawler"], "full": name == "balanced"}],
        "review": [{"policy": "naive", "training": 0.2, "battles": 100}]
        if name in ("one_hero", "always_won")
        else [],
        "sensitivity": [{"rulings": name == "balanced"}],
        "sweep": [{"vary": vary, "target": 0.6}],
        "tune": [{"vary": vary}, {"vary": vary, "target": 0.6}],
    }.get(key, [{}])


def check_result(result):
    """Check the findings of `result`, and return the keys of the claims that it makes."""
    with record_messages() as messages:
        if result.study == "report":
            result = localize_result(result)
            summaries, sentences = build_study_summaries(result).values(), build_recommendations(result)
        else:
            summaries, sentences = [summarize_result(result)], []
    sentences += [sentence for summary in summaries for sentence in (summary.lead, *summary.points)]
    return check_findings(sentences, messages, [part for summary in summaries for part in summary.parts])


@pytest.mark.parametrize(
    "study",
    [study for study in STUDIES if study.key not in STUDIES_WITHOUT_FINDINGS],
    ids=lambda study: study.key,
)
def test_findings_agree_with_tables(study):
    checked_keys = set()
    for name, seed in CASES:
        for arguments in list_argument_sets(study.key, name):
            options = {"battles": BATTLE_COUNT, "seed": seed, "jobs": 1} | arguments
            checked_keys |= check_result(study.get_function()(build_scenario(name), **options))
    assert checked_keys


def test_trained_findings_agree_with_tables():
    scenario, options = build_scenario("one_hero"), {"battles": BATTLE_COUNT, "training": 0.05, "jobs": 1}
    assert "builds.gaps" in check_result(sim.builds(scenario, vary={"weapon": "sword,maul"}, **options))
    assert check_result(sim.report(scenario, days=2, **options))


@pytest.mark.parametrize(
    ("message", "error"),
    [
        (Message("run.lead", "It wins {win}.", {}, "It wins 41.0% (31.9–50.8%)."), "41.0%"),
        (Message("run.lead", "It wins {win}.", {}, "It wins 40.0% (30.0–50.0%)."), "30.0"),
        (Message("run.new", "It is clearly so.", {}, "It is clearly so."), "needs a check"),
        (Message("audit.no_targets", "", {"name": "cave"}, "The lowest is cave."), "The lowest is cave"),
    ],
)
def test_contradiction_is_detected(message, error):
    rows = (("den", "40.0% (30.9–49.8%)"), ("cave", "90.0% (82.6–94.5%)"))
    with pytest.raises(AssertionError, match=error):
        check_findings([message.text], [message], [Table("", ("encounter", "win rate"), rows)])
