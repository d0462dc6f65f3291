"""Small scenarios and one cached result per study, shared by the view tests."""

from functools import cache
from pathlib import Path

import sim
from sim.studies.registry import STUDIES

CASES_DIRECTORY = Path(__file__).parent.parent / "cases"
DUEL_PATH = str(CASES_DIRECTORY / "duel.yaml")
LONG_NAMES = (  # a hero name without spaces, and a monster name
    "SirReginaldTheUnreadyOfTheNorthernMarches_and_the_Lower_Fens_the_Elder",
    "ancient moss-covered bog troll of the sunken cathedral beyond the marsh the second",
)
MARKUP_NAMES = ["<script>alert(1)</script>", "=1+1", "[bold]", "$x^$"]


def make_battle_scenario(hero="mira", foe="brute"):
    """Return a balanced battle with a useful reserve, a Mystery and a d20 table."""
    nova = {"aspect": "time", "cost": 9, "damage": "2d4+3", "aliases": ["Вспышка"]}
    monster = {"hp": 26, "attack": {"damage": "d4"}, "actions": {"spit": {"roll": "1-5", "damage": 2}}}
    return {
        "name": foe,
        "map": "HM..",
        "weapons": {"sword": {"damage": "d4+1"}},
        "techniques": {"nova": nova},
        "mysteries": {"mend": {"heal": 1}},
        "policies": {
            "saver": ["mend", "nova", "attack", {"do": "unarmed", "if": "self.hp > 90"}],
            "brawler": ["mend", "attack", "unarmed"],
        },
        "monsters": {foe: monster | {"aliases": ["Громила"]}},
        "party": {
            hero: {
                "hp": 11,
                "weapon": "sword",
                "techniques": ["nova"],
                "mysteries": {"mend": 1},
                "policy": "saver",
            }
        },
        "foes": {foe: {}},
    }


def make_campaign_scenario(hero="mira", foe="brute"):
    scenario = make_battle_scenario(hero, foe)
    encounter = {key: scenario.pop(key) for key in ("map", "foes")}
    easy = encounter | {"foes": {foe: {"base": foe, "hp": 9}}}
    return scenario | {"encounters": {foe: encounter, "easy": easy}, "campaign": {"days": [["easy"], [foe]]}}


def make_default_runner(study):
    return lambda battle, campaign, hp_path: study.get_function()(battle, battles=200)


# Every registered study that can be loaded. The entries below replace or add to the default samples.
STUDY_RUNNERS = {study.key: make_default_runner(study) for study in STUDIES if study.get_result_types()} | {
    "encounters": lambda battle, campaign, hp_path: sim.run(campaign, 200),
    "reserve": lambda battle, campaign, hp_path: sim.reserve(
        battle, [0, 12], ["saver", "brawler"], 200, full=True
    ),
    "campaign": lambda battle, campaign, hp_path: sim.campaign(battle.set({hp_path: 14}), 100, days=12),
    "compare": lambda battle, campaign, hp_path: sim.compare(battle, vs={hp_path: 20}, battles=200),
    "campaigns": lambda battle, campaign, hp_path: sim.compare(campaign, vs={"party.*.hp": 20}, battles=200),
    "audit": lambda battle, campaign, hp_path: sim.audit(
        sim.load(campaign).set({"encounters.*.target": "0.9..1", "party.*.hp": 9}), campaign, 200
    ),
    "run-feel": lambda battle, campaign, hp_path: sim.run(campaign, 200, feel=True),
    "price": lambda battle, campaign, hp_path: sim.price(battle, battles=100, quick=True),
    "sweep": lambda battle, campaign, hp_path: sim.sweep(battle, {hp_path: [10, 20, 30]}, 100),
    "plane": lambda battle, campaign, hp_path: sim.sweep(
        battle, {hp_path: [10, 25, 40], "party.*.hp": [8, 16]}, 100
    ),
    "tune": lambda battle, campaign, hp_path: sim.tune(battle, {hp_path: range(20, 30)}, 0.5, battles=200),
    "sensitivity": lambda battle, campaign, hp_path: sim.sensitivity(battle, 100),
    "review": lambda battle, campaign, hp_path: sim.review(battle.with_policy("naive"), 100, training=0.5),
    "builds": lambda battle, campaign, hp_path: sim.builds(
        battle, battles=60, vary={"hp": [9, 14], "archetype": "mage,fighter"}, training=0
    ),
    "compose": lambda battle, campaign, hp_path: sim.compose(
        battle.set({hp_path: 12}), 0.5, 200, most=3, training=0
    ),
    "rank": lambda battle, campaign, hp_path: sim.rank(battle.set({hp_path: 12}), 100, most=3),
}


@cache
def get_study_result(study, hero="mira", foe="brute"):
    return STUDY_RUNNERS[study](
        sim.load(make_battle_scenario(hero, foe)), make_campaign_scenario(hero, foe), f"foes.{foe}.hp"
    )
